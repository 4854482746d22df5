//! Names and attributes.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr};

use super::{Binding, HOLE, Mention, Path, Reader};
use crate::lower::span;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Value,
    Callee,
    /// Its sentences are for people to read, and name nothing.
    Prose,
}

/// The sentences among their arguments are prose.
const SPEAKERS: &[&str] = &[
    "_",
    "critical",
    "debug",
    "deprecated",
    "echo",
    "error",
    "exception",
    "gettext",
    "gettext_lazy",
    "info",
    "ngettext",
    "print",
    "warn",
    "warning",
];
/// They assign or delete an attribute by any name.
const STORERS: &[&str] = &["__delattr__", "__delete__", "__set__", "__setattr__", "delattr", "fdel", "fset", "setattr"];
const PROSE_KEYWORDS: &[&str] = &["description", "doc", "help", "help_text", "hint", "message", "msg"];

pub(super) type Pending<'a> = Vec<(&'a Expr, Role)>;

/// `c`, for `c` and for `a.b.c`.
pub(super) fn last_name(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Name(name) => Some(&name.id),
        Expr::Attribute(attribute) => Some(&attribute.attr),
        _ => None,
    }
}

/// What a run of attributes starts from, and the attributes, last first.
fn unwind(mut expression: &Expr) -> (&Expr, Vec<&ast::ExprAttribute>) {
    let mut attributes = Vec::new();
    while let Expr::Attribute(attribute) = expression {
        attributes.push(attribute);
        expression = &attribute.value;
    }
    (expression, attributes)
}

pub(super) fn path_of(expression: &Expr) -> Option<Path> {
    let (root, attributes) = unwind(expression);
    let rest = attributes.iter().rev().map(|attribute| attribute.attr.as_str());
    Some([root.as_name_expr()?.id.as_str()].into_iter().chain(rest).map(Into::into).collect())
}

/// Collects the expressions directly within another.
struct Children<'p, 'a>(&'p mut Pending<'a>, Role);

impl<'a> Visitor<'a> for Children<'_, 'a> {
    fn visit_expr(&mut self, expression: &'a Expr) {
        self.0.push((expression, self.1));
    }
}

impl Reader<'_> {
    pub(super) fn expression(&mut self, expression: &Expr, role: Role) {
        // A loop, since a chain can be far longer than the stack is deep.
        let mut pending = vec![(expression, role)];
        while let Some((expression, role)) = pending.pop() {
            let inner = if role == Role::Prose { Role::Prose } else { Role::Value };
            match expression {
                Expr::Name(name) if !name.ctx.is_load() => self.bind(&name.id, Binding::Value),
                Expr::Name(_) | Expr::Attribute(_) => self.name(expression, role, &mut pending),
                Expr::Call(call) => self.call(call, role, &mut pending),
                _ if self.string(expression, inner, &mut pending) => {}
                _ => {
                    match expression {
                        Expr::Lambda(lambda) => (lambda.parameters.iter().flat_map(|parameters| parameters.iter()))
                            .for_each(|parameter| self.bind(parameter.name(), Binding::Value)),
                        Expr::Subscript(item) => self.note_item(item),
                        _ => {}
                    }
                    visitor::walk_expr(&mut Children(&mut pending, inner), expression)
                }
            }
        }
    }

    fn name<'a>(&mut self, expression: &'a Expr, role: Role, pending: &mut Pending<'a>) {
        let (root, attributes) = unwind(expression);
        let is_called = role == Role::Callee;
        self.note_special_names(root, &attributes);
        if let Some(stored) = attributes.first().filter(|last| !last.ctx.is_load()) {
            self.note(Mention::Store(stored.attr.as_str().into()), span(expression));
        } else if last_name(expression).is_some_and(|name| STORERS.contains(&name)) {
            self.note(Mention::Store(HOLE.to_string().into()), span(expression));
        }
        if let Some(path) = path_of(expression) {
            return self.note(Mention::Path { path, is_called }, span(expression));
        }
        for (position, attribute) in attributes.into_iter().enumerate() {
            let (name, is_called) = (attribute.attr.as_str().into(), is_called && position == 0);
            self.note(Mention::Attribute { name, is_called }, span(attribute));
        }
        pending.push((root, Role::Value));
    }

    fn call<'a>(&mut self, call: &'a ast::ExprCall, role: Role, pending: &mut Pending<'a>) {
        self.note_reflection(call, role == Role::Callee);
        let is_speech = role == Role::Prose || last_name(&call.func).is_some_and(|name| SPEAKERS.contains(&name));
        let inner = if is_speech { Role::Prose } else { Role::Value };
        if !self.string_call(call, inner) {
            pending.push((&call.func, Role::Callee));
        }
        pending.extend(call.arguments.args.iter().map(|argument| (argument, inner)));
        for keyword in &call.arguments.keywords {
            // A keyword often ends up as the name in a `setattr` or `getattr`.
            if let Some(name) = &keyword.arg {
                self.note(Mention::Attribute { name: name.as_str().into(), is_called: false }, span(keyword));
            }
            let is_prose = keyword.arg.as_deref().is_some_and(|name| PROSE_KEYWORDS.contains(&name));
            pending.push((&keyword.value, if is_prose { Role::Prose } else { inner }));
        }
    }
}
