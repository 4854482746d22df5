//! Who calls a function, and what it calls.

use std::sync::Arc;

use super::{ChainStep, EntryPoint, Location, NodeKind, RunInfo, UnresolvedCall};

wire_types! {
    #[derive(Copy, Eq)]
    pub enum Direction {
        Callers,
        Callees,
    }

    /// A definition in a tree. It belongs to the last row before it that is less deep.
    pub struct TreeRow {
        /// 0 for what was asked about.
        pub depth: u32,
        pub name: Arc<str>,
        pub kind: NodeKind,
        /// Its definition, if it has source.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub location: Option<Location>,
        /// The calls between it and the row that it belongs to.
        pub steps: Vec<ChainStep>,
        /// How many rows would belong to it, if they are not given here.
        pub more: u32,
        /// Those rows are given at another place in the tree.
        pub repeated: bool,
        /// For callees, its calls without a callee. For callers, at depth 0, such calls that spell its name.
        pub unresolved: Vec<UnresolvedCall>,
    }

    pub struct EntryChain {
        #[serde(flatten)]
        pub entry: EntryPoint,
        /// A shortest chain from it. It is empty if the entry point is itself the end.
        pub chain: Vec<ChainStep>,
    }

    /// What `callscope callers` and `callscope callees` write with `--format json`.
    pub struct CallTree {
        /// The version of this format: 1.
        pub version: u32,
        #[serde(flatten)]
        pub run: RunInfo,
        /// The whole name of what was asked about.
        pub name: String,
        pub direction: Direction,
        pub rows: Vec<TreeRow>,
        /// With `--entries`: the entry points that lead there, by kind and name.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub entry_points: Option<Vec<EntryChain>>,
    }
}
