//! Writes comparisons and benchmark results as tables.

mod audit;
mod benchmark;
mod breakdown;
mod call_tree;
mod caption;
mod comparison;
mod diff;
mod explain;
pub(crate) mod figures;
mod latex;
mod marks;
mod plot;
mod points_to;
mod reach;
mod sarif;
mod spreadsheet;
mod table;
mod types;
mod unused;
mod upgrade;

pub use self::marks::{marks_csv, marks_text};
pub use self::points_to::{points_to_csv, points_to_text};
pub use audit::audit_text;
pub use benchmark::benchmark;
pub use call_tree::call_tree_text;
pub(crate) use caption::caption as benchmark_caption;
pub use comparison::comparison_text;
pub use diff::diff_text;
pub use explain::explanation_text;
pub use reach::{answers_text, reach_text};
pub use sarif::sarif;
pub use types::{type_benchmark_text, types_text};
pub use unused::unused_text;
pub use upgrade::{advisories_text, upgrade_text};

use crate::wire::{Basis, Counted, Written};

const RATIO_HEADINGS: [&str; 3] = ["precision", "recall", "F1"];

fn ratio_cells(written: &Written) -> [String; 3] {
    [&written.precision, &written.recall, &written.f1].map(|points| figures::with_sign(points))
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
