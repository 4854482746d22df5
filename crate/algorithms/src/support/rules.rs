//! The rules that a standing solver keeps.
//!
//! `pet.speak` leaves a rule for each object that `pet` holds, and those differ in that object alone. They are stored
//! as the object and a shared remainder.

use std::hash::Hash;

use callscope_semantics::{Numbering, Rule, ValueId, World};
use index_vec::{IndexVec, define_index_type};

define_index_type! {
    pub struct RuleId = u32;
}

/// One rule may give rise to a few others in turns. Those are found without hashing.
const RECENT: usize = 3;

/// A rule, or whatever else a solver lets watch a node.
pub trait Watching: Copy + Eq + Hash {
    fn subject(&mut self) -> Option<&mut ValueId>;
}

impl Watching for Rule {
    fn subject(&mut self) -> Option<&mut ValueId> {
        Rule::subject(self)
    }
}

pub struct Rules<R = Rule> {
    remainders: Vec<R>,
    /// Of the remainders that had a subject.
    numbering: Numbering,
    all: IndexVec<RuleId, (u32, ValueId)>,
}

impl<R: Watching> Rules<R> {
    pub fn new(world: &World) -> Self {
        let room = super::room(world);
        Self { remainders: Vec::with_capacity(room), numbering: Numbering::default(), all: IndexVec::with_capacity(2 * room) }
    }

    #[inline]
    pub fn push(&mut self, mut rule: R) -> RuleId {
        let subject = rule.subject().map(|subject| std::mem::replace(subject, ValueId::MISSING));
        let known = subject.and_then(|_| {
            let recent = (0..self.remainders.len()).rev().take(RECENT).find(|&index| self.remainders[index] == rule);
            recent.or_else(|| self.numbering.find_or_add(&self.remainders, &rule))
        });
        let remainder = known.unwrap_or_else(|| {
            self.remainders.push(rule);
            self.remainders.len() - 1
        });
        self.all.push((remainder as u32, subject.unwrap_or(ValueId::MISSING)))
    }

    #[inline]
    pub fn get(&self, id: RuleId) -> R {
        let (remainder, subject) = self.all[id];
        let mut rule = self.remainders[remainder as usize];
        rule.subject().into_iter().for_each(|place| *place = subject);
        rule
    }
}
