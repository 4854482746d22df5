//! Millions of short lists that only grow, kept in one vector.
//!
//! A list is eight bytes and holds a single item itself. A longer one has a block whose size is a power of two, and
//! moves to a larger block when that is full.

use index_vec::Idx;
use prefetch_index::prefetch_index;

#[derive(Clone, Copy)]
pub struct List<T> {
    /// The only item, or else where the block starts.
    head: T,
    length: u32,
}

impl<T: Idx> Default for List<T> {
    fn default() -> Self {
        Self { head: T::from_usize(0), length: 0 }
    }
}

impl<T> List<T> {
    pub fn len(&self) -> usize {
        self.length as usize
    }

    /// Where its block starts, if it has one.
    pub fn block(self) -> Option<T> {
        (self.length > 1).then_some(self.head)
    }
}

pub struct Lists<T> {
    slots: Vec<T>,
    /// The blocks that lists have left, by the logarithm of their size.
    vacant: [Vec<T>; 32],
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), vacant: Default::default() }
    }
}

impl<T: Idx> Lists<T> {
    pub fn with_room(slots: usize) -> Self {
        Self { slots: Vec::with_capacity(slots), ..Self::default() }
    }
    #[inline]
    pub fn items<'a>(&'a self, list: &'a List<T>) -> &'a [T] {
        match list.len() {
            0 => &[],
            1 => std::slice::from_ref(&list.head),
            length => &self.slots[list.head.index()..list.head.index() + length],
        }
    }

    #[inline]
    pub fn prefetch(&self, list: &List<T>) {
        prefetch_index(&self.slots, list.block().map_or(0, T::index));
    }

    #[inline]
    pub fn starts_with(&self, list: &List<T>, start: &List<T>) -> bool {
        let shares_block = (2..=list.len()).contains(&start.len()) && start.head == list.head;
        start.len() == 0 || shares_block || self.items(list).starts_with(self.items(start))
    }

    #[inline(always)]
    pub fn push(&mut self, list: &mut List<T>, item: T) {
        self.push_shared(list, item, false);
    }

    /// While a list is shared, copies of the [`List`] read the start of its block. Returns whether it still is.
    #[inline(always)]
    pub fn push_shared(&mut self, list: &mut List<T>, item: T, is_shared: bool) -> bool {
        let length = list.len();
        list.length += 1;
        if length == 0 {
            list.head = item;
            return false;
        }
        let is_full = length & (length - 1) == 0;
        if is_full {
            list.head = self.move_out(list.head, length, is_shared);
        }
        self.slots[list.head.index() + length] = item;
        is_shared && !is_full
    }

    /// The first items of a list, which share its block.
    #[inline]
    pub fn start(&self, list: &List<T>, length: usize) -> List<T> {
        List { head: if length == 1 { self.items(list)[0] } else { list.head }, length: length as u32 }
    }

    /// Gives a copy of a [`List`] a block of its own, so that it may grow too.
    pub fn copy(&mut self, list: &mut List<T>) {
        if list.len() > 1 {
            list.head = self.new_block(list.head, list.len(), list.len().next_power_of_two());
        }
    }

    /// Copies a full list to a larger block, and returns where that starts.
    #[inline(never)]
    fn move_out(&mut self, head: T, length: usize, is_shared: bool) -> T {
        if length > 1 && !is_shared {
            self.vacant[length.ilog2() as usize].push(head);
        }
        self.new_block(head, length, 2 * length)
    }

    #[inline]
    fn new_block(&mut self, head: T, length: usize, size: usize) -> T {
        let start = self.vacant[size.ilog2() as usize].pop().unwrap_or_else(|| {
            self.slots.resize(self.slots.len() + size, head);
            T::from_usize(self.slots.len() - size)
        });
        if length == 1 {
            self.slots[start.index()] = head;
        } else {
            self.slots.copy_within(head.index()..head.index() + length, start.index());
        }
        start
    }
}

/// Like `contains`, without a branch for each item, so that it compiles to vector instructions.
#[inline(always)]
pub fn scan<T: Copy + Eq>(items: &[T], sought: T) -> bool {
    fn has<T: Copy + Eq, const N: usize>(chunk: &[T; N], sought: T) -> bool {
        chunk.iter().fold(false, |has, &item| has | (item == sought))
    }
    // The chunks may overlap.
    match (items.last_chunk::<8>(), items.first_chunk::<4>().zip(items.last_chunk::<4>()), items) {
        (Some(last), ..) => has(last, sought) || items.as_chunks::<8>().0.iter().any(|chunk| has(chunk, sought)),
        (_, Some((first, last)), _) => has(first, sought) | has(last, sought),
        (.., []) => false,
        (.., [first, ..]) => has(&[*first, items[items.len() / 2], items[items.len() - 1]], sought),
    }
}

#[cfg(test)]
mod tests {
    use callscope_semantics::Var;

    use super::*;

    #[test]
    fn lists_that_grow_in_turns_keep_their_items() {
        let (mut all, mut lists, mut expected) = (Lists::default(), [List::default(); 7], [const { Vec::new() }; 7]);
        for step in 0..500 {
            let (turn, item) = (step * step % 13 % 7, Var::new(step));
            all.push(&mut lists[turn], item);
            expected[turn].push(item);
            assert!(lists.iter().zip(&expected).all(|(list, expected)| all.items(list) == expected));
            assert!(scan(&expected[turn], expected[turn][0]) && !scan(&expected[turn], item + 1));
        }
    }

    #[test]
    fn a_copy_and_its_original_grow_apart() {
        for length in 0..10 {
            let (mut all, mut original) = (Lists::default(), List::default());
            let mut expected: Vec<_> = (0..length).map(Var::new).collect();
            expected.iter().for_each(|&item| all.push(&mut original, item));
            let mut copy = original;
            (0..20).fold(true, |is_shared, _| all.push_shared(&mut original, Var::new(77), is_shared));
            let mut other = List::default();
            (0..20).for_each(|_| all.push(&mut other, Var::new(88)));
            all.copy(&mut copy);
            all.push(&mut copy, Var::new(99));
            assert_eq!(all.items(&original)[length], Var::new(77));
            expected.push(Var::new(99));
            assert_eq!(all.items(&copy), expected);
        }
    }
}
