//! Hybrid evaluation: a run asks, the host answers, and the run is repeated until it has no more questions.

use std::collections::BTreeSet;

use callscope_semantics::concrete;

use crate::wire::{Answer, AnswerKind};
use crate::{Analyser, CallGraph, Error, Project};

/// The Python file that answers questions, for every host.
pub const EVALUATOR: &str = include_str!("../../python/evaluator.py");

/// Each round follows a chain such as `a.b().c()` one link further.
pub const MAX_EVALUATION_ROUNDS: usize = 32;

/// A host that can answer at once. One that cannot gives its answers in [`crate::wire::RunOptions`].
pub trait Evaluator {
    /// An error is a failure of the host, not of the expression.
    fn answer(&mut self, question: &str) -> Result<Answer, String>;
}

impl Project {
    /// As [`Self::analyse`], with evaluation if there is an evaluator and the algorithm has a use for one.
    #[doc(hidden)]
    pub fn analyse_and_evaluate(&mut self, analyser: &Analyser) -> Result<CallGraph, Error> {
        Ok(self.evaluate(analyser)?.1)
    }

    /// Also gives the analyser that knows all the answers.
    pub(crate) fn evaluate(&mut self, analyser: &Analyser) -> Result<(Analyser, CallGraph), Error> {
        if self.evaluator.is_none() || !analyser.evaluates() {
            return Ok((analyser.clone(), self.analyse(analyser)?));
        }
        let mut analyser = analyser.clone().knowing([]);
        for _ in 0..MAX_EVALUATION_ROUNDS {
            let graph = self.analyse(&analyser)?;
            let Some(evaluator) = self.evaluator.as_mut().filter(|_| !graph.questions.is_empty()) else {
                return Ok((analyser, graph));
            };
            let answers = graph.questions.iter().map(|question| evaluator.answer(question));
            let answers = answers.collect::<Result<Vec<_>, _>>().map_err(Error::Evaluator)?;
            analyser = analyser.knowing(graph.questions.into_iter().zip(answers));
        }
        let graph = self.analyse(&analyser)?;
        Ok((analyser, graph))
    }

    /// The first parts of the modules' names: what an evaluator must never import.
    #[doc(hidden)]
    pub fn top_level_names(&self) -> BTreeSet<&str> {
        self.files().iter().filter_map(|file| file.module.source.module.split('.').next()).collect()
    }
}

impl From<Answer> for concrete::Answer {
    fn from(answer: Answer) -> Self {
        match (answer.outcome, answer.r#type) {
            (AnswerKind::Value, Some(type_name)) => {
                Self::Object { type_name, callee: answer.callee, is_certain: answer.certain }
            }
            (AnswerKind::Value | AnswerKind::Raised, _) => Self::Raised,
            (AnswerKind::Absent, _) => Self::Absent,
            (AnswerKind::Refused, _) => Self::Refused,
            (AnswerKind::TimedOut, _) => Self::TimedOut,
        }
    }
}
