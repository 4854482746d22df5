//! Stops a set from growing once it is a mixture of unrelated things.
//!
//! Real variables hold one kind of thing, or a few. A set with functions, containers and objects of many unrelated
//! classes comes from a function that takes anything, and passing it on would make false calls everywhere it goes. The
//! rest is lost instead, and annotations and names can still answer for it. A large set that holds the mark of a loss
//! lies downstream of such a set, and is stopped too.

use callscope_semantics::{Limit, Value, ValueId, World};
use index_vec::IndexVec;

use super::census::{Census, Crowded, Sort};
use crate::fusion::narrowing::Graph;
use crate::support::overflow::Overflow;

const MAX_KINDS: usize = 4;

/// One number, so that a set's are quickly compared.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Kind(u32);

impl Kind {
    /// Not an object.
    const NONE: Self = Self(0);

    /// A family is all that descends from one class of the project that has no base in it.
    fn of(world: &World, object: ValueId) -> Self {
        let (class, is_class) = world.class_of(object).map_or((object, true), |class| (class, false));
        Self(1 + 2 * family(world, class).raw() + u32::from(is_class))
    }
}

#[derive(Default)]
pub struct Mixtures {
    /// As they were when each object was first in a large set.
    kinds: IndexVec<ValueId, Kind>,
}

impl Mixtures {
    /// Returns whether the gate is stopped now.
    pub fn stop(&mut self, graph: &mut Graph, census: &mut Census, crowded: &Crowded) -> bool {
        let gate = crowded.gate;
        let is_new = !graph.nodes.overflow(gate).has(Limit::Mixture)
            && self.is_mixture(&graph.world, census, graph.nodes.values(gate), crowded);
        if is_new {
            graph.world.lose_names();
            graph.overflow(gate, Overflow::NONE.with(Limit::Mixture));
        }
        is_new
    }

    fn is_mixture(&mut self, world: &World, census: &mut Census, values: &[ValueId], crowded: &Crowded) -> bool {
        let room = world.limit(Limit::Mixture);
        if values.len() <= room {
            return false;
        }
        self.kinds.resize(world.value_count(), Kind::NONE);
        if crowded.count(Sort::Stranger) > 0 {
            values.iter().filter(|&&value| census.meet(value)).for_each(|&new| self.kinds[new] = Kind::of(world, new));
        }
        let [lost, functions, containers, objects] =
            [Sort::Lost, Sort::Function, Sort::Container, Sort::Object].map(|sort| crowded.count(sort));
        // Objects alone may be a list of plug-ins that share no base, and functions alone a registry.
        let other_kinds = functions.min(1) + containers.min(1);
        (lost > 0 && values.len() - functions > room.saturating_add(room / 2))
            || (functions + containers + objects > room
                && other_kinds > 0
                && objects + other_kinds > MAX_KINDS
                && self.has_more_kinds(values, MAX_KINDS - other_kinds))
    }

    fn has_more_kinds(&self, values: &[ValueId], room: usize) -> bool {
        let (mut kinds, mut count) = ([Kind::NONE; MAX_KINDS], 0);
        for kind in values.iter().map(|&value| self.kinds[value]) {
            if !kinds.iter().fold(false, |has, &known| has | (known == kind)) {
                if count == room {
                    return true;
                }
                (kinds[count], count) = (kind, count + 1);
            }
        }
        false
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
