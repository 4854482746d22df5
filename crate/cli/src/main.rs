//! The `callscope` command: arguments, files and the terminal. What it computes is in `callscope-core`.

mod arguments;
mod commands;
mod output;
mod sources;
mod terminal;
mod truths;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use arguments::Command;

/// Parsing and lowering recurse as deep as the source nests. Only the pages that are touched cost memory.
const STACK_BYTES: usize = 64 << 20;
const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(()) => ExitCode::SUCCESS,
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
        Command::Bench(arguments) => commands::bench(arguments),
    })
}
