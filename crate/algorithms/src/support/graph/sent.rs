//! What has lately been sent where.
//!
//! A call with many callees gets many sets that mirror the same one. Within a round, all but the first add nothing.

use std::ops::Range;

use callscope_semantics::{ValueId, Var};

/// Small enough to stay in the processor's cache.
const ENTRIES: usize = 1 << 10;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Entry {
    round: u32,
    block: u32,
    to: u32,
    start: u32,
    end: u32,
}

pub struct Sent {
    entries: Box<[Entry; ENTRIES]>,
    round: u32,
}

impl Default for Sent {
    fn default() -> Self {
        Self { entries: Box::new([Entry::default(); ENTRIES]), round: 1 }
    }
}

impl Sent {
    /// Whether a node is known to have been sent this part of a shared block in this round. From now on it is.
    #[inline]
    pub fn is_repeated(&mut self, block: ValueId, to: Var, positions: Range<usize>) -> bool {
        let (start, end) = (positions.start as u32, positions.end as u32);
        let new = Entry { round: self.round, block: block.raw(), to: to.raw(), start, end };
        let old =
            &mut self.entries[(new.block ^ new.to << 7).wrapping_mul(0x9e37_79b9) as usize >> (32 - ENTRIES.ilog2())];
        let is_repeated = Entry { start, end, ..*old } == new && old.start <= start && end <= old.end;
        if !is_repeated {
            *old = new;
        }
        is_repeated
    }

    pub fn end_round(&mut self) {
        self.round += 1;
    }
}
