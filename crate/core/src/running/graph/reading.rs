//! A graph from its JSON form, or from another tool's.

use std::collections::{BTreeMap, BTreeSet};

use callscope_ir::Order;
use petgraph::graph::{DiGraph, NodeIndex};

use super::node_kind;
use super::{CallGraph, Calls};
use crate::scoring::score::calls;
use crate::wire::{Analysis, Basis, Configuration, Edge, FORMAT_VERSION, Node, NodeKind, PycgGraph, RunInfo, Site};
use crate::{Error, Project};

impl Project {
    /// Another tool's edges, which have no sites, among this project's definitions.
    #[doc(hidden)]
    pub fn graph_of_tool(&self, tool: &str, graph: &PycgGraph) -> Result<CallGraph, Error> {
        let edges = calls(graph).map(|(caller, callee)| Edge { caller, callee, basis: Basis::Flow, sites: Vec::new() });
        let edges = Vec::from_iter(edges);
        let defined = self.files().iter().flat_map(|file| {
            file.module.scopes.iter().map(|scope| Node {
                name: scope.qualified_name.as_str().into(),
                kind: node_kind(scope.kind),
                module: Some(file.module.source.module.as_str().into()),
                location: Some(file.lines.location(scope.span)),
            })
        });
        let named = edges.iter().flat_map(|edge| [&edge.caller, &edge.callee]).map(|name| {
            let kind = if name.starts_with('<') { NodeKind::Builtin } else { NodeKind::External };
            Node { name: name.clone(), kind, module: None, location: None }
        });
        let nodes = defined.chain(named).collect();
        let (notes, note_codes, unresolved, losses, handovers, entry_points) = Default::default();
        let configuration = Configuration::of_tool(tool);
        let (run, diagnostics) =
            (RunInfo { configuration, finished: true, notes, note_codes }, self.diagnostics().to_vec());
        let version = FORMAT_VERSION;
        CallGraph::from_analysis(Analysis {
            version,
            run,
            diagnostics,
            nodes,
            edges,
            unresolved,
            losses,
            handovers,
            entry_points,
        })
    }
}

impl CallGraph {
    /// Nodes and edges may come in any order, and more than once.
    pub(crate) fn from_analysis(analysis: Analysis) -> Result<Self, Error> {
        let Analysis { run, diagnostics, mut nodes, edges, unresolved, losses, mut handovers, entry_points, .. } =
            analysis;
        nodes.order_by(|a, b| a.name.cmp(&b.name));
        nodes.dedup_by(|a, b| a.name == b.name);
        handovers.order();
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
