//! Between rounds: each gate applies the limits to its set as a whole, and admits what is left of its offers.

use callscope_semantics::{Limit, ValueId, Var, Weight, World};
use rustc_hash::FxHashSet;

use super::{Graph, Use};
use crate::support::nodes::Status;
use crate::support::overflow::{Overflow, crowd, is_too_dear};
use crate::support::rules::Watching;

impl<W: Watching> Graph<'_, W> {
    /// The gates that hold more than so many values, and that are offered one to which a limit may apply.
    pub fn offered_beyond(&mut self, size: usize) -> Vec<Var> {
        // In this order the next round finds its nodes next to each other in memory.
        self.offered.sort_unstable();
        let is_beyond = |&(index, &gate): &(usize, &Var)| {
            self.prefetch_among(&self.offered, index);
            self.is_beyond(gate, size)
        };
        self.offered.iter().enumerate().filter(is_beyond).map(|(_, &gate)| gate).collect()
    }

    #[inline]
    fn is_beyond(&self, gate: Var, size: usize) -> bool {
        self.nodes.values(gate).len() > size
            && self.offers(gate).iter().any(|&offer| self.world.weight(offer) != Weight::Free)
    }

    pub fn offers(&self, gate: Var) -> &[ValueId] {
        &self.nodes.values(gate)[self.nodes.passed_on(gate).end..]
    }

    /// Has a gate take other values in place of its offers.
    pub fn replace_offers(&mut self, gate: Var, mut stand_in: impl FnMut(&mut World, ValueId) -> ValueId) {
        self.nodes.take_back_news(gate, &mut self.buffer);
        self.world.spend(self.buffer.len());
        for &offer in &self.buffer {
            let value = stand_in(&mut self.world, offer);
            if !self.nodes.contains(gate, value) {
                self.world.note(|journal| journal.replace(offer, value, gate));
                self.nodes.push(gate, value);
            }
        }
    }

    /// From now on a gate is past some limits.
    pub fn overflow(&mut self, gate: Var, limits: Overflow) {
        let overflow = self.nodes.overflow(gate);
        if overflow.and(limits) != *overflow {
            *overflow = overflow.and(limits);
            let overflow = *overflow;
            self.replace_offers(gate, |world, offer| overflow.stand_in(world, offer));
        }
    }

    /// Applies the limits to each gate that has offers, and lets the next round pass on what is left.
    pub fn admit_offers(&mut self) {
        let mut crowds = std::mem::take(&mut self.uses_of_crowds);
        crowds.sort_by_key(|&(gate, _)| gate);
        for uses in crowds.chunk_by(|a, b| a.0 == b.0) {
            self.limit_crowd(uses[0].0, uses);
        }
        self.new_uses.append(&mut crowds);
        self.offered.sort_unstable();
        for index in 0..self.offered.len() {
            let gate = self.offered[index];
            self.prefetch_among(&self.offered, index);
            if self.is_beyond(gate, self.smallest_limit) {
                let (size, before) = (self.nodes.values(gate).len(), *self.nodes.overflow(gate));
                let may_grow = |&offer: &ValueId| before.may_grow(&self.world, offer, size);
                if !self.world.policy.takes_shortcuts || self.offers(gate).iter().any(may_grow) {
                    let overflow = Overflow::of(&mut self.world, self.nodes.values(gate));
                    self.overflow(gate, overflow);
                }
                self.limit_crowd(gate, &[]);
            }
            self.keep_one_loss(gate);
            self.nodes.status(gate).remove(Status::QUEUED);
            let is_done = self.skips_unused && self.nodes.pass_on_to_nobody(gate);
            if !is_done && !self.offers(gate).is_empty() {
                self.worklist.push_back((gate, Some(self.nodes.values(gate).len() as u32)));
            }
        }
        self.offered.clear();
        self.sent.end_round();
    }

    /// One mark of a loss tells a set's uses that they are open. More would only be more to pass on.
    #[inline]
    fn keep_one_loss(&mut self, gate: Var) {
        let mut marks = self.offers(gate).iter().copied().filter(|value| value.is_lost());
        let Some(first) = marks.next() else { return };
        let other = marks.min();
        let had_lost = self.is(gate, Status::HAS_LOST);
        self.nodes.status(gate).insert(Status::HAS_LOST);
        if had_lost || other.is_some() {
            let kept =
                self.nodes.values(gate).iter().copied().find(|value| value.is_lost()).filter(|&kept| kept != first);
            let mark = kept.unwrap_or(other.map_or(first, |other| other.min(first)));
            self.replace_offers(gate, |_, offer| if offer.is_lost() { mark } else { offer });
        }
    }

    /// A crowd with too many uses gives up its functions, so that later uses do not get them either.
    #[inline]
    fn limit_crowd(&mut self, gate: Var, new_uses: &[(Var, Use)]) {
        let Some(crowd) = crowd(&self.world, self.nodes.values(gate)) else { return };
        let mut successors = FxHashSet::from_iter(self.nodes.successors(gate).iter().copied());
        let mut new_rules = 0;
        for &(_, new) in new_uses {
            match new {
                Use::Edge(to) => _ = successors.insert(to),
                Use::Rule(_) => new_rules += 1,
            }
        }
        let uses = successors.len() + self.nodes.rules(gate).len() + new_rules;
        let is_too_dear = is_too_dear(&self.world, crowd, uses);
        self.nodes.status(gate).set(Status::CROWD, !is_too_dear);
        if is_too_dear {
            let (mut kept, passed_on) = (self.nodes.values(gate).to_vec(), self.nodes.passed_on(gate).end);
            let offers = kept.split_off(passed_on);
            let function =
                kept.iter().chain(&offers).copied().find(|&value| self.world.weight(value) == Weight::Callable);
            kept.retain(|&value| self.world.weight(value) != Weight::Callable);
            self.nodes.reset(gate, &kept);
            function.into_iter().chain(offers).for_each(|offer| self.nodes.push(gate, offer));
            self.overflow(gate, Overflow::NONE.with(Limit::Crowd));
            self.queue(gate);
        }
    }
}
