//! Immutable sets of values, each stored once, so that copying or comparing one is copying or comparing a number.

use std::rc::Rc;

use callscope_semantics::{ValueId, Weight, World};
use index_vec::{IndexVec, define_index_type};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::widening::Load;

define_index_type! {
    pub struct Set = u32;
}

impl Set {
    pub const EMPTY: Self = Self::from_raw_unchecked(0);
}

pub struct SetTable {
    /// Each is sorted.
    sets: IndexMap<Rc<[ValueId]>, Load, FxBuildHasher>,
    singletons: IndexVec<ValueId, Set>,
    unions: FxHashMap<(Set, Set), Set>,
    buffer: Vec<ValueId>,
}

impl SetTable {
    pub fn new() -> Self {
        let sets = [(Rc::from([]), Load::default())].into_iter().collect();
        Self { sets, singletons: IndexVec::new(), unions: FxHashMap::default(), buffer: Vec::new() }
    }

    fn entry(&self, set: Set) -> (&Rc<[ValueId]>, Load) {
        let (values, load) = self.sets.get_index(set.index()).expect("a set comes from this table");
        (values, *load)
    }

    pub fn values(&self, set: Set) -> &Rc<[ValueId]> {
        self.entry(set).0
    }

    pub fn singleton(&mut self, world: &mut World, value: ValueId) -> Set {
        if self.singletons.len() <= value.index() {
            self.singletons.resize(value.index() + 1, Set::EMPTY);
        }
        if self.singletons[value] == Set::EMPTY {
            self.singletons[value] = self.extend(world, Set::EMPTY, &[value]);
        }
        self.singletons[value]
    }

    /// Always a superset of `old`, even where widening leaves some of `new` out.
    pub fn union(&mut self, world: &mut World, old: Set, new: Set) -> Set {
        if old == new || new == Set::EMPTY {
            return old;
        }
        if old == Set::EMPTY {
            return new;
        }
        if let Some(&known) = self.unions.get(&(old, new)) {
            return known;
        }
        let union = self.extend(world, old, &self.values(new).clone());
        self.unions.insert((old, new), union);
        union
    }

    /// The values are sorted, and hold no value twice.
    pub fn extend(&mut self, world: &mut World, old: Set, values: &[ValueId]) -> Set {
        let mut merged = std::mem::take(&mut self.buffer);
        merged.clear();
        let (known, mut load) = self.entry(old);
        let is_new = |value: &ValueId| known.binary_search(value).is_err();
        merged.extend(values.iter().copied().filter(is_new).map(|value| load.admit(world, value)).filter(is_new));
        let mut set = old;
        if !merged.is_empty() {
            merged.extend_from_slice(known);
            merged.sort();
            merged.dedup();
            let known = self.sets.get_index_of(&merged[..]);
            set = Set::new(known.unwrap_or_else(|| self.sets.insert_full(merged[..].into(), load).0));
        }
        world.spend(values.len() + merged.len());
        self.buffer = merged;
        set
    }

    /// The set with each constant replaced by its type.
    pub fn without_constants(&mut self, world: &mut World, set: Set) -> Set {
        let generalise =
            |&value: &ValueId| if let Weight::Constant { any, .. } = world.weight(value) { any } else { value };
        let mut values: smallvec::SmallVec<[ValueId; 8]> = self.values(set).iter().map(generalise).collect();
        if values[..] == self.values(set)[..] {
            return set;
        }
        values.sort_unstable();
        values.dedup();
        self.extend(world, Set::EMPTY, &values)
    }
}
