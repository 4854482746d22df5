//! One table, written as plain text or Markdown.

use unicode_width::UnicodeWidthStr;

use crate::output::export::printable;

/// A rule under a column of long names would wrap.
const LONGEST_RULE: usize = 48;

pub(super) struct Figure {
    /// For a cross-reference.
    pub id: &'static str,
    pub title: &'static str,
    pub table: Table,
}

pub(super) struct Table {
    pub rows: Vec<Vec<String>>,
    /// How many of the rows are headings.
    pub headings: usize,
    /// How many columns hold words, aligned left. The rest hold figures, aligned right.
    pub labels: usize,
    /// How many columns say what a row is. Each part of a table that is split repeats them.
    pub keys: usize,
    /// How many of the other columns belong together, and have their upper headings in common.
    pub group: usize,
}

impl Table {
    pub fn new(labels: usize, headings: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut table = Self { rows: Vec::new(), headings: 1, labels, keys: labels, group: 1 };
        table.push(headings);
        table
    }

    pub fn in_groups(self, keys: usize, group: usize) -> Self {
        Self { keys, group, ..self }
    }

    /// Adds another row of headings, unless it is blank.
    pub fn with_subheadings(mut self, cells: Vec<String>) -> Self {
        if cells.iter().any(|cell| !cell.is_empty()) {
            self.push(cells);
            self.headings += 1;
        }
        self
    }

    pub fn push(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        self.rows.push(cells.into_iter().map(|cell| printable(cell.as_ref()).into_owned()).collect());
    }

    pub fn text(&self) -> String {
        let (mut rows, widths) = self.aligned(str::to_owned);
        rows.insert(self.headings, widths.iter().map(|&width| "─".repeat(width.min(LONGEST_RULE))).collect());
        rows.iter().map(|row| row.join("  ").trim_end().to_owned() + "\n").collect()
    }

    pub fn markdown(&self) -> String {
        // Markdown has one row of headings.
        let (headings, body) = self.rows.split_at(self.headings);
        let heading = |column: usize| {
            Vec::from_iter(headings.iter().map(|row| &*row[column]).filter(|cell| !cell.is_empty())).join(" ")
        };
        let mut table = Self::new(self.labels, (0..headings[0].len()).map(heading));
        table.rows.extend_from_slice(body);
        let (mut rows, widths) = table.aligned(markdown_text);
        let rule = |(column, &width): (usize, &usize)| {
            "-".repeat(width.max(2) - 1) + if column < self.labels { "-" } else { ":" }
        };
        rows.insert(1, widths.iter().enumerate().map(rule).collect());
        rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect()
    }

    /// The cells, escaped and padded, and the width of each column.
    fn aligned(&self, escape: fn(&str) -> String) -> (Vec<Vec<String>>, Vec<usize>) {
        let mut rows: Vec<Vec<_>> = self.rows.iter().map(|row| row.iter().map(|cell| escape(cell)).collect()).collect();
        let widest = |column| rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.width()).max();
        let widths: Vec<_> = (0..rows[0].len()).filter_map(widest).collect();
        for row in &mut rows {
            for (column, (cell, width)) in row.iter_mut().zip(&widths).enumerate() {
                let padding = " ".repeat(width - cell.width());
                cell.insert_str(if column < self.labels { cell.len() } else { 0 }, &padding);
            }
        }
        (rows, widths)
    }
}

pub(super) fn markdown_text(text: &str) -> String {
    let escapes = |character| "\\`*_[]<>|&~$".contains(character).then_some('\\');
    text.chars().flat_map(|character| escapes(character).into_iter().chain([character])).collect()
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;

    #[test]
    fn cells_are_escaped_and_aligned_by_their_width_on_screen() {
        let mut table = Table::new(1, ["name", "share"]);
        table.push(["漢字", "5%"]);
        table.push(["[a_b|<c>\n", "100%"]);
        expect![[r#"
            name        share
            ──────────  ─────
            漢字           5%
            [a_b|<c>\n   100%
            | name             | share |
            | ---------------- | ----: |
            | 漢字             |    5% |
            | \[a\_b\|\<c\>\\n |  100% |
        "#]]
        .assert_eq(&[table.text(), table.markdown()].concat());
    }
}
