//! Running an algorithm: on the application, and on its libraries as far as it gets.

use std::collections::BTreeSet;
use std::mem;

use callscope_semantics::{self as semantics, Findings};

use crate::input::file::File;
use crate::input::libraries::Included;
use crate::queries::starts::entry_scopes;
use crate::queries::typing::typed_names;
use crate::running::extent::Extent;
use crate::{Analyser, CallGraph, Error, Project};

/// The host's clock, in milliseconds from any fixed moment.
pub type Clock<'a> = &'a dyn Fn() -> f64;

/// What an action gives, and the milliseconds that it took.
pub fn timed<T>(clock: Clock, action: impl FnOnce() -> T) -> (T, f64) {
    let start = clock();
    (action(), ((clock() - start) * 1000.0).round() / 1000.0)
}

/// A project's modules, linked and ready to analyse.
pub(crate) struct Program<'a> {
    pub project: &'a Project,
    /// Sorted by path.
    pub files: Vec<&'a File>,
    pub code: semantics::Program<'a>,
}

impl Project {
    /// Fails if an entry names nothing.
    ///
    /// With libraries it goes in rounds. Each adds the modules that the last one's code imports, and starts again, so
    /// the result is that of one run on just the modules that it reaches.
    pub fn analyse(&mut self, analyser: &Analyser) -> Result<CallGraph, Error> {
        let entries = &analyser.configuration().entries;
        let mut included = Included::new();
        if self.has_libraries() {
            let is_foreign = |entry: &&String| entry_scopes(&self.program(&included).code, entry).is_err();
            self.include(
                entries.iter().filter(is_foreign).map(|entry| entry.trim().to_owned()).collect(),
                &mut included,
            );
            let (program, nothing_yet) = (self.program_from(entries, &included)?, Findings::default());
            let wanted = Extent::new(&program.code, &nothing_yet).imports(&program.code, &nothing_yet);
            self.include(wanted, &mut included);
        }
        loop {
            let program = self.program_from(entries, &included)?;
            let mut findings = analyser.run(&program.code);
            let extent = Extent::new(&program.code, &findings);
            let is_last = !self.has_libraries() || !findings.finished;
            let wanted = if is_last { BTreeSet::new() } else { extent.imports(&program.code, &findings) };
            let program = match wanted.is_empty() {
                true => program,
                false if self.include(wanted, &mut included) => continue,
                false => self.program_from(entries, &included)?,
            };
            let types = analyser
                .reports_types()
                .then(|| typed_names(&program, mem::take(&mut findings.bindings), mem::take(&mut findings.members)));
            let mut graph = CallGraph::new(&program, analyser.configuration().clone(), findings, &extent);
            graph.types = types.unwrap_or_default();
            return Ok(graph);
        }
    }

    pub(crate) fn program_from(&self, entries: &[String], included: &Included) -> Result<Program<'_>, Error> {
        let mut program = self.program(included);
        if !entries.is_empty() {
            let scopes = entries.iter().map(|entry| entry_scopes(&program.code, entry));
            let scopes = scopes.collect::<Result<Vec<_>, _>>()?;
            program.code.start_from(scopes.into_iter().flatten());
        }
        Ok(program)
    }
}

impl Program<'_> {
    /// From every function, with no library.
    pub fn analyse(&self, analyser: &Analyser) -> CallGraph {
        let findings = analyser.run(&self.code);
        let extent = Extent::new(&self.code, &findings);
        CallGraph::new(self, analyser.configuration().clone(), findings, &extent)
    }

    /// The place in `files` of the one that has a scope.
    pub fn file_of(&self, scope: semantics::ScopeId) -> usize {
        let path = self.code.module_of(scope).source.path.as_str();
        self.files.partition_point(|file| file.path() < path)
    }
}
