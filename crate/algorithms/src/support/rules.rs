//! The rules that a standing solver keeps.
//!
//! `pet.speak` leaves a rule for each object that `pet` holds, and those differ in that object alone. They are stored
//! as the object and a shared remainder.

use std::hash::{BuildHasher, Hash};

use callscope_semantics::{Rule, ValueId, World};
use index_vec::define_index_type;
use prefetch_index::prefetch_index;
use rustc_hash::FxBuildHasher;

define_index_type! {
    pub struct RuleId = u32;
}

/// How many remainders are remembered, so that they are found again. A table of all would not stay in the cache.
const RECENT: usize = 1 << 12;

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
    /// The remainder that was used last.
    latest: u32,
    /// By hash.
    recent: Box<[(u32, u32); RECENT]>,
}

impl<R: Watching> Rules<R> {
    pub fn new(world: &World) -> Self {
        let room = super::room(world);
        Self {
            whole: Vec::with_capacity(room / 2),
            split: Vec::with_capacity(room),
            remainders: Vec::with_capacity(room / 4),
            latest: 0,
            recent: Box::new([(0, u32::MAX); RECENT]),
        }
    }

    #[inline]
    pub fn push(&mut self, mut rule: R) -> RuleId {
        let Some(subject) = rule.subject().map(|subject| std::mem::replace(subject, ValueId::MISSING)) else {
            self.whole.push(rule);
            return RuleId::new(2 * self.whole.len() - 2);
        };
        if self.remainders.get(self.latest as usize) != Some(&rule) {
            let hash = FxBuildHasher.hash_one(rule) as u32;
            let (known, remainder) = &mut self.recent[hash as usize % RECENT];
            if *known != hash || self.remainders.get(*remainder as usize) != Some(&rule) {
                (*known, *remainder) = (hash, self.remainders.len() as u32);
                self.remainders.push(rule);
            }
            self.latest = *remainder;
        }
        self.split.push((self.latest, subject));
        RuleId::new(2 * self.split.len() - 1)
    }

    #[inline]
    pub fn prefetch(&self, id: RuleId) {
        match id.index().is_multiple_of(2) {
            true => prefetch_index(&self.whole, id.index() / 2),
            false => prefetch_index(&self.split, id.index() / 2),
        }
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
