//! Entry points: functions that nothing in the project calls.

use callscope_ir::{Receiver, Symbol};

use super::calls::{Argument, Passing};
use super::{Action, Goal, binding, containers, pytest};
use crate::provenance::{Journal, Move};
use crate::world::Builtin;
use crate::{Alternative, At, FrameId, Origin, Place, ScopeId, Solver, Update, Value, ValueId, Var};

/// The class of a method, or an instance of it, as its first parameter expects.
fn own_receiver<'p>(s: &mut impl Solver<'p>, function: ValueId) -> Option<Var> {
    let world = s.world();
    let Value::Function(function, parent) = world.value(function) else { return None };
    let receiver = Some(world.program.scope(function).signature.receiver).filter(|&it| it != Receiver::None)?;
    let class = world.intern(Value::Class(parent));
    Some(if receiver == Receiver::Class { s.constant(class) } else { s.any_instance(class) })
}

const AS_ENTRY: &str = "Nothing is known to call this function, so it is analysed as an entry point, with {}.";
const AS_IF_CALLED: &str = "Whether or not a call does so, the function is taken to be given {}.";

fn as_entry(frame: FrameId, text: &str) -> impl FnOnce(&mut Journal) {
    move |journal| journal.enter_because(Some(At::entry(frame)), Move::Entry, text)
}

/// Runs a function as if called from outside: with unknown arguments, its defaults, and its own class as `self`.
pub fn seed<'p>(s: &mut impl Solver<'p>, function: ScopeId) {
    let closure = s.world().definition(function);
    seed_closure(s, closure);
}

/// The same, for one of the closures that a function's definition has made.
pub fn seed_closure<'p>(s: &mut impl Solver<'p>, closure: ValueId) {
    let Value::Function(function, parent) = s.world().value(closure) else { return };
    let receivers = own_receiver(s, closure);
    let (frame, ignored) = (s.world().frame_in_context(function, parent, 0), s.fresh());
    seed_with(s, closure, frame, receivers, ignored);
}

/// Runs a function in a frame as if called from outside.
pub fn seed_with<'p>(s: &mut impl Solver<'p>, function: ValueId, frame: FrameId, receivers: Option<Var>, result: Var) {
    let world = s.world();
    world.mark_reached(world.scope_id(frame));
    world.note(as_entry(frame, AS_ENTRY));
    let outside = s.constant(ValueId::OUTSIDE);
    let receiver = receivers.map(|values| Argument { passing: Passing::Positional, values });
    let rest = [Passing::Star, Passing::DoubleStar].map(|passing| Argument { passing, values: outside });
    let arguments: Vec<_> = receiver.into_iter().chain(rest).collect();
    let goal = Goal { at: At::entry(frame), result };
    let mut bound = binding::bind(s, goal, function, frame, &arguments, Some(outside));
    let known = pytest::arguments(s, goal, function);
    bound.retain(|(parameter, _)| known.iter().all(|(other, _)| other != parameter));
    bound.extend(known);
    if let Some(suspended) = super::iteration::suspended(s.world(), frame) {
        s.add(suspended, result);
    }
    s.invoke(frame, &bound, result);
    pytest::provide(s, goal);
    s.world().note(Journal::leave);
}

/// Reads an attribute for an instruction, from objects that did not flow there.
pub fn read_attribute<'p>(s: &mut impl Solver<'p>, at: At, objects: Var, name: Symbol, result: Var) {
    s.each(objects, Goal { at, result }.rule(Action::GetAttribute { name, is_import_path: false }));
}

/// Gives a function's parameters their defaults and its own class, whether or not a call would.
pub fn seed_defaults_and_receiver<'p>(s: &mut impl Solver<'p>, function: ScopeId) {
    let world = s.world();
    let (value, frame) = (world.definition(function), world.frame_of(function));
    let mut bound = binding::Bound::new();
    for &parameter in &world.scope(frame).signature.with_default {
        bound.push((parameter, s.read(Place::Default(value, parameter))));
    }
    bound.extend(own_receiver(s, value).map(|receiver| (0.into(), receiver)));
    let ignored = s.fresh();
    s.noting(as_entry(frame, AS_IF_CALLED), |s| s.invoke(frame, &bound, ignored));
}

/// Adds a value of a declared type that the project does not define. A container holds its type arguments.
pub fn assume_library_type<'p>(s: &mut impl Solver<'p>, declared: &Alternative, arguments: &[Var], to: Var) {
    let world = s.world();
    let value = match declared {
        Alternative::Instance(model, _) | Alternative::Collection(model, _) => {
            let class = world.definition(*model);
            let origin = if world.is_scalar_class(class) { Origin::Any } else { Origin::Declared(to) };
            let object = world.intern(Value::Instance { class, origin });
            let is_mapping = world.program.library.method(*model, world.program.library.names.items).is_some();
            let outside = s.constant(ValueId::OUTSIDE);
            match arguments {
                _ if origin == Origin::Any => {}
                &[keys, items] if is_mapping => {
                    s.write(Place::Keys(object), keys, Update::Add);
                    containers::add_loose(s, object, items);
                }
                [] => containers::add_loose(s, object, outside),
                [_, _, ..] if class == s.world().types.class(Builtin::Tuple) => {
                    for (position, &items) in (0..).zip(arguments) {
                        let key = s.world().intern(Value::Int(position));
                        containers::write_key(s, object, key, items, false);
                    }
                }
                _ if class == s.world().types.class(Builtin::Generator) => {
                    containers::add_loose(s, object, arguments[0])
                }
                _ => arguments.iter().for_each(|&items| containers::add_loose(s, object, items)),
            }
            object
        }
        Alternative::Library(name) => {
            let path = world.path_named(name);
            if !world.path(path).looks_like_class || world.path(path).is_builtin {
                return;
            }
            world.intern(Value::ExternalInstance(path))
        }
        _ => return,
    };
    s.add(value, to);
}
