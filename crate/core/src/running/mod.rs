//! Running an algorithm, and making a call graph of what it found.

pub(crate) mod analyser;
pub(crate) mod evaluation;
pub(crate) mod extent;
pub(crate) mod graph;
mod kept;
pub(crate) mod tracker;
mod variant;
