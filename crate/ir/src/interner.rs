//! Names as small integers.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

/// A name that is the same in every module of a project. Its number depends on the order of loading, so it has no
/// order: nothing may be sorted by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Symbol(u32);

impl Symbol {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Texts by number, end to end in one string.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Texts {
    joined: String,
    ends: Vec<u32>,
}

impl Texts {
    pub fn get(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.joined[start as usize..self.ends[index] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.ends.len()).map(|index| self.get(index))
    }
}

/// A project's names. It only grows, so a linked module stays valid while others are edited.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Texts", into = "Texts")]
pub struct Interner {
    pub(crate) texts: Texts,
    /// Each with the hash of its text, so that the table grows without reading any.
    symbols: HashTable<(u32, Symbol)>,
}

impl Interner {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn intern(&mut self, text: &str) -> Symbol {
        let hash = hash(text);
        self.find_hashed(hash, text).unwrap_or_else(|| {
            let symbol = Symbol(self.count() as u32);
            self.texts.joined.push_str(text);
            self.texts.ends.push(self.texts.joined.len() as u32);
            self.symbols.insert_unique(widen(hash), (hash, symbol), |&(hash, _)| widen(hash));
            symbol
        })
    }

    pub fn find(&self, text: &str) -> Option<Symbol> {
        self.find_hashed(hash(text), text)
    }

    fn find_hashed(&self, hash: u32, text: &str) -> Option<Symbol> {
        let found = self.symbols.find(widen(hash), |&(own, symbol)| own == hash && self.text(symbol) == text);
        found.map(|&(_, symbol)| symbol)
    }

    pub fn text(&self, symbol: Symbol) -> &str {
        self.texts.get(symbol.index())
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.texts.iter()
    }

    /// One more than the highest [`Symbol::index`].
    pub fn count(&self) -> usize {
        self.texts.ends.len()
    }
}

impl From<Texts> for Interner {
    fn from(texts: Texts) -> Self {
        let mut symbols = HashTable::with_capacity(texts.ends.len());
        for (symbol, hash) in (0..).map(Symbol).zip(texts.iter().map(hash)) {
            symbols.insert_unique(widen(hash), (hash, symbol), |&(hash, _)| widen(hash));
        }
        Self { texts, symbols }
    }
}

impl From<Interner> for Texts {
    fn from(interner: Interner) -> Self {
        interner.texts
    }
}

fn hash(text: &str) -> u32 {
    FxBuildHasher.hash_one(text) as u32
}

/// The table takes bits from both ends.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
