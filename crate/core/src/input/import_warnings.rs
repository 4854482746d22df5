//! Warnings for the imports that look like the project's own, and that no file answers.

use std::collections::BTreeSet;

use callscope_ir::{Import, ImportSite, Interner, Module};
use callscope_semantics::ModuleId;
use callscope_semantics::layout::{ImportDoubt, Layout, Placed};
use rustc_hash::FxHashMap;

use crate::input::file::File;
use crate::input::layout::name_modules;
use crate::wire::{Diagnostic, Severity, Surroundings};

pub(crate) const UNRESOLVED_IMPORT: &str = "unresolved-import";
pub(crate) const IGNORED_MODULE: &str = "ignored-module";
const GUESSED_IMPORT: &str = "guessed-import";

/// Modules that a build writes.
const GENERATED: [&str; 2] = ["_version", "__version__"];

/// A body is a place in `files`. Those past its end are the ignored ones.
struct Check<'a> {
    files: &'a [File],
    interner: &'a Interner,
    surroundings: &'a Surroundings,
    layout: Layout<usize>,
    /// As it would be if nothing were ignored.
    whole: Option<Layout<usize>>,
    /// The project's imports, by the first part of their module.
    by_top: FxHashMap<&'a str, Vec<&'a Import>>,
}

/// One for each file and missing module, and one note for each guess.
pub(crate) fn check(
    files: &[File],
    surroundings: &Surroundings,
    roots: &[String],
    interner: &Interner,
) -> Vec<Diagnostic> {
    let placed = || files.iter().map(|file| Placed::of(&file.module));
    let ignored = surroundings.ignored.iter().filter_map(|path| {
        let module = name_modules(&[path], roots).0.pop()??;
        let (path, name, is_package) = (path.clone(), module.name, module.is_package);
        Some(Placed { path, name, is_package, is_dependency: false, project_folder: None, importing: <_>::default() })
    });
    let whole = (!surroundings.ignored.is_empty()).then(|| Layout::new(placed().chain(ignored).zip(0..)));
    let mut by_top = FxHashMap::<_, Vec<_>>::default();
    for import in files.iter().flat_map(|file| &file.module.importing.imports) {
        by_top.entry(top_of(import)).or_default().push(import);
    }
    let check = Check { files, interner, surroundings, layout: Layout::new(placed().zip(0..)), whole, by_top };

    let (mut diagnostics, mut said) = (Vec::new(), BTreeSet::new());
    for (index, file) in files.iter().enumerate() {
        for (import, site) in file.module.importing.imports.iter().zip(&file.module.import_sites) {
            let ignored = check.ignored(index, import).map(|message| (IGNORED_MODULE, message));
            let Some((code, message)) = ignored.or_else(|| check.doubt(index, import, site)) else { continue };
            let is_note = code == GUESSED_IMPORT;
            if said.insert(((!is_note).then_some(index), message.clone())) {
                let severity = if is_note { Severity::Note } else { Severity::Warning };
                diagnostics.push(Diagnostic { severity, code: Some(code.into()), ..file.warning(site.span, &message) });
            }
        }
    }
    diagnostics
}

fn top_of(import: &Import) -> &str {
    import.module.split('.').next().unwrap_or_default()
}

impl Check<'_> {
    fn ignored(&self, importer: usize, import: &Import) -> Option<String> {
        let whole = self.whole.as_ref()?;
        let (meant, found) = (whole.end_of(importer, import)?, self.layout.end_of(importer, import));
        let body = whole.nodes[meant].body.filter(|&body| body >= self.files.len())?;
        let is_answered = found.is_some_and(|found| {
            let is_package_of_it = whole.path_of(meant).starts_with(&self.layout.path_of(found));
            !is_package_of_it || import.name.as_ref().is_some_and(|name| self.binds(found, name))
        });
        let is_guess = matches!(whole.doubt(importer, import, |_| false), Some(ImportDoubt::Guessed(_)));
        (!is_answered && !is_guess).then(|| {
            format!("this imports {}, which a .gitignore left out; name it too, to include it", whole.placed(body).path)
        })
    }

    fn doubt(&self, importer: usize, import: &Import, site: &ImportSite) -> Option<(&'static str, String)> {
        let is_empty = |body: usize| self.files[body].module.scopes[Module::BODY].instructions.is_empty();
        let path = |module| Some(self.layout.path_of(module)).filter(|path| !path.is_empty());
        let path = |module| path(module).unwrap_or_else(|| "the root".to_owned());
        let top = top_of(import);
        let cause = match self.layout.doubt(importer, import, is_empty)? {
            ImportDoubt::Guessed(module) => {
                let message = format!("`{top}` is taken to be {}, the project's one module of that name", path(module));
                return Some((GUESSED_IMPORT, message));
            }
            ImportDoubt::Ambiguous(modules) => {
                format!("`{top}` may be {} or {}", path(modules[0]), path(modules[1]))
            }
            // Code that can do without a module asks for it in a `try` or an `if`.
            _ if site.is_conditional => return None,
            ImportDoubt::Missing { package, name } if !self.may_lack_source(package, &name) => {
                format!("{} has no module `{name}`", path(package))
            }
            ImportDoubt::Missing { .. } => return None,
            ImportDoubt::Namesakes(modules) => {
                let module = modules.into_iter().find(|&module| self.answers_all(module, top))?;
                format!("`{top}` may mean {}, whose folder is not on this file's search path", path(module))
            }
        };
        Some((UNRESOLVED_IMPORT, format!("unresolved import: {cause}")))
    }

    fn module(&self, module: ModuleId) -> Option<&Module> {
        Some(&self.files[self.layout.nodes[module].body?].module)
    }

    fn binds(&self, module: ModuleId, name: &str) -> bool {
        let member = |(module, name): (&Module, _)| module.scopes[Module::BODY].member(name);
        self.module(module).zip(self.interner.find(name)).and_then(member).is_some()
    }

    /// Whether a module defines all that the project takes from its name, and is no wrapper of a library.
    fn answers_all(&self, module: ModuleId, top: &str) -> bool {
        let imports = self.by_top[top].iter().copied();
        let fits = |import: &Import| import.module == top && import.name.iter().all(|name| self.binds(module, name));
        self.module(module).is_some_and(|own| !own.importing.imports.iter().any(|import| top_of(import) == top))
            && imports.clone().all(fits)
            && imports.clone().any(|import| import.name.is_some())
    }

    /// Whether a submodule may be compiled, generated, excluded, or put in place while the program runs.
    fn may_lack_source(&self, package: ModuleId, name: &str) -> bool {
        let Surroundings { compiled, excluded, .. } = self.surroundings;
        let mut packages = std::iter::successors(Some(package), |&inner| self.layout.package_of(inner));
        let hooks =
            |module: &Module| ["sys.modules[", "meta_path"].iter().any(|hook| module.source.text.contains(hook));
        let is_built = |file: &File| file.path().ends_with("setup.py") && file.text().contains(&format!(".{name}"));
        compiled.iter().chain(excluded).any(|known| known == name)
            || GENERATED.contains(&name)
            || (name.starts_with('_') && !compiled.is_empty())
            || packages.any(|package| self.module(package).is_some_and(hooks))
            || self.files.iter().any(is_built)
    }
}
