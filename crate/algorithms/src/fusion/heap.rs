//! Fields and items, and how a summary's are tied to those of the objects that it stands for.
//!
//! Reading a summary reads its objects, and writing it writes them. An object that is still known exactly somewhere
//! does not see what the others hold.

use callscope_ir::Variable;
use callscope_semantics::{FrameId, Place, Solver, Value, ValueId, Var};
use index_vec::{IndexVec, define_index_type};
use rustc_hash::FxHashMap;

use super::record;
use super::solver::Fusion;
use crate::support::lists::{List, Lists};

define_index_type! {
    struct Part = u32;
}

#[derive(Default)]
pub struct Heap {
    /// The nodes of variables, which are too many to hash: for each frame a row, by name and as members in turns.
    variables: Vec<Option<Var>>,
    rows: IndexVec<FrameId, Option<u32>>,
    /// What is written through a summary. The node for reading it also holds what its objects have of their own.
    written_through: FxHashMap<Place, Var>,
    /// The places of each object that no summary has absorbed yet.
    parts: FxHashMap<ValueId, List<Part>>,
    part_lists: Lists<Part>,
    places: IndexVec<Part, Place>,
}

fn with_owner(mut place: Place, owner: ValueId) -> Place {
    place.owner().into_iter().for_each(|old| *old = owner);
    place
}

impl Fusion<'_> {
    /// Ties the places that an object has so far to those of its summary. Later ones are tied as they appear.
    pub(super) fn tie_parts(&mut self, object: ValueId, summary: ValueId) {
        let parts = self.heap.parts.remove(&object).unwrap_or_default();
        for position in 0..parts.len() {
            self.tie(self.heap.places[self.heap.part_lists.items(&parts)[position]], summary);
        }
    }

    fn tie(&mut self, part: Place, summary: ValueId) {
        let shared = with_owner(part, summary);
        let (own, of_all) = (self.heap_node(part), self.heap_node(shared));
        self.share(own, of_all);
        let (written, own) = (self.heap_target(shared), self.heap_target(part));
        self.share(written, own);
    }

    /// A flow between a part of an object or closure and the same part of its summary.
    pub(super) fn share(&mut self, from: Var, to: Var) {
        self.noting(record::by_summary, |this| this.flow(from, to));
    }

    /// The node that reading a place gives.
    #[inline]
    pub(super) fn heap_node(&mut self, place: Place) -> Var {
        let node = match place {
            Place::Variable(frame, variable) => self.variable_node(frame, variable, 0),
            Place::Member(frame, variable) => self.variable_node(frame, variable, 1),
            _ => {
                let (node, is_new) = self.nodes.in_heap(place);
                if is_new {
                    self.world.note(|journal| journal.name(node, place));
                    self.connect_new(place, node);
                }
                return node;
            }
        };
        self.world.note(|journal| journal.name(node, place));
        node
    }

    fn variable_node(&mut self, frame: FrameId, variable: Variable, turn: usize) -> Var {
        let Heap { variables, rows, .. } = &mut self.heap;
        if rows.len() <= frame.index() {
            rows.resize(frame.index() + 1, None);
        }
        let row = *rows[frame].get_or_insert_with(|| {
            let start = variables.len();
            variables.resize(start + 2 * self.world.scope(frame).variables.len(), None);
            start as u32
        });
        *variables[row as usize + 2 * variable.index() + turn].get_or_insert_with(|| self.nodes.fresh())
    }

    fn connect_new(&mut self, mut place: Place, node: Var) {
        let Some(&mut owner) = place.owner() else { return };
        match (self.summaries.of(owner), self.world.value(owner)) {
            (Some(summary), _) => self.tie(place, summary),
            (_, Value::Instance { origin: None, .. }) => self.expect_declared_field(place, node),
            (_, value) => {
                let Heap { parts, part_lists, places, .. } = &mut self.heap;
                part_lists.push(parts.entry(owner).or_default(), places.push(place));
                // A class's summary is also the `self` of methods that nothing calls, which may be any instance.
                if let Value::Instance { class, .. } = value
                    && !self.world.is_model_class(class)
                {
                    let any_instance = self.world.instance(class, None);
                    let of_all = self.heap_node(with_owner(place, any_instance));
                    self.share(node, of_all);
                }
            }
        }
    }

    /// The node that writing a place goes to.
    pub(super) fn heap_target(&mut self, mut place: Place) -> Var {
        let node = self.heap_node(place);
        if !place.owner().is_some_and(|&mut owner| self.is_summary(owner)) {
            return node;
        }
        let written = *self.heap.written_through.entry(place).or_insert_with(|| self.nodes.fresh());
        self.world.note(|journal| journal.name(written, place));
        self.flow(written, node);
        written
    }
}
