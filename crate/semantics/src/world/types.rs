//! The built-in types that literals make, and what kind of thing a value is.

use callscope_ir::{Constant, ContainerKind, Instruction, Module, Op, Operand};

use super::World;
use crate::library::BUILTIN;
use crate::{Feature, Limit, Origin, ScopeId, Value, ValueId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Builtin {
    None,
    Bool,
    Int,
    Float,
    Str,
    Bytes,
    List,
    Tuple,
    Set,
    Dict,
    Generator,
    Coroutine,
    Object,
    Type,
}

const MODELS: [(Builtin, &str); 14] = [
    (Builtin::None, "_NoneType"),
    (Builtin::Bool, "bool"),
    (Builtin::Int, "int"),
    (Builtin::Float, "float"),
    (Builtin::Str, "str"),
    (Builtin::Bytes, "bytes"),
    (Builtin::List, "list"),
    (Builtin::Tuple, "tuple"),
    (Builtin::Set, "set"),
    (Builtin::Dict, "dict"),
    (Builtin::Generator, "_generator"),
    (Builtin::Coroutine, "_coroutine"),
    (Builtin::Object, "object"),
    (Builtin::Type, "type"),
];

impl Builtin {
    /// Its instances hold no other values, so one object can stand for them all.
    pub fn is_scalar(self) -> bool {
        self as u8 <= Self::Bytes as u8
    }

    pub fn is_container(self) -> bool {
        matches!(self, Self::List | Self::Tuple | Self::Set | Self::Dict)
    }
}

impl From<ContainerKind> for Builtin {
    fn from(kind: ContainerKind) -> Self {
        match kind {
            ContainerKind::List => Self::List,
            ContainerKind::Tuple => Self::Tuple,
            ContainerKind::Set => Self::Set,
            ContainerKind::Dict => Self::Dict,
            ContainerKind::Generator => Self::Generator,
        }
    }
}

/// The classes, and then one instance of each, are numbered in a row in the order of [`MODELS`].
#[derive(Default)]
pub(crate) struct BuiltinTypes {
    first: usize,
}

impl BuiltinTypes {
    pub fn intern_all(world: &mut World) {
        let classes = MODELS.map(|(_, name)| {
            let model = world.program.library.definition(&format!("{BUILTIN}.{name}"));
            let body = world.frame_of(model.expect("the models define every type that a literal makes"));
            world.intern(Value::Class(body))
        });
        world.types.first = classes[0].index();
        classes.iter().for_each(|&class| _ = world.instance(class, None));
        classes.iter().for_each(|&class| _ = world.model_lineage(class));
    }

    pub fn class(&self, builtin: Builtin) -> ValueId {
        ValueId::new(self.first + builtin as usize)
    }

    pub fn any(&self, builtin: Builtin) -> ValueId {
        self.class(builtin) + MODELS.len()
    }

    pub fn of_class(&self, class: ValueId) -> Option<Builtin> {
        MODELS.get(class.index().checked_sub(self.first)?).map(|&(builtin, _)| builtin)
    }
}

/// How a value counts towards the size of a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    /// Always let in: there are only a few such values, or they are no objects.
    Free,
    /// With the value that stands for every constant of its type, and the limit that it counts towards.
    Constant {
        any: ValueId,
        limit: Limit,
    },
    /// Something without source.
    Library,
    Callable,
    Object,
}

impl<'p> World<'p> {
    /// The built-in type of which a value is a direct instance.
    pub(crate) fn builtin_type(&self, value: ValueId) -> Option<Builtin> {
        self.types.of_class(self.class_of(value)?)
    }

    /// A function or class among the models of the built-ins.
    pub(crate) fn builtin_model(&mut self, name: &str) -> Option<ValueId> {
        Some(self.definition(self.program.library.definition(&format!("{BUILTIN}.{name}"))?))
    }

    /// Whether a value is a generator or a coroutine.
    pub fn is_suspended(&self, value: ValueId) -> bool {
        matches!(self.builtin_type(value), Some(Builtin::Generator | Builtin::Coroutine))
    }

    /// Whether the text shows the type of a built-in object, unlike that of `*args`, a slice or a generator.
    pub(crate) fn is_literal(&self, value: ValueId) -> bool {
        let at = match self.value(value) {
            Value::Instance { origin: Origin::Made(at), .. } => at,
            Value::Instance { origin, .. } => return matches!(origin, Origin::Any | Origin::Within(_)),
            _ => return true,
        };
        let maker = self.scope(at.frame).instructions.get(at.instruction as usize);
        maker.is_some_and(|maker| matches!(maker.op, Op::Container { .. }))
    }

    /// The number of items that a list or tuple was written with, if they all have positions.
    pub(crate) fn written_length(&self, sequence: ValueId) -> Option<u32> {
        let at = self.origin(sequence)?;
        let Op::Container { entries, .. } = &self.scope(at.frame).instructions.get(at.instruction as usize)?.op else {
            return None;
        };
        (entries.last()?.0 == Operand::Constant(Constant::Int(entries.len() as u32 - 1)))
            .then_some(entries.len() as u32)
    }

    /// The names in `"a, b"` or in `("a", "b")`.
    pub(crate) fn written_names(&self, names: ValueId) -> Vec<&'p str> {
        let at = match self.value(names) {
            Value::Str(text) => return self.text(text).split([',', ' ']).filter(|name| !name.is_empty()).collect(),
            Value::Instance { origin: Origin::Made(at), .. } => at,
            _ => return Vec::new(),
        };
        let module = self.program.module_of(self.scope_id(at.frame));
        let Some(Instruction { op: Op::Container { entries, .. }, .. }) =
            self.scope(at.frame).instructions.get(at.instruction as usize)
        else {
            return Vec::new();
        };
        let name = |&(_, item): &(Operand, Operand)| {
            if let Operand::Constant(Constant::Str(name)) = item { self.text(module.symbol(name)) } else { "" }
        };
        entries.iter().map(name).collect()
    }

    /// Whether one object stands for all the instances of this class.
    pub fn is_scalar_class(&self, class: ValueId) -> bool {
        self.types.of_class(class).is_some_and(Builtin::is_scalar)
    }

    /// The result of a built-in operation that gives this type, as far as the profile knows it.
    pub(crate) fn builtin_result(&self, builtin: Builtin) -> ValueId {
        if self.has(Feature::BuiltinResults) { self.types.any(builtin) } else { ValueId::UNKNOWN }
    }

    pub(crate) fn literal(&mut self, constant: Constant, module: &Module) -> ValueId {
        match constant {
            // In a model, `""` stands for any string and `-1` for any integer.
            Constant::FromEnd(_)
                if self.program.library.modules.as_ptr_range().contains(&std::ptr::from_ref(module)) =>
            {
                self.types.any(Builtin::Int)
            }
            Constant::Str(text) if self.text(module.symbol(text)).is_empty() => self.types.any(Builtin::Str),
            Constant::Int(number) => self.intern(Value::Int(number)),
            Constant::Str(text) => self.intern(Value::Str(module.symbol(text))),
            Constant::FromEnd(distance) => self.intern(Value::FromEnd(distance)),
            Constant::None => self.types.any(Builtin::None),
            Constant::AnyInt => self.types.any(Builtin::Int),
            Constant::AnyStr => self.types.any(Builtin::Str),
            Constant::Bool => self.types.any(Builtin::Bool),
            Constant::Float => self.types.any(Builtin::Float),
            Constant::Bytes => self.types.any(Builtin::Bytes),
            Constant::DefiningClass | Constant::Unknown => ValueId::UNKNOWN,
        }
    }

    /// The result of a model that only returns a constant. Such a model needs no frame.
    pub(crate) fn constant_result(&mut self, model: ScopeId) -> Option<ValueId> {
        let scope = self.program.scope(model);
        match scope.instructions[..] {
            [] => Some(ValueId::UNKNOWN),
            [Instruction { op: Op::Return { value: Operand::Constant(constant) }, .. }] if !scope.is_async => {
                Some(self.literal(constant, self.program.module_of(model)))
            }
            _ => None,
        }
    }

    pub(super) fn weigh(&self, value: Value) -> Weight {
        match value {
            Value::Unknown
            | Value::Outside
            | Value::Key(_)
            | Value::RecordInit(_)
            | Value::Many
            | Value::Lost(_)
            | Value::Missing
            | Value::Lineage { .. }
            | Value::Inherited(_) => Weight::Free,
            Value::Str(text) => {
                let limit = match text {
                    _ if self.has(Feature::ComputedNames) && self.program.may_name_module(text) => Limit::DottedNames,
                    _ if self.program.is_name(text) => Limit::Names,
                    _ => Limit::Constants,
                };
                Weight::Constant { any: self.types.any(Builtin::Str), limit }
            }
            Value::Text(index) => Weight::Constant {
                any: self.types.any(Builtin::Str),
                limit: if self.texts.all[index as usize].end.is_some() { Limit::Names } else { Limit::Constants },
            },
            Value::External { .. } | Value::ExternalInstance(_) | Value::Concrete(_) => Weight::Library,
            Value::Int(_) | Value::FromEnd(_) => {
                Weight::Constant { any: self.types.any(Builtin::Int), limit: Limit::Constants }
            }
            Value::Function(..) | Value::Method { .. } | Value::Wrapped(..) => Weight::Callable,
            Value::Instance { class, .. } if self.types.of_class(class).is_some_and(Builtin::is_scalar) => Weight::Free,
            _ => Weight::Object,
        }
    }
}
