//! Modules, their scopes and their variables.

use std::ops::Range;
use std::sync::Arc;

use index_vec::{IndexVec, define_index_type};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::interner::Texts;
use crate::{
    Answer, Declarations, Definition, Guard, Importing, Instruction, Interner, LazyNames, Symbol, Test, TestId,
    TypeExpression,
};

define_index_type! {
    /// A scope of one module. The module body is the first.
    pub struct LocalScope = u32;
}
define_index_type! {
    /// A variable of one scope. A function's parameters come first.
    pub struct Variable = u32;
}
define_index_type! {
    /// A name in one module's table: see [`Module::symbol`].
    pub struct Name = u32;
}
define_index_type! {
    /// An entry of [`Scope::outers`].
    pub struct Outer = u32;
}
define_index_type! {
    pub struct Temp = u32;
}
define_index_type! {
    pub struct BlockId = u32;
}

/// A range of UTF-8 bytes in a module's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

/// One file, decoded and given its import name.
#[derive(Clone, Debug)]
pub struct Source {
    pub path: String,
    pub module: String,
    /// True for an `__init__.py`, whose relative imports start from the module itself.
    pub is_package: bool,
    pub text: Arc<str>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub message: String,
    /// Empty, and at the start, if it is about the whole file.
    pub span: Span,
    /// Nothing is wrong: it says how the text was read.
    pub is_note: bool,
}

impl Diagnostic {
    pub(crate) fn warning(message: String, span: Span) -> Self {
        Self { message, span, is_note: false }
    }
}

/// What a module says in `__all__`.
#[derive(Clone, Debug, Default)]
pub struct Exports {
    pub listed: Vec<Name>,
    /// The modules whose own `__all__` is a part of it.
    pub included: Vec<TypeExpression>,
    /// Some part of the list is computed, so it may hold any public name too.
    pub is_computed: bool,
}

/// A `from module import *`.
#[derive(Clone, Copy, Debug)]
pub struct StarImport {
    pub module: Name,
    /// Inside an `if`, a `try` or a loop.
    pub is_conditional: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct ImportSite {
    pub span: Span,
    /// Inside an `if`, a `try` or a loop.
    pub is_conditional: bool,
    /// Inside a `try` that handles `ImportError`.
    pub is_optional: bool,
}

#[derive(Debug)]
pub struct Module {
    pub source: Source,
    /// It belongs to a library that the application uses.
    pub is_dependency: bool,
    pub diagnostics: Vec<Diagnostic>,
    pub scopes: IndexVec<LocalScope, Scope>,
    pub exports: Option<Exports>,
    pub star_imports: Vec<StarImport>,
    pub importing: Arc<Importing>,
    /// One for each of [`Importing::imports`].
    pub import_sites: Vec<ImportSite>,
    /// Present if it has a `__getattr__` or a replacement.
    pub lazy_names: Option<LazyNames>,
    /// The global that holds what it puts in its own place in `sys.modules`.
    pub replacement: Option<Variable>,
    /// The nearest folder around it that has a `pyproject.toml`, which only the host can tell.
    pub project_folder: Option<String>,
    /// The bodies of `if False`, `if TYPE_CHECKING` and their like.
    pub dead: Vec<Span>,
    /// Attribute names that the module assigns, and string constants, which `setattr` may use as names.
    pub assignable_attributes: Vec<Name>,
    pub(crate) symbols: IndexVec<Name, Symbol>,
}

impl Module {
    pub const BODY: LocalScope = LocalScope::from_raw_unchecked(0);
    /// The name of [`Self::replacement`], which no code can spell.
    pub const REPLACEMENT: &str = "<replacement>";

    pub fn symbol(&self, name: Name) -> Symbol {
        self.symbols[name]
    }

    /// Whether a place lies in a branch that no run takes.
    pub fn is_dead(&self, span: Span) -> bool {
        self.dead.iter().any(|dead| dead.contains(span))
    }

    /// Every name and short string in the module.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        self.symbols.iter().copied()
    }
}

/// A module whose names are still its own. [`Lowered::link`] makes it part of a project.
pub struct Lowered {
    pub(crate) module: Module,
    /// By [`Name`].
    pub(crate) names: Texts,
}

impl Lowered {
    pub fn link(self, interner: &mut Interner) -> Module {
        let mut module = self.module;
        module.symbols = self.names.iter().map(|text| interner.intern(text)).collect();
        for scope in module.scopes.iter_mut().filter(|scope| !scope.kind.is_callable()) {
            let members = scope.variables.iter_enumerated().filter(|(_, variable)| !variable.is_hidden);
            scope.members.reserve(scope.variables.len());
            scope.members.extend(members.map(|(id, variable)| (module.symbols[variable.name], id)));
        }
        module
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScopeKind {
    Module,
    Class,
    Function,
    Lambda,
}

impl ScopeKind {
    pub fn is_callable(self) -> bool {
        matches!(self, Self::Function | Self::Lambda)
    }
}

#[derive(Debug)]
pub struct Scope {
    pub kind: ScopeKind,
    pub parent: Option<LocalScope>,
    /// The name after `def` or `class`.
    pub name: Name,
    /// As in the call graph: `pkg.mod.Class.method`, `pkg.mod.<lambda1>`.
    pub qualified_name: String,
    pub span: Span,
    pub name_span: Span,
    pub signature: Signature,
    pub declarations: Declarations,
    /// Inner ones first.
    pub guards: Vec<Guard>,
    pub is_async: bool,
    pub is_generator: bool,
    pub variables: IndexVec<Variable, VariableInfo>,
    /// The variables of enclosing scopes that this scope uses: its cells and globals.
    pub outers: IndexVec<Outer, (LocalScope, Variable)>,
    pub temp_count: u32,
    pub instructions: Vec<Instruction>,
    /// In source order. The first is the entry, and the last is the exit, which every `return` leads to.
    pub blocks: IndexVec<BlockId, Block>,
    /// For a class: the attributes that its methods assign through their first parameter.
    pub instance_attributes: Vec<Name>,
    pub tests: IndexVec<TestId, Test>,
    pub(crate) edges: Vec<BlockId>,
    /// One for each edge, if there is any test.
    pub(crate) answers: Vec<Option<Answer>>,
    pub(crate) members: FxHashMap<Symbol, Variable>,
}

impl Scope {
    /// The variable of a module or class body that has this name, even if the body only reads it.
    pub fn variable_named(&self, name: Symbol) -> Option<Variable> {
        self.members.get(&name).copied()
    }

    /// The variable that a module or class body binds to this name.
    pub fn member(&self, name: Symbol) -> Option<Variable> {
        self.variable_named(name).filter(|&variable| self.variables[variable].assignments > 0)
    }

    pub fn successors(&self, block: BlockId) -> &[BlockId] {
        let edges = &self.blocks[block].edges;
        &self.edges[edges.start as usize..edges.end as usize]
    }

    pub fn is_in_loop(&self, instruction: u32) -> bool {
        let starts_before = |head: &BlockId| self.blocks[*head].instructions.start <= instruction;
        let mut later = self.blocks.iter_enumerated().filter(|(_, block)| block.instructions.end > instruction);
        later.any(|(end, _)| self.successors(end).iter().any(|head| *head <= end && starts_before(head)))
    }

    /// Each successor, with what is known on the way there.
    pub fn branches(&self, block: BlockId) -> impl Iterator<Item = (BlockId, Option<Answer>)> {
        let edges = self.blocks[block].edges.clone().map(|edge| edge as usize);
        edges.map(|edge| (self.edges[edge], self.answers.get(edge).copied().flatten()))
    }
}

#[derive(Clone, Debug)]
pub struct Block {
    /// Indices into [`Scope::instructions`].
    pub instructions: Range<u32>,
    pub(crate) edges: Range<u32>,
}

#[derive(Clone, Debug)]
pub struct VariableInfo {
    pub name: Name,
    /// How many places in the source bind it. A global that is only read, such as `len`, has none.
    pub assignments: u32,
    pub definition: Definition,
    /// A nested scope reads it.
    pub is_captured: bool,
    /// A nested scope assigns it, through `global` or `nonlocal`.
    pub is_assigned_by_nested: bool,
    /// A comprehension's variable, which the rest of the scope cannot see.
    pub is_hidden: bool,
}

/// A function's parameters are its first variables: positional, keyword-only, `*args`, `**kwargs`.
#[derive(Clone, Debug, Default)]
pub struct Signature {
    pub positional_only: u32,
    /// Includes the positional-only ones.
    pub positional: u32,
    pub keyword_only: u32,
    pub extra_positional: Option<Variable>,
    pub extra_keywords: Option<Variable>,
    pub with_default: Vec<Variable>,
    pub receiver: Receiver,
}

impl Signature {
    /// The number of parameters that take one argument each.
    pub fn named(&self) -> usize {
        (self.positional + self.keyword_only) as usize
    }

    pub fn count(&self) -> usize {
        self.named() + usize::from(self.extra_positional.is_some()) + usize::from(self.extra_keywords.is_some())
    }
}

/// What the first parameter stands for, as far as the text of the definition tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Receiver {
    #[default]
    None,
    Instance,
    Class,
}

impl Span {
    pub fn contains(self, inner: Self) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }
}
