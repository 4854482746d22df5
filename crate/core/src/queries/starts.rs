//! What `--entry` and `--from` stand for: a name or its ending, a pattern, or tests.

use callscope_ir::mentions::{HOLE, fits};
use callscope_semantics::{Program, ScopeId};

use crate::Error;
use crate::queries::catalogue::{Catalogue, Followed, is_lambda, is_within};
use crate::queries::names::completed;
use crate::wire::NodeKind;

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

/// As an entry: every function, those of the library modules that are read included.
const EVERYTHING: &str = "@all";
const ALL_TESTS: &str = "@tests";

pub(crate) fn entry_scopes(program: &Program, typed: &str) -> Result<Vec<ScopeId>, Error> {
    let catalogue = Catalogue::of_program(program);
    Ok(catalogue.entries(typed)?.into_iter().filter_map(|at| catalogue.scope(at)).collect())
}

pub(crate) fn is_test_file(path: &str) -> bool {
    path.rsplit('/').next().is_some_and(|file| file.starts_with("test") || file.ends_with("_test.py"))
}

pub(crate) fn is_test_hook(name: &str) -> bool {
    TEST_HOOKS.contains(&name)
}

/// A `*` stands for any text. Like a name, a pattern may be just the ending.
pub(crate) fn matcher(pattern: &str) -> impl Fn(&str) -> bool + use<> {
    let whole = pattern.trim().replace('*', &HOLE.to_string());
    let patterns = [format!("{HOLE}.{whole}"), whole];
    move |name| patterns.iter().any(|pattern| fits(pattern, name))
}

impl Catalogue<'_> {
    /// An entry may also be a library's, by its whole name.
    pub fn entries(&self, typed: &str) -> Result<Vec<usize>, Error> {
        self.chosen(typed.trim(), "entry", true)
    }

    pub fn starts(&self, typed: &str) -> Result<Vec<usize>, Error> {
        self.chosen(typed.trim(), "start", false)
    }

    fn chosen(&self, name: &str, role: &'static str, takes_libraries: bool) -> Result<Vec<usize>, Error> {
        match name {
            EVERYTHING => return Ok(self.everything(takes_libraries)),
            ALL_TESTS => return self.all_tests(),
            _ => {}
        }
        let (own, foreign): (Vec<_>, Vec<_>) = self.named(name).into_iter().partition(|&at| self.listed[at].is_own());
        let found = match own.is_empty() {
            false => own,
            true if takes_libraries && !foreign.is_empty() => foreign,
            true if name.contains(['/', '\\']) || name.contains("::") || name.ends_with(".py") => self.in_files(name),
            true if name.contains('*') => self.fitting(name),
            true => Vec::new(),
        };
        if !found.is_empty() {
            return Ok(found);
        }
        match completed(name, role, self.own().map(|at| self.listed[at].name)) {
            Err(error @ Error::UnknownName { .. }) => {
                Some(self.in_files(name)).filter(|found| !found.is_empty()).ok_or(error)
            }
            whole => Ok(self.named(&whole?)),
        }
    }

    fn everything(&self, takes_libraries: bool) -> Vec<usize> {
        (0..self.listed.len()).filter(|&at| takes_libraries || self.listed[at].is_own()).collect()
    }

    fn all_tests(&self) -> Result<Vec<usize>, Error> {
        let files = self.own_bodies().filter(|&body| is_test_file(self.listed[body].path));
        let found = Vec::from_iter(files.flat_map(|body| self.tests_in(body, "").into_iter().chain([body])));
        if found.is_empty() { Err(Error::NoTests) } else { Ok(found) }
    }

    fn fitting(&self, pattern: &str) -> Vec<usize> {
        let (is_fit, name) = (matcher(pattern), |at: usize| self.listed[at].name);
        self.own().filter(|&at| !is_lambda(name(at)) && is_fit(name(at)) && !self.is_local(at)).collect()
    }

    fn own_bodies(&self) -> impl Iterator<Item = usize> {
        self.own().filter(|&at| self.listed[at].kind == NodeKind::Module)
    }

    /// A file, a folder of tests, or pytest's `tests/test_cart.py::TestTotal::test_empty[case]`.
    fn in_files(&self, typed: &str) -> Vec<usize> {
        let typed = typed.replace('\\', "/");
        let (path, inner) = typed.split_once("::").unwrap_or((&typed, ""));
        let inner = inner.split('[').next().unwrap_or(inner).replace("::", ".");
        let path = format!("/{}/", path.trim_start_matches("./").trim_matches('/').replace('*', &HOLE.to_string()));
        let mut found = Vec::new();
        for body in self.own_bodies() {
            // Its path starts at the root, and the typed one in the working folder, which may lie above or below.
            let own = format!("/{}/", self.listed[body].path);
            let is_file = fits(&format!("{HOLE}{path}"), &own) || path.ends_with(&own);
            let is_in_folder =
                own.contains(&path) || own.match_indices('/').skip(1).any(|(at, _)| path.ends_with(&own[..=at]));
            if is_file || (is_in_folder && is_test_file(self.listed[body].path)) {
                let tests = self.tests_in(body, &inner);
                found.extend((inner.is_empty() || !tests.is_empty()).then_some(body));
                found.extend(tests);
            }
        }
        found
    }

    /// With the hooks around them, and the `conftest.py` files above them.
    fn tests_in(&self, body: usize, inner: &str) -> Vec<usize> {
        let module = &self.listed[body];
        let chosen = format!("{}.{inner}", module.name);
        let mut found = Vec::new();
        for (at, test) in self.listed.iter().enumerate().skip(body).take_while(|(_, it)| it.path == module.path) {
            let is_test =
                test.kind == NodeKind::Function && (test.last_name().starts_with("test") || test.name == chosen);
            if is_test && (inner.is_empty() || is_within(test.name, &chosen)) && !self.is_local(at) {
                found.push(at);
                let owners = self.around(at).map(|owner| self.listed[owner].name);
                for name in owners.flat_map(|owner| TEST_HOOKS.iter().map(move |hook| format!("{owner}.{hook}"))) {
                    found.extend(match self.follow(&name) {
                        Some(Followed::Listed(hook)) if self.listed[hook].is_own() => Some(hook),
                        _ => None,
                    });
                }
            }
        }
        let is_above = |&other: &usize| {
            let folder = self.listed[other].path.strip_suffix("conftest.py");
            folder.is_some_and(|folder| (folder.is_empty() || folder.ends_with('/')) && module.path.starts_with(folder))
        };
        if !found.is_empty() {
            found.extend(self.own_bodies().filter(is_above));
        }
        found
    }
}
