//! Sets that only grow, each remembering who has read it since it last did.
//!
//! What other work can read is only *offered* during a round, and committed after it. So all the work of a round sees
//! the same store, in whatever order it is done.

use callscope_semantics::{FrameId, Place, ValueId, Weight, World};
use index_vec::{IndexVec, define_index_type};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::overflow::Overflow;
use super::set_table::{Set, SetTable};

/// Adding to a set copies it. One that is larger than this takes further functions all at once, when it is next read.
const MAX_COPIED: usize = 64;

define_index_type! {
    pub struct Cell = u32;
}

/// A piece of a solver's work, in its own numbering, or a cell that is computed from others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reader(u32);

impl Reader {
    const NOBODY: Self = Self(u32::MAX);
    const FIRST_CELL: u32 = 1 << 31;

    pub fn work(number: u32) -> Self {
        Self(number)
    }

    pub fn derived(cell: Cell) -> Self {
        Self(Self::FIRST_CELL + cell.raw())
    }
}

#[derive(Clone)]
struct Slot {
    set: Set,
    latest_reader: Reader,
    earlier_readers: SmallVec<[Reader; 4]>,
}

impl Slot {
    fn empty() -> Self {
        Self { set: Set::EMPTY, latest_reader: Reader::NOBODY, earlier_readers: SmallVec::new() }
    }
}

/// In a derived cell, when one of its sources has grown.
const STALE: Set = Set::from_raw_unchecked(u32::MAX);

#[derive(Default)]
pub struct Store {
    cells: IndexVec<Cell, Slot>,
    /// For each frame, a row with its variables and then its members.
    rows: IndexVec<FrameId, Option<Cell>>,
    /// By class. Each inherited attribute is found through one of these.
    lineages: IndexVec<ValueId, Option<Cell>>,
    places: FxHashMap<Place, Cell>,
    offers: Vec<(Cell, Set)>,
    /// Functions that a large set holds already, but does not list yet.
    unlisted: FxHashMap<Cell, FxHashSet<ValueId>>,
    /// The work that read a cell that has grown since. The solver empties this.
    pub outdated: Vec<u32>,
}

impl Store {
    /// The first of a row of new cells.
    pub fn reserve(&mut self, count: usize) -> Cell {
        let first = self.cells.next_idx();
        self.cells.raw.resize_with(first.index() + count, Slot::empty);
        first
    }

    #[inline]
    pub fn cell(&mut self, world: &World, place: Place) -> Cell {
        match place {
            Place::Variable(frame, variable) => self.row(world, frame) + variable.index(),
            Place::Member(frame, variable) => {
                self.row(world, frame) + world.scope(frame).variables.len() + variable.index()
            }
            Place::Lineages(class) => {
                self.lineages.resize(self.lineages.len().max(class.index() + 1), None);
                *self.lineages[class].get_or_insert_with(|| self.cells.push(Slot::empty()))
            }
            _ => *self.places.entry(place).or_insert_with(|| self.cells.push(Slot::empty())),
        }
    }

    pub fn report_heap(&mut self, table: &mut SetTable, world: &mut World) {
        let places = self.places.iter().filter(|_| world.policy.reports_members);
        for (place, cell) in Vec::from_iter(places.map(|(&place, &cell)| (place, cell))) {
            let values = self.read(table, world, cell, None);
            world.report_place(place, table.values(values));
        }
    }

    fn row(&mut self, world: &World, frame: FrameId) -> Cell {
        if let Some(&Some(row)) = self.rows.get(frame) {
            return row;
        }
        let row = self.reserve(2 * world.scope(frame).variables.len());
        self.rows.resize(self.rows.len().max(frame.index() + 1), None);
        *self.rows[frame].insert(row)
    }

    #[inline]
    pub fn read(&mut self, table: &mut SetTable, world: &mut World, cell: Cell, reader: Option<Reader>) -> Set {
        if !self.unlisted.is_empty() && table.values(self.cells[cell].set).len() > MAX_COPIED {
            self.catch_up(table, world, cell);
        }
        if let Some(reader) = reader {
            self.watch(cell, reader);
        }
        self.cells[cell].set
    }

    #[inline]
    pub fn watch(&mut self, cell: Cell, reader: Reader) {
        let Slot { latest_reader, earlier_readers: readers, .. } = &mut self.cells[cell];
        let previous = std::mem::replace(latest_reader, reader);
        if previous != reader && previous != Reader::NOBODY {
            // Those who read again and again would pile up, so they are weeded out before the list has to grow.
            if readers.len() == readers.capacity() && readers.len() >= 16 {
                readers.sort();
                readers.dedup();
                readers.reserve(readers.len());
            }
            readers.push(previous);
        }
    }

    #[cold]
    fn catch_up(&mut self, table: &mut SetTable, world: &mut World, cell: Cell) {
        if let Some(functions) = self.unlisted.remove(&cell) {
            let set = &mut self.cells[cell].set;
            *set = table.extend(world, *set, &Vec::from_iter(functions), Overflow::NONE);
        }
    }

    /// For a cell that only the work under way reads.
    pub fn join(&mut self, table: &mut SetTable, world: &mut World, cell: Cell, values: Set) {
        let new = table.union(world, self.cells[cell].set, values);
        self.replace(cell, new);
    }

    fn replace(&mut self, cell: Cell, new: Set) {
        if std::mem::replace(&mut self.cells[cell].set, new) != new {
            self.outdate_readers(cell);
        }
    }

    /// Returns whether the cell will grow by it.
    pub fn offer(&mut self, table: &mut SetTable, world: &mut World, cell: Cell, values: Set) -> bool {
        let known = self.cells[cell].set;
        let is_news = if values == known || table.values(known).len() <= MAX_COPIED {
            table.union(world, known, values) != known
        } else {
            let overflow = table.overflow(known);
            world.spend(table.values(values).len());
            let mut offers = table.values(values).iter().map(|&value| overflow.stand_in(world, value));
            overflow.and(table.overflow(values)) != overflow || offers.any(|value| !self.holds(table, cell, value))
        };
        if is_news {
            self.offers.push((cell, values));
        }
        is_news
    }

    fn holds(&self, table: &SetTable, cell: Cell, value: ValueId) -> bool {
        table.values(self.cells[cell].set).binary_search(&value).is_ok()
            || self.unlisted.get(&cell).is_some_and(|unlisted| unlisted.contains(&value))
    }

    /// Ends a round.
    pub fn commit(&mut self, table: &mut SetTable, world: &mut World) {
        let (mut offers, mut values) = (std::mem::take(&mut self.offers), Vec::new());
        offers.sort_unstable();
        offers.dedup();
        for offers in offers.chunk_by(|a, b| a.0 == b.0) {
            let (cell, first) = offers[0];
            let is_large = table.values(self.cells[cell].set).len() > MAX_COPIED;
            if offers.len() == 1 && !is_large {
                self.join(table, world, cell, first);
                continue;
            }
            values.clear();
            values.extend(offers.iter().flat_map(|&(_, set)| table.values(set).iter().copied()));
            let overflow = offers.iter().fold(Overflow::NONE, |all, &(_, set)| all.and(table.overflow(set)));
            let are_functions = || values.iter().all(|&value| world.weight(value) == Weight::Callable);
            if is_large && overflow == Overflow::NONE && are_functions() {
                self.unlisted.entry(cell).or_default().extend(&values);
                self.outdate_readers(cell);
            } else {
                self.catch_up(table, world, cell);
                let new = table.extend(world, self.cells[cell].set, &values, overflow);
                self.replace(cell, new);
            }
        }
    }

    pub fn outdate_readers(&mut self, cell: Cell) {
        let slot = &mut self.cells[cell];
        if slot.latest_reader == Reader::NOBODY {
            return;
        }
        let latest = std::mem::replace(&mut slot.latest_reader, Reader::NOBODY);
        for Reader(number) in std::mem::take(&mut slot.earlier_readers).into_iter().chain([latest]) {
            match number.checked_sub(Reader::FIRST_CELL).map(Cell::from_raw) {
                Some(derived) => {
                    self.cells[derived].set = STALE;
                    self.outdate_readers(derived);
                }
                None => self.outdated.push(number),
            }
        }
    }

    /// What a derived cell holds, unless one of its sources has grown since it was set.
    pub fn derived(&self, cell: Cell) -> Option<Set> {
        Some(self.cells[cell].set).filter(|&set| set != STALE)
    }

    pub fn set_derived(&mut self, cell: Cell, set: Option<Set>) {
        self.cells[cell].set = set.unwrap_or(STALE);
    }
}
