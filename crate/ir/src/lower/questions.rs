//! Recognises the tests that say something of a value.

use ruff_python_ast::{self as ast, CmpOp, Expr};

use super::{Lowerer, UNKNOWN};
use crate::*;

/// A test, and whether the expression is its opposite.
type Asked = Option<(Test, bool)>;

/// The `x` of `type(x)` or `x.__class__`.
fn typed(expression: &Expr) -> Option<&ast::ExprName> {
    match expression {
        Expr::Attribute(attribute) if &attribute.attr == "__class__" => attribute.value.as_name_expr(),
        Expr::Call(call) if call.func.as_name_expr()?.id == "type" && call.arguments.len() == 1 => {
            call.arguments.args.first()?.as_name_expr()
        }
        _ => None,
    }
}

fn alternatives(expression: &Expr) -> Option<&[Expr]> {
    match expression {
        Expr::Tuple(ast::ExprTuple { elts, .. })
        | Expr::List(ast::ExprList { elts, .. })
        | Expr::Set(ast::ExprSet { elts, .. }) => Some(elts),
        _ => None,
    }
}

impl Lowerer {
    /// Lowers an expression, and says what it asks.
    pub(super) fn expression_with_test(&mut self, expression: &Expr) -> (Operand, Asked) {
        match expression {
            Expr::Compare(compare) if let ([operator], [other]) = (&*compare.ops, &*compare.comparators) => {
                let operands = [self.expression(&compare.left), self.expression(other)];
                let value = self.comparison(super::span(compare), *operator, operands);
                let is_negated = matches!(operator, CmpOp::IsNot | CmpOp::NotEq | CmpOp::NotIn);
                (value, self.compared(*operator, [&compare.left, other], operands).map(|test| (test, is_negated)))
            }
            Expr::Call(call) => (self.expression(expression), self.called(call).map(|test| (test, false))),
            _ => (self.expression(expression), None),
        }
    }

    fn compared(&mut self, operator: CmpOp, [left, right]: [&Expr; 2], [subject, other]: [Operand; 2]) -> Option<Test> {
        let options = match operator {
            CmpOp::In | CmpOp::NotIn => alternatives(right)?,
            CmpOp::Is | CmpOp::IsNot | CmpOp::Eq | CmpOp::NotEq => std::slice::from_ref(right),
            _ => return None,
        };
        if let Some(name) = typed(left) {
            let classes = TypeExpression::Union(options.iter().map(|class| self.type_expression(class)).collect());
            return Some(Test { subject: self.read_name(&name.id), question: Question::HasType(classes) });
        }
        let question = match (operator, right) {
            (CmpOp::Is | CmpOp::IsNot, Expr::NoneLiteral(_)) => Question::IsInstance(TypeExpression::None, UNKNOWN),
            (CmpOp::Is | CmpOp::IsNot, Expr::Name(_) | Expr::Attribute(_)) => Question::Is(other),
            _ => Question::IsOneOf(options.iter().map(|option| self.string(option)).collect::<Option<_>>()?),
        };
        Some(Test { subject, question })
    }

    pub(super) fn string(&mut self, expression: &Expr) -> Option<Name> {
        Some(self.intern(expression.as_string_literal_expr()?.value.to_str()))
    }

    /// For the call that has just been lowered.
    fn called(&mut self, call: &ast::ExprCall) -> Option<Test> {
        let Some(Op::Call { arguments, .. }) = self.graph().last_op() else { return None };
        let is_plain = arguments.iter().all(|argument| argument.kind == ArgumentKind::Positional);
        let (subject, last) = (arguments.first().filter(|_| is_plain)?.value, arguments.last()?.value);
        let (owner, name) = match &*call.func {
            Expr::Attribute(method) => (Some(&*method.value.as_name_expr()?.id), &*method.attr.id),
            function => (None, &*function.as_name_expr()?.id),
        };
        let question = match (owner, name, &*call.arguments.args) {
            (None, "isinstance", [_, class]) => Question::IsInstance(self.type_expression(class), last),
            (None, "issubclass", [_, class]) => Question::IsSubclass(self.type_expression(class)),
            (None, "callable", [_]) => Question::IsCallable,
            (None, "hasattr", [_, name]) => Question::HasAttribute(self.string(name)?),
            (None | Some("inspect"), "isclass", [_]) => Question::IsClass,
            (None | Some("inspect"), "isfunction", [_]) => Question::IsFunction,
            (None | Some("inspect"), "ismethod", [_]) => Question::IsMethod,
            (Some(text), "startswith" | "endswith", [part]) => {
                let question = if name == "startswith" { Question::StartsWith } else { Question::EndsWith };
                return Some(Test { question: question(self.string(part)?), subject: self.read_name(text) });
            }
            _ => return None,
        };
        Some(Test { subject, question })
    }
}
