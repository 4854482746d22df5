//! Tables that fit a page of the `article` class. One that is too wide or too long goes on in another.

use std::ops::Range;

use super::table::{Figure, Table};
use crate::output::export::printable;

/// In points, as all widths here.
const TEXT_WIDTH: f64 = 345.0;
/// On each side of a column.
const PADDING: f64 = 3.0;
/// A longer name is wrapped.
const WIDEST_CELL: f64 = 110.0;
/// They leave room for a caption of twelve lines.
const LINES_ON_A_PAGE: usize = 36;

/// Each table may be copied into a paper alone, so each has the whole caption.
pub(super) fn latex(figures: &[Figure], suite: &str, caption: &str) -> String {
    let words = suite.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let suite = Vec::from_iter(words).join("-").to_lowercase();
    let mut text = "% Needs \\usepackage{booktabs}.\n".to_owned();
    for Figure { id, title, table } in figures {
        let layout = Layout::new(table);
        let pages = layout.pages();
        for (page, number) in pages.iter().zip(1..) {
            let (part, suffix) = match pages.len() {
                1 => Default::default(),
                count => (format!(" Part {number} of {count}."), format!("-{number}")),
            };
            let caption = breakable(&printable(&format!("{title}{part} {caption}")));
            let blocks = Vec::from_iter(page.iter().map(|block| layout.tabular(block))).join("\n  \\medskip\n");
            text += &format!(
                "\n\\begin{{table}}[htbp]\n  \\centering\\sloppy\n  \\caption[{}]{{{caption}}}\n  \
                 \\label{{tab:{suite}-{id}{suffix}}}\n  \\smallskip\\footnotesize\\setlength{{\\tabcolsep}}{{{PADDING}pt}}\n\
                 {blocks}\\end{{table}}\n",
                escaped(title),
            );
        }
    }
    text
}

/// A rectangle of a table, without the headings and keys that each one repeats.
struct Block {
    rows: Range<usize>,
    columns: Range<usize>,
}

struct Layout<'a> {
    table: &'a Table,
    /// With their padding. A heading over several columns is shared out among them.
    widths: Vec<f64>,
}

impl<'a> Layout<'a> {
    fn new(table: &'a Table) -> Self {
        let mut layout = Self { table, widths: vec![0.0; table.rows[0].len()] };
        for (row, cells) in table.rows.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                let needed = (width(cell).min(WIDEST_CELL) + 2.0 * PADDING) / layout.span(row, column) as f64;
                layout.widths[column] = layout.widths[column].max(needed);
            }
        }
        layout
    }

    fn span(&self, row: usize, column: usize) -> usize {
        if row + 1 < self.table.headings && column >= self.table.keys { self.table.group } else { 1 }
    }

    fn lines(&self, rows: Range<usize>) -> usize {
        // Wrapping leaves a part of each line empty.
        let lines =
            |cell: &String| if width(cell) > WIDEST_CELL { (1.3 * width(cell) / WIDEST_CELL) as usize + 1 } else { 1 };
        self.table.rows[rows].iter().map(|row| row.iter().map(lines).max().unwrap_or(1)).sum()
    }

    /// The blocks of each float.
    fn pages(&self) -> Vec<Vec<Block>> {
        let Table { rows, headings, keys, group, .. } = self.table;
        let width_of = |columns: Range<usize>| self.widths[columns].iter().sum::<f64>();
        let room = TEXT_WIDTH - width_of(0..*keys);
        let across = split(*keys..self.widths.len(), *group, |columns| width_of(columns) <= room);
        // Rules and the gap take as much as two lines.
        let height = |rows: Range<usize>| self.lines(0..*headings) + self.lines(rows) + 2;
        let down = split(*headings..rows.len(), 1, |rows| height(rows) <= LINES_ON_A_PAGE);
        let mut pages: Vec<Vec<Block>> = Vec::new();
        for (columns, rows) in across.iter().flat_map(|columns| down.iter().map(move |rows| (columns, rows))) {
            let block = Block { rows: rows.clone(), columns: columns.clone() };
            let fits = |page: &&mut Vec<Block>| {
                page.iter().chain([&block]).map(|block| height(block.rows.clone())).sum::<usize>() <= LINES_ON_A_PAGE
            };
            match pages.last_mut().filter(fits) {
                Some(page) => page.push(block),
                None => pages.push(vec![block]),
            }
        }
        pages
    }

    fn tabular(&self, block: &Block) -> String {
        let Table { rows, headings, labels, keys, .. } = self.table;
        let columns = || (0..*keys).chain(block.columns.clone());
        let line = |row: usize| {
            let starts = columns().filter(|&column| column < *keys || (column - keys) % self.span(row, column) == 0);
            let cells = starts.map(|column| match (self.span(row, column), cell(&rows[row][column])) {
                (1, text) => text,
                (span, text) => format!("\\multicolumn{{{span}}}{{c}}{{{text}}}"),
            });
            format!("    {} \\\\\n", Vec::from_iter(cells).join(" & "))
        };
        let alignment = String::from_iter(columns().map(|column| if column < *labels { 'l' } else { 'r' }));
        let (head, body) =
            (String::from_iter((0..*headings).map(line)), String::from_iter(block.rows.clone().map(line)));
        format!(
            "  \\begin{{tabular}}{{{alignment}}}\n    \\toprule\n{head}    \\midrule\n{body}    \\bottomrule\n  \\end{{tabular}}\n"
        )
    }
}

/// Into the fewest parts that fit, each a multiple of `step`, and as even as they can be.
fn split(whole: Range<usize>, step: usize, fits: impl Fn(Range<usize>) -> bool) -> Vec<Range<usize>> {
    let steps = whole.len() / step;
    let into = |count: usize| {
        let bound = |part: usize| whole.start + (part * steps).div_ceil(count) * step;
        Vec::from_iter((0..count).map(|part| bound(part)..bound(part + 1)))
    };
    (1..steps).map(into).find(|parts| parts.iter().cloned().all(&fits)).unwrap_or_else(|| into(steps.max(1)))
}

/// At most this, in Computer Modern at `\footnotesize`.
fn width(text: &str) -> f64 {
    let of = |letter| match letter {
        'i' | 'l' | 'j' | 'f' | '.' | ',' | ' ' | ':' | '-' => 2.9,
        't' | 'r' | 's' | 'I' | '(' | ')' | '_' => 3.4,
        '0'..='9' | '/' | '–' | 'a' | 'c' | 'e' | 'g' | 'o' | 'z' => 4.3,
        'm' | 'w' | '%' => 7.1,
        'a'..='z' => 4.8,
        'M' | 'W' => 8.8,
        'A'..='Z' | '≥' => 6.7,
        _ => 8.8,
    };
    text.chars().map(of).sum()
}

fn cell(text: &str) -> String {
    match width(text) > WIDEST_CELL {
        true => format!("\\parbox[t]{{{WIDEST_CELL}pt}}{{\\raggedright {}\\strut}}", breakable(text)),
        false => escaped(text),
    }
}

/// TeX finds no place to break a path or a long identifier.
fn breakable(text: &str) -> String {
    const LONGEST_WORD: usize = 12;
    let mut run = 0;
    let piece = |letter: char| {
        run = if letter == ' ' { 0 } else { run + 1 };
        let may_break = "/_".contains(letter) || run > LONGEST_WORD;
        run = if may_break { 0 } else { run };
        escaped(&letter.to_string()) + if may_break { "\\allowbreak{}" } else { "" }
    };
    text.chars().map(piece).collect()
}

fn escaped(text: &str) -> String {
    let escape = |character| match character {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{character}"),
        // At the start of a row, the `\\` before it would take these as its arguments.
        '[' | '*' => format!("{{{character}}}"),
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        '≥' => "$\\geq$".into(),
        '–' => "--".into(),
        '|' => "\\textbar{}".into(),
        _ => character.into(),
    };
    text.chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_table_goes_on_below_with_its_keys_and_whole_groups() {
        let names = (1..=8).flat_map(|tool| [tool; 2]).map(|tool| format!("tool {tool}"));
        let below = [""].into_iter().chain(["P", "R"].repeat(8)).map(str::to_owned).collect();
        let mut table =
            Table::new(1, ["case".to_owned()].into_iter().chain(names)).with_subheadings(below).in_groups(1, 2);
        table.push(["[a_b|<c>"].into_iter().chain(["≥100.0%"; 16]));
        let text = latex(&[Figure { id: "wide", title: "Wide.", table }], "My Suite", "R&D");
        assert_eq!(text.matches(r"{[}a\_b\textbar{}\textless{}c\textgreater{} & $\geq$100.0\%").count(), 3);
        assert_eq!(text.matches(r"\multicolumn{2}{c}{tool").count(), 8);
        assert!(text.contains(r"{Wide. R\&D}") && text.contains(r"\label{tab:my-suite-wide}"), "{text}");
    }
}
