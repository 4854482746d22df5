//! The sets that an eager solver works with during one instruction.

use callscope_ir::Variable;
use callscope_semantics::provenance::{Context, ContextKey, HolderId, Slot};
use callscope_semantics::{Place, Shared, ValueId, Var, World};
use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::overflow::Overflow;
use super::set_table::{Set, SetTable};
use super::store::Cell;

/// Additions wait in a list, so that a set of n parts is stored once and not n times.
struct Growing {
    set: Set,
    /// The set that was added last. The next is often the same.
    latest: Set,
    additions: SmallVec<[ValueId; 4]>,
    /// Of the sets that the additions come from.
    overflow: Overflow,
}

pub struct Scratch {
    pub table: SetTable,
    vars: IndexVec<Var, Growing>,
    done: FxHashSet<Shared>,
    results: FxHashMap<Shared, Var>,
    /// All false between uses.
    is_seen: Vec<bool>,
}

impl Scratch {
    pub fn new() -> Self {
        Self {
            table: SetTable::new(),
            vars: IndexVec::new(),
            done: FxHashSet::default(),
            results: FxHashMap::default(),
            is_seen: Vec::new(),
        }
    }

    /// Call between instructions.
    pub fn clear(&mut self, world: &mut World) {
        self.vars.clear();
        self.done.clear();
        self.results.clear();
        world.forget_arguments();
    }

    /// Whether this instruction has yet to do a piece of work.
    pub fn is_first(&mut self, world: &World, work: Shared) -> bool {
        // A walk ends only because it makes no visit twice.
        (!world.policy.takes_shortcuts && !matches!(work, Shared::Visit { .. })) || self.done.insert(work)
    }

    /// Only a call that is passed on is dear enough to be shared.
    #[inline]
    pub fn shared(&mut self, world: &World, work: Shared) -> (Var, bool) {
        let next = self.vars.next_idx();
        let is_shared = matches!(work, Shared::PassedOn { .. }) && world.policy.takes_shortcuts;
        let var = if is_shared { *self.results.entry(work).or_insert(next) } else { next };
        (if var == next { self.holding(Set::EMPTY) } else { var }, var == next)
    }

    pub fn holding(&mut self, set: Set) -> Var {
        self.vars.push(Growing { set, latest: set, additions: SmallVec::new(), overflow: Overflow::NONE })
    }

    pub fn add(&mut self, world: &mut World, value: ValueId, to: Var) {
        world.note(|journal| journal.copy(None, to, &[value]));
        self.vars[to].additions.push(value);
    }

    pub fn add_set(&mut self, set: Set, to: Var) {
        let to = &mut self.vars[to];
        if to.set == Set::EMPTY {
            to.set = set;
        } else if to.set != set && set != Set::EMPTY && std::mem::replace(&mut to.latest, set) != set {
            to.additions.extend_from_slice(self.table.values(set));
            to.overflow = to.overflow.and(self.table.overflow(set));
        }
    }

    pub fn flow(&mut self, world: &mut World, from: Var, to: Var) {
        let set = self.set(world, from);
        world.note(|journal| journal.copy(Some(from), to, self.table.values(set)));
        self.add_set(set, to);
    }

    /// Adds what a function's summary returns, from its cell.
    pub fn add_returned(&mut self, world: &mut World, cell: Cell, set: Set, to: Var) {
        if let Some(journal) = world.journal() {
            let returned = self.holding(set);
            journal.load(Slot::Cell(cell.raw()), returned, self.table.values(set));
            journal.copy(Some(returned), to, self.table.values(set));
        }
        self.add_set(set, to);
    }

    /// Records a call's arguments for the context that it has selected. Gives each parameter's holder and values.
    #[cold]
    pub fn note_arguments(
        &mut self,
        world: &mut World,
        (frame, number): ContextKey,
        arguments: &[(Variable, Var)],
    ) -> Vec<(Variable, HolderId, Set)> {
        let mut passed = Vec::new();
        for &(parameter, from) in arguments {
            let types = self.set(world, from);
            world.note(|journal| {
                let holder = journal.holder(Some(Place::Variable(frame, parameter)), number, None);
                journal.pass(from, holder, self.table.values(types));
                passed.push((parameter, holder, types));
            });
        }
        passed
    }

    /// Records that a function is entered with these parameters for the first time.
    pub fn note_context(&self, world: &mut World, key: ContextKey, parameters: &[Set]) {
        world.note(|journal| {
            let parameters = parameters.iter().map(|&types| self.table.values(types).to_vec()).collect();
            journal.open_context(key, Context { parameters, ..Context::default() });
        });
    }

    /// What a var holds now.
    #[inline]
    pub fn set(&mut self, world: &mut World, var: Var) -> Set {
        if self.vars[var].additions.is_empty() { self.vars[var].set } else { self.take_in_additions(world, var) }
    }

    fn take_in_additions(&mut self, world: &mut World, var: Var) -> Set {
        let Growing { set, additions, overflow, .. } = &mut self.vars[var];
        *set = match additions[..] {
            [only] if *overflow == Overflow::NONE => {
                let singleton = self.table.singleton(world, only);
                self.table.union(world, *set, singleton)
            }
            _ => {
                // Most are repeats, which are quicker to drop than to sort.
                let is_seen = &mut self.is_seen;
                is_seen.resize(world.value_count(), false);
                additions.retain(|value| !std::mem::replace(&mut is_seen[value.index()], true));
                additions.iter().for_each(|value| is_seen[value.index()] = false);
                self.table.extend(world, *set, additions, *overflow)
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
