//! Values, described so that they outlive the run's tables.

use smallvec::{SmallVec, smallvec};

use crate::concrete::quoted;
use crate::library::public_name;
use crate::{At, ScopeId, Value, ValueId, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ThingKind {
    Function,
    Class,
    Module,
    Object,
    /// A name without source.
    Library,
    Constant,
    /// What the analysis does not track.
    Unknown,
    /// The solver's own bookkeeping.
    Internal,
}

#[derive(Clone, Debug)]
pub struct Thing {
    pub kind: ThingKind,
    /// The same in every run: a function's name however it is bound, and for an object that of its class.
    pub name: String,
    /// The source of a function, class or module, which may be a model's.
    pub definition: Option<ScopeId>,
    /// Where an object was made, if it stands for no others.
    pub origin: Option<At>,
    /// For a bound method, its function and then its receiver.
    pub parts: SmallVec<[ValueId; 2]>,
}

impl World<'_> {
    pub(crate) fn thing(&self, value: ValueId) -> Thing {
        let plain = |kind, name: &str| Thing {
            kind,
            name: name.to_owned(),
            definition: None,
            origin: self.origin(value),
            parts: SmallVec::new(),
        };
        let defined = |kind, scope: ScopeId| {
            let name = &self.program.scope(scope).qualified_name;
            let public = self.program.is_model(scope).then(|| public_name(name)).flatten();
            Thing { definition: Some(scope), ..plain(kind, public.as_ref().unwrap_or(name)) }
        };
        match self.value(value) {
            Value::Unknown => plain(ThingKind::Unknown, "unknown"),
            Value::Outside => plain(ThingKind::Unknown, "from outside"),
            Value::Many | Value::Lost(_) => plain(ThingKind::Unknown, "too many to track"),
            Value::AnyAttribute(name) => plain(ThingKind::Unknown, &format!("any .{}", self.text(name))),
            Value::Module(module) => {
                let node = &self.program.tree.nodes[module];
                Thing { definition: node.body, ..plain(ThingKind::Module, &node.name) }
            }
            Value::Function(scope, _) => defined(ThingKind::Function, scope),
            Value::Class(body) => defined(ThingKind::Class, self.scope_id(body)),
            Value::Method { function, receiver } => {
                Thing { parts: smallvec![function, receiver], ..self.thing(function) }
            }
            Value::Wrapped(_, inner) | Value::AddAccessor(_, inner) => {
                Thing { parts: smallvec![inner], ..self.thing(inner) }
            }
            Value::Instance { class, .. } => {
                let kind = if self.is_scalar_class(class) { ThingKind::Constant } else { ThingKind::Object };
                plain(kind, self.type_name(value).unwrap_or("object"))
            }
            Value::Super { receiver, .. } => Thing { parts: smallvec![receiver], ..plain(ThingKind::Object, "super") },
            Value::Namespace(_) => plain(ThingKind::Object, "namespace"),
            Value::RecordInit(_) => plain(ThingKind::Function, "a generated __init__"),
            Value::Int(number) => plain(ThingKind::Constant, &number.to_string()),
            Value::FromEnd(distance) => plain(ThingKind::Constant, &format!("-{distance}")),
            Value::Str(_) | Value::Text(_) => {
                let text = self.as_text(value);
                let gap = text.end.map(|end| format!("…{end}")).unwrap_or_default();
                plain(ThingKind::Constant, &quoted(&(text.start + &gap)))
            }
            Value::External { path, .. } | Value::Inherited(path) => plain(ThingKind::Library, &self.path(path).text),
            Value::ExternalInstance(path) => plain(ThingKind::Object, &self.path(path).text),
            Value::Concrete(index) => match &self.concretes.all[index as usize] {
                crate::concrete::Concrete { callee: Some(path), .. } => {
                    plain(ThingKind::Library, &self.path(*path).text)
                }
                concrete => plain(ThingKind::Object, &concrete.type_name),
            },
            Value::Missing | Value::Key(_) | Value::Lineage { .. } => plain(ThingKind::Internal, ""),
        }
    }
}
