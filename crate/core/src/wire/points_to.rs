//! What each name may point to.

use super::RunInfo;

wire_types! {
    pub struct ContextSet {
        pub context: String,
        /// With their heap contexts.
        pub objects: Vec<String>,
    }

    pub struct Pointer {
        /// A variable, as in `greet.name`, a result, as in `greet.<ret>`, or a field, as in `Box@3.item`.
        pub name: String,
        pub is_field: bool,
        /// In any context, sorted. `Box@3` is the `Box` that line 3 makes.
        pub objects: Vec<String>,
        /// It may also hold something that the algorithm does not know.
        pub is_open: bool,
        /// Empty unless the algorithm has contexts for it.
        pub contexts: Vec<ContextSet>,
    }

    pub struct Measures {
        /// Over the variables that point to something. None if there are none.
        pub mean_set_size: Option<f64>,
        /// The written calls that have several callees in the project.
        pub polymorphic_call_sites: u32,
        /// From the code of the modules or, if there are entries, from those.
        pub reachable_functions: u32,
        pub call_edges: u32,
    }

    /// `unknown`: no object is in both sets, but one of them is open or was cut short.
    #[derive(Copy, Eq)]
    pub enum AliasAnswer {
        May,
        No,
        Unknown,
    }

    pub struct Alias {
        pub names: (String, String),
        pub answer: AliasAnswer,
        pub shared: Vec<String>,
    }

    pub struct PointsToRun {
        #[serde(flatten)]
        pub run: RunInfo,
        /// False for an algorithm that follows no values.
        pub has_sets: bool,
        pub measures: Measures,
        pub pointers: Vec<Pointer>,
        pub aliases: Vec<Alias>,
    }

    /// What `callscope points-to --format json` writes.
    pub struct PointsTo {
        /// The version of this format: 1.
        pub version: u32,
        pub runs: Vec<PointsToRun>,
    }
}
