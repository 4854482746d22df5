//! The index of a program's graph.

use callscope_ir::{Order, Span};
use callscope_semantics::{LinkKind, ScopeId};
use rustc_hash::FxHashMap;

use super::entries::entry_points;
use super::{Definition, Index, IndexedFile, Place, Step, Survey, Way};
use crate::input::program::Program;
use crate::queries::catalogue::Catalogue;
use crate::running::graph::End;
use crate::wire::{Basis, Location};
use crate::{CallGraph, Error, Project};

impl Project {
    /// For a graph of these very files and libraries.
    #[doc(hidden)]
    pub fn survey(&self, graph: &CallGraph) -> Result<Survey, Error> {
        let program = self.program(&graph.dependencies);
        let catalogue = Catalogue::of_program(&program.code);
        let index = Index::with_entry_points(&program, &catalogue, graph)?;
        Ok(Survey { run: graph.run.clone(), unresolved: graph.unresolved.clone(), index })
    }

    #[doc(hidden)]
    pub fn line(&self, location: &Location) -> Option<String> {
        self.excerpt(location).map(|(line, _)| line.to_owned())
    }
}

impl Index {
    pub fn with_entry_points(program: &Program, catalogue: &Catalogue, graph: &CallGraph) -> Result<Self, Error> {
        Ok(Self { entry_points: entry_points(program, catalogue, graph), ..Self::new(program, catalogue, graph)? })
    }

    /// Without its entry points, which most questions do not need.
    pub fn new(program: &Program, catalogue: &Catalogue, graph: &CallGraph) -> Result<Self, Error> {
        let files = program.files.iter().enumerate().map(|(at, file)| (file.path(), at)).collect();
        let mut builder =
            Builder { program, files, scopes: program.code.project_scopes().collect(), index: Self::default() };
        builder.index.files =
            program.files.iter().map(|file| IndexedFile { path: file.path().into(), digest: None }).collect();
        let nodes = builder.add_definitions(catalogue, graph);
        builder.mark_roots(catalogue, &graph.run.configuration.entries)?;
        builder.add_calls(graph, &nodes);
        builder.add_links(graph);
        builder.drop_dead_steps();
        let mut index = builder.index;
        index.steps.order_by_key(|step| (step.from, matches!(step.way, Way::Handover(_))));
        Ok(index)
    }
}

struct Builder<'a> {
    program: &'a Program<'a>,
    files: FxHashMap<&'a str, usize>,
    /// By definition, and sorted.
    scopes: Vec<ScopeId>,
    index: Index,
}

impl Builder<'_> {
    fn definition(&self, scope: ScopeId) -> usize {
        self.scopes.partition_point(|&other| other < scope)
    }

    fn place(&self, at: &Location) -> Place {
        Place::new(self.files[&*at.file], at)
    }

    fn place_in(&self, scope: ScopeId, span: Span) -> Place {
        let file = self.files[self.program.code.module_of(scope).source.path.as_str()];
        Place::new(file, &self.program.files[file].lines.location(span))
    }

    /// Returns the first definition of each of the graph's nodes.
    fn add_definitions(&mut self, catalogue: &Catalogue, graph: &CallGraph) -> Vec<usize> {
        let new = |name, kind, parent, place| Definition { name, kind, parent, place, is_root: false };
        for (listed, &scope) in catalogue.listed.iter().zip(&self.scopes) {
            let place = self.place_in(scope, self.program.code.scope(scope).span);
            self.index.definitions.push(new(listed.name.into(), listed.kind, listed.parent, Some(place)));
        }
        let mut nodes = Vec::new();
        for (node, scope) in graph.nodes().zip(&graph.namesakes.first) {
            nodes.push(scope.map_or(self.index.definitions.len(), |scope| self.definition(scope)));
            self.index.definitions.extend(scope.is_none().then(|| new(node.name.clone(), node.kind, None, None)));
        }
        nodes
    }

    fn mark_roots(&mut self, catalogue: &Catalogue, entries: &[String]) -> Result<(), Error> {
        let code = &self.program.code;
        let is_live = |&id: &ScopeId| !code.module_of(id).is_dead(code.scope(id).span) || code.parent(id).is_none();
        let mut roots = Vec::from_iter(code.application_scopes().filter(|_| entries.is_empty()).filter(is_live));
        for entry in entries {
            for scope in catalogue.entries(entry)?.into_iter().map(|at| self.scopes[at]) {
                // An entry cannot run without its module.
                roots.extend(code.bodies_imported(scope, &code.module_of(scope).source.module).chain([scope]));
            }
        }
        for root in roots {
            let root = self.definition(root);
            self.index.definitions[root].is_root = true;
        }
        Ok(())
    }

    fn add_calls(&mut self, graph: &CallGraph, nodes: &[usize]) {
        let mut steps = Vec::new();
        let are_plain = |ends: [usize; 2]| ends.iter().all(|&node| !graph.namesakes.is_shared[node]);
        for edge in graph.edges().filter(|edge| are_plain([edge.caller, edge.callee])) {
            let (from, to, basis) = (nodes[edge.caller], nodes[edge.callee], edge.basis);
            let calls = edge.sites().map(|site| (Way::Call(site.kind), self.place(&site.location)));
            steps.extend(calls.map(|(way, place)| Step { from, to, way, basis, place }));
        }
        let names = FxHashMap::from_iter(graph.nodes().enumerate().map(|(at, node)| (&*node.name, at)));
        for handover in &graph.handovers {
            let ends = [&handover.from, &handover.to].map(|name| names[&**name]);
            if are_plain(ends) {
                let (way, place) = (Way::Handover(handover.via.clone()), self.place(&handover.location));
                steps.push(Step { from: nodes[ends[0]], to: nodes[ends[1]], way, basis: handover.basis, place });
            }
        }
        let mut of_namesakes = Vec::new();
        // A site may have thousands of callees.
        for site in graph.namesakes.steps.chunk_by(|a, b| (a.from, a.span) == (b.from, b.span)) {
            let (from, place) = (self.definition(site[0].from), self.place_in(site[0].from, site[0].span));
            of_namesakes.extend(site.iter().map(|step| {
                let to = match step.to {
                    End::Scope(scope) => self.definition(scope),
                    End::Node(node) => nodes[node],
                };
                Step { from, to, way: step.way.clone(), basis: step.basis, place }
            }));
        }
        of_namesakes
            .order_by(|a, b| (a.from, a.to, &a.way, a.place, a.basis).cmp(&(b.from, b.to, &b.way, b.place, b.basis)));
        // As in the graph, a hand-over is kept at its first place alone.
        of_namesakes.dedup_by(|a, b| {
            (a.from, a.to, &a.way) == (b.from, b.to, &b.way)
                && (a.place == b.place || matches!(a.way, Way::Handover(_)))
        });
        steps.append(&mut of_namesakes);
        self.index.steps = steps;
    }

    fn add_links(&mut self, graph: &CallGraph) {
        let code = &self.program.code;
        let written =
            code.project_scopes().flat_map(|id| code.links(id).map(move |it| (id, it.body, it.span, it.kind)));
        let mut computed = Vec::from_iter(&graph.computed_imports);
        computed.order();
        let computed = computed.into_iter().flat_map(|import| {
            let bodies = code.bodies_imported(import.importer, &import.module);
            bodies.map(|body| (import.importer, body, import.span, LinkKind::Import))
        });
        let mut known = rustc_hash::FxHashSet::default();
        for (from, to, span, kind) in written.chain(computed) {
            if from != to && !code.module_of(from).is_dead(span) && known.insert((from, to)) {
                let way = if kind == LinkKind::Class { Way::Class } else { Way::Import };
                let (place, [from, to]) = (self.place_in(from, span), [from, to].map(|end| self.definition(end)));
                self.index.steps.push(Step { from, to, way, basis: Basis::Flow, place });
            }
        }
    }

    /// The papers' algorithms find calls in the branches that no run takes.
    fn drop_dead_steps(&mut self) {
        let dead = Vec::from_iter(self.program.files.iter().enumerate().map(|(at, file)| {
            Vec::from_iter(file.module.dead.iter().map(|&span| Place::new(at, &file.lines.location(span))))
        }));
        self.index.steps.retain(|step| !dead[step.place.file()].iter().any(|dead| dead.covers_start_of(step.place)));
    }
}
