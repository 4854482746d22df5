//! The calls that a run finds, the call sites that it cannot resolve, and the limits that it reaches.

use std::collections::{BTreeMap, BTreeSet};

use callscope_ir::Span;
use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{At, World};
use crate::hierarchy::MAX_LINEAGES;
use crate::library::public_name;
use crate::value::PathId;
use crate::{Call, CallKind, Callee, ComputedImport, Findings, Limit, Loss, Program, Reason, ScopeId, Unresolved};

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
    losses: BTreeMap<Limit, Loss>,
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
            losses: BTreeMap::new(),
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
        }
    }

    /// What a model calls in the project counts as called by the model's own caller.
    pub(crate) fn record_call(&mut self, at: At, callee: ScopeId, kind: CallKind) {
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
            let name = public_name(&self.program.scope(model).qualified_name).map(|name| self.path_named(&name));
            self.log.model_names.insert(model, name);
            name
        });
        name.into_iter().for_each(|name| self.record_library_call(at, name, kind));
    }

    pub(crate) fn record_computed_import(&mut self, at: At, module: &str) {
        let at = self.project_site(at);
        if let Some(instruction) = self.scope(at.frame).instructions.get(at.instruction as usize) {
            let (importer, span) = (self.scope_id(at.frame), instruction.span);
            self.log.computed_imports.insert(ComputedImport { importer, span, module: module.to_owned() });
        }
    }

    pub(crate) fn mark_reached(&mut self, function: ScopeId) {
        self.log.is_reached[function] = true;
    }

    /// Whether a function has been called or seeded.
    pub fn is_reached(&self, function: ScopeId) -> bool {
        self.log.is_reached[function]
    }

    /// A set has reached a limit of this size.
    pub fn lose(&mut self, limit: Limit, size: u64) {
        self.log.losses.entry(limit).or_default().size = Some(size);
    }

    /// An instruction has reached a limit of this size.
    pub(crate) fn lose_at(&mut self, at: At, limit: Limit, size: u64) {
        let at = self.project_site(at);
        let scope = self.scope(at.frame);
        let span = scope.instructions.get(at.instruction as usize).map_or(scope.span, |instruction| instruction.span);
        self.lose_in(self.scope_id(at.frame), span, limit, size);
    }

    pub fn lose_in(&mut self, scope: ScopeId, span: Span, limit: Limit, size: u64) {
        self.lose(limit, size);
        if !self.program.is_model(scope) {
            self.log.losses.entry(limit).or_default().sites.insert((scope, span));
        }
    }

    pub fn into_findings(mut self) -> Findings {
        let mut unresolved = Vec::new();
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
                    Some(Reason::UnknownValue | Reason::LanguageProfile | Reason::Widened) => {
                        self.log.losses.entry(Limit::PartlyResolved).or_default().sites.insert((caller, span));
                    }
                    _ => {}
                }
            }
        }
        Findings {
            record: self.take_record(),
            bindings: std::mem::take(&mut self.bindings),
            questions: Vec::new(),
            notes: self.notes(),
            finished: !self.is_out_of_steps(),
            steps: self.steps,
            library_names: self.path_texts(),
            calls: self.log.calls,
            guesses: Vec::new(),
            computed_imports: self.log.computed_imports.into_iter().collect(),
            unresolved,
            losses: self.log.losses,
        }
    }

    fn notes(&self) -> Vec<String> {
        let policy = self.policy;
        let has = |limit| self.log.losses.contains_key(&limit);
        let mut notes = Vec::new();
        if self.is_out_of_steps() {
            notes.push(format!(
                "Stopped at the budget of {} steps, so edges are missing. Raise max-steps.",
                policy.max_steps
            ));
        }
        if has(Limit::Objects) || has(Limit::Crowds) {
            notes.push(format!(
                "Some names may hold more than {} objects. The others are not tracked, and a method call on them \
                 reaches every method of that name. Raise widen-above to track them.",
                policy.widen_above
            ));
        }
        if has(Limit::Forwarding) {
            notes.push(format!(
                "Some calls pass *args or **kwargs on to more than {} functions. The others get unknown \
                 arguments or, in a library, are called in place of their wrappers. Raise widen-above to follow them.",
                policy.max_forwarded
            ));
        }
        if has(Limit::Lineages) {
            notes.push(format!(
                "A class has more than {MAX_LINEAGES} possible choices of bases. The others are left out."
            ));
        }
        notes
    }
}
