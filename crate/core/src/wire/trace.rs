//! What happened in a run. The aliases are the tracer's own spellings.

use std::collections::BTreeSet;

use super::{NodeKind, TracedName};

wire_types! {
    /// The calls that a program made, as `callscope trace --format json` writes them.
    pub struct Trace {
        /// The version of this format: 1.
        pub version: u32,
        /// The interpreter's version.
        pub python: String,
        /// The program raised, failed or was stopped, or there is a warning.
        pub partial: bool,
        #[serde(alias = "exit_code")]
        #[cfg_attr(test, ts(type = "number"))]
        pub exit_code: i64,
        /// Present if the program raised.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub error: Option<Raised>,
        /// Present if a time limit or the user stopped the program: how, in words.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub stopped: Option<String>,
        /// What could not be traced.
        pub warnings: Vec<String>,
        /// Sorted by caller, then callee.
        pub edges: Vec<TracedEdge>,
        /// The files of the project that were loaded, sorted by path.
        pub files: Vec<TracedFile>,
        /// With `--types`: what each parameter, variable and result held, sorted by scope and name.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub types: Option<Vec<TracedName>>,
    }

    /// An exception that ended a program.
    pub struct Raised {
        /// The name of its class.
        #[serde(rename = "type")]
        pub class: String,
        pub traceback: String,
    }

    /// Whose code a callee is.
    #[derive(Copy, Eq)]
    pub enum Target {
        Project,
        Builtin,
        Library,
    }

    pub struct TracedEdge {
        pub caller: String,
        pub callee: String,
        pub target: Target,
        /// A library's Python code always stood between the two.
        pub optional: bool,
        pub sites: Vec<TracedSite>,
    }

    pub struct TracedSite {
        pub file: String,
        pub line: u32,
    }

    pub struct TracedFile {
        /// From the project's root, with forward slashes.
        pub path: String,
        pub scopes: Vec<TracedScope>,
        /// Each call and decorator that is written in the file.
        pub calls: Vec<TracedCall>,
        #[serde(alias = "lines_run")]
        pub lines_run: BTreeSet<u32>,
    }

    /// A module, a class body or a function.
    pub struct TracedScope {
        pub name: String,
        pub kind: NodeKind,
        pub line: u32,
        pub ran: bool,
    }

    /// As in Python's `ast`, lines count from 1, columns are UTF-8 bytes from 0, and the end is exclusive.
    pub struct TracedCall {
        pub line: u32,
        pub column: u32,
        #[serde(alias = "end_line")]
        pub end_line: u32,
        #[serde(alias = "end_column")]
        pub end_column: u32,
        pub ran: bool,
    }
}
