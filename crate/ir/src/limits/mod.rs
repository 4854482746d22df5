//! Refuses code so deep that parsing it, or merely dropping its tree, would overflow the stack.
//!
//! The parser has no limit of its own, so the depth is estimated from the tokens first.

mod scan;

use std::mem::take;

use ruff_python_ast::token::TokenKind as Token;
use ruff_python_parser::{Mode, lexer::lex};

/// Levels of brackets, or of indentation.
pub const MAX_NESTING: usize = 200;
/// Operators, attributes, calls and subscripts on one path through an expression.
pub const MAX_CHAIN: usize = 1000;

/// The inside of one bracket, or the statement itself. Its expression is read as a sum of terms, and a term as a product
/// of factors: a path through it enters only one of each.
#[derive(Default)]
struct Level {
    /// Links above every term: the sum's operators, and whatever takes all that follows it, such as `not`.
    links: usize,
    /// The longest chain in an earlier term.
    terms: usize,
    /// The operators of the term being read.
    products: usize,
    /// The longest chain in an earlier factor of that term.
    factors: usize,
    /// Attributes, calls, subscripts, signs and powers of the factor being read.
    trailers: usize,
    /// The longest chain in a bracket of that factor.
    inner: usize,
    /// The longest chain among the earlier expressions of this level.
    earlier: usize,
    /// Lambdas whose parameters are being read: their commas do not end the expression.
    open_lambdas: usize,
    /// The links up to the last `yield`, which takes all that follows it, commas too.
    yielded: usize,
}

impl Level {
    fn chain(&self) -> usize {
        self.links + self.terms.max(self.products + self.factors.max(self.trailers + self.inner))
    }

    fn longest(&self) -> usize {
        self.earlier.max(self.chain())
    }

    fn end_factor(&mut self) {
        self.factors = self.factors.max(take(&mut self.trailers) + take(&mut self.inner));
    }

    fn end_term(&mut self) {
        self.end_factor();
        self.terms = self.terms.max(take(&mut self.products) + take(&mut self.factors));
    }

    /// All that follows is its operand, and so lies below the operators that wait for one.
    fn open(&mut self) {
        self.links += take(&mut self.products) + take(&mut self.trailers) + 1;
    }

    /// The next expression starts below so many links.
    fn restart(&mut self, links: usize) {
        let (earlier, open_lambdas, yielded) = (self.longest(), self.open_lambdas, self.yielded);
        *self = Self { earlier, links, open_lambdas, yielded, ..Self::default() };
    }
}

/// Names the limit that the text exceeds, if any.
pub(crate) fn exceeded(text: &str) -> Option<String> {
    if scan::is_surely_within_limits(text) { None } else { exceeded_by_tokens(text) }
}

fn closer_of(opener: Token) -> Token {
    match opener {
        Token::Lpar => Token::Rpar,
        Token::Lsqb => Token::Rsqb,
        _ => Token::Rbrace,
    }
}

/// Whether an expression may end with this token.
fn is_operand(last: Token) -> bool {
    let is_literal = matches!(last, Token::Int | Token::Float | Token::Complex | Token::String | Token::FStringEnd);
    is_literal || last.is_singleton() || matches!(last, Token::Name | Token::Rpar | Token::Rsqb | Token::Rbrace)
}

/// Or a list of them.
fn is_complete(last: Token) -> bool {
    is_operand(last) || last == Token::Comma
}

fn is_comparison(token: Token) -> bool {
    use Token::*;
    matches!(token, EqEqual | NotEqual | Less | LessEqual | Greater | GreaterEqual)
}

fn exceeded_by_tokens(text: &str) -> Option<String> {
    let mut lexer = lex(text, Mode::Module);
    let mut enclosing: Vec<(Level, Token)> = Vec::new();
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
                // `.name(...)` is one link, which the dot has counted. An f-string's fields are side by side.
                level.trailers += usize::from(previous[0] != Token::Dot && token != Token::Lbrace);
                enclosing.push((take(&mut level), closer_of(token)));
            }
            Token::Rpar | Token::Rsqb | Token::Rbrace => {
                // The parser skips one of the wrong kind, and stays inside.
                if let Some((outer, _)) = enclosing.pop_if(|(_, closer)| *closer == token) {
                    level = Level { inner: outer.inner.max(level.longest()), ..outer };
                }
            }
            // An unclosed bracket hides the ends of lines from the lexer, but the parser recovers at these.
            // Where it needs an operand, it takes them for names instead.
            Token::Def | Token::Class | Token::Return | Token::Import if is_complete(previous[1]) => {
                enclosing.clear();
                level = Level::default();
            }
            Token::Lambda => {
                level.open_lambdas += 1;
                level.open();
            }
            Token::Colon if level.open_lambdas > 0 => level.open_lambdas -= 1,
            Token::Comma if level.open_lambdas > 0 => {}
            Token::Comma => level.restart(level.yielded),
            // The parameters of a lambda that lacks its colon go on past the end of a statement.
            Token::Semi | Token::Newline => {
                level.yielded = 0;
                level.restart(level.open_lambdas);
            }
            Token::Yield => {
                level.open();
                level.yielded = level.links;
            }
            Token::If if matches!(previous[1], Token::Newline | Token::Indent | Token::Dedent) => {}
            Token::If | Token::Not | Token::Await | Token::ColonEqual | Token::For | Token::As | Token::Async => {
                level.open()
            }
            Token::Dot | Token::Tilde => level.trailers += 1,
            Token::Plus | Token::Minus if !is_operand(previous[1]) => level.trailers += 1,
            _ if token.as_binary_operator().is_some() && !is_operand(previous[1]) => level.open(),
            Token::DoubleStar => level.trailers += 1,
            Token::Star | Token::Slash | Token::DoubleSlash | Token::Percent | Token::At => {
                level.end_factor();
                level.products += 1;
            }
            _ if token.as_binary_operator().is_some() => {
                level.end_term();
                level.links += 1;
            }
            // These join any number of operands in one node.
            _ if is_operand(previous[1]) && (token.as_bool_operator().is_some() || is_comparison(token)) => {
                level.end_term()
            }
            _ => {}
        }
        if enclosing.len().max(indentation) > MAX_NESTING {
            return Some(format!("the code nests deeper than the limit of {MAX_NESTING} levels"));
        }
        if level.chain() > MAX_CHAIN {
            return Some(format!("an expression chains more than the limit of {MAX_CHAIN} links"));
        }
        previous = [previous[1], token];
    }
}

#[cfg(test)]
mod tests {
    use ruff_python_ast::visitor::{Visitor, walk_expr, walk_stmt};
    use ruff_python_ast::{Expr, Stmt};
    use ruff_python_parser::parse_unchecked;

    use super::*;

    const FAR: usize = 2 * MAX_CHAIN;

    #[test]
    fn broken_code_that_the_parser_would_nest_is_refused() {
        for unit in
            ["async ", "a if ", "yield a, ", "[ class ", "{ return ", "** def ", "lambda; ", "{ class ] ", "lambda\n"]
        {
            assert!(exceeded(&unit.repeat(FAR)).is_some(), "{unit}");
        }
    }

    #[test]
    fn wide_code_is_not_deep() {
        let (template, items) = (format!("f'{}'", "{a} ".repeat(FAR)), format!("yield {}", "a.b, ".repeat(FAR)));
        let half_typed = format!("print(\n{}", "def f(a):\n    return a.b(a)\n".repeat(FAR));
        assert_eq!([template, items, half_typed].map(|text| exceeded(&text)), [None, None, None]);
    }

    #[test]
    fn only_one_term_of_a_sum_counts() {
        let joined = |unit: &str, count| format!("x = {}1", unit.repeat(count));
        for unit in ["a * b.c ** 2 * f(d) + ", "-a * -b - ", "a.b == c.d or "] {
            assert_eq!(exceeded(&joined(unit, MAX_CHAIN - 10)), None, "{unit}");
        }
        for unit in ["a * b + ", "a.b * ", "a ** ", "- - - not a + ", "a * a * a * * a + "] {
            assert!(exceeded(&joined(unit, MAX_CHAIN + 1)).is_some(), "{unit}");
        }
        assert!(exceeded(&joined("- - - not a + ", MAX_CHAIN / 3)).is_some());
    }

    #[derive(Default)]
    struct Depth {
        here: usize,
        most: usize,
    }

    impl Depth {
        fn below(&mut self, walk: impl FnOnce(&mut Self)) {
            (self.here, self.most) = (self.here + 1, self.most.max(self.here + 1));
            walk(self);
            self.here -= 1;
        }
    }

    impl Visitor<'_> for Depth {
        fn visit_stmt(&mut self, statement: &Stmt) {
            self.below(|depth| walk_stmt(depth, statement));
        }

        fn visit_expr(&mut self, expression: &Expr) {
            self.below(|depth| walk_expr(depth, expression));
        }
    }

    /// `DEEP_TEXTS=20000 cargo test --release -p callscope-ir shallow` searches for longer.
    #[test]
    fn whatever_is_let_through_parses_to_a_shallow_tree() {
        let words = "a|a|1|,|:|;|if|else|for|in|while|with|as|try|except|lambda|yield|from|await|async|not|and|is|<|=|\
            *|**|@|+|-|.|def|class|return|import|del|match|case|type|assert|(|)|[|]|{|}|f'{|}'|!|->|:=|\n|\n ";
        let words = Vec::from_iter(words.split('|'));
        let search = move || {
            let (mut random, mut too_deep) = (fastrand::Rng::with_seed(8), Vec::new());
            for _ in 0..std::env::var("DEEP_TEXTS").map_or(20, |count| count.parse().unwrap()) {
                let unit = Vec::from_iter((0..random.usize(1..5)).map(|_| words[random.usize(..words.len())]));
                let (text, mut depth) = ((unit.join(" ") + " ").repeat(FAR), Depth::default());
                if exceeded(&text).is_none() {
                    let module = parse_unchecked(&text, Mode::Module.into()).into_syntax().expect_module();
                    depth.visit_body(&module.body);
                }
                if depth.most >= FAR {
                    too_deep.push(unit.join(" "));
                }
            }
            assert_eq!(too_deep, [""; 0]);
        };
        std::thread::Builder::new().stack_size(256 << 20).spawn(search).unwrap().join().unwrap();
    }
}
