//! Imports, and the attributes of modules.

use callscope_ir::{Symbol, Variable};

use super::calls::CallSite;
use super::{Action, Goal, externals, lazy_modules};
use crate::program::{Provider, import_rules};
use crate::{At, CallKind, Feature, FrameId, ModuleId, Place, Solver, Update, Value, ValueId, Var, World};

/// Finds a module of the project, and runs its body after those of its packages.
fn load<'p>(s: &mut impl Solver<'p>, at: At, name: Symbol) -> Option<ModuleId> {
    let world = s.world();
    let module = world.program.resolve_import(world.scope_id(at.frame), world.text(name))?;
    run(s, module);
    Some(module)
}

pub(super) fn run<'p>(s: &mut impl Solver<'p>, module: ModuleId) {
    let mut program = s.world().program;
    for body in import_rules::bodies_run_by(&mut program, module) {
        let (frame, ignored) = (s.world().frame_of(body), s.fresh());
        s.invoke(frame, &[], ignored);
    }
}

/// What an import gives that finds no module.
fn not_found(world: &mut World, importer: FrameId, written: Symbol, name: Option<Symbol>) -> ValueId {
    without_source(world, world.program.absolute_name(world.scope_id(importer), written), name)
}

fn without_source(world: &mut World, module: Symbol, name: Option<Symbol>) -> ValueId {
    let path = world.path_named(world.text(module));
    let path = name.map_or(path, |name| world.extend_path(path, name));
    world.external(path, 0)
}

pub(super) fn import<'p>(s: &mut impl Solver<'p>, goal: Goal, name: Symbol) {
    match load(s, goal.at, name) {
        Some(module) => give(s, module, goal.result),
        None => {
            let value = without_source(s.world(), name, None);
            s.add(value, goal.result);
        }
    }
}

/// A module, and whatever has taken its place.
fn give<'p>(s: &mut impl Solver<'p>, module: ModuleId, result: Var) {
    let value = s.world().intern(Value::Module(module));
    s.add(value, result);
    if let Some(replacement) = lazy_modules::replacement(s, module) {
        s.flow(replacement, result);
    }
}

pub(super) fn import_from<'p>(s: &mut impl Solver<'p>, goal: Goal, source: Symbol, name: Symbol) {
    let Some(module) = load(s, goal.at, source) else {
        let value = not_found(s.world(), goal.at.frame, source, Some(name));
        return match s.world().value(value) {
            Value::External { path, detours } => externals::give_name(s, goal, path, detours),
            _ => s.add(value, goal.result),
        };
    };
    let world = s.world();
    let tree = &world.program.tree;
    // In a package's own `__init__.py`, `from . import x` is what binds `x`, so it can only mean the submodule.
    match tree
        .submodule(module, world.text(name))
        .filter(|_| tree.nodes[module].body == Some(world.scope_id(goal.at.frame)))
    {
        Some(submodule) => provide(s, goal.result, Provider::Submodule(submodule), name),
        None => {
            attribute(s, goal, module, name);
            if let Some(replacement) = lazy_modules::replacement(s, module) {
                let result = if lazy_modules::attribute(s, goal, module, name) { s.fresh() } else { goal.result };
                super::read_attribute(s, goal.at, replacement, name, result);
            }
        }
    }
}

pub(super) fn import_star<'p>(s: &mut impl Solver<'p>, at: At, source: Symbol) {
    let Some(module) = load(s, at, source) else { return };
    let world = s.world();
    let (program, last_wins) = (world.program, world.policy.is_flow_sensitive);
    let importer = program.module_of(world.scope_id(at.frame));
    for (global, info) in world.scope(at.frame).variables.iter_enumerated().filter(|(_, info)| !info.is_hidden) {
        let name = importer.symbol(info.name);
        let mut providers = program.star_providers(module, name, last_wins);
        providers.retain(|provider| !matches!(provider, Provider::External(_)));
        if !providers.is_empty() {
            let values = s.fresh();
            providers.into_iter().for_each(|provider| provide(s, values, provider, name));
            s.write(Place::Variable(at.frame, global), values, Update::Replace);
        }
    }
}

/// Gives a global what reading it means while it is unbound.
pub(super) fn fall_back<'p>(s: &mut impl Solver<'p>, frame: FrameId, global: Variable) {
    let world = s.world();
    let (program, body) = (world.program, world.scope_id(frame));
    let (module, info) = (program.module_of(body), &program.scope(body).variables[global]);
    let name = module.symbol(info.name);

    let mut guess = None;
    for source in module.star_imports.iter().map(|star| module.symbol(star.module)) {
        let Some(module) = program.resolve_import(body, program.text(source)) else {
            guess = Some(program.absolute_name(body, source));
            continue;
        };
        match program.star_providers(module, name, false).first() {
            Some(&Provider::External(source)) => guess = Some(source),
            Some(_) => return,
            None => {}
        }
    }
    let value = match (program.text(name), guess) {
        _ if program.library.is_builtin(name) => world.builtin(name),
        _ if info.assignments > 0 => return,
        ("__name__", _) if world.has(Feature::ComputedNames) => {
            world.name_value(At::entry(frame), crate::world::Text::exact(&module.source.module))
        }
        ("__name__" | "__file__" | "__doc__" | "__package__", _) => world.types.any(crate::world::Builtin::Str),
        (_, Some(source)) => without_source(world, source, Some(name)),
        (_, None) => ValueId::UNKNOWN,
    };
    let value = s.constant(value);
    s.write(Place::Variable(frame, global), value, Update::Replace);
}

pub(super) fn provide<'p>(s: &mut impl Solver<'p>, result: Var, provider: Provider, name: Symbol) {
    let values = match provider {
        Provider::Global((body, global)) => {
            let frame = s.world().frame_of(body);
            s.read(Place::Member(frame, global))
        }
        Provider::Submodule(submodule) => {
            run(s, submodule);
            if let Some(replacement) = lazy_modules::replacement(s, submodule) {
                s.flow(replacement, result);
            }
            let value = s.world().intern(Value::Module(submodule));
            s.constant(value)
        }
        Provider::External(source) => {
            let value = without_source(s.world(), source, Some(name));
            s.constant(value)
        }
    };
    s.flow(values, result);
}

/// Where `module.name = value` puts its value.
pub(super) fn place(world: &mut World, module: ModuleId, name: Symbol) -> Place {
    let body = world.program.tree.nodes[module].body;
    match body.and_then(|body| Some((body, world.program.scope(body).variable_named(name)?))) {
        Some((body, global)) => Place::Member(world.frame_of(body), global),
        None => Place::Field(world.intern(Value::Module(module)), name),
    }
}

pub(super) fn attribute<'p>(s: &mut impl Solver<'p>, goal: Goal, module: ModuleId, name: Symbol) {
    let world = s.world();
    let program = world.program;
    let providers = program.providers(module, name, world.policy.is_flow_sensitive);
    if let Some((path, model)) = program.model_in(module, name).filter(|_| world.has(Feature::Libraries)) {
        if !program.library.role(model).is_beside {
            let path = world.path_named(&path);
            return externals::give_name(s, goal, path, 0);
        }
        externals::give_variable(s, goal, model);
    }
    let (is_provided, is_listed) = (!providers.is_empty(), lazy_modules::attribute(s, goal, module, name));
    providers.into_iter().for_each(|provider| provide(s, goal.result, provider, name));
    if is_provided && !is_listed {
        return;
    }
    let world = s.world();
    let node = &program.tree.nodes[module];
    let hook = node.body.and_then(|body| Some((body, program.scope(body).member(program.library.names.getattr)?)));
    if let Some((body, hook)) = hook.filter(|_| world.has(Feature::Descriptors)) {
        let (frame, name) = (world.frame_of(body), world.intern(Value::Str(name)));
        let (call, hooks) = (CallSite::empty(CallKind::Property).after(s, &[name]), s.read(Place::Member(frame, hook)));
        // The hook returns all that it has ever loaded, so the table is the better answer.
        let goal = if is_listed { Goal { result: s.fresh(), ..goal } } else { goal };
        s.each(hooks, goal.rule(Action::Call(call)));
    } else if let Some(package) = program.tree.open_name(module) {
        let path = world.path_named(&[package, program.text(name)].join("."));
        let value = world.external(path, 0);
        s.add(value, goal.result);
    } else if !is_listed && lazy_modules::replacement(s, module).is_none() {
        s.add(ValueId::UNKNOWN, goal.result);
    }
    if program.is_assignable(name) {
        let place = place(s.world(), module, name);
        let assigned = s.read(place);
        s.flow(assigned, goal.result);
    }
}
