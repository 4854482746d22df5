//! What holds for every generated program.

use std::collections::{BTreeMap, BTreeSet};

use callscope_core::wire::{Analysis, ExplainQuery, Language, SourceFile, Trace};
use callscope_core::{CallGraph, Project, Tracker, algorithms};
use callscope_semantics::Limits;
use fastrand::Rng;

use crate::generated::{Generated, generate};
use crate::{analyser, check_each, reading_problems, seeds};

fn check_programs(kind: &str, usual_count: u64, check: impl FnMut(&Generated)) {
    check_each(generate(kind, seeds(usual_count)), |program| program.name.clone(), check);
}

/// Three times in four it is `full`, which has more rules to go wrong.
fn any_language(random: &mut Rng) -> Language {
    if random.usize(..4) == 0 { Language::Published } else { Language::Full }
}

fn random_for(program: &Generated) -> Rng {
    Rng::with_seed(program.files.iter().map(|file| file.text.len() as u64).sum())
}

#[test]
fn every_algorithm_finishes_records_and_explains() {
    let (mut project, mut explained) = (Project::default(), 0);
    check_programs("wild", 8, |program| {
        let mut random = random_for(program);
        project.set_files(program.files.clone().into(), &|| {});
        assert_eq!(reading_problems(&project), [""; 0]);
        for info in algorithms() {
            let language = any_language(&mut random);
            let analyser = analyser(&info.id, language);
            let graph = project.analyse(&crate::analyser(&info.id, language).with_types()).unwrap();
            assert!(graph.run.finished, "{} ran away", info.id);

            let steps = project.record(&analyser).unwrap().steps;
            let recorded = steps.iter().flat_map(|step| &step.calls).map(|(caller, callee)| (&**caller, &**callee));
            let found = graph.calls().map(|(caller, callee)| (&**caller, &**callee));
            assert_eq!(BTreeSet::from_iter(recorded), found.collect(), "{}'s recording", info.id);

            // A call that is there, and one that may not be.
            let calls = Vec::from_iter(graph.calls());
            let Some((one, other)) = random.choice(&calls).zip(random.choice(&calls)) else { continue };
            for (caller, callee) in [*one, (one.0, other.1)] {
                let against = Some(random.choice(algorithms()).into_iter().map(|other| other.id).collect());
                let query =
                    ExplainQuery { caller: caller.to_string(), callee: callee.to_string(), is_true: None, against };
                let explanation = project.explain(&analyser, &query, None).unwrap();
                // A name that is also a class's stands for its `__init__`.
                let is_found = calls.iter().any(|call| call.0 == caller && **call.1 == *explanation.callee);
                assert_eq!(explanation.found, is_found, "{} {caller} {callee}", info.id);
                explained += usize::from(!explanation.chain.is_empty());
            }
        }
    });
    assert!(explained > 0);
}

/// A graph without its positions, under the names of the original program.
fn facts(graph: &CallGraph, old_names: &BTreeMap<String, String>) -> BTreeSet<String> {
    let old = |name: &str| {
        Vec::from_iter(name.split('.').map(|part| old_names.get(part).map_or(part, String::as_str))).join(".")
    };
    let graph = graph.to_analysis();
    let nodes = graph.nodes.iter().map(|node| format!("{} is a {:?}", old(&node.name), node.kind));
    let edges = graph.edges.iter().map(|edge| {
        format!("{} calls {} by {:?} at {} sites", old(&edge.caller), old(&edge.callee), edge.basis, edge.sites.len())
    });
    nodes.chain(edges).collect()
}

/// Names are numbered as files are loaded, so they come one at a time.
fn loaded_in_any_order(files: &[SourceFile], random: &mut Rng) -> Project {
    let (mut project, mut files) = (Project::default(), files.to_vec());
    random.shuffle(&mut files);
    (1..=files.len()).for_each(|count| project.set_files(files[..count].to_vec().into(), &|| {}));
    project
}

#[test]
fn names_layout_and_the_order_of_files_change_nothing_else() {
    let mut compared = 0;
    check_programs("rewritten", 8, |program| {
        let mut random = random_for(program);
        let mut original = Project::of(program.files.clone());
        let mut reordered = loaded_in_any_order(&program.files, &mut random);
        let mut variants = Vec::from_iter(program.variants.iter().map(|variant| Project::of(variant.files.clone())));
        assert!(!variants.is_empty() && variants.iter().all(|variant| reading_problems(variant).is_empty()));
        let mut differences = Vec::new();
        for info in algorithms() {
            let limits = random.bool().then(|| Limits::all_at(random.usize(1..4)));
            let analyser = analyser(&info.id, any_language(&mut random)).adjusted(|options| options.limits = limits);
            let graph = original.analyse(&analyser).unwrap();
            assert!(graph.to_analysis() == reordered.analyse(&analyser).unwrap().to_analysis(), "{}", info.id);
            let expected = facts(&graph, &BTreeMap::new());
            let backwards = original.analyse(&analyser.clone().adjusted(|options| options.is_backwards = true));
            assert_eq!(facts(&backwards.unwrap(), &BTreeMap::new()), expected, "{} backwards, {limits:?}", info.id);
            for (variant, project) in program.variants.iter().zip(&mut variants) {
                let found = facts(&project.analyse(&analyser).unwrap(), &variant.old_names);
                differences.extend(expected.symmetric_difference(&found).last().map(|fact| {
                    format!("{}, {}: {fact} ({} notes)", analyser.configuration(), variant.name, graph.run.notes.len())
                }));
            }
            compared += graph.calls().len();
        }
        assert!(differences.is_empty(), "{differences:#?}");
    });
    assert!(compared > 30 * seeds(8).count(), "only {compared} edges were compared");
}

/// The executed calls that a graph lacks, apart from those at its losses if `excuses_losses`.
fn missing_calls(run: &Trace, graph: &Analysis, excuses_losses: bool) -> Vec<String> {
    let found = BTreeMap::from_iter(graph.edges.iter().map(|edge| ((&*edge.caller, &*edge.callee), edge)));
    let lost = graph.losses.iter().filter(|loss| excuses_losses && loss.limit.is_some()).flat_map(|loss| &loss.sites);
    let mut missing = Vec::new();
    for edge in &run.edges {
        let sites = found.get(&(&*edge.caller, &*edge.callee)).map_or(&[][..], |edge| &edge.sites);
        let lost = lost.clone().filter(|site| *site.caller == *edge.caller).map(|site| &site.location);
        let known = Vec::from_iter(sites.iter().map(|site| &site.location).chain(lost));
        // Each line counts, or one call of a function would hide that another was missed.
        let is_at = |line| known.iter().any(|location| (location.line..=location.end_line).contains(line));
        missing.extend(edge.sites.iter().find(|site| !is_at(&site.line)).map(|site| {
            let (id, losses) =
                (&graph.run.configuration.algorithm, Vec::from_iter(graph.losses.iter().map(|loss| &loss.code)));
            format!("{id}: {} calls {} at {}:{} {losses:?}", edge.caller, edge.callee, site.file, site.line)
        }));
    }
    missing
}

#[test]
fn every_executed_edge_is_found_by_fusion_and_nocfg_or_with_tiny_limits_is_at_a_loss() {
    let (mut project, mut executed, mut lost, mut away) = (Project::default(), 0, 0, 0);
    check_programs("runnable", 30, |program| {
        let run = program.run.as_ref().unwrap();
        assert!(!run.partial && !run.edges.is_empty(), "{:?}", run.error);
        project.set_files(program.files.clone().into(), &|| {});
        let tiny = Limits::all_at(random_for(program).usize(1..4));
        let mut missing = Vec::new();
        for id in ["fusion", "nocfg"] {
            let [usual, limited] = [None, Some(tiny)].map(|limits| {
                let analyser = analyser(id, Language::Full).adjusted(|options| options.limits = limits);
                project.analyse(&analyser).unwrap().to_analysis()
            });
            missing.extend(missing_calls(run, &usual, false));
            let elsewhere = missing_calls(run, &limited, true);
            (lost, away) = (lost + missing_calls(run, &limited, false).len(), away + elsewhere.len());
            // A store or an argument that is lost hides a call further on, where nothing marks it.
            if limited.losses.iter().all(|loss| loss.limit.is_none()) {
                missing.extend(elsewhere.into_iter().map(|call| format!("with tiny limits, {call}")));
            }
        }
        executed += run.edges.len();
        assert!(missing.is_empty(), "{missing:#?}");
    });
    println!("{executed} edges were executed, and {lost} lost to tiny limits, {away} of them away from the loss");
    assert!(executed > 10 * seeds(30).count() && away * 10 < lost, "{away} of {lost}");
}

#[test]
fn after_an_edit_to_comments_and_layout_the_kept_graph_is_the_one_from_scratch() {
    let (mut project, mut kept, mut runs) = (Project::default(), 0, 0);
    check_programs("wild", 6, |program| {
        let mut random = random_for(program);
        for info in algorithms().into_iter().filter(|info| info.id != "cha") {
            let language = any_language(&mut random);
            let mut tracker = Tracker::new(analyser(&info.id, language));
            project.set_files(program.files.clone().into(), &|| {});
            tracker.analyse(&mut project).unwrap();
            let mut reworded = |line: &str| match random.usize(..6) {
                0 => format!("\n  # é\n{line}\n"),
                1 => format!("{line}  # f(x)\r\n"),
                _ => format!("{line}\n"),
            };
            let edit = |file: &SourceFile| SourceFile {
                path: file.path.clone(),
                text: String::from_iter(file.text.lines().map(&mut reworded)).into(),
            };
            project.set_files(Vec::from_iter(program.files.iter().map(edit)).into(), &|| {});
            let graph = tracker.analyse(&mut project).unwrap().0.to_analysis();
            assert!(graph == project.analyse(&analyser(&info.id, language)).unwrap().to_analysis(), "{}", info.id);
            (kept, runs) = (kept + usize::from(tracker.has_kept_graph()), runs + 1);
        }
    });
    // Some edits fall inside a string.
    assert!(2 * kept > runs, "only {kept} of {runs} graphs were kept");
}

#[test]
fn a_graph_is_kept_after_an_edit_to_a_docstring_and_not_after_one_to_another_string() {
    let program = |doc: &str, name: &str| {
        let text = format!(
            "{doc}\nclass A:\n    {doc}\n    def f(self):\n        {doc}\n    def g(self): pass\n\
             getattr(\n    A(),\n    {name}\n)()\n"
        );
        vec![SourceFile { path: "main.py".into(), text: text.into() }]
    };
    let (mut project, mut tracker) = (Project::default(), Tracker::new(analyser("fusion", Language::Full)));
    for (doc, name, is_kept) in [
        ("'Old.'", "'f'", false),
        ("r\"\"\"New,\né.\"\"\"", "'f'", true),
        ("''", "'f'", true),
        ("''", "'g'", false),
        ("b''", "'g'", false),
    ] {
        project.set_files(program(doc, name).into(), &|| {});
        let graph = tracker.analyse(&mut project).unwrap().0.to_analysis();
        assert_eq!(tracker.has_kept_graph(), is_kept, "{doc} {name}");
        assert!(graph == project.analyse(&analyser("fusion", Language::Full)).unwrap().to_analysis(), "{doc} {name}");
    }
}
