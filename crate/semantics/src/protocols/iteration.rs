//! `for`, generators, `await` and `with`.

use callscope_ir::Symbol;

use super::calls::CallSite;
use super::special::{self, Fallback};
use super::{Action, Goal, containers, exceptions, externals, pass_on_unknown, then};
use crate::world::Builtin;
use crate::{At, CallKind, Feature, FrameId, Place, Solver, Update, Value, ValueId, Var, World};

/// The generator or coroutine object that a call of this frame's function returns, if it is such a function.
pub(super) fn suspended(world: &mut World, frame: FrameId) -> Option<ValueId> {
    let scope = world.scope(frame);
    let kind = if scope.is_generator { Builtin::Generator } else { Builtin::Coroutine };
    (scope.is_generator || scope.is_async).then(|| world.instance(world.types.class(kind), Some(At::entry(frame))))
}

/// `yield item`, which evaluates to what is sent in.
pub(super) fn yield_item<'p>(s: &mut impl Solver<'p>, goal: Goal, item: Var) {
    if let Some(generator) = suspended(s.world(), goal.at.frame) {
        s.write(Place::AllItems(generator), item, Update::Add);
        let sent = s.read(Place::Sent(generator));
        s.flow(sent, goal.result);
    }
}

/// One item of a string, or of bytes.
pub(super) fn character<'p>(s: &mut impl Solver<'p>, goal: Goal, text: Builtin) {
    let item = s.world().builtin_result(if text == Builtin::Str { text } else { Builtin::Int });
    s.add(item, goal.result);
}

pub(super) fn iterate<'p>(s: &mut impl Solver<'p>, goal: Goal, iterable: ValueId, is_async: bool) {
    let world = s.world();
    let names = &world.program.library.names;
    let (place, is_allowed) = match (world.builtin_type(iterable), world.value(iterable)) {
        (Some(Builtin::Generator), _) => {
            call_lazy_generator(world, goal.at, iterable);
            (Place::AllItems(iterable), true)
        }
        (None, Value::Class(_)) if super::generated_classes::is_enum(world, iterable) => {
            (Place::AllItems(iterable), true)
        }
        (_, Value::Namespace(owner)) => return super::reflection::names_in(s, goal, owner),
        (Some(Builtin::Dict), _) => (Place::Keys(iterable), world.has(Feature::ComputedKeys)),
        (Some(builtin), _) if builtin.is_container() => {
            return containers::read_key(s, goal, iterable, ValueId::UNKNOWN);
        }
        (Some(text @ (Builtin::Str | Builtin::Bytes)), _) => return character(s, goal, text),
        (Some(_), _) => return,
        (None, Value::Instance { class, .. }) if !world.has(Feature::Iterators) && !world.is_model_class(class) => {
            return s.add(ValueId::UNKNOWN, goal.result);
        }
        (None, Value::Instance { .. } | Value::Class(_)) => {
            let name = if is_async { names.aiter } else { names.iter };
            let fallback = if world.has(Feature::Operators) && !is_async {
                Fallback::Sequence(goal.result)
            } else {
                Fallback::Nothing
            };
            return then(s, goal, Action::Next { is_async }, |s, iterator| {
                special::call(s, iterator, iterable, name, CallSite::empty(CallKind::Iteration), fallback);
            });
        }
        (None, Value::ExternalInstance(_)) => {
            return then(s, goal, Action::Next { is_async }, |s, iterator| {
                if !externals::special(s, iterator, iterable, names.iter) {
                    s.add(ValueId::UNKNOWN, iterator.result);
                }
            });
        }
        _ => return pass_on_unknown(s, goal, iterable),
    };
    let items = if is_allowed { s.read(place) } else { s.constant(ValueId::UNKNOWN) };
    s.flow(items, goal.result);
}

/// PyCG's rule ITER-GENERATOR.
fn call_lazy_generator(world: &mut World, at: At, generator: ValueId) {
    let Some(made) = world.origin(generator).filter(|_| world.policy.has_lazy_generators) else { return };
    if made == At::entry(made.frame) && !world.is_model_frame(made.frame) {
        world.record_call(at, world.scope_id(made.frame), CallKind::Iteration);
    }
}

/// An object with `__getitem__` and no `__iter__` is indexed from zero.
pub(super) fn iterate_by_index<'p>(s: &mut impl Solver<'p>, goal: Goal, sequence: ValueId) {
    let world = s.world();
    let (name, index) = (world.program.library.names.getitem, world.types.any(Builtin::Int));
    let call = CallSite::empty(CallKind::Iteration).after(s, &[index]);
    special::call_project(s, goal, sequence, name, call);
}

pub(super) fn next<'p>(s: &mut impl Solver<'p>, goal: Goal, iterator: ValueId, is_async: bool) {
    let world = s.world();
    let names = &world.program.library.names;
    match (world.builtin_type(iterator), world.value(iterator)) {
        (Some(_), _) => iterate(s, goal, iterator, is_async),
        (None, Value::Instance { .. }) => {
            let name = if is_async { names.anext } else { names.next };
            call_and_await(s, goal, iterator, name, CallSite::empty(CallKind::Iteration), is_async);
        }
        _ if externals::special(s, goal, iterator, names.next) => {}
        _ => pass_on_unknown(s, goal, iterator),
    }
}

fn call_and_await<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    receiver: ValueId,
    name: Symbol,
    call: CallSite,
    is_async: bool,
) {
    if is_async {
        then(s, goal, Action::Finish, |s, awaitable| {
            special::call(s, awaitable, receiver, name, call, Fallback::Nothing);
        });
    } else {
        special::call(s, goal, receiver, name, call, Fallback::Nothing);
    }
}

pub(super) fn wait<'p>(s: &mut impl Solver<'p>, goal: Goal, awaitable: ValueId) {
    let world = s.world();
    match (world.builtin_type(awaitable), world.value(awaitable)) {
        (None, Value::Instance { .. }) if world.has(Feature::Operators) => {
            let name = world.program.library.names.await_;
            call_and_await(s, goal, awaitable, name, CallSite::empty(CallKind::Operator), true);
        }
        _ => finish(s, goal, awaitable),
    }
}

/// What a generator or coroutine returns in the end.
pub(super) fn finish<'p>(s: &mut impl Solver<'p>, goal: Goal, running: ValueId) {
    if let Some(Builtin::Generator | Builtin::Coroutine) = s.world().builtin_type(running) {
        let outcome = s.read(Place::Outcome(running));
        s.flow(outcome, goal.result);
        // `yield from` hands on what is sent in.
        let world = s.world();
        if world.has(Feature::Operators)
            && world.scope(goal.at.frame).is_generator
            && let Some(own) = suspended(world, goal.at.frame)
        {
            let sent = s.read(Place::Sent(own));
            s.write(Place::Sent(running), sent, Update::Add);
        }
    } else {
        pass_on_unknown(s, goal, running);
    }
}

/// Calls one of the methods of a context manager.
pub(super) fn enter_or_exit<'p>(s: &mut impl Solver<'p>, goal: Goal, manager: ValueId, name: Symbol, is_async: bool) {
    let world = s.world();
    let names = &world.program.library.names;
    match world.value(manager) {
        _ if !world.has(Feature::With) => s.add(ValueId::UNKNOWN, goal.result),
        Value::ExternalInstance(_) | Value::Concrete(_) => {
            // Most managers without source give themselves.
            if name != names.enter || !externals::special(s, goal, manager, name) {
                s.add(manager, goal.result);
            }
        }
        Value::Instance { .. } | Value::Class(_) => {
            let mut call = CallSite::empty(CallKind::With);
            if name == names.exit || name == names.aexit {
                let has_exceptions = world.has(Feature::Exceptions);
                let unknown = s.constant(ValueId::UNKNOWN);
                let raised =
                    if has_exceptions { exceptions::raised(s, goal, exceptions::ANY_EXCEPTION) } else { unknown };
                call = CallSite::positional(s, CallKind::With, &[unknown, raised, unknown]);
            }
            call_and_await(s, goal, manager, name, call, is_async);
        }
        _ => pass_on_unknown(s, goal, manager),
    }
}
