//! Parses each top-level statement of a broken file by itself, so that one mistake cannot swallow what follows.

use std::ops::Range;

use ruff_python_ast::ModModule;
use ruff_python_ast::token::TokenKind as Token;
use ruff_python_parser::{ParseError, Parsed};
use ruff_text_size::Ranged;

use super::{FORM_FEED, Syntax, line_at, messages, parse_part};
use crate::{Diagnostic, Order, Span};

/// Later errors are mostly echoes of the first ones.
const MAX_SYNTAX_ERRORS: usize = 5;
const LONG_QUOTES: [&str; 2] = ["\"\"\"", "'''"];

/// `whole` is what the parser made of all of the part. Fails if a piece is too deep.
pub(super) fn parse(mended: &mut String, part: Range<usize>, mut whole: Parsed<ModModule>) -> Result<Syntax, String> {
    let mut syntax = Syntax::default();
    if let Some(quotes) = unclosed_quotes(&mended[..part.end], &whole) {
        let span = Span { start: quotes.start as u32, end: quotes.end as u32 };
        syntax.diagnostics.push(Diagnostic::warning("syntax error: this string is never closed".to_owned(), span));
        mended.replace_range(quotes, "''#");
        whole = parse_part(mended, part.clone())?;
    }
    for piece in cuts(&mended[..part.end], part.start, &whole).windows(2).map(|ends| ends[0]..ends[1]) {
        let mut parsed = parse_part(mended, piece.clone())?;
        report(mended, parsed.errors(), piece.end, &mut syntax.diagnostics);
        let headers = Vec::from_iter(parsed.errors().iter().filter_map(|error| bad_parameters(mended, error)));
        if !headers.is_empty() {
            headers.into_iter().for_each(|bad| mended.replace_range(bad.clone(), &" ".repeat(bad.len())));
            parsed = parse_part(mended, piece)?;
        }
        syntax.body.extend(parsed.into_syntax().body);
    }
    // No piece has an error if the whole was wrong only in how they go together.
    if syntax.diagnostics.is_empty() {
        report(mended, whole.errors(), part.end, &mut syntax.diagnostics);
    }
    syntax.diagnostics.order_by_key(|diagnostic| diagnostic.span.start);
    Ok(syntax)
}

fn opening_quotes(text: &str, start: usize) -> Option<Range<usize>> {
    let rest = text.get(start..)?;
    let start = text.len() - rest.trim_start_matches(|letter: char| letter.is_ascii_alphabetic()).len();
    LONG_QUOTES.iter().any(|quotes| text[start..].starts_with(quotes)).then_some(start..start + 3)
}

/// Where a long string lacks its end. It then runs up to the next one, whose end opens another, and so on: the last
/// is the one left open, but the first that holds a definition is at fault.
fn unclosed_quotes(text: &str, whole: &Parsed<ModModule>) -> Option<Range<usize>> {
    let is_unclosed = |error: &&ParseError| usize::from(error.end()) >= text.trim_end().len();
    let last =
        whole.errors().iter().filter(is_unclosed).find_map(|error| opening_quotes(text, error.start().into()))?;
    let has_definition = |string: &str| {
        string
            .split(['\n', '\r'])
            .map(str::trim_start)
            .any(|line| (line.starts_with("def ") || line.starts_with("class ")) && line.trim_end().ends_with(':'))
    };
    let strings =
        whole.tokens().iter().filter(|token| token.kind() == Token::String && has_definition(&text[token.range()]));
    strings.filter_map(|token| opening_quotes(text, token.start().into())).next().or(Some(last))
}

/// Where the statements of the module start, and the end of the text.
fn cuts(text: &str, start: usize, whole: &Parsed<ModModule>) -> Vec<usize> {
    let (mut cuts, mut open, mut is_decorated) = (vec![start], Vec::new(), false);
    for token in whole.tokens().iter() {
        let (kind, before) = (token.kind(), &text[..token.start().into()]);
        let is_definition = matches!(kind, Token::Def | Token::Class);
        match kind {
            Token::Lpar | Token::Lsqb | Token::Lbrace => open.push(cuts.len()),
            // What seemed to be statements were inside brackets.
            Token::Rpar | Token::Rsqb | Token::Rbrace => cuts.truncate(open.pop().unwrap_or(cuts.len())),
            _ if is_definition => open.clear(),
            _ => {}
        }
        let goes_on = matches!(kind, Token::Else | Token::Elif | Token::Except | Token::Finally);
        if !(kind.is_keyword() || matches!(kind, Token::Name | Token::At)) || goes_on {
            continue;
        }
        let before = before.trim_end_matches(FORM_FEED);
        let is_first = before.is_empty() || before.ends_with(['\n', '\r']) || before.len() < usize::from(token.start());
        let is_continued = !is_definition && kind != Token::At && before.trim_end().ends_with('\\');
        let start = is_first.then(|| line_at(text, before.len()).start);
        if let Some(start) = start.filter(|&start| text[start..before.len()].trim().is_empty() && !is_continued) {
            cuts.extend(Some(start).filter(|&start| !is_decorated && cuts.last() < Some(&start)));
            is_decorated = kind == Token::At;
        }
    }
    cuts.push(text.len());
    cuts
}

/// One for each line. An error at the end of a piece follows from one before it, if there is one.
fn report(text: &str, errors: &[ParseError], end: usize, diagnostics: &mut Vec<Diagnostic>) {
    let mut last_line = None;
    for error in errors.iter().take(MAX_SYNTAX_ERRORS) {
        let last = text[..end].trim_end().len();
        let is_at_end = usize::from(error.start()) >= last;
        if diagnostics.len() == MAX_SYNTAX_ERRORS || (is_at_end && last_line.is_some()) {
            return;
        }
        let [start, end] = [error.start(), error.end()].map(|offset| usize::from(offset).min(last));
        let line = line_at(text, start).start;
        if last_line.replace(line) != Some(line) {
            let span = Span { start: start as u32, end: end as u32 };
            diagnostics.push(Diagnostic::warning(messages::describe(text, error), span));
        }
    }
}

/// The parameters of a `def`, if they are what is wrong. Its body would otherwise count as the code around it.
fn bad_parameters(text: &str, error: &ParseError) -> Option<Range<usize>> {
    let line = line_at(text, error.start().into());
    let code = &text[line.clone()];
    code.trim_start().trim_start_matches("async ").strip_prefix("def ")?;
    let inside = line.start + code.find('(')? + 1..line.start + code.rfind("):")?;
    inside.contains(&usize::from(error.start())).then_some(inside)
}
