//! The solver waits for memory more than it computes, so it asks the processor early for the nodes that come next.

use callscope_semantics::Var;

use super::Graph;
use crate::support::rules::Watching;
use crate::support::uses::{Use, UseId};

impl<W: Watching> Graph<'_, W> {
    /// Each node on the worklist is fetched in stages as it comes closer: itself, its lists, and what they refer to.
    #[inline]
    pub(super) fn prefetch_ahead(&self) {
        let (nodes, ahead) = (&self.nodes, |distance: usize| self.worklist.get(distance).map(|&(node, _)| node));
        if let Some(node) = ahead(9) {
            nodes.prefetch(node);
        }
        if let Some(node) = ahead(6) {
            nodes.prefetch_values(node);
            nodes.prefetch_uses(node);
        }
        if let Some(node) = ahead(3) {
            nodes.uses(node).iter().take(4).for_each(|&next| self.prefetch_use(next));
        }
    }

    #[inline]
    fn prefetch_use(&self, next: UseId) {
        match next.get() {
            Use::Edge(to) => self.nodes.prefetch(to),
            Use::Rule(rule) => self.watchers.prefetch(rule),
        }
    }

    /// For a loop over some uses that has come to this one.
    #[inline]
    pub(super) fn prefetch_among_uses(&self, uses: &[UseId], rank: usize) {
        if let Some(Use::Edge(to)) = uses.get(rank + 4).map(|next| next.get()) {
            self.nodes.prefetch_values(to);
            uses.get(rank + 10).into_iter().for_each(|&later| self.prefetch_use(later));
        }
    }

    /// The same for a loop over some nodes.
    #[inline]
    pub fn prefetch_among(&self, nodes: &[Var], index: usize) {
        nodes.get(index + 10).into_iter().for_each(|&node| self.nodes.prefetch(node));
        nodes.get(index + 4).into_iter().for_each(|&node| self.nodes.prefetch_values(node));
    }
}
