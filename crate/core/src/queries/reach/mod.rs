//! Whether the application can get to a function. The call graph gives a yes, and only the closure by names a sure no.

mod closure;
mod doubts;
mod search;
mod target;
mod verdict;

use std::collections::BTreeSet;

use callscope_semantics::{Program, ScopeId};

use self::closure::{Closure, Shelf, top};
use self::search::Search;
use self::target::{Target, Targets};
use self::verdict::Verdict;
use crate::output::export::count;
use crate::queries::names::suggestion;
use crate::queries::starts::{entry_scopes, start_scopes};
use crate::wire::{FORMAT_VERSION, Reach, ReachAnswer, ReachAnswers, ReachQuery, RuledOut};
use crate::{CallGraph, Error, Project};

impl Project {
    /// For a graph of these very files and libraries. Fails if a start names nothing in the application.
    pub fn reach(&mut self, graph: &CallGraph, query: ReachQuery) -> Result<Reach, Error> {
        Ok(self.answers(graph, &[query.to], &query.from, true)?.remove(0))
    }

    /// The same for many targets, at about the cost of one.
    pub fn reach_each(&mut self, graph: &CallGraph, to: &[String], from: &[String]) -> Result<ReachAnswers, Error> {
        Ok(ReachAnswers { version: FORMAT_VERSION, answers: self.answers(graph, to, from, false)? })
    }

    fn answers(
        &mut self,
        graph: &CallGraph,
        to: &[String],
        from: &[String],
        is_alone: bool,
    ) -> Result<Vec<Reach>, Error> {
        // Whether a name exists may only show in a module that the application never imports.
        let mut with_targets = graph.dependencies.clone();
        self.include(BTreeSet::from_iter(to.iter().map(|typed| target::spelling(typed))), &mut with_targets);
        let (program, wider) = (self.program(&graph.dependencies), self.program(&with_targets));
        let (code, targets) = (&program.code, Targets::new(&wider.code, graph));

        let roots = roots(code, &graph.run.configuration.entries)?;
        let starts = from.iter().map(|name| start_scopes(code, name)).collect::<Result<Vec<_>, _>>()?.concat();
        let search = Search::new(&program, graph, if from.is_empty() { &roots } else { &starts });
        let close = || {
            let mut shelf = Shelf::new(self, code);
            let reached = code.project_scopes().filter(|&id| search.has_reached(&code.scope(id).qualified_name));
            let reached = Vec::from_iter(reached.filter_map(|id| shelf.unit_of(code, id)));
            let roots = Vec::from_iter(roots.iter().filter_map(|&id| shelf.unit_of(code, id)));
            let whole = Closure::new(shelf, &[roots, reached.clone()].concat());
            if from.is_empty() { whole } else { whole.during(&reached) }
        };

        let (mut closure, mut answers) = (None, Vec::new());
        for typed in to {
            let target = targets.find(&target::spelling(typed));
            let mut reach = Reach {
                version: FORMAT_VERSION,
                run: graph.run.clone(),
                query: ReachQuery { to: typed.clone(), from: from.to_vec() },
                answer: ReachAnswer::Reachable,
                certain: true,
                reason: None,
                doubts: Vec::new(),
                summary: String::new(),
                targets: target.names.iter().cloned().collect(),
                chain: Vec::new(),
                unresolved: Vec::new(),
                near: target.near.clone(),
            };
            if let Some(chain) = search.shortest_chain(&target.names) {
                (reach.summary, reach.chain) = (reachable(&target.name, chain.len()), chain);
            } else if target.names.is_empty() {
                (reach.answer, reach.certain, reach.summary) = (ReachAnswer::Unknown, false, unknown(&target));
            } else {
                let closure = closure.get_or_insert_with(close);
                match verdict::of(
                    closure,
                    &wider.code,
                    &target,
                    graph.run.configuration.entries.is_empty() && from.is_empty(),
                ) {
                    Verdict::RuledOut(reason) => reach.reason = Some(reason),
                    Verdict::Open(causes) => reach.doubts = doubts::doubts(closure, graph, &search, &causes),
                }
                (reach.answer, reach.certain) = (ReachAnswer::Unreachable, reach.reason.is_some());
                reach.summary = unreachable(&target, reach.reason);
                if reach.certain && target.scopes.iter().any(|&scope| wider.code.is_dependency(scope)) {
                    reach.summary += &not_installed(closure);
                }
                let unresolved = graph.unresolved.iter().filter(|call| search.has_reached(&call.caller));
                reach.unresolved = if is_alone { unresolved.cloned().collect() } else { Vec::new() };
            }
            answers.push(reach);
        }
        Ok(answers)
    }
}

/// Where the run started.
fn roots(code: &Program, entries: &[String]) -> Result<Vec<ScopeId>, Error> {
    let is_live = |&id: &ScopeId| !code.module_of(id).is_dead(code.scope(id).span) || code.parent(id).is_none();
    let mut roots = Vec::from_iter(code.application_scopes().filter(|_| entries.is_empty()).filter(is_live));
    for entry in entries {
        let scopes = entry_scopes(code, entry)?;
        // An entry cannot run without its module.
        roots.extend(scopes.iter().flat_map(|&id| code.bodies_imported(id, &code.module_of(id).source.module)));
        roots.extend(scopes);
    }
    Ok(roots)
}

fn reachable(name: &str, steps: usize) -> String {
    match steps {
        0 => format!("{name} is reachable: it is part of the code that the search starts from"),
        _ => format!("{name} is reachable in {}", count(steps, "step")),
    }
}

fn unknown(Target { name, near, is_ambiguous, .. }: &Target) -> String {
    match is_ambiguous {
        true => format!("`{name}` may be {}; give more of its name", near.join(" or ")),
        false => format!("`{name}` matches no function, class or module{}", suggestion(near)),
    }
}

fn unreachable(target: &Target, reason: Option<RuledOut>) -> String {
    let name = &target.name;
    let mut words = match reason {
        Some(RuledOut::NeverImported) => format!("{name} is not reachable: no code that may run imports its module"),
        Some(RuledOut::NeverNamed) => {
            format!("{name} is not reachable: no code that may run names it or hands it over")
        }
        None => format!("No chain to {name} was found, but it is not ruled out"),
    };
    if !target.is_confirmed {
        words += ". Its source is absent, so the name could not be checked";
        words += &suggestion(&target.near);
    }
    words
}

/// In another environment, these might lead to a library's function.
fn not_installed(closure: &Closure) -> String {
    let absent = closure.absent().iter().filter(|absent| closure.shelf.is_complete && !absent.is_own);
    match Vec::from_iter(BTreeSet::from_iter(absent.map(|absent| top(&absent.name)))) {
        names if names.is_empty() => String::new(),
        names => format!(". This holds for a Python without {}, which the application imports", names.join(", ")),
    }
}
