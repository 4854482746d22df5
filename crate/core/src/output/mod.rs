//! Results as text, JSON and diagrams.

pub mod export;
pub mod report;
