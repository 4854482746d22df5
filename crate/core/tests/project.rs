//! A project across edits, and the graph that is made of a run.

use std::sync::atomic::{AtomicUsize, Ordering};

use callscope_core::wire::{Analysis, NodeKind, RunOptions, SourceFile};
use callscope_core::{Analyser, Project, default_algorithm};

fn files(files: &[(&str, &str)]) -> Vec<SourceFile> {
    files.iter().map(|&(path, text)| SourceFile { path: path.into(), text: text.into() }).collect()
}

fn analyse(project: &mut Project) -> Analysis {
    project.analyse(&Analyser::new(default_algorithm(), &RunOptions::default()).unwrap()).unwrap().to_analysis()
}

#[test]
fn an_edit_parses_only_what_changed_and_equals_a_fresh_start() {
    let (main, util) = (("main.py", "import util\nutil.f()"), ("src/util.py", "def f(): pass"));
    let edited = ("src/util.py", "def f(): print(");
    let mut project = Project::default();
    let versions = [
        (vec![main, util], 2),
        (vec![util, main], 0),
        (vec![main, edited], 1),
        // This renames `util` to `src.util`, though its text stays.
        (vec![main, edited, ("src/__init__.py", "")], 2),
        (vec![main], 0),
        (vec![], 0),
    ];
    for (version, expected) in versions {
        let parsed = AtomicUsize::new(0);
        project.set_files(files(&version).into(), &|| _ = parsed.fetch_add(1, Ordering::Relaxed));
        assert_eq!(parsed.into_inner(), expected, "{version:?}");
        assert_eq!(analyse(&mut project), analyse(&mut Project::of(files(&version))));
    }
}

#[test]
fn namesakes_are_one_node_with_the_sites_of_all() {
    let package = "def knead():\n    len([])\ndef knead():\n    len([])\n";
    let graph = analyse(&mut Project::of(files(&[("bakery/__init__.py", package), ("bakery/knead.py", "len([])")])));
    let nodes: Vec<_> = graph.nodes.iter().map(|node| (&*node.name, node.kind)).collect();
    let expected =
        [("<builtin>.len", NodeKind::Builtin), ("bakery", NodeKind::Module), ("bakery.knead", NodeKind::Function)];
    assert_eq!(nodes, expected);
    let [edge] = &graph.edges[..] else { panic!("{:?}", graph.edges) };
    let sites: Vec<_> = edge.sites.iter().map(|site| (&*site.location.file, site.location.line)).collect();
    assert_eq!(sites, [("bakery/__init__.py", 2), ("bakery/__init__.py", 4), ("bakery/knead.py", 1)]);
}

#[test]
fn a_long_unresolved_call_is_shortened() {
    let graph = analyse(&mut Project::of(files(&[("main.py", &format!("missing(\n    '{}')", "é".repeat(99)))])));
    assert_eq!(graph.unresolved[0].text, format!("missing( '{}…", "é".repeat(45)));
}
