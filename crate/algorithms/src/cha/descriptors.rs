//! The classes of the objects that class bodies make, as in `size = Field()`.
//!
//! These depend on each other in cycles: `tags = Base.tags.plus(1)` asks for every override of `tags`, and is one. So a
//! worklist finds the least sets that fit them all, and the sets are kept until the next edit.

use std::collections::VecDeque;
use std::mem::{replace, take};

use callscope_ir::Symbol;
use callscope_semantics::Basis;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use smallvec::smallvec;

use super::meanings::{Meaning, Meanings, Resolver};
use super::outline::Method;
use super::readers::{Key, Readers};
use super::record::Hop;

#[derive(Default, Serialize, Deserialize)]
pub struct Descriptors {
    /// By class and name. The other fields refer to members by their positions here.
    #[serde(skip)]
    members: IndexMap<(Method, Symbol), Descriptor, FxBuildHasher>,
    #[serde(skip)]
    pending: VecDeque<usize>,
    #[serde(skip)]
    at_work: Option<usize>,
    /// What the members of each class looked up, if the graph is kept for edits.
    pub readers: Readers,
}

struct Descriptor {
    /// Empty until it has been looked at.
    meanings: Meanings,
    basis: Basis,
    users: IndexSet<usize, FxBuildHasher>,
    is_pending: bool,
}

impl Descriptors {
    fn schedule(&mut self, member: usize) {
        if !replace(&mut self.members[member].is_pending, true) {
            self.pending.push_back(member);
        }
    }

    /// Forgets the sets, and adds to an edit's keys those of the sets that rested on them.
    pub fn invalidate(&mut self, keys: &mut Vec<Key>) {
        self.members.clear();
        let mut done = 0;
        while done < keys.len() {
            for class in self.readers.of(&keys[replace(&mut done, keys.len())..], []) {
                self.readers.forget(class);
                keys.push(Key::Descriptors(class));
            }
        }
    }
}

impl Resolver<'_> {
    /// What a member means whose reference is a descriptor.
    pub fn descriptor(&mut self, class: Method, name: Symbol) -> Meanings {
        self.read(Key::Descriptors(class));
        let descriptors = &mut *self.descriptors;
        let member = descriptors.members.get_index_of(&(class, name)).unwrap_or_else(|| {
            let new =
                Descriptor { meanings: smallvec![], basis: Basis::Flow, users: IndexSet::default(), is_pending: false };
            let (member, _) = descriptors.members.insert_full((class, name), new);
            descriptors.schedule(member);
            member
        });
        match descriptors.at_work {
            Some(user) => _ = descriptors.members[member].users.insert(user),
            None if descriptors.pending.is_empty() => {}
            None => self.settle_descriptors(),
        }
        let Descriptor { ref meanings, basis, .. } = self.descriptors.members[member];
        let found = meanings.clone();
        self.basis = self.basis.max(basis);
        if basis == Basis::Annotation {
            self.note(|| Hop::Annotated(found.iter().copied().filter(|&found| found != Meaning::Unknown).collect()));
        }
        found
    }

    fn settle_descriptors(&mut self) {
        // The sets serve every site, so nothing of the present one may enter them.
        let site = (self.basis, self.trail.take(), self.keys.as_mut().map(take), take(&mut self.following));
        while let Some(member) = self.descriptors.pending.pop_front() {
            self.update_descriptor(member);
        }
        self.descriptors.at_work = None;
        (self.basis, *self.trail, self.keys, self.following) = site;
    }

    fn update_descriptor(&mut self, member: usize) {
        let Some((&(class, name), descriptor)) = self.descriptors.members.get_index_mut(member) else { return };
        (descriptor.is_pending, self.descriptors.at_work, self.basis) = (false, Some(member), Basis::Flow);
        let found = self.meanings(class, &self.index.methods[class].outline.members[&name].reference);
        if let Some(keys) = &mut self.keys {
            self.descriptors.readers.remember(class, take(keys));
        }
        // A set only grows, so its size tells whether it has changed.
        let size = |meanings: &Meanings| meanings.iter().filter(|&&meaning| meaning != Meaning::Unknown).count();
        let descriptor = &mut self.descriptors.members[member];
        let has_grown = size(&found) > size(&descriptor.meanings) || self.basis > descriptor.basis;
        (descriptor.meanings, descriptor.basis) = (found, self.basis);
        if has_grown && !self.budget.is_exceeded() {
            take(&mut descriptor.users).into_iter().for_each(|user| self.descriptors.schedule(user));
        }
    }
}
