//! Which parts of the language an analysis understands.

use serde::{Deserialize, Serialize};

/// A part of Python that some paper leaves out. Closures, lambdas, arguments, constructors, decorators and `raise C`
/// are not here: every algorithm has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// `__iter__` and `__next__`.
    Iterators,
    With,
    /// `__call__`.
    CallableInstances,
    Super,
    /// Calls of the methods of built-in types, such as `<**PyStr**>.join`.
    BuiltinMethods,
    /// What built-in functions, methods and operators return, and what they store in containers.
    BuiltinResults,
    /// Methods of the objects that a class without source makes, such as `ext.Cls.method`.
    LibraryObjects,
    /// `getattr` and `setattr` with constant names.
    Reflection,
    /// Strings that are put together from known strings, such as a constant and a class's `__name__`.
    JoinedNames,
    /// Names that are only partly known, `vars`, `globals` and `import_module`.
    ComputedNames,
    /// A container's items under a key that is not constant, as when a loop goes through them.
    ComputedKeys,
    Operators,
    /// Properties, descriptors, `__getattr__` and `__setattr__`.
    Descriptors,
    /// Metaclasses and `__init_subclass__`.
    Metaclasses,
    /// The object that `except ... as` binds.
    Exceptions,
    /// Models of the standard library, and calls from any model back into the project.
    Libraries,
}

impl Feature {
    /// Each, in words that complete "The profile leaves out …".
    pub const ALL: [(Self, &str); 16] = [
        (Self::Iterators, "`__iter__` and `__next__`"),
        (Self::With, "`with`"),
        (Self::CallableInstances, "`__call__`"),
        (Self::Super, "`super()`"),
        (Self::BuiltinMethods, "the methods of built-in types"),
        (Self::BuiltinResults, "what built-ins return and store"),
        (Self::LibraryObjects, "the objects that libraries make"),
        (Self::Reflection, "`getattr` and `setattr`"),
        (Self::JoinedNames, "names that are put together from strings"),
        (Self::ComputedNames, "computed names, `vars` and `import_module`"),
        (Self::ComputedKeys, "items under a key that is not constant, as in a loop"),
        (Self::Operators, "operators"),
        (Self::Descriptors, "properties, descriptors and `__getattr__`"),
        (Self::Metaclasses, "metaclasses and `__init_subclass__`"),
        (Self::Exceptions, "the object that `except … as` binds"),
        (Self::Libraries, "what built-ins and the standard library call"),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile(u32);

impl Profile {
    pub const FULL: Self = Self(u32::MAX);

    pub fn only(features: &[Feature]) -> Self {
        Self(features.iter().fold(0, |bits, &feature| bits | 1 << feature as u32))
    }

    pub fn without(self, features: &[Feature]) -> Self {
        Self(self.0 & !Self::only(features).0)
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, feature: Feature) -> bool {
        self.0 & 1 << feature as u32 != 0
    }
}
