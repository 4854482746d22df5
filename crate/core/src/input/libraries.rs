//! The libraries that an application uses. A module is found by its name, and parsed the first time that it is needed.

use std::collections::{BTreeMap, BTreeSet};

use callscope_ir::{Interner, Module, Source, lower_dependency};
use callscope_semantics::{Library, imported_names};

use crate::decode;
use crate::input::file::File;

/// Starts the path of each library file in a result, whichever folder it came from.
pub const LIBRARY_PREFIX: &str = "<lib>/";

/// The host's folders of libraries, like the entries of `sys.path`.
pub trait LibraryFolders: Send + Sync {
    fn count(&self) -> usize;

    /// The bytes of a file, if that folder has it. The path is relative, with forward slashes.
    fn read(&self, folder: usize, path: &str) -> Option<Vec<u8>>;
}

/// One folder, held in memory.
impl LibraryFolders for BTreeMap<String, Vec<u8>> {
    fn count(&self) -> usize {
        1
    }

    fn read(&self, _: usize, path: &str) -> Option<Vec<u8>> {
        self.get(path).cloned()
    }
}

/// What was found under a name.
#[derive(Clone, Copy, PartialEq)]
enum Found {
    /// It may still be a namespace package, with parts in any folder.
    Nothing,
    Module,
    Package {
        folder: usize,
    },
}

pub(crate) struct Libraries {
    folders: Box<dyn LibraryFolders>,
    found: BTreeMap<String, Found>,
    /// By module name.
    files: BTreeMap<String, File>,
}

/// The names of the library modules that are part of one program.
pub(crate) type Included = BTreeSet<String>;

impl Libraries {
    pub fn new(folders: Box<dyn LibraryFolders>) -> Self {
        Self { folders, found: BTreeMap::new(), files: BTreeMap::new() }
    }

    pub fn file(&self, module: &str) -> Option<&File> {
        self.files.get(module)
    }

    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.files.values()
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
        while !wanted.is_empty() {
            let is_closed = |name: &str| own.get(name).is_some_and(|module| !module.importing.extends_path);
            let is_hidden = |name: &str| Library::stands_in_for(name) || is_closed(packages(name)[0]);
            let names = wanted.iter().filter(|name| !is_hidden(name)).flat_map(|name| packages(name));
            let names: BTreeSet<&str> =
                names.filter(|&name| !included.contains(name) && !own.contains_key(name)).collect();
            let sources = names.iter().filter_map(|name| self.find(name)).collect();
            let parsed = File::parse_all(sources, lower_dependency, interner, &|| {});
            self.files.extend(parsed.into_iter().map(|file| (file.module.source.module.clone(), file)));

            let mut next = BTreeSet::new();
            for file in names.into_iter().filter_map(|name| self.files.get(name)) {
                included.insert(file.module.source.module.clone());
                next.extend(imports_of_body(interner, &file.module));
            }
            wanted = next;
        }
        included.len() > before
    }

    /// The source of a module that has not been looked for yet. Its package has been, since that sorts first.
    fn find(&mut self, name: &str) -> Option<Source> {
        let is_plain = name.split('.').all(|part| !part.is_empty() && !part.contains(['/', '\\', ':']));
        if self.found.contains_key(name) || !is_plain {
            return None;
        }
        let folders = match name.rsplit_once('.').and_then(|(package, _)| self.found.get(package)) {
            Some(Found::Module) => 0..0,
            Some(&Found::Package { folder }) => folder..folder + 1,
            Some(Found::Nothing) | None => 0..self.folders.count(),
        };
        let stem = name.replace('.', "/");
        let mut candidates = folders.flat_map(|folder| {
            [
                (folder, format!("{stem}/__init__.py"), Found::Package { folder }),
                (folder, format!("{stem}.py"), Found::Module),
            ]
        });
        let first = candidates.find_map(|(folder, path, kind)| Some((self.folders.read(folder, &path)?, path, kind)));
        self.found.insert(name.to_owned(), first.as_ref().map_or(Found::Nothing, |&(.., kind)| kind));
        first.map(|(bytes, path, kind)| Source {
            path: format!("{LIBRARY_PREFIX}{path}"),
            module: name.to_owned(),
            is_package: kind != Found::Module,
            text: decode(&bytes).text.into(),
        })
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
