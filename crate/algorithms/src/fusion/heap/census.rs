//! How many values of each sort a set holds.
//!
//! A large set is looked through in each round in which it grows. So each value has a byte for each sort, in one number,
//! and a sum of those counts all sorts at once.

use std::ops::Index;

use callscope_semantics::{Value, ValueId, Var, World};
use index_vec::IndexVec;

use super::summaries::{Level, Summaries};
use crate::fusion::narrowing::Graph;

#[derive(Clone, Copy)]
pub enum Sort {
    /// It stands for what a limit has left out.
    Lost,
    Function,
    Container,
    /// A class, or an instance of one of the project's.
    Object,
    /// Beside one of those, it may be of a [`Level`].
    Exact,
    Group,
    GroupOfGroups,
    /// An object whose family has not been looked up.
    Stranger,
}

impl Sort {
    /// None for a constant, or something unknown.
    fn of(world: &World, value: ValueId) -> Option<Self> {
        match world.value(value) {
            Value::Lost(_) | Value::Many => Some(Self::Lost),
            Value::Function(..) | Value::Method { .. } | Value::Wrapped(..) => Some(Self::Function),
            Value::Instance { class, .. } if world.is_scalar_class(class) => None,
            Value::Instance { class, .. } if world.is_model_class(class) => Some(Self::Container),
            Value::Instance { .. } | Value::Class(_) => Some(Self::Object),
            _ => None,
        }
    }

    fn one(self) -> u64 {
        1 << (8 * self as u32)
    }

    pub fn of_level(level: Level) -> Option<Self> {
        [Self::Exact, Self::Group, Self::GroupOfGroups].get(level as usize).copied()
    }
}

#[derive(Clone, Copy, Default)]
pub struct Tally([u32; 8]);

impl Index<Sort> for Tally {
    type Output = u32;

    fn index(&self, sort: Sort) -> &u32 {
        &self.0[sort as usize]
    }
}

/// A gate to which a limit may apply.
pub struct Crowded {
    pub gate: Var,
    kept: Tally,
    pub offered: Tally,
}

impl Crowded {
    pub fn count(&self, sort: Sort) -> usize {
        (self.kept[sort] + self.offered[sort]) as usize
    }
}

#[derive(Default)]
pub struct Census {
    sorts: IndexVec<ValueId, u64>,
}

impl Census {
    /// Call when there may be new values.
    pub fn update(&mut self, world: &mut World, summaries: &mut Summaries) {
        while self.sorts.len() < world.value_count() {
            let value = self.sorts.next_idx();
            let (sort, level) = (Sort::of(world, value), Sort::of_level(summaries.level(world, value)));
            let stranger = matches!(sort, Some(Sort::Object)).then_some(Sort::Stranger);
            self.sorts.push([sort, level, stranger].into_iter().flatten().map(Sort::one).sum());
        }
    }

    /// Returns whether the value was a stranger until now.
    pub fn meet(&mut self, value: ValueId) -> bool {
        let was_stranger = self.sorts[value] & Sort::Stranger.one() != 0;
        self.sorts[value] &= !Sort::Stranger.one();
        was_stranger
    }

    pub fn of_gate(&self, graph: &Graph, gate: Var) -> Crowded {
        let (kept, offers) = graph.nodes.values(gate).split_at(graph.nodes.passed_on(gate).end);
        Crowded { gate, kept: self.tally(kept), offered: self.tally(offers) }
    }

    #[inline]
    pub fn tally(&self, values: &[ValueId]) -> Tally {
        let mut tally = Tally::default();
        for values in values.chunks(u8::MAX.into()) {
            let sum: u64 = values.iter().map(|&value| self.sorts[value]).sum();
            tally.0.iter_mut().zip(sum.to_le_bytes()).for_each(|(count, more)| *count += u32::from(more));
        }
        tally
    }
}
