//! The `callscope` command: arguments, files, processes and the terminal. What it computes is in `callscope-core`.

mod advisories;
mod archives;
mod arguments;
mod commands;
mod editables;
mod evaluator;
mod exclusions;
mod folders;
mod git;
mod libraries;
mod memory;
mod models;
mod other_files;
mod output;
mod process;
mod saved;
mod search;
mod solver;
mod sources;
mod suites;
mod temporary;
mod terminal;
mod tool;
mod tracer;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use arguments::Command;

/// Parsing and lowering recurse as deep as the source nests. Only the pages that are touched cost memory.
const STACK_BYTES: usize = 64 << 20;
const BAD_INPUT: u8 = 2;
const IN_DOUBT: u8 = 3;
/// As a shell reports Ctrl-C.
const INTERRUPTED: u8 = 130;

fn main() -> ExitCode {
    memory::exhaustion::watch();
    let result = run(Command::parse());
    // If Ctrl-C is removing files, that is no error to report.
    let _held = temporary::hold();
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<commands::AnswerIsNo>() => ExitCode::FAILURE,
        Err(error) if error.is::<commands::AnswerIsInDoubt>() => ExitCode::from(IN_DOUBT),
        Err(error) if error.is::<process::Interrupted>() => ExitCode::from(INTERRUPTED),
        Err(error) => {
            terminal::error(&format!("{error:#}"));
            ExitCode::from(BAD_INPUT)
        }
    }
}

fn run(command: Command) -> Result<()> {
    rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build()?.install(|| match command {
        Command::Analyze(arguments) => commands::analyze(arguments),
        Command::Compare(arguments) => commands::compare(arguments),
        Command::Diff(arguments) => commands::diff(arguments),
        Command::Bench(arguments) => commands::bench(arguments),
        Command::Types(arguments) => commands::types(arguments),
        Command::Trace(arguments) => commands::trace(arguments),
        Command::Completions { shell } => commands::completions(shell),
        Command::Explain(arguments) => commands::explain(arguments),
        Command::Reach(arguments) => commands::reach(arguments),
        Command::Callers(arguments) => commands::callers(arguments),
        Command::Callees(arguments) => commands::callees(arguments),
        Command::Facts(arguments) => commands::facts(arguments),
        Command::PointsTo(arguments) => commands::points_to(arguments),
        Command::Assignment(arguments) => commands::assignment(arguments),
        Command::Mark(arguments) => commands::mark(arguments),
        Command::Unused(arguments) => commands::unused(arguments),
    })
}
