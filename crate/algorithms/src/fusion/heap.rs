//! Fields and items, and how a summary's are tied to those of the objects that it stands for.
//!
//! Reading a summary reads its objects, and writing it writes them. An object that is still known exactly somewhere
//! does not see what the others hold.

use callscope_semantics::{Place, Solver, Value, ValueId, Var};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::solver::Fusion;

#[derive(Default)]
pub struct Heap {
    nodes: FxHashMap<Place, Var>,
    /// What is written through a summary. Its node in `nodes` also holds what its objects have of their own.
    written_through: FxHashMap<Place, Var>,
    /// The places of each object that no summary has absorbed yet.
    parts: FxHashMap<ValueId, SmallVec<[Place; 4]>>,
}

fn with_owner(mut place: Place, owner: ValueId) -> Place {
    place.owner().into_iter().for_each(|old| *old = owner);
    place
}

impl Fusion<'_> {
    /// Ties the places that an object has so far to those of its summary. Later ones are tied as they appear.
    pub(super) fn tie_parts(&mut self, object: ValueId, summary: ValueId) {
        self.heap.parts.remove(&object).into_iter().flatten().for_each(|part| self.tie(part, summary));
    }

    fn tie(&mut self, part: Place, summary: ValueId) {
        let shared = with_owner(part, summary);
        let (own, of_all) = (self.heap_node(part), self.heap_node(shared));
        self.flow(own, of_all);
        let (written, own) = (self.heap_target(shared), self.heap_target(part));
        self.flow(written, own);
    }

    /// The node that reading a place gives.
    pub(super) fn heap_node(&mut self, mut place: Place) -> Var {
        if let Some(&known) = self.heap.nodes.get(&place) {
            return known;
        }
        let node = self.nodes.fresh();
        self.heap.nodes.insert(place, node);
        let Some(&mut owner) = place.owner() else { return node };
        match (self.summaries.of(owner), self.world.value(owner)) {
            (Some(summary), _) => self.tie(place, summary),
            (_, Value::Instance { origin: None, .. }) => self.expect_declared_field(place, node),
            (_, value) => {
                self.heap.parts.entry(owner).or_default().push(place);
                // A class's summary is also the `self` of methods that nothing calls, which may be any instance.
                if let Value::Instance { class, .. } = value
                    && !self.world.is_model_class(class)
                {
                    let any_instance = self.world.instance(class, None);
                    let of_all = self.heap_node(with_owner(place, any_instance));
                    self.flow(node, of_all);
                }
            }
        }
        node
    }

    /// The node that writing a place goes to.
    pub(super) fn heap_target(&mut self, mut place: Place) -> Var {
        let node = self.heap_node(place);
        if !place.owner().is_some_and(|&mut owner| self.is_summary(owner)) {
            return node;
        }
        let written = *self.heap.written_through.entry(place).or_insert_with(|| self.nodes.fresh());
        self.flow(written, node);
        written
    }
}
