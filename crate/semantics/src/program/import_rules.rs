//! Python's import rules: what an import runs, and where a module's names come from. Which module it means is for
//! the [layout](super::layout) to say.
//!
//! The rules ask their questions of [`Modules`]. A [`Program`](super::Program) answers from a tree that it builds once.
//! `cha` answers from an index that outlives edits, and notes who asked.

use std::collections::VecDeque;
use std::hash::Hash;

use callscope_ir::{Module, Symbol};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// What the rules need to know of a project.
pub trait Modules<'a> {
    /// A module, or a folder without `__init__.py` that holds some.
    type Module: Copy;
    /// The code of one file.
    type Body: Copy + Eq + Hash;
    /// A name that a body binds.
    type Global;
    /// The dotted name of a module that may have no source.
    type Name;

    fn text(&self, symbol: Symbol) -> &'a str;
    fn is_builtin(&self, name: Symbol) -> bool;
    /// The name of what a body imports, without leading dots.
    fn name(&mut self, importer: Self::Body, written: Symbol) -> Self::Name;

    /// The project's module that an import means, if there is one.
    fn resolve(&mut self, importer: Self::Body, written: &str) -> Option<Self::Module>;
    /// The package that runs before a module. A root folder is none, even with an `__init__.py`.
    fn package(&mut self, module: Self::Module) -> Option<Self::Module>;
    fn submodule(&mut self, package: Self::Module, name: Symbol) -> Option<Self::Module>;
    /// A namespace package has none.
    fn body(&mut self, module: Self::Module) -> Option<Self::Body>;

    /// The name of a body's module, if that is part of a library.
    fn name_in_library(&self, body: Self::Body) -> Option<Self::Name>;
    fn global(&mut self, body: Self::Body, name: Symbol) -> Option<Self::Global>;
    fn star_imports(&mut self, body: Self::Body) -> SmallVec<[Star; 4]>;
    /// Whether `__all__` has a name. None if there is no `__all__`, or if the name may be in a part that is not known.
    fn lists(&mut self, body: Self::Body, name: Symbol) -> Option<bool>;
}

/// A `from source import *`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Star {
    pub source: Symbol,
    /// Inside an `if`, a `try` or a loop.
    pub is_conditional: bool,
}

impl Star {
    pub fn all_in(module: &Module) -> impl Iterator<Item = Self> {
        let stars = module.star_imports.iter();
        stars.map(|star| Self { source: module.symbol(star.module), is_conditional: star.is_conditional })
    }
}

/// Where a name of a module comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Provider<Global, Module, Name> {
    Global(Global),
    Submodule(Module),
    /// A star import of this module, which has no source, may supply any name.
    External(Name),
}

pub type Providers<'a, M> =
    SmallVec<[Provider<<M as Modules<'a>>::Global, <M as Modules<'a>>::Module, <M as Modules<'a>>::Name>; 2]>;

/// Which providers count, where a name has several.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    /// A star import hides the earlier ones, unless it is conditional.
    Last,
    /// All but those behind a global, latest first. A solver's global already holds what star imports assign to it.
    UpToGlobals,
    /// All of them, nearest first.
    All,
}

/// The text before and after the last dot.
pub fn split(dotted: &str) -> (&str, &str) {
    dotted.rsplit_once('.').unwrap_or(("", dotted))
}

/// What importing a module runs: the bodies of its packages, outermost first, and then its own.
pub fn bodies_run_by<'a, M: Modules<'a>>(modules: &mut M, mut module: M::Module) -> SmallVec<[M::Body; 4]> {
    let mut bodies = SmallVec::from_iter(modules.body(module));
    while let Some(package) = modules.package(module) {
        bodies.extend(modules.body(package));
        module = package;
    }
    bodies.reverse();
    bodies
}

/// What `import source` runs, or `from source import taken`, which may take a submodule.
pub fn bodies_imported<'a, M: Modules<'a>>(
    modules: &mut M,
    importer: M::Body,
    source: &str,
    taken: Option<Symbol>,
) -> SmallVec<[M::Body; 4]> {
    let Some(module) = modules.resolve(importer, source) else { return SmallVec::new() };
    let submodule = taken.and_then(|name| modules.submodule(module, name));
    bodies_run_by(modules, submodule.unwrap_or(module))
}

/// Whether `from module import *` takes a name, if the module has it.
pub fn is_exported<'a, M: Modules<'a>>(modules: &mut M, module: M::Module, name: Symbol) -> bool {
    let is_public = !modules.text(name).starts_with('_');
    modules.body(module).is_some_and(|body| modules.lists(body, name).unwrap_or(is_public))
}

/// What `module.name` may be.
pub fn attribute<'a, M: Modules<'a>>(
    modules: &mut M,
    module: M::Module,
    name: Symbol,
    choice: Choice,
) -> Providers<'a, M> {
    match modules.body(module) {
        Some(body) => search(modules, Some(module), body, name, choice),
        None => modules.submodule(module, name).map(Provider::Submodule).into_iter().collect(),
    }
}

/// What a bare name may be in the code of a module, other than a built-in.
pub fn variable<'a, M: Modules<'a>>(modules: &mut M, body: M::Body, name: Symbol, choice: Choice) -> Providers<'a, M> {
    search(modules, None, body, name, choice)
}

/// A global, or else a submodule, and the same in each module that a star import takes the name from.
fn search<'a, M: Modules<'a>>(
    modules: &mut M,
    package: Option<M::Module>,
    start: M::Body,
    name: Symbol,
    choice: Choice,
) -> Providers<'a, M> {
    let (mut found, mut external) = (Providers::<M>::new(), None);
    let (mut visited, mut pending) = (FxHashSet::default(), VecDeque::new());
    let mut next = Some((package, start, true));
    while let Some((package, body, is_certain)) = next {
        let global = modules.global(body, name).map(Provider::Global);
        let follows_stars = global.is_none() || choice == Choice::All;
        if let Some(provider) = global.or_else(|| modules.submodule(package?, name).map(Provider::Submodule)) {
            found.push(provider);
            if choice == Choice::Last && is_certain {
                break;
            }
        }
        for star in if follows_stars { modules.star_imports(body) } else { SmallVec::new() } {
            match modules.resolve(body, modules.text(star.source)) {
                Some(source) if is_exported(modules, source, name) => {
                    let is_certain = is_certain && !star.is_conditional;
                    pending.extend(modules.body(source).map(|body| (Some(source), body, is_certain)));
                }
                Some(_) => {}
                // A library's users know it by the library's name: `os.system`, not `nt.system`.
                None => {
                    external = Some(modules.name_in_library(body).unwrap_or_else(|| modules.name(body, star.source)))
                }
            }
        }
        let pop = || if choice == Choice::All { pending.pop_front() } else { pending.pop_back() };
        next = std::iter::from_fn(pop).find(|&(_, body, _)| body != start && visited.insert(body));
    }
    if found.is_empty() && !modules.is_builtin(name) {
        found.extend(external.map(Provider::External));
    }
    found
}
