//! Following one algorithm's graph through a project's edits.

use callscope_algorithms::{Edit, Incremental, Sketch, Update};

use crate::input::libraries::Included;
use crate::running::extent::Extent;
use crate::running::kept::Kept;
use crate::{Analyser, CallGraph, Error, Project};

/// Keeps the run of an algorithm that accepts edits. Any other starts again, unless only comments, docstrings and
/// layout have changed. So does any run with libraries, types or evaluation. It must always be given the same project.
pub struct Tracker {
    analyser: Analyser,
    run: Option<Box<dyn Incremental>>,
    kept: Option<Kept>,
    has_kept: bool,
    /// The project's revision and paths, as the run last saw them.
    revision: u64,
    paths: Vec<String>,
}

impl Tracker {
    pub fn new(analyser: Analyser) -> Self {
        Self { analyser, run: None, kept: None, has_kept: false, revision: 0, paths: Vec::new() }
    }

    pub fn analyser(&self) -> &Analyser {
        &self.analyser
    }

    /// Tells the run of the edits since the last call. None if there is no run that can follow them.
    pub fn update(&mut self, project: &Project) -> Result<Option<Update>, Error> {
        if project.has_libraries() {
            self.run = None;
        }
        let Some(run) = &mut self.run else { return Ok(None) };
        let removed = self.paths.iter().map(String::as_str).filter(|path| project.file_index(path).is_none());
        let changed = project.files().iter().filter(|file| file.revision > self.revision).map(|file| &file.module);
        // An edit may change what the name of an entry refers to.
        let entries = &self.analyser.configuration().entries;
        let program = (!entries.is_empty()).then(|| project.program_from(entries, &Included::new())).transpose()?;
        let roots = program.as_ref().map(|program| {
            let code = &program.code;
            Vec::from_iter(code.roots().map(|root| (code.module_of(root).source.path.as_str(), code.local_scope(root))))
        });
        let (interner, library) = project.tables();
        let (changed, removed) = (&Vec::from_iter(changed), &Vec::from_iter(removed));
        let update = run.accept(&Edit { interner, library, changed, removed, entries: roots.as_deref() });
        match update {
            Some(_) => self.catch_up(project),
            None => self.run = None,
        }
        Ok(update)
    }

    /// The whole graph of the project as it stands, and the update that led to it, if there was one.
    pub fn analyse(&mut self, project: &mut Project) -> Result<(CallGraph, Option<Update>), Error> {
        let update = self.update(project)?;
        let Some(start) = self.analyser.incremental().filter(|_| !project.has_libraries()) else {
            return Ok((self.keep_or_start_again(project)?, None));
        };
        let program = project.program_from(&self.analyser.configuration().entries, &Included::new())?;
        self.catch_up(project);
        let (options, weakest) = (self.analyser.options(), self.analyser.weakest_basis());
        let run = self.run.get_or_insert_with(|| start(&program.code, options, weakest));
        let findings = run.findings(&program.code, options);
        let extent = Extent::new(&program.code, &findings);
        Ok((CallGraph::new(&program, self.analyser.configuration().clone(), findings, &extent), update))
    }

    /// Whether the last graph is the one before it, with its positions moved.
    pub fn has_kept_graph(&self) -> bool {
        self.has_kept
    }

    fn keep_or_start_again(&mut self, project: &mut Project) -> Result<CallGraph, Error> {
        let (analyser, kept) = (&self.analyser, self.kept.take());
        self.has_kept = false;
        let is_evaluated = analyser.configuration().evaluated || project.evaluator.is_some();
        if project.has_libraries() || analyser.reports_types() || is_evaluated {
            return project.analyse_and_evaluate(analyser);
        }
        let program = project.program_from(&analyser.configuration().entries, &Included::new())?;
        let moved = kept.and_then(|kept| kept.moved_to(&program));
        self.has_kept = moved.is_some();
        let findings = moved.unwrap_or_else(|| analyser.run(&program.code));
        self.kept = Some(Kept::new(&program, findings.clone()));
        let extent = Extent::new(&program.code, &findings);
        Ok(CallGraph::new(&program, analyser.configuration().clone(), findings, &extent))
    }

    pub(crate) fn sketch(&self) -> Option<Sketch<'_>> {
        self.run.as_ref().map(|run| run.sketch())
    }

    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn into_run(self) -> Option<Box<dyn Incremental>> {
        self.run
    }

    fn catch_up(&mut self, project: &Project) {
        self.paths = project.files().iter().map(|file| file.path().to_owned()).collect();
        self.revision = project.revision();
    }
}
