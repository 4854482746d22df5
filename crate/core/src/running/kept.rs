//! A run's findings, which still hold after an edit that changes only comments, docstrings and layout.

use std::sync::Arc;

use callscope_ir::{Module, Shift};
use callscope_semantics::Findings;
use rustc_hash::FxHashMap;

use crate::input::program::Program;

/// All that places a module in the program.
type Placing = (String, String, Option<String>);

pub(crate) struct Kept {
    findings: Findings,
    files: Vec<(Placing, Arc<str>)>,
    other_files: Option<u64>,
}

fn placing(module: &Module) -> Placing {
    (module.source.path.clone(), module.source.module.clone(), module.project_folder.clone())
}

impl Kept {
    pub fn new(program: &Program, findings: Findings) -> Self {
        let files = program.files.iter().map(|file| (placing(&file.module), file.module.source.text.clone()));
        Self { findings, files: files.collect(), other_files: program.project.other_files.digest }
    }

    /// The findings for the program as it is now, if it has the same code.
    pub fn moved_to(self, program: &Program) -> Option<Findings> {
        if self.files.len() != program.files.len() || self.other_files? != program.project.other_files.digest? {
            return None;
        }
        let mut shifts = FxHashMap::default();
        for ((placed, text), file) in self.files.iter().zip(&program.files) {
            if *placed != placing(&file.module) {
                return None;
            }
            if !Arc::ptr_eq(text, &file.module.source.text) {
                shifts.insert(std::ptr::from_ref(&file.module), Shift::between(text, file.text())?);
            }
        }
        self.findings.with_spans(|scope, span| {
            shifts.get(&std::ptr::from_ref(program.code.module_of(scope))).map_or(Some(span), |shift| shift.apply(span))
        })
    }
}
