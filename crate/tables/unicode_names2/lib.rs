//! The one function that Ruff's parser takes from `unicode_names2`. The workspace's `[patch]` sends it here.

pub use callscope_tables::character;
