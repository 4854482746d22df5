use std::collections::{BTreeMap, BTreeSet};

use expect_test::expect;

use super::*;
use crate::wire::{Basis, Language, RunOptions, SourceFile};
use crate::{algorithms, suite};

fn project_of(code: &str) -> Project {
    Project::of(vec![SourceFile { path: "main.py".into(), text: code.into() }])
}

fn record(code: &str, algorithm: &str) -> Recording {
    project_of(code).record(&Analyser::new(algorithm, &RunOptions::default()).unwrap()).unwrap()
}

/// Panics unless the steps' edges are those of a run that is not recorded, each once.
fn replayed(project: &mut Project, analyser: &Analyser, name: &str) -> Recording {
    let (graph, recording) = (project.analyse(analyser).unwrap(), project.record(analyser).unwrap());
    let mut edges = Vec::from_iter(recording.steps.iter().flat_map(|step| &step.calls).map(|(a, b)| (&**a, &**b)));
    edges.sort_unstable();
    assert_eq!(edges, Vec::from_iter(graph.calls().map(|(a, b)| (&**a, &**b))), "{name} {}", analyser.configuration());
    recording
}

/// The rows of a panel once the last edge has been found.
fn rows(recording: &Recording, title: &str) -> Vec<String> {
    let panel = recording.panels.iter().position(|panel| panel.title == title).unwrap() as u32;
    let last = recording.steps.iter().rposition(|step| !step.calls.is_empty()).unwrap();
    let changes = recording.steps[..=last].iter().flat_map(|step| &step.changes).filter(|change| change.panel == panel);
    let rows: BTreeMap<_, _> = changes.map(|change| ((&change.group, &change.name), &change.values)).collect();
    let filled =
        rows.into_iter().filter_map(|(key, values)| Some((key, values.as_ref().filter(|all| !all.is_empty())?)));
    filled.map(|((group, name), values)| format!("{group}|{name}: {}", values.join(", "))).collect()
}

#[test]
fn replaying_any_bundled_case_gives_the_algorithms_own_graph() {
    let (mut project, usual) = (Project::default(), RunOptions::default());
    for (index, case) in suite::bundled().unwrap().cases.into_iter().enumerate() {
        project.set_files(case.files.into(), &|| {});
        let other = RunOptions {
            language: Some(Language::Full),
            basis: Some([Basis::Name, Basis::Flow][index % 2]),
            ..RunOptions::default()
        };
        let all = algorithms();
        for (info, options) in all.iter().map(|info| (info, &usual)).chain([(&all[index / 2 % all.len()], &other)]) {
            let recording = replayed(&mut project, &Analyser::new(&info.id, options).unwrap(), &case.name);
            let (last, others) = recording.steps.split_last().unwrap();
            assert!(!recording.is_capped && last.calls.is_empty(), "{} {}", case.name, info.id);
            assert!(others.iter().all(|step| step.calls.is_empty() || step.location.is_some()));
        }
    }
}

#[test]
fn a_long_recording_is_capped_and_still_ends_in_the_whole_graph() {
    let code = String::from_iter((0..2600).map(|index| format!("def f{index}(): pass\nf{index}()\n")));
    let mut project = project_of(&code);
    for algorithm in ["pycg", "andersen"] {
        let recording = replayed(&mut project, &Analyser::new(algorithm, &RunOptions::default()).unwrap(), "long");
        let last = recording.steps.last().unwrap();
        assert!(recording.is_capped && last.text.contains("capped at 5000 steps") && !last.calls.is_empty());
    }
}

const PROGRAM: &str = "\
def save(): pass
def delete(): pass
class Button:
    def __init__(self, action):
        self.action = action
step = save
step = delete
Button(step).action()
";

#[test]
fn each_algorithm_shows_its_own_state() {
    let shown =
        |algorithm, title| format!("{algorithm}\n  {}\n", rows(&record(PROGRAM, algorithm), title).join("\n  "));
    let all = [
        shown("pycg", "Assignment graph"),
        shown("nocfg", "Type table"),
        shown("jarvis", "Type graph"),
        shown("andersen", "Points-to graph"),
        shown("cha", "Methods"),
        shown("fusion", "Contexts"),
    ];
    expect![[r#"
        pycg
          |Button().action: Button.__init__.action
          |Button.__init__.action: step
          |Button.__init__.self: Button()
          |step: def save, def delete
        nocfg
          Button|__init__: def Button.__init__
          Button.__init__(self = Button(), action = def delete | def save)|action: def save, def delete
          Button.__init__(self = Button(), action = def delete | def save)|self: Button()
          Objects|Button().action: def save, def delete
          main|Button: class Button
          main|delete: def delete
          main|save: def save
          main|step: def save, def delete
        jarvis
          |step: def delete
          Button()|.action: def delete
        andersen
          |Button.__init__.action: def save, def delete
          |Button.__init__.self: Button@8
          |step: def save, def delete
          Button@8|.action: def save, def delete
        cha
          |Button: __init__
        fusion
          Button|__init__: def Button.__init__
          Button.__init__ for Button@8|action: def delete
          Button.__init__ for Button@8|self: Button@8
          Objects|Button@8.action: def delete
          main|Button: class Button
          main|delete: def delete
          main|save: def save
          main|step@6: def save
          main|step@7: def delete
    "#]]
    .assert_eq(&all.concat());
}

#[test]
fn jarvis_shows_strong_updates_and_its_stack() {
    let recording = record(PROGRAM, "jarvis");
    let line = |step: &RecordedStep| {
        let stack = step.changes.iter().rfind(|change| change.panel == 1).and_then(|change| change.values.as_ref());
        let (line, stack) = (step.location.as_ref().map(|at| at.line), stack.map(|stack| format!(" {stack:?}")));
        format!("{} {}: {}{}\n", line.unwrap_or(0), step.rule, step.text, stack.unwrap_or_default())
    };
    expect![[r#"
        0 Initialize FTG: The analysis of `main` starts, from its input graph. ["main"]
        1 Assign: `save` gains `def save`.
        2 Assign: `delete` gains `def delete`.
        3 Initialize FTG: The analysis of `Button` starts, from its input graph. ["Button", "main"]
        4 Assign: `Button.__init__` gains `def Button.__init__`.
        3 Compute Output FTG: `Button` ends. Its output graph is kept for calls with the same input.
        3 Assign: `Button` gains `class Button`. ["main"]
        6 Assign: `step` gains `def save`.
        7 Assign: Strong update: `step` is now `def delete`, and no longer `def save`.
        8 New: `main` calls `Button.__init__`.
        4 Initialize FTG: The analysis of `Button.__init__` starts, from its input graph. ["Button.__init__(self = Button(), action = def delete)", "main"]
        5 Store: `Button().action` gains `def delete`.
        4 Compute Output FTG: `Button.__init__` ends. Its output graph is kept for calls with the same input.
        8 Call: `Button().action` gains `def delete`. ["main"]
        8 Call: `main` calls `delete`.
        2 Initialize FTG: The analysis of `delete` starts, from its input graph. ["delete", "main"]
        2 Compute Output FTG: `delete` ends. Its output graph is kept for calls with the same input.
        8 Call: Nothing changes here. ["main"]
        0 Compute Output FTG: `main` ends. Its output graph is kept for calls with the same input.
        1 Initialize FTG: The analysis of `save` starts, from its input graph. ["save"]
        1 Compute Output FTG: `save` ends. Its output graph is kept for calls with the same input.
        0 fixpoint: Nothing more changes, so the call graph is final. []
    "#]].assert_eq(&String::from_iter(recording.steps.iter().map(line)));
}

#[test]
fn pycg_goes_pass_by_pass() {
    let recording = record("def run(step): step()\ndef save(): pass\ndef start(): run(save)\n", "pycg");
    let found = recording.steps.iter().filter(|step| !step.calls.is_empty());
    let found = Vec::from_iter(found.map(|step| (&*step.stage, &*step.rule, &*step.calls[0].1)));
    assert_eq!(found, [("Pass 1", "[CALL]", "main.run"), ("Pass 2", "[CALL]", "main.save")]);
}

#[test]
fn code_is_listed_for_the_algorithms_that_work_on_it() {
    for algorithm in ["nocfg", "andersen"] {
        let recording = record(PROGRAM, algorithm);
        let ids: BTreeSet<_> = recording.panels[0].lines.iter().map(|line| &line.id).collect();
        let call = recording.steps.iter().rfind(|step| !step.calls.is_empty()).unwrap();
        assert!(ids.contains(call.line.as_ref().unwrap()));
        assert!(recording.panels[0].lines.iter().any(|line| line.text == "self.action = action"));
    }
}
