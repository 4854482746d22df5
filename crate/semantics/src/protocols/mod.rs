//! Python's protocols, as rules over one value at a time.
//!
//! Each file has a function that starts a protocol on a set, and functions that carry it on for one value of that set.
//! [`apply_to`] connects the two.

mod annotations;
mod assignments;
mod attributes;
mod binding;
mod calls;
mod classes;
mod comparisons;
mod containers;
mod dispatch;
mod entry;
mod exceptions;
mod externals;
mod frameworks;
mod generated_classes;
mod handovers;
mod instructions;
mod intrinsics;
mod iteration;
mod latest_calls;
mod lazy_modules;
mod lookup;
mod modules;
mod operators;
mod pairs;
mod pytest;
mod reflection;
mod rounds;
mod search;
mod special;

use callscope_ir::{Operator, Symbol, UnaryOperator, Window};
use rustc_hash::FxHashMap;

pub(crate) use self::annotations::Aliases;
use self::calls::CallSite;
pub(crate) use self::calls::{Argument, Passing};
use self::containers::Key;
pub use self::entry::{assume_library_type, read_attribute, seed, seed_closure, seed_defaults_and_receiver, seed_with};
pub(crate) use self::frameworks::Decorated;
pub(crate) use self::handovers::Uses;
pub use self::instructions::execute;
use self::intrinsics::NativeRule;
pub(crate) use self::latest_calls::LatestCalls;
pub(crate) use self::pairs::Pairs;
pub use self::pairs::{Keyed, copy_by_key};
pub(crate) use self::pytest::Fixtures;
pub use self::reflection::read_attribute_if_rewritten;
pub use self::rounds::{Postponed, end_round};
pub(crate) use self::search::Searches;
use self::special::Fallback;
pub(crate) use self::special::is_of_project;
use crate::hierarchy::BaseSlot;
use crate::value::PathId;
use crate::{At, Place, Shared, Solver, Value, ValueId, Var, World};

/// What is to be done with each value of a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    goal: Goal,
    action: Action,
}

// A large program keeps a million of them.
const _: () = assert!(size_of::<Rule>() <= 32);

impl Rule {
    /// The instruction that the rule works for.
    #[inline]
    pub fn at(&self) -> At {
        self.goal.at
    }

    /// The object for which this copy of a rule was made, if there is a copy for each.
    #[inline]
    pub fn subject(&mut self) -> Option<&mut ValueId> {
        match &mut self.action {
            Action::Bind { receiver: subject, .. }
            | Action::BindToClass { class: subject, .. }
            | Action::Intercept { receiver: subject, .. }
            | Action::Hook { receiver: subject, .. }
            | Action::SearchAfter { receiver: subject, .. }
            | Action::SearchMetaclassAfter { receiver: subject, .. }
            | Action::Special { receiver: subject, .. }
            | Action::ReadKey { container: subject }
            | Action::WriteKey { container: subject, .. }
            | Action::CopyKey { from: subject, .. }
            | Action::Fill { template: subject }
            | Action::Overrule { right: subject, .. }
            | Action::Initialize { class: subject, .. }
            | Action::IfMissing { receiver: subject, .. }
            | Action::SearchWithin { receiver: subject, .. }
            | Action::StoreUnlessTaken { receiver: subject, .. }
            | Action::Join { before: Some(subject), .. } => Some(subject),
            _ => None,
        }
    }
}

/// The instruction being carried out, and the set that takes the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Goal {
    at: At,
    result: Var,
}

impl Goal {
    fn filling(self, result: Var) -> Self {
        Self { result, ..self }
    }

    fn rule(self, action: Action) -> Rule {
        Rule { goal: self, action }
    }
}

/// What one instruction does at most once.
#[derive(Clone, Copy)]
enum Step {
    Discarded,
    Reflected,
    /// `!=` may fall back on `==`, which has another reflection.
    ReflectedEqual,
    Joined,
    OnBool,
    OnInt,
    LeftItems,
    RightItems,
    Closures,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Action {
    // On the object of an attribute, and then on what its class has under that name.
    GetAttribute { name: Symbol, is_import_path: bool },
    SetAttribute { name: Symbol, value: Var },
    DeleteAttribute { name: Symbol },
    Rewrite,
    IsRewritten,
    Bind { receiver: ValueId, name: Symbol },
    BindToClass { class: ValueId, name: Symbol },
    IfMissing { receiver: ValueId, name: Symbol },
    NoAttribute { receiver: ValueId, name: Symbol, found: ValueId },
    Intercept { receiver: ValueId, value: Option<Var> },
    StoreUnlessTaken { receiver: ValueId, name: Symbol, value: Var },
    Hook { receiver: ValueId, name: Symbol, value: Option<Var> },
    // On a lineage.
    Search { name: Symbol },
    SearchAfter { class: ValueId, receiver: ValueId, name: Symbol },
    SearchWithin { class: crate::ScopeId, receiver: ValueId, name: Symbol },
    SearchMetaclassAfter { class: ValueId, receiver: ValueId, name: Symbol },
    SearchMetaclass { name: Symbol },
    ReadClassFields { start: ValueId, name: Symbol },
    InheritFields { name: Symbol },
    SearchLike { object: ValueId, name: ValueId },
    MatchField { subject: ValueId, position: u32 },
    Inherit(BaseSlot),
    ClassCreated { class: ValueId, call: CallSite },
    ListAncestors { skipped: u8 },
    RaiseAs { exception: ValueId },
    // On a callee.
    Call(CallSite),
    CallAnyway { callee: ValueId, call: CallSite },
    Special { receiver: ValueId, call: CallSite, fallback: Fallback },
    Decorate { subject: Var, call: CallSite },
    Undecorate { subject: Var },
    Initialize { class: ValueId, call: CallSite },
    RecordDefault,
    CheckField { instance: ValueId },
    Native(NativeRule),
    Dispatch(dispatch::DispatchRule),
    // On what code without source is given, and on its lineage.
    HandOver(handovers::Taker),
    HandOverFunction(Option<PathId>),
    HandOverMethods { taker: handovers::Taker, is_class: bool },
    HandOverToBases,
    KeepModels,
    KeepBytes,
    Framework(frameworks::FrameworkRule),
    // On a base, or a member, of a new class.
    Base(BaseSlot),
    SetName(CallSite),
    // On a container, and then on a key.
    GetItem { key: Key, call: CallSite },
    SetItem { key: Key, call: CallSite },
    DeleteItem(CallSite),
    Slice { window: Option<Window>, call: CallSite },
    Unpack { key: ValueId },
    CopyItems { to: ValueId, shift: i16, window: Window },
    Merge { source: Var },
    ReadKey { container: ValueId },
    WriteKey { container: ValueId, item: Var, replaces: bool },
    CopyKey { from: ValueId, to: ValueId, shift: i16, window: Window },
    CopyByKey(u32),
    FindPosition { key: ValueId, values: Var, all: Var },
    ItemOrAny { key: ValueId, all: Var },
    // On the operand of a statement or an operator.
    Iterate { is_async: bool },
    Next { is_async: bool },
    Await,
    Finish,
    Enter { name: Symbol, is_async: bool },
    Operate { name: Symbol, call: CallSite },
    Binary { operator: Operator, is_in_place: bool, left: Var, call: CallSite },
    Declined { operator: Operator, left: Var, call: CallSite },
    MayOverrule { left: Var, operator: Operator },
    Overrule { right: ValueId, operator: Operator },
    CompareWith { left: ValueId, operator: Operator },
    OnInteger { operator: Operator, is_bool: bool },
    Unary(UnaryOperator),
    Prepared { body: crate::FrameId },
    Raise,
    Throw,
    Hash { stored: Option<Var> },
    Collide { key: ValueId },
    MatchArgument { position: u32 },
    // On a part of a name, or on the object that has it.
    Join { before: Option<ValueId>, after: Option<ValueId> },
    Fill { template: ValueId },
    Convert { template: ValueId },
    LoadedModule,
    GetLike { name: ValueId },
    Catch { is_nested: bool },
}

impl Action {
    /// Whether it may do more for an object than it can for whatever stands for a lost one.
    fn depends_on_objects(self) -> bool {
        use Action::*;
        !matches!(
            self,
            KeepBytes
                | KeepModels
                | HandOver(_)
                | ReadKey { .. }
                | WriteKey { .. }
                | Join { .. }
                | Fill { .. }
                | Declined { .. }
                | Undecorate { .. }
        )
    }
}

/// Carries a rule out for one value of a set.
#[inline]
pub fn apply_to<'p>(s: &mut impl Solver<'p>, set: Var, rule: Rule, value: ValueId) {
    if s.world().policy.recording.is_some() { apply_recorded(s, set, rule, value) } else { apply(s, rule, value) }
}

#[inline(never)]
fn apply_recorded<'p>(s: &mut impl Solver<'p>, set: Var, rule: Rule, value: ValueId) {
    if s.world().is_in_focus(rule.at()) {
        note_operand(s.world(), rule, value);
    }
    s.noting(|journal| journal.enter_rule(set, rule, value), |s| apply(s, rule, value));
}

#[cold]
fn note_operand(world: &mut World, rule: Rule, value: ValueId) {
    let instruction = world.scope(rule.at().frame).instructions.get(rule.at().instruction as usize);
    if instruction.is_some_and(|instruction| instructions::starts_with(&instruction.op, rule.action)) {
        world.note_operand(rule.at(), value);
    }
}

fn apply<'p>(s: &mut impl Solver<'p>, rule: Rule, value: ValueId) {
    let Rule { goal, action } = rule;
    s.world().spend(1);
    if (value.is_lost() || value == ValueId::MANY) && action.depends_on_objects() {
        s.world().lose_to(goal.at, value);
    }
    match action {
        Action::GetAttribute { name, is_import_path } => attributes::get(s, goal, value, name, is_import_path),
        Action::SetAttribute { name, value: assigned } => assignments::set(s, goal, value, name, assigned),
        Action::DeleteAttribute { name } => assignments::delete(s, goal, value, name),
        Action::Rewrite => reflection::rewrite(s, value),
        Action::IsRewritten => reflection::is_rewritten(s, goal, value),
        Action::Bind { receiver, name } => attributes::bind(s, goal, value, receiver, name),
        Action::BindToClass { class, name } => attributes::bind_to_class(s, goal, value, class, name),
        Action::IfMissing { receiver, name } => attributes::missing_in_class(s, goal, receiver, name, value),
        Action::NoAttribute { receiver, name, found } => attributes::absent(s, goal, receiver, name, found),
        Action::Intercept { receiver, value: assigned } => assignments::intercept(s, goal, value, receiver, assigned),
        Action::StoreUnlessTaken { receiver, name, value: assigned } => {
            assignments::store_unless_taken(s, value, receiver, name, assigned)
        }
        Action::Hook { receiver, name, value: assigned } => {
            assignments::run_hook(s, goal, value, receiver, name, assigned)
        }
        Action::Search { name } => lookup::search(s, goal, Some(value), name),
        Action::SearchAfter { class, receiver, name } => lookup::search_after(s, goal, value, class, receiver, name),
        Action::SearchMetaclassAfter { class, receiver, name } => {
            _ = lookup::bind_after(s, goal, value, class, name, Action::Bind { receiver, name })
        }
        Action::SearchWithin { class, receiver, name } => {
            attributes::search_within(s, goal, value, class, receiver, name)
        }
        Action::SearchMetaclass { name } => lookup::search_metaclass(s, goal, value, name),
        Action::ReadClassFields { start, name } => lookup::read_class_fields(s, goal, start, name),
        Action::InheritFields { name } => lookup::inherit_fields(s, goal, value, name),
        Action::Inherit(slot) => s.world().offer_base(slot, value),
        Action::ClassCreated { class, call } => classes::created(s, goal, value, class, call),
        Action::ListAncestors { skipped } => classes::list_ancestors(s, goal, value, skipped),
        Action::RaiseAs { exception } => exceptions::raise_as(s, goal, value, exception),
        Action::CallAnyway { callee, call } => calls::call(s, goal, callee, call.forced()),
        Action::Call(call) => calls::call(s, goal, value, call),
        Action::Special { receiver, call, fallback } => special::call_found(s, goal, value, receiver, call, fallback),
        Action::Decorate { subject, call } => calls::decorate(s, goal, value, subject, call),
        Action::Undecorate { subject } => calls::undecorate(s, goal, value, subject),
        Action::Initialize { class, call } => classes::initialize_new(s, goal, value, class, call),
        Action::RecordDefault => generated_classes::default(s, goal, value),
        Action::SearchLike { object, name } => reflection::search_like(s, goal, value, object, name),
        Action::MatchField { subject, position } => generated_classes::match_field(s, goal, value, subject, position),
        Action::MatchArgument { position } => generated_classes::match_argument(s, goal, value, position),
        Action::Hash { stored } => comparisons::hash(s, goal, value, stored),
        Action::Collide { key } => comparisons::collide(s, goal, value, key),
        Action::Join { before, after } => reflection::join(s, goal, value, before, after),
        Action::Fill { template } => reflection::fill(s, goal, value, template),
        Action::Convert { template } => operators::convert(s, goal, value, template),
        Action::LoadedModule => reflection::loaded_module(s, goal, value),
        Action::GetLike { name } => reflection::get_like(s, goal, value, name),
        Action::Native(native) => intrinsics::apply(s, goal, value, native),
        Action::Dispatch(rule) => dispatch::apply(s, goal, value, rule),
        Action::HandOver(taker) => handovers::give(s, goal, value, taker),
        Action::HandOverFunction(via) => handovers::give_function(s, goal, value, via),
        Action::HandOverMethods { taker, is_class } => handovers::give_used_methods(s, goal, value, taker, is_class),
        Action::HandOverToBases => handovers::give_overrides(s, goal, value),
        Action::KeepModels => handovers::keep_models(s, goal, value),
        Action::KeepBytes => externals::keep_bytes(s, goal, value),
        Action::Framework(rule) => frameworks::apply(s, goal, value, rule),
        Action::CheckField { instance } => generated_classes::check(s, goal, value, instance),
        Action::Base(slot) => classes::base(s, goal, value, slot),
        Action::SetName(call) => classes::set_name(s, goal, value, call),
        Action::GetItem { key, call } => containers::get_item(s, goal, value, key, call),
        Action::SetItem { key, call } => containers::set_item(s, goal, value, key, call),
        Action::DeleteItem(call) => containers::delete_item(s, goal, value, call),
        Action::Slice { window, call } => containers::slice(s, goal, value, window, call),
        Action::Unpack { key } => containers::unpack(s, goal, value, key),
        Action::CopyItems { to, shift, window } => containers::copy_items(s, goal, value, to, shift, window),
        Action::Merge { source } => containers::merge(s, goal, value, source),
        Action::ReadKey { container } => containers::read_key(s, goal, container, value),
        Action::WriteKey { container, item, replaces } => {
            if let Value::Namespace(_) = s.world().value(container) {
                s.world().doubt_name(goal.at, value);
            }
            containers::write_key(s, container, value, item, replaces)
        }
        Action::CopyKey { from, to, shift, window } => containers::copy_key(s, goal, value, from, to, shift, window),
        Action::CopyByKey(ends) => pairs::copy(s, goal, value, ends),
        Action::FindPosition { key, values, all } => pairs::find_position(s, goal, value, key, values, all),
        Action::ItemOrAny { key, all } => pairs::item_or_any(s, goal, value, key, all),
        Action::Iterate { is_async } => iteration::iterate(s, goal, value, is_async),
        Action::Next { is_async } => iteration::next(s, goal, value, is_async),
        Action::Await => iteration::wait(s, goal, value),
        Action::Finish => iteration::finish(s, goal, value),
        Action::Enter { name, is_async } => iteration::enter_or_exit(s, goal, value, name, is_async),
        Action::Operate { name, call } => special::call(s, goal, value, name, call, Fallback::Nothing),
        Action::Binary { operator, is_in_place, left, call } => {
            operators::binary(s, goal, value, operator, is_in_place, left, call)
        }
        Action::Declined { operator, left, call } => operators::declined(s, goal, value, operator, left, call),
        Action::MayOverrule { left, operator } => operators::may_overrule(s, goal, value, left, operator),
        Action::Overrule { right, operator } => operators::overrule(s, goal, value, right, operator),
        Action::CompareWith { left, operator } => comparisons::compare_with(s, goal, value, left, operator),
        Action::Prepared { body } => classes::prepared(s, goal, value, body),
        Action::OnInteger { operator, is_bool } => operators::on_integer(s, goal, value, operator, is_bool),
        Action::Unary(operator) => operators::unary(s, goal, value, operator),
        Action::Raise => exceptions::raise(s, goal, value),
        Action::Throw => exceptions::throw(s, goal, value),
        Action::Catch { is_nested } => exceptions::catch(s, goal, value, is_nested),
    }
}

/// The same instruction, for a call whose result nothing uses.
fn discarding<'p>(s: &mut impl Solver<'p>, goal: Goal) -> Goal {
    goal.filling(s.shared(Shared::Step { result: goal.result, step: Step::Discarded as u8 }).0)
}

/// Computes an intermediate result, and goes on with each of its values.
fn then<'p, S: Solver<'p>>(s: &mut S, goal: Goal, next: Action, compute: impl FnOnce(&mut S, Goal)) {
    let (between, is_new) = waiting_for(s, next, |action| Shared::Before { result: goal.result, action });
    compute(s, goal.filling(between));
    if is_new {
        s.each(between, goal.rule(next));
    }
}

/// Goes on with each item of a container. Many containers have the same items, which are then met once.
fn each_item<'p>(s: &mut impl Solver<'p>, goal: Goal, container: ValueId, next: Action) {
    let items = s.read(Place::AllItems(container));
    if !s.world().policy.takes_shortcuts {
        return s.each(items, goal.rule(next));
    }
    let (all, is_new) = waiting_for(s, next, |action| Shared::Items { result: goal.result, action });
    s.flow(items, all);
    if is_new {
        s.each(all, goal.rule(next));
    }
}

/// Numbers the actions that share a set. One instruction may have several, such as one for each class that it calls.
#[derive(Default)]
pub(crate) struct Actions(FxHashMap<Action, u32>);

/// The set of the values that an action is to be applied to, and whether that is still to be set up.
fn waiting_for<'p, S: Solver<'p>>(s: &mut S, action: Action, work: impl FnOnce(u32) -> Shared) -> (Var, bool) {
    if S::IS_EAGER {
        return (s.fresh(), true);
    }
    let numbers = &mut s.world().actions.0;
    let next = numbers.len() as u32;
    let number = *numbers.entry(action).or_insert(next);
    s.shared(work(number))
}

/// What an operation gives on a value that is not tracked.
fn pass_on_unknown<'p>(s: &mut impl Solver<'p>, goal: Goal, value: ValueId) {
    use crate::Value::*;
    match s.world().value(value) {
        Many | AnyAttribute(_) => s.add(ValueId::MANY, goal.result),
        Outside | Lost(_) => s.add(value, goal.result),
        Unknown | External { .. } | ExternalInstance(_) | Concrete(_) => s.add(ValueId::UNKNOWN, goal.result),
        _ => {}
    }
}
