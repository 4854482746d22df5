//! Expressions that choose a path, and what each path then knows.

use ruff_python_ast::{self as ast, CmpOp, Expr};
use smallvec::{SmallVec, smallvec};

use super::{Lowerer, span};
use crate::*;

pub(super) type Blocks = SmallVec<[BlockId; 2]>;

/// The blocks that a test leaves from when it is true, and when it is false.
pub(super) struct Branches {
    pub yes: Blocks,
    pub no: Blocks,
}

impl Branches {
    fn swapped_if(self, is_swapped: bool) -> Self {
        if is_swapped { Self { yes: self.no, no: self.yes } } else { self }
    }
}

fn is_call_of<'a>(expression: &'a Expr, name: &str) -> Option<&'a [Expr]> {
    let call = expression.as_call_expr()?;
    (call.func.as_name_expr()?.id == name).then_some(&call.arguments.args)
}

impl Lowerer {
    /// Lowers a test. The caller opens the next block.
    pub(super) fn test(&mut self, test: &Expr) -> Branches {
        match test {
            Expr::UnaryOp(not) if not.op == ast::UnaryOp::Not => self.test(&not.operand).swapped_if(true),
            Expr::BoolOp(logic) => self.short_circuit(logic, |this, part, _| this.test(part)),
            _ => self.simple_test(test),
        }
    }

    fn simple_test(&mut self, test: &Expr) -> Branches {
        let value = self.expression(test);
        if let (Some([_, class]), Some(Op::Call { arguments, .. })) =
            (is_call_of(test, "isinstance"), self.graph().last_op())
        {
            let subject = arguments[0].value;
            let class = self.type_expression(class);
            return self.narrow(span(test), subject, class);
        }
        // `is` and `in` give a plain bool. Other comparisons give whatever their method returns.
        let gives_bool = |op: &CmpOp| matches!(op, CmpOp::Is | CmpOp::IsNot | CmpOp::In | CmpOp::NotIn);
        if !test.as_compare_expr().is_some_and(|compare| compare.ops.iter().all(gives_bool)) {
            self.unary(span(test), UnaryOperator::Truth, value);
        }
        self.either_way()
    }

    pub(super) fn either_way(&mut self) -> Branches {
        let here = self.graph().here();
        Branches { yes: smallvec![here], no: smallvec![here] }
    }

    /// Two paths from here: on one the subject is an instance of the class, and on the other it is not.
    pub(super) fn narrow(&mut self, span: Span, subject: Operand, class: TypeExpression) -> Branches {
        let tested = self.graph().here();
        let [yes, no] = [true, false].map(|is_instance| {
            let block = self.graph().open([tested]);
            self.emit(span, Op::Narrow { subject, class: Box::new(class.clone()), is_instance });
            smallvec![block]
        });
        Branches { yes, no }
    }

    /// Lowers each part of an `and` or `or` on the path on which it is evaluated.
    fn short_circuit(
        &mut self,
        logic: &ast::ExprBoolOp,
        mut part: impl FnMut(&mut Self, &Expr, bool) -> Branches,
    ) -> Branches {
        let is_or = logic.op == ast::BoolOp::Or;
        let mut all = Branches { yes: smallvec![self.graph().here()], no: Blocks::new() };
        for (position, value) in logic.values.iter().enumerate() {
            if position > 0 {
                self.graph().open(all.yes);
            }
            let branches = part(self, value, position + 1 == logic.values.len()).swapped_if(is_or);
            all.yes = branches.yes;
            all.no.extend(branches.no);
        }
        all.swapped_if(is_or)
    }

    pub(super) fn join(&mut self, branches: Branches) {
        self.graph().open(branches.yes.into_iter().chain(branches.no));
    }

    /// `a or b` as a value.
    pub(super) fn logic(&mut self, logic: &ast::ExprBoolOp) -> Operand {
        let target = Operand::Temp(self.temp());
        let branches = self.short_circuit(logic, |this, part, is_last| {
            let is_plain = is_last || is_call_of(part, "isinstance").is_none();
            let value = if is_plain { this.expression(part) } else { Operand::Constant(Constant::Bool) };
            this.emit(span(part), Op::Assign { target, value });
            if !is_plain {
                return this.test(part);
            }
            if !is_last {
                this.unary(span(part), UnaryOperator::Truth, value);
            }
            this.either_way()
        });
        self.join(branches);
        target
    }

    pub(super) fn conditional(&mut self, choice: &ast::ExprIf) -> Operand {
        let Branches { yes, no } = self.test(&choice.test);
        let target = Operand::Temp(self.temp());
        let ends = [(yes, &choice.body), (no, &choice.orelse)].map(|(from, side)| {
            self.side(from, |this| {
                let value = this.expression(side);
                this.emit(span(&**side), Op::Assign { target, value });
            })
        });
        self.graph().open(ends);
        target
    }
}
