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

mod error;
mod input;
mod output;
mod queries;
mod running;
mod scoring;
pub mod wire;

pub use error::Error;
pub use input::decode::decode;
pub use input::project::Project;
pub use output::export;
#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub use queries::diff::State;
pub use running::analyser::{Analyser, algorithm, algorithms, default_algorithm};
pub use running::graph::CallGraph;
pub use scoring::score::Judge;
pub use scoring::truth::parse_truth;
#[doc(hidden)]
pub use {
    callscope_ir::{MAX_FILE_BYTES, not_text, oversized},
    input::layout,
    input::libraries::{LIBRARY_PREFIX, LibraryFolders},
    input::notebook::{convert_notebook, read_notebook},
    input::other_files::{may_name_code, names_in},
    input::program::{Clock, timed},
    input::project::Sources,
    output::outline::{DEFAULT_DEPTH, Grouping, Hidden, Outline},
    output::report,
    queries::call_tree::TreeQuery,
    queries::diff::Version,
    queries::reach::Asking,
    queries::survey::{Lines, Saved, Saving, Survey, text_digest},
    queries::typing::score::Inferred,
    queries::upgrade::{Concern, Release, conclude},
    running::evaluation::{EVALUATOR, Evaluator, MAX_EVALUATION_ROUNDS},
    running::tracker::Tracker,
    scoring::bench,
    scoring::compare::compare,
    scoring::solving,
    scoring::suite,
    scoring::trace::TRACER,
};
