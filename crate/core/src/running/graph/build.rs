//! From an algorithm's findings to named nodes and unresolved calls.

use std::sync::Arc;

use callscope_ir::{Module, Order, ScopeKind, Span};
use callscope_semantics::{self as semantics, Callee, Findings, Limit, Note, ScopeId};
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashSet;

use super::{CallGraph, Calls, Namesakes};
use crate::input::program::Program;
use crate::output::export::count;
use crate::running::extent::Extent;
use crate::wire::{Basis, Configuration, DoubtfulSite, Loss, Node, NodeKind, RunInfo, UnresolvedCall};

/// The characters of an unresolved call's text that are kept.
const LONGEST_TEXT: usize = 56;

impl CallGraph {
    pub(crate) fn new(
        program: &Program,
        configuration: Configuration,
        mut findings: Findings,
        extent: &Extent,
    ) -> Self {
        extent.sweep(&mut findings);
        let is_weak = |call: &mut semantics::Call| basis(call.basis) > configuration.basis;
        let mut weak: Vec<_> = findings.calls.extract_if(.., is_weak).collect();
        findings.handovers.retain(|handover| basis(handover.basis) <= configuration.basis);
        if Basis::Name > configuration.basis {
            // Only their sites matter now, so one call stands for each.
            weak.extend(findings.guesses.drain(..).filter_map(|guess| guess.calls().next()));
        }
        let mut builder = Builder::new(program, &findings);
        builder.add_nodes(&findings, &weak, extent);
        let mut emptied = Vec::new();
        if let Some(grounds) = configuration.basis.weaker().filter(|_| !weak.is_empty()) {
            let site = |call: &semantics::Call| (call.caller, call.span, call.kind);
            let touched: FxHashSet<_> = weak.iter().map(site).collect();
            let kept: FxHashSet<_> = findings.calls.iter().map(site).collect();
            let explanation = format!("each callee rests on {grounds}, and was filtered out");
            for &(caller, span, _) in touched.difference(&kept) {
                emptied.push(builder.unresolved(caller, span, "filtered", explanation.clone()));
            }
            let places = count(touched.len(), "call site");
            findings
                .notes
                .push(Note::new("filtered", format!("callees that rest on {grounds} were filtered out at {places}")));
        }
        let (sites, site_indexes) = builder.add_edges(&findings);
        builder.add_steps_of_namesakes(&findings);
        let dependencies = program.files.iter().filter(|file| file.module.is_dependency);
        let mut diagnostics = program.project.diagnostics().to_vec();
        diagnostics.extend(dependencies.clone().flat_map(|file| file.diagnostics()));
        Self {
            unresolved: builder.all_unresolved(&findings, emptied),
            losses: findings.losses.iter().map(|(&limit, loss)| describe_loss(program, limit, loss)).collect(),
            handovers: builder.handovers(&findings),
            entry_points: builder.entry_points(&findings),
            run: RunInfo::new(configuration, &findings),
            diagnostics,
            dependencies: dependencies.map(|file| file.module.source.module.clone()).collect(),
            computed_imports: findings.computed_imports,
            types: Vec::new(),
            questions: findings.questions,
            namesakes: builder.namesakes,
            lambdas: program.files.iter().flat_map(|file| file.lambdas()).collect(),
            is_grouped: false,
            graph: builder.graph,
            sites,
            site_indexes,
        }
    }
}

pub(super) struct Builder<'a> {
    pub program: &'a Program<'a>,
    pub graph: DiGraph<Node, Calls>,
    /// By scope, for those that have a node: the node, and its file's place in the project.
    pub scopes: Vec<(NodeIndex, u32)>,
    /// By library name, for those that are called.
    pub library: Vec<NodeIndex>,
    pub namesakes: Namesakes,
}

impl<'a> Builder<'a> {
    fn new(program: &'a Program<'a>, findings: &Findings) -> Self {
        let scopes = vec![(NodeIndex::end(), 0); program.code.scope_count()];
        let library = vec![NodeIndex::end(); findings.library_names.len()];
        Self { program, graph: DiGraph::new(), scopes, library, namesakes: Namesakes::default() }
    }

    /// Each reached scope of the application is a node. Other code is one only if it calls or is called, or in a hand-over.
    fn add_nodes(&mut self, findings: &Findings, weak: &[semantics::Call], extent: &Extent) {
        let Program { files, code, .. } = self.program;
        let mut is_called = vec![false; findings.library_names.len()];
        let mut is_node = vec![false; code.scope_count()];
        code.application_scopes().for_each(|id| is_node[id.index()] = extent.has(id));
        let callers = findings.calls.iter().chain(weak).map(|call| call.caller);
        let callers = callers.chain(findings.guesses.iter().map(|guess| guess.caller));
        callers.chain(findings.unresolved.iter().map(|call| call.caller)).for_each(|id| is_node[id.index()] = true);
        let ends = findings.handovers.iter().flat_map(|handover| [handover.from, handover.to]);
        ends.for_each(|id| is_node[id.index()] = true);
        findings.all_calls().for_each(|call| match call.callee {
            Callee::Library(index) => is_called[index as usize] = true,
            Callee::Project(id) => is_node[id.index()] = true,
        });
        let library = (findings.library_names.iter().enumerate())
            .filter(|(index, _)| is_called[*index])
            .map(|(index, name)| (name.as_str(), Callee::Library(index as u32)));
        let scopes = code.project_scopes().filter(|id| is_node[id.index()]);
        let scopes = scopes.map(|id| (code.scope(id).qualified_name.as_str(), Callee::Project(id)));
        // The first with a name describes its node: a function before a module or class, which is never a callee.
        let precedence = |callee: &Callee| match *callee {
            Callee::Project(id) => {
                let scope = code.scope(id);
                (false, !scope.kind.is_callable(), code.module_of(id).source.path.as_str(), scope.span)
            }
            Callee::Library(_) => (true, true, "", Span::default()),
        };
        let mut named: Vec<_> = scopes.chain(library).collect();
        named.order_by(|a, b| a.0.cmp(b.0).then_with(|| precedence(&a.1).cmp(&precedence(&b.1))));

        let modules: Vec<Arc<str>> = files.iter().map(|file| file.module.source.module[..].into()).collect();
        let mut file_of_body = vec![0; code.scope_count()];
        code.module_bodies().for_each(|body| file_of_body[body.index()] = self.program.file_of(body));
        self.graph.reserve_exact_nodes(named.len());
        for namesakes in named.chunk_by(|a, b| a.0 == b.0) {
            let name = namesakes[0].0;
            let kind = if name.starts_with('<') { NodeKind::Builtin } else { NodeKind::External };
            let index = self.graph.add_node(Node { name: name.into(), kind, module: None, location: None });
            let mut scopes = namesakes.iter().filter_map(|(_, callee)| match *callee {
                Callee::Project(id) => Some(id),
                Callee::Library(_) => None,
            });
            self.namesakes.first.push(scopes.next());
            self.namesakes.is_shared.push(scopes.next().is_some());
            for (_, callee) in namesakes {
                match *callee {
                    Callee::Library(name) => self.library[name as usize] = index,
                    Callee::Project(id) => {
                        let file = file_of_body[code.scope_beside(id, Module::BODY).index()];
                        self.scopes[id.index()] = (index, file as u32);
                        let node = &mut self.graph[index];
                        if node.location.is_none() {
                            node.kind = node_kind(code.scope(id).kind);
                            node.module = Some(modules[file].clone());
                            node.location = Some(files[file].lines.location(code.scope(id).span));
                        }
                    }
                }
            }
        }
    }

    /// The algorithm's own, and those that the filter has `emptied`.
    fn all_unresolved(&self, findings: &Findings, emptied: Vec<UnresolvedCall>) -> Vec<UnresolvedCall> {
        let own = (findings.unresolved.iter())
            .map(|call| self.unresolved(call.caller, call.span, call.reason.id(), call.reason.to_string()));
        let mut calls: Vec<_> = own.chain(emptied).collect();
        calls.order_by(|a, b| (&a.location, &a.caller, &a.reason).cmp(&(&b.location, &b.caller, &b.reason)));
        calls.dedup();
        calls
    }

    fn unresolved(&self, caller: ScopeId, span: Span, reason: &str, explanation: String) -> UnresolvedCall {
        let (caller, file) = self.scopes[caller.index()];
        let file = self.program.files[file as usize];
        UnresolvedCall {
            caller: self.graph[caller].name.clone(),
            text: one_line(file.text().get(span.start as usize..span.end as usize).unwrap_or_default()),
            reason: reason.to_owned(),
            explanation,
            location: file.lines.location(span),
        }
    }
}

impl RunInfo {
    pub(crate) fn new(configuration: Configuration, findings: &Findings) -> Self {
        let (note_codes, notes) = findings.notes.iter().map(|note| (note.code.to_owned(), note.text.clone())).unzip();
        Self { configuration, finished: findings.finished, notes, note_codes }
    }
}

fn describe_loss(program: &Program, limit: Limit, loss: &semantics::Loss) -> Loss {
    let places = Vec::from_iter(loss.sites.iter().copied());
    let mut sites = Vec::with_capacity(places.len());
    for own in places.chunk_by(|a, b| a.0 == b.0) {
        let (file, caller) = (program.file_of(own[0].0), Arc::from(&program.code.scope(own[0].0).qualified_name[..]));
        sites.extend(own.iter().map(|&(_, span)| (file, span, Arc::<str>::clone(&caller))));
    }
    sites.order();
    let describe = |(file, span, caller): (usize, Span, _)| DoubtfulSite {
        caller,
        text: one_line(program.files[file].text().get(span.start as usize..span.end as usize).unwrap_or_default()),
        location: program.files[file].lines.location(span),
    };
    let sites = sites.into_iter().map(describe).collect();
    Loss { code: limit.code().to_owned(), limit: loss.size, explanation: limit.to_string(), sites }
}

pub(crate) fn one_line(source: &str) -> String {
    let mut text = String::with_capacity(source.len().min(2 * LONGEST_TEXT));
    for word in source.split_whitespace() {
        text.extend([if text.is_empty() { "" } else { " " }, word]);
        if text.len() > LONGEST_TEXT && text.chars().count() > LONGEST_TEXT {
            text.truncate(text.char_indices().nth(LONGEST_TEXT - 1).map_or(0, |(end, _)| end));
            return text + "…";
        }
    }
    text
}

pub(crate) fn node_kind(kind: ScopeKind) -> NodeKind {
    match kind {
        ScopeKind::Module => NodeKind::Module,
        ScopeKind::Class => NodeKind::Class,
        ScopeKind::Function | ScopeKind::Lambda => NodeKind::Function,
    }
}

pub(super) fn basis(basis: semantics::Basis) -> Basis {
    match basis {
        semantics::Basis::Flow => Basis::Flow,
        semantics::Basis::Annotation => Basis::Annotation,
        semantics::Basis::Name => Basis::Name,
    }
}
