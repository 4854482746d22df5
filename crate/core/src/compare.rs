//! Several algorithms on one program.

use std::collections::BTreeMap;

use crate::wire::{ComparedEdge, ComparedRun, Comparison, FORMAT_VERSION};
use crate::{CallGraph, Judge};

/// Lines up the graphs of one program, each with the milliseconds that it took.
pub fn compare(runs: &[(CallGraph, f64)], judge: Option<&Judge>) -> Comparison {
    let mut finders: BTreeMap<_, Vec<String>> =
        judge.into_iter().flat_map(Judge::true_calls).map(|(caller, callee)| ((caller, callee), Vec::new())).collect();
    for (graph, _) in runs {
        for call in graph.calls() {
            finders.entry(call).or_default().push(graph.run.configuration.algorithm.clone());
        }
    }
    let edges = finders.into_iter().map(|((caller, callee), found_by)| {
        let call = (caller.clone(), callee.clone());
        ComparedEdge { verdict: judge.map(|judge| judge.verdict(&call)), caller: call.0, callee: call.1, found_by }
    });
    let algorithms = runs.iter().map(|(graph, milliseconds)| ComparedRun {
        run: graph.run.clone(),
        edge_count: graph.calls().len() as u32,
        unresolved_count: graph.unresolved.len() as u32,
        milliseconds: *milliseconds,
        score: judge.map(|judge| judge.score(graph)),
    });
    Comparison {
        version: FORMAT_VERSION,
        counted: judge.map(Judge::counted),
        diagnostics: runs.first().map(|(graph, _)| graph.diagnostics.clone()).unwrap_or_default(),
        algorithms: algorithms.collect(),
        edges: edges.collect(),
    }
}
