//! Truths checked against runs.

use std::sync::Arc;

wire_types! {
    /// What a run says of a truth.
    #[derive(Copy, Eq)]
    pub enum Finding {
        Confirmed,
        Contradicted,
        Inconclusive,
        NotRun,
    }

    pub struct CaseAudit {
        pub name: String,
        pub finding: Finding,
        /// The grounds of the finding, in words.
        pub reason: String,
        /// Calls to the project's code that happened, and that the truth lacks.
        pub unlisted: Vec<(Arc<str>, Arc<str>)>,
        /// Edges of the truth that the run contradicts.
        pub refuted: Vec<(Arc<str>, Arc<str>)>,
        /// Names in the truth that the program does not define.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
        pub undefined: Vec<String>,
        /// Edges of the truth that the run neither took nor contradicts.
        pub unconfirmed: Vec<(Arc<str>, Arc<str>)>,
        /// Calls to built-ins and libraries that the truth lacks. Truths list these by different conventions.
        pub unlisted_outside: Vec<(Arc<str>, Arc<str>)>,
    }

    /// What `callscope bench --audit --format json` writes.
    pub struct Audit {
        /// The version of this format: 1.
        pub version: u32,
        /// The suite's path as it was given, or `bundled`.
        pub suite: String,
        /// The interpreter's version.
        pub python: String,
        /// Sorted by name.
        pub cases: Vec<CaseAudit>,
    }
}
