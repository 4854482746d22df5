//! `match` statements. A pattern reads parts of its subject and binds names; whether it fits is not decided.

use ruff_python_ast::{self as ast, Pattern};

use smallvec::smallvec;

use super::conditions::{Blocks, Branches};
use super::{ANY_INT, Lowerer, span};
use crate::*;

impl Lowerer {
    pub(super) fn choose(&mut self, choice: &ast::StmtMatch) {
        let subject = match self.expression(&choice.subject) {
            named @ Operand::Local(_) => named,
            // Each case narrows the subject in its own way, which takes a variable.
            other => self.assign_hidden(other, span(&*choice.subject)),
        };
        let mut unmatched: Blocks = smallvec![self.graph().here()];
        let mut ends = Vec::new();
        for case in &choice.cases {
            let mut branches = Branches { yes: unmatched.clone(), no: unmatched };
            // Only a pattern that is nothing but classes rules them out for the later cases.
            if let Some((class, is_whole_test)) = self.classes(&case.pattern) {
                self.graph().open(branches.yes);
                let narrowed = self.narrow(span(&case.pattern), subject, class);
                branches = Branches { yes: narrowed.yes, no: if is_whole_test { narrowed.no } else { branches.no } };
            }
            unmatched = if case.pattern.is_irrefutable() { Blocks::new() } else { branches.no };
            ends.push(self.side(branches.yes, |this| {
                // The pattern may bind the subject's own name before it has read every part.
                let whole = this
                    .compute(span(&case.pattern), |copy| Op::Assign { target: Operand::Temp(copy), value: subject });
                this.pattern(&case.pattern, whole);
                if let Some(guard) = &case.guard {
                    let guarded = this.test(guard);
                    unmatched.extend(guarded.no);
                    this.graph().open(guarded.yes);
                }
                this.body(&case.body);
            }));
        }
        self.graph().open(ends.into_iter().chain(unmatched));
    }

    /// The classes that a pattern requires, and whether any instance of them matches.
    fn classes(&mut self, pattern: &Pattern) -> Option<(TypeExpression, bool)> {
        match pattern {
            Pattern::MatchAs(capture) => self.classes(capture.pattern.as_deref()?),
            Pattern::MatchClass(class) => {
                let mut parts = class
                    .arguments
                    .patterns
                    .iter()
                    .chain(class.arguments.keywords.iter().map(|keyword| &keyword.pattern));
                Some((self.type_expression(&class.cls), parts.all(Pattern::is_irrefutable)))
            }
            Pattern::MatchOr(alternatives) => {
                let each: Vec<_> = alternatives.patterns.iter().map(|one| self.classes(one)).collect::<Option<_>>()?;
                let is_whole_test = each.iter().all(|&(_, is_whole_test)| is_whole_test);
                Some((TypeExpression::Union(each.into_iter().map(|(class, _)| class).collect()), is_whole_test))
            }
            _ => None,
        }
    }

    /// Matches a part of the subject.
    fn inner_pattern(&mut self, pattern: &Pattern, part: Operand) {
        if let Some((class, _)) = self.classes(pattern) {
            self.emit(span(pattern), Op::Narrow { subject: part, class: Box::new(class), is_instance: true });
        }
        self.pattern(pattern, part);
    }

    fn pattern(&mut self, pattern: &Pattern, subject: Operand) {
        let at = span(pattern);
        match pattern {
            Pattern::MatchSingleton(_) | Pattern::MatchStar(_) => {}
            Pattern::MatchValue(literal) => {
                let right = self.expression(&literal.value);
                self.binary(at, Operator::Equal, subject, right);
            }
            Pattern::MatchAs(capture) => {
                capture.pattern.iter().for_each(|inner| self.pattern(inner, subject));
                self.capture(capture.name.as_ref(), subject);
            }
            Pattern::MatchOr(alternatives) => {
                let before = self.graph().here();
                let sides =
                    alternatives.patterns.iter().map(|one| self.side([before], |this| this.pattern(one, subject)));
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
                        std::cmp::Ordering::Equal => {
                            let window = u16::try_from(position).ok().map(Window::from);
                            let rest = self.compute(span(part), |result| Op::Slice { result, object: subject, window });
                            self.capture(part.as_match_star().and_then(|star| star.name.as_ref()), rest);
                        }
                        std::cmp::Ordering::Greater => self.item_pattern(part, subject, ANY_INT),
                    }
                }
            }
            Pattern::MatchMapping(mapping) => {
                let mut taken = Vec::new();
                for (key, part) in mapping.keys.iter().zip(&mapping.patterns) {
                    let key = self.expression(key);
                    taken.push(key);
                    self.item_pattern(part, subject, key);
                }
                if mapping.rest.is_some() {
                    let container = self.container(at, ContainerKind::Dict, Vec::new());
                    self.emit(at, Op::Merge { container, source: subject, except: taken.into() });
                    self.capture(mapping.rest.as_ref(), container);
                }
            }
            Pattern::MatchClass(class) => {
                self.expression(&class.cls);
                for (position, part) in (0..).zip(&class.arguments.patterns) {
                    let value = self.compute(span(part), |result| Op::MatchArgument { result, subject, position });
                    self.inner_pattern(part, value);
                }
                for keyword in &class.arguments.keywords {
                    let name = self.intern(&keyword.attr);
                    let read = |result| Op::GetAttribute { result, object: subject, name, is_import_path: false };
                    let value = self.compute(span(keyword), read);
                    self.inner_pattern(&keyword.pattern, value);
                }
            }
        }
    }

    fn item_pattern(&mut self, pattern: &Pattern, object: Operand, key: Operand) {
        let item = self.compute(span(pattern), |result| Op::GetItem { result, object, key });
        self.inner_pattern(pattern, item);
    }

    fn capture(&mut self, name: Option<&ast::Identifier>, value: Operand) {
        if let Some(name) = name {
            self.assign_name(name, value, span(name));
        }
    }
}
