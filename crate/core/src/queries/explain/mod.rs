//! Why an edge is there, or is not. Every answer is read from the record of a real run.

mod absent;
mod assumptions;
mod chain;
mod contrast;
mod sites;
#[cfg(test)]
mod tests;
mod wording;

use std::collections::BTreeSet;

use callscope_semantics::provenance::Move;
use callscope_semantics::{Call, ScopeId};

use self::chain::{Link, chain_of, flatten, steps_of};
use self::contrast::Comparison;
use crate::queries::names::{callee_named, caller_named};
use crate::queries::recorded_run::{Recorded, Spot};
use crate::wire::{Contrast, ExplainQuery, Explanation, FORMAT_VERSION, MissCause, RunInfo, StepKind};
use crate::{Analyser, Error, Judge, Project, algorithms, default_algorithm};

/// A sentence names this many callees.
const MAX_NAMED: usize = 2;

struct Question<'a> {
    run: &'a Recorded<'a>,
    caller: &'a str,
    callee: &'a str,
    is_true: Option<bool>,
    /// A run did not make the call, which does not prove the edge false.
    is_unseen: bool,
    judge: Option<&'a Judge>,
    others: Vec<Analyser>,
}

impl Project {
    /// The judge says whether the edge is true, unless the query does.
    ///
    /// Fails if the caller or the callee names nothing, or `against` no algorithm.
    pub fn explain(
        &mut self,
        analyser: &Analyser,
        query: &ExplainQuery,
        judge: Option<&Judge>,
    ) -> Result<Explanation, Error> {
        let (analyser, included) = self.prepare(analyser)?;
        let program = self.program_from(&analyser.configuration().entries, &included)?;
        let caller = caller_named(&program.code, &query.caller)?;
        let verdict = |callee: &str| {
            let is_true = query.is_true.or_else(|| judge?.is_true(&caller, callee));
            (is_true, is_true.is_none() && judge.is_some_and(|judge| judge.is_unseen(&caller, callee)))
        };
        // A comparison with another algorithm reads the whole record.
        let stands_alone = |callee: &String| match &query.against {
            Some(others) => others.is_empty(),
            None => matches!(verdict(callee), (None | Some(true), false)),
        };
        let own_callee = callee_named(&program.code, &[], &query.callee).ok().filter(stands_alone);
        let run = Recorded::around(&program, &analyser, &caller, own_callee.as_deref());
        let callee = callee_named(&program.code, &run.findings.library_names, &query.callee)?;

        let (is_found, (is_true, is_unseen)) = (run.has_edge(&caller, &callee), verdict(&callee));
        let mut ids = query.against.clone().unwrap_or_else(|| {
            let all = algorithms().into_iter().filter(|info| info.is_default).map(|info| info.id);
            all.filter(|_| !is_found || is_true == Some(false) || is_unseen).collect()
        });
        // The most precise comes first.
        let first = ids.iter().position(|id| id == default_algorithm());
        first.into_iter().for_each(|position| ids[..=position].rotate_right(1));
        ids.retain(|id| *id != analyser.configuration().algorithm);
        let others = ids.iter().map(|id| analyser.beside(id)).collect::<Result<_, _>>()?;
        let question = Question { run: &run, caller: &caller, callee: &callee, is_true, is_unseen, judge, others };
        let mut answer = if is_found { question.present() } else { question.absent() };
        if !answer.run.finished && answer.cause != Some(MissCause::Incomplete) {
            answer.summary += " The run is incomplete: it was cut short.";
        }
        Ok(answer)
    }
}

impl Question<'_> {
    fn title(&self) -> String {
        self.run.analyser.title()
    }

    fn blank(&self, found: bool) -> Explanation {
        let (findings, configuration) = (&self.run.findings, self.run.analyser.configuration().clone());
        Explanation {
            version: FORMAT_VERSION,
            run: RunInfo::new(configuration, findings),
            caller: self.caller.to_owned(),
            callee: self.callee.to_owned(),
            found,
            summary: String::new(),
            cause: None,
            chain: Vec::new(),
            known: Vec::new(),
            contrast: None,
        }
    }

    /// The firmest and then the first call that makes the edge in a run, with its chain.
    fn chain_in(&self, run: &Recorded) -> Option<(Call, Vec<Link>)> {
        let calls = run.record.calls.iter();
        let own = calls.filter(|(call, _)| run.keeps(call) && run.names_of(call) == (self.caller, self.callee));
        let (call, cause) = own.min_by_key(|(call, _)| (call.basis, call.span))?;
        Some((*call, chain_of(run, call, *cause)))
    }

    fn callers(&self) -> Vec<ScopeId> {
        self.run.program.code.project_scopes().filter(|&id| self.run.scope_name(id) == self.caller).collect()
    }

    fn present(&self) -> Explanation {
        let (run, title, mut answer) = (self.run, self.title(), self.blank(true));
        let verdict = match self.is_true {
            Some(false) => ", but it is false",
            _ if self.is_unseen => ", but the run did not make this call",
            _ => "",
        };
        answer.summary = format!("{title} finds this edge{verdict}.");
        let Some((call, links)) = self.chain_in(run) else {
            answer.summary += " The run is too long to record as far as that. Start it from fewer entry points.";
            return answer;
        };
        let site = (call.caller, call.span);
        (answer.chain, answer.known) = (steps_of(run, &links), run.known_at(&[site]).0);
        let Some((other, callees)) = self.keeper(site) else {
            if self.is_true != Some(true) {
                assumptions::behind(run, &call, &links)
                    .iter()
                    .for_each(|sentence| answer.summary += &format!(" {sentence}"));
            }
            if !self.others.is_empty() {
                answer.summary += " No algorithm that it was compared with does better at that call.";
            }
            return answer;
        };
        let comparison = Comparison::new(run, &links, &other);
        let join = flatten(&links, 0).into_iter().find(|(_, link)| link.saying.step == Move::Unify);
        let ((parting, link), merge) = (comparison.parting(), comparison.merge().filter(|_| join.is_none()));
        let (other_title, line) = (other.analyser.title(), |link: &Link| run.location(link.spot).line);
        answer.summary += &match (&merge, join) {
            (_, Some((_, join))) => {
                format!(" It unifies objects in line {}; {other_title} keeps them apart.", line(join))
            }
            (Some(merge), _) => format!(" Values merge in `{}`; {other_title} keeps them apart.", merge.merged.name),
            _ if link.saying.kind == StepKind::Assumption => {
                format!(" It does not follow the receiver. {other_title} does, and finds only {callees} at that call.")
            }
            _ => format!(" {other_title} does not take the step in line {}, and finds only {callees}.", line(link)),
        };
        let (algorithm, known) = (other.analyser.configuration().algorithm.clone(), other.known_at(&[site]).0);
        answer.contrast = Some(Contrast { algorithm, title: other_title.to_owned(), parting, merge, known });
        answer
    }

    /// A run that lacks the edge for a good reason, with what it finds at the site. One that is blind there has kept
    /// nothing apart, so it must find a callee and, if there is a truth, a true one.
    fn keeper(&self, site: Spot) -> Option<(Recorded<'_>, String)> {
        let is_right = |callee: &str| self.judge.is_none_or(|judge| judge.is_true(self.caller, callee) == Some(true));
        self.others.iter().find_map(|other| {
            let run = Recorded::new(self.run.program, other, None);
            let at_site = run.findings.all_calls().filter(|call| (call.caller, call.span) == site && run.keeps(call));
            let callees = BTreeSet::from_iter(at_site.map(|call| run.names_of(&call).1));
            let is_keeper = run.findings.finished && !run.has_edge(self.caller, self.callee);
            (is_keeper && callees.iter().any(|callee| is_right(callee))).then(|| {
                let names = callees.iter().take(MAX_NAMED).map(|callee| format!("`{}`", self.run.short(callee)));
                let rest = (callees.len() > MAX_NAMED).then(|| format!("{} more", callees.len() - MAX_NAMED));
                let listed = Vec::from_iter(names.chain(rest)).join(" and ");
                (Recorded::around(self.run.program, other, self.caller, None), listed)
            })
        })
    }
}
