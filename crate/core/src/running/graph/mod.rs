//! The call graph, in an order that owes nothing to the order in which an algorithm found it.

mod build;
mod edges;
mod handovers;
mod namesakes;
mod reading;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use callscope_semantics::ComputedImport;
use petgraph::graph::DiGraph;
use petgraph::visit::EdgeRef;

pub(crate) use self::build::{node_kind, one_line};
pub(crate) use self::namesakes::{End, Namesakes};
use crate::input::libraries::Included;
use crate::wire::{
    Analysis, Basis, Diagnostic, Edge, EntryPoint, FORMAT_VERSION, Graph, Handover, IndexedEdge, Loss, Node, RunInfo,
    Site, TypedName, UnresolvedCall,
};

/// The calls that make one edge.
struct Calls {
    /// The firmest of them.
    basis: Basis,
    /// A part of the graph's `site_indexes`.
    sites: Range<u32>,
}

pub struct CallGraph {
    pub run: RunInfo,
    pub diagnostics: Vec<Diagnostic>,
    /// Sorted by location.
    pub unresolved: Vec<UnresolvedCall>,
    pub losses: Vec<Loss>,
    /// Sorted. Both ends of each are nodes.
    pub handovers: Vec<Handover>,
    pub entry_points: Vec<EntryPoint>,
    /// The library modules that were read.
    pub(crate) dependencies: Included,
    pub(crate) computed_imports: Vec<ComputedImport>,
    pub(crate) namesakes: Namesakes,
    /// The digest of each lambda's text. Their names are numbers, which an edit may shift.
    pub(crate) lambdas: BTreeMap<Arc<str>, u64>,
    /// Its nodes are whole modules or classes.
    pub(crate) is_grouped: bool,
    /// Empty unless the analyser was made `with_types`.
    #[doc(hidden)]
    pub types: Vec<TypedName>,
    /// With hybrid evaluation, the expressions that have no answer yet.
    #[doc(hidden)]
    pub questions: Vec<String>,
    /// Nodes are sorted by name, and edges by caller, then callee.
    graph: DiGraph<Node, Calls>,
    /// Sorted by location. A call with many callees has one site.
    sites: Vec<Site>,
    /// Indexes into `sites`: those of each edge in turn, ascending.
    site_indexes: Vec<u32>,
}

pub(crate) struct EdgeView<'a> {
    /// Positions in [`CallGraph::nodes`].
    pub caller: usize,
    pub callee: usize,
    pub basis: Basis,
    site_indexes: &'a [u32],
    all_sites: &'a [Site],
}

impl<'a> EdgeView<'a> {
    pub fn sites(&self) -> impl Iterator<Item = &'a Site> + Clone {
        self.site_indexes.iter().map(|&index| &self.all_sites[index as usize])
    }
}

impl CallGraph {
    /// Sorted by name.
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.graph.node_weights()
    }

    /// The names of each edge's caller and callee, sorted.
    pub fn calls(&self) -> impl ExactSizeIterator<Item = (&Arc<str>, &Arc<str>)> {
        self.graph.edge_references().map(|edge| (&self.graph[edge.source()].name, &self.graph[edge.target()].name))
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = EdgeView<'_>> {
        self.graph.edge_references().map(|edge| EdgeView {
            caller: edge.source().index(),
            callee: edge.target().index(),
            basis: edge.weight().basis,
            site_indexes: &self.site_indexes[edge.weight().sites.start as usize..edge.weight().sites.end as usize],
            all_sites: &self.sites,
        })
    }

    pub fn to_analysis(&self) -> Analysis {
        let edges = self.calls().zip(self.edges()).map(|((caller, callee), edge)| Edge {
            caller: caller.clone(),
            callee: callee.clone(),
            basis: edge.basis,
            sites: edge.sites().cloned().collect(),
        });
        Analysis {
            version: FORMAT_VERSION,
            run: self.run.clone(),
            diagnostics: self.diagnostics.clone(),
            nodes: self.nodes().cloned().collect(),
            edges: edges.collect(),
            unresolved: self.unresolved.clone(),
            losses: self.losses.clone(),
            handovers: self.handovers.clone(),
            entry_points: self.entry_points.clone(),
        }
    }

    #[doc(hidden)]
    pub fn to_indexed(&self) -> Graph {
        let edges = self.edges().map(|edge| IndexedEdge {
            caller: edge.caller as u32,
            callee: edge.callee as u32,
            basis: edge.basis,
            sites: edge.site_indexes.to_vec(),
        });
        Graph {
            run: self.run.clone(),
            diagnostics: self.diagnostics.clone(),
            nodes: self.nodes().cloned().collect(),
            sites: self.sites.clone(),
            edges: edges.collect(),
            unresolved: self.unresolved.clone(),
            losses: self.losses.clone(),
            handovers: self.handovers.clone(),
            entry_points: self.entry_points.clone(),
        }
    }
}
