//! JSON with one record on each line: short enough to read, and good to `grep` and `diff`.

use std::collections::BTreeMap;
use std::io::{Result, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::CallGraph;

pub(super) fn pycg(graph: &CallGraph, out: &mut impl Write) -> Result<()> {
    let names: Vec<&str> = graph.nodes().map(|node| &*node.name).collect();
    let mut callees = vec![Vec::new(); names.len()];
    graph.edges().for_each(|edge| callees[edge.caller].push(names[edge.callee]));
    write(&BTreeMap::from_iter(names.iter().zip(callees)), 2, out)
}

/// Breaks lines in the outer `levels` of nesting only.
pub fn to_json(value: &impl Serialize, levels: usize) -> String {
    super::in_memory(|out| write(value, levels, out))
}

pub(crate) fn write(value: &impl Serialize, levels: usize, out: &mut impl Write) -> Result<()> {
    value.serialize(&mut Serializer::with_formatter(&mut *out, Shallow { levels, depth: 0, empty: true }))?;
    out.write_all(b"\n")
}

struct Shallow {
    levels: usize,
    depth: usize,
    empty: bool,
}

impl Shallow {
    fn open(&mut self, out: &mut (impl Write + ?Sized), bracket: &[u8]) -> Result<()> {
        self.depth += 1;
        self.empty = true;
        out.write_all(bracket)
    }

    fn item(&mut self, out: &mut (impl Write + ?Sized), first: bool) -> Result<()> {
        self.empty = false;
        match (self.depth <= self.levels, first) {
            (true, true) => self.new_line(out),
            (true, false) => out.write_all(b",").and_then(|()| self.new_line(out)),
            (false, true) => Ok(()),
            (false, false) => out.write_all(b", "),
        }
    }

    fn close(&mut self, out: &mut (impl Write + ?Sized), bracket: &[u8]) -> Result<()> {
        self.depth -= 1;
        if self.depth < self.levels && !self.empty {
            self.new_line(out)?;
        }
        self.empty = false;
        out.write_all(bracket)
    }

    fn new_line(&self, out: &mut (impl Write + ?Sized)) -> Result<()> {
        out.write_all(b"\n")?;
        (0..self.depth).try_for_each(|_| out.write_all(b"  "))
    }
}

impl Formatter for Shallow {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.open(out, b"[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> Result<()> {
        self.item(out, first)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.close(out, b"]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.open(out, b"{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> Result<()> {
        self.item(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        out.write_all(b": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.close(out, b"}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_outer_levels_are_broken() {
        let value = serde_json::json!({"a": [{"b": [1, 2]}, []], "c": {}});
        assert_eq!(to_json(&value, 2), "{\n  \"a\": [\n    {\"b\": [1, 2]},\n    []\n  ],\n  \"c\": {}\n}\n");
    }
}
