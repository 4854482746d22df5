//! A benchmark's precision and recall by kind of edge, and by basis.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use super::benchmark::Report;
use super::figures::written;
use super::table::{Figure, Table};
use crate::wire::{BenchmarkRun, Tally};

const BY_KIND: &str = "Precision / recall by kind of edge, pooled.";
const BY_BASIS: &str = "Precision / recall by basis, pooled. The recalls add up to the whole.";

/// One that would only repeat the totals is left out.
pub(super) fn breakdowns(report: &Report) -> impl Iterator<Item = Figure> + use<> {
    let by_kind = table(report, |run| &run.kinds).map(|table| Figure { id: "kinds", title: BY_KIND, table });
    by_kind.into_iter().chain(table(report, |run| &run.bases).map(|table| Figure {
        id: "bases",
        title: BY_BASIS,
        table,
    }))
}

fn table<Part: Ord + Debug>(report: &Report, of: fn(&BenchmarkRun) -> &BTreeMap<Part, Tally>) -> Option<Table> {
    let runs = &report.benchmark.algorithms;
    let parts = BTreeSet::from_iter(runs.iter().flat_map(|run| of(run).keys()));
    let headings = parts.iter().map(|part| format!("{part:?}").to_lowercase());
    let mut table = Table::new(1, ["algorithm".to_owned()].into_iter().chain(headings));
    let ratios = |tally: &Tally| {
        let written = written(tally.ratios(), report.benchmark.lower_bound, None, None);
        format!("{} / {}", written.precision, written.recall)
    };
    for run in runs.iter().filter(|run| !of(run).is_empty()) {
        let name = format!("{} {}", report.name(run), report.qualifier(run));
        let cells = parts.iter().map(|part| of(run).get(part).map(ratios).unwrap_or_default());
        table.push([name.trim().to_owned()].into_iter().chain(cells));
    }
    (parts.len() > 1).then_some(table)
}
