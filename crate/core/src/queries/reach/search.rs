//! Shortest chains over a graph's edges and the program's links.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use callscope_ir::Span;
use callscope_semantics::{LinkKind, ScopeId};

use crate::CallGraph;
use crate::input::file::File;
use crate::input::program::Program;
use crate::wire::{Basis, CallKind, ChainStep, Handover, Location, Passage};

#[derive(Clone)]
struct Step<'a> {
    from: &'a str,
    to: &'a str,
    passage: Passage,
    kind: Option<CallKind>,
    basis: Basis,
    location: Location,
    handover: Option<&'a Handover>,
}

/// Of two equally short chains, the one with fewer steps that were taken on trust is better.
type Cost = (u32, u32);

pub(super) struct Search<'a> {
    program: &'a Program<'a>,
    /// Each reachable name, with the last step of its best chain.
    best: BTreeMap<&'a str, (Cost, Option<Step<'a>>)>,
}

impl<'a> Search<'a> {
    pub fn new(program: &'a Program<'a>, graph: &'a CallGraph, starts: &[ScopeId]) -> Self {
        let mut steps: BTreeMap<&str, Vec<Step>> = BTreeMap::new();
        let dead = DeadCode::new(program);
        calls(graph, &dead)
            .chain(links(program, graph))
            .chain(handovers(graph))
            .filter(|step| !dead.has(&step.location))
            .for_each(|step| steps.entry(step.from).or_default().push(step));

        let mut frontier: BTreeSet<&str> = starts.iter().map(|&id| &*program.code.scope(id).qualified_name).collect();
        let mut best: BTreeMap<_, (Cost, Option<Step>)> =
            frontier.iter().map(|&start| (start, ((0, 0), None))).collect();
        while !frontier.is_empty() {
            for step in std::mem::take(&mut frontier).into_iter().filter_map(|name| steps.remove(name)).flatten() {
                let (length, doubt) = best[step.from].0;
                let cost = (length + 1, doubt + step.basis as u32);
                if best.get(step.to).is_none_or(|(known, _)| cost < *known) {
                    frontier.insert(step.to);
                    best.insert(step.to, (cost, Some(step)));
                }
            }
        }
        Self { program, best }
    }

    pub fn has_reached(&self, name: &str) -> bool {
        self.best.contains_key(name)
    }

    pub fn shortest_chain(&self, targets: &BTreeSet<Arc<str>>) -> Option<Vec<ChainStep>> {
        let (_, last) = targets.iter().filter_map(|target| self.best.get(&**target)).min_by_key(|(cost, _)| *cost)?;
        let backwards = std::iter::successors(last.as_ref(), |step| self.best[step.from].1.as_ref());
        let mut chain: Vec<_> = backwards.map(|step| self.describe(step)).collect();
        chain.reverse();
        Some(chain)
    }

    fn describe(&self, step: &Step) -> ChainStep {
        let Step { from, to, passage, kind, basis, location, handover } = step.clone();
        let (is_handover, via) = (handover.is_some(), handover.and_then(|handover| handover.via.clone()));
        let text = self.program.project.excerpt(&location).map_or("", |(line, _)| line.trim()).to_owned();
        ChainStep { from: from.into(), to: to.into(), passage, kind, handover: is_handover, via, basis, location, text }
    }
}

/// The branches that no run takes, by file. The papers' algorithms find calls in them.
struct DeadCode<'a>(BTreeMap<&'a str, Vec<Location>>);

impl<'a> DeadCode<'a> {
    fn new(program: &Program<'a>) -> Self {
        let of_file =
            |file: &&'a File| (file.path(), file.module.dead.iter().map(|&span| file.lines.location(span)).collect());
        Self(program.files.iter().filter(|file| !file.module.dead.is_empty()).map(of_file).collect())
    }

    fn has(&self, at: &Location) -> bool {
        let covers = |dead: &Location| {
            ((dead.line, dead.column)..(dead.end_line, dead.end_column)).contains(&(at.line, at.column))
        };
        self.0.get(&*at.file).is_some_and(|all| all.iter().any(covers))
    }
}

fn calls<'a>(graph: &'a CallGraph, dead: &DeadCode) -> impl Iterator<Item = Step<'a>> {
    graph.calls().zip(graph.edges()).filter_map(|((from, to), edge)| {
        let site = edge.sites().find(|site| !dead.has(&site.location))?;
        let location = site.location.clone();
        Some(Step {
            from,
            to,
            passage: Passage::Call,
            kind: Some(site.kind),
            basis: edge.basis,
            location,
            handover: None,
        })
    })
}

fn handovers(graph: &CallGraph) -> impl Iterator<Item = Step<'_>> {
    graph.handovers.iter().map(|handover| Step {
        from: &handover.from,
        to: &handover.to,
        passage: Passage::Call,
        kind: Some(CallKind::Callback),
        basis: handover.basis,
        location: handover.location.clone(),
        handover: Some(handover),
    })
}

fn links<'a>(program: &'a Program<'a>, graph: &'a CallGraph) -> impl Iterator<Item = Step<'a>> {
    let code = &program.code;
    let step = move |from: ScopeId, to: ScopeId, span: Span, kind: LinkKind| Step {
        from: &code.scope(from).qualified_name,
        to: &code.scope(to).qualified_name,
        passage: if kind == LinkKind::Class { Passage::Class } else { Passage::Import },
        kind: None,
        basis: Basis::Flow,
        location: program.files[program.file_of(from)].lines.location(span),
        handover: None,
    };
    let written = code
        .project_scopes()
        .flat_map(move |id| code.links(id).map(move |link| step(id, link.body, link.span, link.kind)));
    let computed = graph.computed_imports.iter().flat_map(move |import| {
        let bodies = code.bodies_imported(import.importer, &import.module);
        bodies.map(move |body| step(import.importer, body, import.span, LinkKind::Import))
    });
    written.chain(computed)
}
