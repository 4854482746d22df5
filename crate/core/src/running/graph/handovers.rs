//! A graph's hand-overs and entry points, by name.

use std::sync::Arc;

use callscope_ir::{Order, Span};
use callscope_semantics::{Findings, ScopeId};

use super::build::{Builder, basis};
use crate::wire::{EntryPoint, Handover, Location};

impl Builder<'_> {
    /// One for each taker, at its first place: a test would else hand its `setUp` over at each assertion.
    pub(super) fn handovers(&self, findings: &Findings) -> Vec<Handover> {
        let mut handovers = sorted(findings.handovers.iter().map(|handover| Handover {
            from: self.name(handover.from),
            to: self.name(handover.to),
            via: handover.via.map(|via| findings.library_names[via as usize][..].into()),
            basis: basis(handover.basis),
            location: self.location(handover.from, handover.span),
        }));
        handovers.dedup_by(|a, b| (&a.from, &a.to, &a.via) == (&b.from, &b.to, &b.via));
        handovers
    }

    pub(super) fn entry_points(&self, findings: &Findings) -> Vec<EntryPoint> {
        sorted(findings.entry_points.iter().map(|entry| EntryPoint {
            name: self.name(entry.function),
            kind: entry.kind.clone(),
            framework: entry.framework.clone(),
            location: self.location(entry.function, self.program.code.scope(entry.function).span),
        }))
    }

    fn name(&self, scope: ScopeId) -> Arc<str> {
        self.graph[self.scopes[scope.index()].0].name.clone()
    }

    fn location(&self, scope: ScopeId, span: Span) -> Location {
        self.program.files[self.scopes[scope.index()].1 as usize].lines.location(span)
    }
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.order();
    items.dedup();
    items
}
