//! The functions and classes that lie outside the closure by names from everything that may start a run.

mod links;
mod lookups;
mod roots;

use std::collections::{BTreeMap, BTreeSet};

use callscope_ir::{Order, ScopeKind};
use serde::{Deserialize, Serialize};

use self::roots::Roots;
use super::catalogue::{Catalogue, is_lambda};
use super::closure::{Closure, Fact, How, Shelf, UnitId, top};
use super::starts::matcher;
use super::survey::{Index, Search, Step, Survey, Way};
use crate::input::program::Program;
use crate::output::export::count;
use crate::wire::{FORMAT_VERSION, NodeKind, ProjectKind, Severity, Unused, UnusedName, UnusedQuery};
use crate::{CallGraph, Error, Project};

const NAMES_IN_A_NOTE: usize = 3;

/// What an application leaves unused.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Idle {
    /// What the project looks like.
    kind: ProjectKind,
    /// Each with the others that it mentions.
    pub definitions: BTreeMap<usize, Vec<usize>>,
    /// Those that a library's user could not reach either.
    private: BTreeSet<usize>,
    notes: Vec<String>,
}

impl Project {
    /// For a graph of these very files and libraries.
    pub fn unused(&self, graph: &CallGraph, query: &UnusedQuery) -> Result<Unused, Error> {
        let program = self.program(&graph.dependencies);
        let catalogue = Catalogue::of_program(&program.code);
        let index = Index::with_entry_points(&program, &catalogue, graph)?;
        Ok(Idle::new(Shelf::new(self, &program.code), &program, &catalogue, &index, graph, &query.ignore)
            .list(&index, query))
    }
}

impl Survey {
    pub fn unused(&self, query: &UnusedQuery) -> Result<Unused, Error> {
        Ok(self.index.idle.as_ref().ok_or(Error::NoIndex)?.list(&self.index, query))
    }
}

/// A pattern stands for a name, its ending, what lies within those, or a path.
fn silencer(patterns: &[String]) -> impl Fn(&str, &str) -> bool {
    let patterns = Vec::from_iter(patterns.iter().map(|pattern| pattern.trim().replace('\\', "/")));
    let of_names = Vec::from_iter(patterns.iter().flat_map(|it| [matcher(it), matcher(&format!("{it}.*"))]));
    let paths = patterns.iter().filter(|it| it.contains('/') || it.ends_with(".py"));
    let paths = paths.map(|path| path.trim_start_matches("./").trim_matches('/'));
    let of_paths = Vec::from_iter(paths.map(|path| matcher(&format!("*/{path}/*"))));
    move |name, path| of_names.iter().any(|fits| fits(name)) || of_paths.iter().any(|fits| fits(&format!("/{path}/")))
}

impl Idle {
    pub fn new(
        mut shelf: Shelf,
        program: &Program,
        catalogue: &Catalogue,
        index: &Index,
        graph: &CallGraph,
        ignore: &[String],
    ) -> Self {
        let roots = Roots::new(program, catalogue, index, &mut shelf, graph.run.configuration.entries.is_empty());
        let is_silenced = silencer(ignore);
        let silenced = catalogue.own().filter(|&at| is_silenced(catalogue.listed[at].name, catalogue.listed[at].path));
        let starts = Vec::from_iter(roots.definitions.iter().copied().chain(silenced));
        // A hand-over of all of an object's methods is a guess, and the closure has better ones.
        let is_method =
            |at: usize| index.definitions[at].parent.is_some_and(|it| index.definitions[it].kind == NodeKind::Class);
        let is_firm = |step: &Step| !matches!(step.way, Way::Handover(_)) || !is_method(step.to);
        let reached = Vec::from_iter(Search::along(index, &starts, is_firm).reached());
        let [starts, reached] = [&starts, &reached].map(|all| shelf.units_of(&program.code, catalogue, all));

        let candidates = catalogue.own().filter(|&at| catalogue.listed[at].kind != NodeKind::Module);
        let candidates = candidates.filter(|&at| !is_lambda(catalogue.listed[at].name));
        let units = BTreeMap::from_iter(
            candidates.filter_map(|at| Some((at, shelf.unit_of(&program.code, catalogue.scope(at)?)?))),
        );
        let narrowing = lookups::narrowing(program, catalogue, index, graph, &mut shelf);
        let mut closure = Closure::new(shelf, &reached, Some(narrowing)).using(&starts).with_exports(&roots.modules);
        let idle_in = |closure: &Closure| {
            BTreeMap::from_iter(
                units.iter().map(|(&at, &unit)| (at, unit)).filter(|&(_, unit)| !is_used(closure, unit)),
            )
        };
        let (idle, notes) = (idle_in(&closure), notes(&closure, units.values()));
        let definitions = links::among(&closure.shelf, &idle);
        closure = closure.with_public_names(&roots.public_modules);
        Self { kind: roots.kind, definitions, private: idle_in(&closure).into_keys().collect(), notes }
    }

    fn list(&self, index: &Index, query: &UnusedQuery) -> Unused {
        let (kind, name) = (query.kind.unwrap_or(self.kind), |at: usize| &index.definitions[at].name);
        let mut idle = BTreeSet::from_iter(self.definitions.keys().copied());
        idle.retain(|at| kind == ProjectKind::Application || self.private.contains(at));
        // In a saved analysis, what is ignored was no root of the closure.
        let is_silenced = silencer(&query.ignore);
        let is_root = |&at: &usize| index.location_of(at).is_some_and(|place| is_silenced(name(at), &place.file));
        let mut used = Vec::from_iter(idle.iter().copied().filter(is_root));
        while let Some(at) = used.pop() {
            used.extend(self.definitions.get(&at).into_iter().flatten().filter(|other| idle.remove(other)));
            idle.remove(&at);
        }

        // Namesakes are listed once, and only if none of them is used.
        let in_use = BTreeSet::from_iter((0..index.definitions.len()).filter(|at| !idle.contains(at)).map(name));
        let mut users: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for (&user, mentioned) in self.definitions.iter().filter(|(user, _)| idle.contains(user)) {
            let is_apart = |&&at: &&usize| index.definitions[user].parent != Some(at) && name(at) != name(user);
            mentioned.iter().filter(is_apart).for_each(|&at| _ = users.entry(name(at)).or_default().insert(name(user)));
        }
        let (mut unused, mut unused_classes, mut seen) = (Vec::new(), Vec::new(), in_use);
        for at in idle.into_iter().filter(|&at| seen.insert(name(at))) {
            let Some(location) = index.location_of(at) else { continue };
            let used_by = users.remove(name(at)).into_iter().flatten().cloned().collect();
            let list = if index.definitions[at].kind == NodeKind::Class { &mut unused_classes } else { &mut unused };
            list.push(UnusedName { name: name(at).clone(), location, used_by });
        }
        [&mut unused, &mut unused_classes]
            .into_iter()
            .for_each(|list| list.order_by(|a, b| a.location.cmp(&b.location)));
        Unused { version: FORMAT_VERSION, kind, unused, unused_classes, notes: self.notes.clone() }
    }
}

fn is_used(closure: &Closure, unit: UnitId) -> bool {
    let is_class = closure.shelf.unit(unit).kind == ScopeKind::Class;
    !closure.causes(if is_class { Fact::InUse(unit) } else { Fact::Runs(unit) }).is_empty()
}

/// On the functions that are kept although no code names them, and on the files that could name any.
fn notes<'a>(closure: &Closure, units: impl Iterator<Item = &'a UnitId>) -> Vec<String> {
    let (mut handed_over, mut takers, mut picked, mut pickers) = (0, BTreeSet::new(), 0, BTreeSet::new());
    for causes in units.map(|&unit| closure.causes(Fact::Runs(unit))).filter(|causes| !causes.is_empty()) {
        let is_blind =
            |how: &How| matches!(how, How::Picked) || matches!(how, How::Library(name) if !name.contains(' '));
        match (&causes[0].how, causes[0].by) {
            _ if !causes.iter().all(|cause| is_blind(&cause.how)) => {}
            (How::Library(name), _) => (handed_over, _) = (handed_over + 1, takers.insert(top(name))),
            (_, Some(by)) => (picked, _) = (picked + 1, pickers.insert(&*closure.shelf.unit(by.unit()).qualified_name)),
            _ => {}
        }
    }
    let some = |names: BTreeSet<&str>| {
        let more = (names.len() > NAMES_IN_A_NOTE).then_some("others");
        Vec::from_iter(names.into_iter().take(NAMES_IN_A_NOTE).chain(more)).join(", ")
    };
    let mut notes = Vec::new();
    if handed_over > 0 {
        let (functions, takers) = (count(handed_over, "function"), some(takers));
        notes.push(format!(
            "kept {functions} that only code without source may call ({takers}); give its libraries to judge them"
        ));
    }
    if picked > 0 {
        let (functions, pickers) = (count(picked, "function"), some(pickers));
        notes.push(format!("kept {functions} that only a computed name may find (in {pickers})"));
    }
    let project = closure.shelf.project;
    let problems = project.diagnostics().iter().filter(|problem| problem.severity == Severity::Warning);
    let skipped = BTreeSet::from_iter(problems.map(|it| &*it.file).filter(|file| project.file_index(file).is_none()));
    let missing = closure.absent().iter().filter(|absent| absent.is_own || closure.shelf.is_complete);
    let skipped =
        &skipped | &missing.map(|absent| if absent.is_own { &*absent.name } else { top(&absent.name) }).collect();
    if !skipped.is_empty() {
        notes.push(format!("code that is missing or could not be read may use what is listed ({})", some(skipped)));
    }
    notes
}
