//! Graphviz's DOT and Mermaid. An edge that only implicit calls make is labelled with their kinds,
//! and one that does not rest on flow with its basis. One between groups has the number of its calls.

use std::collections::BTreeSet;
use std::fmt::{Display, Formatter, Result, Write};

use super::{INCOMPLETE, printable};
use crate::running::graph::{CallGraph, EdgeView};
use crate::wire::{Basis, CallKind, NodeKind};

pub(super) struct Dot<'a>(pub &'a CallGraph);

impl Display for Dot<'_> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let graph = self.0;
        writeln!(out, "digraph \"{}\" {{", graph.run.configuration)?;
        if !graph.run.finished {
            writeln!(out, "  label=\"Incomplete: {INCOMPLETE}\";")?;
        }
        writeln!(out, "  rankdir=LR;")?;
        writeln!(out, "  node [shape=box, style=rounded, fontname=Helvetica];")?;
        writeln!(out, "  edge [fontname=Helvetica, fontsize=10];")?;
        let ids: Vec<_> = graph.nodes().map(|node| dot_string(&node.name)).collect();
        for (node, id) in graph.nodes().zip(&ids) {
            let style = match node.kind {
                NodeKind::Module | NodeKind::Class => " [style=solid]",
                NodeKind::Function => "",
                NodeKind::Builtin | NodeKind::External => " [style=\"rounded,dashed\", color=gray40, fontcolor=gray40]",
            };
            writeln!(out, "  {id}{style};")?;
        }
        for edge in graph.edges() {
            let style = match edge.basis {
                Basis::Flow => "",
                Basis::Annotation => ", style=dashed",
                Basis::Name => ", style=dotted",
            };
            let label = label(graph, &edge).map(|label| format!(" [label=\"{label}\"{style}]")).unwrap_or_default();
            writeln!(out, "  {} -> {}{label};", ids[edge.caller], ids[edge.callee])?;
        }
        writeln!(out, "}}")
    }
}

pub(super) struct Mermaid<'a>(pub &'a CallGraph);

impl Display for Mermaid<'_> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let graph = self.0;
        writeln!(out, "flowchart LR")?;
        writeln!(out, "  %% {}", graph.run.configuration)?;
        writeln!(out, "  classDef library stroke-dasharray: 4 3")?;
        if !graph.run.finished {
            writeln!(out, "  incomplete>\"Incomplete: {INCOMPLETE}\"]")?;
        }
        for (index, node) in graph.nodes().enumerate() {
            let name = mermaid_text(&node.name);
            match node.kind {
                NodeKind::Module | NodeKind::Class => writeln!(out, "  n{index}[\"{name}\"]"),
                NodeKind::Function => writeln!(out, "  n{index}(\"{name}\")"),
                NodeKind::Builtin | NodeKind::External => writeln!(out, "  n{index}(\"{name}\"):::library"),
            }?;
        }
        for edge in graph.edges() {
            let label = label(graph, &edge).map(|label| format!("|{label}|")).unwrap_or_default();
            let arrow = if edge.basis == Basis::Flow { "-->" } else { "-.->" };
            writeln!(out, "  n{} {arrow}{label} n{}", edge.caller, edge.callee)?;
        }
        Ok(())
    }
}

fn label(graph: &CallGraph, edge: &EdgeView) -> Option<String> {
    if graph.is_grouped {
        return Some(
            Vec::from_iter([&*edge.sites().count().to_string()].into_iter().chain(edge.basis.mark())).join(", "),
        );
    }
    let is_written = edge.sites().any(|site| matches!(site.kind, CallKind::Call | CallKind::Constructor));
    let kinds: BTreeSet<_> = edge.sites().filter(|_| !is_written).map(|site| site.kind.id()).collect();
    let words = Vec::from_iter(kinds.into_iter().chain(edge.basis.mark()));
    (!words.is_empty()).then(|| words.join(", "))
}

/// Graphviz reads backslash escapes and HTML entities in a label.
fn dot_string(name: &str) -> String {
    format!("\"{}\"", printable(name).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"))
}

/// Mermaid reads HTML and Markdown in a label, so `<lambda1>` would vanish and `__init__` turn bold.
fn mermaid_text(name: &str) -> String {
    let name = printable(name);
    let mut text = String::new();
    for (at, character) in name.char_indices() {
        let joins_words = character == '_'
            && name[..at].ends_with(char::is_alphanumeric)
            && name[at + 1..].starts_with(char::is_alphanumeric);
        if character.is_alphanumeric() || character == '.' || joins_words {
            text.push(character);
        } else {
            let _ = write!(text, "#{};", u32::from(character));
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        assert_eq!(dot_string("a\"b\\N&lt;\n"), r#""a\"b\\N&amp;lt;\\n""#);
        assert_eq!(mermaid_text("é_b.__c.<\"*#>"), "é_b.#95;#95;c.#60;#34;#42;#35;#62;");
    }
}
