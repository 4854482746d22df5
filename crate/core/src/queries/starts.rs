//! What `--entry` and `--from` stand for: a name or its ending, a pattern, or tests.

use callscope_ir::ScopeKind;
use callscope_ir::mentions::{HOLE, fits};
use callscope_semantics::{Named, Program, ScopeId};

use crate::Error;
use crate::queries::names::{Definitions, completed};

/// What pytest and unittest run around a test, in its class and in its module.
const TEST_HOOKS: &[&str] = &[
    "asyncSetUp",
    "asyncTearDown",
    "setUp",
    "setUpClass",
    "setUpModule",
    "setUpTestData",
    "setup_class",
    "setup_function",
    "setup_method",
    "setup_module",
    "tearDown",
    "tearDownClass",
    "tearDownModule",
    "teardown_class",
    "teardown_function",
    "teardown_method",
    "teardown_module",
];

/// An entry may also be a library's, by its whole name.
pub(crate) fn entry_scopes(program: &Program, typed: &str) -> Result<Vec<ScopeId>, Error> {
    scopes(program, typed.trim(), "entry", true)
}

pub(crate) fn start_scopes(program: &Program, typed: &str) -> Result<Vec<ScopeId>, Error> {
    scopes(program, typed.trim(), "start", false)
}

fn scopes(program: &Program, name: &str, role: &'static str, takes_libraries: bool) -> Result<Vec<ScopeId>, Error> {
    let definitions = Definitions::new(program);
    let (own, foreign): (Vec<_>, Vec<_>) =
        definitions.named(name).into_iter().partition(|&id| !program.is_dependency(id));
    let found = match own.is_empty() {
        false => own,
        true if takes_libraries && !foreign.is_empty() => foreign,
        true if name.contains(['/', '\\']) || name.contains("::") || name.ends_with(".py") => in_files(program, name),
        true if name.contains('*') => fitting(program, name),
        true => Vec::new(),
    };
    if !found.is_empty() {
        return Ok(found);
    }
    let known = Vec::from_iter(program.application_scopes().map(|id| program.scope(id).qualified_name.as_str()));
    match completed(name, role, known.into_iter()) {
        Err(error @ Error::UnknownName { .. }) => {
            Some(in_files(program, name)).filter(|found| !found.is_empty()).ok_or(error)
        }
        whole => Ok(definitions.named(&whole?)),
    }
}

/// A `*` stands for any text. Like a name, a pattern may be just the ending.
fn fitting(program: &Program, pattern: &str) -> Vec<ScopeId> {
    let whole = pattern.replace('*', &HOLE.to_string());
    let patterns = [format!("{HOLE}.{whole}"), whole];
    let is_local = |id| around(program, id).any(|outer| program.scope(outer).kind.is_callable());
    let is_fit = |id| patterns.iter().any(|pattern| fits(pattern, &program.scope(id).qualified_name));
    program
        .application_scopes()
        .filter(|&id| program.scope(id).kind != ScopeKind::Lambda && is_fit(id) && !is_local(id))
        .collect()
}

fn around(program: &Program, id: ScopeId) -> impl Iterator<Item = ScopeId> {
    std::iter::successors(program.parent(id), |&id| program.parent(id))
}

/// A file, a folder of tests, or pytest's `tests/test_cart.py::TestTotal::test_empty[case]`.
fn in_files(program: &Program, typed: &str) -> Vec<ScopeId> {
    let typed = typed.replace('\\', "/");
    let (path, inner) = typed.split_once("::").unwrap_or((&typed, ""));
    let inner = inner.split('[').next().unwrap_or(inner).replace("::", ".");
    let path = format!("/{}/", path.trim_start_matches("./").trim_matches('/').replace('*', &HOLE.to_string()));
    let mut found = Vec::new();
    for body in program.module_bodies().filter(|&body| !program.is_dependency(body)) {
        // Its path starts at the root, and the typed one in the working folder, which may lie above or below.
        let own = format!("/{}/", program.module_of(body).source.path);
        let is_file = fits(&format!("{HOLE}{path}"), &own) || path.ends_with(&own);
        let is_in_folder =
            own.contains(&path) || own.match_indices('/').skip(1).any(|(at, _)| path.ends_with(&own[..=at]));
        let is_test_file =
            own.rsplit('/').nth(1).is_some_and(|file| file.starts_with("test") || file.ends_with("_test.py"));
        if is_file || (is_in_folder && is_test_file) {
            let tests = tests_in(program, body, &inner);
            found.extend((inner.is_empty() || !tests.is_empty()).then_some(body));
            found.extend(tests);
        }
    }
    found
}

/// With the hooks around them, and the `conftest.py` files above them.
fn tests_in(program: &Program, body: ScopeId, inner: &str) -> Vec<ScopeId> {
    let module = program.module_of(body);
    let chosen = format!("{}.{inner}", module.source.module);
    let is_chosen = |name: &str| {
        inner.is_empty() || name.strip_prefix(&chosen).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    let mut found = Vec::new();
    for (local, scope) in module.scopes.iter_enumerated().filter(|(_, scope)| scope.kind == ScopeKind::Function) {
        let id = program.scope_beside(body, local);
        let is_test = program.text(module.symbol(scope.name)).starts_with("test") || scope.qualified_name == chosen;
        if is_test
            && is_chosen(&scope.qualified_name)
            && around(program, id).all(|it| !program.scope(it).kind.is_callable())
        {
            found.push(id);
            let owners = around(program, id).map(|owner| &program.scope(owner).qualified_name);
            for name in owners.flat_map(|owner| TEST_HOOKS.iter().map(move |hook| format!("{owner}.{hook}"))) {
                found.extend(match program.follow_name(&name) {
                    Some(Named::Scope(hook)) if !program.is_dependency(hook) => Some(hook),
                    _ => None,
                });
            }
        }
    }
    let is_above = |&other: &ScopeId| {
        let folder = program.module_of(other).source.path.strip_suffix("conftest.py");
        folder.is_some_and(|folder| {
            (folder.is_empty() || folder.ends_with('/')) && module.source.path.starts_with(folder)
        })
    };
    if !found.is_empty() {
        found.extend(program.module_bodies().filter(is_above));
    }
    found
}
