//! The stages. Each starts from what the one before has left open, and assumes more.

mod annotations;
mod classes;
mod families;
mod flows;
mod libraries;
mod names;

use callscope_semantics::{ValueId, Var};
use rustc_hash::{FxHashMap, FxHashSet};

use self::families::Families;
use self::flows::Seed;
use self::names::MethodRead;
use super::narrowing::{Expectation, TypeId};

#[derive(Default)]
pub struct Assumptions {
    /// The entry points that wait for a context.
    seeds: Vec<Seed>,
    families: Families,
    /// The classes of which the project makes instances.
    pub instantiated: FxHashSet<ValueId>,
    /// The others whose `__init__` has been taken to run.
    initialised: FxHashSet<ValueId>,
    /// In the order in which their functions were reached, so that a caller's types flow before its callee's are asked.
    batches: Vec<Vec<Expectation>>,
    /// What each type is taken to hold.
    assumed: FxHashMap<TypeId, Var>,
    method_reads: Vec<MethodRead>,
    /// Those that a library has a method for.
    library_reads: Vec<MethodRead>,
}

impl Assumptions {
    pub fn has_seeds(&self) -> bool {
        !self.seeds.is_empty()
    }
}
