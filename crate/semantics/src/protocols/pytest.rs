//! The hook for pytest, which finds tests and fixtures by their names, so that no call leads to them.

use std::rc::Rc;

use callscope_ir::{Argument, ArgumentKind, Constant, Module, Op, Operand, Receiver, Symbol, TypeExpression, Variable};
use rustc_hash::FxHashMap;

use super::{Action, Goal, NativeRule};
use crate::{Feature, Place, Program, ScopeId, Solver, Update, Value, ValueId, Var, World};

const FIXTURE: &[&str] = &["pytest.fixture", "pytest.yield_fixture", "pytest_asyncio.fixture"];
const AROUND_A_TEST: [&str; 8] = [
    "setup_module",
    "teardown_module",
    "setup_function",
    "teardown_function",
    "setup_class",
    "teardown_class",
    "setup_method",
    "teardown_method",
];

#[derive(Clone, Copy)]
struct Fixture {
    name: Symbol,
    function: ScopeId,
    /// It runs for each test that can see it.
    is_automatic: bool,
}

/// Those of each module or class body.
#[derive(Default)]
pub(crate) struct Fixtures(FxHashMap<ScopeId, Rc<[Fixture]>>);

/// The arguments of the calls in a function's decorators.
fn decorator_arguments<'p>(program: &'p Program, function: ScopeId) -> impl Iterator<Item = &'p Argument> {
    let scope = program.scope(function);
    let parent = program.parent(function).filter(|_| !scope.declarations.decorators.is_empty());
    let instructions = parent.into_iter().flat_map(|parent| &program.scope(parent).instructions);
    let before_name = instructions.filter(|it| (scope.span.start..scope.name_span.start).contains(&it.span.start));
    before_name
        .flat_map(|instruction| if let Op::Call { arguments, .. } = &instruction.op { &arguments[..] } else { &[] })
}

fn text_of(module: &Module, argument: &Argument) -> Option<Symbol> {
    if let Operand::Constant(Constant::Str(text)) = argument.value { Some(module.symbol(text)) } else { None }
}

fn fixtures_in(world: &mut World, body: ScopeId) -> Rc<[Fixture]> {
    let (program, module) = (world.program, world.program.module_of(body));
    let describe = |(name, function): (Symbol, ScopeId)| {
        let option = |keyword| {
            decorator_arguments(program, function).find(|argument| {
                matches!(argument.kind, ArgumentKind::Keyword(name) if program.text(module.symbol(name)) == keyword)
            })
        };
        match program.has_decorator(function, FIXTURE) {
            true => {
                let name = option("name").and_then(|name| text_of(module, name)).unwrap_or(name);
                Some(Fixture { name, function, is_automatic: option("autouse").is_some() })
            }
            false => {
                AROUND_A_TEST.contains(&program.text(name)).then_some(Fixture { name, function, is_automatic: true })
            }
        }
    };
    world.fixtures.0.entry(body).or_insert_with(|| program.functions_in(body).filter_map(describe).collect()).clone()
}

/// Nearest first.
fn visible_fixtures(world: &mut World, user: ScopeId) -> Vec<Fixture> {
    let program = world.program;
    let own = std::iter::successors(program.parent(user), |&inner| program.parent(inner));
    let mut fixtures =
        Vec::from_iter(own.chain(program.conftests(user)).flat_map(|body| fixtures_in(world, body).to_vec()));
    fixtures.retain(|fixture| fixture.function != user);
    fixtures
}

/// Whether pytest would collect a function by its default rules, and unittest would not.
fn is_collected(program: &Program, function: ScopeId) -> bool {
    let (module, scope) = (program.module_of(function), program.scope(function));
    let file = module.source.module.rsplit('.').next().unwrap_or_default();
    let is_in_test_class = |class: ScopeId| {
        program.text(module.symbol(program.scope(class).name)).starts_with("Test")
            && !program.has_base(class, &["unittest.TestCase"])
    };
    (file.starts_with("test_") || file.ends_with("_test"))
        && (scope.parent == Some(Module::BODY) || program.parent(function).is_some_and(is_in_test_class))
}

/// A function is seeded. If it is a test or a fixture, returns the arguments that pytest gives it.
pub(super) fn arguments<'p, S: Solver<'p>>(s: &mut S, goal: Goal, closure: ValueId) -> Vec<(Variable, Var)> {
    let world = s.world();
    let (program, function) = (world.program, world.scope_id(goal.at.frame));
    let (scope, module) = (program.scope(function), program.module_of(function));
    let is_test = program.text(module.symbol(scope.name)).starts_with("test");
    if !world.has(Feature::Libraries) || !(is_test || program.has_decorator(function, FIXTURE)) {
        return Vec::new();
    }
    if is_test && is_collected(program, function) {
        world.record_entry_point(function, "pytest", "test");
    }
    let (fixtures, via) = (visible_fixtures(world, function), Some(world.path_named("pytest.fixture")));
    let named = |name| fixtures.iter().find(|fixture| fixture.name == name).map(|fixture| fixture.function);
    let automatic = fixtures.iter().filter(|fixture| is_test && fixture.is_automatic).map(|fixture| fixture.function);
    let is_mark = |decorator: &TypeExpression| {
        matches!(decorator, TypeExpression::Named { path, .. }
            if path.last().is_some_and(|&last| program.text(module.symbol(last)) == "usefixtures"))
    };
    let listed = decorator_arguments(program, function).filter(|_| scope.declarations.decorators.iter().any(is_mark));
    let listed = listed.filter_map(|argument| named(text_of(module, argument)?));
    automatic.chain(listed).for_each(|fixture| world.record_handover(goal.at, fixture, via));

    let mut given = Vec::new();
    let parameters =
        (usize::from(scope.signature.receiver != Receiver::None)..scope.signature.named()).map(Variable::new);
    for parameter in parameters.filter(|parameter| !scope.signature.with_default.contains(parameter)) {
        let fixture = named(module.symbol(scope.variables[parameter].name));
        fixture.into_iter().for_each(|fixture| s.world().record_handover(goal.at, fixture, via));
        // An eager solver does not come back to a seed when the fixture has run.
        if S::IS_EAGER {
            continue;
        }
        // `parametrize` keeps its values as the defaults.
        let (values, offered) = (s.fresh(), s.read(Place::Default(closure, parameter)));
        s.flow(offered, values);
        let otherwise = match fixture.map(|fixture| s.world().definition(fixture)) {
            Some(fixture) => s.read(Place::Outcome(fixture)),
            None => s.constant(ValueId::OUTSIDE),
        };
        s.if_empty(offered, goal.filling(values).rule(Action::Native(NativeRule::Unless { values: otherwise })));
        given.push((parameter, values));
    }
    given
}

/// The seeded function has run. What a fixture returns or yields is kept for those who name it.
pub(super) fn provide<'p, S: Solver<'p>>(s: &mut S, goal: Goal) {
    let world = s.world();
    let function = world.scope_id(goal.at.frame);
    if !S::IS_EAGER && world.has(Feature::Libraries) && world.program.has_decorator(function, FIXTURE) {
        let (fixture, scope, given) = (world.definition(function), world.program.scope(function), s.fresh());
        match scope {
            _ if scope.is_generator => {
                s.each(goal.result, goal.filling(given).rule(Action::Iterate { is_async: false }))
            }
            _ if scope.is_async => s.each(goal.result, goal.filling(given).rule(Action::Await)),
            _ => s.flow(goal.result, given),
        }
        s.write(Place::Outcome(fixture), given, Update::Add);
    }
}

/// What `pytest.mark.parametrize(names, rows)` passes to a test. It is kept as the parameters' defaults.
pub(super) fn offer<'p>(s: &mut impl Solver<'p>, goal: Goal, function: ValueId, names: ValueId, rows: Var) {
    let world = s.world();
    let Value::Function(scope, _) = world.value(function) else { return };
    let listed = world.written_names(names);
    let (program, is_single) = (world.program, matches!(world.value(names), Value::Str(_)) && listed.len() == 1);
    for (parameter, info) in
        program.scope(scope).variables.iter_enumerated().take(program.scope(scope).signature.named())
    {
        let name = program.text(program.module_of(scope).symbol(info.name));
        let Some(position) = listed.iter().position(|&listed| listed == name) else { continue };
        let mut values = rows;
        if !is_single {
            let key = s.world().intern(Value::Int(position as u32));
            values = s.fresh();
            s.each(rows, goal.filling(values).rule(Action::Unpack { key }));
        }
        s.write(Place::Default(function, parameter), values, Update::Add);
    }
}
