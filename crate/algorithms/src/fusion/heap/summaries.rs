//! Keeps sets small, and loses no call: past a few objects, a set takes summaries that stand for several.
//!
//! An instance's summary stands for its class, and a closure's for its function. Containers are too varied for one
//! summary of each type, so those that overflow from the same set share a *group*. Groups that overflow are grouped too.

use callscope_semantics::{FrameId, Limit, Origin, Value, ValueId, Var, World};
use disjoint::DisjointSet;
use index_vec::IndexVec;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::census::{Census, Crowded, Sort};
use crate::fusion::narrowing::Graph;
use crate::support::nodes::Status;

/// How far a value is from what the program makes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    Exact,
    Group,
    GroupOfGroups,
    /// No summary could stand for more.
    Final,
}

/// A set, and a class of the containers that overflow from it.
type Spill = (Var, ValueId, Level);

#[derive(Default)]
pub struct Summaries {
    levels: IndexVec<ValueId, Option<Level>>,
    absorbed_by: IndexVec<ValueId, Option<ValueId>>,
    groups: FxHashMap<Spill, ValueId>,
    group_count: u32,
    /// In this round.
    absorbed: Vec<(ValueId, ValueId)>,
}

fn entry<T: Clone>(table: &mut IndexVec<ValueId, Option<T>>, value: ValueId) -> &mut Option<T> {
    if table.len() <= value.index() {
        table.resize(value.index() + 1, None);
    }
    &mut table[value]
}

/// The frame without context for a function's frame. A model or a class has none: its frame is its identity.
pub fn merged_environment(world: &mut World, frame: FrameId) -> Option<FrameId> {
    let is_function = !world.is_model_frame(frame) && world.scope(frame).kind.is_callable();
    is_function.then(|| world.frame_of(world.scope_id(frame)))
}

impl Summaries {
    pub fn of(&self, value: ValueId) -> Option<ValueId> {
        *self.absorbed_by.get(value)?
    }

    #[inline]
    pub fn level(&mut self, world: &mut World, value: ValueId) -> Level {
        if let Some(&Some(known)) = self.levels.get(value) { known } else { self.find_level(world, value) }
    }

    fn find_level(&mut self, world: &mut World, value: ValueId) -> Level {
        let level = match world.value(value) {
            // A summary would say no more, and could not be ruled out by `is`.
            _ if world.is_sentinel(value) => Level::Final,
            Value::Instance { origin: Origin::Made(_) | Origin::Declared(_), .. } => Level::Exact,
            Value::Function(_, parent) if merged_environment(world, parent).is_some_and(|merged| merged != parent) => {
                Level::Exact
            }
            Value::Method { function, receiver } => self.level(world, function).min(self.level(world, receiver)),
            Value::Super { receiver, .. } => self.level(world, receiver),
            _ => Level::Final,
        };
        *entry(&mut self.levels, value).insert(level)
    }

    /// Has each gate that is offered too many values of a level take their summaries instead. Returns what that has
    /// absorbed, which is yet to be tied to its summary.
    pub fn join(&mut self, graph: &mut Graph, census: &mut Census, gates: &mut [Crowded]) -> Vec<(ValueId, ValueId)> {
        for (level, sort) in [Level::Exact, Level::Group, Level::GroupOfGroups].map(|it| (it, Sort::of_level(it))) {
            let room = graph.world.limit(if level == Level::Exact { Limit::Allocations } else { Limit::Groups });
            let is_full = |gate: &Crowded| sort.is_some_and(|sort| gate.offered[sort] > 0 && gate.count(sort) > room);
            let full = Vec::from_iter(gates.iter_mut().filter(|gate| is_full(gate)));
            if level < Level::GroupOfGroups {
                self.form_groups(graph, full.iter().map(|crowded| crowded.gate), level);
            }
            for crowded in full {
                graph.replace_offers(crowded.gate, |world, offer| self.summary(world, offer, level));
                graph.nodes.status(crowded.gate).insert(Status::HAS_DECLINED);
                census.update(&mut graph.world, self);
                crowded.offered = census.tally(graph.offers(crowded.gate));
            }
        }
        std::mem::take(&mut self.absorbed)
    }

    /// Gives a group to each container that overflows for the first time. Sets that spill the same one share theirs,
    /// since no one of them is the first.
    fn form_groups(&mut self, graph: &mut Graph, gates: impl Iterator<Item = Var>, level: Level) {
        let mut spills = IndexSet::<Spill, FxBuildHasher>::default();
        let mut spilled = Vec::new();
        for gate in gates {
            for position in graph.nodes.passed_on(gate).end..graph.nodes.values(gate).len() {
                let offer = graph.nodes.values(gate)[position];
                let object = match graph.world.value(offer) {
                    Value::Method { receiver, .. } | Value::Super { receiver, .. } => receiver,
                    _ => offer,
                };
                if let Value::Instance { class, .. } = graph.world.value(object)
                    && self.of(object).is_none()
                    && graph.world.is_model_class(class)
                    && self.level(&mut graph.world, object) == level
                {
                    spilled.push((object, spills.insert_full((gate, class, level)).0));
                }
            }
        }
        let mut together = DisjointSet::with_len(spills.len());
        spilled.sort_unstable();
        for pair in spilled.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            together.join(pair[0].1, pair[1].1);
        }
        for sharing in together.sets() {
            let mut earlier =
                Vec::from_iter(sharing.iter().filter_map(|&spill| self.groups.get(&spills[spill]).copied()));
            earlier.dedup();
            let group =
                if let [only] = earlier[..] { only } else { self.new_group(&mut graph.world, spills[sharing[0]]) };
            self.groups.extend(sharing.into_iter().map(|spill| (spills[spill], group)));
        }
        spilled.dedup_by_key(|&mut (container, _)| container);
        spilled.into_iter().for_each(|(container, spill)| self.absorb(container, self.groups[&spills[spill]]));
    }

    fn new_group(&mut self, world: &mut World, (_, class, of): Spill) -> ValueId {
        self.group_count += 1;
        let group = world.intern(Value::Instance { class, origin: Origin::Group(self.group_count) });
        *entry(&mut self.levels, group) = Some(if of == Level::Exact { Level::Group } else { Level::GroupOfGroups });
        group
    }

    fn absorb(&mut self, value: ValueId, summary: ValueId) {
        *entry(&mut self.absorbed_by, value) = Some(summary);
        self.absorbed.push((value, summary));
    }

    /// What stands for a value, if it is of this level.
    fn summary(&mut self, world: &mut World, value: ValueId, level: Level) -> ValueId {
        if self.level(world, value) != level {
            return value;
        }
        if let Some(known) = self.of(value) {
            return known;
        }
        let summary = match world.value(value) {
            _ if level == Level::GroupOfGroups => return ValueId::lost(Limit::Groups),
            Value::Instance { class, .. } => world.instance(class, None),
            Value::Function(function, parent) => {
                let merged = merged_environment(world, parent).unwrap_or(parent);
                world.intern(Value::Function(function, merged))
            }
            Value::Method { function, receiver } => {
                let [function, receiver] = [function, receiver].map(|part| self.summary(world, part, level));
                world.intern(Value::Method { function, receiver })
            }
            Value::Super { class, receiver } => {
                let receiver = self.summary(world, receiver, level);
                world.intern(Value::Super { class, receiver })
            }
            _ => return value,
        };
        self.absorb(value, summary);
        summary
    }
}
