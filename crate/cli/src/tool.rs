//! Runs another call-graph tool on a program.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use callscope_core::bench::Output;
use callscope_core::wire::Outcome;

use crate::folders::Scratch;
use crate::process::{Ending, Interrupted, Supervisor};
use crate::solver;

const ROOT: &str = "{root}";
const FILES: &str = "{files}";
const ENTRIES: &str = "{entries}";
const OUT: &str = "{out}";

/// The characters of a tool's last complaint that are kept.
const LONGEST_MESSAGE: usize = 200;

pub const TIME_LIMIT: Duration = Duration::from_secs(60);

/// What a tool is given.
pub struct Job<'a> {
    pub root: &'a Path,
    pub files: Vec<PathBuf>,
    pub entries: &'a [String],
}

pub fn check_names(tools: &[Tool], outputs: &[(String, PathBuf)], solvers: &[PathBuf]) -> Result<()> {
    let mut names = BTreeSet::new();
    let others = outputs.iter().map(|saved| saved.0.clone()).chain(solvers.iter().map(|file| solver::name_of(file)));
    for name in tools.iter().map(|tool| tool.name.clone()).chain(others) {
        ensure!(names.insert(name.clone()), "two tools are named {name}");
    }
    Ok(())
}

#[derive(Clone)]
pub struct Tool {
    pub name: String,
    words: Vec<String>,
}

impl Tool {
    /// From `NAME=COMMAND`. The command is split as a shell would, but no shell runs it.
    pub fn parse(argument: &str) -> Result<Self, String> {
        let example = format!("as in 'mine=mytool {ROOT} -o {OUT}'");
        let named = argument.split_once('=').filter(|(name, _)| !name.trim().is_empty() && !name.contains('{'));
        let (name, command) = named.ok_or(format!("write it as NAME=COMMAND, {example}"))?;
        let words = shlex::split(command).ok_or("the command has an unclosed quote")?;
        if words.is_empty() {
            return Err(format!("the command is missing, {example}"));
        }
        Ok(Self { name: name.trim().to_owned(), words })
    }

    /// Without an `{out}`, the graph is the tool's standard output.
    pub fn run(&self, Job { root, files, entries }: &Job, supervisor: &Supervisor) -> Result<Output> {
        let scratch = Scratch::new()?;
        let (out, log) = (scratch.path("graph.json"), scratch.path("errors.txt"));
        let expand = |word: &String| -> Vec<OsString> {
            match word.as_str() {
                FILES => files.iter().map(OsString::from).collect(),
                ENTRIES => entries.iter().map(OsString::from).collect(),
                _ => vec![word.replace(ROOT, &root.to_string_lossy()).replace(OUT, &out.to_string_lossy()).into()],
            }
        };
        let words: Vec<_> = self.words.iter().flat_map(expand).collect();
        let has_out = self.words.iter().any(|word| word.contains(OUT));
        let (program, words) = words.split_first().with_context(|| format!("--tool {} has no command", self.name))?;
        let mut command = Command::new(program);
        command.args(words).stdin(Stdio::null()).stderr(File::create(&log)?);
        command.stdout(if has_out { Stdio::null() } else { File::create(&out)?.into() });

        let start = Instant::now();
        let ending = supervisor.measure(&mut command);
        let (ending, peak_bytes) =
            ending.with_context(|| format!("--tool {}: cannot start {}", self.name, self.words[0]))?;
        let output = match ending {
            Ending::Interrupted => bail!(Interrupted),
            Ending::TimedOut(limit) => {
                let output = Output::failed(Outcome::TimedOut, &format!("it {}", ending.words()));
                return Ok(output.costing(limit.as_secs_f64() * 1000.0, peak_bytes));
            }
            Ending::Exited(status) if !status.success() => {
                Output::failed(Outcome::Crashed, &format!("it {}{}", ending.words(), last_complaint(&log)))
            }
            Ending::Exited(_) => match fs::read(&out) {
                Ok(bytes) => Output::parse(&bytes),
                Err(_) => Output::failed(Outcome::NoOutput, &format!("it did not write {OUT}{}", last_complaint(&log))),
            },
        };
        Ok(output.costing(start.elapsed().as_micros() as f64 / 1000.0, peak_bytes))
    }
}

pub fn last_complaint(log: &Path) -> String {
    let bytes = fs::read(log).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let line = text.lines().map(str::trim).rfind(|line| !line.is_empty());
    line.map(|line| format!(": {}", String::from_iter(line.chars().take(LONGEST_MESSAGE)))).unwrap_or_default()
}
