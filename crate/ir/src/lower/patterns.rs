//! `match` statements. A pattern reads parts of its subject and binds names; whether it fits is not decided.

use ruff_python_ast::{self as ast, Pattern};

use super::{ANY_INT, Lowerer, UNKNOWN, span};
use crate::*;

impl Lowerer {
    pub(super) fn choose(&mut self, choice: &ast::StmtMatch) {
        let subject = self.snapshot(&choice.subject);
        let before = self.graph().here();
        let mut ends = Vec::new();
        for case in &choice.cases {
            ends.push(self.side(before, |this| {
                this.pattern(&case.pattern, subject);
                case.guard.iter().for_each(|guard| this.condition(guard));
                this.body(&case.body);
            }));
        }
        if !choice.cases.iter().any(|case| case.guard.is_none() && case.pattern.is_irrefutable()) {
            ends.push(before);
        }
        self.graph().open(ends);
    }

    fn pattern(&mut self, pattern: &Pattern, subject: Operand) {
        let at = span(pattern);
        match pattern {
            Pattern::MatchSingleton(_) => {}
            Pattern::MatchValue(literal) => {
                let right = self.expression(&literal.value);
                self.binary(at, Operator::Equal, subject, right);
            }
            Pattern::MatchAs(capture) => {
                capture.pattern.iter().for_each(|inner| self.pattern(inner, subject));
                self.capture(capture.name.as_ref(), subject);
            }
            Pattern::MatchStar(star) => {
                let rest = self.compute(at, |result| Op::Slice { result, object: subject, window: None });
                self.capture(star.name.as_ref(), rest);
            }
            Pattern::MatchOr(alternatives) => {
                let before = self.graph().here();
                let sides =
                    alternatives.patterns.iter().map(|one| self.side(before, |this| this.pattern(one, subject)));
                let ends: Vec<_> = sides.collect();
                self.graph().open(ends);
            }
            Pattern::MatchSequence(sequence) => {
                let star = sequence.patterns.iter().position(Pattern::is_match_star).unwrap_or(usize::MAX);
                for (position, part) in sequence.patterns.iter().enumerate() {
                    match position.cmp(&star) {
                        std::cmp::Ordering::Less => {
                            self.item_pattern(part, subject, super::collections::index(position))
                        }
                        std::cmp::Ordering::Equal => self.pattern(part, subject),
                        std::cmp::Ordering::Greater => self.item_pattern(part, subject, ANY_INT),
                    }
                }
            }
            Pattern::MatchMapping(mapping) => {
                for (key, part) in mapping.keys.iter().zip(&mapping.patterns) {
                    let key = self.expression(key);
                    self.item_pattern(part, subject, key);
                }
                self.capture(mapping.rest.as_ref(), subject);
            }
            Pattern::MatchClass(class) => {
                self.expression(&class.cls);
                class.arguments.patterns.iter().for_each(|part| self.pattern(part, UNKNOWN));
                for keyword in &class.arguments.keywords {
                    let name = self.intern(&keyword.attr);
                    let read = |result| Op::GetAttribute { result, object: subject, name, is_import_path: false };
                    let value = self.compute(span(keyword), read);
                    self.pattern(&keyword.pattern, value);
                }
            }
        }
    }

    fn item_pattern(&mut self, pattern: &Pattern, object: Operand, key: Operand) {
        let item = self.compute(span(pattern), |result| Op::GetItem { result, object, key });
        self.pattern(pattern, item);
    }

    fn capture(&mut self, name: Option<&ast::Identifier>, value: Operand) {
        if let Some(name) = name {
            self.assign_name(name, value, span(name));
        }
    }
}
