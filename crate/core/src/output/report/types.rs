//! Types for people: each scope's names, and the algorithms' scores against runs.

use std::collections::BTreeSet;

use unicode_width::UnicodeWidthStr;

use super::figures::percent;
use super::table::Table;
use crate::output::export::{count, printable};
use crate::wire::{Agreement, Configuration, NameKind, TypeBenchmark, TypeMismatch, TypeTally, TypedName, Typing};

/// As in `int | None | ?`.
fn union(types: &BTreeSet<String>, open: bool) -> String {
    let names = Vec::from_iter(types.iter().map(String::as_str).chain(open.then_some("?")));
    if names.is_empty() { "-".to_owned() } else { printable(&names.join(" | ")).into_owned() }
}

/// Its own statement says as much.
fn is_obvious(typed: &TypedName) -> bool {
    typed.definition
        && typed.types.iter().all(|name| matches!(name.as_str(), "callable" | "type" | "module" | "property"))
}

pub fn types_text(typing: &Typing) -> String {
    let shown = Vec::from_iter(typing.types.iter().filter(|typed| !is_obvious(typed)));
    let mut text = String::new();
    for names in shown.chunk_by(|a, b| a.scope == b.scope) {
        let TypedName { scope, file, shallow, .. } = names[0];
        let mark = if *shallow { " [shallow]" } else { "" };
        text += &format!("{}  ({}){mark}\n", printable(scope), printable(file));
        let column = names.iter().map(|typed| printable(&typed.name).width()).max().unwrap_or(0);
        for typed in names {
            let name = printable(&typed.name);
            let padding = column - name.width();
            let kind = match typed.kind {
                NameKind::Parameter => "parameter",
                NameKind::Field => "field",
                NameKind::Item => "item",
                NameKind::Variable | NameKind::Return => "",
            };
            let (line, types) = (typed.line, union(&typed.types, typed.open));
            text += &format!("{line:6}  {kind:9}  {name}{:padding$}  {types}\n", "");
        }
        text += "\n";
    }
    let with_type = shown.iter().filter(|typed| !typed.types.is_empty()).count();
    text += &format!("{}: {}, {with_type} with a type\n", typing.run.configuration, count(shown.len(), "name"));
    let any = |applies: fn(&TypedName) -> bool| shown.iter().any(|typed| applies(typed));
    if any(|typed| typed.open) {
        text += "  ?  something of unknown type, as from a library or a caller outside the project\n";
    }
    if any(|typed| !typed.open && typed.types.is_empty()) {
        text += "  -  no value is known to reach it\n";
    }
    if any(|typed| typed.shallow) {
        text += "  [shallow]  no value was followed here; its types come from literals and declarations\n";
    }
    if !typing.run.finished {
        text += "Incomplete: the run was cut short, so types may be missing.\n";
    }
    text
}

/// With `verbose`, it lists each name that is not exact.
pub fn type_benchmark_text(benchmark: &TypeBenchmark, verbose: bool) -> String {
    let mut text = String::new();
    let headings = ["algorithm", "language", "exact", "parameters", "variables", "returns", "covered"];
    let mut table = Table::new(2, headings.into_iter().chain(AGREEMENT));
    let share = |part: usize, whole: usize| percent((whole > 0).then(|| part as f64 / whole as f64));
    for score in &benchmark.algorithms {
        let [id, language] = labels(&score.configuration);
        let tallies = [score.all, score.parameters, score.variables, score.returns];
        let exact = tallies.map(|TypeTally { exact, names, .. }| share(exact, names));
        let covered = share(score.all.covered, score.all.names);
        table.push([id.clone(), language].into_iter().chain(exact).chain([covered]).chain(counts(score.all.agreement)));
        for TypeMismatch { case, recorded, inferred, open } in score.mismatches.iter().filter(|_| verbose) {
            let name = printable(&format!("{case}: {} {}", recorded.scope, recorded.name)).into_owned();
            text += &format!("{id}: {name} held {}, not {}\n", union(&recorded.types, false), union(inferred, *open));
        }
    }
    text += &format!("{}{}\n", if text.is_empty() { "" } else { "\n" }, table.text());
    if !benchmark.comparisons.is_empty() {
        let headings =
            ["algorithm", "language", "against"].into_iter().chain(AGREEMENT).chain(["only ours", "only theirs"]);
        let mut table = Table::new(3, headings);
        for pair in &benchmark.comparisons {
            let only = [pair.only_algorithm, pair.only_tool].map(|names| names.to_string());
            let labels = labels(&pair.configuration).into_iter().chain([pair.against.clone()]);
            table.push(labels.chain(counts(pair.agreement)).chain(only));
        }
        text += &format!("{}\n", table.text());
    }
    for score in benchmark.algorithms.iter().filter(|score| score.unfinished > 0) {
        let (id, cases) = (&score.configuration.algorithm, count(score.unfinished, "case"));
        text += &format!("Incomplete: {id} was cut short on {cases}.\n");
    }
    let (suite, python) = (printable(&benchmark.suite), printable(&benchmark.python));
    text += &format!("Suite: {suite}, {} run on Python {python}.\n", count(benchmark.cases, "case"));
    if let Some(score) = benchmark.algorithms.first() {
        let counts = [(score.parameters, "parameter"), (score.variables, "variable"), (score.returns, "return")];
        text += &format!("They held values in {}.\n", counts.map(|(tally, noun)| count(tally.names, noun)).join(", "));
    }
    text + "Exact: the recorded types, no other, and nothing unknown. Covered: at least the recorded types.\n\
            Of the names with a type on both sides, a match has the same, a partial one shares some, a mismatch none.\n"
}

const AGREEMENT: [&str; 3] = ["match", "partial", "mismatch"];

fn counts(Agreement { matches, partial_matches, mismatches }: Agreement) -> [String; 3] {
    [matches, partial_matches, mismatches].map(|names| names.to_string())
}

fn labels(configuration: &Configuration) -> [String; 2] {
    let language = if configuration.tool { "(tool)" } else { configuration.language.id() };
    [configuration.algorithm.clone(), language.to_owned()]
}
