//! Definitions, imports, and the branches that never run.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, ExceptHandler, Expr, Pattern, Stmt};

use super::expressions::{Role, last_name, path_of};
use super::{Binding, HOLE, Mention, Reader};
use crate::ScopeKind;
use crate::lower::{bound_name, constant_truth, is_script_test, span};

/// They leave a definition to be found under its name alone.
const PLAIN_DECORATORS: &[&str] = &[
    "abstractmethod",
    "asynccontextmanager",
    "cache",
    "classmethod",
    "contextmanager",
    "dataclass",
    "deleter",
    "final",
    "getter",
    "lru_cache",
    "no_type_check",
    "overload",
    "override",
    "runtime_checkable",
    "setter",
    "staticmethod",
    "total_ordering",
    "wraps",
    "property",
    "cached_property",
];

fn may_keep(decorator: &ast::Decorator) -> bool {
    let called = decorator.expression.as_call_expr().map_or(&decorator.expression, |call| &call.func);
    !last_name(called).is_some_and(|name| PLAIN_DECORATORS.contains(&name))
}

impl Reader<'_> {
    pub(super) fn statements(&mut self, body: &[Stmt]) {
        self.visit_body(body);
    }

    fn function(&mut self, function: &ast::StmtFunctionDef) {
        let defaults = function.parameters.iter_non_variadic_params().filter_map(|named| named.default.as_deref());
        defaults.for_each(|default| self.visit_expr(default));
        let is_method = self.unit().kind == ScopeKind::Class;
        let id = self.within(ScopeKind::Function, &function.name, span(&function.name), |this| {
            // Frameworks make the classes that annotations name, and call the functions in them.
            let annotations = function.parameters.iter().filter_map(|parameter| parameter.annotation());
            annotations.chain(function.returns.as_deref()).for_each(|annotation| this.visit_expr(annotation));
            function.type_params.iter().for_each(|parameters| this.visit_type_params(parameters));
            function.parameters.iter().for_each(|parameter| this.bind(parameter.name(), Binding::Parameter));
            let is_static = function.decorator_list.iter().any(|it| last_name(&it.expression) == Some("staticmethod"));
            let first = function.parameters.iter().next().filter(|_| is_method && !is_static);
            this.current().receiver = first.map(|first| first.name().as_str().into());
            this.statements(&function.body);
        });
        // A call in an annotation is made by the `def` statement.
        let annotations = function.parameters.iter().filter_map(|parameter| parameter.annotation());
        for annotation in annotations.chain(function.returns.as_deref()) {
            if self.source.text.get(annotation_bytes(annotation)).is_some_and(|text| text.contains('(')) {
                self.visit_expr(annotation);
            }
        }
        self.define(id, &function.name, &function.decorator_list);
    }

    fn class(&mut self, class: &ast::StmtClassDef) {
        let mut bases = Vec::new();
        for base in class.bases() {
            let generic = base.as_subscript_expr();
            let path = path_of(generic.map_or(base, |generic| &generic.value));
            if generic.is_some() || path.is_none() {
                self.visit_expr(base);
            }
            bases.push(path);
        }
        class.keywords().iter().for_each(|keyword| self.visit_expr(&keyword.value));
        class.type_params.iter().for_each(|parameters| self.visit_type_params(parameters));
        let id = self.within(ScopeKind::Class, &class.name, span(&class.name), |this| this.statements(&class.body));
        self.units[id].bases = bases;
        self.units[id].has_metaclass = class.keywords().iter().any(|keyword| {
            keyword.arg.as_deref().is_none_or(|name| name == "metaclass")
                && last_name(&keyword.value) != Some("ABCMeta")
        });
        self.define(id, &class.name, &class.decorator_list);
    }

    fn define(&mut self, id: usize, name: &ast::Identifier, decorators: &[ast::Decorator]) {
        for decorator in decorators {
            self.units[id].is_property |= last_name(&decorator.expression).is_some_and(|it| it.ends_with("property"));
            // `@size.setter` adds to the property `size`, and is no use of it.
            match path_of(&decorator.expression).as_deref() {
                Some([own, part]) if **own == **name && matches!(&**part, "setter" | "deleter") => {
                    self.units[id].is_mutator = true
                }
                _ => self.expression(&decorator.expression, Role::Callee),
            }
        }
        let keeper = decorators.iter().find(|decorator| may_keep(decorator));
        self.units[id].is_decorated = keeper.is_some();
        self.bind(name, Binding::Definition(id));
        self.note(Mention::Definition(id), keeper.map_or(span(name), span));
    }

    fn import(&mut self, alias: &ast::Alias) {
        let bound = bound_name(alias);
        self.bind(bound, Binding::Module(if alias.asname.is_some() { alias.name.as_str() } else { bound }.into()));
        self.note(Mention::Import(alias.name.as_str().into(), None), span(alias));
    }

    fn import_from(&mut self, import: &ast::StmtImportFrom) {
        let module: super::Text =
            (".".repeat(import.level as usize) + import.module.as_deref().unwrap_or_default()).into();
        for alias in &import.names {
            match alias.name.as_str() {
                "*" => self.unit().stars.push(module.clone()),
                name => self.bind(bound_name(alias), Binding::Member(module.clone(), name.into())),
            }
            self.note(Mention::Import(module.clone(), Some(alias.name.as_str().into())), span(alias));
        }
    }

    fn branch(&mut self, branch: &ast::StmtIf) {
        let others = branch.elif_else_clauses.iter().map(|clause| (clause.test.as_ref(), &clause.body[..]));
        for (test, body) in [(Some(&*branch.test), &branch.body[..])].into_iter().chain(others) {
            test.into_iter().for_each(|test| self.visit_expr(test));
            match test.and_then(constant_truth) {
                Some(false) => {}
                Some(true) => return self.statements(body),
                None if self.is_dependency && test.is_some_and(is_script_test) => {}
                None => self.statements(body),
            }
        }
    }

    fn assign(&mut self, target: &Expr, value: &Expr) {
        let name = last_name(target).unwrap_or_default();
        let listed = value.as_list_expr().map(|list| &list.elts).or(value.as_tuple_expr().map(|tuple| &tuple.elts));
        match (name, listed, value.as_string_literal_expr()) {
            ("__all__", Some(names), _) if names.iter().all(Expr::is_string_literal_expr) => {
                let names = names.iter().filter_map(Expr::as_string_literal_expr);
                self.exported.extend(names.map(|name| name.value.to_str().into()));
            }
            (_, _, Some(text)) if name.to_lowercase().contains("prefix") => {
                self.note(Mention::Text(format!("{}{HOLE}", text.value.to_str()).into()), span(value));
                self.visit_expr(value);
            }
            ("__doc__" | "help" | "msg" | "message", ..) => self.expression(value, Role::Prose),
            _ => self.visit_expr(value),
        }
        let maker = value.as_call_expr().filter(|_| target.is_attribute_expr()).and_then(|call| path_of(&call.func));
        self.unit().made.extend(maker.map(|maker| (name.into(), maker)));
        self.note_assignment(name, value);
    }
}

fn annotation_bytes(annotation: &Expr) -> std::ops::Range<usize> {
    span(annotation).start as usize..span(annotation).end as usize
}

impl<'a> Visitor<'a> for Reader<'_> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => self.function(function),
            Stmt::ClassDef(class) => self.class(class),
            Stmt::Import(import) => import.names.iter().for_each(|alias| self.import(alias)),
            Stmt::ImportFrom(import) => self.import_from(import),
            Stmt::If(branch) => self.branch(branch),
            Stmt::Global(ast::StmtGlobal { names, .. }) | Stmt::Nonlocal(ast::StmtNonlocal { names, .. }) => {
                self.current().shared.extend(names.iter().map(|name| name.as_str().into()))
            }
            Stmt::Assign(assign) => {
                assign.targets.iter().take(1).for_each(|target| self.assign(target, &assign.value));
                assign.targets.iter().for_each(|target| self.visit_expr(target));
            }
            Stmt::AnnAssign(assign) => {
                assign.value.iter().for_each(|value| self.assign(&assign.target, value));
                self.visit_expr(&assign.annotation);
                self.visit_expr(&assign.target);
            }
            Stmt::AugAssign(assign) => {
                self.assign(&assign.target, &assign.value);
                self.visit_expr(&assign.target);
            }
            Stmt::Raise(raise) => raise.exc.iter().chain(&raise.cause).for_each(|it| self.expression(it, Role::Prose)),
            Stmt::Assert(assert) => {
                self.visit_expr(&assert.test);
                assert.msg.iter().for_each(|message| self.expression(message, Role::Prose));
            }
            Stmt::Expr(docstring) if docstring.value.is_string_literal_expr() => {}
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        self.expression(expression, Role::Value);
    }

    fn visit_except_handler(&mut self, handler: &'a ExceptHandler) {
        let ExceptHandler::ExceptHandler(ast::ExceptHandlerExceptHandler { name, .. }) = handler;
        name.iter().for_each(|name| self.bind(name, Binding::Value));
        visitor::walk_except_handler(self, handler);
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        match pattern {
            Pattern::MatchAs(ast::PatternMatchAs { name: Some(name), .. }) => self.bind(name, Binding::Value),
            Pattern::MatchClass(class) => {
                for keyword in &class.arguments.keywords {
                    self.note(
                        Mention::Attribute { name: keyword.attr.as_str().into(), is_called: false },
                        span(keyword),
                    );
                }
            }
            _ => {}
        }
        visitor::walk_pattern(self, pattern);
    }
}
