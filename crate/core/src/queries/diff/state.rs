//! An incremental run that outlives its process, and follows edits without the files that they leave alone.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hasher;

use callscope_algorithms::{Edit, Incremental};
use callscope_ir::pieces::digest;
use callscope_ir::{Interner, Order, Source};
use callscope_semantics::Library;
use rustc_hash::{FxHashMap, FxHasher};
use serde::{Deserialize, Serialize};

use super::around;
use super::lambdas::Renumbering;
use crate::input::file::File;
use crate::input::layout::{is_notebook_path, name_modules, project_folder};
use crate::queries::changes::Fingerprints;
use crate::queries::survey::{commands, conventional_entries};
use crate::wire::{Diagnostic, Diff, EntryPoint, RunInfo, SourceFile};
use crate::{Analyser, Error, Project, Sources, Tracker};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Placing {
    module: String,
    is_package: bool,
    project_folder: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    placing: Placing,
    digest: u64,
    entry_points: Vec<EntryPoint>,
}

/// All but the algorithm's own part.
#[derive(Serialize, Deserialize)]
struct Facts {
    /// As JSON, since its fields are flattened.
    run: String,
    interner: Interner,
    files: BTreeMap<String, Stored>,
    prints: Fingerprints,
    /// What manifests install as commands: as they name it, and the functions that those names are.
    installed: BTreeSet<String>,
    commands: BTreeSet<String>,
}

pub struct State {
    /// The host's name for the version that it stands for.
    pub label: String,
    /// Of the files that the last edit changed.
    pub diagnostics: Vec<Diagnostic>,
    facts: Facts,
    library: Library,
    run: Box<dyn Incremental>,
}

/// Its names are the first of every project's, so they have the same numbers in a new interner.
fn library() -> Library {
    Library::new(&mut Interner::new())
}

fn checksum(key: &str, bytes: &[u8]) -> [u8; 8] {
    let mut hasher = FxHasher::default();
    [key.as_bytes(), bytes].into_iter().for_each(|part| hasher.write(part));
    hasher.finish().to_le_bytes()
}

impl State {
    /// None if the run is not one that can be kept: it has another algorithm, libraries or entries, or was cut short.
    pub fn new(mut project: Project, analyser: Analyser) -> Result<Option<Self>, Error> {
        let mut tracker = Tracker::new(analyser);
        let (graph, _) = tracker.analyse(&mut project)?;
        let is_whole = graph.run.finished && graph.run.configuration.entries.is_empty();
        let Some(run) = tracker.into_run().filter(|_| is_whole) else { return Ok(None) };
        let index = project.survey(&graph)?.index;
        let commands = index.entry_points.iter().filter(|entry| entry.kind == "command");
        let commands = commands.map(|entry| index.definitions[entry.definition].name.to_string()).collect();
        let files = project.files().iter().map(|file| store(file, &commands)).collect();
        let (prints, interner) = (Fingerprints::of(project.files().iter()), project.tables().0.clone());
        let facts = Facts {
            run: crate::export::to_json(&graph.run, 0),
            interner,
            files,
            prints,
            installed: project.commands(),
            commands,
        };
        Ok(Some(Self { label: String::new(), diagnostics: Vec::new(), facts, library: library(), run }))
    }

    /// It can be read only with the same key, which must tell builds and options apart.
    pub fn to_bytes(&self, key: &str) -> Vec<u8> {
        let run = self.run.save();
        let mut bytes = [&(run.len() as u64).to_le_bytes(), &run[..]].concat();
        bytes.extend(postcard::to_allocvec(&(&self.label, &self.facts)).expect("memory takes every write"));
        bytes.extend(checksum(key, &bytes));
        bytes
    }

    pub fn from_bytes(bytes: &[u8], key: &str, analyser: &Analyser) -> Option<Self> {
        let (bytes, _) = bytes.split_last_chunk().filter(|(bytes, sum)| checksum(key, bytes) == **sum)?;
        let (length, rest) = bytes.split_first_chunk()?;
        let (run, facts) = rest.split_at_checked(u64::from_le_bytes(*length) as usize)?;
        let mut others = None;
        // A run cannot move between threads, so the rest is read on another.
        let run = rayon::in_place_scope(|scope| {
            scope.spawn(|_| others = postcard::from_bytes(facts).ok().map(|facts| (facts, library())));
            analyser.restore(run)
        })?;
        let ((label, facts), library) = others?;
        Some(Self { label, diagnostics: Vec::new(), facts, library, run })
    }

    pub fn has(&self, path: &str) -> bool {
        self.facts.files.contains_key(path)
    }

    /// To a version that has other texts for some of its files. None if it cannot follow, and is of no more use.
    pub fn follow_texts(&mut self, files: Vec<SourceFile>) -> Option<Diff> {
        let placed = |file: SourceFile| Some((self.facts.files.get(&file.path)?.placing.clone(), file));
        self.follow(files.into_iter().map(placed).collect::<Option<_>>()?, &[])
    }

    /// To any version that has the same commands.
    pub fn follow_sources(&mut self, Sources { mut files, roots, surroundings, .. }: Sources) -> Option<Diff> {
        if commands(&surroundings.others, files.iter().map(|file| (&*file.path, &*file.text))) != self.facts.installed {
            return None;
        }
        files.order_by(|a, b| a.path.cmp(&b.path));
        let (names, _) = name_modules(&Vec::from_iter(files.iter().map(|file| &*file.path)), &roots);
        let placed = Vec::from_iter(files.iter().zip(names).filter_map(|(file, name)| {
            let (mut name, folder) = (name?, project_folder(&file.path, &surroundings.manifests).map(str::to_owned));
            if is_notebook_path(&file.path) {
                crate::input::notebook::make_way(&file.path, &mut name.name, &files);
            }
            Some((Placing { module: name.name, is_package: name.is_package, project_folder: folder }, file.clone()))
        }));
        let is_gone = |path: &&String| placed.binary_search_by(|(_, file)| file.path.cmp(path)).is_err();
        let removed = Vec::from_iter(self.facts.files.keys().filter(is_gone).cloned());
        self.follow(placed, &removed)
    }

    fn follow(&mut self, mut files: Vec<(Placing, SourceFile)>, removed: &[String]) -> Option<Diff> {
        let Facts { interner, files: stored, prints, commands, run: info, .. } = &mut self.facts;
        files.retain(|(placing, file)| {
            stored.get(&file.path).is_none_or(|it| (&it.placing, it.digest) != (placing, digest(&file.text)))
        });
        let sources = files.iter().map(|(Placing { module, is_package, .. }, SourceFile { path, text })| Source {
            path: path.clone(),
            module: module.clone(),
            is_package: *is_package,
            text: text.clone(),
        });
        let mut parsed = File::parse_all(sources.collect(), callscope_ir::lower, interner, &|| {});
        parsed
            .iter_mut()
            .zip(files)
            .for_each(|(file, (placing, _))| file.module.project_folder = placing.project_folder);
        let (changed, gone) =
            (&Vec::from_iter(parsed.iter().map(|it| &it.module)), Vec::from_iter(removed.iter().map(|it| &**it)));
        let update =
            self.run.accept(&Edit { interner, library: &self.library, changed, removed: &gone, entries: None })?;

        let replaced = gone.into_iter().chain(parsed.iter().map(File::path)).filter_map(|path| stored.remove(path));
        let old = Fingerprints(replaced.filter_map(|file| prints.0.remove_entry(&file.placing.module)).collect());
        let edited = Fingerprints::of(parsed.iter());
        prints.0.extend(edited.0.clone());
        stored.extend(parsed.iter().map(|file| store(file, commands)));
        self.diagnostics = parsed.iter().flat_map(File::diagnostics).collect();

        let (sketch, renumbering) = (self.run.sketch(), Renumbering::new(&old.lambdas(), &edited.lambdas()));
        let patch = renumbering.realign(update.patch, |is_near| around(&sketch, is_near));
        let mut diff =
            Diff::new(serde_json::from_str::<RunInfo>(info).ok()?, &patch, renumbering, Some(update.analysed as u32));
        let numbers = FxHashMap::from_iter(sketch.names.iter().enumerate().map(|(at, &name)| (name, at)));
        let entries = stored.values().flat_map(|file| &file.entry_points);
        let entries = entries.filter_map(|entry| Some((*numbers.get(&*entry.name)?, entry.clone())));
        diff.trace(prints.changed(&edited, &old), &sketch, entries);
        Some(diff)
    }
}

fn store(file: &File, commands: &BTreeSet<String>) -> (String, Stored) {
    let (Source { path, module, is_package, text }, folder) = (&file.module.source, file.module.project_folder.clone());
    let placing = Placing { module: module.clone(), is_package: *is_package, project_folder: folder };
    let entry_points = conventional_entries(file, &|name| commands.contains(name)).map(|(_, entry)| entry).collect();
    (path.clone(), Stored { placing, digest: digest(text), entry_points })
}
