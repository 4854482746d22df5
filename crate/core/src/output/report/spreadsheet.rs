//! A benchmark as CSV: a row for each run and case, then two for each run's totals.

use serde::Serialize;

use super::caption::settings_of;
use crate::output::export::printable;
use crate::wire::{Basis, Benchmark, Counted, Interval, Language, Mean, Outcome, Ratios, Tally};

const HEADINGS: &str = "algorithm,language,basis,counted,row,category,case,true_positives,false_positives,false_negatives,\
                        precision,recall,f1,complete,sound,outcome,milliseconds,peak_bytes,edges,lower_bound,\
                        precision_low,precision_high,recall_low,recall_high,suite,settings,entries\n";

#[derive(Serialize)]
struct Row {
    run: (String, Option<Language>, Option<Basis>, Counted),
    kind: &'static str,
    names: [String; 2],
    counts: [u32; 3],
    ratios: Ratios,
    complete_and_sound: [u32; 2],
    outcome: Option<Outcome>,
    cost: (Option<f64>, Option<u64>, u32),
    lower_bound: bool,
    intervals: [[Option<f64>; 2]; 2],
    method: [String; 3],
}

pub(super) fn csv(benchmark: &Benchmark) -> String {
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::from(HEADINGS));
    let counts = |tally: Tally| [tally.true_positives, tally.false_positives, tally.false_negatives];
    for run in &benchmark.algorithms {
        let who = || (without_formula(&run.algorithm), run.language, run.basis, benchmark.counted);
        let method = [benchmark.suite.clone(), settings_of(run).join(" "), run.entries.join(" ")];
        let method = method.map(|text| without_formula(&text));
        let cases = run.cases.iter().map(|case| Row {
            run: who(),
            kind: "case",
            names: [&case.category, &case.name].map(|name| without_formula(name)),
            counts: counts(case.score.tally),
            ratios: case.score.tally.ratios(),
            complete_and_sound: [case.score.complete, case.score.sound].map(u32::from),
            outcome: Some(case.outcome),
            cost: (case.milliseconds, case.peak_bytes, case.edges),
            lower_bound: case.score.lower_bound,
            intervals: Default::default(),
            method: method.clone(),
        });
        let totals = [("pooled", Mean::Pooled), ("per-project", Mean::PerProject)].map(|(kind, mean)| Row {
            run: who(),
            kind,
            names: Default::default(),
            counts: counts(run.totals.tally),
            ratios: run.totals.ratios(mean),
            complete_and_sound: [run.totals.complete, run.totals.sound],
            outcome: (run.totals.unfinished > 0).then_some(Outcome::CutShort),
            cost: (run.totals.milliseconds, run.totals.peak_bytes, run.totals.edges),
            lower_bound: benchmark.lower_bound,
            intervals: [&run.precision_interval, &run.recall_interval].map(|interval| match interval {
                Some(Interval { low, high, .. }) if mean == benchmark.mean => [Some(*low), Some(*high)],
                _ => [None; 2],
            }),
            method: method.clone(),
        });
        cases.chain(totals).for_each(|row| writer.serialize(row).expect("a row is flat, and written to memory"));
    }
    String::from_utf8_lossy(&writer.into_inner().expect("written to memory")).into_owned()
}

/// A spreadsheet would evaluate a cell that starts like a formula.
pub(super) fn without_formula(text: &str) -> String {
    format!("{}{}", if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" }, printable(text))
}
