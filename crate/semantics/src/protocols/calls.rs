//! Calling a value.

use callscope_ir::Symbol;
use smallvec::SmallVec;

use super::special::{self, Fallback};
use super::{Action, Goal, binding, classes, externals, handovers, intrinsics, iteration};
use crate::value::Wrapper;
use crate::{
    CallKind, Feature, Invocation, Limit, Place, Reason, ScopeId, Shared, Solver, Update, Value, ValueId, Var, Verdict,
    World,
};

/// The depth of a call that reaches a function even if its arguments do not fit. It is not passed on.
const FORCED: u8 = u8::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Argument {
    pub passing: Passing,
    pub values: Var,
}

impl Argument {
    fn is_unpacked(&self) -> bool {
        matches!(self.passing, Passing::Star | Passing::DoubleStar)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passing {
    Positional,
    Keyword(Symbol),
    Star,
    DoubleStar,
}

/// The arguments of a call, which the world keeps, and the kind of edge that it makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct CallSite {
    first: u32,
    count: u16,
    depth: u8,
    pub kind: CallKind,
}

impl CallSite {
    pub fn empty(kind: CallKind) -> Self {
        Self { first: u32::MAX, count: 0, depth: 0, kind }
    }

    pub fn new<'p>(s: &mut impl Solver<'p>, kind: CallKind, arguments: &[Argument]) -> Self {
        if arguments.is_empty() {
            return Self::empty(kind);
        }
        let all = &mut s.world().arguments;
        let first = all.len() as u32;
        all.extend_from_slice(arguments);
        Self { first, count: u16::try_from(arguments.len()).unwrap_or(u16::MAX), depth: 0, kind }
    }

    pub fn positional<'p>(s: &mut impl Solver<'p>, kind: CallKind, values: &[Var]) -> Self {
        let positional = values.iter().map(|&values| Argument { passing: Passing::Positional, values });
        Self::new(s, kind, &positional.collect::<SmallVec<[_; 4]>>())
    }

    pub fn arguments<'p>(self, s: &mut impl Solver<'p>) -> SmallVec<[Argument; 6]> {
        let all = &s.world().arguments;
        SmallVec::from_slice(all.get(self.first as usize..).map_or(&[], |rest| &rest[..self.count.into()]))
    }

    pub fn with_kind(self, kind: CallKind) -> Self {
        Self { kind, ..self }
    }

    pub fn forced(self) -> Self {
        Self { depth: FORCED, ..self }
    }

    pub fn without_first(self) -> Self {
        Self { first: self.first.saturating_add(1), count: self.count.saturating_sub(1), ..self }
    }

    /// The same call with other values in front of its arguments.
    pub fn after<'p>(self, s: &mut impl Solver<'p>, leading: &[ValueId]) -> Self {
        let mut arguments = self.arguments(s);
        for (position, &value) in leading.iter().enumerate() {
            arguments.insert(position, Argument { passing: Passing::Positional, values: s.constant(value) });
        }
        Self { depth: self.depth, ..Self::new(s, self.kind, &arguments) }
    }
}

pub(super) fn call<'p>(s: &mut impl Solver<'p>, goal: Goal, callee: ValueId, call: CallSite) {
    let world = s.world();
    match world.value(callee) {
        Value::Function(..) => call_function(s, goal, callee, None, call),
        Value::Method { function, receiver } => call_bound(s, goal, function, receiver, call),
        Value::Class(_) => classes::call(s, goal, callee, call),
        Value::Wrapped(Wrapper::Static, function) => call_deeper(s, goal, function, call),
        Value::AddAccessor(wrapper, property) => intrinsics::add_accessor(s, goal, wrapper, property, call),
        Value::External { path, detours } => externals::call(s, goal, path, detours, call),
        Value::Instance { .. } if world.has(Feature::CallableInstances) => {
            let name = world.program.library.names.call;
            special::call(s, goal, callee, name, call, Fallback::NotCallable);
        }
        Value::Instance { .. } if world.builtin_type(callee).is_none() => give_up(s, goal, Reason::LanguageProfile),
        Value::AnyAttribute(name) => {
            world.call_by_name(goal.at, name, call.kind);
            lose(s, goal, Limit::Objects);
        }
        Value::Concrete(index) => match world.concretes.all[index as usize].callee {
            Some(name) => {
                world.mark_resolved(goal.at);
                world.record_library_call(goal.at, name, call.kind);
                s.add(ValueId::UNKNOWN, goal.result);
            }
            None => give_up(s, goal, Reason::UnknownValue),
        },
        Value::Many => lose(s, goal, Limit::Objects),
        Value::Lost(limit) => lose(s, goal, limit),
        Value::Outside => {
            world.mark_unresolved(goal.at, Reason::UnknownValue);
            s.add(callee, goal.result);
        }
        Value::ExternalInstance(class) => externals::call_instance(s, goal, callee, class, call),
        Value::Unknown => {
            handovers::give_arguments(s, goal, None, call);
            give_up(s, goal, Reason::UnknownValue)
        }
        _ => world.mark_unresolved(goal.at, Reason::NotCallable),
    }
}

/// A limit has left the callee open, and so the result too.
fn lose<'p>(s: &mut impl Solver<'p>, goal: Goal, limit: Limit) {
    s.world().mark_unresolved(goal.at, Reason::Widened);
    s.world().lose_at(goal.at, limit);
    s.add(ValueId::lost(limit), goal.result);
}

pub(super) fn give_up<'p>(s: &mut impl Solver<'p>, goal: Goal, reason: Reason) {
    s.world().mark_unresolved(goal.at, reason);
    s.add(ValueId::UNKNOWN, goal.result);
}

/// Passes a call on to another callee, as from an object to its `__call__`. A cycle of those would never end.
pub(super) fn call_deeper<'p, S: Solver<'p>>(s: &mut S, goal: Goal, callee: ValueId, site: CallSite) {
    if usize::from(site.depth) >= s.world().limit(Limit::CallDepth).min(usize::from(FORCED) - 1) {
        if site.depth != FORCED {
            lose(s, goal, Limit::CallDepth);
        }
        return;
    }
    let CallSite { first, count, depth, kind } = site;
    let deeper = CallSite { depth: depth + 1, ..site };
    if !S::IS_EAGER {
        return call(s, goal, callee, deeper);
    }
    // Many callees may each pass the call on to the same others, at each depth.
    let (result, is_new) = s.shared(Shared::PassedOn { callee, first, count, depth, kind });
    if is_new {
        call(s, goal.filling(result), callee, deeper);
    }
    s.flow(result, goal.result);
}

/// Calls with `receiver` in front of the arguments.
pub(super) fn call_bound<'p>(s: &mut impl Solver<'p>, goal: Goal, callee: ValueId, receiver: ValueId, call: CallSite) {
    if let Value::Function(scope, _) = s.world().value(callee) {
        match s.world().latest_calls.receivers((goal, call, callee)) {
            Some(receivers) if !s.may_tell_apart(scope, receiver) => s.add(receiver, receivers),
            _ => call_function(s, goal, callee, Some(receiver), call),
        }
    } else if let Value::RecordInit(lineage) = s.world().value(callee) {
        super::generated_classes::initialize(s, goal, lineage, receiver, call);
    } else {
        let call = call.after(s, &[receiver]);
        call_deeper(s, goal, callee, call);
    }
}

fn call_function<'p>(
    s: &mut impl Solver<'p>,
    mut goal: Goal,
    function: ValueId,
    receiver: Option<ValueId>,
    call: CallSite,
) {
    let again = goal.rule(Action::Call(call));
    let world = s.world();
    let Value::Function(scope, parent) = world.value(function) else { return };
    let (program, is_model) = (world.program, world.program.is_model(scope));
    if !is_model && world.is_model_frame(goal.at.frame) && !world.has(Feature::Libraries) {
        return s.add(ValueId::UNKNOWN, goal.result);
    }
    if is_model {
        world.mark_resolved(goal.at);
        world.record_model_call(goal.at, scope, call.kind);
        let known =
            if world.has(Feature::BuiltinResults) { world.constant_result(scope) } else { Some(ValueId::UNKNOWN) };
        let role = program.library.role(scope);
        if role.is_beside && !role.has_result {
            goal = super::discarding(s, goal);
        }
        if let Some(result) = known {
            return s.add(result, goal.result);
        }
    } else {
        externals::call_hooks(s, goal, scope, call);
    }
    let mut arguments = call.arguments(s);
    let world = s.world();
    // A model passes every argument that it may have, whether or not it has it.
    if world.policy.checks_arity && !is_model && call.depth != FORCED && !world.is_model_frame(goal.at.frame) {
        let fits = binding::fits(world.program, scope, receiver.is_some(), &arguments);
        let site = world.site_number(goal.at);
        let (fitting, _) = s.shared(Shared::Fitting(site));
        if !fits {
            let callee = bound(s, function, receiver);
            // If no callee fits, the call is simply wrong, and still a call.
            return s.if_empty(fitting, goal.rule(Action::CallAnyway { callee, call }));
        }
        s.add(ValueId::UNKNOWN, fitting);
    }
    let mut forwarding = Verdict::Granted;
    if !is_model && arguments.iter().any(Argument::is_unpacked) {
        let room = s.world().limit(Limit::Forwarding);
        forwarding = s.world().forwarding.ask(goal.at, function, room);
    }
    let lost = (forwarding == Verdict::Refused).then(|| s.constant(ValueId::lost(Limit::Forwarding)));
    if let Some(lost) = lost {
        if !stop_forwarding(s, goal, function, scope) {
            return;
        }
        arguments.iter_mut().filter(|argument| argument.is_unpacked()).for_each(|argument| argument.values = lost);
        goal = super::discarding(s, goal);
    }
    let invocation = Invocation { function: scope, parent, receiver, arguments: &arguments, at: goal.at };
    let frame = (forwarding != Verdict::Pending).then(|| s.frame_for_call(invocation));
    let Some(frame) = frame.flatten() else {
        let callee = bound(s, function, receiver);
        return s.postpone(again, callee);
    };
    let mut receivers = None;
    if let Some(receiver) = receiver {
        let (shared, is_new) = s.shared(Shared::Receivers { result: goal.result, arguments: call.first, frame });
        s.add(receiver, shared);
        if !is_new {
            if s.world().policy.takes_shortcuts && !s.may_tell_apart(scope, receiver) {
                s.world().latest_calls.keep((again.goal, call, function), shared);
            }
            return;
        }
        receivers = Some(shared);
    }
    if !is_model {
        let world = s.world();
        world.mark_resolved(goal.at);
        if !(world.policy.has_lazy_generators && world.program.scope(scope).is_generator) {
            world.record_call(goal.at, scope, call.kind);
        }
        world.mark_reached(scope);
    }
    arguments.insert_many(0, receivers.map(|values| Argument { passing: Passing::Positional, values }));
    if let Some(first) = arguments.first().filter(|_| is_initialized_again(s.world(), goal, scope, call)) {
        s.each(first.values, goal.rule(Action::Rewrite));
    }
    let bound = binding::bind(s, goal, function, frame, &arguments, lost);
    // A generator or coroutine function is called where it is created.
    if let Some(suspended) = iteration::suspended(s.world(), frame) {
        s.add(suspended, goal.result);
    }
    s.invoke(frame, &bound, goal.result);
}

/// Whether a call spells out `__init__`, other than to pass its own object on to a base.
fn is_initialized_again(world: &World, goal: Goal, callee: ScopeId, call: CallSite) -> bool {
    let program = world.program;
    let is_initializer =
        |scope| program.module_of(scope).symbol(program.scope(scope).name) == program.initializer_name();
    call.kind == CallKind::Call && is_initializer(callee) && !is_initializer(world.scope_id(goal.at.frame))
}

fn bound<'p>(s: &mut impl Solver<'p>, function: ValueId, receiver: Option<ValueId>) -> ValueId {
    receiver.map_or(function, |receiver| s.world().intern(Value::Method { function, receiver }))
}

/// A call that passes `*args` or `**kwargs` to very many functions is in a wrapper that is analysed once for all that it
/// wraps. Following it would give each the arguments of all the others, and each caller all their results. So both are
/// lost. Returns whether the function is still called: a library's decorated one is instead called where its name is,
/// or one use of a decorator would pull in all the others.
fn stop_forwarding<'p>(s: &mut impl Solver<'p>, goal: Goal, function: ValueId, scope: ScopeId) -> bool {
    s.world().lose_at(goal.at, Limit::Forwarding);
    s.add(ValueId::lost(Limit::Forwarding), goal.result);
    let program = s.world().program;
    if program.is_dependency(scope) && !program.scope(scope).declarations.decorators.is_empty() {
        let function = s.constant(function);
        s.write(Place::Unwrapped(scope), function, Update::Add);
        return false;
    }
    true
}

pub(super) fn decorate<'p>(s: &mut impl Solver<'p>, goal: Goal, decorator: ValueId, subject: Var, site: CallSite) {
    let world = s.world();
    let is_opaque = match world.value(decorator) {
        Value::External { path, .. } => {
            let has_result = |hook| world.program.library.role(hook).has_result;
            world.path(path).intrinsic.is_none() && !world.path(path).hook.is_some_and(has_result)
        }
        Value::ExternalInstance(_) | Value::Concrete(_) | Value::Unknown | Value::Outside | Value::Lost(_) => true,
        _ => false,
    };
    let outcome = if is_opaque { super::discarding(s, goal) } else { goal };
    call(s, outcome, decorator, site);
    if is_opaque {
        s.flow(subject, goal.result);
    }
}

/// A decorator that cannot be seen through is taken to leave its subject callable under the same name.
pub(super) fn undecorate<'p>(s: &mut impl Solver<'p>, goal: Goal, outcome: ValueId, subject: Var) {
    let world = s.world();
    let is_opaque = match world.value(outcome) {
        Value::Unknown | Value::Outside | Value::Missing | Value::Many | Value::Lost(_) => true,
        Value::ExternalInstance(_) => true,
        // What a metaclass makes is a class, which a decorator has built again from the parts of its subject.
        Value::Instance { class, .. } => world.has(Feature::Metaclasses) && classes::is_metaclass(world, class),
        _ => false,
    };
    if is_opaque {
        s.flow(subject, goal.result);
    }
}
