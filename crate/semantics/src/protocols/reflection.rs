//! Names as strings: putting them together, and finding attributes and modules by them.

use callscope_ir::{Module, Symbol};
use smallvec::SmallVec;

use super::lookup::lineages;
use super::{Action, Goal, NativeRule, attributes, modules, pass_on_unknown};
use crate::import_rules::split;
use crate::world::{Builtin, Text};
use crate::{At, Feature, FrameId, Place, Program, ScopeId, Solver, Update, Value, ValueId, Var, World};

/// `before + value + after`
pub(super) fn join<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    value: ValueId,
    before: Option<ValueId>,
    after: Option<ValueId>,
) {
    let world = s.world();
    let joined = world.made_of(goal.at, [before, Some(value), after, None], |world| {
        let parts = [before, Some(value), after].into_iter().flatten();
        parts.fold(Text::default(), |text, part| text.then(world.as_text(part)))
    });
    s.add(joined, goal.result);
}

/// `template % value` and `template.format(value)`, for a template with one field.
pub(super) fn fill<'p>(s: &mut impl Solver<'p>, goal: Goal, value: ValueId, template: ValueId) {
    let filled = s.world().made_of(goal.at, [None, Some(value), None, Some(template)], |world| {
        let template = world.as_text(template);
        let fields = ["%s", "{}", "{0}"].iter().filter(|_| template.end.is_none());
        let around = fields.filter_map(|field| template.start.split_once(field)).next();
        let fill = |(before, after)| Text::exact(before).then(world.as_text(value)).then(Text::exact(after));
        around.map(fill).unwrap_or_default()
    });
    s.add(filled, goal.result);
}

/// The names that a module or class body binds, and that fit a partly known name.
fn members_like(world: &World, body: FrameId, name: ValueId) -> SmallVec<[Symbol; 8]> {
    let (module, text) = (world.program.module_of(world.scope_id(body)), world.as_text(name));
    let bound = world.scope(body).variables.iter().filter(|variable| variable.assignments > 0 && !variable.is_hidden);
    bound.map(|variable| module.symbol(variable.name)).filter(|&member| text.matches(world.text(member))).collect()
}

/// `getattr(object, name)` for a name that is only partly known.
pub(super) fn get_like<'p>(s: &mut impl Solver<'p>, goal: Goal, object: ValueId, name: ValueId) {
    let world = s.world();
    match world.value(object) {
        Value::Instance { .. } | Value::Class(_) => {
            let class = world.class_of(object).unwrap_or(object);
            let lineages = lineages(s, class);
            s.each(lineages, goal.rule(Action::SearchLike { object, name }));
        }
        Value::Module(_) => {
            let members = body_of(world, object).map(|body| members_like(world, body, name));
            members.into_iter().flatten().for_each(|member| attributes::get(s, goal, object, member, false));
        }
        _ => pass_on_unknown(s, goal, object),
    }
}

pub(super) fn search_like<'p>(s: &mut impl Solver<'p>, goal: Goal, lineage: ValueId, object: ValueId, name: ValueId) {
    let world = s.world();
    let bodies = world.ancestors(lineage).filter_map(|class| match world.value(class) {
        Value::Class(body) if !world.is_model_frame(body) => Some(body),
        _ => None,
    });
    let members: Vec<Symbol> = bodies.flat_map(|body| members_like(world, body, name)).collect();
    members.into_iter().for_each(|member| attributes::get(s, goal, object, member, false));
}

/// The keys of `vars(owner)`.
pub(super) fn names_in<'p>(s: &mut impl Solver<'p>, goal: Goal, owner: ValueId) {
    let world = s.world();
    let is_class = matches!(world.value(owner), Value::Class(_));
    let name = if is_class { world.any_member(goal.at) } else { world.builtin_result(Builtin::Str) };
    s.add(name, goal.result);
}

/// `setattr(cls, name, value)` in a loop over the members of a class, which as a rule wraps its public methods.
pub(super) fn set_methods<'p>(s: &mut impl Solver<'p>, goal: Goal, class: ValueId, values: Var) {
    let world = s.world();
    let (Value::Class(body), program) = (world.value(class), world.program) else { return };
    for (name, method) in program.functions_in(world.scope_id(body)) {
        if !program.text(name).starts_with('_') && !program.is_intercepted(method, name) {
            super::assignments::set(s, goal, class, name, values);
        }
    }
}

/// `attrgetter("a.b")`
pub(super) fn get_dotted<'p>(s: &mut impl Solver<'p>, goal: Goal, mut objects: Var, path: Symbol) {
    let program = s.world().program;
    for part in program.text(path).split('.') {
        let Some(name) = program.interner.find(part).filter(|&name| program.is_mentioned(name)) else {
            return s.add(ValueId::UNKNOWN, goal.result);
        };
        let owners = std::mem::replace(&mut objects, s.fresh());
        super::read_attribute(s, goal.at, owners, name, objects);
    }
    s.flow(objects, goal.result);
}

/// `sys.modules[name]`, as far as it is one of the project's.
pub(super) fn loaded_module<'p>(s: &mut impl Solver<'p>, goal: Goal, name: ValueId) {
    let world = s.world();
    let (program, text) = (world.program, world.as_text(name));
    let importer = program.file_body(world.scope_id(goal.at.frame)).filter(|_| text.end.is_none());
    let module = importer.and_then(|body| program.tree.resolve_computed(body, &text.start));
    let module = module.map_or(ValueId::UNKNOWN, |module| world.intern(Value::Module(module)));
    s.add(module, goal.result);
}

fn body_of(world: &mut World, owner: ValueId) -> Option<FrameId> {
    match world.value(owner) {
        Value::Class(body) if !world.is_model_frame(body) => Some(body),
        Value::Module(module) => world.program.tree.nodes[module].body.map(|body| world.frame_of(body)),
        _ => None,
    }
}

/// Where `vars(owner)[name]` is kept.
pub(super) fn namespace_place(world: &mut World, owner: ValueId, name: Symbol) -> Place {
    let member =
        body_of(world, owner).and_then(|body| Some(Place::Member(body, world.scope(body).variable_named(name)?)));
    member.unwrap_or(Place::Field(owner, name))
}

/// `vars(owner)[key]`
pub(super) fn read_namespace<'p>(s: &mut impl Solver<'p>, goal: Goal, owner: ValueId, key: ValueId) {
    let world = s.world();
    world.doubt_name(goal.at, key);
    let names = match (world.value(key), body_of(world, owner)) {
        (Value::Str(name), _) => SmallVec::from_slice(&[name]),
        (Value::Text(_), Some(body)) => members_like(world, body, key),
        (_, Some(body)) if matches!(world.value(owner), Value::Class(_)) => members_like(world, body, key),
        // `globals().values()` is how a module lists its classes.
        (Value::Unknown, Some(body)) if world.is_model_frame(goal.at.frame) => {
            let (mut members, scope) = (members_like(world, body, key), world.scope_id(body));
            members.retain(|&mut member| world.program.class_in(scope, member).is_some());
            s.add(ValueId::UNKNOWN, goal.result);
            members
        }
        _ => return s.add(ValueId::UNKNOWN, goal.result),
    };
    for name in names {
        let place = namespace_place(s.world(), owner, name);
        let values = s.read(place);
        s.flow(values, goal.result);
    }
}

/// What `setattr` has stored under names that are not known.
pub(super) fn read_unnamed<'p>(s: &mut impl Solver<'p>, goal: Goal, object: ValueId) {
    if let Some(place) = unnamed_fields(s.world(), object) {
        let values = s.read(place);
        s.flow(values, goal.result);
    }
}

pub(super) fn write_unnamed<'p>(s: &mut impl Solver<'p>, object: ValueId, values: Var) {
    unnamed_fields(s.world(), object).into_iter().for_each(|place| s.write(place, values, Update::Add));
}

fn unnamed_fields(world: &World, object: ValueId) -> Option<Place> {
    let is_own = world.class_of(object).is_some_and(|class| !world.is_model_class(class));
    (is_own && world.has(Feature::ComputedNames)).then_some(Place::Field(object, world.program.library.names.unnamed))
}

/// Marks an object whose fields may change although no assignment spells out their names.
pub(super) fn rewrite<'p>(s: &mut impl Solver<'p>, object: ValueId) {
    if s.world().policy.is_flow_sensitive && !object.is_lost() {
        let mark = s.constant(ValueId::UNKNOWN);
        s.write(Place::Rewritten(object), mark, Update::Add);
    }
}

pub(super) fn is_rewritten<'p>(s: &mut impl Solver<'p>, goal: Goal, object: ValueId) {
    let mark = s.read(Place::Rewritten(object));
    s.flow(mark, goal.result);
}

/// Reads an attribute of the last of some sets of objects, if an object in any of them turns out to be rewritten.
pub fn read_attribute_if_rewritten<'p>(s: &mut impl Solver<'p>, at: At, owners: &[Var], name: Symbol, result: Var) {
    let Some(&values) = owners.last() else { return };
    let (marks, objects) = (s.fresh(), s.fresh());
    owners.iter().for_each(|&owner| s.each(owner, Goal { at, result: marks }.rule(Action::IsRewritten)));
    s.each(marks, Goal { at, result: objects }.rule(Action::Native(NativeRule::When { values })));
    super::read_attribute(s, at, objects, name, result);
}

/// `importlib.import_module(name)`. A relative name starts from the module that asks.
pub(super) fn import_named<'p>(s: &mut impl Solver<'p>, goal: Goal, name: ValueId) {
    let world = s.world();
    let (program, text) = (world.program, world.as_text(name));
    let importer = world.scope_id(world.project_site(goal.at).frame);
    let found = match (program.file_body(importer), &text.end) {
        (Some(body), None) => program.tree.resolve_computed(body, &text.start).into_iter().collect(),
        (Some(body), Some(_)) if matches!(world.value(name), Value::Text(_)) => {
            program.tree.modules_like(body, &text.start, |name| text.matches(name))
        }
        _ => Vec::new(),
    };
    if program.is_dependency(importer) && (name.is_lost() || world.is_any_string(name)) {
        names_in_tables(program, importer).for_each(|module| world.record_computed_import(goal.at, module));
    }
    // A library's modules are read once they are asked for.
    if let Some(end) = text.end.as_ref().filter(|_| text.start.ends_with('.') && !text.start.starts_with('.')) {
        world.record_computed_import(goal.at, &format!("{}*{end}", text.start));
    }
    if found.is_empty() {
        let absolute = text.end.is_none().then(|| program.module_of(importer).source.absolute_name(&text.start));
        absolute.iter().for_each(|absolute| world.record_computed_import(goal.at, absolute));
        // A relative name may have been meant from another package.
        let path = absolute.filter(|_| !text.start.starts_with('.')).map(|absolute| world.path_named(&absolute));
        let value = path.map_or(ValueId::UNKNOWN, |path| world.external(path, 0));
        s.add(value, goal.result);
    }
    for module in found {
        let world = s.world();
        world.record_computed_import(goal.at, &world.program.tree.nodes[module].name);
        modules::run(s, module);
        let value = s.world().intern(Value::Module(module));
        s.add(value, goal.result);
    }
}

/// What a library may import by a name that was lost: the modules of its own package that the importing module spells,
/// or a module that it imports.
fn names_in_tables<'p>(program: &'p Program, importer: ScopeId) -> impl Iterator<Item = &'p str> {
    let (body, source) = (program.module_body(importer), &program.module_of(importer).source);
    let package = if source.is_package { &*source.module } else { split(&source.module).0 };
    let is_inside = move |name: &str| name.strip_prefix(package).is_some_and(|rest| rest.starts_with('.'));
    let imported = program.links(body).map(|link| program.module_of(link.body));
    let tables = imported.filter(move |module| is_inside(&module.source.module)).chain([program.module_of(body)]);
    tables
        .flat_map(Module::symbols)
        .map(|symbol| program.text(symbol))
        .filter(move |name| !package.is_empty() && is_inside(name))
}
