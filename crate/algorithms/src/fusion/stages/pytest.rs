//! What pytest passes to a test: its parametrisations, and the fixtures that it names.

use callscope_ir::{Module, Receiver, Symbol, Variable};
use callscope_semantics::{Place, ScopeId, Solver, ValueId, Var};
use rustc_hash::FxHashMap;

use super::classes::function_in;
use crate::fusion::solver::Fusion;

const FIXTURE: &[&str] = &["pytest.fixture", "pytest.yield_fixture", "pytest_asyncio.fixture"];

#[derive(Default)]
pub struct Fixtures {
    /// What each gives.
    given: FxHashMap<ScopeId, Var>,
    /// Those that a test has asked for, with the node for what they return.
    pub requested: Vec<(ScopeId, Var)>,
}

impl Fusion<'_> {
    /// The arguments of a test or a fixture.
    pub(super) fn given_by_pytest(&mut self, function: ScopeId, closure: ValueId) -> Vec<(Variable, Var)> {
        let program = self.graph.world.program;
        let (scope, module) = (program.scope(function), program.module_of(function));
        if !program.text(module.symbol(scope.name)).starts_with("test") && !program.has_decorator(function, FIXTURE) {
            return Vec::new();
        }
        let first = usize::from(scope.signature.receiver != Receiver::None);
        let parameters = (first..scope.signature.named()).map(Variable::new);
        let argument = |parameter: Variable| {
            let offered = self.heap_node(Place::Default(closure, parameter));
            if !self.graph.nodes.values(offered).is_empty() && !scope.signature.with_default.contains(&parameter) {
                return Some((parameter, offered));
            }
            Some((parameter, self.fixture(function, module.symbol(scope.variables[parameter].name))?))
        };
        parameters.filter_map(argument).collect()
    }

    fn fixture(&mut self, user: ScopeId, name: Symbol) -> Option<Var> {
        let program = self.graph.world.program;
        let own = program.parent(user).into_iter().chain([program.scope_beside(user, Module::BODY)]);
        let mut candidates = own.chain(program.conftests(user)).filter_map(|body| function_in(program, body, name));
        let fixture = candidates.find(|&fixture| fixture != user && program.has_decorator(fixture, FIXTURE))?;
        if let Some(&known) = self.assumptions.fixtures.given.get(&fixture) {
            return Some(known);
        }
        let result = self.fresh();
        self.assumptions.fixtures.requested.push((fixture, result));
        let given = if program.scope(fixture).is_generator {
            callscope_semantics::items_of(self, fixture, result)
        } else {
            result
        };
        self.assumptions.fixtures.given.insert(fixture, given);
        Some(given)
    }
}
