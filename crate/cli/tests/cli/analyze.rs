//! `callscope analyze`: its formats, options and output file.

use std::fs;
use std::process::{Command, Stdio};

use expect_test::expect;
use serde_json::json;

use crate::Folder;

const PROGRAM: &str = "\
import json

def traced(function):
    return function

class Cart:
    def __init__(self):
        json.dumps(len([]))

@traced
def checkout(hook):
    Cart()
    Cart()
    missing(1,
            2)
";

fn program() -> Folder {
    Folder::with(&[("main.py", PROGRAM)])
}

#[test]
fn each_format_shows_the_graph() {
    let written = |format| program().run(&format!("analyze main.py -a jarvis --format {format}")).stdout;
    expect![[r#"
        main  (main.py:1)
          → main.traced  line 10 (decorator)

        main.Cart.__init__  (main.py:7)
          → <builtin>.len  line 8
          → json.dumps     line 8

        main.checkout  (main.py:10)
          → main.Cart.__init__  lines 12, 13 (constructor)
          ? missing(1, 2)       line 14 (unknown-value)

        jarvis (published): 7 nodes, 4 edges, 1 unresolved call
          ? 1 unknown-value: the callee comes from a library, from outside, or from code the algorithm does not follow
    "#]]
    .assert_eq(&written("text"));
    expect![[r#"
        {
          "<builtin>.len": [],
          "json.dumps": [],
          "main": [
            "main.traced"
          ],
          "main.Cart": [],
          "main.Cart.__init__": [
            "<builtin>.len",
            "json.dumps"
          ],
          "main.checkout": [
            "main.Cart.__init__"
          ],
          "main.traced": []
        }
    "#]]
    .assert_eq(&written("pycg"));
    expect![[r#"
        digraph "jarvis (published)" {
          rankdir=LR;
          node [shape=box, style=rounded, fontname=Helvetica];
          edge [fontname=Helvetica, fontsize=10];
          "<builtin>.len" [style="rounded,dashed", color=gray40, fontcolor=gray40];
          "json.dumps" [style="rounded,dashed", color=gray40, fontcolor=gray40];
          "main" [style=solid];
          "main.Cart" [style=solid];
          "main.Cart.__init__";
          "main.checkout";
          "main.traced";
          "main" -> "main.traced" [label="decorator"];
          "main.Cart.__init__" -> "<builtin>.len";
          "main.Cart.__init__" -> "json.dumps";
          "main.checkout" -> "main.Cart.__init__";
        }
    "#]]
    .assert_eq(&written("dot"));
    expect![[r##"
        flowchart LR
          %% jarvis (published)
          classDef library stroke-dasharray: 4 3
          n0("#60;builtin#62;.len"):::library
          n1("json.dumps"):::library
          n2["main"]
          n3["main.Cart"]
          n4("main.Cart.#95;#95;init#95;#95;")
          n5("main.checkout")
          n6("main.traced")
          n2 -->|decorator| n6
          n4 --> n0
          n4 --> n1
          n5 --> n4
    "##]]
    .assert_eq(&written("mermaid"));
}

#[test]
fn json_has_every_site_and_the_unresolved_calls() {
    let graph = program().json("analyze main.py -a andersen --language full");
    assert_eq!(
        [&graph["version"], &graph["algorithm"], &graph["language"]],
        [&json!(1), &json!("andersen"), &json!("full")]
    );
    let site = |line| json!({"file": "main.py", "line": line, "column": 5, "endLine": line, "endColumn": 11, "kind": "constructor"});
    let edge = json!({"caller": "main.checkout", "callee": "main.Cart.__init__", "basis": "flow", "sites": [site(12), site(13)]});
    assert!(graph["edges"].as_array().unwrap().contains(&edge), "{}", graph["edges"]);
    assert_eq!(graph["unresolved"][0]["text"], "missing(1, 2)");
}

#[test]
fn bad_options_are_refused() {
    let folder = program();
    folder.refuses("analyze main.py -a magic", "pycg, nocfg");
    folder.refuses("analyze main.py --set speed=11", "there is no setting `speed`");
    folder.refuses("analyze main.py --set speed", "KEY=VALUE");
    folder.refuses("analyze main.py -a pycg --set max-iterations=many", "many");
}

#[test]
fn a_run_that_is_cut_short_says_so_in_every_format() {
    let folder = Folder::with(&[("main.py", "def a(f): f()\ndef b(f): a(f)\ndef c(f): b(f)\nc(print)\n")]);
    for (format, mark) in
        [("text", "Incomplete"), ("dot", "Incomplete"), ("mermaid", "Incomplete"), ("json", "\"finished\": false")]
    {
        let outcome = folder.run(&format!("analyze main.py -a pycg --set max-steps=1 --format {format}"));
        assert!(outcome.stdout.contains(mark) && outcome.stderr.contains("cut short"), "{format}");
    }
    assert!(folder.run("bench -a pycg --set max-steps=1").stdout.contains("pycg was cut short on"));
}

#[test]
fn the_output_file_is_replaced_only_on_success() {
    let folder = Folder::with(&[("main.py", PROGRAM), ("out.txt", "precious")]);
    folder.refuses("analyze nowhere.py -o out.txt", "nowhere.py");
    folder.refuses("analyze main.py -o absent/out.txt", "there is no folder absent");
    assert_eq!(fs::read_to_string(folder.path("out.txt")).unwrap(), "precious");

    assert_eq!(folder.run("analyze main.py -o out.txt").stdout, "");
    assert_eq!(fs::read_to_string(folder.path("out.txt")).unwrap(), folder.run("analyze main.py -o -").stdout);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn the_output_file_keeps_its_permissions_and_its_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[("main.py", PROGRAM), ("real.txt", "")]);
    let real = folder.path("real.txt");
    symlink(&real, folder.path("link.txt")).unwrap();
    fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    folder.run("analyze main.py -o link.txt");
    assert!(fs::read_to_string(&real).unwrap().contains("main.traced"));
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&real, PermissionsExt::from_mode(0o440)).unwrap();
    folder.refuses("analyze main.py -o real.txt", "it is read-only");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_callscope"));
    command.args(["analyze", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn the_number_of_threads_changes_no_byte() {
    let folder = Folder::with(&[]);
    for index in 0..40 {
        let code = format!("import m{0}\ndef f{index}(g): m{0}.f{0}(g); g()\nf{index}(lambda: 0)\n", (index + 1) % 40);
        folder.write(&format!("m{index}.py"), code.as_bytes());
    }
    let bytes = |threads| folder.command("analyze . --format json").env("RAYON_NUM_THREADS", threads).unwrap().stdout;
    assert_eq!(bytes("1"), bytes("8"));
}
