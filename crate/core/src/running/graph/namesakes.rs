//! Which of its definitions a call means, where several share a node, as a property's getter and setter do.

use std::sync::Arc;

use callscope_ir::Span;
use callscope_semantics::{Callee, Findings, ScopeId};

use super::build::{Builder, basis};
use super::edges::call_kind;
use crate::queries::survey::Way;
use crate::wire::Basis;

/// It holds for the program that the graph was built from, and is empty for a graph that was read or cut down.
#[derive(Default)]
pub(crate) struct Namesakes {
    /// By node: the scope that describes it.
    pub first: Vec<Option<ScopeId>>,
    /// By node: it has several scopes.
    pub is_shared: Vec<bool>,
    /// The calls and hand-overs that have such a node at either end.
    pub steps: Vec<ScopedStep>,
}

pub(crate) struct ScopedStep {
    pub from: ScopeId,
    pub to: End,
    pub way: Way,
    pub basis: Basis,
    pub span: Span,
}

pub(crate) enum End {
    Scope(ScopeId),
    Node(usize),
}

impl Builder<'_> {
    pub(super) fn add_steps_of_namesakes(&mut self, findings: &Findings) {
        let Self { scopes, library, namesakes: Namesakes { is_shared, steps, .. }, .. } = self;
        let has_namesake = |scope: ScopeId| is_shared[scopes[scope.index()].0.index()];
        for call in findings.all_calls() {
            let (to, is_wanted) = match call.callee {
                Callee::Project(scope) => (End::Scope(scope), has_namesake(scope)),
                Callee::Library(name) => {
                    let node = library[name as usize].index();
                    (End::Node(node), is_shared[node])
                }
            };
            if is_wanted || has_namesake(call.caller) {
                let way = Way::Call(call_kind(call.kind));
                steps.push(ScopedStep { from: call.caller, to, way, basis: basis(call.basis), span: call.span });
            }
        }
        for handover in findings.handovers.iter().filter(|it| has_namesake(it.from) || has_namesake(it.to)) {
            let way = Way::Handover(handover.via.map(|via| Arc::from(&*findings.library_names[via as usize])));
            let (from, to, span) = (handover.from, End::Scope(handover.to), handover.span);
            steps.push(ScopedStep { from, to, way, basis: basis(handover.basis), span });
        }
    }
}
