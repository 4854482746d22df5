//! Stable sorting, compiled once.
//!
//! `sort_by` is compiled again for each comparison, which adds about 2 KB to the site's download. These methods sort
//! positions behind a pointer instead, so they suit all code but a solver's inner loops.

use std::cmp::Ordering;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        for (position, source) in swaps(self.len(), &mut |a, b| compare(&self[a], &self[b])).into_iter().enumerate() {
            self.swap(position, source);
        }
    }
}

/// For each position in turn, the one to swap it with.
#[inline(never)]
fn swaps(length: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..length);
    sources.sort_by(|&a, &b| compare(a, b));
    for position in 0..length {
        // An earlier swap has moved that item on.
        while sources[position] < position {
            sources[position] = sources[sources[position]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_orders_as_a_stable_sort_does() {
        for length in 0..200_usize {
            let mut items = Vec::from_iter((0..length).map(|index| ((index * index * 31 + length) % 17, index)));
            let mut expected = items.clone();
            expected.sort_by_key(|&(key, _)| key);
            items.order_by_key(|&(key, _)| key);
            assert_eq!(items, expected);
        }
    }
}
