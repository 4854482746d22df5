//! Two versions of a text that differ only in comments, docstrings and layout, and where each span has moved.

use ruff_python_ast::token::TokenKind;
use ruff_text_size::Ranged;

use crate::Span;
use crate::parse::{CELL_MARK, not_text, oversized, parse_part};

/// Each token that has a text of its own: its span in the old version, and in the new one.
pub struct Shift(Vec<(Span, Span)>);

/// None unless the whole text is parsed as it stands.
fn tokens(text: &str) -> Option<Vec<(TokenKind, Span)>> {
    if text.starts_with(CELL_MARK) || oversized(text.len() as u64).or_else(|| not_text(text)).is_some() {
        return None;
    }
    let parsed = parse_part(text, 0..text.len()).ok().filter(|parsed| parsed.errors().is_empty())?;
    let tokens = parsed.tokens().iter().filter(|token| !token.kind().is_trivia());
    Some(tokens.map(|token| (token.kind(), Span { start: token.start().into(), end: token.end().into() })).collect())
}

fn is_layout(kind: TokenKind) -> bool {
    matches!(kind, TokenKind::Newline | TokenKind::Indent | TokenKind::Dedent)
}

/// Whether a token is a string that is a whole line of its own. That is lowered to nothing.
fn is_docstring(tokens: &[(TokenKind, Span)], index: usize) -> bool {
    let starts_line = tokens[..index].last().is_none_or(|&(before, _)| is_layout(before));
    starts_line && matches!(tokens[index..], [(TokenKind::String, _), (TokenKind::Newline, _), ..])
}

impl Shift {
    pub fn between(old: &str, new: &str) -> Option<Self> {
        let (before, after) = (tokens(old)?, tokens(new)?);
        let mut moves = Vec::new();
        for (index, (&(kind, from), &(other, to))) in before.iter().zip(&after).enumerate() {
            let range = |span: Span| span.start as usize..span.end as usize;
            // Bytes are an expression like any other.
            let is_text = |text: &str| !text.trim_start_matches(['r', 'R']).starts_with(['b', 'B']);
            let (old, new) = (&old[range(from)], &new[range(to)]);
            let may_differ = is_layout(kind) || (is_docstring(&before, index) && is_text(old) && is_text(new));
            if kind != other || (old != new && !may_differ) {
                return None;
            }
            moves.extend((!is_layout(kind)).then_some((from, to)));
        }
        (before.len() == after.len()).then_some(Self(moves))
    }

    /// None if the span starts or ends outside every token.
    pub fn apply(&self, span: Span) -> Option<Span> {
        if span == Span::default() {
            return Some(span);
        }
        let moved = |offset: u32, token: usize| {
            let &(old, new) = self.0.get(token)?;
            if offset == old.end { Some(new.end) } else { Some(new.start + offset.checked_sub(old.start)?) }
        };
        let first = self.0.partition_point(|(token, _)| token.end <= span.start);
        let last = self.0.partition_point(|(token, _)| token.end < span.end);
        Some(Span { start: moved(span.start, first)?, end: moved(span.end, last)? })
    }
}
