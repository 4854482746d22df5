//! Who looked up what, so that an edit finds those whom it affects without reading anything else.

use callscope_ir::Symbol;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::hierarchy::Class;
use super::outline::Method;
use super::paths::Path;

/// A question whose answer an edit may change. Finding nothing is an answer too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Key {
    /// What does this import mean, in the file with this body?
    Import(Method, Path),
    Submodule(Path, Symbol),
    /// Which are this module's body and package?
    Module(Path),
    Header(Method),
    /// What does this module or class itself bind to the name?
    Member(Method, Symbol),
    /// Which classes are above and below this one?
    Lineage(Class),
    /// What does a receiver of this class find under the name?
    Dispatch(Class, Symbol),
    /// Which classes bind the name?
    Named(Symbol),
    /// Of which classes are the objects that this class body makes?
    Descriptors(Method),
}

#[derive(Serialize, Deserialize)]
pub struct Readers {
    /// None in a saved state. That follows one edit, for which reading all the keys is quicker than indexing them.
    #[serde(skip)]
    of_key: Option<FxHashMap<Key, FxHashSet<Method>>>,
    keys: FxHashMap<Method, Vec<Key>>,
}

impl Default for Readers {
    fn default() -> Self {
        Self { of_key: Some(FxHashMap::default()), keys: FxHashMap::default() }
    }
}

impl Readers {
    /// Adds to what a reader has asked.
    pub fn remember(&mut self, reader: Method, mut keys: Vec<Key>) {
        let known = self.keys.entry(reader).or_default();
        match &mut self.of_key {
            Some(of_key) => keys.retain(|&key| of_key.entry(key).or_default().insert(reader)),
            None => {
                let mut seen = FxHashSet::from_iter(known.iter().copied());
                keys.retain(|&key| seen.insert(key))
            }
        }
        known.extend(keys);
    }

    pub fn forget(&mut self, reader: Method) {
        for key in self.keys.remove(&reader).unwrap_or_default() {
            self.of_key.iter_mut().for_each(|of_key| _ = of_key.entry(key).or_default().remove(&reader));
        }
    }

    /// In no order.
    pub fn asked(&self) -> FxHashSet<Key> {
        self.keys.values().flatten().copied().collect()
    }

    /// Those who asked any of these, together with `others`. Sorted, and each once.
    pub fn of(&self, keys: &[Key], others: impl IntoIterator<Item = Method>) -> Vec<Method> {
        let mut readers = Vec::from_iter(others);
        match &self.of_key {
            Some(of_key) => readers.extend(keys.iter().filter_map(|key| of_key.get(key)).flatten()),
            None if keys.is_empty() => {}
            None => {
                let keys = FxHashSet::from_iter(keys);
                let askers = self.keys.iter().filter(|(_, asked)| asked.iter().any(|key| keys.contains(key)));
                readers.extend(askers.map(|(reader, _)| reader))
            }
        }
        readers.sort_unstable();
        readers.dedup();
        readers
    }
}
