//! Special methods: looked up on the type of an object, with something else to try when the type has none.

use callscope_ir::{Operator, Symbol, UnaryOperator};

use super::calls::{self, CallSite};
use super::lookup::{lookup, lookup_in_metaclass};
use super::{Action, Goal, classes, iteration, operators};
use crate::value::Wrapper;
use crate::{Feature, Reason, Solver, Value, ValueId, Var, World};

/// What happens when the type has no such method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fallback {
    Nothing,
    /// As `Nothing`, and a model's method counts as none.
    OnlyProject,
    Unknown,
    /// The result is the object itself.
    Receiver,
    /// Another special method, with the same arguments.
    Method(Symbol),
    /// From `__format__` to `str()`.
    Str,
    /// From `__iter__` to `__getitem__`, whose results go to this set.
    Sequence(Var),
    /// The receiver is not callable.
    NotCallable,
    /// `__init__`, which a base without source is taken to have.
    Initializer,
    /// The receiver is a class whose metaclass leaves construction to `type`.
    Construct,
    /// The receiver is a class that leaves `__new__` to `object`.
    Allocate,
    /// From `+=` to `+`, and from `+` to the reflected method of the right operand.
    Operator {
        operator: Operator,
        is_in_place: bool,
        left: Var,
    },
}

/// Calls a special method of an instance, or of a class through its metaclass.
pub(super) fn call<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    receiver: ValueId,
    name: Symbol,
    call: CallSite,
    fallback: Fallback,
) {
    let world = s.world();
    let found = match (world.class_of(receiver), world.value(receiver)) {
        (Some(class), _) if world.types.of_class(class).is_some() => {
            return fall_back(s, goal, ValueId::MISSING, receiver, call, fallback);
        }
        (Some(class), _) => lookup(s, goal.at, class, name),
        (_, Value::Class(_)) if world.has(Feature::Metaclasses) && world.program.is_class_member(name) => {
            lookup_in_metaclass(s, goal.at, receiver, name)
        }
        _ => return,
    };
    s.each(found, goal.rule(Action::Special { receiver, call, fallback }));
}

/// Calls a special method if the project defines it.
pub(super) fn call_project<'p>(s: &mut impl Solver<'p>, goal: Goal, receiver: ValueId, name: Symbol, site: CallSite) {
    if s.world().program.is_class_member(name) {
        call(s, goal, receiver, name, site, Fallback::OnlyProject);
    }
}

/// Whether what a search has found is something that the project defines, or a model that works beside it.
pub(crate) fn is_of_project(world: &World, found: ValueId) -> bool {
    match world.value(found) {
        Value::Missing | Value::Unknown | Value::Outside | Value::Lost(_) | Value::Inherited(_) => false,
        Value::Function(scope, _) => !world.program.is_model(scope) || world.program.library.role(scope).is_beside,
        _ => true,
    }
}

pub(super) fn call_found<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    found: ValueId,
    receiver: ValueId,
    call: CallSite,
    fallback: Fallback,
) {
    let world = s.world();
    let skips_models = matches!(fallback, Fallback::OnlyProject | Fallback::Construct);
    match world.value(found) {
        Value::Missing | Value::Unknown | Value::Outside | Value::Lost(_) | Value::Inherited(_) => {
            fall_back(s, goal, found, receiver, call, fallback)
        }
        Value::Function(_, body) if fallback == Fallback::Allocate && world.is_model_frame(body) => {
            let owner = world.intern(Value::Class(body));
            match classes::has_own_new(world, owner) || is_of_project(world, found) {
                true => calls::call_bound(s, goal, found, receiver, call),
                false => fall_back(s, goal, found, receiver, call, fallback),
            }
        }
        Value::Function(..) if skips_models && !is_of_project(world, found) => {
            fall_back(s, goal, found, receiver, call, fallback);
        }
        Value::Function(..) | Value::RecordInit(_) => calls::call_bound(s, goal, found, receiver, call),
        Value::Wrapped(Wrapper::ClassMethod, function) => {
            let class = world.class_of(receiver).unwrap_or(receiver);
            calls::call_bound(s, goal, function, class, call);
        }
        Value::Wrapped(Wrapper::Static, function) => calls::call_deeper(s, goal, function, call),
        _ => calls::call_deeper(s, goal, found, call),
    }
}

fn is_known_to_exist(world: &mut World, found: ValueId) -> bool {
    found == ValueId::UNKNOWN || matches!(world.value(found), Value::Inherited(path) if world.stub(path).is_known())
}

fn fall_back<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    found: ValueId,
    receiver: ValueId,
    site: CallSite,
    fallback: Fallback,
) {
    let world = s.world();
    match fallback {
        Fallback::Nothing if found != ValueId::MISSING => s.add(ValueId::UNKNOWN, goal.result),
        Fallback::Nothing | Fallback::OnlyProject => {}
        Fallback::Unknown => s.add(ValueId::UNKNOWN, goal.result),
        Fallback::Receiver => s.add(receiver, goal.result),
        // An exception has its own `__str__`, and so has a class that typeshed gives one.
        Fallback::Method(name) if name == world.program.library.names.repr && is_known_to_exist(world, found) => {}
        Fallback::Method(name) => call(s, goal, receiver, name, site, Fallback::Nothing),
        Fallback::Str => operators::unary(s, goal, receiver, UnaryOperator::Str),
        Fallback::Sequence(items) if found == ValueId::MISSING => {
            iteration::iterate_by_index(s, goal.filling(items), receiver)
        }
        Fallback::Sequence(items) => s.add(ValueId::UNKNOWN, items),
        Fallback::NotCallable if found == ValueId::MISSING => world.mark_unresolved(goal.at, Reason::NotCallable),
        Fallback::NotCallable => calls::call(s, goal, ValueId::UNKNOWN, site),
        Fallback::Initializer => {
            if let Value::Inherited(path) = world.value(found) {
                world.record_library_call(goal.at, path, site.kind);
                super::handovers::give_arguments(s, goal, Some(path), site);
            }
        }
        Fallback::Allocate => s.add(ValueId::UNKNOWN, goal.result),
        Fallback::Construct => classes::construct(s, goal, receiver, site),
        Fallback::Operator { operator, is_in_place, left } => {
            operators::fall_back(s, goal, receiver, operator, is_in_place, left, site);
        }
    }
}
