//! The instructions at which a limit has left something open.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use callscope_ir::{Op, Order};
use rustc_hash::FxHashSet;

use super::{At, Builtin, World};
use crate::{Limit, Loss, Note, ScopeId, Value, ValueId};

#[derive(Default)]
pub(super) struct Losses {
    /// An instruction past the end stands for its scope.
    sites: FxHashSet<(Limit, ScopeId, u32)>,
    /// Whether any string stands for strings that a set had no room for.
    has_lost_names: bool,
}

impl World<'_> {
    pub fn lose_at(&mut self, at: At, limit: Limit) {
        let at = self.project_site(at);
        self.losses.sites.insert((limit, self.scope_id(at.frame), at.instruction));
    }

    pub(crate) fn lose_in(&mut self, scope: ScopeId, limit: Limit) {
        self.losses.sites.insert((limit, scope, u32::MAX));
    }

    /// An instruction has met a value that stands for lost ones.
    pub(crate) fn lose_to(&mut self, at: At, stand_in: ValueId) {
        self.lose_at(at, if let Value::Lost(limit) = self.value(stand_in) { limit } else { Limit::Objects });
    }

    /// "Any string" is a join wherever a string is a key, and a loss only where it is to name something.
    pub fn lose_names(&mut self) {
        self.losses.has_lost_names = true;
    }

    pub(crate) fn doubt_name(&mut self, at: At, name: ValueId) {
        if self.is_any_string(name) {
            self.lose_at(at, Limit::Names);
        }
    }

    pub fn is_any_string(&self, value: ValueId) -> bool {
        value == self.types.any(Builtin::Str)
    }

    pub(super) fn losses(&self) -> BTreeMap<Limit, Loss> {
        let program = self.program;
        let site = |&(limit, id, instruction): &(Limit, ScopeId, u32)| {
            let instruction = program.scope(id).instructions.get(instruction as usize);
            // What is lost passes through a plain read, and is recorded where it is used.
            let is_use =
                |op: &Op| matches!(op, Op::SetAttribute { .. } | Op::SetItem { .. }) || program.may_run(id, op);
            let counts = (limit != Limit::Names || self.losses.has_lost_names) && !program.is_model(id);
            (counts && instruction.is_none_or(|instruction| limit == Limit::Names || is_use(&instruction.op)))
                .then(|| (limit, id, instruction.map_or(program.scope(id).span, |instruction| instruction.span)))
        };
        // In `a.b.c()`, the call stands for the reads that lead to it.
        let mut sites = Vec::from_iter(self.losses.sites.iter().filter_map(site));
        sites.order_by_key(|&(limit, scope, span)| (limit, scope, span.start, Reverse(span.end)));
        sites.dedup_by_key(|&mut (limit, scope, span)| (limit, scope, span.start));

        let mut losses = BTreeMap::<Limit, Loss>::new();
        for (limit, scope, span) in sites {
            let loss = losses.entry(limit).or_default();
            loss.size = Some(self.limit(limit) as u64);
            loss.sites.insert((scope, span));
        }
        losses
    }
}

/// What to say of a loss that a setting can undo.
pub(super) fn advice(limit: Limit, loss: &Loss) -> Option<Note> {
    let size = loss.size?;
    let text = match limit {
        Limit::Objects => format!(
            "Some names may hold more than {size} objects. Those are not tracked, and a method call on them goes by its \
             name. Raise widen-above to track them."
        ),
        Limit::Crowd => "Some names hold very many functions and have very many uses, which get none of them. Raise \
                         widen-above to follow them."
            .to_owned(),
        Limit::Forwarding => format!(
            "Some calls pass *args or **kwargs on to more than {size} functions. Those get unknown arguments or, in a \
             library, are called in place of their wrappers. Raise widen-above to follow them."
        ),
        Limit::Mixture => "Some names may hold a mixture of many unrelated things, which were not followed. Raise \
                           widen-above to follow them."
            .to_owned(),
        _ => return None,
    };
    Some(Note::new(limit.code(), text))
}
