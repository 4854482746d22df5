//! Not in the paper: what keeps a large program from costing the square of its size.

use callscope_semantics::{At, Limit, Place, ValueId};

use super::transfer::TypeInference;
use crate::support::memo;
use crate::support::overflow::{Overflow, crowd, is_too_dear};
use crate::support::set_table::Set;

impl TypeInference<'_> {
    /// Takes the node's output from an earlier evaluation on the same operands, if that still holds.
    pub(super) fn recall(&mut self, at: At) -> bool {
        let load = |this: &mut Self, place| {
            let types = this.types_in(place);
            (types, this.scratch.table.values(types).len())
        };
        let Some(key) = memo::key(self, at, load) else { return false };
        let Some(reader) = self.reader() else { return false };
        let Some((types, ())) = self.memo.recall(&mut self.data, key, reader) else { return false };
        let temp = self.world.scope(at.frame).instructions[at.instruction as usize].op.result();
        self.output = temp.map(|temp| (temp, self.scratch.holding(types)));
        true
    }

    /// Such a variable takes all its assignments of a round at once, since each alone would copy its set.
    pub(super) fn is_assigned_often(&self, place: Place) -> bool {
        let Place::Variable(frame, variable) = place else { return false };
        self.world.scope(frame).variables[variable].assignments as usize > self.world.limit(Limit::Objects)
    }

    /// With the flow erased, n assignments and n calls of one variable make n² calls. Past the limit, they make none.
    pub(super) fn without_crowd(&mut self, assignments: usize, types: Set) -> Set {
        let table = &mut self.scratch.table;
        match crowd(&self.world, table.values(types)) {
            Some(crowd) if is_too_dear(&self.world, crowd, assignments) => {
                let lost = table.extend(
                    &mut self.world,
                    Set::EMPTY,
                    &[ValueId::lost(Limit::Crowd)],
                    Overflow::NONE.with(Limit::Crowd),
                );
                table.union(&mut self.world, lost, types)
            }
            _ => types,
        }
    }
}
