//! A run that is kept, and follows edits.

use std::collections::BTreeSet;
use std::sync::Arc;

use callscope_ir::{Interner, LocalScope, Module};
use callscope_semantics::{Basis, Findings, Library, Program};

use crate::Options;

/// Starts a run whose patches hold the calls down to this basis.
pub type Start = fn(&Program, &Options, Basis) -> Box<dyn Incremental>;

pub trait Incremental {
    /// None if the run cannot follow this edit. It is then of no more use, and another must be started.
    fn accept(&mut self, edit: &Edit) -> Option<Update>;

    /// What a new run would find. The program must be the one that the edits so far have made.
    fn findings(&mut self, program: &Program, options: &Options) -> Findings;

    fn sketch(&self) -> Sketch<'_>;

    /// For [`crate::Algorithm::restore`] in this very build, with the same interner.
    #[cfg(not(target_family = "wasm"))]
    fn save(&self) -> Vec<u8>;
}

/// A whole graph without positions, which needs no program. Its numbers are those of its names, and may repeat.
#[derive(Default)]
pub struct Sketch<'a> {
    pub names: Vec<&'a str>,
    pub nodes: Vec<u32>,
    pub calls: Vec<[u32; 2]>,
    /// To the bodies that imports and class statements run.
    pub links: Vec<[u32; 2]>,
}

/// A change to a program that has no dependencies. It holds no [`Program`], which takes linear time to make.
pub struct Edit<'a> {
    pub interner: &'a Interner,
    pub library: &'a Library,
    /// New files too.
    pub changed: &'a [&'a Module],
    /// By path.
    pub removed: &'a [&'a str],
    /// The roots after the edit, by path and scope, if the run started from chosen ones.
    pub entries: Option<&'a [(&'a str, LocalScope)]>,
}

pub struct Update {
    pub patch: Patch,
    /// How many functions, and bodies of modules and classes, were analysed for it.
    pub analysed: usize,
}

/// What turns one call graph into another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Patch {
    pub added: Subgraph,
    pub removed: Subgraph,
}

/// By name. The ends of its edges need not be among its nodes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Subgraph {
    pub nodes: BTreeSet<Arc<str>>,
    pub edges: BTreeSet<(Arc<str>, Arc<str>)>,
}
