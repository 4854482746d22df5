//! A benchmark's results: totals and categories for people and papers, and a row for each run for spreadsheets.

use super::table::{Table, markdown_text};
use super::{RATIO_HEADINGS, duration, judged_edges, ratio_cells};
use crate::export::{count, printable};
use crate::wire::Benchmark;

const BY_CATEGORY: &str = "Exact cases by category.";

/// Lists each false and missing edge if `every_fault` is set.
pub fn benchmark_text(benchmark: &Benchmark, every_fault: bool) -> String {
    let faults = if every_fault { faults(benchmark) } else { String::new() };
    let (categories, totals) = (categories(benchmark).text(), totals(benchmark).text());
    format!("{faults}{BY_CATEGORY}\n\n{categories}\n{totals}\n{}\n", caption(benchmark).join("\n"))
}

pub fn benchmark_markdown(benchmark: &Benchmark) -> String {
    let (categories, totals) = (categories(benchmark).markdown(), totals(benchmark).markdown());
    format!("{}\n\n{totals}\n{BY_CATEGORY}\n\n{categories}", markdown_text(&caption(benchmark).join(" ")))
}

pub fn benchmark_latex(benchmark: &Benchmark) -> String {
    let totals = totals(benchmark).latex(&caption(benchmark).join(" "));
    format!("% Needs \\usepackage{{booktabs}}.\n{totals}\n{}", categories(benchmark).latex(BY_CATEGORY))
}

pub fn benchmark_csv(benchmark: &Benchmark) -> String {
    let headings = "algorithm,language,counted,category,case,true_positives,false_positives,false_negatives,\
                    precision,recall,f1,complete,sound,finished,milliseconds\n";
    let mut writer = csv::Writer::from_writer(Vec::from(headings));
    for run in &benchmark.algorithms {
        let configuration = (&run.configuration.algorithm, run.configuration.language, benchmark.counted);
        for case in &run.cases {
            let names = [&case.category, &case.name].map(|name| without_formula(name));
            let tally = case.score.tally;
            let counts = [tally.true_positives, tally.false_positives, tally.false_negatives];
            let ratios = [tally.precision, tally.recall, tally.f1];
            let flags = [case.score.complete, case.score.sound, case.finished];
            let row = (configuration, names, counts, ratios, flags, case.milliseconds);
            writer.serialize(row).expect("a row is flat, and written to memory");
        }
    }
    String::from_utf8_lossy(&writer.into_inner().expect("written to memory")).into_owned()
}

/// A spreadsheet would evaluate a cell that starts like a formula.
fn without_formula(text: &str) -> String {
    format!("{}{}", if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" }, printable(text))
}

fn caption(benchmark: &Benchmark) -> Vec<String> {
    let cases = count(benchmark.algorithms.first().map_or(0, |run| run.cases.len()), "case");
    let mut sentences = vec![
        format!("Suite: {}, {cases}. {}", printable(&benchmark.suite), judged_edges(benchmark.counted)),
        "A complete case has no false edge, a sound one misses none, and an exact one is both.".to_owned(),
        "Precision, recall and F1 are pooled over all edges.".to_owned(),
    ];
    for run in benchmark.algorithms.iter().filter(|run| run.totals.unfinished > 0) {
        let cases = count(run.totals.unfinished as usize, "case");
        sentences.push(format!("Incomplete: {} was cut short on {cases}.", run.configuration.algorithm));
    }
    sentences
}

fn totals(benchmark: &Benchmark) -> Table {
    let headings = ["algorithm", "language", "exact", "complete", "sound"];
    let mut table = Table::new(2, headings.into_iter().chain(RATIO_HEADINGS).chain(["time"]));
    for run in &benchmark.algorithms {
        let totals = &run.totals;
        let mut cells = vec![run.configuration.algorithm.clone(), run.configuration.language.id().to_owned()];
        cells.extend([totals.exact, totals.complete, totals.sound].map(|part| format!("{part}/{}", totals.cases)));
        table.push(cells.into_iter().chain(ratio_cells(&totals.tally)).chain([duration(totals.milliseconds)]));
    }
    table
}

fn categories(benchmark: &Benchmark) -> Table {
    let runs = &benchmark.algorithms;
    let ids = runs.iter().map(|run| run.configuration.algorithm.as_str());
    let mut table = Table::new(1, ["category", "cases"].into_iter().chain(ids));
    for (name, totals) in runs.iter().take(1).flat_map(|run| &run.categories) {
        let exact = runs.iter().map(|run| run.categories.get(name).map_or(0, |totals| totals.exact).to_string());
        table.push([name.clone(), totals.cases.to_string()].into_iter().chain(exact));
    }
    table
}

fn faults(benchmark: &Benchmark) -> String {
    let mut text = String::new();
    for run in &benchmark.algorithms {
        for case in run.cases.iter().filter(|case| !(case.score.complete && case.score.sound)) {
            text += &format!("{} on {}\n", run.configuration.algorithm, printable(&case.name));
            for (fault, edges) in [("false  ", &case.score.extra), ("missing", &case.score.missing)] {
                for (caller, callee) in edges {
                    text += &format!("  {fault}  {} → {}\n", printable(caller), printable(callee));
                }
            }
            text += "\n";
        }
    }
    text
}
