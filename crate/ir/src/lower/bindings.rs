//! Finds the names that a scope binds. Python decides this before the scope runs, and so must we.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Comprehension, ExceptHandler, Expr, ExprContext, Pattern, Stmt};

#[derive(Default)]
pub(super) struct Bindings<'a> {
    pub bound: Vec<&'a str>,
    pub globals: Vec<&'a str>,
    pub nonlocals: Vec<&'a str>,
    pub has_walrus: bool,
}

impl<'a> Bindings<'a> {
    pub fn body(&mut self, body: &'a [Stmt]) {
        self.visit_body(body);
    }

    pub fn expression(&mut self, expression: &'a Expr) {
        self.visit_expr(expression);
    }
}

impl<'a> Visitor<'a> for Bindings<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => {
                self.bound.push(&function.name);
                function.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
                self.visit_parameters(&function.parameters);
            }
            Stmt::ClassDef(class) => {
                self.bound.push(&class.name);
                class.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
                class.arguments.iter().for_each(|arguments| self.visit_arguments(arguments));
            }
            Stmt::Import(import) => self.bound.extend(import.names.iter().map(super::imports::bound_name)),
            Stmt::ImportFrom(import) => {
                self.bound.extend(import.names.iter().map(super::imports::bound_name).filter(|&name| name != "*"));
            }
            Stmt::Global(global) => self.globals.extend(global.names.iter().map(|name| name.as_str())),
            Stmt::Nonlocal(nonlocal) => self.nonlocals.extend(nonlocal.names.iter().map(|name| name.as_str())),
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        // A loop, since a chain can be far longer than the stack is deep.
        let mut pending = Vec::new();
        let mut next = Some(expression);
        while let Some(expression) = next {
            match expression {
                Expr::Name(name) if matches!(name.ctx, ExprContext::Store | ExprContext::Del) => {
                    self.bound.push(&name.id)
                }
                Expr::Tuple(tuple) if !tuple.ctx.is_load() => visitor::walk_expr(self, expression),
                Expr::List(list) if !list.ctx.is_load() => visitor::walk_expr(self, expression),
                Expr::Starred(starred) => pending.push(&*starred.value),
                _ if !self.has_walrus => {}
                Expr::Lambda(lambda) => {
                    lambda.parameters.iter().for_each(|parameters| self.visit_parameters(parameters))
                }
                Expr::Attribute(attribute) => pending.push(&attribute.value),
                Expr::Subscript(subscript) => pending.extend([&*subscript.slice, &*subscript.value]),
                Expr::BinOp(binary) => pending.extend([&*binary.right, &*binary.left]),
                Expr::Call(call) => {
                    self.visit_arguments(&call.arguments);
                    pending.push(&call.func);
                }
                _ => visitor::walk_expr(self, expression),
            }
            next = pending.pop();
        }
    }

    fn visit_comprehension(&mut self, clause: &'a Comprehension) {
        self.visit_expr(&clause.iter);
        clause.ifs.iter().for_each(|condition| self.visit_expr(condition));
    }

    fn visit_except_handler(&mut self, handler: &'a ExceptHandler) {
        let ExceptHandler::ExceptHandler(clause) = handler;
        self.bound.extend(clause.name.as_deref());
        visitor::walk_except_handler(self, handler);
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        match pattern {
            Pattern::MatchAs(capture) => self.bound.extend(capture.name.as_deref()),
            Pattern::MatchStar(star) => self.bound.extend(star.name.as_deref()),
            Pattern::MatchMapping(mapping) => self.bound.extend(mapping.rest.as_deref()),
            _ => {}
        }
        visitor::walk_pattern(self, pattern);
    }
}
