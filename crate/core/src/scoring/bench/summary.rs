//! Scores the kept edges, and adds the scores up.

use std::collections::BTreeMap;

use super::intervals::intervals;
use super::{Bench, Column, Reading, breakdown};
use crate::input::layout::name_modules;
use crate::output::report::{benchmark_caption, figures};
use crate::wire::{
    BenchView, Benchmark, BenchmarkRun, Case, CaseResult, Counted, FORMAT_VERSION, Mean, Outcome, Ratios, Tally, Totals,
};
use crate::{Error, Judge, algorithm};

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
        let mean = view.mean.unwrap_or_default();
        let runs = columns.iter().zip(labels(&columns));
        let runs =
            Vec::from_iter(runs.map(|(column, label)| score_column(column, label, &cases, &self.readings, mean)));

        let mut warnings = Vec::from_iter(self.readings.iter().take(done).flat_map(|it| it.warnings.iter().cloned()));
        let of_truths = cases.iter().filter_map(|(case, judge)| Some(format!("{}: {}", case.name, judge.warning()?)));
        warnings.extend(of_truths);
        warnings.extend(runs.iter().zip(&columns).flat_map(|(run, column)| faults(run, column, &cases)));
        let mut benchmark = Benchmark {
            version: FORMAT_VERSION,
            suite: self.name.clone(),
            counted,
            mean,
            lower_bound: cases.iter().any(|(case, _)| case.truth.judged.is_some()),
            caption: Vec::new(),
            warnings,
            algorithms: runs,
        };
        benchmark.caption = benchmark_caption(&benchmark, &self.suite);
        Ok(benchmark)
    }
}

fn judge(case: &Case, counted: Counted) -> Judge {
    let (modules, _) = name_modules(&Vec::from_iter(case.files.iter().map(|file| file.path.as_str())), &[]);
    let judge = Judge::new(&case.truth, counted, modules.iter().flatten().map(|module| module.name.as_str()));
    if case.libraries.is_empty() { judge } else { judge.of_whole_program(&case.truth) }
}

/// A fault may recur in every case, so the first of each kind stands for the rest.
fn faults(run: &BenchmarkRun, column: &Column, cases: &[(&Case, Judge)]) -> Vec<String> {
    let mut kinds = [const { Vec::new() }; 3];
    for ((result, output), (_, judge)) in run.cases.iter().zip(&column.outputs).zip(cases) {
        let mismatch = result.score.warning.as_ref().filter(|_| judge.warning().is_none());
        for (kind, fault) in kinds.iter_mut().zip([result.message.as_ref(), output.warning.as_ref(), mismatch]) {
            kind.extend(fault.map(|fault| format!("{} on {}: {fault}", run.label, result.name)));
        }
    }
    let first = |faults: Vec<String>| match faults.len() {
        0 | 1 => faults.into_iter().next(),
        count => Some(format!("{} (the first of {count} cases)", faults[0])),
    };
    kinds.into_iter().filter_map(first).collect()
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
    readings: &[Reading],
    mean: Mean,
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
            peak_bytes: output.peak_bytes,
            edges: output.calls.len() as u32,
            written: figures::written(score.tally.ratios(), score.lower_bound, output.milliseconds, output.peak_bytes),
            score,
        }
    });
    let cases: Vec<_> = results.collect();
    let mut categories: BTreeMap<_, Vec<_>> = BTreeMap::new();
    cases.iter().for_each(|case| categories.entry(case.category.clone()).or_default().push(case));
    let configuration = column.configuration();
    let known = configuration.and_then(|own| algorithm(&own.algorithm).ok());
    let [precision_interval, recall_interval] = intervals(&Vec::from_iter(cases.iter().map(|it| it.score.tally)), mean);
    BenchmarkRun {
        label,
        algorithm: column.name().to_owned(),
        title: known.map_or_else(|| column.name().to_owned(), |info| info.title),
        tool: configuration.is_none(),
        language: configuration.map(|configuration| configuration.language),
        basis: configuration.map(|configuration| configuration.basis),
        settings: configuration.map(|configuration| configuration.settings.clone()).unwrap_or_default(),
        entries: configuration.map(|configuration| configuration.entries.clone()).unwrap_or_default(),
        totals: totals(&Vec::from_iter(&cases), mean),
        precision_interval,
        recall_interval,
        categories: categories.into_iter().map(|(name, cases)| (name, totals(&cases, mean))).collect(),
        kinds: breakdown::by_kind(&cases, readings),
        bases: breakdown::by_basis(&cases, &column.outputs),
        cases,
    }
}

fn pooled(cases: &[Tally]) -> Tally {
    let sum = |part: fn(&Tally) -> u32| cases.iter().map(part).sum();
    Tally::new(sum(|t| t.true_positives), sum(|t| t.false_positives), sum(|t| t.false_negatives))
}

pub(super) fn ratios(cases: &[Tally], mean: Mean) -> Ratios {
    let average = |ratio: fn(&Tally) -> Option<f64>| {
        let count = cases.iter().filter_map(ratio).count();
        (count > 0).then(|| cases.iter().filter_map(ratio).sum::<f64>() / count as f64)
    };
    match mean {
        Mean::Pooled => pooled(cases).ratios(),
        Mean::PerProject => {
            Ratios { precision: average(|t| t.precision), recall: average(|t| t.recall), f1: average(|t| t.f1) }
        }
    }
}

fn totals(cases: &[&CaseResult], mean: Mean) -> Totals {
    let count = |holds: &dyn Fn(&CaseResult) -> bool| cases.iter().filter(|case| holds(case)).count() as u32;
    let ended = |outcome| count(&|case| case.outcome == outcome);
    let tallies = Vec::from_iter(cases.iter().map(|case| case.score.tally));
    let milliseconds = cases.iter().filter_map(|case| case.milliseconds).reduce(|sum, time| sum + time);
    let peak_bytes = cases.iter().filter_map(|case| case.peak_bytes).max();
    let is_lower_bound = cases.iter().any(|case| case.score.lower_bound);
    Totals {
        cases: cases.len() as u32,
        exact: count(&|case| case.score.complete && case.score.sound),
        complete: count(&|case| case.score.complete),
        sound: count(&|case| case.score.sound),
        unfinished: ended(Outcome::CutShort),
        crashed: ended(Outcome::Crashed),
        timed_out: ended(Outcome::TimedOut),
        no_output: ended(Outcome::NoOutput),
        tally: pooled(&tallies),
        per_project: ratios(&tallies, Mean::PerProject),
        milliseconds,
        peak_bytes,
        edges: cases.iter().map(|case| case.edges).sum(),
        written: figures::written(ratios(&tallies, mean), is_lower_bound, milliseconds, peak_bytes),
    }
}
