//! A graph's hand-overs and entry points, by name.

use std::sync::Arc;

use callscope_ir::{Order, Span};
use callscope_semantics::{self as semantics, Findings, ScopeId};
use petgraph::graph::NodeIndex;

use super::build::{Builder, basis};
use crate::wire::{EntryPoint, Handover, Location};

impl Builder<'_> {
    /// One for each taker, even among namesakes.
    pub(super) fn handovers(&self, findings: &Findings) -> Vec<Handover> {
        // Nodes are numbered in the order of their names.
        let taken = |handover: &semantics::Handover| {
            let [from, to] = [handover.from, handover.to].map(|scope| self.scopes[scope.index()].0);
            (from, to, handover.via.map(|via| findings.library_names[via as usize].as_str()))
        };
        let place = |handover: &semantics::Handover| (self.scopes[handover.from.index()].1, handover.span);
        let mut all = Vec::from_iter(findings.handovers.iter().map(|it| (taken(it), basis(it.basis), place(it))));
        all.order();
        all.dedup_by_key(|&mut (taken, ..)| taken);
        let describe = |((from, to, via), basis, (file, span)): ((_, _, Option<&str>), _, (u32, _))| {
            let [from, to] = [from, to].map(|node: NodeIndex| self.graph[node].name.clone());
            let location = self.program.files[file as usize].lines.location(span);
            Handover { from, to, via: via.map(Into::into), basis, location }
        };
        all.into_iter().map(describe).collect()
    }

    pub(super) fn entry_points(&self, findings: &Findings) -> Vec<EntryPoint> {
        let mut entries = Vec::from_iter(findings.entry_points.iter().map(|entry| EntryPoint {
            name: self.name(entry.function),
            kind: entry.kind.clone(),
            framework: entry.framework.clone(),
            location: self.location(entry.function, self.program.code.scope(entry.function).span),
        }));
        entries.order();
        entries.dedup();
        entries
    }

    fn name(&self, scope: ScopeId) -> Arc<str> {
        self.graph[self.scopes[scope.index()].0].name.clone()
    }

    fn location(&self, scope: ScopeId, span: Span) -> Location {
        self.program.files[self.scopes[scope.index()].1 as usize].lines.location(span)
    }
}
