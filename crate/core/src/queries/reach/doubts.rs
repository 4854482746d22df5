//! Why the lack of a chain may prove nothing.

use std::collections::BTreeSet;

use super::search::Search;
use crate::CallGraph;
use crate::output::export::count;
use crate::wire::{Doubt, DoubtfulSite, Language, NodeKind, Severity};

/// All that could hide a chain from the code that the search reached. None means that there is no chain.
pub(super) fn doubts(graph: &CallGraph, search: &Search) -> Vec<Doubt> {
    let mut doubts = Vec::from_iter(of_the_run(graph));
    for diagnostic in graph.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Warning) {
        doubts.push(doubt("unread-code", format!("in {}: {}", diagnostic.file, diagnostic.message), Vec::new()));
    }

    let unresolved = graph.unresolved.iter().filter(|call| search.has_reached(&call.caller));
    let sites = Vec::from_iter(unresolved.map(|call| DoubtfulSite {
        caller: call.caller.clone(),
        text: call.text.clone(),
        location: call.location.clone(),
    }));
    if !sites.is_empty() {
        let verb = if sites.len() == 1 { "was" } else { "were" };
        doubts.push(doubt("unresolved", format!("{} on the way {verb} unresolved", count(sites.len(), "call")), sites));
    }
    for loss in &graph.losses {
        let sites = Vec::from_iter(loss.sites.iter().filter(|site| search.has_reached(&site.caller)).cloned());
        // A store or an argument that a limit has left out may be missed anywhere.
        if loss.limit.is_some() || !sites.is_empty() {
            doubts.push(doubt(&loss.code, loss.explanation.clone(), sites));
        }
    }
    doubts.extend(of_libraries(graph, search));
    doubts
}

fn doubt(code: &str, explanation: String, sites: Vec<DoubtfulSite>) -> Doubt {
    Doubt { code: code.to_owned(), explanation, sites }
}

fn of_the_run(graph: &CallGraph) -> impl Iterator<Item = Doubt> {
    let configuration = &graph.run.configuration;
    let id = &configuration.algorithm;
    let is_thorough = callscope_algorithms::find(id).is_some_and(|algorithm| algorithm.describe().is_thorough);
    let reasons = [
        (!graph.run.finished, "cut-short", "the run was cut short".to_owned()),
        (!is_thorough, "algorithm", "the algorithm misses some calls by design".to_owned()),
        (
            configuration.language == Language::Published,
            "language-profile",
            "the published profile leaves out a part of the language".to_owned(),
        ),
        (configuration.basis.weaker().is_some(), "filtered", "some edges were filtered out".to_owned()),
    ];
    reasons.into_iter().filter(|&(holds, ..)| holds).map(|(_, code, words)| doubt(code, words, Vec::new()))
}

/// Code without source may call whatever it is given, and any other such code.
fn of_libraries(graph: &CallGraph, search: &Search) -> Option<Doubt> {
    let nodes = Vec::from_iter(graph.nodes());
    let (mut names, mut sites) = (BTreeSet::new(), Vec::new());
    for edge in graph.edges() {
        let (caller, callee) = (nodes[edge.caller], nodes[edge.callee]);
        if callee.kind == NodeKind::External && search.has_reached(&caller.name) {
            names.insert(&callee.name);
            sites.extend(edge.sites().map(|site| search.site(&caller.name, &site.location)));
        }
    }
    sites.sort_by(|a, b| a.location.cmp(&b.location));
    sites.dedup();
    let verb = if names.len() == 1 { "has" } else { "have" };
    let words = format!("{} on the way {verb} no source, and may call back", count(names.len(), "library function"));
    (!sites.is_empty()).then(|| doubt("library", words, sites))
}
