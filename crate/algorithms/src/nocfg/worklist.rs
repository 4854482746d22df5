//! Algorithm 1: chaotic iteration over pairs of a node and the state in which its function was entered.
//!
//! The paper's state maps every variable and field. Fields and globals only ever grow and every body is a cycle, so in
//! the end all states agree on them: they are kept once, and an entry state is the types of the parameters.

use std::collections::VecDeque;
use std::ops::Range;

use callscope_ir::{Temp, Variable};
use callscope_semantics::{
    At, Findings, FrameId, Place, Rule, Shared, Solver, Update, ValueId, Var, World, apply_to, execute,
};
use index_vec::IndexVec;
use smallvec::SmallVec;

use super::crowds::Crowds;
use super::loop_edges::{Assignments, horizons};
use crate::support::contexts::{ContextId, Contexts};
use crate::support::entries::FromEntries;
use crate::support::memo::{self, Memo};
use crate::support::scratch::Scratch;
use crate::support::set_table::Set;
use crate::support::store::{Cell, Reader, Store};

/// The paper's `(n, s)`: an instruction, in a function entered in some state.
type WorkItem = (ContextId, u32);

/// The paper's `partial-state` for one function and entry state. Its return value is the `summary`.
pub(super) struct PartialState {
    pub frame: FrameId,
    /// A row of cells: the return value μ, the variables, the temps.
    cells: Cell,
    /// The control token's place in the cycle.
    token: u32,
    /// Its part of the numbering of all work items.
    items: Range<u32>,
    stale_count: u32,
    is_queued: bool,
    may_test_absence: bool,
    /// Empty without loop edges.
    horizons: Vec<u32>,
}

pub struct TypeInference<'p> {
    pub(super) world: World<'p>,
    pub(super) scratch: Scratch,
    /// `data`: the types of each variable and field.
    pub(super) data: Store,
    memo: Memo<()>,
    /// With loop edges, a body reads its own variables from these.
    assignments: Option<Assignments>,
    crowds: Crowds,
    contexts: Contexts,
    pub(super) states: IndexVec<ContextId, PartialState>,
    /// By the number of a work item.
    context_of: Vec<ContextId>,
    /// The items whose input has grown since the token last passed. It skips the others.
    is_stale: Vec<bool>,
    /// Calls under way. A caller goes on once its callee has a summary.
    pub(super) stack: Vec<ContextId>,
    pub(super) worklist: VecDeque<ContextId>,
    waiting_for_absence: Vec<WorkItem>,
    pub(super) current: Option<WorkItem>,
    output: Option<(Temp, Var)>,
}

impl<'p> TypeInference<'p> {
    pub fn new(world: World<'p>, max_contexts: u64, has_loop_edges: bool) -> Self {
        Self {
            world,
            scratch: Scratch::new(),
            data: Store::default(),
            memo: Memo::default(),
            assignments: has_loop_edges.then(Assignments::default),
            crowds: Crowds::default(),
            contexts: Contexts::new(max_contexts),
            states: IndexVec::new(),
            stack: Vec::new(),
            worklist: VecDeque::new(),
            context_of: Vec::new(),
            is_stale: Vec::new(),
            waiting_for_absence: Vec::new(),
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
        let mut findings = self.world.into_findings();
        findings.notes.extend(self.contexts.note());
        findings
    }

    /// Moves the control token round a function's cycle, until a local fixpoint or a call that has no summary yet.
    fn go_round(&mut self, context: ContextId) {
        let depth = self.stack.len();
        while self.states[context].stale_count > 0 && self.stack.len() == depth && !self.world.is_out_of_steps() {
            let state = &mut self.states[context];
            let token = state.token as usize;
            let is_stale = &mut self.is_stale[state.items.start as usize..state.items.end as usize];
            let ahead = is_stale[token..].iter().position(|&is_stale| is_stale).map(|offset| token + offset);
            let Some(node) = ahead else {
                state.token = 0;
                continue;
            };
            (state.token, is_stale[node]) = (node as u32, false);
            state.stale_count -= 1;
            self.transform((context, node as u32));
            // After a new call, the token stays, so that the call takes up its summary before the successor runs.
            self.states[context].token += u32::from(self.stack.len() == depth);
        }
    }

    /// Applies one node's semantics.
    fn transform(&mut self, item @ (context, instruction): WorkItem) {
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
            self.assign(Some(context), None, Place::Temp(frame, temp), types);
        }
        self.current = None;
        self.queue_outdated();
        self.note_worklist();
    }

    /// Takes the node's output from an earlier evaluation on the same operands, if that still holds.
    fn recall(&mut self, at: At) -> bool {
        let places = memo::operands(&self.world, at);
        let operands: SmallVec<[Set; 4]> = places.into_iter().map(|place| self.types_in(place)).collect();
        let Some((key, reader)) = memo::key(&self.world, &self.scratch.table, at, &operands).zip(self.reader()) else {
            return false;
        };
        let Some((types, ())) = self.memo.recall(&mut self.data, key, reader) else { return false };
        let temp = self.world.scope(at.frame).instructions[at.instruction as usize].op.result();
        self.output = temp.map(|temp| (temp, self.scratch.holding(types)));
        true
    }

    fn number(&self, (context, node): WorkItem) -> u32 {
        self.states[context].items.start + node
    }

    fn reader(&self) -> Option<Reader> {
        self.current.map(|item| Reader::work(self.number(item)))
    }

    fn load(&mut self, cell: Cell, reader: Option<Reader>) -> Set {
        self.data.read(&mut self.scratch.table, &mut self.world, cell, reader)
    }

    /// `data(s, f, v)`, for the node being transformed.
    fn types_in(&mut self, place: Place) -> Set {
        let cell = self.cell(self.current.map(|(context, _)| context), place);
        let reader = self.memo.reader_of(place, self.reader());
        let Some((context, node)) = self.own_node(place) else { return self.load(cell, reader) };
        if let Some(share) = self.crowds.share_of(&mut self.world, cell, node) {
            return share;
        }
        let types = self.load(cell, reader);
        if let Some(assignments) = &self.assignments {
            let horizon = self.states[context].horizons[node as usize];
            return assignments.before(&mut self.scratch.table, &mut self.world, cell, horizon);
        }
        let is_crowd = self.crowds.note(&mut self.scratch.table, &mut self.world, cell, types);
        is_crowd.then(|| self.crowds.share_of(&mut self.world, cell, node)).flatten().unwrap_or(types)
    }

    fn queue_outdated(&mut self) {
        // The order in which they had read must not matter, or a shortcut would change it.
        self.data.outdated.sort_unstable();
        for item in self.data.outdated.drain(..) {
            let context = self.context_of[item as usize];
            let state = &mut self.states[context];
            state.stale_count += u32::from(!std::mem::replace(&mut self.is_stale[item as usize], true));
            if !std::mem::replace(&mut state.is_queued, true) {
                self.worklist.push_back(context);
            }
        }
    }

    /// Where code running in `context` keeps a place.
    pub(super) fn cell(&mut self, context: Option<ContextId>, place: Place) -> Cell {
        let state = context.map(|context| &self.states[context]);
        match (place, state.map(|state| (state, self.world.scope(state.frame)))) {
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

    /// Figure 3: `data(s', f, v) = data(s, f, v) ∪ rhs`.
    fn assign(&mut self, context: Option<ContextId>, node: Option<u32>, place: Place, types: Set) {
        let cell = self.cell(context, place);
        if let (Some(assignments), Place::Variable(..) | Place::Member(..)) = (&mut self.assignments, place)
            && assignments.add(&mut self.scratch.table, &mut self.world, cell, node, types)
        {
            self.data.outdate_readers(cell);
        }
        self.data.join(&mut self.scratch.table, &mut self.world, cell, types);
        if let Place::Variable(frame, variable) = place
            && self.world.scope(frame).variables[variable].is_captured
        {
            let seen_by_closures = self.data.cell(&self.world, place);
            self.data.join(&mut self.scratch.table, &mut self.world, seen_by_closures, types);
        }
    }

    fn add_state(&mut self, frame: FrameId) {
        let scope = self.world.scope(frame);
        let items = self.is_stale.len() as u32..(self.is_stale.len() + scope.instructions.len()) as u32;
        self.is_stale.resize(items.end as usize, true);
        self.context_of.resize(items.end as usize, self.states.next_idx());
        let context = self.states.push(PartialState {
            frame,
            cells: self.data.reserve(1 + scope.variables.len() + scope.temp_count as usize),
            token: 0,
            items,
            stale_count: scope.instructions.len() as u32,
            is_queued: true,
            may_test_absence: false,
            horizons: if self.assignments.is_some() { horizons(scope) } else { Vec::new() },
        });
        if self.current.is_some() { self.stack.push(context) } else { self.worklist.push_back(context) }
    }
}

impl<'p> FromEntries<'p> for TypeInference<'p> {
    fn settle(&mut self) {
        self.queue_outdated();
        while !self.world.is_out_of_steps() {
            if self.stack.is_empty() {
                self.stack.extend(self.worklist.pop_front());
            }
            let Some(&context) = self.stack.last() else { break };
            self.go_round(context);
            if self.stack.last() == Some(&context) {
                self.stack.pop();
                self.states[context].is_queued = false;
            }
        }
    }

    fn settle_absences(&mut self) {
        while !self.waiting_for_absence.is_empty() {
            for item @ (context, _) in std::mem::take(&mut self.waiting_for_absence) {
                self.states[context].may_test_absence = true;
                self.data.outdated.push(self.number(item));
            }
            self.settle();
        }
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
        self.scratch.table.values(types).clone().iter().for_each(|&value| apply_to(self, of, rule, value));
    }

    fn if_empty(&mut self, of: Var, rule: Rule) {
        let item = self.current.filter(|_| self.scratch.set(&mut self.world, of) == Set::EMPTY);
        if item.is_some() {
            self.memo.spoil();
        }
        match item {
            Some((context, _)) if self.states[context].may_test_absence => apply_to(self, of, rule, ValueId::MISSING),
            item => self.waiting_for_absence.extend(item),
        }
    }

    fn read(&mut self, place: Place) -> Var {
        let types = self.types_in(place);
        let to = self.scratch.holding(types);
        self.note_read(place, to, types);
        to
    }

    fn write(&mut self, place: Place, from: Var, _: Update) {
        let types = self.scratch.set(&mut self.world, from);
        let node = self.own_node(place).map(|(_, node)| node);
        self.note_write(place, from, types);
        self.assign(self.current.map(|(context, _)| context), node, place, types);
    }

    fn output(&mut self, _: FrameId, temp: Temp) -> Var {
        let types = self.fresh();
        self.output = Some((temp, types));
        types
    }

    fn allocate(&mut self, class: ValueId, _: At) -> ValueId {
        self.world.instance(class, None)
    }

    /// Lines 8 to 19: bind the parameters, and use the summary for that state, or start on one.
    fn invoke(&mut self, frame: FrameId, arguments: &[(Variable, Var)], result: Var) {
        let count = self.world.scope(frame).signature.count();
        let mut parameters = self.scratch.parameters(&mut self.world, count, arguments);
        let callee =
            self.contexts.select(&mut self.world, &mut self.scratch.table, frame, &mut parameters, [].into_iter());
        let is_new = callee.id == self.states.next_idx();
        if is_new {
            self.add_state(frame);
            self.scratch.note_context(&mut self.world, (frame, callee.id.number()), &parameters);
        }
        self.note_arguments(callee.id, arguments);
        for (parameter, types) in parameters.into_iter().enumerate().filter(|_| is_new || !callee.is_exact) {
            self.assign(Some(callee.id), None, Place::Variable(frame, parameter.into()), types);
        }
        let returned = self.states[callee.id].cells;
        let summary = self.load(returned, self.memo.reader(self.reader()));
        self.scratch.add_returned(&mut self.world, returned, summary, result);
    }
}
