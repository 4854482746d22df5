//! The order in which outdated summaries are computed again.
//!
//! Those that have been computed least often come first, so one whose input keeps growing takes it in few large steps.
//! Among equals, callees come before their callers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use index_vec::IndexVec;

use crate::support::contexts::ContextId;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    times_finished: u32,
    /// Its place in the order in which contexts were first finished.
    rank: u32,
}

#[derive(Default)]
pub struct Agenda {
    turns: IndexVec<ContextId, Turn>,
    finished: u32,
    waiting: BinaryHeap<Reverse<(Turn, ContextId)>>,
}

impl Agenda {
    /// Call each time that a context has been analysed to its end. Returns whether this is the first.
    pub fn finish(&mut self, context: ContextId) -> bool {
        self.turns.resize(self.turns.len().max(context.index() + 1), Turn::default());
        let turn = &mut self.turns[context];
        turn.times_finished += 1;
        if turn.times_finished == 1 {
            self.finished += 1;
            turn.rank = self.finished;
        }
        turn.times_finished == 1
    }

    /// Ignores a context that has never been finished.
    pub fn push(&mut self, context: ContextId) {
        let turn = self.turns.get(context).filter(|turn| turn.times_finished > 0);
        self.waiting.extend(turn.map(|&turn| Reverse((turn, context))));
    }

    pub fn pop(&mut self) -> Option<ContextId> {
        self.waiting.pop().map(|Reverse((_, context))| context)
    }
}
