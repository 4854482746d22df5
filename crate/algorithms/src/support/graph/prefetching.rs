//! The solver waits for memory more than it computes, so it asks the processor early for the nodes that come next.

use callscope_semantics::Var;

use super::Graph;
use crate::support::rules::Watching;

impl<W: Watching> Graph<'_, W> {
    /// Each node on the worklist is fetched in stages as it comes closer: itself, its lists, what they refer to, and
    /// the values of that.
    #[inline]
    pub(super) fn prefetch_ahead(&self) {
        let (nodes, ahead) = (&self.nodes, |distance: usize| self.worklist.get(distance).map(|&(node, _)| node));
        let first_successors = |node| nodes.successors(node).iter().take(4).copied();
        if let Some(node) = ahead(9) {
            nodes.prefetch(node);
        }
        if let Some(node) = ahead(6) {
            nodes.prefetch_values(node);
            nodes.prefetch_uses(node);
        }
        if let Some(node) = ahead(3) {
            first_successors(node).for_each(|next| nodes.prefetch(next));
            nodes.rules(node).iter().take(2).for_each(|&rule| self.watchers.prefetch(rule));
        }
        if let Some(node) = ahead(1) {
            first_successors(node).for_each(|next| nodes.prefetch_values(next));
            let results = nodes.rules(node).iter().take(2).filter_map(|&rule| self.watchers.result(rule));
            results.for_each(|result| nodes.prefetch(result));
        }
    }

    /// For a loop over some nodes that has come to this one.
    #[inline]
    pub fn prefetch_among(&self, nodes: &[Var], index: usize) {
        nodes.get(index + 10).into_iter().for_each(|&node| self.nodes.prefetch(node));
        nodes.get(index + 4).into_iter().for_each(|&node| self.nodes.prefetch_values(node));
    }
}
