//! From text to statements, whatever the text is.
//!
//! Valid Python is parsed once. Anything else is first tried as [`pasted`] text, and what is still wrong with it is
//! kept within [`pieces`]. Both leave every byte at its offset, so positions are those of the text as it was given.

mod messages;
mod pasted;
mod pieces;

use std::ops::Range;

use ruff_python_ast::{ModModule, PythonVersion, Stmt};
use ruff_python_parser::{Mode, ParseOptions, Parsed, parse_cells_unchecked};
use ruff_text_size::TextRange;

use crate::{Diagnostic, Span, limits};

pub const MAX_FILE_BYTES: u64 = 10 << 20;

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
    oversized(text.len() as u64).map_or_else(|| parse_within_limits(text), Err).unwrap_or_else(|message| Syntax {
        body: Vec::new(),
        diagnostics: vec![Diagnostic::warning(message, Span::default())],
    })
}

fn parse_within_limits(text: &str) -> Result<Syntax, String> {
    not_text(text).map_or(Ok(()), Err)?;
    let parsed = parse_part(text, 0..text.len())?;
    if let Some(cleaned) = parsed.errors().first().and_then(|_| pasted::clean(text))
        && let Ok(again) = parse_part(&cleaned.text, 0..text.len())
        && again.errors().len() < parsed.errors().len()
    {
        let mut syntax = statements(&cleaned.text, again)?;
        let message = format!("cleaned before the analysis: {}", cleaned.kinds.join(", "));
        syntax.diagnostics.insert(0, Diagnostic { message, span: Span::default(), is_note: true });
        return Ok(syntax);
    }
    statements(text, parsed)
}

fn statements(text: &str, parsed: Parsed<ModModule>) -> Result<Syntax, String> {
    match parsed.errors() {
        [] => Ok(Syntax { body: parsed.into_syntax().body.into_iter().collect(), diagnostics: Vec::new() }),
        _ => pieces::parse(text, parsed),
    }
}

/// Fails, with the message for the user, if the part is too deep for the parser.
fn parse_part(text: &str, part: Range<usize>) -> Result<Parsed<ModModule>, String> {
    if let Some(limit) = limits::exceeded(&text[part.clone()]) {
        return Err(format!("file skipped: {limit}"));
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
