//! Algorithm 2: calls, and the summaries that they reuse.

use std::rc::Rc;

use callscope_ir::{ScopeKind, Variable};
use callscope_semantics::{FrameId, Var};
use smallvec::SmallVec;

use super::Analysis;
use super::type_graph::{Relation, Relations};
use crate::support::contexts::ContextId;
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
    pub is_started: bool,
    pub is_outdated: bool,
    pub may_test_absence: bool,
}

impl Analysis<'_> {
    /// `INTER_ANALYSIS`
    pub(super) fn call(&mut self, frame: FrameId, arguments: &[(Variable, Var)], result: Var) {
        let scope = self.world.scope(frame);
        let mut parameters = self.scratch.parameters(&mut self.world, scope.signature.count(), arguments);
        let passed = self.compute_theta(&parameters);
        self.records.current.has_seen_relations = true;
        let state = passed.iter().flat_map(|relation| [relation.field.raw(), relation.types.raw()]);
        let callee = self.contexts.select(&mut self.world, &mut self.scratch.table, frame, &mut parameters, state);

        if callee.id == self.summaries.next_idx() {
            self.scratch.note_context(&mut self.world, (frame, callee.id.number()), &parameters);
            self.records.add_row(scope.instructions.len());
            self.summaries.push(Summary {
                frame,
                parameters,
                passed: Rc::new(Relations {
                    all: if callee.is_exact { passed } else { Vec::new() },
                    is_partial: false,
                }),
                returned: self.program_wide.reserve(1),
                change: None,
                is_started: false,
                is_outdated: false,
                may_test_absence: false,
            });
        } else if !callee.is_exact {
            self.widen_input(callee.id, &parameters);
        }
        if self.world.is_recording() {
            self.scratch.note_arguments(&mut self.world, (frame, callee.id.number()), arguments);
        }
        // Another module's body cannot see this scope's variables by name.
        if scope.kind != ScopeKind::Module {
            self.records.current.has_called = true;
            self.publish_reassigned(false);
        }
        if self.summaries[callee.id].is_started {
            self.reuse(callee.id, result);
        } else {
            self.spoil();
            self.evaluation.missing_summaries.push(callee.id);
        }
    }

    /// `θ_call`: the caller's relations about the arguments' fields, and about the fields of those in turn.
    fn compute_theta(&self, parameters: &[Set]) -> Vec<Relation> {
        let Some(caller) = self.stack.last().filter(|caller| !caller.graph.relations.all.is_empty()) else {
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
            self.outdate(context);
        }
    }

    fn outdate(&mut self, context: ContextId) {
        if !std::mem::replace(&mut self.summaries[context].is_outdated, true) {
            self.outdated.push(context);
        }
    }

    pub(super) fn queue_outdated(&mut self) {
        while let Some(reader) = self.program_wide.outdated.pop() {
            let context = self.records.invalidate(reader);
            self.outdate(context);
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
    pub(super) fn record_output(&mut self, context: ContextId, at_exit: &Relations) {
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
        self.stack.last().map(|activation| activation.context)
    }

    pub(super) fn reader(&self) -> Option<Reader> {
        self.stack.last().map(|activation| self.records.reader(activation))
    }
}

impl<'p> FromEntries<'p> for Analysis<'p> {
    fn settle(&mut self) {
        // Each callee that is still to be analysed, with the depth of the stack at its call.
        let mut callees: Vec<(usize, ContextId)> = Vec::new();
        self.evaluation.change = None;
        while !self.world.is_out_of_steps() {
            callees.extend(self.evaluation.missing_summaries.drain(..).rev().map(|callee| (self.stack.len(), callee)));
            self.queue_outdated();
            if let Some((_, callee)) = callees.pop_if(|(depth, _)| *depth == self.stack.len()) {
                if !self.summaries[callee].is_started {
                    self.start(callee);
                }
            } else if !self.stack.is_empty() {
                self.advance();
            } else if let Some(context) = self.outdated.pop() {
                if self.summaries[context].is_outdated {
                    self.start(context);
                }
            } else {
                break;
            }
        }
    }

    fn settle_absences(&mut self) {
        while !self.waiting_for_absence.is_empty() {
            for context in std::mem::take(&mut self.waiting_for_absence) {
                self.summaries[context].may_test_absence = true;
                self.outdate(context);
            }
            self.settle();
        }
    }
}
