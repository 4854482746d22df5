//! Questions about a graph or a run.

pub(crate) mod diff;
pub(crate) mod explain;
pub(crate) mod names;
pub(crate) mod reach;
pub(crate) mod recorded_run;
pub(crate) mod starts;
pub(crate) mod steps;
pub(crate) mod typing;
