//! Write summaries: a field that a callee surely overwrites has lost its old values.
//!
//! ```python
//! phone = Phone()       # alert = ring
//! silence(phone)        # phone.alert = vibrate
//! phone.alert()         # vibrate only
//! ```
//!
//! Each point of a body has a short history of the stores and calls that all ways there end with. A function's summary
//! is the history at its exit. The callees are not known while a body is read, so a read waits if the names in its
//! history make an overwrite likely, and is made in the plain way as soon as that is not certain.

use callscope_ir::{Op, Operand, Scope, Symbol};
use callscope_semantics::{At, Component, FrameId, Program, ScopeId, Solver, ValueId, Var, read_attribute};
use index_vec::{IndexVec, define_index_type};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::fusion::record;
use crate::fusion::solver::Fusion;

/// How far a history is followed, back through a body and down through its calls.
const MAX_EVENTS: usize = 4;

define_index_type! {
    pub struct EventId = u32;
}

#[derive(Clone, Copy)]
enum Event {
    Store {
        objects: Var,
        name: Symbol,
        values: Var,
    },
    /// Other code may run. For a call, with the name that it spells.
    Run {
        at: At,
        callee: Option<Symbol>,
    },
}

#[derive(Clone, Copy)]
struct Read {
    at: At,
    objects: Var,
    name: Symbol,
    result: Var,
    history: EventId,
}

struct Callee {
    frame: FrameId,
    /// The node of each parameter, with what it is given.
    arguments: Vec<(Var, Var)>,
}

#[derive(Default)]
pub struct Overwrites {
    /// By the name of a function: the attributes that it assigns before any branch, itself or through a call.
    likely: FxHashMap<(Component, Symbol), FxHashSet<Symbol>>,
    /// Each with the one before it.
    events: IndexVec<EventId, (Event, Option<EventId>)>,
    /// What has run at each instruction of a history.
    callees: FxHashMap<At, Vec<Callee>>,
    /// For a node that is a parameter as it was given: the parameter's own node.
    parameters: FxHashMap<Var, Var>,
    summaries: FxHashMap<FrameId, EventId>,
    waiting: Vec<Read>,
    answered: FxHashSet<(Var, Var)>,
}

/// The name that a call spells.
fn callee_name(program: &Program, id: ScopeId, instruction: usize) -> Option<Symbol> {
    let (scope, module): (&Scope, _) = (program.scope(id), program.module_of(id));
    let Op::Call { callee, .. } = scope.instructions[instruction].op else { return None };
    Some(module.symbol(match callee {
        Operand::Local(variable) => scope.variables[variable].name,
        Operand::Outer(outer) => module.scopes[scope.outers[outer].0].variables[scope.outers[outer].1].name,
        Operand::Temp(temp) => {
            match scope.instructions[..instruction].iter().rfind(|read| read.op.result() == Some(temp))?.op {
                Op::GetAttribute { name, .. } => name,
                _ => return None,
            }
        }
        Operand::Constant(_) => return None,
    }))
}

impl Overwrites {
    pub fn new(program: &Program) -> Self {
        let (mut likely, mut calls) = (FxHashMap::<_, FxHashSet<_>>::default(), Vec::new());
        for id in program.project_scopes().filter(|&id| program.scope(id).kind.is_callable()) {
            let (scope, module) = (program.scope(id), program.module_of(id));
            let own = (program.component(id), module.symbol(scope.name));
            let straight = scope.blocks[0].instructions.clone().filter(|_| own.1 != program.initializer_name());
            for index in straight.map(|index| index as usize) {
                if let Op::SetAttribute {
                    name, value: Operand::Temp(_) | Operand::Local(_) | Operand::Outer(_), ..
                } = scope.instructions[index].op
                {
                    likely.entry(own).or_default().insert(module.symbol(name));
                } else if index + MAX_EVENTS >= scope.instructions.len() {
                    calls.extend(callee_name(program, id, index).map(|callee| (own, (own.0, callee))));
                }
            }
        }
        for _ in 1..MAX_EVENTS {
            let passed = calls.iter().filter_map(|(caller, callee)| Some((*caller, likely.get(callee)?.clone())));
            Vec::from_iter(passed)
                .into_iter()
                .for_each(|(caller, names)| likely.entry(caller).or_default().extend(names));
        }
        Self { likely, ..Self::default() }
    }

    fn history(&self, last: Option<EventId>) -> impl Iterator<Item = Event> {
        std::iter::successors(last, |&id| self.events[id].1).take(MAX_EVENTS).map(|id| self.events[id].0)
    }

    pub fn note_run(&mut self, site: At, frame: FrameId, arguments: impl Iterator<Item = (Var, Var)>) {
        if let Some(callees) = self.callees.get_mut(&site) {
            callees.push(Callee { frame, arguments: arguments.collect() });
        }
    }

    pub fn note_exit(&mut self, frame: FrameId, history: Option<EventId>) {
        self.summaries.extend(history.map(|history| (frame, history)));
    }
}

impl Fusion<'_> {
    /// Before an instruction is carried out.
    pub(super) fn extend_history(&mut self, at: At, op: &Op) {
        let (program, id) = (self.graph.world.program, self.graph.world.scope_id(at.frame));
        let (before, component) = (self.walk().here.history, program.component(id));
        let event = match *op {
            Op::SetAttribute { object, name, value } => {
                let name = program.module_of(id).symbol(name);
                let nodes = self.operand_node(at.frame, object).zip(self.operand_node(at.frame, value));
                let nodes = nodes.filter(|_| !program.is_intercepted(id, name) && program.scope(id).kind.is_callable());
                nodes.map(|(objects, values)| Event::Store { objects, name, values })
            }
            Op::Call { .. } => {
                let callee = callee_name(program, id, at.instruction as usize);
                let callee = callee.filter(|&callee| self.bodies.overwrites.likely.contains_key(&(component, callee)));
                (callee.is_some() || before.is_some()).then_some(Event::Run { at, callee })
            }
            _ if op.runs_other_code() => None,
            _ => return,
        };
        let overwrites = &mut self.bodies.overwrites;
        if let Some(Event::Run { at, .. }) = event {
            overwrites.callees.entry(at).or_default();
        }
        let is_of_use = |event| !matches!(event, Event::Run { callee: None, .. });
        let event = event.filter(|&event| is_of_use(event) || overwrites.history(before).any(is_of_use));
        self.walk().here.history = event.map(|event| self.bodies.overwrites.events.push((event, before)));
        match op {
            _ if event.is_none() => {}
            Op::SetAttribute { object, .. } => self.note_parameter(at.frame, *object),
            Op::Call { arguments, .. } => arguments.iter().for_each(|given| self.note_parameter(at.frame, given.value)),
            _ => {}
        }
    }

    fn note_parameter(&mut self, frame: FrameId, operand: Operand) {
        let (Operand::Local(variable), scope) = (operand, self.walk().scope) else { return };
        if variable.index() < scope.signature.named()
            && scope.variables[variable].assignments == 1
            && let Some(version) = self.walk().here.variables[variable.index()]
        {
            let parameter = self.ports(frame).first_parameter + variable.index();
            self.bodies.overwrites.parameters.insert(version, parameter);
        }
    }

    /// Returns whether the instruction is a read that is to wait.
    pub(super) fn wait_for_overwrite(&mut self, at: At, op: &Op) -> bool {
        let (&Op::GetAttribute { result, object, name, .. }, Some(history)) = (op, self.walk().here.history) else {
            return false;
        };
        let (program, id) = (self.graph.world.program, self.graph.world.scope_id(at.frame));
        let (name, overwrites) = (program.module_of(id).symbol(name), &self.bodies.overwrites);
        let assigns = |callee| overwrites.likely[&(program.component(id), callee)].contains(&name);
        let is_likely = |event| matches!(event, Event::Run { callee: Some(callee), .. } if assigns(callee));
        if program.is_intercepted(id, name) || !overwrites.history(Some(history)).any(is_likely) {
            return false;
        }
        let Some(objects) = self.operand_node(at.frame, object) else { return false };
        let result = self.output(at.frame, result);
        self.bodies.overwrites.waiting.push(Read { at, objects, name, result, history });
        true
    }

    /// What a history leaves in a field of an object, if it surely assigns it. For this call, the parameters in `given`
    /// are that object.
    fn last_stored(&self, history: EventId, field: (ValueId, Symbol), given: &[Var], depth: usize) -> Option<Vec<Var>> {
        let (overwrites, world) = (&self.bodies.overwrites, &self.graph.world);
        let is_object = |node| {
            self.graph.nodes.values(node) == [field.0]
                || overwrites.parameters.get(&node).is_some_and(|own| given.contains(own))
        };
        for event in overwrites.history(Some(history).filter(|_| depth < MAX_EVENTS)) {
            match event {
                Event::Store { objects, name, values } if name == field.1 => {
                    return is_object(objects).then(|| vec![values]);
                }
                Event::Run { at, .. } if !overwrites.callees[&at].is_empty() => {
                    let of_callee = |Callee { frame, arguments }: &Callee| {
                        let runs_now = !world.scope(*frame).is_generator && !world.scope(*frame).is_async;
                        let is_sure = |parameter: &Var| {
                            arguments.iter().all(|(other, values)| other != parameter || is_object(*values))
                        };
                        let given = Vec::from_iter(arguments.iter().map(|&(parameter, _)| parameter).filter(is_sure));
                        self.last_stored(
                            *overwrites.summaries.get(frame).filter(|_| runs_now)?,
                            field,
                            &given,
                            depth + 1,
                        )
                    };
                    return Some(overwrites.callees[&at].iter().map(of_callee).collect::<Option<Vec<_>>>()?.concat());
                }
                // A call that has reached no function of the project may be any.
                Event::Run { callee: Some(_), .. } => return None,
                Event::Store { .. } | Event::Run { .. } => {}
            }
        }
        None
    }

    /// Between rounds, or with `is_settled` once nothing else is left to do. Returns whether any read went on.
    pub(in crate::fusion) fn resume_reads(&mut self, is_settled: bool) -> bool {
        let (mut plain, mut answered) = (Vec::new(), Vec::new());
        for read in std::mem::take(&mut self.bodies.overwrites.waiting) {
            let stored = match *self.graph.nodes.values(read.objects) {
                [] => Some(Vec::new()),
                [object] if self.graph.world.origin(object).is_none() => None,
                [object] if is_settled => self.last_stored(read.history, (object, read.name), &[], 0),
                [_] => Some(Vec::new()),
                _ => None,
            };
            let overwrites = &mut self.bodies.overwrites;
            if stored.is_some() {
                overwrites.waiting.push(read)
            } else {
                plain.push(read)
            }
            let new = stored.into_iter().flatten().filter(|&values| overwrites.answered.insert((values, read.result)));
            answered.extend(new.map(|values| (read, values)));
        }
        for &(Read { at, result, .. }, values) in &answered {
            self.noting(record::by_overwrite(at), |this| this.flow(values, result));
        }
        for &Read { at, objects, name, result, .. } in &plain {
            self.noting(|journal| journal.enter(at), |this| read_attribute(this, at, objects, name, result));
        }
        !(plain.is_empty() && answered.is_empty())
    }
}
