//! Writes comparisons and benchmark results as tables.

mod audit;
mod benchmark;
mod breakdown;
mod call_tree;
mod comparison;
mod diff;
mod explain;
mod plot;
mod reach;
mod sarif;
mod spreadsheet;
mod table;
mod types;
mod unused;
mod upgrade;

pub use audit::audit_text;
pub use benchmark::benchmark;
pub(crate) use benchmark::caption as benchmark_caption;
pub use call_tree::call_tree_text;
pub use comparison::comparison_text;
pub use diff::diff_text;
pub use explain::explanation_text;
pub use reach::{answers_text, reach_text};
pub use sarif::sarif;
pub use types::{type_benchmark_text, types_text};
pub use unused::unused_text;
pub use upgrade::{advisories_text, upgrade_text};

use crate::wire::{Basis, Counted, Ratios};

const RATIO_HEADINGS: [&str; 3] = ["precision", "recall", "F1"];

/// If precision is a lower bound, so is F1.
fn ratio_cells(ratios: Ratios, lower_bound: bool) -> [String; 3] {
    let bounded = |ratio: Option<f64>| {
        let sign = if lower_bound && ratio.is_some_and(|ratio| ratio < 1.0) { "≥" } else { "" };
        format!("{sign}{}", percent(ratio))
    };
    [bounded(ratios.precision), percent(ratios.recall), bounded(ratios.f1)]
}

fn percent(ratio: Option<f64>) -> String {
    ratio.map_or("n/a".into(), |ratio| format!("{:.1}%", 100.0 * ratio))
}

fn duration(milliseconds: f64) -> String {
    match milliseconds {
        ..10.0 => format!("{milliseconds:.1} ms"),
        ..1000.0 => format!("{milliseconds:.0} ms"),
        _ => format!("{:.2} s", milliseconds / 1000.0),
    }
}

/// A sentence for each filter that one of the runs had.
fn filtered_edges<'a>(runs: impl Iterator<Item = (&'a str, Basis)> + Clone) -> impl Iterator<Item = String> {
    [Basis::Flow, Basis::Annotation].into_iter().filter_map(move |filter| {
        let names = Vec::from_iter(runs.clone().filter(|run| run.1 == filter).map(|run| run.0));
        let grounds = filter.weaker().filter(|_| !names.is_empty())?;
        Some(format!("Edges that rest on {grounds} are left out for {}.", names.join(", ")))
    })
}

fn judged_edges(counted: Counted) -> &'static str {
    match counted {
        Counted::Project => "Only calls to the project's own code are judged.",
        Counted::Builtins => "Calls to the project's own code and to built-ins are judged.",
        Counted::All => "All calls are judged, to built-ins and libraries too.",
    }
}
