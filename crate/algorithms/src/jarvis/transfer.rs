//! Figure 4's transfer rules, as reads and writes of the running function's type graph.

use std::rc::Rc;

use callscope_ir::{ScopeKind, Temp, Variable};
use callscope_semantics::{At, FrameId, Place, Rule, Shared, Solver, Update, Value, ValueId, Var, World, apply_to};

use super::Analysis;
use super::intra::Local;
use super::type_graph::{Relation, Relations};
use crate::support::contexts::ContextId;
use crate::support::set_table::{Set, SetTable};
use crate::support::store::Cell;

/// What the instruction being evaluated has done so far.
#[derive(Default)]
pub struct Evaluation {
    pub output: Option<(Temp, Var)>,
    /// `Δ_e`
    pub change: Option<Relations>,
    /// It must be evaluated again, in the next round or once some callees have their summaries.
    pub is_incomplete: bool,
    pub awaited: Vec<ContextId>,
    /// The store will have more in the next round, which the next instruction is to see.
    pub has_offered: bool,
}

impl Evaluation {
    /// Each callee of a call, and each receiver of a store, is one way that it may go. An update is strong only if
    /// they all make it.
    pub fn add_outcome(&mut self, table: &mut SetTable, world: &mut World, outcome: &Relations) {
        match &mut self.change {
            Some(change) => _ = change.merge(table, world, outcome),
            None => self.change = Some(outcome.clone()),
        }
    }
}

impl Analysis<'_> {
    /// The variable, if the place is one that only the running function assigns.
    pub(super) fn own_variable(&self, place: Place) -> Option<Variable> {
        let Place::Variable(frame, variable) = place else { return None };
        let is_running = self.active.as_ref().is_some_and(|activation| activation.frame == frame);
        (is_running && !self.world.scope(frame).variables[variable].is_assigned_by_nested).then_some(variable)
    }

    pub(super) fn cell(&mut self, place: Place) -> Cell {
        match (place, self.running()) {
            (Place::Return(_), Some(context)) => self.summaries[context].returned,
            (Place::Member(frame, variable), _)
                if self.world.scope(frame).variables[variable].is_assigned_by_nested =>
            {
                self.program_wide.cell(&self.world, Place::Variable(frame, variable))
            }
            _ => self.program_wide.cell(&self.world, place),
        }
    }

    pub(super) fn add_program_wide(&mut self, place: Place, types: Set) -> Cell {
        let cell = self.cell(place);
        let is_news = self.program_wide.offer(&mut self.scratch.table, &mut self.world, cell, types);
        self.evaluation.has_offered |= is_news && !matches!(place, Place::Return(_));
        cell
    }

    /// Assign, Store and Import.
    pub(super) fn assign(&mut self, place: Place, types: Set) {
        if let (Place::Variable(frame, variable), true) = (place, self.reports_bindings) {
            self.world.report_binding(self.world.scope_id(frame), variable, self.scratch.table.values(types));
        }
        if let Some(variable) = self.own_variable(place) {
            return self.assign_own(variable, types);
        }
        let owner = match place {
            Place::Field(owner, _) | Place::Item(owner, _) => Some(owner),
            Place::Member(body, _) if self.world.scope(body).kind == ScopeKind::Class => {
                Some(self.world.intern(Value::Class(body)))
            }
            Place::Member(body, global) => {
                // The module's own functions read it by name.
                self.add_program_wide(Place::Variable(body, global), types);
                None
            }
            _ => None,
        };
        let relation = Relation { field: self.add_program_wide(place, types), owner, types, is_exact: true };
        let outcome = Relations { all: vec![relation], is_partial: false };
        self.evaluation.add_outcome(&mut self.scratch.table, &mut self.world, &outcome);
    }

    /// A write that adds types and removes none, as for an item of a container.
    fn extend(&mut self, place: Place, types: Set) {
        let field = self.add_program_wide(place, types);
        let may_have_relation = matches!(place, Place::Field(..) | Place::Item(..) | Place::Member(..));
        let Some(known) = may_have_relation.then(|| self.relation(field)).flatten() else { return };
        self.spoil();
        let change = Relations { all: vec![Relation { types, is_exact: false, ..known }], is_partial: false };
        if let Some(activation) = &mut self.active {
            Rc::make_mut(&mut activation.graph.relations).update(&mut self.scratch.table, &mut self.world, &change);
        }
    }

    /// Load: the type graph's relation if it has an exact one, and otherwise all that the place is ever given.
    pub(super) fn load(&mut self, place: Place) -> Set {
        let local = match place {
            Place::Temp(_, temp) => Some(temp.into()),
            _ => self.own_variable(place).map(Local::from),
        };
        if let Some(types) = local.and_then(|local| self.local(local)) {
            return types;
        }
        let field = self.cell(place);
        match self.relation(field).filter(|relation| relation.is_exact) {
            Some(relation) => relation.types,
            None => self.read_program_wide(place, field),
        }
    }
}

impl<'p> Solver<'p> for Analysis<'p> {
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
        let is_empty = !self.evaluation.is_incomplete && self.scratch.set(&mut self.world, of) == Set::EMPTY;
        if is_empty {
            self.spoil();
        }
        match self.running().filter(|_| is_empty) {
            Some(context) if self.summaries[context].may_test_absence => apply_to(self, of, rule, ValueId::MISSING),
            context => self.waiting_for_absence.extend(context),
        }
    }

    fn postpone(&mut self, _: Rule, _: ValueId) {
        self.repeat_later();
    }

    fn read(&mut self, place: Place) -> Var {
        let types = self.load(place);
        let to = self.scratch.holding(types);
        self.note_read(place, to, types);
        to
    }

    fn write(&mut self, place: Place, from: Var, update: Update) {
        let types = self.scratch.set(&mut self.world, from);
        self.note_write(place, from, types, update);
        match update {
            Update::Replace => self.assign(place, types),
            Update::Add => self.extend(place, types),
        }
    }

    fn output(&mut self, _: FrameId, temp: Temp) -> Var {
        let types = self.fresh();
        self.evaluation.output = Some((temp, types));
        types
    }

    /// New: an instance is its type. Each list or dictionary in the text is a type of its own.
    fn allocate(&mut self, class: ValueId, at: At) -> ValueId {
        self.world.instance(class, self.world.is_model_class(class).then_some(at))
    }

    fn invoke(&mut self, frame: FrameId, arguments: &[(Variable, Var)], result: Var) {
        self.call(frame, arguments, result);
    }
}
