//! The marks of submissions, for a student and for a spreadsheet.

use std::fmt::Write;

use super::spreadsheet::without_formula;
use crate::output::export::{count, printable};
use crate::solving::{Failure, Mark};

fn faults(Failure { error, missing, extra, .. }: &Failure) -> Vec<String> {
    let edges = [("missing", missing), ("extra", extra)]
        .into_iter()
        .flat_map(|(word, edges)| edges.iter().map(move |(caller, callee)| format!("{word} {caller} → {callee}")));
    error.iter().cloned().chain(edges).collect()
}

pub fn marks_text(marks: &[Mark]) -> String {
    let mut text = String::new();
    for mark in marks {
        let (name, cases) = (printable(&mark.submission), count(mark.cases(), "case"));
        _ = write!(text, "{name} passes {} of {cases}.", mark.passed);
        if mark.not_run > 0 {
            _ = write!(text, " It ran out of time, so {} were not tried.", mark.not_run);
        }
        text.push('\n');
        let Some(failure) = &mark.smallest_failure else { continue };
        _ = writeln!(text, "\nThe smallest that fails is {}:", printable(&failure.case.name));
        faults(failure).iter().for_each(|fault| _ = writeln!(text, "  {}", printable(fault)));
        for file in &failure.case.files {
            _ = writeln!(text, "\n  {}", printable(&file.path));
            (1..).zip(file.text.lines()).for_each(|(number, line)| {
                _ = writeln!(text, "{}", format!("  {number:>3}  {}", printable(line)).trim_end())
            });
        }
        text.push('\n');
    }
    text.trim_end().to_owned() + "\n"
}

pub fn marks_csv(marks: &[Mark]) -> String {
    let headings = "submission,cases,passed,failed,not_run,score,smallest_failing_case,fault\n";
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::from(headings));
    for mark in marks {
        let score = format!("{:.4}", mark.passed as f64 / mark.cases().max(1) as f64);
        let failure = mark.smallest_failure.as_ref().map(|it| [it.case.name.clone(), faults(it).join("; ")]);
        let failure = failure.unwrap_or_default().map(|cell| without_formula(&cell));
        let row =
            (without_formula(&mark.submission), [mark.cases(), mark.passed, mark.failed, mark.not_run], score, failure);
        writer.serialize(row).expect("a row is flat, and written to memory");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("written to memory")).into_owned()
}
