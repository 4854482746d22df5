//! Ground truths, and how a graph compares with one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::SourceFile;

wire_types! {
    /// A call graph in PyCG's format: each caller with its callees.
    #[derive(Default)]
    pub struct PycgGraph(pub BTreeMap<String, BTreeSet<String>>);

    /// The calls that a program really makes.
    #[derive(Default)]
    pub struct Truth {
        pub edges: PycgGraph,
        /// Edges that count neither for nor against.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub optional: Option<PycgGraph>,
        /// Present if the truth covers only a part of the program, as when it was recorded from tests.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub judged: Option<Judged>,
    }

    /// An edge is judged only if both of its ends are listed.
    pub struct Judged {
        pub callers: BTreeSet<String>,
        pub callees: BTreeSet<String>,
    }

    /// Which edges are judged, by their callee: the project's own, those and built-ins, or all.
    #[derive(Copy, Eq)]
    pub enum Counted {
        Project,
        Builtins,
        All,
    }

    /// Edge counts, and the ratios that follow from them. A ratio is from 0 to 1, or null if it is 0/0.
    #[derive(Copy, Default)]
    pub struct Tally {
        pub true_positives: u32,
        pub false_positives: u32,
        pub false_negatives: u32,
        pub precision: Option<f64>,
        pub recall: Option<f64>,
        pub f1: Option<f64>,
    }

    /// One graph against one truth. An edge in none of the three lists was not judged.
    pub struct Score {
        #[serde(flatten)]
        pub tally: Tally,
        /// No false edge, as the PyCG paper uses the word.
        pub complete: bool,
        /// No missing edge.
        pub sound: bool,
        /// Pairs of caller and callee that are in both the graph and the truth.
        pub correct: Vec<(Arc<str>, Arc<str>)>,
        /// In the graph only.
        pub extra: Vec<(Arc<str>, Arc<str>)>,
        /// In the truth only.
        pub missing: Vec<(Arc<str>, Arc<str>)>,
        /// The truth comes from a run that may not have made every call, so the precision is a lower bound.
        pub lower_bound: bool,
        /// Present if the truth is a trace. Then `correct` is confirmed, `missing` missed, and `extra` unconfirmed.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub run: Option<RunEvidence>,
        /// Present if the truth does not seem to describe this program.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub warning: Option<String>,
    }

    /// What a run says of a graph's edges that it did not confirm.
    pub struct RunEvidence {
        /// A call site of the edge ran, and called something else.
        pub not_taken: Vec<(Arc<str>, Arc<str>)>,
        /// None of its call sites ran.
        pub never_reached: Vec<(Arc<str>, Arc<str>)>,
        /// It happened through a library's Python code, and counts neither for nor against.
        pub optional: Vec<(Arc<str>, Arc<str>)>,
        /// The program raised, failed or was stopped.
        pub partial: bool,
    }

    /// A program with its truth.
    pub struct Case {
        /// Its folder within the suite, such as `args/call`.
        pub name: String,
        pub category: String,
        pub description: String,
        /// Where its program lies among the files that the suite was read from: empty, or ending in a slash.
        pub folder: String,
        pub files: Vec<SourceFile>,
        pub truth: Truth,
        /// Where an analysis starts. Absent if that is everywhere.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
        pub entries: Vec<String>,
        /// Keys of the suite's `libraries`, or `auto` for those that the host has.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
        pub libraries: Vec<String>,
    }

    pub struct Suite {
        /// Which edges its truths cover.
        pub counted: Counted,
        /// Sorted by name.
        pub cases: Vec<Case>,
        /// Stand-ins for absent libraries, which a run may import and an analysis never sees.
        pub stubs: Vec<SourceFile>,
        /// The files of each folder of libraries that a case names.
        #[serde(default)]
        pub libraries: BTreeMap<String, Vec<SourceFile>>,
        /// The cases that were left out because their truth is wrong, each with the reason.
        pub errata: BTreeMap<String, String>,
        /// What else was left out, or could not be read as it should.
        pub warnings: Vec<String>,
    }
}

impl Counted {
    pub fn id(self) -> &'static str {
        match self {
            Self::Project => "project",
            Self::Builtins => "builtins",
            Self::All => "all",
        }
    }
}
