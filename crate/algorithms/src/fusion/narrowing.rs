//! Filters: what a test has shown, and what a signature declares.
//!
//! A test is trusted. An annotation is not: a value that does not fit is only held back, and let through if few kinds
//! were. So a stand-in or a lie is followed, and only the mixture that imprecision makes is stopped.
//!
//! A test of a parameter also decides which branches a context takes. The others still make their calls, but give no
//! values to the code after them.

use std::ops::Range;

use callscope_ir::TypeExpression;
use callscope_semantics::{
    Component, Condition, Fit, Limit, Place, Rule, ScopeId, Type, Value, ValueId, Var, Weight, World,
};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::fits::Fits;
use super::heap::Heap;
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
pub struct ConditionId(u32);

/// A condition, and whether it was met.
pub type Outcome = (ConditionId, bool);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Filter {
    kind: Kind,
    to: Var,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    /// Passes what may have this outcome.
    Tested(Outcome),
    Declared(TypeId),
    /// Passes what is stored under one of these names, without its being known which.
    Unpaired(Var),
    All,
    /// Watches the other operand of `is` or `isinstance`, and tests the subject against each of its values.
    Compared {
        subject: Var,
        is_class: bool,
        is_met: bool,
    },
    /// Any value that arrives lets all these through.
    Opens(Var),
    /// The same for one value.
    Admits(ValueId),
}

/// One side of a test: what was tested, and what of it came this way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Branch {
    pub subject: Var,
    pub passed: Var,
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
    conditions: IndexSet<Condition, FxBuildHasher>,
    fits: Fits,
    narrowed: FxHashMap<(Var, Outcome), Var>,
    /// The type that is believed where something unknown meets a condition.
    believed: FxHashMap<ConditionId, TypeId>,
    /// The results that take all their values already.
    opened: FxHashSet<Var>,
    /// An operand, and what is let through if it never gets a value to decide by.
    undecided: Vec<(Var, Var, Var)>,
    /// For each declared node: the kinds of value that did not fit.
    misfit_kinds: FxHashMap<Var, Vec<ValueId>>,
    held: Vec<(ValueId, Var)>,
    /// Each with the names that it may be stored under.
    unpaired: Vec<(ValueId, Var, Var)>,
    /// The nodes that have a type, for the stage that believes it.
    pub expectations: Vec<Expectation>,
}

fn is_harmless(world: &World, value: ValueId) -> bool {
    matches!(world.weight(value), Weight::Free | Weight::Constant { .. })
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

    pub fn condition(&mut self, condition: Condition) -> ConditionId {
        ConditionId(self.conditions.insert_full(condition).0 as u32)
    }

    /// That of being an instance of a type.
    pub fn instance_of(&mut self, expected: TypeId) -> ConditionId {
        let condition = self.condition(Condition::Instance(self.type_of(expected).clone()));
        self.believed.insert(condition, expected);
        condition
    }

    fn fit(&self, world: &World, value: ValueId, condition: ConditionId) -> Fit {
        self.fits.of(world, value, 2 * condition.0, || world.meets(value, &self.conditions[condition.0 as usize]))
    }

    fn fit_of_type(&self, world: &World, value: ValueId, expected: TypeId) -> Fit {
        self.fits.of(world, value, 2 * expected.0 + 1, || world.fits(value, self.type_of(expected)))
    }

    /// Whether a test may have this outcome for a value.
    pub fn passes(&self, world: &World, value: ValueId, (condition, is_met): Outcome) -> bool {
        self.fit(world, value, condition) != if is_met { Fit::No } else { Fit::Yes }
    }

    /// The values of a node that pass a test.
    pub fn tested(graph: &mut Graph, values: Var, outcome: Outcome) -> Var {
        let to = graph.nodes.fresh();
        Self::filter(graph, values, Filter { kind: Kind::Tested(outcome), to });
        to
    }

    /// The same, and the tested type is believed where something unknown passes.
    pub fn narrowed(&mut self, graph: &mut Graph, values: Var, outcome: Outcome) -> Var {
        let narrowed = Self::tested(graph, values, outcome);
        if let Some(&expected) = self.believed.get(&outcome.0).filter(|_| outcome.1) {
            self.expect(&mut graph.world, narrowed, expected, Need::IfUnknown);
        }
        narrowed
    }

    /// The same, but shared. Each callee of a call may put the same test to its argument.
    pub fn narrowed_once(&mut self, graph: &mut Graph, values: Var, outcome: Outcome) -> Var {
        let may_share = graph.world.policy.takes_shortcuts && !graph.world.is_recording();
        if let Some(&known) = self.narrowed.get(&(values, outcome)).filter(|_| may_share) {
            return known;
        }
        let narrowed = self.narrowed(graph, values, outcome);
        self.narrowed.insert((values, outcome), narrowed);
        narrowed
    }

    /// The nodes that have got a type since the last call.
    pub fn take_expectations(&mut self) -> Vec<Expectation> {
        // A node that is shared with a later batch would not be asked about then.
        self.narrowed = FxHashMap::default();
        std::mem::take(&mut self.expectations)
    }

    /// The values of a node that may be, or not be, one of some others, or else an instance of one.
    pub fn compared(&mut self, graph: &mut Graph, subject: Var, others: Var, is_class: bool, is_met: bool) -> Var {
        let to = graph.nodes.fresh();
        graph.world.note(|journal| journal.filter(subject, to));
        graph.watch_soon(others, Watcher::Filter(Filter { kind: Kind::Compared { subject, is_class, is_met }, to }));
        self.undecided.push((others, subject, to));
        to
    }

    /// The values of a node, once a branch is taken: once some of its subject's values have passed its test.
    pub fn if_taken(&mut self, graph: &mut Graph, values: Var, Branch { subject, passed }: Branch) -> Var {
        let to = graph.nodes.fresh();
        graph.world.note(|journal| journal.filter(values, to));
        graph.watch_soon(passed, Watcher::Filter(Filter { kind: Kind::Opens(values), to }));
        self.undecided.push((subject, values, to));
        to
    }

    pub fn unpaired(graph: &mut Graph, values: Var, names: Var) -> Var {
        let to = graph.nodes.fresh();
        Self::filter(graph, values, Filter { kind: Kind::Unpaired(names), to });
        to
    }

    fn open(&mut self, graph: &mut Graph, values: Var, to: Var) {
        if self.opened.insert(to) {
            graph.watch_soon(values, Watcher::Filter(Filter { kind: Kind::All, to }));
        }
    }

    /// Passes values on as far as a declared type lets them through or adds to them.
    pub fn declare(&mut self, graph: &mut Graph, values: Var, expected: TypeId, to: Var) {
        Self::filter(graph, values, Filter { kind: Kind::Declared(expected), to });
        self.expect(&mut graph.world, to, expected, Need::IfUnknown);
    }

    fn filter(graph: &mut Graph, values: Var, filter: Filter) {
        graph.world.note(|journal| journal.filter(values, filter.to));
        graph.watch_soon(values, Watcher::Filter(filter));
    }

    /// Applies a filter to the values of a node at some positions. Those that pass in a row are sent as they are, so a
    /// filter that stops nothing only mirrors.
    #[inline]
    pub fn apply_to_all(
        &mut self,
        graph: &mut Graph,
        heap: &mut Heap,
        filter: Filter,
        node: Var,
        positions: Range<usize>,
    ) {
        let mut start = positions.start;
        for position in positions.clone() {
            let value = graph.nodes.values(node)[position];
            if graph.world.is_recording()
                || !graph.world.policy.takes_shortcuts
                || !self.just_passes(&graph.world, filter, value)
            {
                graph.send(node, filter.to, start..position);
                start = position + 1;
                self.apply(graph, heap, filter, value);
            }
        }
        graph.world.spend(positions.len() / 4);
        graph.send(node, filter.to, start..positions.end);
    }

    #[inline]
    fn just_passes(&mut self, world: &World, Filter { kind, .. }: Filter, value: ValueId) -> bool {
        match kind {
            Kind::Tested((condition, true)) => self.fit(world, value, condition) > Fit::Unlikely,
            Kind::Tested((condition, false)) => self.fit(world, value, condition) != Fit::Yes,
            Kind::Declared(expected) => {
                is_harmless(world, value) || self.fit_of_type(world, value, expected) > Fit::Unlikely
            }
            Kind::All => true,
            _ => false,
        }
    }

    fn apply(&mut self, graph: &mut Graph, heap: &mut Heap, Filter { kind, to }: Filter, value: ValueId) {
        graph.world.spend(1);
        let world = &graph.world;
        match kind {
            Kind::Tested((condition, is_met)) => {
                match (self.fit(world, value, condition), &self.conditions[condition.0 as usize]) {
                    (Fit::Unlikely, &Condition::HasAttribute(name)) if is_met => {
                        let owner =
                            if let Value::Method { function, .. } = world.value(value) { function } else { value };
                        for place in [Place::Field(owner, name), Place::SetOnSomeClass(name), Place::Rewritten(owner)] {
                            let evidence = heap.node(graph, place);
                            graph.watch_soon(evidence, Watcher::Filter(Filter { kind: Kind::Admits(value), to }));
                        }
                    }
                    (fit, _) if fit != if is_met { Fit::No } else { Fit::Yes } => graph.add(value, to),
                    _ => {}
                }
            }
            Kind::Declared(expected)
                if !is_harmless(world, value) && self.fit_of_type(world, value, expected) <= Fit::Unlikely =>
            {
                self.hold(world, value, to)
            }
            Kind::Unpaired(names) if !is_harmless(world, value) => self.unpaired.push((value, names, to)),
            Kind::Declared(_) | Kind::Unpaired(_) | Kind::All => graph.add(value, to),
            Kind::Compared { subject, is_class, is_met } => {
                let condition = if is_class { Condition::InstanceOf(value) } else { Condition::Identical(value) };
                let kind = Kind::Tested((self.condition(condition), is_met));
                graph.watch_soon(subject, Watcher::Filter(Filter { kind, to }));
            }
            Kind::Opens(values) => self.open(graph, values, to),
            Kind::Admits(admitted) => graph.add(admitted, to),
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

    /// For a solver that has settled: a test of nothing says nothing. Returns whether there was any.
    pub fn release_undecided(&mut self, graph: &mut Graph) -> bool {
        let mut undecided = std::mem::take(&mut self.undecided);
        undecided.retain(|&(operand, ..)| graph.nodes.values(operand).is_empty());
        undecided.iter().for_each(|&(_, values, to)| self.open(graph, values, to));
        !undecided.is_empty()
    }

    /// For a solver that has settled. Returns whether any value was waiting.
    pub fn release_held_values(&mut self, graph: &mut Graph) -> bool {
        let unpaired = std::mem::take(&mut self.unpaired);
        for &(value, names, to) in &unpaired {
            if graph.nodes.values(names).len() > 1 && graph.world.weight(value) != Weight::Callable {
                self.hold(&graph.world, value, to)
            } else {
                graph.add(value, to)
            }
        }
        let held = std::mem::take(&mut self.held);
        for &(value, to) in &held {
            let are_few = self.misfit_kinds[&to].len() <= graph.world.limit(Limit::Misfits);
            graph.add(if are_few { value } else { ValueId::lost(Limit::Misfits) }, to);
        }
        !(held.is_empty() && unpaired.is_empty())
    }
}
