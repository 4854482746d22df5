//! Following a path through the definitions and imports that bind its names.

use callscope_ir::ScopeKind;
use callscope_ir::mentions::{Binding, Text};
use rustc_hash::FxHashSet;

use super::{Cause, Closure, Fact, ModuleId, UnitId, keep};

/// What a name may stand for.
#[derive(Clone, PartialEq)]
pub(super) enum Meaning {
    Definition(UnitId),
    Module(ModuleId),
    /// Something in a module without source, by its dotted name. A built-in has no dot.
    Outside(Text),
    /// A member that its module does not bind, and so must get by some trick.
    Unbound(Text),
    /// Whatever was put in a variable, which has been named where that was done.
    Value,
}

/// Names to look up, each among the bindings of a unit.
type Lookups = Vec<(UnitId, Text)>;

impl Closure<'_> {
    pub(super) fn name_path(&mut self, by: UnitId, path: &[Text], cause: &Cause) {
        let mut meanings = self.variable(by, &path[0]);
        for name in &path[1..] {
            let mut next = Vec::new();
            for meaning in meanings {
                match meaning {
                    Meaning::Module(module) => {
                        self.need(module, cause);
                        next.extend(self.member(UnitId::body(module), name));
                        self.pass_through(module, name, cause);
                    }
                    _ => {
                        self.take(meaning, cause);
                        self.name_attribute(name, cause);
                        next.push(Meaning::Value);
                    }
                }
            }
            next.dedup();
            meanings = next;
        }
        meanings.into_iter().for_each(|meaning| self.take(meaning, cause));
    }

    /// What a path stands for, without naming it.
    pub(super) fn meanings(&mut self, by: UnitId, path: &[Text]) -> Vec<Meaning> {
        let first = self.variable(by, &path[0]);
        self.follow(first, &path[1..])
    }

    fn follow(&mut self, mut meanings: Vec<Meaning>, attributes: &[Text]) -> Vec<Meaning> {
        for name in attributes {
            let step = |meaning| match meaning {
                Meaning::Module(module) => self.member(UnitId::body(module), name),
                Meaning::Definition(class) if self.shelf.unit(class).bindings.contains_key(name) => {
                    self.member(class, name)
                }
                Meaning::Outside(outer) => vec![Meaning::Outside(format!("{outer}.{name}").into())],
                _ => vec![Meaning::Value],
            };
            meanings = meanings.into_iter().flat_map(step).collect();
        }
        meanings
    }

    /// The units that a library's dotted name stands for. A class stands for its methods.
    pub fn units_named(&mut self, name: &str) -> Vec<UnitId> {
        let path = Vec::from_iter(name.split('.').map(Text::from));
        let Some(package) = self.shelf.installed(&path[0]) else { return Vec::new() };
        let mut units = Vec::new();
        for meaning in self.follow(vec![Meaning::Module(package)], &path[1..]) {
            match meaning {
                Meaning::Definition(unit) => {
                    let all = &self.shelf.mentions(unit.module).units;
                    let inner = (0..all.len())
                        .filter(|&at| all[at].parent == Some(unit.index) && all[unit.index].kind == ScopeKind::Class);
                    let inner = Vec::from_iter(inner.map(|at| unit.beside(at)));
                    units.extend(if inner.is_empty() { vec![unit] } else { inner });
                }
                Meaning::Module(module) => {
                    units.extend(self.shelf.mentions(module).units.first().map(|_| UnitId::body(module)))
                }
                _ => return Vec::new(),
            }
        }
        units
    }

    pub(super) fn take_member(&mut self, owner: UnitId, name: &Text, cause: &Cause) {
        self.member(owner, name).into_iter().for_each(|meaning| self.take(meaning, cause));
    }

    /// Running code has got hold of something, and may do anything with it.
    fn take(&mut self, meaning: Meaning, cause: &Cause) {
        match meaning {
            Meaning::Definition(unit) if self.hold_mutator(unit, cause) => {}
            Meaning::Definition(unit) => {
                self.need(unit.module, cause);
                let is_class = self.shelf.unit(unit).kind == ScopeKind::Class;
                self.add(if is_class { Fact::InUse(unit) } else { Fact::Runs(unit) }, cause)
            }
            Meaning::Module(module) => {
                self.need(module, cause);
                self.add(Fact::InUse(UnitId::body(module)), cause)
            }
            Meaning::Outside(path) => {
                self.earlier.is_needed |= path.contains('.');
                keep(self.outside.entry(path.rsplit('.').next().unwrap_or_default().into()).or_default(), cause)
            }
            Meaning::Unbound(name) => {
                self.earlier.is_needed = true;
                self.name_word(&name, cause)
            }
            Meaning::Value => self.earlier.is_needed = true,
        }
    }

    /// A bare name may be bound by any scope around it, up to one that has it as a parameter.
    fn variable(&mut self, by: UnitId, name: &Text) -> Vec<Meaning> {
        let mentions = self.shelf.mentions(by.module);
        let mut lookups = Lookups::new();
        for index in std::iter::successors(Some(by.index), |&index| mentions.units[index].parent) {
            let unit = &mentions.units[index];
            if index == by.index || unit.kind != ScopeKind::Class {
                lookups.push((by.beside(index), name.clone()));
                if unit.bindings.get(name).is_some_and(|bindings| bindings.contains(&Binding::Parameter)) {
                    break;
                }
            }
        }
        let mut meanings = self.look_up(lookups);
        if &**name == "__all__" {
            meanings.extend(mentions.exported.iter().cloned().map(Meaning::Unbound));
        }
        if meanings.is_empty() { vec![Meaning::Outside(name.clone())] } else { meanings }
    }

    pub(super) fn member(&mut self, owner: UnitId, name: &Text) -> Vec<Meaning> {
        let mut meanings = self.look_up(vec![(owner, name.clone())]);
        meanings.extend(self.submodule(owner, name));
        if meanings.is_empty() { vec![self.unbound(owner.module, name)] } else { meanings }
    }

    fn submodule(&mut self, owner: UnitId, name: &str) -> Option<Meaning> {
        self.shelf.child(owner.module, name).filter(|_| owner.is_body()).map(Meaning::Module)
    }

    fn unbound(&self, module: ModuleId, name: &Text) -> Meaning {
        match self.shelf.modules[module].kind {
            super::Kind::Compiled => Meaning::Outside(format!("{}.{name}", self.shelf.name(module)).into()),
            _ => Meaning::Unbound(name.clone()),
        }
    }

    fn look_up(&mut self, mut lookups: Lookups) -> Vec<Meaning> {
        let (mut meanings, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some((owner, name)) = lookups.pop() {
            let mentions = self.shelf.mentions(owner.module);
            let unit = &mentions.units[owner.index];
            let bindings = unit.bindings.get(&name).map_or(&[][..], Vec::as_slice);
            let imports = bindings.iter().any(|binding| matches!(binding, Binding::Member(..)));
            if (imports || !unit.stars.is_empty()) && !seen.insert((owner, name.clone())) {
                continue;
            }
            for binding in bindings {
                match binding {
                    Binding::Definition(index) => meanings.push(Meaning::Definition(owner.beside(*index))),
                    Binding::Module(module) => {
                        let found = self.imported(owner.module, module);
                        meanings.extend(found.iter().copied().map(Meaning::Module));
                        // As with `os.path`, a package may put anything under a submodule's name.
                        match module.rsplit_once('.').filter(|_| found.is_empty()) {
                            Some((package, last)) => {
                                self.from(owner, package, &last.into(), &mut lookups, &mut meanings)
                            }
                            None if found.is_empty() => meanings.push(Meaning::Outside(format!("{module}.").into())),
                            None => {}
                        }
                    }
                    Binding::Member(module, taken) => self.from(owner, module, taken, &mut lookups, &mut meanings),
                    Binding::Parameter | Binding::Value => meanings.push(Meaning::Value),
                }
            }
            for star in &unit.stars {
                let sources = self.imported(owner.module, star);
                if sources.is_empty() && bindings.is_empty() {
                    meanings.push(Meaning::Outside(format!("{star}.{name}").into()));
                }
                for source in sources.into_iter().map(UnitId::body) {
                    meanings.extend(self.submodule(source, &name));
                    lookups.push((source, name.clone()));
                }
            }
        }
        meanings
    }

    /// `from module import name`
    fn from(&mut self, by: UnitId, module: &str, name: &Text, lookups: &mut Lookups, meanings: &mut Vec<Meaning>) {
        let sources = self.imported(by.module, module);
        let submodules = self.submodules_imported(by.module, module, name);
        meanings.extend(submodules.iter().copied().map(Meaning::Module));
        if sources.is_empty() && submodules.is_empty() {
            // It may be an alias that a package with source has made, as `six.moves` is.
            let is_alias = !self.imported(by.module, super::shelf::top(module)).is_empty();
            let outside = || Meaning::Outside(format!("{module}.{name}").into());
            meanings.push(if is_alias { Meaning::Unbound(name.clone()) } else { outside() });
        }
        for source in sources {
            let is_bound = self.shelf.mentions(source).units[0].bindings.contains_key(name);
            if !is_bound && submodules.is_empty() && self.shelf.mentions(source).units[0].stars.is_empty() {
                meanings.push(self.unbound(source, name));
            } else if !is_bound && self.shelf.mentions(source).has_importer {
                meanings.push(Meaning::Unbound(name.clone()));
            }
            lookups.push((UnitId::body(source), name.clone()));
        }
    }

    /// `module.name` may also get what the module exports, or what is put in its place.
    fn pass_through(&mut self, module: ModuleId, name: &Text, cause: &Cause) {
        if &**name == "__all__" {
            self.shelf.mentions(module).exported.iter().for_each(|exported| self.name_word(exported, cause));
        }
    }
}
