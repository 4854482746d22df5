//! The calls that a run finds, and the call sites that it cannot resolve.

use std::collections::{BTreeMap, BTreeSet};

use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};

use super::losses::advice;
use super::{At, World};
use crate::library::public_name;
use crate::provenance::{Focus, Journal};
use crate::value::PathId;
use crate::{Call, CallKind, Callee, ComputedImport, Findings, Limit, Note, Program, Reason, ScopeId, Unresolved};

/// What the values at a call site came to. It may have both a callee and a value that gave none.
#[derive(Clone, Copy, Default)]
struct Status {
    is_resolved: bool,
    reason: Option<Reason>,
}

impl Status {
    fn join(&mut self, other: Self) {
        *self = Self { is_resolved: self.is_resolved || other.is_resolved, reason: self.reason.max(other.reason) };
    }
}

pub(super) struct Log {
    calls: Vec<Call>,
    /// By instruction number, so that a call is listed once.
    known: FxHashSet<(u32, Callee, CallKind)>,
    sites: Vec<Status>,
    is_reached: IndexVec<ScopeId, bool>,
    model_names: FxHashMap<ScopeId, Option<PathId>>,
    computed_imports: BTreeSet<ComputedImport>,
}

impl Log {
    pub fn new(program: &Program) -> Self {
        Self {
            calls: Vec::with_capacity(program.instruction_count()),
            known: FxHashSet::default(),
            sites: vec![Status::default(); program.instruction_count()],
            is_reached: IndexVec::from_vec(vec![false; program.scope_count()]),
            model_names: FxHashMap::default(),
            computed_imports: BTreeSet::new(),
        }
    }
}

impl World<'_> {
    fn raise_status(&mut self, at: At, status: Status) {
        // The entry of a frame is no instruction.
        if (at.instruction as usize) < self.scope(at.frame).instructions.len() {
            let number = self.program.instruction_number(self.scope_id(at.frame), at.instruction);
            self.log.sites[number].join(status);
        }
    }

    pub(crate) fn mark_unresolved(&mut self, at: At, reason: Reason) {
        self.raise_status(at, Status { is_resolved: false, reason: Some(reason) });
    }

    pub(crate) fn mark_resolved(&mut self, at: At) {
        self.raise_status(at, Status { is_resolved: true, reason: None });
    }

    fn record(&mut self, at: At, callee: Callee, kind: CallKind) {
        let caller = self.scope_id(at.frame);
        let Some(instruction) = self.program.scope(caller).instructions.get(at.instruction as usize) else { return };
        if self.log.known.insert((self.program.instruction_number(caller, at.instruction) as u32, callee, kind)) {
            let call = Call { caller, callee, span: instruction.span, kind, basis: self.basis };
            self.log.calls.push(call);
            self.note(|journal| journal.call(call));
            if let (Some(Focus { caller: from, callee: Some(to) }), Callee::Project(callee)) =
                (self.policy.focus, callee)
                && self.are_namesakes(from, caller)
                && self.are_namesakes(to, callee)
            {
                self.note(Journal::note_edge_of_focus);
            }
        }
    }

    /// What a model calls in the project counts as called by the model's own caller.
    pub(crate) fn record_call(&mut self, at: At, callee: ScopeId, kind: CallKind) {
        if let Some(via) = self.later_via(at.frame) {
            return self.record_handover(at, callee, Some(via));
        }
        let site = self.project_site(at);
        self.record(site, Callee::Project(callee), if site == at { kind } else { CallKind::Callback });
    }

    pub(crate) fn record_library_call(&mut self, at: At, callee: PathId, kind: CallKind) {
        if !self.is_model_frame(at.frame) {
            self.record(at, Callee::Library(callee.raw()), kind);
        }
    }

    pub(crate) fn record_model_call(&mut self, at: At, model: ScopeId, kind: CallKind) {
        let name = self.log.model_names.get(&model).copied().unwrap_or_else(|| {
            // Beside a hook there is the real symbol, which gives the call its name.
            let is_named = !self.program.library.role(model).is_beside;
            let name = public_name(&self.program.scope(model).qualified_name)
                .filter(|_| is_named)
                .map(|name| self.path_named(&name));
            self.log.model_names.insert(model, name);
            name
        });
        name.into_iter().for_each(|name| self.record_library_call(at, name, kind));
    }

    pub(crate) fn record_computed_import(&mut self, at: At, module: &str) {
        let at = self.project_site(at);
        let (importer, span) = (self.scope_id(at.frame), self.span(at));
        self.log.computed_imports.insert(ComputedImport { importer, span, module: module.to_owned() });
    }

    pub(crate) fn mark_reached(&mut self, function: ScopeId) {
        self.log.is_reached[function] = true;
    }

    /// Whether a function has been called or seeded.
    pub fn is_reached(&self, function: ScopeId) -> bool {
        self.log.is_reached[function]
    }

    pub fn into_findings(mut self) -> Findings {
        self.record_calls_by_name();
        let (mut unresolved, mut losses) = (Vec::new(), self.losses());
        for caller in self.program.project_scopes() {
            let statuses = &self.log.sites[self.program.instruction_number(caller, 0)..];
            // A repeated `finally` has two instructions for one call.
            let mut by_span = BTreeMap::new();
            for (instruction, &status) in self.program.scope(caller).instructions.iter().zip(statuses) {
                if instruction.op.is_call() {
                    by_span.entry(instruction.span).or_insert(status).join(status);
                }
            }
            for (span, Status { is_resolved, reason }) in by_span {
                match reason {
                    Some(reason) if !is_resolved => unresolved.push(Unresolved { caller, span, reason }),
                    Some(Reason::UnknownValue | Reason::LanguageProfile) => {
                        losses.entry(Limit::PartlyResolved).or_default().sites.insert((caller, span));
                    }
                    _ => {}
                }
            }
        }
        let stopped = self.is_out_of_steps().then(|| Note::out_of_steps(self.policy.max_steps));
        Findings {
            skips_dead_code: false,
            record: self.take_record(),
            bindings: std::mem::take(&mut self.bindings),
            members: self.take_members(),
            questions: Vec::new(),
            notes: stopped.into_iter().chain(losses.iter().filter_map(|(&limit, loss)| advice(limit, loss))).collect(),
            finished: !self.is_out_of_steps(),
            steps: self.steps,
            library_names: self.path_texts(),
            calls: self.log.calls,
            guesses: Vec::new(),
            computed_imports: self.log.computed_imports.into_iter().collect(),
            handovers: self.handovers.all,
            entry_points: self.handovers.entry_points.into_iter().collect(),
            unresolved,
            losses,
        }
    }
}
