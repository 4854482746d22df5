//! The assignment graph π.
//!
//! The paper finds what a name may be by a depth-first search from it (`getReachableFuns`). Here each node keeps the
//! answer, and a new edge updates the nodes that can reach it.

use std::collections::BTreeSet;

use callscope_ir::{Temp, Variable};
use callscope_semantics::{
    At, Findings, FrameId, Place, Rule, Shared, Solver, Update, ValueId, Var, World, apply, execute,
};

use crate::support::nodes::{Nodes, Unread};

/// A sub-expression whose meaning depends on the graph, such as a call or an attribute.
struct Expression {
    rule: Rule,
    operand: Var,
    /// How many of the operand's definitions earlier passes have dealt with.
    seen: u32,
    is_due: bool,
}

pub struct AssignmentGraph<'p> {
    world: World<'p>,
    nodes: Nodes,
    bodies: Unread,
    /// In the order in which the first pass met them.
    expressions: Vec<Expression>,
    /// The expressions for which another pass would find something new. A pass skips the others.
    due: BTreeSet<u32>,
    absences: Vec<(Var, Rule)>,
    grown: Vec<Var>,
    /// Expressions are still evaluated, but nothing more is assigned.
    is_frozen: bool,
}

impl<'p> AssignmentGraph<'p> {
    pub fn new(world: World<'p>) -> Self {
        Self {
            world,
            nodes: Nodes::default(),
            bodies: Unread::default(),
            expressions: Vec::new(),
            due: BTreeSet::new(),
            absences: Vec::new(),
            grown: Vec::new(),
            is_frozen: false,
        }
    }

    pub fn into_findings(mut self, reports_bindings: bool) -> Findings {
        if reports_bindings {
            self.nodes.report_bindings(&mut self.world);
        }
        self.world.into_findings()
    }

    pub fn read_new_bodies(&mut self) {
        while let Some(frame) = self.bodies.take().filter(|_| !self.world.is_out_of_steps()) {
            for instruction in 0..self.world.scope(frame).instructions.len() as u32 {
                execute(self, At { frame, instruction });
            }
        }
    }

    pub fn has_work(&self) -> bool {
        !self.due.is_empty()
    }

    /// Once over the program, from start to end. What an expression adds for an earlier one waits for the next pass.
    pub fn pass(&mut self) {
        let mut position = 0;
        while let Some(&next) = self.due.range(position..).next().filter(|_| !self.world.is_out_of_steps()) {
            self.due.remove(&next);
            self.evaluate(next);
            self.read_new_bodies();
            position = next + 1;
        }
    }

    pub fn apply_absences(&mut self) {
        for (node, rule) in std::mem::take(&mut self.absences) {
            if self.nodes[node].values.is_empty() {
                apply(self, rule, ValueId::MISSING);
                self.read_new_bodies();
            }
        }
    }

    pub fn freeze(&mut self) {
        self.is_frozen = true;
    }

    fn evaluate(&mut self, index: u32) {
        let expression = &mut self.expressions[index as usize];
        let (rule, operand) = (expression.rule, expression.operand);
        let unseen = expression.seen as usize..self.nodes[operand].values.len();
        (expression.seen, expression.is_due) = (unseen.end as u32, false);
        unseen.for_each(|definition| apply(self, rule, self.nodes[operand].values[definition]));
    }

    fn reach(&mut self, definition: ValueId, node: Var) {
        let is_first_news = self.nodes[node].values.len() == self.nodes[node].passed_on as usize;
        if self.nodes.insert(&mut self.world, definition, node) && is_first_news {
            self.grown.push(node);
        }
    }

    /// Restores the transitive closure.
    fn close(&mut self) {
        while let Some(node) = self.grown.pop() {
            let news = self.nodes[node].passed_on as usize..self.nodes[node].values.len();
            self.nodes[node].passed_on = news.end as u32;
            for &index in &self.nodes[node].rules {
                if !std::mem::replace(&mut self.expressions[index as usize].is_due, true) {
                    self.due.insert(index);
                }
            }
            for assigned in 0..self.nodes[node].successors.len() {
                let assigned = self.nodes[node].successors[assigned];
                news.clone().for_each(|index| self.reach(self.nodes[node].values[index], assigned));
            }
        }
    }
}

impl<'p> Solver<'p> for AssignmentGraph<'p> {
    fn world(&mut self) -> &mut World<'p> {
        &mut self.world
    }

    fn fresh(&mut self) -> Var {
        self.nodes.fresh()
    }

    fn shared(&mut self, work: Shared) -> (Var, bool) {
        self.nodes.shared(work)
    }

    fn add(&mut self, definition: ValueId, to: Var) {
        self.reach(definition, to);
        self.close();
    }

    /// An edge of π: `to` may be whatever `from` is.
    fn flow(&mut self, from: Var, to: Var) {
        if from != to && self.nodes[from].successors.insert(to) {
            (0..self.nodes[from].values.len()).for_each(|index| self.reach(self.nodes[from].values[index], to));
            self.close();
        }
    }

    /// `[ATTR]`, `[CALL]`, `[NEW]`, `[CLASS]` and `[ITER]`: evaluated now, and again in later passes.
    fn each(&mut self, operand: Var, rule: Rule) {
        let index = self.expressions.len() as u32;
        self.expressions.push(Expression { rule, operand, seen: 0, is_due: false });
        self.nodes[operand].rules.push(index);
        self.evaluate(index);
    }

    fn if_empty(&mut self, of: Var, rule: Rule) {
        self.absences.push((of, rule));
    }

    /// `[IDENT]`
    fn read(&mut self, place: Place) -> Var {
        self.nodes.of(&self.world, place)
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
        self.world.instance(class, self.world.is_model_class(class).then_some(at))
    }

    /// `[CALL]`: each parameter is assigned its argument, and the call is the function's `ret`.
    fn invoke(&mut self, frame: FrameId, arguments: &[(Variable, Var)], result: Var) {
        if !self.is_frozen {
            self.bodies.offer(frame);
        }
        for &(parameter, argument) in arguments {
            self.write(Place::Variable(frame, parameter), argument, Update::Add);
        }
        let ret = self.read(Place::Return(frame));
        self.flow(ret, result);
    }
}
