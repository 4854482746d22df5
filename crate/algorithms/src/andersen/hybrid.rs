//! PoTo's hybrid evaluation (sections 3.2.5 and 3.3): a statement whose operands are libraries, constants and concrete
//! objects is evaluated by the host, and its result is one more concrete object.
//!
//! The run never waits for the host. It looks each expression up in the answers that it was given, and lists those
//! that it missed; the host answers them, and the run is repeated.
//!
//! The abstract rules run as always, and say "unknown" of such a statement. That is held back for as long as
//! evaluation accounts for all that the statement can do.

use std::collections::BTreeSet;
use std::mem;

use callscope_semantics::concrete::{Answer, Answers};
use callscope_semantics::{At, Findings, Note, Place, ValueId, Var, World};
use rustc_hash::FxHashMap;

use super::statements::{MAX_ATTEMPTS, Statement, is_evaluable};
use crate::support::graph::Graph;

/// The paper's bound on the successful evaluations of one statement. Without it, `x = x + 1` would never end.
const MAX_SUCCESSES: usize = 2;
const MAX_NAMES_IN_NOTE: usize = 5;

struct Site {
    at: At,
    result: Var,
    tried: Vec<String>,
    successes: usize,
}

pub struct Hybrid<'a> {
    answers: &'a Answers,
    sites: Vec<Site>,
    /// The sites that are new, or whose operands have grown.
    due: BTreeSet<usize>,
    /// The sites that have read each node since it last grew.
    readers: FxHashMap<Var, Vec<usize>>,
    asked: BTreeSet<String>,
}

impl<'a> Hybrid<'a> {
    pub fn new(answers: &'a Answers) -> Self {
        Self { answers, sites: Vec::new(), due: BTreeSet::new(), readers: FxHashMap::default(), asked: BTreeSet::new() }
    }

    /// Comes before the statement's abstract rules.
    pub fn watch(&mut self, graph: &mut Graph, at: At) {
        let Graph { world, nodes, held_back, .. } = graph;
        let op = &world.scope(at.frame).instructions[at.instruction as usize].op;
        if let Some(temp) = op.result().filter(|_| is_evaluable(op) && !world.is_model_frame(at.frame)) {
            let result = nodes.of(world, Place::Temp(at.frame, temp));
            self.due.insert(self.sites.len());
            self.sites.push(Site { at, result, tried: Vec::new(), successes: 0 });
            held_back.insert(result, Vec::new());
        }
    }

    pub fn has_grown(&mut self, node: Var) {
        self.due.extend(self.readers.remove(&node).into_iter().flatten());
    }

    /// For a solver that has settled. Returns whether it has more to do now.
    pub fn evaluate(&mut self, graph: &mut Graph) -> bool {
        let Graph { world, nodes, held_back, .. } = graph;
        let mut found = Vec::new();
        for index in mem::take(&mut self.due) {
            let site = &mut self.sites[index];
            if site.successes == MAX_SUCCESSES && !held_back.contains_key(&site.result) {
                continue;
            }
            let mut statement = Statement { world, nodes, at: site.at, read: Vec::new() };
            let expressions = statement.expressions();
            statement.read.into_iter().for_each(|node| self.readers.entry(node).or_default().push(index));
            let mut is_accounted_for = expressions.are_all;
            for expression in expressions.texts {
                if site.tried.contains(&expression) {
                    continue;
                }
                if site.successes == MAX_SUCCESSES || site.tried.len() == MAX_ATTEMPTS {
                    is_accounted_for = false;
                    break;
                }
                let answer = self.answers.get(&expression);
                // One that is still to be answered may succeed.
                site.successes += usize::from(matches!(answer, None | Some(Answer::Object { .. })));
                if let Some(Answer::Object { type_name, callee, .. }) = answer {
                    found.push((world.concrete(&expression, type_name, callee.as_deref()), site.result));
                }
                is_accounted_for &= matches!(answer, Some(Answer::Object { is_certain: true, .. } | Answer::Absent));
                self.asked.insert(expression.clone());
                site.tried.push(expression);
            }
            if !is_accounted_for {
                found.extend(release(held_back, site));
            }
        }
        add_all(graph, &found)
    }

    /// Gives up on the statements that still lack a value for some operand.
    pub fn release_untried(&mut self, graph: &mut Graph) -> bool {
        let mut found = Vec::new();
        for site in self.sites.iter().filter(|site| site.tried.is_empty()) {
            if graph.held_back.get(&site.result).is_some_and(|held| !held.is_empty()) {
                found.extend(release(&mut graph.held_back, site));
            }
        }
        add_all(graph, &found)
    }

    /// A name such as `math.pi` stays abstract, and is evaluated only for its type.
    pub fn type_names(&mut self, world: &mut World) {
        for name in world.names_without_source() {
            let Some(expression) = world.expression_of(name) else { continue };
            if let Some(Answer::Object { type_name, .. }) = self.answers.get(&expression) {
                world.learn_type(name, type_name);
            }
            self.asked.insert(expression);
        }
    }

    pub fn report(self, findings: &mut Findings) {
        let with = |wanted: fn(&Answer) -> bool| {
            self.asked.iter().filter(move |expression| self.answers.get(*expression).is_some_and(wanted))
        };
        let evaluated = with(|answer| matches!(answer, Answer::Object { .. })).count();
        findings.notes.push(Note::new("evaluated", format!("Expressions evaluated concretely: {evaluated}.")));
        let refused = with(|answer| *answer == Answer::Refused).filter_map(|call| Some(call.split_once('(')?.0));
        // A listed function is refused too if an argument is, and that is not its fault.
        let refused = BTreeSet::from_iter(refused.filter(|name| self.answers.get(*name) == Some(&Answer::Refused)));
        if !refused.is_empty() {
            findings.notes.push(Note::new(
                "not-listed",
                format!("Not evaluated, since they are not on the list: {}.", some_of(refused)),
            ));
        }
        let slow = BTreeSet::from_iter(with(|answer| *answer == Answer::TimedOut).map(String::as_str));
        if !slow.is_empty() {
            findings.notes.push(Note::new(
                "evaluation-timed-out",
                format!("Stopped at the time limit of an evaluation: {}.", some_of(slow)),
            ));
        }
        findings.questions = self.asked.into_iter().filter(|asked| !self.answers.contains_key(asked)).collect();
        if !findings.questions.is_empty() {
            findings.notes.push(Note::new(
                "not-yet-evaluated",
                format!("Expressions not yet evaluated: {}.", findings.questions.len()),
            ));
        }
    }
}

fn add_all(graph: &mut Graph, objects: &[(ValueId, Var)]) -> bool {
    objects.iter().for_each(|&(object, node)| graph.add(object, node));
    !objects.is_empty()
}

fn release(held_back: &mut FxHashMap<Var, Vec<ValueId>>, site: &Site) -> impl Iterator<Item = (ValueId, Var)> + use<> {
    let result = site.result;
    held_back.remove(&result).into_iter().flatten().map(move |value| (value, result))
}

fn some_of(texts: BTreeSet<&str>) -> String {
    let shown = texts.iter().take(MAX_NAMES_IN_NOTE).map(|text| String::from_iter(text.chars().take(60)));
    let more = texts.len().checked_sub(MAX_NAMES_IN_NOTE + 1).map(|more| format!("and {} more", more + 1));
    Vec::from_iter(shown.chain(more)).join(", ")
}
