//! Fields and items, and how a summary's are tied to those of the objects that it stands for.
//!
//! Reading a summary reads its objects, and writing it writes them. An object that is still known exactly somewhere
//! does not see what the others hold.

mod census;
mod mixtures;
mod summaries;

use callscope_ir::Variable;
use callscope_semantics::provenance::Journal;
use callscope_semantics::{FrameId, Limit, Origin, Place, Value, ValueId, Var};
use index_vec::{IndexVec, define_index_type};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use self::census::Census;
use self::mixtures::Mixtures;
use self::summaries::Summaries;
pub use self::summaries::merged_environment;
use super::narrowing::Graph;
use super::record;
use crate::support::lists::{List, Lists};
use crate::support::places::Table;

define_index_type! {
    struct Part = u32;
}

#[derive(Default)]
pub struct Heap {
    census: Census,
    summaries: Summaries,
    mixtures: Mixtures,
    /// The nodes of variables, which are too many to hash: for each frame a row, by name and as members in turns.
    variables: Table,
    row_end: u32,
    rows: IndexVec<FrameId, Option<u32>>,
    /// What is written through a summary. The node for reading it also holds what its objects have of their own.
    written_through: FxHashMap<Place, Var>,
    /// The places of each object that no summary has absorbed yet.
    parts: IndexVec<ValueId, List<Part>>,
    part_lists: Lists<Part>,
    places: IndexVec<Part, Place>,
    merged_frames: FxHashSet<FrameId>,
    /// The new places of classes' summaries, for which a class may declare a type.
    pub places_of_classes: Vec<(Place, Var)>,
}

fn with_owner(mut place: Place, owner: ValueId) -> Place {
    place.owner().into_iter().for_each(|old| *old = owner);
    place
}

/// A flow between a part of an object or closure and the same part of its summary.
pub fn share(graph: &mut Graph, from: Var, to: Var) {
    graph.world.note(record::by_summary);
    graph.flow(from, to);
    graph.world.note(Journal::leave);
}

impl Heap {
    /// The node that reading a place gives.
    #[inline]
    pub fn node(&mut self, graph: &mut Graph, place: Place) -> Var {
        let (node, is_new) = match place {
            Place::Variable(frame, variable) => (self.variable_node(graph, frame, variable, 0), false),
            Place::Member(frame, variable) => (self.variable_node(graph, frame, variable, 1), false),
            _ => graph.nodes.in_heap(place),
        };
        graph.world.note(|journal| journal.name(node, place));
        if is_new {
            self.connect_new(graph, place, node);
        }
        node
    }

    /// The node that writing a place goes to.
    pub fn target(&mut self, graph: &mut Graph, mut place: Place) -> Var {
        let node = self.node(graph, place);
        let is_summary =
            |owner| matches!(graph.world.value(owner), Value::Instance { origin: Origin::Any | Origin::Group(_), .. });
        if !place.owner().is_some_and(|&mut owner| is_summary(owner)) {
            return node;
        }
        *self.written_through.entry(place).or_insert_with(|| {
            let written = graph.nodes.gate();
            graph.world.note(|journal| journal.name(written, place));
            graph.flow(written, node);
            written
        })
    }

    fn variable_node(&mut self, graph: &mut Graph, frame: FrameId, variable: Variable, turn: usize) -> Var {
        let Self { variables, rows, row_end, .. } = self;
        if rows.len() <= frame.index() {
            rows.resize(frame.index() + 1, None);
        }
        let length = || 2 * graph.world.scope(frame).variables.len() as u32;
        let row = *rows[frame].get_or_insert_with(|| std::mem::replace(row_end, *row_end + length()));
        let next = graph.nodes.next();
        let node = *variables.node(row as usize + 2 * variable.index() + turn, next);
        if node == next { graph.nodes.gate() } else { node }
    }

    fn connect_new(&mut self, graph: &mut Graph, mut place: Place, node: Var) {
        let Some(&mut owner) = place.owner() else { return };
        match (self.summaries.of(owner), graph.world.value(owner)) {
            (Some(summary), _) => self.tie(graph, place, summary),
            (_, Value::Instance { origin: Origin::Any, .. }) => {
                graph.world.note(|journal| journal.keep_cause(node));
                self.places_of_classes.push((place, node));
            }
            (_, value) => {
                self.parts.resize(graph.world.value_count(), List::default());
                self.part_lists.push(&mut self.parts[owner], self.places.push(place));
                // A class's summary is also the `self` of methods that nothing calls, which may be any instance.
                if let Value::Instance { class, .. } = value
                    && !graph.world.is_model_class(class)
                {
                    let any_instance = graph.world.instance(class, None);
                    let of_all = self.node(graph, with_owner(place, any_instance));
                    share(graph, node, of_all);
                }
            }
        }
    }

    /// Ends a round: the gates take summaries for what they have no room for, and admit the rest. Returns each value
    /// that a summary has absorbed, with that summary.
    pub fn admit_offers(&mut self, graph: &mut Graph) -> Vec<(ValueId, ValueId)> {
        let limits = [Limit::Allocations, Limit::Groups, Limit::Mixture].map(|limit| graph.world.limit(limit));
        let (gates, mut crowded) = (graph.offered_beyond(limits.into_iter().min().unwrap_or(0)), Vec::new());
        self.census.update(&mut graph.world, &mut self.summaries);
        for (index, &gate) in gates.iter().enumerate() {
            graph.prefetch_among(&gates, index);
            let counted = self.census.of_gate(graph, gate);
            // A mixture takes no object.
            if !self.mixtures.stop(graph, &mut self.census, &counted) {
                crowded.push(counted);
            }
        }
        let absorbed = self.summaries.join(graph, &mut self.census, &mut crowded);
        graph.admit_offers();
        absorbed.iter().for_each(|&(value, summary)| self.tie_all(graph, value, summary));
        absorbed
    }

    /// Ties the places that a value has so far to those of its summary. Later ones are tied as they appear.
    fn tie_all(&mut self, graph: &mut Graph, value: ValueId, summary: ValueId) {
        let parts = self.parts.get_mut(value).map(std::mem::take).unwrap_or_default();
        for position in 0..parts.len() {
            self.tie(graph, self.places[self.part_lists.items(&parts)[position]], summary);
        }
        if let Value::Function(function, parent) = graph.world.value(value) {
            self.merge_environment(graph, parent);
            for &parameter in &graph.world.program.scope(function).signature.with_default {
                let [own, of_all] =
                    [value, summary].map(|closure| self.node(graph, Place::Default(closure, parameter)));
                share(graph, own, of_all);
            }
        }
    }

    fn tie(&mut self, graph: &mut Graph, part: Place, summary: ValueId) {
        let shared = with_owner(part, summary);
        let (own, of_all) = (self.node(graph, part), self.node(graph, shared));
        share(graph, own, of_all);
        let (written, own) = (self.target(graph, shared), self.target(graph, part));
        share(graph, written, own);
    }

    /// Lets the frames without context have the variables that closures over this frame see.
    pub fn merge_environment(&mut self, graph: &mut Graph, frame: FrameId) {
        for own in SmallVec::<[_; 4]>::from_iter(graph.world.enclosing_frames(frame)) {
            let (scope, merged) = (graph.world.scope(own), graph.world.frame_of(graph.world.scope_id(own)));
            if own == merged || !self.merged_frames.insert(own) {
                break;
            }
            for (variable, info) in scope.variables.iter_enumerated() {
                if info.is_captured || info.is_assigned_by_nested {
                    let [own, of_all] = [own, merged].map(|frame| self.node(graph, Place::Variable(frame, variable)));
                    share(graph, own, of_all);
                    if info.is_assigned_by_nested {
                        share(graph, of_all, own);
                    }
                }
            }
        }
    }
}
