//! Simple statements, and the dispatch to all others.

use ruff_python_ast::{self as ast, Expr, Stmt};

use super::expressions::is_scalar_literal;
use super::graph::Jump;
use super::{Lowerer, NONE, UNKNOWN, span};
use crate::*;

impl Lowerer {
    pub(super) fn body(&mut self, body: &[Stmt]) {
        for statement in body {
            if self.open.len() == 1 {
                self.note_exports(statement);
            }
            self.statement(statement);
            self.graph().may_raise();
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        match statement {
            // Half-typed code: a definition without a name cannot be a node.
            Stmt::FunctionDef(ast::StmtFunctionDef { name, .. }) | Stmt::ClassDef(ast::StmtClassDef { name, .. })
                if name.is_empty() => {}
            _ if self.module.source.is_stub() && self.stub_statement(statement) => {}
            Stmt::FunctionDef(function) => self.function(function),
            Stmt::ClassDef(class) => self.class(class),
            Stmt::Import(import) => self.import(import),
            Stmt::ImportFrom(import) => self.import_from(import),
            Stmt::If(branch) => self.branch(branch),
            Stmt::While(repeat) => self.while_loop(repeat),
            Stmt::For(repeat) => self.for_loop(repeat),
            Stmt::Try(attempt) => self.attempt(attempt),
            Stmt::With(with) => self.with(with),
            Stmt::Match(choice) => self.choose(choice),
            Stmt::Assign(assign) => {
                assign.targets.iter().take(1).for_each(|target| self.note_alias(target, &assign.value));
                self.assign_all(&assign.targets, &assign.value);
                assign.targets.iter().for_each(|target| self.note_literal(target, &assign.value));
            }
            Stmt::AnnAssign(assign) => self.annotated_assign(assign),
            Stmt::AugAssign(assign) => self.augmented_assign(assign),
            Stmt::TypeAlias(alias) => {
                self.note_alias(&alias.name, &alias.value);
                self.assign(&alias.name, UNKNOWN);
            }
            Stmt::Delete(delete) => delete.targets.iter().for_each(|target| self.delete(target)),
            Stmt::Return(exit) => {
                let value = exit.value.as_ref().map_or(NONE, |value| self.expression(value));
                self.emit(span(exit), Op::Return { value });
                self.graph().may_raise();
                self.graph().jump(Jump::Return);
            }
            Stmt::Raise(raise) => self.raise(raise),
            Stmt::Assert(assert) => {
                let branches = self.test(&assert.test);
                let failed =
                    self.side(branches.no, |this| assert.msg.iter().for_each(|message| _ = this.expression(message)));
                self.graph().jump_from(failed, Jump::Raise);
                self.graph().open(branches.yes);
            }
            Stmt::Break(_) => self.graph().jump(Jump::Break),
            Stmt::Continue(_) => self.graph().jump(Jump::Continue),
            Stmt::Expr(expression) if matches!(*expression.value, Expr::StringLiteral(_)) => {}
            Stmt::Expr(expression) => _ = self.expression(&expression.value),
            Stmt::Global(_) | Stmt::Nonlocal(_) | Stmt::Pass(_) | Stmt::IpyEscapeCommand(_) => {}
        }
    }

    fn annotated_assign(&mut self, assign: &ast::StmtAnnAssign) {
        if let (Expr::Name(name), ScopeKind::Class) = (&*assign.target, self.scope().kind) {
            let (annotation, (owner, variable)) = (self.type_expression(&assign.annotation), self.target_of(&name.id));
            self.module.scopes[owner].declarations.annotations.push((variable, annotation));
            let name = self.mangled(&name.id);
            self.module.assignable_attributes.push(name);
        }
        if let (Expr::Attribute(attribute), Some(class)) = (&*assign.target, self.enclosing_class())
            && attribute.value.as_name_expr().is_some_and(|object| object.id == "self")
        {
            let declared = (self.mangled(&attribute.attr), self.type_expression(&assign.annotation));
            self.module.scopes[class].declarations.attributes.push(declared);
        }
        if let Some(value) = &assign.value {
            self.note_alias(&assign.target, value);
            self.note_literal(&assign.target, value);
            let value = self.expression(value);
            let value = self.annotated(span(&*assign.annotation), value, &assign.annotation);
            self.assign(&assign.target, value);
        }
    }

    fn note_literal(&mut self, target: &Expr, value: &Expr) {
        if let Some(name) = target.as_name_expr().filter(|name| !name.id.is_empty() && is_scalar_literal(value)) {
            let (owner, variable) = self.target_of(&name.id);
            self.module.scopes[owner].declarations.literals.push((variable, span(value)));
        }
    }

    fn raise(&mut self, raise: &ast::StmtRaise) {
        self.reraises += u32::from(raise.exc.is_none());
        for raised in raise.exc.iter().chain(&raise.cause) {
            let exception = self.expression(raised);
            self.emit(span(&**raised), Op::Raise { exception });
        }
        self.graph().jump(Jump::Raise);
    }
}
