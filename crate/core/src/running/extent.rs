//! How far a run got from its roots, by calls, hand-overs, imports and class statements.

use std::collections::BTreeSet;

use callscope_semantics::{Callee, Findings, Link, Program, ScopeId, imported_names};

use crate::input::libraries::module_needed;

pub(crate) struct Extent {
    /// By scope.
    is_reached: Vec<bool>,
}

impl Extent {
    pub fn new(program: &Program, findings: &Findings) -> Self {
        let mut pending: Vec<ScopeId> = program.roots().collect();
        let mut is_reached = vec![false; program.scope_count()];
        if pending.len() == program.project_scopes().count() {
            pending.into_iter().for_each(|root| is_reached[root.index()] = true);
            return Self { is_reached };
        }
        let mut successors = vec![Vec::new(); program.scope_count()];
        for call in findings.all_calls() {
            if let Callee::Project(callee) = call.callee {
                successors[call.caller.index()].push(callee);
            }
            // A test's fixtures run although nothing calls them.
            pending.extend(Some(call.caller).filter(|&caller| !program.is_dependency(caller)));
        }
        findings.handovers.iter().for_each(|handover| successors[handover.from.index()].push(handover.to));
        for import in &findings.computed_imports {
            successors[import.importer.index()].extend(program.bodies_imported(import.importer, &import.module));
        }
        while let Some(scope) = pending.pop() {
            if !std::mem::replace(&mut is_reached[scope.index()], true) {
                pending.append(&mut successors[scope.index()]);
                let is_dead = |link: &Link| findings.skips_dead_code && program.module_of(scope).is_dead(link.span);
                pending.extend(program.links(scope).filter(|link| !is_dead(link)).map(|link| link.body));
            }
        }
        Self { is_reached }
    }

    pub fn has(&self, scope: ScopeId) -> bool {
        self.is_reached[scope.index()]
    }

    /// The modules that reached code imports from outside the application.
    pub fn imports(&self, program: &Program, findings: &Findings) -> BTreeSet<String> {
        let written = program.project_scopes().flat_map(|id| {
            imported_names(program.interner(), program.module_of(id), program.scope(id)).map(move |names| (id, names))
        });
        let computed = findings.computed_imports.iter().map(|import| (import.importer, (&*import.module, None)));
        (written.chain(computed))
            .filter(|&(importer, (module, _))| self.has(importer) && !program.is_own_import(importer, module))
            .map(|(importer, names)| program.module_of(importer).source.absolute_name(&module_needed(names)))
            .collect()
    }

    /// An algorithm may have tried out code that nothing leads to in the end.
    pub fn sweep(&self, findings: &mut Findings) {
        findings.calls.retain(|call| self.has(call.caller));
        findings.guesses.retain(|guess| self.has(guess.caller));
        findings.unresolved.retain(|call| self.has(call.caller));
        findings.losses.retain(|_, loss| {
            let is_anywhere = loss.sites.is_empty();
            loss.sites.retain(|&(scope, _)| self.has(scope));
            is_anywhere || !loss.sites.is_empty()
        });
        findings.handovers.retain(|handover| self.has(handover.from));
        findings.entry_points.retain(|entry| self.has(entry.function));
        findings.computed_imports.retain(|import| self.has(import.importer));
    }
}
