//! A table of what is known of sets. Most have one entry, and those that were made together are used together, so
//! their first entries lie in a row.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::Var;

pub(super) struct BySet<K, V> {
    first: Vec<Option<(K, V)>>,
    others: FxHashMap<(Var, K), V>,
}

impl<K, V> Default for BySet<K, V> {
    fn default() -> Self {
        Self { first: Vec::new(), others: FxHashMap::default() }
    }
}

impl<K: Copy + Eq + Hash, V: Copy> BySet<K, V> {
    #[inline]
    pub fn get(&self, set: Var, key: K) -> Option<V> {
        let (first, value) = (*self.first.get(set.index())?)?;
        if first == key { Some(value) } else { self.others.get(&(set, key)).copied() }
    }

    /// An earlier entry stays.
    #[inline]
    pub fn add(&mut self, set: Var, key: K, value: V) {
        if self.first.len() <= set.index() {
            self.first.resize(set.index() + 1, None);
        }
        if self.first[set.index()].get_or_insert((key, value)).0 != key {
            self.others.entry((set, key)).or_insert(value);
        }
    }

    pub fn clear(&mut self) {
        self.first.clear();
        self.others.clear();
    }
}
