//! From text to statements, whatever the text is.
//!
//! Valid Python is parsed once. Anything else is first tried as [`pasted`] text, and what is still wrong with it is
//! kept within [`pieces`]. Both leave every byte at its offset, so positions are those of the text as it was given.
//! The cells of a notebook are each read in that way by themselves.

mod messages;
mod pasted;
mod pieces;

use std::borrow::Cow;
use std::ops::Range;

use ruff_python_ast::{ModModule, PythonVersion, Stmt};
use ruff_python_parser::{Mode, ParseOptions, Parsed, parse_cells_unchecked};
use ruff_text_size::TextRange;

use crate::{Diagnostic, Span, limits};

pub const MAX_FILE_BYTES: u64 = 10 << 20;
/// Starts each cell of a notebook's text, and so that text too.
pub const CELL_MARK: &str = "# %% cell ";

#[derive(Default)]
pub(crate) struct Syntax {
    pub body: Vec<Stmt>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Why a file of this many bytes is not read.
pub fn oversized(bytes: u64) -> Option<String> {
    (bytes > MAX_FILE_BYTES).then(|| format!("file skipped: the limit is {} MB a file", MAX_FILE_BYTES >> 20))
}

/// Why a file that decodes to this is not read.
pub fn not_text(text: &str) -> Option<String> {
    let is_binary = text.bytes().take(64).filter(|&byte| byte == 0).count() > 2;
    is_binary.then(|| "file skipped: it is not text, or it is UTF-16 without a byte order mark".to_owned())
}

pub(crate) fn parse(text: &str) -> Syntax {
    let skipped =
        |message| Syntax { body: Vec::new(), diagnostics: vec![Diagnostic::warning(message, Span::default())] };
    if let Some(message) = oversized(text.len() as u64).or_else(|| not_text(text)) {
        return skipped(message);
    }
    let is_notebook = text.starts_with(CELL_MARK);
    let cells = is_notebook.then(|| lines(text).filter(|line| text[line.clone()].starts_with(CELL_MARK)));
    let mut starts = cells.map_or(vec![0], |cells| cells.map(|line| line.start).collect());
    starts.push(text.len());

    let (mut mended, mut syntax, mut kinds) = (Cow::from(text), Syntax::default(), Vec::new());
    for part in starts.windows(2).map(|ends| ends[0]..ends[1]) {
        let start = Span { start: part.start as u32, end: (part.start + CELL_MARK.len()) as u32 };
        match read(&mut mended, part, is_notebook, &mut kinds) {
            Ok(Syntax { body, diagnostics }) => {
                syntax.body.extend(body);
                syntax.diagnostics.extend(diagnostics);
            }
            Err(limit) if is_notebook => {
                syntax.diagnostics.push(Diagnostic::warning(format!("cell skipped: {limit}"), start))
            }
            Err(limit) => return skipped(format!("file skipped: {limit}")),
        }
    }
    if !kinds.is_empty() {
        let message = format!("cleaned before the analysis: {}", kinds.join(", "));
        syntax.diagnostics.insert(0, Diagnostic { message, span: Span::default(), is_note: true });
    }
    syntax
}

/// Mends the part of the text where it must, and adds to the `kinds` of what was cleaned.
fn read(
    text: &mut Cow<str>,
    part: Range<usize>,
    is_cell: bool,
    kinds: &mut Vec<&'static str>,
) -> Result<Syntax, String> {
    let mut parsed = parse_part(text, part.clone())?;
    if let Some(cleaned) = parsed.errors().first().and_then(|_| pasted::clean(&text[part.clone()], is_cell)) {
        let original = text[part.clone()].to_owned();
        text.to_mut().replace_range(part.clone(), &cleaned.text);
        match parse_part(text, part.clone()) {
            Ok(again) if again.errors().len() < parsed.errors().len() => {
                kinds.extend(Vec::from_iter(cleaned.kinds.into_iter().filter(|kind| !kinds.contains(kind))));
                parsed = again;
            }
            _ => text.to_mut().replace_range(part.clone(), &original),
        }
    }
    match parsed.errors() {
        [] => Ok(Syntax { body: parsed.into_syntax().body.into_iter().collect(), diagnostics: Vec::new() }),
        _ => pieces::parse(text.to_mut(), part, parsed),
    }
}

/// Fails, with the limit, if the part is too deep for the parser.
pub(crate) fn parse_part(text: &str, part: Range<usize>) -> Result<Parsed<ModModule>, String> {
    if let Some(limit) = limits::exceeded(&text[part.clone()]) {
        return Err(limit.to_string());
    }
    let options = ParseOptions::from(Mode::Module).with_target_version(PythonVersion::PY314);
    Ok(parse_cells_unchecked(text, [TextRange::new((part.start as u32).into(), (part.end as u32).into())], &options))
}

/// Without their line ends.
fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let line = start..start + rest.find(['\n', '\r']).unwrap_or(rest.len());
        start = line.end + if text[line.end..].starts_with("\r\n") { 2 } else { 1 };
        Some(line)
    })
}

/// The line that an offset lies in.
fn line_at(text: &str, offset: usize) -> Range<usize> {
    let (before, after) = text.as_bytes().split_at(offset.min(text.len()));
    let start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1);
    start..before.len() + memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len())
}

/// Python starts counting a line's indentation anew at this, so it can fill the room of what is taken away.
const FORM_FEED: char = '\x0c';
