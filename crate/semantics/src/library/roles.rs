//! What the decorators of a model say about it. They are read from the text, since a model's module never runs.

use callscope_ir::{Interner, Module, Op, Scope, ScopeKind, TypeExpression};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Role {
    /// `@_beside`: the real symbol stays, and the model runs too. A class passes this on to its methods.
    pub is_beside: bool,
    /// `@_instead`: one method of such a class does replace the real one.
    pub is_instead: bool,
    /// `@_later`: what it calls is handed over, and is no edge.
    pub is_later: bool,
    /// `@property`, at the top of a module: the symbol may also be what it returns.
    pub is_variable: bool,
    /// A class whose bases are values, and to which members may be added.
    pub is_open: bool,
    /// It says what a call gives.
    pub has_result: bool,
}

impl Role {
    pub const MARKS: [&str; 3] = ["_beside", "_instead", "_later"];

    pub fn of(interner: &Interner, module: &Module, scope: &Scope, parent: Option<Self>) -> Self {
        let decorators = &scope.declarations.decorators;
        let has = |mark| decorators.iter().any(|decorator| name(interner, module, decorator) == Some(mark));
        let is_variable = scope.parent == Some(Module::BODY) && has("property");
        let [is_beside, is_instead, is_later] = Self::MARKS.map(has);
        let is_method = scope.parent.is_some_and(|parent| module.scopes[parent].kind == ScopeKind::Class);
        let mut returns = scope.instructions.iter().filter(|instruction| matches!(instruction.op, Op::Return { .. }));
        Self {
            is_beside: is_beside
                || is_variable
                || (is_method && !is_instead && parent.is_some_and(|class| class.is_beside)),
            is_instead,
            is_later,
            is_variable,
            is_open: scope.qualified_name == "<builtin>._make_class._Made",
            // The `return` that ends every body is placed at the function's name.
            has_result: scope.is_generator || returns.any(|instruction| instruction.span != scope.name_span),
        }
    }
}

/// The name that a decorator or a base starts with.
pub(super) fn name<'a>(interner: &'a Interner, module: &Module, expression: &TypeExpression) -> Option<&'a str> {
    let TypeExpression::Named { scope, variable, .. } = *expression else { return None };
    Some(interner.text(module.symbol(module.scopes[scope].variables[variable].name)))
}
