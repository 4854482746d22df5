//! Writing the record. A solver calls these through [`crate::World::note`], so a run that is not recorded skips them.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::by_set::BySet;
use super::{Cause, CauseId, Context, ContextKey, Detail, Event, Fact, FactId, Holder, HolderId, Move, Record, Remark};
use crate::{At, Call, Place, Rule, ValueId, Var};

/// Facts and causes together. This many take about a gigabyte.
const MAX_ENTRIES: usize = 24_000_000;
/// Past this many, a record that has the edge of its focus gains nothing but other chains to it.
const ENOUGH_ENTRIES: usize = 1_000_000;
const MAX_EVENTS: usize = 200_000;

/// Where a solver keeps values for longer than one instruction.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Slot {
    Holder(HolderId),
    /// In the solver's own numbering.
    Cell(u32),
}

/// What an edge or a rule was set up for, and the name under which its source had been read.
#[derive(Clone, Copy)]
struct Purpose {
    cause: CauseId,
    alias: Option<HolderId>,
}

/// Most rules find nothing new, so one gets its cause only once something rests on it.
#[derive(Clone, Copy)]
enum Work {
    Cause(CauseId),
    Rule { set: Var, rule: Rule, value: ValueId },
}

#[derive(Default)]
pub struct Journal {
    record: Record,
    has_events: bool,
    has_edge: bool,
    holders: IndexSet<Holder, FxBuildHasher>,
    remarks: IndexSet<Remark, FxBuildHasher>,
    /// The innermost last. With none, the cause is the first, which is the start of the run.
    under_way: Vec<Work>,
    /// By value. No chain to the focus's callee can need the facts of these.
    is_ignored: Vec<bool>,
    context: u32,
    in_sets: BySet<ValueId, FactId>,
    in_slots: FxHashMap<(Slot, ValueId), FactId>,
    names: BySet<(), HolderId>,
    /// Sets that many instructions share, so that the first to fill them is no cause for the others.
    constants: BySet<(), ()>,
    /// By their ends, and then their starts.
    edges: BySet<Var, Purpose>,
    rules: BySet<RuleKey, Purpose>,
    /// The value that is on its way along an edge.
    sending: Vec<(Var, Var, ValueId)>,
    filtered_from: FxHashMap<Var, Var>,
    kept: FxHashMap<Var, CauseId>,
    /// For a solver that gives one set several names: the names of each set, in the order of their assignments.
    aliases: FxHashMap<Var, Vec<(HolderId, Purpose)>>,
    read_as: FxHashMap<(Option<At>, Var), HolderId>,
}

/// A quarter of the size of what it stands for, of which there are millions.
type RuleKey = [u8; 8];

fn rule_key(rule: Rule) -> RuleKey {
    FixedState::default().hash_one(rule).to_le_bytes()
}

/// For every solver.
impl Journal {
    pub(crate) fn new(detail: Detail, has_item_keys: bool) -> Self {
        let record = Record { causes: vec![Cause::default()].into(), has_item_keys, ..Record::default() };
        Self { record, has_events: detail == Detail::Events, ..Self::default() }
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.record.is_capped
    }

    pub(crate) fn into_record(self) -> Record {
        Record {
            holders: self.holders.into_iter().collect(),
            remarks: self.remarks.into_iter().collect(),
            ..self.record
        }
    }

    pub(crate) fn note_edge_of_focus(&mut self) {
        self.has_edge = true;
    }

    pub(crate) fn note_operand(&mut self, at: At, value: ValueId) {
        self.record.operands.push((at, value));
    }

    /// Call for each new value, in order.
    pub(crate) fn add_value(&mut self, is_ignored: bool) {
        self.is_ignored.push(is_ignored);
    }

    pub(crate) fn cause(&mut self) -> CauseId {
        self.cause_at(self.under_way.len())
    }

    /// That of the work so many levels deep.
    fn cause_at(&mut self, depth: usize) -> CauseId {
        let (set, rule, value) = match depth.checked_sub(1).map(|index| self.under_way[index]) {
            None => return CauseId::new(0),
            Some(Work::Cause(cause)) => return cause,
            Some(Work::Rule { set, rule, value }) => (set, rule, value),
        };
        let purpose = self.rules.get(set, rule_key(rule));
        let Purpose { cause: parent, alias } =
            purpose.unwrap_or_else(|| Purpose { cause: self.cause_at(depth - 1), alias: None });
        let premise = self.fact_in(set, alias, value);
        let cause = self.add_cause(Cause { premise, parent: Some(parent), ..self.record.causes[parent] });
        self.under_way[depth - 1] = Work::Cause(cause);
        cause
    }

    fn at(&mut self) -> Option<At> {
        let cause = self.cause();
        self.record.causes[cause].at
    }

    fn add_cause(&mut self, cause: Cause) -> CauseId {
        let room = if self.has_edge { ENOUGH_ENTRIES } else { MAX_ENTRIES };
        self.record.is_capped |= self.record.causes.len() + self.record.facts.len() >= room;
        self.record.causes.push(cause)
    }

    #[cold]
    fn push(&mut self, cause: Cause) {
        let cause = self.add_cause(cause);
        self.enter_again(cause);
    }

    /// What follows is the work of an instruction, until [`Self::leave`].
    #[cold]
    pub fn enter(&mut self, at: At) {
        self.push(Cause { at: Some(at), ..Cause::default() });
    }

    /// The same, for work that the instruction alone does not explain.
    #[cold]
    pub fn enter_because(&mut self, at: Option<At>, kind: Move, text: &str) {
        let remark = self.remarks.insert_full(Remark { kind, text: text.to_owned() }).0;
        let at = at.or_else(|| self.at());
        self.push(Cause { at, remark: Some(remark as u32), ..Cause::default() });
    }

    /// Goes on with work that was postponed.
    #[cold]
    pub fn enter_again(&mut self, cause: CauseId) {
        self.under_way.push(Work::Cause(cause));
    }

    /// What follows rests on one more fact.
    #[cold]
    pub fn enter_given(&mut self, premise: Option<FactId>) {
        let parent = self.cause();
        self.push(Cause { premise, parent: Some(parent), ..self.record.causes[parent] });
    }

    #[cold]
    pub fn leave(&mut self) {
        self.under_way.pop();
    }

    /// A rule is to be applied to each value of a set, perhaps much later.
    #[cold]
    pub fn watch(&mut self, set: Var, rule: Rule) {
        let purpose = self.purpose(set);
        self.rules.add(set, rule_key(rule), purpose);
    }

    #[cold]
    pub(crate) fn enter_rule(&mut self, set: Var, rule: Rule, value: ValueId) {
        self.under_way.push(Work::Rule { set, rule, value });
    }

    #[cold]
    pub fn mark_constant(&mut self, set: Var) {
        self.constants.add(set, (), ());
    }

    #[cold]
    pub fn call(&mut self, call: Call) {
        let cause = self.cause();
        self.record.calls.push((call, cause));
        self.event(Event::Call(self.record.calls.len() - 1));
    }

    #[cold]
    pub fn event(&mut self, event: Event) {
        if self.has_events {
            let cause = self.cause();
            self.event_of(cause, event);
        }
    }

    /// A step that changes nothing that is shown.
    #[cold]
    pub fn remark(&mut self, at: At, kind: Move, text: &str) {
        self.enter_because(Some(at), kind, text);
        self.event(Event::Remark);
        self.leave();
    }

    pub fn has_events(&self) -> bool {
        self.has_events
    }

    fn event_of(&mut self, cause: CauseId, event: Event) {
        if self.has_events {
            self.record.events.push((cause, self.context, event));
            self.record.is_capped |= self.record.events.len() > MAX_EVENTS;
        }
    }

    #[cold]
    pub fn open_context(&mut self, key: ContextKey, context: Context) {
        self.describe_context(key, context);
        self.event(Event::Context(key));
    }

    /// For a context in which nothing need run, such as that of an object.
    #[cold]
    pub fn describe_context(&mut self, key: ContextKey, context: Context) {
        self.record.contexts.insert(key, context);
    }

    #[cold]
    pub fn holder(&mut self, place: Option<Place>, context: u32, version: Option<At>) -> HolderId {
        HolderId::new(self.holders.insert_full(Holder { place, context, version }).0)
    }

    /// A fact of the work under way, for a solver that has no sets.
    #[cold]
    pub fn fact(&mut self, value: ValueId, holder: Option<HolderId>, from: Option<FactId>) -> FactId {
        let cause = self.cause();
        self.record.facts.push(Fact { value, holder, from, cause })
    }

    fn announce(&mut self, fact: Fact) -> FactId {
        let id = self.record.facts.push(fact);
        self.record.is_capped |= id.index() > MAX_ENTRIES;
        if fact.holder.is_some() {
            self.event_of(fact.cause, Event::Fact(id));
        }
        id
    }

    fn purpose(&mut self, source: Var) -> Purpose {
        let (cause, at) = (self.cause(), self.at());
        Purpose { cause, alias: self.read_as.get(&(at, source)).copied() }
    }

    fn fact_in(&self, set: Var, alias: Option<HolderId>, value: ValueId) -> Option<FactId> {
        let as_named = alias.and_then(|alias| self.in_slots.get(&(Slot::Holder(alias), value)));
        as_named.copied().or_else(|| self.in_sets.get(set, value))
    }
}

/// For a standing solver, whose sets and edges last.
impl Journal {
    #[cold]
    pub fn name(&mut self, set: Var, place: Place) {
        if self.names.get(set, ()).is_none() {
            let holder = self.holder(Some(place), 0, None);
            self.names.add(set, (), holder);
            self.event(Event::Name(set, holder));
        }
    }

    #[cold]
    pub fn link(&mut self, from: Var, to: Var) {
        let purpose = self.purpose(from);
        self.edges.add(to, from, purpose);
        self.event(Event::Link(from, to));
    }

    /// The instruction by which a value came into a set.
    pub fn arrived_at(&self, set: Var, value: ValueId) -> Option<At> {
        self.record.causes[self.record.facts[self.in_sets.get(set, value)?].cause].at
    }

    /// An edge that lets only some values through, which the solver adds by itself.
    #[cold]
    pub fn filter(&mut self, from: Var, to: Var) {
        self.link(from, to);
        self.filtered_from.insert(to, from);
    }

    /// Until [`Self::sent`], what arrives in `to` stands for this value of `from`.
    #[cold]
    pub fn send(&mut self, from: Var, to: Var, value: ValueId) {
        self.sending.push((from, to, value));
    }

    #[cold]
    pub fn sent(&mut self) {
        self.sending.pop();
    }

    /// A set has gained a value.
    #[cold]
    pub fn arrive(&mut self, value: ValueId, to: Var) {
        if self.is_ignored[value.index()] || self.in_sets.get(to, value).is_some() {
            return;
        }
        let sent = self.sending.last().filter(|(_, target, _)| *target == to).map(|&(from, _, value)| (from, value));
        let source = sent.or_else(|| Some((*self.filtered_from.get(&to)?, value)));
        let (from, cause) = match source.and_then(|(from, value)| Some((from, value, self.edges.get(to, from)?))) {
            Some((from, value, edge)) => (self.fact_in(from, edge.alias, value), edge.cause),
            None => {
                self.event(Event::Seed(value, to));
                (None, self.cause())
            }
        };
        self.settle(value, to, from, cause);
    }

    /// A set that is past a limit takes a stand-in for a value that it was offered.
    #[cold]
    pub fn replace(&mut self, offered: ValueId, stand_in: ValueId, set: Var) {
        if let Some(fact) = self.in_sets.get(set, offered).filter(|_| self.in_sets.get(set, stand_in).is_none()) {
            let Fact { from, cause, .. } = self.record.facts[fact];
            self.settle(stand_in, set, from, cause);
        }
    }

    fn settle(&mut self, value: ValueId, to: Var, from: Option<FactId>, cause: CauseId) {
        if self.constants.get(to, ()).is_none() {
            let fact = self.announce(Fact { value, holder: self.names.get(to, ()), from, cause });
            self.in_sets.add(to, value, fact);
        }
        for (alias, purpose) in self.aliases.get(&to).cloned().unwrap_or_default() {
            self.arrive_as(alias, purpose, to, value);
        }
    }

    /// An assignment gives a set one more name, in place of a copy.
    #[cold]
    pub fn alias(&mut self, place: Option<Place>, set: Var, values: &[ValueId]) -> HolderId {
        let at = self.at();
        let (alias, purpose) = (self.holder(place, 0, at), self.purpose(set));
        self.aliases.entry(set).or_default().push((alias, purpose));
        values.iter().for_each(|&value| self.arrive_as(alias, purpose, set, value));
        alias
    }

    fn arrive_as(&mut self, alias: HolderId, Purpose { cause, alias: before }: Purpose, set: Var, value: ValueId) {
        if !self.is_ignored[value.index()] && !self.in_slots.contains_key(&(Slot::Holder(alias), value)) {
            let fact =
                self.announce(Fact { value, holder: Some(alias), from: self.fact_in(set, before, value), cause });
            self.in_slots.insert((Slot::Holder(alias), value), fact);
        }
    }

    pub fn latest_alias(&self, place: Option<Place>, set: Var) -> Option<HolderId> {
        let mut aliases = self.aliases.get(&set)?.iter().map(|&(alias, _)| alias);
        aliases.rfind(|alias| self.holders[alias.index()].place == place)
    }

    /// The instruction under way has got a set by one of its names, or by none.
    #[cold]
    pub fn read_as(&mut self, alias: Option<HolderId>, set: Var) {
        let at = self.at();
        match alias {
            Some(alias) => self.read_as.insert((at, set), alias),
            None => self.read_as.remove(&(at, set)),
        };
    }

    /// Remembers the work under way as the reason for what may later be done to a set.
    #[cold]
    pub fn keep_cause(&mut self, set: Var) {
        let cause = self.cause();
        self.kept.insert(set, cause);
    }

    pub fn kept_at(&self, set: Var) -> Option<At> {
        self.record.causes[*self.kept.get(&set)?].at
    }
}

/// For an eager solver, whose sets last for one instruction.
impl Journal {
    /// Starts on an instruction in a context, with new sets.
    #[cold]
    pub fn visit(&mut self, at: At, context: u32) {
        self.in_sets.clear();
        self.constants.clear();
        self.under_way.clear();
        self.context = context;
        self.enter(at);
    }

    #[cold]
    pub fn copy(&mut self, from: Option<Var>, to: Var, values: &[ValueId]) {
        for &value in values {
            if self.in_sets.get(to, value).is_none() && self.constants.get(to, ()).is_none() {
                let fact = self.fact(value, None, from.and_then(|from| self.fact_in(from, None, value)));
                self.in_sets.add(to, value, fact);
            }
        }
    }

    #[cold]
    pub fn load(&mut self, from: Slot, to: Var, values: &[ValueId]) {
        for &value in values {
            if let Some(&fact) = self.in_slots.get(&(from, value)) {
                self.in_sets.add(to, value, fact);
            }
        }
    }

    #[cold]
    pub fn store(&mut self, from: Var, holder: HolderId, values: &[ValueId]) {
        for &value in values {
            if !self.in_slots.contains_key(&(Slot::Holder(holder), value)) {
                let from = self.fact_in(from, None, value);
                let cause = self.cause();
                let fact = self.announce(Fact { value, holder: Some(holder), from, cause });
                self.in_slots.insert((Slot::Holder(holder), value), fact);
            }
        }
    }

    /// Stores an argument, and keeps it for this call even if an earlier one has passed the same.
    #[cold]
    pub fn pass(&mut self, from: Var, parameter: HolderId, values: &[ValueId]) {
        self.store(from, parameter, values);
        for &value in values {
            let fact = self.fact(value, Some(parameter), self.fact_in(from, None, value));
            let cause = self.cause();
            self.record.passed.entry((cause, parameter, value)).or_insert(fact);
        }
    }

    /// Makes a holder's values readable from a cell. Unless it `replaces`, the cell keeps its older facts.
    #[cold]
    pub fn publish(&mut self, holder: HolderId, cell: u32, values: &[ValueId], replaces: bool) {
        for &value in values {
            let Some(&fact) = self.in_slots.get(&(Slot::Holder(holder), value)) else { continue };
            let known = self.in_slots.entry((Slot::Cell(cell), value)).or_insert(fact);
            *known = if replaces { fact } else { *known };
        }
    }
}
