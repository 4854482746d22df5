//! Seeded damage to the bundled cases: whatever the text becomes, every algorithm comes to its end.
//!
//! `DAMAGED_PROGRAMS=50000 cargo test --release damaged` searches for longer.

use callscope_algorithms::{Language, Options, all};
use callscope_ir::{Interner, Source, lower};
use callscope_semantics::{Library, Program};
use fastrand::Rng;

use crate::fixture::bundled_programs;

/// Words, and the single characters between them.
fn tokens(text: &str) -> Vec<&str> {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let pieces = text.split_inclusive(|letter| !is_word(letter));
    pieces
        .flat_map(|piece| <[&str; 2]>::from(piece.split_at(piece.trim_end_matches(|letter| !is_word(letter)).len())))
        .collect()
}

fn damaged(random: &mut Rng, programs: &[String]) -> String {
    let text: String = (0..3).map(|_| programs[random.usize(..programs.len())].as_str()).collect();
    let mut tokens = tokens(&text);
    let names: Vec<&str> = tokens
        .iter()
        .copied()
        .filter(|token| token.starts_with(|letter: char| letter.is_alphabetic() || letter == '_'))
        .collect();
    for _ in 0..random.usize(1..40) {
        let at = random.usize(..tokens.len());
        // Swapping names keeps the syntax, and ties the values in knots. The others break the syntax.
        tokens[at] = match random.usize(..10) {
            0 => "",
            1 => tokens[random.usize(..tokens.len())],
            _ if names.contains(&tokens[at]) => names[random.usize(..names.len())],
            _ => tokens[at],
        };
    }
    tokens.concat()
}

#[test]
fn no_text_panics_or_runs_away() {
    let programs = bundled_programs();
    let mut interner = Interner::new();
    let library = Library::new(&mut interner);
    for seed in 0..std::env::var("DAMAGED_PROGRAMS").map_or(150, |count| count.parse().unwrap()) {
        let text = damaged(&mut Rng::with_seed(seed), &programs);
        let source =
            Source { path: "main.py".into(), module: "main".into(), is_package: false, text: text.as_str().into() };
        let finished = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            let module = lower(source).link(&mut interner);
            let program = Program::new(&interner, &library, [&module]);
            let language = if seed % 4 == 0 { Language::Published } else { Language::Full };
            all().into_iter().all(|algorithm| {
                let options = Options::new(&algorithm.describe(), Some(language), [("max-steps", "2000000")]).unwrap();
                algorithm.analyse(&program, &options).finished
            })
        }));
        assert!(finished.unwrap_or(false), "seed {seed}:\n{text}");
    }
}
