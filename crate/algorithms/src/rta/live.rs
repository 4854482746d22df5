//! Which functions and classes are live, and so which of CHA's edges.

use std::collections::VecDeque;
use std::rc::Rc;

use callscope_ir::Receiver;
use callscope_semantics::{Basis, CallKind, Program, Reason};
use index_vec::IndexVec;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::cha::calls::{Edge, Outgoing, Target};
use crate::cha::graph::Graph;
use crate::cha::hierarchy::Class;
use crate::cha::meanings::Meaning;
use crate::cha::outline::Method;
use crate::cha::search::{Namesakes, Search};

/// What a virtual call waits for: an instance that has a method, and is of a declared class or, with None, of any.
pub type Need = (Method, Option<Method>);

#[derive(Clone, Copy)]
pub enum Progress {
    Reached(Method),
    Instantiated(Method),
}

#[derive(Default)]
pub struct Live {
    reached: FxHashSet<Method>,
    /// Each with the first function and instruction that makes one.
    pub instantiated: IndexMap<Method, (Method, u32), FxBuildHasher>,
    /// Each with the first class that meets it.
    pub met: FxHashMap<Need, Method>,
    waiting: FxHashSet<Need>,
    worklist: VecDeque<Method>,
    /// A static method or a class method needs no instance.
    takes_instance: IndexVec<Method, bool>,
    pub progress: Vec<Progress>,
}

impl Live {
    pub fn find(graph: &mut Graph, program: &Program) -> Self {
        let mut live = Self { takes_instance: vec![false; graph.outgoing.len()].into(), ..Self::default() };
        for (scope, method) in graph.scopes(program) {
            live.takes_instance[method] = program.scope(scope).signature.receiver == Receiver::Instance;
            live.worklist.extend(program.is_root(scope).then_some(method));
        }
        let mut guessed = FxHashSet::default();
        while let Some(method) = live.worklist.pop_front() {
            let Some(outgoing) = graph.outgoing[method].as_ref().filter(|_| live.reached.insert(method)) else {
                continue;
            };
            live.progress.push(Progress::Reached(method));
            live.worklist.extend(&outgoing.links);
            for edge in &outgoing.edges {
                if let Target::Own(callee) = edge.target {
                    live.call(callee, live.need_of(edge));
                }
            }
            for guess in outgoing.guesses.iter().filter(|guess| guessed.insert(Rc::as_ptr(&guess.namesakes))) {
                guess.namesakes.functions.iter().for_each(|&callee| live.call(callee, live.need_by_name(callee)));
            }
            for creation in outgoing.creations.clone() {
                let own = [Class::Own(creation.class)];
                let classes = if creation.is_exact {
                    own.into()
                } else {
                    Vec::from_iter(graph.hierarchy.cone(own, &graph.budget))
                };
                for class in classes.into_iter().filter_map(Class::own) {
                    live.instantiate(graph, program, class, (method, creation.instruction));
                }
            }
        }
        live
    }

    fn call(&mut self, callee: Method, need: Option<Need>) {
        match need.filter(|need| !self.met.contains_key(need)) {
            Some(need) => _ = self.waiting.insert(need),
            None => self.worklist.push_back(callee),
        }
    }

    /// The methods that the class has now count, for each call whose receiver may be of that class.
    fn instantiate(&mut self, graph: &mut Graph, program: &Program, class: Method, site: (Method, u32)) {
        if self.instantiated.contains_key(&class) {
            return;
        }
        self.instantiated.insert(class, site);
        self.progress.push(Progress::Instantiated(class));
        let ancestors = graph.hierarchy.ancestors([Class::Own(class)], &graph.budget);
        let ancestors = Vec::from_iter(ancestors.into_iter().filter_map(Class::own));
        let mut resolver = graph.resolver(graph.context(program));
        let index = resolver.index;
        for &name in ancestors.iter().flat_map(|&ancestor| index.methods[ancestor].outline.members.keys()) {
            for found in resolver.dispatch(Class::Own(class), name, Search::Exact) {
                let Meaning::Function(method, _) = found else { continue };
                for need in ancestors.iter().map(|&declared| (method, Some(declared))).chain([(method, None)]) {
                    self.met.entry(need).or_insert(class);
                    self.worklist.extend(self.waiting.remove(&need).then_some(method));
                }
            }
        }
    }

    /// None for a call that has its target whatever is instantiated.
    pub fn need_of(&self, edge: &Edge) -> Option<Need> {
        match (edge.target, edge.declared) {
            (Target::Own(callee), Some(declared)) => Some((callee, Some(declared))),
            (Target::Own(callee), None) if edge.basis == Basis::Name => self.need_by_name(callee),
            _ => None,
        }
    }

    pub fn need_by_name(&self, callee: Method) -> Option<Need> {
        self.takes_instance[callee].then_some((callee, None))
    }

    /// Takes all that is not live out of CHA's graph.
    pub fn prune(&self, graph: &mut Graph) {
        let is_met = |need: Option<Need>| need.is_none_or(|need| self.met.contains_key(&need));
        let mut pruned = FxHashMap::default();
        for (method, outgoing) in graph.outgoing.iter_mut_enumerated() {
            outgoing.take_if(|_| !self.reached.contains(&method));
            let Some(outgoing) = outgoing else { continue };
            let before = resolved_sites(outgoing);
            outgoing.edges.retain(|edge| is_met(self.need_of(edge)));
            for guess in &mut outgoing.guesses {
                // The old list is kept, so that no new one gets its address.
                let (_, live) = pruned.entry(Rc::as_ptr(&guess.namesakes)).or_insert_with(|| {
                    let live = guess.namesakes.functions.iter().copied().filter(|&it| is_met(self.need_by_name(it)));
                    (guess.namesakes.clone(), Rc::new(Namesakes { functions: live.collect(), others: Vec::new() }))
                });
                guess.namesakes = Rc::clone(live);
            }
            outgoing.guesses.retain(|guess| !guess.namesakes.functions.is_empty());
            let after = resolved_sites(outgoing);
            outgoing.unresolved.extend(before.difference(&after).map(|&site| (site, Reason::NoValue)));
            outgoing.unresolved.sort_unstable();
        }
    }
}

/// Those that the text spells out as calls.
fn resolved_sites(Outgoing { edges, guesses, .. }: &Outgoing) -> FxHashSet<u32> {
    let sites =
        edges.iter().map(|it| (it.instruction, it.kind)).chain(guesses.iter().map(|it| (it.instruction, it.kind)));
    sites.filter(|&(_, kind)| kind == CallKind::Call).map(|(site, _)| site).collect()
}
