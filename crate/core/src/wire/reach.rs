//! Whether the application can get to a function, and how.

use std::sync::Arc;

use super::{Basis, CallKind, DoubtfulSite, Location, RunInfo, UnresolvedCall};

wire_types! {
    pub struct ReachQuery {
        /// A function, class or module, by any name that Python knows it by, or by an ending that only it has.
        pub to: String,
        /// Where in the application to start. By default, at the run's roots.
        #[serde(default)]
        pub from: Vec<String>,
    }

    /// `unknown` means that the target matches nothing.
    #[derive(Copy, Eq)]
    pub enum ReachAnswer {
        Reachable,
        Unreachable,
        Unknown,
    }

    /// How a step is made. Only a call is an edge of the call graph; `class` runs a class body.
    #[derive(Copy, Eq)]
    pub enum Passage {
        Call,
        Import,
        Class,
    }

    pub struct ChainStep {
        pub from: Arc<str>,
        pub to: Arc<str>,
        pub passage: Passage,
        /// Present for a call.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub kind: Option<CallKind>,
        /// Present if the call is no edge, but one that code without source or a framework may make.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub handover: bool,
        /// For a hand-over: what takes the function, if that is known.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub via: Option<Arc<str>>,
        pub basis: Basis,
        pub location: Location,
        /// The first source line of the step, without its indentation.
        pub text: String,
    }

    /// Something that may hide a chain.
    pub struct Doubt {
        /// A stable identifier of its kind.
        pub code: String,
        pub explanation: String,
        /// Where it lies in the code that is reachable, if it has a place there.
        pub sites: Vec<DoubtfulSite>,
        /// The functions, classes and modules through which it may lead on to the target, in order.
        #[serde(default)]
        pub through: Vec<Arc<str>>,
    }

    /// Why no run can get to a target.
    #[derive(Copy, Eq)]
    pub enum RuledOut {
        #[serde(rename = "never-imported")]
        NeverImported,
        #[serde(rename = "never-named")]
        NeverNamed,
    }

    /// What `callscope reach --format json` writes.
    pub struct Reach {
        /// The version of this format: 1.
        pub version: u32,
        #[serde(flatten)]
        pub run: RunInfo,
        #[serde(flatten)]
        pub query: ReachQuery,
        pub answer: ReachAnswer,
        /// True for a chain, and for a lack of one that is ruled out.
        #[serde(default)]
        pub certain: bool,
        /// Present if the target is ruled out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub reason: Option<RuledOut>,
        /// If the target is left open: what may hide a chain to it.
        #[serde(default)]
        pub doubts: Vec<Doubt>,
        /// The answer in words.
        pub summary: String,
        /// The names in the call graph that the target stands for.
        pub targets: Vec<Arc<str>>,
        /// A shortest chain. It is also empty if the target is itself a start.
        pub chain: Vec<ChainStep>,
        /// If the target is unreachable: the calls without a callee in the code that is reachable.
        pub unresolved: Vec<UnresolvedCall>,
        /// If no source or call confirms the target's name: the names that may have been meant.
        pub near: Vec<String>,
    }

    /// What `callscope reach --format json` writes for several targets.
    pub struct ReachAnswers {
        /// The version of this format: 1.
        pub version: u32,
        /// In the order of the targets. Their `unresolved` is empty, since it would be the same for all.
        pub answers: Vec<Reach>,
    }
}
