//! Reads a saved analysis.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use callscope_ir::Order;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::entries::conventional_role;
use super::{Definition, Entry, Index, IndexedFile, Place, Step, Survey, Way};
use crate::queries::changes::Fingerprints;
use crate::wire::{Analysis, FORMAT_VERSION, Location, NodeKind, RunInfo, UnresolvedCall};
use crate::{CallGraph, Error, LIBRARY_PREFIX};

/// The text of `callscope analyze --format json`. Each question parses only the parts that it needs.
pub struct Saved<'a>(pub &'a str);

#[derive(Deserialize)]
struct Head {
    version: u32,
    unresolved: Vec<UnresolvedCall>,
    index: Option<Index>,
    /// Named, so that they are skipped and not gathered for `run`.
    #[serde(rename = "nodes")]
    _nodes: serde::de::IgnoredAny,
    #[serde(rename = "edges")]
    _edges: serde::de::IgnoredAny,
    #[serde(default, rename = "handovers")]
    _handovers: serde::de::IgnoredAny,
    #[serde(default, rename = "fingerprints")]
    _fingerprints: serde::de::IgnoredAny,
    #[serde(flatten)]
    run: RunInfo,
}

impl Saved<'_> {
    fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        serde_json::from_str(self.0).map_err(|error| match serde_json::from_str(self.0) {
            Ok(Versioned { version }) if version > FORMAT_VERSION => Error::NewerAnalysis(version),
            _ => Error::Analysis(error.to_string()),
        })
    }

    pub fn survey(&self) -> Result<Survey, Error> {
        let Head { version, run, unresolved, index, .. } = self.parse()?;
        if version > FORMAT_VERSION {
            return Err(Error::NewerAnalysis(version));
        }
        let index = index.map_or_else(|| self.parse().map(|analysis| Index::of_graph(&analysis)), Ok)?;
        match index.is_whole() {
            true => Ok(Survey { run, unresolved, index }),
            false => Err(Error::Analysis("its index refers to something that it does not have".to_owned())),
        }
    }

    pub fn graph(&self) -> Result<CallGraph, Error> {
        #[derive(Deserialize)]
        struct Whole {
            #[serde(default, rename = "index")]
            _index: serde::de::IgnoredAny,
            #[serde(default, rename = "fingerprints")]
            _fingerprints: serde::de::IgnoredAny,
            #[serde(flatten)]
            analysis: Analysis,
        }
        let Whole { analysis, .. } = self.parse()?;
        match analysis.version {
            version if version > FORMAT_VERSION => Err(Error::NewerAnalysis(version)),
            _ => CallGraph::from_analysis(analysis),
        }
    }

    /// None for an analysis that was saved without them.
    pub(crate) fn fingerprints(&self) -> Result<Option<Fingerprints>, Error> {
        #[derive(Deserialize)]
        struct Tail {
            fingerprints: Option<Fingerprints>,
        }
        Ok(self.parse::<Tail>()?.fingerprints)
    }
}

impl Survey {
    pub fn has_libraries(&self) -> bool {
        self.files().count() < self.index.files.len()
    }

    /// The application's files, each with the digest of its text if that was saved.
    pub fn files(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        let own = self.index.files.iter().filter(|file| !file.path.starts_with(LIBRARY_PREFIX));
        own.map(|file| (&*file.path, file.digest.as_deref()))
    }
}

impl Index {
    /// For an analysis that was saved without one. It has no imports, and its namesakes are one definition.
    fn of_graph(analysis: &Analysis) -> Self {
        let Analysis { nodes, edges, handovers, entry_points, run, .. } = analysis;
        let sites = edges.iter().flat_map(|edge| &edge.sites).map(|site| &site.location);
        let places =
            nodes.iter().flat_map(|node| &node.location).chain(sites).chain(handovers.iter().map(|it| &it.location));
        let paths = Vec::from_iter(BTreeSet::from_iter(places.map(|place| &place.file)));
        let place = |at: &Location| Place::new(paths.partition_point(|&path| *path < at.file), at);
        let mut nodes = Vec::from_iter(nodes);
        nodes.order_by_key(|node| (node.location.is_none(), node.location.as_ref().map(|it| &it.file), &node.name));
        let numbers: BTreeMap<&str, usize> = nodes.iter().enumerate().map(|(at, node)| (&*node.name, at)).collect();

        let files = paths.iter().map(|&path| IndexedFile { path: path.clone(), digest: None }).collect();
        let mut index = Self { files, ..Self::default() };
        for (at, node) in nodes.iter().enumerate() {
            let outer = node.name.rsplit_once('.').filter(|_| node.kind != NodeKind::Module && node.location.is_some());
            let parent = outer.and_then(|(outer, _)| numbers.get(outer).copied()).filter(|&parent| parent < at);
            let path = node.location.as_ref().map(|it| &*it.file).filter(|path| !path.starts_with(LIBRARY_PREFIX));
            let (name, kind, place) = (node.name.clone(), node.kind, node.location.as_ref().map(place));
            // A run from entries keeps only what they reach, so without imports those may be taken for roots.
            index.definitions.push(Definition { name, kind, parent, place, is_root: path.is_some() });
            let known =
                entry_points.iter().filter(|entry| entry.name == node.name).map(|it| [&*it.kind, &*it.framework]);
            let role = known.chain(path.and_then(|path| conventional_role(&node.name, kind, path, false))).next();
            index.entry_points.extend(role.map(|[kind, by]| Entry {
                definition: at,
                kind: kind.into(),
                framework: by.into(),
            }));
        }
        let entries = &run.configuration.entries;
        if let Some(roots) = entries.iter().map(|entry| numbers.get(entry.trim())).collect::<Option<Vec<_>>>() {
            for (at, definition) in index.definitions.iter_mut().enumerate().filter(|_| !roots.is_empty()) {
                definition.is_root &= roots.contains(&&at) || definition.kind != NodeKind::Function;
            }
        }
        let step = |from: &Arc<str>, to: &Arc<str>, way, basis, at: &Location| {
            Some(Step { from: *numbers.get(&**from)?, to: *numbers.get(&**to)?, way, basis, place: place(at) })
        };
        for edge in edges {
            let calls = edge.sites.iter().map(|site| (Way::Call(site.kind), &site.location));
            index.steps.extend(calls.filter_map(|(way, at)| step(&edge.caller, &edge.callee, way, edge.basis, at)));
        }
        let handed =
            handovers.iter().map(|it| step(&it.from, &it.to, Way::Handover(it.via.clone()), it.basis, &it.location));
        index.steps.extend(handed.flatten());
        index.steps.order_by_key(|step| step.from);
        index
    }

    /// A file may have been edited, and no number in it may lead a question astray.
    fn is_whole(&self) -> bool {
        let (count, has_file) = (self.definitions.len(), |place: Place| place.file() < self.files.len());
        let is_sound = |(at, it): (usize, &Definition)| {
            it.parent.is_none_or(|parent| parent < at) && it.place.is_none_or(has_file)
        };
        let idle =
            self.idle.iter().flat_map(|idle| &idle.definitions).flat_map(|(at, others)| others.iter().chain([at]));
        self.definitions.iter().enumerate().all(is_sound)
            && self.definitions.is_sorted_by_key(|definition| definition.place.is_none())
            && self.steps.iter().all(|step| step.from < count && step.to < count && has_file(step.place))
            && self.steps.is_sorted_by_key(|step| step.from)
            && idle.chain(self.entry_points.iter().map(|entry| &entry.definition)).all(|&at| at < count)
    }
}
