//! `callscope assignment` and `callscope mark`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use callscope_core::layout::is_python_path;
use callscope_core::report;
use callscope_core::solving::{self, ASSIGNMENTS};
use callscope_core::suite::{Files, Selection, TRUTH_FILE, is_truth_path};
use callscope_core::wire::{Case, Outcome};

use super::AnswerIsNo;
use crate::arguments::{Assignment, Mark, MarkFormat};
use crate::folders::{Contents, Scratch};
use crate::output::Destination;
use crate::solver::{Solvers, facts_of};
use crate::sources::unreadable;
use crate::suites::SuiteSource;
use crate::terminal::Progress;

fn assignment_named(name: &str) -> Result<&'static solving::Assignment> {
    ASSIGNMENTS.iter().find(|it| it.id == name).with_context(|| format!("there is no assignment {name}"))
}

pub fn assignment(Assignment { name, solution, output }: Assignment) -> Result<()> {
    let assignment = assignment_named(&name)?;
    if let Some(file) = &output.file {
        ensure!(!file.exists(), "{} exists, and may hold your work; give another name", file.display());
    }
    Destination::new(output.file)?.write(if solution { assignment.solution } else { assignment.skeleton })
}

pub fn mark(arguments: Mark) -> Result<()> {
    let is_table = arguments.submissions.iter().any(|path| path.is_dir())
        || arguments.output.file.as_ref().is_some_and(|file| file.extension().is_some_and(|it| it == "csv"));
    let format = arguments.format.unwrap_or(if is_table { MarkFormat::Csv } else { MarkFormat::Text });
    let (destination, submissions) =
        (Destination::new(arguments.output.file.clone())?, submissions(&arguments.submissions)?);
    let (mut cases, scratch) = (cases(&arguments)?, Scratch::new()?);
    solving::smallest_first(&mut cases);
    let reference = arguments.reference.clone().unwrap_or(scratch.path("solution.py"));
    if let Some(name) = &arguments.assignment {
        fs::write(&reference, assignment_named(name)?.solution)?;
    }

    let (solvers, facts) = (Solvers::new(arguments.python.as_deref(), arguments.timeout)?, facts_of(&cases));
    let progress = Progress::counting("Marking", cases.len() * (submissions.len() + 1));
    let run = |solver: &Path, facts| solvers.run(solver, facts).inspect(|_| progress.advance());
    let expected = cases.iter().zip(&facts).map(|(case, facts)| {
        run(&reference, facts)?.graph().map_err(|cause| anyhow!("the reference fails on {}: {cause}", case.name))
    });
    let expected = expected.collect::<Result<Vec<_>>>()?;
    let mut marks = Vec::new();
    for (submission, file) in submissions {
        let mut mark = solving::Mark { submission, ..solving::Mark::default() };
        for ((case, facts), expected) in cases.iter().zip(&facts).zip(&expected) {
            let output = run(&file, facts)?;
            mark.add(case, expected, &output);
            // A solver that does not end would take the whole limit on each case.
            if output.outcome() == Outcome::TimedOut {
                mark.not_run = cases.len() - mark.cases();
                break;
            }
        }
        marks.push(mark);
    }
    drop(progress);
    if format == MarkFormat::Csv {
        return destination.write(&report::marks_csv(&marks));
    }
    destination.write(&report::marks_text(&marks))?;
    if marks.iter().all(|mark| mark.failed == 0) { Ok(()) } else { Err(AnswerIsNo.into()) }
}

/// Each with its name, which in a folder is its path from there.
fn submissions(paths: &[PathBuf]) -> Result<Vec<(String, PathBuf)>> {
    let mut all = Vec::new();
    for path in paths {
        if fs::metadata(path).with_context(|| unreadable(path))?.is_dir() {
            let mut names = Vec::from_iter(Contents::of_folder(path, is_python_path)?.0.into_iter().map(|it| it.0));
            ensure!(!names.is_empty(), "{} has no Python file", path.display());
            names.sort();
            all.extend(names.into_iter().map(|name| (name.clone(), path.join(name))));
        } else {
            all.push((path.display().to_string(), path.clone()));
        }
    }
    Ok(all)
}

/// The reference gives the right graphs, so cases need no truths.
fn cases(Mark { cases, only, .. }: &Mark) -> Result<Vec<Case>> {
    let source = SuiteSource::read(cases.as_deref(), None, false)?;
    let (files, selection) = (source.files(), Selection { only, keeps_errata: true });
    if files.within("").any(|(path, _)| is_truth_path(path)) {
        return Ok(files.select(&selection).with_context(|| format!("in {}", source.name))?.cases);
    }
    let programs = files.within("").filter(|(path, _)| is_python_path(path));
    let laid_out = programs.flat_map(|(path, bytes)| {
        let (case, file) = path.split_once('/').unwrap_or((path.trim_end_matches(".py"), super::MAIN_FILE));
        [(format!("{case}/{file}"), bytes.to_vec()), (format!("{case}/{TRUTH_FILE}"), b"{}".to_vec())]
    });
    let contents = Contents(laid_out.collect());
    ensure!(!contents.0.is_empty(), "{} has no Python file", source.name);
    Ok(Files::new(contents.iter()).select(&selection).with_context(|| format!("in {}", source.name))?.cases)
}
