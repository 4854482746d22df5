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
        // The built-in that runs a handed-over model has no name to give.
        let via = via.filter(|&via| !self.path(via).is_builtin);
        if self.handovers.known.insert((self.site_number(at), to, via)) {
            let (from, span) = (self.scope_id(at.frame), self.span(at));
            self.handovers.all.push(Handover { from, to, span, via: via.map(PathId::raw), basis: self.basis });
        }
    }

    /// Only the application's own are listed.
    pub(crate) fn record_entry_point(&mut self, function: ScopeId, framework: &str, kind: &str) {
        if !self.program.is_model(function) && !self.program.is_dependency(function) {
            let (kind, framework) = (kind.to_owned(), framework.to_owned());
            self.handovers.entry_points.insert(EntryPoint { function, kind, framework });
        }
    }

    /// The name under which a model takes a function: its own, as far as that is public.
    pub(crate) fn taker(&mut self, model: ScopeId) -> PathId {
        let name = &self.program.scope(model).qualified_name;
        self.path_named(name.split_once("._").map_or(name, |(public, _)| public))
    }

    /// The entry of a frame is where its definition is named.
    pub(super) fn span(&self, at: At) -> Span {
        let scope = self.scope(at.frame);
        scope.instructions.get(at.instruction as usize).map_or(scope.name_span, |instruction| instruction.span)
    }

    /// In the order in which they were found.
    pub fn handovers(&self) -> &[Handover] {
        &self.handovers.all
    }
}
