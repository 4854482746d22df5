//! `functools.singledispatch`: a table of functions by class.

use super::{Action, Goal, NativeRule};
use crate::{Condition, Fit, Place, Solver, Update, ValueId, Var};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum DispatchRule {
    // On a table.
    Register { classes: Var, functions: Var },
    Choose { values: Var, default: Var },
    // On a class to register, on a value to choose for, and on a registered class.
    Under { table: ValueId, functions: Var },
    For { table: ValueId, default: Var },
    Match { table: ValueId, value: ValueId, certain: Var },
}

pub(super) fn apply<'p>(s: &mut impl Solver<'p>, goal: Goal, subject: ValueId, rule: DispatchRule) {
    let next = |rule| goal.rule(Action::Dispatch(rule));
    match rule {
        DispatchRule::Register { classes, functions } => {
            s.each(classes, next(DispatchRule::Under { table: subject, functions }));
            s.if_empty(classes, next(DispatchRule::Under { table: subject, functions }));
        }
        DispatchRule::Under { table, functions } => {
            let class = if subject == ValueId::MISSING { ValueId::UNKNOWN } else { subject };
            let classes = s.constant(class);
            s.write(Place::Keys(table), classes, Update::Add);
            s.write(Place::Item(table, class), functions, Update::Add);
        }
        DispatchRule::Choose { values, default } => {
            s.each(values, next(DispatchRule::For { table: subject, default }));
            s.if_empty(values, next(DispatchRule::For { table: subject, default }));
        }
        DispatchRule::For { table, default } => {
            let (classes, certain) = (s.read(Place::Keys(table)), s.fresh());
            s.each(classes, next(DispatchRule::Match { table, value: subject, certain }));
            s.if_empty(certain, goal.rule(Action::Native(NativeRule::Unless { values: default })));
        }
        DispatchRule::Match { table, value, certain } => {
            let fit = s.world().meets(value, &Condition::InstanceOf(subject));
            if fit != Fit::No {
                let functions = s.read(Place::Item(table, subject));
                s.flow(functions, goal.result);
            }
            if fit == Fit::Yes {
                s.add(subject, certain);
            }
        }
    }
}
