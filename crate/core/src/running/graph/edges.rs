//! From an algorithm's calls to located sites and merged edges.
//!
//! A site may have thousands of callees, so the sites are sorted apart from the calls, and the calls caller by caller.

use std::mem;

use callscope_ir::Span;
use callscope_semantics::{self as semantics, Call, Callee, Findings, ScopeId};
use petgraph::graph::NodeIndex;

use super::Calls;
use super::build::{Builder, basis};
use crate::wire::{Basis, CallKind, Site};

/// Calls that have one caller and one site. Either list may be empty.
struct Run<'a> {
    caller: NodeIndex,
    /// With the file's place in the project.
    place: (u32, Span, CallKind),
    site: u32,
    calls: &'a [Call],
    guessed: &'a [ScopeId],
}

/// A call among those of its caller.
struct Link {
    callee: NodeIndex,
    site: u32,
    basis: Basis,
}

impl Builder<'_> {
    /// Returns the sites, and the indexes into them that the edges share out.
    pub(super) fn add_edges(&mut self, findings: &Findings) -> (Vec<Site>, Vec<u32>) {
        let mut runs = self.runs(findings);
        let sites = self.number_sites(&mut runs);
        runs.sort_unstable_by_key(|run| (run.caller, run.site));

        // Growing the largest lists as they fill would take twice the memory.
        let mut last_caller = vec![NodeIndex::end(); self.graph.node_count()];
        let (mut edge_count, mut link_count) = (0, 0);
        for run in &runs {
            self.links(run).for_each(|link| {
                edge_count +=
                    usize::from(mem::replace(&mut last_caller[link.callee.index()], run.caller) != run.caller);
                link_count += 1;
            });
        }
        self.graph.reserve_exact_edges(edge_count);
        let mut site_indexes = Vec::with_capacity(link_count);

        let mut links = Vec::new();
        for own in runs.chunk_by(|a, b| a.caller == b.caller) {
            links.clear();
            own.iter().for_each(|run| links.extend(self.links(run)));
            links.sort_unstable_by_key(|link| (link.callee.index() as u64) << 32 | u64::from(link.site));
            for edge in links.chunk_by(|a, b| a.callee == b.callee) {
                let first = site_indexes.len() as u32;
                site_indexes.extend(edge.chunk_by(|a, b| a.site == b.site).map(|repeated| repeated[0].site));
                let basis = edge.iter().map(|link| link.basis).fold(Basis::weakest(), Basis::min);
                self.graph.add_edge(
                    own[0].caller,
                    edge[0].callee,
                    Calls { basis, sites: first..site_indexes.len() as u32 },
                );
            }
        }
        (sites, site_indexes)
    }

    fn runs<'f>(&self, findings: &'f Findings) -> Vec<Run<'f>> {
        let run = |caller: ScopeId, span, kind, calls, guessed| {
            let (caller, file) = self.scopes[caller.index()];
            Run { caller, place: (file, span, call_kind(kind)), site: 0, calls, guessed }
        };
        let together = || findings.calls.chunk_by(|a, b| (a.caller, a.span, a.kind) == (b.caller, b.span, b.kind));
        let mut runs = Vec::with_capacity(together().count() + findings.guesses.len());
        runs.extend(together().map(|calls| run(calls[0].caller, calls[0].span, calls[0].kind, calls, &[])));
        runs.extend(
            findings.guesses.iter().map(|guess| run(guess.caller, guess.span, guess.kind, &[], &guess.callees)),
        );
        runs
    }

    /// Returns the sites in order, and tells each run which is its own.
    fn number_sites(&self, runs: &mut [Run]) -> Vec<Site> {
        runs.sort_unstable_by_key(|run| run.place);
        let mut sites = Vec::with_capacity(runs.chunk_by(|a, b| a.place == b.place).count());
        for at_site in runs.chunk_by_mut(|a, b| a.place == b.place) {
            at_site.iter_mut().for_each(|run| run.site = sites.len() as u32);
            let (file, span, kind) = at_site[0].place;
            sites.push(Site { location: self.program.files[file as usize].lines.location(span), kind });
        }
        sites
    }

    fn links(&self, run: &Run) -> impl Iterator<Item = Link> {
        let calls = run.calls.iter().map(|call| match call.callee {
            Callee::Project(scope) => (self.scopes[scope.index()].0, basis(call.basis)),
            Callee::Library(name) => (self.library[name as usize], basis(call.basis)),
        });
        let guessed = run.guessed.iter().map(|scope| (self.scopes[scope.index()].0, Basis::Name));
        calls.chain(guessed).map(|(callee, basis)| Link { callee, site: run.site, basis })
    }
}

pub(super) fn call_kind(kind: semantics::CallKind) -> CallKind {
    match kind {
        semantics::CallKind::Call => CallKind::Call,
        semantics::CallKind::Constructor => CallKind::Constructor,
        semantics::CallKind::Decorator => CallKind::Decorator,
        semantics::CallKind::Operator => CallKind::Operator,
        semantics::CallKind::Property => CallKind::Property,
        semantics::CallKind::Iteration => CallKind::Iteration,
        semantics::CallKind::With => CallKind::With,
        semantics::CallKind::Callback => CallKind::Callback,
    }
}
