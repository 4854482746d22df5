//! Checks a truth against a run. A run proves its own edges, but contradicts others only if it had no choice left.

use std::collections::BTreeSet;

use callscope_ir::{BlockId, Op, Operand, Scope};

use crate::Project;
use crate::scoring::score::{Call, calls};
use crate::scoring::trace::Coverage;
use crate::wire::{CallKind, Case, CaseAudit, Counted, Finding, Target, Trace, TracedEdge, Verdict};

/// Exceptions that come from a program's own text, and not from its input or from what is installed.
const OWN_FAULTS: [&str; 4] = ["TypeError", "NameError", "UnboundLocalError", "AttributeError"];

const UNDEFINED: &str = "the truth names a function that the program does not define";

impl CaseAudit {
    pub fn not_run(case: &Case, reason: &str) -> Self {
        let undefined = undefined_names(case, &Project::of(case.files.clone()), &BTreeSet::new());
        let (finding, reason) =
            if undefined.is_empty() { (Finding::NotRun, reason) } else { (Finding::Contradicted, UNDEFINED) };
        let (unlisted, refuted, unconfirmed, unlisted_outside) = Default::default();
        let (name, reason) = (case.name.clone(), reason.to_owned());
        Self { name, finding, reason, unlisted, refuted, undefined, unconfirmed, unlisted_outside }
    }

    pub fn new(case: &Case, trace: &Trace) -> Self {
        let project = Project::of(case.files.clone());
        let (judge, own) = (project.judge(&case.truth, Counted::All), project.judge(&case.truth, Counted::Project));
        let call = |edge: &TracedEdge| -> Call { (edge.caller.as_str().into(), edge.callee.as_str().into()) };
        let unlisted = |inside: bool| -> Vec<_> {
            let direct = trace.edges.iter().filter(|edge| !edge.optional && (edge.target == Target::Project) == inside);
            direct.map(call).filter(|call| judge.verdict(call) == Verdict::False).collect()
        };
        let (unlisted, unlisted_outside) = (unlisted(true), unlisted(false));
        let taken: BTreeSet<_> = trace.edges.iter().map(call).collect();

        let listed: BTreeSet<_> = calls(&case.truth.edges).collect();
        let is_own = |call: &Call| own.verdict(call) == Verdict::True;
        let is_broken = trace.error.as_ref().is_some_and(|error| OWN_FAULTS.contains(&error.class.as_str()))
            && listed.iter().any(is_own)
            && !listed.intersection(&taken).any(is_own);
        let coverage = Coverage::new(trace, &project);
        let went_everywhere =
            !trace.partial && left_nothing_out(&project, &coverage) && !had_a_choice(&project, &coverage, trace);
        let undefined = undefined_names(case, &project, &taken);
        // A run misses implicit calls to built-ins and libraries, so it shows only that another caller makes one.
        let has_other_caller = |call: &Call| unlisted_outside.iter().any(|other| other.1 == call.1);
        let ran = |name: &str| trace.files.iter().flat_map(|file| &file.scopes).any(|s| s.ran && s.name == name);
        let is_refuted = |call: &Call| match is_own(call) {
            true => is_broken || went_everywhere && ran(&call.0),
            false => went_everywhere && ran(&call.0) && has_other_caller(call),
        };
        let (refuted, unconfirmed): (Vec<_>, Vec<_>) = listed.difference(&taken).cloned().partition(is_refuted);

        let (finding, reason) = match trace.stop() {
            Some(stop) if is_broken => (Finding::Contradicted, format!("before any listed call, the program {stop}")),
            _ if !undefined.is_empty() => (Finding::Contradicted, UNDEFINED.into()),
            _ if !refuted.is_empty() => (Finding::Contradicted, "every line and call ran, but not every edge".into()),
            _ if !unlisted.is_empty() => (Finding::Contradicted, "the run made calls that the truth lacks".into()),
            _ if unconfirmed.is_empty() => (Finding::Confirmed, "the run took every edge".into()),
            Some(stop) => (Finding::Inconclusive, format!("the program {stop}")),
            None => (Finding::Inconclusive, "the run did not take, or cannot see, some of the calls".into()),
        };
        Self { name: case.name.clone(), finding, reason, unlisted, refuted, undefined, unconfirmed, unlisted_outside }
    }
}

/// Whether each scope that started ran all of its lines and calls. A value may come from any branch that did not.
fn left_nothing_out(project: &Project, coverage: &Coverage) -> bool {
    project.files().iter().all(|file| {
        file.module.scopes.iter().filter(|scope| coverage.scope_ran(&scope.qualified_name)).all(|scope| {
            scope.instructions.iter().all(|instruction| {
                let kind = if matches!(instruction.op, Op::Call { .. }) { CallKind::Call } else { CallKind::Operator };
                coverage.site_ran(&scope.qualified_name, &file.lines.location(instruction.span), kind)
            })
        })
    })
}

/// Whether another input could change what is called, although every line ran.
fn had_a_choice(project: &Project, coverage: &Coverage, trace: &Trace) -> bool {
    let scopes = project.files().iter().flat_map(|file| &file.module.scopes);
    let scopes = Vec::from_iter(scopes.filter(|scope| coverage.scope_ran(&scope.qualified_name)));
    let any = |holds: fn(&Op) -> bool| scopes.iter().flat_map(|scope| &scope.instructions).any(|it| holds(&it.op));
    let calls_outside =
        |holds: fn(&str) -> bool| trace.edges.iter().any(|edge| edge.target != Target::Project && holds(&edge.callee));
    let has_table = any(|op| match op {
        Op::Container { entries, .. } => entries.iter().any(|(_, item)| !item.is_constant()),
        _ => matches!(op, Op::SetItem { .. } | Op::AddItem { .. }),
    }) || calls_outside(|name| {
        name.starts_with("<**PyList") || name.starts_with("<**PyDict") || name == "<builtin>.dict"
    });
    let picks = any(|op| matches!(op, Op::GetItem { key, .. } if !key.is_constant()))
        || calls_outside(|name| name != "<builtin>.print");
    scopes.iter().any(|scope| has_side_without_line(scope))
        || any(|op| matches!(op, Op::Assign { target: Operand::Temp(_), .. }))
        || (has_table && picks)
        || calls_outside(|name| matches!(name, "<builtin>.getattr" | "<builtin>.globals" | "<builtin>.vars"))
}

/// As an `if` without an `else` has, and a loop that may not run: a way from a branch straight to a join.
fn has_side_without_line(scope: &Scope) -> bool {
    let edges = Vec::from_iter(scope.blocks.indices().flat_map(|block| scope.successors(block)));
    let is_bare = |side: BlockId| {
        scope.blocks[side].instructions.is_empty() || edges.iter().filter(|&&&other| other == side).count() > 1
    };
    let mut branches = scope.blocks.indices().map(|block| scope.successors(block)).filter(|sides| sides.len() > 1);
    branches.any(|sides| sides.iter().any(|&side| is_bare(side)))
}

/// The truth's names that lie in a module of the program, and that neither it nor the run has.
fn undefined_names(case: &Case, project: &Project, taken: &BTreeSet<Call>) -> Vec<String> {
    let modules = || project.files().iter().map(|file| &file.module);
    let scopes = modules().flat_map(|module| &module.scopes).map(|scope| scope.qualified_name.as_str());
    let known = BTreeSet::from_iter(scopes.chain(taken.iter().flat_map(|(caller, callee)| [&**caller, &**callee])));
    let is_undefined = |name: &str| {
        let inside = modules()
            .filter_map(|module| Some((name.strip_prefix(module.source.module.as_str())?.strip_prefix('.')?, module)));
        // A file that does not parse may define more, and a package may have a compiled module.
        inside.min_by_key(|(rest, _)| rest.len()).is_some_and(|(rest, module)| {
            let is_whole = module.diagnostics.iter().all(|diagnostic| diagnostic.is_note);
            is_whole && !(module.source.is_package && rest.contains('.')) && !known.contains(name)
        })
    };
    let names = BTreeSet::from_iter(calls(&case.truth.edges).flat_map(<[_; 2]>::from));
    names.iter().filter(|name| is_undefined(name)).map(|name| name.to_string()).collect()
}
