//! The macro-benchmarks of two papers, as their authors published them.
//!
//! ```text
//! PyCG      macro-benchmark/ground-truth-cgs/NAME.json     macro-benchmark/projects/NAME/
//! JARVIS    ground_truth/macro_benchmark/NAME/EA.json      dataset/macro_benchmark/pj/NAME/
//! ```

use crate::wire::Counted;

pub(super) const PYCG_TRUTHS: &str = "ground-truth-cgs";
pub(super) const JARVIS_TRUTHS: &str = "ground_truth";

/// What a truth covers, by JARVIS's names: E is from every function and D from entries; A is the application alone,
/// and W the whole program.
const MODES: [&str; 3] = ["EA", "DA", "DW"];

pub(super) struct Labelled<'a> {
    pub project: &'a str,
    /// JARVIS's alone.
    pub mode: Option<&'static str>,
    pub truth: &'a str,
    /// Ends in a slash.
    pub program: String,
}

impl<'a> Labelled<'a> {
    /// If the path is that of such a truth.
    pub fn at(truth: &'a str) -> Option<Self> {
        let parts = Vec::from_iter(truth.strip_suffix(".json")?.split('/'));
        let before =
            |count: usize| String::from_iter(parts[..parts.len() - count].iter().map(|part| format!("{part}/")));
        let (project, mode, program) = match parts[..] {
            [.., PYCG_TRUTHS, project] => (project, None, format!("{}projects/{project}/", before(2))),
            [.., JARVIS_TRUTHS, suite, project, mode] => {
                let mode = MODES.into_iter().find(|&known| known == mode)?;
                (project, Some(mode), format!("{}dataset/{suite}/pj/{project}/", before(4)))
            }
            _ => return None,
        };
        (!project.starts_with('.')).then_some(Self { project, mode, truth, program })
    }

    /// An artifact also has a micro-benchmark, whose categories these must not join.
    pub fn name(&self, is_alone: bool) -> String {
        match self.mode.or((!is_alone).then_some("macro")) {
            Some(category) => format!("{category}/{}", self.project),
            None => self.project.to_owned(),
        }
    }

    pub fn has_entries(&self) -> bool {
        self.mode.is_some_and(|mode| mode.starts_with('D'))
    }

    pub fn has_libraries(&self) -> bool {
        self.mode.is_some_and(|mode| mode.ends_with('W'))
    }

    pub fn counted(&self) -> Counted {
        if self.mode.is_some() { Counted::Builtins } else { Counted::All }
    }
}
