//! The solver waits for memory more than it computes, so it asks the processor early for the nodes that come next.

use callscope_semantics::Var;

use super::Graph;
use crate::support::rules::Watching;

impl<W: Watching> Graph<'_, W> {
    /// Each node on the worklist is fetched in stages as it comes closer: itself, and what it refers to.
    #[inline]
    pub(super) fn prefetch_ahead(&self) {
        let ahead = |distance: usize| self.worklist.get(distance).map(|&(node, _)| node);
        ahead(8).into_iter().for_each(|node| self.nodes.prefetch(node));
        ahead(3)
            .and_then(|node| self.nodes.prefetch_uses(node))
            .into_iter()
            .for_each(|rule| self.watchers.prefetch(rule));
    }

    /// For a loop over some nodes that has come to this one.
    #[inline]
    pub fn prefetch_among(&self, nodes: &[Var], index: usize) {
        nodes.get(index + 10).into_iter().for_each(|&node| self.nodes.prefetch(node));
        nodes.get(index + 4).into_iter().for_each(|&node| self.nodes.prefetch_values(node));
    }
}
