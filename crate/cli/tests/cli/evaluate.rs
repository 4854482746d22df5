//! `--evaluate`.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::Folder;
use crate::types::types_of;

/// The shape of the example in Figure 1 of the PoTo paper.
const VALIDATOR: &str = r#"
import re

def url_regex():
    cache = None
    if cache is None:
        cache = re.compile(r"p")
    return cache

def as_text(value):
    return value.value if isinstance(value, bytes) else value

def validate(value):
    url = as_text(value)
    m = url_regex().match(url)
    if m.end() != len(url):
        raise Exception(m.end())

def main():
    validate("p abcd")
"#;

fn evaluated(code: &str, options: &str) -> Value {
    Folder::with(&[("main.py", code)]).json(&format!("types main.py -a andersen --evaluate {options}"))
}

fn globals<const N: usize>(result: &Value, names: [&str; N]) -> [String; N] {
    names.map(|name| types_of(result, "main", name))
}

#[test]
fn the_papers_example_has_a_match_and_calls_its_methods() {
    let folder = Folder::with(&[("main.py", VALIDATOR)]);
    for language in ["published", "full"] {
        let on = |command| format!("{command} main.py -a andersen --language {language}");
        let unevaluated = if language == "full" { "None | re.Match" } else { "?" };
        assert_eq!(types_of(&folder.json(&on("types")), "main.validate", "m"), unevaluated);
        let types = folder.json(&format!("{} --evaluate", on("types")));
        assert_eq!(["m", "url"].map(|name| types_of(&types, "main.validate", name)), ["re.Match", "str"]);

        let methods = |flag| {
            let graph = folder.json(&format!("{} {flag}", on("analyze")));
            let edges = graph["edges"].as_array().unwrap().iter().filter(|edge| edge["caller"] == "main.validate");
            let callees = edges.map(|edge| edge["callee"].as_str().unwrap().to_owned());
            BTreeSet::from_iter(callees.filter(|callee| callee.starts_with("re.")))
        };
        let both = ["re.Match.end", "re.Pattern.match"].map(String::from);
        assert_eq!(methods(""), if language == "full" { both.clone().into() } else { [].into() });
        assert_eq!(methods("--evaluate"), both.into());
    }
}

#[test]
fn every_kind_of_constant_and_operation_is_evaluated() {
    let code = r#"
import math, json
from decimal import Decimal
RATE = 2.5
a = math.floor(RATE)
b = json.dumps({"é\n": [1.5, True]}, sort_keys=True)
c = -Decimal("1.5") * 2
d = math.pi
e, f = "x=1".partition("=")[1:3]
g = "\\\"\n".upper()
"#;
    let types = globals(&evaluated(code, ""), ["a", "b", "c", "d", "f", "g"]);
    assert_eq!(types, ["int", "str", "decimal.Decimal", "float", "str", "str"]);
}

#[test]
fn what_evaluation_cannot_account_for_stays_unknown() {
    let code =
        "import re\nd = dict()\nd['k'] = print\nchanged = d.get('k')\nmixed = re.compile('a' if d else input())\n";
    assert_eq!(globals(&evaluated(code, ""), ["changed", "mixed"]), ["None | ?", "re.Pattern | ?"]);
}

#[test]
fn a_statement_succeeds_twice_at_most() {
    let code =
        "import json\ndef load(text): return json.loads(text)\nload('1'); load('oops'); load('[]')\nx = load('{}')\n";
    assert_eq!(globals(&evaluated(code, ""), ["x"]), ["int | list | ?"]);
    assert_eq!(globals(&evaluated("i = 0\nwhile i: i += 1\n", ""), ["i"]), ["int | ?"]);
}

#[test]
fn only_the_list_is_evaluated_unless_the_user_adds_to_it() {
    let folder = Folder::with(&[]);
    let made = folder.path("made");
    let code = format!("import os, shlex\nos.mkdir({made:?})\nword = shlex.quote('a')\nlen(os.environ)\n");
    let result = evaluated(&code, "");
    assert_eq!(globals(&result, ["word"]), ["?"]);
    assert!(result["notes"].to_string().contains("not on the list: os.mkdir, shlex.quote."), "{}", result["notes"]);
    assert_eq!(globals(&evaluated(&code, "--evaluate-also shlex"), ["word"]), ["str"]);
    assert!(!made.exists());
}

#[test]
fn the_projects_code_never_runs() {
    let folder =
        Folder::with(&[("main.py", "import re, fnmatch\nown = re.compile('a')\nreal = fnmatch.translate('a')\n")]);
    folder.write("re.py", format!("open({:?}, 'w')\ndef compile(text): return 1\n", folder.path("ran")).as_bytes());
    let mut command = folder.command("types . -a andersen --evaluate --format json");
    let result = serde_json::from_slice(&command.env("PYTHONPATH", folder.path("")).output().unwrap().stdout).unwrap();
    assert_eq!(globals(&result, ["own", "real"]), ["int", "str"]);
    folder.refuses("types . -a andersen --evaluate --evaluate-also re", "part of the project");
    assert!(!folder.path("ran").exists());
}

#[test]
fn a_slow_evaluation_is_stopped_and_the_others_go_on() {
    let code = "import itertools\nendless = all(itertools.repeat(1))\nquick = str(1).upper()\n";
    let result = evaluated(code, "--evaluate-timeout 1");
    assert_eq!(globals(&result, ["endless", "quick"]), ["?", "str"]);
    assert!(result["notes"].to_string().contains("time limit"), "{}", result["notes"]);
}

#[test]
fn bad_requests_name_their_cause() {
    let folder = Folder::with(&[("main.py", "")]);
    folder.refuses("analyze main.py --evaluate", "-a andersen");
    folder.refuses("analyze main.py -a andersen --evaluate --python no-such-python", "was not found");
    folder.refuses(
        "analyze main.py -a andersen --evaluate --evaluate-also no_such_module",
        "cannot import no_such_module",
    );
}

#[test]
fn an_empty_dictionary_is_a_concrete_object_whose_methods_are_called() {
    let code =
        "def made(): return {}\ndef go():\n    made().values()\n    table = {}\n    table[1] = made\n    table[1]()\n";
    let graph = Folder::with(&[("main.py", code)]).json("analyze main.py -a andersen --evaluate");
    assert_eq!(crate::links(&graph), ["go -> <**PyDict**>.values", "go -> made"]);
    assert_eq!(graph["unresolved"], serde_json::json!([]));
}
