//! GraphML, for Gephi, yEd, Cytoscape and NetworkX.

use std::fmt::{Display, Formatter, Result};

use super::printable;
use crate::CallGraph;
use crate::wire::NodeKind;

/// Each with what it is for, and its type.
const KEYS: [(&str, &str, &str); 9] = [
    ("algorithm", "graph", "string"),
    ("finished", "graph", "boolean"),
    ("label", "node", "string"),
    ("kind", "node", "string"),
    ("module", "node", "string"),
    ("file", "node", "string"),
    ("line", "node", "int"),
    ("basis", "edge", "string"),
    ("calls", "edge", "int"),
];

pub(super) struct Graphml<'a>(pub &'a CallGraph);

impl Display for Graphml<'_> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let graph = self.0;
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
        for (name, owner, kind) in KEYS {
            writeln!(out, r#"  <key id="{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>"#)?;
        }
        writeln!(out, r#"  <graph edgedefault="directed">"#)?;
        writeln!(out, "    {}{}", data("algorithm", &graph.run.configuration), data("finished", graph.run.finished))?;
        let ids = Vec::from_iter(graph.nodes().map(|node| escaped(&node.name)));
        for (node, id) in graph.nodes().zip(&ids) {
            let kind = match node.kind {
                NodeKind::Module => "module",
                NodeKind::Class => "class",
                NodeKind::Function => "function",
                NodeKind::Builtin => "builtin",
                NodeKind::External => "external",
            };
            let place = node.location.iter().flat_map(|at| [data("file", &at.file), data("line", at.line)]);
            let rest = String::from_iter(node.module.iter().map(|module| data("module", module)).chain(place));
            writeln!(out, r#"    <node id="{id}">{}{}{rest}</node>"#, data("label", &node.name), data("kind", kind))?;
        }
        for edge in graph.edges() {
            let (source, target) = (&ids[edge.caller], &ids[edge.callee]);
            let (basis, calls) = (data("basis", edge.basis.id()), data("calls", edge.sites().count()));
            writeln!(out, r#"    <edge source="{source}" target="{target}">{basis}{calls}</edge>"#)?;
        }
        writeln!(out, "  </graph>\n</graphml>")
    }
}

fn data(key: &str, value: impl Display) -> String {
    format!(r#"<data key="{key}">{}</data>"#, escaped(&value.to_string()))
}

fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
