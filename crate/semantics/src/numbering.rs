//! Finding the number of an item in a vector, without a second copy of the item.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

/// Each number is kept with its item's hash, so that the table grows without reading any item.
#[derive(Default)]
pub struct Numbering(HashTable<(u32, u32)>);

impl Numbering {
    /// The position of an item that was numbered before. Otherwise it gets the next one, and the caller must push it.
    #[inline]
    pub fn find_or_add<T: Hash + Eq>(&mut self, items: &[T], item: &T) -> Option<usize> {
        let hash = FxBuildHasher.hash_one(item) as u32;
        let is_it = |&(other, number): &(u32, u32)| other == hash && items[number as usize] == *item;
        match self.0.entry(widen(hash), is_it, |&(hash, _)| widen(hash)) {
            Entry::Occupied(known) => Some(known.get().1 as usize),
            Entry::Vacant(free) => {
                free.insert((hash, items.len() as u32));
                None
            }
        }
    }
}

/// The table looks at both ends of a hash.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
