//! `callscope diff`.

mod revisions;
mod sides;

use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use callscope_core::export::to_json;
use callscope_core::wire::{self, RunOptions};
use callscope_core::{Analyser, Saved, Version, report};

use self::sides::{Side, compare};
use super::{analyser, load_with, run};
use crate::arguments::{CompareFormat, Diff, Input, Method};
use crate::output::Destination;
use crate::saved::{self, FilesNow, is_saved};
use crate::sources::unreadable;
use crate::terminal;

pub fn diff(arguments: Diff) -> Result<()> {
    let Diff { old, new, packages, method, .. } = &arguments;
    ensure!(packages.len() <= 2, "give --package once for both versions, or twice: for OLD and then for NEW");
    let destination = Destination::new(arguments.output.file.clone())?;
    let input =
        |path: &PathBuf, package: Option<&PathBuf>| Input { paths: vec![path.clone()], package: package.cloned() };
    let diff = match new.as_ref().filter(|_| !arguments.git) {
        Some(new) => {
            ensure!([old, new] != [Path::new("-"); 2], "only one version can come from standard input");
            let inputs = [input(old, packages.first()), input(new, packages.last())];
            if is_saved(old) || is_saved(new) {
                with_saved(&inputs, method)?
            } else {
                let [old, new] = inputs.map(|input| Side::read(input, &method.scope.excluded));
                compare(old?, new?, method, arguments.affected)?
            }
        }
        None => revisions::diff(&arguments)?,
    };
    terminal::remarks(&diff.run);
    destination.write(&match arguments.format {
        CompareFormat::Text => report::diff_text(&diff),
        CompareFormat::Json => to_json(&diff, 2),
    })
}

/// Sources are analysed as the saved side was, unless options say how.
fn with_saved(inputs: &[Input; 2], method: &Method) -> Result<wire::Diff> {
    let read = |input: &Input| {
        let path = &input.paths[0];
        is_saved(path).then(|| Saved(&saved::read_text(path)?).version().with_context(|| unreadable(path))).transpose()
    };
    let (old, new) = (read(&inputs[0])?, read(&inputs[1])?);
    if let Some(new) = &new {
        FilesNow::of(&new.survey, &inputs[1].paths[0], inputs[1].package.as_deref());
    }
    let mut analyser = analyser(method)?;
    if let Some(saved) = old.as_ref().or(new.as_ref()).filter(|_| !method.is_tuned()) {
        let wire::Configuration { algorithm, language, basis, settings, entries, .. } =
            saved.graph.run.configuration.clone();
        let algorithm =
            if method.algorithm == callscope_core::default_algorithm() { &algorithm } else { &method.algorithm };
        let options = RunOptions { language: Some(language), settings: Some(settings), ..RunOptions::default() };
        analyser = Analyser::new(algorithm, &options).unwrap_or(analyser).keeping(basis).starting_from(&entries);
    }
    let version = |saved: Option<Version>, input: &Input| {
        let analyse = || {
            let mut project = ManuallyDrop::new(load_with(input, &method.scope)?);
            let (graph, _) = run(&mut project, &analyser)?;
            anyhow::Ok(project.version(graph)?)
        };
        saved.map_or_else(analyse, Ok).map(ManuallyDrop::new)
    };
    let (old, new) = (version(old, &inputs[0])?, version(new, &inputs[1])?);
    let [before, after] = [&old, &new].map(|version| &version.graph.run.configuration);
    ensure!(
        before == after,
        "the versions were analysed in different ways: by {before} and by {after}, with their settings"
    );
    if old.survey.has_libraries() != new.survey.has_libraries() {
        terminal::warning("only one version has libraries, so the patch has their calls too; give both the same --lib");
    }
    if [&old, &new].iter().any(|version| version.survey.files().any(|(_, digest)| digest.is_none())) {
        terminal::warning(
            "an analysis was saved without fingerprints, so only changes of calls are seen; save it again",
        );
    }
    let mut diff = new.graph.since(&old.graph);
    new.trace(&old, &mut diff);
    Ok(diff)
}
