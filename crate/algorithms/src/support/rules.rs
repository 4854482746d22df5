//! The rules that a standing solver keeps.
//!
//! `pet.speak` leaves a rule for each object that `pet` holds, and those differ in that object alone. They are stored
//! as the object and a shared remainder.

use std::hash::Hash;

use callscope_semantics::{Numbering, Rule, ValueId, World};
use index_vec::define_index_type;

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
    /// Those without a subject have the even ids.
    whole: Vec<R>,
    /// A remainder's position and a subject, for the odd ids.
    split: Vec<(u32, ValueId)>,
    remainders: Vec<R>,
    numbering: Numbering,
}

impl<R: Watching> Rules<R> {
    pub fn new(world: &World) -> Self {
        let room = super::room(world);
        Self {
            whole: Vec::with_capacity(room / 2),
            split: Vec::with_capacity(room),
            remainders: Vec::with_capacity(room / 4),
            numbering: Numbering::default(),
        }
    }

    #[inline]
    pub fn push(&mut self, mut rule: R) -> RuleId {
        let Some(subject) = rule.subject().map(|subject| std::mem::replace(subject, ValueId::MISSING)) else {
            self.whole.push(rule);
            return RuleId::new(2 * self.whole.len() - 2);
        };
        let recent = (0..self.remainders.len()).rev().take(RECENT).find(|&index| self.remainders[index] == rule);
        let remainder = recent.or_else(|| self.numbering.find_or_add(&self.remainders, &rule)).unwrap_or_else(|| {
            self.remainders.push(rule);
            self.remainders.len() - 1
        });
        self.split.push((remainder as u32, subject));
        RuleId::new(2 * self.split.len() - 1)
    }

    #[inline]
    pub fn get(&self, id: RuleId) -> R {
        if id.index().is_multiple_of(2) {
            return self.whole[id.index() / 2];
        }
        let (remainder, subject) = self.split[id.index() / 2];
        let mut rule = self.remainders[remainder as usize];
        rule.subject().into_iter().for_each(|place| *place = subject);
        rule
    }
}
