//! Members that wait for their name to be mentioned, or to be picked without it.

use std::collections::{BTreeMap, VecDeque};

use callscope_ir::ScopeKind;
use callscope_ir::mentions::{Binding, HOLE, Subject, Text, fits};
use rustc_hash::{FxHashMap, FxHashSet};

use super::paths::Meaning;
use super::{Cause, Closure, Fact, How, ModuleId, UnitId, keep};

/// Names, with the classes and modules that wait for each.
#[derive(Default)]
pub(super) struct Waiting {
    mentioned: FxHashMap<Text, Vec<Cause>>,
    owners: BTreeMap<Text, Vec<UnitId>>,
}

#[derive(Default)]
pub(super) struct Members {
    attributes: Waiting,
    words: Waiting,
    /// Of submodules, which a string must spell whole.
    pub(super) last_names: Waiting,
    patterns: Vec<(Text, Cause)>,
    known_patterns: FxHashSet<Text>,
    picks: Vec<Pick>,
    /// The classes and modules in use.
    owners: Vec<UnitId>,
    /// The members whose turn has come.
    pub(super) due: Due,
}

type Due = VecDeque<(UnitId, Text, Cause)>;

/// Which classes and modules something reflective may be given.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Within {
    /// A class, its heirs, and the bases of them all.
    Family(UnitId),
    /// A module, and the classes in it.
    Module(ModuleId),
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

impl Waiting {
    pub(super) fn mention(&mut self, name: &str, cause: &Cause, due: &mut Due) {
        if let Some(causes) = self.mentioned.get_mut(name) {
            return keep(causes, cause);
        }
        self.mentioned.insert(name.into(), vec![cause.clone()]);
        if let Some((name, owners)) = self.owners.remove_entry(name) {
            due.extend(owners.into_iter().map(|owner| (owner, name.clone(), cause.clone())));
        }
    }

    pub(super) fn wait(&mut self, owner: UnitId, name: &Text, patterns: &[(Text, Cause)], due: &mut Due) {
        let by_pattern = || patterns.iter().find(|(pattern, _)| fits(pattern, name)).map(|(_, cause)| cause);
        match self.mentioned.get(name).map(|causes| &causes[0]).or_else(by_pattern) {
            Some(cause) => due.push_back((owner, name.clone(), cause.clone())),
            None => self.owners.entry(name.clone()).or_default().push(owner),
        }
    }

    fn release(&mut self, pattern: &str, cause: &Cause, due: &mut Due) {
        let start = pattern.split(HOLE).next().unwrap_or_default();
        let names = self.owners.range(Text::from(start)..).map(|(name, _)| name);
        let fitting = names.take_while(|name| name.starts_with(start)).filter(|name| fits(pattern, name));
        Vec::from_iter(fitting.cloned()).iter().for_each(|name| self.mention(name, cause, due));
    }
}

impl Members {
    pub(super) fn causes_of(&self, name: &str) -> impl Iterator<Item = &Cause> {
        self.attributes.mentioned.get(name).into_iter().flatten()
    }
}

impl Closure<'_> {
    pub(super) fn name_attribute(&mut self, name: &str, cause: &Cause) {
        let Members { attributes, due, .. } = &mut self.members;
        attributes.mention(name, cause, due);
        // `_Class__private` is what Python calls `__private`.
        let private = name.strip_prefix('_').and_then(|rest| Some(&rest[rest.find("__").filter(|&at| at > 0)?..]));
        private.into_iter().filter(|name| name.len() > 2).for_each(|name| attributes.mention(name, cause, due));
    }

    pub(super) fn name_word(&mut self, name: &str, cause: &Cause) {
        self.members.words.mention(name, cause, &mut self.members.due);
        self.name_attribute(name, cause);
    }

    pub(super) fn name_pattern(&mut self, pattern: &str, cause: &Cause) {
        let Members { attributes, words, patterns, known_patterns, due, .. } = &mut self.members;
        if known_patterns.insert(pattern.into()) {
            patterns.push((pattern.into(), cause.clone()));
            [attributes, words].into_iter().for_each(|waiting| waiting.release(pattern, cause, due));
        }
    }

    /// The names under which a unit has definitions and imports, in order.
    pub(super) fn member_names(&mut self, owner: UnitId) -> Vec<Text> {
        let mentions = self.shelf.mentions(owner.module);
        let leads_on = |binding: &Binding| !matches!(binding, Binding::Value | Binding::Parameter);
        let bindings = mentions.units[owner.index].bindings.iter().filter(|(_, all)| all.iter().any(leads_on));
        let mut names = Vec::from_iter(bindings.map(|(name, _)| name.clone()));
        names.sort_unstable();
        names
    }

    pub(super) fn offer_to_words(&mut self, body: UnitId) {
        for name in self.member_names(body) {
            let Members { words, patterns, due, .. } = &mut self.members;
            words.wait(body, &name, patterns, due);
        }
    }

    pub(super) fn put_in_use(&mut self, owner: UnitId) {
        let names = self.member_names(owner);
        let here = Cause { how: How::Named, by: Some(Fact::InUse(owner)), span: self.shelf.unit(owner).span };
        match self.shelf.unit(owner).kind {
            ScopeKind::Class => self.use_class(owner, &names, &here),
            _ => self.use_module(owner.module, &here),
        }
        for name in &names {
            let Members { attributes, patterns, due, .. } = &mut self.members;
            attributes.wait(owner, name, patterns, due);
        }
        self.members.owners.push(owner);
        (0..self.members.picks.len()).for_each(|pick| self.apply(pick, owner));
    }

    /// Once a submodule is loaded, it is an attribute of its package.
    pub(super) fn offer_submodule(&mut self, package: ModuleId, name: &Text) {
        let Members { attributes, patterns, due, .. } = &mut self.members;
        attributes.wait(UnitId::body(package), name, patterns, due);
    }

    /// In the application, a computed name may be any that fits. A library is taken to compute only names that some
    /// code spells, unless it is plain what it picks from.
    pub(super) fn pick(&mut self, by: UnitId, of: &Subject, pattern: &Text, is_called: bool, cause: &Cause) {
        let (cause, is_own) = (cause.but(How::Picked), self.shelf.is_own(by.module));
        let is_blind = pattern.chars().all(|letter| letter == HOLE);
        self.earlier.is_needed = true;
        for meaning in self.subjects(by, of) {
            match meaning {
                Meaning::Definition(class) if self.shelf.unit(class).kind == ScopeKind::Class => {
                    if is_own || is_called || !is_blind {
                        self.add_pick(Within::Family(class), pattern, false, &cause)
                    }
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
            || (within == Within::Everywhere && owner.is_body() && !self.shelf.is_own(owner.module))
        {
            return;
        }
        let (pattern, cause) = (pattern.clone(), cause.clone());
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
