//! Precision against recall, in characters.

use crate::export::printable;
use crate::wire::Benchmark;

const COLUMNS: usize = 50;
const ROWS: usize = 10;
/// Where two runs fall on one character.
const SHARED: char = '*';

/// Both axes end at 100%, and start just below the lowest point.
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
    let start = |lowest: f64| (lowest / 10.0).floor().min(9.0) * 10.0;
    let left = start(points.iter().map(|((_, recall, _), _)| *recall).fold(100.0, f64::min));
    let bottom = start(points.iter().map(|((_, _, precision), _)| *precision).fold(100.0, f64::min));
    let cell =
        |value: f64, start: f64, cells: usize| ((value - start) / (100.0 - start) * cells as f64).round() as usize;

    let mut grid = [[' '; COLUMNS + 1]; ROWS + 1];
    let places: Vec<_> = (points.iter())
        .map(|&((_, recall, precision), _)| (ROWS - cell(precision, bottom, ROWS), cell(recall, left, COLUMNS)))
        .collect();
    for (&(row, column), (_, mark)) in places.iter().zip(&points) {
        grid[row][column] = if grid[row][column] == ' ' { *mark } else { SHARED };
    }
    let mut legend = (places.iter().zip(&points))
        .map(|(&(row, column), ((label, ..), _))| format!("{} {}", grid[row][column], printable(label)));

    let mut text = "precision\n".to_owned();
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
