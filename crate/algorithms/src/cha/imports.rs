//! The index's answers to the import rules. Each is noted, so that an edit finds those whom it affects.

use callscope_ir::Symbol;
use callscope_semantics::import_rules::{self, Choice, Modules, Provider, Providers, Star};
use smallvec::{SmallVec, smallvec};

use super::meanings::{Meaning, Meanings, Resolver};
use super::outline::Method;
use super::paths::{BUILTIN, Path};
use super::readers::Key;

impl<'a> Resolver<'a> {
    /// What `import name` gives in a method.
    pub fn import(&mut self, within: Method, name: Symbol) -> Meaning {
        match import_rules::resolve(self, self.index.methods[within].module, self.text(name)) {
            Some(module) => Meaning::Module(module),
            None => Meaning::Library(self.name(name)),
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
        if providers.is_empty() && import_rules::continues_elsewhere(self, module) {
            return self.without_source(module, name);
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

    fn existing(&mut self, module: Path) -> Option<Path> {
        self.budget.spend(1);
        self.read(Key::Module(module));
        self.index.module(module).map(|_| module)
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

    fn name(&mut self, dotted: Symbol) -> Path {
        self.paths.named(self.context.interner.text(dotted))
    }

    fn named(&mut self, dotted: &str) -> Option<Path> {
        let module = self.paths.named(dotted);
        self.existing(module)
    }

    fn parent(&mut self, module: Path) -> Option<Path> {
        self.paths.parent(module)
    }

    fn submodule(&mut self, package: Path, name: Symbol) -> Option<Path> {
        let submodule = self.paths.extend(package, name, self.context.interner);
        self.existing(submodule)
    }

    fn body(&mut self, module: Path) -> Option<Method> {
        self.read(Key::Module(module));
        self.index.module(module)?.body
    }

    fn name_unless_package(&self, body: Method) -> Option<&str> {
        let entry = &self.index.methods[body];
        (!entry.is_package).then(|| self.paths.text(entry.name))
    }

    fn name_in_library(&self, body: Method) -> Option<Path> {
        let entry = &self.index.methods[body];
        entry.is_dependency.then_some(entry.name)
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
