//! A method call on objects that a set had no room for reaches every method of that name.
//!
//! Binding arguments would spread the guess through the program, so such a call makes edges and no more. They are made
//! last, when it is known how many they would be.

use callscope_ir::{Op, Operand, Receiver, Symbol};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{At, Builtin, World};
use crate::provenance::{CauseId, Journal};
use crate::{Basis, CallKind, Component, Fit, Limit, ScopeId};

/// For each name, by the number of an instruction and the kind of its call.
#[derive(Default)]
pub(super) struct Namesakes(IndexMap<(Component, Symbol), Sites, FxBuildHasher>);

type Sites = IndexMap<(u32, CallKind), (At, CauseId), FxBuildHasher>;

impl World<'_> {
    pub(crate) fn call_by_name(&mut self, at: At, name: Symbol, kind: CallKind) {
        if self.later_via(at.frame).is_some() {
            return;
        }
        let site = self.project_site(at);
        let key = (self.site_number(site), if site == at { kind } else { CallKind::Callback });
        let (component, cause) = (self.component_at(site), self.cause());
        self.namesakes.0.entry((component, name)).or_default().entry(key).or_insert((site, cause));
    }

    /// Whether built-in objects have such a method too, as they have the special ones.
    fn is_common(&self, name: Symbol) -> bool {
        let has_it = |kind| self.program.library.method(self.builtin_scope(kind), name).is_some();
        self.text(name).starts_with("__")
            || [Builtin::Str, Builtin::List, Builtin::Set, Builtin::Dict].into_iter().any(has_it)
    }

    /// The class around a call `self.name(...)`.
    fn class_of_receiver(&self, at: At, name: Symbol) -> Option<ScopeId> {
        let (id, scope) = (self.scope_id(at.frame), self.scope(at.frame));
        let (before, call) = scope.instructions.split_at_checked(at.instruction as usize)?;
        let Op::Call { callee: Operand::Temp(callee), .. } = call.first()?.op else { return None };
        let read = before.iter().rfind(|instruction| instruction.op.result() == Some(callee))?;
        let is_own = matches!(read.op, Op::GetAttribute { object, name: read, .. }
            if object == Operand::Local(0.into()) && self.program.module_of(id).symbol(read) == name);
        self.program.parent(id).filter(|_| is_own && scope.signature.receiver != Receiver::None)
    }

    /// Whether a method is that of a class, of an ancestor or of an heir.
    fn may_run_for(&self, method: ScopeId, class: ScopeId) -> bool {
        let descends = |heir, base| self.defined_by(heir).iter().any(|&heir| self.inherits(heir, base) > Fit::No);
        self.program.parent(method).is_some_and(|owner| descends(owner, class) || descends(class, owner))
    }

    pub(super) fn record_calls_by_name(&mut self) {
        self.basis = Basis::Name;
        for ((_, name), sites) in std::mem::take(&mut self.namesakes.0) {
            let count = sites.len();
            for ((_, kind), (at, cause)) in sites {
                let own_class = self.class_of_receiver(at, name).filter(|_| self.policy.guesses_sparingly);
                let mut methods = self.methods_near(at, name).to_vec();
                methods.retain(|&method| own_class.is_none_or(|class| self.may_run_for(method, class)));
                // One site with thousands of callees is a base that calls its subclasses. Many say nothing.
                let is_too_vague = self.policy.guesses_sparingly && own_class.is_none() && self.is_common(name);
                if is_too_vague || (count > 1 && count.saturating_mul(methods.len()) > self.limit(Limit::Namesakes)) {
                    self.lose_at(at, Limit::Namesakes);
                } else if !methods.is_empty() {
                    self.note(|journal| journal.enter_again(cause));
                    methods.iter().for_each(|&method| self.record_call(at, method, kind));
                    self.note(Journal::leave);
                    self.mark_resolved(at);
                }
            }
        }
    }
}
