//! Everything that the command line and the page share. Nothing here does I/O or reads a clock.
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

mod analyser;
mod audit;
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
pub mod layout;
mod libraries;
mod lines;
mod names;
mod program;
mod project;
mod reach;
mod recorded;
mod recording;
pub mod report;
mod score;
pub mod suite;
mod trace;
mod tracker;
mod truth;
mod typing;
pub mod wire;

pub use analyser::{Analyser, algorithms, default_algorithm};
pub use compare::compare;
pub use decode::decode;
pub use error::Error;
pub use evaluation::{EVALUATOR, Evaluator, MAX_EVALUATION_ROUNDS};
pub use graph::CallGraph;
pub use libraries::{LIBRARY_PREFIX, LibraryFolders};
pub use program::{Clock, timed};
pub use project::{Project, Sources};
pub use score::Judge;
pub use trace::TRACER;
pub use tracker::Tracker;
pub use truth::parse_truth;
