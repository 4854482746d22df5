//! Writes one call graph.

mod diagram;
mod facts;
mod graphml;
mod json;
mod text;

use std::io::{self, Write};

#[doc(hidden)]
#[doc(hidden)]
pub use self::facts::facts_as_tsv;
pub use json::to_json;
pub(crate) use json::write as write_json;
pub(crate) use text::{count, handed_over, printable};

use crate::CallGraph;
use crate::wire::GraphFormat;

pub fn export(graph: &CallGraph, format: GraphFormat) -> String {
    in_memory(|out| write(graph, format, out))
}

/// Like [`export`], but in many small pieces, so the whole text is never held.
pub fn write(graph: &CallGraph, format: GraphFormat, out: &mut impl Write) -> io::Result<()> {
    match format {
        GraphFormat::Text => write!(out, "{}", text::Text(graph)),
        GraphFormat::Json => json::write(&graph.to_analysis(), 2, out),
        GraphFormat::Pycg => json::pycg(graph, out),
        GraphFormat::Dot => write!(out, "{}", diagram::Dot(graph)),
        GraphFormat::Mermaid => write!(out, "{}", diagram::Mermaid(graph)),
        GraphFormat::Graphml => write!(out, "{}", graphml::Graphml(graph)),
    }
}

pub(crate) fn in_memory(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("memory takes every write, and wire types have only string keys");
    String::from_utf8(bytes).expect("every format is UTF-8")
}

#[doc(hidden)]
pub const INCOMPLETE: &str = "the run was cut short, so edges may be missing";

/// Mermaid's default `maxEdges` and `maxTextSize`, which a diagram cannot raise by itself.
const MERMAID_EDGES: usize = 500;
const MERMAID_CHARACTERS: usize = 50_000;

/// Why Mermaid will refuse to draw a graph.
#[doc(hidden)]
pub fn too_large_for_mermaid(graph: &CallGraph) -> Option<String> {
    let refusal = |size: usize, limit, unit| {
        (size > limit)
            .then(|| format!("Mermaid refuses a diagram of more than {limit} {unit}, and this one has {size}"))
    };
    let characters = || export(graph, GraphFormat::Mermaid).encode_utf16().count();
    refusal(graph.calls().len(), MERMAID_EDGES, "edges")
        .or_else(|| refusal(characters(), MERMAID_CHARACTERS, "characters"))
}
