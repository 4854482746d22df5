//! Byte offsets to the lines and UTF-16 columns that editors count.

use std::ops::Range;
use std::sync::Arc;

use callscope_ir::Span;

use crate::wire::Location;

pub(crate) struct LineIndex {
    file: Arc<str>,
    line_starts: Vec<u32>,
    /// For each character beyond ASCII: the offset after it, and how many more bytes than UTF-16 units lie before that.
    surplus: Vec<(u32, u32)>,
}

impl LineIndex {
    pub fn new(file: &str, text: &str) -> Self {
        let bytes = text.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        let line_starts = [0].into_iter().chain(ends.map(|at| at as u32 + 1)).collect();
        let mut surplus = Vec::new();
        if !text.is_ascii() {
            let mut total = 0;
            for (at, character) in text.char_indices().filter(|(_, character)| !character.is_ascii()) {
                total += character.len_utf8() - character.len_utf16();
                surplus.push(((at + character.len_utf8()) as u32, total as u32));
            }
        }
        Self { file: file.into(), line_starts, surplus }
    }

    pub fn location(&self, span: Span) -> Location {
        let (line, column) = self.position(span.start);
        let (end_line, end_column) = self.position(span.end);
        Location { file: self.file.clone(), line, column, end_line, end_column }
    }

    fn position(&self, offset: u32) -> (u32, u32) {
        let line = self.line_starts.partition_point(|&start| start <= offset);
        (line as u32, self.utf16_offset(offset) - self.utf16_offset(self.line_starts[line - 1]) + 1)
    }

    /// From a line and a count of its bytes, as Python gives positions.
    pub fn position_of_byte(&self, line: u32, byte: u32) -> Option<(u32, u32)> {
        Some(self.position(self.line_starts.get(line.checked_sub(1)? as usize)?.checked_add(byte)?))
    }

    fn utf16_offset(&self, offset: u32) -> u32 {
        let before = self.surplus.partition_point(|&(end, _)| end <= offset);
        offset - self.surplus[..before].last().map_or(0, |&(_, total)| total)
    }

    /// The first line of a location, and the bytes of that line that it covers.
    pub fn excerpt<'a>(&self, text: &'a str, location: &Location) -> Option<(&'a str, Range<usize>)> {
        let start = *self.line_starts.get(location.line.checked_sub(1)? as usize)?;
        let line = text.get(start as usize..)?.split(['\n', '\r']).next()?;
        let offset_of = |column| {
            let mut offsets = line.char_indices().map(|(offset, _)| offset);
            offsets.find(|&offset| self.position(start + offset as u32).1 >= column).unwrap_or(line.len())
        };
        let end = if location.end_line == location.line { offset_of(location.end_column) } else { line.len() };
        Some((line, offset_of(location.column)..end))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_counts_once_and_columns_are_utf16() {
        let text = "é\r\nb\rc\n'😀é'; f()";
        let index = LineIndex::new("main.py", text);
        let position = |needle| index.position(text.find(needle).unwrap() as u32);
        assert_eq!(["é", "b", "c", "f"].map(position), [(1, 1), (2, 1), (3, 1), (4, 8)]);
        assert_eq!(index.position(text.len() as u32), (4, 11));

        let excerpt = |start, end| index.excerpt(text, &index.location(Span { start, end }));
        assert_eq!(excerpt(13, 15), Some(("'😀é'; f()", 5..7)));
        assert_eq!(excerpt(4, 9), Some(("b", 0..1)));
    }
}
