//! The index's answers to the import rules. Each is noted, so that an edit finds those whom it affects.

use callscope_ir::{Symbol, absolute_name};
use callscope_semantics::ModuleId;
use callscope_semantics::import_rules::{self, Choice, Modules, Provider, Providers, Star};
use callscope_semantics::layout::Layout;
use smallvec::{SmallVec, smallvec};

use super::graph::Graph;
use super::index::Context;
use super::meanings::{Meaning, Meanings, Resolver};
use super::outline::Method;
use super::paths::{BUILTIN, Path};
use super::readers::Key;

impl<'a> Resolver<'a> {
    /// What `import name` gives in a method.
    pub fn import(&mut self, within: Method, name: Symbol) -> Meaning {
        let importer = self.index.methods[within].module;
        match self.resolve(importer, self.text(name)) {
            Some(module) => Meaning::Module(module),
            None => Meaning::Library(self.name(importer, name)),
        }
    }

    /// What a name that is no local variable means in a method.
    pub fn variable(&mut self, within: Method, name: Symbol) -> Meanings {
        let providers = import_rules::variable(self, self.index.methods[within].module, name, Choice::All);
        if providers.is_empty() && self.is_builtin(name) {
            let builtins = self.paths.named(BUILTIN);
            return self.without_source(builtins, name);
        }
        self.provided(providers, name)
    }

    pub fn module_attribute(&mut self, module: Path, name: Symbol) -> Meanings {
        let providers = import_rules::attribute(self, module, name, Choice::All);
        if providers.is_empty()
            && let Some(package) = self.node(module).and_then(|module| self.index.layout.open_name(module))
        {
            let package = self.paths.named(package);
            return self.without_source(package, name);
        }
        self.provided(providers, name)
    }

    fn provided(&mut self, providers: Providers<'a, Self>, name: Symbol) -> Meanings {
        let meanings = |provider| match provider {
            Provider::Global(body) => self.member(body, name),
            Provider::Submodule(submodule) => smallvec![Meaning::Module(submodule)],
            Provider::External(library) => self.without_source(library, name),
        };
        providers.into_iter().flat_map(meanings).collect()
    }

    pub fn without_source(&mut self, owner: Path, name: Symbol) -> Meanings {
        smallvec![Meaning::Library(self.paths.extend(owner, name, self.context.interner))]
    }

    fn node(&mut self, module: Path) -> Option<ModuleId> {
        self.read(Key::Module(module));
        self.index.layout.named(self.paths.text(module))
    }

    /// A module goes by its name, which outlives the layout.
    fn path(&mut self, module: ModuleId) -> Path {
        self.paths.named(&self.index.layout.nodes[module].name)
    }
}

impl Graph {
    /// Links the files anew, after an edit of their imports or their places. Returns the questions whose answers differ.
    pub fn lay_out_again(&mut self, context: Context) -> Vec<Key> {
        let old = self.index.lay_out();
        let answer = |layout: &'_ Layout<Method>, key| -> Option<(String, Option<Method>, Option<String>)> {
            let name = |module: ModuleId| layout.nodes[module].name.clone();
            let named = |module| layout.named(self.paths.text(module));
            Some(match key {
                Key::Import(importer, written) if self.index.placed.contains_key(&importer) => {
                    (name(layout.resolve(importer, self.paths.text(written))?), None, None)
                }
                Key::Submodule(package, child) => {
                    (name(layout.submodule(named(package)?, context.interner.text(child))?), None, None)
                }
                Key::Module(module) => {
                    let module = named(module)?;
                    let package = layout.package_of(module).map(name).unwrap_or_default();
                    (package, layout.nodes[module].body, layout.open_name(module).map(str::to_owned))
                }
                _ => return None,
            })
        };
        let readers = [&self.base_readers, &self.call_readers, &self.descriptors.readers];
        let asked = readers.into_iter().flat_map(|readers| readers.asked());
        asked.filter(|&key| answer(&old, key) != answer(&self.index.layout, key)).collect()
    }
}

impl<'a> Modules<'a> for Resolver<'a> {
    type Module = Path;
    type Body = Method;
    /// The body that has the member.
    type Global = Method;
    type Name = Path;

    fn text(&self, symbol: Symbol) -> &'a str {
        self.context.interner.text(symbol)
    }

    fn is_builtin(&self, name: Symbol) -> bool {
        self.context.library.is_builtin(name)
    }

    fn name(&mut self, importer: Method, written: Symbol) -> Path {
        let (placed, written) = (self.index.layout.placed(importer), self.context.interner.text(written));
        self.paths.named(&absolute_name(&placed.name, placed.is_package, written))
    }

    fn resolve(&mut self, importer: Method, written: &str) -> Option<Path> {
        self.budget.spend(1);
        let key = Key::Import(importer, self.paths.named(written));
        self.read(key);
        Some(self.path(self.index.layout.resolve(importer, written)?))
    }

    fn package(&mut self, module: Path) -> Option<Path> {
        let module = self.node(module)?;
        Some(self.path(self.index.layout.package_of(module)?))
    }

    fn submodule(&mut self, package: Path, name: Symbol) -> Option<Path> {
        self.budget.spend(1);
        self.read(Key::Submodule(package, name));
        let layout = &self.index.layout;
        Some(self.path(layout.submodule(layout.named(self.paths.text(package))?, self.text(name))?))
    }

    fn body(&mut self, module: Path) -> Option<Method> {
        let module = self.node(module)?;
        self.index.layout.nodes[module].body
    }

    fn name_in_library(&self, body: Method) -> Option<Path> {
        self.index.layout.placed(body).is_dependency.then_some(self.index.methods[body].name)
    }

    /// A global is not bound while it is being followed. So `from . import x` in a package finds the submodule.
    fn global(&mut self, body: Method, name: Symbol) -> Option<Method> {
        self.read(Key::Member(body, name));
        (self.index.methods[body].outline.members.contains_key(&name) && self.may_follow((body, name))).then_some(body)
    }

    fn star_imports(&mut self, body: Method) -> SmallVec<[Star; 4]> {
        SmallVec::from_slice(&self.header(body).star_imports)
    }

    fn lists(&mut self, body: Method, name: Symbol) -> Option<bool> {
        let (listed, is_open) = self.header(body).exports.as_ref()?;
        Some(listed.contains(&name)).filter(|&is_listed| is_listed || !is_open)
    }
}
