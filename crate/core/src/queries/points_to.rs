//! Points-to sets, alias queries and the usual measures, read from the record of a run.

use std::collections::{BTreeMap, BTreeSet};

use callscope_algorithms::Content;
use callscope_ir::Definition;
use callscope_semantics::provenance::{Detail, Move, ThingKind};
use callscope_semantics::{CallKind, Callee, Place, ScopeId, ValueId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::recorded_run::{Owner, Recorded};
use crate::wire::{Alias, AliasAnswer, ContextSet, Measures, Pointer, PointsToRun, RunInfo};
use crate::{Analyser, Error, Project};

#[derive(Default)]
struct Set {
    is_field: bool,
    is_open: bool,
    by_context: BTreeMap<String, BTreeSet<ValueId>>,
}

impl Set {
    fn objects(&self) -> BTreeSet<ValueId> {
        self.by_context.values().flatten().copied().collect()
    }
}

impl Project {
    /// Fails if a name in `aliases` is no variable or field, or is the end of several.
    pub fn points_to(&mut self, analyser: &Analyser, aliases: &[(String, String)]) -> Result<PointsToRun, Error> {
        let (analyser, included) = self.prepare(analyser)?;
        let program = self.program_from(&analyser.configuration().entries, &included)?;
        let has_sets = analyser.description().presentation.panels.iter().any(|panel| panel.content != Content::Rows);
        let mut run = Recorded::new(&program, &analyser, has_sets.then_some(Detail::Facts)).with_packages();
        run.findings.finished &= !run.record.is_capped;
        let sets = sets_of(&run);
        let aliases =
            aliases.iter().map(|(one, other)| alias(&run, &sets, has_sets, [one, other])).collect::<Result<_, _>>()?;
        let filled = sets.into_iter().filter(|(_, set)| !set.by_context.is_empty());
        let pointers = Vec::from_iter(filled.map(|(name, set)| pointer(&run, name, &set)));
        let measures = measures(&run, &pointers);
        Ok(PointsToRun {
            run: RunInfo::new(analyser.configuration().clone(), &run.findings),
            has_sets,
            measures,
            pointers,
            aliases,
        })
    }
}

/// Every variable that the application assigns has one, but for the names of definitions and imports.
fn sets_of(run: &Recorded) -> BTreeMap<String, Set> {
    let (code, record) = (&run.program.code, &run.record);
    let name_in = |scope, name: &str| run.short(&format!("{}.{name}", run.scope_name(scope))).to_owned();
    let mut sets = BTreeMap::<_, Set>::new();
    for scope in code.application_scopes() {
        let is_declaration = |definition: &Definition| {
            matches!(definition, Definition::Scope(_) | Definition::Import(_) | Definition::ImportFrom(..))
        };
        for info in
            code.scope(scope).variables.iter().filter(|it| it.assignments > 0 && !is_declaration(&it.definition))
        {
            sets.entry(name_in(scope, code.text(code.module_of(scope).symbol(info.name)))).or_default();
        }
    }
    let mut by_holder: FxHashMap<_, Vec<ValueId>> = FxHashMap::default();
    for fact in &record.facts {
        let is_summary = record.remark(fact.cause).is_some_and(|remark| remark.kind == Move::Summary);
        fact.holder
            .filter(|_| !is_summary)
            .into_iter()
            .for_each(|holder| by_holder.entry(holder).or_default().push(fact.value));
    }
    for (holder, values) in by_holder {
        let holder = record.holders[holder];
        let Some((owner, name)) = holder.place.and_then(|place| run.parts_of(place)) else { continue };
        let (set, context) = match owner {
            Owner::Frame(frame) => {
                let (scope, is_result) = (record.scope(frame), matches!(holder.place, Some(Place::Return(_))));
                let is_listed = is_result && !code.is_dependency(scope);
                let set = if is_listed {
                    Some(sets.entry(name_in(scope, &name)).or_default())
                } else {
                    sets.get_mut(&name_in(scope, &name))
                };
                let context =
                    Some(run.context_label((frame, holder.context))).filter(|it| it != run.function_label(frame));
                (set, context)
            }
            Owner::Object(object) => {
                let context = Some(run.label(object)).filter(|it| *it != run.site_label(object));
                (
                    Some(
                        sets.entry(run.site_label(object) + &name).or_insert(Set { is_field: true, ..Set::default() }),
                    ),
                    context,
                )
            }
        };
        let Some(set) = set else { continue };
        set.is_open |= values.iter().any(|&value| record.things[value].kind == ThingKind::Unknown);
        let is_object = |value: &&ValueId| {
            !matches!(record.things[**value].kind, ThingKind::Constant | ThingKind::Unknown | ThingKind::Internal)
        };
        let objects = Vec::from_iter(values.iter().filter(is_object));
        if !objects.is_empty() {
            set.by_context.entry(context.unwrap_or_default()).or_default().extend(objects);
        }
    }
    sets
}

fn pointer(run: &Recorded, name: String, set: &Set) -> Pointer {
    let objects = BTreeSet::from_iter(set.objects().into_iter().map(|object| run.site_label(object)));
    let contexts = set.by_context.iter().filter(|(context, _)| !context.is_empty());
    let contexts = contexts.map(|(context, objects)| ContextSet {
        context: context.clone(),
        objects: run.labels(objects.iter().copied()),
    });
    Pointer {
        name,
        is_field: set.is_field,
        objects: objects.into_iter().collect(),
        is_open: set.is_open,
        contexts: contexts.collect(),
    }
}

fn alias(run: &Recorded, sets: &BTreeMap<String, Set>, has_sets: bool, names: [&String; 2]) -> Result<Alias, Error> {
    let [one, other] = names.map(|asked| {
        let asked = run.short(asked.trim());
        let ending = Vec::from_iter(
            sets.iter().filter(|(name, _)| name.strip_suffix(asked).is_some_and(|it| it.ends_with('.'))),
        );
        match (sets.get_key_value(asked), &ending[..]) {
            (Some(found), _) | (None, &[found]) => Ok(found),
            (None, []) => Err(Error::Setting(format!("no variable or field is called `{asked}`"))),
            (None, several) => {
                let names = Vec::from_iter(several.iter().take(5).map(|(name, _)| name.as_str())).join(", ");
                Err(Error::Setting(format!("`{asked}` is the end of several names, such as {names}; give more of it")))
            }
        }
    });
    let ((first, one), (second, other)) = (one?, other?);
    let shared = run.labels(one.objects().intersection(&other.objects()).copied());
    let answer = match shared[..] {
        [_, ..] => AliasAnswer::May,
        [] if one.is_open || other.is_open || !has_sets || !run.findings.finished => AliasAnswer::Unknown,
        [] => AliasAnswer::No,
    };
    Ok(Alias { names: (first.clone(), second.clone()), answer, shared })
}

fn measures(run: &Recorded, pointers: &[Pointer]) -> Measures {
    let code = &run.program.code;
    let sizes = Vec::from_iter(pointers.iter().filter(|it| !it.is_field).map(|it| it.objects.len()));
    let (mut edges, mut callees) = (FxHashSet::default(), FxHashMap::<ScopeId, Vec<ScopeId>>::default());
    let mut sites = FxHashMap::<_, FxHashSet<_>>::default();
    for call in run.findings.all_calls().filter(|call| run.keeps(call)) {
        let is_new = edges.insert(run.names_of(&call));
        let Callee::Project(callee) = call.callee else { continue };
        callees.entry(call.caller).or_default().extend(is_new.then_some(callee));
        sites.entry((call.caller, call.span)).or_default().extend((call.kind == CallKind::Call).then_some(callee));
    }
    let has_entries = !run.analyser.configuration().entries.is_empty();
    let mut pending = if has_entries { Vec::from_iter(code.roots()) } else { code.root_bodies().collect() };
    let mut reached = FxHashSet::default();
    while let Some(scope) = pending.pop() {
        if reached.insert(scope) {
            pending.extend(callees.remove(&scope).into_iter().flatten().chain(code.links(scope).map(|link| link.body)));
        }
    }
    Measures {
        mean_set_size: (!sizes.is_empty()).then(|| sizes.iter().sum::<usize>() as f64 / sizes.len() as f64),
        polymorphic_call_sites: sites.values().filter(|callees| callees.len() > 1).count() as u32,
        reachable_functions: reached.into_iter().filter(|&scope| code.scope(scope).kind.is_callable()).count() as u32,
        call_edges: edges.len() as u32,
    }
}
