//! An audit for people: the truths that a run contradicts, then a count of the rest.

use crate::output::export::{count, printable};
use crate::wire::{Audit, CaseAudit, Finding};

/// With `verbose`, it lists every case in which the run and the truth differ at all.
pub fn audit_text(audit: &Audit, verbose: bool) -> String {
    let differs = |case: &CaseAudit| case.finding != Finding::Confirmed || !case.unlisted_outside.is_empty();
    let listed = audit.cases.iter().filter(|case| case.finding == Finding::Contradicted || verbose && differs(case));
    let mut text: String = listed.map(|case| describe(case, verbose)).collect();

    let cases = count(audit.cases.len(), "case");
    text += &format!("Suite: {}, {cases}, on Python {}.\n", printable(&audit.suite), printable(&audit.python));
    for (finding, meaning) in [
        (Finding::Contradicted, "the truth is wrong"),
        (Finding::Confirmed, "the run took every edge, and made no other call to the project's code"),
        (Finding::Inconclusive, "the program stopped early, or did not take every edge"),
        (Finding::NotRun, "there is no main.py, or the run left no result"),
    ] {
        let number = audit.cases.iter().filter(|case| case.finding == finding).count();
        if number > 0 || finding == Finding::Contradicted {
            text += &format!("{number:5} {}: {meaning}\n", words(finding));
        }
    }
    if !verbose && audit.cases.iter().any(|case| case.finding != Finding::Contradicted && differs(case)) {
        text += "--verbose lists the other differences, which prove no mistake.\n";
    }
    text
}

fn describe(case: &CaseAudit, verbose: bool) -> String {
    let mut text = format!("{}: {}: {}\n", printable(&case.name), words(case.finding), printable(&case.reason));
    let proven = [("listed, never called", &case.refuted), ("called, not listed", &case.unlisted)];
    let unproven = [("listed, not confirmed", &case.unconfirmed), ("outside, not listed", &case.unlisted_outside)];
    for (fault, edges) in proven.into_iter().chain(unproven.into_iter().filter(|_| verbose)) {
        for (caller, callee) in edges {
            text += &format!("  {fault:21}  {} → {}\n", printable(caller), printable(callee));
        }
    }
    for name in &case.undefined {
        text += &format!("  {:21}  {}\n", "listed, not defined", printable(name));
    }
    text + "\n"
}

fn words(finding: Finding) -> &'static str {
    match finding {
        Finding::Confirmed => "confirmed",
        Finding::Contradicted => "contradicted",
        Finding::Inconclusive => "inconclusive",
        Finding::NotRun => "not run",
    }
}
