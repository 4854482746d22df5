//! A `.pyi` file, which stands for a compiled module. What it declares is there, with a value that is unknown but
//! for its type.

use ruff_python_ast::{self as ast, Expr, Stmt};

use super::{Lowerer, UNKNOWN, span};
use crate::*;

fn is_named(expression: &Expr, wanted: &str) -> bool {
    match expression {
        Expr::Name(name) => name.id == wanted,
        Expr::Attribute(attribute) => attribute.attr.as_str() == wanted,
        _ => false,
    }
}

impl Lowerer {
    /// Returns whether the statement is one that means something else in a stub.
    pub(super) fn stub_statement(&mut self, statement: &Stmt) -> bool {
        match statement {
            Stmt::AnnAssign(assign) if assign.value.as_deref().is_none_or(Expr::is_ellipsis_literal_expr) => {
                let value = self.annotated(span(assign), UNKNOWN, &assign.annotation);
                self.assign(&assign.target, value);
            }
            // An overload does not replace those before it.
            Stmt::FunctionDef(function)
                if function.decorator_list.iter().any(|it| is_named(&it.expression, "overload")) =>
            {
                let before = self.graph().here();
                let after = self.side([before], |this| this.function(function));
                self.graph().open([before, after]);
            }
            _ => return false,
        }
        true
    }

    pub(super) fn stub_body(&mut self, function: &ast::StmtFunctionDef) {
        let has_receiver = self.scope().signature.receiver == Receiver::Instance;
        let value = match function.returns.as_deref() {
            Some(returns) if has_receiver && is_named(returns, "Self") => Operand::Local(Variable::new(0)),
            Some(Expr::NoneLiteral(_)) => super::NONE,
            Some(returns) => self.annotated(span(returns), UNKNOWN, returns),
            None => UNKNOWN,
        };
        self.emit(span(&function.name), Op::Return { value });
    }
}
