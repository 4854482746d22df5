//! `callscope diff`.

use std::mem;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use callscope_core::export::to_json;
use callscope_core::{Tracker, report};

use super::{parse, scoped_analysers, start_evaluator};
use crate::arguments::{CompareFormat, Diff, Input};
use crate::folders::is_archive;
use crate::output::Destination;
use crate::terminal::{self, Progress};
use crate::{libraries, models, other_files, sources};

pub fn diff(arguments: Diff) -> Result<()> {
    let Diff { old, new, packages, method: crate::arguments::Method { algorithm, tuning, scope }, format, output } =
        &arguments;
    ensure!(packages.len() <= 2, "give --package once for both versions, or twice: for OLD and then for NEW");
    ensure!([old, new] != [Path::new("-"); 2], "only one version can come from standard input");
    let analyser = scoped_analysers(std::slice::from_ref(algorithm), tuning, scope)?.remove(0);
    let destination = Destination::new(output.file.clone())?;
    let input =
        |path: &PathBuf, package: Option<&PathBuf>| Input { paths: vec![path.clone()], package: package.cloned() };
    let (old_input, new_input) = (input(old, packages.first()), input(new, packages.last()));
    let (old_base, mut old_sources) = sources::read(&old_input, &scope.excluded)?;
    let (new_base, mut new_sources) = sources::read(&new_input, &scope.excluded)?;

    let own = &sources::places(&old_base, &old_sources) | &sources::places(&new_base, &new_sources);
    let mut project = models::project_with(&scope.models)?;
    project.set_libraries(libraries::open(&scope.environment, own)?);
    // Two files are two versions of one module, whatever their names. Each is warned about under its own.
    let are_files = [old, new].iter().all(|path| !path.is_dir() && !is_archive(path));
    if are_files {
        let (named, renamed) =
            if new == Path::new("-") { (&old_sources, &mut new_sources) } else { (&new_sources, &mut old_sources) };
        let base = if new == Path::new("-") { &new_base } else { &old_base };
        parse(&mut project, renamed.clone(), Some(base));
        (renamed.files[0].path, renamed.roots) = (named.files[0].path.clone(), named.roots.clone());
    } else if !old_sources.files.iter().any(|old| new_sources.files.iter().any(|new| new.path == old.path)) {
        terminal::note("the versions have no file in common; --package sets the folders that module names start from");
    }
    let is_quiet = |is_old: bool| are_files && is_old != (new == Path::new("-"));

    let mut tracker = Tracker::new(analyser);
    parse(&mut project, old_sources, Some(&*old_base).filter(|_| !is_quiet(true)));
    other_files::offer(&mut project, &old_input, &scope.excluded);
    start_evaluator(&mut project, scope)?;
    let (graph, _) =
        analysing(algorithm, || tracker.analyse(&mut project)).with_context(|| format!("in {}", old.display()))?;
    parse(&mut project, new_sources, Some(&*new_base).filter(|_| !is_quiet(false)));
    other_files::offer(&mut project, &new_input, &scope.excluded);
    start_evaluator(&mut project, scope)?;
    let diff =
        analysing(algorithm, || tracker.diff(&mut project, &graph)).with_context(|| format!("in {}", new.display()))?;

    terminal::remarks(&diff.run);
    // The process is about to end, which frees these faster than dropping them would.
    mem::forget((project, tracker, graph));
    destination.write(&match format {
        CompareFormat::Text => report::diff_text(&diff),
        CompareFormat::Json => to_json(&diff, 2),
    })
}

fn analysing<T>(algorithm: &str, action: impl FnOnce() -> T) -> T {
    let _progress = Progress::waiting(format!("Analysing with {algorithm}"));
    action()
}
