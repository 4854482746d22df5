//! Everything that the command line and the page share. Nothing here does I/O or reads a clock.

pub mod wire;
