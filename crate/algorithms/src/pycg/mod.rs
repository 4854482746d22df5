//! PyCG: one assignment graph for the whole program.
//!
//! **Tracks** which names may be assigned to which, each in its namespace, and a container's items by constant key.
//! **Forgets** the order of statements, who called a function, and which instance of a class is which.
//!
//! ```python
//! def apply(step=check): step()
//! action = save
//! action = delete
//! action()          # save and delete
//! apply(save)       # apply calls save, and check as well: a default is one more assignment
//! ```

mod assignment_graph;
mod passes;
mod record;

use callscope_semantics::{Feature, Findings, Note, Policy, Program, World};

use self::assignment_graph::AssignmentGraph;
use crate::support::{MAX_STEPS, widen_above};
use crate::{Algorithm, Description, Language, Options, Setting, SettingKind};

const PUBLISHED: &[Feature] = &[Feature::Iterators];
const WIDEN_ABOVE: Setting = widen_above(128);
const MAX_ITERATIONS: Setting = Setting {
    key: "max-iterations",
    help: "Stop after this many passes over the program (0: run until the assignment graph stops changing)",
    kind: SettingKind::Count,
    default: 0,
};
const LAZY_GENERATORS: Setting = Setting {
    key: "lazy-generators",
    help: "Call a generator where it is iterated, as in the paper, and not where it is created, as the tool does",
    kind: SettingKind::Switch,
    default: 0,
};

pub struct PyCg;

impl Algorithm for PyCg {
    fn describe(&self) -> Description {
        Description {
            id: "pycg",
            title: "PyCG",
            summary: "Joins every assignment in the program into one graph, whatever its order and whoever called.",
            citation: "Salis et al., PyCG: Practical Call Graph Generation in Python",
            properties: vec![
                ("objects", "an instance is its class; containers by constant key"),
                ("flow", "none"),
                ("calling context", "none"),
                ("solver", "whole-program passes over an assignment graph, then a reachability pass"),
            ],
            default_language: Language::Published,
            is_thorough: false,
            settings: vec![MAX_ITERATIONS, LAZY_GENERATORS, WIDEN_ABOVE, MAX_STEPS],
            presentation: record::PRESENTATION,
        }
    }

    fn analyse(&self, program: &Program, options: &Options) -> Findings {
        let policy = Policy {
            instance_is_class: true,
            has_item_keys: true,
            has_lazy_generators: options.get(LAZY_GENERATORS) == 1,
            ..options.policy(PUBLISHED, WIDEN_ABOVE, &[])
        };
        let mut graph = AssignmentGraph::new(World::new(program, policy));
        let limit = options.limit(MAX_ITERATIONS);
        let has_converged = passes::build_assignment_graph(&mut graph, limit);
        passes::build_call_graph(&mut graph);

        let mut findings = graph.into_findings(options.reports_bindings);
        if findings.finished && !has_converged {
            findings.finished = false;
            let text = format!("Stopped at max-iterations={limit}, before the assignment graph was seen to converge.");
            findings.notes.push(Note::new(MAX_ITERATIONS.key, text));
        }
        findings
    }
}
