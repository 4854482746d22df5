//! Not in the paper: widening for a variable that holds a crowd of functions, and that its own body reads many times.
//!
//! With the flow erased, n assignments and n calls of one variable make n² calls. The later reads get only its first
//! values, and the run says so.

use callscope_semantics::{Limit, World};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::support::set_table::{Set, SetTable};
use crate::support::store::Cell;
use crate::support::widening::Load;

struct Crowd {
    first_values: Set,
    /// As of the last read.
    load: Load,
    /// The nodes that have read it since it became one, in that order.
    readers: IndexSet<u32, FxBuildHasher>,
}

#[derive(Default)]
pub struct Crowds(FxHashMap<Cell, Crowd>);

impl Crowds {
    /// What a node gets in place of a variable's types, if it may not have them all.
    #[inline]
    pub fn share_of(&mut self, world: &mut World, variable: Cell, node: u32) -> Option<Set> {
        let crowd = self.0.get_mut(&variable)?;
        let rank = crowd.readers.insert_full(node).0;
        crowd.load.is_used_up(world, rank).then(|| {
            world.lose(Limit::Crowds, world.policy.widen_above);
            crowd.first_values
        })
    }

    /// Returns whether the types that were just read make the variable a crowd.
    #[inline]
    pub fn note(&mut self, table: &mut SetTable, world: &mut World, variable: Cell, types: Set) -> bool {
        let load = table.load(types);
        if !load.is_overfull(world) {
            return false;
        }
        let crowd = self.0.entry(variable).or_insert_with(|| {
            let values = table.values(types).clone();
            let first_values = table.extend(world, Set::EMPTY, &values[..world.policy.widen_above as usize]);
            Crowd { first_values, load, readers: IndexSet::default() }
        });
        crowd.load = load;
        true
    }
}
