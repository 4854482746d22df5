//! Refuses code so deep that parsing it, or merely dropping its tree, would overflow the stack.
//!
//! The parser has no limit of its own, so the depth is estimated from the tokens first.

mod scan;

use ruff_python_ast::token::TokenKind as Token;
use ruff_python_parser::{Mode, lexer::lex};

/// Levels of brackets, or of indentation.
pub const MAX_NESTING: usize = 200;
/// Operators, attributes, calls and subscripts on one path through an expression.
pub const MAX_CHAIN: usize = 1000;

/// The inside of one bracket, or the statement itself.
#[derive(Default)]
struct Level {
    /// Links of the expression being read.
    links: usize,
    /// The longest chain in a bracket of that expression.
    inner: usize,
    /// The longest chain among the earlier expressions of this level.
    earlier: usize,
    /// Lambdas whose parameters are being read: their commas do not end the expression.
    open_lambdas: usize,
}

impl Level {
    fn longest(&self) -> usize {
        self.earlier.max(self.links + self.inner)
    }
}

/// Names the limit that the text exceeds, if any.
pub(crate) fn exceeded(text: &str) -> Option<String> {
    if scan::is_surely_within_limits(text) { None } else { exceeded_by_tokens(text) }
}

fn exceeded_by_tokens(text: &str) -> Option<String> {
    let mut lexer = lex(text, Mode::Module);
    let mut enclosing: Vec<Level> = Vec::new();
    let mut level = Level::default();
    let mut indentation = 0usize;
    let mut previous = [Token::Newline; 2];
    loop {
        let token = lexer.next_token();
        match token {
            Token::EndOfFile => return None,
            Token::Comment | Token::NonLogicalNewline => continue,
            Token::Indent => indentation += 1,
            Token::Dedent => indentation = indentation.saturating_sub(1),
            Token::Lpar | Token::Lsqb | Token::Lbrace => {
                // `.name(...)` is one link, which the dot has counted.
                level.links += usize::from(previous[0] != Token::Dot);
                enclosing.push(std::mem::take(&mut level));
            }
            Token::Rpar | Token::Rsqb | Token::Rbrace => {
                if let Some(outer) = enclosing.pop() {
                    level = Level { inner: outer.inner.max(level.longest()), ..outer };
                }
            }
            // An unclosed bracket hides the ends of lines from the lexer, but the parser recovers at these.
            Token::Def | Token::Class | Token::Return | Token::Import if previous[1] != Token::Dot => {
                enclosing.clear();
                level = Level::default();
            }
            Token::Lambda => {
                level.open_lambdas += 1;
                level.links += 1;
            }
            Token::Colon if level.open_lambdas > 0 => level.open_lambdas -= 1,
            Token::Comma if level.open_lambdas > 0 => {}
            Token::Comma | Token::Semi | Token::Newline => {
                level = Level { earlier: level.longest(), ..Level::default() }
            }
            Token::Dot | Token::Else | Token::Not | Token::Await | Token::Yield | Token::Tilde | Token::ColonEqual => {
                level.links += 1;
            }
            Token::For | Token::As => level.links += 1,
            _ if token.as_binary_operator().is_some() => level.links += 1,
            _ => {}
        }
        if enclosing.len().max(indentation) > MAX_NESTING {
            return Some(format!("the code nests deeper than the limit of {MAX_NESTING} levels"));
        }
        if level.links + level.inner > MAX_CHAIN {
            return Some(format!("an expression chains more than the limit of {MAX_CHAIN} links"));
        }
        previous = [previous[1], token];
    }
}
