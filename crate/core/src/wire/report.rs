//! Several algorithms side by side, on one program or on a suite.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Configuration, Counted, Diagnostic, RunInfo, Score, Tally};

wire_types! {
    /// What the truth says of an edge. One that is optional, or whose callee does not count, is not judged.
    #[derive(Copy, Eq)]
    pub enum Verdict {
        True,
        False,
        NotJudged,
    }

    /// An edge that an algorithm found, or that the truth has.
    pub struct ComparedEdge {
        pub caller: Arc<str>,
        pub callee: Arc<str>,
        /// The identifiers of the algorithms that found it.
        pub found_by: Vec<String>,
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
        /// Without parsing, which the algorithms share.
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

    /// One algorithm on one case.
    pub struct CaseResult {
        pub name: String,
        pub category: String,
        /// False if the run was cut short.
        pub finished: bool,
        /// Without parsing, which the algorithms share.
        pub milliseconds: f64,
        #[serde(flatten)]
        pub score: Score,
    }

    /// Counts of cases, and ratios pooled over all their edges.
    pub struct Totals {
        pub cases: u32,
        /// Both complete and sound.
        pub exact: u32,
        /// With no false edge.
        pub complete: u32,
        /// With no missing edge.
        pub sound: u32,
        /// Cut short, and scored on the edges found until then.
        pub unfinished: u32,
        #[serde(flatten)]
        pub tally: Tally,
        pub milliseconds: f64,
    }

    /// One algorithm on a suite.
    pub struct BenchmarkRun {
        #[serde(flatten)]
        pub configuration: Configuration,
        pub totals: Totals,
        pub categories: BTreeMap<String, Totals>,
        /// Sorted by name.
        pub cases: Vec<CaseResult>,
    }

    /// What `callscope bench --format json` writes.
    pub struct Benchmark {
        /// The version of this format: 1.
        pub version: u32,
        /// The suite's folder as it was given, or `bundled`.
        pub suite: String,
        pub counted: Counted,
        pub algorithms: Vec<BenchmarkRun>,
    }
}
