//! What a saved analysis keeps of the closure by names, and the answers that it gives from that.

use std::collections::{BTreeMap, BTreeSet};

use callscope_semantics::Program;
use serde::{Deserialize, Serialize};

use super::doubts::{doubt, of_the_run};
use super::inquiry::{Asking, Inquiry, Judgement};
use super::verdict::{self, Verdict};
use crate::Error;
use crate::queries::catalogue::Catalogue;
use crate::queries::closure::{Closure, Shelf, top};
use crate::queries::survey::{Index, Lines, Search, Survey};
use crate::queries::target::{Target, Targets};
use crate::wire::{NodeKind, Reach, RuledOut, RunInfo};

const NOT_KEPT: &str = "a saved analysis does not keep the ways that names allow; ask the sources to see them";

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Bounds {
    /// The definitions that no run gets to from the roots.
    pub ruled_out: BTreeMap<usize, RuledOut>,
    /// Those that no module body or entry point gets to, although they are roots.
    unentered: BTreeSet<usize>,
    unnamed_builtins: BTreeSet<String>,
    /// The installed packages that nothing may import.
    pub unimported: BTreeSet<String>,
    not_installed: Vec<String>,
}

impl Bounds {
    /// Gives back the shelf, with all that it has read.
    pub fn new<'a>(
        mut shelf: Shelf<'a>,
        code: &Program,
        catalogue: &Catalogue,
        index: &Index,
        run: &RunInfo,
    ) -> (Self, Shelf<'a>) {
        let starts_everywhere = run.configuration.entries.is_empty();
        let bodies = catalogue.own().filter(|&at| catalogue.listed[at].kind == NodeKind::Module);
        let entries = Vec::from_iter(
            bodies.chain(index.entry_points.iter().map(|it| it.definition)).filter(|_| starts_everywhere),
        );
        let [entered, search] = [entries, index.roots()].map(|starts| Search::forwards(index, &starts));
        let [entered, reached] =
            [&entered, &search].map(|it| shelf.units_of(code, catalogue, &Vec::from_iter(it.reached())));
        let mut closure = Closure::new(shelf, &entered, None);
        let is_unentered = |&at: &usize| {
            let target = Target { listed: vec![at], ..Target::default() };
            matches!(verdict::of(&mut closure, code, catalogue, &target, false), Verdict::RuledOut(_))
        };
        let unentered = catalogue.own().filter(|_| starts_everywhere).filter(is_unentered).collect();

        let mut closure = closure.and_from(&reached);
        let installed = closure.shelf.children(None).into_iter().filter(|name| catalogue.follow(name).is_none());
        let mut bounds = Self { unentered, not_installed: verdict::not_installed(&closure), ..Self::default() };
        let mut reason = |name: &str, listed: Option<usize>| {
            let (names, listed) = ([name.into()].into(), listed.into_iter().collect());
            let target = Target { name: name.to_owned(), names, listed, ..Target::default() };
            match verdict::of(&mut closure, code, catalogue, &target, starts_everywhere) {
                Verdict::RuledOut(reason) => Some(reason),
                Verdict::Open(_) => None,
            }
        };
        for (at, listed) in catalogue.listed.iter().enumerate().filter(|&(at, _)| !search.has_reached(at)) {
            bounds.ruled_out.extend(reason(listed.name, Some(at)).map(|reason| (at, reason)));
        }
        let builtins = index.builtins.split(' ').map(|name| format!("<builtin>.{name}"));
        bounds.unnamed_builtins = builtins.filter(|name| reason(name, None).is_some()).collect();
        bounds.unimported = installed.filter(|name| reason(name, None) == Some(RuledOut::NeverImported)).collect();
        (bounds, closure.shelf)
    }

    fn reason(&self, catalogue: &Catalogue, target: &Target) -> Option<RuledOut> {
        let with_source = target.listed.iter().map(|at| self.ruled_out.get(at).copied());
        let is_listed = |name: &str| target.listed.iter().any(|&at| catalogue.listed[at].name == name);
        let others = target.names.iter().filter(|name| !is_listed(name)).map(|name| {
            let is_unimported = self.unimported.contains(top(name)).then_some(RuledOut::NeverImported);
            is_unimported.or(self.unnamed_builtins.contains(&**name).then_some(RuledOut::NeverNamed))
        });
        let reasons = with_source.chain(others).collect::<Option<Vec<_>>>()?;
        Some(if reasons.contains(&RuledOut::NeverNamed) { RuledOut::NeverNamed } else { RuledOut::NeverImported })
    }
}

impl Survey {
    pub fn answers(&self, to: &[String], from: &[String], lines: Lines, asking: Asking) -> Result<Vec<Reach>, Error> {
        let (index, catalogue) = (&self.index, Catalogue::of_index(&self.index));
        let inquiry =
            Inquiry::new(&self.run, &catalogue, Targets::new(&catalogue, index), from, &self.unresolved, asking)?;
        // A closure bounds what may run from any start that lies inside it.
        let starts = &inquiry.starts;
        let bounds = index.bounds.as_ref().filter(|it| starts.iter().all(|start| !it.ruled_out.contains_key(start)));
        let unentered = bounds.map(|it| &it.unentered).filter(|all| !starts.iter().any(|start| all.contains(start)));
        let mut judge = |target: &Target| {
            let is_unentered = !target.listed.is_empty()
                && unentered.is_some_and(|all| target.listed.iter().all(|at| all.contains(at)));
            let reason = bounds.and_then(|bounds| bounds.reason(&catalogue, target));
            match reason.or(is_unentered.then_some(RuledOut::NeverNamed)) {
                Some(reason) => Judgement::RuledOut(reason, bounds.map_or(Vec::new(), |it| it.not_installed.clone())),
                None => {
                    let not_kept = doubt("saved-analysis", NOT_KEPT.to_owned(), Vec::new());
                    Judgement::Open([not_kept].into_iter().chain(of_the_run(&self.run)).collect())
                }
            }
        };
        Ok(to.iter().map(|typed| inquiry.answer(typed, lines, &mut judge)).collect())
    }
}
