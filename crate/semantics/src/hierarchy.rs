//! Method resolution orders, by C3.
//!
//! Bases are values, so a class may turn out to have several. Each choice of bases gives one more lineage, and no
//! lineage is ever taken back: what was looked up in it stays true.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Limit, Value, ValueId, World};

/// More choices of bases for one class than this are dropped, with a note.
pub(crate) const MAX_LINEAGES: usize = 64;

#[derive(Default)]
pub(crate) struct Hierarchy {
    classes: FxHashMap<ValueId, Choices>,
    lineages: FxHashMap<ValueId, SmallVec<[ValueId; 1]>>,
}

struct Choices {
    /// For each base, the lineages that it may have, or `MISSING` for `object`. A metaclass, if named, comes last.
    positions: Vec<Vec<ValueId>>,
    lineages: usize,
}

/// One of the things in the parentheses of a `class` statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BaseSlot {
    pub class: ValueId,
    pub position: u8,
    pub count: u8,
    pub has_metaclass: bool,
}

impl BaseSlot {
    pub fn is_metaclass(self) -> bool {
        self.has_metaclass && self.position + 1 == self.count
    }
}

impl World<'_> {
    /// Records one more choice for a slot, and returns the lineages that it completes.
    pub(crate) fn inherit(&mut self, slot: BaseSlot, choice: ValueId) -> Vec<ValueId> {
        let new = || Choices { positions: vec![Vec::new(); slot.count.into()], lineages: 0 };
        let position = usize::from(slot.position);
        if self.hierarchy.classes.entry(slot.class).or_insert_with(new).positions[position].contains(&choice) {
            return Vec::new();
        }
        // Without flow, `class A(A)` seems to extend itself. Only a class that has a lineage can be in one.
        let has_lineage = self.hierarchy.classes[&slot.class].lineages > 0;
        if has_lineage && self.ancestors(choice).any(|ancestor| ancestor == slot.class) {
            return Vec::new();
        }
        let choices = self.hierarchy.classes.entry(slot.class).or_insert_with(new);
        if choices.lineages == MAX_LINEAGES {
            self.lose(Limit::Lineages, MAX_LINEAGES as u64);
            return Vec::new();
        }
        choices.positions[position].push(choice);

        let mut combinations = vec![Vec::new()];
        for (index, options) in choices.positions.iter().enumerate() {
            let options = if index == position { &[choice][..] } else { options };
            let longer =
                combinations.iter().flat_map(|start| options.iter().map(|&next| [&start[..], &[next]].concat()));
            combinations = longer.take(MAX_LINEAGES + 1).collect();
        }
        let is_truncated = choices.lineages + combinations.len() > MAX_LINEAGES;
        combinations.truncate(MAX_LINEAGES - choices.lineages);
        choices.lineages += combinations.len();
        if is_truncated {
            self.lose(Limit::Lineages, MAX_LINEAGES as u64);
        }
        let linearise = |mut bases: Vec<ValueId>| {
            let metaclass = if slot.has_metaclass { bases.pop() } else { None };
            bases.retain(|&base| base != ValueId::MISSING);
            self.linearise(slot.class, &bases, metaclass.filter(|&metaclass| metaclass != ValueId::MISSING))
        };
        combinations.into_iter().map(linearise).collect()
    }

    /// The lineage of a class whose bases have the given lineages.
    pub(crate) fn linearise(&mut self, class: ValueId, bases: &[ValueId], metaclass: Option<ValueId>) -> ValueId {
        let metaclass = metaclass.or_else(|| bases.iter().find_map(|&base| self.metaclass(base)));
        let rest = match bases {
            [] => None,
            [only] => Some(*only),
            _ => {
                let orders = bases.iter().map(|&base| self.ancestors(base).collect()).collect();
                let link = |rest, class| Some(self.intern(Value::Lineage { class, rest, metaclass: None }));
                merge_orders(orders).into_iter().rev().fold(None, link)
            }
        };
        let lineage = self.intern(Value::Lineage { class, rest, metaclass });
        let known = self.hierarchy.lineages.entry(class).or_default();
        if !known.contains(&lineage) {
            known.push(lineage);
        }
        lineage
    }

    /// The lineages found for a class so far.
    pub fn known_lineages(&self, class: ValueId) -> &[ValueId] {
        self.hierarchy.lineages.get(&class).map_or(&[], |lineages| lineages)
    }

    pub(crate) fn metaclass(&self, lineage: ValueId) -> Option<ValueId> {
        match self.value(lineage) {
            Value::Lineage { metaclass, .. } => metaclass,
            _ => None,
        }
    }

    /// The first class of a lineage, and the lineage after it.
    pub fn split_lineage(&self, lineage: Option<ValueId>) -> Option<(ValueId, Option<ValueId>)> {
        match self.value(lineage?) {
            Value::Lineage { class, rest, .. } => Some((class, rest)),
            _ => None,
        }
    }

    /// The classes of a lineage in order, starting with its own.
    pub fn ancestors(&self, lineage: ValueId) -> impl Iterator<Item = ValueId> {
        std::iter::successors(self.split_lineage(Some(lineage)), |&(_, rest)| self.split_lineage(rest))
            .map(|link| link.0)
    }
}

/// C3's merge: take the first head that is in no tail. Where Python would refuse the class, take the first head.
pub fn merge_orders<T: Copy + Eq + std::hash::Hash>(mut orders: Vec<Vec<T>>) -> Vec<T> {
    orders.push(orders.iter().filter_map(|order| order.first().copied()).collect());
    let mut in_tails: FxHashMap<T, usize> = FxHashMap::default();
    for order in &mut orders {
        order.iter().skip(1).for_each(|&class| *in_tails.entry(class).or_default() += 1);
        order.reverse();
    }
    let mut merged = indexmap::IndexSet::<T, rustc_hash::FxBuildHasher>::default();
    loop {
        let mut heads = orders.iter().filter_map(|order| order.last().copied());
        let is_free = |head: &T| in_tails.get(head).is_none_or(|&count| count == 0);
        let Some(next) = heads.clone().find(is_free).or_else(|| heads.next()) else {
            return merged.into_iter().collect();
        };
        merged.insert(next);
        for order in orders.iter_mut().filter(|order| order.last() == Some(&next)) {
            order.pop();
            order.last().and_then(|head| in_tails.get_mut(head)).into_iter().for_each(|count| *count -= 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::merge_orders;

    fn merged(orders: &[&str]) -> String {
        merge_orders(orders.iter().map(|order| order.chars().collect()).collect()).into_iter().collect()
    }

    #[test]
    fn a_shared_base_comes_after_all_its_subclasses() {
        assert_eq!(merged(&["BA", "CA"]), "BCA");
        assert_eq!(merged(&["1ABC", "2DBE", "3DA"]), "123DABCE");
    }

    #[test]
    fn an_inconsistent_order_still_lists_each_class_once() {
        assert_eq!(merged(&["AXY", "BYX"]), "ABXY");
    }
}
