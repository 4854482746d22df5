//! `callscope trace`.

use std::path::{Path, PathBuf};
use std::{fs, slice};

use anyhow::{Context, Result, ensure};
use callscope_core::export::to_json;
use callscope_core::wire;

use super::MAIN_FILE;
use crate::arguments::{Environment, Launch, Running, Trace, TraceFormat};
use crate::output::Destination;
use crate::tracer::{Subject, Tracer};
use crate::{libraries, sources, suites, terminal};

pub fn trace(arguments: Trace) -> Result<()> {
    ensure!(!arguments.types || matches!(arguments.format, TraceFormat::Json), "--types needs --format json");
    let destination = Destination::new(arguments.output.file)?;
    let package = arguments.package.or_else(|| suites::case_folder(slice::from_ref(&arguments.path)));
    let trace =
        record(&arguments.path, package.as_deref(), &arguments.environment, &arguments.launch, arguments.types)?;
    destination.write(&match arguments.format {
        TraceFormat::Json => to_json(&trace, 2),
        TraceFormat::Pycg => to_json(&trace.truth().edges, 2),
    })
}

/// Runs the program, and prints what went wrong in the run.
pub(super) fn record(
    path: &Path,
    package: Option<&Path>,
    environment: &Environment,
    launch: &Launch,
    with_types: bool,
) -> Result<wire::Trace> {
    let mut libraries = environment.libraries.clone();
    libraries.retain(|folder| folder.as_os_str() != libraries::AUTO);
    check(path, &libraries, launch)?;
    let root = &sources::root_of(path, package)?;
    if let Some(case) = suites::case_folder(&[path.to_owned()]) {
        libraries.extend(suites::stubs_of(&case)?.filter(|stubs| stubs.is_dir()));
    }
    let subject = Subject { path, root, libraries: &libraries, arguments: &launch.arguments };
    let trace = Tracer::new(&Running { python: environment.python.clone(), timeout: launch.timeout })?
        .with_types(with_types)
        .trace(&subject)?;
    trace.warnings.iter().for_each(|warning| terminal::warning(warning));
    if trace.partial {
        let cause = trace.stop().map(|stop| format!("the program {stop}, so ")).unwrap_or_default();
        terminal::warning(&format!("{cause}the trace is partial"));
    }
    Ok(trace)
}

/// The tracer checks these too, but would explain them in terms of its own command line.
fn check(path: &Path, libraries: &[PathBuf], launch: &Launch) -> Result<()> {
    ensure!(path.as_os_str() != "-", "a run needs the program in a file, since standard input is the program's own");
    let is_folder = fs::metadata(path).with_context(|| sources::unreadable(path))?.is_dir();
    let is_module = launch.arguments.first().is_some_and(|first| first == "-m");
    ensure!(!is_module || launch.arguments.len() > 1, "-m needs the name of a module, as in -- -m pytest");
    ensure!(
        is_module || !is_folder || path.join(MAIN_FILE).is_file(),
        "{} has no {MAIN_FILE}; name a script, or a module as in -- -m pytest",
        path.display()
    );
    for folder in libraries {
        ensure!(folder.is_dir(), "--lib {} is not a folder", folder.display());
    }
    Ok(())
}
