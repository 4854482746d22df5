//! Sending values along an edge, as every standing solver does.

use std::ops::Range;

use callscope_semantics::provenance::Journal;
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
            return;
        }
        let spread = nodes.spread_to(world, from, edge, positions.clone());
        if spread.end < positions.end {
            self.deliver(ValueId::UNKNOWN, to);
        }
        for position in spread {
            let (nodes, world) = self.parts();
            let value = nodes.values(from)[position];
            if !nodes.load(to).refuses(world, value) {
                world.note(|journal| journal.send(from, to, value));
                self.deliver(value, to);
                self.parts().1.note(Journal::sent);
            }
        }
    }
}
