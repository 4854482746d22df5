//! Two versions of a text that differ only in comments and layout, and where each span of the one is in the other.

use ruff_python_ast::token::TokenKind;
use ruff_text_size::Ranged;

use crate::Span;
use crate::parse::{CELL_MARK, not_text, oversized, parse_part};

/// Each token that has a text of its own: its span in the old version, and its start in the new one.
pub struct Shift(Vec<(Span, u32)>);

/// None unless the whole text is parsed as it stands.
fn tokens(text: &str) -> Option<Vec<(TokenKind, Span)>> {
    if text.starts_with(CELL_MARK) || oversized(text.len() as u64).or_else(|| not_text(text)).is_some() {
        return None;
    }
    let parsed = parse_part(text, 0..text.len()).ok().filter(|parsed| parsed.errors().is_empty())?;
    let tokens = parsed.tokens().iter().filter(|token| !token.kind().is_trivia());
    Some(tokens.map(|token| (token.kind(), Span { start: token.start().into(), end: token.end().into() })).collect())
}

impl Shift {
    pub fn between(old: &str, new: &str) -> Option<Self> {
        let (before, after) = (tokens(old)?, tokens(new)?);
        let mut moves = Vec::new();
        for (&(kind, from), &(other, to)) in before.iter().zip(&after) {
            let range = |span: Span| span.start as usize..span.end as usize;
            let is_layout = matches!(kind, TokenKind::Newline | TokenKind::Indent | TokenKind::Dedent);
            if kind != other || (!is_layout && old[range(from)] != new[range(to)]) {
                return None;
            }
            moves.extend((!is_layout).then_some((from, to.start)));
        }
        (before.len() == after.len()).then_some(Self(moves))
    }

    /// None if the span starts or ends outside every token.
    pub fn apply(&self, span: Span) -> Option<Span> {
        if span == Span::default() {
            return Some(span);
        }
        let moved = |offset: u32, token: usize| {
            let &(old, start) = self.0.get(token)?;
            Some(start + offset.checked_sub(old.start)?)
        };
        let first = self.0.partition_point(|(token, _)| token.end <= span.start);
        let last = self.0.partition_point(|(token, _)| token.end < span.end);
        Some(Span { start: moved(span.start, first)?, end: moved(span.end, last)? })
    }
}
