//! Rapid type analysis. As in Bacon and Sweeney's paper, it starts from CHA's graph and finds the part that is live.
//!
//! **Tracks** what CHA does, and one set for the whole program: the classes that reached code instantiates.
//! **Forgets** where those objects go. A class that is only called through a variable is never instantiated.
//!
//! ```python
//! def walk(pet: Animal):
//!     pet.speak()       # Dog.speak and Cat.speak, but not Fish.speak
//!
//! walk(Dog())
//! stray = Cat()         # never passed to `walk`, but instantiated
//! ```

mod live;
mod record;

use callscope_semantics::{Findings, Program};

use self::live::Live;
use crate::cha::graph::Graph;
use crate::support::MAX_STEPS;
use crate::{Algorithm, Description, Language, Options, cha};

pub struct Rta;

impl Algorithm for Rta {
    fn describe(&self) -> Description {
        Description {
            id: "rta",
            title: "RTA",
            summary: "CHA, but a method call reaches only the classes that reached code instantiates.",
            citation: "Bacon and Sweeney, Fast Static Analysis of C++ Virtual Function Calls",
            properties: vec![
                ("objects", "one set of instantiated classes, for the whole program"),
                ("flow", "none"),
                ("calling context", "none"),
                ("solver", "a worklist of reached functions; a call waits until its class is instantiated"),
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
        let live = Live::find(&mut graph, program);
        let trail = trail.map(|trail| record::trail(trail, &live));
        live.prune(&mut graph);
        let mut findings = graph.findings(program, options);
        findings.record = trail.and_then(|trail| cha::record::write(&graph, program, options, &findings, trail));
        findings
    }
}
