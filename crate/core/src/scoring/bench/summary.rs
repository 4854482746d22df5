//! Scores the kept edges, and adds the scores up.

use std::collections::{BTreeMap, BTreeSet};

use super::{Bench, Column, breakdown};
use crate::input::layout::name_modules;
use crate::output::report::benchmark_caption;
use crate::wire::{
    BenchView, Benchmark, BenchmarkRun, Case, CaseResult, Counted, FORMAT_VERSION, Outcome, Ratios, Tally, Totals,
};
use crate::{Error, Judge};

impl Bench {
    /// Covers the cases that all of the view's columns have had.
    pub fn summary(&self, view: &BenchView) -> Result<Benchmark, Error> {
        let column = |&index: &usize| self.columns.get(index).ok_or(Error::UnknownColumn(index));
        let columns = match &view.columns {
            Some(indexes) => indexes.iter().map(column).collect::<Result<_, _>>()?,
            None => Vec::from_iter(&self.columns),
        };
        let done = columns.iter().map(|column| column.outputs.len()).min().unwrap_or(0);
        let counted = view.counted.unwrap_or(self.suite.counted);
        let cases: Vec<_> = self.suite.cases[..done].iter().map(|case| (case, judge(case, counted))).collect();
        let runs = columns
            .iter()
            .zip(labels(&columns))
            .map(|(column, label)| score_column(column, label, &cases, &self.properties));
        let mut benchmark = Benchmark {
            version: FORMAT_VERSION,
            suite: self.name.clone(),
            counted,
            mean: view.mean.unwrap_or_default(),
            lower_bound: cases.iter().any(|(case, _)| case.truth.judged.is_some()),
            caption: Vec::new(),
            algorithms: runs.collect(),
        };
        benchmark.caption = benchmark_caption(&benchmark, self.suite.errata.len());
        Ok(benchmark)
    }
}

fn judge(case: &Case, counted: Counted) -> Judge {
    let (modules, _) = name_modules(&Vec::from_iter(case.files.iter().map(|file| file.path.as_str())), &[]);
    Judge::new(&case.truth, counted, modules.iter().flatten().map(|module| module.name.as_str()))
}

/// A name, with the profile if another column has that name, and with a number if that is not enough.
fn labels(columns: &[&Column]) -> Vec<String> {
    let mut seen: BTreeMap<String, usize> = BTreeMap::new();
    let label = |column: &&Column| {
        let is_shared = columns.iter().filter(|other| other.name() == column.name()).count() > 1;
        let label = match column.configuration() {
            _ if !is_shared => column.name().to_owned(),
            Some(configuration) => configuration.to_string(),
            None => format!("{} (tool)", column.name()),
        };
        let times = seen.entry(label.clone()).and_modify(|times| *times += 1).or_insert(1);
        if *times == 1 { label } else { format!("{label} {times}") }
    };
    columns.iter().map(label).collect()
}

fn score_column(
    column: &Column,
    label: String,
    cases: &[(&Case, Judge)],
    properties: &[BTreeSet<String>],
) -> BenchmarkRun {
    let results = cases.iter().zip(&column.outputs).map(|((case, judge), output)| {
        let mut score = judge.score_calls(output.calls.iter().cloned());
        score.complete &= output.outcome.has_graph();
        score.sound &= output.outcome.has_graph();
        score.warning = score.warning.or_else(|| judge.foreign_names("output", output.calls.iter().map(|c| &*c.0)));
        CaseResult {
            name: case.name.clone(),
            category: case.category.clone(),
            outcome: output.outcome,
            message: output.message.clone(),
            milliseconds: output.milliseconds,
            score,
        }
    });
    let cases: Vec<_> = results.collect();
    let mut categories: BTreeMap<_, Vec<_>> = BTreeMap::new();
    cases.iter().for_each(|case| categories.entry(case.category.clone()).or_default().push(case));
    let configuration = column.configuration();
    BenchmarkRun {
        label,
        algorithm: column.name().to_owned(),
        tool: configuration.is_none(),
        language: configuration.map(|configuration| configuration.language),
        basis: configuration.map(|configuration| configuration.basis),
        settings: configuration.map(|configuration| configuration.settings.clone()).unwrap_or_default(),
        totals: totals(&Vec::from_iter(&cases)),
        categories: categories.into_iter().map(|(name, cases)| (name, totals(&cases))).collect(),
        kinds: breakdown::by_kind(&cases, properties),
        bases: breakdown::by_basis(&cases, &column.outputs),
        cases,
    }
}

fn totals(cases: &[&CaseResult]) -> Totals {
    let count = |holds: &dyn Fn(&CaseResult) -> bool| cases.iter().filter(|case| holds(case)).count() as u32;
    let ended = |outcome| count(&|case| case.outcome == outcome);
    let sum = |part: fn(Tally) -> u32| cases.iter().map(|case| part(case.score.tally)).sum();
    let mean = |ratio: fn(Tally) -> Option<f64>| {
        let known: Vec<_> = cases.iter().filter_map(|case| ratio(case.score.tally)).collect();
        (!known.is_empty()).then(|| known.iter().sum::<f64>() / known.len() as f64)
    };
    Totals {
        cases: cases.len() as u32,
        exact: count(&|case| case.score.complete && case.score.sound),
        complete: count(&|case| case.score.complete),
        sound: count(&|case| case.score.sound),
        unfinished: ended(Outcome::CutShort),
        crashed: ended(Outcome::Crashed),
        timed_out: ended(Outcome::TimedOut),
        no_output: ended(Outcome::NoOutput),
        tally: Tally::new(sum(|t| t.true_positives), sum(|t| t.false_positives), sum(|t| t.false_negatives)),
        per_project: Ratios { precision: mean(|t| t.precision), recall: mean(|t| t.recall), f1: mean(|t| t.f1) },
        milliseconds: cases.iter().filter_map(|case| case.milliseconds).reduce(|sum, time| sum + time),
    }
}
