//! Runs the evaluator in the user's Python, one question at a time.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, bail, ensure};
use callscope_core::wire::{Answer, AnswerKind};
use callscope_core::{EVALUATOR, Evaluator};
use serde_json::{Value, json};

use crate::arguments::Evaluation;
use crate::tracer::find_python;

/// The modules that the user adds are imported in this time.
const START_LIMIT: Duration = Duration::from_secs(60);
/// The first folder on the path is the working one, where the project's modules may be.
const START: &str = "import sys; del sys.path[0]; exec(sys.argv[1])";

pub struct PythonEvaluator {
    python: PathBuf,
    settings: Value,
    needs_site_packages: bool,
    limit: Duration,
    /// None after one was stopped, until the next question.
    process: Option<Process>,
}

impl PythonEvaluator {
    pub fn new(evaluation: &Evaluation, python: Option<&Path>, project: &BTreeSet<&str>) -> Result<Self> {
        for name in &evaluation.added {
            let is_own = name.split('.').next().is_some_and(|first| project.contains(first));
            ensure!(!is_own, "--evaluate-also {name}: that is a part of the project, which is never evaluated");
        }

        let mut evaluator = Self {
            python: find_python(python, "--evaluate")?.0,
            settings: json!({ "added": evaluation.added, "project": project }),
            needs_site_packages: !evaluation.added.is_empty(),
            limit: evaluation.limit,
            process: None,
        };
        evaluator.process = Some(evaluator.start()?);
        Ok(evaluator)
    }

    fn start(&self) -> Result<Process> {
        let mut command = Command::new(&self.python);
        // As `-I`, which would also ignore the seed that makes the order of a set repeat.
        for (name, _) in
            env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("PYTHON") && name != "PYTHONHOME")
        {
            command.env_remove(name);
        }
        command.env("PYTHONHASHSEED", "0").args(["-B", "-s"]).args((!self.needs_site_packages).then_some("-S"));
        let mut process = Process::spawn(command.args(["-c", START, EVALUATOR]))?;
        let reply = process.ask(&self.settings, START_LIMIT);
        match serde_json::from_str(&reply.with_context(|| format!("{} did not start", self.python.display()))?)? {
            Value::String(complaint) => bail!("--evaluate-also: {complaint}"),
            _ => Ok(process),
        }
    }

    fn evaluate(&mut self, question: &str) -> Result<Answer> {
        let mut process = self.process.take().map_or_else(|| self.start(), Ok)?;
        let outcome = match process.ask(&json!(question), self.limit) {
            Ok(line) => {
                self.process = Some(process);
                return Ok(serde_json::from_str(&line)?);
            }
            Err(RecvTimeoutError::Timeout) => AnswerKind::TimedOut,
            Err(RecvTimeoutError::Disconnected) => AnswerKind::Raised,
        };
        Ok(Answer { outcome, r#type: None, callee: None, certain: false })
    }
}

impl Evaluator for PythonEvaluator {
    fn answer(&mut self, question: &str) -> Result<Answer, String> {
        self.evaluate(question).map_err(|error| format!("{error:#}"))
    }
}

struct Process {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
}

impl Process {
    fn spawn(command: &mut Command) -> Result<Self> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("Python has no pipes")?;
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(output).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Ok(Self { child, input, lines })
    }

    fn ask(&mut self, message: &Value, limit: Duration) -> Result<String, RecvTimeoutError> {
        self.input.write_all(format!("{message}\n").as_bytes()).map_err(|_| RecvTimeoutError::Disconnected)?;
        self.lines.recv_timeout(limit)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
