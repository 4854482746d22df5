//! Which code behaves otherwise in one version than in another: what differs, and what reads a variable that does.

mod fingerprints;

pub use self::fingerprints::Fingerprints;
