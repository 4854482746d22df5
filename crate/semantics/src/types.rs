//! Declared types, and whether a value fits one.

use callscope_ir::{Operator, ScopeKind, TypeExpression};

use crate::program::Declared;
use crate::world::Builtin;
use crate::{Condition, Program, ScopeId, Value, ValueId, World};

const MAX_DEPTH: u32 = 6;

/// A union of alternatives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Type(pub Vec<Alternative>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Alternative {
    Any,
    /// An instance of a class of the project, or of a model.
    Instance(ScopeId, Vec<Type>),
    /// Anything with the members of this class.
    Protocol(ScopeId),
    /// `type[...]`
    Class(Type),
    Callable,
    /// An abstract collection such as `Iterable[...]`, with the built-in container that would do for it.
    Collection(ScopeId, Vec<Type>),
    /// An instance of a class without source or model.
    Library(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    No,
    /// Only if a base without source extends a built-in type that is not a container.
    Unlikely,
    Maybe,
    Yes,
}

impl Type {
    pub fn is_any(&self) -> bool {
        self.0 == [Alternative::Any]
    }
}

impl Fit {
    pub(crate) fn of(is_so: bool) -> Self {
        if is_so { Self::Yes } else { Self::No }
    }
}

/// Library modules whose classes admit objects that do not inherit from them.
const ABSTRACT_MODULES: &[&str] =
    &["typing", "typing_extensions", "collections", "numbers", "os", "io", "types", "contextlib", "_typeshed"];

impl Program<'_> {
    /// The type of `*args: item`.
    pub fn tuple_of(&self, item: Type) -> Type {
        Type(vec![self.model_type("<builtin>.tuple", vec![item])])
    }

    pub fn is_protocol(&self, class: ScopeId) -> bool {
        self.has_base(class, &["typing.Protocol", "typing_extensions.Protocol"])
    }

    /// What a type expression means in the module of `within`.
    pub fn resolve_type(&self, within: ScopeId, expression: &TypeExpression) -> Type {
        let mut resolved = Type::default();
        self.add_type(&mut resolved, within, expression, 0);
        resolved
    }

    fn add_type(&self, union: &mut Type, within: ScopeId, expression: &TypeExpression, depth: u32) {
        let arguments = match expression {
            _ if depth > MAX_DEPTH => return union.0.push(Alternative::Any),
            TypeExpression::Unknown | TypeExpression::Call { .. } => return union.0.push(Alternative::Any),
            TypeExpression::None => return union.0.push(self.model_type("<builtin>._NoneType", Vec::new())),
            TypeExpression::Union(parts) => {
                return parts.iter().for_each(|part| self.add_type(union, within, part, depth + 1));
            }
            TypeExpression::Named { arguments, .. } => arguments,
        };
        let resolve = |argument| {
            let mut resolved = Type::default();
            self.add_type(&mut resolved, within, argument, depth + 2);
            resolved
        };
        let alternative = match self.declared(within, expression) {
            Some(Declared::Alias(scope, aliased)) => return self.add_type(union, scope, aliased, depth + 1),
            Some(Declared::Scope(class)) if self.scope(class).kind == ScopeKind::Class => {
                if self.is_protocol(class) {
                    Alternative::Protocol(class)
                } else if self.has_base(class, &["typing.TypedDict", "typing_extensions.TypedDict"]) {
                    Alternative::Any
                } else {
                    Alternative::Instance(class, Vec::new())
                }
            }
            Some(Declared::Library(name)) => {
                return self.add_library_type(union, &name, arguments.iter().map(resolve).collect());
            }
            _ => Alternative::Any,
        };
        union.0.push(alternative);
    }

    fn model_type(&self, path: &str, arguments: Vec<Type>) -> Alternative {
        match self.library.definition(path) {
            Some(class) if self.scope(class).kind == ScopeKind::Class => Alternative::Instance(class, arguments),
            _ => Alternative::Library(path.to_owned()),
        }
    }

    fn add_library_type(&self, union: &mut Type, path: &str, mut arguments: Vec<Type>) {
        let (module, name) = path.rsplit_once('.').unwrap_or_default();
        let is_typing = matches!(module, "typing" | "typing_extensions" | "collections.abc");
        let collection = |path, arguments| match self.model_type(path, arguments) {
            Alternative::Instance(class, arguments) => Alternative::Collection(class, arguments),
            other => other,
        };
        let alternative = match name {
            "object" | "Any" => Alternative::Any,
            "type" | "Type" => Alternative::Class(arguments.pop().unwrap_or(Type(vec![Alternative::Any]))),
            "string_types" | "text_type" if module == "six" => self.model_type("<builtin>.str", Vec::new()),
            "integer_types" if module == "six" => self.model_type("<builtin>.int", Vec::new()),
            "binary_type" if module == "six" => self.model_type("<builtin>.bytes", Vec::new()),
            _ if !is_typing => self.model_type(path, arguments),
            "Union" => return union.0.extend(arguments.into_iter().flat_map(|part| part.0)),
            "Optional" | "Annotated" | "ClassVar" | "Final" if !arguments.is_empty() => {
                union.0.extend(arguments.swap_remove(0).0);
                self.model_type("<builtin>._NoneType", Vec::new())
            }
            "Callable" => Alternative::Callable,
            "List" | "Dict" | "Tuple" | "FrozenSet" => {
                self.model_type(&format!("<builtin>.{}", name.to_lowercase()), arguments)
            }
            "Iterable" | "Collection" | "Sequence" | "MutableSequence" | "Deque" => {
                collection("<builtin>.list", arguments)
            }
            "Set" | "AbstractSet" | "MutableSet" => collection("<builtin>.set", arguments),
            "Mapping" | "MutableMapping" | "DefaultDict" | "OrderedDict" => collection("<builtin>.dict", arguments),
            "Iterator" | "Generator" | "AsyncIterator" | "AsyncIterable" | "AsyncGenerator" => {
                collection("<builtin>._generator", arguments)
            }
            _ => Alternative::Any,
        };
        union.0.push(alternative);
    }
}

impl World<'_> {
    /// Whether a value is of a type, as `isinstance` would say.
    pub fn fits(&self, value: ValueId, expected: &Type) -> Fit {
        expected.0.iter().map(|alternative| self.fits_alternative(value, alternative)).max().unwrap_or(Fit::Maybe)
    }

    pub(crate) fn fits_alternative(&self, value: ValueId, expected: &Alternative) -> Fit {
        let maybe_if = |is_possible| if is_possible { Fit::Maybe } else { Fit::No };
        let is_abstract = |path: &str| path.split('.').next().is_some_and(|module| ABSTRACT_MODULES.contains(&module));
        let (kind, class, builtin) = (self.value(value), self.class_of(value), self.builtin_type(value));
        let is_function = matches!(kind, Value::Function(..) | Value::Method { .. } | Value::Wrapped(..));
        match (expected, class) {
            (Alternative::Any, _) => Fit::Maybe,
            (Alternative::Instance(ancestor, _), None) if matches!(kind, Value::ExternalInstance(_)) => {
                maybe_if(self.program.is_model(*ancestor))
            }
            _ if class.is_none() && !is_function && !matches!(kind, Value::Class(_) | Value::Module(_)) => Fit::Maybe,
            (Alternative::Callable, _) => self.meets(value, &Condition::Callable),
            (Alternative::Class(inner), None) if matches!(kind, Value::Class(_)) => {
                let of_instances = |alternative: &Alternative| match alternative {
                    Alternative::Instance(ancestor, _) => self.inherits(value, *ancestor),
                    Alternative::Library(path) if !is_abstract(path) => self.inherits_library(value, path),
                    Alternative::Any => Fit::Yes,
                    _ => Fit::Maybe,
                };
                inner.0.iter().map(of_instances).max().unwrap_or(Fit::Maybe)
            }
            (Alternative::Class(_), _) => Fit::No,
            (Alternative::Instance(ancestor, _), Some(class)) => self.inherits(class, *ancestor),
            // A class is an instance of its metaclass.
            (Alternative::Instance(metaclass, _), None) => {
                maybe_if(self.metaclasses(value).any(|own| self.inherits(own, *metaclass) > Fit::No))
            }
            (Alternative::Protocol(_), _) => maybe_if(builtin != Some(Builtin::None)),
            (&Alternative::Collection(model, _), Some(class)) => self.is_collection(class, model),
            (Alternative::Collection(..), None) => maybe_if(self.metaclasses(value).next().is_some()),
            (Alternative::Library(path), _) if is_abstract(path) => maybe_if(builtin != Some(Builtin::None)),
            (Alternative::Library(path), Some(class)) => self.inherits_library(class, path),
            (Alternative::Library(_), None) => maybe_if(is_function),
        }
    }

    /// Whether a class has what the abstract collection asks for that a built-in container stands for.
    fn is_collection(&self, class: ValueId, container: ScopeId) -> Fit {
        use Builtin::*;
        let names = &self.program.library.names;
        let wanted = [Dict, Set, Generator].into_iter().find(|&kind| self.builtin_scope(kind) == container);
        let methods = match (self.types.of_class(class), wanted) {
            (Some(Dict), Some(Dict)) | (Some(Set), Some(Set)) => return Fit::Yes,
            // A generator also stands for the views of a dictionary.
            (Some(Generator), Some(Set | Generator)) => return Fit::Maybe,
            (Some(Str | Bytes | List | Tuple | Set | Dict | Generator), Option::None) => return Fit::Maybe,
            (Some(_), _) => return Fit::No,
            (_, Some(Dict)) => [names.getitem; 3],
            (_, Some(Generator)) => [names.next, names.anext, names.aiter],
            _ => [names.iter, names.getitem, names.operator(Operator::Contains).plain],
        };
        methods.into_iter().map(|name| self.defines(class, name)).fold(Fit::No, Fit::max).min(Fit::Maybe)
    }

    pub(crate) fn metaclasses(&self, class: ValueId) -> impl Iterator<Item = ValueId> {
        self.known_lineages(class).iter().filter_map(|&lineage| self.metaclass(lineage))
    }

    /// The answer over all the lineages of a class.
    pub(crate) fn over_lineages(&self, class: ValueId, fit: impl Fn(ValueId) -> Fit) -> Fit {
        let mut fits = self.known_lineages(class).iter().map(|&lineage| self.ancestors(lineage).map(&fit).max());
        match fits.next().flatten() {
            Some(first) if fits.all(|other| other == Some(first)) => first,
            _ => fit(class).max(Fit::Maybe),
        }
    }

    /// Whether a class is, or inherits from, the one that a scope defines.
    pub fn inherits(&self, class: ValueId, ancestor: ScopeId) -> Fit {
        let is_model = self.program.is_model(ancestor);
        let is_number = |class| matches!(self.types.of_class(class), Some(Builtin::Bool | Builtin::Int));
        self.over_lineages(class, |candidate| match self.value(candidate) {
            Value::Class(body) if self.scope_id(body) == ancestor => Fit::Yes,
            // A bool is an int, and an annotation takes an int for a float.
            Value::Class(_) if is_number(candidate) && is_model => {
                if matches!(&*self.program.scope(ancestor).qualified_name, "<builtin>.int" | "<builtin>.float") {
                    Fit::Maybe
                } else {
                    Fit::No
                }
            }
            Value::Class(_) => Fit::No,
            Value::External { path, .. } if !is_model || self.path(path).is_builtin => Fit::No,
            Value::External { .. } if self.program.is_scalar_model(ancestor) => Fit::Unlikely,
            _ => Fit::Maybe,
        })
    }

    fn inherits_library(&self, class: ValueId, ancestor: &str) -> Fit {
        let is_any_exception = matches!(ancestor, "<builtin>.Exception" | "<builtin>.BaseException");
        self.over_lineages(class, |candidate| match self.value(candidate) {
            Value::Class(body) if self.is_model_frame(body) && self.types.of_class(candidate).is_none() => Fit::Maybe,
            Value::Class(_) => Fit::No,
            Value::External { path, .. } => match &*self.path(path).text {
                name if name == ancestor => Fit::Yes,
                name if is_any_exception && (name == "<builtin>.Exception" || name.ends_with("Error")) => Fit::Yes,
                "<builtin>.Exception" => Fit::No,
                _ => Fit::Maybe,
            },
            _ => Fit::Maybe,
        })
    }
}
