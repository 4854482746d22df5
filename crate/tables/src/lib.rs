//! Unicode's names, for `"\N{BULLET}"`, its normal form for names outside ASCII, the encodings other than UTF-8 and
//! Latin-1, and the standard library's types.
//!
//! They would be a third of the page's first load, so the site keeps them in a wasm module of their own, which it
//! fetches when a program needs it. Every other build holds them.

#[cfg(not(feature = "imported"))]
mod held;
#[cfg(feature = "imported")]
mod imported;

#[cfg(not(feature = "imported"))]
pub use held::*;
#[cfg(feature = "imported")]
pub use imported::*;
