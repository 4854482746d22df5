//! The code that a change touches, and the entry points and tests that lead to it.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use callscope_algorithms::Sketch;
use callscope_ir::Order;

use super::lambdas::Lambdas;
use crate::queries::changes::{Fingerprints, Kind, whole_name};
use crate::queries::survey::{Saved, Survey};
use crate::wire::{Affected, Diff, EntryPoint};
use crate::{CallGraph, Error, Project};

/// One side of a comparison.
pub struct Version {
    pub graph: CallGraph,
    /// None in an analysis that was saved without them.
    prints: Option<Fingerprints>,
    pub survey: Survey,
}

impl Project {
    /// For a graph of these very files and libraries.
    #[doc(hidden)]
    pub fn version(&self, graph: CallGraph) -> Result<Version, Error> {
        Ok(Version { survey: self.survey(&graph)?, prints: Some(Fingerprints::of(self.files().iter())), graph })
    }
}

impl Saved<'_> {
    pub fn version(&self) -> Result<Version, Error> {
        let (mut graph, prints) = (self.graph()?, self.fingerprints()?);
        graph.lambdas = prints.as_ref().map(Fingerprints::lambdas).unwrap_or_default();
        Ok(Version { graph, prints, survey: self.survey()? })
    }
}

impl Fingerprints {
    pub(super) fn lambdas(&self) -> Lambdas {
        let lambdas = self.all().filter(|(_, print)| print.0 == Kind::Lambda);
        lambdas.filter_map(|it| Some((whole_name(it).into(), u64::from_str_radix(&it.1.2, 16).ok()?))).collect()
    }

    /// The functions that differ here or read what does, and the bodies with another statement. `edited` has this
    /// version of the modules that `old` has.
    pub(super) fn changed(&self, edited: &Self, old: &Self) -> BTreeSet<Arc<str>> {
        let differing = [edited.not_in(old), old.not_in(edited)].concat();
        let touched = differing.iter().copied().chain(self.readers_of(&differing, true));
        let code = touched.filter(|(_, print)| matches!(print.0, Kind::Function | Kind::Statement));
        let known = BTreeSet::from_iter(old.lambdas().into_values());
        let lambdas = edited.lambdas().into_iter().filter(|(_, digest)| !known.contains(digest));
        code.map(|piece| whole_name(piece).into()).chain(lambdas.map(|(name, _)| name)).collect()
    }
}

impl Version {
    /// Adds what is changed and affected to the patch from `old` to this.
    pub fn trace(&self, old: &Self, diff: &mut Diff) {
        let changed = self.prints.as_ref().zip(old.prints.as_ref()).map(|(new, old)| new.changed(new, old));
        let index = &self.survey.index;
        let sketch = Sketch {
            names: index.definitions.iter().map(|definition| &*definition.name).collect(),
            calls: index.steps.iter().map(|step| [step.from as u32, step.to as u32]).collect(),
            ..Sketch::default()
        };
        let entries = index.entry_points.iter().filter_map(|entry| Some((entry.definition, index.entry_point(entry)?)));
        diff.trace(changed.unwrap_or_default(), &sketch, entries);
    }
}

impl Diff {
    /// The sketch is of the new version, and each entry point comes with its number there.
    pub(super) fn trace(
        &mut self,
        mut changed: BTreeSet<Arc<str>>,
        sketch: &Sketch,
        entries: impl Iterator<Item = (usize, EntryPoint)>,
    ) {
        let now = |name: &str| self.renamed.get(name).map_or(name.into(), Arc::clone);
        changed.extend(self.added.0.iter().filter(|it| !it.1.is_empty()).map(|it| it.0.as_str().into()));
        changed.extend(self.removed.0.iter().filter(|it| !it.1.is_empty()).map(|it| now(it.0)));
        changed.extend(
            self.added_handovers
                .iter()
                .map(|it| it.from.clone())
                .chain(self.removed_handovers.iter().map(|it| now(&it.from))),
        );
        changed.retain(|name| {
            self.removed_nodes.binary_search(name).is_err() || self.added_nodes.binary_search(name).is_ok()
        });

        let mut callers = vec![Vec::new(); sketch.names.len()];
        sketch.calls.iter().chain(&sketch.links).for_each(|&[from, to]| callers[to as usize].push(from as usize));
        // By definition: the next on its way to the change.
        let mut next = Vec::from_iter(sketch.names.iter().map(|&name| changed.contains(name).then_some(None)));
        let mut ends = Vec::from_iter((0..next.len()).filter(|&at| next[at].is_some()));
        ends.order_by_key(|&at| sketch.names[at]);
        let mut queue = VecDeque::from(ends);
        while let Some(callee) = queue.pop_front() {
            let first = queue.len();
            for &caller in &callers[callee] {
                queue.extend(next[caller].is_none().then_some(caller));
                next[caller].get_or_insert(Some(callee));
            }
            // The chain must not depend on how the sketch numbers its names.
            queue.make_contiguous()[first..].order_by_key(|&at| sketch.names[at]);
        }
        let mut affected = Vec::from_iter(entries.filter_map(|(at, entry)| {
            let way = std::iter::successors(next[at]?, |&at| next[at].flatten());
            Some(Affected { entry, through: way.map(|at| sketch.names[at].into()).collect() })
        }));
        affected.order_by(|a, b| (&a.entry.kind, &a.entry.name).cmp(&(&b.entry.kind, &b.entry.name)));
        (self.changed, self.affected) = (Some(changed.into_iter().collect()), Some(affected));
    }
}
