//! Models of the built-ins and of the standard library. They are Python, in `models/`, and lowered like any other.

use callscope_ir::{Interner, Module, Source, Symbol, lower};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ScopeId;
use crate::names::{BUILTINS, Names};

pub(crate) const BUILTIN: &str = "<builtin>";

const MODELS: &[(&str, &str)] = &[
    (BUILTIN, include_str!("../models/builtin_containers.py")),
    (BUILTIN, include_str!("../models/builtin_functions.py")),
    (BUILTIN, include_str!("../models/builtin_scalars.py")),
    ("asyncio", include_str!("../models/asyncio.py")),
    ("collections", include_str!("../models/collections.py")),
    ("collections.abc", include_str!("../models/collections_abc.py")),
    ("concurrent.futures", include_str!("../models/concurrent_futures.py")),
    ("contextlib", include_str!("../models/contextlib.py")),
    ("copy", include_str!("../models/copy.py")),
    ("dataclasses", include_str!("../models/dataclasses.py")),
    ("enum", include_str!("../models/enum.py")),
    ("functools", include_str!("../models/functools.py")),
    ("heapq", include_str!("../models/heapq.py")),
    ("importlib", include_str!("../models/importlib.py")),
    ("itertools", include_str!("../models/itertools.py")),
    ("operator", include_str!("../models/operator.py")),
    ("pytest", include_str!("../models/pytest.py")),
    ("queue", include_str!("../models/queue.py")),
    ("threading", include_str!("../models/threading.py")),
    ("types", include_str!("../models/types.py")),
    ("typing", include_str!("../models/typing.py")),
    ("weakref", include_str!("../models/weakref.py")),
];

/// Other names under which the models are known.
const ALIASES: &[(&str, &str)] = &[
    ("typing.", "collections.abc."),
    ("typing_extensions.", "typing."),
    ("typing.Dict", "<builtin>.dict"),
    ("typing.List", "<builtin>.list"),
    ("pytest.mark.", "pytest."),
    ("pytest_asyncio.", "pytest."),
    ("attr.", "dataclasses."),
    ("attrs.", "dataclasses."),
];

/// Packages without a model whose names the protocols know, or that are built into Python.
const KNOWN_BY_NAME: &[&str] = &["__future__", "__main__", "abc", "builtins"];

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
    ("<builtin>._generator.aclose", "<builtin>.async_generator.aclose"),
    ("<builtin>._generator.", "<builtin>.generator."),
    ("<builtin>._coroutine.", "<builtin>.coroutine."),
];

/// A function that the protocols carry out themselves. Those with an underscore exist for the models alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Intrinsic {
    Super,
    StaticMethod,
    ClassMethod,
    Property,
    GetAttr,
    SetAttr,
    /// `_class_of(value)`
    ClassOf,
    /// `_allocate(cls)`: a new instance, not initialised.
    Allocate,
    /// `_construct(cls, ...)`: a new instance, without asking the metaclass.
    Construct,
    /// `_get(container, key)`, `_put(container, key, item)` and `_keys(container)` reach the storage of a container
    /// without calling methods that a subclass may override.
    Get,
    Put,
    Keys,
    /// `_copy_items(container, source)`, key by key.
    CopyItems,
    Vars,
    Globals,
    /// `_owner(namespace)`: the inverse of `vars`.
    Owner,
    /// `_import(name)`
    Import,
    /// `_fill(template, value)`
    Fill,
    /// `_when(parameter, value)` is the value if the parameter, which has a default, was given. `_unless` is the value if
    /// it was not, or is `None`.
    When,
    Unless,
    /// `_send(generator, value)`
    Send,
    /// `_factory(function)`: marks a dataclass default that is to be called.
    Factory,
    /// `_offer(function, names, values)`: arguments for a function that only a framework calls.
    Offer,
    IsInstance,
    /// `_subclasses(cls)`
    Subclasses,
    /// `_name_items(row, names)`: makes the items of a named tuple its attributes too, and the other way round.
    NameItems,
}

impl Intrinsic {
    pub fn named(path: &str) -> Option<Self> {
        Some(match path.strip_prefix("<builtin>.")? {
            "super" => Self::Super,
            "staticmethod" => Self::StaticMethod,
            "classmethod" => Self::ClassMethod,
            "property" => Self::Property,
            "getattr" => Self::GetAttr,
            "setattr" => Self::SetAttr,
            "_class_of" => Self::ClassOf,
            "_allocate" => Self::Allocate,
            "_construct" => Self::Construct,
            "_get" => Self::Get,
            "_put" => Self::Put,
            "_keys" => Self::Keys,
            "_copy_items" => Self::CopyItems,
            "vars" => Self::Vars,
            "globals" => Self::Globals,
            "_owner" => Self::Owner,
            "_import" => Self::Import,
            "_fill" => Self::Fill,
            "_when" => Self::When,
            "_unless" => Self::Unless,
            "_send" => Self::Send,
            "_factory" => Self::Factory,
            "_offer" => Self::Offer,
            "isinstance" => Self::IsInstance,
            "_subclasses" => Self::Subclasses,
            "_name_items" => Self::NameItems,
            _ => return None,
        })
    }
}

/// Made once for a project. Its scopes are the first of every [`crate::Program`].
pub struct Library {
    pub(crate) modules: Vec<Module>,
    pub(crate) names: Names,
    /// The functions and classes at the top of the models, by dotted name.
    definitions: FxHashMap<String, ScopeId>,
    methods: FxHashMap<(ScopeId, Symbol), ScopeId>,
    method_names: FxHashSet<Symbol>,
    builtins: FxHashSet<Symbol>,
}

impl Library {
    pub fn new(interner: &mut Interner) -> Self {
        let modules: Vec<Module> = MODELS
            .iter()
            .map(|&(name, text)| Source {
                path: name.into(),
                module: name.into(),
                is_package: false,
                text: text.into(),
            })
            .map(|source| lower(source).link(interner))
            .collect();
        let (mut definitions, mut methods) = (FxHashMap::default(), FxHashMap::default());
        let mut first = ScopeId::new(0);
        for module in &modules {
            for (local, scope) in module.scopes.iter_enumerated() {
                let id = first + local.index();
                match scope.parent {
                    Some(Module::BODY) => _ = definitions.insert(scope.qualified_name.clone(), id),
                    Some(parent) => _ = methods.insert((first + parent.index(), module.symbol(scope.name)), id),
                    None => {}
                }
            }
            first += module.scopes.len();
        }
        let builtins = BUILTINS.split_whitespace().map(|name| interner.intern(name)).collect();
        let method_names = methods.keys().map(|&(_, name)| name).collect();
        Self { modules, names: Names::new(interner), definitions, methods, method_names, builtins }
    }

    /// Whether the models stand for a module's whole package, so that its source is not to be read.
    pub fn stands_in_for(module: &str) -> bool {
        let package = |name: &'static str| name.split('.').next();
        let modelled = MODELS.iter().map(|(name, _)| *name).chain(ALIASES.iter().map(|(alias, _)| *alias));
        modelled.chain(KNOWN_BY_NAME.iter().copied()).any(|known| package(known) == module.split('.').next())
    }

    pub(crate) fn definition(&self, path: &str) -> Option<ScopeId> {
        let known = |path: &str| self.definitions.get(path).copied();
        known(path).or_else(|| ALIASES.iter().find_map(|(from, to)| known(&[to, path.strip_prefix(from)?].concat())))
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
        for module in &library.modules {
            assert_eq!(module.diagnostics, [], "{}", module.source.module);
            let globals = &module.scopes[Module::BODY].variables;
            for global in globals.iter().filter(|global| global.assignments == 0) {
                let symbol = module.symbol(global.name);
                let path = format!("{BUILTIN}.{}", interner.text(symbol));
                let is_known = library.is_builtin(symbol) || library.definition(&path).is_some();
                assert!(is_known || Intrinsic::named(&path).is_some(), "{path} in {}", module.source.module);
            }
        }
    }
}
