//! Not in the paper: when a function is analysed again, only the instructions whose input has changed are evaluated.
//! The others repeat what they did the last time.

use std::rc::Rc;

use callscope_semantics::Place;
use index_vec::IndexVec;
use indexmap::IndexSet;
use prefetch_index::prefetch_index;
use rustc_hash::FxBuildHasher;

use super::Analysis;
use super::intra::{Activation, Local};
use super::type_graph::{Relation, Relations};
use crate::support::contexts::ContextId;
use crate::support::prefetch_body;
use crate::support::set_table::Set;
use crate::support::store::{Cell, Reader};

/// An instruction that reads more of its own variables and temps than this is always evaluated.
const MAX_READS: usize = 3;

/// The last evaluation of one instruction in one context.
#[derive(Clone, Copy, Default)]
pub struct Record {
    /// False once something that it read from the store has grown.
    is_valid: bool,
    pub has_called: bool,
    /// Whether it looked at the relations of the type graph.
    pub has_seen_relations: bool,
    read_count: u8,
    reads: [u16; MAX_READS],
    types_read: [Set; MAX_READS],
    has_written: bool,
    written: u16,
    types_written: Set,
    /// These two are numbers from [`Records::number`].
    relations: u32,
    change: u32,
}

impl Record {
    /// The evaluation depends on more than a record holds.
    pub fn spoil(&mut self) {
        self.is_valid = false;
    }

    pub fn note_read(&mut self, local: Local, types: Set) {
        let count = usize::from(self.read_count);
        let Ok(local) = u16::try_from(local.0) else { return self.spoil() };
        if self.reads[..count].contains(&local) {
            return;
        }
        if count == MAX_READS {
            return self.spoil();
        }
        (self.reads[count], self.types_read[count]) = (local, types);
        self.read_count += 1;
    }

    pub fn note_write(&mut self, local: Local, types: Set) {
        match u16::try_from(local.0) {
            Ok(local) if !self.has_written => {
                (self.has_written, self.written, self.types_written) = (true, local, types)
            }
            _ => self.spoil(),
        }
    }

    fn reads_the_same_in(&self, activation: &Activation) -> bool {
        (0..usize::from(self.read_count))
            .all(|index| activation.get(Local(self.reads[index].into())) == self.types_read[index])
    }
}

#[derive(Default)]
pub struct Records {
    /// One for each instruction.
    rows: IndexVec<ContextId, Box<[Record]>>,
    /// The store knows its readers by one numbering of all records. This is where each row starts in it.
    starts: IndexVec<ContextId, u32>,
    count: u32,
    /// Of the instruction being evaluated.
    pub current: Record,
    relations: IndexSet<Rc<Relations>, FxBuildHasher>,
    /// Holding on to these keeps them from being changed in place.
    latest: Option<(Rc<Relations>, u32)>,
}

impl Records {
    /// Call for each new context.
    pub fn add_row(&mut self, instructions: usize) {
        self.rows.push(vec![Record::default(); instructions].into());
        self.starts.push(self.count);
        self.count += instructions as u32;
    }

    /// The next instruction of a function, as the store knows it.
    pub fn reader(&self, activation: &Activation) -> Reader {
        Reader::work(self.starts[activation.context] + activation.instruction)
    }

    /// Takes a reader's number from the store, and gives its context.
    pub fn invalidate(&mut self, reader: u32) -> ContextId {
        let context = ContextId::new(self.starts.raw.partition_point(|&start| start <= reader) - 1);
        self.rows[context][(reader - self.starts[context]) as usize].spoil();
        context
    }

    /// The same number for equal relations, and zero for none.
    pub fn number(&mut self, relations: &Rc<Relations>) -> u32 {
        match &self.latest {
            _ if relations.all.is_empty() => 0,
            Some((latest, number)) if Rc::ptr_eq(latest, relations) => *number,
            _ => {
                let number = self.relations.insert_full(relations.clone()).0 as u32 + 1;
                self.latest.insert((relations.clone(), number)).1
            }
        }
    }

    fn number_of_change(&mut self, change: &Relations) -> u32 {
        let known = self.relations.get_index_of(change);
        known.unwrap_or_else(|| self.relations.insert_full(Rc::new(change.clone())).0) as u32 + 1
    }
}

impl Analysis<'_> {
    /// Asks the processor for what the turns after the first will need.
    #[inline]
    pub(super) fn prefetch(&self, turns: &[ContextId]) {
        if let Some(later) = turns.get(4) {
            prefetch_index(&self.summaries.raw, later.index());
            prefetch_index(&self.records.rows.raw, later.index());
        }
        if let Some(&next) = turns.get(2) {
            let summary = &self.summaries[next];
            let instruction = summary.paused.as_ref().map_or(0, |paused| paused.instruction);
            prefetch_body(&self.world, summary.frame, instruction);
            (0..3).for_each(|later| prefetch_index(&self.records.rows[next], instruction as usize + 2 * later));
        }
    }
}

/// The reads of the transfer rules, each of which a record must know of.
impl Analysis<'_> {
    pub(super) fn local(&mut self, local: Local) -> Option<Set> {
        let types = self.active.as_ref()?.get(local);
        self.records.current.note_read(local, types);
        Some(types)
    }

    pub(super) fn relation(&mut self, field: Cell) -> Option<Relation> {
        self.records.current.has_seen_relations = true;
        self.active.as_ref()?.graph.relations.get(field)
    }

    pub(super) fn read_program_wide(&mut self, place: Place, cell: Cell) -> Set {
        let reader = self.memo.reader_of(place, self.reader());
        self.program_wide.read(&mut self.scratch.table, &mut self.world, cell, reader)
    }
}

impl Analysis<'_> {
    /// Repeats the last evaluation of the next instruction, if that still holds. Otherwise starts a new record.
    pub(super) fn replay(&mut self) -> bool {
        let (records, Some(activation)) = (&mut self.records, self.active.as_mut()) else { return false };
        let record = records.rows[activation.context][activation.instruction as usize];
        if !record.is_valid
            || !record.reads_the_same_in(activation)
            || (record.has_seen_relations && record.relations != records.number(&activation.graph.relations))
        {
            // A recorded run evaluates everything, as the paper does.
            let is_valid = self.world.policy.takes_shortcuts && !self.world.is_recording();
            records.current = Record { is_valid, ..Record::default() };
            return false;
        }
        self.world.spend(1);
        if record.has_called {
            self.publish_reassigned(false);
        }
        let Some(activation) = self.active.as_mut() else { return false };
        if record.has_written {
            let local = Local(record.written.into());
            activation.write(&mut self.scratch.table, &mut self.world, local, record.types_written);
        }
        if let Some(index) = record.change.checked_sub(1) {
            let change = &self.records.relations[index as usize];
            Rc::make_mut(&mut activation.graph.relations).update(&mut self.scratch.table, &mut self.world, change);
        }
        activation.instruction += 1;
        true
    }

    /// Call after an evaluation, and before its change is applied.
    pub(super) fn keep_record(&mut self) {
        let (records, Some(activation)) = (&mut self.records, self.active.as_ref()) else { return };
        if records.current.is_valid {
            if records.current.has_seen_relations {
                records.current.relations = records.number(&activation.graph.relations);
            }
            if let Some(change) = self.evaluation.change.as_ref().filter(|change| !change.is_nothing()) {
                records.current.change = records.number_of_change(change);
            }
        }
        records.rows[activation.context][activation.instruction as usize] = records.current;
    }
}
