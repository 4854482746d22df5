//! Types as filters: what `isinstance` has shown, and what a signature declares.
//!
//! A test is trusted. An annotation is not: a value that does not fit is only held back, and let through if few kinds
//! were. So a stand-in or a lie is followed, and only the mixture that imprecision makes is stopped.

use callscope_ir::TypeExpression;
use callscope_semantics::{Component, Fit, Limit, Rule, ScopeId, Type, ValueId, Var, Weight, World};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::support::rules::Watching;

/// Beside the protocols' rules, its nodes have filters.
pub type Graph<'p> = crate::support::graph::Graph<'p, Watcher>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Watcher {
    Rule(Rule),
    Filter(Filter),
}

impl Watching for Watcher {
    fn subject(&mut self) -> Option<&mut ValueId> {
        if let Self::Rule(rule) = self { rule.subject() } else { None }
    }
}

/// A type, as related code writes it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TypeId(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Filter {
    expected: TypeId,
    /// A test passes what may be of the type or, if false, what may not be. None for an annotation.
    is_instance: Option<bool>,
    to: Var,
}

/// When a node takes its declared type, if it holds no object of that type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// Something that was not followed flows there.
    IfUnknown,
    /// Nothing flows there, or something that was not followed.
    IfEmpty,
}

pub type Expectation = (Var, TypeId, Need);

#[derive(Default)]
pub struct Narrowing {
    types: IndexSet<(Component, Type), FxBuildHasher>,
    /// By the address of the expression, since every context of a function asks again.
    resolved: FxHashMap<*const TypeExpression, TypeId>,
    /// For each declared node: the kinds of value that did not fit.
    misfit_kinds: FxHashMap<Var, Vec<ValueId>>,
    held: Vec<(ValueId, Var)>,
    /// The nodes that have a type, for the stage that believes it.
    pub expectations: Vec<Expectation>,
}

impl Narrowing {
    pub fn resolve(&mut self, world: &World, within: ScopeId, expression: &TypeExpression) -> TypeId {
        if let Some(&known) = self.resolved.get(&std::ptr::from_ref(expression)) {
            return known;
        }
        let id = self.intern(world.program.component(within), world.program.resolve_type(within, expression));
        self.resolved.insert(expression, id);
        id
    }

    fn intern(&mut self, component: Component, resolved: Type) -> TypeId {
        TypeId(self.types.insert_full((component, resolved)).0 as u32)
    }

    /// A type that is derived from another.
    pub fn derive(&mut self, from: TypeId, derived: Type) -> TypeId {
        self.intern(self.types[from.0 as usize].0, derived)
    }

    pub fn type_of(&self, id: TypeId) -> &Type {
        &self.types[id.0 as usize].1
    }

    pub fn expect(&mut self, world: &mut World, node: Var, expected: TypeId, need: Need) {
        world.note(|journal| journal.keep_cause(node));
        self.expectations.push((node, expected, need));
    }

    /// Whether `isinstance` may have this outcome for a value.
    pub fn passes(&self, world: &World, value: ValueId, expected: TypeId, is_instance: bool) -> bool {
        world.fits(value, self.type_of(expected)) != if is_instance { Fit::No } else { Fit::Yes }
    }

    /// The values of a node that pass a test.
    pub fn tested(graph: &mut Graph, values: Var, expected: TypeId, is_instance: bool) -> Var {
        let to = graph.nodes.fresh();
        Self::filter(graph, values, Filter { expected, is_instance: Some(is_instance), to });
        to
    }

    /// The same, and the tested type is believed where something unknown passes.
    pub fn narrowed(&mut self, graph: &mut Graph, values: Var, expected: TypeId, is_instance: bool) -> Var {
        let narrowed = Self::tested(graph, values, expected, is_instance);
        if is_instance {
            self.expect(&mut graph.world, narrowed, expected, Need::IfUnknown);
        }
        narrowed
    }

    /// Passes values on as far as a declared type lets them through or adds to them.
    pub fn declare(&mut self, graph: &mut Graph, values: Var, expected: TypeId, to: Var) {
        Self::filter(graph, values, Filter { expected, is_instance: None, to });
        self.expect(&mut graph.world, to, expected, Need::IfUnknown);
    }

    fn filter(graph: &mut Graph, values: Var, filter: Filter) {
        graph.world.note(|journal| journal.filter(values, filter.to));
        graph.watch_soon(values, Watcher::Filter(filter));
    }

    pub fn apply(&mut self, graph: &mut Graph, Filter { expected, is_instance, to }: Filter, value: ValueId) {
        graph.world.spend(1);
        let world = &graph.world;
        let is_harmless = || matches!(world.weight(value), Weight::Free | Weight::Constant { .. });
        match is_instance {
            Some(is_instance) if self.passes(world, value, expected, is_instance) => graph.add(value, to),
            Some(_) => {}
            None if is_harmless() || world.fits(value, self.type_of(expected)) > Fit::Unlikely => graph.add(value, to),
            None => self.hold(world, value, to),
        }
    }

    fn hold(&mut self, world: &World, misfit: ValueId, to: Var) {
        let (kind, kinds) = (world.class_of(misfit).unwrap_or(misfit), self.misfit_kinds.entry(to).or_default());
        if kinds.len() <= world.limit(Limit::Misfits) {
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
            self.held.push((misfit, to));
        }
    }

    /// For a solver that has settled. Returns whether any value was waiting.
    pub fn release_held_values(&mut self, graph: &mut Graph) -> bool {
        let held = std::mem::take(&mut self.held);
        for &(value, to) in &held {
            let are_few = self.misfit_kinds[&to].len() <= graph.world.limit(Limit::Misfits);
            graph.add(if are_few { value } else { ValueId::lost(Limit::Misfits) }, to);
        }
        !held.is_empty()
    }
}
