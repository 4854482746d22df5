//! Reads a call graph in PyCG's format.

use std::collections::BTreeSet;
use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};

use crate::Error;
use crate::wire::PycgGraph;

/// A caller that is listed twice has the callees of both entries.
pub fn parse_truth(json: &str) -> Result<PycgGraph, Error> {
    let mut reader = serde_json::Deserializer::from_str(json.trim_start_matches('\u{feff}'));
    let graph = reader.deserialize_map(Callers).map_err(Error::Truth)?;
    reader.end().map_err(Error::Truth)?;
    Ok(graph)
}

struct Callers;

impl<'de> Visitor<'de> for Callers {
    type Value = PycgGraph;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<PycgGraph, A::Error> {
        let mut graph = PycgGraph::default();
        while let Some((caller, callees)) = entries.next_entry::<String, BTreeSet<String>>()? {
            graph.0.entry(caller).or_default().extend(callees);
        }
        Ok(graph)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_caller_loses_no_callee() {
        let graph = parse_truth("\u{feff}{\"a\": [\"b\"], \"a\": [\"c\", \"b\"]}").unwrap();
        assert_eq!(serde_json::to_string(&graph).unwrap(), r#"{"a":["b","c"]}"#);
    }

    #[test]
    fn a_malformed_truth_names_the_cause_and_the_place() {
        let message = |json| parse_truth(json).unwrap_err().to_string();
        assert!(message("{\n\"a\": \"b\"}").ends_with("string \"b\", expected a sequence at line 2 column 8"));
        assert!(message("{\"a\": [\"b\",]}").contains("trailing comma"));
        assert!(message("[]").contains("expected an object"));
        assert!(message("{} {}").contains("trailing characters"));
    }
}
