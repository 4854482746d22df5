//! From a call back to the callee's definition, along the record's facts.

use callscope_semantics::provenance::{CauseId, FactId, Move, ThingKind};
use callscope_semantics::{At, Call, Callee, Place, ValueId};
use rustc_hash::FxHashSet;

use super::wording::Saying;
use crate::queries::recorded_run::{Recorded, Spot};
use crate::wire::{ExplainStep, StepKind};

/// A receiver's way is shown, and that of an object which it was read from.
const MAX_DEPTH: u32 = 2;
/// No further side strand starts once a chain has this many steps.
const MAX_STEPS: usize = 120;
const MAX_WALK: usize = 100_000;

pub(super) struct Link {
    pub saying: Saying,
    pub spot: Spot,
    /// Where the value is after this step, and the value.
    pub fact: Option<(FactId, ValueId)>,
    /// The ways of the objects that this step needs.
    pub sides: Vec<Vec<Link>>,
}

struct Walker<'a> {
    run: &'a Recorded<'a>,
    /// For the steps that have no text of their own.
    site: Spot,
    shown: FxHashSet<(FactId, ValueId)>,
    /// The values whose ways are being followed, the outermost first.
    followed: Vec<ValueId>,
    /// The text of each side strand so far.
    told: FxHashSet<Vec<(Spot, String)>>,
    count: usize,
}

pub(super) fn chain_of(run: &Recorded, call: &Call, cause: CauseId) -> Vec<Link> {
    let (record, site) = (&run.record, (call.caller, call.span));
    let (shown, followed, told) = Default::default();
    let mut walker = Walker { run, site, shown, followed, told, count: 0 };
    let premises = Vec::from_iter(record.premises(cause));
    let callee = run.names_of(call).1;
    let is_callee = |&value: &ValueId| match call.callee {
        Callee::Project(scope) => record.things[value].definition == Some(scope),
        Callee::Library(_) => record.things[value].name == callee,
    };
    let start = premises.iter().find_map(|&fact| {
        let inward =
            std::iter::successors(Some(record.facts[fact].value), |&value| record.things[value].parts.first().copied());
        Some((fact, inward.filter(is_callee).last()?))
    });
    let (mut links, used) = match start {
        Some((fact, value)) => walker.strand(fact, value, 0),
        None => (walker.without_value(call, &premises), Vec::new()),
    };
    let others = premises.into_iter().filter(|&fact| Some(fact) != start.map(|(fact, _)| fact));
    let sides = walker.sides(used.into_iter().chain(others).collect(), 0);
    links.push(Link { saying: run.say_call(call), spot: site, fact: None, sides });
    links
}

impl Walker<'_> {
    /// The start of a chain whose callee no set has held.
    fn without_value(&self, call: &Call, premises: &[FactId]) -> Vec<Link> {
        let (run, plain) = (self.run, |saying, spot| Link { saying, spot, fact: None, sides: Vec::new() });
        let name = format!("`{}`", run.short(run.names_of(call).1));
        let Callee::Project(callee) = call.callee else {
            return vec![plain(Saying::without_source(&name, run.names_of(call).1), self.site)];
        };
        let is_widened = |&fact: &FactId| run.record.things[run.record.facts[fact].value].kind == ThingKind::Unknown;
        let how = if premises.iter().any(is_widened) { Saying::widened() } else { Saying::gap() };
        vec![plain(Saying::defined(&name, Move::Function), run.definition(callee)), plain(how, self.site)]
    }

    /// The facts that a value went through, the first first, each with the part of its value that is followed.
    fn walk(&self, mut fact: FactId, mut value: ValueId) -> Vec<(FactId, ValueId)> {
        let record = &self.run.record;
        let (mut way, mut calls) = (Vec::new(), Vec::new());
        while way.len() < MAX_WALK {
            // A reused summary leads back to the call that is being returned to.
            if let Some((&call, holder)) = calls.last().zip(record.facts[fact].holder)
                && let Some(&passed) = record.passed.get(&(call, holder, record.facts[fact].value))
            {
                fact = passed;
                calls.pop();
            }
            way.push((fact, value));
            let own = record.facts[fact];
            let Some((next, followed)) = self.before(fact, value) else { break };
            if own.from == Some(next) && matches!(record.place(next), Some(Place::Return(_))) {
                calls.push(own.cause);
            }
            (fact, value) = (next, followed);
        }
        way.reverse();
        way
    }

    fn before(&self, fact: FactId, value: ValueId) -> Option<(FactId, ValueId)> {
        let record = &self.run.record;
        let (own, thing) = (record.facts[fact], &record.things[value]);
        if let Some(from) = own.from {
            let whole = record.facts[from].value;
            // Otherwise the value is a summary, which stands for what was sent.
            let parts = record.things[whole].parts.iter().copied();
            let stood_for = parts.chain([whole]).find(|&part| record.things[part].name == thing.name);
            return Some((from, if record.contains(whole, value) { value } else { stood_for.unwrap_or(whole) }));
        }
        let premises = || record.premises(own.cause).map(|premise| (premise, record.facts[premise].value));
        let carrier = premises().find(|&(_, whole)| record.contains(whole, value));
        // `os.path.join` grows out of `os.path`.
        let is_stem = |&(_, stem): &(FactId, ValueId)| {
            let rest = thing.name.strip_prefix(&record.things[stem].name);
            self.run.is_foreign(stem) && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        carrier.map(|(premise, _)| (premise, value)).or_else(|| premises().find(is_stem))
    }

    /// The steps of one value's way. Also gives the premises that no step has taken up.
    fn strand(&mut self, last: FactId, value: ValueId, depth: u32) -> (Vec<Link>, Vec<FactId>) {
        let (run, record) = (self.run, &self.run.record);
        let way = self.walk(last, value);
        let site_of = |fact: FactId| record.causes[record.facts[fact].cause].at.map(|at| record.project_site(at));
        let is_visible =
            |fact: FactId| record.facts[fact].holder.is_some() || record.remark(record.facts[fact].cause).is_some();
        // Work that many instructions share is charged to the one that takes its result.
        let places = way.iter().filter(|(fact, _)| is_visible(*fact)).filter_map(|&(fact, _)| site_of(fact));
        let made_at = places.clone().next();
        let first_spot = places.clone().find_map(|at| run.spot(at)).unwrap_or(self.site);

        let mut links = Vec::new();
        let mut pending: Vec<(Option<At>, FactId)> = Vec::new();
        let mut source: Option<(FactId, ValueId)> = None;
        for (index, &(fact, value)) in way.iter().enumerate() {
            let (own, came_from) = (record.facts[fact], index.checked_sub(1).map(|index| way[index].0));
            if index == 0 {
                let remark = way.iter().find(|(fact, _)| is_visible(*fact)).map(|&(fact, _)| record.facts[fact].cause);
                let is_assumed = remark.is_some_and(|cause| run.is_assumption(cause));
                for (saying, spot) in run.say_origin(value, made_at, is_assumed) {
                    links.push(Link { saying, spot: spot.unwrap_or(first_spot), fact: None, sides: Vec::new() });
                }
            }
            let premises = record.premises(own.cause).filter(|&premise| Some(premise) != came_from);
            pending.extend(premises.map(|premise| (site_of(fact), premise)));
            if !is_visible(fact) {
                continue;
            }
            let saying = run.say_step(fact, value, source);
            let is_repeat = |saying: &Saying| {
                links
                    .last()
                    .is_some_and(|last: &Link| saying.kind == StepKind::Assumption && last.saying.text == saying.text)
            };
            let needed = pending.iter().filter(|(at, _)| *at == site_of(fact)).map(|&(_, premise)| premise).collect();
            match saying.filter(|saying| !is_repeat(saying)) {
                Some(saying) => {
                    // Why a call reaches its callee is another edge's story.
                    let is_call = matches!(saying.kind, StepKind::Argument | StepKind::Result);
                    let sides = if is_call { Vec::new() } else { self.sides(needed, depth) };
                    let spot = site_of(fact).and_then(|at| run.spot(at)).unwrap_or(first_spot);
                    links.push(Link { saying, spot, fact: Some((fact, value)), sides });
                    pending.clear();
                }
                None if run.is_in_project(fact) => {
                    if let Some(link) = links.last_mut() {
                        if link.saying.kind == StepKind::Creation && link.fact.is_none() {
                            link.sides = self.sides(needed, depth);
                        }
                        link.fact = Some((fact, value));
                    }
                    pending.clear();
                }
                None => {}
            }
            source = Some((fact, value));
        }
        self.count += links.len();
        let at_site = pending.into_iter().filter(|(at, _)| at.and_then(|at| run.spot(at)) == Some(self.site));
        (links, at_site.map(|(_, premise)| premise).collect())
    }

    fn sides(&mut self, premises: Vec<FactId>, depth: u32) -> Vec<Vec<Link>> {
        let record = &self.run.record;
        let mut sides = Vec::new();
        for premise in premises.into_iter().rev() {
            let whole = record.facts[premise].value;
            // Of a bound method it is the receiver that matters, and of a wrapper what it wraps.
            let value = record.things[whole].parts.last().copied().unwrap_or(whole);
            let kind = record.things[value].kind;
            if matches!(kind, ThingKind::Internal | ThingKind::Unknown | ThingKind::Function)
                || self.followed.contains(&value)
                || self.run.is_any_constant(value)
                || depth == MAX_DEPTH
                || self.count > MAX_STEPS
                || !self.shown.insert((premise, value))
            {
                continue;
            }
            self.followed.push(value);
            let (links, _) = self.strand(premise, value, depth + 1);
            self.followed.pop();
            let is_plain = |link: &Link| match link.saying.kind {
                StepKind::Creation => kind != ThingKind::Object,
                step => matches!(step, StepKind::Definition | StepKind::Import | StepKind::Gap),
            };
            let text = links.iter().map(|link| (link.spot, link.saying.text.clone())).collect();
            if !links.iter().all(is_plain) && self.told.insert(text) {
                sides.push(links);
            }
        }
        sides
    }
}

/// Each step after those that it needs, with its depth.
pub(super) fn flatten(links: &[Link], depth: u32) -> Vec<(u32, &Link)> {
    let mut flat = Vec::new();
    for link in links {
        link.sides.iter().for_each(|side| flat.extend(flatten(side, depth + 1)));
        flat.push((depth, link));
    }
    flat
}

pub(super) fn steps_of(run: &Recorded, links: &[Link]) -> Vec<ExplainStep> {
    let step = |(depth, link): (u32, &Link)| {
        let location = run.location(link.spot);
        let line = run.program.project.excerpt(&location).map_or("", |(line, _)| line.trim());
        let Saying { kind, step, text } = link.saying.clone();
        ExplainStep { depth, kind, rule: run.rule(step), text, code: line.chars().take(200).collect(), location }
    };
    flatten(links, 0).into_iter().map(step).collect()
}
