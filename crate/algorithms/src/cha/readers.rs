//! Who looked up what, so that an edit finds those whom it affects without reading anything else.

use callscope_ir::Symbol;
use rustc_hash::{FxHashMap, FxHashSet};

use super::hierarchy::Class;
use super::outline::Method;
use super::paths::Path;

/// A question whose answer an edit may change. Finding nothing is an answer too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

#[derive(Default)]
pub struct Readers {
    of_key: FxHashMap<Key, FxHashSet<Method>>,
    keys: FxHashMap<Method, Vec<Key>>,
}

impl Readers {
    /// Adds to what a reader has asked.
    pub fn remember(&mut self, reader: Method, mut keys: Vec<Key>) {
        keys.retain(|&key| self.of_key.entry(key).or_default().insert(reader));
        self.keys.entry(reader).or_default().extend(keys);
    }

    pub fn forget(&mut self, reader: Method) {
        for key in self.keys.remove(&reader).unwrap_or_default() {
            self.of_key.entry(key).or_default().remove(&reader);
        }
    }

    /// In no order.
    pub fn asked(&self) -> impl Iterator<Item = Key> {
        self.of_key.iter().filter(|(_, readers)| !readers.is_empty()).map(|(&key, _)| key)
    }

    /// Those who asked any of these, together with `others`. Sorted, and each once.
    pub fn of(&self, keys: &[Key], others: impl IntoIterator<Item = Method>) -> Vec<Method> {
        let mut readers: Vec<_> =
            keys.iter().filter_map(|key| self.of_key.get(key)).flatten().copied().chain(others).collect();
        readers.sort_unstable();
        readers.dedup();
        readers
    }
}
