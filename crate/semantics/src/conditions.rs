//! What a test asks of a value, and the answer as far as the value tells.

use callscope_ir::{Instruction, Op, Operand, Question, Symbol};

use crate::world::Builtin;
use crate::{Alternative, Fit, FrameId, Origin, Program, ScopeId, Type, Value, ValueId, World};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Instance(Type),
    /// Its class is one of these, and no subclass.
    Exactly(Type),
    /// The second argument of `isinstance`, where only its value says what it is.
    InstanceOf(ValueId),
    Identical(ValueId),
    Truth,
    Callable,
    Function,
    Method,
    HasAttribute(Symbol),
    OneOf(Box<[Symbol]>),
    StartsWith(Symbol),
    EndsWith(Symbol),
    /// An attribute that tells classes apart is one of these strings, as in `node.type == "name"`.
    Tagged(Symbol, Box<[Symbol]>),
}

impl Program<'_> {
    /// None for a question whose meaning depends on the value of another operand.
    pub fn condition(&self, within: ScopeId, question: &Question) -> Option<Condition> {
        let symbol = |name| self.module_of(within).symbol(name);
        let classes = |instances| Condition::Instance(Type(vec![Alternative::Class(instances)]));
        Some(match *question {
            Question::IsInstance(ref class, _) => {
                Condition::Instance(Some(self.resolve_type(within, class)).filter(|class| !class.is_any())?)
            }
            Question::HasType(ref class) => Condition::Exactly(self.resolve_type(within, class)),
            Question::IsSubclass(ref class) => {
                classes(Some(self.resolve_type(within, class)).filter(|class| !class.0.contains(&Alternative::Any))?)
            }
            Question::Is(_) => return None,
            Question::IsTrue => Condition::Truth,
            Question::IsCallable => Condition::Callable,
            Question::IsClass => classes(Type(vec![Alternative::Any])),
            Question::IsFunction => Condition::Function,
            Question::IsMethod => Condition::Method,
            Question::HasAttribute(name) => Condition::HasAttribute(symbol(name)),
            Question::IsOneOf(ref texts) => Condition::OneOf(texts.iter().copied().map(symbol).collect()),
            Question::StartsWith(text) => Condition::StartsWith(symbol(text)),
            Question::EndsWith(text) => Condition::EndsWith(symbol(text)),
        })
    }
}

impl World<'_> {
    /// For `hasattr`, [`Fit::Unlikely`] means that the object has the attribute only if it is given one.
    pub fn meets(&self, value: ValueId, condition: &Condition) -> Fit {
        if !self.is_tracked(value) {
            return Fit::Maybe;
        }
        let (kind, class, names) = (self.value(value), self.class_of(value), &self.program.library.names);
        match *condition {
            Condition::Instance(ref expected) => self.fits(value, expected),
            Condition::Exactly(ref expected) => {
                expected.0.iter().map(|expected| self.has_type(value, expected)).max().unwrap_or(Fit::No)
            }
            Condition::InstanceOf(expected) => match self.value(expected) {
                Value::Class(body) => self.fits_alternative(value, &Alternative::Instance(self.scope_id(body), vec![])),
                _ => Fit::Maybe,
            },
            Condition::Identical(other) => self.is_identical(value, other),
            Condition::Truth => self.truth(value),
            Condition::Callable => match (kind, class) {
                (_, Some(class)) => self.defines(class, names.call),
                (Value::Wrapped(..), _) => Fit::Maybe,
                _ => Fit::of(!matches!(kind, Value::Module(_))),
            },
            // A model's closure stands for an object of its own kind, such as a `partial`.
            Condition::Function | Condition::Method => match kind {
                Value::Function(scope, _) if !self.program.is_model(scope) => {
                    Fit::of(*condition == Condition::Function)
                }
                Value::Method { function, .. } if crate::protocols::is_of_project(self, function) => {
                    Fit::of(*condition == Condition::Method)
                }
                Value::Function(..) | Value::Method { .. } => Fit::Maybe,
                _ => Fit::No,
            },
            Condition::HasAttribute(name) => match (kind, class) {
                (_, Some(class)) => self.has_attribute(class, name),
                (Value::Function(..) | Value::Method { .. }, _)
                    if !self.text(name).starts_with("__") && crate::protocols::is_of_project(self, value) =>
                {
                    Fit::Unlikely
                }
                _ => Fit::Maybe,
            },
            Condition::OneOf(ref texts) => match (kind, class) {
                (Value::Str(text), _) => Fit::of(texts.contains(&text)),
                (_, Some(class)) if !self.is_scalar_class(class) => self.defines(class, names.eq).min(Fit::Maybe),
                _ if self.builtin_type(value) == Some(Builtin::Str) => Fit::Maybe,
                _ => Fit::No,
            },
            Condition::StartsWith(part) | Condition::EndsWith(part) => match (kind, condition) {
                (Value::Str(text), Condition::StartsWith(_)) => Fit::of(self.text(text).starts_with(self.text(part))),
                (Value::Str(text), _) => Fit::of(self.text(text).ends_with(self.text(part))),
                _ => Fit::Maybe,
            },
            Condition::Tagged(name, ref texts) => {
                let tag = class.and_then(|class| self.tag(class, name));
                tag.map_or(Fit::Maybe, |tag| Fit::of(texts.contains(&tag)))
            }
        }
    }

    fn is_tracked(&self, value: ValueId) -> bool {
        use Value::*;
        self.class_of(value).is_some()
            || matches!(self.value(value), Function(..) | Method { .. } | Wrapped(..) | Class(_) | Module(_))
    }

    fn has_type(&self, value: ValueId, expected: &Alternative) -> Fit {
        match (expected, self.class_of(value).map(|class| self.value(class))) {
            (&Alternative::Instance(expected, _), Some(Value::Class(body))) => Fit::of(self.scope_id(body) == expected),
            _ => self.fits_alternative(value, expected).min(Fit::Maybe),
        }
    }

    fn is_identical(&self, value: ValueId, other: ValueId) -> Fit {
        let is_made = |value| self.origin(value).is_some();
        match (self.value(value), self.value(other)) {
            _ if value == other => {
                if self.is_one_object(value) {
                    Fit::Yes
                } else {
                    Fit::Maybe
                }
            }
            _ if !self.is_tracked(other) => Fit::Maybe,
            (Value::Function(one, _), Value::Function(another, _)) if one == another => Fit::Maybe,
            (Value::Method { .. }, Value::Method { .. }) | (Value::Wrapped(..), Value::Wrapped(..)) => Fit::Maybe,
            _ if is_made(value) && is_made(other) => Fit::No,
            _ if self.class_of(value).is_some_and(|class| self.class_of(other) == Some(class)) => Fit::Maybe,
            _ => Fit::No,
        }
    }

    /// Whether a value is one object, of a class whose objects are all alike.
    pub fn is_sentinel(&self, value: ValueId) -> bool {
        let is_stateless = |class| self.defines(class, self.program.initializer_name()) == Fit::No;
        self.class_of(value).is_some_and(is_stateless) && self.is_one_object(value)
    }

    /// Whether a value stands for one object, as a sentinel does.
    fn is_one_object(&self, value: ValueId) -> bool {
        let runs_once = |frame: FrameId| !self.scope(frame).kind.is_callable();
        match self.value(value) {
            Value::Instance { origin: Origin::Made(at), .. } => {
                let (at, names) = (self.project_site(at), &self.program.library.names);
                let (scope, module) = (self.scope(at.frame), self.program.module_of(self.scope_id(at.frame)));
                // `cls._instance = object.__new__(cls)`
                let is_kept = |next: &Instruction| matches!(next.op, Op::SetAttribute { object, .. } if object == Operand::Local(0.into()));
                let is_singleton = module.symbol(scope.name) == names.new
                    && scope.instructions.get(at.instruction as usize + 1).is_some_and(is_kept);
                is_singleton || (runs_once(at.frame) && !scope.is_in_loop(at.instruction))
            }
            Value::Function(_, parent) => runs_once(parent),
            Value::Class(body) => self.enclosing_frames(body).all(runs_once),
            Value::Module(_) => true,
            _ => false,
        }
    }

    fn truth(&self, value: ValueId) -> Fit {
        let names = &self.program.library.names;
        match (self.value(value), self.builtin_type(value)) {
            (Value::Int(0), _) | (_, Some(Builtin::None)) => Fit::No,
            (Value::Int(_) | Value::FromEnd(_) | Value::Str(_), _) => Fit::Yes,
            (Value::Instance { class, .. }, None) => {
                let decides = self.defines(class, names.bool).max(self.defines(class, names.len));
                if decides == Fit::No { Fit::Yes } else { Fit::Maybe }
            }
            (Value::Class(_), _) if self.metaclasses(value).next().is_some() => Fit::Maybe,
            (_, None | Some(Builtin::Object)) => Fit::Yes,
            _ => Fit::Maybe,
        }
    }
}
