//! From an algorithm's calls to located sites and merged edges.
//!
//! A site may have thousands of callees, so the sites are sorted apart from the calls, and the calls caller by caller.

use callscope_ir::Span;
use callscope_semantics::{self as semantics, Call, Callee};
use petgraph::graph::NodeIndex;

use super::Calls;
use super::build::{Builder, basis};
use crate::wire::{Basis, CallKind, Site};

/// A site, with its file's place in the project.
type Place = (u32, Span, CallKind);

/// A call among those of its caller.
#[derive(Clone, Copy)]
struct Link {
    callee: NodeIndex,
    site: u32,
    basis: Basis,
}

impl Builder<'_> {
    /// Returns the sites, and the indexes into them that the edges share out.
    pub(super) fn add_edges(&mut self, calls: Vec<Call>) -> (Vec<Site>, Vec<u32>) {
        let at_one_site = |a: &Call, b: &Call| (a.caller, a.span, a.kind) == (b.caller, b.span, b.kind);
        let mut runs: Vec<(Place, &[Call])> = (calls.chunk_by(at_one_site))
            .map(|run| ((self.scopes[run[0].caller.index()].1, run[0].span, call_kind(run[0].kind)), run))
            .collect();
        runs.sort_unstable_by_key(|&(place, _)| place);

        // A counting sort: `ends` holds where each caller's links start, and then where they end.
        let caller = |run: &[Call]| self.scopes[run[0].caller.index()].0.index();
        let mut ends = vec![0; self.graph.node_count()];
        runs.iter().for_each(|(_, run)| ends[caller(run)] += run.len());
        ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        let mut links = vec![Link { callee: NodeIndex::end(), site: 0, basis: Basis::Flow }; calls.len()];
        let mut sites = Vec::with_capacity(runs.chunk_by(|a, b| a.0 == b.0).count());
        for at_site in runs.chunk_by(|a, b| a.0 == b.0) {
            for (_, run) in at_site {
                let end = &mut ends[caller(run)];
                for (link, call) in links[*end..].iter_mut().zip(*run) {
                    *link = Link { callee: self.callee(call), site: sites.len() as u32, basis: basis(call.basis) };
                }
                *end += run.len();
            }
            let (file, span, kind) = at_site[0].0;
            sites.push(Site { location: self.program.files[file as usize].lines.location(span), kind });
        }
        drop(runs);
        drop(calls);
        (sites, self.merge(&mut links, &ends))
    }

    fn callee(&self, call: &Call) -> NodeIndex {
        match call.callee {
            Callee::Project(scope) => self.scopes[scope.index()].0,
            Callee::Library(name) => self.library[name],
        }
    }

    /// Makes one edge of each caller's links to one callee. Returns their sites, edge after edge.
    fn merge(&mut self, links: &mut [Link], ends: &[usize]) -> Vec<u32> {
        let of_callers = || std::iter::once(&0).chain(ends).zip(ends).map(|(&start, &end)| start..end);
        let is_one_edge = |a: &Link, b: &Link| a.callee == b.callee;
        let mut edge_count = 0;
        for own in of_callers() {
            links[own.clone()].sort_unstable_by_key(|link| (link.callee.index() as u64) << 32 | u64::from(link.site));
            edge_count += links[own].chunk_by(is_one_edge).count();
        }
        self.graph.reserve_exact_edges(edge_count);
        let mut site_indexes = Vec::with_capacity(links.len());
        for (caller, own) in of_callers().enumerate() {
            for edge in links[own].chunk_by(is_one_edge) {
                let first = site_indexes.len() as u32;
                site_indexes.extend(edge.chunk_by(|a, b| a.site == b.site).map(|repeated| repeated[0].site));
                let basis = edge.iter().map(|link| link.basis).fold(Basis::weakest(), Basis::min);
                let calls = Calls { basis, sites: first..site_indexes.len() as u32 };
                self.graph.add_edge(NodeIndex::new(caller), edge[0].callee, calls);
            }
        }
        site_indexes
    }
}

fn call_kind(kind: semantics::CallKind) -> CallKind {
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
