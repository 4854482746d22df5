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
        /// Present if the truth does not seem to describe this program.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub warning: Option<String>,
    }

    /// A program with its truth.
    pub struct Case {
        /// Its folder within the suite, such as `args/call`.
        pub name: String,
        pub category: String,
        pub description: String,
        pub files: Vec<SourceFile>,
        pub truth: Truth,
    }

    pub struct Suite {
        /// Which edges its truths cover.
        pub counted: Counted,
        /// Sorted by name.
        pub cases: Vec<Case>,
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
