//! Immutable sets of values, each stored once, so that copying or comparing one is copying or comparing a number.

use std::rc::Rc;

use callscope_semantics::{ValueId, Weight, World};
use index_vec::{IndexVec, define_index_type};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::widening::Load;

define_index_type! {
    pub struct Set = u32;
    DEFAULT = Set::EMPTY;
}

impl Set {
    pub const EMPTY: Self = Self::from_raw_unchecked(0);
}

pub struct SetTable {
    /// Each is sorted.
    sets: IndexMap<Rc<[ValueId]>, Load, FxBuildHasher>,
    singletons: IndexVec<ValueId, Set>,
    unions: FxHashMap<(Set, Set), Set>,
    /// [`Self::without_constants`] of each set, or the empty one until that is asked for.
    generalised: IndexVec<Set, Set>,
    buffer: Vec<ValueId>,
}

impl SetTable {
    pub fn new() -> Self {
        let sets = [(Rc::from([]), Load::default())].into_iter().collect();
        Self {
            sets,
            singletons: IndexVec::new(),
            unions: FxHashMap::default(),
            generalised: IndexVec::new(),
            buffer: Vec::new(),
        }
    }

    fn entry(&self, set: Set) -> (&Rc<[ValueId]>, Load) {
        let (values, load) = self.sets.get_index(set.index()).expect("a set comes from this table");
        (values, *load)
    }

    pub fn values(&self, set: Set) -> &Rc<[ValueId]> {
        self.entry(set).0
    }

    pub fn load(&self, set: Set) -> Load {
        self.entry(set).1
    }

    #[inline]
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
        let union = self.extend(world, old, &self.values(new).clone());
        self.unions.insert((old, new), union);
        union
    }

    /// The same as one union after another, without the sets in between.
    pub fn union_all(&mut self, world: &mut World, old: Set, others: &[Set]) -> Set {
        let (known, mut load) = self.entry(old);
        let mut seen: FxHashSet<ValueId> = known.iter().copied().collect();
        let mut merged = known.to_vec();
        for &value in others.iter().flat_map(|&other| self.values(other).iter()) {
            world.spend(1);
            if !seen.contains(&value) {
                merged.extend(Some(load.admit(world, value)).filter(|&admitted| seen.insert(admitted)));
            }
        }
        world.spend(merged.len());
        merged.sort();
        self.intern(&merged, load)
    }

    fn intern(&mut self, values: &[ValueId], load: Load) -> Set {
        let known = self.sets.get_index_of(values);
        Set::new(known.unwrap_or_else(|| self.sets.insert_full(values.into(), load).0))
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
            set = self.intern(&merged, load);
        }
        world.spend(values.len() + merged.len());
        self.buffer = merged;
        set
    }

    /// The set with each constant replaced by its type.
    pub fn without_constants(&mut self, world: &mut World, set: Set) -> Set {
        self.generalised.resize(self.sets.len(), Set::EMPTY);
        if set != Set::EMPTY && self.generalised[set] == Set::EMPTY {
            self.generalised[set] = self.generalise(world, set);
        }
        self.generalised[set]
    }

    fn generalise(&mut self, world: &mut World, set: Set) -> Set {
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
