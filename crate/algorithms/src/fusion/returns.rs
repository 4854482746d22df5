//! A parameter that a function returns goes back to the call that passed it, and to no other.
//!
//! ```python
//! def register(view):
//!     views.append(view)
//!     return view           # `register(a)` is `a`, although `view` may be any of a thousand
//! ```
//!
//! The flow through the function is cut, and each call gets a shortcut from its argument to its result. That needs no
//! context, so it has no budget. A function that returns another's result hands the shortcut on to its own callers.

use callscope_ir::{Op, Operand, Scope, Variable};
use callscope_semantics::{At, FrameId, Solver, Var};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::assumptions::Need;
use super::filters::TypeId;
use super::record;
use super::solver::Fusion;

const MAX_TESTS: usize = 2;
const MAX_SOURCES: usize = 6;

/// The outcomes of `isinstance` on the way. Leaving one out only lets more through.
type Tests = SmallVec<[(TypeId, bool); MAX_TESTS]>;
type Sources = SmallVec<[(Var, Tests); 1]>;

struct Parameter {
    frame: FrameId,
    /// The argument and the result of each call.
    calls: Vec<(Var, Var)>,
    /// One for each way in which it is returned.
    ways: Vec<Tests>,
}

#[derive(Default)]
pub struct Returns {
    /// The parameters that might be returned, by their nodes.
    parameters: FxHashMap<Var, Parameter>,
    /// What each node that is derived from one of them is made of.
    sources: FxHashMap<Var, Sources>,
    /// The results that a frame returns at once.
    tail_calls: FxHashMap<Var, FrameId>,
    /// Shortcuts to add, from an argument to a result.
    pending: Vec<(Var, Tests, Var)>,
}

impl Returns {
    fn sources_of(&self, node: Var) -> Sources {
        self.sources.get(&node).cloned().unwrap_or_else(|| smallvec![(node, Tests::new())])
    }

    pub fn note_union(&mut self, union: Var, parts: &[Var]) {
        if parts.iter().any(|part| self.sources.contains_key(part)) {
            let mut sources = Sources::new();
            for source in parts.iter().flat_map(|&part| self.sources_of(part)) {
                if !sources.contains(&source) {
                    sources.push(source);
                }
            }
            if sources.len() <= MAX_SOURCES {
                self.sources.insert(union, sources);
            }
        }
    }

    pub fn note_test(&mut self, narrowed: Var, values: Var, test: (TypeId, bool)) {
        if let Some(mut sources) = self.sources.get(&values).cloned() {
            sources.iter_mut().for_each(|(_, tests)| add_tests(tests, &[test]));
            self.sources.insert(narrowed, sources);
        }
    }

    pub fn note_call(&mut self, parameter: Var, argument: Var, result: Var) {
        if let Some(parameter) = self.parameters.get_mut(&parameter) {
            parameter.calls.push((argument, result));
            self.pending.extend(parameter.ways.iter().map(|tests| (argument, tests.clone(), result)));
        }
    }
}

fn add_tests(tests: &mut Tests, more: &[(TypeId, bool)]) {
    for test in more {
        if tests.len() < MAX_TESTS && !tests.contains(test) {
            tests.push(*test);
        }
    }
}

/// The arguments of an instruction, if it is a call whose result the next one returns.
fn tail_call(scope: &Scope, index: usize) -> Option<impl Iterator<Item = Operand>> {
    let (Op::Call { result, arguments, .. }, Op::Return { value }) =
        (&scope.instructions[index].op, &scope.instructions.get(index + 1)?.op)
    else {
        return None;
    };
    (*value == Operand::Temp(*result)).then(|| arguments.iter().map(|argument| argument.value))
}

impl Fusion<'_> {
    /// Finds the parameters of a new frame that it returns, or passes to a call whose result it returns.
    pub(super) fn find_returned_parameters(&mut self, frame: FrameId, first_parameter: Var) {
        let scope = self.world.scope(frame);
        if !self.ideas.context || scope.is_generator || scope.is_async || self.world.is_model_frame(frame) {
            return;
        }
        for (index, instruction) in scope.instructions.iter().enumerate() {
            let returned = if let Op::Return { value } = instruction.op { Some(value) } else { None };
            for operand in tail_call(scope, index).into_iter().flatten().chain(returned) {
                if let Operand::Local(variable) = operand
                    && variable < Variable::new(scope.signature.named())
                {
                    let node = first_parameter + variable.index();
                    self.returns.parameters.insert(node, Parameter { frame, calls: Vec::new(), ways: Vec::new() });
                    self.returns.sources.insert(node, smallvec![(node, Tests::new())]);
                }
            }
        }
    }

    /// Whether the frame being read returns its values as they are, with no declared type to filter them.
    fn returns_unfiltered(&mut self, frame: FrameId) -> bool {
        self.walk.as_ref().map(|walk| walk.returned) == Some(self.ports(frame).returned)
    }

    pub(super) fn note_tail_call(&mut self, at: At, op: &Op) {
        let is_tail_call = tail_call(self.world.scope(at.frame), at.instruction as usize).is_some();
        if let Some(result) = op.result().filter(|_| is_tail_call && self.returns_unfiltered(at.frame)) {
            let result = self.define_temp(result);
            self.returns.tail_calls.insert(result, at.frame);
        }
    }

    /// `return values`
    pub(super) fn give_back(&mut self, frame: FrameId, values: Var) {
        let Some(returned) = self.walk.as_ref().map(|walk| walk.returned) else { return };
        let frame = Some(frame).filter(|&frame| self.returns_unfiltered(frame));
        self.cut_or_flow(frame, values, &[], returned);
    }

    /// Returns whether a shortcut was waiting.
    pub(super) fn add_shortcut(&mut self) -> bool {
        let Some((argument, tests, result)) = self.returns.pending.pop() else { return false };
        let frame = self.returns.tail_calls.get(&result).copied();
        self.noting(record::by_shortcut(result), |this| this.cut_or_flow(frame, argument, &tests, result));
        true
    }

    /// Lets values flow to a node, but for those that are parameters of the frame that returns it.
    fn cut_or_flow(&mut self, frame: Option<FrameId>, values: Var, tests: &[(TypeId, bool)], to: Var) {
        let sources = frame.map_or_else(|| smallvec![(values, Tests::new())], |_| self.returns.sources_of(values));
        for (mut source, mut all_tests) in sources {
            add_tests(&mut all_tests, tests);
            let Returns { parameters, pending, .. } = &mut self.returns;
            if let Some(Parameter { calls, ways, .. }) =
                parameters.get_mut(&source).filter(|parameter| Some(parameter.frame) == frame)
            {
                all_tests.truncate(if ways.len() < MAX_SOURCES { MAX_TESTS } else { 0 });
                if !ways.iter().any(|way| way.is_empty() || *way == all_tests) {
                    pending.extend(calls.iter().map(|&(argument, result)| (argument, all_tests.clone(), result)));
                    let is_whole = all_tests.is_empty();
                    ways.push(all_tests);
                    self.note_returned(frame.filter(|_| is_whole), source);
                }
                continue;
            }
            for (expected, is_instance) in all_tests {
                source = self.tested(source, expected, is_instance);
                if is_instance {
                    self.expect(source, expected, Need::IfUnknown);
                }
            }
            self.flow(source, to);
        }
    }

    /// What was cut out of each function's result is still a part of its type.
    pub(super) fn report_returned_parameters(&mut self) {
        for (&node, Parameter { frame, ways, .. }) in &self.returns.parameters {
            let passes = |value, tests: &Tests| tests.iter().all(|&(expected, is)| self.passes(value, expected, is));
            let values = self.nodes.values(node).iter().filter(|&&value| ways.iter().any(|tests| passes(value, tests)));
            let values: Vec<_> = values.copied().collect();
            self.world.report_return(*frame, &values);
        }
    }
}
