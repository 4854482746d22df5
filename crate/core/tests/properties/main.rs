//! Seeded properties of the whole core. docs/robustness.md says what they cover, and how to search for longer.

mod generated;
mod ladder;
mod limits;
mod programs;
mod readers;

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use callscope_core::Analyser;
use callscope_core::wire::{Language, RunOptions, SettingValue};

/// The first few, unless `SEEDS` gives others, as in `SEEDS=100..5000`.
fn seeds(usual_count: u64) -> Range<u64> {
    let Ok(range) = std::env::var("SEEDS") else { return 0..usual_count };
    let (first, end) = range.split_once("..").expect("SEEDS is a range, as in 100..5000");
    first.parse().unwrap()..end.parse().unwrap()
}

/// Goes on after a panic, so that one long search shows all that it can find.
fn check_each<T>(cases: impl IntoIterator<Item = T>, name: impl Fn(&T) -> String, mut check: impl FnMut(&T)) {
    let mut failed = Vec::new();
    for case in cases {
        if catch_unwind(AssertUnwindSafe(|| check(&case))).is_err() {
            eprintln!("that was {}", name(&case));
            failed.push(name(&case));
        }
    }
    assert!(failed.is_empty(), "{} failed: {}", failed.len(), failed.join(", "));
}

/// With a budget that only a runaway spends on a small program.
fn analyser(id: &str, language: Language) -> Analyser {
    let settings = [("max-steps".to_owned(), SettingValue::Count(20_000_000))].into();
    Analyser::new(id, &RunOptions { language: Some(language), settings: Some(settings), ..RunOptions::default() })
        .unwrap()
}

/// Generated code imports what is not there, so the warnings for that are left out.
fn reading_problems(project: &callscope_core::Project) -> Vec<String> {
    let problems = project.diagnostics().iter().filter(|diagnostic| diagnostic.code.is_none());
    problems.map(|diagnostic| diagnostic.message.clone()).collect()
}
