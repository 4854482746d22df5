//! The places where a way that the closure allows leaves the call graph.

use std::sync::Arc;

use callscope_ir::Order;
use callscope_ir::mentions::HOLE;
use rustc_hash::FxHashSet;

use crate::CallGraph;
use crate::queries::closure::{Cause, Closure, Fact, How};
use crate::running::graph::one_line;
use crate::wire::{Doubt, DoubtfulSite, Language, RunInfo};

const WAYS_SHOWN: usize = 3;
/// In characters.
const LONGEST_STRING: usize = 40;

pub(super) fn doubts(
    closure: &mut Closure,
    graph: &CallGraph,
    reached: &FxHashSet<&str>,
    ends: &[(String, Cause)],
) -> Vec<Doubt> {
    let mut doubts: Vec<Doubt> = Vec::new();
    for (name, cause) in ends {
        let doubt = way_to(closure, reached, name, cause);
        if doubts.iter().all(|known| (&known.explanation, &known.sites) != (&doubt.explanation, &doubt.sites)) {
            doubts.push(doubt);
        }
    }
    doubts.order_by_key(|doubt| doubt.through.len());
    doubts.truncate(WAYS_SHOWN);
    let of_calls = of_calls(graph, &Vec::from_iter(doubts.iter().flat_map(|doubt| &doubt.sites)));
    doubts.into_iter().chain(of_calls).chain(of_the_run(&graph.run)).collect()
}

pub(super) fn doubt(code: &str, explanation: String, sites: Vec<DoubtfulSite>) -> Doubt {
    Doubt { code: code.to_owned(), explanation, sites, through: Vec::new() }
}

/// Follows causes back to code that the graph has reached.
fn way_to(closure: &mut Closure, reached: &FxHashSet<&str>, target: &str, last: &Cause) -> Doubt {
    let name = |fact: Fact| closure.shelf.unit(fact.unit()).qualified_name.as_str();
    let is_reached = |fact: Fact| matches!(fact, Fact::Runs(_)) && reached.contains(name(fact));
    let (mut cause, mut way) = (last, Vec::new());
    while let Some(fact) = cause.by.filter(|&fact| !is_reached(fact) && !way.contains(&fact)) {
        let causes = closure.causes(fact);
        let Some(earlier) = causes.iter().find(|cause| cause.by.is_some_and(is_reached)).or(causes.first()) else {
            break;
        };
        // That reached code uses a class is no doubt. What comes with the class is one.
        let is_plain = earlier.how == How::Named && earlier.by.is_some_and(is_reached) && cause.how != How::Named;
        if earlier.how == How::Start || (matches!(fact, Fact::InUse(_)) && is_plain) {
            break;
        }
        way.push(fact);
        cause = earlier;
    }
    let mut through = Vec::from_iter(way.into_iter().rev().map(name).map(Arc::<str>::from));
    through.dedup();
    let (next, by) = (through.first().map_or(target, |first| first), cause.by.map_or("", name));
    let (code, explanation) = wording(&cause.how, by, next);
    let (by, cause): (Arc<str>, _) = (by.into(), cause.clone());
    let place = cause.by.and_then(|fact| closure.shelf.place(fact.unit().module, cause.span));
    let site = place.map(|(location, line)| DoubtfulSite { caller: by, text: one_line(&line), location });
    Doubt { through, ..doubt(code, explanation, site.into_iter().collect()) }
}

fn wording(how: &How, by: &str, next: &str) -> (&'static str, String) {
    match how {
        How::Start | How::Named => ("named", format!("{by} mentions a name that may be {next}")),
        How::Imported | How::Defined => ("imported", format!("{by} may make the body of {next} run")),
        How::Spelled(text) => {
            let shown = String::from_iter(text.replace(HOLE, "{}").chars().take(LONGEST_STRING));
            ("spelled", format!("{by} has the string {shown:?}, which may name {next}"))
        }
        How::Picked => ("computed-name", format!("{by} looks up a computed name, which may be {next}")),
        How::Scanned => ("computed-import", format!("{by} imports modules that it finds, which may lead to {next}")),
        How::Decorated => ("decorated", format!("{next} is given to a decorator, which may keep it")),
        How::Implicit => ("implicit", format!("Python may call {next} by itself, since {by} is in use")),
        How::Derived => ("derived", format!("a base or a metaclass may get hold of {next}")),
        How::InFile(file) => ("other-file", format!("{file} has a name that may be {next}")),
        How::Library(name) => ("library", format!("{name} may call {next} from code without source")),
        How::Unread(name) => ("unread-code", format!("{name} could not be read whole, and may lead to {next}")),
    }
}

/// What the run itself says of the calls in those lines.
fn of_calls(graph: &CallGraph, places: &[&DoubtfulSite]) -> Vec<Doubt> {
    let is_there = |at: &crate::wire::Location| {
        places.iter().any(|it| (it.location.line, &it.location.file) == (at.line, &at.file))
    };
    let unresolved = graph.unresolved.iter().filter(|call| is_there(&call.location)).map(|call| DoubtfulSite {
        caller: call.caller.clone(),
        text: call.text.clone(),
        location: call.location.clone(),
    });
    let mut doubts = vec![doubt("unresolved", "a call there has no known callee".to_owned(), unresolved.collect())];
    for loss in &graph.losses {
        let sites = loss.sites.iter().filter(|site| is_there(&site.location));
        doubts.push(doubt(&loss.code, loss.explanation.clone(), sites.cloned().collect()));
    }
    doubts.retain(|doubt| !doubt.sites.is_empty());
    doubts
}

/// Why the graph may lack a chain that a better run would have.
pub(super) fn of_the_run(run: &RunInfo) -> impl Iterator<Item = Doubt> {
    let configuration = &run.configuration;
    let id = &configuration.algorithm;
    let is_thorough = id
        .split(':')
        .next()
        .and_then(callscope_algorithms::find)
        .is_some_and(|algorithm| algorithm.describe().is_thorough);
    let reasons = [
        (!run.finished, "cut-short", "the run was cut short".to_owned()),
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
