//! Sets that only grow, each remembering who has read it since it last did.

use callscope_semantics::{Place, World};
use index_vec::{IndexVec, define_index_type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::set_table::{Set, SetTable};

define_index_type! {
    pub struct Cell = u32;
}

pub struct Store<Reader> {
    cells: IndexVec<Cell, (Set, SmallVec<[Reader; 2]>)>,
    places: FxHashMap<Place, Cell>,
    /// Those who read a cell that has grown since. The solver empties this.
    pub outdated: Vec<Reader>,
}

impl<Reader: Copy + Ord> Store<Reader> {
    pub fn new() -> Self {
        Self { cells: IndexVec::new(), places: FxHashMap::default(), outdated: Vec::new() }
    }

    /// The first of a row of new cells.
    pub fn reserve(&mut self, count: usize) -> Cell {
        let first = self.cells.next_idx();
        self.cells.resize(first.index() + count, (Set::EMPTY, SmallVec::new()));
        first
    }

    pub fn cell(&mut self, place: Place) -> Cell {
        *self.places.entry(place).or_insert_with(|| self.cells.push((Set::EMPTY, SmallVec::new())))
    }

    pub fn read(&mut self, cell: Cell, reader: Option<Reader>) -> Set {
        let (set, readers) = &mut self.cells[cell];
        if let Some(reader) = reader.filter(|reader| readers.last() != Some(reader)) {
            // Those who read again and again would pile up, so they are weeded out before the list has to grow.
            if readers.len() == readers.capacity() {
                readers.sort_unstable();
                readers.dedup();
                readers.reserve(readers.len());
            }
            readers.push(reader);
        }
        *set
    }

    pub fn join(&mut self, table: &mut SetTable, world: &mut World, cell: Cell, values: Set) {
        let old = self.cells[cell].0;
        let new = table.union(world, old, values);
        if new != old {
            self.cells[cell].0 = new;
            self.outdate_readers(cell);
        }
    }

    pub fn outdate_readers(&mut self, cell: Cell) {
        self.outdated.extend(self.cells[cell].1.drain(..));
    }
}
