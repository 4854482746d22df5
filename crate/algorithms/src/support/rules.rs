//! The rules that a standing solver keeps.
//!
//! `pet.speak` leaves a rule for each object that `pet` holds, and those differ in that object alone. They are stored
//! as the object and a shared remainder.

use callscope_semantics::{Rule, ValueId, World};
use index_vec::{IndexVec, define_index_type};

define_index_type! {
    pub struct RuleId = u32;
}

/// One rule may give rise to a few others in turns.
const RECENT: usize = 3;

/// A rule, or whatever else a solver lets watch a node.
pub trait Watching: Copy + PartialEq {
    fn subject(&mut self) -> Option<&mut ValueId>;
}

impl Watching for Rule {
    fn subject(&mut self) -> Option<&mut ValueId> {
        Rule::subject(self)
    }
}

pub struct Rules<R = Rule> {
    remainders: Vec<R>,
    all: IndexVec<RuleId, (u32, ValueId)>,
}

impl<R: Watching> Rules<R> {
    pub fn new(world: &World) -> Self {
        let room = super::room(world);
        Self { remainders: Vec::with_capacity(room), all: IndexVec::with_capacity(2 * room) }
    }

    #[inline]
    pub fn push(&mut self, mut rule: R) -> RuleId {
        let subject = rule.subject().map(|subject| std::mem::replace(subject, ValueId::MISSING));
        let mut recent = (0..self.remainders.len()).rev().take(if subject.is_some() { RECENT } else { 0 });
        let remainder = recent.find(|&index| self.remainders[index] == rule).unwrap_or_else(|| {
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
