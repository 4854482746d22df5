//! The walk along a method resolution order. It depends on the text alone, so its answer can be remembered.

use std::rc::Rc;

use callscope_ir::Symbol;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::lookup::model_method;
use super::{externals, generated_classes};
use crate::library::public_name;
use crate::stubs::Stub;
use crate::value::PathId;
use crate::world::Builtin;
use crate::{Feature, Library, Place, ScopeId, Value, ValueId, World};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Found {
    Member(Place),
    Value(ValueId),
}

/// The search for one name, along one lineage or several.
#[derive(Clone, Default)]
pub(crate) struct Search {
    pub(super) found: SmallVec<[Found; 1]>,
    /// The classes without such a member that come first, if the name may be assigned to them.
    pub(super) passed: SmallVec<[ValueId; 4]>,
    lineages: usize,
}

/// A search that has passed this many classes looks for a way to skip the next ones.
const LONG_WALK: usize = 12;

#[derive(Default)]
pub(crate) struct Searches {
    by_class: FxHashMap<(ValueId, Symbol), Rc<Search>>,
    /// Where a search for a name goes on, from a lineage that starts with classes that know nothing of it.
    skips: FxHashMap<(ValueId, Symbol), Option<ValueId>>,
}

/// Without this, a search from each class of a deep hierarchy would walk all the way up.
fn skip_strangers(world: &mut World, mut lineage: Option<ValueId>, name: Symbol) -> Option<ValueId> {
    let program = world.program;
    let mut skipped = Vec::new();
    while let Some((here, (class, rest))) = lineage.zip(world.split_lineage(lineage)) {
        if let Some(&known) = world.searches.skips.get(&(here, name)) {
            lineage = known;
            break;
        }
        let Value::Class(body) = world.value(class) else { break };
        let scope = world.scope_id(body);
        let knows_name = program.scope(scope).member(name).is_some() || program.has_instance_attribute(scope, name);
        if knows_name
            || program.is_model(scope)
            || !program.hooks_on(scope).is_empty()
            || generated_classes::is_record(world, body)
        {
            break;
        }
        skipped.push(here);
        lineage = rest;
    }
    world.spend(skipped.len());
    world.searches.skips.extend(skipped.into_iter().map(|here| ((here, name), lineage)));
    lineage
}

impl Search {
    pub(super) fn along(world: &mut World, lineage: Option<ValueId>, name: Symbol) -> Self {
        let mut search = Self::default();
        search.add(world, lineage, name);
        search
    }

    /// Along all the lineages that a class has so far.
    pub(super) fn remembered(world: &mut World, class: ValueId, name: Symbol) -> Rc<Self> {
        let count = world.known_lineages(class).len();
        if let Some(known) = world.searches.by_class.get(&(class, name)).filter(|known| known.lineages == count) {
            return known.clone();
        }
        let mut search = world.searches.by_class.remove(&(class, name)).unwrap_or_default();
        for index in search.lineages..count {
            let lineage = world.known_lineages(class)[index];
            Rc::make_mut(&mut search).add(world, Some(lineage), name);
        }
        world.searches.by_class.insert((class, name), search.clone());
        search
    }

    fn add(&mut self, world: &mut World, lineage: Option<ValueId>, name: Symbol) {
        self.find(world, lineage, name).into_iter().for_each(|found| self.also(found));
        self.lineages += 1;
    }

    fn also(&mut self, found: Found) {
        if !self.found.contains(&found) {
            self.found.push(found);
        }
    }

    /// Nothing is found for an attribute that the instances have.
    fn find(&mut self, world: &mut World, mut lineage: Option<ValueId>, name: Symbol) -> Option<Found> {
        let (program, names) = (world.program, &world.program.library.names);
        let (mut first_without_source, mut unmodelled) = (None, None);
        let mut is_instance_attribute = false;
        let may_skip = world.policy.takes_shortcuts && !program.is_assignable(name);
        for walked in 0.. {
            if may_skip && walked >= LONG_WALK {
                lineage = skip_strangers(world, lineage, name);
            }
            let Some((class, rest)) = world.split_lineage(lineage) else { break };
            let here = std::mem::replace(&mut lineage, rest)?;
            world.spend(1);
            let Value::Class(body) = world.value(class) else {
                if let Value::External { path, .. } = world.value(class) {
                    match externals::hook_method(world, path, name).map(Found::Value) {
                        // Any other special method of the real class would only be something unknown.
                        Some(hook) if world.text(name).starts_with("__") && name != names.init => return Some(hook),
                        Some(hook) => self.also(hook),
                        None if *world.member_stub(path, name) == Stub::Absent => continue,
                        // It hides those after it, but for the members of `object`, which comes last.
                        None if first_without_source.is_none()
                            && !world.text(name).starts_with("__")
                            && has_member(world, path, name) =>
                        {
                            lineage = None
                        }
                        None => {}
                    }
                }
                first_without_source = first_without_source.or(Some(class));
                continue;
            };
            let (scope, record) = (world.scope_id(body), generated_classes::record_options(world, body));
            if world.is_model_body(body) {
                match model_method(world, class, name) {
                    Some(method) => return Some(Found::Value(method)),
                    None => unmodelled = unmodelled.or(Some(scope)),
                }
                continue;
            }
            let hooks = program.hooks_on(scope).iter().filter(|_| world.has(Feature::Libraries));
            for hook in Vec::from_iter(hooks.filter_map(|&hook| program.library.hook_method(hook, name))) {
                let found = Found::Value(world.definition(hook));
                if program.library.role(hook).is_instead {
                    return Some(found);
                }
                self.also(found);
            }
            if let Some(member) = program.scope(scope).member(name) {
                return Some(Found::Member(generated_classes::member_place(world, body, member, name)));
            }
            if world.is_injected(here, name) {
                return Some(Found::Member(Place::Field(class, name)));
            }
            if name == names.init && record.is_some_and(|record| record.has_init) {
                return Some(Found::Value(world.intern(Value::RecordInit(here))));
            }
            // A dataclass's generated `__repr__` and `__eq__` hide the inherited ones.
            if record
                .is_some_and(|record| (record.has_repr && name == names.repr) || (record.has_eq && name == names.eq))
            {
                return Some(Found::Value(ValueId::UNKNOWN));
            }
            if program.is_assignable(name) && (self.lineages == 0 || !self.passed.contains(&class)) {
                self.passed.push(class);
            }
            is_instance_attribute |= program.has_instance_attribute(scope, name);
            is_instance_attribute |= record.is_some() && program.scope(scope).variable_named(name).is_some();
        }
        if is_instance_attribute {
            return None;
        }
        Some(Found::Value(match first_without_source.map(|base| world.value(base)) {
            Some(Value::External { path, .. }) if !world.path(path).is_builtin => {
                let path = world.extend_path(path, name);
                world.intern(Value::Inherited(path))
            }
            None if let Some(member) = unmodelled.and_then(|class| real_member(world, class, name)) => {
                world.intern(Value::Inherited(member))
            }
            base => {
                let otherwise = if base.is_some() { ValueId::UNKNOWN } else { ValueId::MISSING };
                model_method(world, world.types.class(Builtin::Object), name).unwrap_or(otherwise)
            }
        }))
    }
}

/// Typeshed's table leaves out what a class inherits from a built-in.
fn has_member(world: &mut World, class: PathId, name: Symbol) -> bool {
    world.member_stub(class, name).is_known() || (world.stub(class).is_known() && world.program.is_builtin_method(name))
}

/// The name of a member that a model leaves out, unless the real class is known to lack it too.
fn real_member(world: &mut World, model: ScopeId, name: Symbol) -> Option<PathId> {
    let class = public_name(&world.program.scope(model).qualified_name)?;
    if class.starts_with('<') || Library::stands_in_for(&class) || world.text(name).starts_with('_') {
        return None;
    }
    let class = world.path_named(&class);
    let member = world.extend_path(class, name);
    (world.stub(member).is_known() || !world.stub(class).is_known()).then_some(member)
}
