//! Whether the application can get to a function. The call graph gives a yes, and only the closure by names a sure no.

mod bounds;
mod doubts;
mod inquiry;
mod verdict;

use std::collections::BTreeSet;

pub(crate) use self::bounds::Bounds;
pub use self::inquiry::Asking;
use self::inquiry::{Inquiry, Judgement};
use self::verdict::Verdict;
use super::catalogue::Catalogue;
use super::closure::{Closure, Shelf};
use super::survey::Index;
use super::target::{Targets, spelling};
use crate::wire::{FORMAT_VERSION, Reach, ReachAnswers, ReachQuery};
use crate::{CallGraph, Error, Project};

impl Project {
    /// For a graph of these very files and libraries. Fails if a start names nothing in the application.
    pub fn reach(&mut self, graph: &CallGraph, query: ReachQuery) -> Result<Reach, Error> {
        Ok(self.answers(graph, &[query.to], &query.from, Asking::Alone)?.remove(0))
    }

    /// The same for many targets, at about the cost of one.
    pub fn reach_each(&mut self, graph: &CallGraph, to: &[String], from: &[String]) -> Result<ReachAnswers, Error> {
        Ok(ReachAnswers::of(self.answers(graph, to, from, Asking::Together)?))
    }

    #[doc(hidden)]
    pub fn answers(
        &mut self,
        graph: &CallGraph,
        to: &[String],
        from: &[String],
        asking: Asking,
    ) -> Result<Vec<Reach>, Error> {
        // Whether a name exists may only show in a module that the application never imports.
        let mut with_targets = graph.dependencies.clone();
        self.include(BTreeSet::from_iter(to.iter().map(|typed| spelling(typed))), &mut with_targets);
        let (program, wider) = (self.program(&graph.dependencies), self.program(&with_targets));
        let (catalogue, wider_catalogue) = (Catalogue::of_program(&program.code), Catalogue::of_program(&wider.code));
        let index = Index::new(&program, &catalogue, graph)?;
        let (targets, unresolved) = (Targets::new(&wider_catalogue, &index), &graph.unresolved[..]);
        let inquiry = Inquiry::new(&graph.run, &catalogue, targets, from, unresolved, asking)?;

        let starts_everywhere = graph.run.configuration.entries.is_empty() && from.is_empty();
        let reached = Vec::from_iter(inquiry.search.reached());
        let close = || {
            let mut shelf = Shelf::new(self, &program.code);
            let [roots, reached] = [&index.roots(), &reached].map(|all| shelf.units_of(&program.code, &catalogue, all));
            let whole = Closure::new(shelf, &[roots, reached.clone()].concat(), None);
            if from.is_empty() { whole } else { whole.during(&reached) }
        };
        let mut closure = None;
        let answer = |typed: &String| {
            inquiry.answer(typed, &|at| self.line(at), &mut |target| {
                let closure = closure.get_or_insert_with(close);
                match verdict::of(closure, &wider.code, &wider_catalogue, target, starts_everywhere) {
                    Verdict::RuledOut(reason) => Judgement::RuledOut(reason, verdict::not_installed(closure)),
                    Verdict::Open(causes) => Judgement::Open(doubts::doubts(closure, graph, &inquiry.reached, &causes)),
                }
            })
        };
        Ok(to.iter().map(answer).collect())
    }
}

impl ReachAnswers {
    #[doc(hidden)]
    pub fn of(answers: Vec<Reach>) -> Self {
        Self { version: FORMAT_VERSION, answers }
    }
}
