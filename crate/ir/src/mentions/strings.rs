//! Strings, with a hole for each part that is computed.

use ruff_python_ast::{self as ast, Expr, Operator};

use super::expressions::{Pending, Role};
use super::{HOLE, Mention, Reader};
use crate::Span;
use crate::lower::span;

/// Where `%s`, `%(name)s`, `{}` and `{name}` stand in a text.
fn fields(text: &str) -> Vec<std::ops::Range<usize>> {
    let is_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let ends = text.match_indices(['%', '{']).filter_map(|(start, opener)| {
        let rest = &text[start + 1..];
        let after = match opener {
            "{" => rest.trim_start_matches(is_name).strip_prefix('}'),
            _ => (rest.strip_prefix('(').and_then(|rest| rest.trim_start_matches(is_name).strip_prefix(')')))
                .unwrap_or(rest)
                .strip_prefix(['s', 'd', 'i']),
        };
        Some(start..text.len() - after?.len())
    });
    ends.collect()
}

impl Reader<'_> {
    /// What an expression is as a part of a string.
    fn part(&self, expression: &Expr) -> String {
        let module = self.source.module.as_str();
        match expression {
            Expr::StringLiteral(text) => text.value.to_str().to_owned(),
            Expr::Name(name) if name.id == "__name__" || (name.id == "__package__" && self.source.is_package) => {
                module.to_owned()
            }
            Expr::Name(name) if name.id == "__package__" => module.rsplit_once('.').unwrap_or_default().0.to_owned(),
            _ => HOLE.to_string(),
        }
    }

    /// A text with its fields filled by the values, if there is one for each, and else by holes.
    fn filled(&self, text: &str, values: &[Expr]) -> String {
        let (fields, mut filled, mut end) = (fields(text), String::new(), 0);
        let is_in_order = fields.len() == values.len() && fields.iter().all(|field| field.len() == 2);
        for (position, field) in fields.into_iter().enumerate() {
            filled += &text[end..field.start];
            filled += &if is_in_order { self.part(&values[position]) } else { HOLE.to_string() };
            end = field.end;
        }
        filled + &text[end..]
    }

    /// The string that an expression gives, if its form shows that. The expressions within it are added to `parts`.
    pub(super) fn text_of<'a>(&self, expression: &'a Expr, parts: &mut Vec<&'a Expr>) -> Option<String> {
        match expression {
            Expr::StringLiteral(text) => Some(self.filled(text.value.to_str(), &[])),
            Expr::FString(string) => {
                let mut text = String::new();
                for piece in &string.value {
                    let ast::FStringPart::FString(piece) = piece else {
                        text += piece.as_literal().map_or("", |literal| &literal.value);
                        continue;
                    };
                    for element in &piece.elements {
                        text += element.as_literal().map_or("", |literal| &literal.value);
                        let Some(field) = element.as_interpolation() else { continue };
                        text += &self.part(&field.expression);
                        let nested = field.format_spec.iter().flat_map(|spec| spec.elements.interpolations());
                        parts.extend([field].into_iter().chain(nested).map(|field| &*field.expression));
                    }
                }
                Some(text)
            }
            Expr::BinOp(ast::ExprBinOp { op: Operator::Mod, left, right, .. }) => {
                let text = left.as_string_literal_expr()?.value.to_str();
                parts.push(right);
                Some(self.filled(text, right.as_tuple_expr().map_or(std::slice::from_ref(right), |tuple| &tuple.elts)))
            }
            Expr::BinOp(ast::ExprBinOp { op: Operator::Add, .. }) => {
                let mut first = expression;
                while let Expr::BinOp(ast::ExprBinOp { op: Operator::Add, left, right, .. }) = first {
                    parts.push(right);
                    first = left;
                }
                parts.push(first);
                let text = String::from_iter(parts.iter().rev().map(|part| self.part(part)));
                parts.retain(|part| !part.is_string_literal_expr());
                Some(text)
            }
            Expr::Call(call) => self.text_of_call(call),
            _ => None,
        }
    }

    fn text_of_call(&self, call: &ast::ExprCall) -> Option<String> {
        let method = call.func.as_attribute_expr()?;
        let text = method.value.as_string_literal_expr()?.value.to_str();
        let items = match (method.attr.as_str(), &*call.arguments.args) {
            ("format", values) => return Some(self.filled(text, values)),
            ("join", [Expr::List(list)]) => &list.elts,
            ("join", [Expr::Tuple(tuple)]) => &tuple.elts,
            _ => return None,
        };
        Some(Vec::from_iter(items.iter().map(|item| self.part(item))).join(text))
    }

    /// Returns whether it was a string.
    pub(super) fn string<'a>(&mut self, expression: &'a Expr, role: Role, pending: &mut Pending<'a>) -> bool {
        let mut parts = Vec::new();
        let Some(text) = self.text_of(expression, &mut parts) else { return false };
        self.note_text(text, role, span(expression));
        pending.extend(parts.into_iter().map(|part| (part, role)));
        true
    }

    /// Returns whether it was `"...".format(...)` or `"...".join([...])`.
    pub(super) fn string_call(&mut self, call: &ast::ExprCall, role: Role) -> bool {
        self.text_of_call(call).map(|text| self.note_text(text, role, span(call))).is_some()
    }

    fn note_text(&mut self, text: String, role: Role, span: Span) {
        // A field such as `{0.name}` reads an attribute even in a sentence.
        let is_sentence = role == Role::Prose && text.contains(' ') && !text.contains('{');
        if !is_sentence && text.contains(char::is_alphabetic) {
            self.note(Mention::Text(text.into()), span);
        }
    }
}
