//! A parameter that a function returns goes back to the call that passed it, and to no other.
//!
//! ```python
//! def register(view):
//!     views.append(view)
//!     return view           # `register(a)` is `a`, although `view` may be any of a thousand
//! ```
//!
//! The flow through the function is cut, and each call gets a shortcut from its argument to its result. That needs no
//! context, so it needs no room. A function that returns another's result hands the shortcut on to its own callers.

use callscope_ir::{Op, Operand, Scope, Variable};
use callscope_semantics::provenance::Journal;
use callscope_semantics::{FrameId, Place, Var};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::narrowing::{Graph, Narrowing, Outcome};
use super::record;

const MAX_TESTS: usize = 2;
const MAX_SOURCES: usize = 6;

/// The outcomes of the tests on the way. Leaving one out only lets more through.
pub type Tests = SmallVec<[Outcome; MAX_TESTS]>;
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

    /// Whether some of a node's values come from a parameter that may be returned.
    pub fn is_derived(&self, node: Var) -> bool {
        self.sources.contains_key(&node)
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

    pub fn note_test(&mut self, narrowed: Var, values: Var, test: Outcome) {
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

fn add_tests(tests: &mut Tests, more: &[Outcome]) {
    for test in more {
        if tests.len() < MAX_TESTS && !tests.contains(test) {
            tests.push(*test);
        }
    }
}

/// The arguments of an instruction, if it is a call whose result the next one returns.
pub fn tail_call(scope: &Scope, index: usize) -> Option<impl Iterator<Item = Operand>> {
    let (Op::Call { result, arguments, .. }, Op::Return { value }) =
        (&scope.instructions[index].op, &scope.instructions.get(index + 1)?.op)
    else {
        return None;
    };
    (*value == Operand::Temp(*result)).then(|| arguments.iter().map(|argument| argument.value))
}

impl Returns {
    /// Finds the parameters of a new frame that it returns, or passes to a call whose result it returns.
    pub fn find_parameters(&mut self, scope: &Scope, frame: FrameId, first_parameter: Var) {
        for (index, instruction) in scope.instructions.iter().enumerate() {
            let returned = if let Op::Return { value } = instruction.op { Some(value) } else { None };
            for operand in tail_call(scope, index).into_iter().flatten().chain(returned) {
                if let Operand::Local(variable) = operand
                    && variable < Variable::new(scope.signature.named())
                {
                    let node = first_parameter + variable.index();
                    self.parameters.insert(node, Parameter { frame, calls: Vec::new(), ways: Vec::new() });
                    self.sources.insert(node, smallvec![(node, Tests::new())]);
                }
            }
        }
    }

    pub fn note_tail_call(&mut self, result: Var, frame: FrameId) {
        self.tail_calls.insert(result, frame);
    }

    #[inline]
    pub fn has_shortcuts(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Adds one of those that are waiting.
    pub fn add_shortcut(&mut self, graph: &mut Graph, narrowing: &mut Narrowing) {
        let Some((argument, tests, result)) = self.pending.pop() else { return };
        graph.world.note(record::by_shortcut(result));
        self.cut_or_flow(graph, narrowing, self.tail_calls.get(&result).copied(), (argument, tests), result);
        graph.world.note(Journal::leave);
    }

    /// Lets values flow to a node, but for those that are parameters of the frame that returns it.
    pub fn cut_or_flow(
        &mut self,
        graph: &mut Graph,
        narrowing: &mut Narrowing,
        frame: Option<FrameId>,
        (values, tests): (Var, Tests),
        to: Var,
    ) {
        let sources = frame.map_or_else(|| smallvec![(values, Tests::new())], |_| self.sources_of(values));
        for (source, mut all_tests) in sources {
            add_tests(&mut all_tests, &tests);
            match self.parameters.get_mut(&source).filter(|parameter| Some(parameter.frame) == frame) {
                Some(Parameter { ways, .. }) if ways.contains(&all_tests) => {}
                Some(Parameter { frame, calls, ways }) => {
                    self.pending.extend(calls.iter().map(|&(argument, result)| (argument, all_tests.clone(), result)));
                    // To the journal, it is still returned.
                    if let Some(journal) = graph.world.journal().filter(|_| all_tests.is_empty()) {
                        journal.alias(Some(Place::Return(*frame)), source, graph.nodes.values(source));
                    }
                    ways.push(all_tests);
                }
                None => {
                    let narrow = |values, outcome| narrowing.narrowed_once(graph, values, outcome);
                    let narrowed = all_tests.into_iter().fold(source, narrow);
                    graph.flow(narrowed, to);
                }
            }
        }
    }

    /// What was cut out of each function's result is still a part of its type.
    pub fn report(&self, graph: &mut Graph, narrowing: &Narrowing) {
        for (&node, Parameter { frame, ways, .. }) in &self.parameters {
            let passes =
                |value, tests: &Tests| tests.iter().all(|&outcome| narrowing.passes(&graph.world, value, outcome));
            let values =
                graph.nodes.values(node).iter().filter(|&&value| ways.iter().any(|tests| passes(value, tests)));
            let values: Vec<_> = values.copied().collect();
            graph.world.report_return(*frame, &values);
        }
    }
}
