//! The nodes of a whole-program graph: one for each place, whatever the flow or the caller.
//!
//! A node keeps its values in the order of arrival, so "what is new since I last looked" is one index.

use std::ops::Range;

use bitflags::bitflags;
use callscope_semantics::{FrameId, Place, Shared, ValueId, Var, World};
use index_vec::IndexVec;
use prefetch_index::prefetch_index;
use rustc_hash::{FxHashMap, FxHashSet};

use super::lists::{List, Lists, scan};
use super::membership::Membership;
use super::overflow::Overflow;
use super::places::{ByName, Places, Table};
use super::rules::RuleId;
use super::uses::{Use, UseId};

/// An edge is as a rule repeated at once or not at all. A repeated one costs only time, unless it leads to a gate that
/// has declined an offer.
const RECENT_EDGES: usize = 32;

/// Many nodes only ever copy another, so they *mirror* it: they share its list of values.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Sharing {
    #[default]
    None,
    Mirrored,
    Mirror,
}

bitflags! {
    /// Where a node stands in the work of the rounds.
    #[derive(Clone, Copy, Default)]
    pub struct Status: u8 {
        /// It is a place of the program, to which the limits apply.
        const GATE = 1;
        const QUEUED = 1 << 1;
        const CROWD = 1 << 2;
        const HAS_LOST = 1 << 3;
        /// It has one value and will get no other, so its edges and rules need not be kept.
        const CONSTANT = 1 << 4;
        /// It has taken summaries for some offers. Offered again, one of those might get in after all.
        const HAS_DECLINED = 1 << 5;
    }
}

#[derive(Clone, Copy, Default)]
struct Node {
    values: List<ValueId>,
    uses: List<UseId>,
    passed_on: u32,
    overflow: Overflow,
    status: Status,
    sharing: Sharing,
}

// A large program has millions, and the solver waits for memory more than it computes.
const _: () = assert!(size_of::<Node>() == 24);

impl Node {
    fn gate() -> Self {
        Self { status: Status::GATE, ..Self::default() }
    }
}

#[derive(Default)]
pub struct Nodes {
    all: IndexVec<Var, Node>,
    values: Lists<ValueId>,
    uses: Lists<UseId>,
    membership: Membership,
    /// A frame's nodes lie in a row from here: its return value, its variables, its temps.
    frames: IndexVec<FrameId, Option<Var>>,
    heap: Places,
    shared: FxHashMap<Shared, Var>,
    /// The commonest kinds of shared work have smaller tables of their own.
    lookups: ByName,
    constants: Table,
    /// By the number of an instruction.
    fitting: Table,
    steps: FxHashMap<(Var, u8), Var>,
    /// A bit for each step.
    steps_taken: FxHashMap<Var, u16>,
    done: FxHashSet<Shared>,
    receivers: FxHashMap<(Var, u32, FrameId), Var>,
}

impl Nodes {
    pub fn new(world: &World) -> Self {
        let room = super::room(world);
        Self {
            all: IndexVec::with_capacity(room),
            values: Lists::with_room(8 * room),
            uses: Lists::with_room(4 * room),
            ..Self::default()
        }
    }

    pub fn report_heap(&self, world: &mut World) {
        if world.policy.reports_members {
            self.heap.all().for_each(|(place, node)| world.report_place(place, self.values(node)));
        }
    }

    /// The node that will be made next.
    pub fn next(&self) -> Var {
        self.all.next_idx()
    }

    pub fn fresh(&mut self) -> Var {
        self.all.push(Node::default())
    }

    pub fn gate(&mut self) -> Var {
        self.all.push(Node::gate())
    }

    /// The node for the set of one value, and whether it is new.
    #[inline]
    pub fn of_constant(&mut self, value: ValueId) -> (Var, bool) {
        let next = self.all.next_idx();
        let node = *self.constants.node(value.index(), next);
        (if node == next { self.fresh() } else { node }, node == next)
    }

    #[inline]
    pub fn shared(&mut self, work: Shared) -> (Var, bool) {
        let next = self.all.next_idx();
        let node = *self.node_for(work, next);
        if node == next {
            self.fresh();
        }
        (node, node == next)
    }

    /// For work that needs no node.
    #[inline]
    pub fn is_first(&mut self, work: Shared) -> bool {
        match work {
            Shared::Step { result, step } => {
                let taken = self.steps_taken.entry(result).or_default();
                std::mem::replace(taken, *taken | 1 << step) & 1 << step == 0
            }
            _ => self.done.insert(work),
        }
    }

    pub fn keep(&mut self, work: Shared, node: Var) {
        *self.node_for(work, node) = node;
    }

    #[inline]
    fn node_for(&mut self, work: Shared, otherwise: Var) -> &mut Var {
        match work {
            Shared::Constant(value) => self.constants.node(value.index(), otherwise),
            Shared::Lookup(class, name) => self.lookups.node(class, name, otherwise),
            Shared::Fitting(instruction) => self.fitting.node(instruction as usize, otherwise),
            Shared::Step { result, step } => self.steps.entry((result, step)).or_insert(otherwise),
            Shared::Receivers { result, arguments, frame } => {
                self.receivers.entry((result, arguments, frame)).or_insert(otherwise)
            }
            _ => self.shared.entry(work).or_insert(otherwise),
        }
    }

    pub fn of(&mut self, world: &mut World, place: Place) -> Var {
        let node = match place {
            Place::Return(frame) => self.of_frame(world, frame),
            Place::Variable(frame, variable) | Place::Member(frame, variable) => {
                self.of_frame(world, frame) + 1 + variable.index()
            }
            Place::Temp(frame, temp) => {
                self.of_frame(world, frame) + 1 + world.scope(frame).variables.len() + temp.index()
            }
            _ => self.in_heap(place).0,
        };
        world.note(|journal| journal.name(node, place));
        node
    }

    /// The node of a place that belongs to no frame, and whether it is new.
    #[inline]
    pub fn in_heap(&mut self, place: Place) -> (Var, bool) {
        let node = self.heap.node(place, self.all.next_idx());
        let is_new = node == self.all.next_idx();
        (if is_new { self.gate() } else { node }, is_new)
    }

    fn of_frame(&mut self, world: &World, frame: FrameId) -> Var {
        if self.frames.len() <= frame.index() {
            self.frames.resize(frame.index() + 1, None);
        }
        *self.frames[frame].get_or_insert_with(|| {
            let (first, scope) = (self.all.next_idx(), world.scope(frame));
            self.all.resize(first.index() + 1 + scope.variables.len() + scope.temp_count as usize, Node::gate());
            first
        })
    }

    #[inline]
    pub fn values(&self, node: Var) -> &[ValueId] {
        self.values.items(&self.all[node].values)
    }

    #[inline]
    pub fn uses(&self, node: Var) -> &[UseId] {
        self.uses.items(&self.all[node].uses)
    }

    #[inline]
    pub fn status(&mut self, node: Var) -> &mut Status {
        &mut self.all[node].status
    }

    #[inline]
    pub fn overflow(&mut self, node: Var) -> &mut Overflow {
        &mut self.all[node].overflow
    }

    /// Makes a new node the set of one value.
    pub fn make_constant(&mut self, node: Var, value: ValueId) {
        self.push(node, value);
        (self.all[node].passed_on, self.all[node].status) = (1, Status::CONSTANT);
    }

    /// Asks the processor for a node that will soon be needed.
    #[inline]
    pub fn prefetch(&self, node: Var) {
        prefetch_index(&self.all.raw, node.index());
    }

    #[inline]
    pub fn prefetch_values(&self, node: Var) {
        self.values.prefetch(&self.all[node].values);
    }

    #[inline]
    pub fn prefetch_uses(&self, node: Var) {
        self.uses.prefetch(&self.all[node].uses);
    }

    /// Where a node's values are, if other nodes may have them in the same place. Such a block is never used again.
    #[inline]
    pub fn shared_block(&self, node: Var) -> Option<ValueId> {
        self.all[node].values.block().filter(|_| self.all[node].sharing != Sharing::None)
    }

    /// If a node has no edge and no rule, its values count as passed on. Returns whether that is so.
    #[inline]
    pub fn pass_on_to_nobody(&mut self, node: Var) -> bool {
        let node = &mut self.all[node];
        let is_unused = node.uses.len() == 0;
        if is_unused {
            node.passed_on = node.values.len() as u32;
        }
        is_unused
    }

    /// The positions of the values that have been passed on.
    #[inline]
    pub fn passed_on(&self, node: Var) -> Range<usize> {
        0..self.all[node].passed_on as usize
    }

    /// The other values.
    #[inline]
    pub fn news(&self, node: Var) -> &[ValueId] {
        let node = &self.all[node];
        &self.values.items(&node.values)[node.passed_on as usize..]
    }

    /// The positions of the other values up to some end, which from now on count as passed on.
    #[inline]
    pub fn take_news(&mut self, node: Var, end: usize) -> Range<usize> {
        std::mem::replace(&mut self.all[node].passed_on, end as u32) as usize..end
    }

    #[inline]
    pub fn contains(&mut self, node: Var, value: ValueId) -> bool {
        self.membership.contains(node, self.values.items(&self.all[node].values), value)
    }

    /// Marks a node's values, if that pays for so many questions. Returns whether it has.
    #[inline]
    pub fn mark(&mut self, node: Var, questions: usize) -> bool {
        self.membership.mark(node, self.values.items(&self.all[node].values), questions)
    }

    #[inline]
    pub fn is_marked(&self, value: ValueId) -> bool {
        self.membership.is_marked(value)
    }

    /// Adds what a node takes for a value, and returns that if it is new.
    #[inline(always)]
    pub fn insert(&mut self, world: &World, id: Var, value: ValueId) -> Option<ValueId> {
        let node = &self.all[id];
        let value = node.overflow.stand_in(world, value);
        let is_known = (value.is_lost() && node.status.contains(Status::HAS_LOST))
            || self.membership.contains(id, self.values.items(&node.values), value);
        (!is_known).then(|| self.push(id, value)).map(|()| value)
    }

    /// For a value that the node lacks.
    #[inline(always)]
    pub fn push(&mut self, id: Var, value: ValueId) {
        let node = &mut self.all[id];
        if node.sharing == Sharing::Mirror {
            node.sharing = Sharing::None;
            self.values.copy(&mut node.values);
        }
        if !self.values.push_shared(&mut node.values, value, node.sharing == Sharing::Mirrored) {
            node.sharing = Sharing::None;
        }
    }

    /// Takes away the values that have not been passed on. No mirror has those.
    pub fn take_back_news(&mut self, id: Var, news: &mut Vec<ValueId>) {
        let kept = self.all[id].passed_on as usize;
        let values = self.values.items(&self.all[id].values);
        self.membership.truncate(id, values, kept);
        news.clear();
        news.extend_from_slice(&values[kept..]);
        self.all[id].values = self.values.start(&self.all[id].values, kept);
    }

    /// Gives a node other values, of which some count as passed on.
    pub fn reset(&mut self, id: Var, passed_on: &[ValueId]) {
        self.membership.truncate(id, self.values.items(&self.all[id].values), 0);
        let node = &mut self.all[id];
        (node.values, node.sharing, node.passed_on) = (List::default(), Sharing::None, passed_on.len() as u32);
        passed_on.iter().for_each(|&value| self.push(id, value));
    }

    /// Whether a node may hold just the values of another that come before a position, and could share their list.
    #[inline]
    pub fn may_mirror(&self, node: Var, position: usize) -> bool {
        let node = &self.all[node];
        node.values.len() == position
            && (position <= 1 || node.sharing == Sharing::Mirror)
            && node.overflow == Overflow::NONE
    }

    /// If it does hold those, it takes the next ones up to some end by sharing the list. Returns whether it has.
    #[inline]
    pub fn mirror(&mut self, from: Var, to: Var, end: usize) -> bool {
        let (target, values) = (self.all[to], self.values.start(&self.all[from].values, end));
        if !self.values.starts_with(&values, &target.values) {
            return false;
        }
        (self.all[to].values, self.all[to].sharing) = (values, Sharing::Mirror);
        if self.all[from].sharing == Sharing::None {
            self.all[from].sharing = Sharing::Mirrored;
        }
        true
    }

    /// Returns whether the edge is new.
    #[inline(always)]
    pub fn link(&mut self, from: Var, to: Var) -> bool {
        let (known, edge) = (self.uses(from), Use::Edge(to).id());
        let skips_old = known.len() > RECENT_EDGES && !self.all[to].status.contains(Status::HAS_DECLINED);
        let is_new = from != to && !scan(if skips_old { &known[known.len() - RECENT_EDGES..] } else { known }, edge);
        if is_new {
            self.uses.push(&mut self.all[from].uses, edge);
        }
        is_new
    }

    /// Returns the rank of the rule among the uses of the node.
    #[inline(always)]
    pub fn watch(&mut self, node: Var, rule: RuleId) -> usize {
        let uses = &mut self.all[node].uses;
        self.uses.push(uses, Use::Rule(rule).id());
        uses.len() - 1
    }

    pub fn report_bindings(&self, world: &mut World) {
        self.report_heap(world);
        for (frame, first) in self.frames.iter_enumerated().filter_map(|(frame, first)| Some((frame, (*first)?))) {
            world.report_return(frame, self.values(first));
            for variable in world.scope(frame).variables.indices() {
                world.report_binding(world.scope_id(frame), variable, self.values(first + 1 + variable.index()));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_edge_to_a_gate_that_has_declined_an_offer_is_not_made_again() {
        let mut nodes = Nodes::default();
        let from = nodes.gate();
        let targets = Vec::from_iter((0..2 * RECENT_EDGES).map(|_| nodes.gate()));
        assert!(targets.iter().all(|&to| nodes.link(from, to)));
        nodes.status(targets[0]).insert(Status::HAS_DECLINED);
        assert!(!nodes.link(from, targets[0]) && !nodes.link(from, targets[targets.len() - 1]));
    }
}
