//! Matching arguments to parameters.

use callscope_ir::{Module, Scope, Symbol, Variable, Window};
use smallvec::SmallVec;

use super::calls::{Argument, Passing};
use super::containers;
use super::{Action, Goal};
use crate::world::Builtin;
use crate::{At, FrameId, Place, Program, ScopeId, Shared, Solver, Update, Value, ValueId, Var, World};

pub(super) type Bound = SmallVec<[(Variable, Var); 6]>;

struct Binder<'p> {
    goal: Goal,
    scope: &'p Scope,
    module: &'p Module,
    bound: Bound,
    /// The parameters that surely have an argument. A `*` or `**` argument may or may not supply the others.
    is_given: SmallVec<[bool; 16]>,
    extra_positional: Option<ValueId>,
    extra_keywords: Option<ValueId>,
    anything: Option<Var>,
    is_model: bool,
}

/// Whether Python would accept a call with these arguments, rather than raise `TypeError`.
pub(super) fn fits(program: &Program, function: ScopeId, has_receiver: bool, arguments: &[Argument]) -> bool {
    let (scope, module) = (program.scope(function), program.module_of(function));
    let signature = &scope.signature;
    let has = |passing| arguments.iter().any(|argument| argument.passing == passing);
    let positional =
        usize::from(has_receiver) + arguments.iter().filter(|argument| argument.passing == Passing::Positional).count();
    let name_of = |parameter: usize| Passing::Keyword(module.symbol(scope.variables[parameter].name));
    let is_accepted = |argument: &Argument| match argument.passing {
        Passing::Keyword(_) => {
            signature.extra_keywords.is_some()
                || (0..signature.named()).any(|parameter| name_of(parameter) == argument.passing)
        }
        _ => true,
    };
    let is_supplied =
        |parameter: usize| signature.with_default.contains(&Variable::new(parameter)) || has(name_of(parameter));
    (positional <= signature.positional as usize || signature.extra_positional.is_some())
        && arguments.iter().all(is_accepted)
        && (has(Passing::Star)
            || has(Passing::DoubleStar)
            || (positional.min(signature.positional as usize)..signature.named()).all(is_supplied))
}

/// The sets that each parameter receives in a call. `anything` is an unpacked argument that is its own every item.
pub(super) fn bind<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    function: ValueId,
    frame: FrameId,
    arguments: &[Argument],
    anything: Option<Var>,
) -> Bound {
    let world = s.world();
    let (scope, module) = (world.scope(frame), world.program.module_of(world.scope_id(frame)));
    let (signature, is_model) = (&scope.signature, world.is_model_frame(frame));
    let mut bound = Bound::new();
    let mut collector = |parameter: Option<Variable>, kind| {
        let parameter = parameter?;
        let container = containers::new(s, kind, At::entry(frame));
        bound.push((parameter, s.constant(container)));
        Some(container)
    };
    let extra_positional = collector(signature.extra_positional, Builtin::Tuple);
    let extra_keywords = collector(signature.extra_keywords, Builtin::Dict);
    let is_given = SmallVec::from_elem(false, signature.named());
    let mut binder =
        Binder { goal, scope, module, bound, is_given, extra_positional, extra_keywords, anything, is_model };

    binder.keywords(s, arguments);
    binder.positionals(s, arguments);
    for argument in arguments.iter().filter(|argument| argument.passing == Passing::DoubleStar) {
        binder.double_star(s, argument.values);
    }
    for &parameter in signature.with_default.iter().filter(|parameter| !binder.is_given[parameter.index()]) {
        let offered = binder.bound.iter().rev().find(|(other, _)| *other == parameter).map(|&(_, values)| values);
        // The body of a model module never runs, so a model only learns that the argument is missing.
        let default = if s.world().is_model_frame(frame) {
            s.constant(ValueId::MISSING)
        } else {
            s.read(Place::Default(function, parameter))
        };
        let world = s.world();
        match offered {
            Some(offered) if waits_for_arguments(world, goal.at) => {
                s.if_empty(
                    offered,
                    goal.filling(offered).rule(Action::Native(super::NativeRule::Unless { values: default })),
                );
            }
            _ => binder.bound.push((parameter, default)),
        }
    }
    binder.bound
}

/// A `*` or `**` that has an argument has it every time, if the call is analysed for one caller only. A default then
/// waits to see whether it is needed.
fn waits_for_arguments(world: &World, at: At) -> bool {
    world.policy.checks_arity && world.has_context(at.frame)
}

impl<'p> Binder<'p> {
    fn give(&mut self, parameter: usize, values: Var) {
        self.is_given[parameter] = true;
        self.bound.push((Variable::new(parameter), values));
    }

    /// The parameters that a keyword can name.
    fn nameable(&self) -> impl Iterator<Item = (usize, Symbol)> + use<'p> {
        let (scope, module) = (self.scope, self.module);
        let parameters = scope.signature.positional_only as usize..scope.signature.named();
        parameters.map(move |parameter| (parameter, module.symbol(scope.variables[parameter].name)))
    }

    fn keywords(&mut self, s: &mut impl Solver<'p>, arguments: &[Argument]) {
        for argument in arguments {
            let Passing::Keyword(keyword) = argument.passing else { continue };
            if let Some((parameter, _)) = self.nameable().find(|&(_, name)| name == keyword) {
                self.give(parameter, argument.values);
            } else if let Some(extra) = self.extra_keywords {
                let key = s.world().intern(Value::Str(keyword));
                containers::write_key(s, extra, key, argument.values, false);
            }
        }
    }

    fn positionals(&mut self, s: &mut impl Solver<'p>, arguments: &[Argument]) {
        let count = self.scope.signature.positional as usize;
        let mut position = 0;
        // After a `*`, an argument's position is only a lower bound.
        let mut is_exact = true;
        for argument in arguments {
            match argument.passing {
                Passing::Positional if is_exact && position < count => self.give(position, argument.values),
                Passing::Positional if is_exact => {
                    if let Some(extra) = self.extra_positional {
                        let key = s.world().intern(Value::Int((position - count) as u32));
                        containers::write_key(s, extra, key, argument.values, false);
                    }
                }
                Passing::Positional => self.anywhere_from(s, position, argument.values),
                Passing::Star if is_exact => self.star(s, position, argument.values),
                Passing::Star => {
                    let items = s.fresh();
                    s.each(argument.values, self.goal.filling(items).rule(Action::Iterate { is_async: false }));
                    self.anywhere_from(s, position, items);
                }
                Passing::Keyword(_) | Passing::DoubleStar => continue,
            }
            is_exact &= argument.passing == Passing::Positional;
            position += usize::from(argument.passing == Passing::Positional);
        }
        // For `_joined`.
        if let Some(extra) = self.extra_positional.filter(|_| self.is_model) {
            let world = s.world();
            let length =
                world.intern(if is_exact { Value::Int(position.saturating_sub(count) as u32) } else { Value::Unknown });
            let place = Place::Field(extra, world.program.library.names.length);
            let length = s.constant(length);
            s.write(place, length, Update::Add);
        }
    }

    fn anywhere_from(&mut self, s: &mut impl Solver<'p>, position: usize, values: Var) {
        let open = (position..self.scope.signature.positional as usize).filter(|&parameter| !self.is_given[parameter]);
        self.bound.extend(open.map(|parameter| (Variable::new(parameter), values)));
        self.extra_positional.into_iter().for_each(|extra| containers::add_loose(s, extra, values));
    }

    fn offer(&mut self, s: &mut impl Solver<'p>, parameter: usize, containers: Var, key: Value) {
        if self.is_given[parameter] {
            return;
        }
        let item = self.anything.filter(|&anything| anything == containers).unwrap_or_else(|| {
            // The callees of one call share an item, unless its set may have to take this one's default.
            let (key, at) = (s.world().intern(key), self.goal.at);
            let is_own = waits_for_arguments(s.world(), at)
                && self.scope.signature.with_default.contains(&Variable::new(parameter));
            let (item, is_new) =
                if is_own { (s.fresh(), true) } else { s.shared(Shared::Unpacked { at, containers, key }) };
            if is_new {
                s.each(containers, self.goal.filling(item).rule(Action::Unpack { key }));
            }
            item
        });
        if !self.bound.contains(&(Variable::new(parameter), item)) {
            self.bound.push((Variable::new(parameter), item));
        }
    }

    fn star(&mut self, s: &mut impl Solver<'p>, position: usize, sequences: Var) {
        let count = self.scope.signature.positional as usize;
        for parameter in position..count {
            self.offer(s, parameter, sequences, Value::Int((parameter - position) as u32));
        }
        if let Some(to) = self.extra_positional {
            let shift = i16::try_from(position as i64 - count as i64).unwrap_or(i16::MAX);
            let window = Window::from(shift.min(0).unsigned_abs());
            s.each(sequences, self.goal.rule(Action::CopyItems { to, shift, window }));
        }
    }

    fn double_star(&mut self, s: &mut impl Solver<'p>, mappings: Var) {
        for (parameter, name) in self.nameable() {
            self.offer(s, parameter, mappings, Value::Str(name));
        }
        self.extra_keywords.into_iter().for_each(|extra| containers::merge(s, self.goal, extra, mappings));
    }
}
