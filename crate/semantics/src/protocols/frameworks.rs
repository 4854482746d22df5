//! The primitives that the models of frameworks are written with. `docs/models.md` describes each.

use callscope_ir::{Receiver, Symbol};
use rustc_hash::FxHashMap;

use super::calls::CallSite;
use super::handovers::Taker;
use super::lookup::{lineages, lookup};
use super::{Action, Goal, annotations, modules, reflection};
use crate::library::Primitive;
use crate::program::Provider;
use crate::world::Text;
use crate::{At, CallKind, Place, ScopeId, Shared, Solver, Update, Value, ValueId, Var, World};

/// What a primitive does with each value of one of its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum FrameworkRule {
    /// On the way from a wrapper to the function that it wraps.
    Unwrap,
    UnlessWrapper {
        function: ValueId,
    },
    List {
        kind: Symbol,
    },
    OnBehalf {
        helpers: Var,
    },
    Keep {
        name: Symbol,
        values: Var,
    },
    Kept {
        name: Symbol,
    },
    Annotations,
    FieldAnnotations,
    Defaults,
    Decorated {
        decorator: Symbol,
    },
    DecoratedAlong {
        decorator: Symbol,
        owner: ValueId,
    },
    InTemplates,
    Named,
    /// Of the strings in a container or a module, only the dotted ones are names.
    NamedWithin,
    SubmoduleOf {
        packages: Var,
    },
    Submodule {
        name: Symbol,
    },
}

fn on<'p>(s: &mut impl Solver<'p>, goal: Goal, values: Var, rule: FrameworkRule) {
    s.each(values, goal.rule(Action::Framework(rule)));
}

/// The string that a model has written out as an argument of the call at work.
fn written<'p>(s: &mut impl Solver<'p>, at: At, position: usize) -> Option<Symbol> {
    use callscope_ir::{Constant, Op, Operand};
    let world = s.world();
    let Op::Call { arguments, .. } = &world.scope(at.frame).instructions.get(at.instruction as usize)?.op else {
        return None;
    };
    let Operand::Constant(Constant::Str(text)) = arguments.get(position)?.value else { return None };
    Some(world.program.module_of(world.scope_id(at.frame)).symbol(text))
}

pub(super) fn call<'p>(s: &mut impl Solver<'p>, goal: Goal, primitive: Primitive, site: CallSite) {
    let arguments = site.arguments(s);
    let (Some(first), name) = (arguments.first().map(|argument| argument.values), written(s, goal.at, 1)) else {
        return;
    };
    let last = arguments[arguments.len() - 1].values;
    match (primitive, name) {
        (Primitive::HandOver, _) => arguments.iter().for_each(|argument| hand_over(s, goal, argument.values)),
        (Primitive::Entry | Primitive::List, Some(kind)) => {
            if primitive == Primitive::Entry {
                hand_over(s, goal, first);
            }
            let functions = unwrapped(s, goal, first);
            on(s, goal, functions, FrameworkRule::List { kind });
        }
        (Primitive::OnBehalf, _) => {
            let functions = unwrapped(s, goal, first);
            on(s, goal, functions, FrameworkRule::OnBehalf { helpers: last });
        }
        (Primitive::Keep, Some(name)) => on(s, goal, first, FrameworkRule::Keep { name, values: last }),
        (Primitive::Kept, Some(name)) => on(s, goal, first, FrameworkRule::Kept { name }),
        (Primitive::Annotations, _) => on(s, goal, first, FrameworkRule::Annotations),
        (Primitive::Defaults, _) => on(s, goal, first, FrameworkRule::Defaults),
        (Primitive::Decorated, _) => {
            for decorator in Vec::from_iter((1..arguments.len()).filter_map(|position| written(s, goal.at, position))) {
                on(s, goal, first, FrameworkRule::Decorated { decorator });
            }
        }
        (Primitive::Named, _) => on(s, goal, first, FrameworkRule::Named),
        (Primitive::Submodule, _) => on(s, goal, last, FrameworkRule::SubmoduleOf { packages: first }),
        (Primitive::ModulesWith, _) => written(s, goal.at, 0).into_iter().for_each(|name| modules_with(s, goal, name)),
        (Primitive::InTemplates, _) => {
            let functions = unwrapped(s, goal, first);
            [first, functions].into_iter().for_each(|values| on(s, goal, values, FrameworkRule::InTemplates));
        }
        (_, None) => {}
    }
}

fn hand_over<'p>(s: &mut impl Solver<'p>, goal: Goal, values: Var) {
    let world = s.world();
    let via = world.later_via(goal.at.frame).unwrap_or_else(|| world.taker(world.scope_id(goal.at.frame)));
    s.each(values, goal.rule(Action::HandOver(Taker::model(via))));
}

/// The functions as they were written, without the wrappers that `functools.wraps` has marked.
fn unwrapped<'p>(s: &mut impl Solver<'p>, goal: Goal, values: Var) -> Var {
    let functions = s.fresh();
    on(s, goal.filling(functions), values, FrameworkRule::Unwrap);
    functions
}

pub(super) fn apply<'p>(s: &mut impl Solver<'p>, goal: Goal, value: ValueId, rule: FrameworkRule) {
    let world = s.world();
    let program = world.program;
    match (rule, world.value(value)) {
        (FrameworkRule::Unwrap, Value::Method { function, .. } | Value::Wrapped(_, function)) => {
            apply(s, goal, function, rule)
        }
        (FrameworkRule::Unwrap, Value::Function(..)) => unwrap(s, goal, value),
        (FrameworkRule::Unwrap, Value::Class(_) | Value::Instance { .. }) => {
            let names = &program.library.names;
            let (class, name) = world.class_of(value).map_or((value, names.init), |class| (class, names.call));
            if is_first_visit(s, goal, value) {
                let found = lookup(s, goal.at, class, name);
                on(s, goal, found, rule);
            }
        }
        (FrameworkRule::UnlessWrapper { function }, _) => s.add(function, goal.result),
        (FrameworkRule::List { kind }, Value::Function(function, _)) => {
            let model = &program.module_of(world.scope_id(goal.at.frame)).source.module;
            world.record_entry_point(function, model.split('.').next().unwrap_or(model), program.text(kind));
        }
        (FrameworkRule::OnBehalf { helpers }, Value::Function(function, _)) if !program.is_model(function) => {
            let at = At::entry(world.frame_of(function));
            let call = CallSite::empty(CallKind::Callback).after(s, &[value]);
            s.each(helpers, Goal { at, ..goal }.rule(Action::Call(call)));
        }
        // What is not tracked is one value for all, and so would pass what it keeps to every reader.
        (FrameworkRule::Keep { .. } | FrameworkRule::Kept { .. }, _) if !can_keep(world, value) => {}
        (FrameworkRule::Keep { name, values }, _) => s.write(Place::Field(value, name), values, Update::Add),
        (FrameworkRule::Kept { name }, _) => {
            let kept = s.read(Place::Field(value, name));
            s.flow(kept, goal.result);
        }
        (FrameworkRule::Annotations | FrameworkRule::Defaults, Value::Method { function, .. }) => {
            apply(s, goal, function, rule)
        }
        (FrameworkRule::Annotations, Value::Function(function, parent)) => {
            annotations::evaluate_all(s, goal, function, parent)
        }
        (FrameworkRule::Annotations, Value::Class(_)) => {
            let lineages = lineages(s, value);
            on(s, goal, lineages, FrameworkRule::FieldAnnotations);
        }
        (FrameworkRule::FieldAnnotations, _) => {
            for class in Vec::from_iter(world.ancestors(value)) {
                if let Value::Class(body) = s.world().value(class) {
                    let scope = s.world().scope_id(body);
                    annotations::evaluate_all(s, goal, scope, body);
                }
            }
        }
        (FrameworkRule::Defaults, Value::Function(function, _)) => {
            for &parameter in &program.scope(function).signature.with_default {
                let default = s.read(Place::Default(value, parameter));
                s.flow(default, goal.result);
            }
        }
        (FrameworkRule::Defaults, Value::Class(body)) if !world.is_model_frame(body) => {
            for &(field, _) in &world.scope(body).declarations.annotations {
                let default = s.read(Place::Member(body, field));
                s.flow(default, goal.result);
            }
        }
        (FrameworkRule::Decorated { decorator }, Value::Instance { .. } | Value::Class(_)) => {
            let class = world.class_of(value).unwrap_or(value);
            let lineages = lineages(s, class);
            on(s, goal, lineages, FrameworkRule::DecoratedAlong { decorator, owner: value });
        }
        (FrameworkRule::DecoratedAlong { decorator, owner }, _) => decorated(s, goal, value, decorator, owner),
        (FrameworkRule::InTemplates, Value::Str(name)) if is_in_templates(program, name) => s.add(value, goal.result),
        (FrameworkRule::InTemplates, Value::Function(function, _))
            if is_in_templates(program, program.module_of(function).symbol(program.scope(function).name)) =>
        {
            s.add(value, goal.result)
        }
        (FrameworkRule::Named, Value::Str(_) | Value::Text(_)) => named(s, goal, value),
        (FrameworkRule::Named, Value::Module(module)) if is_first_visit(s, goal, value) => {
            let body = program.tree.nodes[module].body.into_iter();
            for (body, global) in
                body.flat_map(|body| program.scope(body).variables.indices().map(move |it| (body, it)))
            {
                let frame = s.world().frame_of(body);
                let values = s.read(Place::Member(frame, global));
                on(s, goal, values, FrameworkRule::NamedWithin);
            }
        }
        (FrameworkRule::Named | FrameworkRule::NamedWithin, Value::Instance { class, .. })
            if !s.world().is_scalar_class(class)
                && s.world().is_model_class(class)
                && is_first_visit(s, goal, value) =>
        {
            let items = s.read(Place::AllItems(value));
            on(s, goal, items, FrameworkRule::NamedWithin);
        }
        (FrameworkRule::NamedWithin, Value::Str(text)) if program.text(text).contains('.') => named(s, goal, value),
        (FrameworkRule::SubmoduleOf { packages }, Value::Str(name)) => {
            on(s, goal, packages, FrameworkRule::Submodule { name })
        }
        (FrameworkRule::Submodule { name }, Value::Str(_) | Value::Text(_) | Value::Module(_)) => {
            submodule(s, goal, value, name)
        }
        (FrameworkRule::Named | FrameworkRule::Submodule { .. }, _) => s.world().doubt_name(goal.at, value),
        _ => {}
    }
}

fn is_in_templates(program: &crate::Program, name: Symbol) -> bool {
    program.templates.iter().any(|templates| templates.mention(program.text(name)))
}

fn can_keep(world: &World, owner: ValueId) -> bool {
    world.weight(owner) != crate::Weight::Free && !matches!(world.value(owner), Value::Str(_) | Value::Int(_))
}

/// Wrappers and containers may go round in a circle.
fn is_first_visit<'p>(s: &mut impl Solver<'p>, goal: Goal, value: ValueId) -> bool {
    s.is_first(Shared::Visit { result: goal.result, value })
}

fn unwrap<'p>(s: &mut impl Solver<'p>, goal: Goal, function: ValueId) {
    if is_first_visit(s, goal, function) {
        let name = s.world().program.library.names.wrapped;
        let wrapped = s.read(Place::Field(function, name));
        on(s, goal, wrapped, FrameworkRule::Unwrap);
        s.if_empty(wrapped, goal.rule(Action::Framework(FrameworkRule::UnlessWrapper { function })));
    }
}

/// The methods of a lineage that have a decorator. A framework asks for each object, in each place.
#[derive(Default)]
pub(crate) struct Decorated(FxHashMap<(ValueId, Symbol), Vec<ScopeId>>);

impl Decorated {
    fn along(world: &mut World, lineage: ValueId, decorator: Symbol) -> Vec<ScopeId> {
        if let Some(known) = world.decorated.0.get(&(lineage, decorator)) {
            return known.clone();
        }
        let (program, methods) = (world.program, world.methods_along(lineage).map(|(_, method)| method));
        let found = Vec::from_iter(methods.filter(|&method| program.has_decorator(method, &[program.text(decorator)])));
        world.decorated.0.insert((lineage, decorator), found.clone());
        found
    }
}

/// The methods that have a decorator, as they were written and bound to their owner.
fn decorated<'p>(s: &mut impl Solver<'p>, goal: Goal, lineage: ValueId, decorator: Symbol, owner: ValueId) {
    let world = s.world();
    let (program, class) = (world.program, world.class_of(owner).unwrap_or(owner));
    for method in Decorated::along(world, lineage, decorator) {
        let world = s.world();
        let function = world.definition(method);
        let bound = match program.scope(method).signature.receiver {
            Receiver::Instance => world.intern(Value::Method { function, receiver: owner }),
            Receiver::Class => world.intern(Value::Method { function, receiver: class }),
            Receiver::None => function,
        };
        s.add(bound, goal.result);
    }
}

/// What `package.module.name` or `package.module:name` refers to.
fn named<'p>(s: &mut impl Solver<'p>, goal: Goal, dotted: ValueId) {
    let world = s.world();
    let Text { start: text, end: None } = world.as_text(dotted) else { return };
    let Some((module, path)) = text.split_once(':').or(text.rsplit_once('.')) else {
        return reflection::import_named(s, goal, dotted);
    };
    let names = Option::<Vec<_>>::from_iter(path.split('.').map(|name| world.program.interner.find(name)));
    let (module, mut found) = (world.name_value(goal.at, Text::exact(module)), s.fresh());
    // The last name may be that of a module.
    s.world().record_computed_import(goal.at, &text.replace(':', "."));
    reflection::import_named(s, goal.filling(found), module);
    let Some(names) = names else { return };
    for name in names {
        let owners = std::mem::replace(&mut found, s.fresh());
        s.each(owners, goal.filling(found).rule(Action::GetAttribute { name, is_import_path: true }));
    }
    s.flow(found, goal.result);
}

/// A name that ends in a dot stands for each module in that package.
fn submodule<'p>(s: &mut impl Solver<'p>, goal: Goal, package: ValueId, name: Symbol) {
    let world = s.world();
    let package = match world.value(package) {
        Value::Module(module) => Text::exact(&world.program.tree.nodes[module].name),
        _ => world.as_text(package),
    };
    let name = world.text(name);
    let rest = Text { start: [".", name].concat(), end: name.ends_with('.').then(String::new) };
    if package.end.is_none() {
        let whole = world.name_value(goal.at, package.then(rest));
        reflection::import_named(s, goal, whole);
    }
}

/// The application's modules that have a global of some name.
fn modules_with<'p>(s: &mut impl Solver<'p>, goal: Goal, name: Symbol) {
    let program = s.world().program;
    for (module, node) in program.tree.nodes.iter_enumerated() {
        let is_global = |provider: &Provider| matches!(provider, Provider::Global(_));
        let is_own = node.body.is_some_and(|body| !program.is_dependency(body));
        if is_own && program.providers(module, name, false).iter().any(is_global) {
            s.world().record_computed_import(goal.at, &node.name);
            modules::run(s, module);
            let value = s.world().intern(Value::Module(module));
            s.add(value, goal.result);
        }
    }
}
