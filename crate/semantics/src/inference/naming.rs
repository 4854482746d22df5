//! A value's type, as a programmer would name it.

use callscope_ir::Scope;

use crate::value::Wrapper;
use crate::world::Builtin;
use crate::{Value, ValueId, World};

/// Models that stand for an object of another type than the one they make, by the model's name.
const STAND_INS: &[(&str, &str)] = &[
    ("<builtin>._BinaryFile", "file"),
    ("<builtin>._File", "file"),
    ("<builtin>._NoneType", "None"),
    ("<builtin>._coroutine", "coroutine"),
    ("<builtin>._make_class._Made", "object"),
    ("<builtin>._generator", "generator"),
    ("<builtin>.dict.items", "dict_items"),
    ("<builtin>.dict.keys", "dict_keys"),
    ("<builtin>.dict.values", "dict_values"),
    ("<builtin>.enumerate", "enumerate"),
    ("<builtin>.filter", "filter"),
    ("<builtin>.map", "map"),
    ("<builtin>.range", "range"),
    ("<builtin>.zip", "zip"),
    ("collections.namedtuple._Row", "tuple"),
];

fn stand_in(model: &str) -> Option<&'static str> {
    STAND_INS.iter().find(|(name, _)| *name == model).map(|&(_, real)| real)
}

/// The name of a class of the project, of a model or of a library.
pub(super) fn class_name(qualified: &str) -> &str {
    stand_in(qualified).unwrap_or_else(|| qualified.strip_prefix("<builtin>.").unwrap_or(qualified))
}

/// What a call gives whatever flows. A body of `...` has no `return`, since it stands in for other code.
pub(super) fn plain_result(function: &Scope) -> Option<&'static str> {
    let is_stub = function.instructions.is_empty() && function.declarations.returns.is_none();
    suspended(function).or(is_stub.then_some("None"))
}

/// What a call gives if it only creates the object that will run the function's body.
fn suspended(function: &Scope) -> Option<&'static str> {
    match (function.is_generator, function.is_async) {
        (true, true) => Some("async_generator"),
        (true, false) => Some("generator"),
        (false, true) => Some("coroutine"),
        (false, false) => None,
    }
}

impl World<'_> {
    /// None if the type is not known.
    pub(crate) fn type_name(&self, value: ValueId) -> Option<&str> {
        Some(match (self.value(value), self.class_of(value).map(|class| self.value(class))) {
            (_, Some(Value::Class(body))) => {
                let maker = self.origin(value).map(|at| (self.is_model_frame(at.frame), self.scope(at.frame), at));
                match (self.builtin_type(value), maker) {
                    (Some(Builtin::List), Some((true, model, _))) => stand_in(&model.qualified_name).unwrap_or("list"),
                    // The models write every kind of iterator as a generator.
                    (Some(Builtin::Generator), Some((true, model, _))) if model.kind.is_callable() => {
                        stand_in(&model.qualified_name).unwrap_or("iterator")
                    }
                    (Some(Builtin::Generator), Some((_, function, at))) if at == crate::At::entry(at.frame) => {
                        suspended(function)?
                    }
                    _ => class_name(&self.scope(body).qualified_name),
                }
            }
            (Value::Wrapped(Wrapper::Getter | Wrapper::Setter | Wrapper::Deleter, _), _) => "property",
            (Value::Wrapped(Wrapper::Factory | Wrapper::Check, _), _) => return None,
            (Value::Function(..) | Value::Method { .. } | Value::Wrapped(..) | Value::AddAccessor(..), _) => "callable",
            (Value::Class(_), _) => "type",
            (Value::Module(_), _) => "module",
            (Value::Super { .. }, _) => "super",
            (Value::ExternalInstance(path), _) => class_name(&self.path(path).text),
            (Value::Concrete(index), _) => &self.concretes.all[index as usize].type_name,
            (Value::External { path, .. }, _) if self.concretes.types_of_names.contains_key(&path) => {
                &self.concretes.types_of_names[&path]
            }
            (Value::External { path, .. }, _) => match self.path(path) {
                path if path.text == "<builtin>.NotImplemented" => "NotImplementedType",
                path if !path.text.contains('.') => "module",
                path if path.is_builtin && path.looks_like_class => "type",
                path if path.is_builtin => "callable",
                _ => return None,
            },
            _ => return None,
        })
    }
}
