//! Algorithms and other tools on a suite. The edges that each found are kept, so any way of counting them is quick.

mod breakdown;
mod outputs;
mod summary;

use std::collections::BTreeSet;

use crate::scoring::score::Call;
use crate::wire::{Basis, BenchProgress, Configuration, Outcome, Suite};
use crate::{Analyser, Clock, Project};

pub use outputs::saved_outputs;

/// What an algorithm or a tool gave for one case.
#[derive(Clone, Debug)]
pub struct Output {
    outcome: Outcome,
    /// Sorted, with no repeats.
    calls: Vec<Call>,
    /// One for each call, from an algorithm.
    bases: Vec<Basis>,
    message: Option<String>,
    milliseconds: Option<f64>,
}

enum Entrant {
    Algorithm(Box<Analyser>),
    Tool(String),
}

struct Column {
    entrant: Entrant,
    /// For the suite's first cases, until all have been run.
    outputs: Vec<Output>,
}

pub struct Bench {
    name: String,
    suite: Suite,
    columns: Vec<Column>,
    /// The names of the properties of each case that has been parsed.
    properties: Vec<BTreeSet<String>>,
    /// Takes each case in turn, so that the library's models are lowered once.
    project: Project,
}

impl Bench {
    pub fn new(name: &str, suite: Suite) -> Self {
        Self { name: name.to_owned(), suite, columns: Vec::new(), properties: Vec::new(), project: Project::default() }
    }

    pub fn suite(&self) -> &Suite {
        &self.suite
    }

    /// Returns its column, which is the old one if this configuration has one.
    pub fn add_algorithm(&mut self, analyser: Analyser) -> usize {
        let is_same = |column: &Column| column.configuration() == Some(analyser.configuration());
        self.columns.iter().position(is_same).unwrap_or_else(|| {
            self.columns.push(Column { entrant: Entrant::Algorithm(Box::new(analyser)), outputs: Vec::new() });
            self.columns.len() - 1
        })
    }

    /// Takes one output for each case, and returns its column. It replaces a tool of the same name.
    pub fn add_tool(&mut self, name: &str, mut outputs: Vec<Output>) -> usize {
        outputs.resize(self.suite.cases.len(), Output::failed(Outcome::NoOutput, "it was not run"));
        for case in &self.suite.cases[self.properties.len()..] {
            self.project.set_files(case.files.clone().into(), &|| {});
            self.properties.push(breakdown::properties(&self.project.program(&Default::default())));
        }
        let column = Column { entrant: Entrant::Tool(name.to_owned()), outputs };
        let is_same = |column: &Column| matches!(&column.entrant, Entrant::Tool(other) if other == name);
        let index = self.columns.iter().position(is_same).unwrap_or(self.columns.len());
        self.columns.splice(index..self.columns.len().min(index + 1), [column]);
        index
    }

    pub fn progress(&self) -> BenchProgress {
        let total = self.suite.cases.len();
        BenchProgress { done: self.columns.iter().map(|column| column.outputs.len()).min().unwrap_or(total), total }
    }

    /// Parses the next case, and runs the algorithms that have not had it. Returns false if there is none left.
    pub fn run_next(&mut self, clock: Clock) -> bool {
        let index = self.progress().done;
        let Some(case) = self.suite.cases.get(index) else { return false };
        self.project.set_files(case.files.clone().into(), &|| {});
        let program = self.project.program(&Default::default());
        if self.properties.len() == index {
            self.properties.push(breakdown::properties(&program));
        }
        for Column { entrant, outputs } in self.columns.iter_mut().filter(|column| column.outputs.len() == index) {
            if let Entrant::Algorithm(analyser) = entrant {
                let (graph, milliseconds) = crate::timed(clock, || program.analyse(analyser));
                outputs.push(Output {
                    outcome: if graph.run.finished { Outcome::Finished } else { Outcome::CutShort },
                    calls: graph.calls().map(|(caller, callee)| (caller.clone(), callee.clone())).collect(),
                    bases: graph.edges().map(|edge| edge.basis).collect(),
                    message: None,
                    milliseconds: Some(milliseconds),
                });
            }
        }
        true
    }
}

impl Column {
    fn configuration(&self) -> Option<&Configuration> {
        match &self.entrant {
            Entrant::Algorithm(analyser) => Some(analyser.configuration()),
            Entrant::Tool(_) => None,
        }
    }

    fn name(&self) -> &str {
        match &self.entrant {
            Entrant::Algorithm(analyser) => &analyser.configuration().algorithm,
            Entrant::Tool(name) => name,
        }
    }
}
