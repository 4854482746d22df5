//! Models of the built-ins, the standard library and frameworks. They are Python, and are lowered like any other.

mod intrinsic;
mod roles;

use callscope_ir::{Definition, Interner, Module, Order, ScopeKind, Source, Symbol, lower};
use include_dir::{Dir, include_dir};
use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::intrinsic::{Intrinsic, Primitive};
pub(crate) use self::roles::Role;
use crate::ScopeId;
use crate::names::{BUILTINS, Names};

pub(crate) const BUILTIN: &str = "<builtin>";

static MODELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/models");

/// Modules that have all that another has, under their own names.
const TWINS: &[(&str, &str)] = &[("typing_extensions", "typing")];

/// Other names of the very same things.
const ALIASES: &[(&str, &str)] =
    &[("typing.", "collections.abc."), ("typing.Dict", "<builtin>.dict"), ("typing.List", "<builtin>.list")];

/// These are part of the language: the protocols know their names, and their source would only hide that.
const LANGUAGE: &[&str] = &[
    "__future__",
    "__main__",
    "_collections_abc",
    "abc",
    "builtins",
    "collections.abc",
    "dataclasses",
    "enum",
    "typing",
    "typing_extensions",
];

/// The call graph's names for the built-in types.
const TYPE_NAMES: &[(&str, &str)] = &[
    ("<builtin>.str.", "<**PyStr**>."),
    ("<builtin>.list.", "<**PyList**>."),
    ("<builtin>.dict.", "<**PyDict**>."),
    ("<builtin>.set.", "<**PySet**>."),
    ("<builtin>.tuple.", "<**PyTuple**>."),
    ("<builtin>._File.", "<**PyFile**>."),
];

/// The same for the types that Python has no built-in name for. No method is guessed to be one of theirs.
const SUSPENDED_NAMES: &[(&str, &str)] = &[
    ("<builtin>._BinaryFile.", "<**PyFile**>."),
    ("<builtin>._generator.aclose", "<builtin>.async_generator.aclose"),
    ("<builtin>._generator.", "<builtin>.generator."),
    ("<builtin>._coroutine.", "<builtin>.coroutine."),
];

/// Made once for a project. Its scopes are the first of every [`crate::Program`].
pub struct Library {
    pub(crate) modules: Vec<Module>,
    pub(crate) names: Names,
    /// The functions and classes at the top of the models, by dotted name.
    definitions: FxHashMap<String, ScopeId>,
    methods: FxHashMap<(ScopeId, Symbol), ScopeId>,
    roles: IndexVec<ScopeId, Role>,
    bases: FxHashMap<ScopeId, ScopeId>,
    method_names: FxHashSet<Symbol>,
    builtins: FxHashSet<Symbol>,
}

/// A model's file is named like its module: `concurrent/futures.py`. Those in `builtins/` are one module.
fn source(path: &str, text: &str) -> Option<Source> {
    let stem = path.strip_suffix(".py")?;
    let package = stem.strip_suffix("/__init__");
    let module =
        if stem.starts_with("builtins/") { BUILTIN.to_owned() } else { package.unwrap_or(stem).replace('/', ".") };
    Some(Source { path: path.to_owned(), module, is_package: package.is_some(), text: text.into() })
}

fn own_sources(folder: &Dir) -> Vec<Source> {
    let source = |file: &include_dir::File| source(file.path().to_str()?, file.contents_utf8()?);
    folder.files().filter_map(source).chain(folder.dirs().flat_map(own_sources)).collect()
}

impl Library {
    pub fn new(interner: &mut Interner) -> Self {
        Self::with_models(interner, [])
    }

    /// With a user's models, each as a path and a text. They win over those that come with Callscope.
    pub fn with_models<'a>(interner: &mut Interner, files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut sources = own_sources(&MODELS);
        for (twin, original) in TWINS {
            let original = sources.iter().find(|source| source.module == *original).cloned();
            sources.extend(original.map(|original| Source { module: (*twin).to_owned(), ..original }));
        }
        sources.extend(files.into_iter().filter_map(|(path, text)| source(path, text)));
        let modules = Vec::from_iter(sources.into_iter().map(|source| lower(source).link(interner)));
        let mut library = Self {
            modules: Vec::new(),
            names: Names::new(interner),
            definitions: FxHashMap::default(),
            methods: FxHashMap::default(),
            roles: IndexVec::new(),
            bases: FxHashMap::default(),
            method_names: FxHashSet::default(),
            builtins: BUILTINS.split_whitespace().map(|name| interner.intern(name)).collect(),
        };
        modules.iter().for_each(|module| library.add(interner, module));
        modules.iter().for_each(|module| library.add_imports(interner, module));
        let scopes = modules.iter().flat_map(|module| module.scopes.iter().map(move |scope| (module, scope)));
        for (class, (module, scope)) in scopes.enumerate() {
            let base = scope.declarations.bases.first().and_then(|base| roles::name(interner, module, base));
            let base = base.and_then(|base| library.named(&[&module.source.module, base].join(".")));
            library.bases.extend(base.map(|base| (ScopeId::new(class), base)));
        }
        Self { modules, ..library }
    }

    fn add(&mut self, interner: &Interner, module: &Module) {
        let first = self.roles.next_idx();
        for scope in &module.scopes {
            let parent = scope.parent.map(|parent| first + parent.index());
            let role = Role::of(interner, module, scope, parent.map(|parent| self.roles[parent]));
            let (id, name) = (self.roles.push(role), module.symbol(scope.name));
            match parent.zip(scope.parent) {
                Some((_, Module::BODY)) => _ = self.definitions.insert(scope.qualified_name.clone(), id),
                Some((parent, class)) if module.scopes[class].kind == ScopeKind::Class => {
                    self.methods.insert((parent, name), id);
                    if !role.is_beside && public_name(&scope.qualified_name).is_some() {
                        self.method_names.insert(name);
                    }
                }
                _ => {}
            }
        }
    }

    /// What a model imports from another is known under both names.
    fn add_imports(&mut self, interner: &Interner, module: &Module) {
        let text = |name| interner.text(module.symbol(name));
        for global in &module.scopes[Module::BODY].variables {
            if let Definition::ImportFrom(source, name) = global.definition
                && let Some(&model) = self.definitions.get(&[text(source), text(name)].join("."))
            {
                self.definitions.insert([&module.source.module, text(global.name)].join("."), model);
            }
        }
    }

    /// What is wrong with the models, each with its file.
    pub fn problems<'a>(&'a self, interner: &'a Interner) -> impl Iterator<Item = (&'a Source, String)> {
        let scopes = self.modules.iter().flat_map(|module| module.scopes.iter().map(move |scope| (module, scope)));
        let circles = scopes
            .enumerate()
            .filter(|&(class, _)| self.lineage(ScopeId::new(class)).nth(self.bases.len() + 1).is_some());
        let circles = circles.map(|(_, (module, class))| {
            (&module.source, format!("the bases of {} go round in a circle", class.qualified_name))
        });
        let others = self.modules.iter().flat_map(move |module| {
            let line = |at: u32| module.source.text[..at as usize].matches('\n').count() + 1;
            let errors = module.diagnostics.iter().filter(|diagnostic| !diagnostic.is_note);
            let errors = errors.map(move |error| format!("line {}: {}", line(error.span.start), error.message));
            let globals = module.scopes[Module::BODY].variables.iter();
            let unknown = globals.filter_map(move |global| {
                let (symbol, name) = (module.symbol(global.name), interner.text(module.symbol(global.name)));
                let is_defined = |owner: &str| self.definitions.contains_key(&[owner, name].join("."));
                let is_primitive =
                    Intrinsic::named(&[BUILTIN, name].join(".")).is_some() || Role::MARKS.contains(&name);
                let is_known = is_defined(&module.source.module)
                    || (global.assignments == 0 && (self.is_builtin(symbol) || is_defined(BUILTIN) || is_primitive));
                (!is_known).then(|| format!("`{name}` is no function or class of a model, and no built-in"))
            });
            errors.chain(unknown).map(|problem| (&module.source, problem))
        });
        others.chain(circles)
    }

    fn lineage(&self, class: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(class), |class| self.bases.get(class).copied())
    }

    /// Whether a module is a part of the language, so that its source is not to be read.
    pub fn stands_in_for(module: &str) -> bool {
        let is_in =
            |package: &&str| module.strip_prefix(package).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        LANGUAGE.iter().any(is_in)
    }

    /// The function or class at the top of a model that has this name, whatever its role.
    pub(crate) fn named(&self, path: &str) -> Option<ScopeId> {
        let known = |path: &str| self.definitions.get(path).copied();
        known(path).or_else(|| ALIASES.iter().find_map(|(from, to)| known(&[to, path.strip_prefix(from)?].concat())))
    }

    /// The model that replaces a symbol.
    pub(crate) fn definition(&self, path: &str) -> Option<ScopeId> {
        self.named(path).filter(|&model| !self.role(model).is_beside)
    }

    /// The models that work beside a symbol, each with that symbol's name.
    pub(crate) fn hooks(&self) -> impl Iterator<Item = (&str, ScopeId)> {
        let all = self.definitions.iter().map(|(name, &model)| (name.as_str(), model));
        let mut hooks = Vec::from_iter(all.filter(|&(_, model)| self.role(model).is_beside));
        hooks.order();
        hooks.into_iter()
    }

    /// The method that works beside a real class's, in the model of that class or of a base.
    pub(crate) fn hook_method(&self, class: ScopeId, name: Symbol) -> Option<ScopeId> {
        self.lineage(class).find_map(|class| self.method(class, name))
    }

    /// Nothing special, for a scope that is no model.
    #[inline]
    pub(crate) fn role(&self, scope: ScopeId) -> Role {
        self.roles.get(scope).copied().unwrap_or_default()
    }

    pub(crate) fn method(&self, class: ScopeId, name: Symbol) -> Option<ScopeId> {
        self.methods.get(&(class, name)).copied()
    }

    pub(crate) fn has_method_named(&self, name: Symbol) -> bool {
        self.method_names.contains(&name)
    }

    pub fn names(&self) -> &Names {
        &self.names
    }

    /// The call graph's names for a method of one built-in type, such as `<builtin>.str`, or else of each that has it.
    pub fn builtin_methods(&self, class: Option<&str>, name: Symbol) -> Vec<String> {
        let classes = TYPE_NAMES.iter().map(|(prefix, _)| prefix.trim_end_matches('.'));
        let classes = classes.filter(|&known| self.has_method_named(name) && class.is_none_or(|class| class == known));
        let methods = classes.filter_map(|class| self.method(self.definition(class)?, name));
        let scopes = || self.modules.iter().flat_map(|module| &module.scopes);
        methods.filter_map(|method| public_name(&scopes().nth(method.index())?.qualified_name)).collect()
    }

    pub fn is_builtin(&self, name: Symbol) -> bool {
        self.builtins.contains(&name)
    }
}

/// A model's name in the call graph. Its helpers and special methods, which start with `_`, have none.
pub(crate) fn public_name(qualified: &str) -> Option<String> {
    let renamed = TYPE_NAMES
        .iter()
        .chain(SUSPENDED_NAMES)
        .find_map(|(from, to)| Some([to, qualified.strip_prefix(from)?].concat()));
    let name = renamed.unwrap_or_else(|| qualified.to_owned());
    (!name.contains("._")).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_in_a_model_means_something() {
        let mut interner = Interner::new();
        let library = Library::new(&mut interner);
        let problems = library.problems(&interner).map(|(source, problem)| format!("{}: {problem}", source.path));
        assert_eq!(Vec::from_iter(problems), [""; 0]);
    }
}
