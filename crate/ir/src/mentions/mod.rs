//! What each scope of a module mentions: names, strings, and ways to get at a name without writing it.
//!
//! This is all that the closure by names knows of a module. It is read from the syntax, since the instructions keep
//! neither long strings nor annotations. A lambda is a part of the scope around it, and dead branches are left out.

mod expressions;
mod reflection;
mod statements;
mod strings;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{ScopeKind, Source, Span};

/// In a text, a part that is computed: `f"visit_{kind}"` is `visit_` and a hole.
pub const HOLE: char = '\0';

/// Whether a name comes of filling the holes of a pattern.
pub fn fits(pattern: &str, name: &str) -> bool {
    let Some((first, rest)) = pattern.split_once(HOLE) else { return pattern == name };
    let (middle, last) = rest.rsplit_once(HOLE).unwrap_or(("", rest));
    let inner = name.strip_prefix(first).and_then(|name| name.strip_suffix(last));
    inner.and_then(|inner| middle.split(HOLE).try_fold(inner, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}

pub type Text = Arc<str>;

/// A name and the attributes after it: `os.path.join`.
pub type Path = Arc<[Text]>;

pub struct Mentions {
    /// The module's body comes first.
    pub units: Vec<Unit>,
    /// The strings in `__all__`, which use nothing by themselves.
    pub exported: Vec<Text>,
    /// Some of the text could not be parsed.
    pub is_damaged: bool,
    /// It imports by a name that it is given.
    pub has_importer: bool,
}

/// A module body, a class body or a `def`.
pub struct Unit {
    pub kind: ScopeKind,
    pub parent: Option<usize>,
    pub name: Text,
    pub qualified_name: String,
    /// Of its name. Units are in this order.
    pub span: Span,
    pub bindings: FxHashMap<Text, Vec<Binding>>,
    /// The modules of `from module import *`.
    pub stars: Vec<Text>,
    /// None for one that is computed.
    pub bases: Vec<Option<Path>>,
    /// Other than `ABCMeta`.
    pub has_metaclass: bool,
    /// It has a decorator that may call it or keep it.
    pub is_decorated: bool,
    /// Reading it calls it.
    pub is_property: bool,
    /// It is the setter or the deleter of a property.
    pub is_mutator: bool,
    /// Each `x.name = path(...)`.
    pub made: Vec<(Text, Path)>,
    pub mentions: Vec<(Mention, Span)>,
}

#[derive(Clone, PartialEq)]
pub enum Binding {
    Definition(usize),
    Module(Text),
    /// `from module import name`
    Member(Text, Text),
    /// It hides what the scopes around it bind.
    Parameter,
    Value,
}

#[derive(Clone)]
pub enum Mention {
    /// A module, with its leading dots, and a name taken from it, which may be a submodule.
    Import(Text, Option<Text>),
    /// A `def` or `class` statement.
    Definition(usize),
    Path {
        path: Path,
        is_called: bool,
    },
    /// An attribute of anything but a path, or a keyword.
    Attribute {
        name: Text,
        is_called: bool,
    },
    /// An attribute that is assigned or deleted. Its name may be a hole.
    Store(Text),
    /// A string, perhaps with holes.
    Text(Text),
    /// `getattr`, `dir` and their like. The pattern is a text with holes.
    Members {
        of: Subject,
        pattern: Text,
        purpose: Purpose,
    },
    Subclasses(Subject),
    /// A package's `__path__`, or a search of folders for modules.
    Submodules(Subject),
    /// An import of a name or a file that is wholly computed.
    AnyModule,
}

/// What members are looked up for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// What `getattr` gives is called in the same scope.
    Call,
    /// It is kept or passed on.
    Fetch,
    /// A `hasattr`, a field by its `name`, or what a `__getattr__` was asked for.
    Data,
    /// `dir`, `getmembers` or `globals`.
    Listing,
    /// `vars` or `__dict__`, which are mostly those of an instance.
    Dictionary,
    /// Either of those two in a scope that chooses names by their start or end, or a `dir` that fetches nothing.
    Names,
}

impl Purpose {
    /// What is listed may be called.
    pub fn may_call(self) -> bool {
        !matches!(self, Self::Fetch | Self::Data)
    }
}

#[derive(Clone)]
pub enum Subject {
    Path(Path),
    /// `self` or `cls`, with the class around it.
    Class(usize),
    /// `globals()` or `locals()`, with their scope.
    Scope(usize),
    Unknown,
}

/// With `is_dependency`, what runs only in a script is left out.
pub fn mentions(source: &Source, is_dependency: bool) -> Mentions {
    let syntax = crate::parse::parse(&source.text);
    let is_damaged = syntax.diagnostics.iter().any(|diagnostic| !diagnostic.is_note);
    let mut reader = Reader {
        source,
        is_dependency,
        units: Vec::new(),
        exported: Vec::new(),
        has_importer: false,
        open: Vec::new(),
    };
    reader.within(ScopeKind::Module, "", Span::default(), |reader| reader.statements(&syntax.body));
    Mentions { units: reader.units, exported: reader.exported, is_damaged, has_importer: reader.has_importer }
}

struct Reader<'a> {
    source: &'a Source,
    is_dependency: bool,
    units: Vec<Unit>,
    exported: Vec<Text>,
    has_importer: bool,
    /// Outermost first.
    open: Vec<OpenUnit>,
}

#[derive(Default)]
struct OpenUnit {
    id: usize,
    /// Declared `global` or `nonlocal`.
    shared: Vec<Text>,
    /// The first parameter of a method.
    receiver: Option<Text>,
    reflection: reflection::Notes,
}

impl Reader<'_> {
    fn within(&mut self, kind: ScopeKind, name: &str, span: Span, read: impl FnOnce(&mut Self)) -> usize {
        let (id, parent) = (self.units.len(), self.open.last().map(|open| open.id));
        let around = parent.map(|parent| &self.units[parent].qualified_name);
        self.units.push(Unit {
            kind,
            parent,
            name: name.into(),
            qualified_name: around.map_or_else(|| self.source.module.clone(), |around| format!("{around}.{name}")),
            span,
            bindings: FxHashMap::default(),
            stars: Vec::new(),
            bases: Vec::new(),
            has_metaclass: false,
            is_decorated: false,
            is_property: false,
            is_mutator: false,
            made: Vec::new(),
            mentions: Vec::new(),
        });
        self.open.push(OpenUnit { id, ..OpenUnit::default() });
        read(self);
        self.finish_reflection();
        self.open.pop();
        id
    }

    fn current(&mut self) -> &mut OpenUnit {
        self.open.last_mut().expect("the module body stays open until the end")
    }

    fn unit(&mut self) -> &mut Unit {
        let id = self.current().id;
        &mut self.units[id]
    }

    fn note(&mut self, mention: Mention, span: Span) {
        self.unit().mentions.push((mention, span));
    }

    fn bind(&mut self, name: &str, binding: Binding) {
        let is_shared = self.current().shared.iter().any(|shared| **shared == *name);
        for open in self.open.iter().rev().take(if is_shared { usize::MAX } else { 1 }) {
            let known = self.units[open.id].bindings.entry(name.into()).or_default();
            if !known.contains(&binding) {
                known.push(binding.clone());
            }
        }
    }
}
