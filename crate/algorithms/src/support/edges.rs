//! Sending values along an edge, as every standing solver does.

use std::ops::Range;

use callscope_semantics::{ValueId, Var, World};

use super::nodes::Nodes;

pub trait Sending<'p> {
    fn parts(&mut self) -> (&mut Nodes, &mut World<'p>);

    /// Offers a node one value.
    fn deliver(&mut self, value: ValueId, to: Var);

    /// A node has values to pass on, and had none before.
    fn has_news(&mut self, node: Var);

    /// Sends the values at some positions of a node along one of its edges.
    #[inline]
    fn send(&mut self, from: Var, edge: usize, positions: Range<usize>) {
        if positions.is_empty() {
            return;
        }
        let (nodes, world) = self.parts();
        let to = nodes.successors(from)[edge];
        if let Some(had_news) = nodes.mirror(world, from, to, positions.clone()) {
            if !had_news {
                self.has_news(to);
            }
        } else if let Some(values) = nodes.thinned(world, from, edge, positions.clone()) {
            values.into_iter().for_each(|value| self.deliver(value, to));
        } else {
            for position in positions {
                let value = self.parts().0.values(from)[position];
                self.deliver(value, to);
            }
        }
    }
}
