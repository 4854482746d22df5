//! Class hierarchy analysis, and its incremental form IncCHA.
//!
//! **Tracks** what the text declares: definitions, imports, bases and annotations.
//! **Forgets** every value. It never asks what was assigned, passed or returned.
//!
//! ```python
//! def walk(dog: Dog, other):
//!     dog.speak()       # a known class: Dog.speak, and every override
//!     other.speak()     # any other receiver: every method called `speak`
//!     step = walk
//!     step()            # unresolved
//! ```
//!
//! As in the paper, a *method* is any unit of code: a function, or the body of a module or a class. Each is reduced to
//! an [`outline`], which holds no positions. The analysis reads only outlines, so it can outlive an edit.

mod budget;
pub mod calls;
mod descriptors;
mod findings;
mod forest;
pub mod graph;
pub mod hierarchy;
mod imports;
mod incremental;
pub mod index;
mod ledger;
pub mod meanings;
pub mod outline;
mod paths;
mod readers;
pub mod record;
pub mod search;
mod sites;

use callscope_semantics::{Feature, Findings, Program};

use self::graph::Graph;
use self::incremental::IncCha;
use crate::support::MAX_STEPS;
use crate::{Algorithm, Description, Language, Options, Start};

const PUBLISHED: &[Feature] = &[Feature::Super];

pub struct Cha;

impl Algorithm for Cha {
    fn describe(&self) -> Description {
        Description {
            id: "cha",
            title: "CHA",
            summary: "Follows no values: a method call reaches every override, or every method of that name.",
            citation: "Zhao et al., Incremental Call Graph Construction in Industrial Practice",
            properties: vec![
                ("objects", "none; a receiver has a declared class, or any"),
                ("flow", "none"),
                ("calling context", "none"),
                ("solver", "one look at each call, in the class hierarchy; updated in place after an edit"),
            ],
            default_language: Language::Published,
            is_thorough: false,
            settings: vec![MAX_STEPS],
            presentation: record::PRESENTATION,
        }
    }

    fn analyse(&self, program: &Program, options: &Options) -> Findings {
        let mut graph = Graph::build(program, options, false);
        let trail = graph.trail.take();
        let mut findings = graph.findings(program, options);
        findings.record = trail.and_then(|trail| record::write(&graph, program, options, &findings, trail));
        findings
    }

    #[cfg(not(target_family = "wasm"))]
    fn restore(&self, state: &[u8]) -> Option<Box<dyn crate::Incremental>> {
        Some(Box::new(IncCha::restore(state)?))
    }

    fn incremental(&self) -> Option<Start> {
        Some(|program, options, weakest| {
            let graph = Graph::build(program, options, true);
            Box::new(IncCha::new(graph, weakest))
        })
    }
}
