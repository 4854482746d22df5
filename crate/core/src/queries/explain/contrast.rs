//! One run's chain, held against another run that lacks the edge: where they part, and where values merged.

use callscope_ir::{Symbol, Temp, Variable};
use callscope_semantics::provenance::{FactId, HolderId, Move, ThingKind};
use callscope_semantics::{Place, ScopeId, ValueId};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::chain::{Link, flatten};
use super::sites::at_most;
use crate::queries::recorded_run::Recorded;
use crate::wire::{Holding, Merge, StepKind};

const MAX_APART: usize = 6;

/// A place, without all that algorithms differ in: its context, its version, its object and its key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Name {
    Temp(ScopeId, Temp),
    Variable(ScopeId, Variable),
    Return(ScopeId),
    Field(Symbol),
    Item,
}

/// A run's facts, by the names of their places.
struct Index<'a> {
    run: &'a Recorded<'a>,
    facts: FxHashMap<Name, Vec<FactId>>,
}

fn name_of(run: &Recorded, fact: FactId) -> Option<Name> {
    let scope = |frame| Some(run.record.scope(frame)).filter(|&scope| !run.program.code.is_model(scope));
    Some(match run.record.place(fact)? {
        Place::Temp(frame, temp) => Name::Temp(scope(frame)?, temp),
        Place::Variable(frame, variable) | Place::Member(frame, variable) => Name::Variable(scope(frame)?, variable),
        Place::Return(frame) => Name::Return(scope(frame)?),
        Place::Field(_, name) => Name::Field(name),
        Place::Item(..) | Place::LooseItems(_) | Place::AllItems(_) => Name::Item,
        _ => return None,
    })
}

impl<'a> Index<'a> {
    fn new(run: &'a Recorded<'a>, wanted: &[Name]) -> Self {
        let mut facts: FxHashMap<_, Vec<_>> = wanted.iter().map(|&name| (name, Vec::new())).collect();
        for fact in run.record.facts.indices() {
            name_of(run, fact).and_then(|name| facts.get_mut(&name)).into_iter().for_each(|all| all.push(fact));
        }
        Self { run, facts }
    }

    fn holds(&self, name: Name, thing: &str) -> bool {
        let record = &self.run.record;
        self.facts[&name].iter().map(|&fact| record.facts[fact].value).any(|value| {
            record.things[value].parts.iter().chain([&value]).any(|&part| record.things[part].name == thing)
        })
    }

    /// The holders of a name that the program itself fills, with their values.
    fn holders(&self, name: Name) -> IndexMap<HolderId, Vec<ValueId>, FxBuildHasher> {
        let (run, mut holders) = (self.run, IndexMap::<_, Vec<_>, _>::default());
        for &id in &self.facts[&name] {
            let fact = run.record.facts[id];
            let is_summary = run.record.remark(fact.cause).is_some_and(|remark| remark.kind == Move::Summary);
            let is_shown = run.record.place(id).and_then(|place| run.parts_of(place)).is_some();
            if let Some(holder) = fact.holder.filter(|_| is_shown && !is_summary && !run.is_echo(id)) {
                holders.entry(holder).or_default().push(fact.value);
            }
        }
        holders
    }

    /// The names that all runs have for some values.
    fn names(&self, values: &[ValueId]) -> FxHashSet<&'a str> {
        let things = values.iter().map(|&value| &self.run.record.things[value]);
        let known = things.filter(|thing| !matches!(thing.kind, ThingKind::Unknown | ThingKind::Internal));
        known.map(|thing| thing.name.as_str()).collect()
    }
}

pub(super) struct Comparison<'a> {
    with: Index<'a>,
    without: Index<'a>,
    links: &'a [Link],
}

impl<'a> Comparison<'a> {
    pub fn new(with: &'a Recorded<'a>, links: &'a [Link], without: &'a Recorded<'a>) -> Self {
        let names = Vec::from_iter(flatten(links, 0).into_iter().filter_map(|(_, link)| name_of(with, link.fact?.0)));
        Self { with: Index::new(with, &names), without: Index::new(without, &names), links }
    }

    /// Whether the run without the edge takes this step too.
    fn shares(&self, link: &Link) -> bool {
        let run = self.with.run;
        link.saying.kind == StepKind::Definition
            || link.fact.is_some_and(|(fact, value)| {
                name_of(run, fact).is_some_and(|name| self.without.holds(name, &run.record.things[value].name))
            })
    }

    /// A strand up to the first step that is not shared. That may be in the way of an object which the step needs.
    fn up_to_parting(&self, strand: &'a [Link]) -> &'a [Link] {
        let parting =
            strand.iter().rposition(|link| self.shares(link)).map_or(0, |last| last + 1).min(strand.len() - 1);
        let is_cut = |side: &&Vec<Link>| side.last().is_some_and(|last| last.fact.is_some() && !self.shares(last));
        strand[parting].sides.iter().find(is_cut).map_or(&strand[..=parting], |side| self.up_to_parting(side))
    }

    pub fn parting(&self) -> (u32, &'a Link) {
        let strand = self.up_to_parting(self.links);
        (self.position(&strand[strand.len() - 1]), &strand[strand.len() - 1])
    }

    fn position(&self, link: &Link) -> u32 {
        flatten(self.links, 0).iter().position(|&(_, other)| std::ptr::eq(other, link)).unwrap_or(0) as u32
    }

    /// The start of the last stretch before the parting in which values are together that the other run keeps apart.
    pub fn merge(&self) -> Option<Merge> {
        let is_place = |link: &&Link| {
            link.fact
                .and_then(|(fact, _)| name_of(self.with.run, fact))
                .is_some_and(|name| !matches!(name, Name::Temp(..)))
        };
        let merges = self.up_to_parting(self.links).iter().rev().filter(is_place).map(|link| self.merge_at(link));
        merges.skip_while(Option::is_none).map_while(|merge| merge).last()
    }

    fn merge_at(&self, link: &Link) -> Option<Merge> {
        let (run, other, (fact, _)) = (self.with.run, self.without.run, link.fact?);
        let (name, mut holder) = (name_of(run, fact)?, run.record.holders[run.record.facts[fact].holder?]);
        // A field's versions are all one object's, and it is the objects that may have merged.
        let is_heap = matches!(name, Name::Field(_) | Name::Item);
        holder.version = holder.version.filter(|_| !is_heap);
        let is_same = |own: HolderId| {
            let own = run.record.holders[own];
            own == holder || (is_heap && own.place == holder.place)
        };
        let facts = self.with.facts[&name].iter().map(|&fact| run.record.facts[fact]);
        let values = Vec::from_iter(facts.filter(|fact| fact.holder.is_some_and(is_same)).map(|fact| fact.value));
        let together = self.with.names(&values);
        let mut apart = self.without.holders(name);
        apart.retain(|_, values| !self.without.names(values).is_disjoint(&together));
        if together.len() < 2
            || apart.is_empty()
            || apart.values().any(|own| self.without.names(own).is_superset(&together))
        {
            return None;
        }
        let holding = |run: &Recorded, holder, values| {
            Some(Holding { name: run.holder_label(holder)?, values: at_most(run.labels(values)), location: None })
        };
        let apart =
            apart.into_iter().filter_map(|(holder, values)| holding(other, other.record.holders[holder], values));
        Some(Merge {
            step: self.position(link),
            merged: holding(run, holder, values)?,
            apart: apart.take(MAX_APART).collect(),
        })
    }
}
