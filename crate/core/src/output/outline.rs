//! A call graph cut down to what a reader can take in.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::output::export::count;
use crate::queries::catalogue::is_within;
use crate::queries::names::completed;
use crate::queries::target::spelling;
use crate::wire::{Analysis, Edge, Location, Node, NodeKind};
use crate::{CallGraph, Error, LIBRARY_PREFIX};

/// How many calls away from a focus a graph goes, unless it is told.
pub const DEFAULT_DEPTH: u32 = 2;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Hidden {
    pub builtins: bool,
    pub libraries: bool,
}

impl Hidden {
    pub(crate) fn has(self, kind: NodeKind, location: Option<&Location>) -> bool {
        match kind {
            NodeKind::Builtin => self.builtins,
            _ => self.libraries && location.is_none_or(|location| location.file.starts_with(LIBRARY_PREFIX)),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Grouping {
    Module,
    Class,
}

/// Its steps are taken in this order.
#[derive(Default, PartialEq)]
pub struct Outline {
    pub hidden: Hidden,
    /// A module or a class stands for all that is in it.
    pub focus: Vec<String>,
    /// From the focus, or else from what nothing calls.
    pub depth: Option<u32>,
    pub grouping: Option<Grouping>,
}

impl CallGraph {
    /// Fails if a focus names nothing.
    #[doc(hidden)]
    pub fn outlined(&self, outline: &Outline) -> Result<Self, Error> {
        let mut analysis = self.to_analysis();
        let focus = outline.focus.iter().map(|typed| named(&analysis.nodes, typed)).collect::<Result<Vec<_>, _>>()?;
        let focus = BTreeSet::from_iter(focus.into_iter().flatten());
        let is_shown =
            |node: &&Node| !outline.hidden.has(node.kind, node.location.as_ref()) || focus.contains(&node.name);
        let shown = analysis.nodes.iter().filter(is_shown).map(|node| node.name.clone()).collect();
        keep(&mut analysis, &shown);
        if !focus.is_empty() || outline.depth.is_some() {
            let near = near(&analysis, focus, outline.depth.unwrap_or(DEFAULT_DEPTH));
            keep(&mut analysis, &near);
        }
        outline.grouping.into_iter().for_each(|grouping| group(&mut analysis, grouping));
        let (nodes, edges) = (count(self.nodes().count(), "node"), count(self.calls().len(), "edge"));
        analysis.run.notes.push(format!("this is an outline of a graph of {nodes} and {edges}"));
        analysis.run.note_codes.push("outline".to_owned());
        let mut graph = Self::from_analysis(analysis)?;
        graph.is_grouped = outline.grouping.is_some();
        Ok(graph)
    }
}

fn named(nodes: &[Node], typed: &str) -> Result<Vec<Arc<str>>, Error> {
    let outer = nodes.iter().flat_map(|node| node.name.match_indices('.').map(|(dot, _)| &node.name[..dot]));
    let whole = completed(&spelling(typed), "focus", nodes.iter().map(|node| &*node.name).chain(outer))?;
    Ok(nodes.iter().filter(|node| is_within(&node.name, &whole)).map(|node| node.name.clone()).collect())
}

fn keep(analysis: &mut Analysis, names: &BTreeSet<Arc<str>>) {
    analysis.nodes.retain(|node| names.contains(&node.name));
    analysis.edges.retain(|edge| names.contains(&edge.caller) && names.contains(&edge.callee));
    analysis.handovers.retain(|handover| names.contains(&handover.from) && names.contains(&handover.to));
    analysis.unresolved.retain(|call| names.contains(&call.caller));
    analysis.entry_points.retain(|entry| names.contains(&entry.name));
    analysis.losses.iter_mut().for_each(|loss| loss.sites.retain(|site| names.contains(&site.caller)));
}

/// The focus, its callers and theirs, and its callees and theirs.
fn near(analysis: &Analysis, mut focus: BTreeSet<Arc<str>>, depth: u32) -> BTreeSet<Arc<str>> {
    if focus.is_empty() {
        let called =
            BTreeSet::from_iter(analysis.edges.iter().filter(|it| it.caller != it.callee).map(|it| &it.callee));
        focus.extend(analysis.nodes.iter().map(|node| &node.name).filter(|name| !called.contains(name)).cloned());
    }
    let spread = |ends: fn(&Edge) -> (&Arc<str>, &Arc<str>)| {
        let mut found = focus.clone();
        for _ in 0..depth {
            let steps =
                analysis.edges.iter().map(ends).filter(|(from, to)| found.contains(*from) && !found.contains(*to));
            match Vec::from_iter(steps.map(|(_, to)| to.clone())) {
                next if next.is_empty() => break,
                next => found.extend(next),
            }
        }
        found
    };
    &spread(|edge| (&edge.caller, &edge.callee)) | &spread(|edge| (&edge.callee, &edge.caller))
}

/// Each group becomes one node, and the calls within it are left out.
fn group(analysis: &mut Analysis, grouping: Grouping) {
    let nodes = BTreeMap::from_iter(analysis.nodes.iter().map(|node| (&*node.name, node)));
    let group_of = |node: &Node| {
        let Some(module) = &node.module else {
            let package = if node.kind == NodeKind::Builtin {
                "<builtin>"
            } else {
                node.name.split('.').next().unwrap_or_default()
            };
            return Node { name: package.into(), ..node.clone() };
        };
        // The outermost definition around it is a class, unless the graph says otherwise.
        let inner = node.name.strip_prefix(&**module).and_then(|inner| inner.strip_prefix('.')).unwrap_or_default();
        let outermost = format!("{module}.{}", inner.split('.').next().unwrap_or_default());
        let is_class = nodes.get(&*outermost).map_or(inner.contains('.'), |known| known.kind == NodeKind::Class);
        let (name, kind) = match grouping == Grouping::Class && is_class {
            true => (outermost.into(), NodeKind::Class),
            false => (module.clone(), NodeKind::Module),
        };
        let location = nodes.get(&*name).map_or(node, |known| known).location.clone();
        Node { name, kind, module: Some(module.clone()), location }
    };
    let groups = BTreeMap::from_iter(analysis.nodes.iter().map(|node| (node.name.clone(), group_of(node))));
    for edge in &mut analysis.edges {
        (edge.caller, edge.callee) = (groups[&edge.caller].name.clone(), groups[&edge.callee].name.clone());
    }
    analysis.edges.retain(|edge| edge.caller != edge.callee);
    analysis.nodes = groups.into_values().collect();
    (analysis.unresolved, analysis.handovers, analysis.entry_points, analysis.losses) = Default::default();
}
