//! A graph from its JSON form.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::graph::{DiGraph, NodeIndex};

use super::{CallGraph, Calls};
use crate::Error;
use crate::wire::{Analysis, Basis, Site};

impl CallGraph {
    /// Nodes and edges may come in any order, and more than once.
    pub(crate) fn from_analysis(analysis: Analysis) -> Result<Self, Error> {
        let Analysis { run, diagnostics, mut nodes, edges, unresolved, losses, mut handovers, entry_points, .. } =
            analysis;
        nodes.sort_by(|a, b| a.name.cmp(&b.name));
        nodes.dedup_by(|a, b| a.name == b.name);
        handovers.sort();
        let node = |name: &str| {
            let unknown = || Error::Analysis(format!("an edge has the end `{name}`, which is no node"));
            nodes.binary_search_by(|node| (*node.name).cmp(name)).map(NodeIndex::new).map_err(|_| unknown())
        };
        let all_sites = edges.iter().flat_map(|edge| &edge.sites).map(|site| (&site.location, site.kind));
        let sites = Vec::from_iter(BTreeSet::from_iter(all_sites));
        let mut merged: BTreeMap<_, (Basis, BTreeSet<u32>)> = BTreeMap::new();
        for edge in &edges {
            let (basis, own) =
                merged.entry((node(&edge.caller)?, node(&edge.callee)?)).or_insert((edge.basis, BTreeSet::new()));
            *basis = edge.basis.min(*basis);
            own.extend(
                edge.sites.iter().map(|site| sites.partition_point(|&it| it < (&site.location, site.kind)) as u32),
            );
        }

        let (mut graph, mut site_indexes) = (DiGraph::new(), Vec::new());
        nodes.into_iter().for_each(|node| _ = graph.add_node(node));
        for ((caller, callee), (basis, own)) in merged {
            let start = site_indexes.len() as u32;
            site_indexes.extend(own);
            graph.add_edge(caller, callee, Calls { basis, sites: start..site_indexes.len() as u32 });
        }
        Ok(Self {
            run,
            diagnostics,
            unresolved,
            losses,
            handovers,
            entry_points,
            dependencies: Default::default(),
            computed_imports: Vec::new(),
            namesakes: Default::default(),
            lambdas: Default::default(),
            is_grouped: false,
            types: Vec::new(),
            questions: Vec::new(),
            graph,
            sites: sites.into_iter().map(|(location, kind)| Site { location: location.clone(), kind }).collect(),
            site_indexes,
        })
    }
}
