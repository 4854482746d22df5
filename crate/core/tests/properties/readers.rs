//! Seeded damage to valid input: each reader gives a result or a message, and what it gives can be used.

use callscope_core::bench::{Output, saved_outputs};
use callscope_core::export::export;
use callscope_core::suite::{BUNDLED, Files};
use callscope_core::wire::{Counted, GraphFormat, Language, Severity, SourceFile, Trace, Truth};
use callscope_core::{CallGraph, Project, algorithms, decode, parse_truth};
use fastrand::Rng;

use crate::generated::generate;
use crate::{analyser, check_each, seeds};

/// What one reader or another treats specially.
const PIECES: &str = "\n|\r|\r\n|\t|\x0c|\0| |    |\\|\\\n|\"|'|\"\"\"|f'{|t\"{|!r|:=|(|)|[|]|{|}|,|:|;|.|..|/|*|@|#|=|\
    \u{feff}|\u{a0}|\u{200b}|\u{3000}|\u{2028}|é|😀|ﬁ|“|’|\\N{|\\ud800|\\u0000|0|-1|4294967295|1e999|null|[]|{}|\"\"|\
    # coding: latin-1\n|# coding: shift_jis\n|# coding: utf-16\n|#coding=|>>> |\n>>> |\n... |```|\n```python\n|~~~|\
    \n%|\n%%|\n!|?|\n%time |In [1]: |\nprint |lambda |def |class |async |match |case |type |for | in |if | else |\
    import |from | as |del |with |except* |yield |global |nonlocal |return |__init__|src/|.py|.json|.ipynb";

fn damaged(valid: &[u8], random: &mut Rng) -> Vec<u8> {
    let (mut bytes, pieces) = (valid.to_vec(), Vec::from_iter(PIECES.split('|')));
    for _ in 0..1 << random.usize(..4) {
        let start = random.usize(..=bytes.len());
        let end = bytes.len().min(start + random.usize(..12));
        let piece = pieces[random.usize(..pieces.len())].bytes();
        match random.usize(..20) {
            0 => bytes.truncate(start),
            1 => bytes.insert(start, random.u8(..)),
            2 => drop(bytes.splice(..0, piece)),
            3..6 => drop(bytes.drain(start..end)),
            6..9 => drop(bytes.splice(start..end, piece)),
            9..12 => {
                drop(bytes.splice(start..start, valid.iter().copied().skip(random.usize(..=valid.len())).take(20)))
            }
            12 => drop(bytes.splice(start..start, piece.cycle().take(random.usize(..3000)))),
            _ => drop(bytes.splice(start..start, piece)),
        }
    }
    bytes
}

fn damaged_text(valid: &str, random: &mut Rng) -> String {
    String::from_utf8_lossy(&damaged(valid.as_bytes(), random)).into_owned()
}

/// Damage to the text seldom leaves JSON, so this mostly changes its values.
fn damaged_json(valid: &str, random: &mut Rng) -> String {
    use serde_json::Value;
    fn change(value: &mut Value, random: &mut Rng) {
        let is_chosen = random.usize(..12) == 0;
        match value {
            Value::Array(items) if is_chosen => items.truncate(random.usize(..=items.len())),
            Value::Array(items) => items.iter_mut().for_each(|item| change(item, random)),
            Value::Object(fields) => fields.values_mut().for_each(|field| change(field, random)),
            Value::String(text) if is_chosen && text.contains(['.', '\n']) => *text = damaged_text(text, random),
            Value::Number(_) if is_chosen => *value = [0, 1, random.u32(..99), u32::MAX][random.usize(..4)].into(),
            _ => {}
        }
    }
    let mut value = serde_json::from_str(valid).unwrap();
    change(&mut value, random);
    if random.usize(..3) == 0 { damaged_text(valid, random) } else { value.to_string() }
}

/// `read` says whether the input was accepted. Some must be and some not, or the damage shows nothing.
fn fuzz(usual_count: u64, mut read: impl FnMut(&mut Rng) -> bool) {
    let (seeds, mut accepted) = (seeds(usual_count), 0);
    let count = seeds.clone().count();
    check_each(seeds, |seed| format!("seed {seed}"), |&seed| accepted += usize::from(read(&mut Rng::with_seed(seed))));
    assert!(count < 100 || (count / 50..count - count / 50).contains(&accepted), "{accepted} of {count} were accepted");
}

fn bundled_programs() -> Vec<&'static str> {
    let programs = BUNDLED.iter().filter(|(path, _)| path.ends_with(".py"));
    programs.filter_map(|(_, bytes)| str::from_utf8(bytes).ok()).collect()
}

fn graph_of(project: &mut Project) -> CallGraph {
    project.analyse(&analyser("fusion", Language::Full)).unwrap()
}

/// Lowers a file, analyses it, and shows every place in it. Returns whether it was free of faults.
fn read_source(project: &mut Project, path: &str, text: &str, random: &mut Rng) -> bool {
    if seeds(0).count() == 1 {
        eprintln!("{text:?}");
    }
    project.set_files(vec![SourceFile { path: path.into(), text: text.into() }].into(), &|| {});
    let graph = project.analyse(&analyser(&random.choice(algorithms()).unwrap().id, Language::Full)).unwrap();
    assert!(graph.run.finished);
    let graph = graph.to_analysis();
    let sites = graph.edges.iter().flat_map(|edge| &edge.sites).map(|site| &site.location);
    for location in sites.chain(graph.diagnostics.iter().filter_map(|diagnostic| diagnostic.location.as_ref())) {
        let (line, range) = project.excerpt(location).expect("a location is in its file");
        assert!(line.get(range).is_some(), "{location:?}");
    }
    graph.diagnostics.iter().all(|diagnostic| diagnostic.severity == Severity::Note)
}

#[test]
fn any_bytes_are_decoded() {
    let encodings = ["utf-8", "latin-1", "cp1251", "shift_jis", "euc-kr", "gb18030", "iso-2022-jp", "koi8-r", "utf-16"];
    fuzz(2000, |random| {
        let text = format!("#!python\n# -*- coding: {} -*-\nprint('a')\n", random.choice(encodings).unwrap());
        let marked = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        let valid = match random.usize(..4) {
            0 => marked().flat_map(u16::to_le_bytes).collect(),
            1 => marked().flat_map(u16::to_be_bytes).collect(),
            _ => text.clone().into_bytes(),
        };
        let decoded = decode(&damaged(&valid, random));
        assert!(decoded.warning.is_some() || !decoded.text.contains('\u{fffd}'), "a silent loss: {:?}", decoded.text);
        decoded.warning.is_none()
    });
}

#[test]
fn any_text_is_cleaned_and_lowered() {
    let wild = Vec::from_iter(generate("wild", 0..seeds(0).count().clamp(5, 500) as u64));
    let wild = Vec::from_iter(wild.iter().flat_map(|program| &program.files).map(|file| &*file.text));
    let (programs, mut project) = ([bundled_programs(), wild], Project::default());
    fuzz(300, |random| {
        let programs = &programs[random.usize(..2)];
        let code = programs[random.usize(..programs.len())];
        let prefixed = |prefix: &dyn Fn(&str) -> &'static str| {
            String::from_iter(code.lines().map(|line| format!("{}{line}\n", prefix(line))))
        };
        let pasted = match random.usize(..8) {
            0 => format!("Try this:\n\n```python\n{code}```\n"),
            1 => prefixed(&|_| "    "),
            2 => prefixed(&|line| if line.starts_with(' ') { "... " } else { ">>> " }),
            3 => code.replace(' ', "\u{a0}"),
            _ => code.to_owned(),
        };
        read_source(&mut project, "main.py", &damaged_text(&pasted, random), random)
    });
}

#[test]
fn any_notebook_is_read() {
    let (programs, mut project) = (bundled_programs(), Project::default());
    fuzz(150, |random| {
        let code = programs[random.usize(..programs.len())];
        let magic = ["%matplotlib inline\n", "%%time\nlen([])\n", "%%bash\nls\n", "files = !ls\n", "len?\n", "\n"];
        let notebook = serde_json::json!({
            "nbformat": 4,
            "metadata": {"kernelspec": {"language": "python"}},
            "cells": [
                {"cell_type": "markdown", "source": "# Title\n"},
                {"cell_type": "code", "source": random.choice(magic)},
                {"cell_type": "code", "source": Vec::from_iter(code.split_inclusive('\n'))},
            ],
        });
        read_source(&mut project, "main.ipynb", &damaged_json(&notebook.to_string(), random), random)
    });
}

#[test]
fn any_truth_or_run_is_scored_or_refused() {
    let program = generate("runnable", 0..1).last().unwrap();
    let run = program.run.unwrap();
    let (truth, run) = (serde_json::to_string(&run.truth().edges).unwrap(), serde_json::to_string(&run).unwrap());
    let mut project = Project::of(program.files);
    let graph = graph_of(&mut project);
    fuzz(200, |random| {
        let judge = if random.bool() {
            let truth = parse_truth(&damaged_json(&truth, random));
            truth.map(|edges| project.judge(&Truth { edges, optional: None, judged: None }, Counted::All))
        } else {
            Trace::parse(&damaged_json(&run, random)).map(|run| project.judge_by_run(&run, Counted::All))
        };
        judge.map(|judge| judge.score(&graph)).is_ok()
    });
}

#[test]
fn any_suite_and_its_saved_outputs_are_read_or_refused() {
    let code = "def save(): pass\nsave()\n";
    let graph = graph_of(&mut Project::of(vec![SourceFile { path: "main.py".into(), text: code.into() }]));
    let (ours, theirs) = (export(&graph, GraphFormat::Json), export(&graph, GraphFormat::Pycg));
    let all_in_one = format!(r#"{{"args/call": {theirs}, "lists/item": "crashed"}}"#);
    let suite = [
        ("top/suite.json", r#"{"callees": "project", "stubs": "./stubs/", "errata": {"args/old": "It is wrong."}}"#),
        ("top/args/call/main.py", code),
        ("top/args/call/callgraph.json", &theirs),
        ("top/args/call/optional.json", &theirs),
        ("top/args/call/README.md", "A call."),
        ("top/programs/lists/item/main.py", code),
        ("top/truths/lists/item/callgraph.json", &theirs),
        ("top/stubs/library.py", code),
    ];
    let saved = [&[("args/call.json", &*ours), ("lists/item/tool.json", &theirs)][..], &[("all.json", &all_in_one)]];
    let some_damaged = |files: &[(&str, &str)], random: &mut Rng| {
        Vec::from_iter(files.iter().map(|&(path, text)| match random.usize(..files.len() + 2) {
            0 => (damaged_text(path, random), text.into()),
            1 if path.ends_with(".json") => (path.to_owned(), damaged_json(text, random)),
            _ => (path.to_owned(), text.into()),
        }))
    };
    fuzz(1000, |random| {
        let (files, saved) = (some_damaged(&suite, random), some_damaged(saved[random.usize(..2)], random));
        let files = Files::unpacked("suite", files.iter().map(|(path, text)| (&**path, text.as_bytes())));
        let Ok(suite) = files.suite() else { return false };
        let outputs = saved_outputs(&suite, "tool", saved.iter().map(|(path, text)| (&**path, text.as_bytes())));
        for output in outputs.iter().flatten() {
            assert_eq!(Output::parse(output.to_json().as_bytes()).to_json(), output.to_json());
        }
        outputs.is_ok()
    });
}
