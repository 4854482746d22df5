//! The hand-overs and entry points that a run finds.

use std::collections::BTreeSet;

use callscope_ir::Span;
use rustc_hash::FxHashMap;

use super::{At, World};
use crate::value::PathId;
use crate::{EntryPoint, Handover, ScopeId};

#[derive(Default)]
pub(super) struct Handovers {
    pub all: Vec<Handover>,
    /// By who gives what to whom: its place in `all`.
    known: FxHashMap<(ScopeId, ScopeId, Option<PathId>), u32>,
    pub entry_points: BTreeSet<EntryPoint>,
}

impl World<'_> {
    /// Only the firmest and then the first place counts: a test would else hand its `setUp` over at each assertion.
    pub(crate) fn record_handover(&mut self, at: At, to: ScopeId, via: Option<PathId>) {
        let at = self.project_site(at);
        // The built-in that runs a handed-over model has no name to give.
        let via = via.filter(|&via| !self.path(via).is_builtin);
        let (from, span) = (self.scope_id(at.frame), self.span(at));
        let new = Handover { from, to, span, via: via.map(PathId::raw), basis: self.basis };
        let Handovers { all, known, .. } = &mut self.handovers;
        let place = *known.entry((from, to, via)).or_insert(all.len() as u32);
        match all.get_mut(place as usize) {
            Some(old) if (new.basis, new.span) < (old.basis, old.span) => *old = new,
            Some(_) => {}
            None => all.push(new),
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
