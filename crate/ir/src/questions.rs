//! What a branch asks of a value. The edges that leave it carry the answers, for an analysis that has a use for them.

use index_vec::define_index_type;

use crate::{Name, Operand, TypeExpression};

define_index_type! {
    /// An entry of [`crate::Scope::tests`].
    pub struct TestId = u32;
}

#[derive(Clone, Debug)]
pub struct Test {
    pub subject: Operand,
    pub question: Question,
}

#[derive(Clone, Debug)]
pub enum Question {
    /// `isinstance`, a class pattern, or `is None`. The class is given as it is written, and as a value.
    IsInstance(TypeExpression, Operand),
    /// `type(subject) is class`
    HasType(TypeExpression),
    IsSubclass(TypeExpression),
    /// `subject is other`
    Is(Operand),
    IsTrue,
    IsCallable,
    /// `inspect.isclass`, `inspect.isfunction` and `inspect.ismethod`.
    IsClass,
    IsFunction,
    IsMethod,
    HasAttribute(Name),
    /// `subject == "a"`, or `subject in ("a", "b")`.
    IsOneOf(Box<[Name]>),
    StartsWith(Name),
    EndsWith(Name),
}

/// What is known on an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Answer {
    pub test: TestId,
    pub is_yes: bool,
}
