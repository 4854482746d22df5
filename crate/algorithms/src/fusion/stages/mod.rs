//! The stages. Each starts from what the one before has left open, and assumes more.

mod annotations;
mod classes;
mod dispatch;
mod families;
mod flows;
mod libraries;
mod names;

use callscope_semantics::{Program, ScopeId, ValueId, Var};
use rustc_hash::{FxHashMap, FxHashSet};

use self::dispatch::Dispatch;
use self::families::Families;
use self::flows::Seed;
use self::names::MethodRead;
use super::narrowing::{Expectation, TypeId};

#[derive(Default)]
pub struct Assumptions {
    /// The entry points that wait for a context.
    seeds: Vec<Seed>,
    families: Families,
    abstract_classes: FxHashSet<ScopeId>,
    /// The classes of which the project makes instances.
    pub instantiated: FxHashSet<ValueId>,
    /// The others whose `__init__` has been taken to run.
    initialised: FxHashSet<ValueId>,
    /// In the order in which their functions were reached, so that a caller's types flow before its callee's are asked.
    batches: Vec<Vec<Expectation>>,
    /// What each type is taken to hold.
    assumed: FxHashMap<TypeId, Var>,
    /// The nodes that have one type in one function, over all its contexts.
    peers: FxHashMap<(ScopeId, TypeId), Vec<Var>>,
    declared_in: FxHashMap<Var, ScopeId>,
    dispatches: Vec<Dispatch>,
    method_reads: Vec<MethodRead>,
    /// Those that a library has a method for.
    library_reads: Vec<MethodRead>,
}

impl Assumptions {
    pub fn new(program: &Program) -> Self {
        Self { abstract_classes: classes::abstract_classes(program), ..Self::default() }
    }

    pub fn note_declared(&mut self, node: Var, function: ScopeId, declared: TypeId) {
        self.peers.entry((function, declared)).or_default().push(node);
        self.declared_in.insert(node, function);
    }

    pub fn has_seeds(&self) -> bool {
        !self.seeds.is_empty()
    }
}
