//! One search from the starts, and the answer that it gives for each target.

use rustc_hash::FxHashSet;

use crate::Error;
use crate::output::export::count;
use crate::queries::catalogue::Catalogue;
use crate::queries::names::suggestion;
use crate::queries::survey::{Lines, Search, Step, Way};
use crate::queries::target::{Target, Targets};
use crate::wire::{Doubt, FORMAT_VERSION, Reach, ReachAnswer, ReachQuery, RuledOut, RunInfo, UnresolvedCall};

/// What the upper bound says of a target that no chain leads to.
pub(super) enum Judgement {
    /// With the packages that the application imports, and its Python lacks.
    RuledOut(RuledOut, Vec<String>),
    Open(Vec<Doubt>),
}

/// How targets are asked about.
#[derive(Clone, Copy, PartialEq)]
pub enum Asking {
    /// Only then does an answer list the unresolved calls.
    Alone,
    Together,
    /// A chain that imports no library is preferred to a shorter one that does.
    ForUse,
}

pub(super) struct Inquiry<'a> {
    run: &'a RunInfo,
    targets: Targets<'a>,
    from: &'a [String],
    unresolved: &'a [UnresolvedCall],
    pub starts: Vec<usize>,
    pub search: Search<'a>,
    without_imports: Option<Search<'a>>,
    pub reached: FxHashSet<&'a str>,
}

impl<'a> Inquiry<'a> {
    /// The catalogue is that of the targets' index.
    pub fn new(
        run: &'a RunInfo,
        catalogue: &Catalogue,
        targets: Targets<'a>,
        from: &'a [String],
        unresolved: &'a [UnresolvedCall],
        asking: Asking,
    ) -> Result<Self, Error> {
        let index = targets.index;
        let starts = from.iter().map(|name| catalogue.starts(name)).collect::<Result<Vec<_>, _>>()?.concat();
        let starts = if from.is_empty() { index.roots() } else { starts };
        let search = Search::forwards(index, &starts);
        let reached = search.reached().map(|at| &*index.definitions[at].name).collect();
        let is_use =
            |step: &Step| step.way != Way::Import || catalogue.listed.get(step.to).is_some_and(|it| it.is_own());
        let without_imports = (asking == Asking::ForUse).then(|| Search::along(index, &starts, is_use));
        let unresolved = if asking == Asking::Alone { unresolved } else { &[] };
        Ok(Self { run, targets, from, unresolved, starts, search, without_imports, reached })
    }

    pub fn answer(&self, typed: &str, lines: Lines, judge: &mut dyn FnMut(&Target) -> Judgement) -> Reach {
        let target = self.targets.find(typed);
        let mut reach = Reach {
            version: FORMAT_VERSION,
            run: self.run.clone(),
            query: ReachQuery { to: typed.to_owned(), from: self.from.to_vec() },
            answer: ReachAnswer::Reachable,
            certain: true,
            reason: None,
            doubts: Vec::new(),
            summary: String::new(),
            targets: target.names.iter().cloned().collect(),
            chain: Vec::new(),
            unresolved: Vec::new(),
            near: target.near.clone(),
        };
        let definitions = self.targets.definitions(&target);
        if let Some(chain) =
            self.without_imports.iter().chain([&self.search]).find_map(|it| it.shortest_chain(&definitions))
        {
            reach.summary = reachable(&target.name, chain.len());
            reach.chain = chain.into_iter().map(|step| self.targets.index.describe(step, lines)).collect();
            return reach;
        }
        if target.names.is_empty() {
            return Reach { answer: ReachAnswer::Unknown, certain: false, summary: target.why_unknown(), ..reach };
        }
        let mut lacking = Vec::new();
        match judge(&target) {
            Judgement::RuledOut(reason, absent) => (reach.reason, lacking) = (Some(reason), absent),
            Judgement::Open(doubts) => reach.doubts = doubts,
        }
        (reach.answer, reach.certain) = (ReachAnswer::Unreachable, reach.reason.is_some());
        reach.summary = unreachable(&target, reach.reason);
        // In another environment, these might lead to a library's function.
        if !lacking.is_empty() && target.listed.iter().any(|&at| !self.targets.catalogue.listed[at].is_own()) {
            let names = lacking.join(", ");
            reach.summary += &format!(". This holds for a Python without {names}, which the application imports");
        }
        reach.unresolved =
            self.unresolved.iter().filter(|call| self.reached.contains(&*call.caller)).cloned().collect();
        reach
    }
}

fn reachable(name: &str, steps: usize) -> String {
    match steps {
        0 => format!("{name} is reachable: it is part of the code that the search starts from"),
        _ => format!("{name} is reachable in {}", count(steps, "step")),
    }
}

fn unreachable(target: &Target, reason: Option<RuledOut>) -> String {
    let name = &target.name;
    let mut words = match reason {
        Some(RuledOut::NeverImported) => format!("{name} is not reachable: no code that may run imports its module"),
        Some(RuledOut::NeverNamed) => {
            format!("{name} is not reachable: no code that may run names it or hands it over")
        }
        None => format!("No chain to {name} was found, but it is not ruled out"),
    };
    if !target.is_confirmed {
        words += ". Its source is absent, so the name could not be checked";
        words += &suggestion(&target.near);
    }
    words
}
