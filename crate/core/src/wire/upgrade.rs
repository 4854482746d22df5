//! What a fixed release changes, and whether the application gets to it.

use std::sync::Arc;

use super::{ChainStep, Reach, RunInfo};

wire_types! {
    /// How near the application comes to some code of a package. `unknown` means that even its import is open.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Exposure {
        #[serde(rename = "never-imported")]
        NeverImported,
        Unknown,
        Imported,
        Called,
    }

    /// One answer for all the targets.
    pub struct Conclusion {
        pub level: Exposure,
        /// True if a target is called, and if it is ruled out that any is.
        pub certain: bool,
        /// The answer in words.
        pub summary: String,
        /// A shortest chain to a target, or else to a module of the package.
        pub chain: Vec<ChainStep>,
        /// One for each target.
        pub answers: Vec<Reach>,
        /// What else differs, and runs on import: compiled files, and the modules, classes and functions of such code.
        pub other_changes: Vec<Arc<str>>,
    }

    /// What `callscope reach --fixed-in --format json` writes. The targets are the installed functions that differ.
    pub struct Upgrade {
        /// The version of this format: 1.
        pub version: u32,
        #[serde(flatten)]
        pub run: RunInfo,
        /// The top-level modules of the release.
        pub packages: Vec<String>,
        #[serde(flatten)]
        pub conclusion: Conclusion,
    }

    /// Where the functions of an advisory come from.
    #[derive(Copy, Eq)]
    pub enum TargetSource {
        Advisory,
        #[serde(rename = "fixed-release")]
        FixedRelease,
        None,
    }

    pub struct AdvisoryAnswer {
        pub id: String,
        pub aliases: Vec<String>,
        pub title: String,
        /// The name of its distribution.
        pub package: String,
        pub installed: String,
        pub fixed: Vec<String>,
        pub target_source: TargetSource,
        #[serde(flatten)]
        pub conclusion: Conclusion,
    }

    /// What `callscope reach --advisories --format json` writes.
    pub struct AdvisoryAnswers {
        /// The version of this format: 1.
        pub version: u32,
        #[serde(flatten)]
        pub run: RunInfo,
        /// Those that match an installed version, the most exposed first.
        pub advisories: Vec<AdvisoryAnswer>,
        /// How many were read and match none.
        pub unmatched: u32,
    }
}
