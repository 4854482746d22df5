//! The data that leaves the core: as JSON from the command line, and as objects in the page.
//!
//! The TypeScript types and the JSON Schemas are generated from these, doc comments included:
//! after a change, run `UPDATE_EXPECT=1 cargo test -p callscope-core generated`.

/// Declares types that have a JSON form, a JSON Schema and a TypeScript type.
macro_rules! wire_types {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

mod audit;
mod bench;
mod call_tree;
mod diff;
mod evaluation;
mod explain;
mod facts;
#[cfg(test)]
mod generated;
mod graph;
mod input;
mod points_to;
mod reach;
mod recording;
mod report;
mod score;
mod trace;
mod types;
mod unused;
mod upgrade;

pub use audit::*;
pub use bench::*;
pub use call_tree::*;
pub use diff::*;
pub use evaluation::*;
pub use explain::*;
pub use facts::*;
pub use graph::*;
pub use input::*;
pub use points_to::*;
pub use reach::*;
#[doc(hidden)]
pub use recording::*;
pub use report::*;
pub use score::*;
pub use trace::*;
pub use types::*;
pub use unused::*;
pub use upgrade::*;

/// The `version` of every JSON document. Adding a field does not change it.
pub const FORMAT_VERSION: u32 = 1;
