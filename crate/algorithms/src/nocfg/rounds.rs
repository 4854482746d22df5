//! When a node is transformed: in the round after its input has grown, or once it is sure that something will not come.

use callscope_semantics::end_round;

use super::transfer::TypeInference;
use crate::support::entries::FromEntries;
use crate::support::prefetch_body;

/// What a node waits for until nothing else can move.
#[derive(Clone, Copy)]
pub enum Lack {
    /// Most come a few rounds later, and the state without them would only take up room.
    Argument,
    /// Whatever a rule tests the absence of.
    Value,
}

impl TypeInference<'_> {
    pub(super) fn queue_outdated(&mut self) {
        self.data.outdated.drain(..).for_each(|item| self.worklist.push(item));
    }

    /// Whether the node being transformed goes on without something. If not, it is transformed again when it may.
    pub(super) fn does_without(&mut self, lack: Lack) -> bool {
        let Some(item @ (context, _)) = self.current else { return matches!(lack, Lack::Argument) };
        self.memo.spoil();
        let may_go_on = self.states[context].does_without[lack as usize];
        if !may_go_on {
            self.waiting[lack as usize].push(item);
        }
        may_go_on
    }

    /// Returns whether any node was waiting.
    fn stop_waiting(&mut self, lack: Lack) -> bool {
        let waiting = std::mem::take(&mut self.waiting[lack as usize]);
        for &item @ (context, _) in &waiting {
            self.states[context].does_without[lack as usize] = true;
            self.worklist.push(self.worklist.number(item));
        }
        !waiting.is_empty()
    }

    /// Lets all see what the last round has found. Returns whether there is work for another.
    fn next_round(&mut self) -> bool {
        end_round(self);
        for context in self.contexts.decide(&self.world) {
            self.data.outdate_readers(self.states[context].cells);
        }
        if let Some(assignments) = &mut self.assignments {
            assignments.commit(&mut self.scratch.table, &mut self.world, &mut self.data);
        }
        self.data.commit(&mut self.scratch.table, &mut self.world);
        self.data.outdated.extend(self.postponed.drain(..).map(|item| self.worklist.number(item)));
        self.queue_outdated();
        self.worklist.start_round(self.world.policy.is_backwards, |context| !self.contexts.is_retired(context))
    }

    pub(super) fn repeat_in_next_round(&mut self) {
        self.memo.spoil();
        self.postponed.extend(self.current);
    }
}

impl<'p> FromEntries<'p> for TypeInference<'p> {
    fn settle(&mut self) {
        while !self.world.is_out_of_steps() {
            if let Some((later, node)) = self.worklist.ahead() {
                prefetch_body(&self.world, self.states[later].frame, node);
            }
            if let Some(item) = self.worklist.pop() {
                self.transform(item);
            } else if !self.next_round() && !self.stop_waiting(Lack::Argument) {
                break;
            }
        }
    }

    fn settle_absences(&mut self) {
        while !self.world.is_out_of_steps() && self.stop_waiting(Lack::Value) {
            self.settle();
        }
    }
}
