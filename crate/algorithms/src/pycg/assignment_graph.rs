//! The assignment graph π.
//!
//! The paper finds what a name may be by a depth-first search from it (`getReachableFuns`). Here each node keeps the
//! answer, and a new edge updates the nodes that can reach it.

use std::collections::BTreeSet;

use callscope_ir::{Temp, Variable};
use callscope_semantics::{
    At, Findings, FrameId, Place, Rule, Shared, Solver, Update, ValueId, Var, World, apply_to, execute,
};

use index_vec::IndexVec;

use crate::support::edges::Sending;
use crate::support::nodes::{Nodes, Unread};
use crate::support::rules::{RuleId, Rules};

/// A sub-expression whose meaning depends on the graph, such as a call or an attribute.
struct Expression {
    rule: RuleId,
    operand: Var,
    /// How many of the operand's definitions earlier passes have dealt with.
    seen: u32,
    /// Its place among the expressions that have this operand.
    rank: u16,
    is_due: bool,
}

pub struct AssignmentGraph<'p> {
    world: World<'p>,
    nodes: Nodes,
    bodies: Unread,
    /// In the order in which the first pass met them. The nodes know their rules by these numbers.
    expressions: IndexVec<RuleId, Expression>,
    rules: Rules,
    /// The expressions for which another pass would find something new. A pass skips the others.
    due: BTreeSet<RuleId>,
    absences: Vec<(Var, Rule)>,
    grown: Vec<Var>,
    /// Expressions are still evaluated, but nothing more is assigned.
    is_frozen: bool,
}

impl<'p> AssignmentGraph<'p> {
    pub fn new(world: World<'p>) -> Self {
        Self {
            nodes: Nodes::new(&world, world.policy.widen_above, world.policy.takes_shortcuts),
            rules: Rules::new(&world),
            world,
            bodies: Unread::default(),
            expressions: IndexVec::new(),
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
        let mut position = RuleId::new(0);
        while let Some(&next) = self.due.range(position..).next().filter(|_| !self.world.is_out_of_steps()) {
            self.due.remove(&next);
            self.evaluate(next);
            self.read_new_bodies();
            position = next + 1;
        }
    }

    pub fn apply_absences(&mut self) {
        for (node, rule) in std::mem::take(&mut self.absences) {
            if self.nodes.values(node).is_empty() {
                apply_to(self, node, rule, ValueId::MISSING);
                self.read_new_bodies();
            }
        }
    }

    pub fn freeze(&mut self) {
        self.is_frozen = true;
    }

    fn evaluate(&mut self, index: RuleId) {
        let expression = &mut self.expressions[index];
        let (rule, operand) = (self.rules.get(expression.rule), expression.operand);
        let unseen = expression.seen as usize..self.nodes.values(operand).len();
        (expression.seen, expression.is_due) = (unseen.end as u32, false);
        let unseen = self.nodes.spread_to(&mut self.world, operand, expression.rank.into(), unseen);
        unseen.for_each(|definition| apply_to(self, operand, rule, self.nodes.values(operand)[definition]));
    }

    fn reach(&mut self, definition: ValueId, node: Var) {
        if self.nodes.insert(&mut self.world, definition, node) {
            self.grown.push(node);
        }
    }

    /// Restores the transitive closure.
    fn close(&mut self) {
        while let Some(node) = self.grown.pop() {
            let news = self.nodes.take_news(node);
            for &index in self.nodes.rules(node) {
                if !std::mem::replace(&mut self.expressions[index].is_due, true) {
                    self.due.insert(index);
                }
            }
            (0..self.nodes.successors(node).len()).for_each(|edge| self.send(node, edge, news.clone()));
        }
    }
}

impl<'p> Sending<'p> for AssignmentGraph<'p> {
    fn parts(&mut self) -> (&mut Nodes, &mut World<'p>) {
        (&mut self.nodes, &mut self.world)
    }

    fn deliver(&mut self, value: ValueId, to: Var) {
        self.reach(value, to);
    }

    fn has_news(&mut self, node: Var) {
        self.grown.push(node);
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

    fn keep(&mut self, work: Shared, set: Var) {
        self.nodes.keep(work, set);
    }

    fn add(&mut self, definition: ValueId, to: Var) {
        self.reach(definition, to);
        self.close();
    }

    /// An edge of π: `to` may be whatever `from` is.
    fn flow(&mut self, from: Var, to: Var) {
        if let Some(edge) = self.nodes.link(&mut self.world, from, to) {
            self.send(from, edge, 0..self.nodes.values(from).len());
            self.close();
        }
    }

    /// `[ATTR]`, `[CALL]`, `[NEW]`, `[CLASS]` and `[ITER]`: evaluated now, and again in later passes.
    fn each(&mut self, operand: Var, rule: Rule) {
        self.world.note(|journal| journal.watch(operand, rule));
        let (index, rule) = (self.expressions.next_idx(), self.rules.push(rule));
        let rank = u16::try_from(self.nodes.watch(operand, index)).unwrap_or(u16::MAX);
        self.expressions.push(Expression { rule, operand, seen: 0, rank, is_due: false });
        self.evaluate(index);
    }

    fn if_empty(&mut self, of: Var, rule: Rule) {
        self.world.note(|journal| journal.watch(of, rule));
        self.absences.push((of, rule));
    }

    /// `[IDENT]`
    fn read(&mut self, place: Place) -> Var {
        self.nodes.of(&mut self.world, place)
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
