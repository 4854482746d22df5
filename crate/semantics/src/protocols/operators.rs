//! Operators: natively on the built-in types, and through special methods on the others.

use callscope_ir::{Operator, UnaryOperator};

use super::calls::CallSite;
use super::special::{self, Fallback};
use super::{Action, Goal, Step, containers, pass_on_unknown};
use crate::world::Builtin;
use crate::{CallKind, Feature, Shared, Solver, Value, ValueId, Var, World};

pub(super) fn start_binary<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    operator: Operator,
    is_in_place: bool,
    left: Var,
    right: Var,
) {
    if operator.is_comparison() {
        let world = s.world();
        let (truth, has_operators) = (world.types.any(Builtin::Bool), world.has(Feature::Operators));
        s.add(truth, goal.result);
        if !has_operators {
            return;
        }
    }
    let call = CallSite::positional(s, CallKind::Operator, &[right]);
    s.each(left, goal.rule(Action::Binary { operator, is_in_place, left, call }));
}

pub(super) fn binary<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    operand: ValueId,
    operator: Operator,
    is_in_place: bool,
    left: Var,
    call: CallSite,
) {
    let world = s.world();
    let methods = world.program.library.names.operator(operator);
    let has_operators = world.has(Feature::Operators);
    match (world.builtin_type(operand), world.value(operand)) {
        (None, Value::Instance { .. }) if has_operators => {
            let name = if is_in_place { methods.in_place } else { methods.plain };
            return special::call(s, goal, operand, name, call, Fallback::Operator { operator, is_in_place, left });
        }
        _ if operator.is_comparison() => {}
        (Some(_), _) if !world.has(Feature::BuiltinResults) => s.add(ValueId::UNKNOWN, goal.result),
        (Some(builtin), _) if builtin.is_container() => combine(s, goal, operand, builtin, operator, is_in_place, call),
        (Some(builtin), _) if builtin.is_scalar() && builtin != Builtin::None => {
            let result = world.types.any(if operator == Operator::Divide { Builtin::Float } else { builtin });
            s.add(result, goal.result);
        }
        (Some(_), _) => {}
        (None, Value::Instance { .. } | Value::Class(_)) => s.add(ValueId::UNKNOWN, goal.result),
        _ => pass_on_unknown(s, goal, operand),
    }
    if has_operators {
        reflect(s, goal, operator, left, call);
    }
}

/// `list + list`, `set | set`, `dict | dict` and their like.
fn combine<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    left: ValueId,
    kind: Builtin,
    operator: Operator,
    is_in_place: bool,
    call: CallSite,
) {
    let combined = if is_in_place && kind != Builtin::Tuple { left } else { containers::new(s, kind, goal.at) };
    let right = call.arguments(s)[0].values;
    if kind == Builtin::Dict {
        let left = s.constant(left);
        [left, right].into_iter().for_each(|source| containers::merge(s, goal, combined, source));
    } else {
        if combined != left {
            containers::copy_loosely(s, goal, left, combined);
        }
        if matches!(operator, Operator::Add | Operator::Or | Operator::Xor) {
            let items = s.fresh();
            s.each(right, goal.filling(items).rule(Action::Native(super::NativeRule::Get { key: None })));
            containers::add_loose(s, combined, items);
        }
    }
    s.add(combined, goal.result);
}

/// The left operand has no method for this operator.
pub(super) fn fall_back<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    operand: ValueId,
    operator: Operator,
    is_in_place: bool,
    left: Var,
    call: CallSite,
) {
    match operator {
        _ if is_in_place => binary(s, goal, operand, operator, false, left, call),
        Operator::NotEqual => binary(s, goal, operand, Operator::Equal, false, left, call),
        Operator::Contains => {
            let ignored = super::discarding(s, goal);
            super::iteration::iterate(s, ignored, operand, false);
        }
        _ => reflect(s, goal, operator, left, call),
    }
}

fn reflect<'p>(s: &mut impl Solver<'p>, goal: Goal, operator: Operator, left: Var, call: CallSite) {
    let program = s.world().program;
    let name = program.library.names.operator(operator).reflected;
    let is_possible = operator != Operator::Contains && program.is_class_member(name);
    if is_possible && s.shared(Shared::Step { result: goal.result, step: Step::Reflected as u8 }).1 {
        let right = call.arguments(s)[0].values;
        let call = CallSite::positional(s, CallKind::Operator, &[left]);
        s.each(right, goal.rule(Action::Operate { name, call }));
    }
}

/// A test or a conversion has no result that is used, so it only matters for the methods that it calls.
pub(super) fn matters(world: &World, operator: UnaryOperator) -> bool {
    world.has(Feature::Operators)
        || matches!(operator, UnaryOperator::Negate | UnaryOperator::Plus | UnaryOperator::Invert)
}

pub(super) fn unary<'p>(s: &mut impl Solver<'p>, goal: Goal, operand: ValueId, operator: UnaryOperator) {
    let world = s.world();
    let names = &world.program.library.names;
    let (name, fallback) = match operator {
        UnaryOperator::Negate => (names.neg, Fallback::Unknown),
        UnaryOperator::Plus => (names.pos, Fallback::Unknown),
        UnaryOperator::Invert => (names.invert, Fallback::Unknown),
        UnaryOperator::Truth => (names.bool, Fallback::Method(names.len)),
        UnaryOperator::Format => (names.format, Fallback::Str),
        UnaryOperator::Str => (names.str, Fallback::Method(names.repr)),
        UnaryOperator::Repr => (names.repr, Fallback::Nothing),
    };
    match (world.builtin_type(operand), world.value(operand)) {
        (None, Value::Instance { .. }) if world.has(Feature::Operators) => {
            special::call(s, goal, operand, name, CallSite::empty(CallKind::Operator), fallback);
        }
        _ if !matches!(fallback, Fallback::Unknown) => {}
        (Some(builtin), _) if builtin.is_scalar() => {
            let number = world.types.any(builtin);
            s.add(number, goal.result);
        }
        _ => s.add(ValueId::UNKNOWN, goal.result),
    }
}
