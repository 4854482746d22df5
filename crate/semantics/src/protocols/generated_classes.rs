//! Classes whose behaviour a library generates: dataclasses, named tuples and enums.

use callscope_ir::{ArgumentKind, Definition, Op, Operand, Order, Symbol, Variable};
use smallvec::SmallVec;

use super::calls::{self, CallSite, Passing};
use super::lookup::{lineages, lookup};
use super::special::{self, Fallback};
use super::{Action, Goal, containers};
use crate::program::{ClassKind, RecordOptions};
use crate::value::Wrapper;
use crate::world::Builtin;
use crate::{At, CallKind, Feature, FrameId, Place, Solver, Update, Value, ValueId, Var, World};

struct RecordField {
    name: Symbol,
    default: Option<Place>,
    /// An `InitVar`, which goes to `__post_init__`.
    is_for_post_init: bool,
    taken: Taken,
}

/// How `__init__` takes a field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Taken {
    ByPosition,
    ByKeyword,
    Never,
}

fn taken(world: &World, body: FrameId, field: Variable) -> Taken {
    let (program, class) = (world.program, world.scope_id(body));
    let mut earlier = world.scope(body).declarations.annotations.iter().take_while(|(other, _)| *other != field);
    let is_keyword_only = program.field_flag(class, field, "kw_only").unwrap_or_else(|| {
        record_options(world, body).is_some_and(|options| options.is_keyword_only)
            || earlier.any(|(_, annotation)| program.is_named(class, annotation, &["dataclasses.KW_ONLY"]))
    });
    match program.field_flag(class, field, "init") {
        Some(false) => Taken::Never,
        _ if is_keyword_only => Taken::ByKeyword,
        _ => Taken::ByPosition,
    }
}

pub(super) fn kind(world: &World, body: FrameId) -> Option<ClassKind> {
    world.program.class_kind(world.scope_id(body)).filter(|_| world.has(Feature::Libraries))
}

pub(super) fn is_record(world: &World, body: FrameId) -> bool {
    record_options(world, body).is_some()
}

pub(super) fn record_options(world: &World, body: FrameId) -> Option<RecordOptions> {
    match kind(world, body)? {
        ClassKind::Dataclass(options) => Some(options),
        ClassKind::NamedTuple => Some(RecordOptions::DEFAULT),
        ClassKind::Enum => None,
    }
}

/// The annotated names of a record's body, but for class variables, and the others that are given an `attr.ib()`.
fn own_fields<'p>(world: &World<'p>, body: FrameId) -> impl Iterator<Item = Variable> + use<'p> {
    let (program, id) = (world.program, world.scope_id(body));
    let (scope, module) = (program.scope(id), program.module_of(id));
    let annotations = &scope.declarations.annotations;
    let is_field = move |annotation| !program.is_named(id, annotation, &["typing.ClassVar", "dataclasses.KW_ONLY"]);
    let annotated =
        annotations.iter().filter(move |(_, annotation)| is_field(annotation)).map(|&(variable, _)| variable);
    let assigned = scope.instructions.windows(2).filter_map(move |pair| match (&pair[0].op, &pair[1].op) {
        (Op::Call { .. }, &Op::Assign { target: Operand::Local(field), .. }) if annotations.is_empty() => {
            let callee = module.source.text.get(pair[0].span.start as usize..)?.split('(').next()?;
            matches!(callee.rsplit('.').next().map(str::trim), Some("ib" | "attrib" | "field")).then_some(field)
        }
        _ => None,
    });
    annotated.chain(assigned)
}

/// The fields of all the records in a lineage, in the order of the generated `__init__`.
fn fields(world: &World, lineage: ValueId) -> Vec<RecordField> {
    let mut fields: Vec<RecordField> = Vec::new();
    let classes: SmallVec<[_; 4]> = world.ancestors(lineage).collect();
    for &class in classes.iter().rev() {
        let Value::Class(body) = world.value(class) else { continue };
        for variable in own_fields(world, body).filter(|_| is_record(world, body)) {
            let info = &world.scope(body).variables[variable];
            let name = world.program.module_of(world.scope_id(body)).symbol(info.name);
            let mut annotations =
                world.scope(body).declarations.annotations.iter().filter(|(annotated, _)| *annotated == variable);
            let is_for_post_init = annotations.any(|(_, annotation)| {
                world.program.is_named(world.scope_id(body), annotation, &["dataclasses.InitVar"])
            });
            let field = RecordField {
                name,
                is_for_post_init,
                taken: taken(world, body, variable),
                default: (info.assignments > 0).then_some(Place::Member(body, variable)),
            };
            match fields.iter_mut().find(|known| known.name == name) {
                Some(known) => *known = field,
                None => fields.push(field),
            }
        }
    }
    fields.order_by_key(|field| field.taken);
    fields
}

/// Where a search finds a class's own member. A record's default is copied to each instance, and an enum's member is
/// an object made from its value, so neither is the variable itself.
pub(super) fn member_place(world: &mut World, body: FrameId, member: Variable, name: Symbol) -> Place {
    let is_replaced = match kind(world, body) {
        None => false,
        Some(ClassKind::Enum) => is_enum_member(world, body, member),
        Some(_) => own_fields(world, body).any(|field| field == member),
    };
    if is_replaced { Place::Field(world.intern(Value::Class(body)), name) } else { Place::Member(body, member) }
}

/// The generated `__init__` of the record that a lineage starts with.
pub(super) fn initialize<'p>(s: &mut impl Solver<'p>, goal: Goal, lineage: ValueId, instance: ValueId, call: CallSite) {
    let (fields, arguments) = (fields(s.world(), lineage), call.arguments(s));
    let leading = arguments.iter().take_while(|argument| argument.passing == Passing::Positional).count();
    let mut for_post_init = Vec::new();
    for (position, field) in fields.iter().enumerate() {
        let values = s.fresh();
        let named = arguments.iter().find(|argument| argument.passing == Passing::Keyword(field.name));
        if let Some(given) = arguments[..leading].get(position).filter(|_| field.taken == Taken::ByPosition).or(named) {
            s.flow(given.values, values);
        } else {
            for argument in &arguments {
                let key = match argument.passing {
                    Passing::Star if field.taken == Taken::ByPosition => Value::Int((position - leading) as u32),
                    Passing::DoubleStar if field.taken != Taken::Never => Value::Str(field.name),
                    _ => continue,
                };
                let key = s.world().intern(key);
                s.each(argument.values, goal.filling(values).rule(Action::Unpack { key }));
            }
            if let Some(default) = field.default {
                let default = s.read(default);
                s.each(default, goal.filling(values).rule(Action::RecordDefault));
            }
        }
        if let Some(default) = field.default {
            let default = s.read(default);
            s.each(default, goal.filling(values).rule(Action::CheckField { instance }));
        }
        if field.is_for_post_init {
            for_post_init.push(values);
        }
        s.write(Place::Field(instance, field.name), values, Update::Add);
        let position = s.world().intern(Value::Int(position as u32));
        containers::write_key(s, instance, position, values, false);
    }
    let post_init = s.world().program.library.names.post_init;
    let call = CallSite::positional(s, CallKind::Callback, &for_post_init);
    special::call_project(s, goal, instance, post_init, call);
    let names = &s.world().program.library.names;
    for hook in [names.attrs_pre_init, names.attrs_post_init] {
        special::call_project(s, goal, instance, hook, CallSite::empty(CallKind::Callback));
    }
    s.world().mark_resolved(goal.at);
}

/// `dataclasses.replace`
pub(super) fn replace<'p>(s: &mut impl Solver<'p>, goal: Goal, record: ValueId, class: ValueId, changes: Var) {
    let world = s.world();
    let fields = Vec::from_iter(world.known_lineages(class).iter().flat_map(|&lineage| fields(world, lineage)));
    let copy = s.allocate(class, goal.at);
    for RecordField { name, .. } in fields {
        let (values, old, key) = (s.fresh(), s.read(Place::Field(record, name)), s.world().intern(Value::Str(name)));
        s.each(changes, goal.filling(values).rule(Action::Unpack { key }));
        // A change that is written out is made every time.
        if !is_written_keyword(s.world(), goal.at, name) {
            s.flow(old, values);
        }
        s.write(Place::Field(copy, name), values, Update::Add);
    }
    s.add(copy, goal.result);
}

fn is_written_keyword(world: &World, at: At, name: Symbol) -> bool {
    let site = world.project_site(at);
    let (call, module) = (
        world.scope(site.frame).instructions.get(site.instruction as usize),
        world.program.module_of(world.scope_id(site.frame)),
    );
    let Some(Op::Call { arguments, .. }) = call.map(|call| &call.op) else { return false };
    arguments
        .iter()
        .any(|argument| matches!(argument.kind, ArgumentKind::Keyword(keyword) if module.symbol(keyword) == name))
}

pub(super) fn default<'p>(s: &mut impl Solver<'p>, goal: Goal, default: ValueId) {
    match s.world().value(default) {
        Value::Wrapped(Wrapper::Factory, factory) => calls::call(s, goal, factory, CallSite::empty(CallKind::Callback)),
        Value::Wrapped(Wrapper::Check, _) => {}
        _ => s.add(default, goal.result),
    }
}

/// Runs a field's validator or converter on its values, to which the result is added.
pub(super) fn check<'p>(s: &mut impl Solver<'p>, goal: Goal, default: ValueId, instance: ValueId) {
    if let Value::Wrapped(Wrapper::Check, check) = s.world().value(default) {
        let arguments = [s.constant(instance), goal.result];
        let call = CallSite::positional(s, CallKind::Callback, &arguments);
        calls::call(s, goal, check, call);
    }
}

/// `case Point(x, y)`: the attribute that `__match_args__` names, or a record's field. A built-in matches as a whole.
pub(super) fn match_argument<'p>(s: &mut impl Solver<'p>, goal: Goal, subject: ValueId, position: u32) {
    let world = s.world();
    let Some(class) = world.class_of(subject).filter(|&class| !world.is_model_class(class)) else {
        return s.add(subject, goal.result);
    };
    let (match_args, key) = (world.program.library.names.match_args, world.intern(Value::Int(position)));
    let (tuples, names, objects) = (lookup(s, goal.at, class, match_args), s.fresh(), s.constant(subject));
    s.each(tuples, goal.filling(names).rule(Action::Unpack { key }));
    s.each(names, goal.rule(Action::Native(super::NativeRule::GetNamed { objects })));
    let lineages = lineages(s, class);
    s.each(lineages, goal.rule(Action::MatchField { subject, position }));
}

pub(super) fn match_field<'p>(s: &mut impl Solver<'p>, goal: Goal, lineage: ValueId, subject: ValueId, position: u32) {
    if let Some(field) = fields(s.world(), lineage).get(position as usize) {
        super::attributes::get(s, goal, subject, field.name, false);
    }
}

fn is_enum_member(world: &World, body: FrameId, variable: Variable) -> bool {
    let info = &world.scope(body).variables[variable];
    let name = world.program.module_of(world.scope_id(body)).symbol(info.name);
    matches!(info.definition, Definition::Other) && !info.is_hidden && !world.text(name).starts_with('_')
}

/// Makes an object of each member of an enum, and lists them as the items of the class.
pub(super) fn create_members<'p>(s: &mut impl Solver<'p>, goal: Goal, class: ValueId, body: FrameId) {
    let world = s.world();
    let (scope, module, names) =
        (world.scope(body), world.program.module_of(world.scope_id(body)), &world.program.library.names);
    for (instruction, statement) in (0..).zip(&scope.instructions) {
        let Op::Assign { target: Operand::Local(variable), .. } = statement.op else { continue };
        if !is_enum_member(s.world(), body, variable) {
            continue;
        }
        let name = module.symbol(scope.variables[variable].name);
        let member = s.allocate(class, At { frame: body, instruction });
        let (members, value) = (s.constant(member), s.read(Place::Member(body, variable)));
        super::lookup::write_attribute(s, Place::Field(class, name), members, Update::Add);
        s.write(Place::Field(member, names.value), value, Update::Add);
        let key = s.world().intern(Value::Str(name));
        containers::write_key(s, class, key, members, false);
        let call = CallSite::new(s, CallKind::Callback, &[calls::Argument { passing: Passing::Star, values: value }]);
        special::call(s, goal, member, names.init, call, Fallback::OnlyProject);
    }
}

/// `__members__`
pub(super) fn list_members<'p>(s: &mut impl Solver<'p>, goal: Goal, class: ValueId) {
    let (table, name) = (containers::new(s, Builtin::Dict, goal.at), s.world().types.any(Builtin::Str));
    let members = s.read(Place::AllItems(class));
    containers::write_key(s, table, name, members, false);
    s.add(table, goal.result);
}

/// Whether a value is an enum class, whose items are its members.
pub(super) fn is_enum(world: &World, class: ValueId) -> bool {
    matches!(world.value(class), Value::Class(body) if kind(world, body) == Some(ClassKind::Enum))
}

pub(super) fn is_named_tuple(world: &World, class: ValueId) -> bool {
    let is_named_tuple = |class| matches!(world.value(class), Value::Class(body) if kind(world, body) == Some(ClassKind::NamedTuple) || world.scope(body).qualified_name == "collections.namedtuple._Row");
    world.known_lineages(class).iter().flat_map(|&lineage| world.ancestors(lineage)).any(is_named_tuple)
}

/// What `collections.namedtuple` does with its field names.
pub(super) fn name_items<'p>(s: &mut impl Solver<'p>, row: ValueId, names: ValueId) {
    for (position, name) in (0..).zip(s.world().written_names(names)) {
        let Some(name) = s.world().program.interner.find(name).filter(|&name| s.world().program.is_mentioned(name))
        else {
            continue;
        };
        let position = s.world().intern(Value::Int(position));
        for items in [Place::Item(row, position), Place::LooseItems(row)] {
            let by_position = s.read(items);
            s.write(Place::Field(row, name), by_position, Update::Add);
        }
        let by_name = s.read(Place::Field(row, name));
        containers::write_key(s, row, position, by_name, false);
    }
}

/// A member of an enum is one object, so it can be a constant key.
pub(super) fn is_member(world: &World, value: ValueId) -> bool {
    world.origin(value).is_some_and(|at| {
        kind(world, at.frame) == Some(ClassKind::Enum)
            && world.class_of(value).is_some_and(|class| world.value(class) == Value::Class(at.frame))
    })
}
