//! An explanation, for people.

use std::fmt::Write;

use crate::output::export::printable;
use crate::wire::{Explanation, Holding};

fn holdings<'a>(text: &mut String, heading: &str, holdings: impl IntoIterator<Item = &'a Holding>) {
    for (index, Holding { name, values, location }) in holdings.into_iter().enumerate() {
        if index == 0 {
            _ = writeln!(text, "\n{heading}:");
        }
        let place = location.as_ref().map(|at| format!("{}:{}  ", at.file, at.line)).unwrap_or_default();
        let values = if values.is_empty() { "nothing".to_owned() } else { values.join(", ") };
        _ = writeln!(text, "  {}", printable(&format!("{place}{name}: {values}")));
    }
}

pub fn explanation_text(explanation: &Explanation) -> String {
    let Explanation { caller, callee, summary, chain, contrast, known, found, run, .. } = explanation;
    let info = crate::algorithm(&run.configuration.algorithm);
    let title = info.map(|info| info.title).unwrap_or_default();
    let mut text = format!("{} → {}\n{}\n", printable(caller), printable(callee), printable(summary));
    match contrast {
        Some(other) if !found => _ = writeln!(text, "\nHow {} finds it:", other.title),
        _ if !chain.is_empty() => text.push('\n'),
        _ => {}
    }
    for (index, step) in (0..).zip(chain) {
        let (indent, at) = ("│   ".repeat(step.depth as usize), &step.location);
        _ = writeln!(text, "  {indent}{}:{}  {}", printable(&at.file), at.line, printable(&step.code));
        _ = writeln!(text, "  {indent}  {}  ({})", printable(&step.text), step.rule);
        let Some(other) = contrast else { continue };
        if other.merge.as_ref().is_some_and(|merge| merge.step == index) {
            _ = writeln!(text, "  {indent}  ◆ Values merge here.");
        }
        if other.parting == index {
            _ = writeln!(text, "  {indent}  ✗ {} does not take this step.", if *found { &other.title } else { &title });
        }
    }
    if let Some((other, merge)) = contrast.as_ref().and_then(|other| Some((other, other.merge.as_ref()?))) {
        holdings(&mut text, &format!("Together in {title}"), [&merge.merged]);
        holdings(&mut text, &format!("Apart in {}", other.title), &merge.apart);
    }
    holdings(&mut text, &format!("At the call, {title} knows"), known);
    if let Some(other) = contrast {
        holdings(&mut text, &format!("At the call, {} knows", other.title), &other.known);
    }
    text + &format!("\nBy {}.\n", run.configuration)
}
