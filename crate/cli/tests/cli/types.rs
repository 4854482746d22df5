//! `callscope types`, `trace --types` and `bench --types`.

use expect_test::expect;
use serde_json::{Value, json};

use crate::Folder;

const KENNEL: &str = "\
class Dog:
    def __init__(self, age):
        self.age = age

def adopt(age, found=None):
    found = Dog(age)
    return found

def unused(size: int, other):
    seen = set(other)
    return 1.5

pet = adopt(3)
action = adopt
";

/// The types of one name, with `?` for something unknown.
pub(super) fn types_of(result: &Value, scope: &str, name: &str) -> String {
    let typed =
        result["types"].as_array().unwrap().iter().find(|typed| typed["scope"] == scope && typed["name"] == name);
    let typed = typed.unwrap_or_else(|| panic!("{scope} has no {name}"));
    let names = typed["types"].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
    Vec::from_iter(names.chain((typed["open"] == true).then_some("?"))).join(" | ")
}

#[test]
fn the_text_lists_each_scope() {
    expect![[r#"
        main  (main.py)
            13             pet     main.Dog
            14             action  callable

        main.Dog.__init__  (main.py)
             2  parameter  self    main.Dog
             2  parameter  age     int
             2             return  None

        main.adopt  (main.py)
             5  parameter  age     int
             5  parameter  found   None | main.Dog
             5             return  main.Dog

        main.unused  (main.py)
             9  parameter  size    int | ?
             9  parameter  other   ?
            10             seen    set
             9             return  float

        fusion (full): 12 names, 11 with a type
          ?  something of unknown type, as from a library or a caller outside the project
    "#]]
    .assert_eq(&Folder::with(&[("main.py", KENNEL)]).run("types main.py").stdout);
}

#[test]
fn the_json_has_scope_name_kind_place_and_types() {
    let result = Folder::with(&[("main.py", KENNEL)]).json("types main.py -a andersen");
    let row = |typed: &Value| json!(["scope", "name", "kind", "file", "line", "types"].map(|key| &typed[key]));
    let rows = Vec::from_iter(result["types"].as_array().unwrap().iter().map(row));
    for expected in [
        json!(["main", "pet", "variable", "main.py", 13, ["None", "main.Dog"]]),
        json!(["main", "action", "variable", "main.py", 14, ["callable"]]),
        json!(["main.adopt", "age", "parameter", "main.py", 5, ["int"]]),
        json!(["main.adopt", "return", "return", "main.py", 5, ["None", "main.Dog"]]),
    ] {
        assert!(rows.contains(&expected), "{expected} in {rows:#?}");
    }
    assert_eq!(result["version"], 1);
}

#[test]
fn each_algorithm_answers_by_its_own_abstraction() {
    let folder = Folder::with(&[("main.py", "def same(x): return x\na = same(1)\nb = same('b')\n")]);
    for (id, expected) in
        [("pycg", "int | str"), ("andersen", "int | str"), ("nocfg", "int"), ("jarvis", "int"), ("fusion", "int")]
    {
        assert_eq!(types_of(&folder.json(&format!("types main.py -a {id}")), "main", "a"), expected, "{id}");
    }
}

#[test]
fn cha_knows_what_is_declared() {
    let result = Folder::with(&[("main.py", KENNEL)]).json("types main.py -a cha");
    assert_eq!(["self", "age"].map(|name| types_of(&result, "main.Dog.__init__", name)), ["main.Dog", "?"]);
}

#[test]
fn a_stub_returns_none() {
    assert_eq!(
        types_of(&Folder::with(&[("main.py", "def f(): ...")]).json("types main.py"), "main.f", "return"),
        "None"
    );
}

#[test]
fn unreached_functions_get_the_shallow_pass() {
    let folder = Folder::with(&[("main.py", KENNEL)]);
    let result = folder.json("types main.py -a andersen --entry main.adopt");
    let types = ["size", "other", "seen", "return"].map(|name| types_of(&result, "main.unused", name));
    assert_eq!(types, ["int", "?", "set", "float"]);
    for typed in result["types"].as_array().unwrap() {
        assert_eq!(typed["shallow"], typed["scope"] == "main.unused", "{typed}");
    }
}

#[test]
fn the_right_operand_may_decide_the_type() {
    let folder = Folder::with(&[("main.py", "a = 2 * 1.5\nb = 2 * 'x'\nc = 2 * [1]\nd = 2 ** -1\ne = True + True\n")]);
    let result = folder.json("types main.py");
    assert_eq!(
        ["a", "b", "c", "d", "e"].map(|name| types_of(&result, "main", name)),
        ["float", "str", "list", "float", "int"]
    );
}

#[test]
fn a_run_records_what_each_name_held() {
    let code = "def f(x):\n    x = str(x)\n    return x\ndef g():\n    global seen\n    seen = 1.5\n    yield\nf(1)\nlist(g())\n";
    let folder = Folder::with(&[("main.py", code)]);
    let trace = folder.json("trace main.py --types");
    assert_eq!(types_of(&trace, "main.f", "x"), "int | str");
    assert_eq!(types_of(&trace, "main.f", "return"), "str");
    assert_eq!(types_of(&trace, "main.g", "return"), "generator");
    assert_eq!(types_of(&trace, "main", "seen"), "float");
    folder.refuses("trace main.py --types --format pycg", "--types needs --format json");
}

#[test]
fn only_the_recorded_types_and_no_other_are_exact() {
    let code = "right = 1\nwide = 1 if right else 'a'\nunknown = eval('1')\n";
    let folder = Folder::with(&[("suite/one/main.py", code), ("suite/one/callgraph.json", "{}")]);
    assert_eq!(
        folder.json("bench suite --types -a fusion")["algorithms"][0]["all"],
        json!({"names": 3, "exact": 1, "covered": 2, "matches": 1, "partialMatches": 1, "mismatches": 0})
    );
}

#[test]
fn fusion_is_exact_for_nine_names_in_ten_of_a_part_of_the_bundled_suite() {
    let result = Folder::with(&[]).json("bench --types -a fusion --only assignments,classes");
    for kind in ["all", "variables"] {
        let [exact, names] = ["exact", "names"].map(|key| result["algorithms"][0][kind][key].as_u64().unwrap());
        assert!(names > 20 && exact * 10 >= names * 9, "{kind}: {exact} of {names}");
    }
}

#[test]
fn members_add_fields_and_items() {
    let folder = Folder::with(&[(
        "main.py",
        "class Dog:\n    def __init__(self):\n        self.tail = [1.5]\nd = {\"it's\": Dog(), 'b': (1, 'x')}\n",
    )]);
    let types = |more| folder.json(&format!("types main.py {more}"));
    let rows = |result: Value| {
        let members =
            result["types"].as_array().unwrap().iter().filter(|row| row["kind"] == "field" || row["kind"] == "item");
        String::from_iter(
            members.map(|row| {
                format!("{} {} {} {} {}\n", row["kind"], row["scope"], row["name"], row["line"], row["types"])
            }),
        )
    };
    assert_eq!(rows(types("")), "");
    expect![[r#"
        item main d['b'] 4 [tuple]
        item main d['b'][0] 4 [int]
        item main d['b'][1] 4 [str]
        item main d['it\\'s'] 4 [main.Dog]
        field main.Dog tail 3 [list]
        item main.Dog tail[0] 3 [float]
    "#]]
    .assert_eq(&rows(types("--members")).replace('"', ""));
}
