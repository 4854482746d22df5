//! What is given to code without source may be called by it.
//!
//! Typeshed says what the standard library does with an argument. Of any other library nothing is known, so it may call
//! each function that it is given, and each method of an object or class that is not private.

use callscope_ir::Symbol;

use super::calls::{self, CallSite};
use super::lookup::{lineages, lookup};
use super::{Action, Goal, Step, each_item};
use crate::stubs::Stub;
use crate::value::PathId;
use crate::{CallKind, Feature, Library, Shared, Solver, Value, ValueId, Var, World};

/// As deep as `routes=[("/", view)]`. A container may hold itself.
const MAX_DEPTH: u8 = 2;

/// Who is given something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Taker {
    /// Its name, if that is known.
    via: Option<PathId>,
    depth: u8,
    /// A model has said that it takes the value, so typeshed is not asked.
    is_certain: bool,
}

impl Taker {
    pub fn model(via: PathId) -> Self {
        Self { via: Some(via), depth: 0, is_certain: true }
    }

    fn uses(self, world: &mut World) -> Uses {
        // Imprecision gives what is unknown too much for more than a call to be assumed.
        let Some(via) = self.via else { return Uses::Call };
        let function = match &*world.stub(via) {
            _ if self.is_certain => return Uses::Public { is_certain: true },
            Stub::Class(_) => world.extend_path(via, world.program.initializer_name()),
            _ => via,
        };
        match &*world.stub(function) {
            Stub::Function { .. } => Uses::Listed(function),
            _ if world.stub(via).is_known() => Uses::Call,
            _ => Uses::Public { is_certain: false },
        }
    }
}

/// Which methods of an object may be called. A function's is `__call__`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Uses {
    Call,
    Public {
        is_certain: bool,
    },
    /// Those that typeshed lists for the parameters of this function.
    Listed(PathId),
    /// Those that override the members of this standard class.
    Overrides(PathId),
}

impl Uses {
    fn has(self, world: &mut World, name: Symbol) -> bool {
        let method = world.text(name);
        match self {
            Self::Call => method == "__call__",
            Self::Public { .. } => is_for_others(method),
            Self::Listed(function) => matches!(&*world.stub(function), Stub::Function { uses, .. }
                if uses.split(',').any(|used| used == method || (used, method) == ("*", "__call__"))),
            Self::Overrides(base) => world.member_stub(base, name).is_known(),
        }
    }

    fn has_call(self, world: &mut World) -> bool {
        self.has(world, world.program.library.names.call)
    }
}

/// Whether code that does not know a class may call this method of it.
fn is_for_others(method: &str) -> bool {
    !method.starts_with('_') || method.ends_with("__")
}

pub(super) fn give_arguments<'p>(s: &mut impl Solver<'p>, goal: Goal, via: Option<PathId>, call: CallSite) {
    call.arguments(s).into_iter().for_each(|argument| give_all(s, goal, via, argument.values));
}

pub(super) fn give_all<'p>(s: &mut impl Solver<'p>, goal: Goal, via: Option<PathId>, values: Var) {
    let world = s.world();
    let is_language = |via| world.path(via).is_builtin || Library::stands_in_for(&world.path(via).text);
    // A model says by itself what it hands over.
    if world.has(Feature::Libraries) && !via.is_some_and(is_language) && !world.is_model_frame(goal.at.frame) {
        s.each(values, goal.rule(Action::HandOver(Taker { via, depth: 0, is_certain: false })));
    }
}

/// `owner.name = value` and `owner[key] = value`, where the owner may have no source.
pub(super) fn store<'p>(s: &mut impl Solver<'p>, goal: Goal, owner: ValueId, values: Var) {
    if let Value::External { .. } | Value::ExternalInstance(_) | Value::Unknown = s.world().value(owner) {
        give_all(s, goal, None, values);
    }
}

pub(super) fn give<'p>(s: &mut impl Solver<'p>, goal: Goal, value: ValueId, taker: Taker) {
    let world = s.world();
    let is_container = world.builtin_type(value).is_some_and(|builtin| builtin.is_container());
    match world.value(value) {
        Value::Function(..) | Value::Method { .. } | Value::Wrapped(..)
            if taker.uses(s.world()).has_call(s.world()) =>
        {
            give_function(s, goal, value, taker.via)
        }
        Value::Instance { .. } if is_container && taker.depth < MAX_DEPTH && is_new(s, goal, value, taker) => {
            each_item(s, goal, value, Action::HandOver(Taker { depth: taker.depth + 1, ..taker }))
        }
        Value::Instance { class, .. } if !is_container => {
            give_methods(s, goal, class, Action::HandOverMethods { taker, is_class: false })
        }
        Value::Class(_) => give_methods(s, goal, value, Action::HandOverMethods { taker, is_class: true }),
        _ => {}
    }
}

/// Containers that hold each other would else be walked once for each way to them.
fn is_new<'p>(s: &mut impl Solver<'p>, goal: Goal, container: ValueId, Taker { via, depth, .. }: Taker) -> bool {
    s.is_first(Shared::HandedOver { at: goal.at, container, via: via.map(PathId::raw), depth })
}

pub(super) fn give_function<'p>(s: &mut impl Solver<'p>, goal: Goal, value: ValueId, via: Option<PathId>) {
    let world = s.world();
    match world.value(value) {
        Value::Function(scope, _) if !world.program.is_model(scope) => world.record_handover(goal.at, scope, via),
        // A model's closure, such as a `partial`, is run to see what it calls.
        Value::Function(_, parent) if world.scope(parent).kind.is_callable() => {
            let Some(runner) = world.builtin_model("_call_later") else { return };
            let ignored = super::discarding(s, goal);
            let call = CallSite::empty(CallKind::Callback).after(s, &[value]);
            calls::call(s, ignored, runner, call);
        }
        Value::Method { function, .. } | Value::Wrapped(_, function) => give_function(s, goal, function, via),
        _ => {}
    }
}

/// An object of this class has been made, or its bases are asked for something. Those without source may call it.
pub(super) fn give_to_bases<'p>(s: &mut impl Solver<'p>, goal: Goal, class: ValueId) {
    if s.world().has(Feature::Libraries) {
        give_methods(s, goal, class, Action::HandOverToBases);
    }
}

fn give_methods<'p>(s: &mut impl Solver<'p>, goal: Goal, class: ValueId, action: Action) {
    if !s.world().is_model_class(class) {
        let lineages = lineages(s, class);
        s.each(lineages, goal.rule(action));
    }
}

pub(super) fn give_used_methods<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    lineage: ValueId,
    taker: Taker,
    is_class: bool,
) {
    let uses = taker.uses(s.world());
    let is_made = is_class && uses.has_call(s.world());
    give_methods_of(s, goal, lineage, taker.via, uses, is_made);
    if is_made {
        give_overrides(s, goal, lineage);
    }
}

pub(super) fn give_overrides<'p>(s: &mut impl Solver<'p>, goal: Goal, lineage: ValueId) {
    let world = s.world();
    let bases = Vec::from_iter(world.ancestors(lineage).filter_map(|class| match world.value(class) {
        Value::External { path, .. } => Some(path),
        _ => None,
    }));
    for base in bases {
        let world = s.world();
        let (is_standard, path) = (world.stub(base).is_known(), world.path(base));
        // Where a library's class has a model, that knows better.
        if path.is_builtin || Library::stands_in_for(&path.text) || (path.hook.is_some() && !is_standard) {
            continue;
        }
        let uses = if is_standard { Uses::Overrides(base) } else { Uses::Public { is_certain: false } };
        give_methods_of(s, goal, lineage, Some(base), uses, false);
    }
}

/// A large class is handed over in many places, which share the set of its methods.
fn give_methods_of<'p, S: Solver<'p>>(
    s: &mut S,
    goal: Goal,
    lineage: ValueId,
    via: Option<PathId>,
    uses: Uses,
    is_made: bool,
) {
    let Some((class, _)) = s.world().split_lineage(Some(lineage)) else { return };
    let give = goal.rule(Action::HandOverFunction(via));
    let is_shared = !S::IS_EAGER && s.world().policy.takes_shortcuts;
    let (all, is_new) =
        if is_shared { s.shared(Shared::Methods { lineage, uses, is_made }) } else { (s.fresh(), true) };
    if is_new {
        let world = s.world();
        let mut methods = Vec::from_iter(world.methods_along(lineage));
        world.spend(methods.len());
        methods.retain(|&(name, method)| match world.text(name) {
            // A framework with source makes its own calls.
            _ if uses == (Uses::Public { is_certain: true }) && world.program.is_dependency(method) => false,
            "__init__" | "__new__" => is_made,
            _ => uses.has(world, name),
        });
        for (name, _) in methods {
            let found = lookup(s, goal.at, class, name);
            if is_shared { s.flow(found, all) } else { s.each(found, give) }
        }
    }
    if !is_shared {
        return;
    }
    // A hand-over belongs to its place in the text. Only a model's closure runs in each context.
    let world = s.world();
    let site = world.site_number(world.project_site(goal.at));
    if s.is_first(Shared::MethodsAt { site, methods: all, via: via.map(PathId::raw) }) {
        s.each(all, give);
    }
    let (closures, _) = s.shared(Shared::Step { result: all, step: Step::Closures as u8 });
    if is_new {
        s.each(all, goal.filling(closures).rule(Action::KeepModels));
    }
    s.each(closures, give);
}

pub(super) fn keep_models<'p>(s: &mut impl Solver<'p>, goal: Goal, value: ValueId) {
    let world = s.world();
    match world.value(value) {
        Value::Function(scope, _) if world.program.is_model(scope) => s.add(value, goal.result),
        Value::Method { function, .. } | Value::Wrapped(_, function) => keep_models(s, goal, function),
        _ => {}
    }
}
