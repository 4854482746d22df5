//! RTA, Steensgaard, contexts, variants and points-to sets.

use serde_json::{Value, json};

use crate::{Folder, each};

fn case(name: &str) -> String {
    format!("'{}/../../benchmark-suite/ladder/{name}'", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn a_bundled_case_tells_each_pair_of_neighbours_apart() {
    for (name, coarser, finer, false_callee) in [
        ("never_instantiated", "cha", "rta", "main.Circle.area"),
        ("instantiated_elsewhere", "rta", "steensgaard", "main.Circle.area"),
        ("assigned_one_way", "steensgaard", "andersen", "main.Cat.speak"),
        ("one_call_deep", "andersen", "andersen:k-call=1", "main.delete"),
        ("two_calls_deep", "andersen:k-call=1", "andersen:k-call=2", "main.delete"),
        ("receiver_through_helpers", "andersen:k-call=2", "andersen:k-object=1", "main.delete"),
        ("one_call_deep", "andersen:k-object=2", "andersen:k-call=1", "main.delete"),
        ("made_in_two_classes", "andersen", "andersen:k-type=1", "main.delete"),
        ("made_in_one_class", "andersen:k-type=2", "andersen:k-object=1", "main.delete"),
        ("object_inside_object", "andersen:k-object=1", "andersen:k-object=2", "main.delete"),
        ("object_inside_object", "andersen:k-object=2:k-heap=0", "andersen:k-object=2", "main.delete"),
    ] {
        let comparison = Folder::with(&[]).json(&format!("compare {} -a {coarser} -a {finer}", case(name)));
        let [rough, fine] = [0, 1].map(|at| &comparison["algorithms"][at]["score"]);
        assert_eq!(rough["extra"][0][1], false_callee, "{coarser} on {name}");
        assert_eq!((&fine["extra"], &fine["missing"]), (&json!([]), &json!([])), "{finer} on {name}");
    }
}

#[test]
fn a_variant_is_a_column_and_the_default_stays_six() {
    let (folder, program) = (Folder::with(&[]), case("object_inside_object"));
    let ids = |options: &str| each(&folder.json(&format!("compare {program} {options}"))["algorithms"], "algorithm");
    assert_eq!(ids(""), "pycg nocfg jarvis andersen cha fusion");
    assert_eq!(
        ids("-a andersen,andersen:k-call=2,k-heap=0,pycg:language=full"),
        "andersen andersen:k-call=2:k-heap=0 pycg:language=full"
    );
    let bench = folder.json("bench --only ladder -a andersen,andersen:k-object=2 --set widen-above=9");
    assert_eq!(each(&bench["algorithms"], "title"), "Andersen Andersen (k-object=2)");
    let settings = &bench["algorithms"][1]["settings"];
    assert_eq!([&settings["k-heap"], &settings["widen-above"]], [1, 9]);
    let by_flag = folder.json(&format!("analyze {program} -a andersen --set k-object=2"));
    assert_eq!(by_flag["edges"], folder.json(&format!("analyze {program} -a andersen:k-object=2"))["edges"]);

    folder.refuses(&format!("analyze {program} -a andersen:k-call=1:k-type=1"), "two ways to choose contexts");
    folder.refuses(&format!("analyze {program} -a andersen --set k-heap=1"), "must be 1 or more");
    folder.refuses(&format!("compare {program} -a cha:k-call=1"), "cha has no setting `k-call`");
    folder.refuses(&format!("compare {program} -a andersen:2"), "write one as andersen:KEY=VALUE");
}

#[test]
fn rta_counts_only_reached_code_and_the_classes_below_the_declared_one() {
    let code = "class A:\n def m(self): pass\nclass B(A): pass\nclass C(A):\n def m(self): pass\n\
                def on_b(x: B): x.m()\ndef on_a(x: A): x.m()\ndef dead(): C()\non_a(A()); on_b(None)\n";
    let folder = Folder::with(&[("main.py", code)]);
    let graph = |options: &str| -> Value {
        serde_json::from_str(&folder.run(&format!("analyze main.py -a rta --format pycg {options}")).stdout).unwrap()
    };
    assert_eq!(graph("")["main.on_a"], json!(["main.A.m", "main.C.m"]));
    assert_eq!((&graph("--entry main")["main.on_a"], &graph("")["main.on_b"]), (&json!(["main.A.m"]), &json!([])));
}

#[test]
fn points_to_gives_sets_contexts_aliases_and_measures() {
    let folder = Folder::with(&[]);
    let runs =
        folder.json(&format!("points-to {} -a steensgaard,andersen,cha --alias pet stray", case("assigned_one_way")));
    let runs = runs["runs"].as_array().unwrap();
    assert_eq!(Vec::from_iter(runs.iter().map(|run| &run["aliases"][0]["answer"])), ["may", "no", "unknown"]);
    let measures = |size: Value, sites, functions, edges| json!({"meanSetSize": size, "polymorphicCallSites": sites, "reachableFunctions": functions, "callEdges": edges});
    assert_eq!(runs[0]["measures"], measures(json!(2.0), 1, 2, 3));
    assert_eq!(runs[1]["measures"], measures(json!(1.4), 0, 1, 2));

    let program = case("object_inside_object");
    let text = folder.run(&format!("points-to {program} -a andersen:k-object=2")).stdout;
    assert!(text.contains("    in Slot.put[Button@20, Slot@16]: {Slot@16[Button@20]}\n"), "{text}");
    let table = folder.run(&format!("points-to {program} --format csv")).stdout;
    assert!(table.starts_with("algorithm,pointer,context,object\n") && table.contains("\nandersen,ok,,Button@20\n"));
    folder.refuses(&format!("points-to {program} --alias ok nothing"), "no variable or field is called `nothing`");
    folder.refuses(&format!("points-to {program} --alias ok self"), "is the end of several names");
}
