//! Why an edge is missing. Each cause is tested by another run: with more of the language, or by another algorithm.

use callscope_semantics::{Callee, Feature, Place};

use super::Question;
use super::chain::steps_of;
use super::contrast::Comparison;
use crate::Analyser;
use crate::queries::recorded_run::Recorded;
use crate::wire::{Contrast, Explanation, Language, MissCause, StepKind};

/// Naming the missing features takes a run for each of them. After a longer run, the answer is only that some are.
const MAX_STEPS_TO_REPEAT: u64 = 50_000;

/// The step that a run does not take, of the chain by which another finds the edge.
struct Loss {
    witness: String,
    line: u32,
    is_argument: bool,
}

impl Question<'_> {
    pub(super) fn absent(&self) -> Explanation {
        let (run, mut answer) = (self.run, self.blank(false));
        let is_published = run.analyser.configuration().language == Language::Published;
        let fuller = Some(run.analyser.in_full(Vec::new())).filter(|fuller| is_published && self.finds(fuller));
        let witness = fuller.as_ref().or_else(|| self.others.iter().find(|other| self.finds(other)));
        let witness = witness.map(|witness| Recorded::around(run.program, witness, self.caller, Some(self.callee)));

        let (mut sites, mut loss) = (run.likely_sites(&self.callers(), self.callee), None);
        if let Some(witness) = &witness
            && let Some((call, links)) = self.chain_in(witness)
        {
            sites = vec![(call.caller, call.span)];
            let (parting, link) = Comparison::new(witness, &links, run).parting();
            let profile = if fuller.is_some() { " with the full profile" } else { "" };
            let title = format!("{}{profile}", witness.analyser.title());
            let is_argument = link.saying.kind == StepKind::Argument;
            loss = Some(Loss { witness: title.clone(), line: run.location(link.spot).line, is_argument });
            let (algorithm, known) = (witness.analyser.configuration().algorithm.clone(), witness.known_at(&sites).0);
            answer.contrast = Some(Contrast { algorithm, title, parting, merge: None, known });
            answer.chain = steps_of(witness, &links);
        }
        let (known, is_open) = run.known_at(&sites);
        answer.known = known;
        answer.summary = match (self.is_true, loss) {
            (Some(false), _) if self.is_pruned() => format!(
                "{} does not have this edge, and rightly so: no reached code instantiates a class with that method.",
                self.title()
            ),
            (Some(false), None) => format!(
                "{} does not have this edge, and rightly so: no call in `{}` leads to `{}`.",
                self.title(),
                run.short(self.caller),
                run.short(self.callee)
            ),
            (Some(false), Some(Loss { witness, line, .. })) => format!(
                "{} does not have this edge, and rightly so. {witness} has it, by a step in line {line}.",
                self.title()
            ),
            (_, loss) if self.is_unseen => {
                let other =
                    loss.map(|Loss { witness, line, .. }| format!(" {witness} has it, by a step in line {line}."));
                format!(
                    "{} does not have this edge, and the run did not make this call.{}",
                    self.title(),
                    other.unwrap_or_default()
                )
            }
            (_, loss) => {
                let (cause, reason) = self.cause(fuller.is_some(), loss, is_open);
                answer.cause = Some(cause);
                let verb = if self.is_true == Some(true) { "misses" } else { "does not have" };
                format!("{} {verb} this edge. {}", self.title(), self.handover().unwrap_or(reason))
            }
        };
        answer
    }

    fn handover(&self) -> Option<String> {
        let (run, callers) = (self.run, self.callers());
        let is_callee = |scope| run.program.code.scope(scope).qualified_name == self.callee;
        let found = run.findings.handovers.iter().find(|it| callers.contains(&it.from) && is_callee(it.to))?;
        let taker = found.via.map_or("code without source", |via| &run.findings.library_names[via as usize]);
        let (caller, callee) = (run.short(self.caller), run.short(self.callee));
        Some(format!(
            "It has a hand-over: for `{caller}`, `{taker}` may call `{callee}`. That is no edge, but `reach` follows it."
        ))
    }

    /// Whether this is RTA, and it has taken the edge out of CHA's graph.
    fn is_pruned(&self) -> bool {
        let analyser = &self.run.analyser;
        analyser.description().id == "rta" && analyser.beside("cha").is_ok_and(|cha| self.finds(&cha))
    }

    fn finds(&self, analyser: &Analyser) -> bool {
        Recorded::new(self.run.program, analyser, None).has_edge(self.caller, self.callee)
    }

    fn cause(&self, is_profile: bool, loss: Option<Loss>, is_open: bool) -> (MissCause, String) {
        let (run, callers) = (self.run, self.callers());
        let caller = run.short(self.caller);
        let is_called = run
            .findings
            .all_calls()
            .any(|call| matches!(call.callee, Callee::Project(callee) if callers.contains(&callee)));
        let is_function = callers.iter().all(|&id| run.program.code.scope(id).kind.is_callable());
        // A call would not help an algorithm that keeps nothing in parameters.
        let has_parameters = run.record.holders.iter().any(|holder| {
            matches!(holder.place, Some(Place::Variable(frame, variable))
                if callers.contains(&run.record.scope(frame))
                    && variable.index() < run.program.code.scope(run.record.scope(frame)).signature.count())
        });
        let lacks_arguments = has_parameters && loss.as_ref().map_or(is_open, |loss| loss.is_argument);
        if !run.calls_between(self.caller, self.callee).is_empty() {
            (MissCause::Filtered, "It finds the call, but on a weaker basis than was asked for.".to_owned())
        } else if !run.findings.finished {
            (MissCause::Incomplete, "The run was cut short.".to_owned())
        } else if is_profile {
            let needed = self.features_needed();
            (
                MissCause::LanguageProfile,
                format!("The cause is the language profile: the published one leaves out {needed}."),
            )
        } else if !callers.iter().any(|&id| run.extent.has(id)) {
            (
                MissCause::UnreachedCaller,
                format!("The cause is an unreached caller: nothing leads from the entry points to `{caller}`."),
            )
        } else if self.is_pruned() {
            let text = format!(
                "CHA has it, but no reached code instantiates a class whose method `{}` would be.",
                run.short(self.callee)
            );
            (if self.is_true == Some(true) { MissCause::LostValue } else { MissCause::NoCall }, text)
        } else if let Some(Loss { witness, line, .. }) = loss.as_ref().filter(|_| !is_open && self.is_true.is_none()) {
            // It knows all that may be called there, so it may well be the more precise of the two.
            (
                MissCause::NoCall,
                format!("It knows other callees at that call. {witness} has the edge, by a step in line {line}."),
            )
        } else if is_function && !is_called && lacks_arguments {
            let text = "so its parameters hold no known value";
            (
                MissCause::UnreachedCaller,
                format!("The cause is an unreached caller: it finds no call of `{caller}`, {text}."),
            )
        } else if let Some(Loss { witness, line, .. }) = loss {
            (
                MissCause::LostValue,
                format!(
                    "The cause is a lost value: {witness} follows it in line {line}, and {} does not.",
                    self.title()
                ),
            )
        } else if is_open || self.is_true == Some(true) {
            let text = "No algorithm that it was compared with follows that value either";
            (MissCause::LostValue, format!("If the call is made, its callee is lost on the way. {text}."))
        } else {
            (MissCause::NoCall, format!("No call in `{caller}` is known to lead there."))
        }
    }

    /// Takes features away from the full profile one by one, and names those without which the edge goes.
    fn features_needed(&self) -> String {
        let (mut withheld, mut needed) = (Vec::new(), Vec::new());
        let is_quick = self.run.findings.steps <= MAX_STEPS_TO_REPEAT;
        for (feature, words) in Feature::ALL.into_iter().filter(|_| is_quick) {
            withheld.push(feature);
            if !self.finds(&self.run.analyser.in_full(withheld.clone())) {
                withheld.pop();
                needed.push(words);
            }
        }
        match needed.len() {
            0 => "a part of Python that it needs".to_owned(),
            1 => needed.concat(),
            count => format!("{count} things that the edge needs: {}", needed.join("; ")),
        }
    }
}
