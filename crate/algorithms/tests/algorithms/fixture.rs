//! A program in one string. `# file: pkg/mod.py` starts another file; the first is `main.py`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use callscope_algorithms::{Language, Options, defaults, find};
use callscope_ir::{Interner, Module, Source, Variable, lower};
use callscope_semantics::{Callee, Findings, Library, Program};

pub struct Run {
    pub findings: Findings,
    /// Without the `main.` in front of names.
    pub graph: BTreeMap<String, BTreeSet<String>>,
    pub types: BTreeMap<String, Vec<String>>,
}

pub fn ids() -> Vec<&'static str> {
    defaults().iter().map(|algorithm| algorithm.describe().id).collect()
}

/// All but `cha`, which never asks what was assigned, passed or returned.
pub fn value_followers() -> Vec<&'static str> {
    ids().into_iter().filter(|&id| id != "cha").collect()
}

/// The `main.py` of each bundled case.
pub fn bundled_programs() -> Vec<String> {
    let inside = |folder: &Path| fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let suite = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../benchmark-suite");
    let mut cases: Vec<_> = inside(&suite).flat_map(|category| inside(&category)).collect();
    cases.sort();
    cases.iter().filter_map(|case| fs::read_to_string(case.join("main.py")).ok()).collect()
}

pub fn published(id: &str, text: &str) -> Run {
    run(id, Language::Published, &[], text)
}

pub fn full(id: &str, text: &str) -> Run {
    run(id, Language::Full, &[], text)
}

/// Model-written programs for the corners of the data model, each with its name. A run of each calls `hit`.
pub fn corner_programs() -> impl Iterator<Item = (&'static str, String)> {
    let programs = include_str!("corners.programs").split("## ").filter_map(|program| program.split_once('\n'));
    programs.map(|(name, code)| (name, format!("def hit(*a, **k): pass\n{code}")))
}

fn source(file: &str) -> Source {
    let (path, text) = file.split_once('\n').unwrap();
    let name = path.strip_suffix(".py").unwrap().replace('/', ".");
    let module = name.strip_suffix(".__init__").unwrap_or(&name).to_owned();
    Source { path: path.into(), module, is_package: path.ends_with("__init__.py"), text: text.into() }
}

pub fn run(id: &str, language: Language, settings: &[(&str, &str)], text: &str) -> Run {
    let mut interner = Interner::new();
    let library = Library::new(&mut interner);
    let text = format!("main.py\n{text}");
    let modules: Vec<Module> = text.split("# file: ").map(|file| lower(source(file)).link(&mut interner)).collect();
    modules.iter().for_each(|module| assert_eq!(module.diagnostics, [], "in {}", module.source.path));
    let program = Program::new(&interner, &library, &modules);

    let algorithm = find(id).unwrap();
    let mut options = Options::new(&algorithm.describe(), Some(language), settings.iter().copied()).unwrap();
    options.reports_bindings = true;
    let findings = algorithm.analyse(&program, &options);

    let short = |name: &str| name.strip_prefix("main.").unwrap_or(name).to_owned();
    let mut graph: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for call in findings.all_calls() {
        let callee = match call.callee {
            Callee::Project(scope) => &program.scope(scope).qualified_name,
            Callee::Library(index) => &findings.library_names[index as usize],
        };
        graph.entry(short(&program.scope(call.caller).qualified_name)).or_default().insert(short(callee));
    }
    let types = findings.bindings.iter().map(|(&(id, variable), binding)| {
        let scope = program.scope(id);
        let symbol = |variable: Variable| program.module_of(id).symbol(scope.variables[variable].name);
        let name = variable.map_or("return", |variable| program.text(symbol(variable)));
        (short(&format!("{}.{name}", scope.qualified_name)), binding.types.iter().map(|name| short(name)).collect())
    });
    Run { types: types.collect(), graph, findings }
}

impl Run {
    /// Sorted, with a space between names.
    pub fn callees(&self, caller: &str) -> String {
        self.graph.get(caller).into_iter().flatten().cloned().collect::<Vec<_>>().join(" ")
    }

    pub fn project_callees(&self, caller: &str) -> String {
        self.callees(caller)
            .split(' ')
            .filter(|name| !name.starts_with('<') || name.starts_with("<lambda"))
            .collect::<Vec<_>>()
            .join(" ")
    }

    pub fn calls(&self, caller: &str, callee: &str) -> bool {
        self.graph.get(caller).is_some_and(|callees| callees.contains(callee))
    }
}

/// Checks the callees, other than built-ins, that every algorithm finds with the whole language.
#[track_caller]
pub fn all_find(text: &str, expected: &[(&str, &str)]) {
    these_find(ids(), text, expected);
}

#[track_caller]
pub fn value_followers_find(text: &str, expected: &[(&str, &str)]) {
    these_find(value_followers(), text, expected);
}

#[track_caller]
pub fn these_find(ids: Vec<&str>, text: &str, expected: &[(&str, &str)]) {
    for id in ids {
        let run = full(id, text);
        for (caller, callees) in expected {
            assert_eq!(run.project_callees(caller), *callees, "callees of {caller} by {id}");
        }
    }
}
