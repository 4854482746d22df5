//! What the text declares: annotations, and what a name is defined as. None of it is evaluated.

use crate::{LocalScope, Name, Span, Variable};

/// An annotation, a base, a decorator, or the class in an `isinstance` or `except`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TypeExpression {
    /// `name.path[arguments]`
    Named {
        scope: LocalScope,
        variable: Variable,
        path: Box<[Name]>,
        arguments: Box<[TypeExpression]>,
    },
    /// `A | B`, or `(A, B)`.
    Union(Box<[TypeExpression]>),
    /// No type, but what a framework may read in `Annotated[str, Depends(check)]`. An argument may have a keyword.
    Call {
        callee: Box<TypeExpression>,
        arguments: Box<[(Option<Name>, TypeExpression)]>,
    },
    None,
    Unknown,
}

/// The first statement that binds a variable.
#[derive(Clone, Debug, Default)]
pub enum Definition {
    #[default]
    Other,
    /// A `class` or a `def`.
    Scope(LocalScope),
    Import(Name),
    ImportFrom(Name, Name),
    /// `Pet = Cat | Dog`, `type Pet = ...`, or a `TypeVar` with its bound.
    Alias(Box<TypeExpression>),
}

#[derive(Clone, Debug, Default)]
pub struct Declarations {
    /// Of parameters, and of the names that a class body annotates, in source order.
    pub annotations: Vec<(Variable, TypeExpression)>,
    /// For a class: what its methods declare with `self.name: Type`.
    pub attributes: Vec<(Name, TypeExpression)>,
    /// Of each item of `*args`.
    pub extra_positional: Option<TypeExpression>,
    pub returns: Option<TypeExpression>,
    /// Without their arguments.
    pub decorators: Vec<TypeExpression>,
    pub bases: Vec<TypeExpression>,
    /// Where `name = 1.5` and its like have their values.
    pub literals: Vec<(Variable, Span)>,
}

/// The body of a `try` or a `with`, and those who see what it raises.
#[derive(Clone, Debug)]
pub struct Guard {
    pub body: Span,
    pub catchers: Vec<Catcher>,
}

#[derive(Clone, Debug)]
pub struct Catcher {
    /// The span of its [`crate::Op::Catch`] or [`crate::Op::Exit`].
    pub span: Span,
    /// None for one that sees everything.
    pub class: Option<TypeExpression>,
    /// The exception goes on afterwards, as after a bare `raise`.
    pub passes_on: bool,
}
