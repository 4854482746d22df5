//! What a question is asked of.

use std::mem::ManuallyDrop;

use anyhow::{Result, ensure};
use callscope_core::wire::{Reach, RunInfo};
use callscope_core::{Asking, CallGraph, Error, Project};

use super::{analyser, load_with, run};
use crate::arguments::{Input, Method};
use crate::saved::{self, SavedAnalysis};

pub enum Subject {
    Analysed(Box<Project>, Box<CallGraph>),
    Saved(Box<SavedAnalysis>),
}

impl Subject {
    /// The process ends with its answer, which frees all this faster than dropping it would.
    pub fn open(input: &Input, method: &Method) -> Result<ManuallyDrop<Self>> {
        if let Some(path) = saved_in(input)? {
            let saved = SavedAnalysis::open(
                path,
                &ManuallyDrop::new(saved::read_text(path)?),
                input.package.as_deref(),
                method,
            )?;
            return Ok(ManuallyDrop::new(Self::Saved(saved.into())));
        }
        let analyser = analyser(method)?;
        let mut project = load_with(input, &method.scope)?;
        let (graph, _) = run(&mut project, &analyser)?;
        Ok(ManuallyDrop::new(Self::Analysed(project.into(), graph.into())))
    }

    pub fn reach(&mut self, to: &[String], from: &[String], asking: Asking) -> Result<Vec<Reach>, Error> {
        match self {
            Self::Analysed(project, graph) => project.answers(graph, to, from, asking),
            Self::Saved(saved) => saved.survey.answers(to, from, &|at| saved.files.line(at), asking),
        }
    }

    pub fn run(&self) -> &RunInfo {
        match self {
            Self::Analysed(_, graph) => &graph.run,
            Self::Saved(saved) => &saved.survey.run,
        }
    }
}

pub fn saved_in(input: &Input) -> Result<Option<&std::path::Path>> {
    let Some(path) = input.paths.iter().find(|path| saved::is_saved(path)) else { return Ok(None) };
    ensure!(input.paths.len() == 1, "{} is a saved analysis, and is read alone", path.display());
    Ok(Some(path))
}
