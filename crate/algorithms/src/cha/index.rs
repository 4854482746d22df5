//! The program as outlines: its files, its modules, and its methods by name.

use callscope_ir::{Interner, LocalScope, Module, ScopeKind, Symbol};
use callscope_semantics::layout::{Layout, Placed};
use callscope_semantics::{Library, Profile};
use index_vec::IndexVec;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

use super::outline::{Method, Outline, Outliner};
use super::paths::{Path, Paths};

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub interner: &'a Interner,
    pub library: &'a Library,
    pub profile: Profile,
}

#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub name: Path,
    pub kind: ScopeKind,
    /// The body of its module.
    pub module: Method,
    /// Empty once the method is removed.
    pub outline: Outline,
}

pub type Methods = IndexVec<LocalScope, Method>;

#[derive(Default, Serialize, Deserialize)]
pub struct Index {
    pub methods: IndexVec<Method, Entry>,
    /// By path.
    pub files: FxHashMap<String, Methods>,
    /// By the bodies of their modules.
    pub placed: IndexMap<Method, Placed, FxBuildHasher>,
    #[serde(skip)]
    pub layout: Layout<Method>,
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
            let body = methods.first().copied().unwrap_or(self.methods.next_idx());
            let new = Entry { name, kind, module: body, outline: Outline::default() };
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
        self.placed.insert(methods[Module::BODY], Placed::of(module));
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

    /// Links the files as they are now placed, and gives back the old layout.
    pub fn lay_out(&mut self) -> Layout<Method> {
        let layout = Layout::new(self.placed.iter().map(|(&body, placed)| (placed.clone(), body)));
        std::mem::replace(&mut self.layout, layout)
    }

    pub fn owners(&self, name: Symbol) -> impl Iterator<Item = Method> {
        self.owners.get(&name).into_iter().flatten().copied()
    }

    /// The classes that have any member of this name, fields included.
    pub fn binders(&self, name: Symbol) -> impl Iterator<Item = Method> {
        self.owners(name).chain(self.fields.get(&name).into_iter().flatten().copied())
    }
}
