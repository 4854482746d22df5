//! Several algorithms side by side on one program.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Basis, Counted, Diagnostic, RunInfo, Score};

wire_types! {
    /// What the truth says of an edge. One that is optional, or whose callee does not count, is not judged.
    /// A run cannot show that an edge is false: it was not taken although its call site ran, or never reached.
    #[derive(Copy, Eq)]
    pub enum Verdict {
        True,
        False,
        NotJudged,
        NotTaken,
        NeverReached,
    }

    /// An edge that an algorithm found, or that the truth has.
    pub struct ComparedEdge {
        pub caller: Arc<str>,
        pub callee: Arc<str>,
        /// The identifiers of the algorithms that found it.
        pub found_by: Vec<String>,
        /// By algorithm, where the edge rests on less than flow.
        #[serde(default)]
        pub bases: BTreeMap<String, Basis>,
        /// Absent without a truth.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub verdict: Option<Verdict>,
    }

    pub struct ComparedRun {
        #[serde(flatten)]
        pub run: RunInfo,
        pub edge_count: u32,
        pub unresolved_count: u32,
        /// Without parsing, which the algorithms share. A tool's is its whole process, or 0 for a saved output.
        pub milliseconds: f64,
        /// Absent without a truth.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub score: Option<Score>,
    }

    /// What `callscope compare --format json` writes.
    pub struct Comparison {
        /// The version of this format: 1.
        pub version: u32,
        /// Absent without a truth.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub counted: Option<Counted>,
        pub diagnostics: Vec<Diagnostic>,
        pub algorithms: Vec<ComparedRun>,
        /// Sorted by caller, then callee.
        pub edges: Vec<ComparedEdge>,
    }
}
