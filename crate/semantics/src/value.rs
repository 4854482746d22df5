//! Abstract objects.

use callscope_ir::Symbol;
use index_vec::define_index_type;

use crate::{At, FrameId, ModuleId, ScopeId};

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// Something the analysis does not track.
    Unknown,
    /// Stands for the objects that a widened set had no room for.
    Many,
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
    /// Without an origin, it stands for every instance of the class.
    Instance {
        class: ValueId,
        origin: Option<At>,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrapper {
    Static,
    ClassMethod,
    Getter,
    Setter,
    Deleter,
    /// A dataclass field's `default_factory`.
    Factory,
}
