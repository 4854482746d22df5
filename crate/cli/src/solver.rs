//! Runs a user's solver, in Python, on a program's facts.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use callscope_core::Project;
use callscope_core::bench::Output;
use callscope_core::export::to_json;
use callscope_core::solving::{SOLVING, read_reply};
use callscope_core::wire::{Case, Facts, Outcome};

use crate::folders::Scratch;
use crate::process::{Ending, Interrupted, Supervisor};
use crate::sources::unreadable;
use crate::tool::last_complaint;
use crate::tracer::find_python;

pub struct Solvers {
    python: PathBuf,
    supervisor: Supervisor,
    scratch: Scratch,
    /// What a solver prints goes to standard error.
    pub shows_prints: bool,
}

/// A solver's column is named after its file.
pub fn name_of(solver: &Path) -> String {
    solver.file_name().unwrap_or(solver.as_os_str()).to_string_lossy().into_owned()
}

pub fn facts_of(cases: &[Case]) -> Vec<Facts> {
    let mut project = Project::default();
    let of_case = |case: &Case| {
        project.set_files(case.files.clone().into(), &|| {});
        project.facts()
    };
    cases.iter().map(of_case).collect()
}

impl Solvers {
    pub fn new(python: Option<&Path>, limit: Duration) -> Result<Self> {
        let (python, scratch) = (find_python(python, "a solver")?.0, Scratch::new()?);
        fs::write(scratch.path("solving.py"), SOLVING)?;
        Ok(Self { python, supervisor: Supervisor::new(Some(limit))?, scratch, shows_prints: false })
    }

    /// Each run is a process of its own.
    pub fn run(&self, solver: &Path, facts: &Facts) -> Result<Output> {
        File::open(solver).with_context(|| unreadable(solver))?;
        let folder = Scratch::new()?;
        let [input, reply, log] = ["facts.json", "reply.json", "errors.txt"].map(|name| folder.path(name));
        fs::write(&input, to_json(facts, 0))?;
        let mut command = Command::new(&self.python);
        command.arg("-B").arg(self.scratch.path("solving.py")).args([&std::path::absolute(solver)?, &input, &reply]);
        command
            .current_dir(folder.path(""))
            .env("PYTHONHASHSEED", "0")
            .stdin(Stdio::null())
            .stderr(File::create(&log)?);
        command.stdout(if self.shows_prints { std::io::stderr().into() } else { Stdio::null() });

        let start = Instant::now();
        let (ending, peak_bytes) = self.supervisor.measure(&mut command)?;
        let answer = fs::read(&reply).ok().and_then(|json| read_reply(&json, &solver.to_string_lossy()));
        let output = match ending {
            Ending::Interrupted => bail!(Interrupted),
            Ending::TimedOut(_) => Output::failed(Outcome::TimedOut, &format!("it {}", ending.words())),
            Ending::Exited(_) => answer.unwrap_or_else(|| {
                Output::failed(Outcome::Crashed, &format!("Python {}{}", ending.words(), last_complaint(&log)))
            }),
        };
        Ok(output.costing(start.elapsed().as_micros() as f64 / 1000.0, peak_bytes))
    }
}
