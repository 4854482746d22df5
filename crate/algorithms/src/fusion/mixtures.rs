//! Stops a set from growing once it is a mixture of unrelated things.
//!
//! Real variables hold one kind of thing, or a few. A set with functions, containers and objects of many unrelated
//! classes comes from a function that takes anything, and passing it on would make false calls everywhere it goes. It
//! holds "something from outside" instead of the rest, for which annotations and names can still answer.

use callscope_semantics::{Limit, Value, ValueId, Var};
use rustc_hash::FxHashMap;

use super::solver::Fusion;

/// Functions are one kind, containers another, and each family of classes one more.
const MAX_KINDS: u32 = 4;
/// Bits of a set of kinds. The others are for families of classes, and are used in turn.
const FUNCTION: u64 = 1;
const CONTAINER: u64 = 2;
const FIRST_FAMILY: u32 = 2;

#[derive(Default)]
pub struct Mixtures {
    /// By value. Zero until it has been asked for.
    kinds: Vec<u64>,
    families: FxHashMap<(ValueId, bool), u64>,
    /// The kinds in each crowded node.
    in_node: FxHashMap<Var, u64>,
    has_stopped_a_set: bool,
}

impl Mixtures {
    pub fn note(&self) -> Option<String> {
        self.has_stopped_a_set.then(|| {
            "Some names may hold a mixture of many unrelated things. Only the first of them were followed.".into()
        })
    }
}

impl Fusion<'_> {
    pub(super) fn stop_mixture(&mut self) {
        self.mixtures.has_stopped_a_set = true;
        self.world.lose(Limit::Mixtures, MAX_KINDS.into());
    }

    /// Whether a crowded node has become a mixture, with this value or before.
    pub(super) fn is_mixture_with(&mut self, value: ValueId, node: Var) -> bool {
        if self.world.program.is_small() {
            return false;
        }
        let known = self.mixtures.in_node.get(&node).copied();
        let before = known.unwrap_or_else(|| {
            (0..self.nodes.values(node).len())
                .fold(0, |kinds, index| kinds | self.kind_of(self.nodes.values(node)[index]))
        });
        let kinds = before | self.kind_of(value);
        if known != Some(kinds) {
            self.mixtures.in_node.insert(node, kinds);
        }
        // Objects alone may be a list of plug-ins that share no base.
        kinds.count_ones() > MAX_KINDS && kinds & (FUNCTION | CONTAINER) != 0
    }

    fn kind_of(&mut self, value: ValueId) -> u64 {
        if let Some(&known @ 1..) = self.mixtures.kinds.get(value.index()) {
            return known;
        }
        let kind = match self.world.value(value) {
            Value::Function(..) | Value::Method { .. } | Value::Wrapped(..) => FUNCTION,
            Value::Instance { class, .. } if self.world.is_scalar_class(class) => return 0,
            Value::Instance { class, .. } if self.world.is_model_class(class) => CONTAINER,
            Value::Instance { class, .. } => self.family_bit(class, true),
            Value::Class(_) => self.family_bit(value, false),
            _ => return 0,
        };
        if self.mixtures.kinds.len() <= value.index() {
            self.mixtures.kinds.resize(value.index() + 1, 0);
        }
        self.mixtures.kinds[value.index()] = kind;
        kind
    }

    /// A family is all that descends from one class of the project that has no base in it.
    fn family_bit(&mut self, class: ValueId, is_instance: bool) -> u64 {
        let world = &self.world;
        let ancestors = world.known_lineages(class).first().into_iter().flat_map(|&lineage| world.ancestors(lineage));
        let root = ancestors
            .filter(|&ancestor| matches!(world.value(ancestor), Value::Class(_)) && !world.is_model_class(ancestor))
            .last();
        let next = 1 << (FIRST_FAMILY + self.mixtures.families.len() as u32 % (u64::BITS - FIRST_FAMILY));
        *self.mixtures.families.entry((root.unwrap_or(class), is_instance)).or_insert(next)
    }
}
