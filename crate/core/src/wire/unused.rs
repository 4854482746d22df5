//! The code that nothing can reach.

use std::sync::Arc;

use super::Location;

wire_types! {
    /// An application is entered at its entry points alone, and a library at each public name too.
    #[derive(Copy, Eq)]
    pub enum ProjectKind {
        Application,
        Library,
    }

    #[derive(Default)]
    #[serde(default)]
    pub struct UnusedQuery {
        /// By default, it is told from the code.
        #[cfg_attr(test, ts(optional))]
        pub kind: Option<ProjectKind>,
        /// Names or paths that count as used, with `*` for any text.
        #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
        pub ignore: Vec<String>,
    }

    pub struct UnusedName {
        pub name: Arc<str>,
        /// The whole of its first definition.
        pub location: Location,
        /// The unused functions and classes that mention it, sorted.
        pub used_by: Vec<Arc<str>>,
    }

    /// What `callscope unused --format json` writes.
    pub struct Unused {
        /// The version of this format: 1.
        pub version: u32,
        pub kind: ProjectKind,
        /// Functions and methods, sorted by location.
        pub unused: Vec<UnusedName>,
        /// Sorted by location. Their methods are in `unused`.
        pub unused_classes: Vec<UnusedName>,
        /// What may have kept dead code off the list.
        pub notes: Vec<String>,
    }
}
