//! A property's setter and deleter, which reading the property does not run.

use callscope_ir::mentions::{Binding, HOLE, Text};
use rustc_hash::FxHashSet;

use super::members::Within;
use super::{Cause, Closure, Fact, How, UnitId};

#[derive(Default)]
pub(super) struct Mutators {
    stored: FxHashSet<Text>,
    stores_anything: bool,
    /// Those whose name has been mentioned, but not as the target of an assignment.
    held: Vec<(UnitId, Cause)>,
}

impl Mutators {
    pub fn note_store(&mut self, name: &str) {
        self.stores_anything |= name.contains(HOLE);
        if !self.stores_anything && !self.stored.contains(name) {
            self.stored.insert(name.into());
        }
    }
}

impl Closure<'_> {
    pub(super) fn store(&mut self, by: UnitId, name: &str, cause: &Cause) {
        self.mutators.note_store(name);
        if name.contains(HOLE) && self.narrowing.is_some() && self.shelf.is_own(by.module) {
            self.add_pick(Within::Properties, name, false, &cause.but(How::Picked));
        }
    }

    /// Returns whether a function has to wait.
    pub(super) fn hold_mutator(&mut self, id: UnitId, cause: &Cause) -> bool {
        let unit = self.shelf.unit(id);
        // A dataclass assigns its fields in code that nobody wrote.
        let around = self.shelf.unit(id.beside(unit.parent.unwrap_or_default()));
        let is_field = || around.bindings.get(&unit.name).is_some_and(|all| all.contains(&Binding::Value));
        let waits = unit.is_mutator && cause.how == How::Named && !self.mutators.stores_anything && !is_field();
        self.mutators.held.extend(waits.then(|| (id, cause.clone())));
        waits
    }

    /// Returns whether there were any.
    pub(super) fn release_mutators(&mut self) -> bool {
        let Mutators { stored, stores_anything, held } = &mut self.mutators;
        let is_due = |(id, _): &mut (UnitId, Cause)| *stores_anything || stored.contains(&self.shelf.unit(*id).name);
        let due = Vec::from_iter(held.extract_if(.., is_due));
        due.iter().for_each(|(id, cause)| self.add(Fact::Runs(*id), cause));
        !due.is_empty()
    }
}
