//! What the analysis keeps of a method: what it declares and what it calls, with names not yet looked up.
//!
//! An edit has changed a method exactly if its outline differs.

use std::borrow::Cow;
use std::rc::Rc;

use callscope_ir::{
    Constant, ContainerKind, Definition, LocalScope, Module, Op, Operand, Receiver, Scope, ScopeKind, Symbol,
    TypeExpression, Variable,
};
use callscope_semantics::Feature;
use callscope_semantics::import_rules::Star;
use index_vec::{IndexSlice, IndexVec, define_index_type};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use serde::{Deserialize, Serialize};

use super::index::Context;
use super::sites::{self, Buffers, Site};

define_index_type! {
    /// Stands for a file, a qualified name and an ordinal among namesakes, so it survives edits.
    pub struct Method = u32;
}

/// A longer chain such as `a.b().c.d()` refers to nothing known.
const MAX_LINKS: usize = 16;

/// An expression, as far as it consists of declared things.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Reference {
    #[default]
    Unknown,
    Function(Method, Role),
    Class(Method),
    Import(Symbol),
    Global(Symbol),
    /// Of the built-in type with this name.
    Literal(Cow<'static, str>),
    /// `self` or `cls` in a method of this class.
    Receiver(Method, Receiver),
    Super(Rc<Self>),
    Attribute(Rc<Self>, Symbol),
    /// What calling it gives.
    Result(Rc<Self>),
    /// Any value of this type.
    Annotated(Rc<Self>),
    /// `Optional[Dog]`
    Generic(Rc<Self>, Rc<[Self]>),
    /// `Pet = Dog`. It is an assignment, so it counts only in annotations and bases.
    Alias(Rc<Self>),
    /// `size = Field()` in a class body, which may be a descriptor.
    Descriptor(Rc<Self>),
    Either(Rc<[Self]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Role {
    Plain,
    Getter,
    Setter,
    Deleter,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub reference: Reference,
    /// It is only annotated, or assigned through `self`, so it hides nothing that the class inherits.
    pub is_field: bool,
}

/// What other methods may depend on, besides members.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub returns: Reference,
    pub bases: Vec<Reference>,
    pub star_imports: Vec<Star>,
    /// `__all__`, and whether it may hold any public name too.
    pub exports: Option<(FxHashSet<Symbol>, bool)>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    pub header: Header,
    /// Of a module or a class.
    pub members: IndexMap<Symbol, Member, FxBuildHasher>,
    pub sites: Vec<Site>,
}

impl Outline {
    /// Says what a member is, unless that is known already.
    fn declare(&mut self, name: Symbol, reference: Reference, is_field: bool) {
        let member = self.members.entry(name).or_insert(Member { reference: Reference::Unknown, is_field });
        if !member.reference.is_known() {
            member.reference = reference;
        }
    }
}

impl Reference {
    pub fn literal(kind: &'static str) -> Self {
        Self::Literal(kind.into())
    }

    pub fn is_known(&self) -> bool {
        !matches!(self, Self::Unknown)
    }

    /// Whether following one more link could lead anywhere.
    fn leads_on(&self) -> bool {
        let links = std::iter::successors(Some(self), |link| match link {
            Self::Attribute(inner, _) | Self::Result(inner) | Self::Super(inner) => Some(inner),
            _ => None,
        });
        links.enumerate().all(|(count, link)| count < MAX_LINKS && link.is_known())
    }

    pub fn attribute(self, name: Symbol) -> Self {
        Self::Attribute(Rc::new(if self.leads_on() { self } else { Self::Unknown }), name)
    }

    pub fn wrap(self, wrapper: fn(Rc<Self>) -> Self) -> Self {
        if self.leads_on() { wrapper(Rc::new(self)) } else { Self::Unknown }
    }

    fn any_of(mut options: Vec<Self>) -> Self {
        if options.len() > 1 { Self::Either(options.into()) } else { options.pop().unwrap_or_default() }
    }
}

/// Outlines the methods of one file.
pub struct Outliner<'a> {
    pub context: Context<'a>,
    pub module: &'a Module,
    pub methods: &'a IndexSlice<LocalScope, [Method]>,
    /// What each variable is declared to be.
    variables: IndexVec<LocalScope, IndexVec<Variable, Reference>>,
}

impl<'a> Outliner<'a> {
    pub fn new(context: Context<'a>, module: &'a Module, methods: &'a IndexSlice<LocalScope, [Method]>) -> Self {
        let unknown = |scope: &Scope| scope.variables.iter().map(|_| Reference::Unknown).collect();
        let mut outliner = Self { context, module, methods, variables: module.scopes.iter().map(unknown).collect() };
        outliner.note_definitions();
        module.scopes.indices().for_each(|scope| outliner.note_annotations(scope));
        outliner
    }

    /// Every `def`, `class`, `import` and `name = lambda`. A decorator is taken to return what it is given.
    fn note_definitions(&mut self) {
        let mut found: IndexMap<_, Vec<_>, FxBuildHasher> = IndexMap::default();
        for (local, scope) in self.module.scopes.iter_enumerated() {
            let mut last = None;
            for instruction in &scope.instructions {
                match (&instruction.op, last.take()) {
                    (&Op::Decorate { result, .. }, Some((_, defined))) => last = Some((result, defined)),
                    (&Op::Assign { target, value: Operand::Temp(value) }, Some((temp, defined))) if temp == value => {
                        if let Some(owner) = self.owner(local, target) {
                            found.entry(owner).or_default().push(defined);
                        }
                    }
                    (op, _) => last = self.definition(op).and_then(|defined| Some((op.result()?, defined))),
                }
            }
        }
        for ((scope, variable), definitions) in found {
            self.variables[scope][variable] = Reference::any_of(definitions);
        }
    }

    pub fn definition(&self, op: &Op) -> Option<Reference> {
        let symbol = |name| self.module.symbol(name);
        Some(match *op {
            Op::Function { scope, .. } => Reference::Function(self.methods[scope], self.role(scope)),
            Op::Class { scope, .. } => Reference::Class(self.methods[scope]),
            Op::Import { module, .. } => Reference::Import(symbol(module)),
            Op::ImportFrom { module, name, .. } => Reference::Import(symbol(module)).attribute(symbol(name)),
            _ => return None,
        })
    }

    fn role(&self, function: LocalScope) -> Role {
        let role = |decorator: &TypeExpression| {
            let TypeExpression::Named { scope, variable, path, .. } = decorator else { return None };
            let last = path.last().unwrap_or(&self.module.scopes[*scope].variables[*variable].name);
            match self.context.interner.text(self.module.symbol(*last)) {
                "property" | "cached_property" | "abstractproperty" | "getter" => Some(Role::Getter),
                "setter" => Some(Role::Setter),
                "deleter" => Some(Role::Deleter),
                _ => None,
            }
        };
        self.module.scopes[function].declarations.decorators.iter().find_map(role).unwrap_or(Role::Plain)
    }

    fn note_annotations(&mut self, local: LocalScope) {
        let scope = &self.module.scopes[local];
        if let Some(class) = scope.parent.filter(|_| scope.signature.receiver != Receiver::None) {
            self.variables[local][0] = Reference::Receiver(self.methods[class], scope.signature.receiver);
        }
        let assigned = scope.instructions.windows(2).filter_map(|pair| match (&pair[0].op, &pair[1].op) {
            (Op::Annotated { annotation, .. }, &Op::Assign { target, value }) => self
                .owner(local, target)
                .filter(|_| pair[0].op.result().map(Operand::Temp) == Some(value))
                .zip(Some(&**annotation)),
            _ => None,
        });
        let declared = scope.declarations.annotations.iter().map(|(variable, declared)| ((local, *variable), declared));
        for ((owner, variable), annotation) in declared.chain(assigned).collect::<Vec<_>>() {
            if self.variables[owner].get(variable) == Some(&Reference::Unknown) {
                self.variables[owner][variable] = self.type_of(annotation).wrap(Reference::Annotated);
            }
        }
    }

    pub fn owner(&self, scope: LocalScope, operand: Operand) -> Option<(LocalScope, Variable)> {
        match operand {
            Operand::Local(variable) => Some((scope, variable)),
            Operand::Outer(outer) => Some(self.module.scopes[scope].outers[outer]),
            _ => None,
        }
    }

    pub fn variable(&self, scope: LocalScope, variable: Variable) -> Reference {
        let info = &self.module.scopes[scope].variables[variable];
        match scope == Module::BODY && !info.is_hidden {
            true => Reference::Global(self.module.symbol(info.name)),
            false => self.variables[scope][variable].clone(),
        }
    }

    pub fn constant(&self, scope: LocalScope, constant: Constant) -> Reference {
        match constant {
            Constant::Str(_) | Constant::AnyStr => Reference::literal("str"),
            Constant::Unknown => Reference::Unknown,
            Constant::DefiningClass => {
                let mut around = std::iter::successors(Some(scope), |&inner| self.module.scopes[inner].parent);
                let class = around.find(|&outer| self.module.scopes[outer].kind == ScopeKind::Class);
                class.map_or(Reference::Unknown, |class| Reference::Class(self.methods[class]))
            }
            Constant::Bytes => Reference::literal("bytes"),
            Constant::None => Reference::literal("_NoneType"),
            Constant::Bool => Reference::literal("bool"),
            Constant::Float => Reference::literal("float"),
            Constant::Int(_) | Constant::FromEnd(_) | Constant::AnyInt => Reference::literal("int"),
        }
    }

    pub fn container(kind: ContainerKind) -> Reference {
        Reference::literal(match kind {
            ContainerKind::List => "list",
            ContainerKind::Tuple => "tuple",
            ContainerKind::Set => "set",
            ContainerKind::Dict => "dict",
            ContainerKind::Generator => "_generator",
        })
    }

    pub fn type_of(&self, expression: &TypeExpression) -> Reference {
        let types = |parts: &[TypeExpression]| -> Vec<_> {
            parts.iter().filter(|part| **part != TypeExpression::None).map(|part| self.type_of(part)).collect()
        };
        match expression {
            TypeExpression::Named { scope, variable, path, arguments } => {
                // One variable's annotation may name another, and so on without end.
                let start =
                    Some(self.variable(*scope, *variable)).filter(|start| !matches!(start, Reference::Annotated(_)));
                let named = path
                    .iter()
                    .fold(start.unwrap_or_default(), |owner, &name| owner.attribute(self.module.symbol(name)));
                if arguments.is_empty() { named } else { Reference::Generic(Rc::new(named), types(arguments).into()) }
            }
            TypeExpression::Union(parts) => Reference::any_of(types(parts)),
            TypeExpression::None | TypeExpression::Unknown | TypeExpression::Call { .. } => Reference::Unknown,
        }
    }

    pub fn outlines(&self) -> IndexVec<LocalScope, Outline> {
        let mut outlines: IndexVec<_, _> = self.module.scopes.indices().map(|scope| self.declarations(scope)).collect();
        let mut buffers = Buffers::default();
        for scope in self.module.scopes.indices() {
            let (sites, members) = sites::of(self, scope, &mut buffers);
            outlines[scope].sites = sites;
            for (owner, name, reference) in members {
                outlines[owner].declare(name, reference, false);
            }
        }
        outlines
    }

    fn declarations(&self, local: LocalScope) -> Outline {
        let (module, scope) = (self.module, &self.module.scopes[local]);
        let mut outline = Outline::default();
        if let Some(returns) = scope.declarations.returns.as_ref() {
            outline.header.returns = self.type_of(returns).wrap(Reference::Annotated);
        }
        if scope.kind.is_callable() {
            return outline;
        }
        outline.header.bases = scope.declarations.bases.iter().map(|base| self.type_of(base)).collect();
        if scope.kind == ScopeKind::Module {
            outline.header.star_imports = Star::all_in(module).collect();
            outline.header.exports = module.exports.as_ref().map(|exports| {
                let listed = exports.listed.iter().map(|&name| module.symbol(name));
                (listed.collect(), exports.is_computed || !exports.included.is_empty())
            });
        }
        outline.members.reserve(scope.variables.len() + scope.instance_attributes.len());
        for (variable, info) in scope.variables.iter_enumerated().filter(|(_, info)| !info.is_hidden) {
            let reference = match (&self.variables[local][variable], &info.definition) {
                (Reference::Unknown, Definition::Alias(aliased)) => self.type_of(aliased).wrap(Reference::Alias),
                (declared, _) => declared.clone(),
            };
            if info.assignments > 0 || scope.kind == ScopeKind::Class {
                outline.members.insert(module.symbol(info.name), Member { reference, is_field: info.assignments == 0 });
            }
        }
        let annotated = scope.declarations.attributes.iter();
        let annotated = annotated.map(|(name, declared)| (*name, self.type_of(declared).wrap(Reference::Annotated)));
        for (name, reference) in
            annotated.chain(scope.instance_attributes.iter().map(|&name| (name, Reference::Unknown)))
        {
            outline.declare(module.symbol(name), reference, true);
        }
        outline
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.context.profile.has(feature)
    }
}
