//! Not in the paper: a costly instruction takes its outcome from another context in which it saw the same.

use callscope_semantics::At;

use super::Analysis;
use super::type_graph::Relations;
use crate::support::memo;
use crate::support::set_table::Set;

#[derive(Default)]
pub struct Effect {
    change: Option<Relations>,
    has_called: bool,
}

impl Analysis<'_> {
    /// Returns false if the instruction is to be evaluated, and then remembered.
    pub(super) fn recall(&mut self, at: At) -> bool {
        let load = |this: &mut Self, place| {
            let types = this.load(place);
            (types, this.scratch.table.values(types).len())
        };
        let Some(mut key) = memo::key(self, at, load) else { return false };
        let Some((reader, activation)) = self.reader().zip(self.active.as_ref()) else { return false };
        key.push(self.records.number(&activation.graph.relations));
        let Some((types, effect)) = self.memo.recall(&mut self.program_wide, key, reader) else { return false };
        let temp = self.world.scope(at.frame).instructions[at.instruction as usize].op.result();
        self.evaluation.output = temp.map(|temp| (temp, self.scratch.holding(types)));
        self.evaluation.change.clone_from(&effect.change);
        self.records.current.has_seen_relations = true;
        self.records.current.has_called = effect.has_called;
        if effect.has_called {
            self.publish_reassigned(false);
        }
        true
    }

    /// Call after an evaluation, and before its change is applied.
    pub(super) fn remember(&mut self) {
        let Some((_, output)) = self.evaluation.output.filter(|_| self.memo.is_recording()) else { return };
        // Another context that took this outcome would not wait for the store.
        if self.evaluation.has_offered {
            self.memo.spoil();
        }
        let is_complete = !self.evaluation.is_incomplete;
        let types = if is_complete { self.scratch.set(&mut self.world, output) } else { Set::EMPTY };
        let effect = Effect { change: self.evaluation.change.clone(), has_called: self.records.current.has_called };
        self.memo.keep(&mut self.program_wide, types, effect);
    }

    /// The evaluation under way must not be reused.
    pub(super) fn spoil(&mut self) {
        self.memo.spoil();
        self.records.current.spoil();
    }
}
