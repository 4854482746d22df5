//! Algorithm 1: chaotic iteration over pairs of a node and the state in which its function was entered.
//!
//! The paper's state maps every variable and field. Fields and globals only ever grow and every body is a cycle, so in
//! the end all states agree on them: they are kept once, and an entry state is the types of the parameters.

use callscope_ir::{Scope, Temp, Variable};
use callscope_semantics::{
    At, Findings, FrameId, Limit, Origin, Place, Rule, Shared, Solver, Update, Value, ValueId, Var, World, apply_to,
    execute,
};
use index_vec::IndexVec;

use super::loop_edges::{Assignments, horizons};
use super::rounds::Lack;
use super::worklist::{WorkItem, Worklist};
use crate::support::contexts::{Call, ContextId, Contexts};
use crate::support::memo::Memo;
use crate::support::scratch::Scratch;
use crate::support::set_table::Set;
use crate::support::store::{Cell, Reader, Store};

/// The paper's `partial-state` for one function and entry state. Its return value is the `summary`.
pub(super) struct PartialState<'p> {
    pub frame: FrameId,
    scope: &'p Scope,
    /// A row of cells: the return value μ, the variables, the temps.
    pub(super) cells: Cell,
    /// By [`Lack`]: whether it goes on without what has not come.
    pub(super) does_without: [bool; 2],
    /// Empty without loop edges.
    horizons: Vec<u32>,
}

pub struct TypeInference<'p> {
    pub(super) world: World<'p>,
    pub(super) scratch: Scratch,
    /// `data`: the types of each variable and field.
    pub(super) data: Store,
    pub(super) memo: Memo<()>,
    /// With loop edges, a body reads its own variables from these.
    pub(super) assignments: Option<Assignments>,
    pub(super) contexts: Contexts,
    pub(super) states: IndexVec<ContextId, PartialState<'p>>,
    pub(super) worklist: Worklist,
    /// Until the next round.
    pub(super) postponed: Vec<WorkItem>,
    pub(super) waiting: [Vec<WorkItem>; 2],
    pub(super) current: Option<WorkItem>,
    pub(super) output: Option<(Temp, Var)>,
}

impl<'p> TypeInference<'p> {
    pub fn new(world: World<'p>, has_loop_edges: bool) -> Self {
        Self {
            world,
            scratch: Scratch::new(),
            data: Store::default(),
            memo: Memo::default(),
            assignments: has_loop_edges.then(Assignments::default),
            contexts: Contexts::default(),
            states: IndexVec::new(),
            worklist: Worklist::default(),
            postponed: Vec::new(),
            waiting: Default::default(),
            current: None,
            output: None,
        }
    }

    pub fn into_findings(mut self, reports_bindings: bool) -> Findings {
        for context in self.states.indices().filter(|_| reports_bindings) {
            let frame = self.states[context].frame;
            let returned = self.load(self.states[context].cells, None);
            self.world.report_return(frame, self.scratch.table.values(returned));
            for variable in self.world.scope(frame).variables.indices() {
                let cell = self.cell(Some(context), Place::Variable(frame, variable));
                let types = self.load(cell, None);
                self.world.report_binding(self.world.scope_id(frame), variable, self.scratch.table.values(types));
            }
        }
        self.data.report_heap(&mut self.scratch.table, &mut self.world);
        let note = self.contexts.note(&self.world);
        let mut findings = self.world.into_findings();
        findings.notes.extend(note);
        findings
    }

    /// Applies one node's semantics.
    pub(super) fn transform(&mut self, item @ (context, instruction): WorkItem) {
        let frame = self.states[context].frame;
        self.scratch.clear(&mut self.world);
        self.current = Some(item);
        self.world.note(|journal| journal.visit(At { frame, instruction }, context.number()));
        if !self.recall(At { frame, instruction }) {
            execute(self, At { frame, instruction });
        }
        if let Some((temp, output)) = self.output.take() {
            let types = self.scratch.set(&mut self.world, output);
            self.note_write(Place::Temp(frame, temp), output, types);
            self.memo.keep(&mut self.data, types, ());
            self.assign(Place::Temp(frame, temp), types);
        }
        self.current = None;
        self.queue_outdated();
        self.note_worklist();
    }

    pub(super) fn reader(&self) -> Option<Reader> {
        self.current.map(|item| Reader::work(self.worklist.number(item)))
    }

    fn load(&mut self, cell: Cell, reader: Option<Reader>) -> Set {
        self.data.read(&mut self.scratch.table, &mut self.world, cell, reader)
    }

    /// `data(s, f, v)`, for the node being transformed.
    pub(super) fn types_in(&mut self, place: Place) -> Set {
        let cell = self.cell(self.current.map(|(context, _)| context), place);
        let mut types = self.load(cell, self.memo.reader_of(place, self.reader()));
        if let (Some((context, node)), Place::Variable(_, variable)) = (self.own_node(place), place) {
            if let Some(assignments) = &self.assignments {
                let horizon = self.states[context].horizons[node as usize];
                types = assignments.before(&mut self.scratch.table, &mut self.world, cell, horizon);
            }
            let assignments = self.states[context].scope.variables[variable].assignments as usize;
            if assignments > self.world.limit(Limit::Objects) {
                types = self.without_crowd(assignments, types);
            }
        }
        types
    }

    /// Where code running in `context` keeps a place.
    #[inline]
    pub(super) fn cell(&mut self, context: Option<ContextId>, place: Place) -> Cell {
        let state = context.map(|context| &self.states[context]);
        match (place, state.map(|state| (state, state.scope))) {
            (Place::Return(_), Some((state, _))) => state.cells,
            (Place::Temp(_, temp), Some((state, scope))) => state.cells + 1 + scope.variables.len() + temp.index(),
            (Place::Variable(frame, variable), Some((state, scope)))
                if frame == state.frame
                    && scope.kind.is_callable()
                    && !scope.variables[variable].is_assigned_by_nested =>
            {
                state.cells + 1 + variable.index()
            }
            (Place::Member(frame, variable), _) => self.data.cell(&self.world, Place::Variable(frame, variable)),
            _ => self.data.cell(&self.world, place),
        }
    }

    /// The node being transformed, if the place is a variable of its own body.
    fn own_node(&self, place: Place) -> Option<WorkItem> {
        self.current
            .filter(|&(context, _)| matches!(place, Place::Variable(frame, _) if frame == self.states[context].frame))
    }

    /// Figure 3: `data(s', f, v) = data(s, f, v) ∪ rhs`, for the node being transformed.
    fn assign(&mut self, place: Place, types: Set) {
        let (context, node) = (self.current.map(|(context, _)| context), self.own_node(place).map(|(_, node)| node));
        self.assign_in(context, node, place, types);
    }

    /// Only what no other function can read takes effect within the round.
    fn assign_in(&mut self, context: Option<ContextId>, node: Option<u32>, place: Place, types: Set) {
        let cell = self.cell(context, place);
        let common = matches!(place, Place::Variable(..)).then(|| self.cell(None, place));
        let is_own = node.is_some() && common != Some(cell) && !self.is_assigned_often(place);
        let is_private = is_own || matches!(place, Place::Temp(..));
        let (table, world) = (&mut self.scratch.table, &mut self.world);
        if let (Some(assignments), Place::Variable(..) | Place::Member(..)) = (&mut self.assignments, place) {
            assignments.offer(cell, node, types);
        }
        if is_private {
            self.data.join(table, world, cell, types);
        } else {
            self.data.offer(table, world, cell, types);
        }
        if let (Place::Variable(frame, variable), Some(seen_by_closures)) = (place, common)
            && world.scope(frame).variables[variable].is_captured
        {
            self.data.offer(table, world, seen_by_closures, types);
        }
    }

    fn add_state(&mut self, frame: FrameId) {
        let scope = self.world.scope(frame);
        self.worklist.add_cycle(scope.instructions.len());
        self.states.push(PartialState {
            frame,
            scope,
            cells: self.data.reserve(1 + scope.variables.len() + scope.temp_count as usize),
            does_without: [false; 2],
            horizons: if self.assignments.is_some() { horizons(scope) } else { Vec::new() },
        });
    }
}

impl<'p> Solver<'p> for TypeInference<'p> {
    const IS_EAGER: bool = true;
    fn world(&mut self) -> &mut World<'p> {
        &mut self.world
    }

    fn fresh(&mut self) -> Var {
        self.scratch.holding(Set::EMPTY)
    }

    fn shared(&mut self, work: Shared) -> (Var, bool) {
        self.scratch.shared(&self.world, work)
    }

    fn is_first(&mut self, work: Shared) -> bool {
        self.scratch.is_first(&self.world, work)
    }

    fn add(&mut self, value: ValueId, to: Var) {
        self.scratch.add(&mut self.world, value, to);
    }

    fn flow(&mut self, from: Var, to: Var) {
        self.scratch.flow(&mut self.world, from, to);
    }

    fn each(&mut self, of: Var, rule: Rule) {
        let types = self.scratch.set(&mut self.world, of);
        if !self.world.is_out_of_steps() {
            self.scratch.table.values(types).clone().iter().for_each(|&value| apply_to(self, of, rule, value));
        }
    }

    fn if_empty(&mut self, of: Var, rule: Rule) {
        if self.scratch.set(&mut self.world, of) == Set::EMPTY && self.does_without(Lack::Value) {
            apply_to(self, of, rule, ValueId::MISSING);
        }
    }

    fn postpone(&mut self, _: Rule, _: ValueId) {
        self.repeat_in_next_round();
    }

    fn read(&mut self, place: Place) -> Var {
        let types = self.types_in(place);
        let to = self.scratch.holding(types);
        self.note_read(place, to, types);
        to
    }

    fn write(&mut self, place: Place, from: Var, _: Update) {
        let types = self.scratch.set(&mut self.world, from);
        self.note_write(place, from, types);
        self.assign(place, types);
    }

    fn output(&mut self, _: FrameId, temp: Temp) -> Var {
        let types = self.fresh();
        self.output = Some((temp, types));
        types
    }

    /// An object is its type. Unrelated code is another program, and has lists of its own.
    fn allocate(&mut self, class: ValueId, at: At) -> ValueId {
        let is_container = self.world.is_model_class(class);
        let origin = if is_container { Origin::Within(self.world.component_at(at)) } else { Origin::Any };
        self.world.intern(Value::Instance { class, origin })
    }

    /// Lines 8 to 19: bind the parameters, and use the summary for that state, or start on one.
    fn invoke(&mut self, frame: FrameId, arguments: &[(Variable, Var)], result: Var) {
        let count = self.world.scope(frame).signature.count();
        let parameters = self.scratch.parameters(&mut self.world, count, arguments);
        if parameters.contains(&Set::EMPTY) && !self.does_without(Lack::Argument) {
            return;
        }
        let call = Call { frame, parameters: &parameters, rest_of_state: &[], is_entry: self.current.is_none() };
        let Some(callee) = self.contexts.select(&mut self.world, &mut self.scratch.table, &call) else {
            return self.repeat_in_next_round();
        };
        let is_new = callee.id == self.states.next_idx();
        if is_new {
            self.add_state(frame);
            self.scratch.note_context(&mut self.world, (frame, callee.id.number()), &parameters);
        }
        self.note_arguments(callee.id, arguments);
        for (parameter, types) in parameters.into_iter().enumerate().filter(|_| is_new || !callee.is_exact) {
            self.assign_in(Some(callee.id), None, Place::Variable(frame, parameter.into()), types);
        }
        let returned = self.states[callee.id].cells;
        let summary = self.load(returned, self.memo.reader(self.reader()));
        self.scratch.add_returned(&mut self.world, returned, summary, result);
    }
}
