//! Section 6's variant: no edge from a body's exit to its entry, and a back edge over each loop instead.
//!
//! A body is still one chain of nodes without branches, and an assignment still only adds types. So the state at a node
//! holds what is assigned before it in the text, and anywhere in a loop around it.

use callscope_ir::Scope;
use callscope_semantics::World;
use rustc_hash::FxHashMap;

use crate::support::set_table::{Set, SetTable};
use crate::support::store::{Cell, Store};

/// For each node, the first node whose assignments cannot reach it: itself, or the one after its outermost loop.
pub fn horizons(scope: &Scope) -> Vec<u32> {
    let mut loop_ends = vec![0; scope.instructions.len() + 1];
    for (id, block) in scope.blocks.iter_enumerated() {
        for &head in scope.successors(id).iter().filter(|&&next| next <= id) {
            let end = &mut loop_ends[scope.blocks[head].instructions.start as usize];
            *end = block.instructions.end.max(*end);
        }
    }
    let mut horizon = 0;
    for (node, end) in (0..).zip(&mut loop_ends) {
        horizon = horizon.max(*end).max(node);
        *end = horizon;
    }
    loop_ends
}

/// What each node assigns to each variable.
#[derive(Default)]
pub struct Assignments {
    /// No node stands for an argument, or for an assignment by other code. Those hold from the entry on.
    by_variable: FxHashMap<Cell, Vec<(Option<u32>, Set)>>,
    offers: Vec<(Cell, Option<u32>, Set)>,
}

impl Assignments {
    pub fn offer(&mut self, to: Cell, node: Option<u32>, types: Set) {
        self.offers.push((to, node, types));
    }

    /// Ends a round.
    pub fn commit(&mut self, table: &mut SetTable, world: &mut World, data: &mut Store) {
        for (to, node, types) in std::mem::take(&mut self.offers) {
            if self.add(table, world, to, node, types) {
                data.outdate_readers(to);
            }
        }
    }

    /// Returns whether the node assigns more than it did.
    fn add(&mut self, table: &mut SetTable, world: &mut World, to: Cell, node: Option<u32>, types: Set) -> bool {
        let all = self.by_variable.entry(to).or_default();
        let index = all.binary_search_by_key(&node, |&(other, _)| other).unwrap_or_else(|index| {
            all.insert(index, (node, Set::EMPTY));
            index
        });
        let old = all[index].1;
        all[index].1 = table.union(world, old, types);
        all[index].1 != old
    }

    pub fn before(&self, table: &mut SetTable, world: &mut World, variable: Cell, horizon: u32) -> Set {
        let all = self.by_variable.get(&variable).into_iter().flatten();
        all.take_while(|(node, _)| *node < Some(horizon))
            .fold(Set::EMPTY, |sum, &(_, types)| table.union(world, sum, types))
    }
}
