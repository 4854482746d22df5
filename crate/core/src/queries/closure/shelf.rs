//! The modules of the application and of its libraries, found by name and read on first use.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use callscope_ir::mentions::{Mentions, Unit, mentions};
use callscope_ir::{ScopeKind, Source, Span};
use callscope_semantics::layout::is_standard;
use callscope_semantics::{Program, ScopeId};
use rustc_hash::FxHashMap;

use crate::input::libraries::LIBRARY_PREFIX;
use crate::input::lines::LineIndex;
use crate::queries::catalogue::Catalogue;
use crate::wire::{Location, Surroundings};
use crate::{LibraryFolders, Project, decode};

pub type ModuleId = usize;

const NO_MODULES: &[&str] = &["", "__init__", "__pycache__", "site-packages"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UnitId {
    pub module: ModuleId,
    pub index: usize,
}

impl UnitId {
    pub fn body(module: ModuleId) -> Self {
        Self { module, index: 0 }
    }

    pub fn is_body(self) -> bool {
        self.index == 0
    }

    pub fn beside(self, index: usize) -> Self {
        Self { index, ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Application,
    Library,
    Compiled,
}

/// A folder without an `__init__.py` is a module without text.
pub struct Module {
    pub source: Source,
    pub kind: Kind,
    /// The library folder that has it.
    pub folder: usize,
    body: Option<ScopeId>,
    mentions: Option<Rc<Mentions>>,
    lines: Option<LineIndex>,
}

/// The names in a directory of all the library folders, each with the folders that have it.
type Listing = BTreeMap<String, Vec<usize>>;

pub struct Shelf<'a> {
    pub project: &'a Project,
    program: &'a Program<'a>,
    folders: Option<&'a dyn LibraryFolders>,
    pub modules: Vec<Module>,
    own: BTreeMap<String, ModuleId>,
    /// The application's modules, by each proper ending of their names.
    endings: FxHashMap<String, Vec<ModuleId>>,
    installed: FxHashMap<String, Option<ModuleId>>,
    listings: FxHashMap<String, Rc<Listing>>,
    /// The libraries are all that some Python has, so what is not among them cannot be imported.
    pub is_complete: bool,
    standard_folder: Option<usize>,
    /// Where the compiled modules of the standard library are.
    dynamic_folder: Option<usize>,
}

pub fn top(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

fn is_compiled(file: &str) -> bool {
    file.ends_with(".so") || file.ends_with(".pyd")
}

impl<'a> Shelf<'a> {
    pub fn new(project: &'a Project, program: &'a Program<'a>) -> Self {
        let mut shelf = Self {
            project,
            program,
            folders: project.library_folders(),
            modules: Vec::new(),
            own: BTreeMap::new(),
            endings: FxHashMap::default(),
            installed: FxHashMap::default(),
            listings: FxHashMap::default(),
            is_complete: false,
            standard_folder: None,
            dynamic_folder: None,
        };
        let bodies = Vec::from_iter(program.module_bodies().filter(|&body| !program.is_dependency(body)));
        bodies.iter().for_each(|&body| shelf.add_own(program.module_of(body).source.clone(), Some(body)));
        for name in bodies.into_iter().map(|body| &program.module_of(body).source.module) {
            for (dot, _) in name.match_indices('.') {
                if !shelf.own.contains_key(&name[..dot]) {
                    shelf.add_own(without_text(&name[..dot], String::new()), None);
                }
            }
        }
        // Nearly every closure reads all of these.
        #[cfg(not(target_family = "wasm"))]
        {
            use rayon::prelude::*;
            let sources = Vec::from_iter(shelf.modules.iter().map(|module| &module.source));
            let all: Vec<_> = sources.into_par_iter().map(|source| mentions(source, false)).collect();
            shelf.modules.iter_mut().zip(all).for_each(|(module, own)| module.mentions = Some(Rc::new(own)));
        }
        let tops = shelf.listing("");
        let folder_with = |start: &str| Some(tops.iter().find(|(file, _)| file.starts_with(start))?.1[0]);
        (shelf.standard_folder, shelf.dynamic_folder) = (folder_with("os.py"), folder_with("_ctypes."));
        shelf.is_complete = shelf.standard_folder.is_some();
        shelf
    }

    fn add_own(&mut self, source: Source, body: Option<ScopeId>) {
        let (id, name) = (self.modules.len(), &source.module);
        self.own.insert(name.clone(), id);
        name.match_indices('.')
            .for_each(|(dot, _)| self.endings.entry(name[dot + 1..].to_owned()).or_default().push(id));
        self.modules.push(Module { source, kind: Kind::Application, folder: 0, body, mentions: None, lines: None });
    }

    pub fn name(&self, module: ModuleId) -> &str {
        &self.modules[module].source.module
    }

    pub fn is_own(&self, module: ModuleId) -> bool {
        self.modules[module].kind == Kind::Application
    }

    pub fn is_standard(&self, module: ModuleId) -> bool {
        let (name, Module { kind, folder, .. }) = (self.name(module), &self.modules[module]);
        let is_private = *kind == Kind::Compiled && self.dynamic_folder == Some(*folder);
        !self.is_own(module) && (is_standard(top(name)) || self.standard_folder == Some(*folder) || is_private)
    }

    /// Whether a module of the application asks for another only in a `try` or an `if`.
    pub fn is_optional(&self, importer: ModuleId, written: &str) -> bool {
        self.modules[importer].body.map(|body| self.program.module_of(body)).is_some_and(|module| {
            let sites = module.importing.imports.iter().zip(&module.import_sites);
            sites.filter(|(import, _)| import.module == written).all(|(_, site)| site.is_conditional)
        })
    }

    /// Whether a module of the application may be there, although it was not read.
    pub fn was_left_out(&self, name: &str) -> bool {
        let Surroundings { ignored, compiled, excluded, .. } = &self.project.surroundings;
        let ignored = ignored.iter().flat_map(|path| path.trim_end_matches(".py").split('/'));
        let mut left_out = compiled.iter().chain(excluded).map(String::as_str).chain(ignored);
        left_out.any(|part| name.rsplit('.').next() == Some(part))
            || excluded.iter().any(|it| name.split('.').any(|part| part == it))
    }

    pub fn own_modules(&self) -> Vec<ModuleId> {
        self.own.values().copied().collect()
    }

    pub fn mentions(&mut self, module: ModuleId) -> Rc<Mentions> {
        let Module { source, kind, folder, mentions: known, .. } = &mut self.modules[module];
        let read = || {
            let path = source.path.strip_prefix(LIBRARY_PREFIX).filter(|path| path.ends_with(".py"));
            if let Some(bytes) = path.filter(|_| *kind == Kind::Library).and_then(|it| self.folders?.read(*folder, it))
            {
                source.text = decode(&bytes).text.into();
            }
            Rc::new(mentions(source, *kind != Kind::Application))
        };
        known.get_or_insert_with(read).clone()
    }

    pub fn unit(&self, id: UnitId) -> &Unit {
        &self.modules[id.module].mentions.as_ref().expect("a unit's id comes from reading its module").units[id.index]
    }

    /// The unit that a scope is, or for a lambda, lies in. Dead code has none.
    pub fn unit_of(&mut self, program: &Program, mut scope: ScopeId) -> Option<UnitId> {
        while program.scope(scope).kind == ScopeKind::Lambda {
            scope = program.parent(scope)?;
        }
        let name = &program.module_of(scope).source.module;
        let module = if program.is_dependency(scope) { self.installed(name)? } else { *self.own.get(name)? };
        let (mentions, span) = (self.mentions(module), program.scope(scope).name_span);
        let index = mentions.units.binary_search_by_key(&span, |unit| unit.span).ok()?;
        Some(UnitId { module, index })
    }

    pub fn units_of(&mut self, program: &Program, catalogue: &Catalogue, definitions: &[usize]) -> Vec<UnitId> {
        definitions.iter().filter_map(|&at| self.unit_of(program, catalogue.scope(at)?)).collect()
    }

    /// The modules that a name, perhaps with leading dots, may mean in a module's code.
    pub fn find(&mut self, importer: Option<ModuleId>, written: &str) -> Vec<ModuleId> {
        let importer = importer.map(|importer| &self.modules[importer]);
        let name = importer.map_or(written.to_owned(), |importer| importer.source.absolute_name(written));
        let Some(body) = importer.and_then(|importer| importer.body) else {
            return self.own.get(&name).copied().into_iter().chain(self.installed(&name)).collect();
        };
        let resolved = self.program.own_module_imported(body, written).and_then(|name| self.own.get(name)).copied();
        let mut found = Vec::from_iter(resolved);
        if !self.program.is_own_import(body, written) {
            found.extend(self.installed(&name));
        }
        found
    }

    /// The application's modules that have this name on some search path.
    pub fn ending_in(&self, name: &str) -> Vec<ModuleId> {
        self.own.get(name).into_iter().chain(self.endings.get(name).into_iter().flatten()).copied().collect()
    }

    pub fn package_of(&mut self, module: ModuleId) -> Option<ModuleId> {
        let package = self.name(module).rsplit_once('.')?.0.to_owned();
        if self.is_own(module) { self.own.get(&package).copied() } else { self.installed(&package) }
    }

    pub fn child(&mut self, package: ModuleId, name: &str) -> Option<ModuleId> {
        let Module { source, kind, body, .. } = &self.modules[package];
        let name = source.is_package.then(|| [&source.module, name].join("."))?;
        let is_closed = *kind == Kind::Application && body.is_some();
        let in_portion = || self.own.get(self.program.own_submodule(&source.module, &name[source.module.len() + 1..])?);
        let own = self.own.get(&name).or_else(|| in_portion().filter(|_| *kind == Kind::Application)).copied();
        own.or_else(|| self.installed(&name).filter(|_| !is_closed))
    }

    /// The last names of the modules in a package, or at the top.
    pub fn children(&mut self, package: Option<ModuleId>) -> BTreeSet<String> {
        if package.is_some_and(|package| !self.modules[package].source.is_package) {
            return BTreeSet::new();
        }
        let start = package.map_or(String::new(), |package| format!("{}.", self.name(package)));
        let listing = self.listing(&start.replace('.', "/"));
        let files = listing.keys().filter(|file| file.ends_with(".py") || file.ends_with('/') || is_compiled(file));
        let own = self.own.range(start.clone()..).map_while(|(name, _)| name.strip_prefix(&start));
        let names = own.chain(files.map(|file| file.trim_end_matches('/'))).map(top);
        names.filter(|name| !NO_MODULES.contains(name)).map(str::to_owned).collect()
    }

    pub fn installed(&mut self, name: &str) -> Option<ModuleId> {
        if let Some(&known) = self.installed.get(name) {
            return known;
        }
        let (package, last) = name.rsplit_once('.').unwrap_or(("", name));
        let is_module = |part: &str| !NO_MODULES.contains(&part) && !part.contains(['/', '\\', ':']);
        let is_plain = name.split('.').all(is_module);
        let directory = if package.is_empty() { String::new() } else { package.replace('.', "/") + "/" };
        let listing = is_plain.then(|| self.listing(&directory))?;
        let inner = listing.contains_key(&format!("{last}/")).then(|| self.listing(&format!("{directory}{last}/")));
        let first = |listing: &Listing, file: &str| listing.get(file).map(|folders| folders[0]);
        let as_package =
            inner.and_then(|inner| first(&inner, "__init__.py")).map(|at| (at, format!("{last}/__init__.py")));
        let as_module = first(&listing, &format!("{last}.py")).map(|at| (at, format!("{last}.py")));
        let start = format!("{last}.");
        let mut similar = listing.range(start.clone()..).take_while(|(file, _)| file.starts_with(&start));
        let (folder, file) = (as_package.into_iter().chain(as_module).min_by_key(|(folder, _)| *folder))
            .or_else(|| similar.find(|(file, _)| is_compiled(file)).map(|(file, folders)| (folders[0], file.clone())))
            .or_else(|| first(&listing, &format!("{last}/")).map(|folder| (folder, format!("{last}/"))))?;

        let kind = if is_compiled(&file) { Kind::Compiled } else { Kind::Library };
        let path = format!("{LIBRARY_PREFIX}{directory}{file}");
        let source = Source { is_package: file.contains('/'), ..without_text(name, path) };
        self.modules.push(Module { source, kind, folder, body: None, mentions: None, lines: None });
        *self.installed.entry(name.to_owned()).or_insert(Some(self.modules.len() - 1))
    }

    /// The directory is empty, or ends in a slash, and so do the names of directories in it.
    pub fn listing(&mut self, directory: &str) -> Rc<Listing> {
        let list = || {
            let mut listing = Listing::new();
            for (folders, folder) in self.folders.into_iter().flat_map(|all| (0..all.count()).map(move |at| (all, at)))
            {
                folders
                    .list(folder, directory)
                    .into_iter()
                    .for_each(|name| listing.entry(name).or_default().push(folder));
            }
            Rc::new(listing)
        };
        self.listings.entry(directory.to_owned()).or_insert_with(list).clone()
    }

    /// Where a span of a module is, and the line that it starts in. The empty span is nowhere.
    pub fn place(&mut self, module: ModuleId, span: Span) -> Option<(Location, String)> {
        let Module { source, lines, .. } = &mut self.modules[module];
        let lines = lines.get_or_insert_with(|| LineIndex::new(&source.path, &source.text));
        let location = (span != Span::default()).then(|| lines.location(span))?;
        let (line, _) = lines.excerpt(&source.text, &location)?;
        Some((location, line.to_owned()))
    }

    pub fn read(&self, folder: usize, path: &str) -> Vec<u8> {
        self.folders.and_then(|folders| folders.read(folder, path)).unwrap_or_default()
    }
}

fn without_text(name: &str, path: String) -> Source {
    Source { path, module: name.to_owned(), is_package: true, text: "".into() }
}
