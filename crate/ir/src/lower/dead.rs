//! Tests whose outcome the text decides.

use ruff_python_ast::{self as ast, Expr};

/// `False`, `0` and `TYPE_CHECKING` never hold when a program runs, and `not` turns that round.
pub(crate) fn constant_truth(test: &Expr) -> Option<bool> {
    let (mut test, mut is_negated) = (test, false);
    while let Expr::UnaryOp(ast::ExprUnaryOp { op: ast::UnaryOp::Not, operand, .. }) = test {
        (test, is_negated) = (operand, !is_negated);
    }
    let never_holds = |test: &Expr| match test {
        Expr::BooleanLiteral(literal) => !literal.value,
        Expr::NumberLiteral(literal) => literal.value.as_int().is_some_and(|number| *number == 0),
        Expr::Name(name) => name.id == "TYPE_CHECKING",
        Expr::Attribute(attribute) => attribute.attr.as_str() == "TYPE_CHECKING",
        _ => false,
    };
    let is_false = match test {
        Expr::BoolOp(ast::ExprBoolOp { op: ast::BoolOp::And, values, .. }) => values.iter().any(never_holds),
        _ => never_holds(test),
    };
    is_false.then_some(is_negated)
}

/// `__name__ == "__main__"`
pub(crate) fn is_script_test(test: &Expr) -> bool {
    test.as_compare_expr().is_some_and(|compare| {
        matches!((&*compare.left, &*compare.ops, &*compare.comparators),
            (Expr::Name(name), [ast::CmpOp::Eq], [Expr::StringLiteral(text)])
                if name.id == "__name__" && text.value.to_str() == "__main__")
    })
}
