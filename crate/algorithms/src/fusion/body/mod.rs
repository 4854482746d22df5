//! Reads one frame's instructions once, in source order, and adds their constraints.

mod branches;
mod declared;
mod overwrites;
mod pairs;
mod stores;
mod versions;
mod writers;

use callscope_ir::{BlockId, Instruction, Op, Operand, Question, Scope, ScopeKind, Symbol, Variable};
use callscope_semantics::provenance::Journal;
use callscope_semantics::{At, FrameId, Place, Program, ScopeId, Solver, Var, execute};
use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};

use self::branches::Narrowed;
use self::overwrites::Overwrites;
use self::pairs::Source;
use self::stores::Path;
use self::versions::Arrivals;
pub use self::versions::Versions;
use self::writers::Writers;
use super::narrowing::{ConditionId, TypeId};
use super::returns::{Tests, tail_call};
use super::solver::Fusion;

const MAX_INSTRUCTIONS_FOR_REUSE: usize = 256;

/// What is kept of the bodies once they have been read.
pub struct Bodies {
    pub writers: Writers,
    pub overwrites: Overwrites,
    /// For a subscript whose item has just been stored: that item.
    items_at: FxHashMap<At, Var>,
    /// The versions of reassigned globals, at the instructions that have not called anything yet.
    globals_at: FxHashMap<At, Vec<(Variable, Var)>>,
    /// Each version of each variable, if the run is to report them.
    pub versions: Option<Vec<(ScopeId, Variable, Var)>>,
    spare_notes: Notes,
    /// By the address of a test, since every context of a function makes it again.
    conditions: FxHashMap<*const Question, Option<ConditionId>>,
}

impl Bodies {
    pub fn new(program: &Program, reports_bindings: bool) -> Self {
        Self {
            writers: Writers::new(program),
            overwrites: Overwrites::new(program),
            items_at: FxHashMap::default(),
            globals_at: FxHashMap::default(),
            versions: reports_bindings.then(Vec::new),
            spare_notes: Notes::default(),
            conditions: FxHashMap::default(),
        }
    }
}

/// The frame being read.
pub struct Walk<'p> {
    pub frame: FrameId,
    pub scope: &'p Scope,
    pub here: Versions,
    pub temps: Vec<Option<Var>>,
    notes: Notes,
    /// What one operand of the instruction at work is read as.
    substitute: Option<(Operand, Var)>,
    pub returned: Var,
    /// Sorted. The variables that other code reads, and of which a later assignment may hide an earlier one.
    pub reassigned: Vec<Variable>,
}

/// What is known of the temps and nodes of the frame being read.
#[derive(Default)]
struct Notes {
    /// For a temp that was read from an attribute or a constant key: how.
    temp_paths: FxHashMap<usize, Path>,
    /// For a node that was read from an attribute: its objects, and its name.
    attributes: FxHashMap<Var, (Var, Symbol)>,
    narrowed: FxHashMap<Var, Narrowed>,
    sources: FxHashMap<Var, Source>,
    /// The parameters as they were given, and what tests have left of them.
    arguments: FxHashSet<Var>,
    /// The types that the text declares for some nodes.
    declared: FxHashMap<Var, TypeId>,
}

impl Notes {
    /// The next frame can use the room, unless there is so much that clearing it each time would cost more.
    fn cleared(mut self, scope: &Scope) -> Self {
        if scope.instructions.len() > MAX_INSTRUCTIONS_FOR_REUSE {
            return Self::default();
        }
        self.temp_paths.clear();
        self.attributes.clear();
        self.narrowed.clear();
        self.sources.clear();
        self.arguments.clear();
        self.declared.clear();
        self
    }
}

impl<'p> Fusion<'p> {
    pub(super) fn read_body(&mut self, frame: FrameId) {
        let (scope, ports) = (self.graph.world.scope(frame), self.ports(frame));
        let has_stars = scope.kind == ScopeKind::Module
            && !self.graph.world.program.module_of(self.graph.world.scope_id(frame)).star_imports.is_empty();
        let is_reassigned = |variable: &Variable| {
            let info = &scope.variables[*variable];
            // A generator may stop, and its closures be called, anywhere.
            let is_seen = !scope.kind.is_callable() || (info.is_captured && !scope.is_generator && !scope.is_async);
            is_seen && (has_stars || info.assignments > 1)
        };
        self.walk = Some(Walk {
            frame,
            scope,
            here: Versions { variables: vec![None; scope.variables.len()].into(), ..Versions::default() },
            temps: vec![None; scope.temp_count as usize],
            notes: std::mem::take(&mut self.bodies.spare_notes),
            substitute: None,
            returned: self.declared_result(frame, ports.returned),
            reassigned: scope.variables.indices().filter(is_reassigned).collect(),
        });
        self.handlers.add(&mut self.graph, &mut self.narrowing, frame, ports.escaping);
        for parameter in (0..scope.signature.count()).map(Variable::new) {
            let values = self.declared_parameter(frame, parameter, ports.first_parameter + parameter.index());
            self.walk().notes.arguments.insert(values);
            self.assign(frame, parameter, values);
        }
        self.read_blocks(frame, scope);

        // The last block read is the exit, unless the body can only raise.
        let Some(walk) = self.walk.take() else { return };
        self.bodies.spare_notes = walk.notes.cleared(scope);
        self.bodies.overwrites.note_exit(frame, walk.here.history);
        for &variable in &walk.reassigned {
            walk.here.variables[variable.index()]
                .into_iter()
                .for_each(|version| self.publish(frame, variable, version, true));
        }
    }

    fn walk(&mut self) -> &mut Walk<'p> {
        self.walk.as_mut().expect("a body is being read")
    }

    fn read_blocks(&mut self, frame: FrameId, scope: &'p Scope) {
        let mut loop_ends: FxHashMap<BlockId, BlockId> = FxHashMap::default();
        for block in scope.blocks.indices() {
            loop_ends.extend(scope.successors(block).iter().filter(|&&head| head <= block).map(|&head| (head, block)));
        }
        let mut phis: FxHashMap<BlockId, Vec<(Variable, Var)>> = FxHashMap::default();
        let mut arrivals: IndexVec<BlockId, Arrivals> = scope.blocks.iter().map(|_| Arrivals::new()).collect();

        for block in scope.blocks.indices() {
            if block > 0 {
                let Some(versions) = self.merge(std::mem::take(&mut arrivals[block])) else { continue };
                self.walk().here = versions;
            }
            if let Some(&end) = loop_ends.get(&block) {
                phis.insert(block, self.open_loop(scope, block, end));
            }
            scope.blocks[block]
                .instructions
                .clone()
                .for_each(|instruction| self.read_instruction(At { frame, instruction }));
            for (next, answer) in scope.branches(block) {
                let versions = self.along_edge(block, answer);
                for &(variable, phi) in phis.get(&next).into_iter().flatten() {
                    Self::note_version(&mut self.graph.world, &versions, variable);
                    versions.variables[variable.index()].into_iter().for_each(|version| self.flow(version, phi));
                }
                if next > block {
                    arrivals[next].push(versions);
                }
            }
        }
    }

    /// Gives a φ-node to each variable that a loop assigns, for the ends of the loop to flow into.
    fn open_loop(&mut self, scope: &Scope, head: BlockId, end: BlockId) -> Vec<(Variable, Var)> {
        let inside = scope.blocks[head].instructions.start as usize..scope.blocks[end].instructions.end as usize;
        let mut assigned: Vec<Variable> = (scope.instructions[inside].iter())
            .filter_map(|instruction| match instruction.op {
                Op::Assign { target: Operand::Local(variable), .. } => Some(variable),
                _ => None,
            })
            .collect();
        assigned.sort_unstable();
        assigned.dedup();
        self.walk().here.paths.clear();
        self.walk().here.history = None;
        let add_phi = |variable: Variable| {
            let before = self.walk().here.variables[variable.index()];
            self.note_current(variable);
            let phi = self.graph.union(before);
            self.walk().here.set(variable, phi);
            (variable, phi)
        };
        assigned.into_iter().map(add_phi).collect()
    }

    pub(super) fn operand_node(&mut self, frame: FrameId, operand: Operand) -> Option<Var> {
        let place = match operand {
            Operand::Temp(temp) => Place::Temp(frame, temp),
            Operand::Local(variable) => Place::Variable(frame, variable),
            Operand::Outer(outer) => {
                let (owner, variable) = self.graph.world.scope(frame).outers[outer];
                Place::Variable(self.graph.world.enclosing_frame(frame, owner), variable)
            }
            Operand::Constant(_) => return None,
        };
        Some(self.read_local(place))
    }

    fn read_instruction(&mut self, at: At) {
        let Instruction { op, span } = &self.graph.world.scope(at.frame).instructions[at.instruction as usize];
        let module = self.graph.world.program.module_of(self.graph.world.scope_id(at.frame));
        if module.is_dead(*span) && !self.declares(op) {
            return;
        }
        self.at = Some(at);
        self.graph.world.note(|journal| journal.enter(at));
        // A repeated `finally` defines its temps again.
        if let Some(result) = op.result() {
            self.walk().temps[result.index()] = None;
            self.walk().here.tested.take_if(|&mut (tested, _)| tested == result);
        }
        let is_project = !self.graph.world.is_model_frame(at.frame);
        let follows_flow = self.ideas.flow && is_project;
        if follows_flow {
            self.extend_history(at, op);
        }
        match op {
            &Op::Assign { target: Operand::Temp(merged), value }
                if !self.walk().here.branches.is_empty() && !value.is_constant() =>
            {
                let (values, merged) = (self.operand_node(at.frame, value), self.output(at.frame, merged));
                let values = values.map(|values| self.if_here(values));
                values.into_iter().for_each(|values| self.flow(values, merged));
            }
            _ if follows_flow
                && (self.load_just_stored(at, op) || self.store_by_key(at, op) || self.wait_for_overwrite(at, op)) => {}
            _ => {
                self.note_globals(at, op);
                if is_project {
                    self.note_tail_call(at, op);
                }
                execute(self, at);
            }
        }
        if is_project && self.ideas.annotations {
            self.filter_result(at, op);
        }
        if follows_flow {
            self.track_stores(at, op);
            self.note_source(at, op);
        }
        if is_project {
            self.note_method_read(at, op);
            self.note_dispatch(at, op);
        }
        if follows_flow {
            self.narrow_by_use(at, op);
        }
        self.graph.world.note(Journal::leave);
        self.at = None;
    }

    /// Of a branch that no run takes, only the imports and classes are read, for annotations to name.
    fn declares(&mut self, op: &Op) -> bool {
        match *op {
            Op::Assign { value: Operand::Temp(temp), .. } => self.walk().temps[temp.index()].is_some(),
            Op::Import { .. } | Op::ImportFrom { .. } | Op::ImportStar { .. } | Op::Class { .. } => true,
            _ => false,
        }
    }

    /// The frame being read, if it returns its values as they are, with no declared type to filter them.
    fn returning_unfiltered(&mut self) -> Option<FrameId> {
        let &Walk { frame, returned, .. } = self.walk.as_ref()?;
        (returned == self.ports(frame).returned).then_some(frame)
    }

    fn note_tail_call(&mut self, at: At, op: &Op) {
        if tail_call(self.graph.world.scope(at.frame), at.instruction as usize).is_some()
            && let Some((result, frame)) = op.result().zip(self.returning_unfiltered())
        {
            let result = self.define_temp(result);
            self.returns.note_tail_call(result, frame);
        }
    }

    /// What a node gives if the context comes to the instruction that is being read.
    fn if_here(&mut self, values: Var) -> Var {
        let branches = self.walk().here.branches.clone();
        self.if_taken(values, branches)
    }

    /// `return values`
    pub(super) fn give_back(&mut self, values: Var) {
        let Some(returned) = self.walk.as_ref().map(|walk| walk.returned) else { return };
        let (frame, values) = (self.returning_unfiltered(), self.if_here(values));
        self.returns.cut_or_flow(&mut self.graph, &mut self.narrowing, frame, (values, Tests::new()), returned);
    }

    /// Remembers what the reassigned globals are at an instruction, in case it turns out to call a function.
    fn note_globals(&mut self, at: At, op: &Op) {
        let walk = self.walk();
        if walk.reassigned.is_empty() || matches!(op, Op::Assign { .. } | Op::Function { .. } | Op::Container { .. }) {
            return;
        }
        let captured = walk.reassigned.iter().filter(|&&variable| walk.scope.variables[variable].is_captured);
        let versions: Vec<_> =
            captured.filter_map(|&variable| Some((variable, walk.here.variables[variable.index()]?))).collect();
        if matches!(op, Op::Raise { .. }) {
            // The body may end here, and leave these to its closures.
            versions.into_iter().for_each(|(variable, version)| self.publish(at.frame, variable, version, false));
        } else if !versions.is_empty() {
            self.bodies.globals_at.insert(at, versions);
        }
    }
}
