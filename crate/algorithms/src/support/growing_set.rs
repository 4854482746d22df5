//! A set that remembers the order of arrival, so "what is new since I last looked" is one index.

use std::hash::Hash;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

/// Up to this size, scanning beats hashing.
const SMALL: usize = 24;

pub struct GrowingSet<T> {
    members: SmallVec<[T; 4]>,
    /// Boxed, since most sets are small and there are millions of them.
    index: Option<Box<FxHashSet<T>>>,
}

impl<T> Default for GrowingSet<T> {
    fn default() -> Self {
        Self { members: SmallVec::new(), index: None }
    }
}

impl<T: Copy + Eq + Hash> GrowingSet<T> {
    pub fn contains(&self, member: T) -> bool {
        self.index.as_ref().map_or_else(|| self.members.contains(&member), |index| index.contains(&member))
    }

    /// Returns whether the member is new.
    pub fn insert(&mut self, member: T) -> bool {
        let is_new = self.index.as_mut().map_or_else(|| !self.members.contains(&member), |index| index.insert(member));
        if is_new {
            self.members.push(member);
            if self.index.is_none() && self.members.len() > SMALL {
                self.index = Some(Box::new(self.members.iter().copied().collect()));
            }
        }
        is_new
    }
}

impl<T> std::ops::Deref for GrowingSet<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.members
    }
}
