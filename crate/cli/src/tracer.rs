//! Runs the tracer in the user's Python.

use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use callscope_core::TRACER;
use callscope_core::wire::Trace;
use tempfile::{NamedTempFile, TempDir, TempPath};

use crate::arguments::Running;
use crate::process::{Ending, Supervisor};
use crate::temporary::Temporary;

const OLDEST_PYTHON: (u32, u32) = (3, 9);
const USUAL_NAMES: [&str; 2] = ["python3", "python"];
/// Python 2 can run this too.
const PRINT_VERSION: &str = "import sys; print('%d.%d.%d' % sys.version_info[:3])";

/// A program to trace.
pub struct Subject<'a> {
    pub path: &'a Path,
    pub root: &'a Path,
    pub libraries: &'a [PathBuf],
    pub arguments: &'a [OsString],
}

pub struct Tracer {
    python: PathBuf,
    pub version: String,
    scratch: Temporary<TempDir>,
    supervisor: Supervisor,
    records_types: bool,
}

impl Tracer {
    pub fn new(running: &Running) -> Result<Self> {
        let (python, version) = find_python(running.python.as_deref(), "running a program")?;
        let scratch = Temporary::new(TempDir::new).context("cannot make a temporary folder")?;
        let tracer =
            Self { python, version, scratch, supervisor: Supervisor::new(running.timeout)?, records_types: false };
        fs::write(tracer.script(), TRACER).context("cannot write the tracer to a temporary folder")?;
        Ok(tracer)
    }

    pub fn with_types(self, records_types: bool) -> Self {
        Self { records_types, ..self }
    }

    /// The program has our standard input, and writes to standard error, since standard output is for the result.
    pub fn trace(&self, subject: &Subject) -> Result<Trace> {
        let output = self.output()?;
        let ending = self.supervisor.run_attached(self.command(subject, &output).stdout(io::stderr()))?;
        result(&output, ending)?.with_context(|| format!("the run left no result: Python {}", ending.words()))
    }

    /// Runs a folder's `main.py` from within it, with no input and its output dropped.
    pub fn trace_quietly(&self, folder: &Path, libraries: &[PathBuf]) -> Result<(Ending, Option<Trace>)> {
        let (subject, output) = (Subject { path: folder, root: folder, libraries, arguments: &[] }, self.output()?);
        let mut command = self.command(&subject, &output);
        command.current_dir(folder).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        let ending = self.supervisor.run(&mut command)?;
        Ok((ending, result(&output, ending)?))
    }

    fn command(&self, subject: &Subject, output: &Path) -> Command {
        let mut command = Command::new(&self.python);
        command.arg(self.script()).arg("--output").arg(output).args(self.records_types.then_some("--types"));
        command.arg("--scratch").arg(self.scratch.path());
        // In this form a path may start with a dash.
        let option = |name: &str, value: &Path| OsString::from_iter([name.as_ref(), value.as_os_str()]);
        command.arg(option("--package=", subject.root));
        command.args(subject.libraries.iter().map(|folder| option("--lib=", folder)));
        command.arg(Path::new(".").join(subject.path)).arg("--").args(subject.arguments);
        command
    }

    fn script(&self) -> PathBuf {
        self.scratch.path().join("callscope_tracer.py")
    }

    /// An empty file, for one run.
    fn output(&self) -> io::Result<TempPath> {
        NamedTempFile::new_in(self.scratch.path()).map(NamedTempFile::into_temp_path)
    }
}

/// A program that was stopped is partial, even if it caught the signal and ended well.
fn result(output: &Path, ending: Ending) -> Result<Option<Trace>> {
    let json = fs::read_to_string(output).unwrap_or_default();
    match (Trace::parse(&json), ending) {
        _ if json.is_empty() => Ok(None),
        (trace, Ending::Exited(_)) => Ok(Some(trace?)),
        (trace, _) => Ok(trace.ok().map(|trace| trace.stopped(&ending.words()))),
    }
}

/// The one given, or else the first of the usual names that is new enough.
pub fn find_python(given: Option<&Path>, purpose: &str) -> Result<(PathBuf, String)> {
    let needed = format!("{purpose} needs Python {}.{} or later", OLDEST_PYTHON.0, OLDEST_PYTHON.1);
    let mut fault = None;
    for python in given.map_or(USUAL_NAMES.map(Path::new).to_vec(), |given| vec![given]) {
        match version_of(python) {
            // Not resolved, since a link is what makes it a virtual environment's.
            Ok(Some(version)) if python.components().count() > 1 => return Ok((std::path::absolute(python)?, version)),
            Ok(Some(version)) => return Ok((python.to_owned(), version)),
            Ok(None) => {}
            Err(error) => _ = fault.get_or_insert(error),
        }
    }
    match (fault, given) {
        (Some(fault), _) => bail!("{needed}, but {fault:#}; name another with --python"),
        (None, Some(given)) => bail!("{needed}, but --python {} was not found", given.display()),
        (None, None) => bail!("{needed}, but no Python was found on the PATH; install it, or name one with --python"),
    }
}

/// Nothing if there is no such program.
fn version_of(python: &Path) -> Result<Option<String>> {
    // Starting up must not import a module of the project in place of a standard one.
    let output = match Command::new(python).env_remove("PYTHONPATH").args(["-S", "-c", PRINT_VERSION]).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        output => output.with_context(|| format!("{} cannot be started", python.display()))?,
    };
    let version = String::from_utf8_lossy(&output.stdout).lines().last().unwrap_or_default().trim().to_owned();
    let mut numbers = version.split('.').map(|number| number.parse::<u32>().ok());
    let Some(release) = numbers.next().flatten().zip(numbers.next().flatten()) else {
        let complaint = String::from_utf8_lossy(&output.stderr).lines().next().map(|line| format!(" ({line})"));
        bail!("{} does not work as Python{}", python.display(), complaint.unwrap_or_default());
    };
    ensure!(release >= OLDEST_PYTHON, "{} is Python {version}", python.display());
    Ok(Some(version))
}
