//! Questions about a graph or a run.

pub(crate) mod call_tree;
pub(crate) mod catalogue;
pub(crate) mod changes;
pub(crate) mod closure;
pub(crate) mod diff;
pub(crate) mod explain;
mod facts;
pub(crate) mod names;
mod points_to;
pub(crate) mod reach;
pub(crate) mod recorded_run;
pub(crate) mod starts;
pub(crate) mod steps;
pub(crate) mod survey;
pub(crate) mod target;
pub(crate) mod typing;
pub(crate) mod unused;
pub(crate) mod upgrade;
