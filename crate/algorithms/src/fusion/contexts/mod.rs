//! Which calls of a function Fusion analyses apart.

mod relays;
mod selective;

pub use self::selective::Selective;
