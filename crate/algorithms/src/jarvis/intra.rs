//! Algorithm 1: the analysis of one function for one input graph.

use std::collections::BTreeSet;
use std::rc::Rc;

use callscope_ir::{BlockId, Scope, Temp, Variable};
use callscope_semantics::{At, FrameId, Place, Update, World, execute};
use index_vec::IndexVec;

use super::Analysis;
use super::inter::Handover;
use super::transfer::Evaluation;
use super::type_graph::TypeGraph;
use crate::support::contexts::ContextId;
use crate::support::set_table::{Set, SetTable};

/// One of a function's own variables, or a temp: twice its number, and one more for a temp.
#[derive(Clone, Copy)]
pub struct Local(pub u32);

impl From<Variable> for Local {
    fn from(variable: Variable) -> Self {
        Self(2 * variable.raw())
    }
}

impl From<Temp> for Local {
    fn from(temp: Temp) -> Self {
        Self(2 * temp.raw() + 1)
    }
}

/// A function part way through its analysis.
pub struct Activation {
    pub context: ContextId,
    pub frame: FrameId,
    /// `FTG_e`, before the next instruction.
    pub graph: TypeGraph,
    temps: Vec<Set>,
    block: BlockId,
    pub instruction: u32,
    /// The graph on entry to each block that has been reached.
    entry_graphs: IndexVec<BlockId, Option<TypeGraph>>,
    /// The blocks whose entry graph has grown. Taking the first keeps to source order, and finishes loops early.
    pending: BTreeSet<BlockId>,
    /// Variables that other code reads, and that are assigned more than once. Others see only the values that these
    /// hold when a call is made or the body ends.
    reassigned: Rc<[Variable]>,
}

impl Activation {
    pub fn get(&self, Local(local): Local) -> Set {
        (if local % 2 == 1 { &self.temps[..] } else { &self.graph.variables[..] })[local as usize / 2]
    }

    /// A variable is strongly updated. A temp only gathers, since it is not part of the graph.
    pub fn write(&mut self, table: &mut SetTable, world: &mut World, Local(local): Local, types: Set) {
        let index = local as usize / 2;
        if local % 2 == 1 {
            self.temps[index] = table.union(world, self.temps[index], types);
        } else if self.graph.variables[index] != types {
            Rc::make_mut(&mut self.graph.variables)[index] = types;
        }
    }
}

impl Analysis<'_> {
    /// Whether the scope assigns a variable in several places, so that one value may hide another.
    fn is_reassigned(&self, frame: FrameId, variable: Variable) -> bool {
        let scope = self.world.scope(frame);
        let module = self.world.program.module_of(self.world.scope_id(frame));
        scope.variables[variable].assignments > 1 || (scope.parent.is_none() && !module.star_imports.is_empty())
    }

    /// Starts on a function, or goes on with it, for one round.
    pub(super) fn take_turn(&mut self, context: ContextId) {
        self.evaluation = Evaluation::default();
        match self.summaries[context].paused.take() {
            Some(activation) => self.active = Some(activation),
            None => self.start(context),
        }
        self.advance();
        if let Some(activation) = self.active.take() {
            self.summaries[context].paused = Some(activation);
            self.agenda.pause(context, std::mem::take(&mut self.evaluation.awaited));
        }
    }

    /// Initialize FTG.
    fn start(&mut self, context: ContextId) {
        self.agenda.start(context);
        let summary = &self.summaries[context];
        let (frame, parameters, relations) = (summary.frame, summary.parameters.clone(), summary.passed.clone());
        let scope: &Scope = self.world.scope(frame);
        let is_visible = |&variable: &Variable| scope.variables[variable].is_captured || !scope.kind.is_callable();
        let visible = scope.variables.indices().filter(is_visible);
        self.active = Some(Box::new(Activation {
            context,
            frame,
            graph: TypeGraph { variables: vec![Set::EMPTY; scope.variables.len()].into(), relations, versions: None },
            temps: vec![Set::EMPTY; scope.temp_count as usize],
            block: BlockId::new(0),
            instruction: 0,
            entry_graphs: IndexVec::from_vec(vec![None; scope.blocks.len()]),
            pending: BTreeSet::new(),
            reassigned: visible.filter(|&variable| self.is_reassigned(frame, variable)).collect(),
        }));
        self.note_start();
        for (parameter, types) in parameters.into_iter().enumerate() {
            self.assign(Place::Variable(frame, parameter.into()), types);
            self.apply_change();
        }
        self.note_graph();
    }

    /// Update FTG: evaluates the function until it ends, lacks a summary, or has written what it may read next.
    fn advance(&mut self) {
        while let Some(activation) = self.active.as_mut().filter(|_| !self.world.is_out_of_steps()) {
            let (frame, instruction) = (activation.frame, activation.instruction);
            if instruction < self.world.scope(frame).blocks[activation.block].instructions.end {
                if self.evaluation.has_offered {
                    return;
                }
                if self.replay() {
                    continue;
                }
                self.evaluate(At { frame, instruction });
                if !self.commit() {
                    return;
                }
                self.note_graph();
            } else if self.next_block() {
                self.note_branch();
            } else {
                return self.finish();
            }
        }
    }

    fn evaluate(&mut self, at: At) {
        self.scratch.clear(&mut self.world);
        self.note_visit(at.instruction);
        if !self.recall(at) {
            let bases = self.world.offered_bases();
            execute(self, at);
            self.evaluation.has_offered |= self.world.offered_bases() > bases;
            self.remember();
        }
    }

    /// Takes in the result of an instruction. Returns false if it must be evaluated again.
    fn commit(&mut self) -> bool {
        let output = self.evaluation.output.take();
        let Some(activation) = self.active.as_mut().filter(|_| !self.evaluation.is_incomplete) else {
            self.evaluation.change = None;
            self.keep_record();
            return false;
        };
        self.agenda.hold_again(activation.context);
        if let Some((temp, output)) = output {
            let (frame, types) = (activation.frame, self.scratch.set(&mut self.world, output));
            activation.write(&mut self.scratch.table, &mut self.world, temp.into(), types);
            self.records.current.note_write(temp.into(), types);
            self.note_write(Place::Temp(frame, temp), output, types, Update::Add);
        }
        self.keep_record();
        self.active.as_mut().into_iter().for_each(|activation| activation.instruction += 1);
        self.apply_change();
        true
    }

    fn apply_change(&mut self) {
        let change = self.evaluation.change.take().filter(|change| !change.is_nothing());
        if let Some((change, activation)) = change.zip(self.active.as_mut()) {
            Rc::make_mut(&mut activation.graph.relations).update(&mut self.scratch.table, &mut self.world, &change);
        }
    }

    /// Copies the graph to each successor, merging where paths join. Returns false when no block is left.
    fn next_block(&mut self) -> bool {
        let Some(activation) = self.active.as_mut() else { return false };
        let scope = self.world.scope(activation.frame);
        for &successor in scope.successors(activation.block) {
            let has_grown = match &mut activation.entry_graphs[successor] {
                Some(known) => known.merge(&mut self.scratch.table, &mut self.world, &activation.graph),
                unreached => unreached.replace(activation.graph.clone()).is_none(),
            };
            if has_grown {
                activation.pending.insert(successor);
            }
        }
        self.world.spend(1);
        let Some(block) = activation.pending.pop_first() else { return false };
        (activation.block, activation.instruction) = (block, scope.blocks[block].instructions.start);
        activation.entry_graphs[block].iter().for_each(|graph| activation.graph = graph.clone());
        true
    }

    /// Compute Output FTG, from `FTG_R`. A body that can only raise gives the graph in which it did.
    fn finish(&mut self) {
        let Some(activation) = self.active.as_mut() else { return };
        activation.entry_graphs.pop().flatten().into_iter().for_each(|at_exit| activation.graph = at_exit);
        self.note_end();
        self.publish_reassigned(true);
        let ended = self.active.take();
        self.handovers.extend(ended.map(|ended| Handover::Output(ended.context, ended.graph.relations)));
    }

    /// A strong update of one of the running function's own variables.
    pub(super) fn assign_own(&mut self, variable: Variable, types: Set) {
        let Some(activation) = self.active.as_mut() else { return };
        let frame = activation.frame;
        activation.write(&mut self.scratch.table, &mut self.world, variable.into(), types);
        self.records.current.note_write(variable.into(), types);
        if !self.is_reassigned(frame, variable) {
            self.publish(frame, variable, types, true);
        }
    }

    /// Lets nested functions see the variables as they are now. Importers see only their final values.
    pub(super) fn publish_reassigned(&mut self, is_final: bool) {
        let Some(activation) = self.active.as_ref().filter(|activation| !activation.reassigned.is_empty()) else {
            return;
        };
        let (frame, variables, reassigned) =
            (activation.frame, activation.graph.variables.clone(), activation.reassigned.clone());
        reassigned.iter().for_each(|&variable| self.publish(frame, variable, variables[variable.index()], is_final));
    }

    fn publish(&mut self, frame: FrameId, variable: Variable, types: Set, is_final: bool) {
        let scope = self.world.scope(frame);
        if scope.variables[variable].is_captured {
            let cell = self.add_program_wide(Place::Variable(frame, variable), types);
            self.note_published(variable, cell, types);
        }
        if is_final && !scope.kind.is_callable() {
            let cell = self.add_program_wide(Place::Member(frame, variable), types);
            self.note_published(variable, cell, types);
        }
    }
}
