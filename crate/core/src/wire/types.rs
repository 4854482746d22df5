//! What names hold: as an algorithm infers it, and as a run shows it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Configuration, Diagnostic, RunInfo};

wire_types! {
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum NameKind {
        Parameter,
        Variable,
        Return,
        /// Only if members were asked for.
        Field,
        /// Likewise.
        Item,
    }

    /// A parameter, a variable, the result of a function, a field of a class's instances, or an item.
    pub struct TypedName {
        /// The function, class or module that owns it, named as in the call graph.
        pub scope: String,
        /// For a result, `return`. For an item, such as `d['a']` or `xs[0]`, with `...` for any other key.
        pub name: String,
        pub kind: NameKind,
        pub file: Arc<str>,
        /// Where it is first bound. For a parameter or a result, the line of the `def`.
        pub line: u32,
        /// Sorted names such as `int`, `None`, `callable` and `main.Dog`.
        pub types: BTreeSet<String>,
        /// It may also hold something whose type is not known.
        pub open: bool,
        /// The algorithm followed no value in this code, so the types come from literals and declarations.
        pub shallow: bool,
        /// It is first bound by `def`, `class` or `import`.
        pub definition: bool,
    }

    /// The types of a project's names, as `callscope types --format json` writes them.
    pub struct Typing {
        /// The version of this format: 1.
        pub version: u32,
        #[serde(flatten)]
        pub run: RunInfo,
        pub diagnostics: Vec<Diagnostic>,
        /// By file and scope, in source order.
        pub types: Vec<TypedName>,
    }

    /// A name, where it is written.
    pub struct Mention {
        pub file: String,
        pub line: u32,
        pub column: u32,
        pub name: String,
        /// An attribute then means fields, and the items of what a name holds are given too.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub members: Option<bool>,
    }

    /// What a name held in a run.
    pub struct TracedName {
        pub scope: String,
        pub name: String,
        pub kind: NameKind,
        pub types: BTreeSet<String>,
    }

    /// A name for which an algorithm's types are not those of a run.
    pub struct TypeMismatch {
        pub case: String,
        #[serde(flatten)]
        pub recorded: TracedName,
        pub inferred: BTreeSet<String>,
        pub open: bool,
    }

    /// Of the names of one kind that held something in a run.
    #[derive(Copy, Default)]
    pub struct TypeTally {
        pub names: usize,
        /// The algorithm gives the recorded types, no other, and nothing unknown.
        pub exact: usize,
        /// It gives every recorded type, and perhaps more.
        pub covered: usize,
        #[serde(flatten)]
        pub agreement: Agreement,
    }

    /// As in the PoTo paper: of the names to which both sides give a type. Something unknown is no type.
    #[derive(Copy, Default)]
    #[serde(default)]
    pub struct Agreement {
        /// The same types.
        pub matches: usize,
        /// Some in common.
        pub partial_matches: usize,
        /// None in common.
        pub mismatches: usize,
    }

    /// An algorithm's types against a tool's, with no run to judge them.
    pub struct TypeComparison {
        #[serde(flatten)]
        pub configuration: Configuration,
        /// The tool's name.
        pub against: String,
        #[serde(flatten)]
        pub agreement: Agreement,
        /// How many names only one of the two gives a type.
        pub only_algorithm: usize,
        pub only_tool: usize,
    }

    pub struct TypeScore {
        #[serde(flatten)]
        pub configuration: Configuration,
        pub all: TypeTally,
        pub parameters: TypeTally,
        pub variables: TypeTally,
        pub returns: TypeTally,
        /// How many of its runs were cut short, so that types may be missing.
        pub unfinished: usize,
        pub mismatches: Vec<TypeMismatch>,
    }

    /// What `callscope bench --types --format json` writes.
    pub struct TypeBenchmark {
        /// The version of this format: 1.
        pub version: u32,
        pub suite: String,
        /// The interpreter's version.
        pub python: String,
        /// How many programs ran.
        pub cases: usize,
        /// The tools too.
        pub algorithms: Vec<TypeScore>,
        /// Each algorithm with each tool, on every case.
        #[serde(default)]
        pub comparisons: Vec<TypeComparison>,
    }
}
