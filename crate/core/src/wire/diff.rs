//! How a call graph differs between two versions of a program.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{EntryPoint, Handover, PycgGraph, RunInfo};

wire_types! {
    /// A patch, as `callscope diff --format json` writes it. It is finished only if both runs were.
    pub struct Diff {
        /// The version of this format: 1.
        pub version: u32,
        #[serde(flatten)]
        pub run: RunInfo,
        /// How many functions and bodies were analysed again. Absent if the algorithm started again instead.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub reanalysed: Option<u32>,
        /// The edges that only the new graph has. Its keys are their ends, and the added nodes.
        pub added: PycgGraph,
        /// The edges that only the old graph has. Its keys are their ends, and the removed nodes.
        pub removed: PycgGraph,
        /// Sorted.
        pub added_nodes: Vec<Arc<str>>,
        /// Sorted.
        pub removed_nodes: Vec<Arc<str>>,
        /// The hand-overs between two functions that only the new graph has, sorted.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<Handover>>", optional))]
        pub added_handovers: Vec<Handover>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<Handover>>", optional))]
        pub removed_handovers: Vec<Handover>,
        /// The entry points that only the new graph has, sorted.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<EntryPoint>>", optional))]
        pub added_entry_points: Vec<EntryPoint>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<EntryPoint>>", optional))]
        pub removed_entry_points: Vec<EntryPoint>,
        /// The new names of the lambdas that only have another number, by their old ones. What is removed has its old
        /// name, and what is added its new one.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        #[cfg_attr(test, ts(as = "Option<BTreeMap<String, String>>", optional))]
        pub renamed: BTreeMap<Arc<str>, Arc<str>>,
        /// With `--git` or `--affected`: the code that differs, has other callees, or reads a variable that differs.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub changed: Option<Vec<Arc<str>>>,
        /// Likewise: the entry points and tests of the new version that lead to that code, by kind and name.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub affected: Option<Vec<Affected>>,
    }

    pub struct Affected {
        #[serde(flatten)]
        pub entry: EntryPoint,
        /// The names along a shortest chain, which ends in changed code. It is empty if the entry point has changed.
        pub through: Vec<Arc<str>>,
    }
}
