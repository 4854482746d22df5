//! From a method's sites to its edges: the paper's `createCG`.

use std::rc::Rc;

use callscope_ir::Symbol;
use callscope_semantics::{Basis, CallKind, Feature, Reason, import_rules};
use serde::{Deserialize, Serialize};

use super::hierarchy::Class;
use super::meanings::{Meaning, Meanings, Resolver};
use super::outline::{Method, Reference, Role};
use super::paths::Path;
use super::readers::Key;
use super::record::Hop;
use super::search::{Namesakes, Search};
use super::sites::{Action, Site};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    Own(Method),
    Library(Path),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Edge {
    pub instruction: u32,
    pub target: Target,
    pub kind: CallKind,
    pub basis: Basis,
    /// If the receiver's class chooses the target: the class that the receiver is declared to have. RTA reads this.
    pub declared: Option<Method>,
}

/// A call of a class. RTA reads these.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Creation {
    pub instruction: u32,
    pub class: Method,
    /// If not, it may be any class below too, as in `cls()`.
    pub is_exact: bool,
}

/// An edge to each function of a name, which rests on that name alone.
#[derive(Serialize, Deserialize)]
pub struct Guess {
    pub instruction: u32,
    pub kind: CallKind,
    pub namesakes: Rc<Namesakes>,
}

/// What leads out of one method.
#[derive(Default, Serialize, Deserialize)]
pub struct Outgoing {
    pub edges: Vec<Edge>,
    pub guesses: Vec<Guess>,
    pub creations: Vec<Creation>,
    /// The bodies of modules and classes that it runs.
    pub links: Vec<Method>,
    /// By instruction.
    pub unresolved: Vec<(u32, Reason)>,
}

impl Outgoing {
    pub fn guessed(&self) -> impl Iterator<Item = Method> {
        self.guesses.iter().flat_map(|guess| guess.namesakes.functions.iter().copied())
    }

    /// Leaves out what is [`Self::guessed`].
    pub fn reached(&self) -> impl Iterator<Item = Method> {
        let callees = self
            .edges
            .iter()
            .filter_map(|edge| if let Target::Own(callee) = edge.target { Some(callee) } else { None });
        callees.chain(self.links.iter().copied())
    }
}

/// The edges grow in `buffer`, which is left empty, and are copied out at their final size.
pub fn create_cg(resolver: &mut Resolver, method: Method, buffer: &mut Vec<Edge>) -> Outgoing {
    let mut out = Outgoing { edges: std::mem::take(buffer), ..Outgoing::default() };
    for site in &resolver.index.methods[method].outline.sites {
        resolver.basis = Basis::Flow;
        resolver.note(|| Hop::Site(method, site.instruction));
        let before = out.edges.len() + out.guesses.len();
        let mut at = At { resolver, method, site, out: &mut out, reason: Some(Reason::NoValue) };
        at.resolve();
        if let (Action::Call(_), Some(reason), true) =
            (&site.action, at.reason, out.edges.len() + out.guesses.len() == before)
        {
            out.unresolved.push((site.instruction, reason));
        }
        if resolver.budget.is_exceeded() {
            break;
        }
    }
    let edges = out.edges.to_vec();
    *buffer = out.edges;
    buffer.clear();
    Outgoing { edges, ..out }
}

/// One site, while it is resolved.
struct At<'a, 'r> {
    resolver: &'a mut Resolver<'r>,
    method: Method,
    site: &'a Site,
    out: &'a mut Outgoing,
    /// Why it may have no callee. None if it needs none, like a class without `__init__`.
    reason: Option<Reason>,
}

impl At<'_, '_> {
    fn resolve(&mut self) {
        let kind = self.site.kind;
        match self.site.action {
            Action::Call(Reference::Attribute(ref object, name))
            | Action::Callback(Reference::Attribute(ref object, name)) => {
                self.for_subjects(object, |this, object| this.call_method(object, name))
            }
            Action::Call(ref callee) | Action::Callback(ref callee) => self.for_subjects(callee, Self::call),
            Action::Raise(ref raised) => self.for_subjects(raised, |this, raised| {
                if matches!(raised, Meaning::Class { .. })
                    || matches!(raised, Meaning::Library(path) if this.resolver.looks_like_class(path))
                {
                    this.call(raised);
                }
            }),
            Action::Special(ref receiver, ref names) => {
                self.for_subjects(receiver, |this, receiver| this.special(receiver, names, kind))
            }
            Action::Access(ref object, name, role) => {
                self.for_subjects(object, |this, object| this.access(object, name, role))
            }
            Action::Import(module, name) => self.import(module, name),
            Action::Create(class) => self.create(class),
        }
    }

    /// Goes on with each thing that the callee or the receiver may be.
    fn for_subjects(&mut self, reference: &Reference, then: impl Fn(&mut Self, Meaning)) {
        let found = self.resolver.meanings(self.method, reference);
        let is_receiver = matches!(self.site.action, Action::Call(Reference::Attribute(..)));
        self.resolver.note(|| Hop::Subjects(found.clone(), is_receiver));
        self.for_each(found, then);
    }

    /// What the edges of one alternative rest on must not pass to the next: their order is that of the modules.
    fn for_each(&mut self, alternatives: Meanings, then: impl Fn(&mut Self, Meaning)) {
        let basis = self.resolver.basis;
        for alternative in alternatives {
            then(self, alternative);
            self.resolver.basis = basis;
        }
    }

    fn edge(&mut self, target: Target, kind: CallKind) {
        self.edge_on(None, target, kind);
    }

    fn edge_on(&mut self, receiver: Option<Meaning>, target: Target, kind: CallKind) {
        self.resolver.budget.spend(1);
        let declared = if let Some(Meaning::Instance(Class::Own(class))) = receiver { Some(class) } else { None };
        let edge = Edge { instruction: self.site.instruction, target, kind, basis: self.resolver.basis, declared };
        self.resolver.note(|| Hop::Edge(edge));
        self.out.edges.push(edge);
    }

    fn fail(&mut self, reason: Reason) {
        self.reason = self.reason.map(|known| known.max(reason));
    }

    /// Edges to the functions among `meanings` that have a role.
    fn functions(&mut self, meanings: &[Meaning], role: Role, kind: CallKind) {
        self.methods(None, meanings, role, kind);
    }

    fn methods(&mut self, receiver: Option<Meaning>, meanings: &[Meaning], role: Role, kind: CallKind) {
        for &meaning in meanings {
            match meaning {
                Meaning::Function(function, own) if own == role => self.edge_on(receiver, Target::Own(function), kind),
                _ => {}
            }
        }
    }

    /// Guesses the functions of a role that any class binds to a name. Members that had to be followed also go
    /// to `then`, whose edges rest on that name alone.
    fn by_name(&mut self, name: Symbol, role: Role, kind: CallKind, then: impl Fn(&mut Self, Meanings)) {
        self.resolver.read(Key::Named(name));
        let namesakes = self.resolver.searches.namesakes(self.resolver.index, name, role, self.resolver.budget);
        self.resolver.budget.spend(namesakes.others.len() + namesakes.functions.len());
        let basis = self.resolver.basis;
        for &owner in &namesakes.others {
            let members = self.resolver.member(owner, name);
            self.resolver.basis = Basis::Name;
            self.functions(&members, role, kind);
            then(self, members);
        }
        if !namesakes.functions.is_empty() {
            self.resolver.note(|| Hop::Guess(namesakes.clone(), kind));
            self.out.guesses.push(Guess { instruction: self.site.instruction, kind, namesakes });
        }
        self.resolver.basis = basis;
    }

    fn call_method(&mut self, object: Meaning, name: Symbol) {
        match object {
            Meaning::Unknown | Meaning::Function(..) | Meaning::Inherited(..) | Meaning::Descriptor(_) => {
                self.fail(Reason::UnknownValue);
                self.by_name(name, Role::Plain, self.site.kind, |_, _| {});
                if self.resolver.has(Feature::BuiltinMethods) && self.site.kind == CallKind::Call {
                    let basis = std::mem::replace(&mut self.resolver.basis, Basis::Name);
                    self.builtin_methods(None, name);
                    self.resolver.basis = basis;
                }
            }
            _ => {
                let callees = self.resolver.attribute(object, name);
                self.for_each(callees, |this, callee| match callee {
                    Meaning::Function(_, Role::Plain) => {
                        this.methods(Some(object), &[callee], Role::Plain, this.site.kind)
                    }
                    _ => this.call(callee),
                })
            }
        }
    }

    /// Of one built-in type, or of all.
    fn builtin_methods(&mut self, class: Option<Path>, name: Symbol) {
        let class = class.map(|class| self.resolver.paths.text(class));
        for method in self.resolver.context.library.builtin_methods(class, name) {
            let method = self.resolver.paths.named(&method);
            self.edge(Target::Library(method), self.site.kind);
        }
    }

    fn call(&mut self, callee: Meaning) {
        let (kind, names) = (self.site.kind, self.resolver.context.library.names());
        match callee {
            Meaning::Function(function, Role::Plain) => self.edge(Target::Own(function), kind),
            Meaning::Class { class, is_exact } => {
                self.construct(class, if is_exact { Search::Exact } else { Search::Overrides })
            }
            // What a built-in calls in a library is not the project's call.
            Meaning::Library(_) | Meaning::Inherited(..) if kind == CallKind::Callback => {}
            Meaning::Library(path) => self.edge(Target::Library(path), kind),
            Meaning::Inherited(class, name) if !self.resolver.paths.is_builtin(class) => {
                self.inherited(class, name, kind)
            }
            Meaning::Inherited(_, name) if self.resolver.context.interner.text(name).starts_with("__") => {
                self.reason = None
            }
            Meaning::Inherited(class, name) if self.resolver.has(Feature::BuiltinMethods) => {
                self.builtin_methods(Some(class), name)
            }
            Meaning::Inherited(..) => self.fail(Reason::LanguageProfile),
            Meaning::Module(_) | Meaning::Literal(_) | Meaning::Super(_) => self.fail(Reason::NotCallable),
            Meaning::Instance(_) if !self.resolver.has(Feature::CallableInstances) => {
                self.fail(Reason::LanguageProfile)
            }
            Meaning::Instance(_) | Meaning::Unknown | Meaning::Function(..) | Meaning::Descriptor(_) => {
                self.fail(Reason::UnknownValue);
                if self.resolver.has(Feature::CallableInstances) {
                    self.special(callee, &[names.call], kind);
                }
            }
        }
    }

    fn inherited(&mut self, class: Path, name: Symbol, kind: CallKind) {
        let path = self.resolver.paths.extend(class, name, self.resolver.context.interner);
        self.edge(Target::Library(path), kind);
    }

    fn construct(&mut self, class: Method, search: Search) {
        let names = self.resolver.context.library.names();
        let kind = if self.site.kind == CallKind::Call { CallKind::Constructor } else { self.site.kind };
        self.reason = None;
        self.out.creations.push(Creation {
            instruction: self.site.instruction,
            class,
            is_exact: search == Search::Exact,
        });
        self.through_metaclass(class, &[names.call], kind);
        let generated = self.resolver.has(Feature::Libraries).then_some(names.post_init);
        for name in [names.new, names.init].into_iter().chain(generated) {
            for found in self.resolver.dispatch(Class::Own(class), name, search) {
                match found {
                    Meaning::Inherited(base, _) if name == names.init && !self.resolver.paths.is_builtin(base) => {
                        self.inherited(base, name, kind)
                    }
                    _ => self.functions(&[found], Role::Plain, kind),
                }
            }
        }
    }

    fn through_metaclass(&mut self, class: Method, methods: &[Symbol], kind: CallKind) {
        if !self.resolver.has(Feature::Metaclasses) {
            return;
        }
        let slot = self.resolver.context.library.names().metaclass_slot;
        for metaclass in self.resolver.dispatch(Class::Own(class), slot, Search::Exact) {
            let Meaning::Class { class: metaclass, .. } = metaclass else { continue };
            for &name in methods {
                let found = self.resolver.dispatch(Class::Own(metaclass), name, Search::Exact);
                self.functions(&found, Role::Plain, kind);
            }
        }
    }

    fn special(&mut self, receiver: Meaning, names: &[Symbol], kind: CallKind) {
        match receiver {
            Meaning::Instance(class) => {
                for &name in names {
                    let found = self.resolver.dispatch(class, name, Search::Overrides);
                    self.methods(Some(receiver), &found, Role::Plain, kind);
                    // Without an override, some receivers go on to the next name.
                    let owners = self.resolver.search(class, name, Search::Exact);
                    if owners.iter().any(|owner| matches!(owner, Class::Own(_))) {
                        break;
                    }
                }
            }
            Meaning::Class { class, .. } => {
                self.through_metaclass(class, names, kind);
                let known = self.resolver.context.library.names();
                if names.first() == Some(&known.getitem) {
                    let found = self.resolver.dispatch(Class::Own(class), known.class_getitem, Search::Exact);
                    self.functions(&found, Role::Plain, kind);
                }
            }
            Meaning::Module(_)
            | Meaning::Literal(_)
            | Meaning::Super(_)
            | Meaning::Library(_)
            | Meaning::Function(_, Role::Plain) => {}
            Meaning::Unknown | Meaning::Inherited(..) | Meaning::Function(..) | Meaning::Descriptor(_) => {
                names.iter().for_each(|&name| self.by_name(name, Role::Plain, kind, |_, _| {}));
            }
        }
    }

    /// Properties and descriptors. `__getattr__` and `__setattr__` need a known class, since they fit every name.
    fn access(&mut self, object: Meaning, name: Symbol, role: Role) {
        let names = self.resolver.context.library.names();
        let (protocol, hook) = match role {
            Role::Setter => (names.set, names.setattr),
            Role::Deleter => (names.delete, names.delattr),
            _ => (names.get, names.getattr),
        };
        let run_descriptors = |this: &mut Self, members: Meanings| {
            this.for_each(members, |this, member| {
                if let Meaning::Descriptor(class) = member {
                    let found = this.resolver.dispatch(Class::Own(class), protocol, Search::Exact);
                    this.functions(&found, Role::Plain, CallKind::Property);
                }
            })
        };
        match object {
            Meaning::Instance(_) | Meaning::Super(_) => {
                let members = self.resolver.attribute(object, name);
                if role != Role::Getter || members.iter().all(|member| matches!(member, Meaning::Inherited(..))) {
                    self.special(object, &[hook], CallKind::Property);
                }
                self.methods(Some(object), &members, role, CallKind::Property);
                run_descriptors(self, members);
            }
            Meaning::Module(_) if role == Role::Getter && self.resolver.attribute(object, name).is_empty() => {
                let found = self.resolver.attribute(object, hook);
                self.functions(&found, Role::Plain, CallKind::Property);
            }
            Meaning::Module(_) | Meaning::Literal(_) | Meaning::Library(_) | Meaning::Class { .. } => {}
            Meaning::Unknown | Meaning::Inherited(..) | Meaning::Function(..) | Meaning::Descriptor(_) => {
                self.by_name(name, role, CallKind::Property, run_descriptors)
            }
        }
    }

    fn import(&mut self, source: Symbol, taken: Option<Symbol>) {
        let importer = self.resolver.index.methods[self.method].module;
        let source = self.resolver.context.interner.text(source);
        self.out.links.extend(import_rules::bodies_imported(self.resolver, importer, source, taken));
    }

    fn create(&mut self, class: Method) {
        let names = self.resolver.context.library.names();
        self.out.links.push(class);
        self.through_metaclass(class, &[names.prepare, names.new, names.init], CallKind::Constructor);
        if self.resolver.has(Feature::Metaclasses) {
            let hooks = self.resolver.dispatch(Class::Own(class), names.init_subclass, Search::After);
            self.functions(&hooks, Role::Plain, CallKind::Constructor);
        }
    }
}
