//! What goes into a run: files, an algorithm and its options.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::{Answer, Basis};

wire_types! {
    pub struct SourceFile {
        /// The path from the project's root, with forward slashes.
        pub path: String,
        pub text: Arc<str>,
    }

    /// What lay around a project's files, as far as it bears on what may run.
    #[derive(Default)]
    pub struct Surroundings {
        /// The paths of the `pyproject.toml` and `setup.cfg` files.
        pub manifests: Vec<String>,
        /// The paths of the Python files that a `.gitignore` left out.
        pub ignored: Vec<String>,
        /// The last names of the modules that are compiled, or generated from another kind of file.
        pub compiled: Vec<String>,
        /// The last names of the modules and packages that the user left out, or that could not be read.
        pub excluded: Vec<String>,
        /// Templates and files of settings, in which names count as mentioned.
        pub others: Vec<SourceFile>,
    }

    /// The text of a file's bytes.
    pub struct Decoded {
        pub text: String,
        /// Present if the bytes did not fit their encoding, or it is unknown.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub warning: Option<String>,
    }

    /// How much of Python an algorithm is given: what its paper covers, or all of it.
    #[derive(Copy, Eq)]
    pub enum Language {
        Published,
        Full,
    }

    /// A switch or a count.
    #[derive(Copy, Eq)]
    #[serde(untagged)]
    pub enum SettingValue {
        Switch(bool),
        Count(#[cfg_attr(test, ts(type = "number"))] u64),
    }

    /// An option of one algorithm. Its values have the type of its default.
    pub struct SettingInfo {
        pub key: String,
        pub help: String,
        pub default: SettingValue,
    }

    /// How an algorithm describes itself.
    pub struct AlgorithmInfo {
        pub id: String,
        pub title: String,
        pub summary: String,
        pub citation: String,
        /// Pairs of a property's name and its value.
        pub properties: Vec<(String, String)>,
        pub default_language: Language,
        pub settings: Vec<SettingInfo>,
        /// It can have its host evaluate expressions over libraries and constants.
        pub evaluates: bool,
        /// It is among those that are compared when none is named.
        #[serde(default)]
        pub is_default: bool,
    }

    /// What is left out takes the algorithm's default.
    #[derive(Default)]
    pub struct RunOptions {
        #[serde(default)]
        #[cfg_attr(test, ts(optional))]
        pub language: Option<Language>,
        /// Keep only the calls that are at least this firm. By default all are kept.
        #[serde(default)]
        #[cfg_attr(test, ts(optional))]
        pub basis: Option<Basis>,
        #[serde(default)]
        #[cfg_attr(test, ts(optional))]
        pub settings: Option<BTreeMap<String, SettingValue>>,
        /// The functions, classes and modules to start from. By default, all of the application.
        #[serde(default)]
        #[cfg_attr(test, ts(optional))]
        pub entries: Option<Vec<String>>,
        /// Turns hybrid evaluation on, with the answers to the questions of earlier runs.
        #[serde(default)]
        #[cfg_attr(test, ts(optional))]
        pub answers: Option<BTreeMap<String, Answer>>,
    }
}

impl Language {
    pub fn id(self) -> &'static str {
        match self {
            Self::Published => "published",
            Self::Full => "full",
        }
    }
}

impl fmt::Display for SettingValue {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Switch(on) => on.fmt(out),
            Self::Count(count) => count.fmt(out),
        }
    }
}
