//! The paper's worklist of pairs `(n, s)`: a node, in a function entered in some state.
//!
//! It is worked off in rounds. In one, each function that has work goes round its cycle until it has none.

use std::collections::VecDeque;
use std::ops::Range;

use index_vec::IndexVec;

use crate::support::contexts::ContextId;

pub type WorkItem = (ContextId, u32);

struct Cycle {
    /// Its part of the numbering of all work items.
    items: Range<u32>,
    /// The control token's place in it.
    token: usize,
    stale_count: usize,
    is_queued: bool,
}

#[derive(Default)]
pub struct Worklist {
    cycles: IndexVec<ContextId, Cycle>,
    /// By the number of a work item.
    context_of: Vec<ContextId>,
    /// The items whose input has grown since the token last passed. It skips the others.
    is_stale: Vec<bool>,
    this_round: VecDeque<ContextId>,
    next_round: Vec<ContextId>,
}

impl Worklist {
    /// Call for each new context.
    pub fn add_cycle(&mut self, nodes: usize) {
        let items = self.is_stale.len() as u32..(self.is_stale.len() + nodes) as u32;
        self.is_stale.resize(items.end as usize, true);
        self.context_of.resize(items.end as usize, self.cycles.next_idx());
        self.next_round.push(self.cycles.push(Cycle { items, token: 0, stale_count: nodes, is_queued: true }));
    }

    pub fn number(&self, (context, node): WorkItem) -> u32 {
        self.cycles[context].items.start + node
    }

    pub fn push(&mut self, number: u32) {
        let context = self.context_of[number as usize];
        let cycle = &mut self.cycles[context];
        cycle.stale_count += usize::from(!std::mem::replace(&mut self.is_stale[number as usize], true));
        if !std::mem::replace(&mut cycle.is_queued, true) {
            self.next_round.push(context);
        }
    }

    /// Returns whether it has any work.
    pub fn start_round(&mut self, is_backwards: bool, is_wanted: impl Fn(ContextId) -> bool) -> bool {
        self.next_round.sort_unstable();
        if is_backwards {
            self.next_round.reverse();
        }
        self.this_round.extend(self.next_round.drain(..).filter(|&context| is_wanted(context)));
        !self.this_round.is_empty()
    }

    /// Moves the control token on to the next node that has work in this round.
    pub fn pop(&mut self) -> Option<WorkItem> {
        while let Some(&context) = self.this_round.front() {
            let cycle = &mut self.cycles[context];
            let is_stale = &mut self.is_stale[cycle.items.start as usize..cycle.items.end as usize];
            if cycle.stale_count == 0 {
                (cycle.token, cycle.is_queued) = (0, false);
                self.this_round.pop_front();
            } else if let Some(offset) = is_stale[cycle.token..].iter().position(|&is_stale| is_stale) {
                let node = cycle.token + offset;
                (cycle.token, is_stale[node]) = (node + 1, false);
                cycle.stale_count -= 1;
                return Some((context, node as u32));
            } else {
                cycle.token = 0;
            }
        }
        None
    }

    /// If a context has ended its turn: one that has its own soon, with its first node that has work.
    pub fn ahead(&self) -> Option<WorkItem> {
        let later = *self.this_round.get(3).filter(|_| self.cycles[self.this_round[0]].stale_count == 0)?;
        let Range { start, end } = self.cycles[later].items;
        Some((later, self.is_stale[start as usize..end as usize].iter().position(|&is_stale| is_stale)? as u32))
    }

    pub fn contexts(&self) -> impl Iterator<Item = ContextId> {
        self.this_round.iter().chain(&self.next_round).copied()
    }
}
