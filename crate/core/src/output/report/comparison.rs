//! A comparison for people: a row for each algorithm, then the edges on which they differ.

use super::figures::{duration, written};
use super::table::Table;
use super::{RATIO_HEADINGS, filtered_edges, judged_edges, ratio_cells};
use crate::output::export::{INCOMPLETE, count};
use crate::wire::{ComparedEdge, Comparison, RunEvidence, Score, Verdict};

const RUN_LEGEND: &str = "✓ confirmed   ○ missed   ✗ not taken, although the call site ran   ? never reached\n\
                          ● found, optional or not judged   · not found";

/// Lists the edges on which all agree only if `every_edge` is set.
pub fn comparison_text(comparison: &Comparison, every_edge: bool) -> String {
    let mut text = summary(comparison).text();
    if let Some(counted) = comparison.counted {
        text += &format!("\n{}\n", judged_edges(counted));
    }
    if score(comparison).is_some_and(|score| score.lower_bound) {
        text += "A run proves edges but cannot refute them, so precision is a lower bound.\n";
    }
    if run(comparison).is_some_and(|run| run.partial) {
        text += "The run was partial, so it may have left out calls that a whole run makes.\n";
    }
    let configurations = comparison.algorithms.iter().map(|result| &result.run.configuration);
    for sentence in filtered_edges(configurations.map(|configuration| (&*configuration.algorithm, configuration.basis)))
    {
        text += &format!("\n{sentence}\n");
    }
    for unfinished in comparison.algorithms.iter().filter(|algorithm| !algorithm.run.finished) {
        text += &format!("\n{} is incomplete: {INCOMPLETE}.\n", unfinished.run.configuration.algorithm);
    }

    let is_agreed = |edge: &ComparedEdge| {
        edge.found_by.len() == comparison.algorithms.len()
            && matches!(edge.verdict, None | Some(Verdict::True | Verdict::NotJudged))
    };
    let listed: Vec<_> = comparison.edges.iter().filter(|edge| every_edge || !is_agreed(edge)).collect();
    if !listed.is_empty() {
        let legend = match comparison.counted {
            _ if run(comparison).is_some() => RUN_LEGEND,
            Some(_) => "✓ right   ✗ false   ○ missing   ● found, not judged   · not found",
            None => "● found   · not found",
        };
        text += &format!("\n{}\n{legend}\n", edge_table(comparison, &listed).text());
    }
    let agreed = comparison.edges.len() - listed.len();
    if agreed > 0 {
        let scope = if listed.is_empty() { count(agreed, "edge") } else { count(agreed, "other edge") };
        text += &format!("\nThere is no disagreement on the {scope}, which --verbose lists.\n");
    }
    text
}

/// Any one of the scores, for what they have in common.
fn score(comparison: &Comparison) -> Option<&Score> {
    comparison.algorithms.first()?.score.as_ref()
}

fn run(comparison: &Comparison) -> Option<&RunEvidence> {
    score(comparison)?.run.as_ref()
}

fn summary(comparison: &Comparison) -> Table {
    let mut headings = vec!["algorithm", "language", "edges", "unresolved"];
    if run(comparison).is_some() {
        headings.extend(["confirmed", "missed", "not taken", "never reached"].into_iter().chain(RATIO_HEADINGS));
    } else if comparison.counted.is_some() {
        headings.extend(["right", "false", "missing"].into_iter().chain(RATIO_HEADINGS));
    }
    let mut table = Table::new(2, headings.into_iter().chain(["time"]));
    for result in &comparison.algorithms {
        let configuration = &result.run.configuration;
        let of_algorithm = |cell: String| if configuration.tool { "n/a".to_owned() } else { cell };
        let language = if configuration.tool { "(tool)" } else { configuration.language.id() };
        let mut cells = vec![configuration.algorithm.clone(), language.to_owned(), result.edge_count.to_string()];
        cells.push(of_algorithm(result.unresolved_count.to_string()));
        if let Some(score) = &result.score {
            let lists = match &score.run {
                Some(run) => vec![&score.correct, &score.missing, &run.not_taken, &run.never_reached],
                None => vec![&score.correct, &score.extra, &score.missing],
            };
            cells.extend(lists.iter().map(|edges| edges.len().to_string()));
            cells.extend(ratio_cells(&written(score.tally.ratios(), score.lower_bound, None, None)));
        }
        let is_saved = configuration.tool && result.milliseconds == 0.0;
        table.push(cells.into_iter().chain([if is_saved { "n/a".to_owned() } else { duration(result.milliseconds) }]));
    }
    table
}

/// The marks come first, so that long names do not push them off the screen.
fn edge_table(comparison: &Comparison, edges: &[&ComparedEdge]) -> Table {
    let ids: Vec<_> = comparison.algorithms.iter().map(|result| &result.run.configuration.algorithm).collect();
    let mut table = Table::new(ids.len() + 1, ids.iter().map(|id| id.as_str()).chain(["edge"]));
    for edge in edges {
        let marks = ids.iter().map(|id| {
            let mark = match (edge.found_by.contains(id), edge.verdict) {
                (true, Some(Verdict::True)) => '✓',
                (true, Some(Verdict::False | Verdict::NotTaken)) => '✗',
                (true, Some(Verdict::NeverReached)) => '?',
                (true, _) => '●',
                (false, Some(Verdict::True)) => '○',
                (false, _) => '·',
            };
            format!("{mark:^width$}", width = id.chars().count())
        });
        let bases = edge.bases.iter().filter_map(|(id, basis)| Some(format!(" [{id}: {}]", basis.mark()?)));
        table.push(marks.chain([format!("{} → {}{}", edge.caller, edge.callee, String::from_iter(bases))]));
    }
    table
}
