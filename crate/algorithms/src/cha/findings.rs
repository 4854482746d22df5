//! The graph in terms of the program's current scopes and positions.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use callscope_semantics::inference::{Bindings, Held};
use callscope_semantics::{Call, Callee, Findings, Guess, Note, Program, ScopeId, Unresolved};
use index_vec::IndexVec;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::budget::Budget;
use super::calls::Target;
use super::graph::Graph;
use super::hierarchy::Class;
use super::meanings::{Meaning, Resolver};
use super::outline::{Method, Outliner, Role};
use crate::Options;

impl Graph {
    pub fn findings(&mut self, program: &Program, options: &Options) -> Findings {
        let mut scopes: IndexVec<Method, _> = IndexVec::from_vec(vec![ScopeId::new(0); self.outgoing.len()]);
        self.scopes(program).for_each(|(scope, method)| scopes[method] = scope);
        let mut findings = Findings { finished: self.is_finished(), steps: self.budget.spent(), ..Findings::default() };
        findings.calls.reserve_exact(self.outgoing.iter().flatten().map(|outgoing| outgoing.edges.len()).sum());
        let mut lists: FxHashMap<_, Arc<[ScopeId]>> = FxHashMap::default();
        let mut library = IndexSet::<_, FxBuildHasher>::default();
        for (caller, method) in self.scopes(program) {
            let Some(outgoing) = &self.outgoing[method] else { continue };
            let span = |instruction: u32| program.scope(caller).instructions[instruction as usize].span;
            findings.calls.extend(outgoing.edges.iter().map(|edge| {
                let callee = match edge.target {
                    Target::Own(callee) => Callee::Project(scopes[callee]),
                    Target::Library(path) => Callee::Library(library.insert_full(path).0 as u32),
                };
                Call { caller, callee, span: span(edge.instruction), kind: edge.kind, basis: edge.basis }
            }));
            findings.guesses.extend(outgoing.guesses.iter().map(|guess| {
                let callees = lists.entry(Rc::as_ptr(&guess.namesakes));
                let callees =
                    callees.or_insert_with(|| guess.namesakes.functions.iter().map(|&callee| scopes[callee]).collect());
                Guess { caller, span: span(guess.instruction), kind: guess.kind, callees: callees.clone() }
            }));
            let unresolved = outgoing.unresolved.iter();
            findings.unresolved.extend(unresolved.map(|&(at, reason)| Unresolved { caller, span: span(at), reason }));
        }
        findings.library_names = library.iter().map(|&path| self.paths.text(path).to_owned()).collect();
        if !findings.finished {
            findings.notes.push(Note::out_of_steps(self.budget.max_steps));
        }
        if options.reports_bindings {
            findings.bindings = self.bindings(program);
        }
        findings
    }

    /// What the variables are declared to be.
    fn bindings(&mut self, program: &Program) -> Bindings {
        let context = self.context(program);
        let budget = Budget::new(self.budget.max_steps);
        let mut resolver = Resolver { keys: None, budget: &budget, ..self.resolver(context) };
        let mut bindings = Bindings::new();
        for body in program.module_bodies() {
            let (module, index) = (program.module_of(body), resolver.index);
            let methods = &index.files[&module.source.path];
            let outliner = Outliner::new(context, module, methods);
            for (local, scope) in module.scopes.iter_enumerated() {
                for (variable, _) in scope.variables.iter_enumerated().filter(|(_, info)| info.assignments > 0) {
                    let meanings = resolver.meanings(methods[local], &outliner.variable(local, variable));
                    let types: BTreeSet<_> =
                        meanings.iter().filter_map(|&meaning| type_name(&resolver, meaning)).collect();
                    if !types.is_empty() {
                        bindings.insert(
                            (program.scope_beside(body, local), Some(variable)),
                            Held { types, is_open: false },
                        );
                    }
                }
            }
        }
        bindings
    }
}

fn type_name(resolver: &Resolver, meaning: Meaning) -> Option<String> {
    let name = match meaning {
        Meaning::Function(_, Role::Plain) => "callable",
        Meaning::Class { .. } => "type",
        Meaning::Module(_) => "module",
        Meaning::Instance(Class::Own(class)) => resolver.paths.text(resolver.index.methods[class].name),
        Meaning::Instance(Class::Library(path)) => resolver.paths.text(path),
        _ => return None,
    };
    Some(name.strip_prefix("<builtin>.").unwrap_or(name).to_owned())
}
