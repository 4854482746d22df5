//! Algorithms and other tools on a suite.

use std::collections::BTreeMap;

use super::{Basis, Counted, Language, Score, SettingValue, Tally};

wire_types! {
    /// How a suite's ratios are made: from the sums of its cases' counts, or as the mean of its cases' ratios.
    #[derive(Copy, Eq, Default)]
    pub enum Mean {
        #[default]
        Pooled,
        PerProject,
    }

    /// How to add up a benchmark.
    #[derive(Default)]
    pub struct BenchView {
        /// By default, as the suite says.
        #[serde(default)]
        #[cfg_attr(test, ts(optional))]
        pub counted: Option<Counted>,
        /// By default, pooled.
        #[serde(default)]
        #[cfg_attr(test, ts(optional))]
        pub mean: Option<Mean>,
        /// The indexes of the columns to show, in order. By default, all.
        #[serde(default)]
        #[cfg_attr(test, ts(optional))]
        pub columns: Option<Vec<usize>>,
    }

    /// How many cases have been run by every algorithm.
    #[derive(Copy, Eq)]
    pub struct BenchProgress {
        pub done: usize,
        pub total: usize,
    }

    /// A way to write a benchmark.
    #[derive(Copy, Eq)]
    pub enum BenchFormat {
        Text,
        Json,
        Csv,
        Markdown,
        Latex,
    }

    /// How an algorithm or a tool ended on a case. Only the first two give a graph.
    #[derive(Copy, Eq)]
    pub enum Outcome {
        Finished,
        CutShort,
        Crashed,
        TimedOut,
        NoOutput,
    }

    /// One algorithm or tool on one case. Without a graph it misses every edge, and is neither complete nor sound.
    pub struct CaseResult {
        pub name: String,
        pub category: String,
        pub outcome: Outcome,
        /// Why there is no graph.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub message: Option<String>,
        /// An algorithm's is without parsing, and a tool's is its whole process. Null for a saved output.
        pub milliseconds: Option<f64>,
        /// An algorithm's is what it allocates beyond the parsed program, and a tool's is its whole process.
        #[serde(default)]
        #[cfg_attr(test, ts(type = "number | null"))]
        pub peak_bytes: Option<u64>,
        /// The size of the graph, judged or not.
        #[serde(default)]
        pub edges: u32,
        #[serde(flatten)]
        pub score: Score,
        #[serde(default)]
        pub written: Written,
    }

    /// Figures as every table and the page write them. A ratio is in percent, after `≥` if it is a lower bound.
    #[derive(Default)]
    pub struct Written {
        pub precision: String,
        pub recall: String,
        pub f1: String,
        pub time: String,
        pub memory: String,
    }

    /// Where a ratio lies in 95% of the suites that are drawn from this one's cases.
    pub struct Interval {
        pub low: f64,
        pub high: f64,
        pub written: String,
    }

    /// Each is from 0 to 1, or null if it is 0/0.
    #[derive(Copy)]
    pub struct Ratios {
        pub precision: Option<f64>,
        pub recall: Option<f64>,
        pub f1: Option<f64>,
    }

    /// Counts of cases, and counts and ratios pooled over all their edges.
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
        pub crashed: u32,
        pub timed_out: u32,
        /// With no output, or one that is not a call graph.
        pub no_output: u32,
        #[serde(flatten)]
        pub tally: Tally,
        /// The mean of each ratio, over the cases where it is not 0/0.
        pub per_project: Ratios,
        /// Null for saved outputs.
        pub milliseconds: Option<f64>,
        /// The largest of the cases'. Null where it was not measured.
        #[serde(default)]
        #[cfg_attr(test, ts(type = "number | null"))]
        pub peak_bytes: Option<u64>,
        #[serde(default)]
        pub edges: u32,
        /// Under the benchmark's mean.
        #[serde(default)]
        pub written: Written,
    }

    /// One algorithm or tool on a suite.
    pub struct BenchmarkRun {
        /// A heading that no other run in this benchmark has.
        pub label: String,
        /// The algorithm's identifier, or the tool's name.
        pub algorithm: String,
        /// Its name in print, such as `PyCG`.
        #[serde(default)]
        pub title: String,
        pub tool: bool,
        /// Absent for a tool.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub language: Option<Language>,
        /// The weakest basis that was kept. Absent for a tool.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub basis: Option<Basis>,
        /// The value of each of the algorithm's settings, defaults included.
        pub settings: BTreeMap<String, SettingValue>,
        /// Where it started in every case. Absent if each case says.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
        pub entries: Vec<String>,
        pub totals: Totals,
        /// Under the benchmark's mean. Absent for a suite of one case.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub precision_interval: Option<Interval>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub recall_interval: Option<Interval>,
        pub categories: BTreeMap<String, Totals>,
        /// Pooled over the edges of each kind that occurs.
        #[serde(default)]
        pub kinds: BTreeMap<EdgeKind, Tally>,
        /// The edges of each basis, alone against the whole truth. Empty for a tool.
        #[serde(default)]
        pub bases: BTreeMap<Basis, Tally>,
        /// Sorted by name.
        pub cases: Vec<CaseResult>,
    }

    /// What an edge's callee is. An operator is any special method that is none of the others.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum EdgeKind {
        Call,
        Constructor,
        Attribute,
        Comparison,
        Conversion,
        Operator,
    }

    /// What `callscope bench --format json` writes.
    pub struct Benchmark {
        /// The version of this format: 1.
        pub version: u32,
        /// The suite's path as it was given, or `bundled`.
        pub suite: String,
        pub counted: Counted,
        /// The one that tables show. Totals always have both.
        pub mean: Mean,
        /// Some truths cover only what a run reached, so the precision is a lower bound.
        pub lower_bound: bool,
        /// Sentences that say how the figures were made.
        pub caption: Vec<String>,
        /// What may make the figures wrong, such as a file that does not parse.
        #[serde(default)]
        pub warnings: Vec<String>,
        pub algorithms: Vec<BenchmarkRun>,
    }
}

impl Outcome {
    pub fn has_graph(self) -> bool {
        matches!(self, Self::Finished | Self::CutShort)
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Finished => "finished",
            Self::CutShort => "was cut short",
            Self::Crashed => "crashed",
            Self::TimedOut => "timed out",
            Self::NoOutput => "gave no graph",
        }
    }
}

impl Totals {
    pub fn ratios(&self, mean: Mean) -> Ratios {
        match mean {
            Mean::Pooled => self.tally.ratios(),
            Mean::PerProject => self.per_project,
        }
    }
}

impl Tally {
    pub fn ratios(&self) -> Ratios {
        Ratios { precision: self.precision, recall: self.recall, f1: self.f1 }
    }
}
