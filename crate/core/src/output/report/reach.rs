//! A chain, or the lack of one, for people.

use std::fmt::Write;

use crate::output::export::{handed_over, printable};
use crate::wire::{CallKind, ChainStep, DoubtfulSite, Passage, Reach, ReachAnswer};

/// Without `verbose`, a longer way from a doubt to the target is cut to this many names.
const NAMES_SHOWN: usize = 3;

pub fn reach_text(reach: &Reach, verbose: bool) -> String {
    format!("{}\nBy {}.\n", answer_text(reach, verbose), reach.run.configuration)
}

pub fn answers_text(answers: &[Reach], verbose: bool) -> String {
    let mut text = String::from_iter(answers.iter().map(|reach| answer_text(reach, verbose) + "\n"));
    let kinds = [
        (ReachAnswer::Reachable, true, "reachable"),
        (ReachAnswer::Unreachable, true, "ruled out"),
        (ReachAnswer::Unreachable, false, "left open"),
        (ReachAnswer::Unknown, false, "unknown"),
    ];
    let counts = kinds.into_iter().filter_map(|(answer, certain, words)| {
        let count = answers.iter().filter(|reach| (reach.answer, reach.certain) == (answer, certain)).count();
        (count > 0).then(|| format!("{count} {words}"))
    });
    if let Some(first) = answers.first() {
        _ = writeln!(text, "By {}: {}.", first.run.configuration, Vec::from_iter(counts).join(", "));
    }
    text
}

pub(super) fn answer_text(reach: &Reach, verbose: bool) -> String {
    let mut text = format!("{}.\n", printable(&reach.summary));
    if let Some(first) = reach.chain.first() {
        _ = write!(text, "\n{}\n{}", printable(&first.from), chain_text(&reach.chain, "  "));
    }
    for doubt in &reach.doubts {
        _ = writeln!(text, "  ? {}", printable(&doubt.explanation));
        for DoubtfulSite { location: at, text: source, .. } in &doubt.sites {
            _ = writeln!(text, "      {}:{}  {}", printable(&at.file), at.line, printable(source));
        }
        let (way, hidden) = (&doubt.through, doubt.through.len().saturating_sub(NAMES_SHOWN));
        match way.last() {
            Some(last) if hidden > 0 && !verbose => {
                let first = way[..NAMES_SHOWN - 1].join(" → ");
                _ = writeln!(text, "      through {} → {hidden} more → {}", printable(&first), printable(last));
            }
            Some(_) => _ = writeln!(text, "      through {}", printable(&way.join(" → "))),
            None => {}
        }
    }
    text
}

pub(super) fn chain_text(chain: &[ChainStep], indent: &str) -> String {
    let lines = |step: &ChainStep| {
        format!("{indent}│ {}\n{indent}→ {}{}\n", source_line(step), printable(&step.to), marks(step))
    };
    chain.iter().map(lines).collect()
}

pub(super) fn source_line(step: &ChainStep) -> String {
    let line = format!("{}:{}  {}", printable(&step.location.file), step.location.line, printable(&step.text));
    line.trim_end().to_owned()
}

/// How a step is made and what it rests on, unless it is a plain call.
pub(super) fn marks(step: &ChainStep) -> String {
    let how = match (step.passage, step.kind) {
        _ if step.handover => Some(handed_over(step.via.as_deref())),
        (Passage::Import, _) => Some("import".to_owned()),
        (Passage::Class, _) => Some("class body".to_owned()),
        (Passage::Call, kind) => kind.filter(|&kind| kind != CallKind::Call).map(|kind| kind.id().to_owned()),
    };
    how.map(|how| format!(" ({how})")).into_iter().chain(step.basis.mark().map(|mark| format!(" [{mark}]"))).collect()
}
