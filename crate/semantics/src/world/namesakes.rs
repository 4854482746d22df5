//! A method call on objects that a set had no room for reaches every method of that name.
//!
//! Binding arguments would spread the guess through the program, so such a call makes edges and no more. They are made
//! last, when it is known how many they would be.

use callscope_ir::Symbol;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{At, World};
use crate::provenance::{CauseId, Journal};
use crate::{Basis, CallKind, Component, Limit};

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

    pub(super) fn record_calls_by_name(&mut self) {
        self.basis = Basis::Name;
        for ((_, name), sites) in std::mem::take(&mut self.namesakes.0) {
            let count = sites.len();
            for ((_, kind), (at, cause)) in sites {
                let methods = self.methods_near(at, name);
                // One site with thousands of callees is a base that calls its subclasses. Many say nothing.
                if count > 1 && count.saturating_mul(methods.len()) > self.limit(Limit::Namesakes) {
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
