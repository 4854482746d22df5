//! Checks a truth against a run. A run proves its own edges, but contradicts others only if it left no line out.

use std::collections::BTreeSet;

use callscope_ir::Op;

use crate::Project;
use crate::scoring::score::{Call, calls};
use crate::scoring::trace::Coverage;
use crate::wire::{CallKind, Case, CaseAudit, Counted, Finding, Target, Trace, TracedEdge, Verdict};

/// Exceptions that come from a program's own text, and not from its input or from what is installed.
const OWN_FAULTS: [&str; 4] = ["TypeError", "NameError", "UnboundLocalError", "AttributeError"];

impl CaseAudit {
    pub fn not_run(case: &Case, reason: &str) -> Self {
        Self {
            name: case.name.clone(),
            finding: Finding::NotRun,
            reason: reason.to_owned(),
            unlisted: Vec::new(),
            refuted: Vec::new(),
            unconfirmed: Vec::new(),
            unlisted_outside: Vec::new(),
        }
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
        let went_everywhere = !trace.partial && left_nothing_out(&project, &Coverage::new(trace, &project));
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
            _ if !refuted.is_empty() => (Finding::Contradicted, "every line and call ran, but not every edge".into()),
            _ if !unlisted.is_empty() => (Finding::Contradicted, "the run made calls that the truth lacks".into()),
            _ if unconfirmed.is_empty() => (Finding::Confirmed, "the run took every edge".into()),
            Some(stop) => (Finding::Inconclusive, format!("the program {stop}")),
            None => (Finding::Inconclusive, "the run did not reach, or cannot see, some of the calls".into()),
        };
        Self { name: case.name.clone(), finding, reason, unlisted, refuted, unconfirmed, unlisted_outside }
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
