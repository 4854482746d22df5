//! A project's modules and the library's, under one numbering of scopes.

mod attributes;
mod components;
mod declarations;
mod hooks;
pub mod import_rules;
mod imports;
pub mod layout;
mod links;
mod models;
mod records;
mod roots;

use callscope_ir::{Interner, LocalScope, Module, Order, Scope, ScopeKind, Symbol, is_dotted_name};
use index_vec::{IndexVec, define_index_type};
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::components::Component;
pub(crate) use self::declarations::{ClassKind, Declared};
pub(crate) use self::imports::Provider;
pub use self::layout::ModuleId;
use self::layout::{Layout, Placed};
pub use self::links::{Link, LinkKind, imported_names};
pub(crate) use self::records::RecordOptions;
pub use self::roots::Named;
use crate::Library;

define_index_type! {
    pub struct ScopeId = u32;
}

struct ScopeEntry<'a> {
    scope: &'a Scope,
    module: &'a Module,
    /// The module's body, from which its other scopes are numbered.
    body: ScopeId,
    first_instruction: u32,
}

/// Some of the templates of a web application.
pub trait Templates: Sync {
    fn mention(&self, word: &str) -> bool;
}

pub struct Program<'a> {
    pub templates: Vec<&'a dyn Templates>,
    pub(crate) interner: &'a Interner,
    pub(crate) library: &'a Library,
    scopes: IndexVec<ScopeId, ScopeEntry<'a>>,
    first_of_project: ScopeId,
    first_dependency: ScopeId,
    /// The only roots, if some were chosen.
    entries: Option<Vec<ScopeId>>,
    instruction_count: u32,
    pub(crate) tree: Layout<ScopeId>,
    /// By symbol: may anything assign an attribute of this name? If not, no field need be read.
    is_assignable: Vec<bool>,
    /// By symbol: does any class of the project bind this name?
    is_class_member: Vec<bool>,
    pub(crate) joined_attributes: Vec<Symbol>,
    /// By symbol: is there a function or a class of this name?
    is_defined: Vec<bool>,
    is_mentioned: Vec<bool>,
    class_kinds: IndexVec<ScopeId, Option<ClassKind>>,
    instance_attributes: FxHashSet<(ScopeId, Symbol)>,
    components: IndexVec<ScopeId, Component>,
    hooks: hooks::Hooks,
    hooked_source: models::HookedSource,
    methods_by_name: FxHashMap<(Component, Symbol), Vec<ScopeId>>,
}

impl<'a> Program<'a> {
    pub fn new(interner: &'a Interner, library: &'a Library, modules: impl IntoIterator<Item = &'a Module>) -> Self {
        let mut modules: Vec<&Module> = modules.into_iter().collect();
        modules.order_by_key(|module| (module.is_dependency, &module.source.module, &module.source.path));
        let first_of_project = ScopeId::new(library.modules.iter().map(|module| module.scopes.len()).sum());
        let application = modules.iter().filter(|module| !module.is_dependency);
        let mut program = Self {
            templates: Vec::new(),
            interner,
            library,
            scopes: IndexVec::new(),
            first_of_project,
            first_dependency: first_of_project + application.map(|module| module.scopes.len()).sum::<usize>(),
            entries: None,
            instruction_count: 0,
            tree: Layout::default(),
            is_assignable: vec![false; interner.count()],
            is_class_member: vec![false; interner.count()],
            joined_attributes: Vec::new(),
            is_defined: vec![false; interner.count()],
            is_mentioned: vec![false; interner.count()],
            class_kinds: IndexVec::new(),
            instance_attributes: FxHashSet::default(),
            components: IndexVec::new(),
            hooks: Default::default(),
            hooked_source: Default::default(),
            methods_by_name: FxHashMap::default(),
        };
        library.modules.iter().chain(modules).for_each(|module| program.add(module));
        program.joined_attributes = program.find_joined_attributes();
        program.joined_attributes.iter().for_each(|name| program.is_assignable[name.index()] = true);
        // Generated for enums.
        program.is_assignable[library.names.value.index()] = true;
        program.tree = Layout::new(program.module_bodies().map(|body| (Placed::of(program.module_of(body)), body)));
        let classify = |id| if program.scope(id).kind == ScopeKind::Class { program.classify(id) } else { None };
        program.class_kinds = program.scopes.indices().map(classify).collect();
        program.components = components::find(&program);
        program.hooked_source = program.find_hooked_source();
        program.hooks = hooks::Hooks::new(&program);
        program.project_scopes().for_each(|scope| program.index_method(scope));
        program
    }

    fn index_method(&mut self, id: ScopeId) {
        let is_in_class = self.parent(id).is_some_and(|parent| self.scope(parent).kind == ScopeKind::Class);
        if is_in_class && self.scope(id).kind == ScopeKind::Function {
            let name = self.module_of(id).symbol(self.scope(id).name);
            self.methods_by_name.entry((self.components[id], name)).or_default().push(id);
        }
    }

    fn add(&mut self, module: &'a Module) {
        let body = self.scopes.next_idx();
        module.symbols().for_each(|symbol| self.is_mentioned[symbol.index()] = true);
        for &name in &module.assignable_attributes {
            self.is_assignable[module.symbol(name).index()] = true;
        }
        for scope in &module.scopes {
            let id = self.scopes.push(ScopeEntry { scope, module, body, first_instruction: self.instruction_count });
            self.instruction_count += scope.instructions.len() as u32;
            if self.is_model(id) {
                continue;
            }
            if scope.kind == ScopeKind::Class {
                for variable in &scope.variables {
                    self.is_class_member[module.symbol(variable.name).index()] = true;
                }
                self.instance_attributes
                    .extend(scope.instance_attributes.iter().map(|&name| (id, module.symbol(name))));
            }
            self.is_defined[module.symbol(scope.name).index()] = true;
        }
    }

    pub fn scope(&self, id: ScopeId) -> &'a Scope {
        self.scopes[id].scope
    }

    pub fn module_of(&self, id: ScopeId) -> &'a Module {
        self.scopes[id].module
    }

    pub fn text(&self, symbol: Symbol) -> &'a str {
        self.interner.text(symbol)
    }

    pub fn interner(&self) -> &'a Interner {
        self.interner
    }

    pub fn library(&self) -> &'a Library {
        self.library
    }

    pub fn scope_count(&self) -> usize {
        self.scopes.len()
    }

    /// Another scope of the module that `neighbour` is in.
    pub fn scope_beside(&self, neighbour: ScopeId, local: LocalScope) -> ScopeId {
        self.scopes[neighbour].body + local.index()
    }

    /// The body of the module that a scope is in.
    pub fn module_body(&self, id: ScopeId) -> ScopeId {
        self.scopes[id].body
    }

    /// A scope's number within its module.
    pub fn local_scope(&self, id: ScopeId) -> LocalScope {
        LocalScope::new(id.index() - self.scopes[id].body.index())
    }

    pub fn parent(&self, id: ScopeId) -> Option<ScopeId> {
        self.scope(id).parent.map(|parent| self.scope_beside(id, parent))
    }

    /// Whether a scope is the library's.
    pub fn is_model(&self, id: ScopeId) -> bool {
        id < self.first_of_project
    }

    /// All that has source: the application, and then its dependencies, each module by module in name order.
    pub fn project_scopes(&self) -> impl Iterator<Item = ScopeId> + use<> {
        (self.first_of_project.index()..self.scopes.len()).map(ScopeId::new)
    }

    pub fn module_bodies(&self) -> impl Iterator<Item = ScopeId> {
        self.project_scopes().filter(|&id| self.scope(id).kind == ScopeKind::Module)
    }

    /// Numbers the instructions of the whole program densely.
    pub(crate) fn instruction_number(&self, scope: ScopeId, index: u32) -> usize {
        (self.scopes[scope].first_instruction + index) as usize
    }

    pub fn instruction_count(&self) -> usize {
        self.instruction_count as usize
    }

    /// Whether `getattr` could find something of the project's under this name.
    pub(crate) fn is_name(&self, text: Symbol) -> bool {
        self.is_defined[text.index()] || self.is_class_member(text) || self.is_assignable(text)
    }

    /// Whether a string may say where to import something from. A library's package may not have been read yet.
    pub(crate) fn may_name_module(&self, text: Symbol) -> bool {
        let (text, mut parts) = (self.text(text), self.text(text).split(['.', ':']));
        is_dotted_name(text)
            && (parts.next().is_some_and(|first| self.tree.named(first).is_some()) || parts.count() > 1)
    }

    pub(crate) fn is_mentioned(&self, name: Symbol) -> bool {
        self.is_mentioned[name.index()]
    }

    pub(crate) fn class_kind(&self, class: ScopeId) -> Option<ClassKind> {
        self.class_kinds[class]
    }

    pub(crate) fn is_assignable(&self, name: Symbol) -> bool {
        self.is_assignable[name.index()]
    }

    pub fn is_class_member(&self, name: Symbol) -> bool {
        self.is_class_member[name.index()]
    }

    /// Whether a method of the class assigns `self.name`.
    pub(crate) fn has_instance_attribute(&self, class: ScopeId, name: Symbol) -> bool {
        self.is_assignable(name) && self.instance_attributes.contains(&(class, name))
    }

    /// Whether a scope is the model of a type whose instances hold no other values.
    pub fn is_scalar_model(&self, class: ScopeId) -> bool {
        let name = self.scope(class).qualified_name.strip_prefix("<builtin>.");
        matches!(name, Some("_NoneType" | "bool" | "int" | "float" | "str" | "bytes"))
    }

    /// The names of all modules, with and without their packages, and of all members of modules and classes.
    pub(crate) fn sorted_names(&self) -> Vec<(&str, Option<Component>)> {
        let bodies = self.project_scopes().filter(|&id| !self.scope(id).kind.is_callable());
        let members = bodies.flat_map(|body| {
            let bound = self.scope(body).variables.iter().filter(|variable| variable.assignments > 0);
            bound.map(move |variable| {
                (self.text(self.module_of(body).symbol(variable.name)), Some(self.component(body)))
            })
        });
        let modules = self.module_bodies().map(|body| self.module_of(body).source.module.as_str());
        let modules = modules.flat_map(|name| [name, name.rsplit('.').next().unwrap_or(name)]);
        let modules = modules.chain(self.tree.spellings());
        let anywhere = modules.chain(self.joined_attributes.iter().map(|&name| self.text(name)));
        let mut names: Vec<_> = members.chain(anywhere.map(|name| (name, None))).collect();
        names.order();
        names.dedup();
        names
    }

    pub fn initializer_name(&self) -> Symbol {
        self.library.names.init
    }

    pub fn is_builtin(&self, name: &str) -> bool {
        self.interner.find(name).is_some_and(|name| self.library.is_builtin(name))
    }

    /// Whether a built-in or modelled type has a method of this name.
    pub fn is_builtin_method(&self, name: Symbol) -> bool {
        self.library.has_method_named(name)
    }

    pub fn component(&self, scope: ScopeId) -> Component {
        self.components[scope]
    }

    /// The methods of a name, in the code that is related to a scope.
    pub fn methods_named(&self, near: ScopeId, name: Symbol) -> &[ScopeId] {
        self.methods_by_name.get(&(self.components[near], name)).map_or(&[], Vec::as_slice)
    }
}
