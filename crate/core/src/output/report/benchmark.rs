//! A benchmark's results: tables for people and papers, and a row for each run for spreadsheets.

use super::breakdown::breakdowns;
use super::figures::with_sign;
use super::latex::latex;
use super::plot::plot;
use super::spreadsheet::csv;
use super::table::{Figure, Table, markdown_text};
use super::{RATIO_HEADINGS, ratio_cells};
use crate::output::export::{printable, to_json};
use crate::wire::{BenchFormat, Benchmark, BenchmarkRun, Interval, Language, Totals, Written};

/// From none of a category's cases exact to all of them.
const SHADES: [char; 5] = [' ', '░', '▒', '▓', '█'];
/// A suite of more is one of small cases, whose rows would fill pages. The CSV has them.
const MOST_PROJECTS: usize = 40;

/// With `verbose`, the text lists each fault, and has every table.
pub fn benchmark(benchmark: &Benchmark, format: BenchFormat, verbose: bool) -> String {
    let report = Report { benchmark, has_titles: format != BenchFormat::Text };
    let caption = benchmark.caption.join(" ");
    match format {
        BenchFormat::Text => report.text(verbose),
        BenchFormat::Json => to_json(benchmark, 4),
        BenchFormat::Csv => csv(benchmark),
        BenchFormat::Markdown => {
            let tables = report.figures().into_iter().map(|it| format!("\n{}\n\n{}", it.title, it.table.markdown()));
            format!("{}\n{}", markdown_text(&caption), String::from_iter(tables))
        }
        BenchFormat::Latex => latex(&report.figures(), &benchmark.suite, &caption),
    }
}

pub(super) struct Report<'a> {
    pub benchmark: &'a Benchmark,
    /// In print an algorithm has its title. In a terminal it has the id that one types.
    has_titles: bool,
}

/// What a cell is about: a category, a case or a whole suite.
struct Part<'a> {
    written: &'a Written,
    edges: u32,
    totals: Option<&'a Totals>,
}

impl<'a> From<&'a Totals> for Part<'a> {
    fn from(totals: &'a Totals) -> Self {
        Self { written: &totals.written, edges: totals.edges, totals: Some(totals) }
    }
}

/// A heading, and how to write the cells below it.
type Column<'a> = (&'a str, &'a dyn Fn(&Part) -> String);

const RATIOS: [Column; 2] =
    [("P", &|part| with_sign(&part.written.precision)), ("R", &|part| with_sign(&part.written.recall))];

impl Report<'_> {
    pub fn name(&self, run: &BenchmarkRun) -> String {
        if self.has_titles { &run.title } else { &run.algorithm }.clone()
    }

    /// What tells runs of one name apart.
    pub fn qualifier<'r>(&self, run: &'r BenchmarkRun) -> &'r str {
        run.label.strip_prefix(&run.algorithm).unwrap_or_default().trim()
    }

    fn runs(&self) -> impl Iterator<Item = &BenchmarkRun> + Clone {
        self.benchmark.algorithms.iter()
    }

    fn has_exact(&self) -> bool {
        self.runs().any(|run| run.totals.exact > 0)
    }

    fn figures(&self) -> Vec<Figure> {
        let has_categories = self.runs().any(|run| run.categories.len() < run.cases.len());
        let mut figures = vec![self.accuracy(), self.counts()];
        if has_categories || self.has_exact() {
            figures.extend([self.exact(&|totals| totals.exact.to_string()), self.complete_and_sound()]);
        }
        figures.extend((has_categories || self.projects().is_empty()).then(|| self.ratios()));
        figures.into_iter().chain(self.projects()).chain(breakdowns(self)).collect()
    }

    fn text(&self, verbose: bool) -> String {
        let titled = |figure: Figure| format!("{}\n\n{}", figure.title, figure.table.text());
        let mut parts = Vec::new();
        if verbose {
            parts.extend(faults(self.benchmark));
            parts.extend([self.complete_and_sound(), self.ratios()].map(titled));
        }
        // No algorithm is exact on a whole package, so there the heat map would be blank.
        match self.projects() {
            _ if self.has_exact() => parts.push(titled(self.heat_map())),
            projects if projects.is_empty() && !verbose => parts.push(titled(self.ratios())),
            projects => parts.extend(projects.into_iter().map(titled)),
        }
        parts.extend(breakdowns(self).chain([self.counts()]).map(titled));
        parts.extend([plot(self.benchmark), self.accuracy().table.text(), self.benchmark.caption.join("\n") + "\n"]);
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    }

    fn heat_map(&self) -> Figure {
        let figure = self.exact(&|totals| {
            let level = match totals.exact {
                0 => 0,
                exact if exact == totals.cases => 4,
                exact => 1 + (3 * exact / totals.cases) as usize,
            };
            format!("{} {}", totals.exact, SHADES[level].to_string().repeat(3))
        });
        let title = "Exact cases by category. █ all, ▓ two thirds or more, ▒ a third or more, ░ some.";
        Figure { title, ..figure }
    }

    /// A row for each run. A column that has no figure for any is left out.
    fn by_run<const N: usize>(
        &self,
        headings: [&str; N],
        cells: impl Fn(&BenchmarkRun) -> [Option<String>; N],
    ) -> Table {
        let rows = Vec::from_iter(self.runs().map(cells));
        let kept = Vec::from_iter((0..N).filter(|&column| rows.iter().any(|row| row[column].is_some())));
        let mut table = Table::new(2, ["algorithm", "language"].into_iter().chain(kept.iter().map(|&at| headings[at])));
        for (run, row) in self.runs().zip(&rows) {
            let labels = [self.name(run), run.language.map_or("(tool)", Language::id).to_owned()];
            table.push(labels.into_iter().chain(kept.iter().map(|&at| row[at].clone().unwrap_or("n/a".to_owned()))));
        }
        table
    }

    fn accuracy(&self) -> Figure {
        let [precision, recall, f1] = RATIO_HEADINGS;
        let table = self.by_run([precision, "interval", recall, "interval", f1, "exact"], |run| {
            let [precision, recall, f1] = ratio_cells(&run.totals.written).map(Some);
            let range = |interval: &Option<Interval>| interval.as_ref().map(|interval| interval.written.clone());
            let exact = Some(format!("{}/{}", run.totals.exact, run.totals.cases));
            [precision, range(&run.precision_interval), recall, range(&run.recall_interval), f1, exact]
        });
        Figure { id: "totals", title: "Precision and recall.", table }
    }

    fn counts(&self) -> Figure {
        let failed = |totals: &Totals| totals.crashed + totals.timed_out + totals.no_output;
        let any_failed = self.runs().any(|run| failed(&run.totals) > 0);
        let table = self.by_run(["complete", "sound", "failed", "TP", "FP", "FN", "time", "memory"], |run| {
            let (totals, tally) = (&run.totals, &run.totals.tally);
            let [complete, sound] =
                [totals.complete, totals.sound].map(|part| Some(format!("{part}/{}", totals.cases)));
            let [right, extra, missing] =
                [tally.true_positives, tally.false_positives, tally.false_negatives].map(|n| Some(n.to_string()));
            let (time, memory) =
                (totals.written.time.clone(), totals.peak_bytes.map(|_| totals.written.memory.clone()));
            [complete, sound, any_failed.then(|| failed(totals).to_string()), right, extra, missing, Some(time), memory]
        });
        Figure { id: "counts", title: "Cases, edges and cost.", table }
    }

    fn exact(&self, cell: &dyn Fn(&Totals) -> String) -> Figure {
        let table = self.by_category(&[("", &|part| part.totals.map(cell).unwrap_or_default())]);
        Figure { id: "exact", title: "Exact cases by category.", table }
    }

    fn complete_and_sound(&self) -> Figure {
        let share = |part: &Part, of: fn(&Totals) -> u32| {
            part.totals.map(|totals| format!("{}/{}", of(totals), totals.cases)).unwrap_or_default()
        };
        let table = self
            .by_category(&[("C", &|part| share(part, |it| it.complete)), ("S", &|part| share(part, |it| it.sound))]);
        Figure { id: "complete-sound", title: "Complete (C) and sound (S) cases by category.", table }
    }

    fn ratios(&self) -> Figure {
        Figure {
            id: "categories",
            title: "Precision (P) and recall (R) by category.",
            table: self.by_category(&RATIOS),
        }
    }

    fn projects(&self) -> Vec<Figure> {
        let Some(first) = self.runs().next().filter(|run| run.cases.len() <= MOST_PROJECTS) else { return Vec::new() };
        let table = |columns: &[Column]| {
            let rows = first.cases.iter().enumerate().map(|(at, case)| {
                let parts = self.runs().map(|run| &run.cases[at]);
                let parts = parts.map(|case| Part { written: &case.written, edges: case.edges, totals: None });
                (vec![case.name.clone()], parts.collect())
            });
            self.by_part(&["project"], rows.chain([(vec!["total".to_owned()], self.totals())]), columns)
        };
        let mut cost: Vec<Column> =
            vec![("edges", &|part| part.edges.to_string()), ("time", &|it| it.written.time.clone())];
        if self.runs().any(|run| run.totals.peak_bytes.is_some()) {
            cost.push(("memory", &|part| part.written.memory.clone()));
        }
        vec![
            Figure { id: "projects", title: "Precision (P) and recall (R) by project.", table: table(&RATIOS) },
            Figure { id: "cost", title: "The size of each graph, and its cost.", table: table(&cost) },
        ]
    }

    fn totals(&self) -> Vec<Part<'_>> {
        self.runs().map(|run| Part::from(&run.totals)).collect()
    }

    /// A row for each category and one for all.
    fn by_category(&self, columns: &[Column]) -> Table {
        let names = self.runs().take(1).flat_map(|run| run.categories.keys());
        let rows =
            names.map(|name| (name.as_str(), self.runs().map(|run| Part::from(&run.categories[name])).collect()));
        let rows = rows.chain([("total", self.totals())]).map(|(name, parts): (_, Vec<Part>)| {
            let cases = parts.first().and_then(|part| part.totals).map_or(0, |totals| totals.cases);
            (vec![name.to_owned(), cases.to_string()], parts)
        });
        self.by_part(&["category", "cases"], rows, columns)
    }

    /// Each row has its labels, and a part for each run, which fills that run's `columns`.
    fn by_part<'a>(
        &self,
        labels: &[&str],
        rows: impl Iterator<Item = (Vec<String>, Vec<Part<'a>>)>,
        columns: &[Column],
    ) -> Table {
        let over_runs = |heading: &dyn Fn(&BenchmarkRun, &str) -> String| {
            Vec::from_iter(self.runs().flat_map(|run| columns.iter().map(move |(name, _)| heading(run, name))))
        };
        let below = |cells: Vec<String>| [vec![String::new(); labels.len()], cells].concat();
        let names = labels.iter().map(|&label| label.to_owned()).chain(over_runs(&|run, _| self.name(run)));
        let mut table = Table::new(1, names)
            .with_subheadings(below(over_runs(&|run, _| self.qualifier(run).to_owned())))
            .with_subheadings(below(over_runs(&|_, name| name.to_owned())))
            .in_groups(labels.len(), columns.len());
        for (labels, parts) in rows {
            let cells = parts.iter().flat_map(|part| columns.iter().map(move |(_, write)| write(part)));
            table.push(labels.into_iter().chain(cells));
        }
        table
    }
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
