use callscope_semantics::provenance::Detail;
use expect_test::{Expect, expect};

use super::*;
use crate::wire::{Language, MissCause, RunOptions, SourceFile, StepKind};
use crate::{CallGraph, suite};

const ALL: [&str; 6] = ["pycg", "nocfg", "jarvis", "andersen", "cha", "fusion"];

fn explain(code: &str, algorithm: &str, edge: &str, is_true: Option<bool>) -> Explanation {
    explain_with(code, algorithm, edge, is_true, &RunOptions::default())
}

fn explain_with(code: &str, algorithm: &str, edge: &str, is_true: Option<bool>, options: &RunOptions) -> Explanation {
    let (caller, callee) = edge.split_once(" -> ").unwrap();
    let query = ExplainQuery { caller: caller.into(), callee: callee.into(), is_true, against: None };
    let mut project = Project::of(vec![SourceFile { path: "main.py".into(), text: code.into() }]);
    project.explain(&Analyser::new(algorithm, options).unwrap(), &query, None).unwrap()
}

/// Each step's line and kind, with a bar for each level of depth.
fn outline(explanation: &Explanation) -> String {
    let steps = explanation.chain.iter();
    let steps = steps.map(|step| format!("{}{}:{:?}", "|".repeat(step.depth as usize), step.location.line, step.kind));
    Vec::from_iter(steps).join(" ")
}

fn check_all(code: &str, edge: &str, expected: Expect) {
    let line = |algorithm| {
        let explanation = explain(code, algorithm, edge, Some(true));
        format!("{algorithm}: {}\n", if explanation.found { outline(&explanation) } else { "absent".into() })
    };
    expected.assert_eq(&String::from_iter(ALL.map(line)));
}

/// The problems with the chain of each edge of a graph, which comes from a run that was not recorded.
fn faults(project: &Project, analyser: &Analyser, graph: &CallGraph) -> Vec<String> {
    let program = project.program(&Default::default());
    let run = Recorded::new(&program, analyser, Some(Detail::Facts));
    let mut faults = Vec::new();
    for ((caller, callee), edge) in graph.calls().zip(graph.edges()) {
        let chain =
            Question { run: &run, caller, callee, is_true: None, is_unseen: false, judge: None, others: Vec::new() }
                .present()
                .chain;
        let definitions = run.program.code.project_scopes().filter(|&id| run.scope_name(id) == &**callee);
        let definitions = Vec::from_iter(definitions.map(|id| run.location(run.definition(id))));
        let starts = chain.first().is_some_and(|first| {
            first.kind == StepKind::Definition && (definitions.is_empty() || definitions.contains(&first.location))
        });
        let ends = chain
            .last()
            .is_some_and(|last| last.kind == StepKind::Call && edge.sites().any(|site| site.location == last.location));
        let is_whole = chain.iter().all(|step| step.kind != StepKind::Gap && !step.code.is_empty());
        if !(starts && ends && is_whole) {
            let steps = Vec::from_iter(chain.iter().map(|step| format!("{} {}", step.location.line, step.text)));
            faults.push(format!("{caller} -> {callee}: {steps:?}"));
        }
    }
    faults
}

#[test]
fn every_edge_on_the_bundled_suite_leads_from_a_definition_to_its_call_site() {
    let (mut all_faults, mut edges, mut project) = (Vec::new(), 0, Project::default());
    for (index, case) in suite::bundled().unwrap().cases.into_iter().enumerate() {
        project.set_files(case.files.into(), &|| {});
        // Each with its own profile, and one in turn with the full one too.
        let in_full = (ALL[index % (ALL.len() - 1)], Some(Language::Full));
        for (algorithm, language) in ALL.into_iter().map(|id| (id, None)).chain([in_full]) {
            let options = RunOptions { language, ..RunOptions::default() };
            let analyser = Analyser::new(algorithm, &options).unwrap();
            let graph = project.analyse(&analyser).unwrap();
            edges += graph.calls().len();
            let own = faults(&project, &analyser, &graph).into_iter();
            all_faults.extend(own.map(|fault| format!("{} {algorithm} {language:?} {fault}", case.name)));
        }
    }
    assert!(all_faults.is_empty(), "{} of {edges}:\n{}", all_faults.len(), all_faults.join("\n"));
    assert!(edges > 10_000);
}

#[test]
fn a_chain_has_each_assignment_argument_and_return() {
    let code = "\
def save(): pass
def relay(action):
    kept = action
    return lambda: kept
first = save
second = relay(first)()
second()
";
    check_all(
        code,
        "main -> save",
        expect![[r#"
        pycg: 1:Definition 5:Assignment 6:Argument 3:Assignment 4:Return 6:Result 6:Assignment 7:Call
        nocfg: 1:Definition 5:Assignment 6:Argument 3:Assignment 4:Return 6:Result 6:Assignment 7:Call
        jarvis: 1:Definition 5:Assignment 6:Argument 3:Assignment 4:Return 6:Result 6:Assignment 7:Call
        andersen: 1:Definition 5:Assignment 6:Argument 3:Assignment 4:Return 6:Result 6:Assignment 7:Call
        cha: absent
        fusion: 1:Definition 5:Assignment 6:Argument 3:Assignment 4:Return 6:Result 6:Assignment 7:Call
    "#]],
    );
}

#[test]
fn a_method_call_shows_where_its_receiver_came_from() {
    let code = "\
class Animal:
    def speak(self): pass
class Dog(Animal): pass
def walk(pet: Dog):
    pet.speak()
rex = Dog()
walk(rex)
";
    check_all(
        code,
        "walk -> speak",
        expect![[r#"
        pycg: 2:Definition |6:Creation |6:Assignment |7:Argument 5:Load 5:Call
        nocfg: 2:Definition |6:Creation |6:Assignment |7:Argument 5:Load 5:Call
        jarvis: 2:Definition |6:Creation |6:Assignment |7:Argument 5:Load 5:Call
        andersen: 2:Definition |6:Creation |6:Assignment |7:Argument 5:Load 5:Call
        cha: 2:Definition |5:Assumption 5:Load 5:Call
        fusion: 2:Definition |6:Creation |6:Assignment |7:Argument 5:Load 5:Call
    "#]],
    );
}

#[test]
fn only_an_assignment_that_reaches_the_call_is_in_a_flow_sensitive_chain() {
    let code = "\
def save(): pass
action = save
action = None
action = save
if input():
    action = save
    raise SystemExit
action()
";
    for algorithm in ["jarvis", "fusion"] {
        assert_eq!(outline(&explain(code, algorithm, "main -> save", None)), "1:Definition 4:Assignment 8:Call");
    }
}

#[test]
fn a_reused_summary_leads_back_to_the_call_that_uses_it() {
    let code = "def save(): pass\ndef same(x): return x\nsame(save)\nsame(save)()\n";
    for algorithm in ["nocfg", "jarvis"] {
        let expected = "1:Definition 4:Argument 2:Return 4:Result 4:Call";
        assert_eq!(outline(&explain(code, algorithm, "main -> save", None)), expected, "{algorithm}");
    }
}

#[test]
fn what_is_taken_on_trust_is_a_step() {
    let code = "class Dog:\n    def speak(self): pass\ndef walk(pet: Dog):\n    pet.speak()\ndef call(pet):\n    pet.speak()\n";
    let assumed = |algorithm, edge| {
        let steps = explain(code, algorithm, edge, None).chain.into_iter();
        Vec::from_iter(steps.filter(|step| step.kind == StepKind::Assumption).map(|step| step.rule))
    };
    assert_eq!(assumed("fusion", "walk -> speak"), ["annotation"]);
    assert_eq!(assumed("fusion", "call -> speak"), ["guess by name"]);
    assert_eq!(assumed("cha", "walk -> speak"), ["declared type"]);
    assert_eq!(assumed("cha", "call -> speak"), ["by name"]);
}

#[test]
fn a_false_edge_shows_where_values_merged() {
    let start = "def save(): pass\ndef delete(): pass\n";
    let cases = [
        ("pycg", "action = save\naction = delete\naction()\n"),
        ("pycg", "def same(x): return x\nsame(save)\nsame(delete)()\n"),
        ("pycg", "class Box: pass\na = Box()\nb = Box()\na.run = save\nb.run = delete\nb.run()\n"),
        ("nocfg", "todo = [save]\ndone = [delete]\ndone[0]()\n"),
        ("andersen", "both = [save, delete]\nboth[1]()\n"),
        ("andersen", "class B:\n  def __init__(self, f): self.f = f\nB(save)\nB(delete).f()\n"),
        ("jarvis", "class B:\n  def __init__(self, f): self.f = f\na = B(delete)\nB(save)\na.f()\n"),
    ];
    let line = |(algorithm, code): (&str, &str)| {
        let explanation = explain(&[start, code].concat(), algorithm, "main -> save", Some(false));
        let Contrast { algorithm: other, merge, .. } = explanation.contrast.unwrap();
        let merge = merge.unwrap_or_else(|| panic!("no merge for {algorithm} in {code}"));
        let holdings = [&merge.merged].into_iter().chain(&merge.apart);
        let holdings = Vec::from_iter(holdings.map(|holding| format!("{} {:?}", holding.name, holding.values)));
        let line = explanation.chain[merge.step as usize].location.line;
        format!("{algorithm} against {other}, line {line}\n  {}\n", holdings.join("\n  "))
    };
    expect![[r#"
        pycg against fusion, line 3
          action ["def delete", "def save"]
          action as assigned in line 3 ["def save"]
          action as assigned in line 4 ["def delete"]
        pycg against fusion, line 4
          same.x ["def delete", "def save"]
          same.x for the call at 4:1 ["def save"]
          same.x for the call at 5:1 ["def delete"]
        pycg against fusion, line 6
          Box().run ["def delete", "def save"]
          Box@4.run ["def save"]
          Box@5.run ["def delete"]
        nocfg against fusion, line 3
          list()[] ["def delete", "def save"]
          list@3[0] ["def save"]
          list@4[0] ["def delete"]
        andersen against fusion, line 3
          list@3[] ["def delete", "def save"]
          list@3[0] ["def save"]
          list@3[1] ["def delete"]
        andersen against fusion, line 5
          B.__init__.f ["def delete", "def save"]
          B.__init__.f for B@5 ["def save"]
          B.__init__.f for B@6 ["def delete"]
        jarvis against fusion, line 4
          B().f ["def delete", "def save"]
          B@5.f ["def delete"]
          B@6.f ["def save"]
    "#]]
    .assert_eq(&String::from_iter(cases.map(line)));
}

#[test]
fn a_missing_edge_has_its_cause() {
    let manager = "class M:\n  def __enter__(self): pass\n  def __exit__(self, *a): pass\nwith M(): pass\n";
    let profile = explain(manager, "pycg", "main -> __enter__", Some(true));
    assert_eq!(profile.cause, Some(MissCause::LanguageProfile));
    assert!(profile.summary.ends_with("leaves out `with`."), "{}", profile.summary);
    assert!(profile.known.iter().any(|known| known.name == "M()" && known.values == ["M()"]), "{:?}", profile.known);

    let passed = "def save(): pass\ndef run(step): step()\nalias = run\nalias(save)\n";
    let lost = explain(passed, "cha", "main -> run", Some(true));
    assert_eq!(lost.cause, Some(MissCause::LostValue));
    assert_eq!(explain(passed, "cha", "run -> save", Some(true)).cause, Some(MissCause::LostValue));
    assert_eq!(lost.chain[lost.contrast.unwrap().parting as usize].code, "alias = run");
    assert_eq!((&*lost.known[0].name, &lost.known[0].values[..]), ("alias", &["unknown".to_owned()][..]));

    let hidden = "def save(): pass\ndef run(step): step()\neval('run(save)')\n";
    let uncalled = explain(hidden, "fusion", "run -> save", Some(true));
    assert_eq!(uncalled.cause, Some(MissCause::UnreachedCaller));
    assert_eq!(uncalled.known[0].values, ["from outside"]);

    let apart = "def a(): b()\ndef b(): pass\ndef c(): b()\n";
    let from_a = RunOptions { entries: Some(vec!["main.a".into()]), ..RunOptions::default() };
    assert_eq!(explain_with(apart, "jarvis", "c -> b", None, &from_a).cause, Some(MissCause::UnreachedCaller));
    assert_eq!(explain(apart, "jarvis", "a -> c", None).cause, Some(MissCause::NoCall));
    assert_eq!(explain(apart, "jarvis", "a -> c", Some(false)).cause, None);

    let guessed = "class Dog:\n  def speak(self): pass\ndef call(pet): pet.speak()\n";
    let firm = RunOptions { basis: Some(crate::wire::Basis::Flow), ..RunOptions::default() };
    assert_eq!(explain_with(guessed, "cha", "call -> speak", None, &firm).cause, Some(MissCause::Filtered));
}

#[test]
fn a_long_record_ends_at_its_edge_and_still_knows_the_call() {
    let start = "def first(): pass\ndef late(): pass\ndef call(f): f()\nhooks = [first]\ncall(hooks[0])\n";
    let filler = (0..150).map(|index| format!("class C{index}:\n def m(self): pass\nall.append(C{index}())\n"));
    let uses = "for one in all:\n".to_owned() + &" one.m()\n".repeat(1500);
    let code = [start, "all = []\n", &String::from_iter(filler), &uses, "def uncalled(): call(late)\n"];
    let mut project = Project::of(vec![SourceFile { path: "main.py".into(), text: code.concat().into() }]);
    let analyser = Analyser::new("fusion", &RunOptions::default()).unwrap();
    assert!(
        Recorded::around(&project.program(&Default::default()), &analyser, "main.call", Some("main.first"))
            .record
            .is_capped
    );
    let query = ExplainQuery { caller: "call".into(), callee: "first".into(), is_true: None, against: None };
    let explanation = project.explain(&analyser, &query, None).unwrap();
    assert_eq!(explanation.chain.last().map(|step| step.location.line), Some(3));
    assert_eq!(explanation.known[0].values, ["def first", "def late"]);
}
