//! `class` statements, and making instances.

use callscope_ir::{LocalScope, Op, Operand, Symbol};
use smallvec::SmallVec;

use super::calls::{self, Argument, CallSite, Passing};
use super::lookup::{lineages, lookup, lookup_in_metaclass, search};
use super::special::{self, Fallback};
use super::{Action, Goal, NativeRule, discarding, generated_classes, then};
use crate::hierarchy::BaseSlot;
use crate::library::Intrinsic;
use crate::world::Builtin;
use crate::{At, CallKind, Feature, Fit, FrameId, Place, Solver, Update, Value, ValueId, World};

/// Bases without source that add no behaviour, and so neither a constructor nor methods.
const MARKER_BASES: &[&str] = &["<builtin>.object", "abc.ABC", "typing.Generic", "typing.Protocol"];

pub(super) fn create<'p>(s: &mut impl Solver<'p>, goal: Goal, scope: LocalScope, arguments: &[Argument]) {
    let world = s.world();
    let names = &world.program.library.names;
    let scope = world.program.scope_beside(world.scope_id(goal.at.frame), scope);
    let body = world.frame_in_context(scope, goal.at.frame, 0);
    let class = world.intern(Value::Class(body));
    if world.model_lineage(class).is_some() {
        return s.add(class, goal.result);
    }
    let has_metaclasses = world.has(Feature::Metaclasses);

    let is_metaclass = |argument: &&Argument| argument.passing == Passing::Keyword(names.metaclass);
    let metaclass = arguments.iter().find(is_metaclass).filter(|_| has_metaclasses);
    let bases = arguments.iter().filter(|argument| matches!(argument.passing, Passing::Positional | Passing::Star));
    let slots: SmallVec<[_; 4]> = bases.take(usize::from(u8::MAX) - 1).chain(metaclass).collect();
    if slots.is_empty() {
        let lineage = world.linearise(class, &[], None);
        add_lineage(s, class, lineage);
    }
    for (position, base) in slots.iter().enumerate() {
        let slot =
            BaseSlot { class, position: position as u8, count: slots.len() as u8, has_metaclass: metaclass.is_some() };
        let mut values = base.values;
        if base.passing == Passing::Star {
            s.world().hierarchy.starred.insert(class);
            values = s.fresh();
            s.each(base.values, goal.filling(values).rule(Action::Iterate { is_async: false }));
        }
        s.each(values, goal.rule(Action::Base(slot)));
        s.if_empty(values, goal.rule(Action::Base(slot)));
    }

    let ignored = discarding(s, goal);
    s.invoke(body, &[], ignored.result);
    s.add(class, goal.result);

    if generated_classes::is_enum(s.world(), class) {
        generated_classes::create_members(s, ignored, class, body);
    }
    let program = s.world().program;
    if s.world().has(Feature::Descriptors) && program.is_class_member(names.set_name) {
        for (member, info) in program.scope(scope).variables.iter_enumerated() {
            let name = s.world().intern(Value::Str(program.module_of(scope).symbol(info.name)));
            let call = CallSite::empty(CallKind::Property).after(s, &[class, name]);
            let values = s.read(Place::Member(body, member));
            s.each(values, ignored.rule(Action::SetName(call)));
        }
    }
    if has_metaclasses && !slots.is_empty() {
        let is_option =
            |argument: &&Argument| matches!(argument.passing, Passing::Keyword(_)) && !is_metaclass(argument);
        let options: SmallVec<[_; 2]> = arguments.iter().filter(is_option).copied().collect();
        let (call, lineages) = (CallSite::new(s, CallKind::Constructor, &options), lineages(s, class));
        s.each(lineages, ignored.rule(Action::ClassCreated { class, call }));
    }
}

pub(super) fn add_lineage<'p>(s: &mut impl Solver<'p>, class: ValueId, lineage: ValueId) {
    let lineage = s.constant(lineage);
    s.write(Place::Lineages(class), lineage, Update::Add);
}

fn is_marker(world: &World, base: ValueId) -> bool {
    let is_named =
        matches!(world.value(base), Value::External { path, .. } if MARKER_BASES.contains(&&*world.path(path).text));
    is_named || base == world.types.class(Builtin::Object)
}

pub(super) fn base<'p>(s: &mut impl Solver<'p>, goal: Goal, base: ValueId, slot: BaseSlot) {
    let world = s.world();
    let choice = match world.value(base) {
        Value::Class(_) if slot.is_metaclass() => base,
        _ if slot.is_metaclass() || is_marker(world, base) => ValueId::MISSING,
        Value::Class(_) => {
            if world.has(Feature::Metaclasses) {
                let subclass = s.constant(slot.class);
                s.write(Place::Subclasses(base), subclass, Update::Add);
            }
            let lineages = lineages(s, base);
            return s.each(lineages, goal.rule(Action::Inherit(slot)));
        }
        Value::External { path, .. }
            if world.has(Feature::Descriptors)
                && world.path(path).intrinsic == Some(Intrinsic::Property)
                && let Some(model) = world.builtin_model("_Property") =>
        {
            return self::base(s, goal, model, slot);
        }
        Value::Instance { class, .. } if world.has_own_member(class, world.program.library.names.mro_entries) => {
            let name = world.program.library.names.mro_entries;
            s.world().offer_base(slot, ValueId::MISSING);
            return then(s, goal, Action::Base(slot), |s, entry| {
                then(s, entry, Action::Iterate { is_async: false }, |s, entries| {
                    let call = CallSite::empty(CallKind::Constructor).after(s, &[ValueId::UNKNOWN]);
                    special::call_project(s, entries, base, name, call);
                })
            });
        }
        Value::External { path, .. } => {
            let base = world.external(path, 0);
            world.linearise(base, &[], None)
        }
        // The model of a class may be a function, as that of a proxy is.
        Value::Function(model, _) if world.program.is_model(model) => {
            let path = world.path_named(&world.program.scope(model).qualified_name);
            let base = world.external(path, 0);
            world.linearise(base, &[], None)
        }
        // What is surely no class came here by imprecision.
        Value::Function(..) | Value::Method { .. } => return,
        _ => world.linearise(ValueId::UNKNOWN, &[], None),
    };
    world.offer_base(slot, choice);
}

pub(super) fn set_name<'p>(s: &mut impl Solver<'p>, goal: Goal, member: ValueId, call: CallSite) {
    if let Value::Instance { .. } = s.world().value(member) {
        let name = s.world().program.library.names.set_name;
        special::call_project(s, goal, member, name, call);
    }
}

/// Runs `__init_subclass__` of the bases, and `__new__` and `__init__` of the metaclass.
pub(super) fn created<'p>(s: &mut impl Solver<'p>, goal: Goal, lineage: ValueId, class: ValueId, options: CallSite) {
    let world = s.world();
    let names = &world.program.library.names;
    let Value::Class(body) = world.value(class) else { return };
    let (metaclass, name) = (world.metaclass(lineage), super::attributes::own_name(world, world.scope_id(body)));
    let namespace = world.intern(Value::Namespace(class));
    let hook = |receiver, call| goal.rule(Action::Special { receiver, call, fallback: Fallback::OnlyProject });
    if world.program.is_class_member(names.init_subclass) || world.has(Feature::Libraries) {
        let bases = world.split_lineage(Some(lineage)).and_then(|(_, rest)| rest);
        let found = s.fresh();
        search(s, goal.filling(found), bases, names.init_subclass);
        s.each(found, hook(class, options));
    }
    if let Some(metaclass) = metaclass {
        let call = options.after(s, &[name, ValueId::UNKNOWN, namespace]);
        if s.world().program.is_class_member(names.prepare) {
            let (found, call) =
                (lookup(s, goal.at, metaclass, names.prepare), options.after(s, &[name, ValueId::UNKNOWN]));
            let hook = Action::Special { receiver: metaclass, call, fallback: Fallback::OnlyProject };
            then(s, goal, Action::Prepared { body }, |s, mapping| s.each(found, mapping.rule(hook)));
        }
        for (method, receiver) in [(names.new, metaclass), (names.init, class)] {
            let found = lookup(s, goal.at, metaclass, method);
            s.each(found, hook(receiver, call));
        }
    }
}

/// A class body stores its names in the mapping that `__prepare__` returned.
pub(super) fn prepared<'p>(s: &mut impl Solver<'p>, goal: Goal, mapping: ValueId, body: FrameId) {
    let world = s.world();
    let (setitem, name) = (world.program.library.names.setitem, world.types.any(Builtin::Str));
    for (instruction, statement) in (0..).zip(&world.scope(body).instructions) {
        if let Op::Assign { target: Operand::Local(member), .. } = statement.op {
            let arguments = [s.constant(name), s.read(Place::Member(body, member))];
            let call = CallSite::positional(s, CallKind::Operator, &arguments);
            special::call_project(s, Goal { at: At { frame: body, instruction }, ..goal }, mapping, setitem, call);
        }
    }
}

/// `class(...)`
pub(super) fn call<'p>(s: &mut impl Solver<'p>, goal: Goal, class: ValueId, call: CallSite) {
    let world = s.world();
    let Value::Class(body) = world.value(class) else { return };
    world.mark_resolved(goal.at);
    let statement = world.scope_id(body);
    if world.is_model_body(body) {
        world.record_model_call(goal.at, statement, call.kind);
        if let Some(instead) = super::lookup::model_method(world, class, world.program.library.names.called) {
            return calls::call(s, goal, instead, call);
        }
        return construct(s, goal, class, call);
    }
    if generated_classes::is_enum(world, class) {
        let name = world.program.library.names.missing_member;
        call_class_hook(s, goal, class, name, call);
        return super::containers::read_key(s, goal, class, ValueId::UNKNOWN);
    }
    super::externals::call_hooks(s, goal, statement, call);
    let world = s.world();
    let call = if call.kind == CallKind::Call { call.with_kind(CallKind::Constructor) } else { call };
    // An instance is then made only once its bases are known, so no test of its type has to guess.
    if world.has(Feature::Metaclasses) {
        let name = world.program.library.names.call;
        let found = lookup_in_metaclass(s, goal.at, class, name);
        s.each(found, goal.rule(Action::Special { receiver: class, call, fallback: Fallback::Construct }));
    } else {
        construct(s, goal, class, call);
    }
}

/// Calls a class method, if the project defines it.
pub(super) fn call_class_hook<'p>(s: &mut impl Solver<'p>, goal: Goal, class: ValueId, name: Symbol, call: CallSite) {
    if matches!(s.world().value(class), Value::Class(_)) && s.world().program.is_class_member(name) {
        let (found, call) = (lookup(s, goal.at, class, name), call.with_kind(CallKind::Callback));
        s.each(found, goal.rule(Action::Special { receiver: class, call, fallback: Fallback::OnlyProject }));
    }
}

/// `__mro__` or `__bases__`, in no order.
pub(super) fn list_ancestors<'p>(s: &mut impl Solver<'p>, goal: Goal, lineage: ValueId, skipped: u8) {
    let tuple = super::containers::new(s, Builtin::Tuple, goal.at);
    for ancestor in Vec::from_iter(s.world().ancestors(lineage).skip(skipped.into())) {
        let ancestor = s.constant(ancestor);
        super::containers::add_loose(s, tuple, ancestor);
    }
    s.add(tuple, goal.result);
}

/// Whether a model's `__new__` does more than allocate.
pub(super) fn has_own_new(world: &World, class: ValueId) -> bool {
    let has_new = |body| world.program.library.method(world.scope_id(body), world.program.library.names.new).is_some();
    world.types.of_class(class).is_none() && matches!(world.value(class), Value::Class(body) if has_new(body))
}

pub(super) fn is_metaclass(world: &World, class: ValueId) -> bool {
    let mut ancestors = world.known_lineages(class).iter().flat_map(|&lineage| world.ancestors(lineage));
    ancestors.any(|ancestor| match world.value(ancestor) {
        Value::External { path, .. } => world.path(path).text == "abc.ABCMeta",
        _ => ancestor == world.types.class(Builtin::Type),
    })
}

pub(super) fn allocate<'p>(s: &mut impl Solver<'p>, goal: Goal, class: ValueId) -> ValueId {
    match s.world().types.of_class(class) {
        Some(builtin) if builtin.is_scalar() => s.world().types.any(builtin),
        _ => s.allocate(class, goal.at),
    }
}

/// What `type.__call__` does.
pub(super) fn construct<'p>(s: &mut impl Solver<'p>, goal: Goal, class: ValueId, call: CallSite) {
    let world = s.world();
    let new = world.program.library.names.new;
    if class == world.types.class(Builtin::Type) {
        return match call.arguments(s)[..] {
            [only] => s.each(only.values, goal.rule(Action::Native(NativeRule::ClassOf))),
            _ => match s.world().builtin_model("_make_class").filter(|_| s.world().has(Feature::Metaclasses)) {
                Some(maker) => calls::call(s, goal, maker, call),
                None => s.add(ValueId::UNKNOWN, goal.result),
            },
        };
    }
    world.model_lineage(class);
    let is_modelled = |&lineage: &ValueId| world.ancestors(lineage).any(|ancestor| has_own_new(world, ancestor));
    if (world.program.is_class_member(new) && !world.is_model_class(class))
        || world.known_lineages(class).iter().any(is_modelled)
    {
        let found = lookup(s, goal.at, class, new);
        let action = Action::Special { receiver: class, call, fallback: Fallback::Allocate };
        then(s, goal, Action::Initialize { class, call }, |s, created| s.each(found, created.rule(action)));
    } else {
        initialize_new(s, goal, ValueId::UNKNOWN, class, call);
    }
}

/// Takes what `__new__` returned. Where that cannot be followed, it is taken to be a new instance.
pub(super) fn initialize_new<'p>(s: &mut impl Solver<'p>, goal: Goal, made: ValueId, class: ValueId, call: CallSite) {
    let world = s.world();
    let Value::Class(body) = world.value(class) else { return };
    match world.class_of(made) {
        Some(own) if world.inherits(own, world.scope_id(body)) > Fit::No => initialize(s, goal, made, call),
        None if !matches!(world.value(made), Value::Class(_) | Value::Function(..) | Value::Method { .. }) => {
            let instance = allocate(s, goal, class);
            initialize(s, goal, instance, call);
        }
        _ => s.add(made, goal.result),
    }
}

fn initialize<'p>(s: &mut impl Solver<'p>, goal: Goal, instance: ValueId, call: CallSite) {
    s.add(instance, goal.result);
    if let Value::Instance { class, .. } = s.world().value(instance) {
        super::handovers::give_to_bases(s, goal, class);
        let (init, ignored) = (s.world().program.library.names.init, discarding(s, goal));
        let found = lookup(s, goal.at, class, init);
        s.each(found, ignored.rule(Action::Special { receiver: instance, call, fallback: Fallback::Initializer }));
    }
}

/// `raise C`
pub(super) fn construct_without_arguments<'p>(s: &mut impl Solver<'p>, goal: Goal, class: ValueId) {
    calls::call(s, goal, class, CallSite::empty(CallKind::Constructor));
}
