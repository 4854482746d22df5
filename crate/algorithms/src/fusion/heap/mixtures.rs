//! Stops a set from growing once it is a mixture of unrelated things.
//!
//! Real variables hold one kind of thing, or a few. A set with functions, containers and objects of many unrelated
//! classes comes from a function that takes anything, and passing it on would make false calls everywhere it goes. The
//! rest is lost instead, and annotations and names can still answer for it. A large set that holds the mark of a loss
//! lies downstream of such a set, and is stopped too.

use callscope_semantics::{Limit, Value, ValueId, Var, World};
use index_vec::IndexVec;
use smallvec::SmallVec;

use crate::fusion::narrowing::Graph;
use crate::support::overflow::Overflow;

const MAX_KINDS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// A constant, or something unknown.
    None,
    Function,
    Container,
    /// A family is all that descends from one class of the project that has no base in it.
    Instance {
        family: ValueId,
    },
    Class {
        family: ValueId,
    },
}

#[derive(Default)]
pub struct Mixtures {
    kinds: IndexVec<ValueId, Option<Kind>>,
}

impl Mixtures {
    pub fn stop(&mut self, graph: &mut Graph, gates: &[Var]) {
        self.kinds.resize(graph.world.value_count(), None);
        for &gate in gates {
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
        let mut kinds = SmallVec::<[Kind; 8]>::new();
        let (mut things, mut functions, mut has_other_than_objects, mut has_lost) = (0, 0, false, false);
        for &value in values {
            let kind = self.kind_of(world, value);
            has_lost |= value.is_lost() || value == ValueId::MANY;
            has_other_than_objects |= matches!(kind, Kind::Function | Kind::Container);
            things += usize::from(kind != Kind::None);
            functions += usize::from(kind == Kind::Function);
            if kind != Kind::None && kinds.len() <= MAX_KINDS && !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
        // Objects alone may be a list of plug-ins that share no base, and functions alone a registry.
        (things > room && kinds.len() > MAX_KINDS && has_other_than_objects)
            || (has_lost && values.len() - functions > room.saturating_add(room / 2))
    }

    #[inline]
    fn kind_of(&mut self, world: &World, value: ValueId) -> Kind {
        *self.kinds[value].get_or_insert_with(|| match world.value(value) {
            Value::Function(..) | Value::Method { .. } | Value::Wrapped(..) => Kind::Function,
            Value::Instance { class, .. } if world.is_scalar_class(class) => Kind::None,
            Value::Instance { class, .. } if world.is_model_class(class) => Kind::Container,
            Value::Instance { class, .. } => Kind::Instance { family: family(world, class) },
            Value::Class(_) => Kind::Class { family: family(world, value) },
            _ => Kind::None,
        })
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
