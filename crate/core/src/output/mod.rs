//! Results as text, JSON and diagrams.

pub mod export;
pub(crate) mod outline;
pub mod report;
