use expect_test::expect;
use serde_json::{Value, json};

use crate::suites::zipped;
use crate::{Folder, each};

const OLD: &str = "\
__version__ = '1.0'
BLOCKED = ['a']
def load(text): return _build(text)
def _build(text): return eval(text)
def dump(thing): return repr(thing)
def allowed(name): return name not in BLOCKED
def agent(): return __version__
def _table(): return 1
TABLE = _table()
";
const LIBRARIES: &str = "--lib site";

fn fixed() -> String {
    let reworded = OLD.replace(
        "def dump(thing): return repr(thing)",
        "def dump(thing: object) -> str:\n    \"Text.\"\n    return repr( thing )",
    );
    reworded.replace("eval(text)", "int(text)").replace("1.0", "1.1").replace("['a']", "[\"a\", \"b\"]")
}

fn installed(main: &str) -> Folder {
    let folder = Folder::with(&[
        ("app/main.py", main),
        ("site/parsing/__init__.py", OLD),
        ("site/Py_Parsing-1.0.dist-info/RECORD", "parsing/__init__.py,,\n../../bin/parse,,\n"),
        ("site/apart.py", "def f(): pass\n"),
        ("site/apart-2.0.dist-info/top_level.txt", "apart\n"),
        ("release/src/parsing/__init__.py", &fixed()),
    ]);
    folder.write("wheels/py_parsing-1.1-py3-none-any.whl", &zipped(&[("parsing/__init__.py", &fixed())]));
    folder
}

#[test]
fn the_targets_of_a_release_are_the_functions_that_it_changes() {
    let folder = installed("import parsing\nparsing.load(input())\n");
    for release in ["wheels/py_parsing-1.1-py3-none-any.whl", "wheels", "release", "release/src/parsing"] {
        let (code, upgrade) = folder.asks(&format!("reach app {LIBRARIES} --fixed-in {release}"));
        assert_eq!((code, each(&upgrade["answers"], "to")), (0, "parsing._build parsing.allowed".into()), "{release}");
    }
    expect![[r#"
        The release changes 2 installed functions of parsing.
        The application calls 1 of the 2 functions in question.
        main
          │ main.py:2  parsing.load(input())
          → parsing.load
          │ <lib>/parsing/__init__.py:3  def load(text): return _build(text)
          → parsing._build
        Called:
          parsing._build
        Ruled out:
          parsing.allowed

        By fusion (full).
    "#]]
    .assert_eq(&folder.run(&format!("reach app {LIBRARIES} --fixed-in wheels")).stdout);
    folder.run(&format!("analyze app {LIBRARIES} --format json -o saved.json"));
    assert_eq!(folder.json(&format!("reach saved.json {LIBRARIES} --fixed-in wheels"))["level"], "called");
    folder.refuses("reach app --lib app --fixed-in wheels", "no library has a module of that release (parsing)");
    folder.refuses(&format!("reach app {LIBRARIES} --fixed-in absent.whl"), "cannot read absent.whl");
}

#[test]
fn a_program_that_spares_the_fix_does_not_call_it() {
    let verdict = |main: &str, release: &str| {
        let folder = installed(main);
        folder.write("release/src/parsing/__init__.py", release.as_bytes());
        let (code, upgrade) = folder.asks(&format!("reach app {LIBRARIES} --fixed-in release --strict"));
        (code, upgrade["level"].as_str().unwrap().to_owned())
    };
    let dumps = "import parsing\nparsing.dump(parsing.agent())\n";
    assert_eq!(verdict(dumps, &fixed()), (1, "imported".into()));
    assert_eq!(verdict("print(1)\n", &fixed()), (1, "never-imported".into()));
    // What runs on import is neither a call nor safe.
    assert_eq!(verdict(dumps, &OLD.replace("return 1", "return 2")), (3, "imported".into()));
    assert_eq!(verdict(dumps, &format!("{OLD}print('hello')\n")), (3, "imported".into()));
}

fn record(id: &str, package: &str, events: Value, imports: Value) -> Value {
    let ranges = json!([{"type": "ECOSYSTEM", "events": events}]);
    let affected = json!({"package": {"ecosystem": "PyPI", "name": package}, "ranges": ranges, "ecosystem_specific": {"imports": imports}});
    json!({"id": id, "modified": "2024-01-01T00:00:00Z", "affected": [affected]})
}

#[test]
fn each_advisory_gets_the_firmest_answer() {
    let folder = installed("import parsing\nparsing.load(input())\n");
    let up_to = |fixed: &str| json!([{"introduced": "0"}, {"fixed": fixed}]);
    let named = |attribute: &str| json!([{"attribute": attribute, "modules": ["parsing"]}]);
    let mut records = [
        record("A", "py.parsing", up_to("1.1"), named("load")),
        record("B", "Py-Parsing", up_to("1.0.post1"), named("dump")),
        record("C", "py-parsing", up_to("1.1"), Value::Null),
        record("D", "apart", json!([{"introduced": "2.0rc1"}, {"last_affected": "2"}]), Value::Null),
        record("fixed", "py-parsing", up_to("1.0.0"), Value::Null),
        record("later", "apart", json!([{"introduced": "10"}]), Value::Null),
        record("absent", "other", up_to("9"), Value::Null),
        record("withdrawn", "apart", up_to("9"), Value::Null),
        record("twin", "py-parsing", up_to("1.1"), Value::Null),
    ];
    (records[7]["withdrawn"], records[8]["aliases"]) = (json!("2024-02-01T00:00:00Z"), json!(["A"]));
    folder.write("osv.json", json!({"vulns": records}).to_string().as_bytes());
    let line = format!("reach app {LIBRARIES} --advisories osv.json");
    let outcome = folder.run(&line);
    expect![[r#"
        A (twin): called; py.parsing 1.0, fixed in 1.1
          The application calls the one function in question.
          main
            │ main.py:2  parsing.load(input())
            → parsing.load
          Called:
            parsing.load

        C: imported; py-parsing 1.0, fixed in 1.1
          parsing is imported, and the functions in question are not known.
          main
            │ main.py:1  import parsing
            → parsing (import)

        B: imported; Py-Parsing 1.0, fixed in 1.0.post1
          parsing is imported, but no function in question can be called.
          main
            │ main.py:1  import parsing
            → parsing (import)
          Ruled out:
            parsing.dump

        D: never imported; apart 2.0, no fix
          No code that may run imports apart.

        By fusion (full): 1 called, 2 imported, 1 never imported, 3 for no installed version.
    "#]]
    .assert_eq(&outcome.stdout);
    assert!(outcome.stderr.contains("py-parsing==1.1"), "{}", outcome.stderr);
    let all = &folder.json(&format!("{line} --fixed-in wheels"))["advisories"];
    assert_eq!(each(all, "id"), "C A B D");
    assert_eq!(each(all, "level"), "called called imported never-imported");
    assert_eq!(each(all, "targetSource"), "fixed-release advisory advisory none");

    let sarif: Value = serde_json::from_str(&folder.run(&format!("{line} --format sarif")).stdout).unwrap();
    let results = &sarif["runs"][0]["results"];
    assert_eq!((each(results, "ruleId"), each(results, "level")), ("A C B D".into(), "error warning note note".into()));
    let place = &results[0]["locations"][0]["physicalLocation"];
    assert_eq!([&place["artifactLocation"]["uri"], &place["region"]["startLine"]], [&json!("app/main.py"), &json!(2)]);
}

#[test]
fn pip_audits_json_and_folders_of_yaml_are_read() {
    let folder = installed("import parsing\nparsing.dump(1)\n");
    let flaw =
        json!([{"id": "P", "fix_versions": ["1.1"], "aliases": ["CVE-1"], "description": "It runs code. More."}]);
    let dependencies =
        json!([{"name": "py-parsing", "version": "1.0", "vulns": flaw}, {"name": "mine", "skip_reason": "local"}]);
    folder.write("new.json", format!("\u{feff}{}", json!({"dependencies": dependencies, "fixes": []})).as_bytes());
    folder.write("old.json", dependencies.to_string().as_bytes());
    let yaml = "id: P\nmodified: 2024-01-01T00:00:00Z\ndetails: It runs code.\naffected:\n- package: {name: py-parsing, ecosystem: PyPI}\n  \
                ranges:\n  - type: ECOSYSTEM\n    events:\n    - introduced: '0'\n    - fixed: 1.1\n";
    folder.write("vulns/py-parsing/P.yaml", yaml.as_bytes());
    for file in ["new.json", "old.json", "vulns"] {
        let (code, all) = folder.asks(&format!("reach app {LIBRARIES} --advisories {file} --fixed-in wheels --strict"));
        assert_eq!(
            (code, each(&all["advisories"], "title"), each(&all["advisories"], "level")),
            (1, "It runs code.".into(), "imported".into())
        );
    }
    folder.write("clean.json", br#"{"dependencies": [], "fixes": []}"#);
    assert_eq!(
        folder.pipe("", &format!("reach app {LIBRARIES} --advisories clean.json")).stdout,
        "By fusion (full): no advisory.\n"
    );
    folder.write("other.json", b"{\"a\": 1}");
    folder.refuses(&format!("reach app {LIBRARIES} --advisories other.json"), "neither pip-audit's JSON nor OSV");
    folder.refuses("reach app --to f --format sarif", "is for --advisories");
}

#[test]
fn the_release_before_a_fix_leaves_unrelated_changes_out() {
    let folder = installed("import parsing\nparsing.load(input())\n");
    let flaw = record("A", "py-parsing", json!([{"introduced": "0"}, {"fixed": "1.2"}]), Value::Null);
    folder.write("osv.json", flaw.to_string().as_bytes());
    let files = [("parsing/__init__.py", &*fixed().replace("repr(", "str(")), ("parsing/__init__.pyi", "")];
    folder.write("later/py_parsing-1.2-py3-none-any.whl", &zipped(&files));
    folder.write("site/parsing/__init__.pyi", b"def load(text): ...");
    let targets = |folders: &str| {
        let (_, all) = folder.asks(&format!("reach app {LIBRARIES} --advisories osv.json {folders}"));
        assert_eq!(all["advisories"][0]["otherChanges"], json!([]));
        each(&all["advisories"][0]["answers"], "to")
    };
    assert_eq!(targets("--fixed-in later"), "parsing._build parsing.allowed parsing.dump");
    assert_eq!(targets("--fixed-in later --fixed-in wheels"), "parsing.dump");
}
