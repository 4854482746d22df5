//! `callscope trace` and `compare --run`, in the `python3` on the PATH.

use serde_json::{Value, json};

use crate::Folder;

const CALLS_F: &str = "def f(): pass\nf()\n";

fn edges(trace: &Value) -> Vec<String> {
    let own = trace["edges"].as_array().unwrap().iter().filter(|edge| edge["target"] == "project");
    own.map(|edge| format!("{} {}", edge["caller"].as_str().unwrap(), edge["callee"].as_str().unwrap())).collect()
}

#[test]
fn the_program_has_its_input_and_arguments_and_its_output_stays_out_of_the_result() {
    let code = "import sys\ndef f(): print(input(), sys.argv[1:])\ndef unused(): pass\nf()\n";
    let outcome = Folder::with(&[("my app/main.py", code)]).pipe("hello\n", "trace 'my app' --format pycg -- -o x");
    assert_eq!((outcome.code, &*outcome.stderr), (0, "hello ['-o', 'x']\n"));
    let graph: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!((&graph["main"], &graph["main.unused"]), (&json!(["main.f"]), &json!([])));
    assert_eq!(graph["main.f"], json!(["<builtin>.input", "<builtin>.print"]));
}

#[test]
fn a_module_runs_in_the_folder() {
    let folder = Folder::with(&[("app/shop/__init__.py", ""), ("app/shop/__main__.py", CALLS_F)]);
    let trace: Value = serde_json::from_str(&folder.run("trace app -- -m shop").stdout).unwrap();
    assert_eq!(edges(&trace), ["shop.__main__ shop.__main__.f"]);
    assert_eq!((&trace["partial"], &trace["exitCode"]), (&json!(false), &json!(0)));
}

#[test]
fn a_program_that_raises_or_runs_too_long_keeps_its_edges() {
    let catches = "import time\nwhile True:\n    try: time.sleep(60)\n    except BaseException: pass\n";
    for (ending, limit, cause) in [("{}['key']", 600, "raised KeyError: 'key'"), (catches, 4, "stopped after 4 s")] {
        let folder = Folder::with(&[("main.py", &format!("{CALLS_F}{ending}"))]);
        let outcome = folder.run(&format!("trace main.py --timeout {limit}"));
        let trace: Value = serde_json::from_str(&outcome.stdout).unwrap();
        assert_eq!((edges(&trace), &trace["partial"]), (vec!["main main.f".to_owned()], &json!(true)));
        assert!(outcome.stderr.contains(&format!("{cause}, so the trace is partial")), "{}", outcome.stderr);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_edges() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    let folder = Folder::with(&[("main.py", &format!("{CALLS_F}print('ready', flush=True)\nwhile True: pass\n"))]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_callscope"));
    command.arg("trace").arg(folder.path("main.py")).stdin(Stdio::null());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines();
    assert_eq!(messages.next().unwrap().unwrap(), "ready");
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let trace: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!((edges(&trace), &trace["stopped"]), (vec!["main main.f".to_owned()], &json!("was interrupted")));
}

#[cfg(unix)]
#[test]
fn an_absent_or_old_python_is_named() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::with(&[("main.py", CALLS_F), ("old", "#!/bin/sh\necho 3.8.18\n")]);
    std::fs::set_permissions(folder.path("old"), PermissionsExt::from_mode(0o755)).unwrap();
    folder.refuses("trace main.py --python ./old", "needs Python 3.9 or later, but ./old is Python 3.8.18");
    folder.refuses("compare main.py --run --python ./absent", "--python ./absent was not found");
    folder.refuses("trace main.py --python true", "true does not work as Python");
    let output = folder.command("trace main.py").env("PATH", folder.path("empty")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("no Python was found"));
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn a_run_that_cannot_start_or_leaves_nothing_is_refused() {
    let folder = Folder::with(&[("app/quit.py", "import os\nos.kill(os.getpid(), 9)\n"), ("kept.json", "old")]);
    folder.refuses("trace app", "app has no main.py");
    folder.refuses("trace app -- -m", "-m needs the name of a module");
    folder.refuses("compare - --run", "a run needs the program in a file");
    folder.refuses("compare app --timeout 3", "--run");
    folder.refuses("trace app/quit.py --timeout 0", "above 0");
    folder.refuses("trace app/quit.py -o kept.json", "the run left no result: Python ");
    assert_eq!(std::fs::read_to_string(folder.path("kept.json")).unwrap(), "old");
}

/// On the line with the emoji only columns tell the call that ran from the one that did not.
const EVERY_VERDICT: &str = "\
import contextlib, util
def old(): pass
def rare(): pass
def hidden(): pass
@contextlib.contextmanager
def managed(): yield
class Number:
    def __add__(self, other): pass
f = old
f = util.new
'😀é'; f(); len('') and rare()
globals()['HIDDEN'.lower()]()
with managed(): pass
def unused(): Number() + 1
";

#[test]
fn a_run_tells_what_it_did_not_take_from_what_it_never_reached() {
    let folder = Folder::with(&[("main.py", EVERY_VERDICT), ("util.py", "def new(): pass\n")]);
    let comparison = folder.json("compare main.py --run -a andersen --language full");
    let score = &comparison["algorithms"][0]["score"];
    assert_eq!(score["correct"], json!([["main", "util.new"]]));
    assert_eq!(score["missing"], json!([["main", "main.hidden"]]));
    let evidence = json!({
        "notTaken": [["main", "main.old"]],
        "neverReached": [["main", "main.rare"], ["main.unused", "main.Number.__add__"]],
        "optional": [["main", "main.managed"]],
        "partial": false,
    });
    assert_eq!((&score["run"], &score["lowerBound"]), (&evidence, &json!(true)));

    folder.run("trace main.py -o run.json");
    let text = folder.run("compare main.py --truth run.json -a andersen --language full").stdout;
    for part in ["≥25.0%", "precision is a lower bound", "✗      main → main.old", "?      main → main.rare"] {
        assert!(text.contains(part), "{part} is not in\n{text}");
    }
}

#[test]
fn a_case_runs_against_its_suites_stubs() {
    let folder = Folder::with(&[
        ("suite.json", r#"{"stubs": "stubs"}"#),
        ("stubs/absent.py", "def helper(): pass\n"),
        ("case/main.py", "import absent\nabsent.helper()\n"),
        ("case/callgraph.json", "{}"),
    ]);
    assert_eq!(folder.json("trace case")["edges"][0]["callee"], "absent.helper");
}
