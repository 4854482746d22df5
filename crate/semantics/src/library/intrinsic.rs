//! The built-ins that cannot be written as models, and the primitives that models are written with.

/// A function that the protocols carry out themselves. Those with an underscore exist for the models alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Intrinsic {
    Super,
    StaticMethod,
    ClassMethod,
    Property,
    GetAttr,
    SetAttr,
    /// `_class_of(value)`
    ClassOf,
    /// `_allocate(cls)`: a new instance, not initialised.
    Allocate,
    /// `_construct(cls, ...)`: a new instance, without asking the metaclass.
    Construct,
    /// `_get(container, key)`, `_put(container, key, item)` and `_keys(container)` reach the storage of a container
    /// without calling methods that a subclass may override.
    Get,
    Put,
    Keys,
    /// `_copy_items(container, source)`, key by key.
    CopyItems,
    Vars,
    Globals,
    /// `_owner(namespace)`: the inverse of `vars`.
    Owner,
    /// `_import(name)`
    Import,
    /// `_fill(template, value)`
    Fill,
    /// `_when(parameter, value)` is the value if the parameter, which has a default, was given. `_unless` is the value if
    /// it was not, or is `None`.
    When,
    Unless,
    /// `_send(generator, value)`
    Send,
    /// `_factory(function)`: marks a dataclass default that is to be called.
    Factory,
    /// `_offer(function, names, values)`: arguments for a function that only a framework calls.
    Offer,
    IsInstance,
    IsSubclass,
    /// `_replace(record, changes)`: a new record, with the fields of the old one that are not among the changes.
    Replace,
    /// `_register(table, classes, function)` and `_choose(table, value, default)`: functions by the type of a value.
    Register,
    Choose,
    /// `_any_member()`: a string that stands for the name of each member of whatever it is looked up on.
    AnyMember,
    /// `_mappings(value)`: the value, if it has `keys` and is no `dict`.
    Mappings,
    /// `_joined(first, second)`: one tuple of two `*args`, with their positions.
    Joined,
    /// `_subclasses(cls)`
    Subclasses,
    /// `_name_items(row, names)`: makes the items of a named tuple its attributes too, and the other way round.
    NameItems,
    /// `_check(function)`: marks a record's default as something to call with each new instance and the field's value.
    Check,
    /// `_outside()`: what a user of the project may pass in. `_outside(cls)`: an instance that was made there.
    Outside,
    /// One of those for frameworks, which `docs/models.md` describes.
    Framework(Primitive),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Primitive {
    HandOver,
    Entry,
    List,
    OnBehalf,
    Keep,
    Kept,
    Annotations,
    Defaults,
    Decorated,
    Named,
    Submodule,
    ModulesWith,
    InTemplates,
}

impl Intrinsic {
    pub fn named(path: &str) -> Option<Self> {
        Some(match path.strip_prefix("<builtin>.")? {
            "super" => Self::Super,
            "staticmethod" => Self::StaticMethod,
            "classmethod" => Self::ClassMethod,
            "property" => Self::Property,
            "getattr" => Self::GetAttr,
            "setattr" => Self::SetAttr,
            "_class_of" => Self::ClassOf,
            "_allocate" => Self::Allocate,
            "_construct" => Self::Construct,
            "_get" => Self::Get,
            "_put" => Self::Put,
            "_keys" => Self::Keys,
            "_copy_items" => Self::CopyItems,
            "vars" => Self::Vars,
            "globals" => Self::Globals,
            "_owner" => Self::Owner,
            "_import" => Self::Import,
            "_fill" => Self::Fill,
            "_when" => Self::When,
            "_unless" => Self::Unless,
            "_send" => Self::Send,
            "_factory" => Self::Factory,
            "_offer" => Self::Offer,
            "isinstance" => Self::IsInstance,
            "issubclass" => Self::IsSubclass,
            "_replace" => Self::Replace,
            "_register" => Self::Register,
            "_choose" => Self::Choose,
            "_any_member" => Self::AnyMember,
            "_mappings" => Self::Mappings,
            "_joined" => Self::Joined,
            "_subclasses" => Self::Subclasses,
            "_name_items" => Self::NameItems,
            "_check" => Self::Check,
            "_outside" => Self::Outside,
            "_hand_over" => Self::Framework(Primitive::HandOver),
            "_entry" => Self::Framework(Primitive::Entry),
            "_list" => Self::Framework(Primitive::List),
            "_on_behalf" => Self::Framework(Primitive::OnBehalf),
            "_keep" => Self::Framework(Primitive::Keep),
            "_kept" => Self::Framework(Primitive::Kept),
            "_annotations" => Self::Framework(Primitive::Annotations),
            "_defaults" => Self::Framework(Primitive::Defaults),
            "_decorated" => Self::Framework(Primitive::Decorated),
            "_named" => Self::Framework(Primitive::Named),
            "_submodule" => Self::Framework(Primitive::Submodule),
            "_modules_with" => Self::Framework(Primitive::ModulesWith),
            "_in_templates" => Self::Framework(Primitive::InTemplates),
            _ => return None,
        })
    }
}
