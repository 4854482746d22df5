//! The points-to graph, and the worklist that solves its inclusion constraints.
//!
//! PoTo's five statements are: new (`add`), copy (`flow`), and field write, field read and call, which are rules
//! (`each`) since they depend on what their receiver points to.

use callscope_ir::{Temp, Variable};
use callscope_semantics::{At, Findings, FrameId, Place, Rule, Shared, Solver, Update, ValueId, Var, World, execute};
use rustc_hash::FxHashMap;

use super::hybrid::Hybrid;
use crate::support::entries::FromEntries;
use crate::support::graph::Graph;
use crate::support::standing::{Absences, Unread, apply_absences, apply_rules, resume_postponed};

pub struct PointsTo<'p> {
    graph: Graph<'p>,
    /// Functions that have become reachable, and whose constraints are still to be added.
    reachable: Unread,
    absences: Absences,
    /// Every object of each class.
    instances: FxHashMap<ValueId, Var>,
    hybrid: Option<Hybrid<'p>>,
}

impl<'p> PointsTo<'p> {
    pub fn new(world: World<'p>, hybrid: Option<Hybrid<'p>>) -> Self {
        Self {
            graph: Graph::new(world),
            reachable: Unread::default(),
            absences: Absences::default(),
            instances: FxHashMap::default(),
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

    fn instances_of(&mut self, class: ValueId) -> Var {
        *self.instances.entry(class).or_insert_with(|| self.graph.nodes.fresh())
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
}

impl<'p> Solver<'p> for PointsTo<'p> {
    fn world(&mut self) -> &mut World<'p> {
        &mut self.graph.world
    }

    fn fresh(&mut self) -> Var {
        self.graph.nodes.fresh()
    }

    fn shared(&mut self, work: Shared) -> (Var, bool) {
        self.graph.nodes.shared(work)
    }

    fn keep(&mut self, work: Shared, set: Var) {
        self.graph.nodes.keep(work, set);
    }

    fn add(&mut self, value: ValueId, to: Var) {
        self.graph.add(value, to);
    }

    fn flow(&mut self, from: Var, to: Var) {
        self.graph.flow(from, to);
    }

    fn each(&mut self, of: Var, rule: Rule) {
        self.graph.world.note(|journal| journal.watch(of, rule));
        let so_far = self.graph.watch(of, rule);
        apply_rules(self, |this| &this.graph, so_far);
    }

    fn if_empty(&mut self, of: Var, rule: Rule) {
        self.absences.push(&mut self.graph.world, of, rule);
    }

    fn read(&mut self, place: Place) -> Var {
        self.graph.nodes.of(&mut self.graph.world, place)
    }

    fn write(&mut self, place: Place, from: Var, _: Update) {
        let to = self.read(place);
        self.flow(from, to);
    }

    fn output(&mut self, frame: FrameId, temp: Temp) -> Var {
        self.read(Place::Temp(frame, temp))
    }

    fn allocate(&mut self, class: ValueId, at: At) -> ValueId {
        let object = self.graph.world.instance(class, Some(at));
        if !self.graph.world.is_model_class(class) {
            let instances = self.instances_of(class);
            self.add(object, instances);
        }
        object
    }

    /// A method that nothing calls may be called on any object of its class, or on one made outside the project.
    fn any_instance(&mut self, class: ValueId) -> Var {
        let (from_outside, instances) = (self.graph.world.instance(class, None), self.instances_of(class));
        self.add(from_outside, instances);
        instances
    }

    /// Actuals flow to formals, and the return variable to the left side of the call.
    fn invoke(&mut self, frame: FrameId, arguments: &[(Variable, Var)], result: Var) {
        self.reachable.offer(frame);
        for &(formal, actual) in arguments {
            self.write(Place::Variable(frame, formal), actual, Update::Add);
        }
        let returned = self.read(Place::Return(frame));
        self.flow(returned, result);
    }
}
