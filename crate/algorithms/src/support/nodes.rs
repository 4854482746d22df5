//! The nodes of a whole-program graph: one for each place, whatever the flow or the caller.

use std::ops::{Index, IndexMut};

use callscope_semantics::{FrameId, Place, Shared, ValueId, Var, World};
use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::growing_set::GrowingSet;
use super::widening::Load;

#[derive(Default)]
pub struct Node {
    pub values: GrowingSet<ValueId>,
    /// The nodes that hold whatever this one holds.
    pub successors: GrowingSet<Var>,
    /// The solver's numbers for the rules that watch this node.
    pub rules: SmallVec<[u32; 4]>,
    /// How many of the values have been passed on.
    pub passed_on: u32,
    load: Load,
}

impl Node {
    /// The number of objects and functions that it holds.
    pub fn crowd(&self) -> u32 {
        self.load.crowd()
    }

    /// From now on it takes no objects or functions.
    pub fn close(&mut self) {
        self.load.close();
    }

    pub fn refuses(&self, world: &World, value: ValueId) -> bool {
        self.load.refuses(world, value)
    }
}

#[derive(Default)]
pub struct Nodes {
    all: IndexVec<Var, Node>,
    /// A frame's nodes lie in a row from here: its return value, its variables, its temps.
    frames: IndexVec<FrameId, Option<Var>>,
    heap: FxHashMap<Place, Var>,
    shared: FxHashMap<Shared, Var>,
}

impl Nodes {
    pub fn fresh(&mut self) -> Var {
        self.all.push(Node::default())
    }

    pub fn shared(&mut self, work: Shared) -> (Var, bool) {
        let next = self.all.next_idx();
        let node = *self.shared.entry(work).or_insert_with(|| self.all.push(Node::default()));
        (node, node == next)
    }

    pub fn of(&mut self, world: &World, place: Place) -> Var {
        match place {
            Place::Return(frame) => self.of_frame(world, frame),
            Place::Variable(frame, variable) | Place::Member(frame, variable) => {
                self.of_frame(world, frame) + 1 + variable.index()
            }
            Place::Temp(frame, temp) => {
                self.of_frame(world, frame) + 1 + world.scope(frame).variables.len() + temp.index()
            }
            _ => *self.heap.entry(place).or_insert_with(|| self.all.push(Node::default())),
        }
    }

    fn of_frame(&mut self, world: &World, frame: FrameId) -> Var {
        if self.frames.len() <= frame.index() {
            self.frames.resize(frame.index() + 1, None);
        }
        *self.frames[frame].get_or_insert_with(|| {
            let (first, scope) = (self.all.next_idx(), world.scope(frame));
            self.all
                .raw
                .resize_with(first.index() + 1 + scope.variables.len() + scope.temp_count as usize, Node::default);
            first
        })
    }

    /// Returns whether the node grew.
    pub fn insert(&mut self, world: &mut World, value: ValueId, node: Var) -> bool {
        let node = &mut self.all[node];
        world.spend(1);
        if node.load.refuses(world, value) || node.values.contains(value) {
            return false;
        }
        node.values.insert(node.load.admit(world, value))
    }

    pub fn report_bindings(&self, world: &mut World) {
        for (frame, first) in self.frames.iter_enumerated().filter_map(|(frame, first)| Some((frame, (*first)?))) {
            world.report_return(frame, &self.all[first].values);
            for variable in world.scope(frame).variables.indices() {
                world.report_binding(world.scope_id(frame), variable, &self.all[first + 1 + variable.index()].values);
            }
        }
    }
}

impl Index<Var> for Nodes {
    type Output = Node;

    fn index(&self, node: Var) -> &Node {
        &self.all[node]
    }
}

impl IndexMut<Var> for Nodes {
    fn index_mut(&mut self, node: Var) -> &mut Node {
        &mut self.all[node]
    }
}

/// The frames whose instructions a flow-insensitive solver has yet to read. Each is read once.
#[derive(Default)]
pub struct Unread {
    seen: GrowingSet<FrameId>,
    taken: usize,
}

impl Unread {
    pub fn offer(&mut self, frame: FrameId) {
        self.seen.insert(frame);
    }

    pub fn take(&mut self) -> Option<FrameId> {
        let frame = *self.seen.get(self.taken)?;
        self.taken += 1;
        Some(frame)
    }
}
