//! From an algorithm's findings to named nodes, located sites and merged edges.

use std::sync::Arc;

use callscope_ir::{ScopeKind, Span};
use callscope_semantics::{self as semantics, Callee, Findings, ScopeId};
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;

use super::{CallGraph, SiteIndexes};
use crate::project::Program;
use crate::wire::{CallKind, Configuration, Node, NodeKind, RunInfo, Site, UnresolvedCall};

/// The characters of an unresolved call's text that are kept.
const LONGEST_TEXT: usize = 56;

impl CallGraph {
    pub(crate) fn new(program: &Program, configuration: Configuration, findings: Findings) -> Self {
        let mut builder = Builder::new(program);
        builder.add_nodes(&findings);
        let sites = builder.add_edges(&findings);
        Self {
            unresolved: builder.unresolved(&findings),
            run: RunInfo { configuration, finished: findings.finished, notes: findings.notes },
            diagnostics: program.project.diagnostics().to_vec(),
            graph: builder.graph,
            sites,
        }
    }
}

struct Builder<'a> {
    program: &'a Program<'a>,
    graph: DiGraph<Node, SiteIndexes>,
    /// Each scope's node, and its file's place in the project.
    scopes: FxHashMap<ScopeId, (NodeIndex, usize)>,
    library: FxHashMap<usize, NodeIndex>,
}

impl<'a> Builder<'a> {
    fn new(program: &'a Program<'a>) -> Self {
        Self { program, graph: DiGraph::new(), scopes: FxHashMap::default(), library: FxHashMap::default() }
    }

    /// Every scope of the project is a node. A library's name is one only if it is called.
    fn add_nodes(&mut self, findings: &Findings) {
        let Program { project, code } = self.program;
        let mut is_called = vec![false; findings.library_names.len()];
        for call in &findings.calls {
            if let Callee::Library(index) = call.callee {
                is_called[index] = true;
            }
        }
        let library = (findings.library_names.iter().enumerate())
            .filter(|(index, _)| is_called[*index])
            .map(|(index, name)| (name.as_str(), Callee::Library(index)));
        let scopes = code.project_scopes().map(|id| (code.scope(id).qualified_name.as_str(), Callee::Project(id)));
        // The first with a name describes its node: a function before a module or class, which is never a callee.
        let precedence = |callee: &Callee| match *callee {
            Callee::Project(id) => {
                let scope = code.scope(id);
                (false, !scope.kind.is_callable(), code.module_of(id).source.path.as_str(), scope.span)
            }
            Callee::Library(_) => (true, true, "", Span::default()),
        };
        let mut named: Vec<_> = scopes.chain(library).collect();
        named.sort_unstable_by(|a, b| a.0.cmp(b.0).then_with(|| precedence(&a.1).cmp(&precedence(&b.1))));

        let modules: Vec<Arc<str>> = project.files().iter().map(|file| file.module.source.module[..].into()).collect();
        for namesakes in named.chunk_by(|a, b| a.0 == b.0) {
            let name = namesakes[0].0;
            let kind = if name.starts_with('<') { NodeKind::Builtin } else { NodeKind::External };
            let index = self.graph.add_node(Node { name: name.into(), kind, module: None, location: None });
            for (_, callee) in namesakes {
                match *callee {
                    Callee::Library(name) => _ = self.library.insert(name, index),
                    Callee::Project(id) => {
                        let file = project.file_index(&code.module_of(id).source.path).expect("it is the project's");
                        self.scopes.insert(id, (index, file));
                        let node = &mut self.graph[index];
                        if node.location.is_none() {
                            node.kind = node_kind(code.scope(id).kind);
                            node.module = Some(modules[file].clone());
                            node.location = Some(project.files()[file].lines.location(code.scope(id).span));
                        }
                    }
                }
            }
        }
    }

    /// Returns the sites that the edges point to.
    fn add_edges(&mut self, findings: &Findings) -> Vec<Site> {
        let calls = findings.calls.iter().map(|call| {
            let (caller, file) = self.scopes[&call.caller];
            let callee = match call.callee {
                Callee::Project(scope) => self.scopes[&scope].0,
                Callee::Library(name) => self.library[&name],
            };
            ((file, call.span, call_kind(call.kind)), caller, callee)
        });
        let mut calls: Vec<_> = calls.collect();
        calls.sort_unstable();
        calls.dedup();

        let mut sites = Vec::new();
        let mut links = Vec::with_capacity(calls.len());
        for at_site in calls.chunk_by(|a, b| a.0 == b.0) {
            let (file, span, kind) = at_site[0].0;
            links.extend(at_site.iter().map(|&(_, caller, callee)| ((caller, callee), sites.len() as u32)));
            sites.push(Site { location: self.program.project.files()[file].lines.location(span), kind });
        }
        links.sort_unstable();
        for edge in links.chunk_by(|a, b| a.0 == b.0) {
            let (caller, callee) = edge[0].0;
            self.graph.add_edge(caller, callee, edge.iter().map(|&(_, site)| site).collect());
        }
        sites
    }

    fn unresolved(&self, findings: &Findings) -> Vec<UnresolvedCall> {
        let key = |call: &&semantics::Unresolved| {
            let (caller, file) = self.scopes[&call.caller];
            (file, call.span, caller, call.reason.id())
        };
        let mut calls: Vec<_> = findings.unresolved.iter().collect();
        calls.sort_by_cached_key(key);
        calls.dedup_by_key(|call| key(call));
        let describe = |call: &semantics::Unresolved| {
            let (caller, file) = self.scopes[&call.caller];
            let file = &self.program.project.files()[file];
            UnresolvedCall {
                caller: self.graph[caller].name.clone(),
                text: one_line(file.text().get(call.span.start as usize..call.span.end as usize).unwrap_or_default()),
                reason: call.reason.id().to_owned(),
                explanation: call.reason.to_string(),
                location: file.lines.location(call.span),
            }
        };
        calls.into_iter().map(describe).collect()
    }
}

fn one_line(source: &str) -> String {
    let mut characters = source.split_whitespace().flat_map(|word| [' '].into_iter().chain(word.chars())).skip(1);
    let mut text: String = characters.by_ref().take(LONGEST_TEXT).collect();
    if characters.next().is_some() {
        text.pop();
        text.push('…');
    }
    text
}

fn node_kind(kind: ScopeKind) -> NodeKind {
    match kind {
        ScopeKind::Module => NodeKind::Module,
        ScopeKind::Class => NodeKind::Class,
        ScopeKind::Function | ScopeKind::Lambda => NodeKind::Function,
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
