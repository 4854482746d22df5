//! Passing values along an edge, as far as possible without looking at each.

use std::ops::Range;

use callscope_semantics::provenance::Journal;
use callscope_semantics::{ValueId, Var};

use super::Graph;
use crate::support::nodes::{Nodes, Status};
use crate::support::rules::Watching;

impl<W: Watching> Graph<'_, W> {
    /// Gives a node the values of another at some positions.
    #[inline(always)]
    pub fn send(&mut self, from: Var, to: Var, positions: Range<usize>) {
        if positions.len() == 1 && positions.start == 0 {
            self.send_one(from, to, 0);
        } else if !positions.is_empty() {
            self.send_several(from, to, positions);
        }
    }

    #[inline(always)]
    fn send_one(&mut self, from: Var, to: Var, position: usize) {
        let value = self.nodes.values(from)[position];
        if self.world.policy.recording.is_none() { self.add(value, to) } else { self.send_recorded(from, to, value) }
    }

    #[cold]
    fn send_recorded(&mut self, from: Var, to: Var, value: ValueId) {
        self.world.note(|journal| journal.send(from, to, value));
        self.add(value, to);
        self.world.note(Journal::sent);
    }

    #[inline(never)]
    fn send_several(&mut self, from: Var, to: Var, mut positions: Range<usize>) {
        let takes_shortcuts = self.world.policy.takes_shortcuts && self.held_back.is_empty();
        if takes_shortcuts && (self.is_repeated(from, to, &positions) || self.mirror(from, to, &positions)) {
            return;
        }
        let is_marked = takes_shortcuts && self.nodes.mark(to, positions.len());
        self.world.spend(positions.len() / 8);
        loop {
            if is_marked {
                positions.start += self.count_marked(from, to, &positions);
            }
            let Some(position) = positions.next() else { return };
            self.send_one(from, to, position);
        }
    }

    #[inline]
    fn is_repeated(&mut self, from: Var, to: Var, positions: &Range<usize>) -> bool {
        let block = self.nodes.shared_block(from).filter(|_| positions.len() > 2);
        block.is_some_and(|block| self.sent.is_repeated(block, to, positions.clone()))
    }

    /// Returns whether the node has taken the values by sharing their list.
    #[inline]
    fn mirror(&mut self, from: Var, to: Var, positions: &Range<usize>) -> bool {
        // `add` would leave out a second mark of a loss.
        let refuses_any = |nodes: &Nodes| nodes.values(from)[positions.clone()].iter().any(|value| value.is_lost());
        if !self.nodes.may_mirror(to, positions.start)
            || (self.is(to, Status::HAS_LOST) && refuses_any(&self.nodes))
            || !self.nodes.mirror(from, to, positions.end)
        {
            return false;
        }
        self.world.spend(1);
        self.world.note(|journal| {
            for &value in &self.nodes.values(from)[positions.clone()] {
                journal.send(from, to, value);
                journal.arrive(value, to);
                journal.sent();
            }
        });
        self.queue(to);
        true
    }

    /// How many of the values in a row the marked node has already.
    #[inline]
    fn count_marked(&mut self, from: Var, to: Var, positions: &Range<usize>) -> usize {
        let overflow = *self.nodes.overflow(to);
        let is_known = |&&value: &&ValueId| self.nodes.is_marked(overflow.stand_in(&self.world, value));
        self.nodes.values(from)[positions.clone()].iter().take_while(is_known).count()
    }
}
