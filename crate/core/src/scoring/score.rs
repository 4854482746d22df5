//! Judges edges against a ground truth.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::running::graph::CallGraph;
use crate::scoring::trace::Coverage;
use crate::wire::{Counted, Judged, PycgGraph, RunEvidence, Score, Tally, Truth, Verdict};

pub(crate) type Call = (Arc<str>, Arc<str>);

/// JARVIS's truths spell the built-in types their own way.
const SPELLINGS: [(&str, &str); 4] =
    [("<str>", "<**PyStr**>"), ("<string>", "<**PyStr**>"), ("<list>", "<**PyList**>"), ("<map>", "<**PyDict**>")];

/// A truth for one program, with the choice of which edges count.
pub struct Judge {
    counted: Counted,
    modules: BTreeSet<String>,
    /// The first parts of the names that belong to the project.
    project: BTreeSet<String>,
    /// If libraries are analysed too: the first parts of the names that the truth knows as callers.
    packages_in_truth: Option<BTreeSet<String>>,
    judged: Option<Judged>,
    true_calls: BTreeSet<Call>,
    optional: BTreeSet<Call>,
    warning: Option<String>,
    /// Present if the truth is a trace.
    coverage: Option<Coverage>,
}

impl Judge {
    #[doc(hidden)]
    pub fn new<'a>(truth: &Truth, counted: Counted, modules: impl IntoIterator<Item = &'a str>) -> Self {
        let mut judge = Self {
            counted,
            modules: modules.into_iter().map(str::to_owned).collect(),
            project: BTreeSet::new(),
            packages_in_truth: None,
            judged: truth.judged.clone(),
            true_calls: BTreeSet::new(),
            optional: truth.optional.iter().flat_map(calls).collect(),
            warning: None,
            coverage: None,
        };
        // Some projects import from `src.`, and some truths name them so, though `src/` is a root.
        judge.project = judge.modules.iter().map(|module| head(module)).chain(["src"]).map(str::to_owned).collect();
        judge.true_calls = calls(&truth.edges).filter(|call| judge.counts(call)).collect();
        let callers = truth.edges.0.iter().filter(|(_, callees)| !callees.is_empty());
        judge.warning = judge.foreign_names("truth", callers.map(|(caller, _)| caller.as_str()));
        judge
    }

    /// Catches the truth of another program whose modules have the same names, as every `main.py` has.
    pub(crate) fn with_definitions<'a>(mut self, defined: impl Iterator<Item = &'a str>) -> Self {
        let is_own = |name: &&str| !self.modules.contains(*name) && self.is_in_program(name);
        let names = self.true_calls.iter().flat_map(|(caller, callee)| [&**caller, &**callee]);
        let own = BTreeSet::from_iter(names.filter(is_own));
        let example = own.first().filter(|_| !{ defined }.any(|name| own.contains(name)));
        let stranger =
            example.map(|name| format!("this program defines none of the truth's functions, such as `{name}`"));
        self.warning = self.warning.or(stranger);
        self
    }

    /// What a library calls is then judged only if the truth covers that library.
    pub(crate) fn with_libraries(self) -> Self {
        let packages = self.true_calls.iter().map(|(caller, _)| head(caller).to_owned()).collect();
        Self { packages_in_truth: Some(packages), ..self }
    }

    /// For a case that is analysed with its libraries: those that the truth covers count as the project's own code.
    pub(crate) fn of_whole_program(mut self, truth: &Truth) -> Self {
        let callers = truth.edges.0.iter().filter(|(_, callees)| !callees.is_empty());
        self.project.extend(callers.map(|(caller, _)| head(caller).to_owned()));
        self.true_calls = calls(&truth.edges).filter(|call| self.counts(call)).collect();
        self.with_libraries()
    }

    pub(crate) fn with_coverage(self, coverage: Coverage) -> Self {
        Self { coverage: Some(coverage), warning: None, ..self }
    }

    pub fn score(&self, graph: &CallGraph) -> Score {
        let found = graph.calls().map(|(caller, callee)| (caller.clone(), callee.clone()));
        Score { run: self.coverage.as_ref().map(|run| self.evidence(graph, run)), ..self.score_calls(found) }
    }

    fn evidence(&self, graph: &CallGraph, coverage: &Coverage) -> RunEvidence {
        let (mut not_taken, mut never_reached, mut optional) = (Vec::new(), Vec::new(), Vec::new());
        for ((caller, callee), edge) in graph.calls().zip(graph.edges()) {
            let call = (caller.clone(), callee.clone());
            match self.verdict(&call) {
                Verdict::False if edge.sites().any(|site| coverage.site_ran(caller, &site.location, site.kind)) => {
                    not_taken.push(call)
                }
                // A tool gives no sites.
                Verdict::False if edge.sites().next().is_none() && coverage.scope_ran(caller) => not_taken.push(call),
                Verdict::False => never_reached.push(call),
                Verdict::NotJudged if self.optional.contains(&call) => optional.push(call),
                _ => {}
            }
        }
        RunEvidence { not_taken, never_reached, optional, partial: coverage.partial }
    }

    /// Says so if there are callers, and none of them lies in a module of the program.
    pub(crate) fn foreign_names<'a>(&self, source: &str, callers: impl Iterator<Item = &'a str>) -> Option<String> {
        let mut callers = callers.peekable();
        let (example, module) = (*callers.peek()?, self.modules.first()?);
        (!callers.any(|name| self.is_in_program(name))).then(|| {
            format!(
                "no caller in the {source} is in this program: the {source} has names like `{example}`, \
                 and the program has modules like `{module}`"
            )
        })
    }

    fn is_in_program(&self, name: &str) -> bool {
        let mut ends = name.match_indices('.').map(|(dot, _)| dot).chain([name.len()]);
        ends.any(|end| self.modules.contains(&name[..end]))
    }

    /// `found` is sorted and has no repeats.
    pub(crate) fn score_calls(&self, found: impl Iterator<Item = Call>) -> Score {
        let (mut correct, mut extra) = (Vec::new(), Vec::new());
        for call in found {
            match self.verdict(&call) {
                Verdict::True => correct.push(call),
                Verdict::False => extra.push(call),
                _ => {}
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
            lower_bound: self.judged.is_some() || self.coverage.is_some(),
            run: None,
            warning: self.warning.clone(),
        }
    }

    pub(crate) fn verdict(&self, call: &Call) -> Verdict {
        if self.true_calls.contains(call) {
            Verdict::True
        } else if self.counts(call) && !self.optional.contains(call) {
            Verdict::False
        } else {
            Verdict::NotJudged
        }
    }

    /// None where the truth is silent. One that comes from a run is silent on all that did not happen.
    pub(crate) fn is_true(&self, caller: &str, callee: &str) -> Option<bool> {
        match self.verdict(&(caller.into(), callee.into())) {
            Verdict::True => Some(true),
            Verdict::False if self.judged.is_none() && self.coverage.is_none() && self.warning.is_none() => Some(false),
            _ => None,
        }
    }

    /// The truth comes from a run, which did not make this call.
    pub(crate) fn is_unseen(&self, caller: &str, callee: &str) -> bool {
        let is_lacking = self.verdict(&(caller.into(), callee.into())) == Verdict::False;
        is_lacking && self.warning.is_none() && self.is_true(caller, callee).is_none()
    }

    pub(crate) fn true_calls(&self) -> impl Iterator<Item = &Call> {
        self.true_calls.iter()
    }

    pub(crate) fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    pub(crate) fn counted(&self) -> Counted {
        self.counted
    }

    fn counts(&self, (caller, callee): &Call) -> bool {
        let is_covered = |part: &Judged| part.callers.contains(&**caller) && part.callees.contains(&**callee);
        let is_known = |packages: &BTreeSet<_>| packages.contains(head(caller)) || self.project.contains(head(caller));
        match self.counted {
            _ if !self.judged.as_ref().is_none_or(is_covered) => false,
            _ if !self.packages_in_truth.as_ref().is_none_or(is_known) => false,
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

pub(crate) fn head(name: &str) -> &str {
    name.split_once('.').map_or(name, |(head, _)| head)
}

fn respell(name: &str) -> Arc<str> {
    match SPELLINGS.iter().find(|(theirs, _)| *theirs == head(name)) {
        Some((theirs, ours)) => name.replacen(theirs, ours, 1).into(),
        None => name.into(),
    }
}

pub(crate) fn calls(graph: &PycgGraph) -> impl Iterator<Item = Call> {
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
        let truth = Truth { edges: graph(truth), optional: Some(graph(optional)), judged: None };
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
