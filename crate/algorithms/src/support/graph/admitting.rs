//! Between rounds: each gate applies the limits to its set as a whole, and admits what is left of its offers.

use callscope_semantics::{Limit, ValueId, Var, Weight, World};
use rustc_hash::FxHashSet;

use super::Graph;
use crate::support::nodes::Status;
use crate::support::overflow::{Counts, Overflow, is_too_dear};
use crate::support::rules::Watching;
use crate::support::uses::Use;

/// A gate of more values than this keeps its counts from round to round.
const MAX_RECOUNTED: usize = 64;

impl<W: Watching> Graph<'_, W> {
    /// The gates that hold more than so many values, and that are offered one to which a limit may apply.
    pub fn offered_beyond(&mut self, size: usize) -> Vec<Var> {
        self.admit_up_to(size.min(self.smallest_limit));
        self.offered.iter().copied().filter(|&gate| self.is_beyond(gate, size)).collect()
    }

    /// Admits the offers of the other gates, as they are.
    fn admit_up_to(&mut self, size: usize) {
        let (mut gates, mut left) = (std::mem::take(&mut self.offered), 0);
        if self.world.is_recording() {
            // The steps then follow the order of the text.
            gates.sort_unstable();
        }
        for index in 0..gates.len() {
            self.prefetch_among(&gates, index);
            let gate = gates[index];
            if self.is_beyond(gate, size) || self.is(gate, Status::CROWD) {
                (gates[left], left) = (gate, left + 1);
            } else {
                self.admit(gate);
            }
        }
        gates.truncate(left);
        self.offered = gates;
    }

    #[inline(always)]
    fn admit(&mut self, gate: Var) {
        if self.offers(gate).iter().any(|value| value.is_lost()) {
            self.keep_one_loss(gate);
        }
        self.nodes.status(gate).remove(Status::QUEUED);
        let (passed_on, end) = (self.nodes.passed_on(gate).end, self.nodes.values(gate).len());
        if passed_on < end && !(self.skips_unused && self.nodes.pass_on_to_nobody(gate)) {
            self.worklist.push_back((gate, Some(end as u32)));
        }
    }

    #[inline(always)]
    fn is_beyond(&self, gate: Var, size: usize) -> bool {
        self.nodes.values(gate).len() > size
            && self.offers(gate).iter().any(|&offer| self.world.weight(offer) != Weight::Free)
    }

    #[inline(always)]
    pub fn offers(&self, gate: Var) -> &[ValueId] {
        self.nodes.news(gate)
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
        self.admit_up_to(self.smallest_limit);
        for index in 0..self.offered.len() {
            let gate = self.offered[index];
            if self.is_beyond(gate, self.smallest_limit) {
                let (size, before) = (self.nodes.values(gate).len(), *self.nodes.overflow(gate));
                let may_grow = |&offer: &ValueId| before.may_grow(&self.world, offer, size);
                if !self.world.policy.takes_shortcuts || self.offers(gate).iter().any(may_grow) {
                    let counts = self.count(gate);
                    let overflow = Overflow::of_counted(&mut self.world, self.nodes.values(gate), counts);
                    self.overflow(gate, overflow);
                }
                self.limit_crowd(gate, &[]);
            }
            self.admit(gate);
        }
        self.offered.clear();
        self.sent.end_round();
    }

    fn count(&mut self, gate: Var) -> Counts {
        let (passed_on, offers) = self.nodes.values(gate).split_at(self.nodes.passed_on(gate).end);
        let is_kept = passed_on.len() > MAX_RECOUNTED && self.world.policy.takes_shortcuts;
        let (counted, counts) = if is_kept { self.counts.entry(gate).or_default() } else { &mut Default::default() };
        (*counted, *counts) = (passed_on.len(), counts.with(&self.world, &passed_on[*counted..]));
        counts.with(&self.world, offers)
    }

    /// One mark of a loss tells a set's uses that they are open. More would only be more to pass on.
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
        let is_large = self.nodes.values(gate).len() > self.world.limit(Limit::Objects);
        let Some(crowd) = is_large.then(|| self.count(gate).crowd(&self.world)).flatten() else { return };
        let uses = self.nodes.uses(gate).iter().copied().chain(new_uses.iter().map(|(_, new)| new.id()));
        let are_too_many = |uses| is_too_dear(&self.world, crowd, uses);
        // An edge may be there twice.
        let is_too_dear = are_too_many(uses.size_hint().0) && are_too_many(FxHashSet::from_iter(uses).len());
        self.nodes.status(gate).set(Status::CROWD, !is_too_dear);
        if is_too_dear {
            let (mut kept, passed_on) = (self.nodes.values(gate).to_vec(), self.nodes.passed_on(gate).end);
            let offers = kept.split_off(passed_on);
            let function =
                kept.iter().chain(&offers).copied().find(|&value| self.world.weight(value) == Weight::Callable);
            kept.retain(|&value| self.world.weight(value) != Weight::Callable);
            self.nodes.reset(gate, &kept);
            self.counts.remove(&gate);
            function.into_iter().chain(offers).for_each(|offer| self.nodes.push(gate, offer));
            self.overflow(gate, Overflow::NONE.with(Limit::Crowd));
            self.queue(gate);
        }
    }
}
