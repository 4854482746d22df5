//! The assignment graph π.
//!
//! The paper finds what a name may be by a depth-first search from it (`getReachableFuns`). Here each node keeps the
//! answer, and a new edge updates the nodes that can reach it.

use callscope_ir::{Temp, Variable};
use callscope_semantics::provenance::CauseId;
use callscope_semantics::{At, Findings, FrameId, Place, Rule, Shared, Solver, Update, ValueId, Var, World, execute};

use crate::support::graph::Graph;
use crate::support::standing::{Absences, Unread, add_rule, apply_absences, apply_rules, resume_postponed};

pub struct AssignmentGraph<'p> {
    graph: Graph<'p>,
    bodies: Unread,
    /// The edges from parameters to arguments that this pass has found. They count from the next one on.
    bindings: Vec<(Var, Var, CauseId)>,
    absences: Absences,
    /// Expressions are still evaluated, but nothing more is assigned.
    is_frozen: bool,
}

impl<'p> AssignmentGraph<'p> {
    pub fn new(world: World<'p>) -> Self {
        Self {
            graph: Graph::new(world),
            bodies: Unread::default(),
            bindings: Vec::new(),
            absences: Absences::default(),
            is_frozen: false,
        }
    }

    pub fn into_findings(self, reports_bindings: bool) -> Findings {
        let Graph { mut world, nodes, .. } = self.graph;
        if reports_bindings {
            nodes.report_bindings(&mut world);
        }
        world.into_findings()
    }

    pub fn has_work(&self) -> bool {
        !self.bindings.is_empty() || !self.bodies.is_empty() || self.graph.has_work()
    }

    /// Once over the program: each expression is evaluated for the definitions that it reaches and has not seen.
    pub fn pass(&mut self) {
        for (argument, parameter, cause) in std::mem::take(&mut self.bindings) {
            self.noting(|journal| journal.enter_again(cause), |this| this.flow(argument, parameter));
        }
        self.evaluate();
    }

    /// Goes as far as the graph allows without the arguments that it finds on the way.
    pub fn evaluate(&mut self) {
        while !self.graph.world.is_out_of_steps() {
            if let Some(frame) = self.bodies.take(&self.graph.world) {
                let count = self.graph.world.scope(frame).instructions.len() as u32;
                (0..count).for_each(|instruction| execute(self, At { frame, instruction }));
            } else if let news @ Some(_) = self.graph.propagate() {
                apply_rules(self, |this| &this.graph, news);
            } else if self.graph.has_work() {
                self.graph.admit_offers();
                resume_postponed(self);
            } else {
                break;
            }
        }
    }

    pub fn apply_absences(&mut self) {
        while !self.has_work()
            && let due = self.absences.take(&self.graph)
            && apply_absences(self, due)
        {
            self.evaluate();
        }
    }

    pub fn freeze(&mut self) {
        self.is_frozen = true;
    }
}

impl<'p> Solver<'p> for AssignmentGraph<'p> {
    fn world(&mut self) -> &mut World<'p> {
        &mut self.graph.world
    }

    fn fresh(&mut self) -> Var {
        self.graph.nodes.fresh()
    }

    fn shared(&mut self, work: Shared) -> (Var, bool) {
        self.graph.nodes.shared(work)
    }

    fn is_first(&mut self, work: Shared) -> bool {
        self.graph.nodes.is_first(work)
    }

    fn keep(&mut self, work: Shared, set: Var) {
        self.graph.nodes.keep(work, set);
    }

    fn add(&mut self, definition: ValueId, to: Var) {
        self.graph.add(definition, to);
    }

    /// An edge of π: `to` may be whatever `from` is.
    fn flow(&mut self, from: Var, to: Var) {
        self.graph.flow(from, to);
    }

    /// `[ATTR]`, `[CALL]`, `[NEW]`, `[CLASS]` and `[ITER]`: evaluated now, and again when the operand reaches more.
    fn each(&mut self, operand: Var, rule: Rule) {
        add_rule(self, |this| &mut this.graph, operand, rule);
    }

    fn constant(&mut self, definition: ValueId) -> Var {
        self.graph.constant(definition).0
    }

    fn if_empty(&mut self, of: Var, rule: Rule) {
        self.absences.push(&mut self.graph.world, of, rule);
    }

    /// `[IDENT]`
    fn read(&mut self, place: Place) -> Var {
        self.graph.nodes.of(&mut self.graph.world, place)
    }

    /// `[ASSIGN]`, `[ATTR-ASSIGN]`, `[RETURN]` and `[IMPORT]`: one more edge, and never one fewer.
    fn write(&mut self, place: Place, from: Var, _: Update) {
        if !self.is_frozen {
            let to = self.read(place);
            self.flow(from, to);
        }
    }

    fn output(&mut self, frame: FrameId, temp: Temp) -> Var {
        self.read(Place::Temp(frame, temp))
    }

    /// `[NEW]` evaluates to the class. Each list or dictionary in the text is a namespace of its own.
    fn allocate(&mut self, class: ValueId, at: At) -> ValueId {
        self.graph.world.instance(class, self.graph.world.is_model_class(class).then_some(at))
    }

    /// `[CALL]`: each parameter is assigned its argument, and the call is the function's `ret`.
    fn invoke(&mut self, frame: FrameId, arguments: &[(Variable, Var)], result: Var) {
        if !self.is_frozen {
            self.bodies.offer(frame);
            for &(parameter, argument) in arguments {
                let parameter = self.read(Place::Variable(frame, parameter));
                self.bindings.push((argument, parameter, self.graph.world.cause()));
            }
        }
        let ret = self.read(Place::Return(frame));
        self.flow(ret, result);
    }
}
