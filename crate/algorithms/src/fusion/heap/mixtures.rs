//! Stops a set from growing once it is a mixture of unrelated things.
//!
//! Real variables hold one kind of thing, or a few. A set with functions, containers and objects of many unrelated
//! classes comes from a function that takes anything, and passing it on would make false calls everywhere it goes. The
//! rest is lost instead, and annotations and names can still answer for it. A large set that holds the mark of a loss
//! lies downstream of such a set, and is stopped too.

use callscope_semantics::{Limit, Value, ValueId, Var, World};
use index_vec::IndexVec;

use crate::fusion::narrowing::Graph;
use crate::support::overflow::Overflow;

const MAX_KINDS: usize = 4;

/// One number, since large sets are looked through in each round in which they grow.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Kind(u32);

impl Kind {
    const NOT_YET_KNOWN: Self = Self(0);
    /// A constant, or something unknown.
    const NONE: Self = Self(1);
    const LOST: Self = Self(2);
    const FUNCTION: Self = Self(3);
    const CONTAINER: Self = Self(4);

    /// A family is all that descends from one class of the project that has no base in it.
    fn of_family(family: ValueId, is_class: bool) -> Self {
        Self(5 + 2 * family.raw() + u32::from(is_class))
    }
}

#[derive(Default)]
pub struct Mixtures {
    kinds: IndexVec<ValueId, Kind>,
}

impl Mixtures {
    pub fn stop(&mut self, graph: &mut Graph, gates: &[Var]) {
        self.kinds.resize(graph.world.value_count(), Kind::NOT_YET_KNOWN);
        for (index, &gate) in gates.iter().enumerate() {
            graph.prefetch_among(gates, index);
            let is_stopped = graph.nodes.overflow(gate).has(Limit::Mixture);
            if !is_stopped && self.is_mixture(&graph.world, graph.nodes.values(gate)) {
                graph.world.lose_names();
                graph.overflow(gate, Overflow::NONE.with(Limit::Mixture));
            }
        }
    }

    fn is_mixture(&mut self, world: &World, values: &[ValueId]) -> bool {
        let room = world.limit(Limit::Mixture);
        if values.len() <= room {
            return false;
        }
        let (mut things, mut functions, mut has_other_than_objects, mut has_lost) = (0, 0, false, false);
        for &value in values {
            if self.kinds[value] == Kind::NOT_YET_KNOWN {
                self.kinds[value] = kind_of(world, value);
            }
            let kind = self.kinds[value];
            has_lost |= kind == Kind::LOST;
            has_other_than_objects |= (kind == Kind::FUNCTION) | (kind == Kind::CONTAINER);
            things += usize::from(kind.0 > Kind::LOST.0);
            functions += usize::from(kind == Kind::FUNCTION);
        }
        // Objects alone may be a list of plug-ins that share no base, and functions alone a registry.
        (has_lost && values.len() - functions > room.saturating_add(room / 2))
            || (things > room && has_other_than_objects && self.has_many_kinds(values))
    }

    fn has_many_kinds(&self, values: &[ValueId]) -> bool {
        let (mut kinds, mut count) = ([Kind::NONE; MAX_KINDS], 0);
        for kind in values.iter().map(|&value| self.kinds[value]).filter(|kind| kind.0 > Kind::LOST.0) {
            if !kinds.iter().fold(false, |has, &known| has | (known == kind)) {
                let Some(free) = kinds.get_mut(count) else { return true };
                (*free, count) = (kind, count + 1);
            }
        }
        false
    }
}

fn kind_of(world: &World, value: ValueId) -> Kind {
    match world.value(value) {
        Value::Lost(_) | Value::Many => Kind::LOST,
        Value::Function(..) | Value::Method { .. } | Value::Wrapped(..) => Kind::FUNCTION,
        Value::Instance { class, .. } if world.is_scalar_class(class) => Kind::NONE,
        Value::Instance { class, .. } if world.is_model_class(class) => Kind::CONTAINER,
        Value::Instance { class, .. } => Kind::of_family(family(world, class), false),
        Value::Class(_) => Kind::of_family(family(world, value), true),
        _ => Kind::NONE,
    }
}

/// A class whose lineages end differently is a family of its own.
fn family(world: &World, class: ValueId) -> ValueId {
    let is_of_project =
        |&class: &ValueId| matches!(world.value(class), Value::Class(_)) && !world.is_model_class(class);
    let mut roots =
        world.known_lineages(class).iter().map(|&lineage| world.ancestors(lineage).filter(is_of_project).last());
    roots.next().flatten().filter(|&first| roots.all(|other| other == Some(first))).unwrap_or(class)
}
