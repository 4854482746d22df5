//! Writes comparisons and benchmark results as tables.

mod benchmark;
mod comparison;
mod table;

pub use benchmark::{benchmark_csv, benchmark_latex, benchmark_markdown, benchmark_text};
pub use comparison::comparison_text;

use crate::wire::{Counted, Tally};

const RATIO_HEADINGS: [&str; 3] = ["precision", "recall", "F1"];

fn ratio_cells(tally: &Tally) -> [String; 3] {
    [tally.precision, tally.recall, tally.f1].map(|ratio| ratio.map_or("n/a".into(), |r| format!("{:.1}%", 100.0 * r)))
}

fn duration(milliseconds: f64) -> String {
    match milliseconds {
        ..10.0 => format!("{milliseconds:.1} ms"),
        ..1000.0 => format!("{milliseconds:.0} ms"),
        _ => format!("{:.2} s", milliseconds / 1000.0),
    }
}

fn judged_edges(counted: Counted) -> &'static str {
    match counted {
        Counted::Project => "Only calls to the project's own code are judged.",
        Counted::Builtins => "Calls to the project's own code and to built-ins are judged.",
        Counted::All => "All calls are judged, to built-ins and libraries too.",
    }
}
