//! Python source as modules, scopes and three-address instructions. No other crate sees the parser.
//!
//! - A **scope** is a module body, a class body, a function or a lambda. A comprehension belongs to the scope
//!   around it.
//! - A **variable** is a name that a scope owns. A **temp** holds the value of one sub-expression.
//! - A **block** is a run of instructions with no jump inside. An analysis may ignore blocks and read a flat list.
//!
//! ```text
//! def greet(pet):              t0 = pet.speak
//!     sound = pet.speak()      t1 = t0()
//!     return sound             sound = t1
//!                              return sound
//! ```
//!
//! A module is lowered alone and knows nothing of the others, so files lower in parallel and an edit costs one file.

mod display;
mod importing;
mod instruction;
mod interner;
mod limits;
mod lower;
pub mod mentions;
mod module;
mod order;
mod parse;
pub mod pieces;
mod questions;
mod shift;
mod types;

pub use importing::*;
pub use instruction::*;
pub use interner::{Interner, Symbol};
pub use limits::{MAX_CHAIN, MAX_NESTING};
pub use lower::{is_dotted_name, lower, lower_dependency};
pub use module::*;
pub use order::Order;
pub use parse::{CELL_MARK, MAX_FILE_BYTES, not_text, oversized};
pub use questions::*;
pub use shift::Shift;
pub use types::*;
