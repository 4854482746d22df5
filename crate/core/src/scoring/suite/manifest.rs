//! A suite's `suite.json`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{MANIFEST_FILE, fault};
use crate::Error;
use crate::wire::Counted;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Manifest {
    callees: Option<Callees>,
    /// The cases to leave out, each with the reason.
    pub(super) errata: BTreeMap<String, String>,
    /// The folder of stand-ins for absent libraries.
    stubs: Option<String>,
}

#[derive(Deserialize)]
enum Callees {
    #[serde(rename = "project")]
    Project,
    #[serde(rename = "project and built-in", alias = "builtins")]
    Builtins,
    #[serde(rename = "all")]
    All,
}

impl Manifest {
    pub fn parse(json: &str) -> Result<Self, Error> {
        serde_json::from_str(json).map_err(|error| fault(MANIFEST_FILE, error))
    }

    pub fn counted(&self) -> Option<Counted> {
        Some(match self.callees.as_ref()? {
            Callees::Project => Counted::Project,
            Callees::Builtins => Counted::Builtins,
            Callees::All => Counted::All,
        })
    }

    /// From the manifest's own folder, and ending in a slash.
    pub fn stubs(&self) -> Option<String> {
        self.stubs.as_ref().map(|folder| format!("{}/", folder.trim_start_matches("./").trim_end_matches('/')))
    }
}
