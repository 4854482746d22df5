//! Other tools as columns of `callscope bench`.
#![cfg(unix)]

use serde_json::Value;

use crate::counts;
use crate::scoring::suite;

/// Each tool's name, its outcome on each case, and its counts.
fn columns(benchmark: &Value) -> Vec<String> {
    let tools = benchmark["algorithms"].as_array().unwrap().iter().filter(|run| run["tool"] == true);
    let describe = |run: &Value| {
        let outcomes = run["cases"].as_array().unwrap().iter().map(|case| case["outcome"].as_str().unwrap());
        format!(
            "{} {} {:?}",
            run["label"].as_str().unwrap(),
            Vec::from_iter(outcomes).join(" "),
            counts(&run["totals"])
        )
    };
    tools.map(describe).collect()
}

#[test]
fn a_tool_is_scored_like_an_algorithm_and_its_outputs_can_be_kept() {
    let folder = suite();
    let own = env!("CARGO_BIN_EXE_callscope");
    let benchmark = folder.json(&format!(
        "bench suite -a pycg --save-outputs kept --tool 'oracle=cp {{root}}/callgraph.json {{out}}' \
         --tool 'pycg=\"{own}\" analyze {{files}} --package {{root}} -a pycg --format json' --tool crash=false"
    ));
    let expected = [
        "oracle finished finished [3, 0, 0]",
        "pycg (tool) finished finished [2, 1, 1]",
        "crash crashed crashed [0, 0, 3]",
    ];
    assert_eq!(columns(&benchmark), expected);
    let outputs = ["oracle", "pycg", "crash"].map(|name| format!("--outputs {name}=kept/{name}")).join(" ");
    assert_eq!(columns(&folder.json(&format!("bench suite -a pycg {outputs}"))), expected);
}

#[test]
fn a_failure_is_shown_as_such_and_is_never_complete() {
    let folder = suite();
    let line = r#"bench suite -a pycg --only flow --timeout 2 --tool 'crash=sh -c "echo oops >&2; exit 3"'
                  --tool 'slow=sleep 600' --tool 'silent=true {out}' --tool 'chatty=echo hello'"#;
    let benchmark = folder.json(line);
    let outcomes = ["crash crashed", "slow timedOut", "silent noOutput", "chatty noOutput"];
    assert_eq!(columns(&benchmark), outcomes.map(|outcome| format!("{outcome} [0, 0, 1]")));
    assert_eq!(benchmark["algorithms"][1]["totals"]["complete"], 0);
    let outcome = folder.run(line);
    assert!(outcome.stderr.contains("crash on flow/overwritten: it exited with code 3: oops"), "{}", outcome.stderr);
    assert!(outcome.stdout.contains("crash crashed on 1 case") && outcome.stdout.contains("slow timed out on 1 case"));
}

#[test]
fn saved_outputs_are_found_in_each_layout() {
    let folder = suite();
    let graph = br#"{"main": ["main.new"]}"#;
    folder.write("flat/results/flow/overwritten.JSON", graph);
    folder.write("suite/flow/overwritten/beside.json", graph);
    folder.write("one.json", br#"{"flow/overwritten": {"main": ["main.new"]}, "=dynamic/eval": "timedOut"}"#);
    let benchmark =
        folder.json("bench suite -a pycg --outputs flat=flat --outputs beside=suite --outputs one=one.json");
    let expected = ["flat noOutput", "beside noOutput", "one timedOut"];
    assert_eq!(columns(&benchmark), expected.map(|start| format!("{start} finished [1, 0, 2]")));
    assert_eq!(benchmark["algorithms"][1]["totals"]["milliseconds"], Value::Null);
}

#[test]
fn a_mistake_in_naming_a_tool_is_explained() {
    let folder = suite();
    folder.write("other.json", br#"{"flow/overwritten": {"case.main": ["case.main.new"]}}"#);
    assert!(folder.run("bench suite --outputs mine=other.json").stderr.contains("no caller in the output is in this"));
    folder.refuses("bench suite --only =dynamic --outputs mine=other.json", "no output of mine belongs to a case");
    folder.refuses("bench suite --tool 'mytool {root} --out={out}'", "NAME=COMMAND");
    folder.refuses("bench suite --tool 'mine=./absent {root}'", "--tool mine: cannot start ./absent");
    folder.refuses("bench suite --tool a=true --outputs a=other.json", "two tools are named a");
}

#[test]
fn a_truth_is_never_an_output_and_a_doubtful_output_is_named() {
    let folder = suite();
    folder.refuses("bench suite --outputs mine=suite", "no output of mine belongs to a case");
    folder.write("suite/flow/overwritten/mine.json", br#"{"main": ["main.new"]}"#);
    assert_eq!(columns(&folder.json("bench suite -a pycg --outputs mine=suite")), ["mine noOutput finished [1, 0, 2]"]);

    folder.write("out/flow/overwritten/callgraph.json", br#"{"main": ["main.new"]}"#);
    assert_eq!(columns(&folder.json("bench suite -a pycg --outputs mine=out")), ["mine noOutput finished [1, 0, 2]"]);
    folder.refuses("bench suite --truths out --outputs mine=out", "no output of mine belongs to a case");
    folder.write("out/flow/overwritten/other.json", b"{}");
    let warnings = folder.run("bench suite --only flow --outputs mine=out").stderr;
    assert!(warnings.contains("may be flow/overwritten/callgraph.json or flow/overwritten/other.json"), "{warnings}");
    for run in ["first", "second"] {
        folder.write(&format!("runs/{run}/flow/overwritten.json"), b"{}");
    }
    assert!(folder.run("bench suite --outputs mine=runs").stderr.contains("the first was scored"));
    assert!(!folder.run("bench suite --outputs second=runs").stderr.contains("may be"));
}

#[test]
fn compare_shows_a_tool_beside_the_algorithms() {
    let folder = suite();
    folder.write("graph.json", br#"{"main": ["main.old"]}"#);
    folder.write("kept/flow/overwritten.json", br#"{"main": ["main.new"]}"#);
    let own = env!("CARGO_BIN_EXE_callscope");
    let line = format!(
        "compare suite/flow/overwritten -a pycg --outputs one=graph.json --outputs many=kept --timeout 30 \
         --tool 'pycg=\"{own}\" analyze {{files}} --package {{root}} -a jarvis --format pycg'"
    );
    let comparison = folder.json(&line);
    assert_eq!(crate::each(&comparison["algorithms"], "algorithm"), "pycg pycg (tool) one many");
    let scores = comparison["algorithms"].as_array().unwrap().iter().map(|run| counts(&run["score"]));
    assert_eq!(Vec::from_iter(scores), [[1, 1, 0], [1, 0, 0], [0, 1, 1], [1, 0, 0]]);
    folder.refuses("compare suite/flow/overwritten --tool mine=false", "mine gave no graph: it exited with code 1");
}

#[test]
fn a_tools_types_match_in_whole_in_part_or_not_at_all() {
    let folder = crate::Folder::with(&[
        ("suite/one/main.py", "a = [1]\nb = None\nc = 1\nd = 1.5\n"),
        ("suite/one/callgraph.json", "{}"),
    ]);
    let rows = [("a", "typing.List[int | str]"), ("b", "Optional[int]"), ("c", "str"), ("d", "Any")];
    let rows = rows.map(|(name, written)| serde_json::json!({"scope": "main", "name": name, "types": [written]}));
    folder.write("out/one.json", serde_json::json!({"types": rows}).to_string().as_bytes());
    let scored = folder.json("bench suite --types -a fusion --outputs checker=out");
    let counts = |of: &Value| ["matches", "partialMatches", "mismatches"].map(|key| of[key].as_u64().unwrap());
    assert_eq!([0, 1].map(|at| counts(&scored["algorithms"][at]["all"])), [[4, 0, 0], [1, 1, 1]]);
    assert_eq!((counts(&scored["comparisons"][0]), &scored["comparisons"][0]["onlyAlgorithm"]), ([1, 1, 1], &1.into()));
}
