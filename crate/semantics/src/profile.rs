//! Which parts of the language an analysis understands.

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile(u32);

impl Profile {
    pub const FULL: Self = Self(u32::MAX);

    pub fn only(features: &[Feature]) -> Self {
        Self(features.iter().fold(0, |bits, &feature| bits | 1 << feature as u32))
    }

    pub fn has(self, feature: Feature) -> bool {
        self.0 & 1 << feature as u32 != 0
    }
}
