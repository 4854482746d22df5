//! Algorithm 2: calls, and the summaries that they reuse.

use std::rc::Rc;

use callscope_ir::{ScopeKind, Variable};
use callscope_semantics::{FrameId, Var, end_round};
use smallvec::SmallVec;

use super::Analysis;
use super::intra::Activation;
use super::type_graph::{Relation, Relations};
use crate::support::contexts::{Call, ContextId};
use crate::support::entries::FromEntries;
use crate::support::set_table::Set;
use crate::support::store::{Cell, Reader};

/// What a function does for one input graph.
pub struct Summary {
    pub frame: FrameId,
    /// `FTG_in`: the types of the parameters, and of their fields.
    pub parameters: SmallVec<[Set; 8]>,
    pub passed: Rc<Relations>,
    /// The types returned. Its readers are the callers.
    pub returned: Cell,
    /// `Δ_call`: how `FTG_out` differs from `FTG_in`. None until the function has been analysed to its end once.
    change: Option<Relations>,
    /// Its analysis, between two turns. Calls nest deeper than the native stack could.
    pub paused: Option<Box<Activation>>,
    pub may_test_absence: bool,
}

pub enum Handover {
    /// To a context that several states share.
    Arguments(ContextId, SmallVec<[Set; 8]>),
    /// `FTG_out`
    Output(ContextId, Rc<Relations>),
}

impl Analysis<'_> {
    /// `INTER_ANALYSIS`
    pub(super) fn call(&mut self, frame: FrameId, arguments: &[(Variable, Var)], result: Var) {
        let scope = self.world.scope(frame);
        let parameters = self.scratch.parameters(&mut self.world, scope.signature.count(), arguments);
        let passed = self.compute_theta(&parameters);
        self.records.current.has_seen_relations = true;
        let state = Vec::from_iter(passed.iter().flat_map(|relation| [relation.field.raw(), relation.types.raw()]));
        let call = Call { frame, parameters: &parameters, rest_of_state: &state, is_entry: self.active.is_none() };
        let Some(callee) = self.contexts.select(&mut self.world, &mut self.scratch.table, &call) else {
            return self.repeat_later();
        };

        if callee.id == self.summaries.next_idx() {
            self.scratch.note_context(&mut self.world, (frame, callee.id.number()), &parameters);
            self.records.add_row(scope.instructions.len());
            self.agenda.add();
            self.summaries.push(Summary {
                frame,
                parameters,
                passed: Rc::new(Relations {
                    all: if callee.is_exact { passed } else { Vec::new() },
                    is_partial: false,
                }),
                returned: self.program_wide.reserve(1),
                change: None,
                paused: None,
                may_test_absence: false,
            });
        } else if !callee.is_exact {
            self.handovers.push(Handover::Arguments(callee.id, parameters));
        }
        if self.world.is_recording() {
            self.scratch.note_arguments(&mut self.world, (frame, callee.id.number()), arguments);
        }
        // Another module's body cannot see this scope's variables by name.
        if scope.kind != ScopeKind::Module {
            self.records.current.has_called = true;
            self.publish_reassigned(false);
        }
        if self.summaries[callee.id].change.is_none() {
            self.spoil();
            if self.running().is_some_and(|caller| self.agenda.must_wait(caller, callee.id)) {
                self.evaluation.awaited.push(callee.id);
                return self.repeat_later();
            }
        }
        self.reuse(callee.id, result);
    }

    /// The instruction being evaluated lacks something that a later round will have.
    pub(super) fn repeat_later(&mut self) {
        self.spoil();
        self.evaluation.is_incomplete = true;
    }

    /// `θ_call`: the caller's relations about the arguments' fields, and about the fields of those in turn.
    fn compute_theta(&self, parameters: &[Set]) -> Vec<Relation> {
        let Some(caller) = self.active.as_ref().filter(|caller| !caller.graph.relations.all.is_empty()) else {
            return Vec::new();
        };
        let mut theta: Vec<Relation> = Vec::new();
        let mut reachable: SmallVec<[Set; 8]> = parameters.into();
        while let Some(types) = reachable.pop() {
            let owners = self.scratch.table.values(types);
            for relation in caller.graph.relations.all.iter().filter(|relation| relation.is_exact) {
                if relation.owner.is_some_and(|owner| owners.binary_search(&owner).is_ok()) && !theta.contains(relation)
                {
                    theta.push(*relation);
                    reachable.push(relation.types);
                }
            }
        }
        theta.sort_unstable_by_key(|relation| relation.field);
        theta
    }

    /// A merged context takes in the arguments of each of its calls.
    fn widen_input(&mut self, context: ContextId, parameters: &[Set]) {
        let mut has_grown = false;
        for (known, &given) in self.summaries[context].parameters.iter_mut().zip(parameters) {
            let merged = self.scratch.table.union(&mut self.world, *known, given);
            has_grown |= std::mem::replace(known, merged) != merged;
        }
        if has_grown {
            self.agenda.outdate(context);
        }
    }

    /// Reuse FTG. In a recursive call the summary is not complete, and the caller is analysed again when it grows.
    fn reuse(&mut self, callee: ContextId, result: Var) {
        let caller = self.memo.reader(self.reader());
        let summary = &self.summaries[callee];
        let returned = self.program_wide.read(&mut self.scratch.table, &mut self.world, summary.returned, caller);
        self.scratch.add_returned(&mut self.world, summary.returned, returned, result);
        if let Some(change) = summary.change.as_ref().filter(|_| caller.is_some()) {
            self.evaluation.add_outcome(&mut self.scratch.table, &mut self.world, change);
        }
    }

    /// `computeΔ_call`
    fn record_output(&mut self, context: ContextId, at_exit: &Relations) {
        let summary = &mut self.summaries[context];
        let mut change = at_exit.clone();
        change.all.retain(|relation| at_exit.is_partial || summary.passed.get(relation.field) != Some(*relation));
        // A module's body runs at its first import only, which may not be this one.
        if self.world.scope(summary.frame).kind == ScopeKind::Module {
            change.merge(&mut self.scratch.table, &mut self.world, &Relations::default());
        }
        let has_changed = match &mut summary.change {
            Some(known) => known.merge(&mut self.scratch.table, &mut self.world, &change),
            first => *first.insert(change) != Relations::default(),
        };
        if has_changed {
            self.program_wide.outdate_readers(summary.returned);
        }
    }

    pub(super) fn running(&self) -> Option<ContextId> {
        self.active.as_ref().map(|activation| activation.context)
    }

    pub(super) fn reader(&self) -> Option<Reader> {
        self.active.as_ref().map(|activation| self.records.reader(activation))
    }
}

impl Analysis<'_> {
    /// Lets all see what the last round has found. Returns the contexts that have a turn in the next.
    fn next_round(&mut self) -> Vec<ContextId> {
        end_round(self);
        for handover in std::mem::take(&mut self.handovers) {
            match handover {
                Handover::Arguments(context, parameters) => self.widen_input(context, &parameters),
                Handover::Output(context, at_exit) => {
                    self.record_output(context, &at_exit);
                    self.agenda.finish(context);
                }
            }
        }
        for context in self.contexts.decide(&self.world) {
            self.program_wide.outdate_readers(self.summaries[context].returned);
        }
        self.program_wide.commit(&mut self.scratch.table, &mut self.world);
        // In order, their records are found next to each other.
        self.program_wide.outdated.sort_unstable();
        for reader in self.program_wide.outdated.drain(..) {
            self.agenda.outdate(self.records.invalidate(reader));
        }
        let mut turns = self.agenda.next_round(&mut self.world, |context| self.contexts.is_retired(context));
        if self.world.policy.is_backwards {
            turns.reverse();
        }
        turns
    }
}

impl<'p> FromEntries<'p> for Analysis<'p> {
    fn settle(&mut self) {
        while let turns = self.next_round()
            && !turns.is_empty()
            && !self.world.is_out_of_steps()
        {
            for (index, &context) in turns.iter().enumerate() {
                self.prefetch(&turns[index..]);
                self.take_turn(context);
            }
        }
    }

    fn settle_absences(&mut self) {
        while !self.waiting_for_absence.is_empty() && !self.world.is_out_of_steps() {
            for context in std::mem::take(&mut self.waiting_for_absence) {
                self.summaries[context].may_test_absence = true;
                self.agenda.outdate(context);
            }
            self.settle();
        }
    }
}
