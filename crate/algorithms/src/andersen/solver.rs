//! The points-to graph, and the worklist that solves its inclusion constraints.
//!
//! PoTo's five statements are: new (`add`), copy (`flow`), and field write, field read and call, which are rules
//! (`each`) since they depend on what their receiver points to.

use callscope_ir::{Temp, Variable};
use callscope_semantics::{
    At, Findings, FrameId, Invocation, Place, Rule, ScopeId, Shared, Solver, Update, ValueId, Var, World, execute,
    seed, seed_closure,
};

use super::hybrid::Hybrid;
use crate::support::context_policy::{Context, Contexts};
use crate::support::entries::FromEntries;
use crate::support::graph::Graph;
use crate::support::plumbing::standing_plumbing;
use crate::support::standing::{Absences, Instances, Unread, apply_absences, apply_rules, resume_postponed};

pub struct PointsTo<'p> {
    graph: Graph<'p>,
    /// Functions that have become reachable, and whose constraints are still to be added.
    reachable: Unread,
    absences: Absences,
    instances: Instances,
    /// None for the context-insensitive analysis.
    contexts: Option<Contexts>,
    hybrid: Option<Hybrid<'p>>,
}

impl<'p> PointsTo<'p> {
    pub fn new(world: World<'p>, contexts: Option<Contexts>, hybrid: Option<Hybrid<'p>>) -> Self {
        let mut graph = Graph::new(world);
        graph.skips_unused &= hybrid.is_none();
        Self {
            graph,
            reachable: Unread::default(),
            absences: Absences::default(),
            instances: Instances::default(),
            contexts,
            hybrid,
        }
    }

    pub fn into_findings(self, reports_bindings: bool) -> Findings {
        let Self { graph: Graph { mut world, nodes, .. }, mut hybrid, .. } = self;
        if let Some(hybrid) = &mut hybrid {
            hybrid.type_names(&mut world);
        }
        if reports_bindings {
            nodes.report_bindings(&mut world);
        }
        let mut findings = world.into_findings();
        hybrid.into_iter().for_each(|hybrid| hybrid.report(&mut findings));
        findings
    }

    fn add_constraints(&mut self, frame: FrameId) {
        for instruction in 0..self.graph.world.scope(frame).instructions.len() as u32 {
            let at = At { frame, instruction };
            if let Some(hybrid) = &mut self.hybrid {
                hybrid.watch(&mut self.graph, at);
            }
            execute(self, at);
        }
    }
}

impl<'p> FromEntries<'p> for PointsTo<'p> {
    fn settle(&mut self) {
        while !self.graph.world.is_out_of_steps() {
            if let Some(frame) = self.reachable.take(&self.graph.world) {
                self.add_constraints(frame);
            } else if let Some(difference) = self.graph.propagate() {
                self.hybrid.iter_mut().for_each(|hybrid| hybrid.has_grown(difference.node));
                apply_rules(self, |this| &this.graph, Some(difference));
            } else if self.graph.has_work() {
                self.graph.admit_offers();
                resume_postponed(self);
            } else if !self.hybrid.as_mut().is_some_and(|hybrid| hybrid.evaluate(&mut self.graph)) {
                break;
            }
        }
    }

    fn settle_absences(&mut self) {
        while self.hybrid.as_mut().is_some_and(|hybrid| hybrid.release_untried(&mut self.graph)) {
            self.settle();
        }
        while let due = self.absences.take(&self.graph)
            && apply_absences(self, due)
        {
            self.settle();
        }
    }

    /// With contexts, a nested function has a closure for each frame of the function around it.
    fn enter(&mut self, function: ScopeId) {
        let closures = self.graph.world.defined_by(function).to_vec();
        if self.contexts.is_none() || closures.is_empty() {
            return seed(self, function);
        }
        closures.into_iter().for_each(|closure| seed_closure(self, closure));
    }
}

impl<'p> Solver<'p> for PointsTo<'p> {
    standing_plumbing!();

    fn read(&mut self, place: Place) -> Var {
        self.graph.nodes.of(&mut self.graph.world, place)
    }

    fn allocate(&mut self, class: ValueId, at: At) -> ValueId {
        let origin = self.contexts.as_mut().map_or(at, |contexts| contexts.policy.origin(&mut self.graph.world, at));
        self.instances.make(&mut self.graph, class, origin)
    }

    fn frame_for_call(&mut self, Invocation { function, parent, receiver, at, .. }: Invocation) -> Option<FrameId> {
        let world = &mut self.graph.world;
        match self.contexts.as_mut().filter(|_| !world.program.is_model(function)) {
            Some(contexts) => {
                contexts.select(world, Context { function, parent, receiver, call: Some(at), name: None })
            }
            None => Some(world.frame_for_call(function, parent, at)),
        }
    }
}
