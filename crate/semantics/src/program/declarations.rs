//! What a name in an annotation, a base or a decorator refers to, going by definitions and imports alone.

use callscope_ir::{Definition, ScopeKind, Symbol, TypeExpression, Variable};

use super::{ModuleId, Named, Program, Provider, RecordOptions, ScopeId};
use crate::library::BUILTIN;

/// Aliases and re-exports may form a cycle.
pub(super) const MAX_HOPS: u32 = 12;

#[derive(Clone, Debug)]
pub(crate) enum Declared<'a> {
    /// A class or a function.
    Scope(ScopeId),
    Module(ModuleId),
    Library(String),
    /// A type expression, and a scope of the module that it is written in.
    Alias(ScopeId, &'a TypeExpression),
}

/// A class whose behaviour a library generates from its body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClassKind {
    Dataclass(RecordOptions),
    NamedTuple,
    Enum,
}

const RECORD_DECORATORS: &[&str] = &[
    "dataclasses.dataclass",
    "pydantic.dataclasses.dataclass",
    "attr.s",
    "attr.attrs",
    "attr.mutable",
    "attr.define",
    "attr.frozen",
    "attr.dataclass",
    "attrs.define",
    "attrs.frozen",
    "attrs.mutable",
];

impl<'a> Program<'a> {
    /// What the name of a type expression, written in the module of `within`, refers to.
    pub(crate) fn declared(&self, within: ScopeId, expression: &TypeExpression) -> Option<Declared<'a>> {
        self.named(within, expression, MAX_HOPS)
    }

    fn named(&self, within: ScopeId, expression: &TypeExpression, hops: u32) -> Option<Declared<'a>> {
        let TypeExpression::Named { scope, variable, path, .. } = expression else { return None };
        let start = self.variable(self.scope_beside(within, *scope), *variable, hops.checked_sub(1)?);
        path.iter().try_fold(start?, |owner, &name| self.part(owner, self.module_of(within).symbol(name), hops - 1))
    }

    fn variable(&self, scope: ScopeId, variable: Variable, hops: u32) -> Option<Declared<'a>> {
        let (module, info) = (self.module_of(scope), &self.scope(scope).variables[variable]);
        let hops = hops.checked_sub(1)?;
        let import = |name: Symbol| {
            let without_source = || Declared::Library(self.text(self.absolute_name(scope, name)).to_owned());
            self.resolve_import(scope, self.text(name)).map_or_else(without_source, Declared::Module)
        };
        match &info.definition {
            Definition::Scope(local) => Some(Declared::Scope(self.scope_beside(scope, *local))),
            Definition::Import(name) => Some(import(module.symbol(*name))),
            Definition::ImportFrom(source, name) => {
                self.part(import(module.symbol(*source)), module.symbol(*name), hops)
            }
            Definition::Alias(aliased) => match &**aliased {
                TypeExpression::Named { arguments, .. } if arguments.is_empty() => self.named(scope, aliased, hops),
                _ => Some(Declared::Alias(scope, aliased)),
            },
            Definition::Other if info.assignments > 0 => None,
            Definition::Other => {
                let name = module.symbol(info.name);
                let stars = module.star_imports.iter().rev().map(|star| import(module.symbol(star.module)));
                let builtin = self.library.is_builtin(name).then(|| Declared::Library(BUILTIN.to_owned()));
                builtin.into_iter().chain(stars).find_map(|source| self.part(source, name, hops))
            }
        }
    }

    pub(super) fn part(&self, owner: Declared<'a>, name: Symbol, hops: u32) -> Option<Declared<'a>> {
        match owner {
            Declared::Library(path) => Some(Declared::Library([&path, self.text(name)].join("."))),
            Declared::Scope(class) => self.variable(class, self.scope(class).member(name)?, hops),
            Declared::Alias(..) => None,
            Declared::Module(module) if let Some(path) = self.replaced(module, name) => Some(Declared::Library(path)),
            Declared::Module(module) => {
                let provided = match *self.providers(module, name, true).first()? {
                    Provider::Global((body, global)) => self.variable(body, global, hops),
                    Provider::Submodule(submodule) => Some(Declared::Module(submodule)),
                    Provider::External(source) => {
                        self.part(Declared::Library(self.text(source).to_owned()), name, hops)
                    }
                };
                // `from . import x` in a package defines `x` by itself.
                provided.or(self.submodule(module, name).map(Declared::Module))
            }
        }
    }

    /// Whether an expression is one of these names in a library, with or without its source.
    pub(crate) fn is_named(&self, within: ScopeId, expression: &'a TypeExpression, names: &[&str]) -> bool {
        match self.declared(within, expression) {
            Some(Declared::Library(name)) => names.contains(&&*name),
            Some(Declared::Scope(scope)) if self.is_dependency(scope) => {
                names.iter().any(|name| self.follow_name(name) == Some(Named::Scope(scope)))
            }
            _ => false,
        }
    }

    /// Whether a function or class has one of these library decorators.
    pub fn has_decorator(&self, scope: ScopeId, names: &[&str]) -> bool {
        self.scope(scope).declarations.decorators.iter().any(|decorator| self.is_named(scope, decorator, names))
    }

    /// Whether a class names one of these library classes as a base.
    pub(crate) fn has_base(&self, class: ScopeId, names: &[&str]) -> bool {
        self.scope(class).declarations.bases.iter().any(|base| self.is_named(class, base, names))
    }

    /// The function that a module or class body defines under a name.
    pub fn function_in(&self, body: ScopeId, name: Symbol) -> Option<ScopeId> {
        self.defined_in(body, name).filter(|&function| self.scope(function).kind.is_callable())
    }

    pub(crate) fn class_in(&self, body: ScopeId, name: Symbol) -> Option<ScopeId> {
        self.defined_in(body, name).filter(|&class| self.scope(class).kind == ScopeKind::Class)
    }

    fn defined_in(&self, body: ScopeId, name: Symbol) -> Option<ScopeId> {
        let scope = self.scope(body);
        let Definition::Scope(local) = scope.variables[scope.member(name)?].definition else { return None };
        Some(self.scope_beside(body, local))
    }

    /// Those under all its names.
    pub(crate) fn functions_in(&self, body: ScopeId) -> impl Iterator<Item = (Symbol, ScopeId)> {
        let names = self.scope(body).variables.iter().map(move |member| self.module_of(body).symbol(member.name));
        names.filter_map(move |name| Some((name, self.function_in(body, name)?)))
    }

    pub(super) fn classify(&self, class: ScopeId) -> Option<ClassKind> {
        if self.has_decorator(class, RECORD_DECORATORS) {
            return Some(ClassKind::Dataclass(self.record_options(class)));
        }
        // An enum's mixins come first, so its last base is the enum.
        let mut base = class;
        for _ in 0..MAX_HOPS {
            match self.declared(base, self.scope(base).declarations.bases.last()?)? {
                Declared::Scope(parent) if self.scope(parent).kind == ScopeKind::Class => base = parent,
                Declared::Library(name)
                    if name.starts_with("enum.") && !name.ends_with("Meta") && !name.ends_with("Type") =>
                {
                    return Some(ClassKind::Enum);
                }
                _ => break,
            }
        }
        self.has_base(class, &["typing.NamedTuple", "typing_extensions.NamedTuple"]).then_some(ClassKind::NamedTuple)
    }

    /// The bodies of the `conftest.py` files that pytest would read for a scope, nearest first.
    pub(crate) fn conftests(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        let own = self.own_module(scope);
        let folders = std::iter::successors(own, |&inner| self.tree.nodes[inner].parent);
        let name = self.library.names.conftest;
        folders.filter_map(move |folder| self.tree.nodes[self.submodule(folder, name)?].body)
    }
}
