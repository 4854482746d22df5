//! The built-ins that cannot be written as models, and the primitives that models are written with.

use callscope_ir::{Symbol, Window};

use super::calls::{CallSite, Passing};
use super::containers::{self, Key};
use super::dispatch::DispatchRule;
use super::{Action, Goal, classes, pass_on_unknown, reflection};
use crate::library::Intrinsic;
use crate::value::Wrapper;
use crate::world::Builtin;
use crate::{CallKind, Feature, Fit, Place, Solver, Update, Value, ValueId, Var};

/// What an intrinsic does with each value of one of its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum NativeRule {
    Wrap(Wrapper),
    SuperClass {
        receivers: Var,
    },
    SuperReceiver {
        class: ValueId,
    },
    GetNamed {
        objects: Var,
    },
    SetNamed {
        objects: Var,
        value: Var,
    },
    Replace {
        changes: Var,
    },
    SubclassHook,
    Mappings,
    Joined {
        second: Var,
    },
    /// On the length of what comes first.
    Append {
        second: Var,
        to: ValueId,
    },
    SetMethods(Var),
    ReadUnnamed,
    WriteUnnamed(Var),
    ClassOf,
    Allocate,
    AnyInstance,
    Construct(CallSite),
    Get {
        key: Option<Var>,
    },
    Put {
        key: Var,
        item: Var,
    },
    Keys,
    Vars,
    Owner,
    Import,
    Fill {
        values: Var,
    },
    When {
        values: Var,
    },
    Unless {
        values: Var,
    },
    Subclasses,
    NameItems {
        names: Var,
    },
    NameItemsOf {
        row: ValueId,
    },
    Send {
        values: Var,
    },
    /// A string after something unknown.
    Suffix,
    OfferTo {
        names: Var,
        values: Var,
    },
    OfferAs {
        function: ValueId,
        values: Var,
    },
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
    let (has_joins, has_names) = (s.world().has(Feature::JoinedNames), s.world().has(Feature::ComputedNames));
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
        (Intrinsic::Vars, Some(owner), ..) if has_names => on(owner, NativeRule::Vars),
        (Intrinsic::Globals, ..) if has_names => {
            let world = s.world();
            let module = world.program.own_module(world.scope_id(goal.at.frame));
            let module = module.map_or(ValueId::UNKNOWN, |module| world.intern(Value::Module(module)));
            on(s.constant(module), NativeRule::Vars)
        }
        (Intrinsic::Owner, Some(namespace), ..) => on(namespace, NativeRule::Owner),
        (Intrinsic::Import, Some(name), ..) => on(name, NativeRule::Import),
        (Intrinsic::Fill, Some(template), Some(values), _) if has_joins => on(template, NativeRule::Fill { values }),
        (Intrinsic::Fill, ..) => {
            let text = s.world().types.any(Builtin::Str);
            return s.add(text, goal.result);
        }
        (Intrinsic::When, Some(condition), Some(values), _) => on(condition, NativeRule::When { values }),
        (Intrinsic::Unless, Some(condition), Some(values), _) => on(condition, NativeRule::Unless { values }),
        (Intrinsic::Subclasses, Some(class), ..) => on(class, NativeRule::Subclasses),
        (Intrinsic::NameItems, Some(row), Some(names), _) => on(row, NativeRule::NameItems { names }),
        (Intrinsic::IsInstance | Intrinsic::IsSubclass, Some(subject), Some(classes), _) => {
            let truth = s.world().builtin_result(Builtin::Bool);
            s.add(truth, goal.result);
            let name = if intrinsic == Intrinsic::IsInstance { names.instancecheck } else { names.subclasscheck };
            let (program, call) = (s.world().program, CallSite::positional(s, CallKind::Operator, &[subject]));
            if program.is_class_member(names.subclasshook) && s.world().has(Feature::Metaclasses) {
                s.each(classes, goal.rule(Action::Native(NativeRule::SubclassHook)));
            }
            if !program.is_class_member(name) {
                return;
            }
            Some((classes, Action::Operate { name, call }))
        }
        (Intrinsic::AnyMember, ..) => {
            let name = s.world().any_member(goal.at);
            return s.add(name, goal.result);
        }
        (Intrinsic::Replace, Some(record), Some(changes), _) => on(record, NativeRule::Replace { changes }),
        (Intrinsic::Register, Some(table), Some(classes), Some(functions)) => {
            Some((table, Action::Dispatch(DispatchRule::Register { classes, functions })))
        }
        (Intrinsic::Choose, Some(table), Some(values), Some(default)) => {
            Some((table, Action::Dispatch(DispatchRule::Choose { values, default })))
        }
        (Intrinsic::Mappings, Some(value), ..) => on(value, NativeRule::Mappings),
        (Intrinsic::Joined, Some(first), Some(second), _) => on(first, NativeRule::Joined { second }),
        (Intrinsic::Send, Some(generator), Some(values), _) => on(generator, NativeRule::Send { values }),
        (Intrinsic::Factory, Some(function), ..) => on(function, NativeRule::Wrap(Wrapper::Factory)),
        (Intrinsic::Check, Some(function), ..) => on(function, NativeRule::Wrap(Wrapper::Check)),
        (Intrinsic::Outside, Some(class), ..) => on(class, NativeRule::AnyInstance),
        (Intrinsic::Outside, ..) => return s.add(ValueId::OUTSIDE, goal.result),
        (Intrinsic::Framework(primitive), ..) => return super::frameworks::call(s, goal, primitive, site),
        (Intrinsic::Offer, Some(function), Some(names), Some(values)) => {
            on(function, NativeRule::OfferTo { names, values })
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
    if matches!(
        rule,
        NativeRule::GetNamed { .. } | NativeRule::SetNamed { .. } | NativeRule::NameItemsOf { .. } | NativeRule::Import
    ) {
        world.doubt_name(goal.at, value);
    }
    if let NativeRule::SetNamed { objects, .. } = rule {
        s.each(objects, goal.rule(Action::Rewrite));
    }
    let is_unnamed = matches!(value, ValueId::UNKNOWN | ValueId::OUTSIDE) || s.world().is_any_string(value);
    match rule {
        NativeRule::GetNamed { objects } if is_unnamed => {
            s.each(objects, goal.rule(Action::Native(NativeRule::ReadUnnamed)))
        }
        NativeRule::SetNamed { objects, value } if is_unnamed => {
            s.each(objects, goal.rule(Action::Native(NativeRule::WriteUnnamed(value))))
        }
        _ => {}
    }
    let world = s.world();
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
        (NativeRule::GetNamed { objects }, Value::Str(path))
            if world.is_model_frame(goal.at.frame) && world.text(path).contains('.') =>
        {
            reflection::get_dotted(s, goal, objects, path)
        }
        (NativeRule::GetNamed { objects }, Value::Str(name)) => {
            s.each(objects, goal.rule(Action::GetAttribute { name, is_import_path: false }));
        }
        (NativeRule::GetNamed { objects }, Value::Text(_)) => {
            s.each(objects, goal.rule(Action::GetLike { name: value }))
        }
        (NativeRule::SetNamed { objects, value: assigned }, Value::Text(_)) if world.as_text(value).is_open() => {
            s.each(objects, goal.rule(Action::Native(NativeRule::SetMethods(assigned))))
        }
        (NativeRule::SetMethods(values), _) => reflection::set_methods(s, goal, value, values),
        (NativeRule::SetNamed { objects, value: assigned }, Value::Text(_)) => {
            let (program, text) = (world.program, world.as_text(value));
            for &name in program.joined_attributes.iter().filter(|&&name| text.matches(program.text(name))) {
                s.each(objects, goal.rule(Action::SetAttribute { name, value: assigned }));
            }
        }
        (NativeRule::Vars, Value::Instance { .. } | Value::Class(_) | Value::Module(_)) => {
            let namespace = world.intern(Value::Namespace(value));
            s.add(namespace, goal.result);
        }
        (NativeRule::Replace { changes }, Value::Instance { class, .. }) => {
            super::generated_classes::replace(s, goal, value, class, changes)
        }
        (NativeRule::SubclassHook, _) => {
            let name = world.program.library.names.subclasshook;
            let call = CallSite::empty(CallKind::Operator).after(s, &[ValueId::UNKNOWN]);
            classes::call_class_hook(s, goal, value, name, call);
        }
        (NativeRule::Mappings, Value::Instance { class, .. })
            if world.defines(class, world.program.library.names.keys) == Fit::Yes
                && world.inherits(class, world.builtin_scope(Builtin::Dict)) != Fit::Yes =>
        {
            s.add(value, goal.result)
        }
        (NativeRule::Mappings, _) => {}
        (NativeRule::Joined { second }, _) => {
            let length = Place::Field(value, world.program.library.names.length);
            let (to, lengths) = (containers::new(s, Builtin::Tuple, goal.at), s.read(length));
            containers::copy_items(s, goal, value, to, 0, Window::from(0));
            s.each(lengths, goal.rule(Action::Native(NativeRule::Append { second, to })));
            s.add(to, goal.result);
        }
        (NativeRule::Append { second, to }, length) => {
            let shift = if let Value::Int(length) = length { length as i16 } else { i16::MAX };
            s.each(second, goal.rule(Action::CopyItems { to, shift, window: Window::from(0) }));
        }
        (NativeRule::ReadUnnamed, _) => reflection::read_unnamed(s, goal, value),
        (NativeRule::WriteUnnamed(values), _) => reflection::write_unnamed(s, value, values),
        (NativeRule::Owner, Value::Namespace(owner)) => s.add(owner, goal.result),
        (NativeRule::Owner, _) => s.add(ValueId::UNKNOWN, goal.result),
        (NativeRule::Import, _) => reflection::import_named(s, goal, value),
        (NativeRule::Fill { values }, _) => s.each(values, goal.rule(Action::Fill { template: value })),
        (NativeRule::When { .. }, Value::Missing) => {}
        (NativeRule::When { values }, _) | (NativeRule::Unless { values }, Value::Missing) => {
            s.flow(values, goal.result)
        }
        (NativeRule::Unless { values }, _) if world.builtin_type(value) == Some(Builtin::None) => {
            s.flow(values, goal.result)
        }
        (NativeRule::Unless { .. }, _) => {}
        (NativeRule::Subclasses, _) => {
            let subclasses = s.read(Place::Subclasses(value));
            s.flow(subclasses, goal.result);
        }
        (NativeRule::NameItems { names }, _) => {
            s.each(names, goal.rule(Action::Native(NativeRule::NameItemsOf { row: value })))
        }
        (NativeRule::NameItemsOf { row }, _) => super::generated_classes::name_items(s, row, value),
        (NativeRule::Send { values }, _) => s.write(Place::Sent(value), values, Update::Add),
        (NativeRule::Suffix, Value::Str(_)) => reflection::join(s, goal, value, Some(ValueId::UNKNOWN), None),
        (NativeRule::OfferTo { names, values }, Value::Function(..)) => {
            s.each(names, goal.rule(Action::Native(NativeRule::OfferAs { function: value, values })))
        }
        (NativeRule::OfferAs { function, values }, _) => super::pytest::offer(s, goal, function, value, values),
        (NativeRule::Suffix | NativeRule::OfferTo { .. }, _) => {}
        (NativeRule::SetNamed { objects, value }, Value::Str(name)) => {
            s.each(objects, goal.rule(Action::SetAttribute { name, value }));
        }
        (NativeRule::GetNamed { .. } | NativeRule::SuperReceiver { .. } | NativeRule::ClassOf, Value::Lost(_)) => {
            s.add(value, goal.result)
        }
        (NativeRule::GetNamed { .. } | NativeRule::SuperReceiver { .. }, _) => s.add(ValueId::UNKNOWN, goal.result),
        (NativeRule::ClassOf, Value::ExternalInstance(class)) if super::externals::is_exact_class(world, class) => {
            let class = world.external(class, 0);
            s.add(class, goal.result);
        }
        (NativeRule::ClassOf, _) => {
            let class = world.class_of(value).unwrap_or(ValueId::UNKNOWN);
            s.add(class, goal.result);
        }
        (NativeRule::Allocate, Value::Class(_)) => {
            let instance = classes::allocate(s, goal, value);
            s.add(instance, goal.result);
        }
        (NativeRule::AnyInstance, Value::Class(body)) if !world.is_model_frame(body) => {
            let instance = world.instance(value, None);
            s.add(instance, goal.result);
        }
        (NativeRule::AnyInstance, _) => {}
        (NativeRule::Construct(site), Value::Class(_)) => classes::construct(s, goal, value, site),
        (NativeRule::Get { key }, Value::Instance { .. } | Value::Namespace(_)) if !is_scalar => {
            containers::read(s, goal, value, key.map_or(Key::Fixed(ValueId::UNKNOWN), Key::Computed));
        }
        (NativeRule::Put { key, item }, Value::Instance { .. } | Value::Namespace(_)) if !is_scalar => {
            containers::write(s, goal, value, Key::Computed(key), item, false);
        }
        (NativeRule::Keys, Value::Namespace(owner)) => reflection::names_in(s, goal, owner),
        (NativeRule::Keys, Value::Instance { .. }) => {
            let keys = s.read(Place::Keys(value));
            s.flow(keys, goal.result);
        }
        _ => pass_on_unknown(s, goal, value),
    }
}
