//! Judges edges against a ground truth.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::graph::CallGraph;
use crate::wire::{Counted, PycgGraph, Score, Tally, Truth, Verdict};

type Call = (Arc<str>, Arc<str>);

/// JARVIS's truths spell the built-in types their own way.
const SPELLINGS: [(&str, &str); 4] =
    [("<str>", "<**PyStr**>"), ("<string>", "<**PyStr**>"), ("<list>", "<**PyList**>"), ("<map>", "<**PyDict**>")];

/// A truth for one program, with the choice of which edges count.
pub struct Judge {
    counted: Counted,
    /// The first parts of the names that belong to the project.
    project: BTreeSet<String>,
    /// The truth's callers, whether their calls count or not.
    callers: Vec<String>,
    true_calls: BTreeSet<Call>,
    optional: BTreeSet<Call>,
}

impl Judge {
    pub fn new<'a>(truth: &Truth, counted: Counted, modules: impl IntoIterator<Item = &'a str>) -> Self {
        // Some projects import from `src.`, and some truths name them so, though `src/` is a root.
        let project = modules.into_iter().map(head).chain(["src"]).map(str::to_owned).collect();
        let optional = truth.optional.iter().flat_map(calls).collect();
        let callers = truth.edges.0.iter().filter(|(_, callees)| !callees.is_empty()).map(|(caller, _)| caller.clone());
        let mut judge = Self { counted, project, callers: callers.collect(), true_calls: BTreeSet::new(), optional };
        judge.true_calls = calls(&truth.edges).filter(|(_, callee)| judge.counts(callee)).collect();
        judge
    }

    pub fn score(&self, graph: &CallGraph) -> Score {
        let found = graph.calls().map(|(caller, callee)| (caller.clone(), callee.clone()));
        Score { warning: self.mismatch(graph), ..self.score_calls(found) }
    }

    /// Says so if the truth has calls, and none of them is made by a node of the graph.
    fn mismatch(&self, graph: &CallGraph) -> Option<String> {
        let example = self.callers.first()?;
        if self.callers.iter().any(|caller| graph.has_node(caller)) {
            return None;
        }
        let module = graph.nodes().find_map(|node| node.module.as_ref())?;
        Some(format!(
            "no caller in the truth is in this program: the truth has names like `{example}`, \
             and the program has modules like `{module}`"
        ))
    }

    /// `found` is sorted and has no repeats.
    fn score_calls(&self, found: impl Iterator<Item = Call>) -> Score {
        let (mut correct, mut extra) = (Vec::new(), Vec::new());
        for call in found {
            match self.verdict(&call) {
                Verdict::True => correct.push(call),
                Verdict::False => extra.push(call),
                Verdict::NotJudged => {}
            }
        }
        let missing: Vec<_> = self.true_calls().filter(|call| correct.binary_search(call).is_err()).cloned().collect();
        Score {
            tally: Tally::new(correct.len() as u32, extra.len() as u32, missing.len() as u32),
            complete: extra.is_empty(),
            sound: missing.is_empty(),
            correct,
            extra,
            missing,
            warning: None,
        }
    }

    pub(crate) fn verdict(&self, call: &Call) -> Verdict {
        if self.true_calls.contains(call) {
            Verdict::True
        } else if self.counts(&call.1) && !self.optional.contains(call) {
            Verdict::False
        } else {
            Verdict::NotJudged
        }
    }

    pub(crate) fn true_calls(&self) -> impl Iterator<Item = &Call> {
        self.true_calls.iter()
    }

    pub(crate) fn counted(&self) -> Counted {
        self.counted
    }

    fn counts(&self, callee: &str) -> bool {
        match self.counted {
            Counted::All => true,
            Counted::Builtins if callee.starts_with('<') => true,
            Counted::Builtins | Counted::Project => self.project.contains(head(callee)),
        }
    }
}

impl Tally {
    pub fn new(true_positives: u32, false_positives: u32, false_negatives: u32) -> Self {
        let [right, extra, missing] = [true_positives, false_positives, false_negatives].map(f64::from);
        let ratio = |part: f64, whole: f64| (whole > 0.0).then(|| part / whole);
        Self {
            true_positives,
            false_positives,
            false_negatives,
            precision: ratio(right, right + extra),
            recall: ratio(right, right + missing),
            f1: ratio(2.0 * right, 2.0 * right + extra + missing),
        }
    }
}

fn head(name: &str) -> &str {
    name.split_once('.').map_or(name, |(head, _)| head)
}

fn respell(name: &str) -> Arc<str> {
    match SPELLINGS.iter().find(|(theirs, _)| *theirs == head(name)) {
        Some((theirs, ours)) => name.replacen(theirs, ours, 1).into(),
        None => name.into(),
    }
}

fn calls(graph: &PycgGraph) -> impl Iterator<Item = Call> {
    graph.0.iter().flat_map(|(caller, callees)| callees.iter().map(move |callee| (respell(caller), respell(callee))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse_truth;

    fn score(found: &str, truth: &str, optional: &str, counted: Counted) -> Score {
        let graph = |callees: &str| {
            parse_truth(&format!("{{\"app\": {:?}}}", Vec::from_iter(callees.split_whitespace()))).unwrap()
        };
        let truth = Truth { edges: graph(truth), optional: Some(graph(optional)) };
        Judge::new(&truth, counted, ["app.cli"]).score_calls(calls(&graph(found)))
    }

    #[test]
    fn ratios_follow_from_the_counts() {
        let score = score("app.a app.x", "app.a app.b app.c app.d", "", Counted::All);
        let Tally { precision, recall, f1, .. } = score.tally;
        assert_eq!((precision, recall, f1), (Some(0.5), Some(0.25), Some(1.0 / 3.0)));
        assert_eq!(score.extra, [("app".into(), "app.x".into())]);
        assert!(!score.complete && !score.sound);
    }

    #[test]
    fn finding_nothing_is_complete_and_has_no_precision() {
        let score = score("", "app.a", "", Counted::All);
        assert_eq!((score.tally.precision, score.tally.recall), (None, Some(0.0)));
        assert!(score.complete && !score.sound);
    }

    #[test]
    fn the_choice_of_edges_applies_to_the_graph_and_the_truth() {
        let tally = |counted| score("app.a <builtin>.len os.open", "app.a <builtin>.min apple.f", "", counted).tally;
        assert_eq!(tally(Counted::Project), Tally::new(1, 0, 0));
        assert_eq!(tally(Counted::Builtins), Tally::new(1, 1, 1));
        assert_eq!(tally(Counted::All), Tally::new(1, 2, 2));
    }

    #[test]
    fn an_optional_edge_counts_only_if_it_is_also_true() {
        assert_eq!(score("app.a app.b", "app.a", "app.a app.b app.c", Counted::All).tally, Tally::new(1, 0, 0));
    }

    #[test]
    fn jarvis_spellings_are_understood() {
        let score = score("<**PyStr**>.join <**PyDict**>.get", "<str>.join <map>.get", "", Counted::All);
        assert_eq!(score.tally, Tally::new(2, 0, 0));
    }
}
