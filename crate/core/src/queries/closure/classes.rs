//! What definitions hand over, and what comes with a class.

use std::rc::Rc;

use callscope_ir::ScopeKind;
use callscope_ir::mentions::{HOLE, Subject, Text};
use rustc_hash::FxHashMap;

use super::members::Within;
use super::paths::Meaning;
use super::shelf::top;
use super::waiting::Audience;
use super::{Cause, Closure, Fact, How, ModuleId, UnitId};

/// Their classes neither keep a list of their heirs nor call methods that they do not document as a protocol.
const TYPING_MODULES: &[&str] = &["_typing", "abc", "typing", "typing_extensions"];

#[derive(Default)]
pub(super) struct Classes {
    lineages: FxHashMap<UnitId, Rc<Lineage>>,
    defined: Vec<UnitId>,
    /// Where `__subclasses__` is asked.
    wanted: Vec<(Within, Cause)>,
}

/// A class and all of its bases.
#[derive(Default)]
pub(super) struct Lineage {
    pub classes: Vec<UnitId>,
    /// A base without source, other than a built-in.
    outside: Option<Text>,
    has_computed_base: bool,
}

impl Lineage {
    pub fn is_open(&self) -> bool {
        self.outside.is_some() || self.has_computed_base
    }
}

pub(super) fn is_special(name: &str) -> bool {
    name.starts_with("__") && name.ends_with("__")
}

impl Closure<'_> {
    pub(super) fn is_typing(&self, module: ModuleId) -> bool {
        TYPING_MODULES.contains(&self.shelf.name(module))
    }

    pub(super) fn define(&mut self, id: UnitId, cause: &Cause) {
        let unit = self.shelf.unit(id);
        let is_method = unit.parent.is_some_and(|parent| self.shelf.unit(id.beside(parent)).kind == ScopeKind::Class);
        match unit.kind {
            ScopeKind::Class if unit.is_decorated => self.add(Fact::InUse(id), &cause.but(How::Decorated)),
            ScopeKind::Class => self.define_class(id, cause),
            // A library's method waits for its class.
            _ if unit.is_decorated && (!is_method || self.shelf.is_own(id.module)) => {
                self.add(Fact::Runs(id), &cause.but(How::Decorated))
            }
            _ => {}
        }
    }

    fn define_class(&mut self, class: UnitId, cause: &Cause) {
        let lineage = self.lineage(class);
        let sees_heirs = |&base: &UnitId| {
            let unit = self.shelf.unit(base);
            let has_hook = base != class && unit.bindings.contains_key("__init_subclass__");
            (unit.has_metaclass || has_hook) && !self.is_typing(base.module)
        };
        let is_outside = lineage.outside.is_some() && (self.shelf.is_own(class.module) || !self.shelf.is_complete);
        if is_outside || lineage.has_computed_base || lineage.classes.iter().any(sees_heirs) {
            return self.add(Fact::InUse(class), &cause.but(How::Derived));
        }
        // A server or a test client makes a library's objects, and passes them in.
        if !self.shelf.is_own(class.module) && !self.shelf.is_standard(class.module) {
            for name in self.member_names(class).into_iter().filter(|name| !name.starts_with('_')) {
                self.members.attributes.of(&Audience::Everybody).wait(class, &name, &mut self.members.due);
            }
        }
        self.classes.defined.push(class);
        (0..self.classes.wanted.len()).for_each(|wanted| self.offer_heir(wanted, class));
    }

    pub(super) fn use_class(&mut self, class: UnitId, names: &[Text], here: &Cause) {
        let mentions = self.shelf.mentions(class.module);
        let unit = &mentions.units[class.index];
        let around = class.beside(unit.parent.unwrap_or_default());
        unit.bases.iter().flatten().for_each(|base| self.name_path(around, base, here));
        let special = names.iter().filter(|name| is_special(name));
        special.for_each(|name| self.take_member(class, name, &here.but(How::Implicit)));
        for (index, method) in mentions.units.iter().enumerate().skip(class.index) {
            if method.parent == Some(class.index) && method.is_decorated && method.kind == ScopeKind::Function {
                self.add(Fact::Runs(class.beside(index)), &Cause { span: method.span, ..here.but(How::Decorated) });
            }
        }

        let (lineage, is_own) = (self.lineage(class), self.shelf.is_own(class.module));
        let has_own_metaclass = |&base: &UnitId| self.shelf.is_own(base.module) && self.shelf.unit(base).has_metaclass;
        let taker = match &lineage.outside {
            Some(base) if is_own || !self.shelf.is_complete => Some(How::Library(base.clone())),
            _ if is_own && lineage.has_computed_base && !self.shelf.is_complete => Some(How::Derived),
            _ => lineage.classes.iter().any(has_own_metaclass).then_some(How::Derived),
        };
        if let Some(how) = taker {
            let owners = Vec::from_iter(lineage.classes.iter().filter(|base| self.shelf.is_own(base.module) == is_own));
            owners
                .into_iter()
                .for_each(|&base| self.take_fitting(base, &HOLE.to_string(), false, &here.but(how.clone())));
        }
    }

    pub(super) fn take_subclasses(&mut self, by: UnitId, of: &Subject, cause: &Cause) {
        for meaning in self.subjects(by, of) {
            let within = match meaning {
                Meaning::Definition(class) if matches!(of, Subject::Path(_)) => Within::Family(class),
                _ if self.shelf.is_standard(by.module) => continue,
                // `cls` may also be a class whose metaclass has this code.
                _ => Within::Library(by.module),
            };
            if self.classes.wanted.iter().all(|(known, _)| *known != within) {
                self.classes.wanted.push((within, cause.clone()));
                let wanted = self.classes.wanted.len() - 1;
                (0..self.classes.defined.len()).for_each(|at| self.offer_heir(wanted, self.classes.defined[at]));
            }
        }
    }

    fn offer_heir(&mut self, wanted: usize, class: UnitId) {
        let (within, cause) = self.classes.wanted[wanted].clone();
        if !self.shelf.unit(class).bases.is_empty() && self.is_within(class, within) {
            self.add(Fact::InUse(class), &cause);
        }
    }

    /// For a module, or a class whose lineage is known.
    pub(super) fn is_within(&self, owner: UnitId, within: Within) -> bool {
        let is_own = self.shelf.is_own(owner.module);
        match within {
            Within::Family(class) => self.classes.lineages.get(&owner).is_some_and(|lineage| {
                lineage.classes.contains(&class) || (lineage.has_computed_base && is_own && self.narrowing.is_none())
            }),
            Within::Module(module) => owner.module == module,
            Within::Library(module) => is_own || top(self.shelf.name(module)) == top(self.shelf.name(owner.module)),
            Within::Classes(module) => owner.module == module && !owner.is_body(),
            Within::Application | Within::Properties => is_own,
            Within::Everywhere => true,
        }
    }

    pub(super) fn lineage(&mut self, class: UnitId) -> Rc<Lineage> {
        if let Some(known) = self.classes.lineages.get(&class) {
            return known.clone();
        }
        let mut lineage = Lineage { classes: vec![class], ..Lineage::default() };
        for at in 0.. {
            let Some(&heir) = lineage.classes.get(at) else { break };
            let mentions = self.shelf.mentions(heir.module);
            let unit = &mentions.units[heir.index];
            for base in &unit.bases {
                let around = heir.beside(unit.parent.unwrap_or_default());
                for meaning in base.as_ref().map_or(vec![Meaning::Value], |path| self.meanings(around, path)) {
                    match meaning {
                        Meaning::Definition(base) if self.shelf.unit(base).kind == ScopeKind::Class => {
                            lineage.classes.extend(Some(base).filter(|base| !lineage.classes.contains(base)))
                        }
                        Meaning::Outside(name) if !name.contains('.') || TYPING_MODULES.contains(&top(&name)) => {}
                        Meaning::Outside(name) => lineage.outside = Some(name.replace("..", ".").into()),
                        _ if self.is_typing(heir.module) => {}
                        _ => lineage.has_computed_base = true,
                    }
                }
            }
        }
        self.classes.lineages.entry(class).or_insert(Rc::new(lineage)).clone()
    }
}
