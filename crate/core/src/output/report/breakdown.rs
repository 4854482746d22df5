//! A benchmark's precision and recall by kind of edge, and by basis.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use super::percent;
use super::table::Table;
use crate::wire::{Benchmark, BenchmarkRun, Tally};

const BY_KIND: &str = "Precision / recall by kind of edge, pooled.";
const BY_BASIS: &str = "Precision / recall by basis, pooled. The recalls add up to the whole.";

/// Each with its title. One that would only repeat the totals is left out.
pub(super) fn breakdowns(benchmark: &Benchmark) -> impl Iterator<Item = (&'static str, Table)> {
    let (by_kind, by_basis) = (table(benchmark, |run| &run.kinds), table(benchmark, |run| &run.bases));
    by_kind.map(|table| (BY_KIND, table)).into_iter().chain(by_basis.map(|table| (BY_BASIS, table)))
}

fn table<Part: Ord + Debug>(benchmark: &Benchmark, of: fn(&BenchmarkRun) -> &BTreeMap<Part, Tally>) -> Option<Table> {
    let parts = BTreeSet::from_iter(benchmark.algorithms.iter().flat_map(|run| of(run).keys()));
    let headings = parts.iter().map(|part| format!("{part:?}").to_lowercase());
    let mut table = Table::new(1, ["algorithm".to_owned()].into_iter().chain(headings));
    for run in benchmark.algorithms.iter().filter(|run| !of(run).is_empty()) {
        let ratios =
            |tally: &Tally| [tally.precision, tally.recall].map(|ratio| percent(ratio).replace('%', "")).join(" / ");
        let cells = parts.iter().map(|part| of(run).get(part).map(ratios).unwrap_or_default());
        table.push([run.label.clone()].into_iter().chain(cells));
    }
    (parts.len() > 1).then_some(table)
}
