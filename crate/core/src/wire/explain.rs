//! Why an algorithm has an edge, or lacks it.

use super::{Location, RunInfo};

wire_types! {
    pub struct ExplainQuery {
        /// By its name in the call graph, or by an end of that name which no other has.
        pub caller: String,
        pub callee: String,
        /// What a truth says of the edge, if there is one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub is_true: Option<bool>,
        /// The algorithms to compare with. By default, all others if the edge is false or absent, and otherwise none.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub against: Option<Vec<String>>,
    }

    /// An `assumption` is taken on trust: an entry point, an annotation, a method's name or a summary.
    /// A `gap` is a part of the way that the record does not show.
    #[derive(Copy, Eq)]
    pub enum StepKind {
        Definition,
        Import,
        Creation,
        Assignment,
        Argument,
        Return,
        Result,
        Store,
        Load,
        Assumption,
        Gap,
        Call,
    }

    pub struct ExplainStep {
        /// Zero for the way of the callee itself. Deeper steps show where an object came from that the next
        /// shallower step needs, such as a receiver.
        pub depth: u32,
        pub kind: StepKind,
        /// The name of the rule in the algorithm's paper.
        pub rule: String,
        /// A sentence, with code between backticks.
        pub text: String,
        pub location: Location,
        /// The first source line of the step, without its indentation.
        pub code: String,
    }

    /// What an algorithm knows of a variable, a field or an expression.
    pub struct Holding {
        pub name: String,
        pub values: Vec<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub location: Option<Location>,
    }

    /// One place in which an algorithm has several values, and the places in which another has them.
    pub struct Merge {
        /// A position in the chain.
        pub step: u32,
        pub merged: Holding,
        pub apart: Vec<Holding>,
    }

    /// The algorithm that disagrees about the edge.
    pub struct Contrast {
        pub algorithm: String,
        /// Its title, and its profile if that is all that differs.
        pub title: String,
        /// The position of the first step of the chain that the one without the edge does not take.
        pub parting: u32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub merge: Option<Merge>,
        /// At the same call sites.
        pub known: Vec<Holding>,
    }

    /// `no-call` means that nothing suggests the edge: each call in the caller leads elsewhere.
    #[derive(Copy, Eq)]
    pub enum MissCause {
        #[serde(rename = "language-profile")]
        LanguageProfile,
        #[serde(rename = "unreached-caller")]
        UnreachedCaller,
        #[serde(rename = "lost-value")]
        LostValue,
        Filtered,
        Incomplete,
        #[serde(rename = "no-call")]
        NoCall,
    }

    /// What `callscope explain --format json` writes.
    pub struct Explanation {
        /// The version of this format: 1.
        pub version: u32,
        #[serde(flatten)]
        pub run: RunInfo,
        /// As the call graph names it.
        pub caller: String,
        pub callee: String,
        pub found: bool,
        /// The answer in words, with code between backticks.
        pub summary: String,
        /// Why the edge is absent, unless it is known to be false.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub cause: Option<MissCause>,
        /// From the callee's definition to the call. For an absent edge, it is that of the contrasting algorithm.
        pub chain: Vec<ExplainStep>,
        /// What the receiver and the callee may be, at each call site in question.
        pub known: Vec<Holding>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub contrast: Option<Contrast>,
    }
}
