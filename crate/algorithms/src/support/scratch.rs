//! The sets that an eager solver works with during one instruction.

use callscope_ir::Variable;
use callscope_semantics::{ValueId, Var, World};
use index_vec::IndexVec;
use smallvec::SmallVec;

use super::set_table::{Set, SetTable};

/// Additions wait in a list, so that a set of n parts is stored once and not n times.
struct Growing {
    set: Set,
    additions: SmallVec<[ValueId; 4]>,
}

pub struct Scratch {
    pub table: SetTable,
    vars: IndexVec<Var, Growing>,
}

impl Scratch {
    pub fn new() -> Self {
        Self { table: SetTable::new(), vars: IndexVec::new() }
    }

    /// Call between instructions.
    pub fn clear(&mut self, world: &mut World) {
        self.vars.clear();
        world.forget_arguments();
    }

    pub fn holding(&mut self, set: Set) -> Var {
        self.vars.push(Growing { set, additions: SmallVec::new() })
    }

    pub fn add(&mut self, value: ValueId, to: Var) {
        self.vars[to].additions.push(value);
    }

    pub fn add_set(&mut self, set: Set, to: Var) {
        let to = &mut self.vars[to];
        if to.set == Set::EMPTY {
            to.set = set;
        } else if to.set != set {
            to.additions.extend_from_slice(self.table.values(set));
        }
    }

    pub fn flow(&mut self, world: &mut World, from: Var, to: Var) {
        let set = self.set(world, from);
        self.add_set(set, to);
    }

    /// What a var holds now.
    pub fn set(&mut self, world: &mut World, var: Var) -> Set {
        let Growing { set, additions } = &mut self.vars[var];
        *set = match additions[..] {
            [] => return *set,
            [only] => {
                let singleton = self.table.singleton(world, only);
                self.table.union(world, *set, singleton)
            }
            _ => {
                additions.sort_unstable();
                additions.dedup();
                self.table.extend(world, *set, additions)
            }
        };
        additions.clear();
        *set
    }

    /// What each of a function's parameters receives in a call.
    pub fn parameters(&mut self, world: &mut World, count: usize, arguments: &[(Variable, Var)]) -> SmallVec<[Set; 8]> {
        let mut parameters = SmallVec::from_elem(Set::EMPTY, count);
        for &(parameter, values) in arguments {
            let values = self.set(world, values);
            parameters[parameter.index()] = self.table.union(world, parameters[parameter.index()], values);
        }
        parameters
    }
}
