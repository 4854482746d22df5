//! A benchmark's results: totals and categories for people and papers, and a row for each run for spreadsheets.

use super::breakdown::breakdowns;
use super::plot::plot;
use super::spreadsheet::csv;
use super::table::{Table, markdown_text};
use super::{RATIO_HEADINGS, duration, filtered_edges, judged_edges, percent, ratio_cells};
use crate::algorithms;
use crate::output::export::{count, printable, to_json};
use crate::wire::{BenchFormat, Benchmark, BenchmarkRun, Language, Mean, Outcome, Totals};

/// From none of a category's cases exact to all of them.
const SHADES: [char; 5] = [' ', '░', '▒', '▓', '█'];

const EXACT: &str = "Exact cases by category.";
const COMPLETE_AND_SOUND: &str = "Complete (C) and sound (S) cases by category.";
const RATIOS: &str = "Precision (P) and recall (R) by category.";

/// With `verbose`, the text lists each fault, and has every table.
pub fn benchmark(benchmark: &Benchmark, format: BenchFormat, verbose: bool) -> String {
    match format {
        BenchFormat::Text => text(benchmark, verbose),
        BenchFormat::Json => to_json(benchmark, 4),
        BenchFormat::Csv => csv(benchmark),
        BenchFormat::Markdown => {
            let caption = markdown_text(&benchmark.caption.join(" "));
            let tables = Vec::from_iter(
                all_tables(benchmark).map(|(title, table)| format!("\n{title}\n\n{}", table.markdown())),
            );
            format!("{caption}\n\n{}{}", totals(benchmark).markdown(), tables.concat())
        }
        BenchFormat::Latex => {
            // Each table may be copied into a paper alone.
            let caption = benchmark.caption.join(" ");
            let tables =
                Vec::from_iter(all_tables(benchmark).map(|(title, table)| table.latex(&format!("{title} {caption}"))));
            format!("% Needs \\usepackage{{booktabs}}.\n{}\n{}", totals(benchmark).latex(&caption), tables.join("\n"))
        }
    }
}

fn text(benchmark: &Benchmark, verbose: bool) -> String {
    let [_, complete_and_sound, ratios] = by_category(benchmark).map(|(title, table)| titled(title, &table));
    let mut parts = Vec::new();
    if verbose {
        parts.extend(faults(benchmark));
        parts.push(complete_and_sound);
    }
    // No algorithm is exact on a whole package, so there the heat map would be blank.
    let has_exact = benchmark.algorithms.iter().any(|run| run.totals.exact > 0);
    if verbose || !has_exact {
        parts.push(ratios);
    }
    if has_exact {
        parts.push(heat_map(benchmark));
    }
    parts.extend(breakdowns(benchmark).map(|(title, table)| titled(title, &table)));
    parts.extend([plot(benchmark), totals(benchmark).text(), benchmark.caption.join("\n") + "\n"]);
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

fn all_tables(benchmark: &Benchmark) -> impl Iterator<Item = (&'static str, Table)> {
    by_category(benchmark).into_iter().chain(breakdowns(benchmark))
}

fn titled(title: &str, table: &Table) -> String {
    format!("{title}\n\n{}", table.text())
}

fn heat_map(benchmark: &Benchmark) -> String {
    let cell = |totals: &Totals| {
        let level = match totals.exact {
            0 => 0,
            exact if exact == totals.cases => 4,
            exact => 1 + (3 * exact / totals.cases) as usize,
        };
        format!("{} {}", totals.exact, SHADES[level].to_string().repeat(3))
    };
    let title = format!("{EXACT} █ all, ▓ two thirds or more, ▒ a third or more, ░ some.");
    titled(&title, &categories(benchmark, &[("", &cell)]))
}

pub(crate) fn caption(benchmark: &Benchmark, errata: usize) -> Vec<String> {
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
    sentences.extend(filtered_edges(runs.iter().filter_map(|run| Some((&*run.label, run.basis?)))));
    sentences.push(match benchmark.mean {
        Mean::Pooled => "Precision, recall and F1 are pooled over all edges.".to_owned(),
        Mean::PerProject => "Precision, recall and F1 are means per project: each case weighs the same.".to_owned(),
    });
    sentences.push("A complete case has no false edge, a sound one misses none, and an exact one is both.".to_owned());
    sentences.extend(runs.iter().filter_map(failures));
    if runs.iter().any(|run| run.tool && run.totals.milliseconds.is_some()) {
        sentences.push("A tool's time is its whole process, and an algorithm's is without parsing.".to_owned());
    }
    sentences
}

/// As in `Settings: max-iterations=2 for pycg.`
fn changed_settings(runs: &[BenchmarkRun]) -> Option<String> {
    let algorithms = algorithms();
    let changed = runs.iter().flat_map(|run| {
        let known = algorithms.iter().filter(|info| info.id == run.algorithm).flat_map(|info| &info.settings);
        known.filter_map(move |setting| {
            let value = run.settings.get(&setting.key).filter(|&&value| value != setting.default)?;
            Some(format!("{}={value} for {}", setting.key, run.label))
        })
    });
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

fn totals(benchmark: &Benchmark) -> Table {
    let failed = |totals: &Totals| totals.crashed + totals.timed_out + totals.no_output;
    let any_failed = benchmark.algorithms.iter().any(|run| failed(&run.totals) > 0);
    let headings = ["algorithm", "language", "exact", "complete", "sound"].into_iter();
    let headings = headings.chain(any_failed.then_some("failed")).chain(["TP", "FP", "FN"]);
    let mut table = Table::new(2, headings.chain(RATIO_HEADINGS).chain(["time"]));
    for run in &benchmark.algorithms {
        let (totals, tally) = (&run.totals, &run.totals.tally);
        let mut cells = vec![run.algorithm.clone(), run.language.map_or("(tool)", Language::id).to_owned()];
        cells.extend([totals.exact, totals.complete, totals.sound].map(|part| format!("{part}/{}", totals.cases)));
        if any_failed {
            cells.push(failed(totals).to_string());
        }
        cells.extend([tally.true_positives, tally.false_positives, tally.false_negatives].map(|n| n.to_string()));
        cells.extend(ratio_cells(totals.ratios(benchmark.mean), benchmark.lower_bound));
        table.push(cells.into_iter().chain([totals.milliseconds.map_or("n/a".to_owned(), duration)]));
    }
    table
}

fn by_category(benchmark: &Benchmark) -> [(&'static str, Table); 3] {
    let complete = |totals: &Totals| format!("{}/{}", totals.complete, totals.cases);
    let sound = |totals: &Totals| format!("{}/{}", totals.sound, totals.cases);
    let precision = |totals: &Totals| percent(totals.ratios(benchmark.mean).precision);
    let recall = |totals: &Totals| percent(totals.ratios(benchmark.mean).recall);
    [
        (EXACT, categories(benchmark, &[("", &|totals| totals.exact.to_string())])),
        (COMPLETE_AND_SOUND, categories(benchmark, &[("C", &complete), ("S", &sound)])),
        (RATIOS, categories(benchmark, &[("P", &precision), ("R", &recall)])),
    ]
}

/// A heading, and how to write the cells below it.
type Figure<'a> = (&'a str, &'a dyn Fn(&Totals) -> String);

/// A row for each category and one for all, with `figures` for each run.
fn categories(benchmark: &Benchmark, figures: &[Figure]) -> Table {
    let runs = &benchmark.algorithms;
    // What tells runs of one name apart goes below it, to keep the columns narrow.
    let headings = runs.iter().flat_map(|run| {
        let rest = run.label.strip_prefix(&run.algorithm).unwrap_or_default();
        figures.iter().map(move |(figure, _)| (run.algorithm.as_str(), format!("{rest} {figure}").trim().to_owned()))
    });
    let headings = [("category", String::new()), ("cases", String::new())].into_iter().chain(headings);
    let (names, below): (Vec<_>, Vec<_>) = headings.unzip();
    let mut table = Table::new(1, names).with_subheadings(below);
    let mut push = |name: &str, totals: Vec<&Totals>| {
        let cells = totals.iter().flat_map(|totals| figures.iter().map(move |(_, write)| write(totals)));
        let cases = totals.first().map_or(0, |totals| totals.cases);
        table.push([name.to_owned(), cases.to_string()].into_iter().chain(cells));
    };
    for name in runs.iter().take(1).flat_map(|run| run.categories.keys()) {
        push(name, runs.iter().filter_map(|run| run.categories.get(name)).collect());
    }
    push("total", runs.iter().map(|run| &run.totals).collect());
    table
}

fn faults(benchmark: &Benchmark) -> impl Iterator<Item = String> {
    let cases = benchmark.algorithms.iter().flat_map(|run| run.cases.iter().map(move |case| (run, case)));
    cases.filter(|(_, case)| !(case.score.complete && case.score.sound)).map(|(run, case)| {
        let mut text = format!("{} on {}\n", printable(&run.label), printable(&case.name));
        if let Some(message) = &case.message {
            return text + &format!("  {}: {}\n", case.outcome.words(), printable(message));
        }
        for (fault, edges) in [("false  ", &case.score.extra), ("missing", &case.score.missing)] {
            for (caller, callee) in edges {
                text += &format!("  {fault}  {} → {}\n", printable(caller), printable(callee));
            }
        }
        text
    })
}
