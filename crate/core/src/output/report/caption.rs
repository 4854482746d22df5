//! The sentences that say how a benchmark's figures were made.

use super::{filtered_edges, judged_edges};
use crate::algorithm;
use crate::output::export::{count, printable};
use crate::scoring::bench::RESAMPLES;
use crate::wire::{Benchmark, BenchmarkRun, Case, Language, Mean, Outcome, Suite, Totals};

pub(crate) fn caption(benchmark: &Benchmark, suite: &Suite) -> Vec<String> {
    let errata = suite.errata.len();
    let runs = &benchmark.algorithms;
    let cases = count(runs.first().map_or(0, |run| run.cases.len()), "case");
    let left_out = if errata > 0 { format!(", without the {errata} in its errata") } else { String::new() };
    let mut sentences = vec![
        format!("Suite: {}, {cases}{left_out}.", printable(&benchmark.suite)),
        judged_edges(benchmark.counted).to_owned(),
    ];
    if benchmark.lower_bound {
        sentences.push("Only callers that ran are judged, and precision is a lower bound.".to_owned());
    }
    let profiles = [Language::Published, Language::Full].into_iter().filter_map(|language| {
        let ids = Vec::from_iter(runs.iter().filter(|run| run.language == Some(language)).map(|run| &*run.algorithm));
        (!ids.is_empty()).then(|| format!("{} for {}", language.id(), ids.join(", ")))
    });
    sentences.extend(profiles.reduce(|a, b| format!("{a}; {b}")).map(|list| format!("Language profile: {list}.")));
    sentences.extend(changed_settings(runs));
    sentences.extend(scopes(runs, suite));
    sentences.extend(filtered_edges(runs.iter().filter_map(|run| Some((&*run.label, run.basis?)))));
    sentences.push(match benchmark.mean {
        Mean::Pooled => "Precision, recall and F1 are pooled over all edges.".to_owned(),
        Mean::PerProject => "Precision, recall and F1 are means per project: each case weighs the same.".to_owned(),
    });
    sentences.push("A complete case has no false edge, a sound one misses none, and an exact one is both.".to_owned());
    if runs.iter().any(|run| run.recall_interval.is_some()) {
        sentences.push(format!("An interval holds 95% of {RESAMPLES} resamples of the cases, with a fixed seed."));
    }
    sentences.extend(runs.iter().filter_map(failures));
    if runs.iter().any(|run| run.tool && run.totals.milliseconds.is_some()) {
        sentences.push("A tool's cost is its whole process, and an algorithm's is without parsing.".to_owned());
    }
    sentences
}

/// Where the runs started, and what they saw.
fn scopes(runs: &[BenchmarkRun], suite: &Suite) -> Vec<String> {
    let cases = |has: fn(&Case) -> bool| Some(suite.cases.iter().filter(|case| has(case)).count()).filter(|&n| n > 0);
    let entries = match runs.iter().find(|run| !run.entries.is_empty()) {
        Some(run) => Some(format!("The algorithms start from {}.", printable(&run.entries.join(" and ")))),
        None => cases(|case| !case.entries.is_empty())
            .map(|number| format!("In {}, the algorithms start from its entries.", count(number, "case"))),
    };
    let libraries = cases(|case| !case.libraries.is_empty());
    let libraries = libraries.map(|number| format!("In {}, libraries are analysed too.", count(number, "case")));
    entries.into_iter().chain(libraries).collect()
}

/// As in `max-iterations=2`.
pub(super) fn settings_of(run: &BenchmarkRun) -> Vec<String> {
    let known = algorithm(&run.algorithm).into_iter().flat_map(|info| info.settings);
    let changed = known.filter_map(|setting| {
        let value = run.settings.get(&setting.key).filter(|&&value| value != setting.default)?;
        Some(format!("{}={value}", setting.key))
    });
    changed.collect()
}

/// As in `Settings: max-iterations=2 for pycg.`
fn changed_settings(runs: &[BenchmarkRun]) -> Option<String> {
    let changed = runs.iter().flat_map(|run| settings_of(run).into_iter().map(|it| format!("{it} for {}", run.label)));
    changed.reduce(|a, b| format!("{a}, {b}")).map(|list| format!("Settings: {list}."))
}

/// As in `mine crashed on 2 cases and timed out on 1 case.`
fn failures(run: &BenchmarkRun) -> Option<String> {
    let Totals { unfinished, crashed, timed_out, no_output, .. } = run.totals;
    let kinds = [Outcome::CutShort, Outcome::Crashed, Outcome::TimedOut, Outcome::NoOutput];
    let phrases = (kinds.into_iter().zip([unfinished, crashed, timed_out, no_output]))
        .filter(|(_, cases)| *cases > 0)
        .map(|(outcome, cases)| format!("{} on {}", outcome.words(), count(cases as usize, "case")));
    Some(format!("Incomplete: {} {}.", printable(&run.label), phrases.reduce(|a, b| format!("{a} and {b}"))?))
}
