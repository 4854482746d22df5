//! Operators: natively on the built-in types, and through special methods on the others.

use callscope_ir::{Operator, UnaryOperator};

use super::calls::CallSite;
use super::special::{self, Fallback};
use super::{Action, Goal, Step, comparisons, containers, each_item, pass_on_unknown};
use crate::world::Builtin;
use crate::{CallKind, Feature, Fit, Shared, Solver, Value, ValueId, Var, World};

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
    let program = s.world().program;
    if program.is_class_member(program.library.names.operator(operator).reflected) {
        // To the journal these are a second stage, or their values would pass for left operands.
        s.noting(
            |journal| journal.enter_given(None),
            |s| {
                s.each(goal.result, goal.rule(Action::Declined { operator, left, call }));
                if !operator.is_comparison() && s.world().has(Feature::Operators) {
                    s.each(right, goal.rule(Action::MayOverrule { left, operator }));
                }
            },
        );
    }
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
        (None, Value::Class(_)) if has_operators => {
            special::call_project(s, goal, operand, methods.plain, call);
            s.add(ValueId::UNKNOWN, goal.result);
        }
        (Some(builtin), _) if builtin.is_container() && operator == Operator::Contains => {
            comparisons::contains(s, goal, operand, builtin, call)
        }
        (Some(Builtin::Tuple | Builtin::List | Builtin::Dict), _) if operator.is_comparison() => {
            comparisons::compare_items(s, goal, operand, operator, call)
        }
        _ if operator.is_comparison() => {}
        (Some(Builtin::Str), _) if world.has(Feature::JoinedNames) => on_string(s, goal, operand, operator, call),
        (Some(_), _) if !world.has(Feature::BuiltinResults) => s.add(ValueId::UNKNOWN, goal.result),
        (Some(builtin), _) if builtin.is_container() => combine(s, goal, operand, builtin, operator, is_in_place, call),
        // The keys of a dictionary.
        (Some(Builtin::Generator), _) => combine(s, goal, operand, Builtin::Set, operator, false, call),
        (Some(builtin @ (Builtin::Bool | Builtin::Int)), _) if operator != Operator::Divide => {
            let step = if builtin == Builtin::Bool { Step::OnBool } else { Step::OnInt };
            if s.is_first(Shared::Step { result: goal.result, step: step as u8 }) {
                let right = call.arguments(s)[0].values;
                s.each(right, goal.rule(Action::OnInteger { operator, is_bool: builtin == Builtin::Bool }));
            }
        }
        (Some(builtin), _) if builtin.is_scalar() && builtin != Builtin::None => {
            let result = world.types.any(if operator == Operator::Divide { Builtin::Float } else { builtin });
            s.add(result, goal.result);
        }
        (Some(_), _) => {}
        (None, Value::Instance { .. } | Value::Class(_)) => s.add(ValueId::UNKNOWN, goal.result),
        (None, Value::ExternalInstance(_)) if has_operators => {
            if !super::externals::special(s, goal, operand, methods.plain) {
                s.add(ValueId::UNKNOWN, goal.result);
            }
        }
        _ => {
            if operator == Operator::Add
                && world.has(Feature::ComputedNames)
                && s.is_first(Shared::Step { result: goal.result, step: Step::Joined as u8 })
            {
                let right = call.arguments(s)[0].values;
                s.each(right, goal.rule(Action::Native(super::NativeRule::Suffix)));
            }
            pass_on_unknown(s, goal, operand);
        }
    }
    if has_operators {
        reflect(s, goal, operator, left, call);
    }
}

/// With an integer on the left, the right operand decides the type: `2 * 1.5`, `2 * "ab"`, `2 * [x]`, `2 ** -1`.
pub(super) fn on_integer<'p>(s: &mut impl Solver<'p>, goal: Goal, right: ValueId, operator: Operator, is_bool: bool) {
    let world = s.world();
    let result = match (world.builtin_type(right), world.value(right), operator) {
        (_, Value::FromEnd(_), Operator::Power) | (Some(Builtin::Float), ..) => Builtin::Float,
        (Some(Builtin::Bool), _, Operator::And | Operator::Or | Operator::Xor) if is_bool => Builtin::Bool,
        (Some(text @ (Builtin::Str | Builtin::Bytes)), _, Operator::Multiply) => text,
        (Some(kind @ (Builtin::List | Builtin::Tuple)), _, Operator::Multiply) => {
            let repeated = containers::new(s, kind, goal.at);
            containers::copy_loosely(s, goal, right, repeated);
            return s.add(repeated, goal.result);
        }
        // Its reflected method gives the result.
        (None, Value::Instance { .. }, _)
            if world.has(Feature::Operators)
                && world.program.is_class_member(world.program.library.names.operator(operator).reflected) =>
        {
            return;
        }
        _ => Builtin::Int,
    };
    let result = world.types.any(result);
    s.add(result, goal.result);
}

fn on_string<'p>(s: &mut impl Solver<'p>, goal: Goal, text: ValueId, operator: Operator, call: CallSite) {
    let right = call.arguments(s)[0].values;
    match operator {
        Operator::Add => s.each(right, goal.rule(Action::Join { before: Some(text), after: None })),
        Operator::Modulo => {
            s.each(right, goal.rule(Action::Fill { template: text }));
            let ignored = super::discarding(s, goal);
            if s.world().has(Feature::Operators) && matches!(s.world().value(text), Value::Str(_)) {
                s.each(right, ignored.rule(Action::Convert { template: text }));
            }
        }
        _ => {
            let any = s.world().types.any(Builtin::Str);
            s.add(any, goal.result);
        }
    }
}

/// The right side of `template % values`. Each field converts the item at its position, or under its name.
pub(super) fn convert<'p>(s: &mut impl Solver<'p>, goal: Goal, values: ValueId, template: ValueId) {
    let (template, kind) = (s.world().as_text(template).start.replace("%%", ""), s.world().builtin_type(values));
    for (position, field) in (0..).zip(template.split('%').skip(1)) {
        let named = field.strip_prefix('(').and_then(|field| field.split_once(')'));
        let conversion = match named.map_or(field, |(_, rest)| rest).chars().find(char::is_ascii_alphabetic) {
            Some('s') => UnaryOperator::Str,
            Some('r' | 'a') => UnaryOperator::Repr,
            _ => continue,
        };
        let key = match (named, kind) {
            (Some((name, _)), Some(Builtin::Dict)) => s.world().program.interner.find(name).map(Value::Str),
            (None, Some(Builtin::Tuple)) => Some(Value::Int(position)),
            (None, _) if position == 0 => {
                unary(s, goal, values, conversion);
                continue;
            }
            _ => continue,
        };
        let key = s.world().intern(key.unwrap_or(Value::Unknown));
        super::then(s, goal, Action::Unary(conversion), |s, item| containers::read_key(s, item, values, key));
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
        } else if operator == Operator::Multiply {
            containers::shift(s, left);
        }
        if matches!(operator, Operator::Add | Operator::Or | Operator::Xor)
            && s.is_first(Shared::Combined { container: combined, right, result: goal.result })
        {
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
        _ if let Some(root) = ordering_root(s.world(), operand, operator) => {
            let (names, call) = (&s.world().program.library.names, call.with_kind(CallKind::Callback));
            special::call_project(s, goal, operand, names.operator(root).plain, call);
            if root.opposite() != Some(operator) {
                special::call_project(s, goal, operand, names.eq, call);
            }
        }
        _ => reflect(s, goal, operator, left, call),
    }
}

/// The comparison from which `functools.total_ordering` has derived another.
fn ordering_root(world: &World, operand: ValueId, derived: Operator) -> Option<Operator> {
    const ORDERS: [Operator; 4] = [Operator::Less, Operator::LessOrEqual, Operator::Greater, Operator::GreaterOrEqual];
    let class = world.class_of(operand).filter(|_| ORDERS.contains(&derived) && world.has(Feature::Libraries))?;
    let is_ordered = |class| matches!(world.value(class), Value::Class(body) if world.program.has_decorator(world.scope_id(body), &["functools.total_ordering"]));
    let class = world
        .known_lineages(class)
        .iter()
        .flat_map(|&lineage| world.ancestors(lineage))
        .find(|&class| is_ordered(class))?;
    ORDERS.into_iter().find(|&root| world.has_own_member(class, world.program.library.names.operator(root).plain))
}

/// A right operand whose class is a subclass of the left one's, and has its own reflected method, goes first.
pub(super) fn may_overrule<'p>(s: &mut impl Solver<'p>, goal: Goal, right: ValueId, left: Var, operator: Operator) {
    let world = s.world();
    let name = world.program.library.names.operator(operator).reflected;
    if let Some(Value::Class(own)) = world.class_of(right).map(|class| world.value(class))
        && world.scope(own).member(name).is_some()
    {
        s.each(left, goal.rule(Action::Overrule { right, operator }));
    }
}

pub(super) fn overrule<'p>(s: &mut impl Solver<'p>, goal: Goal, left: ValueId, right: ValueId, operator: Operator) {
    let world = s.world();
    let (Value::Instance { class, .. }, None, Some(own)) =
        (world.value(left), world.builtin_type(left), world.class_of(right))
    else {
        return;
    };
    if own != class
        && matches!(world.value(class), Value::Class(base) if world.inherits(own, world.scope_id(base)) == Fit::Yes)
    {
        let name = world.program.library.names.operator(operator).reflected;
        let call = CallSite::empty(CallKind::Operator).after(s, &[left]);
        special::call_project(s, goal, right, name, call);
    }
}

/// A method that returns `NotImplemented` leaves the operator to the right operand.
pub(super) fn declined<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    result: ValueId,
    operator: Operator,
    left: Var,
    call: CallSite,
) {
    let world = s.world();
    if matches!(world.value(result), Value::External { path, .. } if world.path(path).text == "<builtin>.NotImplemented")
    {
        reflect(s, goal, operator, left, call);
    }
}

fn reflect<'p>(s: &mut impl Solver<'p>, goal: Goal, operator: Operator, left: Var, call: CallSite) {
    let program = s.world().program;
    let name = program.library.names.operator(operator).reflected;
    let is_possible = operator != Operator::Contains && program.is_class_member(name);
    let step = if operator == Operator::Equal { Step::ReflectedEqual } else { Step::Reflected };
    if is_possible && s.is_first(Shared::Step { result: goal.result, step: step as u8 }) {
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
        // A container is shown as the `repr` of its items. Those of a container inside it are not followed.
        (Some(builtin), _)
            if builtin.is_container()
                && matches!(operator, UnaryOperator::Format | UnaryOperator::Str | UnaryOperator::Repr) =>
        {
            if world.has(Feature::Operators) && world.program.is_class_member(names.repr) {
                let show = Action::Operate { name: names.repr, call: CallSite::empty(CallKind::Operator) };
                each_item(s, goal, operand, show);
            }
        }
        _ if !matches!(fallback, Fallback::Unknown) => {}
        (Some(builtin), _) if builtin.is_scalar() => {
            let number = world.types.any(if builtin == Builtin::Bool { Builtin::Int } else { builtin });
            s.add(number, goal.result);
        }
        _ => s.add(ValueId::UNKNOWN, goal.result),
    }
}
