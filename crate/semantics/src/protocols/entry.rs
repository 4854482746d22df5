//! Entry points: functions that nothing in the project calls.

use callscope_ir::Receiver;

use super::calls::{Argument, Passing};
use super::{Goal, binding};
use crate::{At, Place, ScopeId, Solver, ValueId, Var};

/// The class of a method, or an instance of it, as its first parameter expects.
fn own_receiver<'p>(s: &mut impl Solver<'p>, function: ScopeId) -> Option<Var> {
    let program = s.world().program;
    let receiver = program.scope(function).signature.receiver;
    let class = program.parent(function).filter(|_| receiver != Receiver::None)?;
    let class = s.world().definition(class);
    Some(if receiver == Receiver::Class { s.constant(class) } else { s.any_instance(class) })
}

/// Runs a function as if called from outside: with unknown arguments, its defaults, and its own class as `self`.
pub fn seed<'p>(s: &mut impl Solver<'p>, function: ScopeId) {
    let world = s.world();
    world.mark_reached(function);
    let (value, frame) = (world.definition(function), world.frame_of(function));
    let unknown = s.constant(ValueId::UNKNOWN);
    let receiver = own_receiver(s, function).map(|values| Argument { passing: Passing::Positional, values });
    let rest = [Passing::Star, Passing::DoubleStar].map(|passing| Argument { passing, values: unknown });
    let arguments: Vec<_> = receiver.into_iter().chain(rest).collect();
    let goal = Goal { at: At::entry(frame), result: s.fresh() };
    let bound = binding::bind(s, goal, value, frame, &arguments);
    s.invoke(frame, &bound, goal.result);
}

/// Gives a function's parameters their defaults and its own class, whether or not a call would.
pub fn seed_defaults_and_receiver<'p>(s: &mut impl Solver<'p>, function: ScopeId) {
    let world = s.world();
    let (value, frame) = (world.definition(function), world.frame_of(function));
    let mut bound = binding::Bound::new();
    for &parameter in &world.scope(frame).signature.with_default {
        bound.push((parameter, s.read(Place::Default(value, parameter))));
    }
    bound.extend(own_receiver(s, function).map(|receiver| (0.into(), receiver)));
    let ignored = s.fresh();
    s.invoke(frame, &bound, ignored);
}
