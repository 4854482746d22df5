//! Immutable sets of values, each stored once, so that copying or comparing one is copying or comparing a number.
//!
//! A set that is past a limit holds only the stand-in for that kind of value, and so does every union with it. A union
//! is therefore the same however its parts are ordered or grouped.

use std::rc::Rc;

use callscope_semantics::{ValueId, Weight, World};
use index_vec::{IndexVec, define_index_type};
use indexmap::{Equivalent, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::overflow::Overflow;

define_index_type! {
    pub struct Set = u32;
    DEFAULT = Set::EMPTY;
}

impl Set {
    pub const EMPTY: Self = Self::from_raw_unchecked(0);
}

/// The values are sorted.
type Entry = (Rc<[ValueId]>, Overflow);

#[derive(Hash)]
struct Sought<'a>(&'a [ValueId], Overflow);

impl Equivalent<Entry> for Sought<'_> {
    fn equivalent(&self, (values, overflow): &Entry) -> bool {
        self.1 == *overflow && *self.0 == **values
    }
}

pub struct SetTable {
    sets: IndexSet<Entry, FxBuildHasher>,
    singletons: IndexVec<ValueId, Set>,
    unions: FxHashMap<(Set, Set), Set>,
    /// [`Self::without_constants`] of each set, or the empty one until that is asked for.
    generalised: IndexVec<Set, Set>,
    buffer: Vec<ValueId>,
}

impl SetTable {
    pub fn new() -> Self {
        Self {
            sets: [(Rc::from([]), Overflow::NONE)].into_iter().collect(),
            singletons: IndexVec::new(),
            unions: FxHashMap::default(),
            generalised: IndexVec::new(),
            buffer: Vec::new(),
        }
    }

    pub fn values(&self, set: Set) -> &Rc<[ValueId]> {
        &self.sets[set.index()].0
    }

    pub fn overflow(&self, set: Set) -> Overflow {
        self.sets[set.index()].1
    }

    #[inline]
    pub fn singleton(&mut self, world: &mut World, value: ValueId) -> Set {
        if self.singletons.len() <= value.index() {
            self.singletons.resize(value.index() + 1, Set::EMPTY);
        }
        if self.singletons[value] == Set::EMPTY {
            self.singletons[value] = self.extend(world, Set::EMPTY, &[value], Overflow::NONE);
        }
        self.singletons[value]
    }

    #[inline]
    pub fn union(&mut self, world: &mut World, old: Set, new: Set) -> Set {
        if old == new || new == Set::EMPTY {
            return old;
        }
        if old == Set::EMPTY {
            return new;
        }
        self.union_of_different(world, old, new)
    }

    fn union_of_different(&mut self, world: &mut World, old: Set, new: Set) -> Set {
        if let Some(&known) = self.unions.get(&(old, new)) {
            return known;
        }
        let union = self.extend(world, old, &self.values(new).clone(), self.overflow(new));
        self.unions.insert((old, new), union);
        union
    }

    /// The union with values from sets that are past some limits.
    pub fn extend(&mut self, world: &mut World, old: Set, values: &[ValueId], overflow: Overflow) -> Set {
        let (known, before) = &self.sets[old.index()];
        let merged = &mut self.buffer;
        let mut overflow = overflow.and(*before);
        merged.clear();
        let offers = values.iter().map(|&value| overflow.stand_in(world, value));
        merged.extend(offers.filter(|value| known.binary_search(value).is_err()));
        world.spend(values.len());
        if merged.is_empty() && overflow == *before {
            return old;
        }
        merged.extend_from_slice(known);
        merged.sort();
        merged.dedup();
        overflow = overflow.and(Overflow::of(world, merged));
        if overflow != *before {
            merged.iter_mut().for_each(|value| *value = overflow.stand_in(world, *value));
            merged.sort();
            merged.dedup();
        }
        world.spend(merged.len());
        let found = self.sets.get_index_of(&Sought(merged, overflow));
        Set::new(found.unwrap_or_else(|| self.sets.insert_full((merged[..].into(), overflow)).0))
    }

    /// The set with each constant replaced by its type, and no memory of its limits.
    pub fn without_constants(&mut self, world: &mut World, set: Set) -> Set {
        self.generalised.resize(self.sets.len(), Set::EMPTY);
        if set != Set::EMPTY && self.generalised[set] == Set::EMPTY {
            let by_type =
                |&value: &ValueId| if let Weight::Constant { any, .. } = world.weight(value) { any } else { value };
            let values: smallvec::SmallVec<[ValueId; 8]> = self.values(set).iter().map(by_type).collect();
            self.generalised[set] = self.extend(world, Set::EMPTY, &values, Overflow::NONE);
        }
        self.generalised[set]
    }
}
