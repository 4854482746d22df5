//! What a reference means, going by definitions, imports, annotations and the hierarchy.

use std::rc::Rc;

use callscope_ir::{Receiver, Symbol};
use callscope_semantics::{Basis, Feature};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};

use super::budget::Budget;
use super::descriptors::Descriptors;
use super::hierarchy::{Class, Hierarchy};
use super::index::{Context, Index};
use super::outline::{Header, Member, Method, Reference, Role};
use super::paths::{BUILTIN, Path, Paths};
use super::readers::Key;
use super::record::Hop;
use super::search::{Search, Searches, Sought};

/// Re-exports and annotations, each leading to the next.
const MAX_HOPS: usize = 12;

/// An annotation from these admits objects of any class.
const ABSTRACT_MODULES: &[&str] = &["typing", "typing_extensions", "collections.abc", "_typeshed"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    Unknown,
    Function(Method, Role),
    Module(Path),
    /// A dotted name without source.
    Library(Path),
    /// A member of a class without source.
    Inherited(Path, Symbol),
    /// A class by its name, as opposed to `cls`, which may be any below it.
    Class {
        class: Method,
        is_exact: bool,
    },
    /// Of this class or any below it.
    Instance(Class),
    Literal(Path),
    Descriptor(Method),
    Super(Method),
}

pub type Meanings = SmallVec<[Meaning; 2]>;

/// One lookup of a member, through the re-exports and aliases that it leads to.
#[derive(Default)]
pub struct Following {
    /// The members that are being followed, so that a cycle ends.
    path: Vec<(Method, Symbol)>,
    /// Those that have been, and after how many hops. Re-exports that branch and meet again have very many paths.
    done: FxHashMap<(Method, Symbol), (usize, Meanings)>,
}

pub struct Resolver<'a> {
    pub context: Context<'a>,
    pub index: &'a Index,
    pub hierarchy: &'a Hierarchy,
    pub paths: &'a mut Paths,
    pub searches: &'a mut Searches,
    pub descriptors: &'a mut Descriptors,
    /// What was looked up, if the graph is kept for edits.
    pub keys: Option<Vec<Key>>,
    pub trail: &'a mut Option<Vec<Hop>>,
    /// What the meanings found since it was last reset rest on.
    pub basis: Basis,
    pub budget: &'a Budget,
    pub following: Following,
    /// In an annotation or a base. Those follow aliases, and never ask the hierarchy.
    pub is_type: bool,
}

impl<'a> Resolver<'a> {
    pub fn read(&mut self, key: Key) {
        self.keys.iter_mut().for_each(|keys| keys.push(key));
    }

    #[inline]
    pub fn note(&mut self, hop: impl FnOnce() -> Hop) {
        if let Some(trail) = self.trail {
            trail.push(hop());
        }
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.context.profile.has(feature)
    }

    pub fn header(&mut self, method: Method) -> &'a Header {
        self.read(Key::Header(method));
        &self.index.methods[method].outline.header
    }

    /// Never empty. `within` is the method in whose text the reference stands.
    pub fn meanings(&mut self, within: Method, reference: &Reference) -> Meanings {
        let mut found = match *reference {
            _ if self.budget.is_exceeded() => Meanings::new(),
            Reference::Unknown => Meanings::new(),
            Reference::Function(function, role) => smallvec![Meaning::Function(function, role)],
            Reference::Class(class) => smallvec![Meaning::Class { class, is_exact: true }],
            Reference::Literal(ref name) => smallvec![Meaning::Literal(self.builtin(name))],
            Reference::Import(name) => smallvec![self.import(within, name)],
            Reference::Global(name) => self.variable(within, name),
            Reference::Either(ref options) => options.iter().flat_map(|option| self.meanings(within, option)).collect(),
            Reference::Attribute(ref object, name) => {
                self.each(within, object, |this, object| this.attribute(object, name))
            }
            Reference::Alias(ref inner) | Reference::Generic(ref inner, _) if self.is_type => {
                self.meanings(within, inner)
            }
            _ if self.is_type => Meanings::new(),
            Reference::Alias(_) | Reference::Generic(..) => Meanings::new(),
            Reference::Receiver(class, Receiver::Class) => smallvec![Meaning::Class { class, is_exact: false }],
            Reference::Receiver(class, _) => smallvec![Meaning::Instance(Class::Own(class))],
            Reference::Result(ref callee) => self.each(within, callee, Self::result),
            Reference::Annotated(ref annotation) => self.annotated(within, annotation),
            Reference::Super(ref class) => self.each(within, class, |_, class| match class {
                Meaning::Class { class, .. } => smallvec![Meaning::Super(class)],
                _ => Meanings::new(),
            }),
            Reference::Descriptor(ref made) => self.each(within, made, |_, made| match made {
                Meaning::Instance(Class::Own(class)) => smallvec![Meaning::Descriptor(class)],
                _ => Meanings::new(),
            }),
        };
        self.budget.spend(found.len().max(1));
        if found.len() > 1 {
            let distinct: IndexSet<_, FxBuildHasher> = found.into_iter().collect();
            found = distinct.into_iter().collect();
        }
        if found.is_empty() { smallvec![Meaning::Unknown] } else { found }
    }

    fn each(&mut self, within: Method, inner: &Reference, next: impl Fn(&mut Self, Meaning) -> Meanings) -> Meanings {
        self.meanings(within, inner).into_iter().flat_map(|meaning| next(self, meaning)).collect()
    }

    pub fn builtin(&mut self, name: &str) -> Path {
        let builtins = self.paths.named(BUILTIN);
        match self.context.interner.find(name) {
            Some(name) => self.paths.extend(builtins, name, self.context.interner),
            None => self.paths.join(builtins, name),
        }
    }

    /// What a module or class itself binds to a name.
    pub fn member(&mut self, owner: Method, name: Symbol) -> Meanings {
        match self.index.methods[owner].outline.members.get(&name) {
            Some(Member { reference: Reference::Descriptor(_), .. }) if !self.is_type => self.descriptor(owner, name),
            Some(member) => self.follow((owner, name), &member.reference),
            None => Meanings::new(),
        }
    }

    pub fn may_follow(&self, member: (Method, Symbol)) -> bool {
        self.following.path.len() <= MAX_HOPS && !self.following.path.contains(&member)
    }

    fn follow(&mut self, member: (Method, Symbol), reference: &Reference) -> Meanings {
        if !self.may_follow(member) {
            return Meanings::new();
        }
        let hops = self.following.path.len();
        // With fewer hops behind it, the lookup may get further.
        if let Some((_, found)) = self.following.done.get(&member).filter(|(earlier, _)| *earlier <= hops) {
            return found.clone();
        }
        self.following.path.push(member);
        let found = self.meanings(member.0, reference);
        self.following.path.pop();
        match hops {
            0 => self.following.done.clear(),
            _ => _ = self.following.done.insert(member, (hops, found.clone())),
        }
        self.note(|| Hop::Member(member.0, member.1, found.clone()));
        found
    }

    pub fn attribute(&mut self, object: Meaning, name: Symbol) -> Meanings {
        match object {
            Meaning::Module(module) => self.module_attribute(module, name),
            Meaning::Library(path) if !self.paths.is_builtin(path) => self.without_source(path, name),
            Meaning::Library(class) | Meaning::Literal(class) => smallvec![Meaning::Inherited(class, name)],
            Meaning::Class { class, .. } if self.is_type => {
                self.read(Key::Member(class, name));
                self.member(class, name)
            }
            Meaning::Class { class, .. } | Meaning::Descriptor(class) => {
                self.dispatch(Class::Own(class), name, Search::Overrides)
            }
            Meaning::Instance(class) => self.dispatch(class, name, Search::Overrides),
            Meaning::Super(class) if self.has(Feature::Super) => self.dispatch(Class::Own(class), name, Search::After),
            _ => smallvec![Meaning::Unknown],
        }
    }

    /// The paper's `resolveMethods`.
    pub fn dispatch(&mut self, class: Class, name: Symbol, search: Search) -> Meanings {
        let mut found = Meanings::new();
        let owners = self.search(class, name, search);
        self.budget.spend(owners.len());
        for &owner in &*owners {
            match owner {
                Class::Own(owner) => found.extend(self.member(owner, name)),
                Class::Library(owner) => found.push(Meaning::Inherited(owner, name)),
            }
        }
        // An annotation of a field also holds where other classes assign it.
        if found.iter().any(|meaning| matches!(meaning, Meaning::Instance(_))) {
            found.retain(|meaning| *meaning != Meaning::Unknown);
        }
        self.note(|| Hop::Dispatch(class, name, search, found.clone()));
        found
    }

    pub fn search(&mut self, class: Class, name: Symbol, search: Search) -> Rc<[Class]> {
        self.read(Key::Lineage(class));
        self.read(Key::Dispatch(class, name));
        let sought =
            Sought { name, index: self.index, hierarchy: self.hierarchy, paths: self.paths, budget: self.budget };
        self.searches.owners(&sought, class, search)
    }

    pub fn looks_like_class(&self, path: Path) -> bool {
        self.paths.split(path).1.trim_start_matches('_').starts_with(char::is_uppercase)
    }

    fn result(&mut self, callee: Meaning) -> Meanings {
        match callee {
            Meaning::Class { class, .. } => smallvec![Meaning::Instance(Class::Own(class))],
            Meaning::Function(function, Role::Plain) => {
                let returns = &self.header(function).returns;
                self.meanings(function, returns)
            }
            Meaning::Library(path) => match self.paths.split(path) {
                (BUILTIN, "str" | "list" | "dict" | "set" | "tuple") => smallvec![Meaning::Literal(path)],
                _ if self.has(Feature::LibraryObjects) && self.looks_like_class(path) => {
                    smallvec![Meaning::Instance(Class::Library(path))]
                }
                _ => smallvec![Meaning::Unknown],
            },
            _ => smallvec![Meaning::Unknown],
        }
    }

    /// What a base or a name in an annotation means.
    pub fn types(&mut self, within: Method, reference: &Reference) -> Meanings {
        // A member means something else as a type.
        let outer = (std::mem::replace(&mut self.is_type, true), std::mem::take(&mut self.following.done));
        let found = self.meanings(within, reference);
        (self.is_type, self.following.done) = outer;
        found
    }

    fn annotated(&mut self, within: Method, annotation: &Reference) -> Meanings {
        let found = self.values_of(within, annotation);
        if found.iter().any(|&meaning| meaning != Meaning::Unknown) {
            self.basis = self.basis.max(Basis::Annotation);
            self.note(|| Hop::Annotated(found.clone()));
        }
        found
    }

    fn values_of(&mut self, within: Method, annotation: &Reference) -> Meanings {
        let arguments = match annotation {
            Reference::Either(options) => {
                return options.iter().flat_map(|option| self.values_of(within, option)).collect();
            }
            Reference::Generic(_, arguments) => &arguments[..],
            _ => &[],
        };
        let mut found = Meanings::new();
        for named in self.types(within, annotation) {
            match named {
                Meaning::Class { class, .. } if !self.is_protocol(class) => {
                    found.push(Meaning::Instance(Class::Own(class)))
                }
                Meaning::Library(path) => match (self.paths.split(path), arguments) {
                    ((_, "Optional" | "Union"), [_, ..]) => {
                        found.extend(arguments.iter().flat_map(|part| self.values_of(within, part)))
                    }
                    ((_, "Annotated" | "ClassVar" | "Final"), [inner, ..]) => {
                        found.extend(self.values_of(within, inner))
                    }
                    ((_, "type" | "Type"), [inner]) => {
                        found.extend(self.values_of(within, inner).into_iter().map(|value| match value {
                            Meaning::Instance(Class::Own(class)) => Meaning::Class { class, is_exact: false },
                            _ => Meaning::Unknown,
                        }))
                    }
                    ((BUILTIN, "object" | "type"), _) => found.push(Meaning::Unknown),
                    ((module, _), _) if ABSTRACT_MODULES.contains(&module) => found.push(Meaning::Unknown),
                    _ => found.push(Meaning::Instance(Class::Library(path))),
                },
                _ => found.push(Meaning::Unknown),
            }
        }
        found
    }

    /// A class fits a protocol without inheriting from it.
    fn is_protocol(&mut self, class: Method) -> bool {
        self.read(Key::Lineage(Class::Own(class)));
        let is_marker = |base: &Class| matches!(*base, Class::Library(path) if self.paths.split(path).1 == "Protocol");
        self.budget.count(self.hierarchy.bases(Class::Own(class)).iter()).any(is_marker)
    }
}
