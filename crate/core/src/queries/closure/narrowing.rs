//! The closure for `unused`. One `getattr(thing, name)` anywhere may find any member, and then nothing is ever unused.
//! So here, a name that is wholly computed is taken to be spelled somewhere, unless it is plain what it picks from, or
//! the call graph has no callee for what it picks.

use callscope_ir::ScopeKind;
use callscope_ir::mentions::{HOLE, Mention, Purpose, Subject};
use rustc_hash::FxHashSet;

use super::members::Within;
use super::paths::Meaning;
use super::{Cause, Closure, Fact, How, UnitId};

pub(crate) struct Narrowing {
    /// The functions with a call that neither names its callee nor has one in the graph.
    pub in_the_dark: FxHashSet<UnitId>,
    /// Each function with a class whose method it calls without naming it. Other names may find that class's others.
    pub receivers: FxHashSet<(UnitId, UnitId)>,
}

impl Closure<'_> {
    /// Returns whether it has dealt with a pick.
    pub(super) fn pick_narrowly(
        &mut self,
        by: UnitId,
        subject: &Subject,
        of: &Meaning,
        purpose: Purpose,
        cause: &Cause,
    ) -> bool {
        let Some(Narrowing { in_the_dark, receivers }) = &self.narrowing else { return false };
        let is_plain = matches!(of, Meaning::Definition(_) | Meaning::Module(_) | Meaning::Outside(_));
        let mut may_call = match purpose {
            Purpose::Data | Purpose::Names => false,
            Purpose::Dictionary => is_plain && self.shelf.is_own(by.module),
            Purpose::Fetch => is_plain,
            Purpose::Call => is_plain || in_the_dark.contains(&by),
            Purpose::Listing => true,
        };
        if matches!(purpose, Purpose::Call | Purpose::Listing) && !is_plain && self.shelf.is_own(by.module) {
            let receivers = Vec::from_iter(receivers.iter().filter(|it| it.0 == by).map(|&(_, class)| class));
            if let Some(classes) = self.classes_held_by(subject).or((!may_call).then_some(receivers)) {
                classes.into_iter().for_each(|it| self.add_pick(Within::Family(it), &HOLE.to_string(), false, cause));
                may_call = false;
            }
        }
        if !may_call && self.shelf.is_own(by.module) {
            self.add_pick(Within::Properties, &HOLE.to_string(), false, cause);
            if matches!(purpose, Purpose::Call | Purpose::Fetch) {
                self.add_pick(Within::Classes(by.module), &HOLE.to_string(), false, cause);
            }
        }
        !may_call
    }

    /// For `x.name`, if the application puts nothing under that name but new objects of its classes. One that it
    /// never assigns holds something of a library.
    fn classes_held_by(&mut self, subject: &Subject) -> Option<Vec<UnitId>> {
        let Subject::Path(path) = subject else { return None };
        let (attribute, mut classes) = (path[1..].last()?, Vec::new());
        for module in self.shelf.own_modules() {
            for (index, unit) in self.shelf.mentions(module).units.iter().enumerate() {
                let stores =
                    unit.mentions.iter().filter(|(it, _)| matches!(it, Mention::Store(name) if name == attribute));
                let makers = Vec::from_iter(unit.made.iter().filter(|(name, _)| name == attribute));
                if stores.count() > makers.len()
                    || (unit.kind != ScopeKind::Function && unit.bindings.contains_key(attribute))
                {
                    return None;
                }
                for meaning in
                    Vec::from_iter(makers.into_iter().flat_map(|(_, it)| self.meanings(UnitId { module, index }, it)))
                {
                    let Meaning::Definition(class) = meaning else { return None };
                    classes.push(Some(class).filter(|&class| self.shelf.unit(class).kind == ScopeKind::Class)?);
                }
            }
        }
        Some(classes)
    }

    /// That a string has the name of a module does not hand all of it over.
    pub(super) fn is_only_spelled(&self, owner: UnitId) -> bool {
        let is_value =
            |cause: &Cause| matches!(cause.how, How::Named | How::Start) && !matches!(cause.by, Some(Fact::InUse(_)));
        self.narrowing.is_some() && owner.is_body() && !self.causes(Fact::InUse(owner)).iter().any(is_value)
    }

    pub(super) fn take_properties(&mut self, owner: UnitId, cause: &Cause) {
        let mentions = self.shelf.mentions(owner.module);
        let members = mentions.units.iter().filter(|unit| unit.parent == Some(owner.index));
        for property in members.filter(|unit| unit.is_property && unit.kind == ScopeKind::Function) {
            self.members.due.push_back((owner, property.name.clone(), cause.clone()));
        }
    }
}
