//! Reading attributes, with the descriptor protocol.

use callscope_ir::{Op, Operand, Receiver, Symbol};

use super::calls::{self, CallSite};
use super::lookup::{lineages, lookup, lookup_along, lookup_in_metaclass, model_method};
use super::special::{self, Fallback};
use super::{Action, Goal, externals, handovers, modules};
use crate::stubs::Stub;
use crate::value::{PathId, Wrapper};
use crate::world::{Builtin, Text};
use crate::{CallKind, Feature, Fit, Place, ScopeId, Shared, Solver, Value, ValueId, Var, World};

/// How many variables a name without source may pass through and still grow.
pub(super) const MAX_DETOURS: u8 = 2;
const MAX_PATH_LENGTH: usize = 200;
/// Built-in objects that have nothing to call.
const CONSTANTS: &[&str] = &["<builtin>.NotImplemented", "<builtin>.Ellipsis"];

pub(super) fn get<'p>(s: &mut impl Solver<'p>, goal: Goal, object: ValueId, name: Symbol, is_import_path: bool) {
    let world = s.world();
    let names = &world.program.library.names;
    let found = match world.value(object) {
        Value::Instance { .. } | Value::Class(_) | Value::Module(_)
            if name == names.dict && world.has(Feature::ComputedNames) =>
        {
            world.intern(Value::Namespace(object))
        }
        Value::Outside | Value::Lost(_) => object,
        Value::Instance { .. }
        | Value::Str(_)
        | Value::Text(_)
        | Value::Int(_)
        | Value::FromEnd(_)
        | Value::Namespace(_) => return of_instance(s, goal, object, name),
        Value::Class(_) => return of_class(s, goal, object, name),
        Value::Module(module) => return modules::attribute(s, goal, module, name),
        Value::Super { class, receiver } => {
            let owner = world.class_of(receiver).unwrap_or(receiver);
            let lineages = lineages(s, owner);
            return s.each(lineages, goal.rule(Action::SearchAfter { class, receiver, name }));
        }
        Value::Method { function, .. } | Value::Wrapped(_, function) if name == names.func => function,
        Value::Method { receiver, .. } if name == names.self_ => receiver,
        Value::Function(..) | Value::Method { .. } if name == names.call => object,
        Value::Function(scope, _) if name == names.name => own_name(world, scope),
        Value::Method { .. } if name == names.name => world.types.any(Builtin::Str),
        Value::Function(..) if name == names.get => {
            let Some(function) = world.builtin_model("_bind") else { return };
            world.intern(Value::Method { function, receiver: object })
        }
        Value::Method { function, .. } => return read_field(s, goal, function, name),
        Value::Function(..) => return read_field(s, goal, object, name),
        Value::Wrapped(wrapper, function) => match (wrapper, name) {
            _ if name == names.getter => world.intern(Value::AddAccessor(Wrapper::Getter, object)),
            _ if name == names.setter => world.intern(Value::AddAccessor(Wrapper::Setter, object)),
            _ if name == names.deleter => world.intern(Value::AddAccessor(Wrapper::Deleter, object)),
            (Wrapper::Getter, name) if name == names.fget => function,
            (Wrapper::Setter, name) if name == names.fset => function,
            (Wrapper::Deleter, name) if name == names.fdel => function,
            (Wrapper::Check | Wrapper::Static, _) => return read_field(s, goal, function, name),
            _ => return,
        },
        Value::External { path, .. } if name == names.name && externals::is_exact_class(world, path) => {
            let text = Text::exact(world.path(path).text.rsplit('.').next().unwrap_or_default());
            world.name_value(goal.at, text)
        }
        Value::ExternalInstance(class) if name == names.class && externals::is_exact_class(world, class) => {
            world.external(class, 0)
        }
        Value::External { path, .. } if CONSTANTS.contains(&&*world.path(path).text) => return,
        Value::External { path, .. } if !is_import_path && is_unlikely(world, path, name) => ValueId::UNKNOWN,
        Value::External { path, detours } => {
            return of_external(s, goal, path, name, detours + u8::from(!is_import_path));
        }
        Value::ExternalInstance(path) if is_of_typing(world, path) => ValueId::UNKNOWN,
        Value::ExternalInstance(class) => return externals::attribute(s, goal, object, class, name),
        Value::Many | Value::AnyAttribute(_) if world.methods_near(goal.at, name).is_empty() => ValueId::MANY,
        Value::Many | Value::AnyAttribute(_) => world.intern(Value::AnyAttribute(name)),
        _ => ValueId::UNKNOWN,
    };
    s.add(found, goal.result);
}

/// The `__name__` of a class or function.
pub(super) fn own_name(world: &mut World, scope: ScopeId) -> ValueId {
    let name = world.program.module_of(scope).symbol(world.program.scope(scope).name);
    if world.has(Feature::JoinedNames) { world.intern(Value::Str(name)) } else { world.types.any(Builtin::Str) }
}

/// `typing`'s forms have no methods, and built-ins without a model few but special ones. Such an attribute was meant
/// for something else in the same variable.
fn is_unlikely(world: &mut World, path: PathId, name: Symbol) -> bool {
    if !world.path(path).is_builtin {
        return is_of_typing(world, path);
    }
    match world.path(path).text.matches('.').count() {
        0 => false,
        1 => !world.text(name).starts_with("__") && world.builtin_class(path).is_none(),
        _ => true,
    }
}

fn is_of_typing(world: &World, path: PathId) -> bool {
    matches!(world.path(path).text.split_once('.'), Some(("typing" | "typing_extensions", _)))
}

pub(super) fn of_external<'p>(s: &mut impl Solver<'p>, goal: Goal, path: PathId, name: Symbol, detours: u8) {
    let world = s.world();
    // `getattr` may be given any string that a variable holds.
    let text = world.text(name);
    let is_identifier = !text.starts_with(char::is_numeric)
        && text.chars().all(|letter| letter == '_' || letter.is_alphanumeric() || !letter.is_ascii());
    if !is_identifier || detours > MAX_DETOURS || world.path(path).text.len() > MAX_PATH_LENGTH {
        return s.add(ValueId::UNKNOWN, goal.result);
    }
    // `dict.fromkeys` and `object.__setattr__` are methods of built-in types, whether or not `dict()` is modelled.
    if let Some(class) = world.builtin_class(path) {
        let method = model_method(world, class, name);
        return s.add(method.unwrap_or(ValueId::UNKNOWN), goal.result);
    }
    let path = world.extend_path(path, name);
    externals::give_name(s, goal, path, detours);
}

fn read_field<'p>(s: &mut impl Solver<'p>, goal: Goal, object: ValueId, name: Symbol) {
    let world = s.world();
    // A model may make fields of names that are only parts of a string.
    if world.program.is_assignable(name) || world.class_of(object).is_some_and(|class| world.is_model_class(class)) {
        let field = s.read(Place::Field(object, name));
        s.flow(field, goal.result);
    }
}

fn read_inherited_fields<'p>(s: &mut impl Solver<'p>, goal: Goal, class: ValueId, name: Symbol) {
    let world = s.world();
    if world.policy.instance_is_class && world.program.is_assignable(name) {
        let (fields, is_new) = match world.policy.takes_shortcuts {
            true => s.shared(Shared::InheritedFields(class, name)),
            false => (goal.result, true),
        };
        if is_new {
            let lineages = lineages(s, class);
            s.each(lineages, goal.filling(fields).rule(Action::InheritFields { name }));
        }
        s.flow(fields, goal.result);
    }
}

/// In a model, `value.__len__()` stands for the special lookup that `len` does: on the type, and nowhere else.
fn is_special_lookup(world: &World, goal: Goal, name: Symbol) -> bool {
    world.is_model_frame(goal.at.frame) && world.text(name).starts_with("__")
}

/// `object.__getattribute__` asks no hook.
fn is_plain_lookup(world: &World, goal: Goal) -> bool {
    let (program, scope) = (world.program, world.scope_id(goal.at.frame));
    program.is_model(scope)
        && program.module_of(scope).symbol(program.scope(scope).name) == program.library.names.getattribute
}

/// The class around a read of `self.name`, for an analysis that tells such things apart.
fn enclosing_class(world: &World, goal: Goal) -> Option<ScopeId> {
    let (method, scope) = (world.scope_id(goal.at.frame), world.scope(goal.at.frame));
    let is_own = matches!(scope.instructions.get(goal.at.instruction as usize)?.op, Op::GetAttribute { object, .. } if object == Operand::Local(0.into()));
    let is_method = scope.signature.receiver == Receiver::Instance && !world.program.is_model(method);
    world.program.parent(method).filter(|_| world.policy.has_receiver_contexts && is_own && is_method)
}

/// A class with several lineages stands for several classes. In a method, `self` has one of those that inherit it.
pub(super) fn search_within<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    lineage: ValueId,
    class: ScopeId,
    receiver: ValueId,
    name: Symbol,
) {
    let world = s.world();
    let bodies = || {
        world
            .ancestors(lineage)
            .filter_map(|ancestor| if let Value::Class(body) = world.value(ancestor) { Some(body) } else { None })
    };
    if bodies().all(|body| world.scope_id(body) != class) {
        return;
    }
    let hook = world.program.library.names.getattribute;
    let is_hooked = world.program.is_class_member(hook) && world.lineage_has_own(lineage, hook);
    let found = lookup_along(s, goal, Some(lineage), name);
    if is_hooked {
        let text = s.world().intern(Value::Str(name));
        let (hooks, call) = (lookup_along(s, goal, Some(lineage), hook), hook_call(s, text, None));
        s.each(hooks, goal.rule(Action::Special { receiver, call, fallback: Fallback::OnlyProject }));
    }
    s.each(
        found,
        goal.rule(if is_hooked { Action::IfMissing { receiver, name } } else { Action::Bind { receiver, name } }),
    );
}

fn of_instance<'p>(s: &mut impl Solver<'p>, goal: Goal, instance: ValueId, name: Symbol) {
    let world = s.world();
    let Some(class) = world.class_of(instance) else { return };
    if name == world.program.library.names.class {
        return s.add(class, goal.result);
    }
    if world.types.of_class(class).is_some_and(|builtin| builtin != Builtin::Object) {
        if !world.has(Feature::BuiltinResults) && !world.is_literal(instance) {
            return s.add(ValueId::UNKNOWN, goal.result);
        }
        // Such an object has no fields, and its class has no bases.
        if let Some(method) = model_method(world, class, name) {
            // `"a".upper` and `"b".upper` do the same, so they can be one value.
            let is_constant = world.policy.takes_shortcuts
                && world.is_scalar_class(class)
                && matches!(world.value(method), Value::Function(model, _) if world.constant_result(model).is_some());
            let receiver = if is_constant { world.instance(class, None) } else { instance };
            bind(s, goal, method, receiver, name);
        }
        return;
    }
    if world.has_rival_lineages(class)
        && let Some(within) = enclosing_class(world, goal)
    {
        read_field(s, goal, instance, name);
        let lineages = lineages(s, class);
        return s.each(lineages, goal.rule(Action::SearchWithin { class: within, receiver: instance, name }));
    }
    let hook = world.program.library.names.getattribute;
    if world.has(Feature::Descriptors)
        && world.has_attribute_hook(class)
        && !(is_special_lookup(world, goal, name) || is_plain_lookup(world, goal))
    {
        let is_replaced = world.policy.has_receiver_contexts && world.defines(class, hook) == Fit::Yes;
        let text = world.intern(Value::Str(name));
        let (call, outcome) = (hook_call(s, text, None), if is_replaced { goal } else { super::discarding(s, goal) });
        special::call(s, outcome, instance, hook, call, Fallback::OnlyProject);
        if is_replaced {
            let found = lookup(s, goal.at, class, name);
            return s.each(found, goal.rule(Action::IfMissing { receiver: instance, name }));
        }
    }
    read_field(s, goal, instance, name);
    read_inherited_fields(s, goal, class, name);
    let world = s.world();
    if let Value::Class(body) = world.value(class)
        && world.policy.is_flow_sensitive
        && world.program.is_hidden_by_instances(world.scope_id(body), name)
    {
        return;
    }
    let found = lookup(s, goal.at, class, name);
    s.each(found, goal.rule(Action::Bind { receiver: instance, name }));
}

fn of_class<'p>(s: &mut impl Solver<'p>, goal: Goal, class: ValueId, name: Symbol) {
    let world = s.world();
    if let Value::Class(body) = world.value(class)
        && name == world.program.library.names.name
    {
        let text = own_name(world, world.scope_id(body));
        return s.add(text, goal.result);
    }
    let names = &world.program.library.names;
    if (name == names.mro || name == names.bases) && world.has(Feature::Metaclasses) {
        let lineages = lineages(s, class);
        return s.each(lineages, goal.rule(Action::ListAncestors { skipped: u8::from(name == names.bases) }));
    }
    if name == names.members && super::generated_classes::is_enum(world, class) {
        return super::generated_classes::list_members(s, goal, class);
    }
    if is_special_lookup(world, goal, name) {
        return bind_to_class(s, goal, ValueId::MISSING, class, name);
    }
    read_inherited_fields(s, goal, class, name);
    let found = lookup(s, goal.at, class, name);
    s.each(found, goal.rule(Action::BindToClass { class, name }));
}

/// What a function in a class binds to without a decorator's help.
fn plain_receiver(world: &World, function: ValueId, name: Symbol) -> Receiver {
    let names = &world.program.library.names;
    match world.value(function) {
        _ if name == names.new => Receiver::None,
        _ if name == names.init_subclass || name == names.class_getitem => Receiver::Class,
        // The body of a model class never runs, so neither do its decorators.
        Value::Function(scope, _) if world.program.is_model(scope) => {
            let is_method =
                world.program.parent(scope).is_some_and(|parent| !world.program.scope(parent).kind.is_callable());
            if is_method { world.program.scope(scope).signature.receiver } else { Receiver::Instance }
        }
        _ => Receiver::Instance,
    }
}

/// The descriptor protocol, for something found in the class of `receiver`.
pub(super) fn bind<'p>(s: &mut impl Solver<'p>, goal: Goal, found: ValueId, receiver: ValueId, name: Symbol) {
    let world = s.world();
    let class = world.class_of(receiver).unwrap_or(receiver);
    let has_descriptors = world.has(Feature::Descriptors);
    let bound = match world.value(found) {
        Value::Function(..) => match plain_receiver(world, found, name) {
            Receiver::Instance => world.intern(Value::Method { function: found, receiver }),
            Receiver::Class => world.intern(Value::Method { function: found, receiver: class }),
            Receiver::None => found,
        },
        Value::RecordInit(_) => world.intern(Value::Method { function: found, receiver }),
        Value::Wrapped(Wrapper::Static, function) => function,
        Value::Wrapped(Wrapper::ClassMethod, function) => world.intern(Value::Method { function, receiver: class }),
        Value::Wrapped(Wrapper::Getter, getter) if has_descriptors => {
            return calls::call_bound(s, goal, getter, receiver, CallSite::empty(CallKind::Property));
        }
        // Without descriptors, a property looks like any decorated method.
        Value::Wrapped(Wrapper::Getter, function) => world.intern(Value::Method { function, receiver }),
        Value::Wrapped(..) => return,
        Value::Instance { .. } if may_be_descriptor(world, found) => {
            return get_from_descriptor(s, goal, found, receiver, class);
        }
        Value::Missing | Value::Inherited(_) => return missing_in_class(s, goal, receiver, name, found),
        _ => found,
    };
    s.add(bound, goal.result);
}

/// The descriptor protocol, for something found in a class and read from that class.
pub(super) fn bind_to_class<'p>(s: &mut impl Solver<'p>, goal: Goal, found: ValueId, class: ValueId, name: Symbol) {
    let world = s.world();
    let bound = match world.value(found) {
        Value::Function(..) if plain_receiver(world, found, name) == Receiver::Class => {
            world.intern(Value::Method { function: found, receiver: class })
        }
        Value::Wrapped(Wrapper::Static | Wrapper::ClassMethod, _) => return bind(s, goal, found, class, name),
        Value::Instance { .. } if may_be_descriptor(world, found) => {
            let none = world.types.any(Builtin::None);
            return get_from_descriptor(s, goal, found, none, class);
        }
        Value::Missing if world.has(Feature::Metaclasses) => {
            let found = lookup_in_metaclass(s, goal.at, class, name);
            return s.each(found, goal.rule(Action::Bind { receiver: class, name }));
        }
        Value::Missing => return,
        Value::Inherited(path) => {
            handovers::give_to_bases(s, goal, class);
            return externals::inherited(s, goal, path);
        }
        _ => found,
    };
    s.add(bound, goal.result);
}

pub(super) fn may_be_descriptor(world: &World, instance: ValueId) -> bool {
    world.has(Feature::Descriptors) && world.builtin_type(instance).is_none()
}

fn get_from_descriptor<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    descriptor: ValueId,
    instance: ValueId,
    owner: ValueId,
) {
    let arguments = [s.constant(instance), s.constant(owner)];
    let call = CallSite::positional(s, CallKind::Property, &arguments);
    let get = s.world().program.library.names.get;
    special::call(s, goal, descriptor, get, call, Fallback::Receiver);
}

fn may_intercept(world: &World) -> bool {
    world.has(Feature::Descriptors) && world.program.is_class_member(world.program.library.names.getattr)
}

/// No class with source has the name. Unless the instance has it, a base without source or `__getattr__` answers.
pub(super) fn missing_in_class<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    receiver: ValueId,
    name: Symbol,
    found: ValueId,
) {
    let world = s.world();
    // `iter()` of a sequence without `__iter__`.
    if (found, name) == (ValueId::MISSING, world.program.library.names.iter)
        && is_special_lookup(world, goal, name)
        && let Some(function) = world.builtin_model("_by_index")
    {
        let method = world.intern(Value::Method { function, receiver });
        return s.add(method, goal.result);
    }
    if !matches!(world.value(found), Value::Missing | Value::Inherited(_)) || is_special_lookup(world, goal, name) {
        return;
    }
    // Of a class's several lineages, those that lack the name were as a rule meant for other code.
    let is_elsewhere = |class| world.known_lineages(class).len() > 1 && world.has_own_member(class, name);
    if found == ValueId::MISSING && (!may_intercept(world) || world.class_of(receiver).is_some_and(is_elsewhere)) {
        return;
    }
    if world.program.is_assignable(name) {
        let field = s.read(Place::Field(receiver, name));
        s.if_empty(field, goal.rule(Action::NoAttribute { receiver, name, found }));
    } else {
        absent(s, goal, receiver, name, found);
    }
}

pub(super) fn absent<'p>(s: &mut impl Solver<'p>, goal: Goal, receiver: ValueId, name: Symbol, found: ValueId) {
    let world = s.world();
    let getattr = world.program.library.names.getattr;
    if let Value::Inherited(path) = world.value(found) {
        if let Some(class) = world.class_of(receiver).filter(|_| matches!(*world.stub(path), Stub::Function { .. })) {
            handovers::give_to_bases(s, goal, class);
        }
        externals::inherited(s, goal, path);
        // The base may lack it after all.
        let world = s.world();
        if !may_intercept(world) || world.stub(path).is_known() {
            return;
        }
    }
    if !is_plain_lookup(s.world(), goal) {
        let name = s.world().intern(Value::Str(name));
        let call = hook_call(s, name, None);
        special::call(s, goal, receiver, getattr, call, Fallback::Nothing);
    }
}

pub(super) fn hook_call<'p>(s: &mut impl Solver<'p>, first: ValueId, value: Option<Var>) -> CallSite {
    let arguments: smallvec::SmallVec<[Var; 2]> = [s.constant(first)].into_iter().chain(value).collect();
    CallSite::positional(s, CallKind::Property, &arguments)
}
