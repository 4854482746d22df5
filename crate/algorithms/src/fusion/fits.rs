//! The latest answers to tests. The same values meet the same test in many places, and each answer walks a lineage.

use std::cell::Cell;

use callscope_semantics::{Fit, ValueId, World};

const ENTRIES: usize = 1 << 14;

/// A value, the number of a test, and how many lineages were known. An answer holds until there is one more.
type Question = (ValueId, u32, u32);

pub struct Fits(Vec<Cell<(Question, Fit)>>);

impl Default for Fits {
    fn default() -> Self {
        Self(vec![Cell::new(((ValueId::MISSING, 0, 0), Fit::No)); ENTRIES])
    }
}

impl Fits {
    #[inline]
    pub fn of(&self, world: &World, value: ValueId, test: u32, answer: impl FnOnce() -> Fit) -> Fit {
        let question = (value, test, world.lineage_count());
        let hash = (value.raw() ^ test.rotate_left(19)).wrapping_mul(0x9e37_79b9);
        let entry = &self.0[hash as usize >> (32 - ENTRIES.ilog2())];
        if entry.get().0 != question || !world.policy.takes_shortcuts {
            entry.set((question, answer()));
        }
        entry.get().1
    }
}
