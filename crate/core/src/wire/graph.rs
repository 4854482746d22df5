//! The result of one algorithm on one program.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::{Language, SettingValue};

wire_types! {
    /// A range of source text. Lines and columns count from 1, columns in UTF-16 units, and the end is exclusive.
    #[derive(Eq, PartialOrd, Ord)]
    pub struct Location {
        /// The path from the project's root, with forward slashes. That of a library's file starts with `<lib>/`.
        pub file: Arc<str>,
        pub line: u32,
        pub column: u32,
        pub end_line: u32,
        pub end_column: u32,
    }

    /// A `note` says how the input was read, and needs nothing done.
    #[derive(Copy, Eq)]
    pub enum Severity {
        Warning,
        Note,
    }

    /// A problem with the input. The rest of the program is still analysed.
    pub struct Diagnostic {
        pub severity: Severity,
        /// For those about imports: `unresolved-import`, `ignored-module` or `guessed-import`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub code: Option<String>,
        pub message: String,
        pub file: Arc<str>,
        /// Absent when the problem is with the file as a whole.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub location: Option<Location>,
        /// The location's source line, without its indentation, and shortened if it is long.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub excerpt: Option<String>,
    }

    /// `function` covers methods and lambdas; `class` is a class body; `external` is code without source.
    #[derive(Copy, Eq)]
    pub enum NodeKind {
        Module,
        Class,
        Function,
        Builtin,
        External,
    }

    /// A caller or a callee. Definitions that share a qualified name are one node.
    pub struct Node {
        pub name: Arc<str>,
        pub kind: NodeKind,
        /// The module that defines it. Absent for built-in and external nodes.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub module: Option<Arc<str>>,
        /// The whole of its first definition. Absent for built-in and external nodes.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub location: Option<Location>,
    }

    /// The construct that makes a call.
    #[derive(Copy, Eq, PartialOrd, Ord, Hash)]
    pub enum CallKind {
        Call,
        Constructor,
        Decorator,
        Operator,
        Property,
        Iteration,
        With,
        Callback,
    }

    /// A place where a call is made.
    pub struct Site {
        #[serde(flatten)]
        pub location: Location,
        pub kind: CallKind,
    }

    /// What a call rests on, from the firmest to the weakest: values that were followed through the program,
    /// an annotation that was taken at its word, or a guess by name.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Basis {
        Flow,
        Annotation,
        Name,
    }

    /// A caller, a callee, and every place where the one calls the other.
    pub struct Edge {
        pub caller: Arc<str>,
        pub callee: Arc<str>,
        /// The firmest basis of its calls.
        #[serde(default = "Basis::firmest")]
        pub basis: Basis,
        pub sites: Vec<Site>,
    }

    /// A call for which the algorithm found no callee, or none on a firm enough basis.
    pub struct UnresolvedCall {
        pub caller: Arc<str>,
        /// The call's source text, on one line and shortened if it is long.
        pub text: String,
        /// A stable identifier of the cause.
        pub reason: String,
        /// The cause in words.
        pub explanation: String,
        pub location: Location,
    }

    /// A place where edges may be missing.
    pub struct DoubtfulSite {
        /// The function, class or module that it is in.
        pub caller: Arc<str>,
        /// Its source text, on one line and shortened if it is long.
        pub text: String,
        pub location: Location,
    }

    /// A limit that a run reached, and that may have cost edges.
    pub struct Loss {
        /// A stable identifier of the limit.
        pub code: String,
        /// The number that was in force, if the limit is one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(as = "Option<u32>", optional))]
        pub limit: Option<u64>,
        /// What happened, in words.
        pub explanation: String,
        /// Where it left something open, sorted by location.
        pub sites: Vec<DoubtfulSite>,
    }

    /// A function that is given to code without source, or to a framework, which may call it. It is no call edge.
    #[derive(Eq, PartialOrd, Ord)]
    pub struct Handover {
        pub from: Arc<str>,
        pub to: Arc<str>,
        /// The name of what takes it, if that is known.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub via: Option<Arc<str>>,
        pub basis: Basis,
        pub location: Location,
    }

    /// A function of the application that a framework calls on behalf of the outside world.
    #[derive(Eq, PartialOrd, Ord)]
    pub struct EntryPoint {
        pub name: Arc<str>,
        /// Such as `endpoint`, `command`, `task` or `test`. A model may name other kinds.
        pub kind: String,
        pub framework: String,
        /// Its definition.
        pub location: Location,
    }

    /// An algorithm and its options.
    pub struct Configuration {
        /// As it was asked for, so a variant has its own settings in it: `andersen:k-object=2`.
        pub algorithm: String,
        pub language: Language,
        /// The weakest basis that was kept, so `name` if nothing was filtered out.
        #[serde(default = "Basis::weakest")]
        pub basis: Basis,
        /// The value of each of the algorithm's settings, defaults included.
        pub settings: BTreeMap<String, SettingValue>,
        /// The only roots of the run. Absent if all of the application was analysed.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
        pub entries: Vec<String>,
        /// Present if hybrid evaluation was on.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub evaluated: bool,
        /// Present if the graph is another tool's. Then `algorithm` is its name, and `language` means nothing.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub tool: bool,
    }

    /// Which algorithm ran, and how it ended.
    pub struct RunInfo {
        #[serde(flatten)]
        pub configuration: Configuration,
        /// False if the run was cut short, so that edges may be missing.
        pub finished: bool,
        /// What the algorithm says about this run, such as where it gave up precision.
        pub notes: Vec<String>,
        /// A stable identifier for each of the notes, in the same order.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
        pub note_codes: Vec<String>,
    }

    /// A call graph, as `callscope analyze --format json` writes it.
    pub struct Analysis {
        /// The version of this format: 1.
        pub version: u32,
        #[serde(flatten)]
        pub run: RunInfo,
        pub diagnostics: Vec<Diagnostic>,
        /// Sorted by name.
        pub nodes: Vec<Node>,
        /// Sorted by caller, then callee.
        pub edges: Vec<Edge>,
        /// Sorted by location.
        pub unresolved: Vec<UnresolvedCall>,
        #[serde(default)]
        pub losses: Vec<Loss>,
        /// Sorted by `from`, then `to`.
        #[serde(default)]
        pub handovers: Vec<Handover>,
        /// Sorted by name.
        #[serde(default)]
        pub entry_points: Vec<EntryPoint>,
    }

    /// An edge of a `Graph`, as indexes into its `nodes` and `sites`.
    pub struct IndexedEdge {
        pub caller: u32,
        pub callee: u32,
        /// The firmest basis of its calls.
        pub basis: Basis,
        pub sites: Vec<u32>,
    }

    /// An `Analysis` for the page: each name and site is sent once, however many edges share it.
    pub struct Graph {
        #[serde(flatten)]
        pub run: RunInfo,
        pub diagnostics: Vec<Diagnostic>,
        /// Sorted by name.
        pub nodes: Vec<Node>,
        /// Sorted by location.
        pub sites: Vec<Site>,
        /// Sorted by caller, then callee.
        pub edges: Vec<IndexedEdge>,
        /// Sorted by location.
        pub unresolved: Vec<UnresolvedCall>,
        #[serde(default)]
        pub losses: Vec<Loss>,
        /// Sorted by `from`, then `to`.
        #[serde(default)]
        pub handovers: Vec<Handover>,
        /// Sorted by name.
        #[serde(default)]
        pub entry_points: Vec<EntryPoint>,
    }

    /// A graph, and the time that the algorithm took to find it, without parsing.
    pub struct Run {
        pub graph: Graph,
        pub milliseconds: f64,
        /// With hybrid evaluation, the expressions that have no answer yet.
        pub questions: Vec<String>,
        /// How many functions and bodies were analysed again, if the last graph was updated and not built anew.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub reanalysed: Option<u32>,
    }

    /// A way to write a call graph.
    #[derive(Copy, Eq)]
    pub enum GraphFormat {
        Text,
        Json,
        Pycg,
        Dot,
        Mermaid,
        Graphml,
    }
}

impl Diagnostic {
    #[doc(hidden)]
    pub fn for_file(file: &str, message: impl ToString) -> Self {
        Self {
            severity: Severity::Warning,
            code: None,
            message: message.to_string(),
            file: file.into(),
            location: None,
            excerpt: None,
        }
    }

    pub(crate) fn note(file: &str, message: impl ToString) -> Self {
        Self { severity: Severity::Note, ..Self::for_file(file, message) }
    }
}

impl Basis {
    pub fn firmest() -> Self {
        Self::Flow
    }

    /// As a filter, it keeps every call.
    pub fn weakest() -> Self {
        Self::Name
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Flow => "flow",
            Self::Annotation => "annotation",
            Self::Name => "name",
        }
    }

    /// The words that mark an edge. Flow is the rule, and has none.
    pub(crate) fn mark(self) -> Option<&'static str> {
        match self {
            Self::Flow => None,
            Self::Annotation => Some("by annotation"),
            Self::Name => Some("by name"),
        }
    }

    /// What the calls that it leaves out as a filter rest on.
    pub(crate) fn weaker(self) -> Option<&'static str> {
        match self {
            Self::Flow => Some("an annotation or a guess by name"),
            Self::Annotation => Some("a guess by name"),
            Self::Name => None,
        }
    }
}

impl CallKind {
    pub fn id(self) -> &'static str {
        match self {
            Self::Call => "call",
            Self::Constructor => "constructor",
            Self::Decorator => "decorator",
            Self::Operator => "operator",
            Self::Property => "property",
            Self::Iteration => "iteration",
            Self::With => "with",
            Self::Callback => "callback",
        }
    }
}

/// As in `pycg (published)`, or with a filter `fusion (full, basis flow)`.
impl Configuration {
    #[doc(hidden)]
    pub fn of_tool(name: &str) -> Self {
        let (algorithm, language, basis) = (name.to_owned(), Language::Published, Basis::weakest());
        Self {
            algorithm,
            language,
            basis,
            settings: BTreeMap::new(),
            entries: Vec::new(),
            evaluated: false,
            tool: true,
        }
    }
}

impl fmt::Display for Configuration {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} ({}", self.algorithm, self.language.id())?;
        if self.basis != Basis::weakest() {
            write!(out, ", basis {}", self.basis.id())?;
        }
        if self.evaluated {
            write!(out, ", evaluated")?;
        }
        if !self.entries.is_empty() {
            write!(out, ", from {}", crate::output::export::printable(&self.entries.join(" and ")))?;
        }
        write!(out, ")")
    }
}
