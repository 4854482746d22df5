//! Names as small integers.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// A name that is the same in every module of a project. Its number depends on the order of loading, so it has no
/// order: nothing may be sorted by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol(u32);

impl Symbol {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A project's names. It only grows, so a linked module stays valid while others are edited.
#[derive(Default)]
pub struct Interner {
    names: IndexSet<Box<str>, FxBuildHasher>,
}

impl Interner {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn intern(&mut self, text: &str) -> Symbol {
        self.find(text).unwrap_or_else(|| Symbol(self.names.insert_full(text.into()).0 as u32))
    }

    pub fn find(&self, text: &str) -> Option<Symbol> {
        self.names.get_index_of(text).map(|index| Symbol(index as u32))
    }

    pub fn text(&self, symbol: Symbol) -> &str {
        &self.names[symbol.index()]
    }

    /// One more than the highest [`Symbol::index`].
    pub fn count(&self) -> usize {
        self.names.len()
    }
}
