//! The patch between two versions of a call graph.

mod affected;
mod lambdas;
#[cfg(not(target_family = "wasm"))]
mod state;

use std::collections::BTreeSet;
use std::sync::Arc;

use callscope_algorithms::{Patch, Sketch, Subgraph};

pub use self::affected::Version;
use self::lambdas::Renumbering;
#[cfg(not(target_family = "wasm"))]
pub use self::state::State;
use crate::wire::{Diff, EntryPoint, FORMAT_VERSION, Handover, PycgGraph, RunInfo};
use crate::{CallGraph, Error, Project, Tracker};

impl Tracker {
    /// What the edits since this tracker gave the `old` graph have changed.
    pub fn diff(&mut self, project: &mut Project, old: &CallGraph) -> Result<Diff, Error> {
        Ok(match self.update(project)? {
            Some(update) => {
                let renumbering =
                    Renumbering::new(&old.lambdas, &project.files().iter().flat_map(|it| it.lambdas()).collect());
                let patch = renumbering.realign(update.patch, |is_near| {
                    self.sketch().map_or_else(Subgraph::default, |it| around(&it, is_near))
                });
                Diff::new(old.run.clone(), &patch, renumbering, Some(update.analysed as u32))
            }
            None => self.analyse(project)?.0.since(old),
        })
    }
}

impl CallGraph {
    /// The patch that turns `old` into this graph.
    pub fn since(&self, old: &Self) -> Diff {
        let mut run = old.run.clone();
        run.finished &= self.run.finished;
        for (note, code) in self.run.notes.iter().zip(&self.run.note_codes) {
            if !run.notes.contains(note) {
                run.notes.push(note.clone());
                run.note_codes.push(code.clone());
            }
        }
        let renumbering = Renumbering::new(&old.lambdas, &self.lambdas);
        let patch = Patch { added: self.without(old), removed: old.without(self) };
        let patch = renumbering.realign(patch, |is_near| Subgraph {
            nodes: self.nodes().map(|node| &node.name).filter(|name| is_near(name)).cloned().collect(),
            edges: self
                .calls()
                .filter(|(from, to)| is_near(from) || is_near(to))
                .map(|(from, to)| (from.clone(), to.clone()))
                .collect(),
        });
        let new_ends = |it: &Handover| [&it.from, &it.to].map(|end| Some(end.clone()));
        let old_ends = |it: &Handover| [&it.from, &it.to].map(|end| renumbering.now(end));
        let new_role = |entry: &EntryPoint| (Some(entry.name.clone()), entry.kind.clone());
        let old_role = |entry: &EntryPoint| (renumbering.now(&entry.name), entry.kind.clone());
        Diff {
            added_handovers: only_in((&self.handovers, &new_ends), (&old.handovers, &old_ends)),
            removed_handovers: only_in((&old.handovers, &old_ends), (&self.handovers, &new_ends)),
            added_entry_points: only_in((&self.entry_points, &new_role), (&old.entry_points, &old_role)),
            removed_entry_points: only_in((&old.entry_points, &old_role), (&self.entry_points, &new_role)),
            ..Diff::new(run, &patch, renumbering, None)
        }
    }

    fn without(&self, other: &Self) -> Subgraph {
        let nodes: BTreeSet<_> = other.nodes().map(|node| &node.name).collect();
        let edges: BTreeSet<_> = other.calls().collect();
        Subgraph {
            nodes: self.nodes().map(|node| &node.name).filter(|name| !nodes.contains(name)).cloned().collect(),
            edges: self
                .calls()
                .filter(|edge| !edges.contains(edge))
                .map(|(from, to)| (from.clone(), to.clone()))
                .collect(),
        }
    }
}

impl Diff {
    fn new(run: RunInfo, Patch { added, removed }: &Patch, renumbering: Renumbering, reanalysed: Option<u32>) -> Self {
        Self {
            version: FORMAT_VERSION,
            run,
            reanalysed,
            added: pycg(added),
            removed: pycg(removed),
            added_nodes: added.nodes.iter().cloned().collect(),
            removed_nodes: removed.nodes.iter().cloned().collect(),
            added_handovers: Vec::new(),
            removed_handovers: Vec::new(),
            added_entry_points: Vec::new(),
            removed_entry_points: Vec::new(),
            renamed: renumbering.into_renamed(),
            changed: None,
            affected: None,
        }
    }
}

/// The nodes that are near, and the edges that have one for an end.
fn around(sketch: &Sketch, is_near: &dyn Fn(&str) -> bool) -> Subgraph {
    let near = Vec::from_iter(sketch.names.iter().map(|name| is_near(name)));
    let name = |at: u32| Arc::from(sketch.names[at as usize]);
    let calls = sketch.calls.iter().filter(|ends| ends.iter().any(|&end| near[end as usize]));
    Subgraph {
        nodes: sketch.nodes.iter().filter(|&&node| near[node as usize]).map(|&node| name(node)).collect(),
        edges: calls.map(|&[caller, callee]| (name(caller), name(callee))).collect(),
    }
}

type Keyed<'a, T, K> = (&'a [T], &'a dyn Fn(&T) -> K);

/// The first item for each key that the others lack. A key leaves out where an item is, since lines move.
fn only_in<T: Clone, K: Ord>((items, key): Keyed<T, K>, (others, their_key): Keyed<T, K>) -> Vec<T> {
    let mut seen = BTreeSet::from_iter(others.iter().map(their_key));
    items.iter().filter(|item| seen.insert(key(item))).cloned().collect()
}

fn pycg(Subgraph { nodes, edges }: &Subgraph) -> PycgGraph {
    let mut graph = PycgGraph::default();
    for name in nodes.iter().chain(edges.iter().map(|(_, callee)| callee)) {
        graph.0.entry(name.to_string()).or_default();
    }
    edges
        .iter()
        .for_each(|(caller, callee)| graph.0.entry(caller.to_string()).or_default().extend([callee.to_string()]));
    graph
}
