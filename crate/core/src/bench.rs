//! Several algorithms on a suite. The host runs the cases, so that it chooses the threads and shows the progress.

use std::collections::BTreeMap;

use crate::wire::{Benchmark, BenchmarkRun, Case, CaseResult, Counted, FORMAT_VERSION, Tally, Totals};
use crate::{Analyser, Clock, Project};

/// One result for each analyser.
pub fn run_case(case: &Case, counted: Counted, analysers: &[Analyser], clock: Clock) -> Vec<CaseResult> {
    let project = Project::of(case.files.clone());
    let (program, judge) = (project.program(), project.judge(&case.truth, counted));
    let run = |analyser| {
        let (graph, milliseconds) = program.analyse_timed(analyser, clock);
        let (name, category) = (case.name.clone(), case.category.clone());
        CaseResult { name, category, finished: graph.run.finished, milliseconds, score: judge.score(&graph) }
    };
    analysers.iter().map(run).collect()
}

/// Adds up what `run_case` gave for each case.
pub fn summarise(suite: &str, counted: Counted, analysers: &[Analyser], results: Vec<Vec<CaseResult>>) -> Benchmark {
    let mut columns = vec![Vec::new(); analysers.len()];
    for row in results {
        columns.iter_mut().zip(row).for_each(|(column, result)| column.push(result));
    }
    let algorithms = analysers.iter().zip(columns).map(|(analyser, cases)| {
        let mut categories: BTreeMap<_, Vec<_>> = BTreeMap::new();
        cases.iter().for_each(|case| categories.entry(case.category.clone()).or_default().push(case));
        BenchmarkRun {
            configuration: analyser.configuration().clone(),
            totals: totals(&Vec::from_iter(&cases)),
            categories: categories.into_iter().map(|(name, cases)| (name, totals(&cases))).collect(),
            cases,
        }
    });
    Benchmark { version: FORMAT_VERSION, suite: suite.to_owned(), counted, algorithms: algorithms.collect() }
}

fn totals(cases: &[&CaseResult]) -> Totals {
    let count = |holds: fn(&CaseResult) -> bool| cases.iter().filter(|case| holds(case)).count() as u32;
    let sum = |part: fn(Tally) -> u32| cases.iter().map(|case| part(case.score.tally)).sum();
    Totals {
        cases: cases.len() as u32,
        exact: count(|case| case.score.complete && case.score.sound),
        complete: count(|case| case.score.complete),
        sound: count(|case| case.score.sound),
        unfinished: count(|case| !case.finished),
        tally: Tally::new(sum(|t| t.true_positives), sum(|t| t.false_positives), sum(|t| t.false_negatives)),
        milliseconds: cases.iter().map(|case| case.milliseconds).sum(),
    }
}
