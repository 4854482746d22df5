//! Algorithms and other tools on a suite. The edges that each found are kept, so any way of counting them is quick.

mod breakdown;
mod intervals;
mod libraries;
mod outputs;
mod summary;

use std::collections::BTreeSet;
use std::sync::Arc;

pub(crate) use self::intervals::RESAMPLES;
use self::libraries::CaseLibraries;
pub use self::outputs::{saved_files, saved_outputs};
use crate::scoring::score::Call;
use crate::wire::{Basis, BenchProgress, Case, Configuration, Outcome, PycgGraph, Suite};
use crate::{Analyser, CallGraph, Clock, Error, LibraryFolders, Project};

/// Runs an action, and gives the most bytes that it held at once, if the host can tell.
pub type Gauge<'a> = &'a dyn Fn(&mut dyn FnMut()) -> Option<u64>;

/// What an algorithm or a tool gave for one case.
#[derive(Clone, Debug)]
pub struct Output {
    outcome: Outcome,
    /// Sorted, with no repeats.
    calls: Vec<Call>,
    /// One for each call, from an algorithm.
    bases: Vec<Basis>,
    message: Option<String>,
    /// A doubt about an output that was scored.
    warning: Option<String>,
    milliseconds: Option<f64>,
    peak_bytes: Option<u64>,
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
    /// For each case that has been parsed.
    readings: Vec<Reading>,
    /// The host's libraries.
    installed: Option<Arc<dyn LibraryFolders>>,
    /// Takes each case in turn, so that the library's models are lowered once.
    project: Project,
}

struct Reading {
    /// The names of the case's properties.
    properties: BTreeSet<String>,
    warnings: Vec<String>,
}

impl Bench {
    pub fn new(name: &str, suite: Suite) -> Self {
        let (columns, readings, installed, project) = Default::default();
        Self { name: name.to_owned(), suite, columns, readings, installed, project }
    }

    /// For the cases that ask for the host's libraries, or for every case if none does.
    pub fn with_libraries(mut self, installed: Option<Box<dyn LibraryFolders>>) -> Self {
        if installed.is_some() && !self.suite.cases.iter().any(libraries::asks_for_installed) {
            self.suite.cases.iter_mut().for_each(|case| case.libraries.push(crate::suite::INSTALLED.to_owned()));
        }
        Self { installed: installed.map(Arc::from), ..self }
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
        (self.readings.len()..self.suite.cases.len()).for_each(|index| self.parse(index));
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

    /// A column's graph for a case, if it has one.
    pub fn graph(&self, column: usize, case: &str) -> Option<PycgGraph> {
        let index = self.suite.cases.iter().position(|other| other.name == case)?;
        self.columns.get(column)?.outputs.get(index)?.graph().ok()
    }

    /// Parses the next case, and runs the algorithms that have not had it. Returns false if there is none left.
    pub fn run_next(&mut self, clock: Clock, gauge: Gauge) -> bool {
        let index = self.progress().done;
        if index >= self.suite.cases.len() {
            return false;
        }
        self.parse(index);
        let Self { suite, columns, project, installed, .. } = self;
        let case = &suite.cases[index];
        let due = columns.iter_mut().filter(|column| column.outputs.len() == index);
        let due = due.filter_map(|Column { entrant, outputs }| match entrant {
            Entrant::Algorithm(analyser) => Some((&**analyser, outputs)),
            Entrant::Tool(_) => None,
        });
        let is_plain = |analyser: &Analyser| {
            case.entries.is_empty() && case.libraries.is_empty() && analyser.configuration().entries.is_empty()
        };
        let (plain, scoped): (Vec<_>, Vec<_>) = due.partition(|(analyser, _)| is_plain(analyser));
        let program = project.program(&Default::default());
        for (analyser, outputs) in plain {
            outputs.push(measure(clock, gauge, &mut || Ok(program.analyse(analyser))));
        }
        for (analyser, outputs) in scoped {
            let own = &analyser.configuration().entries;
            let analyser = analyser.clone().starting_from(if own.is_empty() { &case.entries } else { own });
            // Anew for each, so that no column finds them parsed.
            project.set_libraries(CaseLibraries::open(suite, case, installed.clone()));
            outputs.push(measure(clock, gauge, &mut || project.analyse(&analyser)));
        }
        project.set_libraries(None);
        true
    }

    fn parse(&mut self, index: usize) {
        let case = &self.suite.cases[index];
        self.project.set_files(case.files.clone().into(), &|| {});
        if self.readings.len() == index {
            let mut warnings = unparsed_files(case, &self.project);
            if libraries::asks_for_installed(case) && self.installed.is_none() {
                warnings.push(format!("{}: it needs installed libraries, and was analysed without", case.name));
            }
            let properties = breakdown::properties(&self.project.program(&Default::default()));
            self.readings.push(Reading { properties, warnings });
        }
    }
}

fn measure(clock: Clock, gauge: Gauge, analyse: &mut dyn FnMut() -> Result<CallGraph, Error>) -> Output {
    let mut result = None;
    let peak_bytes = gauge(&mut || result = Some(crate::timed(clock, &mut *analyse)));
    match result.expect("a gauge runs its action") {
        (Ok(graph), milliseconds) => Output {
            bases: graph.edges().map(|edge| edge.basis).collect(),
            ..Output::of(graph.run.finished, graph.calls().map(|(caller, callee)| (caller.clone(), callee.clone())))
        }
        .costing(milliseconds, peak_bytes),
        (Err(error), _) => Output::failed(Outcome::NoOutput, &error.to_string()),
    }
}

/// The first fault of each.
fn unparsed_files(case: &Case, project: &Project) -> Vec<String> {
    let faults = project.files().iter().filter_map(|file| {
        let fault = file.module.diagnostics.iter().find(|diagnostic| !diagnostic.is_note)?;
        Some((file.path(), file.lines.location(fault.span).line, &fault.message))
    });
    faults.map(|(path, line, message)| format!("{}: {path}:{line}: {message}", case.name)).collect()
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
