//! Seeded sequences of edits: after each, the incremental graph is the one from scratch, and its patch is exact.
//!
//! `EDIT_SEQUENCES=5000 cargo test --release --test edits` searches for longer.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};

use callscope_core::wire::{Analysis, Basis, Language, RunOptions, SettingValue, SourceFile};
use callscope_core::{Analyser, Project, Tracker, algorithms};
use fastrand::Rng;

// Few names, so that they collide: namesakes, shadowing, and cycles of bases and of imports.
const PATHS: &[&str] = &[
    "a.py",
    "b.py",
    "a/__init__.py",
    "pkg/__init__.py",
    "pkg/a.py",
    "pkg/b.py",
    "src/b.py",
    "src/__init__.py",
    "__init__.py",
    "src/pkg/b.py",
    "tools/a.py",
    "tools/setup.py",
    "tools/pkg/a.py",
    "tools/pkg/__init__.py",
];
const CLASSES: &[&str] = &["A", "B", "C", "D"];
const METHODS: &[&str] =
    &["f", "g", "h", "a", "A", "__init__", "__call__", "__iter__", "__add__", "__getattr__", "__init_subclass__"];
const MODULES: &[&str] = &["a", "b", "pkg", "pkg.a", "pkg.b", ".", ".a", "ext", "main", "src.b", "tools.a", "..b"];
const TOP: &[&str] = &[
    "from $M import $C",
    "from $M import $C",
    "from $M import $C as $C",
    "from $M import $f",
    "from $M import *",
    "from $M import *",
    "import a, b, pkg.a, pkg.b, ext",
    "from pkg import a, b",
    "__all__ = ['$C', '$f']",
    "$C = $C",
    "$f = lambda: $C().$f()",
    "from typing import Protocol as $C",
    "$f: $C = $f()",
    "$f()",
    "sys.path.insert(0, 'tools')",
    "__path__ = extend_path(__path__, __name__)",
];
const BASES: &[&str] =
    &["", "$C", "$C", "$C", "$C, $C", "a.$C", "pkg.b.$C, $C", "$C, ext.Base", "metaclass=$C", "$C.$C", "dict"];
const DECORATORS: &[&str] = &["", "", "", "", "", "@property", "@classmethod", "@staticmethod", "@$f", "@$f.setter"];
const SIGNATURES: &[&str] = &["(self, x)", "(self, x)", "(self, x: $C)", "(self, x: 'b.$C | None')", "(self, x) -> $C"];
const STATEMENTS: &[&str] = &[
    "self.$f()",
    "self.$f()",
    "x.$f()",
    "x.$f()",
    "super().$f()",
    "$f()",
    "$C()",
    "$C().$f()",
    "$C.$f(x)",
    "a.$f()",
    "pkg.b.$C()",
    "self()",
    "self.$f.$f()",
    "self.$f().$f()",
    "self.$f: $C = x",
    "self.$f = x",
    "x + self",
    "[*x]",
    "len(x)",
    "raise $C",
    "sorted(x, key=$f)",
    "from $M import $f",
    "class $C($C): $f = $C()",
    "(lambda: self.$f())",
    "$C[x], a.$f, x.$f",
    "class $C: $f = property(lambda self: x.$f())",
    "class $C($C): $f = $C.$f.$f()",
    "x.$f(",
];

#[derive(Default)]
struct File {
    top: Vec<String>,
    /// The one without a name holds the module's functions.
    classes: Vec<Class>,
}

#[derive(Default)]
struct Class {
    name: &'static str,
    bases: String,
    methods: Vec<Method>,
}

struct Method {
    name: &'static str,
    decorator: String,
    signature: String,
    body: Vec<String>,
}

struct Editor {
    random: Rng,
    files: BTreeMap<&'static str, File>,
}

fn pick<T: Copy>(random: &mut Rng, options: &[T]) -> T {
    options[random.usize(..options.len())]
}

fn fill(random: &mut Rng, templates: &[&str]) -> String {
    let mut text = pick(random, templates).to_owned();
    for (hole, options) in [("$C", CLASSES), ("$f", &METHODS[..4]), ("$M", MODULES)] {
        while text.contains(hole) {
            text = text.replacen(hole, pick(random, options), 1);
        }
    }
    text
}

fn new_method(random: &mut Rng) -> Method {
    let name = if random.bool() { pick(random, &METHODS[..3]) } else { pick(random, METHODS) };
    let body = (0..random.usize(1..4)).map(|_| fill(random, STATEMENTS)).collect();
    Method { name, decorator: fill(random, DECORATORS), signature: fill(random, SIGNATURES), body }
}

fn new_class(random: &mut Rng, name: &'static str) -> Class {
    Class { name, bases: fill(random, BASES), methods: (0..random.usize(..4)).map(|_| new_method(random)).collect() }
}

fn new_file(random: &mut Rng) -> File {
    let names: Vec<_> = (0..random.usize(..4)).map(|_| pick(random, CLASSES)).chain([""]).collect();
    let classes = names.into_iter().map(|name| new_class(random, name)).collect();
    File { top: (0..random.usize(1..6)).map(|_| fill(random, TOP)).collect(), classes }
}

impl Editor {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let paths: Vec<_> = (0..4).map(|_| pick(&mut random, PATHS)).chain(["main.py"]).collect();
        Self { files: paths.into_iter().map(|path| (path, new_file(&mut random))).collect(), random }
    }

    fn edit(&mut self) {
        let random = &mut self.random;
        let path = pick(random, &Vec::from_iter(self.files.keys().copied()));
        let File { top, classes } = self.files.get_mut(path).unwrap();
        let at = random.usize(..classes.len());
        let Class { name, bases, methods } = &mut classes[at];
        let (method, line) = (random.usize(..methods.len().max(1)), random.usize(..top.len()));
        match random.usize(..13) {
            0 => _ = self.files.insert(pick(random, PATHS), new_file(random)),
            1 if path != "main.py" => _ = self.files.remove(path),
            2 => top[line] = fill(random, TOP),
            3 => top.insert(line, fill(random, TOP)),
            4 | 5 => *bases = fill(random, BASES),
            6 if !name.is_empty() => _ = classes.remove(at),
            7 => {
                let name = pick(random, CLASSES);
                classes.insert(at, new_class(random, name));
            }
            8 if !methods.is_empty() => _ = methods.remove(method),
            9 if !methods.is_empty() => methods[method].name = pick(random, METHODS),
            10 if !methods.is_empty() => methods[method].body[0] = fill(random, STATEMENTS),
            11 if !methods.is_empty() => methods[method] = Method { name: methods[method].name, ..new_method(random) },
            _ => methods.insert(method, new_method(random)),
        }
    }

    fn sources(&self) -> Vec<SourceFile> {
        let text = |file: &File| {
            let mut lines = file.top.clone();
            for Class { name, bases, methods } in &file.classes {
                let indent = if name.is_empty() { "" } else { " " };
                if !name.is_empty() {
                    lines.push(format!("class {name}({bases}):\n pass"));
                }
                for Method { name, decorator, signature, body } in methods {
                    lines.push(format!("{indent}{decorator}\n{indent}def {name}{signature}:\n  {}", body.join("\n  ")));
                }
            }
            lines.join("\n")
        };
        self.files.iter().map(|(path, file)| SourceFile { path: path.to_string(), text: text(file).into() }).collect()
    }
}

/// Nodes and edges, by name.
fn items(graph: &Analysis) -> BTreeSet<String> {
    let nodes = graph.nodes.iter().map(|node| node.name.to_string());
    nodes.chain(graph.edges.iter().map(|edge| format!("{} {}", edge.caller, edge.callee))).collect()
}

#[test]
fn an_incremental_graph_is_the_one_from_scratch() {
    let (mut updates, mut changes) = (0, 0);
    let mut scratch = Project::default();
    for seed in 0..std::env::var("EDIT_SEQUENCES").map_or(48, |count| count.parse().unwrap()) {
        let options = RunOptions {
            answers: None,
            language: Some(if seed % 2 == 0 { Language::Published } else { Language::Full }),
            entries: (seed % 3 == 0).then(|| vec!["main".to_owned()]),
            basis: (seed % 7 == 0).then_some(Basis::Flow),
            settings: (seed % 11 == 10).then(|| [("max-steps".to_owned(), SettingValue::Count(600))].into()),
        };
        let analyser = || Analyser::new("cha", &options).unwrap();
        let (mut editor, mut tracker) = (Editor::new(seed), Tracker::new(analyser()));
        let mut project = Project::of(editor.sources());
        let mut old = tracker.analyse(&mut project).unwrap().0.to_analysis();
        for step in 0..25 {
            // The run is not always told of an edit before the next one.
            for _ in 0..1 + usize::from(step % 5 == 0) {
                editor.edit();
                project.set_files(editor.sources().into(), &|| {});
            }
            let (graph, update) = tracker.analyse(&mut project).unwrap();
            let new = graph.to_analysis();
            scratch.set_files(editor.sources().into(), &|| {});
            let expected = scratch.analyse(&analyser()).unwrap().to_analysis();
            let differences = || Vec::from_iter(items(&new).symmetric_difference(&items(&expected)).cloned());
            assert!(new == expected, "seed {seed}, edit {step}: {:?} in {:#?}", differences(), editor.sources());
            // Updates share one budget with the run that they follow, and start again when it is spent.
            let may_update = old.run.finished && new.run.finished;
            let is_spent = update.is_none() && options.settings.is_some();
            assert!(update.is_some() == may_update || is_spent, "seed {seed}, edit {step}");

            if let Some(update) = update {
                let mut patched = items(&old);
                for (part, is_added) in [(update.patch.removed, false), (update.patch.added, true)] {
                    let nodes = part.nodes.iter().map(|node| node.to_string());
                    for item in nodes.chain(part.edges.iter().map(|(caller, callee)| format!("{caller} {callee}"))) {
                        assert!(
                            if is_added { patched.insert(item) } else { patched.remove(&item) },
                            "seed {seed}, edit {step}"
                        );
                    }
                }
                assert_eq!(patched, items(&new), "seed {seed}, edit {step}");
                updates += 1;
                changes += usize::from(patched != items(&old));
            }
            old = new;
        }
    }
    assert!(changes * 3 > updates, "only {changes} of {updates} edits changed the graph");
}

fn files(files: &[(&str, &str)]) -> Vec<SourceFile> {
    files.iter().map(|&(path, text)| SourceFile { path: path.into(), text: text.into() }).collect()
}

#[test]
fn for_every_algorithm_an_edit_parses_and_lowers_one_file() {
    let version =
        |body| files(&[("main.py", "import util\nutil.f()"), ("other.py", "def g(): pass"), ("util.py", body)]);
    for algorithm in algorithms() {
        let mut project = Project::of(version("def f(): pass"));
        let mut tracker = Tracker::new(Analyser::new(&algorithm.id, &RunOptions::default()).unwrap());
        let (old, _) = tracker.analyse(&mut project).unwrap();
        let parsed = AtomicUsize::new(0);
        project.set_files(version("def f(): print()").into(), &|| _ = parsed.fetch_add(1, Ordering::Relaxed));
        let diff = tracker.diff(&mut project, &old).unwrap();
        assert_eq!(parsed.into_inner(), 1, "{}", algorithm.id);
        assert_eq!(Vec::from_iter(&diff.added.0["util.f"]), ["<builtin>.print"], "{}", algorithm.id);
        assert_eq!(diff.reanalysed, (algorithm.id == "cha").then_some(1));
    }
}

#[test]
fn a_graph_is_kept_only_if_the_tokens_stay() {
    let old = "def f(): pass\nif x:\n    f()\n    print('a')\n";
    for (new, is_kept) in [
        ("# new\ndef f( ) : pass\n\nif x :\n\tf(\n)\n\tprint('a')", true),
        ("def f(): pass\nif x:\n    f()\nprint('a')\n", false),
        ("def f(): pass\nif x:\n    f()\n    print('a ')\n", false),
        ("def f(): pass\nif x:\n    f()\n    # print('a')\n", false),
        ("def f(): pass\nif x:\n    f()\n    print('a')\n)", false),
    ] {
        let mut project = Project::of(files(&[("main.py", old)]));
        let mut tracker = Tracker::new(Analyser::new("fusion", &RunOptions::default()).unwrap());
        tracker.analyse(&mut project).unwrap();
        project.set_files(files(&[("main.py", new)]).into(), &|| {});
        let graph = tracker.analyse(&mut project).unwrap().0;
        assert_eq!(tracker.has_kept_graph(), is_kept, "{new}");
        assert!(graph.to_analysis() == project.analyse(tracker.analyser()).unwrap().to_analysis(), "{new}");
    }
}

#[test]
fn an_edit_reaches_a_class_attribute_that_is_made_from_another() {
    let main = "import fields\nclass A: x = fields.make()\nclass B: y = A.x.copy()\ndef probe(b: B): b.y";
    let fields = |made| {
        let class = |name| format!("class {name}:\n def copy(self) -> '{name}': pass\n def __get__(self): pass\n");
        format!("{}{}def make() -> {made}: pass", class("Old"), class("New"))
    };
    let version = |made| files(&[("main.py", main), ("fields.py", &fields(made))]);
    let options = RunOptions { language: Some(Language::Full), ..RunOptions::default() };
    let (mut project, mut tracker) =
        (Project::of(version("Old")), Tracker::new(Analyser::new("cha", &options).unwrap()));
    let (old, _) = tracker.analyse(&mut project).unwrap();
    project.set_files(version("New").into(), &|| {});
    let diff = tracker.diff(&mut project, &old).unwrap();
    assert_eq!(Vec::from_iter(&diff.added.0["main.probe"]), ["fields.New.__get__"]);
    assert!(diff.reanalysed.is_some());
}

#[test]
fn importing_a_sibling_does_not_run_the_root_folders_init() {
    let version = |main| files(&[("main.py", main), ("a.py", ""), ("__init__.py", "print()")]);
    let options = RunOptions { entries: Some(vec!["main".into()]), ..RunOptions::default() };
    let (mut project, mut tracker) = (Project::of(version("")), Tracker::new(Analyser::new("cha", &options).unwrap()));
    let (old, _) = tracker.analyse(&mut project).unwrap();
    project.set_files(version("from . import a").into(), &|| {});
    assert_eq!(tracker.diff(&mut project, &old).unwrap().added_nodes, ["a".into()]);
}

const SERVICES: &str = "
class UserService:
    def add(self, user): pass
class VipService(UserService):
    def add(self, user):
        super().add(user)
class BlackListService(UserService):
    def add(self, user): pass
class Foo:
    def add(self, user): pass
class FooService(UserService):
    def add(self, user): pass
class Server:
    service: UserService
    def user_register(self, user): self.service.add(user)
class VipVerifier:
    def is_vip(self, user): pass
def x(foo: Foo): foo.add(None)
def untouched(server: Server): server.user_register(None)
";

/// The paper's Figure 1, and the update of its Figure 5.
#[test]
fn the_papers_update() {
    let new = SERVICES
        .replace("class VipService(UserService):", "class VipService(UserService):\n    verifier: 'VipVerifier'")
        .replace("super().add(user)", "if self.verifier.is_vip(user): super().add(user)")
        .replace("BlackListService", "BlockedService")
        .replace("FooService(UserService)", "FooService(Foo)");
    let options = RunOptions { entries: Some(vec!["m.x".into(), "m.untouched".into()]), ..RunOptions::default() };
    let (mut project, mut tracker) =
        (Project::of(files(&[("m.py", SERVICES)])), Tracker::new(Analyser::new("cha", &options).unwrap()));
    let (old, _) = tracker.analyse(&mut project).unwrap();
    project.set_files(files(&[("m.py", &new)]).into(), &|| {});
    expect_test::expect![[r#"
        - m.BlackListService
        - m.BlackListService.add
        + m.BlockedService
        + m.BlockedService.add
          m.Server.user_register
        -   → m.BlackListService.add
        +   → m.BlockedService.add
        -   → m.FooService.add
          m.VipService.add
        +   → m.VipVerifier.is_vip
        + m.VipVerifier.is_vip
          m.x
        +   → m.FooService.add

        cha (published, from m.untouched and m.x): 3 nodes and 3 edges added, 2 nodes and 2 edges removed
          incremental: updated 9 functions
    "#]]
    .assert_eq(&callscope_core::report::diff_text(&tracker.diff(&mut project, &old).unwrap()));
}
