//! A set of files, kept parsed between runs.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use callscope_ir::{Interner, Order, Source};
use callscope_semantics::Library;

use crate::input::file::File;
use crate::input::layout::{name_modules, project_folder};
use crate::input::libraries::{Included, Libraries, LibraryFolders};
use crate::input::other_files::OtherFiles;
use crate::input::program::Program;
use crate::input::{import_warnings, notebook};
use crate::running::evaluation::Evaluator;
use crate::scoring::trace::Coverage;
use crate::wire::{Counted, Diagnostic, Location, SourceFile, Surroundings, Trace, Truth};
use crate::{Error, Judge};

/// What the host found.
#[derive(Clone, Default)]
pub struct Sources {
    /// In any order. Of two with one path, the later counts.
    pub files: Vec<SourceFile>,
    /// The folders that module names start from, each ending in a slash. With none, names start where paths do.
    pub roots: Vec<String>,
    /// What went wrong in reading the files.
    pub problems: Vec<Diagnostic>,
    pub surroundings: Surroundings,
}

impl From<Vec<SourceFile>> for Sources {
    fn from(files: Vec<SourceFile>) -> Self {
        Self { files, ..Self::default() }
    }
}

pub struct Project {
    interner: Interner,
    library: Library,
    /// Sorted by path.
    files: Vec<File>,
    libraries: Option<Libraries>,
    pub(crate) other_files: OtherFiles,
    pub(crate) surroundings: Surroundings,
    pub(crate) evaluator: Option<Box<dyn Evaluator>>,
    diagnostics: Vec<Diagnostic>,
    /// Counts the times that the files were replaced.
    revision: u64,
}

impl Default for Project {
    fn default() -> Self {
        Self::knowing(&[])
    }
}

impl Project {
    fn knowing(models: &[SourceFile]) -> Self {
        let mut interner = Interner::new();
        let library = Library::with_models(&mut interner, models.iter().map(|file| (&*file.path, &*file.text)));
        Self {
            interner,
            library,
            files: Vec::new(),
            libraries: None,
            other_files: OtherFiles::new(Vec::new),
            surroundings: Surroundings::default(),
            evaluator: None,
            diagnostics: Vec::new(),
            revision: 0,
        }
    }

    /// An empty project that knows a user's models too. Each is named like its module, as in `shop/cart.py`.
    #[doc(hidden)]
    pub fn with_models(models: &[SourceFile]) -> Result<Self, Error> {
        let fault = |path: &str, message| Error::Model { path: path.to_owned(), message };
        let is_language = |file: &&SourceFile| Library::stands_in_for(&file.path.replace('/', "."));
        if let Some(file) = models.iter().find(is_language) {
            return Err(fault(&file.path, "this module is a part of the language, and takes no model".to_owned()));
        }
        let project = Self::knowing(models);
        let problem = project.library.problems(&project.interner).next().filter(|_| !models.is_empty());
        match problem.map(|(source, message)| fault(&source.path, message)) {
            Some(error) => Err(error),
            None => Ok(project),
        }
    }

    pub fn of(files: Vec<SourceFile>) -> Self {
        let mut project = Self::default();
        project.set_files(files.into(), &|| {});
        project
    }

    /// Replaces all files. Only those whose text or module name has changed are parsed, each followed by `on_parsed`.
    #[doc(hidden)]
    pub fn set_files(&mut self, sources: Sources, on_parsed: &(dyn Fn() + Sync)) {
        let Sources { mut files, roots, mut problems, mut surroundings } = sources;
        files.retain_mut(|file| notebook::convert_notebook(file, &mut problems));
        let texts: BTreeMap<_, _> = files.iter().map(|file| (file.path.as_str(), &file.text)).collect();
        let (mut names, clashes) = name_modules(&Vec::from_iter(texts.keys().copied()), &roots);
        for (path, module) in texts.keys().zip(&mut names).filter_map(|(path, module)| Some((path, module.as_mut()?))) {
            problems.extend(notebook::make_way(path, &mut module.name, &files));
        }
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

        self.revision += 1;
        let parsed = File::parse_all(changed, callscope_ir::lower, &mut self.interner, on_parsed);
        self.files.extend(parsed.into_iter().map(|file| File { revision: self.revision, ..file }));
        self.files.order_by(|a, b| a.path().cmp(b.path()));
        for file in &mut self.files {
            let folder = project_folder(file.path(), &surroundings.manifests);
            if file.module.project_folder.as_deref() != folder {
                (file.module.project_folder, file.revision) = (folder.map(str::to_owned), self.revision);
            }
        }

        self.diagnostics = problems;
        self.diagnostics.extend(import_warnings::check(&self.files, &surroundings, &roots, &self.interner));
        self.diagnostics.extend(clashes.into_iter().chain(self.files.iter().flat_map(File::diagnostics)));
        self.diagnostics.order_by(|a, b| (&a.file, &a.location, &a.message).cmp(&(&b.file, &b.location, &b.message)));
        let others = std::mem::take(&mut surroundings.others);
        (self.surroundings, self.other_files) = (surroundings, OtherFiles::of(others));
    }

    /// Replaces the libraries. Nothing is read from them until an analysis reaches it.
    #[doc(hidden)]
    pub fn set_libraries(&mut self, folders: Option<Box<dyn LibraryFolders>>) {
        self.libraries = folders.map(Libraries::new);
    }

    #[doc(hidden)]
    pub fn set_evaluator(&mut self, evaluator: Box<dyn Evaluator>) {
        self.evaluator = Some(evaluator);
    }

    /// Sorted by file and position.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The first line of a location, and the bytes of that line that it covers.
    #[doc(hidden)]
    pub fn excerpt(&self, location: &Location) -> Option<(&str, Range<usize>)> {
        let file = self.file(&location.file)?;
        file.lines.excerpt(file.text(), location)
    }

    /// The text of a file of the application, or of a library's file that has been reached.
    #[doc(hidden)]
    pub fn text(&self, path: &str) -> Option<&str> {
        self.file(path).map(File::text)
    }

    fn file(&self, path: &str) -> Option<&File> {
        let own = self.file_index(path).map(|index| &self.files[index]);
        own.or_else(|| self.libraries.as_ref()?.files().find(|file| file.path() == path))
    }

    pub(crate) fn program(&self, included: &Included) -> Program<'_> {
        let dependencies = included.iter().filter_map(|module| self.libraries.as_ref()?.file(module));
        let mut files: Vec<_> = self.files.iter().chain(dependencies).collect();
        files.order_by_key(|file| file.path());
        let modules = files.iter().map(|file| &file.module);
        let mut code = callscope_semantics::Program::new(&self.interner, &self.library, modules);
        let of_libraries = included.iter().filter_map(|module| self.libraries.as_ref()?.templates(module));
        code.templates = of_libraries.chain([&self.other_files]).map(|templates| templates as _).collect();
        Program { project: self, code, files }
    }

    pub(crate) fn library_folders(&self) -> Option<&dyn LibraryFolders> {
        self.libraries.as_ref().map(|libraries| &*libraries.folders)
    }

    pub(crate) fn has_libraries(&self) -> bool {
        self.libraries.is_some()
    }

    /// Adds library modules to those of a program. Returns whether any was new.
    pub(crate) fn include(&mut self, wanted: BTreeSet<String>, included: &mut Included) -> bool {
        let own = self.files.iter().map(|file| (file.module.source.module.as_str(), &file.module)).collect();
        self.libraries.as_mut().is_some_and(|libraries| libraries.include(wanted, &own, included, &mut self.interner))
    }

    pub fn judge(&self, truth: &Truth, counted: Counted) -> Judge {
        let judge = Judge::new(truth, counted, self.files.iter().map(|file| file.module.source.module.as_str()));
        let scopes = self.files.iter().flat_map(|file| &file.module.scopes);
        let judge = judge.with_definitions(scopes.map(|scope| scope.qualified_name.as_str()));
        if self.has_libraries() { judge.with_libraries() } else { judge }
    }

    /// For a run of these very files.
    #[doc(hidden)]
    pub fn judge_by_run(&self, trace: &Trace, counted: Counted) -> Judge {
        self.judge(&trace.truth(), counted).with_coverage(Coverage::new(trace, self))
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// What all versions of the files share.
    pub(crate) fn tables(&self) -> (&Interner, &Library) {
        (&self.interner, &self.library)
    }

    pub(crate) fn files(&self) -> &[File] {
        &self.files
    }

    pub(crate) fn file_index(&self, path: &str) -> Option<usize> {
        self.files.binary_search_by_key(&path, File::path).ok()
    }
}
