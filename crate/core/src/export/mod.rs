//! Writes one call graph.

mod diagram;
mod json;
mod text;

pub use json::to_json;
pub(crate) use text::{count, printable};

use crate::CallGraph;
use crate::wire::GraphFormat;

pub fn export(graph: &CallGraph, format: GraphFormat) -> String {
    match format {
        GraphFormat::Text => text::Text(graph).to_string(),
        GraphFormat::Json => to_json(&graph.to_analysis(), 2),
        GraphFormat::Pycg => json::pycg(graph),
        GraphFormat::Dot => diagram::Dot(graph).to_string(),
        GraphFormat::Mermaid => diagram::Mermaid(graph).to_string(),
    }
}

pub const INCOMPLETE: &str = "the run was cut short, so edges may be missing";
