//! The graph by names, in which namesakes are one node, and how it has changed since the last patch.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::paths::{Path, Paths};
use crate::Patch;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Item {
    Node(Path),
    Edge(Path, Path),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    /// How many definitions or calls each stands for.
    counts: FxHashMap<Item, i32>,
    /// The callers whose edges are counted. Most are never touched, so each is entered when it first is.
    pub callers: FxHashSet<Path>,
    /// Whether each item that has been touched was in the graph before.
    #[serde(skip)]
    was_present: IndexMap<Item, bool, FxBuildHasher>,
}

impl Ledger {
    /// For what was there all along.
    pub fn enter(&mut self, item: Item) {
        *self.counts.entry(item).or_default() += 1;
    }

    pub fn count(&mut self, item: Item, change: i32) {
        let count = self.counts.entry(item).or_default();
        self.was_present.entry(item).or_insert(*count > 0);
        *count += change;
        if *count == 0 {
            self.counts.remove(&item);
        }
    }

    pub fn take_patch(&mut self, paths: &Paths) -> Patch {
        let mut patch = Patch::default();
        let text = |path| paths.text(path).into();
        for (item, was_present) in std::mem::take(&mut self.was_present) {
            let side = if was_present { &mut patch.removed } else { &mut patch.added };
            match item {
                _ if was_present == self.counts.contains_key(&item) => {}
                Item::Node(name) => _ = side.nodes.insert(text(name)),
                Item::Edge(caller, callee) => _ = side.edges.insert((text(caller), text(callee))),
            }
        }
        patch
    }
}
