//! Keeps big sets small, and loses no call: past a few objects, a set takes summaries that stand for several.
//!
//! An instance's summary stands for its class, and a closure's for its function. Containers are too varied for one
//! summary of each type, so those that overflow from the same set share a *group*. Groups that overflow are grouped too.

use callscope_ir::Variable;
use callscope_semantics::{At, FrameId, Place, ScopeId, Value, ValueId, Var, Weight};
use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};

use super::solver::Fusion;

/// A set takes this many objects and functions, then as many summaries, and so on.
const EXACT: u32 = 8;
/// A set that has no room even for groups of this level is a mixture of no use. It takes an unknown value for them.
const TOP_LEVEL: u8 = 2;
/// Marks the origin of a group, which no instruction makes.
const GROUP_MARK: u32 = 1 << 30;

#[derive(Clone, Copy, Default)]
struct Entry {
    summary: Option<ValueId>,
    level: u8,
}

#[derive(Default)]
pub struct Summaries {
    entries: IndexVec<ValueId, Entry>,
    groups: FxHashMap<(Var, ValueId, u8), ValueId>,
    merged_frames: FxHashSet<FrameId>,
}

impl Summaries {
    fn entry(&self, value: ValueId) -> Entry {
        self.entries.get(value).copied().unwrap_or_default()
    }

    fn entry_mut(&mut self, value: ValueId) -> &mut Entry {
        if self.entries.len() <= value.index() {
            self.entries.resize(value.index() + 1, Entry::default());
        }
        &mut self.entries[value]
    }

    /// The summary that has absorbed a value.
    pub fn of(&self, value: ValueId) -> Option<ValueId> {
        self.entry(value).summary.filter(|&summary| summary != value)
    }
}

impl Fusion<'_> {
    pub(super) fn is_summary(&self, value: ValueId) -> bool {
        self.summaries.entry(value).level > 0 || matches!(self.world.value(value), Value::Instance { origin: None, .. })
    }

    /// What to put in a node for a value that it lacks, unless it holds that already.
    #[inline]
    pub(super) fn stand_in(&mut self, value: ValueId, node: Var) -> Option<ValueId> {
        let crowding = self.nodes.load(node).crowd() / EXACT;
        if crowding == 0 || !matches!(self.world.weight(value), Weight::Object | Weight::Callable) {
            return Some(value);
        }
        self.stand_in_crowd(value, node, crowding)
    }

    fn stand_in_crowd(&mut self, mut value: ValueId, node: Var, crowding: u32) -> Option<ValueId> {
        self.nodes.stop_mirroring(node);
        if self.is_mixture_with(value, node) {
            self.stop_mixture();
            self.nodes.load(node).close();
            return Some(ValueId::OUTSIDE).filter(|&outside| !self.nodes.contains(node, outside));
        }
        while u32::from(self.summaries.entry(value).level) < crowding {
            let (size, summary) = (self.nodes.values(node).len(), self.absorb(value, node));
            // Tying an object to its summary may add to this very node.
            let is_known_to_lack = summary == value && size == self.nodes.values(node).len();
            if !is_known_to_lack && !self.nodes.lacks(&self.world, node, summary) {
                return None;
            }
            if std::mem::replace(&mut value, summary) == summary {
                break;
            }
        }
        Some(value)
    }

    /// The summary of a value, which from now on stands for it too. Some values are their own.
    pub(super) fn absorb(&mut self, value: ValueId, node: Var) -> ValueId {
        let entry = self.summaries.entry(value);
        if let Some(known) = entry.summary {
            return known;
        }
        let summary = match self.world.value(value) {
            Value::Instance { class, origin: Some(at) } if self.world.is_model_class(class) => {
                if entry.level == TOP_LEVEL {
                    self.stop_mixture();
                    return ValueId::UNKNOWN;
                }
                let origin = At { instruction: GROUP_MARK | self.summaries.groups.len() as u32, ..at };
                let group = *self
                    .summaries
                    .groups
                    .entry((node, class, entry.level))
                    .or_insert_with(|| self.world.instance(class, Some(origin)));
                self.summaries.entry_mut(group).level = entry.level + 1;
                group
            }
            Value::Instance { class, .. } => self.world.instance(class, None),
            Value::Function(function, parent) => self.merge_closure(value, function, parent),
            Value::Method { function, receiver } => {
                let (function, receiver) = (self.absorb(function, node), self.absorb(receiver, node));
                if receiver == ValueId::UNKNOWN {
                    return receiver;
                }
                self.world.intern(Value::Method { function, receiver })
            }
            Value::Super { class, receiver } => {
                let receiver = self.absorb(receiver, node);
                self.world.intern(Value::Super { class, receiver })
            }
            _ => value,
        };
        self.summaries.entry_mut(value).summary = Some(summary);
        if summary != value {
            self.tie_parts(value, summary);
        }
        summary
    }

    /// The closure over the frames without context, whose variables then take this one's values too.
    fn merge_closure(&mut self, closure: ValueId, function: ScopeId, parent: FrameId) -> ValueId {
        let Some(merged_parent) = self.merge_environment(parent) else { return closure };
        let merged = self.world.intern(Value::Function(function, merged_parent));
        for &parameter in &self.world.program.scope(function).signature.with_default {
            let (own, of_all) =
                (self.heap_node(Place::Default(closure, parameter)), self.heap_node(Place::Default(merged, parameter)));
            self.share(own, of_all);
        }
        merged
    }

    /// The frame without context for a function's frame. A model or a class has none: its frame is its identity.
    pub(super) fn merge_environment(&mut self, frame: FrameId) -> Option<FrameId> {
        if self.world.is_model_frame(frame) || !self.world.scope(frame).kind.is_callable() {
            return None;
        }
        let frames: Vec<FrameId> = self.world.enclosing_frames(frame).collect();
        for &own in &frames {
            let (scope, merged) = (self.world.scope(own), self.world.frame_of(self.world.scope_id(own)));
            if own == merged || !self.summaries.merged_frames.insert(own) {
                break;
            }
            let is_shared = |variable: &Variable| {
                scope.variables[*variable].is_captured || scope.variables[*variable].is_assigned_by_nested
            };
            for variable in scope.variables.indices().filter(is_shared) {
                let (own, of_all) =
                    (self.heap_node(Place::Variable(own, variable)), self.heap_node(Place::Variable(merged, variable)));
                self.share(own, of_all);
                if scope.variables[variable].is_assigned_by_nested {
                    self.share(of_all, own);
                }
            }
        }
        Some(self.world.frame_of(self.world.scope_id(frame)))
    }
}
