//! What an edge rests on: how it is marked, and `--basis`.

use expect_test::expect;
use serde_json::json;

use crate::{Folder, counts};

const PROGRAM: &str = "\
class Dog:
    def bark(self): pass
    def wag(self): pass
def a(d: Dog): d.bark()
def b(d): d.wag()
def c(d):
    d.wag()
    Dog().wag()
";

fn program() -> Folder {
    let truth = r#"{"main.a": ["main.Dog.bark"], "main.b": ["main.Dog.wag"], "main.c": ["main.Dog.wag"]}"#;
    Folder::with(&[("dogs/main.py", PROGRAM), ("dogs/callgraph.json", truth)])
}

#[test]
fn each_format_marks_the_edges_that_do_not_rest_on_flow() {
    let written = |format| program().run(&format!("analyze dogs --format {format}")).stdout;
    expect![[r#"
        main.a  (main.py:4)
          → main.Dog.bark  line 4 [by annotation]

        main.b  (main.py:5)
          → main.Dog.wag  line 5 [by name]

        main.c  (main.py:6)
          → main.Dog.wag  lines 7, 8

        fusion (full): 7 nodes, 3 edges, 0 unresolved calls
          → 1 by annotation: an annotation or an isinstance was taken at its word
          → 1 by name: a guess, since the callee has the right name
    "#]]
    .assert_eq(&written("text"));
    let diagrams = written("dot") + &written("mermaid");
    let arrows =
        String::from_iter(diagrams.split_inclusive('\n').filter(|line| line.contains("->")).map(str::trim_start));
    expect![[r#"
        "main.a" -> "main.Dog.bark" [label="by annotation", style=dashed];
        "main.b" -> "main.Dog.wag" [label="by name", style=dotted];
        "main.c" -> "main.Dog.wag";
        n4 -.->|by annotation| n2
        n5 -.->|by name| n3
        n6 --> n3
    "#]]
    .assert_eq(&arrows);
}

#[test]
fn an_edge_has_its_firmest_basis_and_a_filtered_site_is_unresolved() {
    for (filter, bases, filtered_lines) in [
        ("name", &["annotation", "name", "flow"][..], &[][..]),
        ("annotation", &["annotation", "flow"], &[5, 7]),
        ("flow", &["flow"], &[4, 5, 7]),
    ] {
        let graph = program().json(&format!("analyze dogs --basis {filter}"));
        let [edges, unresolved] = ["edges", "unresolved"].map(|key| graph[key].as_array().unwrap());
        assert_eq!(graph["basis"], filter);
        assert_eq!(Vec::from_iter(edges.iter().map(|edge| edge["basis"].as_str().unwrap())), bases);
        let lines = unresolved.iter().map(|call| call["location"]["line"].as_u64().unwrap());
        assert_eq!(Vec::from_iter(lines), filtered_lines);
        assert!(unresolved.iter().all(|call| call["reason"] == "filtered"));
        assert_eq!(graph["notes"] == json!([]), filtered_lines.is_empty());
    }
    program().refuses("analyze dogs --basis firm", "flow, annotation, name");
}

#[test]
fn scores_follow_the_filter_and_say_so() {
    let folder = program();
    for (command, tally) in [("compare dogs", "score"), ("bench .", "totals")] {
        for (option, expected) in [("", [3, 0, 0]), ("--basis annotation", [2, 0, 1]), ("--basis flow", [1, 0, 2])] {
            let line = format!("{command} -a fusion {option}");
            assert_eq!(counts(&folder.json(&line)["algorithms"][0][tally]), expected, "{line}");
            assert_eq!(folder.run(&line).stdout.contains("by name are left out for fusion"), !option.is_empty());
        }
    }
    let both = folder.json("bench . -a fusion --both-profiles --basis flow");
    assert_eq!([&both["algorithms"][0]["basis"], &both["algorithms"][1]["basis"]], ["flow", "flow"]);
}

#[test]
fn a_comparison_gives_each_algorithms_basis() {
    let folder = program();
    let text = folder.run("compare dogs -a pycg -a fusion --verbose").stdout;
    let edges = Vec::from_iter(text.lines().filter_map(|line| Some(line.split_once("  main.")?.1)));
    assert_eq!(
        edges,
        ["a → main.Dog.bark [fusion: by annotation]", "b → main.Dog.wag [fusion: by name]", "c → main.Dog.wag"]
    );
    let json = folder.json("compare dogs -a pycg -a fusion");
    let bases = Vec::from_iter(json["edges"].as_array().unwrap().iter().map(|edge| edge["bases"].clone()));
    assert_eq!(bases, [json!({"fusion": "annotation"}), json!({"fusion": "name"}), json!({})]);
}
