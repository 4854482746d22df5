//! Solvers that users write in Python over the facts, and the marking of them against a reference.

use std::collections::BTreeSet;

use callscope_ir::Order;
use serde::Deserialize;

use crate::bench::Output;
use crate::scoring::score::{Call, calls};
use crate::wire::{Case, Outcome, PycgGraph};

/// Runs a solver: `python solving.py SOLVER FACTS REPLY`.
pub const SOLVING: &str = include_str!("../../python/solving.py");

pub struct Assignment {
    pub id: &'static str,
    pub skeleton: &'static str,
    pub solution: &'static str,
}

macro_rules! assignment {
    ($id:literal) => {
        Assignment {
            id: $id,
            skeleton: include_str!(concat!("../../python/assignments/", $id, "_skeleton.py")),
            solution: include_str!(concat!("../../python/assignments/", $id, "_solution.py")),
        }
    };
}

pub static ASSIGNMENTS: [Assignment; 3] = [assignment!("cha"), assignment!("andersen"), assignment!("contexts")];

#[derive(Deserialize)]
#[serde(untagged)]
enum Reply {
    Graph { graph: PycgGraph },
    Error { error: String, line: u32 },
}

/// What `solving.py` wrote for the solver in a file. None if that is no reply.
pub fn read_reply(json: &[u8], file: &str) -> Option<Output> {
    Some(match serde_json::from_slice(json).ok()? {
        Reply::Graph { graph } => Output::of(true, calls(&graph)),
        Reply::Error { error, line } => Output::failed(Outcome::Crashed, &format!("{file}:{line}: {error}")),
    })
}

/// The order in which cases are marked, so that the first to fail is the easiest to work through.
pub fn smallest_first(cases: &mut [Case]) {
    cases.order_by_key(|case| case.files.iter().map(|file| file.text.len()).sum::<usize>());
}

pub struct Failure {
    pub case: Case,
    pub error: Option<String>,
    pub missing: Vec<Call>,
    pub extra: Vec<Call>,
}

/// How one submission did.
#[derive(Default)]
pub struct Mark {
    pub submission: String,
    pub passed: usize,
    pub failed: usize,
    /// The cases after one on which it ran out of time.
    pub not_run: usize,
    pub smallest_failure: Option<Failure>,
}

impl Mark {
    /// A case passes if the submission gives just the reference's edges.
    pub fn add(&mut self, case: &Case, expected: &PycgGraph, given: &Output) {
        let (expected, graph) = (BTreeSet::from_iter(calls(expected)), given.graph());
        let found = BTreeSet::from_iter(graph.iter().flat_map(calls));
        if graph.is_ok() && found == expected {
            self.passed += 1;
            return;
        }
        self.failed += 1;
        self.smallest_failure.get_or_insert_with(|| Failure {
            case: case.clone(),
            missing: expected.difference(&found).filter(|_| graph.is_ok()).cloned().collect(),
            extra: found.difference(&expected).cloned().collect(),
            error: graph.err().map(str::to_owned),
        });
    }

    pub fn cases(&self) -> usize {
        self.passed + self.failed + self.not_run
    }
}
