//! Expressions that choose a path, and what each path then knows.

use ruff_python_ast::{self as ast, CmpOp, Expr};
use smallvec::{SmallVec, smallvec};

use super::graph::Exit;
use super::{Lowerer, span};
use crate::*;

pub(super) type Exits = SmallVec<[Exit; 2]>;

/// The ways on from a test when it is true, and when it is false.
pub(super) struct Branches {
    pub yes: Exits,
    pub no: Exits,
}

impl Branches {
    pub fn swapped_if(self, is_swapped: bool) -> Self {
        if is_swapped { Self { yes: self.no, no: self.yes } } else { self }
    }
}

impl Lowerer {
    /// Lowers a test. The caller opens the next block.
    pub(super) fn test(&mut self, test: &Expr) -> Branches {
        match test {
            Expr::UnaryOp(not) if not.op == ast::UnaryOp::Not => self.test(&not.operand).swapped_if(true),
            Expr::BoolOp(logic) => self.short_circuit(logic, |this, part, _| this.test(part)),
            _ => self.simple_test(test).1,
        }
    }

    fn test_with_value(&mut self, test: &Expr) -> (Operand, Branches) {
        match test {
            Expr::UnaryOp(not) if not.op == ast::UnaryOp::Not => (Operand::Constant(Constant::Bool), self.test(test)),
            _ => self.simple_test(test),
        }
    }

    fn simple_test(&mut self, test: &Expr) -> (Operand, Branches) {
        let (value, asked) = self.expression_with_test(test);
        // These give a plain bool. Other comparisons give whatever their method returns.
        let gives_bool = |op: &CmpOp| matches!(op, CmpOp::Is | CmpOp::IsNot | CmpOp::In | CmpOp::NotIn);
        let is_bool = test.as_compare_expr().is_some_and(|compare| compare.ops.iter().all(gives_bool));
        if !is_bool && (asked.is_none() || test.is_compare_expr()) {
            self.unary(span(test), UnaryOperator::Truth, value);
        }
        let branches = match asked {
            Some((test, is_negated)) => self.ask(test).swapped_if(is_negated),
            None if test.is_compare_expr() => self.either_way(),
            None => self.ask(Test { subject: value, question: Question::IsTrue }),
        };
        (value, branches)
    }

    pub(super) fn either_way(&mut self) -> Branches {
        let here = self.graph().here().into();
        Branches { yes: smallvec![here], no: smallvec![here] }
    }

    /// Two ways on from here, one for each answer.
    pub(super) fn ask(&mut self, test: Test) -> Branches {
        if !matches!(test.subject, Operand::Local(_) | Operand::Temp(_)) {
            return self.either_way();
        }
        let (block, test) = (self.graph().here(), self.scope().tests.push(test));
        let [yes, no] = [true, false].map(|is_yes| smallvec![Exit { block, answer: Some(Answer { test, is_yes }) }]);
        Branches { yes, no }
    }

    /// Lowers each part of an `and` or `or` on the path on which it is evaluated.
    fn short_circuit(
        &mut self,
        logic: &ast::ExprBoolOp,
        mut part: impl FnMut(&mut Self, &Expr, bool) -> Branches,
    ) -> Branches {
        let is_or = logic.op == ast::BoolOp::Or;
        let mut all = Branches { yes: smallvec![self.graph().here().into()], no: Exits::new() };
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
        let is_or = logic.op == ast::BoolOp::Or;
        let branches = self.short_circuit(logic, |this, part, is_last| {
            if is_last {
                let value = this.expression(part);
                this.emit(span(part), Op::Assign { target, value });
                return this.either_way();
            }
            // A part is the result only where it ends the chain.
            let (value, branches) = this.test_with_value(part);
            let Branches { yes: goes_on, no: ends } = branches.swapped_if(is_or);
            let end = this.graph().open(ends);
            this.emit(span(part), Op::Assign { target, value });
            Branches { yes: goes_on, no: smallvec![end.into()] }.swapped_if(is_or)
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
