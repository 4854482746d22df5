//! `def`, `lambda` and `class`.

use ruff_python_ast::{self as ast, Expr, Stmt};

use super::graph::Jump;
use super::{Lowerer, NONE, span};
use crate::*;

impl Lowerer {
    pub(super) fn function(&mut self, function: &ast::StmtFunctionDef) {
        let decorators = self.decorators(&function.decorator_list);
        let defaults = self.defaults(Some(&function.parameters));
        let receiver = if self.scope().kind == ScopeKind::Class { receiver(function) } else { Receiver::None };
        let name = self.intern(&function.name);
        let outer_type_parameters = self.enter_type_parameters(function.type_params.as_deref());
        let declarations = self.declarations(function);

        let scope = self.open_scope(ScopeKind::Function, name, span(function), span(&function.name));
        self.scope().is_async = function.is_async;
        self.scope().declarations = declarations;
        self.parameters(&function.parameters, receiver);
        self.declare_bindings(|bindings| bindings.body(&function.body));
        self.body(&function.body);
        if self.module.source.is_stub() {
            self.stub_body(function);
        } else if self.graph().is_reachable() && !is_placeholder(&function.body) {
            self.emit(span(&function.name), Op::Return { value: NONE });
        }
        self.close_scope();

        self.type_parameters.truncate(outer_type_parameters);
        self.define(&function.name, Definition::Scope(scope));
        let value = self.compute(span(&function.name), |result| Op::Function { result, scope, defaults });
        self.decorate_and_bind(value, decorators, &function.name);
    }

    pub(super) fn lambda(&mut self, lambda: &ast::ExprLambda) -> Operand {
        let defaults = self.defaults(lambda.parameters.as_deref());
        let name = self.intern("<lambda>");
        let whole = span(lambda);
        let keyword = Span { end: whole.end.min(whole.start + "lambda".len() as u32), ..whole };

        let scope = self.open_scope(ScopeKind::Lambda, name, whole, keyword);
        if let Some(parameters) = &lambda.parameters {
            self.parameters(parameters, Receiver::None);
        }
        self.declare_bindings(|bindings| bindings.expression(&lambda.body));
        let value = self.expression(&lambda.body);
        self.emit(span(&*lambda.body), Op::Return { value });
        self.graph().jump(Jump::Return);
        self.close_scope();

        self.compute(whole, |result| Op::Function { result, scope, defaults })
    }

    pub(super) fn class(&mut self, class: &ast::StmtClassDef) {
        let decorators = self.decorators(&class.decorator_list);
        let written = class.arguments.as_ref().map(|arguments| self.arguments(arguments)).unwrap_or_default();
        let arguments = written.into_iter().chain(self.added_metaclass(class)).collect();
        let name = self.intern(&class.name);
        let outer_type_parameters = self.enter_type_parameters(class.type_params.as_deref());
        let bases = class.bases().iter().map(|base| self.type_expression(base)).collect();
        let declarations =
            Declarations { bases, decorators: self.decorator_names(&class.decorator_list), ..Declarations::default() };

        let scope = self.open_scope(ScopeKind::Class, name, span(class), span(&class.name));
        self.scope().declarations = declarations;
        self.declare_bindings(|bindings| bindings.body(&class.body));
        self.body(&class.body);
        let attributes = &mut self.scope().instance_attributes;
        attributes.sort_unstable();
        attributes.dedup();
        self.close_scope();

        self.type_parameters.truncate(outer_type_parameters);
        self.define(&class.name, Definition::Scope(scope));
        let value = self.compute(span(&class.name), |result| Op::Class { result, scope, arguments });
        self.decorate_and_bind(value, decorators, &class.name);
    }

    /// `@six.add_metaclass(Meta)` builds the class again, as if it had named its metaclass.
    fn added_metaclass(&mut self, class: &ast::StmtClassDef) -> Option<Argument> {
        let mut calls = class.decorator_list.iter().filter_map(|decorator| decorator.expression.as_call_expr());
        let call = calls.find(|call| super::annotations::last_name(&call.func) == Some("add_metaclass"))?;
        let value = self.expression(call.arguments.args.first()?);
        Some(Argument { kind: ArgumentKind::Keyword(self.intern("metaclass")), value, literal: None })
    }

    fn declarations(&mut self, function: &ast::StmtFunctionDef) -> Declarations {
        let named = function.parameters.iter_non_variadic_params().enumerate();
        let annotated = named.filter_map(|(position, named)| Some((Variable::new(position), named.annotation()?)));
        Declarations {
            annotations: annotated
                .map(|(parameter, annotation)| (parameter, self.type_expression(annotation)))
                .collect(),
            returns: function.returns.as_deref().map(|returns| self.type_expression(returns)),
            decorators: self.decorator_names(&function.decorator_list),
            extra_positional: function
                .parameters
                .vararg
                .as_ref()
                .and_then(|extra| extra.annotation())
                .map(|items| self.type_expression(items)),
            ..Declarations::default()
        }
    }

    fn decorators(&mut self, decorators: &[ast::Decorator]) -> Vec<(Operand, Span)> {
        decorators.iter().map(|decorator| (self.expression(&decorator.expression), span(decorator))).collect()
    }

    fn decorate_and_bind(&mut self, mut subject: Operand, decorators: Vec<(Operand, Span)>, name: &ast::Identifier) {
        for (decorator, span) in decorators.into_iter().rev() {
            subject = self.compute(span, |result| Op::Decorate { result, decorator, subject });
        }
        self.assign_name(name, subject, span(name));
    }

    fn defaults(&mut self, parameters: Option<&ast::Parameters>) -> Box<[Operand]> {
        let named = parameters.into_iter().flat_map(ast::Parameters::iter_non_variadic_params);
        named.filter_map(|parameter| parameter.default.as_deref()).map(|default| self.expression(default)).collect()
    }

    fn parameters(&mut self, parameters: &ast::Parameters, receiver: Receiver) {
        let mut with_default = Vec::new();
        for named in parameters.iter_non_variadic_params() {
            let variable = self.declare_parameter(&named.parameter.name);
            with_default.extend(named.default.as_ref().map(|_| variable));
        }
        let positional = (parameters.posonlyargs.len() + parameters.args.len()) as u32;
        self.scope().signature = Signature {
            positional_only: parameters.posonlyargs.len() as u32,
            positional,
            keyword_only: parameters.kwonlyargs.len() as u32,
            extra_positional: parameters.vararg.as_ref().map(|extra| self.declare_parameter(&extra.name)),
            extra_keywords: parameters.kwarg.as_ref().map(|extra| self.declare_parameter(&extra.name)),
            with_default,
            receiver: if positional > 0 { receiver } else { Receiver::None },
        };
    }
}

fn receiver(method: &ast::StmtFunctionDef) -> Receiver {
    let has_decorator = |name: &str| {
        let mut decorators = method.decorator_list.iter().filter_map(|decorator| decorator.expression.as_name_expr());
        decorators.any(|decorator| decorator.id == name)
    };
    let is_implicit = matches!(method.name.as_str(), "__new__" | "__init_subclass__" | "__class_getitem__");
    if is_implicit || has_decorator("classmethod") {
        Receiver::Class
    } else if has_decorator("staticmethod") {
        Receiver::None
    } else {
        Receiver::Instance
    }
}

/// A body of `...` declares a function, and says nothing of what it returns.
fn is_placeholder(body: &[Stmt]) -> bool {
    matches!(body.last(), Some(Stmt::Expr(last)) if matches!(*last.value, Expr::EllipsisLiteral(_)))
}
