//! How near the application comes to a package's flaw: it never imports the package, imports it, or calls the code.

mod release;

use std::sync::Arc;

pub use self::release::Release;
use callscope_ir::Order;

use super::catalogue::is_within;
use super::reach::Asking;
use crate::wire::{ChainStep, Conclusion, Exposure, FORMAT_VERSION, Passage, Reach, ReachAnswer, Upgrade};
use crate::{CallGraph, Error, Project};

/// The code that a fix or an advisory is about.
#[derive(Clone, Default)]
pub struct Concern {
    /// Importing any part of the package imports one of them.
    pub modules: Vec<String>,
    /// None if they are not known.
    pub functions: Option<Vec<String>>,
    /// They are all that a release changes, so one that every importer runs says nothing of this application.
    pub is_whole_release: bool,
    pub other_changes: Vec<Arc<str>>,
}

impl Project {
    /// For a graph of these very files and libraries.
    #[doc(hidden)]
    pub fn upgrade(&mut self, graph: &CallGraph, fixed: &Release, from: &[String]) -> Result<Upgrade, Error> {
        let concern = self.changed_by(fixed, None)?;
        let conclusion =
            conclude(std::slice::from_ref(&concern), |to| self.answers(graph, to, from, Asking::ForUse))?.remove(0);
        Ok(Upgrade { version: FORMAT_VERSION, run: graph.run.clone(), packages: concern.modules, conclusion })
    }
}

/// It asks once, for all of them.
pub fn conclude(
    concerns: &[Concern],
    ask: impl FnOnce(&[String]) -> Result<Vec<Reach>, Error>,
) -> Result<Vec<Conclusion>, Error> {
    let names = |it: &Concern| Vec::from_iter(it.modules.iter().chain(it.functions.iter().flatten()).cloned());
    let mut targets = Vec::from_iter(concerns.iter().flat_map(names));
    targets.order();
    targets.dedup();
    let answers = ask(&targets)?;
    let answers_for = |names: &[String]| {
        names.iter().filter_map(|it| Some(answers[targets.binary_search(it).ok()?].clone())).collect()
    };
    let conclusion = |it: &Concern| {
        it.conclusion(answers_for(&it.modules), answers_for(it.functions.as_deref().unwrap_or_default()))
    };
    Ok(concerns.iter().map(conclusion).collect())
}

impl Concern {
    fn conclusion(&self, modules: Vec<Reach>, mut answers: Vec<Reach>) -> Conclusion {
        let is_reached = |reach: &&Reach| reach.answer == ReachAnswer::Reachable;
        let imports_it =
            |step: &ChainStep| step.passage == Passage::Import && self.modules.iter().any(|it| is_within(&step.to, it));
        let is_incidental = |it: &mut Reach| self.is_whole_release && it.chain.iter().any(imports_it);
        let incidental = answers.extract_if(.., is_incidental).map(|reach| reach.query.to.into());
        let other_changes = Vec::from_iter(self.other_changes.iter().cloned().chain(incidental));
        let doubt = |reach: &Reach| (reach.chain.iter().map(|step| step.basis).max(), reach.chain.len());
        answers.order_by_key(|reach| (!is_reached(&reach), reach.certain, doubt(reach)));
        let import = modules.iter().filter(is_reached).min_by_key(|reach| doubt(reach));
        let (package, open) = (self.modules.join(", "), answers.iter().filter(|reach| !reach.certain).count());
        let of_all = |part: usize| match answers.len() {
            1 => "the one function in question".to_owned(),
            all => format!("{part} of the {all} functions in question"),
        };
        let imports = if import.is_some() { "is imported" } else { "may be imported" };
        let level = if import.is_some() { Exposure::Imported } else { Exposure::Unknown };

        let (level, certain, summary) = match answers.iter().filter(is_reached).count() {
            called @ 1.. => (Exposure::Called, true, format!("The application calls {}", of_all(called))),
            _ if !modules.is_empty() && modules.iter().all(|reach| reach.reason.is_some()) => {
                (Exposure::NeverImported, true, format!("No code that may run imports {package}"))
            }
            _ if self.modules.is_empty() => {
                (Exposure::Unknown, false, "Its modules are not among the libraries".to_owned())
            }
            _ if self.functions.is_none() => {
                (level, false, format!("{package} {imports}, and the functions in question are not known"))
            }
            _ if open > 0 => (
                level,
                false,
                format!("{package} {imports}. No chain was found, but it is not ruled out for {}", of_all(open)),
            ),
            _ if !other_changes.is_empty() => (
                level,
                false,
                format!("{package} {imports}. No function in question can be called, but other code differs"),
            ),
            _ if answers.is_empty() => (level, true, format!("{package} {imports}, and none of its functions differs")),
            _ => (level, true, format!("{package} {imports}, but no function in question can be called")),
        };
        let chain = answers.first().filter(is_reached).or(import).map_or(Vec::new(), |reach| reach.chain.clone());
        Conclusion { level, certain, summary, chain, answers, other_changes }
    }
}
