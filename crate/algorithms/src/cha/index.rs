//! The program as outlines: its files, its modules, and its methods by name.

use callscope_ir::{Interner, LocalScope, Module, ScopeKind, Symbol};
use callscope_semantics::{Library, Profile, import_rules};
use index_vec::IndexVec;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::outline::{Method, Outline, Outliner};
use super::paths::{Path, Paths};

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub interner: &'a Interner,
    pub library: &'a Library,
    pub profile: Profile,
}

pub struct Entry {
    pub name: Path,
    pub kind: ScopeKind,
    /// The body of its module.
    pub module: Method,
    /// It is the body of an `__init__.py`.
    pub is_package: bool,
    pub is_dependency: bool,
    /// Empty once the method is removed.
    pub outline: Outline,
}

/// A module, or a folder that holds some.
#[derive(Default)]
pub struct Folder {
    pub body: Option<Method>,
    files: u32,
}

pub type Methods = IndexVec<LocalScope, Method>;

#[derive(Default)]
pub struct Index {
    pub methods: IndexVec<Method, Entry>,
    /// By path.
    pub files: FxHashMap<String, Methods>,
    modules: FxHashMap<Path, Folder>,
    /// The classes that bind each name.
    owners: FxHashMap<Symbol, IndexSet<Method, FxBuildHasher>>,
    /// The classes that have a field of each name.
    fields: FxHashMap<Symbol, IndexSet<Method, FxBuildHasher>>,
}

impl Index {
    /// Numbers the methods of a file. Those that were in its `old` version keep their numbers.
    pub fn identify(&mut self, paths: &mut Paths, module: &Module, old: &[Method]) -> Methods {
        let mut namesakes: FxHashMap<Path, Vec<Method>> = FxHashMap::default();
        old.iter().for_each(|&method| namesakes.entry(self.methods[method].name).or_default().push(method));
        let mut methods = Methods::with_capacity(module.scopes.len());
        for scope in &module.scopes {
            let (name, kind) = (paths.named(&scope.qualified_name), scope.kind);
            let known = namesakes.get_mut(&name).and_then(|namesakes| {
                Some(namesakes.remove(namesakes.iter().position(|&method| self.methods[method].kind == kind)?))
            });
            let (body, is_package) =
                (methods.first().copied().unwrap_or(self.methods.next_idx()), module.source.is_package);
            let new = Entry {
                name,
                kind,
                module: body,
                is_package,
                is_dependency: module.is_dependency,
                outline: Outline::default(),
            };
            methods.push(known.unwrap_or_else(|| self.methods.push(new)));
        }
        methods
    }

    /// For a file that is not in the index yet.
    pub fn add(&mut self, context: Context, paths: &mut Paths, module: &Module) {
        let methods = self.identify(paths, module, &[]);
        for (&method, outline) in methods.iter().zip(Outliner::new(context, module, &methods).outlines()) {
            self.replace(method, outline);
        }
        self.mount(paths, methods[Module::BODY], true);
        self.files.insert(module.source.path.clone(), methods);
    }

    /// Gives back the old outline.
    pub fn replace(&mut self, method: Method, outline: Outline) -> Outline {
        let entry = &mut self.methods[method];
        let old = std::mem::replace(&mut entry.outline, outline);
        if entry.kind == ScopeKind::Class {
            for name in old.members.keys() {
                self.owners.get_mut(name).map(|owners| owners.swap_remove(&method));
                self.fields.get_mut(name).map(|owners| owners.swap_remove(&method));
            }
            for (&name, member) in &entry.outline.members {
                let classes = if member.is_field { &mut self.fields } else { &mut self.owners };
                classes.entry(name).or_default().insert(method);
            }
        }
        old
    }

    /// Makes a module importable, or takes it away. Returns the names whose meaning has changed.
    pub fn mount(&mut self, paths: &mut Paths, body: Method, is_present: bool) -> Vec<Path> {
        let own = self.methods[body].name;
        let name = paths.text(own).to_owned();
        let root = paths.named("");
        let mut changed = Vec::from_iter(import_rules::prefixes(&name).map(|prefix| paths.named(prefix)));
        changed.push(root);
        changed.retain(|&path| {
            let folder = self.modules.entry(path).or_default();
            folder.files = if is_present { folder.files + 1 } else { folder.files - 1 };
            let is_body = path == own || (path == root && import_rules::is_body_of_root(&name));
            if is_body {
                folder.body = is_present.then_some(body);
            }
            is_body || folder.files == u32::from(is_present)
        });
        changed
    }

    pub fn module(&self, name: Path) -> Option<&Folder> {
        self.modules.get(&name).filter(|folder| folder.files > 0)
    }

    pub fn owners(&self, name: Symbol) -> impl Iterator<Item = Method> {
        self.owners.get(&name).into_iter().flatten().copied()
    }

    /// The classes that have any member of this name, fields included.
    pub fn binders(&self, name: Symbol) -> impl Iterator<Item = Method> {
        self.owners(name).chain(self.fields.get(&name).into_iter().flatten().copied())
    }
}
