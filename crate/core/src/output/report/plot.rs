//! Precision against recall, in characters.

use crate::output::export::printable;
use crate::wire::Benchmark;

const COLUMNS: usize = 50;
const ROWS: usize = 10;
/// Where an axis may start, so that its five steps are round.
const STARTS: [f64; 4] = [95.0, 90.0, 75.0, 50.0];

/// Both axes end at 100%, and start below the lowest point.
pub(super) fn plot(benchmark: &Benchmark) -> String {
    let points: Vec<_> = (benchmark.algorithms.iter())
        .filter_map(|run| {
            let ratios = run.totals.ratios(benchmark.mean);
            Some((&run.label, 100.0 * ratios.recall?, 100.0 * ratios.precision?))
        })
        .zip(('a'..='z').chain('A'..='Z'))
        .collect();
    if points.is_empty() {
        return String::new();
    }
    let start = |lowest: f64| STARTS.into_iter().find(|&start| start <= lowest).unwrap_or(0.0);
    let left = start(points.iter().map(|((_, recall, _), _)| *recall).fold(100.0, f64::min));
    let bottom = start(points.iter().map(|((_, _, precision), _)| *precision).fold(100.0, f64::min));
    let cell =
        |value: f64, start: f64, cells: usize| ((value - start) / (100.0 - start) * cells as f64).round() as usize;

    let mut grid = [[' '; COLUMNS + 1]; ROWS + 1];
    let mut legend = Vec::new();
    for &((label, recall, precision), mark) in &points {
        let shown = &mut grid[ROWS - cell(precision, bottom, ROWS)][cell(recall, left, COLUMNS)];
        *shown = if *shown == ' ' { mark } else { *shown };
        let hidden = if *shown == mark { String::new() } else { format!(", behind {shown}") };
        legend.push(format!("{mark} {}{hidden}", printable(label)));
    }
    let mut legend = legend.into_iter();

    let mut text = format!("precision{}\n", if benchmark.lower_bound { ", a lower bound" } else { "" });
    for (row, marks) in grid.iter().enumerate() {
        let value = 100.0 - (100.0 - bottom) * row as f64 / ROWS as f64;
        let axis = if row % 2 == 0 { format!("{value:3.0}% ┤") } else { "     │".to_owned() };
        text += format!("{axis}{}   {}", String::from_iter(marks), legend.next().unwrap_or_default()).trim_end();
        text += "\n";
    }
    let ticks = (0..=COLUMNS).map(|column| if column % 10 == 0 { '┬' } else { '─' });
    let values = (0..=COLUMNS).step_by(10).map(|column| left + (100.0 - left) * column as f64 / COLUMNS as f64);
    let values = String::from_iter(values.map(|value| format!("{:<10}", format!("{value:.0}%"))));
    text += &format!("     └{}\n      {} recall\n", String::from_iter(ticks), values.trim_end());
    legend.fold(text, |text, entry| format!("{text}{:indent$}{entry}\n", "", indent = COLUMNS + 10))
}
