//! Several algorithms on one program.

use std::collections::BTreeMap;

use crate::wire::{Basis, ComparedEdge, ComparedRun, Comparison, FORMAT_VERSION, Verdict};
use crate::{CallGraph, Judge};

/// Lines up the graphs of one program, each with the milliseconds that it took.
pub fn compare(runs: &[(CallGraph, f64)], judge: Option<&Judge>) -> Comparison {
    let mut finders: BTreeMap<_, Vec<(String, Basis)>> =
        judge.into_iter().flat_map(Judge::true_calls).map(|(caller, callee)| ((caller, callee), Vec::new())).collect();
    for (graph, _) in runs {
        for (call, edge) in graph.calls().zip(graph.edges()) {
            finders.entry(call).or_default().push((graph.run.configuration.algorithm.clone(), edge.basis));
        }
    }
    let algorithms = runs.iter().map(|(graph, milliseconds)| ComparedRun {
        run: graph.run.clone(),
        edge_count: graph.calls().len() as u32,
        unresolved_count: graph.unresolved.len() as u32,
        milliseconds: *milliseconds,
        score: judge.map(|judge| judge.score(graph)),
    });
    let algorithms: Vec<_> = algorithms.collect();
    let evidence: Vec<_> = algorithms.iter().filter_map(|run| run.score.as_ref()?.run.as_ref()).collect();
    let edges = finders.into_iter().map(|((caller, callee), finds)| {
        let call = (caller.clone(), callee.clone());
        let verdict = judge.map(|judge| match judge.verdict(&call) {
            Verdict::False if evidence.iter().any(|run| run.not_taken.binary_search(&call).is_ok()) => {
                Verdict::NotTaken
            }
            Verdict::False if !evidence.is_empty() => Verdict::NeverReached,
            verdict => verdict,
        });
        let found_by = finds.iter().map(|(algorithm, _)| algorithm.clone()).collect();
        let bases = finds.into_iter().filter(|&(_, basis)| basis != Basis::Flow).collect();
        ComparedEdge { verdict, caller: call.0, callee: call.1, found_by, bases }
    });
    Comparison {
        version: FORMAT_VERSION,
        counted: judge.map(Judge::counted),
        diagnostics: runs.first().map(|(graph, _)| graph.diagnostics.clone()).unwrap_or_default(),
        edges: edges.collect(),
        algorithms,
    }
}
