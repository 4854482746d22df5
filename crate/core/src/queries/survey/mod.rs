//! What questions about a call graph are asked of: its definitions, and every step from one to another.
//!
//! Unlike the graph, it keeps namesakes apart, so that reading a property does not lead to what its setter calls.
//! A saved analysis carries it, and so answers as the program would.

mod build;
mod entries;
mod reading;
mod saving;
mod search;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[cfg(not(target_family = "wasm"))]
pub(crate) use self::entries::{commands, conventional_entries};
pub use self::reading::Saved;
pub use self::saving::{Saving, text_digest};
pub(crate) use self::search::{Neighbours, Search};
use crate::queries::reach::Bounds;
use crate::queries::unused::Idle;
use crate::wire::{Basis, CallKind, ChainStep, EntryPoint, Location, NodeKind, Passage, RunInfo, UnresolvedCall};

/// Gives the first line of a location, if the host has its file.
pub type Lines<'a> = &'a dyn Fn(&Location) -> Option<String>;

pub struct Survey {
    pub run: RunInfo,
    pub(crate) unresolved: Vec<UnresolvedCall>,
    pub(crate) index: Index,
}

/// The `index` of a saved analysis. Its numbers are positions in its own lists.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Index {
    pub files: Vec<IndexedFile>,
    /// File by file, each after the one around it. Those without source come last.
    pub definitions: Vec<Definition>,
    /// Sorted by `from`. Those in dead branches are left out.
    pub steps: Vec<Step>,
    pub entry_points: Vec<Entry>,
    // The rest stands in for the program, so only a saved analysis has it.
    /// What the names that modules import stand for.
    pub aliases: BTreeMap<String, String>,
    /// The bases of each class, and theirs.
    pub ancestors: BTreeMap<String, Vec<String>>,
    /// The packages without source that some code imports.
    pub imported: BTreeSet<String>,
    /// With spaces between them.
    pub builtins: String,
    pub bounds: Option<Bounds>,
    pub idle: Option<Idle>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct IndexedFile {
    pub path: Arc<str>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Definition {
    pub name: Arc<str>,
    pub kind: NodeKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
    /// The run started here.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_root: bool,
}

/// A [`Location`], with the number of its file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Place([u32; 5]);

impl Place {
    pub fn new(file: usize, at: &Location) -> Self {
        Self([file as u32, at.line, at.column, at.end_line, at.end_column])
    }

    pub fn file(self) -> usize {
        self.0[0] as usize
    }

    fn covers_start_of(self, inner: Self) -> bool {
        let ([_, line, column, end_line, end_column], [_, inner_line, inner_column, ..]) = (self.0, inner.0);
        ((line, column)..(end_line, end_column)).contains(&(inner_line, inner_column))
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Way {
    Call(CallKind),
    Import,
    Class,
    /// With what takes the function, if that is known.
    Handover(Option<Arc<str>>),
}

/// A saved analysis has very many, so each is written as a list.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "StepRow", into = "StepRow")]
pub(crate) struct Step {
    pub from: usize,
    pub to: usize,
    pub way: Way,
    pub basis: Basis,
    pub place: Place,
}

type StepRow = (usize, usize, Way, Basis, Place);

impl From<StepRow> for Step {
    fn from((from, to, way, basis, place): StepRow) -> Self {
        Self { from, to, way, basis, place }
    }
}

impl From<Step> for StepRow {
    fn from(Step { from, to, way, basis, place }: Step) -> Self {
        (from, to, way, basis, place)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Entry {
    pub definition: usize,
    pub kind: String,
    pub framework: String,
}

impl Index {
    pub fn location(&self, place: Place) -> Location {
        let [_, line, column, end_line, end_column] = place.0;
        Location { file: self.files[place.file()].path.clone(), line, column, end_line, end_column }
    }

    pub fn location_of(&self, definition: usize) -> Option<Location> {
        self.definitions[definition].place.map(|place| self.location(place))
    }

    pub fn roots(&self) -> Vec<usize> {
        (0..self.definitions.len()).filter(|&at| self.definitions[at].is_root).collect()
    }

    pub fn entry_point(&self, Entry { definition, kind, framework }: &Entry) -> Option<EntryPoint> {
        let (name, location) = (self.definitions[*definition].name.clone(), self.location_of(*definition)?);
        Some(EntryPoint { name, kind: kind.clone(), framework: framework.clone(), location })
    }

    pub fn describe(&self, step: &Step, lines: Lines) -> ChainStep {
        let (passage, kind, via) = match &step.way {
            Way::Call(kind) => (Passage::Call, Some(*kind), None),
            Way::Handover(via) => (Passage::Call, Some(CallKind::Callback), via.clone()),
            Way::Import => (Passage::Import, None, None),
            Way::Class => (Passage::Class, None, None),
        };
        let [from, to] = [step.from, step.to].map(|end| self.definitions[end].name.clone());
        let (handover, location) = (matches!(step.way, Way::Handover(_)), self.location(step.place));
        let text = lines(&location).map_or(String::new(), |line| line.trim().to_owned());
        ChainStep { from, to, passage, kind, handover, via, basis: step.basis, location, text }
    }
}
