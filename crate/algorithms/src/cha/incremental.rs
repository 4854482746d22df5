//! IncCHA: the paper's Algorithm 2, in its six steps.

use callscope_ir::{Module, ScopeKind};
use callscope_semantics::layout::Placed;
use callscope_semantics::{Basis, Findings, Program};
use index_vec::IndexVec;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::calls::{Outgoing, Target};
use super::graph::Graph;
use super::hierarchy::Class;
use super::index::Context;
use super::ledger::{Item, Ledger};
use super::outline::{Method, Outline, Outliner};
use super::readers::Key;
use crate::{Edit, Incremental, Options, Sketch, Update};

#[derive(Serialize, Deserialize)]
pub struct IncCha {
    graph: Graph,
    ledger: Ledger,
    /// Weaker calls are left out of patches.
    weakest: Basis,
}

/// The paper's M_Δ, and what it changes for others.
#[derive(Default)]
struct Delta {
    /// Added, changed and removed.
    methods: Vec<Method>,
    removed: FxHashSet<Method>,
    /// The questions that now have another answer.
    keys: Vec<Key>,
}

impl Incremental for IncCha {
    fn accept(&mut self, edit: &Edit) -> Option<Update> {
        if !self.graph.is_finished() {
            return None;
        }
        let context = Context { interner: edit.interner, library: edit.library, profile: self.graph.profile };
        let mut delta = self.changed_methods(context, edit);
        self.prune_hierarchy(context, &mut delta);
        let affected = self.affected_callers(&delta);
        let pruned = self.prune_graph(&affected);
        let entries = edit
            .entries
            .map(|entries| Vec::from_iter(entries.iter().map(|&(path, scope)| self.graph.index.files[path][scope])));
        let mut pending = entries.clone().map_or(affected, |entries| [pruned, entries].concat());
        pending.retain(|method| !delta.removed.contains(method));
        let analysed = self.analyse_again(context, pending);
        // A new run has the whole budget again, and where it runs out depends on the order of work.
        if !self.graph.is_finished() {
            return None;
        }
        self.clean_up(entries);
        Some(Update { analysed, patch: self.ledger.take_patch(&self.graph.paths) })
    }

    fn findings(&mut self, program: &Program, options: &Options) -> Findings {
        self.graph.findings(program, options)
    }

    fn sketch(&self) -> Sketch<'_> {
        let Graph { paths, outgoing, index, .. } = &self.graph;
        let mut sketch = Sketch { names: paths.all(), ..Sketch::default() };
        items_of(&self.graph, outgoing.indices(), self.weakest).for_each(|item| match item {
            Item::Node(name) => sketch.nodes.push(name.index() as u32),
            Item::Edge(caller, callee) => sketch.calls.push([caller, callee].map(|end| end.index() as u32)),
        });
        for (method, outgoing) in outgoing.iter_enumerated() {
            let links = outgoing.iter().flat_map(|outgoing| &outgoing.links);
            sketch.links.extend(links.map(|&body| [method, body].map(|end| index.methods[end].name.index() as u32)));
        }
        sketch
    }

    #[cfg(not(target_family = "wasm"))]
    fn save(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("memory takes every write, and each list knows its length")
    }
}

impl IncCha {
    pub fn new(graph: Graph, weakest: Basis) -> Self {
        let mut ledger = Ledger::default();
        items_of(&graph, graph.outgoing.indices(), weakest)
            .filter(|it| matches!(it, Item::Node(_)))
            .for_each(|it| ledger.enter(it));
        Self { graph, ledger, weakest }
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn restore(state: &[u8]) -> Option<Self> {
        let mut run: Self = postcard::from_bytes(state).ok()?;
        run.graph.index.lay_out();
        Some(run)
    }

    /// Makes the ledger count the edges under the names of these methods, but for those that are `new` to the graph.
    fn enter_callers(&mut self, methods: &[Method], new: &[Method]) {
        let name = |method: Method| self.graph.index.methods[method].name;
        let names =
            FxHashSet::from_iter(methods.iter().map(|&it| name(it)).filter(|&it| self.ledger.callers.insert(it)));
        let (new, all) = (FxHashSet::from_iter(new), self.graph.outgoing.indices().take_while(|_| !names.is_empty()));
        let namesakes = all.filter(|method| names.contains(&name(*method)) && !new.contains(method));
        let edges = items_of(&self.graph, namesakes, self.weakest).filter(|item| matches!(item, Item::Edge(..)));
        edges.for_each(|edge| self.ledger.enter(edge));
    }

    /// Step 1. Compares the outlines of the edited files with their old ones, and puts them in their place.
    fn changed_methods(&mut self, context: Context, edit: &Edit) -> Delta {
        let mut delta = Delta::default();
        // A file that has another module name is another file. All go before any comes, since they may swap names.
        let index = &self.graph.index;
        let renamed = edit.changed.iter().filter(|module| {
            let old = index.files.get(&module.source.path).map(|old| &index.placed[&old[Module::BODY]]);
            old.is_some_and(|old| old.name != module.source.module || old.is_package != module.source.is_package)
        });
        let mut has_moved = false;
        for path in
            Vec::from_iter(renamed.map(|module| module.source.path.as_str()).chain(edit.removed.iter().copied()))
        {
            let Some(methods) = self.graph.index.files.remove(path) else { continue };
            has_moved |= self.graph.index.placed.swap_remove(&methods[Module::BODY]).is_some();
            methods.into_iter().for_each(|method| self.remove(method, &mut delta));
        }
        for module in edit.changed {
            let Graph { index, paths, .. } = &mut self.graph;
            let (old, first_new) =
                (index.files.remove(&module.source.path).unwrap_or_default(), index.methods.next_idx());
            let methods = index.identify(paths, module, &old.raw);
            for (&method, outline) in methods.iter().zip(Outliner::new(context, module, &methods).outlines()) {
                if method >= first_new || self.graph.index.methods[method].outline != outline {
                    self.replace(method, outline, &mut delta);
                }
            }
            let placed = Placed::of(module);
            has_moved |= self.graph.index.placed.insert(methods[Module::BODY], placed.clone()) != Some(placed);
            let kept: FxHashSet<_> = methods.iter().collect();
            old.iter().filter(|method| !kept.contains(method)).for_each(|&method| self.remove(method, &mut delta));
            self.graph.index.files.insert(module.source.path.clone(), methods);
        }
        self.graph.outgoing.resize_with(self.graph.index.methods.len(), || None);
        if has_moved {
            delta.keys.extend(self.graph.lay_out_again(context));
        }
        delta
    }

    fn remove(&mut self, method: Method, delta: &mut Delta) {
        self.replace(method, Outline::default(), delta);
        delta.removed.insert(method);
    }

    fn replace(&mut self, method: Method, outline: Outline, delta: &mut Delta) {
        let old = self.graph.index.replace(method, outline);
        let new = &self.graph.index.methods[method].outline;
        let names = old.members.keys().chain(new.members.keys().filter(|name| !old.members.contains_key(*name)));
        let changed = names.filter(|name| old.members.get(*name) != new.members.get(*name));
        delta.keys.extend(changed.map(|&name| Key::Member(method, name)));
        if old.header != new.header {
            delta.keys.push(Key::Header(method));
        }
        delta.methods.push(method);
    }

    /// Step 2. Replaces the inheritance edges that no longer hold. The paper adds the new ones in step 5, and so has to
    /// repeat steps 3 to 5; here all classes are known at once.
    fn prune_hierarchy(&mut self, context: Context, delta: &mut Delta) {
        let graph = &mut self.graph;
        let classes =
            delta.methods.iter().copied().filter(|&method| graph.index.methods[method].kind == ScopeKind::Class);
        let mut relinked = Vec::new();
        for class in graph.base_readers.of(&delta.keys, classes) {
            let bases = graph.create_ch(context, class);
            if !graph.hierarchy.has_bases(Class::Own(class), &bases) {
                relinked.push((Class::Own(class), bases));
            }
        }
        let Graph { hierarchy, budget, .. } = graph;
        let below = hierarchy.cone(relinked.iter().map(|(class, _)| *class), budget);
        delta.keys.extend(hierarchy.ancestors(below.clone(), budget).into_iter().map(Key::Lineage));
        relinked.into_iter().for_each(|(class, bases)| hierarchy.set_bases(class, bases));
        hierarchy.linearise(&below, budget);
        delta.keys.extend(hierarchy.ancestors(below, budget).into_iter().map(Key::Lineage));
        graph.searches = Default::default();
    }

    /// Step 3. The changed methods, and the callers that may now reach something else: through a changed method's
    /// super methods, by its name, or through a name that has another meaning.
    fn affected_callers(&mut self, delta: &Delta) -> Vec<Method> {
        let Graph { index, hierarchy, descriptors, call_readers, budget, .. } = &mut self.graph;
        let mut keys = delta.keys.clone();
        for key in delta.keys.iter().take_while(|_| !budget.is_exceeded()) {
            if let Key::Member(class, name) = *key
                && index.methods[class].kind == ScopeKind::Class
            {
                let receivers = hierarchy.ancestors(hierarchy.cone([Class::Own(class)], budget), budget);
                keys.extend(
                    receivers.into_iter().map(|receiver| Key::Dispatch(receiver, name)).chain([Key::Named(name)]),
                );
            }
        }
        descriptors.invalidate(&mut keys);
        call_readers.of(&keys, delta.methods.iter().copied())
    }

    /// Step 4. Removes the edges out of these methods. Returns those that were in the graph.
    fn prune_graph(&mut self, methods: &[Method]) -> Vec<Method> {
        self.enter_callers(methods, &[]);
        let mut pruned = Vec::new();
        for &method in methods {
            let Some(outgoing) = self.graph.outgoing[method].take() else { continue };
            items(&self.graph, method, &outgoing, self.weakest).for_each(|item| self.ledger.count(item, -1));
            self.graph.call_readers.forget(method);
            pruned.push(method);
        }
        pruned
    }

    /// Step 5. Analyses these methods, and all that they newly reach. Returns how many that were.
    fn analyse_again(&mut self, context: Context, methods: Vec<Method>) -> usize {
        let analysed = self.graph.reach(context, methods);
        self.enter_callers(&analysed, &analysed);
        items_of(&self.graph, analysed.iter().copied(), self.weakest).for_each(|item| self.ledger.count(item, 1));
        analysed.len()
    }

    /// Step 6. Drops what the entries no longer reach. The paper counts incoming edges, which
    /// keeps a cycle alive; this marks and sweeps. Without entries every method is a root, and nothing is swept.
    fn clean_up(&mut self, entries: Option<Vec<Method>>) {
        let Some(mut pending) = entries else { return };
        let mut is_reached: IndexVec<Method, _> = IndexVec::from_vec(vec![false; self.graph.outgoing.len()]);
        while let Some(method) = pending.pop() {
            if !std::mem::replace(&mut is_reached[method], true) {
                pending.extend(self.graph.outgoing[method].iter().flat_map(|out| out.reached().chain(out.guessed())));
            }
        }
        self.prune_graph(&Vec::from_iter(is_reached.indices().filter(|&method| !is_reached[method])));
    }
}

fn items_of(graph: &Graph, methods: impl Iterator<Item = Method>, weakest: Basis) -> impl Iterator<Item = Item> {
    methods.flat_map(move |it| graph.outgoing[it].iter().flat_map(move |outgoing| items(graph, it, outgoing, weakest)))
}

/// What a reached method puts in the graph of names: its node, its edges, and the nodes of callees without source.
fn items(graph: &Graph, caller: Method, outgoing: &Outgoing, weakest: Basis) -> impl Iterator<Item = Item> {
    let name = |method: Method| graph.index.methods[method].name;
    let calls =
        outgoing.edges.iter().filter(move |edge| edge.basis <= weakest).flat_map(move |edge| match edge.target {
            Target::Own(callee) => [Some(Item::Edge(name(caller), name(callee))), None],
            Target::Library(callee) => [Some(Item::Edge(name(caller), callee)), Some(Item::Node(callee))],
        });
    let guessed = outgoing.guessed().take_while(move |_| Basis::Name <= weakest);
    calls
        .flatten()
        .chain(guessed.map(move |callee| Item::Edge(name(caller), name(callee))))
        .chain([Item::Node(name(caller))])
}
