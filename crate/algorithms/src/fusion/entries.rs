//! Entry points: the functions that only a user of the project, or pytest, would call.

use callscope_ir::{Definition, LocalScope, Module, Receiver, Symbol, Variable};
use callscope_semantics::{FrameId, Limit, Place, Program, ScopeId, Solver, Value, ValueId, Var, Waves, seed_with};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::families::Families;
use super::solver::Fusion;
use crate::support::stage;

const FIXTURE: &[&str] = &["pytest.fixture", "pytest.yield_fixture", "pytest_asyncio.fixture"];
const ABSTRACT: &[&str] = &["abc.abstractmethod", "abc.abstractproperty"];
/// A closure that nothing calls is seeded in this many of its environments.
const MAX_SEEDED_CLOSURES: usize = 8;

#[derive(Default)]
pub struct Entries {
    families: Families,
    /// What each fixture gives.
    fixtures: FxHashMap<ScopeId, Var>,
    /// Fixtures that a test has asked for, with the node for what they return.
    requested: Vec<(ScopeId, Var)>,
}

/// `raise NotImplementedError`: an abstract method, written the older way.
fn only_raises(program: &Program, method: ScopeId) -> bool {
    let (scope, module) = (program.scope(method), program.module_of(method));
    let is_the_error = |&(owner, variable): &(LocalScope, Variable)| {
        program.text(module.symbol(module.scopes[owner].variables[variable].name)) == "NotImplementedError"
    };
    scope.instructions.len() <= 2 && scope.outers.iter().any(is_the_error)
}

impl Fusion<'_> {
    /// The first stage: module bodies, and then waves of entry points.
    pub(super) fn follow_flows(&mut self) {
        let program = self.world.program;
        stage(&mut self.world, "Module bodies");
        for body in program.root_bodies() {
            let frame = self.world.frame_of(body);
            self.ports(frame);
        }
        self.settle();
        let mut waves = Waves::new(program);
        while let Some(wave) = waves.next(&self.world) {
            self.entries.families = Families::new(&self.world);
            self.assumptions.start_batch();
            stage(&mut self.world, "Functions that nothing calls");
            for function in wave {
                let ignored = self.fresh();
                self.seed(function, ignored);
                while let Some((fixture, result)) = self.entries.requested.pop() {
                    self.seed(fixture, result);
                }
            }
            self.settle();
        }
        self.entries.families = Families::new(&self.world);
    }

    /// The class statement in which a class finds a name.
    pub(super) fn definer(&self, class: ValueId, name: Symbol) -> Option<FrameId> {
        let mut ancestors = self.world.ancestors(*self.world.known_lineages(class).first()?);
        ancestors.find_map(|ancestor| match self.world.value(ancestor) {
            Value::Class(body) => self.world.scope(body).member(name).map(|_| body),
            _ => None,
        })
    }

    /// The function that a module or class body defines under a name.
    pub(super) fn function_in(&self, body: ScopeId, name: Symbol) -> Option<ScopeId> {
        let program = self.world.program;
        let Definition::Scope(local) = program.scope(body).variables[program.scope(body).member(name)?].definition
        else {
            return None;
        };
        Some(program.scope_beside(body, local)).filter(|&function| program.scope(function).kind.is_callable())
    }

    fn is_abstract(&self, class: ValueId) -> bool {
        let Value::Class(body) = self.world.value(class) else { return false };
        let (program, statement) = (self.world.program, self.world.scope_id(body));
        let members =
            program.scope(statement).variables.iter().map(|member| program.module_of(statement).symbol(member.name));
        members
            .filter_map(|name| self.function_in(statement, name))
            .any(|method| program.has_decorator(method, ABSTRACT) || only_raises(program, method))
            && !self.assumptions.instantiated.contains(&class)
    }

    /// The classes that an instance of a class statement may have. An abstract one counts only if it stands alone.
    pub(super) fn family(&self, statement: ScopeId) -> Vec<ValueId> {
        let all = self.entries.families.of(statement);
        let concrete: Vec<_> = all.iter().copied().filter(|&class| !self.is_abstract(class)).collect();
        if concrete.is_empty() { all } else { concrete }
    }

    /// What a method that nothing calls is called on: its class, and the subclasses that do not override it.
    fn receivers(&mut self, method: ScopeId, body: FrameId) -> Vec<ValueId> {
        let program = self.world.program;
        let name = program.module_of(method).symbol(program.scope(method).name);
        let mut classes = self.family(self.world.scope_id(body));
        classes.retain(|&class| self.definer(class, name) == Some(body));
        if classes.is_empty() {
            classes.push(self.world.intern(Value::Class(body)));
        }
        if program.scope(method).signature.receiver == Receiver::Instance {
            classes.iter_mut().for_each(|class| *class = self.world.instance(*class, None));
        }
        classes
    }

    pub(super) fn seed(&mut self, function: ScopeId, result: Var) {
        if self.world.defined_by(function).is_empty() {
            self.world.definition(function);
        }
        let closures: SmallVec<[ValueId; 1]> =
            self.world.defined_by(function).iter().copied().take(MAX_SEEDED_CLOSURES).collect();
        if self.world.defined_by(function).len() > MAX_SEEDED_CLOSURES {
            let span = self.world.program.scope(function).span;
            self.world.lose_in(function, span, Limit::SeededClosures, MAX_SEEDED_CLOSURES as u64);
        }
        for closure in closures {
            let Value::Function(_, parent) = self.world.value(closure) else { continue };
            if self.world.program.scope(function).signature.receiver == Receiver::None {
                self.seed_on(closure, None, result);
            } else {
                self.receivers(function, parent)
                    .into_iter()
                    .for_each(|receiver| self.seed_on(closure, Some(receiver), result));
            }
        }
    }

    pub(super) fn seed_on(&mut self, closure: ValueId, receiver: Option<ValueId>, result: Var) {
        let Value::Function(function, parent) = self.world.value(closure) else { return };
        let frame = self.select_context(function, parent, receiver, None);
        let receivers = receiver.map(|receiver| self.constant(receiver));
        let given = self.given_by_pytest(function, closure);
        seed_with(self, closure, frame, receivers, &given, result);
    }

    /// The arguments of a test or a fixture: its parametrisations, and the fixtures that it names.
    fn given_by_pytest(&mut self, function: ScopeId, closure: ValueId) -> Vec<(Variable, Var)> {
        let program = self.world.program;
        let (scope, module) = (program.scope(function), program.module_of(function));
        if !program.text(module.symbol(scope.name)).starts_with("test") && !program.has_decorator(function, FIXTURE) {
            return Vec::new();
        }
        let first = usize::from(scope.signature.receiver != Receiver::None);
        let parameters = (first..scope.signature.named()).map(Variable::new);
        let argument = |parameter: Variable| {
            let offered = self.heap_node(Place::Default(closure, parameter));
            if !self.nodes.values(offered).is_empty() && !scope.signature.with_default.contains(&parameter) {
                return Some((parameter, offered));
            }
            Some((parameter, self.fixture(function, module.symbol(scope.variables[parameter].name))?))
        };
        parameters.filter_map(argument).collect()
    }

    fn fixture(&mut self, user: ScopeId, name: Symbol) -> Option<Var> {
        let program = self.world.program;
        let own = program.parent(user).into_iter().chain([program.scope_beside(user, Module::BODY)]);
        let mut candidates = own.chain(program.conftests(user)).filter_map(|body| self.function_in(body, name));
        let fixture = candidates.find(|&fixture| fixture != user && program.has_decorator(fixture, FIXTURE))?;
        if let Some(&known) = self.entries.fixtures.get(&fixture) {
            return Some(known);
        }
        let result = self.fresh();
        self.entries.requested.push((fixture, result));
        let given = if program.scope(fixture).is_generator {
            callscope_semantics::items_of(self, fixture, result)
        } else {
            result
        };
        self.entries.fixtures.insert(fixture, given);
        Some(given)
    }
}
