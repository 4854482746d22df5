//! Every limit on what a run tracks, in one table, and the record of where one cost something.
//!
//! A limit is applied between rounds, to a set or a function as a whole. Past a *join*, one thing stands for several
//! and gives every edge that they would have. Past a *loss*, a [`crate::Value::Lost`] takes their place, and each
//! instruction that meets it is recorded.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::{Index, IndexMut};

use callscope_ir::Span;

use crate::ScopeId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Limit {
    // Joins.
    Constants,
    Allocations,
    Contexts,
    ContextDepth,
    Relations,
    // Losses.
    Names,
    DottedNames,
    LibraryNames,
    Objects,
    Namesakes,
    Groups,
    Mixture,
    Crowd,
    Forwarding,
    Misfits,
    CallDepth,
    Lineages,
    /// Not a number, but the end of what is known.
    PartlyResolved,
}

struct Row {
    limit: Limit,
    code: &'static str,
    size: u32,
    /// What it means to be past it.
    meaning: &'static str,
}

const fn row(limit: Limit, code: &'static str, size: u32, meaning: &'static str) -> Row {
    Row { limit, code, size, meaning }
}

/// `docs/algorithms.md` gives the reason for each.
const TABLE: [Row; 18] = [
    row(Limit::Constants, "constants", 8, "a name holds any string or any integer"),
    row(Limit::Allocations, "allocations", 8, "a name holds summaries in place of objects"),
    row(Limit::Contexts, "contexts", 8, "a function is analysed once for several of its calls"),
    row(Limit::ContextDepth, "context-depth", 4, "a context forgets the calls that led to it"),
    row(Limit::Relations, "relations", 48, "a type graph forgets its fields"),
    row(Limit::Names, "names", 32, "a string may be more names of functions and fields than are tracked"),
    row(Limit::DottedNames, "dotted-names", 1024, "a string may be more names of modules than are tracked"),
    row(Limit::LibraryNames, "library-names", 32, "a name may hold more things from libraries than are tracked"),
    row(Limit::Objects, "objects", 64, "a name may hold more objects than are tracked"),
    row(Limit::Namesakes, "namesakes", 50_000, "too many calls and methods have one name for the calls to go by it"),
    row(Limit::Groups, "groups", 8, "a name may hold more groups of containers than are tracked"),
    row(Limit::Mixture, "mixture", 16, "a name holds a mixture of unrelated things"),
    row(Limit::Crowd, "crowd", 50_000, "a crowd of functions has too many uses to be passed to them"),
    row(Limit::Forwarding, "forwarding", 64, "*args or **kwargs go to more functions than are followed"),
    row(
        Limit::Misfits,
        "misfits",
        2,
        "values that do not fit an annotation, or may go under many names, were left out",
    ),
    row(Limit::CallDepth, "call-depth", 4, "a call is passed on more often than is followed"),
    row(Limit::Lineages, "lineages", 64, "a class has more choices of bases than are tracked"),
    row(
        Limit::PartlyResolved,
        "partly-resolved",
        0,
        "a call has callees, but may also call something that is not known",
    ),
];

impl Limit {
    pub const COUNT: usize = TABLE.len();

    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|row| row.limit)
    }

    pub fn code(self) -> &'static str {
        TABLE[self as usize].code
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(TABLE[*self as usize].meaning)
    }
}

/// The size of each limit in one run.
#[derive(Clone, Copy, Debug)]
pub struct Limits([usize; Limit::COUNT]);

impl Default for Limits {
    fn default() -> Self {
        Self(TABLE.map(|row| row.size as usize))
    }
}

impl Limits {
    /// The same size for all, so that a test can reach each of them in a few lines.
    pub fn all_at(size: usize) -> Self {
        Self([size; Limit::COUNT])
    }

    /// For a reference result. The two depths stay, since recursion would never end without them.
    pub fn off() -> Self {
        let mut limits = Self::all_at(u32::MAX as usize);
        [Limit::ContextDepth, Limit::CallDepth].into_iter().for_each(|depth| limits[depth] = Self::default()[depth]);
        limits
    }
}

impl Index<Limit> for Limits {
    type Output = usize;

    #[inline]
    fn index(&self, limit: Limit) -> &usize {
        &self.0[limit as usize]
    }
}

impl IndexMut<Limit> for Limits {
    fn index_mut(&mut self, limit: Limit) -> &mut usize {
        &mut self.0[limit as usize]
    }
}

/// A limit that may have cost a run edges.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Loss {
    /// The number that was in force.
    pub size: Option<u64>,
    /// Each with the scope that it is in. Never empty.
    pub sites: BTreeSet<(ScopeId, Span)>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_in_the_order_of_the_limits() {
        assert!(Limit::all().enumerate().all(|(index, limit)| limit as usize == index));
    }
}
