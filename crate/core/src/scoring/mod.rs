//! Graphs against a truth or against each other, one program or a suite at a time.

pub(crate) mod audit;
pub mod bench;
pub(crate) mod compare;
pub(crate) mod score;
pub mod solving;
pub mod suite;
pub(crate) mod trace;
pub(crate) mod truth;
