//! The points-to graph, and the worklist that solves its inclusion constraints.
//!
//! PoTo's five statements are: new (`add`), copy (`flow`), and field write, field read and call, which are rules
//! (`each`) since they depend on what their receiver points to.

use std::collections::VecDeque;
use std::ops::Range;

use callscope_ir::{Temp, Variable};
use callscope_semantics::{
    At, Findings, FrameId, Place, Rule, Shared, Solver, Update, ValueId, Var, World, apply_to, execute,
};

use rustc_hash::FxHashMap;

use super::hybrid::Hybrid;
use crate::support::edges::Sending;
use crate::support::entries::FromEntries;
use crate::support::nodes::{Nodes, Unread};
use crate::support::rules::Rules;

pub struct PointsTo<'p> {
    world: World<'p>,
    nodes: Nodes,
    rules: Rules,
    /// The nodes with objects that have not been passed on.
    worklist: VecDeque<Var>,
    /// Functions that have become reachable, and whose constraints are still to be added.
    reachable: Unread,
    absences: VecDeque<(Var, Rule)>,
    /// Every object of each class.
    instances: FxHashMap<ValueId, Var>,
    hybrid: Option<Hybrid<'p>>,
}

impl<'p> PointsTo<'p> {
    pub fn new(world: World<'p>, hybrid: Option<Hybrid<'p>>) -> Self {
        Self {
            // Hybrid evaluation must see each value arrive.
            nodes: Nodes::new(&world, world.policy.widen_above, world.policy.takes_shortcuts && hybrid.is_none()),
            rules: Rules::new(&world),
            world,
            worklist: VecDeque::new(),
            reachable: Unread::default(),
            absences: VecDeque::new(),
            instances: FxHashMap::default(),
            hybrid,
        }
    }

    pub fn into_findings(mut self, reports_bindings: bool) -> Findings {
        if let Some(hybrid) = &mut self.hybrid {
            hybrid.type_names(&mut self.world);
        }
        if reports_bindings {
            self.nodes.report_bindings(&mut self.world);
        }
        let mut findings = self.world.into_findings();
        self.hybrid.into_iter().for_each(|hybrid| hybrid.report(&mut findings));
        findings
    }

    fn add_constraints(&mut self, frame: FrameId) {
        for instruction in 0..self.world.scope(frame).instructions.len() as u32 {
            let at = At { frame, instruction };
            if let Some(hybrid) = &mut self.hybrid {
                hybrid.watch(&mut self.world, &mut self.nodes, at);
            }
            execute(self, at);
        }
    }

    /// Passes on only what a node has gained. Edges and rules that are added meanwhile catch up by themselves.
    fn propagate(&mut self, node: Var) {
        self.hybrid.iter_mut().for_each(|hybrid| hybrid.has_grown(node));
        let difference = self.nodes.take_news(node);
        let (successors, rules) = (self.nodes.successors(node).len(), self.nodes.rules(node).len());
        (0..successors).for_each(|edge| self.send(node, edge, difference.clone()));
        (0..rules).for_each(|rank| self.apply_rule(node, rank, difference.clone()));
    }

    fn apply_rule(&mut self, node: Var, rank: usize, positions: Range<usize>) {
        let rule = self.rules.get(self.nodes.rules(node)[rank]);
        let positions = self.nodes.spread_to(&mut self.world, node, rank, positions);
        positions.for_each(|position| apply_to(self, node, rule, self.nodes.values(node)[position]));
    }

    /// Returns whether there were any.
    fn add_all(&mut self, objects: Option<Vec<(ValueId, Var)>>) -> bool {
        objects.iter().flatten().for_each(|&(object, node)| self.add(object, node));
        objects.is_some_and(|objects| !objects.is_empty())
    }

    fn instances_of(&mut self, class: ValueId) -> Var {
        *self.instances.entry(class).or_insert_with(|| self.nodes.fresh())
    }
}

impl<'p> FromEntries<'p> for PointsTo<'p> {
    fn settle(&mut self) {
        while !self.world.is_out_of_steps() {
            if let Some(frame) = self.reachable.take() {
                self.add_constraints(frame);
            } else if let Some(node) = self.worklist.pop_front() {
                self.propagate(node);
            } else {
                let evaluated = self.hybrid.as_mut().map(|hybrid| hybrid.evaluate(&mut self.world, &mut self.nodes));
                if !self.add_all(evaluated) {
                    break;
                }
            }
        }
    }

    fn settle_absences(&mut self) {
        while let unknowns = self.hybrid.as_mut().map(Hybrid::release_untried)
            && self.add_all(unknowns)
        {
            self.settle();
        }
        while let Some((node, rule)) = self.absences.pop_front() {
            if self.nodes.values(node).is_empty() {
                apply_to(self, node, rule, ValueId::MISSING);
                self.settle();
            }
        }
    }
}

impl<'p> Sending<'p> for PointsTo<'p> {
    fn parts(&mut self) -> (&mut Nodes, &mut World<'p>) {
        (&mut self.nodes, &mut self.world)
    }

    fn deliver(&mut self, value: ValueId, to: Var) {
        self.add(value, to);
    }

    fn has_news(&mut self, node: Var) {
        self.worklist.push_back(node);
    }
}

impl<'p> Solver<'p> for PointsTo<'p> {
    fn world(&mut self) -> &mut World<'p> {
        &mut self.world
    }

    fn fresh(&mut self) -> Var {
        self.nodes.fresh()
    }

    fn shared(&mut self, work: Shared) -> (Var, bool) {
        self.nodes.shared(work)
    }

    fn keep(&mut self, work: Shared, set: Var) {
        self.nodes.keep(work, set);
    }

    fn add(&mut self, value: ValueId, to: Var) {
        if self.hybrid.as_mut().is_some_and(|hybrid| hybrid.holds_back(&self.world, value, to)) {
            return;
        }
        if self.nodes.insert(&mut self.world, value, to) {
            self.worklist.push_back(to);
        }
    }

    fn flow(&mut self, from: Var, to: Var) {
        if let Some(edge) = self.nodes.link(&mut self.world, from, to) {
            self.send(from, edge, self.nodes.passed_on(from));
        }
    }

    fn each(&mut self, of: Var, rule: Rule) {
        self.world.note(|journal| journal.watch(of, rule));
        let rank = self.nodes.watch(of, self.rules.push(rule));
        self.apply_rule(of, rank, self.nodes.passed_on(of));
    }

    fn if_empty(&mut self, of: Var, rule: Rule) {
        self.world.note(|journal| journal.watch(of, rule));
        self.absences.push_back((of, rule));
    }

    fn read(&mut self, place: Place) -> Var {
        self.nodes.of(&mut self.world, place)
    }

    fn write(&mut self, place: Place, from: Var, _: Update) {
        let to = self.read(place);
        self.flow(from, to);
    }

    fn output(&mut self, frame: FrameId, temp: Temp) -> Var {
        self.read(Place::Temp(frame, temp))
    }

    fn allocate(&mut self, class: ValueId, at: At) -> ValueId {
        let object = self.world.instance(class, Some(at));
        if !self.world.is_model_class(class) {
            let instances = self.instances_of(class);
            self.add(object, instances);
        }
        object
    }

    /// A method that nothing calls may be called on any object of its class, or on one made outside the project.
    fn any_instance(&mut self, class: ValueId) -> Var {
        let (from_outside, instances) = (self.world.instance(class, None), self.instances_of(class));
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
