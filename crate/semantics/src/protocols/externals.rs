//! Things without source: their names, the models that work beside them, and the types that typeshed gives them.

use callscope_ir::{ScopeKind, Symbol};

use super::attributes::{self, MAX_DETOURS};
use super::calls::{self, CallSite};
use super::{Action, Goal, containers, handovers, intrinsics};
use crate::stubs::{Stub, parts};
use crate::value::PathId;
use crate::world::Builtin;
use crate::{CallKind, Feature, Place, ScopeId, Solver, Update, Value, ValueId, World};

/// What a dotted name stands for.
pub(super) fn give_name<'p>(s: &mut impl Solver<'p>, goal: Goal, path: PathId, detours: u8) {
    let world = s.world();
    let (value, hook) = (world.external(path, detours), world.path(path).hook);
    s.add(value, goal.result);
    hook.into_iter().for_each(|hook| give_variable(s, goal, hook));
}

/// If the model is that of a variable, adds what it says the variable is.
pub(super) fn give_variable<'p>(s: &mut impl Solver<'p>, goal: Goal, model: ScopeId) {
    let world = s.world();
    if world.program.library.role(model).is_variable {
        let getter = world.definition(model);
        calls::call(s, goal, getter, CallSite::empty(CallKind::Property));
    }
}

/// Whether an instance's class has this very name. One that typeshed declares may be of any subclass.
pub(super) fn is_exact_class(world: &World, path: PathId) -> bool {
    world.path(path).looks_like_class && world.has(Feature::JoinedNames) && !world.has(Feature::Libraries)
}

/// The model that works beside a method of a class without source.
pub(super) fn hook_method(world: &mut World, class: PathId, name: Symbol) -> Option<ValueId> {
    let method = world.program.library.hook_method(world.path(class).hook?, name)?;
    Some(world.definition(method))
}

/// An attribute of an instance of a class without source.
pub(super) fn attribute<'p>(s: &mut impl Solver<'p>, goal: Goal, instance: ValueId, class: PathId, name: Symbol) {
    if let Some(hook) = hook_method(s.world(), class, name) {
        attributes::bind(s, goal, hook, instance, name);
    }
    match &*s.world().member_stub(class, name) {
        Stub::Variable(declared) => give_type(s, goal, declared, None),
        Stub::Absent => s.add(ValueId::UNKNOWN, goal.result),
        _ => attributes::of_external(s, goal, class, name, MAX_DETOURS),
    }
}

/// The same, for an object of the project that inherits it.
pub(super) fn inherited<'p>(s: &mut impl Solver<'p>, goal: Goal, member: PathId) {
    match &*s.world().stub(member) {
        Stub::Variable(declared) => give_type(s, goal, declared, None),
        _ => give_name(s, goal, member, MAX_DETOURS),
    }
}

/// What a special method of an object without source gives. Returns whether typeshed knows.
pub(super) fn special<'p>(s: &mut impl Solver<'p>, goal: Goal, object: ValueId, name: Symbol) -> bool {
    let Value::ExternalInstance(class) = s.world().value(object) else { return false };
    let Stub::Function { result, .. } = &*s.world().member_stub(class, name) else { return false };
    give_type(s, goal, result, None);
    true
}

pub(super) fn call<'p>(s: &mut impl Solver<'p>, goal: Goal, path: PathId, detours: u8, call: CallSite) {
    let world = s.world();
    world.mark_resolved(goal.at);
    let (intrinsic, hook) = (world.path(path).intrinsic, world.path(path).hook);
    if !intrinsic.is_some_and(|intrinsic| intrinsics::is_silent(intrinsic, call.kind)) {
        world.record_library_call(goal.at, path, call.kind);
    }
    if let Some(intrinsic) = intrinsic {
        return intrinsics::call(s, goal, intrinsic, call);
    }
    let (program, stub) = (world.program, world.stub(path));
    match hook.map(|hook| (hook, program.scope(hook))) {
        // A method's model has been bound to its object already.
        Some((hook, scope)) if scope.kind == ScopeKind::Function => {
            if scope.parent == Some(callscope_ir::Module::BODY) {
                call_hook(s, goal, hook, call);
            }
            // What looks like a class still makes an object with that name, and what typeshed knows still holds.
            let is_typed = matches!(&*stub, Stub::Function { result, .. } if !result.contains('?'));
            if program.library.role(hook).has_result && !is_typed && !s.world().path(path).looks_like_class {
                return;
            }
        }
        _ => handovers::give_arguments(s, goal, Some(path), call),
    }
    let world = s.world();
    let looks_like_class = world.path(path).looks_like_class && !world.path(path).is_builtin && detours < MAX_DETOURS;
    match &*stub {
        Stub::Function { result, .. } if !looks_like_class => give_type(s, goal, result, Some(call)),
        stub if (looks_like_class || matches!(stub, Stub::Class(_))) && world.has(Feature::LibraryObjects) => {
            let instance = world.external_instance(path, goal.at);
            if let Some(hook) = hook_method(world, path, program.initializer_name()) {
                calls::call_bound(s, goal, hook, instance, call);
            }
            s.add(instance, goal.result);
        }
        _ => s.add(ValueId::UNKNOWN, goal.result),
    }
}

/// Runs the functions that work beside a function or class with source.
#[inline]
pub(super) fn call_hooks<'p>(s: &mut impl Solver<'p>, goal: Goal, real: ScopeId, call: CallSite) {
    for &hook in s.world().program.hooks_on(real) {
        if s.world().has(Feature::Libraries) && s.world().program.scope(hook).kind == ScopeKind::Function {
            call_hook(s, goal, hook, call);
        }
    }
}

fn call_hook<'p>(s: &mut impl Solver<'p>, goal: Goal, hook: ScopeId, call: CallSite) {
    if !s.world().program.library.role(hook).is_variable {
        let hook = s.world().definition(hook);
        calls::call(s, goal, hook, call);
    }
}

/// Calls an object whose class has no source.
pub(super) fn call_instance<'p>(s: &mut impl Solver<'p>, goal: Goal, instance: ValueId, class: PathId, call: CallSite) {
    let name = s.world().program.library.names.call;
    match hook_method(s.world(), class, name) {
        Some(hook) => calls::call_bound(s, goal, hook, instance, call),
        None => calls::call(s, goal, ValueId::UNKNOWN, call),
    }
}

/// A value for each alternative of a type in typeshed's table.
fn give_type<'p>(s: &mut impl Solver<'p>, goal: Goal, declared: &str, call: Option<CallSite>) {
    for alternative in parts(declared, '|') {
        let world = s.world();
        let value = match alternative {
            "?" => ValueId::UNKNOWN,
            "None" => world.types.any(Builtin::None),
            "bool" => world.types.any(Builtin::Bool),
            "int" => world.types.any(Builtin::Int),
            "float" => world.types.any(Builtin::Float),
            "bytes" => world.types.any(Builtin::Bytes),
            "str" | "anystr" => world.types.any(Builtin::Str),
            _ => match alternative.strip_suffix(']').and_then(|generic| generic.split_once('[')) {
                Some((kind, arguments)) => container(s, goal, kind, arguments, call),
                None => {
                    let class = world.path_named(alternative);
                    world.intern(Value::ExternalInstance(class))
                }
            },
        };
        s.add(value, goal.result);
        for argument in call.filter(|_| alternative == "anystr").map(|call| call.arguments(s)).unwrap_or_default() {
            s.each(argument.values, goal.rule(Action::KeepBytes));
        }
    }
}

pub(super) fn keep_bytes<'p>(s: &mut impl Solver<'p>, goal: Goal, argument: ValueId) {
    if s.world().builtin_type(argument) == Some(Builtin::Bytes) {
        s.add(argument, goal.result);
    }
}

fn container<'p>(s: &mut impl Solver<'p>, goal: Goal, kind: &str, arguments: &str, call: Option<CallSite>) -> ValueId {
    let arguments = Vec::from_iter(parts(arguments, ',').map(|argument| {
        let values = s.fresh();
        give_type(s, goal.filling(values), argument, call);
        values
    }));
    let kind = match kind {
        "list" => Builtin::List,
        "set" => Builtin::Set,
        "dict" => Builtin::Dict,
        "tuple" => Builtin::Tuple,
        "await" => Builtin::Coroutine,
        _ => Builtin::Generator,
    };
    let object = containers::new(s, kind, goal.at);
    match (kind, &arguments[..]) {
        (Builtin::Coroutine, &[outcome]) => s.write(Place::Outcome(object), outcome, Update::Add),
        (Builtin::Dict, &[keys, items]) => {
            s.write(Place::Keys(object), keys, Update::Add);
            containers::add_loose(s, object, items);
        }
        (Builtin::Tuple, [_, _, ..]) => {
            for (position, &items) in (0..).zip(&arguments) {
                let key = s.world().intern(Value::Int(position));
                containers::write_key(s, object, key, items, false);
            }
        }
        _ => arguments.iter().for_each(|&items| containers::add_loose(s, object, items)),
    }
    object
}
