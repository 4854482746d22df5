//! The libraries that an application uses. A module is found by its name, and parsed the first time that it is needed.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use callscope_ir::{Folder, Interner, Module, Order, Source, lower_dependency};
use callscope_semantics::{Library, import_rules, imported_names};

use crate::decode;
use crate::input::file::File;
use crate::input::other_files::OtherFiles;
use crate::wire::SourceFile;

/// Starts the path of each library file in a result, whichever folder it came from.
pub const LIBRARY_PREFIX: &str = "<lib>/";

/// The host's folders of libraries, like the entries of `sys.path`.
pub trait LibraryFolders: Send + Sync {
    fn count(&self) -> usize;

    /// The bytes of a file, if that folder has it. The path is relative, with forward slashes.
    fn read(&self, folder: usize, path: &str) -> Option<Vec<u8>>;

    /// The names in a directory, which is empty or ends in a slash, as the names of directories in it do.
    /// Without this, `reach` takes each library to be without source, and rules out nothing in it.
    fn list(&self, _folder: usize, _directory: &str) -> Vec<String> {
        Vec::new()
    }
}

/// One folder, held in memory.
impl LibraryFolders for BTreeMap<String, Vec<u8>> {
    fn count(&self) -> usize {
        1
    }

    fn read(&self, _: usize, path: &str) -> Option<Vec<u8>> {
        self.get(path).cloned()
    }

    fn list(&self, _: usize, directory: &str) -> Vec<String> {
        let inside = self.range(directory.to_owned()..).map_while(|(path, _)| path.strip_prefix(directory));
        let names = BTreeSet::from_iter(inside.filter_map(|path| path.split_inclusive('/').next()));
        names.into_iter().map(str::to_owned).collect()
    }
}

pub(crate) struct Libraries {
    pub folders: Box<dyn LibraryFolders>,
    /// The names that have been looked for, each with the folder that had it. One that none had may be a namespace.
    found: BTreeMap<String, Option<usize>>,
    /// By module name.
    files: BTreeMap<String, File>,
    /// By the name of the package that has a folder of them.
    templates: BTreeMap<String, OtherFiles>,
}

/// The names of the library modules that are part of one program.
pub(crate) type Included = BTreeSet<String>;

impl Libraries {
    pub fn new(folders: Box<dyn LibraryFolders>) -> Self {
        Self { folders, found: BTreeMap::new(), files: BTreeMap::new(), templates: BTreeMap::new() }
    }

    pub fn file(&self, module: &str) -> Option<&File> {
        self.files.get(module)
    }

    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.files.values()
    }

    pub fn templates(&self, package: &str) -> Option<&OtherFiles> {
        self.templates.get(package)
    }

    /// Adds the wanted modules, their packages, and all that importing them imports. Returns whether any was new.
    /// The application's `own` top-level modules hide those of a library, unless they extend their path.
    pub fn include(
        &mut self,
        mut wanted: BTreeSet<String>,
        own: &BTreeMap<&str, &Module>,
        included: &mut Included,
        interner: &mut Interner,
    ) -> bool {
        let before = included.len();
        wanted = wanted.into_iter().flat_map(|name| self.expanded(name)).collect();
        while !wanted.is_empty() {
            let is_closed = |name: &str| own.get(name).is_some_and(|module| !module.importing.extends_path);
            let is_hidden = |name: &str| Library::stands_in_for(name) || is_closed(packages(name)[0]);
            let names = wanted.iter().filter(|name| !is_hidden(name)).flat_map(|name| packages(name));
            let names: BTreeSet<&str> =
                names.filter(|&name| !included.contains(name) && !own.contains_key(name)).collect();
            // A package says where its submodules are, so it is parsed first.
            let mut by_depth = Vec::from_iter(names.iter().map(|&name| (name.matches('.').count(), name)));
            by_depth.order();
            for level in by_depth.chunk_by(|a, b| a.0 == b.0) {
                let sources = level.iter().filter_map(|(_, name)| self.find(name)).collect();
                let parsed = File::parse_all(sources, lower_dependency, interner, &|| {});
                self.files.extend(parsed.into_iter().map(|file| (file.module.source.module.clone(), file)));
            }

            let mut next = BTreeSet::new();
            for file in names.into_iter().filter_map(|name| self.files.get(name)) {
                included.insert(file.module.source.module.clone());
                next.extend(imports_of_body(interner, &file.module));
            }
            wanted = next;
        }
        included.len() > before
    }

    /// In `shop.plugins.*` and `shop.*.models`, the star is each module of the package.
    fn expanded(&self, name: String) -> Vec<String> {
        let Some((package, end)) = name.split_once(".*") else { return vec![name] };
        let places = self.places(package).into_iter();
        let listed =
            places.flat_map(|(folders, path)| folders.flat_map(move |folder| self.folders.list(folder, &path)));
        let module = |file: String| {
            let stem = file.strip_suffix(".py").or(file.strip_suffix('/')).filter(|stem| !stem.starts_with("__"))?;
            Some(format!("{package}.{stem}{end}"))
        };
        listed.filter_map(module).collect()
    }

    fn files_under(&self, folder: usize, directory: &str) -> Vec<SourceFile> {
        let inner = |name: String| match [directory, &name].concat() {
            path if path.ends_with('/') => self.files_under(folder, &path),
            path => {
                let text = decode(&self.folders.read(folder, &path).unwrap_or_default()).text;
                vec![SourceFile { path, text: text.into() }]
            }
        };
        // Links may lead round in a circle, and no real template lies this deep.
        let listed = (directory.matches('/').count() < 16).then(|| self.folders.list(folder, directory));
        listed.into_iter().flatten().flat_map(inner).collect()
    }

    /// The source of a module that has not been looked for yet, or else its stub.
    fn find(&mut self, name: &str) -> Option<Source> {
        let is_plain = name.split('.').all(|part| !part.is_empty() && !part.contains(['/', '\\', ':']));
        if self.found.contains_key(name) || !is_plain {
            return None;
        }
        let (package, last) = import_rules::split(name);
        let places = self.places(package);
        let first = ["py", "pyi"].iter().find_map(|extension| {
            let mut stems = places.iter().flat_map(|(folders, path)| folders.clone().map(move |folder| (folder, path)));
            stems
                .find_map(|(folder, path)| Some((folder, self.read_module(folder, &[path, last].concat(), extension)?)))
        });
        self.found.insert(name.to_owned(), first.as_ref().map(|&(folder, _)| folder));
        let (folder, found) = first?;
        let (path, text) = self.stub_of_shell(folder, &found).unwrap_or(found);
        let is_package = path.ends_with("/__init__.py") || path.ends_with("/__init__.pyi");
        let templates =
            path.strip_suffix("__init__.py").map(|own| self.files_under(folder, &format!("{own}templates/")));
        if let Some(templates) = templates.filter(|templates| !templates.is_empty()) {
            self.templates.insert(name.to_owned(), OtherFiles::new(|| templates));
        }
        Some(Source { path: format!("{LIBRARY_PREFIX}{path}"), module: name.to_owned(), is_package, text: text.into() })
    }

    /// A package's `__path__`: folders of the host, and a path in them that ends in a slash or is empty.
    fn places(&self, package: &str) -> Vec<(Range<usize>, String)> {
        let everywhere = 0..self.folders.count();
        // A namespace, or a package of the application that extends its path.
        let Some((module, folder)) =
            self.files.get(package).map(|file| &file.module).zip(self.found.get(package).copied().flatten())
        else {
            if package.is_empty() {
                return vec![(everywhere, String::new())];
            }
            let (outer, last) = import_rules::split(package);
            return self.places(outer).into_iter().map(|(folders, path)| (folders, path + last + "/")).collect();
        };
        let exact = module.importing.portions.iter().filter_map(|portion| match portion {
            Folder::Exact(path) => Some(path.as_str()),
            Folder::Below(_) => None,
        });
        let own = module.source.path.rsplit_once('/').map(|(own, _)| own).filter(|_| module.source.is_package);
        let paths =
            own.into_iter().chain(exact).filter_map(|path| Some(format!("{}/", path.strip_prefix(LIBRARY_PREFIX)?)));
        let extended = module.importing.extends_path.then(|| (everywhere, package.replace('.', "/") + "/"));
        paths.map(|path| (folder..folder + 1, path)).chain(extended).collect()
    }

    /// The path and the text of a package, or else of a module.
    fn read_module(&self, folder: usize, stem: &str, extension: &str) -> Option<(String, String)> {
        let paths = [format!("{stem}/__init__.{extension}"), format!("{stem}.{extension}")];
        paths.into_iter().find_map(|path| self.folders.read(folder, &path).map(|bytes| (path, decode(&bytes).text)))
    }

    /// The stub of a package whose `__init__.py` defines nothing, and only passes on what is compiled or what that
    /// stub lists.
    fn stub_of_shell(&self, folder: usize, (path, text): &(String, String)) -> Option<(String, String)> {
        let package = path.strip_suffix("/__init__.py")?;
        let stub = self.read_module(folder, package, "pyi").filter(|(path, _)| path.ends_with("/__init__.pyi"))?;
        let imported = Vec::from_iter(text.lines().filter_map(|line| line.strip_prefix("from .")?.split(' ').next()));
        let is_compiled = |name: &&str| {
            let stem = format!("{package}/{}", name.replace('.', "/"));
            ["py", "pyi"].iter().all(|extension| self.read_module(folder, &stem, extension).is_none())
        };
        let defines = text.lines().any(|line| line.starts_with("def ") || line.starts_with("class "));
        let passes_on = text.contains("attach_stub(") || (!imported.is_empty() && imported.iter().all(is_compiled));
        (passes_on && !defines).then_some(stub)
    }
}

/// `a`, `a.b` and `a.b.c`, for the last of them.
fn packages(name: &str) -> Vec<&str> {
    name.match_indices('.').map(|(dot, _)| &name[..dot]).chain([name]).collect()
}

/// The module that an import needs: in `from package import name`, the name may be one.
pub(crate) fn module_needed((module, name): (&str, Option<&str>)) -> String {
    let dot = if module.ends_with('.') { "" } else { "." };
    name.map_or_else(|| module.to_owned(), |name| [module, name].join(dot))
}

/// The imports that run with a module's body, which are those outside its functions.
fn imports_of_body<'a>(interner: &'a Interner, module: &'a Module) -> impl Iterator<Item = String> {
    let outside_functions = module.scopes.iter().filter(|&scope| {
        let mut around = std::iter::successors(Some(scope), |inner| Some(&module.scopes[inner.parent?]));
        around.all(|scope| !scope.kind.is_callable())
    });
    outside_functions.flat_map(move |scope| imported_names(interner, module, scope)).map(module_needed)
}
