//! `callscope bench --audit`.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use callscope_core::export::to_json;
use callscope_core::report;
use callscope_core::suite::Files;
use callscope_core::wire::{Audit, BenchFormat, Case, CaseAudit, FORMAT_VERSION, Suite};
use rayon::prelude::*;

use super::MAIN_FILE;
use crate::arguments::{Bench, Running};
use crate::folders::Scratch;
use crate::process::{Ending, Interrupted};
use crate::terminal::Progress;
use crate::tracer::Tracer;

pub(super) const TIME_LIMIT: Duration = Duration::from_secs(10);

/// Runs each case's program, and returns the report.
pub(super) fn audit(name: &str, suite: &Suite, files: &Files, arguments: &Bench) -> Result<String> {
    let is_json = arguments.format == BenchFormat::Json;
    ensure!(is_json || arguments.format == BenchFormat::Text, "--audit writes text or json");
    let Running { python, timeout } = &arguments.running;
    let tracer = Tracer::new(&Running { python: python.clone(), timeout: timeout.or(Some(TIME_LIMIT)) })?;
    let shared = Scratch::new()?;
    let stubs = files.stubs_folder()?.map(|folder| shared.lay_out("stubs", files.within(&folder))).transpose()?;

    let progress = Progress::counting("Running programs", suite.cases.len());
    let check = |case: &Case| {
        if case.files.iter().all(|file| file.path != MAIN_FILE) {
            return Ok(CaseAudit::not_run(case, &format!("it has no {MAIN_FILE}")));
        }
        let scratch = Scratch::new()?;
        let root = scratch.lay_out("case", files.within(&case.folder))?;
        Ok(match tracer.trace_quietly(&root, stubs.as_slice())? {
            (Ending::Interrupted, _) => bail!(Interrupted),
            (_, Some(trace)) => CaseAudit::new(case, &trace),
            (ending, None) => CaseAudit::not_run(case, &format!("Python {}, and left no result", ending.words())),
        })
    };
    let cases = suite.cases.par_iter().map(check).inspect(|_| progress.advance()).collect::<Result<_>>()?;
    let audit = Audit { version: FORMAT_VERSION, suite: name.to_owned(), python: tracer.version.clone(), cases };
    Ok(if is_json { to_json(&audit, 2) } else { report::audit_text(&audit, arguments.verbose) })
}
