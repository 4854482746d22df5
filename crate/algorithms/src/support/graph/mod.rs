//! Inclusion constraints, solved in rounds so that the order of work changes nothing.
//!
//! A *gate* is the node of a place in the program: a result, a parameter, a field. What reaches it during a round is
//! only *offered*. Between rounds each gate looks at its set as a whole, applies the limits, and admits the offers or
//! what stands for them. The other nodes are the protocols' plumbing, and pass everything on at once. So a round has
//! no limit in it and is monotone, and any order of its work ends in the same offers.

mod admitting;
mod prefetching;
mod sending;
mod sent;

use std::collections::VecDeque;
use std::ops::Range;

use callscope_semantics::{Rule, Value, ValueId, Var, World};
use rustc_hash::FxHashMap;

use self::sent::Sent;
use super::nodes::{Nodes, Status};
use super::overflow::{Counts, Overflow};
use super::rules::{RuleId, Rules, Watching};
use super::uses::Use;

/// Values that some of a node's rules have yet to see.
pub struct News {
    pub node: Var,
    /// Among its uses.
    pub ranks: Range<usize>,
    pub positions: Range<usize>,
}

pub struct Graph<'p, W = Rule> {
    pub world: World<'p>,
    pub nodes: Nodes,
    watchers: Rules<W>,
    /// The nodes with news in this round. A gate comes with the end of what it has admitted.
    worklist: VecDeque<(Var, Option<u32>)>,
    /// Those that are yet to be given their nodes' values.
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
    /// For a large gate: how many of the values that it has passed on have been counted, and their counts.
    counts: FxHashMap<Var, (usize, Counts)>,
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
            counts: FxHashMap::default(),
            buffer: Vec::new(),
        }
    }

    /// `value ∈ to`
    pub fn add(&mut self, value: ValueId, to: Var) {
        self.world.spend(1);
        if !self.held_back.is_empty() && self.holds_back(value, to) {
            return;
        }
        if let Some(value) = self.nodes.insert(&self.world, to, value) {
            self.world.note(|journal| journal.arrive(value, to));
            self.queue(to);
        }
    }

    /// The set of one value.
    #[inline]
    pub fn constant(&mut self, value: ValueId) -> (Var, bool) {
        let (node, is_new) = self.nodes.of_constant(value);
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

    #[cold]
    fn holds_back(&mut self, value: ValueId, to: Var) -> bool {
        let value = self.nodes.overflow(to).stand_in(&self.world, value);
        let is_vague = matches!(self.world.value(value), Value::Unknown | Value::ExternalInstance(_));
        let may_be_held = is_vague && !self.nodes.contains(to, value);
        let Some(held) = may_be_held.then(|| self.held_back.get_mut(&to)).flatten() else { return false };
        if !held.contains(&value) {
            held.push(value);
        }
        true
    }

    #[inline(always)]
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

    #[inline(always)]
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

    /// None if that use is an edge.
    #[inline]
    pub fn watcher(&self, node: Var, rank: usize) -> Option<W> {
        let Use::Rule(rule) = self.nodes.uses(node)[rank].get() else { return None };
        Some(self.watchers.get(rule))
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
        let mut ranks = 0..0;
        for rank in 0..self.nodes.uses(node).len() {
            let uses = self.nodes.uses(node);
            self.prefetch_among_uses(uses, rank);
            match uses[rank].get() {
                Use::Edge(to) => self.send(node, to, positions.clone()),
                Use::Rule(_) => ranks = if ranks.is_empty() { rank } else { ranks.start }..rank + 1,
            }
        }
        Some(News { node, ranks, positions })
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
