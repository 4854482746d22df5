//! `match` statements. A pattern reads parts of its subject and binds names; whether it fits is not decided.

use ruff_python_ast::{self as ast, Pattern};

use smallvec::smallvec;

use super::conditions::{Branches, Exits};
use super::graph::Exit;
use super::{ANY_INT, Lowerer, UNKNOWN, span};
use crate::*;

impl Lowerer {
    pub(super) fn choose(&mut self, choice: &ast::StmtMatch) {
        let subject = match self.expression(&choice.subject) {
            named @ Operand::Local(_) => named,
            // Each case narrows the subject in its own way, which takes a variable.
            other => self.assign_hidden(other, span(&*choice.subject)),
        };
        let mut unmatched: Exits = smallvec![self.graph().here().into()];
        let mut ends = Vec::new();
        for case in &choice.cases {
            let mut branches = Branches { yes: unmatched.clone(), no: unmatched };
            // Only a pattern that is nothing but its test rules anything out for the later cases.
            if let Some((question, is_whole_test)) = self.question(&case.pattern) {
                self.graph().open(branches.yes);
                let narrowed = self.ask(Test { subject, question });
                branches = Branches { yes: narrowed.yes, no: if is_whole_test { narrowed.no } else { branches.no } };
            }
            unmatched = if case.pattern.is_irrefutable() { Exits::new() } else { branches.no };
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
        self.graph().open(ends.into_iter().map(Exit::from).chain(unmatched));
    }

    /// What a pattern requires, and whether all that has it matches.
    fn question(&mut self, pattern: &Pattern) -> Option<(Question, bool)> {
        let of_class = |(class, is_whole_test)| (Question::IsInstance(class, UNKNOWN), is_whole_test);
        self.classes(pattern).map(of_class).or_else(|| Some((Question::IsOneOf(self.strings(pattern)?.into()), true)))
    }

    fn strings(&mut self, pattern: &Pattern) -> Option<Vec<Name>> {
        match pattern {
            Pattern::MatchAs(capture) => self.strings(capture.pattern.as_deref()?),
            Pattern::MatchValue(literal) => Some(vec![self.string(&literal.value)?]),
            Pattern::MatchOr(alternatives) => {
                Some(alternatives.patterns.iter().map(|one| self.strings(one)).collect::<Option<Vec<_>>>()?.concat())
            }
            _ => None,
        }
    }

    /// The classes that a pattern requires, and whether any instance of them matches.
    fn classes(&mut self, pattern: &Pattern) -> Option<(TypeExpression, bool)> {
        match pattern {
            Pattern::MatchAs(capture) => self.classes(capture.pattern.as_deref()?),
            Pattern::MatchSingleton(one) if one.value == ast::Singleton::None => Some((TypeExpression::None, true)),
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
    fn inner_pattern(&mut self, pattern: &Pattern, mut part: Operand) {
        if let Some((question, _)) = self.question(pattern) {
            part = self.assign_hidden(part, span(pattern));
            let matched = self.ask(Test { subject: part, question }).yes;
            self.graph().open(matched);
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
