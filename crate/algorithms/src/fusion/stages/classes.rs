//! Which classes an object from outside may have.

use callscope_ir::{LocalScope, ScopeKind, Symbol, Variable};
use callscope_semantics::{FrameId, Program, ScopeId, Solver, Value, ValueId, Var};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::fusion::solver::Fusion;

const ABSTRACT: &[&str] = &["abc.abstractmethod", "abc.abstractproperty"];

/// `raise NotImplementedError`: an abstract method, written the older way.
fn only_raises(program: &Program, method: ScopeId) -> bool {
    let (scope, module) = (program.scope(method), program.module_of(method));
    let is_the_error = |&(owner, variable): &(LocalScope, Variable)| {
        program.text(module.symbol(module.scopes[owner].variables[variable].name)) == "NotImplementedError"
    };
    scope.instructions.len() <= 2 && scope.outers.iter().any(is_the_error)
}

/// The class statements that have an abstract method.
pub(super) fn abstract_classes(program: &Program) -> FxHashSet<ScopeId> {
    let has_abstract = |&statement: &ScopeId| {
        let members =
            program.scope(statement).variables.iter().map(|member| program.module_of(statement).symbol(member.name));
        members
            .filter_map(|name| program.function_in(statement, name))
            .any(|method| program.has_decorator(method, ABSTRACT) || only_raises(program, method))
    };
    let statements = program.project_scopes().filter(|&scope| program.scope(scope).kind == ScopeKind::Class);
    statements.filter(has_abstract).collect()
}

impl Fusion<'_> {
    /// The class statements in which a class may find a name.
    pub(super) fn definers(&self, class: ValueId, name: Symbol) -> SmallVec<[FrameId; 1]> {
        let world = &self.graph.world;
        let defines = |ancestor| match world.value(ancestor) {
            Value::Class(body) => world.scope(body).member(name).map(|_| body),
            _ => None,
        };
        let mut bodies = SmallVec::from_iter(
            world.known_lineages(class).iter().filter_map(|&lineage| world.ancestors(lineage).find_map(defines)),
        );
        bodies.sort_unstable();
        bodies.dedup();
        bodies
    }

    fn is_abstract(&self, class: ValueId) -> bool {
        let Value::Class(body) = self.graph.world.value(class) else { return false };
        !self.assumptions.instantiated.contains(&class)
            && self.assumptions.abstract_classes.contains(&self.graph.world.scope_id(body))
    }

    /// The classes that an instance of a class statement may have. An abstract one counts only if it stands alone.
    pub(super) fn family(&self, statement: ScopeId) -> Vec<ValueId> {
        let all = self.assumptions.families.of(statement);
        let concrete: Vec<_> = all.iter().copied().filter(|&class| !self.is_abstract(class)).collect();
        if concrete.is_empty() { all } else { concrete }
    }

    /// The classes that have every method of a protocol.
    pub(super) fn implementers(&self, protocol: ScopeId) -> Vec<ValueId> {
        let program = self.graph.world.program;
        let members =
            program.scope(protocol).variables.iter().map(|member| program.module_of(protocol).symbol(member.name));
        let methods: Vec<Symbol> = members.filter(|&name| program.function_in(protocol, name).is_some()).collect();
        let Some(rarest) =
            methods.iter().map(|&name| program.methods_named(protocol, name)).min_by_key(|methods| methods.len())
        else {
            return Vec::new();
        };
        let owners =
            rarest.iter().filter_map(|&method| program.parent(method)).filter(|&owner| !program.is_protocol(owner));
        let mut classes: Vec<_> = owners.flat_map(|owner| self.family(owner)).collect();
        classes.retain(|&class| methods.iter().all(|&name| !self.definers(class, name).is_empty()));
        classes
    }

    /// An instance made outside the project. If the project makes none itself, its `__init__` has yet to run.
    pub(super) fn add_outside_instance(&mut self, class: ValueId, node: Var) {
        let instance = self.graph.world.instance(class, None);
        self.add(instance, node);
        if self.assumptions.instantiated.contains(&class) || !self.assumptions.initialised.insert(class) {
            return;
        }
        let program = self.graph.world.program;
        for body in self.definers(class, program.initializer_name()) {
            if let Some(initializer) = program.function_in(self.graph.world.scope_id(body), program.initializer_name())
            {
                let closure = self.graph.world.intern(Value::Function(initializer, body));
                self.seed_on(closure, Some(instance));
            }
        }
    }
}
