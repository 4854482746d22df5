//! The hand-overs and entry points that a run finds.

use std::collections::BTreeSet;

use callscope_ir::Span;
use rustc_hash::FxHashSet;

use super::{At, World};
use crate::value::PathId;
use crate::{EntryPoint, Handover, ScopeId};

#[derive(Default)]
pub(super) struct Handovers {
    pub all: Vec<Handover>,
    /// By the number of a site.
    known: FxHashSet<(u32, ScopeId, Option<PathId>)>,
    pub entry_points: BTreeSet<EntryPoint>,
}

impl World<'_> {
    pub(crate) fn record_handover(&mut self, at: At, to: ScopeId, via: Option<PathId>) {
        let at = self.project_site(at);
        if self.handovers.known.insert((self.site_number(at), to, via)) {
            let (from, span) = (self.scope_id(at.frame), self.span(at));
            self.handovers.all.push(Handover { from, to, span, via: via.map(PathId::raw), basis: self.basis });
        }
    }

    /// The entry of a frame is where its definition is named.
    fn span(&self, at: At) -> Span {
        let scope = self.scope(at.frame);
        scope.instructions.get(at.instruction as usize).map_or(scope.name_span, |instruction| instruction.span)
    }

    /// In the order in which they were found.
    pub fn handovers(&self) -> &[Handover] {
        &self.handovers.all
    }
}
