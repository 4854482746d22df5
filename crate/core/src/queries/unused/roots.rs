//! What may start a run of a project, and whether that is an application or a library.

use std::collections::BTreeSet;

use callscope_ir::mentions::Mention;

use crate::input::program::Program;
use crate::queries::catalogue::Catalogue;
use crate::queries::closure::{ModuleId, Shelf, exported_names, top};
use crate::queries::starts::{is_test_file, is_test_hook, matcher};
use crate::queries::survey::Index;
use crate::wire::{NodeKind, ProjectKind};

/// In a comment on a definition's first lines, or on a line of its own right above them.
const SILENCER: &str = "callscope: used";

/// What tools look up by name in a file that they are pointed to: Flask, pytest, Sphinx, Alembic and AWS Lambda.
const CONVENTIONAL: &[(&str, &[&str])] = &[
    ("*", &["create_app", "make_app", "pytest_*", "load_tests", "lambda_handler", "load_ipython_extension"]),
    ("*/conf.py/", &["setup", "linkcode_resolve"]),
    ("*/versions/*", &["upgrade*", "downgrade*"]),
];

/// A library has scripts there too.
const SIDE_FOLDERS: &[&str] = &["benchmarks", "bin", "doc", "docs", "examples", "scripts", "test", "tests", "tools"];
const SIDE_FILES: &[&str] = &["conftest.py", "noxfile.py", "setup.py", "versioneer.py"];

pub(super) struct Roots {
    pub kind: ProjectKind,
    pub definitions: Vec<usize>,
    /// Those whose exports count.
    pub modules: Vec<ModuleId>,
    pub public_modules: Vec<ModuleId>,
}

fn is_beside(path: &str) -> bool {
    let (folders, file) = path.rsplit_once('/').unwrap_or(("", path));
    is_test_file(path) || SIDE_FILES.contains(&file) || folders.split('/').any(|folder| SIDE_FOLDERS.contains(&folder))
}

impl Roots {
    /// Without `starts_everywhere`, the run's entries are the only entry points.
    pub fn new(
        program: &Program,
        catalogue: &Catalogue,
        index: &Index,
        shelf: &mut Shelf,
        starts_everywhere: bool,
    ) -> Self {
        let mut definitions = Vec::from_iter(catalogue.own().filter(|&at| is_silenced(program, catalogue, at)));
        if !starts_everywhere {
            definitions.extend(index.roots());
            return Self {
                kind: ProjectKind::Application,
                definitions,
                modules: Vec::new(),
                public_modules: Vec::new(),
            };
        }
        let bodies = Vec::from_iter(catalogue.own().filter(|&at| catalogue.listed[at].kind == NodeKind::Module));
        let modules = Vec::from_iter(shelf.units_of(&program.code, catalogue, &bodies).iter().map(|body| body.module));
        definitions.extend(bodies.into_iter().chain(conventional(catalogue)));
        for entry in &index.entry_points {
            // A factory that defines an endpoint is called by some server.
            definitions.extend([entry.definition].into_iter().chain(catalogue.around(entry.definition)));
        }
        let is_public = |&module: &ModuleId| {
            let source = &shelf.modules[module].source;
            let file = source.path.rsplit('/').next().unwrap_or_default();
            let is_test = file.starts_with("test_") || file.ends_with("_test.py") || file == "conftest.py";
            !is_test && source.module.split('.').all(|part| !part.starts_with('_'))
        };
        let public_modules = modules.iter().copied().filter(is_public).collect();
        Self { kind: kind(catalogue, index, shelf, &modules), definitions, modules, public_modules }
    }
}

/// An application has a start that is not in a package which exports names.
fn kind(catalogue: &Catalogue, index: &Index, shelf: &mut Shelf, modules: &[ModuleId]) -> ProjectKind {
    let (mut exporting, mut starts) = (BTreeSet::new(), Vec::new());
    for &module in modules {
        let (mentions, source) = (shelf.mentions(module), &shelf.modules[module].source);
        let (body, is_top) = (&mentions.units[0], !source.module.contains('.'));
        if is_top
            && !(exported_names(&mentions, source.is_package).is_empty()
                && (body.stars.is_empty() || !source.is_package))
        {
            exporting.insert(source.module.clone());
        }
        let calls = body.mentions.iter().any(|(it, _)| matches!(it, Mention::Path { is_called: true, .. }));
        let is_main = source.module.rsplit('.').next() == Some("main");
        if is_main || (is_top && !source.is_package && calls) {
            starts.push((source.module.clone(), source.path.clone()));
        }
    }
    let entered = index.entry_points.iter().map(|entry| &catalogue.listed[entry.definition]);
    let mut starts = starts.iter().map(|(name, path)| (&**name, &**path)).chain(entered.map(|it| (it.name, it.path)));
    match starts.any(|(name, path)| !is_beside(path) && !exporting.contains(top(name))) {
        true => ProjectKind::Application,
        false => ProjectKind::Library,
    }
}

fn conventional(catalogue: &Catalogue) -> impl Iterator<Item = usize> {
    let rules = CONVENTIONAL.iter().flat_map(|(path, names)| names.iter().map(|name| (matcher(name), matcher(path))));
    let rules = Vec::from_iter(rules);
    catalogue.own().filter(move |&at| {
        let (listed, name) = (&catalogue.listed[at], catalogue.listed[at].last_name());
        let is_global = listed.parent.is_some_and(|parent| catalogue.listed[parent].kind == NodeKind::Module);
        let is_in_tests = listed.path.split('/').any(|part| part.starts_with("test") || part.ends_with("_test.py"));
        let is_of_runner =
            is_test_hook(name) || name.starts_with(if listed.kind == NodeKind::Class { "Test" } else { "test" });
        (is_in_tests && is_of_runner && !catalogue.is_local(at))
            || (is_global && rules.iter().any(|(fits, is_in)| fits(name) && is_in(&format!("/{}/", listed.path))))
    })
}

/// What is silenced in a class or a function is that, and all that it defines.
fn is_silenced(program: &Program, catalogue: &Catalogue, definition: usize) -> bool {
    let scopes = [definition].into_iter().chain(catalogue.around(definition)).filter_map(|at| catalogue.scope(at));
    scopes.filter(|&scope| program.code.parent(scope).is_some()).any(|id| {
        let (text, scope) = (&*program.code.module_of(id).source.text, program.code.scope(id));
        let Some((before, after)) = text.split_at_checked(scope.name_span.start as usize) else { return false };
        let is_marked = |line: &str| {
            let comment = line.split_once('#').map_or("", |(_, comment)| comment);
            !comment.is_empty() && comment.to_lowercase().replace(' ', "").contains(&SILENCER.replace(' ', ""))
        };
        // A formatter moves the comment to the end of a long signature.
        let mut has_ended = false;
        let signature = after.split(['\n', '\r']).take_while(|line| {
            let code = line.split('#').next().unwrap_or(line).trim_end();
            !std::mem::replace(&mut has_ended, code.ends_with(':') || code.contains("):"))
        });
        let above = before.rsplit(['\n', '\r']).skip(1).filter(|line| !line.is_empty());
        signature.chain(above.take_while(|line| line.trim_start().starts_with(['#', '@']))).any(is_marked)
    })
}
