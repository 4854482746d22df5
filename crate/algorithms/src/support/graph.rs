//! Inclusion constraints, solved in rounds so that the order of work changes nothing.
//!
//! A *gate* is the node of a place in the program: a result, a parameter, a field. What reaches it during a round is
//! only *offered*. Between rounds each gate looks at its set as a whole, applies the limits, and admits the offers or
//! what stands for them. The other nodes are the protocols' plumbing, and pass everything on at once. So a round has
//! no limit in it and is monotone, and any order of its work ends in the same offers.

use std::collections::VecDeque;
use std::ops::Range;

use callscope_semantics::provenance::Journal;
use callscope_semantics::{Limit, Rule, Shared, Value, ValueId, Var, Weight, World};
use rustc_hash::{FxHashMap, FxHashSet};

use super::nodes::{Nodes, Status};
use super::overflow::{Overflow, crowd, is_too_dear};
use super::rules::{RuleId, Rules, Watching};
use super::sent::Sent;

/// An edge or a rule that is yet to be given its node's values.
#[derive(Clone, Copy)]
enum Use {
    Edge(Var),
    Rule(RuleId),
}

/// Values that some of a node's rules have yet to see.
pub struct News {
    pub node: Var,
    pub ranks: Range<usize>,
    pub positions: Range<usize>,
}

pub struct Graph<'p, W = Rule> {
    pub world: World<'p>,
    pub nodes: Nodes,
    watchers: Rules<W>,
    /// The nodes with news in this round. A gate comes with the end of what it has admitted.
    worklist: VecDeque<(Var, Option<u32>)>,
    new_uses: Vec<(Var, Use)>,
    /// The gates that have been offered something in this round.
    offered: Vec<Var>,
    /// A crowd's new uses wait for the end of the round, when they are counted.
    uses_of_crowds: Vec<(Var, Use)>,
    /// For hybrid evaluation: the nodes that take nothing vague for now, with what they have been kept from.
    pub held_back: FxHashMap<Var, Vec<ValueId>>,
    /// Off for a solver that wants the news of each node, even of one without edges or rules.
    pub skips_unused: bool,
    sent: Sent,
    smallest_limit: usize,
    buffer: Vec<ValueId>,
}

impl<'p, W: Watching> Graph<'p, W> {
    pub fn new(world: World<'p>) -> Self {
        Self {
            nodes: Nodes::new(&world),
            watchers: Rules::new(&world),
            smallest_limit: Overflow::smallest_limit(&world),
            skips_unused: world.policy.takes_shortcuts,
            world,
            worklist: VecDeque::new(),
            new_uses: Vec::new(),
            offered: Vec::new(),
            uses_of_crowds: Vec::new(),
            held_back: FxHashMap::default(),
            sent: Sent::default(),
            buffer: Vec::new(),
        }
    }

    /// `value ∈ to`
    #[inline]
    pub fn add(&mut self, value: ValueId, to: Var) {
        self.world.spend(1);
        let value = self.nodes.overflow(to).stand_in(&self.world, value);
        let is_known = (value.is_lost() && self.is(to, Status::HAS_LOST)) || self.nodes.contains(to, value);
        if !is_known && !self.holds_back(value, to) {
            self.world.note(|journal| journal.arrive(value, to));
            self.nodes.push(to, value);
            self.queue(to);
        }
    }

    /// The set of one value.
    #[inline]
    pub fn constant(&mut self, value: ValueId) -> (Var, bool) {
        let (node, is_new) = self.nodes.shared(Shared::Constant(value));
        if is_new {
            self.world.note(|journal| journal.mark_constant(node));
            if self.world.policy.takes_shortcuts && !self.world.is_recording() {
                self.nodes.make_constant(node, value);
            } else {
                self.add(value, node);
            }
        }
        (node, is_new)
    }

    #[inline]
    fn is(&mut self, node: Var, status: Status) -> bool {
        self.nodes.status(node).intersects(status)
    }

    #[inline]
    fn holds_back(&mut self, value: ValueId, to: Var) -> bool {
        let is_vague = || matches!(self.world.value(value), Value::Unknown | Value::ExternalInstance(_));
        let may_be_held = !self.held_back.is_empty() && is_vague();
        let Some(held) = may_be_held.then(|| self.held_back.get_mut(&to)).flatten() else { return false };
        if !held.contains(&value) {
            held.push(value);
        }
        true
    }

    #[inline]
    fn queue(&mut self, node: Var) {
        if self.is(node, Status::QUEUED) {
            return;
        }
        if self.is(node, Status::GATE) {
            self.offered.push(node);
        } else if self.skips_unused && self.nodes.pass_on_to_nobody(node) {
            return;
        } else {
            self.worklist.push_back((node, None));
        }
        self.nodes.status(node).insert(Status::QUEUED);
    }

    /// `from ⊆ to`
    #[inline]
    pub fn flow(&mut self, from: Var, to: Var) {
        if self.is(from, Status::CONSTANT) {
            self.add(self.nodes.values(from)[0], to);
        } else if self.is(from, Status::CROWD) {
            self.world.note(|journal| journal.link(from, to));
            self.uses_of_crowds.push((from, Use::Edge(to)));
        } else {
            self.link(from, to);
        }
    }

    #[inline]
    fn link(&mut self, from: Var, to: Var) {
        if self.nodes.link(from, to) {
            self.world.note(|journal| journal.link(from, to));
            self.send(from, to, self.nodes.passed_on(from));
        }
    }

    /// A node that holds all that the given ones hold.
    pub fn union(&mut self, parts: impl IntoIterator<Item = Var>) -> Var {
        let union = self.nodes.fresh();
        parts.into_iter().for_each(|part| self.flow(part, union));
        union
    }

    /// Gives a node the values of another at some positions.
    #[inline]
    pub fn send(&mut self, from: Var, to: Var, positions: Range<usize>) {
        if positions.is_empty() {
            return;
        }
        let takes_shortcuts = self.world.policy.takes_shortcuts && self.held_back.is_empty();
        if let Some(block) = self.nodes.shared_block(from).filter(|_| takes_shortcuts && positions.len() > 2)
            && self.sent.is_repeated(block, to, positions.clone())
        {
            return;
        }
        if takes_shortcuts
            && !self.refuses_any(from, to, positions.clone())
            && self.nodes.mirror(from, to, positions.clone())
        {
            self.world.spend(1);
            self.world.note(|journal| {
                for &value in &self.nodes.values(from)[positions] {
                    journal.send(from, to, value);
                    journal.arrive(value, to);
                    journal.sent();
                }
            });
            return self.queue(to);
        }
        let (is_marked, overflow) = (takes_shortcuts && self.nodes.mark(to, positions.len()), *self.nodes.overflow(to));
        let mut positions = positions;
        self.world.spend(positions.len() / 8);
        while let Some(mut position) = positions.next() {
            if is_marked {
                let is_new = |&value: &ValueId| !self.nodes.is_marked(overflow.stand_in(&self.world, value));
                let Some(known) = self.nodes.values(from)[position..positions.end].iter().position(is_new) else {
                    break;
                };
                position += known;
                positions.start += known;
            }
            let value = self.nodes.values(from)[position];
            self.world.note(|journal| journal.send(from, to, value));
            self.add(value, to);
            self.world.note(Journal::sent);
        }
    }

    /// Whether a second mark of a loss is among the values, which [`Self::add`] would leave out.
    #[inline]
    fn refuses_any(&mut self, from: Var, to: Var, positions: Range<usize>) -> bool {
        self.is(to, Status::HAS_LOST) && self.nodes.values(from)[positions].iter().any(|value| value.is_lost())
    }

    /// Gives a node one more rule. Returns the positions of the values so far, which are for the caller to show it.
    #[inline]
    pub fn watch(&mut self, node: Var, watcher: W) -> Range<usize> {
        if self.is(node, Status::CONSTANT) {
            return 0..1;
        }
        let rule = self.watchers.push(watcher);
        if self.is(node, Status::CROWD) {
            self.uses_of_crowds.push((node, Use::Rule(rule)));
            return 0..0;
        }
        self.attach(node, rule).positions
    }

    /// The same, but the values so far come from [`Self::propagate`] too.
    pub fn watch_soon(&mut self, node: Var, watcher: W) {
        let uses = if self.is(node, Status::CROWD) { &mut self.uses_of_crowds } else { &mut self.new_uses };
        uses.push((node, Use::Rule(self.watchers.push(watcher))));
    }

    #[inline]
    fn attach(&mut self, node: Var, rule: RuleId) -> News {
        let rank = self.nodes.watch(node, rule);
        News { node, ranks: rank..rank + 1, positions: self.nodes.passed_on(node) }
    }

    #[inline]
    pub fn watcher(&self, node: Var, rank: usize) -> W {
        self.watchers.get(self.nodes.rules(node)[rank])
    }

    /// Passes on what one node has gained, and returns it for the node's rules. Edges and rules that are added
    /// meanwhile catch up by themselves. None if the round has no such work left.
    #[inline]
    pub fn propagate(&mut self) -> Option<News> {
        while let Some((node, new)) = self.new_uses.pop() {
            match new {
                Use::Edge(to) => self.link(node, to),
                Use::Rule(rule) => return Some(self.attach(node, rule)),
            }
        }
        let (node, admitted) =
            if self.world.policy.is_backwards { self.worklist.pop_back() } else { self.worklist.pop_front() }?;
        let end = admitted.map(|end| end as usize).unwrap_or_else(|| {
            self.nodes.status(node).remove(Status::QUEUED);
            self.nodes.values(node).len()
        });
        let positions = self.nodes.take_news(node, end);
        self.prefetch_ahead();
        for edge in 0..self.nodes.successors(node).len() {
            let later = |distance| self.nodes.successors(node).get(edge + distance).copied();
            later(8).into_iter().for_each(|later| self.nodes.prefetch(later));
            later(3).into_iter().for_each(|later| self.nodes.prefetch_values(later));
            self.send(node, self.nodes.successors(node)[edge], positions.clone());
        }
        Some(News { node, ranks: 0..self.nodes.rules(node).len(), positions })
    }

    /// The solver waits for memory more than it computes. Each node on the worklist is fetched in stages as it comes
    /// closer: itself, its lists, what they refer to, and the values of that.
    #[inline]
    fn prefetch_ahead(&self) {
        let (nodes, ahead) = (&self.nodes, |distance: usize| self.worklist.get(distance).map(|&(node, _)| node));
        let first_successors = |node| nodes.successors(node).iter().take(4).copied();
        if let Some(node) = ahead(9) {
            nodes.prefetch(node);
        }
        if let Some(node) = ahead(6) {
            nodes.prefetch_values(node);
            nodes.prefetch_uses(node);
        }
        if let Some(node) = ahead(3) {
            first_successors(node).for_each(|next| nodes.prefetch(next));
            nodes.rules(node).iter().take(2).for_each(|&rule| self.watchers.prefetch(rule));
        }
        if let Some(node) = ahead(1) {
            first_successors(node).for_each(|next| nodes.prefetch_values(next));
            let results = nodes.rules(node).iter().take(2).filter_map(|&rule| self.watchers.result(rule));
            results.for_each(|result| nodes.prefetch(result));
        }
    }

    pub fn has_work(&self) -> bool {
        !(self.worklist.is_empty()
            && self.new_uses.is_empty()
            && self.offered.is_empty()
            && self.uses_of_crowds.is_empty()
            && self.world.postponed.is_empty()
            && self.world.offered_bases() == 0)
    }
}

/// Between rounds.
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

    /// For a loop over some gates that has come to this one.
    #[inline]
    pub fn prefetch_among(&self, gates: &[Var], index: usize) {
        gates.get(index + 12).into_iter().for_each(|&gate| self.nodes.prefetch(gate));
        gates.get(index + 6).into_iter().for_each(|&gate| self.nodes.prefetch_values(gate));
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
