//! Two versions of some sources, analysed one after the other in one project.

use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use callscope_core::wire::Diff;
use callscope_core::{Project, Sources, Tracker};

use crate::archives::is_archive;
use crate::arguments::{Input, Method};
use crate::commands::{analyser, parse, start_evaluator};
use crate::terminal::{self, Progress};
use crate::{libraries, models, other_files, sources};

pub struct Side {
    pub name: String,
    pub input: Input,
    pub excluded: Vec<String>,
    pub base: PathBuf,
    pub sources: Sources,
    /// Where its warnings say that its files are. None if it has had them.
    pub shown_in: Option<PathBuf>,
}

impl Side {
    pub fn read(input: Input, excluded: &[String]) -> Result<Self> {
        let (name, (base, sources)) = (input.paths[0].display().to_string(), sources::read(&input, excluded)?);
        Ok(Self { name, input, excluded: excluded.to_vec(), shown_in: Some(base.clone()), base, sources })
    }

    fn is_file(&self) -> bool {
        !self.input.paths[0].is_dir() && !is_archive(&self.input.paths[0])
    }

    pub fn with_other_files(&self) -> Sources {
        let mut sources = self.sources.clone();
        sources.surroundings.others = other_files::read(&self.input, &self.excluded).unwrap_or_default();
        sources
    }

    pub fn enter(self, project: &mut Project, method: &Method) -> Result<String> {
        parse(project, self.sources, self.shown_in.as_deref());
        other_files::offer(project, &self.input, &self.excluded);
        start_evaluator(project, &method.scope)?;
        Ok(format!("in {}", self.name))
    }
}

pub fn compare(mut old: Side, mut new: Side, method: &Method, lists_affected: bool) -> Result<Diff> {
    // The process is about to end, which frees these faster than dropping them would.
    let mut tracker = ManuallyDrop::new(Tracker::new(analyser(method)?));
    let mut project = ManuallyDrop::new(models::project_with(&method.scope.models)?);
    let own = &sources::places(&old.base, &old.sources) | &sources::places(&new.base, &new.sources);
    project.set_libraries(libraries::open(&method.scope.environment, own)?);
    // Two files are two versions of one module, whatever their names. Each is warned about under its own.
    if old.is_file() && new.is_file() {
        let (named, renamed) = if new.input.paths[0] == Path::new("-") { (&old, &mut new) } else { (&new, &mut old) };
        parse(&mut project, renamed.sources.clone(), renamed.shown_in.take().as_deref());
        (renamed.sources.files[0].path, renamed.sources.roots) =
            (named.sources.files[0].path.clone(), named.sources.roots.clone());
    } else if !old.sources.files.iter().any(|old| new.sources.files.iter().any(|new| new.path == old.path)) {
        terminal::note("the versions have no file in common; --package sets the folders that module names start from");
    }
    let analysing = || Progress::waiting(format!("Analysing with {}", method.algorithm));

    let (place, progress) = (old.enter(&mut project, method)?, analysing());
    let (graph, _) = tracker.analyse(&mut project).context(place)?;
    drop(progress);
    if !lists_affected {
        let (place, _progress) = (new.enter(&mut project, method)?, analysing());
        return tracker.diff(&mut project, &ManuallyDrop::new(graph)).context(place);
    }
    let before = ManuallyDrop::new(project.version(graph)?);
    let (place, _progress) = (new.enter(&mut project, method)?, analysing());
    let (graph, update) = tracker.analyse(&mut project).context(place)?;
    let after = ManuallyDrop::new(project.version(graph)?);
    let mut diff = Diff { reanalysed: update.map(|update| update.analysed as u32), ..after.graph.since(&before.graph) };
    after.trace(&before, &mut diff);
    Ok(diff)
}
