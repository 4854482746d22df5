//! Members that wait for their name to be mentioned, or to be picked without it.

use callscope_ir::mentions::{Binding, HOLE, Mention, Purpose, Subject, Text, fits};
use callscope_ir::{Order, ScopeKind};
use callscope_semantics::layout::is_standard;
use rustc_hash::FxHashSet;

use super::classes::is_special;
use super::paths::Meaning;
use super::waiting::{Audience, ByAudience, Due};
use super::{Cause, Closure, Fact, How, ModuleId, UnitId, top};

#[derive(Default)]
pub(super) struct Members {
    pub(super) attributes: ByAudience,
    words: ByAudience,
    /// Of submodules, which a string must spell whole.
    pub(super) last_names: ByAudience,
    listening: FxHashSet<(UnitId, Audience)>,
    picks: Vec<Pick>,
    /// The classes and modules in use.
    owners: Vec<UnitId>,
    pub(super) due: Due,
}

/// Which classes and modules something reflective may be given.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Within {
    /// A class, its heirs, and the bases of them all.
    Family(UnitId),
    /// A module, and the classes in it.
    Module(ModuleId),
    Classes(ModuleId),
    /// Those of the application's classes.
    Properties,
    /// All that is in a module's top-level package, and the application.
    Library(ModuleId),
    Application,
    Everywhere,
}

struct Pick {
    within: Within,
    pattern: Text,
    /// Only names without a leading underscore.
    is_public: bool,
    cause: Cause,
}

impl Closure<'_> {
    /// Those for whom all that a module's code says may be meant.
    pub(super) fn circle_of(&self, cause: &Cause) -> Audience {
        cause.by.map_or(Audience::Everybody, |by| match self.home_of(by.unit().module) {
            Audience::Application => Audience::Everybody,
            home => home,
        })
    }

    fn home_of(&self, module: ModuleId) -> Audience {
        match (self.shelf.is_own(module), self.shelf.is_standard(module)) {
            (true, _) => Audience::Application,
            (_, true) => Audience::Standard,
            _ => Audience::Package(top(self.shelf.name(module)).into()),
        }
    }

    /// The standard library calls a stranger only by a special name, or by one of its standard methods.
    pub(super) fn name_attribute(&mut self, name: &str, cause: &Cause) {
        let to = Some(self.circle_of(cause)).filter(|circle| *circle == Audience::Standard);
        self.name_attribute_to(&to.unwrap_or(Audience::Everybody), name, cause);
    }

    fn name_attribute_to(&mut self, to: &Audience, name: &str, cause: &Cause) {
        let Members { attributes, due, .. } = &mut self.members;
        // `_Class__private` is what Python calls `__private`.
        let private = name.strip_prefix('_').and_then(|rest| Some(&rest[rest.find("__").filter(|&at| at > 0)?..]));
        let names = [name].into_iter().chain(private.filter(|name| name.len() > 2));
        names.for_each(|name| attributes.mention(to, name, cause, due));
    }

    /// A string that is one name.
    pub(super) fn name_word(&mut self, name: &str, cause: &Cause) {
        self.members.words.mention(&self.circle_of(cause), name, cause, &mut self.members.due);
        self.mutators.note_store(name);
        self.name_attribute(name, cause);
    }

    /// A name with holes, or one that is a part of a longer string.
    pub(super) fn name_in_passing(&mut self, name: &str, cause: &Cause) {
        let circle = self.circle_of(cause);
        self.members.words.mention(&circle, name, cause, &mut self.members.due);
        self.mutators.note_store(name);
        self.name_attribute_to(&circle, name, cause);
    }

    /// The audiences that a module belongs to.
    pub(super) fn audiences(&mut self, module: ModuleId) -> Vec<Audience> {
        let mut audiences = vec![Audience::Everybody, self.home_of(module)];
        for (mention, _) in &self.shelf.mentions(module).units[0].mentions {
            let Mention::Import(imported, _) = mention else { continue };
            let package = Audience::Package(top(imported).into());
            if !self.shelf.is_own(module) && !is_standard(top(imported)) && !audiences.contains(&package) {
                audiences.push(package);
            }
        }
        audiences
    }

    /// The names under which a unit has definitions and imports, in order.
    pub(super) fn member_names(&mut self, owner: UnitId) -> Vec<Text> {
        let mentions = self.shelf.mentions(owner.module);
        let leads_on = |binding: &Binding| !matches!(binding, Binding::Value | Binding::Parameter);
        let bindings = mentions.units[owner.index].bindings.iter().filter(|(_, all)| all.iter().any(leads_on));
        let mut names = Vec::from_iter(bindings.map(|(name, _)| name.clone()));
        names.order();
        names
    }

    pub(super) fn offer_to_words(&mut self, body: UnitId) {
        let names = self.member_names(body);
        for audience in self.audiences(body.module) {
            let Members { words, due, .. } = &mut self.members;
            names.iter().for_each(|name| words.of(&audience).wait(body, name, due));
        }
    }

    pub(super) fn put_in_use(&mut self, owner: UnitId) {
        let names = self.member_names(owner);
        let here = Cause { how: How::Named, by: Some(Fact::InUse(owner)), span: self.shelf.unit(owner).span };
        let mut lineage = vec![owner];
        if self.shelf.unit(owner).kind == ScopeKind::Class {
            self.use_class(owner, &names, &here);
            lineage.clone_from(&self.lineage(owner).classes);
        } else {
            self.use_module(owner.module, &here);
        }
        let mut audiences = self.audiences(owner.module);
        let is_hooked = |class: &&UnitId| !self.is_typing(class.module);
        audiences.extend(lineage.iter().filter(is_hooked).map(|class| self.home_of(class.module)));
        // A module, or a class with a base that is not known, may stand in for anything.
        audiences.extend((owner.is_body() || self.lineage(owner).is_open()).then_some(Audience::Standard));
        for (class, audience) in lineage.iter().flat_map(|&class| audiences.iter().map(move |it| (class, it))) {
            if self.members.listening.insert((class, audience.clone())) {
                let (mut names, Members { attributes, due, .. }) = (self.member_names(class), &mut self.members);
                // These have come with the class, so that some other `__init__` is mentioned is not the cause.
                names.retain(|name| class.is_body() || !is_special(name));
                names.iter().for_each(|name| attributes.of(audience).wait(class, name, due));
            }
        }
        self.members.owners.push(owner);
        (0..self.members.picks.len()).for_each(|pick| self.apply(pick, owner));
    }

    /// Once a submodule is loaded, it is an attribute of its package.
    pub(super) fn offer_submodule(&mut self, package: ModuleId, name: &Text) {
        for audience in self.audiences(package) {
            self.members.attributes.of(&audience).wait(UnitId::body(package), name, &mut self.members.due);
        }
    }

    /// In the application, a computed name may be any that fits. A library is taken to compute only names that some
    /// code spells, unless it is plain what it picks from.
    pub(super) fn pick(&mut self, by: UnitId, of: &Subject, pattern: &Text, purpose: Purpose, cause: &Cause) {
        let (cause, is_own) = (cause.but(How::Picked), self.shelf.is_own(by.module));
        let is_blind = pattern.chars().all(|letter| letter == HOLE);
        self.earlier.is_needed = true;
        for meaning in self.subjects(by, of) {
            match meaning {
                _ if !pattern.contains(char::is_alphabetic)
                    && self.pick_narrowly(by, of, &meaning, purpose, &cause) => {}
                Meaning::Definition(class) if self.shelf.unit(class).kind == ScopeKind::Class => {
                    let family = (is_own || purpose.may_call() || !is_blind).then_some(Within::Family(class));
                    family.into_iter().for_each(|family| self.add_pick(family, pattern, false, &cause))
                }
                Meaning::Definition(function) if matches!(of, Subject::Scope(_)) => {
                    self.take_fitting(function, pattern, false, &cause)
                }
                Meaning::Module(module) => self.pick_from_module(module, pattern, &cause),
                Meaning::Outside(_) => {}
                _ if is_own => self.add_pick(Within::Application, pattern, false, &cause),
                _ if !is_blind => self.add_pick(Within::Module(by.module), pattern, false, &cause),
                _ => {}
            }
        }
    }

    pub(super) fn pick_from_module(&mut self, module: ModuleId, pattern: &str, cause: &Cause) {
        let mut modules = vec![module];
        for at in 0.. {
            let Some(&module) = modules.get(at) else { break };
            self.take_fitting(UnitId::body(module), pattern, false, cause);
            for star in &self.shelf.mentions(module).units[0].stars {
                let sources = self.imported(module, star);
                modules.extend(Vec::from_iter(sources.into_iter().filter(|source| !modules.contains(source))));
            }
        }
    }

    pub(super) fn subjects(&mut self, by: UnitId, subject: &Subject) -> Vec<Meaning> {
        match *subject {
            Subject::Path(ref path) => self.meanings(by, path),
            Subject::Scope(0) => vec![Meaning::Module(by.module)],
            Subject::Class(index) | Subject::Scope(index) => vec![Meaning::Definition(by.beside(index))],
            Subject::Unknown => vec![Meaning::Value],
        }
    }

    pub(super) fn add_pick(&mut self, within: Within, pattern: &str, is_public: bool, cause: &Cause) {
        let picks = &mut self.members.picks;
        if !picks.iter().any(|pick| (pick.within, &*pick.pattern, pick.is_public) == (within, pattern, is_public)) {
            picks.push(Pick { within, pattern: pattern.into(), is_public, cause: cause.clone() });
            let pick = picks.len() - 1;
            (0..self.members.owners.len()).for_each(|at| self.apply(pick, self.members.owners[at]));
        }
    }

    fn apply(&mut self, pick: usize, owner: UnitId) {
        let Pick { within, ref pattern, is_public, ref cause } = self.members.picks[pick];
        // What a library's module holds is not handed to anybody just because the module is a value.
        if !self.is_within(owner, within)
            || self.is_only_spelled(owner)
            || (within == Within::Everywhere && owner.is_body() && !self.shelf.is_own(owner.module))
        {
            return;
        }
        let (pattern, cause) = (pattern.clone(), cause.clone());
        if within == Within::Properties {
            return self.take_properties(owner, &cause);
        }
        let owners =
            if matches!(within, Within::Family(_)) { self.lineage(owner).classes.clone() } else { vec![owner] };
        owners.into_iter().for_each(|owner| self.take_fitting(owner, &pattern, is_public, &cause));
    }

    pub(super) fn take_fitting(&mut self, owner: UnitId, pattern: &str, is_public: bool, cause: &Cause) {
        let names = self.member_names(owner).into_iter();
        let fitting = names.filter(|name| fits(pattern, name) && !(is_public && name.starts_with('_')));
        self.members.due.extend(fitting.map(|name| (owner, name, cause.clone())));
    }
}
