//! The inclusions that theory promises between the rungs of the ladder.

use std::collections::BTreeSet;

use callscope_core::wire::{Language, SourceFile};
use callscope_core::{Project, suite};
use callscope_semantics::Limits;

use crate::generated::generate;
use crate::{analyser, check_each, seeds};

/// The first of each lies within the second.
const INCLUSIONS: [(&str, &str); 11] = [
    ("rta", "cha"),
    ("andersen", "steensgaard"),
    ("andersen:k-call=1", "andersen"),
    ("andersen:k-call=2:k-heap=0", "andersen:k-call=1"),
    ("andersen:k-call=2", "andersen:k-call=2:k-heap=0"),
    ("andersen:k-call=3", "andersen:k-call=2"),
    ("andersen:k-type=1", "andersen"),
    ("andersen:k-type=2", "andersen:k-type=1"),
    ("andersen:k-object=1", "andersen:k-type=1"),
    ("andersen:k-object=2", "andersen:k-object=1"),
    ("andersen:k-object=2", "andersen:k-type=2"),
];

/// Returns how many of the inclusions are strict. Both sides need the same entry points, so these are the modules: a
/// function that a false edge calls is no longer entered from outside.
fn check(files: &[SourceFile]) -> usize {
    let mut project = Project::of(files.to_vec());
    let script = files.iter().find(|file| file.path == "main.py").map(|_| "main".to_owned());
    let mut edges = |id: &str| {
        let analyser = analyser(id, Language::Published).starting_from(&script);
        let graph = project.analyse(&analyser.adjusted(|options| options.limits = Some(Limits::off()))).unwrap();
        let is_whole = graph.run.finished && graph.to_analysis().losses.iter().all(|loss| loss.limit.is_none());
        is_whole.then(|| BTreeSet::from_iter(graph.calls().map(|(caller, callee)| format!("{caller} -> {callee}"))))
    };
    let mut strict = 0;
    for (finer, coarser) in INCLUSIONS.into_iter().filter(|_| script.is_some()) {
        let Some((fewer, more)) = edges(finer).zip(edges(coarser)) else { continue };
        assert_eq!(Vec::from_iter(fewer.difference(&more)), [""; 0], "{finer} has these, and {coarser} does not");
        strict += usize::from(fewer != more);
    }
    strict
}

#[test]
fn each_rung_lies_within_the_one_below_on_generated_programs() {
    let mut strict = 0;
    check_each(
        generate("runnable", seeds(24)),
        |program| program.name.clone(),
        |program| strict += check(&program.files),
    );
    assert!(strict > 0);
}

#[test]
fn each_rung_lies_within_the_one_below_on_the_bundled_suite() {
    let mut strict = 0;
    check_each(suite::bundled().unwrap().cases, |case| case.name.clone(), |case| strict += check(&case.files));
    assert!(strict > INCLUSIONS.len());
}
