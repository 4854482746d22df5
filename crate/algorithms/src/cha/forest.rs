//! The hierarchy cut into trees of single inheritance, so that a search skips the classes that lack its name.
//!
//! A tree's root has several bases, or none. Classes are numbered in preorder, so those below one make a range.

use std::ops::Range;
use std::rc::Rc;

use callscope_ir::Symbol;
use rustc_hash::FxHashMap;

use super::hierarchy::{Class, Classes, Hierarchy};
use super::index::Index;

pub struct Forest {
    numbers: FxHashMap<Class, usize>,
    places: Vec<Place>,
    /// Each root that has bases, after the number of each base. Sorted by that.
    joins: Vec<(usize, Class)>,
    binders: FxHashMap<Symbol, Rc<[Binder]>>,
}

struct Place {
    class: Class,
    root: Class,
    /// After the last class below it.
    end: usize,
}

/// A class that has a member of some name. Those of one name are sorted by number.
pub struct Binder {
    number: usize,
    /// The position among them of the nearest one above it in its tree.
    above: Option<usize>,
}

impl Forest {
    pub fn new(hierarchy: &Hierarchy) -> Self {
        let is_root = |class| hierarchy.is_mixed(class) || hierarchy.bases(class).is_empty();
        let (mut places, mut joins, mut parents) = (Vec::new(), Vec::new(), Vec::new());
        let mut pending =
            Vec::from_iter(hierarchy.classes().filter(|&class| is_root(class)).map(|root| (root, root, None)));
        while let Some((class, root, parent)) = pending.pop() {
            let number = places.len();
            places.push(Place { class, root, end: number + 1 });
            parents.push(parent);
            for subclass in hierarchy.subclasses(class) {
                match is_root(subclass) {
                    true => joins.push((number, subclass)),
                    false => pending.push((subclass, root, Some(number))),
                }
            }
        }
        for (number, parent) in parents.into_iter().enumerate().rev() {
            if let Some(parent) = parent {
                places[parent].end = places[parent].end.max(places[number].end);
            }
        }
        let numbers = places.iter().enumerate().map(|(number, place)| (place.class, number)).collect();
        Self { numbers, places, joins, binders: FxHashMap::default() }
    }

    pub fn binders(&mut self, index: &Index, name: Symbol) -> Rc<[Binder]> {
        if let Some(known) = self.binders.get(&name) {
            return known.clone();
        }
        let numbers = index.binders(name).filter_map(|class| self.numbers.get(&Class::Own(class)));
        let mut binders = Vec::from_iter(numbers.map(|&number| Binder { number, above: None }));
        binders.sort_unstable_by_key(|binder| binder.number);
        for at in 0..binders.len() {
            binders[at].above = self.nearest(&binders[..at], binders[at].number);
        }
        self.binders.entry(name).or_insert(binders.into()).clone()
    }

    /// The position of the nearest binder above a class in its tree, given those that come before the class.
    fn nearest(&self, earlier: &[Binder], number: usize) -> Option<usize> {
        let mut upwards = std::iter::successors(earlier.len().checked_sub(1), |&at| earlier[at].above);
        upwards.find(|&at| self.places[earlier[at].number].end > number)
    }

    /// The method resolution order after a class, with some left out that have source and are not binders.
    pub fn order_after(&self, hierarchy: &Hierarchy, class: Class, binders: &[Binder]) -> impl Iterator<Item = Class> {
        let number = self.numbers.get(&class).copied();
        let root = number.map_or(class, |number| self.places[number].root);
        let earlier = |number| &binders[..binders.partition_point(|binder| binder.number < number)];
        let nearest = number.and_then(|number| self.nearest(earlier(number), number));
        let above = std::iter::successors(nearest, |&at| binders[at].above);
        let above = above.map(|at| self.places[binders[at].number].class).filter(move |&binder| binder != root);
        above.chain(hierarchy.order(root).skip(usize::from(root == class)))
    }

    /// The numbers of a class and of those below it in its tree.
    fn range(&self, class: Class) -> Range<usize> {
        self.numbers.get(&class).map_or(0..0, |&number| number..self.places[number].end)
    }

    /// A class, and then all the roots below it. Their trees together are its cone.
    pub fn roots_from(&self, class: Class) -> Classes {
        super::hierarchy::closure([class], |class| {
            let range = self.range(class);
            let joins = &self.joins[self.joins.partition_point(|&(base, _)| base < range.start)..];
            joins.iter().take_while(move |&&(base, _)| base < range.end).map(|&(_, root)| root)
        })
    }

    /// The binders below a class in its tree.
    pub fn binders_below(&self, class: Class, binders: &[Binder]) -> impl Iterator<Item = Class> {
        let range = self.range(class);
        let later = &binders[binders.partition_point(|binder| binder.number <= range.start)..];
        later.iter().take_while(move |binder| binder.number < range.end).map(|binder| self.places[binder.number].class)
    }
}
