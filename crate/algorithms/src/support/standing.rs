//! What the solvers that keep their rules in a [`Graph`] have in common.

use std::collections::VecDeque;

use callscope_semantics::{At, FrameId, Rule, Solver, ValueId, Var, World, apply_to, end_round};
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Graph, News};

/// Applies some rules of a node to some of its values.
#[inline]
pub fn apply_rules<'p, S: Solver<'p>>(solver: &mut S, graph: impl Fn(&S) -> &Graph<'p>, news: Option<News>) {
    let Some(News { node, ranks, positions }) = news.filter(|news| !news.positions.is_empty()) else { return };
    for rank in ranks {
        let Some(rule) = graph(solver).watcher(node, rank) else { continue };
        positions.clone().for_each(|position| apply_to(solver, node, rule, graph(solver).nodes.values(node)[position]));
    }
}

/// Gives a node a rule, and applies that to the values so far.
#[inline]
pub fn add_rule<'p, S: Solver<'p>>(solver: &mut S, graph: impl Fn(&mut S) -> &mut Graph<'p>, node: Var, rule: Rule) {
    graph(solver).world.note(|journal| journal.watch(node, rule));
    for position in graph(solver).watch(node, rule) {
        let value = graph(solver).nodes.values(node)[position];
        apply_to(solver, node, rule, value);
    }
}

/// Starts a round, once the gates have admitted their offers: what waited for a decision goes on.
pub fn resume_postponed<'p>(solver: &mut impl Solver<'p>) {
    end_round(solver);
    let postponed = std::mem::take(&mut solver.world().postponed);
    postponed.into_iter().for_each(|work| work.resume(solver));
}

/// The rules that wait for a set to stay empty.
#[derive(Default)]
pub struct Absences(Vec<(Var, Rule)>);

impl Absences {
    pub fn push(&mut self, world: &mut World, of: Var, rule: Rule) {
        world.note(|journal| journal.watch(of, rule));
        self.0.push((of, rule));
    }

    /// Those that are due. They are chosen together, so none of them decides for another.
    pub fn take<W>(&mut self, graph: &Graph<W>) -> Vec<(Var, Rule)> {
        self.0.retain(|&(node, _)| graph.nodes.values(node).is_empty());
        // What a model lacks was never passed to it, and may supply what the project's code seems to lack.
        let of_models = Vec::from_iter(self.0.extract_if(.., |(_, rule)| graph.world.is_model_frame(rule.at().frame)));
        if of_models.is_empty() { std::mem::take(&mut self.0) } else { of_models }
    }
}

/// Returns whether there were any.
pub fn apply_absences<'p>(solver: &mut impl Solver<'p>, due: Vec<(Var, Rule)>) -> bool {
    due.iter().for_each(|&(node, rule)| apply_to(solver, node, rule, ValueId::MISSING));
    !due.is_empty()
}

/// Every object of each class.
#[derive(Default)]
pub struct Instances(FxHashMap<ValueId, Var>);

impl Instances {
    pub fn make(&mut self, graph: &mut Graph, class: ValueId, origin: At) -> ValueId {
        let object = graph.world.instance(class, Some(origin));
        if !graph.world.is_model_class(class) {
            self.add(graph, class, object);
        }
        object
    }

    /// A method that nothing calls may be called on any object of its class, or on one made outside the project.
    pub fn any(&mut self, graph: &mut Graph, class: ValueId) -> Var {
        let from_outside = graph.world.instance(class, None);
        self.add(graph, class, from_outside)
    }

    fn add(&mut self, graph: &mut Graph, class: ValueId, object: ValueId) -> Var {
        let instances = *self.0.entry(class).or_insert_with(|| graph.nodes.fresh());
        graph.add(object, instances);
        instances
    }
}

/// The frames whose instructions are yet to be read. Each is read once.
#[derive(Default)]
pub struct Unread {
    seen: FxHashSet<FrameId>,
    waiting: VecDeque<FrameId>,
}

impl Unread {
    pub fn offer(&mut self, frame: FrameId) {
        if self.seen.insert(frame) {
            self.waiting.push_back(frame);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn take(&mut self, world: &World) -> Option<FrameId> {
        self.waiting.get(2).into_iter().for_each(|&later| super::prefetch_body(world, later, 0));
        if world.policy.is_backwards { self.waiting.pop_back() } else { self.waiting.pop_front() }
    }
}
