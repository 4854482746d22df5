//! The built-ins that cannot be written as models, and the primitives that models are written with.

use callscope_ir::Symbol;

use super::calls::{CallSite, Passing};
use super::containers::{self, Key};
use super::{Action, Goal, classes, pass_on_unknown};
use crate::library::Intrinsic;
use crate::value::Wrapper;
use crate::{CallKind, Feature, Place, Solver, Value, ValueId, Var};

/// What an intrinsic does with each value of one of its arguments.
#[derive(Clone, Copy, Debug)]
pub(super) enum NativeRule {
    Wrap(Wrapper),
    SuperClass { receivers: Var },
    SuperReceiver { class: ValueId },
    GetNamed { objects: Var },
    SetNamed { objects: Var, value: Var },
    ClassOf,
    Allocate,
    Construct(CallSite),
    Get { key: Option<Var> },
    Put { key: Var, item: Var },
    Keys,
}

/// Applying one of the built-in descriptors as a decorator is no call.
pub(super) fn is_silent(intrinsic: Intrinsic, kind: CallKind) -> bool {
    kind == CallKind::Decorator
        && matches!(intrinsic, Intrinsic::StaticMethod | Intrinsic::ClassMethod | Intrinsic::Property)
}

pub(super) fn call<'p>(s: &mut impl Solver<'p>, goal: Goal, intrinsic: Intrinsic, site: CallSite) {
    let arguments = site.arguments(s);
    let names = &s.world().program.library.names;
    let positional = |index: usize| {
        let is_plain = arguments.iter().take(index + 1).all(|argument| argument.passing == Passing::Positional);
        arguments.get(index).filter(|_| is_plain).map(|argument| argument.values)
    };
    let keyword =
        |name: Symbol| arguments.iter().find(|argument| argument.passing == Passing::Keyword(name)).map(|a| a.values);
    let on = |values: Var, rule: NativeRule| Some((values, Action::Native(rule)));

    let (has_super, has_reflection) = (s.world().has(Feature::Super), s.world().has(Feature::Reflection));
    let work = match (intrinsic, positional(0), positional(1), positional(2)) {
        (Intrinsic::Property, getter, setter, deleter) => {
            let accessors = [
                (getter.or(keyword(names.fget)), Wrapper::Getter),
                (setter.or(keyword(names.fset)), Wrapper::Setter),
                (deleter.or(keyword(names.fdel)), Wrapper::Deleter),
            ];
            for (functions, wrapper) in accessors {
                functions
                    .into_iter()
                    .for_each(|functions| s.each(functions, goal.rule(Action::Native(NativeRule::Wrap(wrapper)))));
            }
            return;
        }
        (Intrinsic::StaticMethod, Some(function), ..) => on(function, NativeRule::Wrap(Wrapper::Static)),
        (Intrinsic::ClassMethod, Some(function), ..) => on(function, NativeRule::Wrap(Wrapper::ClassMethod)),
        (Intrinsic::Super, Some(class), Some(receivers), _) if has_super => {
            on(class, NativeRule::SuperClass { receivers })
        }
        (Intrinsic::GetAttr, Some(objects), Some(name), default) if has_reflection => {
            default.into_iter().for_each(|default| s.flow(default, goal.result));
            on(name, NativeRule::GetNamed { objects })
        }
        (Intrinsic::SetAttr, Some(objects), Some(name), Some(value)) if has_reflection => {
            on(name, NativeRule::SetNamed { objects, value })
        }
        (Intrinsic::ClassOf, Some(value), ..) => on(value, NativeRule::ClassOf),
        (Intrinsic::Allocate, Some(class), ..) => on(class, NativeRule::Allocate),
        (Intrinsic::Construct, Some(class), ..) => on(class, NativeRule::Construct(site.without_first())),
        (Intrinsic::Get, Some(container), key, _) => on(container, NativeRule::Get { key }),
        (Intrinsic::Put, Some(container), Some(key), Some(item)) => on(container, NativeRule::Put { key, item }),
        (Intrinsic::Keys, Some(container), ..) => on(container, NativeRule::Keys),
        (Intrinsic::CopyItems, Some(container), Some(source), _) => Some((container, Action::Merge { source })),
        _ => None,
    };
    match work {
        Some((values, action)) => s.each(values, goal.rule(action)),
        None => s.add(ValueId::UNKNOWN, goal.result),
    }
}

/// `@property.setter` and its like.
pub(super) fn add_accessor<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    wrapper: Wrapper,
    accessor: ValueId,
    site: CallSite,
) {
    s.world().mark_resolved(goal.at);
    if !matches!(s.world().value(accessor), Value::Wrapped(old, _) if old == wrapper) {
        s.add(accessor, goal.result);
    }
    if let Some(function) = site.arguments(s).first() {
        s.each(function.values, goal.rule(Action::Native(NativeRule::Wrap(wrapper))));
    }
}

pub(super) fn apply<'p>(s: &mut impl Solver<'p>, goal: Goal, value: ValueId, rule: NativeRule) {
    let world = s.world();
    let is_scalar = world.builtin_type(value).is_some_and(|builtin| builtin.is_scalar());
    match (rule, world.value(value)) {
        (NativeRule::Wrap(wrapper), wrapped) => {
            let is_callable =
                matches!(wrapped, Value::Function(..) | Value::Instance { .. } | Value::Class(_)) && !is_scalar;
            let result = match wrapper {
                _ if is_callable => world.intern(Value::Wrapped(wrapper, value)),
                _ if is_scalar => return,
                // Anything else is no descriptor, so it is static already.
                Wrapper::Static => value,
                _ => ValueId::UNKNOWN,
            };
            s.add(result, goal.result);
        }
        (NativeRule::SuperClass { receivers }, Value::Class(_)) => {
            s.each(receivers, goal.rule(Action::Native(NativeRule::SuperReceiver { class: value })));
        }
        (NativeRule::SuperReceiver { class }, Value::Instance { .. } | Value::Class(_)) => {
            let proxy = world.intern(Value::Super { class, receiver: value });
            s.add(proxy, goal.result);
        }
        (NativeRule::GetNamed { objects }, Value::Str(name)) => {
            s.each(objects, goal.rule(Action::GetAttribute { name, is_import_path: false }));
        }
        (NativeRule::SetNamed { objects, value }, Value::Str(name)) => {
            s.each(objects, goal.rule(Action::SetAttribute { name, value }));
        }
        (NativeRule::GetNamed { .. } | NativeRule::SuperReceiver { .. }, _) => s.add(ValueId::UNKNOWN, goal.result),
        (NativeRule::ClassOf, _) => {
            let class = world.class_of(value).unwrap_or(ValueId::UNKNOWN);
            s.add(class, goal.result);
        }
        (NativeRule::Allocate, Value::Class(_)) => {
            let instance = classes::allocate(s, goal, value);
            s.add(instance, goal.result);
        }
        (NativeRule::Construct(site), Value::Class(_)) => classes::construct(s, goal, value, site),
        (NativeRule::Get { key }, Value::Instance { .. }) if !is_scalar => {
            containers::read(s, goal, value, key.map_or(Key::Fixed(ValueId::UNKNOWN), Key::Computed));
        }
        (NativeRule::Put { key, item }, Value::Instance { .. }) if !is_scalar => {
            containers::write(s, goal, value, Key::Computed(key), item, false);
        }
        (NativeRule::Keys, Value::Instance { .. }) => {
            let keys = s.read(Place::Keys(value));
            s.flow(keys, goal.result);
        }
        _ => pass_on_unknown(s, goal, value),
    }
}
