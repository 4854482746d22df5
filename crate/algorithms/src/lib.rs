//! The call-graph algorithms. Each folder holds one, and opens with what it tracks and what it forgets.
//!
//! What Python does is in `callscope-semantics`. An algorithm owns its abstraction, its state and its order of work.

mod andersen;
mod cha;
mod edits;
mod fusion;
mod jarvis;
mod nocfg;
mod options;
mod presentation;
mod pycg;
mod rta;
mod steensgaard;
mod support;

use callscope_semantics::{Findings, Program};

pub use self::edits::{Edit, Incremental, Patch, Sketch, Start, Subgraph, Update};
pub use self::options::{Language, OptionError, Options, Setting, SettingKind};
pub use self::presentation::{Content, Panel, Presentation, Shape};

/// The id of the algorithm to use when none is named.
pub const DEFAULT: &str = "fusion";

pub trait Algorithm: Sync {
    fn describe(&self) -> Description;

    /// Whether it reads [`Options::answers`], and asks questions.
    fn evaluates(&self) -> bool {
        false
    }

    /// Checks the settings against each other, and fills in those that follow from others. Returns the
    /// [properties](Description::properties) that they change.
    fn complete(&self, _options: &mut Options) -> Result<Vec<(&'static str, String)>, String> {
        Ok(Vec::new())
    }

    /// The same program and options always give the same findings.
    fn analyse(&self, program: &Program, options: &Options) -> Findings;

    /// How to start a run that accepts edits. By default there is none, and the analysis starts again after each.
    fn incremental(&self) -> Option<Start> {
        None
    }

    /// The run that [`Incremental::save`] wrote.
    #[cfg(not(target_family = "wasm"))]
    fn restore(&self, _state: &[u8]) -> Option<Box<dyn Incremental>> {
        None
    }
}

/// What the command line and the page show of an algorithm.
#[derive(Clone, Debug)]
pub struct Description {
    pub id: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub citation: &'static str,
    /// Headings, and this algorithm's answer under each.
    pub properties: Vec<(&'static str, &'static str)>,
    pub default_language: Language,
    /// With the full profile, it is meant to find each call that it does not report as unresolved or lost. The
    /// properties test that on generated programs.
    pub is_thorough: bool,
    pub settings: Vec<Setting>,
    pub presentation: Presentation,
}

pub fn all() -> Vec<&'static dyn Algorithm> {
    [defaults(), vec![&rta::Rta, &steensgaard::Steensgaard]].concat()
}

/// Those that are compared when none is named.
pub fn defaults() -> Vec<&'static dyn Algorithm> {
    vec![&pycg::PyCg, &nocfg::NoCfg, &jarvis::Jarvis, &andersen::Andersen, &cha::Cha, &fusion::FusionAlgorithm]
}

pub fn find(id: &str) -> Option<&'static dyn Algorithm> {
    all().into_iter().find(|algorithm| algorithm.describe().id == id)
}
