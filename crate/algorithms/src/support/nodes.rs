//! The nodes of a whole-program graph: one for each place, whatever the flow or the caller.
//!
//! A node keeps its values in the order of arrival, so "what is new since I last looked" is one index.

use std::ops::Range;

use callscope_semantics::{FrameId, Limit, Place, Shared, ValueId, Var, World};
use index_vec::{IndexVec, define_index_type};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::lists::{List, Lists, scan};
use super::places::{ByName, Places};
use super::rules::RuleId;
use super::widening::{Load, Spread};

/// Up to this many values, scanning beats hashing.
const MAX_SCANNED: usize = 128;
/// An edge is as a rule repeated at once or not at all, and a repeated one costs only time.
const RECENT_EDGES: usize = 32;

/// Many nodes only ever copy another, so they *mirror* it: they share its list of values.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sharing {
    None,
    Mirrored,
    Mirror,
}

/// How many of a node's values have been passed on, with its [`Sharing`] in the two lowest bits.
#[derive(Clone, Copy, Default)]
struct Status(u32);

impl Status {
    fn new(passed_on: usize, sharing: Sharing) -> Self {
        Self((passed_on as u32) << 2 | sharing as u32)
    }

    fn passed_on(self) -> usize {
        self.0 as usize >> 2
    }

    fn is(self, sharing: Sharing) -> bool {
        self.0 & 3 == sharing as u32
    }

    fn set_passed_on(&mut self, count: usize) {
        self.0 = (count as u32) << 2 | self.0 & 3;
    }

    fn set(&mut self, sharing: Sharing) {
        *self = Self::new(self.passed_on(), sharing);
    }
}

define_index_type! {
    /// Most nodes have no rules. They all refer to the first list, which stays empty.
    struct RuleList = u32;
    DEFAULT = RuleList::new(0);
}

#[derive(Clone, Copy, Default)]
struct Node {
    values: List<ValueId>,
    /// The nodes that hold whatever this one holds.
    successors: List<Var>,
    rules: RuleList,
    status: Status,
    load: Load,
}

// A large program has millions, and the solver waits for memory more than it computes.
const _: () = assert!(size_of::<Node>() == 32);

#[derive(Default)]
pub struct Nodes {
    all: IndexVec<Var, Node>,
    values: Lists<ValueId>,
    successors: Lists<Var>,
    rules: Lists<RuleId>,
    rule_lists: IndexVec<RuleList, List<RuleId>>,
    /// The values of each node that lie past those that are scanned.
    later_values: FxHashMap<Var, FxHashSet<ValueId>>,
    spread: Spread,
    has_mirrors: bool,
    /// A frame's nodes lie in a row from here: its return value, its variables, its temps.
    frames: IndexVec<FrameId, Option<Var>>,
    heap: Places,
    shared: FxHashMap<Shared, Var>,
    /// The commonest kinds of shared work have smaller tables of their own.
    lookups: ByName,
    constants: FxHashMap<ValueId, Var>,
}

impl Nodes {
    /// For `crowd`, see [`Spread`].
    pub fn new(world: &World, crowd: u64, has_mirrors: bool) -> Self {
        let room = super::room(world);
        let mut rule_lists = IndexVec::with_capacity(room / 2);
        rule_lists.push(List::default());
        Self {
            all: IndexVec::with_capacity(room),
            values: Lists::with_room(8 * room),
            successors: Lists::with_room(2 * room),
            rules: Lists::with_room(2 * room),
            rule_lists,
            spread: Spread::new(crowd),
            has_mirrors,
            ..Self::default()
        }
    }

    pub fn fresh(&mut self) -> Var {
        self.all.push(Node::default())
    }

    #[inline]
    pub fn shared(&mut self, work: Shared) -> (Var, bool) {
        let next = self.all.next_idx();
        let node = *self.node_for(work, next);
        if node == next {
            let load = if work.is_union() { Load::UNLIMITED } else { Load::default() };
            self.all.push(Node { load, ..Node::default() });
        }
        (node, node == next)
    }

    pub fn keep(&mut self, work: Shared, node: Var) {
        *self.node_for(work, node) = node;
    }

    #[inline]
    fn node_for(&mut self, work: Shared, otherwise: Var) -> &mut Var {
        match work {
            Shared::Constant(value) => self.constants.entry(value).or_insert(otherwise),
            Shared::Lookup(class, name) => self.lookups.node(class, name, otherwise),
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
        (if is_new { self.fresh() } else { node }, is_new)
    }

    fn of_frame(&mut self, world: &World, frame: FrameId) -> Var {
        if self.frames.len() <= frame.index() {
            self.frames.resize(frame.index() + 1, None);
        }
        *self.frames[frame].get_or_insert_with(|| {
            let (first, scope) = (self.all.next_idx(), world.scope(frame));
            self.all.resize(first.index() + 1 + scope.variables.len() + scope.temp_count as usize, Node::default());
            first
        })
    }

    #[inline]
    pub fn values(&self, node: Var) -> &[ValueId] {
        self.values.items(&self.all[node].values)
    }

    #[inline]
    pub fn successors(&self, node: Var) -> &[Var] {
        self.successors.items(&self.all[node].successors)
    }

    #[inline]
    pub fn rules(&self, node: Var) -> &[RuleId] {
        self.rules.items(&self.rule_lists[self.all[node].rules])
    }

    #[inline]
    pub fn load(&mut self, node: Var) -> &mut Load {
        &mut self.all[node].load
    }

    /// The positions of the values that have been passed on.
    #[inline]
    pub fn passed_on(&self, node: Var) -> Range<usize> {
        0..self.all[node].status.passed_on()
    }

    /// The positions of the other values, which from now on count as passed on.
    #[inline]
    pub fn take_news(&mut self, node: Var) -> Range<usize> {
        let node = &mut self.all[node];
        let news = node.status.passed_on()..node.values.len();
        node.status.set_passed_on(news.end);
        news
    }

    #[inline]
    pub fn contains(&self, node: Var, value: ValueId) -> bool {
        let values = self.values(node);
        scan(&values[..values.len().min(MAX_SCANNED)], value)
            || (values.len() > MAX_SCANNED && self.later_values[&node].contains(&value))
    }

    /// Whether a node holds neither a value nor the mark of widening that stands for it.
    #[inline]
    pub fn lacks(&self, world: &World, node: Var, value: ValueId) -> bool {
        !self.all[node].load.refuses(world, value) && !self.contains(node, value)
    }

    /// Returns whether the node now has news, and had none before.
    #[inline]
    pub fn insert(&mut self, world: &mut World, value: ValueId, node: Var) -> bool {
        world.spend(1);
        self.lacks(world, node, value) && self.insert_lacking(world, value, node)
    }

    /// Like [`Self::insert`], for a value that the node is known to lack.
    #[inline]
    pub fn insert_lacking(&mut self, world: &mut World, value: ValueId, id: Var) -> bool {
        self.stop_mirroring(id);
        let admitted = self.all[id].load.admit(world, value);
        let admitted = self.spread.admit(world, self.all[id].load, admitted);
        if admitted != value && self.contains(id, admitted) {
            return false;
        }
        world.note(|journal| journal.arrive(admitted, id));
        let node = &mut self.all[id];
        if node.values.len() >= MAX_SCANNED {
            self.later_values.entry(id).or_default().insert(admitted);
        }
        if !self.values.push_shared(&mut node.values, admitted, node.status.is(Sharing::Mirrored)) {
            node.status.set(Sharing::None);
        }
        node.values.len() == node.status.passed_on() + 1
    }

    /// If a node holds just the values of another that come before some positions, and these are all the rest, it
    /// takes them by sharing the list. Then this returns whether it had news before.
    #[inline]
    pub fn mirror(&mut self, world: &mut World, from: Var, to: Var, positions: Range<usize>) -> Option<bool> {
        let Node { values, load, status, .. } = self.all[from];
        let target = &mut self.all[to];
        let may_follow =
            target.values.len() == positions.start && (positions.start == 0 || target.status.is(Sharing::Mirror));
        let is_plain = values.len() <= MAX_SCANNED && !self.spread.is_crowd(load);
        let may_mirror = self.has_mirrors && may_follow && is_plain && values.len() == positions.end;
        if !may_mirror || !self.values.starts_with(&values, &target.values) {
            return None;
        }
        target.load = target.load.after_taking(load)?;
        target.values = values;
        target.status.set(Sharing::Mirror);
        let had_news = target.status.passed_on() < positions.start;
        if status.is(Sharing::None) {
            self.all[from].status.set(Sharing::Mirrored);
        }
        world.spend(1);
        world.note(|journal| {
            for &value in &self.values(from)[positions] {
                journal.send(from, to, value);
                journal.arrive(value, to);
                journal.sent();
            }
        });
        Some(had_news)
    }

    /// Gives a node a list of its own.
    #[inline]
    pub fn stop_mirroring(&mut self, node: Var) {
        let node = &mut self.all[node];
        if node.status.is(Sharing::Mirror) {
            node.status.set(Sharing::None);
            self.values.copy(&mut node.values);
        }
    }

    /// Of some positions of a node, those whose values go to the edge or the rule of this rank. See [`Spread`].
    #[inline]
    pub fn spread_to(&self, world: &mut World, node: Var, rank: usize, positions: Range<usize>) -> Range<usize> {
        let limit = usize::try_from(world.policy.widen_above).unwrap_or(usize::MAX);
        if positions.end <= limit || !self.spread.cuts(world, self.all[node].load, rank) {
            return positions;
        }
        world.lose(Limit::Crowds, world.policy.widen_above);
        positions.start.min(limit)..limit
    }

    /// Returns the rank of the edge among those of `from`, unless it is known already.
    #[inline]
    pub fn link(&mut self, world: &mut World, from: Var, to: Var) -> Option<usize> {
        let known = self.successors(from);
        let is_new = from != to && !scan(&known[known.len().saturating_sub(RECENT_EDGES)..], to);
        if is_new {
            self.successors.push(&mut self.all[from].successors, to);
            world.note(|journal| journal.link(from, to));
        }
        is_new.then(|| self.all[from].successors.len() - 1)
    }

    /// Returns the rank of the rule among those of the node.
    #[inline]
    pub fn watch(&mut self, node: Var, rule: RuleId) -> usize {
        let list = &mut self.all[node].rules;
        if *list == RuleList::default() {
            *list = self.rule_lists.push(List::default());
        }
        self.rules.push(&mut self.rule_lists[*list], rule);
        self.rule_lists[*list].len() - 1
    }

    pub fn report_bindings(&self, world: &mut World) {
        for (frame, first) in self.frames.iter_enumerated().filter_map(|(frame, first)| Some((frame, (*first)?))) {
            world.report_return(frame, self.values(first));
            for variable in world.scope(frame).variables.indices() {
                world.report_binding(world.scope_id(frame), variable, self.values(first + 1 + variable.index()));
            }
        }
    }
}

/// The frames whose instructions a flow-insensitive solver has yet to read. Each is read once.
#[derive(Default)]
pub struct Unread {
    seen: IndexSet<FrameId, FxBuildHasher>,
    taken: usize,
}

impl Unread {
    pub fn offer(&mut self, frame: FrameId) {
        self.seen.insert(frame);
    }

    pub fn take(&mut self) -> Option<FrameId> {
        let frame = *self.seen.get_index(self.taken)?;
        self.taken += 1;
        Some(frame)
    }
}
