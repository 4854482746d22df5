//! A run as a ground truth. It proves the edges that it took, and says of the others only whether their sites ran.

use std::collections::{BTreeMap, BTreeSet};

use crate::wire::{CallKind, FORMAT_VERSION, Location, PycgGraph, Raised, Trace, Truth};
use crate::{Error, Project};

/// The Python program that records a [`Trace`].
pub const TRACER: &str = include_str!("../../python/tracer.py");

impl Trace {
    /// Reads what the tracer wrote, or what `callscope trace --format json` did.
    pub fn parse(json: &str) -> Result<Self, Error> {
        let trace: Self = serde_json::from_str(json.trim_start_matches('\u{feff}')).map_err(Error::Trace)?;
        if trace.version > FORMAT_VERSION {
            return Err(Error::NewerTrace(trace.version));
        }
        Ok(trace)
    }

    /// Records that the host stopped the program, as in `was interrupted`.
    pub fn stopped(self, how: &str) -> Self {
        Self { partial: true, stopped: Some(how.to_owned()), ..self }
    }

    /// Why the program did not end well, as in `raised KeyError: 'a'`.
    pub fn stop(&self) -> Option<String> {
        match &self.error {
            _ if self.stopped.is_some() => self.stopped.clone(),
            Some(Raised { class, traceback }) => {
                let summary = traceback.lines().rfind(|line| !line.starts_with(' ') && line.contains(class.as_str()));
                Some(format!("raised {}", summary.unwrap_or(class)))
            }
            None => (self.exit_code != 0).then(|| format!("exited with code {}", self.exit_code)),
        }
    }

    /// Its `edges` have every node as a key.
    pub fn truth(&self) -> Truth {
        let (mut edges, mut optional) = (PycgGraph::default(), PycgGraph::default());
        for scope in self.files.iter().flat_map(|file| &file.scopes) {
            edges.0.entry(scope.name.clone()).or_default();
        }
        for edge in &self.edges {
            let graph = if edge.optional { &mut optional } else { &mut edges };
            graph.0.entry(edge.caller.clone()).or_default().insert(edge.callee.clone());
            edges.0.entry(edge.callee.clone()).or_default();
        }
        Truth { edges, optional: Some(optional).filter(|graph| !graph.0.is_empty()), judged: None }
    }
}

/// Which parts of a project ran.
pub(crate) struct Coverage {
    pub partial: bool,
    scopes: BTreeSet<String>,
    files: BTreeMap<String, FileCoverage>,
}

struct FileCoverage {
    /// Whether each written call ran, by the line and column of its end, which no two calls share.
    calls: BTreeMap<(u32, u32), bool>,
    lines: BTreeSet<u32>,
}

impl Coverage {
    pub fn new(trace: &Trace, project: &Project) -> Self {
        let files = trace.files.iter().filter_map(|file| {
            let lines = &project.files()[project.file_index(&file.path)?].lines;
            let calls = (file.calls.iter())
                .filter_map(|call| Some((lines.position_of_byte(call.end_line, call.end_column)?, call.ran)));
            Some((file.path.clone(), FileCoverage { calls: calls.collect(), lines: file.lines_run.clone() }))
        });
        let scopes = trace.files.iter().flat_map(|file| &file.scopes).filter(|scope| scope.ran);
        Self {
            partial: trace.partial,
            scopes: scopes.map(|scope| scope.name.clone()).collect(),
            files: files.collect(),
        }
    }

    pub fn scope_ran(&self, name: &str) -> bool {
        self.scopes.contains(name)
    }

    /// An implicit call has no record of its own, so its lines stand for it.
    pub fn site_ran(&self, caller: &str, site: &Location, kind: CallKind) -> bool {
        let Some(file) = self.files.get(&*site.file) else { return false };
        let is_written =
            matches!(kind, CallKind::Call | CallKind::Constructor | CallKind::Decorator | CallKind::Callback);
        match file.calls.get(&(site.end_line, site.end_column)) {
            Some(&ran) if is_written => ran,
            _ => self.scope_ran(caller) && file.lines.range(site.line..=site.end_line).next().is_some(),
        }
    }
}
