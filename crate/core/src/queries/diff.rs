//! The patch between two versions of a call graph.

use std::collections::BTreeSet;

use callscope_algorithms::{Patch, Subgraph};

use crate::wire::{Diff, EntryPoint, FORMAT_VERSION, Handover, PycgGraph, RunInfo};
use crate::{CallGraph, Error, Project, Tracker};

impl Tracker {
    /// What the edits since this tracker gave the `old` graph have changed.
    pub fn diff(&mut self, project: &mut Project, old: &CallGraph) -> Result<Diff, Error> {
        Ok(match self.update(project)? {
            Some(update) => Diff::new(old.run.clone(), &update.patch, Some(update.analysed as u32)),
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
        let ends = |handover: &Handover| (handover.from.clone(), handover.to.clone());
        let role = |entry: &EntryPoint| (entry.name.clone(), entry.kind.clone());
        Diff {
            added_handovers: only_in(&self.handovers, &old.handovers, ends),
            removed_handovers: only_in(&old.handovers, &self.handovers, ends),
            added_entry_points: only_in(&self.entry_points, &old.entry_points, role),
            removed_entry_points: only_in(&old.entry_points, &self.entry_points, role),
            ..Diff::new(run, &Patch { added: self.without(old), removed: old.without(self) }, None)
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
    fn new(run: RunInfo, Patch { added, removed }: &Patch, reanalysed: Option<u32>) -> Self {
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
        }
    }
}

/// The first item for each key that the others lack. A key leaves out where an item is, since lines move.
fn only_in<T: Clone, K: Ord>(items: &[T], others: &[T], key: impl Fn(&T) -> K) -> Vec<T> {
    let mut seen = BTreeSet::from_iter(others.iter().map(&key));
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
