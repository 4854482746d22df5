//! Abstract objects.

use callscope_ir::Symbol;
use index_vec::define_index_type;

use crate::{At, Component, FrameId, Limit, ModuleId, ScopeId, Var};

define_index_type! {
    pub struct ValueId = u32;
}
define_index_type! {
    /// The dotted name of something without source, such as `os.path.join` or `<builtin>.len`.
    pub struct PathId = u32;
}

impl ValueId {
    pub const UNKNOWN: Self = Self::from_raw_unchecked(0);
    pub const MANY: Self = Self::from_raw_unchecked(1);
    pub const MISSING: Self = Self::from_raw_unchecked(2);
    pub const OUTSIDE: Self = Self::from_raw_unchecked(3);
    /// That of the first limit. The others follow it.
    const LOST: u32 = 4;

    pub const fn lost(limit: Limit) -> Self {
        Self::from_raw_unchecked(Self::LOST + limit as u32)
    }

    #[inline]
    pub fn is_lost(self) -> bool {
        self.raw().wrapping_sub(Self::LOST) < Limit::COUNT as u32
    }

    /// Whether it is given by a user of the project or stands for what was lost, and so may be anything of the project's.
    pub fn may_be_anything(self) -> bool {
        self == Self::OUTSIDE || self.is_lost()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// Something the analysis does not track.
    Unknown,
    /// Stands for the objects that a set had no room for. Its methods go by their names.
    Many,
    /// Stands for whatever a limit has left out. Each instruction that meets it is recorded as a loss.
    Lost(Limit),
    /// The answer of a search that found nothing. It never reaches a variable.
    Missing,
    /// Unknown too, but passed in by a user of the project, so it may well be one of the project's objects.
    Outside,
    /// An attribute of [`Value::Many`]. Calling it reaches every method of that name.
    AnyAttribute(Symbol),
    Module(ModuleId),
    /// A function, and the frame whose variables it closes over.
    Function(ScopeId, FrameId),
    /// A class, as the frame of its body.
    Class(FrameId),
    Instance {
        class: ValueId,
        origin: Origin,
    },
    Int(u32),
    /// A negative index.
    FromEnd(u32),
    Str(Symbol),
    /// A string that was put together, perhaps with a gap. It indexes a table in the world.
    Text(u32),
    /// A constant as the key of some item. Unlike the constant itself, it is never widened away.
    Key(ValueId),
    /// The dictionary of an object's attributes: `vars(owner)`, `globals()`.
    Namespace(ValueId),
    /// The `__init__` that is generated for the record at the head of a lineage.
    RecordInit(ValueId),
    Method {
        function: ValueId,
        receiver: ValueId,
    },
    /// A function under a built-in descriptor. A property is the set of its accessors.
    Wrapped(Wrapper, ValueId),
    /// `property.setter` and its like: a decorator that adds an accessor to the one it was read from.
    AddAccessor(Wrapper, ValueId),
    Super {
        class: ValueId,
        receiver: ValueId,
    },
    /// `detours` counts the variables that the name went through while it grew. It ends loops like `x = x.next`.
    External {
        path: PathId,
        detours: u8,
    },
    ExternalInstance(PathId),
    /// An object that the host has evaluated. It indexes a table in the world.
    Concrete(u32),
    /// What a search takes to be an attribute of a base without source. It never reaches a variable.
    Inherited(PathId),
    /// One possible method resolution order, as a list that shares its tail.
    Lineage {
        class: ValueId,
        rest: Option<ValueId>,
        metaclass: Option<ValueId>,
    },
}

/// What tells an instance from the others of its class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// It stands for every instance of the class.
    Any,
    /// It stands for every container of its type in some related code.
    Within(Component),
    Made(At),
    /// It stands for the containers that overflowed from a set together. A solver numbers these.
    Group(u32),
    /// No instruction makes it: it is what a declared type is taken to put in this set.
    Declared(Var),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrapper {
    Static,
    ClassMethod,
    Getter,
    Setter,
    Deleter,
    /// A dataclass field's `default_factory`.
    Factory,
    /// A field's validator or converter.
    Check,
}
