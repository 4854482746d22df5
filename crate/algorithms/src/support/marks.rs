//! Which values one set holds, as a table. It answers many questions in a row faster than a scan for each.

use callscope_semantics::{ValueId, Var};

/// About as many values are marked in the time of one scan.
const MARKS_FOR_A_SCAN: usize = 8;

#[derive(Default)]
pub struct Marks {
    /// A value is marked if its entry is the current `mark`.
    by_value: Vec<u32>,
    mark: u32,
    /// The set, and how many of its values are marked. The result of one call is sent to many times in a row.
    marked: Option<(Var, usize)>,
}

impl Marks {
    /// Marks the values of a set, if that pays for so many questions. Returns whether it has.
    #[inline]
    pub fn set(&mut self, set: Var, values: &[ValueId], questions: usize) -> bool {
        let known = self.marked.filter(|&(marked, _)| marked == set).map_or(0, |(_, count)| count);
        if questions < 4 || values.len() < MARKS_FOR_A_SCAN || values.len() - known > MARKS_FOR_A_SCAN * questions {
            return false;
        }
        self.mark += u32::from(known == 0);
        for value in &values[known..] {
            if self.by_value.len() <= value.index() {
                self.by_value.resize(value.index() + 1, 0);
            }
            self.by_value[value.index()] = self.mark;
        }
        self.marked = Some((set, values.len()));
        true
    }

    #[inline]
    pub fn has(&self, value: ValueId) -> bool {
        self.by_value.get(value.index()) == Some(&self.mark)
    }

    /// For when a set has lost values.
    pub fn forget(&mut self) {
        self.marked = None;
    }
}
