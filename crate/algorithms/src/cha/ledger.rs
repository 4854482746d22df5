//! The graph by names, in which namesakes are one node, and how it has changed since the last patch.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::paths::{Path, Paths};
use crate::Patch;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Item {
    Node(Path),
    Edge(Path, Path),
}

#[derive(Default)]
pub struct Ledger {
    /// How many definitions or calls each stands for.
    counts: FxHashMap<Item, i32>,
    /// Whether each item that has been touched was in the graph before. None while the first graph is entered.
    was_present: Option<IndexMap<Item, bool, FxBuildHasher>>,
}

impl Ledger {
    /// Changes count from here on.
    pub fn open(&mut self) {
        self.was_present = Some(IndexMap::default());
    }

    pub fn count(&mut self, item: Item, change: i32) {
        let count = self.counts.entry(item).or_default();
        if let Some(was_present) = &mut self.was_present {
            was_present.entry(item).or_insert(*count > 0);
        }
        *count += change;
        if *count == 0 {
            self.counts.remove(&item);
        }
    }

    pub fn take_patch(&mut self, paths: &Paths) -> Patch {
        let mut patch = Patch::default();
        let text = |path| paths.text(path).into();
        for (item, was_present) in self.was_present.replace(IndexMap::default()).unwrap_or_default() {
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
