//! A set of files, kept parsed between runs.

use std::collections::BTreeMap;
use std::ops::Range;

use callscope_ir::{Interner, Module, Source};
use callscope_semantics::Library;
#[cfg(not(target_family = "wasm"))]
use rayon::prelude::*;

use crate::layout::name_modules;
use crate::lines::LineIndex;
use crate::trace::Coverage;
use crate::wire::{Counted, Diagnostic, Location, SourceFile, Trace, Truth};
use crate::{Analyser, CallGraph, Judge};

/// The host's clock, in milliseconds from any fixed moment.
pub type Clock<'a> = &'a dyn Fn() -> f64;

/// What the host found.
#[derive(Default)]
pub struct Sources {
    /// In any order. Of two with one path, the later counts.
    pub files: Vec<SourceFile>,
    /// The folders that module names start from, each ending in a slash. With none, names start where paths do.
    pub roots: Vec<String>,
    /// What went wrong in reading the files.
    pub problems: Vec<Diagnostic>,
}

impl From<Vec<SourceFile>> for Sources {
    fn from(files: Vec<SourceFile>) -> Self {
        Self { files, ..Self::default() }
    }
}

pub(crate) struct File {
    pub module: Module,
    pub lines: LineIndex,
}

pub struct Project {
    interner: Interner,
    library: Library,
    /// Sorted by path.
    files: Vec<File>,
    diagnostics: Vec<Diagnostic>,
}

impl Default for Project {
    fn default() -> Self {
        let mut interner = Interner::new();
        let library = Library::new(&mut interner);
        Self { interner, library, files: Vec::new(), diagnostics: Vec::new() }
    }
}

impl Project {
    pub fn of(files: Vec<SourceFile>) -> Self {
        let mut project = Self::default();
        project.set_files(files.into(), &|| {});
        project
    }

    /// Replaces all files. Only those whose text or module name has changed are parsed, each followed by `on_parsed`.
    pub fn set_files(&mut self, sources: Sources, on_parsed: &(dyn Fn() + Sync)) {
        let texts: BTreeMap<_, _> = sources.files.iter().map(|file| (file.path.as_str(), &file.text)).collect();
        let (names, clashes) = name_modules(&Vec::from_iter(texts.keys().copied()), &sources.roots);
        let mut old: BTreeMap<_, _> = self.files.drain(..).map(|file| (file.path().to_owned(), file)).collect();
        let mut changed = Vec::new();
        for ((path, text), module) in texts.into_iter().zip(names).filter_map(|(file, name)| Some((file, name?))) {
            match old.remove(path) {
                Some(file) if file.module.source.module == module.name && file.text() == &**text => {
                    self.files.push(file)
                }
                _ => changed.push(Source {
                    path: path.to_owned(),
                    module: module.name,
                    is_package: module.is_package,
                    text: text.clone(),
                }),
            }
        }

        #[cfg(not(target_family = "wasm"))]
        let changed = changed.into_par_iter();
        #[cfg(target_family = "wasm")]
        let changed = changed.into_iter();
        let lower = |source: Source| {
            let parsed = (LineIndex::new(&source.path, &source.text), callscope_ir::lower(source));
            on_parsed();
            parsed
        };
        for (lines, lowered) in changed.map(lower).collect::<Vec<_>>() {
            self.files.push(File { module: lowered.link(&mut self.interner), lines });
        }
        self.files.sort_by(|a, b| a.path().cmp(b.path()));

        self.diagnostics = sources.problems;
        self.diagnostics.extend(clashes.into_iter().chain(self.files.iter().flat_map(File::diagnostics)));
        self.diagnostics.sort_by(|a, b| (&a.file, &a.location, &a.message).cmp(&(&b.file, &b.location, &b.message)));
    }

    /// Sorted by file and position.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The first line of a location, and the bytes of that line that it covers.
    pub fn excerpt(&self, location: &Location) -> Option<(&str, Range<usize>)> {
        let file = &self.files[self.file_index(&location.file)?];
        file.lines.excerpt(file.text(), location)
    }

    /// Make it once, and run any number of algorithms on it.
    pub fn program(&self) -> Program<'_> {
        let modules = self.files.iter().map(|file| &file.module);
        Program { project: self, code: callscope_semantics::Program::new(&self.interner, &self.library, modules) }
    }

    pub fn judge(&self, truth: &Truth, counted: Counted) -> Judge {
        Judge::new(truth, counted, self.files.iter().map(|file| file.module.source.module.as_str()))
    }

    /// For a run of these very files.
    pub fn judge_by_run(&self, trace: &Trace, counted: Counted) -> Judge {
        self.judge(&trace.truth(), counted).with_coverage(Coverage::new(trace, self))
    }

    pub(crate) fn files(&self) -> &[File] {
        &self.files
    }

    pub(crate) fn file_index(&self, path: &str) -> Option<usize> {
        self.files.binary_search_by_key(&path, File::path).ok()
    }
}

impl File {
    fn path(&self) -> &str {
        &self.module.source.path
    }

    pub fn text(&self) -> &str {
        &self.module.source.text
    }

    fn diagnostics(&self) -> impl Iterator<Item = Diagnostic> {
        self.module.diagnostics.iter().map(|diagnostic| Diagnostic {
            location: Some(self.lines.location(diagnostic.span)),
            ..Diagnostic::for_file(self.path(), &diagnostic.message)
        })
    }
}

/// A project's modules, linked and ready to analyse.
pub struct Program<'a> {
    pub(crate) project: &'a Project,
    pub(crate) code: callscope_semantics::Program<'a>,
}

impl Program<'_> {
    pub fn analyse(&self, analyser: &Analyser) -> CallGraph {
        CallGraph::new(self, analyser.configuration().clone(), analyser.run(&self.code))
    }

    /// The graph, and the milliseconds that it took.
    pub fn analyse_timed(&self, analyser: &Analyser, clock: Clock) -> (CallGraph, f64) {
        let start = clock();
        let graph = self.analyse(analyser);
        (graph, ((clock() - start) * 1000.0).round() / 1000.0)
    }
}
