//! Call graphs of Python programs, by any of Callscope's algorithms. Nothing here does I/O or reads a clock.
//!
//! ```
//! use callscope_core::wire::{RunOptions, SourceFile};
//! use callscope_core::{Analyser, Project, default_algorithm};
//!
//! let file = SourceFile { path: "main.py".into(), text: "def greet(): pass\ngreet()\n".into() };
//! let mut project = Project::of(vec![file]);
//! let analyser = Analyser::new(default_algorithm(), &RunOptions::default())?;
//! let graph = project.analyse(&analyser)?;
//! assert_eq!(graph.calls().map(|(caller, callee)| format!("{caller} {callee}")).collect::<Vec<_>>(), ["main main.greet"]);
//! # Ok::<(), callscope_core::Error>(())
//! ```
//!
//! What this documentation shows keeps working in later releases. The types in [`wire`] may gain fields and variants:
//! build options with `..Default::default()`, and match with a wildcard. What it hides serves the command line and the
//! page, and may change at any time.

mod analyser;
mod audit;
#[doc(hidden)]
pub mod bench;
mod compare;
mod decode;
mod diff;
mod error;
mod evaluation;
mod explain;
pub mod export;
mod extent;
mod file;
mod graph;
#[doc(hidden)]
pub mod layout;
mod libraries;
mod lines;
mod names;
mod notebook;
mod program;
mod project;
mod reach;
mod recorded;
mod recording;
#[doc(hidden)]
pub mod report;
mod score;
#[doc(hidden)]
pub mod suite;
mod trace;
mod tracker;
mod truth;
mod typing;
pub mod wire;

pub use analyser::{Analyser, algorithms, default_algorithm};
pub use decode::decode;
pub use error::Error;
pub use graph::CallGraph;
pub use project::Project;
pub use score::Judge;
pub use truth::parse_truth;
#[doc(hidden)]
pub use {
    callscope_ir::{MAX_FILE_BYTES, not_text, oversized},
    compare::compare,
    evaluation::{EVALUATOR, Evaluator, MAX_EVALUATION_ROUNDS},
    libraries::{LIBRARY_PREFIX, LibraryFolders},
    notebook::read_notebook,
    program::{Clock, timed},
    project::Sources,
    trace::TRACER,
    tracker::Tracker,
};
