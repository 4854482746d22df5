//! The upper bound: all that may run, going by names alone. It follows no values, so no limit cuts it short.
//!
//! ```text
//! import shapes                  `shapes` is loaded, and its body runs
//! shapes.Square().area()         `Square` is used; each `area` of a class in use may run
//! getattr(x, "on_" + event)      so may each function whose name starts with `on_`
//! ```
//!
//! - A **unit** is a module body, a class body or a `def`. Once it may run, all that it mentions counts.
//! - A **path**, such as `shapes.Square`, is followed through the definitions and imports that bind its names.
//! - A class is **in use** once it is named or handed over, and a module once it is a value and not just a part of a
//!   path. Their members then wait for an **attribute** of that name to be mentioned anywhere.
//! - A **word** is a name in a string. It also finds the members of a module that is merely loaded.
//! - A **pick** is a `getattr` or a `dir`, which takes every member that fits from some classes or modules.
//! - A **cause** says which mention let a unit in. Followed back, causes end in code that the graph has reached.

mod classes;
mod exports;
mod files;
mod members;
mod modules;
mod mutators;
mod narrowing;
mod paths;
mod shelf;
mod strings;
mod waiting;

use std::collections::VecDeque;

use callscope_ir::mentions::{Mention, Text};
use callscope_ir::{ScopeKind, Span};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::exports::exported_names;
pub(crate) use self::narrowing::Narrowing;
pub(crate) use self::shelf::{Kind, ModuleId, Shelf, UnitId, top};

/// How many causes of a unit or a name are kept, to be shown.
const CAUSES_KEPT: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum How {
    Start,
    Imported,
    Defined,
    Named,
    /// A word or a pattern in a string.
    Spelled(Text),
    Picked,
    Scanned,
    Decorated,
    /// A special method of a class in use.
    Implicit,
    /// A base, a metaclass or `__subclasses__` may get hold of a class.
    Derived,
    /// By the name of a template, or of a file of settings or metadata.
    InFile(Text),
    /// By the name of code without source.
    Library(Text),
    /// By the name of a file that was not read whole.
    Unread(Text),
}

/// That a unit may run, or that a class is in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fact {
    Runs(UnitId),
    InUse(UnitId),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cause {
    pub how: How,
    /// The span lies in its module.
    pub by: Option<Fact>,
    pub span: Span,
}

impl Fact {
    pub fn unit(self) -> UnitId {
        let (Self::Runs(unit) | Self::InUse(unit)) = self;
        unit
    }
}

impl Cause {
    const START: Self = Self::outside(How::Start);

    /// One that lies in no code at hand.
    pub const fn outside(how: How) -> Self {
        Self { how, by: None, span: Span { start: 0, end: 0 } }
    }

    fn but(&self, how: How) -> Self {
        Self { how, ..self.clone() }
    }
}

fn keep(causes: &mut Vec<Cause>, cause: &Cause) {
    if causes.len() < CAUSES_KEPT && causes.iter().all(|known| known.by != cause.by) {
        causes.push(cause.clone());
    }
}

pub(crate) struct Closure<'a> {
    pub shelf: Shelf<'a>,
    /// The first cause of a fact was there before it.
    facts: FxHashMap<Fact, Vec<Cause>>,
    /// In the order in which they were found.
    found: Vec<Fact>,
    pending: VecDeque<Fact>,
    members: members::Members,
    classes: classes::Classes,
    modules: modules::Modules,
    mutators: mutators::Mutators,
    narrowing: Option<Narrowing>,
    files: files::Files,
    /// The paths that end in code without source, such as `os.system` and `eval`, by their last name.
    outside: FxHashMap<Text, Vec<Cause>>,
    /// What may have run before the starts did.
    earlier: Earlier,
}

#[derive(Default)]
struct Earlier {
    loaded: FxHashSet<ModuleId>,
    /// Taken over once some code uses a variable, through which it may get what they left behind.
    facts: Vec<Fact>,
    is_needed: bool,
}

impl<'a> Closure<'a> {
    /// The modules of the starts are loaded too.
    pub fn new(shelf: Shelf<'a>, starts: &[UnitId], narrowing: Option<Narrowing>) -> Self {
        let mut closure = Self { narrowing, ..Self::empty(shelf) };
        closure.start(starts);
        starts.iter().for_each(|start| closure.load(start.module, &Cause::START));
        closure.read_surroundings();
        closure.finish()
    }

    pub fn and_from(mut self, starts: &[UnitId]) -> Self {
        self.start(starts);
        starts.iter().for_each(|start| self.load(start.module, &Cause::START));
        self.finish()
    }

    /// The classes among these are in use, where a start only runs its body.
    pub fn using(mut self, units: &[UnitId]) -> Self {
        let classes = Vec::from_iter(units.iter().filter(|&&unit| self.shelf.unit(unit).kind == ScopeKind::Class));
        classes.into_iter().for_each(|&class| self.add(Fact::InUse(class), &Cause::START));
        self.finish()
    }

    /// What may run during a call of these starts, at any time in a run of the whole.
    pub fn during(self, starts: &[UnitId]) -> Self {
        let Self { shelf, found, .. } = self;
        let mut closure = Self::empty(shelf);
        for unit in found.iter().map(|fact| fact.unit()).filter(|unit| unit.is_body()) {
            closure.earlier.loaded.insert(unit.module);
            closure.offer_to_words(unit);
        }
        closure.earlier.facts = found;
        closure.start(starts);
        closure.finish()
    }

    fn empty(shelf: Shelf<'a>) -> Self {
        Self {
            shelf,
            facts: FxHashMap::default(),
            found: Vec::new(),
            pending: VecDeque::new(),
            members: Default::default(),
            classes: Default::default(),
            modules: Default::default(),
            mutators: Default::default(),
            narrowing: None,
            files: Default::default(),
            outside: FxHashMap::default(),
            earlier: Earlier::default(),
        }
    }

    fn start(&mut self, starts: &[UnitId]) {
        starts.iter().for_each(|&start| self.add(Fact::Runs(start), &Cause::START));
    }

    fn finish(mut self) -> Self {
        loop {
            if let Some(fact) = self.pending.pop_front() {
                match fact {
                    Fact::Runs(unit) => self.run(unit),
                    Fact::InUse(owner) => self.put_in_use(owner),
                }
            } else if let Some((owner, name, cause)) = self.members.due.pop_front() {
                self.take_member(owner, &name, &cause);
            } else if let Some((text, cause)) = self.files.due.pop_front() {
                self.hear(&text, &cause);
            } else if self.earlier.is_needed && !self.earlier.facts.is_empty() {
                self.take_over();
            } else if !self.release_mutators() {
                return self;
            }
        }
    }

    fn add(&mut self, fact: Fact, cause: &Cause) {
        let causes = self.facts.entry(fact).or_insert_with(|| {
            self.pending.push_back(fact);
            self.found.push(fact);
            Vec::new()
        });
        if cause.by != Some(fact) {
            keep(causes, cause);
        }
    }

    fn run(&mut self, id: UnitId) {
        let mentions = self.shelf.mentions(id.module);
        let unit = &mentions.units[id.index];
        let here = |how, span| Cause { how, by: Some(Fact::Runs(id)), span };
        if mentions.is_damaged {
            self.read_damaged(id.module, &here(How::Named, Span::default()));
        }
        let class = unit.parent.filter(|&parent| mentions.units[parent].kind == ScopeKind::Class);
        match (unit.kind, class) {
            (ScopeKind::Module, _) => self.enter_module(id, &here(How::Implicit, Span::default())),
            (ScopeKind::Function, Some(class)) => self.add(Fact::InUse(id.beside(class)), &here(How::Named, unit.span)),
            _ => {}
        }
        unit.mentions.iter().for_each(|(mention, span)| self.mention(id, mention, &here(How::Named, *span)));
    }

    fn mention(&mut self, by: UnitId, mention: &Mention, cause: &Cause) {
        match mention {
            Mention::Import(module, name) => self.import(by.module, module, name.as_deref(), &cause.but(How::Imported)),
            Mention::Definition(index) => {
                if self.shelf.unit(by.beside(*index)).kind == ScopeKind::Class {
                    self.add(Fact::Runs(by.beside(*index)), &cause.but(How::Defined));
                }
                self.define(by.beside(*index), cause)
            }
            Mention::Path { path, .. } => self.name_path(by, path, cause),
            Mention::Attribute { name, .. } => {
                self.earlier.is_needed = true;
                self.name_attribute(name, cause)
            }
            Mention::Store(name) => self.store(by, name, cause),
            Mention::Text(text) => self.hear(text, &cause.but(How::Spelled(text.clone()))),
            Mention::Members { of, pattern, purpose } => self.pick(by, of, pattern, *purpose, cause),
            Mention::Subclasses(of) => self.take_subclasses(by, of, &cause.but(How::Derived)),
            Mention::Submodules(of) => self.scan(by, of, &cause.but(How::Scanned)),
            Mention::AnyModule => self.import_anything(by.module, &cause.but(How::Scanned)),
        }
    }

    /// What earlier code has called is over. What it has made, stored or registered is still there.
    fn take_over(&mut self) {
        self.read_surroundings();
        for fact in std::mem::take(&mut self.earlier.facts) {
            let id = fact.unit();
            let mentions = self.shelf.mentions(id.module);
            let here = |span| Cause { how: How::Named, by: Some(Fact::Runs(id)), span };
            if fact == Fact::InUse(id) {
                self.add(fact, &Cause::START);
                continue;
            }
            for (mention, span) in &mentions.units[id.index].mentions {
                match mention {
                    Mention::Import(module, _) => self.note_absent(id.module, module, &here(*span)),
                    Mention::Definition(index) => self.define(id.beside(*index), &here(*span)),
                    Mention::Path { is_called: true, .. } | Mention::Attribute { is_called: true, .. } => {}
                    Mention::Submodules(_) | Mention::AnyModule => {}
                    _ => self.mention(id, mention, &here(*span)),
                }
            }
        }
    }

    /// Empty if the fact does not hold.
    pub fn causes(&self, fact: Fact) -> &[Cause] {
        self.facts.get(&fact).map_or(&[], Vec::as_slice)
    }

    pub fn is_loaded(&self, module: ModuleId) -> bool {
        self.facts.contains_key(&Fact::Runs(UnitId::body(module))) || self.earlier.loaded.contains(&module)
    }

    /// Where a name without source is mentioned.
    pub fn mentions_of(&self, name: &str) -> impl Iterator<Item = &Cause> {
        self.outside.get(name).into_iter().flatten().chain(self.members.attributes.causes_of(name))
    }
}
