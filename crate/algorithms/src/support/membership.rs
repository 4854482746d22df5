//! Whether a set holds a value. A set is only a list, so a large one that is asked often gets a table.
//!
//! Most questions come in a row for one set, whose values are then *marked* in a table of all values. A very large set
//! that is asked now and then gets an *index* of its own. Both catch up with the list when they are next needed.

use callscope_semantics::{ValueId, Var};
use rustc_hash::{FxHashMap, FxHashSet};

use super::lists::scan;

/// Up to this many values, nothing beats a scan.
const FEW: usize = 16;
/// Up to this many, a scan beats an index.
const MAX_SCANNED: usize = 256;
/// Marking a set takes as long as this many scans of it...
const SCANS_FOR_MARKS: u32 = 3;
/// ...and indexing it as this many.
const SCANS_FOR_AN_INDEX: u32 = 24;
/// About as many values are marked in the time of one question.
const MARKS_FOR_A_QUESTION: usize = 8;

#[derive(Default)]
struct Index {
    scans: u32,
    /// The first values of the list.
    values: FxHashSet<ValueId>,
}

#[derive(Default)]
pub struct Membership {
    /// A value is marked if its entry is the current `mark`.
    by_value: Vec<u32>,
    mark: u32,
    /// The set, and how many of its values are marked.
    marked: Option<(Var, usize)>,
    /// The set that was scanned last, and how many times in a row.
    scanned: Option<(Var, u32)>,
    indexes: FxHashMap<Var, Index>,
}

impl Membership {
    #[inline(always)]
    pub fn contains(&mut self, set: Var, values: &[ValueId], value: ValueId) -> bool {
        if values.len() <= FEW { scan(values, value) } else { self.is_in_large(set, values, value) }
    }

    #[inline(never)]
    fn is_in_large(&mut self, set: Var, values: &[ValueId], value: ValueId) -> bool {
        if self.marked.is_none_or(|(marked, _)| marked != set) {
            if values.len() > MAX_SCANNED {
                return self.is_in_index(set, values, value);
            }
            let scans = self.scanned.filter(|&(scanned, _)| scanned == set).map_or(0, |(_, scans)| scans);
            self.scanned = Some((set, scans + 1));
            if scans < SCANS_FOR_MARKS {
                return scan(values, value);
            }
            self.scanned = None;
        }
        self.mark_all(set, values);
        self.is_marked(value)
    }

    #[inline(never)]
    fn is_in_index(&mut self, set: Var, values: &[ValueId], value: ValueId) -> bool {
        let index = self.indexes.entry(set).or_default();
        if index.scans < SCANS_FOR_AN_INDEX {
            index.scans += 1;
            return scan(values, value);
        }
        index.values.extend(&values[index.values.len()..]);
        index.values.contains(&value)
    }

    fn marked_of(&self, set: Var) -> usize {
        self.marked.filter(|&(marked, _)| marked == set).map_or(0, |(_, count)| count)
    }

    /// Marks the values of a set, if that pays for so many questions. Returns whether it has.
    #[inline]
    pub fn mark(&mut self, set: Var, values: &[ValueId], questions: usize) -> bool {
        let pays = questions >= 4 && values.len() - self.marked_of(set) <= MARKS_FOR_A_QUESTION * questions;
        if pays {
            self.mark_all(set, values);
        }
        pays
    }

    #[inline]
    fn mark_all(&mut self, set: Var, values: &[ValueId]) {
        let known = self.marked_of(set);
        self.mark += u32::from(known == 0);
        let (mark, mut by_value) = (self.mark, &mut self.by_value[..]);
        for value in &values[known..] {
            if by_value.len() <= value.index() {
                self.by_value.resize(value.index() + 1, 0);
                by_value = &mut self.by_value;
            }
            by_value[value.index()] = mark;
        }
        self.marked = Some((set, values.len()));
    }

    #[inline]
    pub fn is_marked(&self, value: ValueId) -> bool {
        self.by_value.get(value.index()) == Some(&self.mark)
    }

    /// Call before a set gives up all but its first values.
    pub fn truncate(&mut self, set: Var, values: &[ValueId], kept: usize) {
        self.marked.take_if(|&mut (marked, count)| marked == set && count > kept);
        if let Some(Index { values: indexed, .. }) = self.indexes.get_mut(&set) {
            values[..indexed.len()].iter().skip(kept).for_each(|value| _ = indexed.remove(value));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_table_answers_as_the_list_does() {
        let (mut membership, mut sets) = (Membership::default(), [const { Vec::new() }; 3]);
        for step in 0..30_000_usize {
            // Some sets are asked many times in a row, and some in turns.
            let turn = if step % 1000 < 500 { step / 50 % 3 } else { step % 3 };
            let (set, values, value) = (Var::new(turn), &mut sets[turn], ValueId::new(step * step % 1201));
            assert_eq!(membership.contains(set, values, value), values.contains(&value), "step {step}");
            if !values.contains(&value) {
                values.push(value);
            }
            if step % 997 == 0 {
                let kept = values.len() * 3 / 4;
                membership.truncate(set, values, kept);
                values.truncate(kept);
            }
        }
        assert!(membership.indexes.values().any(|index| !index.values.is_empty()));
    }
}
