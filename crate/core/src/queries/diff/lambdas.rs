//! A lambda's name is its number in its scope, so one that is inserted renames all that follow. This undoes that.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use callscope_algorithms::{Patch, Subgraph};
use callscope_ir::Order;

use crate::queries::catalogue::{is_within, last_name};

/// The digest of each one's text, by its name.
pub(super) type Lambdas = BTreeMap<Arc<str>, u64>;

#[derive(Default)]
pub(super) struct Renumbering {
    /// By the old names that no longer mean the same lambda. None for one that is gone.
    now: BTreeMap<Arc<str>, Option<Arc<str>>>,
}

/// Those that lie right in a scope, in the order of their numbers.
fn inside<'a>(lambdas: &'a Lambdas, scope: &str) -> Vec<(&'a Arc<str>, u64)> {
    let start = format!("{scope}.<lambda");
    let all = lambdas.range(Arc::<str>::from(&*start)..).take_while(|(name, _)| name.starts_with(&start));
    let mut inside = Vec::from_iter(
        all.filter(|(name, _)| !name[start.len()..].contains('.')).map(|(name, &digest)| (name, digest)),
    );
    inside.order_by_key(|(name, _)| name.len());
    inside
}

impl Renumbering {
    /// Lambdas with the same text are the same. Of the rest, those in the same gap between such are taken in order.
    pub fn new(old: &Lambdas, new: &Lambdas) -> Self {
        let scopes = old.keys().filter_map(|name| name.rsplit_once('.')).map(|(scope, _)| scope);
        let outermost = BTreeSet::from_iter(scopes.filter(|scope| !last_name(scope).starts_with("<lambda")));
        let mut pending = Vec::from_iter(outermost.into_iter().map(|scope| (scope, scope)));
        let mut now = BTreeMap::new();
        while let Some((old_scope, new_scope)) = pending.pop() {
            let (before, after) = (inside(old, old_scope), inside(new, new_scope));
            let mut by_text: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
            after.iter().enumerate().rev().for_each(|(at, &(_, digest))| by_text.entry(digest).or_default().push(at));
            let mut partners = Vec::from_iter(before.iter().map(|(_, digest)| by_text.get_mut(digest)?.pop()));
            let mut free = BTreeSet::from_iter(by_text.into_values().flatten());
            let mut next = 0;
            for partner in &mut partners {
                *partner = partner.or_else(|| free.take(&next));
                next = partner.map_or(next, |at| at + 1);
            }
            for ((name, _), partner) in before.into_iter().zip(partners) {
                match partner.map(|at| after[at].0) {
                    Some(other) => {
                        now.extend((name != other).then(|| (name.clone(), Some(other.clone()))));
                        pending.push((name, other));
                    }
                    None => now.extend(
                        old.range(name.clone()..).take_while(|it| is_within(it.0, name)).map(|it| (it.0.clone(), None)),
                    ),
                }
            }
        }
        Self { now }
    }

    /// What an old name has become.
    pub fn now(&self, name: &Arc<str>) -> Option<Arc<str>> {
        self.now.get(name).map_or(Some(name.clone()), Clone::clone)
    }

    /// `around` gives the part of the new graph that touches some names.
    pub fn realign(&self, mut patch: Patch, around: impl FnOnce(&dyn Fn(&str) -> bool) -> Subgraph) -> Patch {
        let names =
            BTreeSet::from_iter(self.now.iter().flat_map(|(old, new)| new.iter().chain([old])).map(|name| &**name));
        if names.is_empty() {
            return patch;
        }
        let is_near = |name: &str| names.contains(name);
        let take_near = |part: &mut Subgraph| Subgraph {
            nodes: part.nodes.extract_if(.., |name| is_near(name)).collect(),
            edges: part.edges.extract_if(.., |(from, to)| is_near(from) || is_near(to)).collect(),
        };
        let (added, removed, mut new) = (take_near(&mut patch.added), take_near(&mut patch.removed), around(&is_near));
        let old_nodes = &(&new.nodes - &added.nodes) | &removed.nodes;
        let old_edges = &(&new.edges - &added.edges) | &removed.edges;
        let stays = |(from, to): &(Arc<str>, Arc<str>)| self.now(from).zip(self.now(to));
        patch
            .removed
            .nodes
            .extend(old_nodes.into_iter().filter(|name| !self.now(name).is_some_and(|it| new.nodes.remove(&it))));
        patch
            .removed
            .edges
            .extend(old_edges.into_iter().filter(|edge| !stays(edge).is_some_and(|it| new.edges.remove(&it))));
        patch.added.nodes.extend(new.nodes);
        patch.added.edges.extend(new.edges);
        patch
    }

    pub fn into_renamed(self) -> BTreeMap<Arc<str>, Arc<str>> {
        self.now.into_iter().filter_map(|(old, new)| Some((old, new?))).collect()
    }
}
