//! The hierarchy cut into trees of single inheritance, so that a search skips the classes that lack its name.
//!
//! A tree's root has several bases, or none. Classes are numbered in preorder, so those below one make a range. Each
//! class also knows where it stands in the resolution orders of roots, so no search walks the edges between trees.

use std::rc::Rc;

use callscope_ir::{Order, Symbol};
use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::hierarchy::{Class, Hierarchy};
use super::index::Index;

pub struct Forest {
    numbers: FxHashMap<Class, usize>,
    places: Vec<Place>,
    /// The classes without source that may supply any name.
    libraries: Positions,
    binders: FxHashMap<Symbol, Rc<Binders>>,
}

struct Place {
    class: Class,
    root: usize,
    /// After the last class below it.
    end: usize,
    /// In the orders of the roots below it, and in its own if it is a root.
    positions: Vec<Position>,
    /// A class that has the same cone. The classes on a cycle share one.
    representative: Class,
}

/// A place in the resolution order of a root. The root itself is at 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub root: usize,
    pub at: usize,
}

/// Where some classes stand in the orders of roots. Sorted.
struct Positions(Vec<(Position, Class)>);

impl Positions {
    fn of<'a>(places: impl Iterator<Item = &'a Place>, budget: &Budget) -> Self {
        let all = places.flat_map(|place| place.positions.iter().map(|&position| (position, place.class)));
        let mut all = Vec::from_iter(budget.count(all));
        all.order_by_key(|&(position, _)| position);
        Self(all)
    }

    /// Those in one order, from a position on.
    fn from(&self, start: Position) -> impl Iterator<Item = Class> {
        let later = &self.0[self.0.partition_point(|&(position, _)| position < start)..];
        later.iter().take_while(move |(position, _)| position.root == start.root).map(|&(_, class)| class)
    }
}

/// The classes that have a member of some name.
pub struct Binders {
    /// Sorted by number.
    in_trees: Vec<Binder>,
    in_orders: Positions,
}

struct Binder {
    number: usize,
    /// The index among them of the nearest one above it in its tree.
    above: Option<usize>,
}

impl Forest {
    pub fn new(hierarchy: &Hierarchy, is_open_library: impl Fn(Class) -> bool, budget: &Budget) -> Self {
        let mut places = trees(hierarchy, budget);
        let numbers = FxHashMap::from_iter(places.iter().enumerate().map(|(number, place)| (place.class, number)));
        for root in 0..places.len() {
            if places[root].root != root {
                continue;
            }
            let Place { class: below, representative, .. } = places[root];
            for (at, class) in budget.count(hierarchy.order(below)).enumerate() {
                let place = &mut places[numbers[&class]];
                place.positions.push(Position { root, at });
                // An ancestor with as many ancestors is on the same cycle.
                if at > 0 && hierarchy.merged(class).len() == hierarchy.merged(below).len() {
                    place.representative = representative;
                }
            }
        }
        let libraries = Positions::of(places.iter().filter(|place| is_open_library(place.class)), budget);
        Self { numbers, places, libraries, binders: FxHashMap::default() }
    }

    /// A class that has never had a base or a subclass may have none.
    pub fn number(&self, class: Class) -> Option<usize> {
        self.numbers.get(&class).copied()
    }

    pub fn representative(&self, class: Class) -> Class {
        self.number(class).map_or(class, |number| self.places[number].representative)
    }

    pub fn binders(&mut self, index: &Index, name: Symbol, budget: &Budget) -> Rc<Binders> {
        if let Some(known) = self.binders.get(&name) {
            return known.clone();
        }
        let numbers = budget.count(index.binders(name)).filter_map(|class| self.number(Class::Own(class)));
        let mut in_trees = Vec::from_iter(numbers.map(|number| Binder { number, above: None }));
        in_trees.order_by_key(|binder| binder.number);
        for at in 0..in_trees.len() {
            in_trees[at].above = self.nearest(&in_trees[..at], in_trees[at].number, budget);
        }
        let in_orders = Positions::of(in_trees.iter().map(|binder| &self.places[binder.number]), budget);
        self.binders.entry(name).or_insert(Rc::new(Binders { in_trees, in_orders })).clone()
    }

    /// The index of the nearest binder above a class in its tree, given those that come before the class.
    fn nearest(&self, earlier: &[Binder], number: usize, budget: &Budget) -> Option<usize> {
        let upwards = std::iter::successors(earlier.len().checked_sub(1), |&at| earlier[at].above);
        budget.count(upwards).find(|&at| self.places[earlier[at].number].end > number)
    }

    /// The binders in a root's order from a position on, and then the first library there, which may supply the name.
    pub fn order_from(&self, start: Position, binders: &Binders) -> impl Iterator<Item = Class> {
        binders.in_orders.from(start).chain(self.libraries.from(start).take(1))
    }

    /// The same for the order of any class, after the class itself.
    pub fn order_after(&self, number: usize, binders: &Binders, budget: &Budget) -> impl Iterator<Item = Class> {
        let (root, in_trees) = (self.places[number].root, &binders.in_trees);
        let earlier = &in_trees[..in_trees.partition_point(|binder| binder.number < number)];
        let above = std::iter::successors(self.nearest(earlier, number, budget), |&at| in_trees[at].above);
        let above = above.map(|at| in_trees[at].number).filter(move |&binder| binder != root);
        let rest = self.order_from(Position { root, at: usize::from(root == number) }, binders);
        above.map(|binder| self.places[binder].class).chain(rest)
    }

    /// Where a class stands in the orders of the roots below it. Their trees and its own subtree are its cone.
    pub fn positions_below(&self, number: usize) -> impl Iterator<Item = Position> {
        self.places[number].positions.iter().copied().filter(move |position| position.root != number)
    }

    /// The binders below a class in its tree.
    pub fn binders_below(&self, number: usize, binders: &Binders) -> impl Iterator<Item = Class> {
        let later = &binders.in_trees[binders.in_trees.partition_point(|binder| binder.number <= number)..];
        let below = later.iter().take_while(move |binder| binder.number < self.places[number].end);
        below.map(|binder| self.places[binder.number].class)
    }
}

/// All classes, tree by tree and in preorder.
fn trees(hierarchy: &Hierarchy, budget: &Budget) -> Vec<Place> {
    let is_root = |class| hierarchy.is_mixed(class) || hierarchy.bases(class).is_empty();
    let (mut places, mut parents) = (Vec::<Place>::new(), Vec::new());
    let mut pending = Vec::from_iter(hierarchy.classes().filter(|&class| is_root(class)).map(|root| (root, None)));
    while let Some((class, parent)) = pending.pop() {
        let number = places.len();
        let root = parent.map_or(number, |parent: usize| places[parent].root);
        places.push(Place { class, root, end: number + 1, positions: Vec::new(), representative: class });
        parents.push(parent);
        let subclasses = budget.count(hierarchy.subclasses(class).into_iter());
        pending.extend(subclasses.filter(|&subclass| !is_root(subclass)).map(|subclass| (subclass, Some(number))));
    }
    for (number, parent) in parents.into_iter().enumerate().rev() {
        if let Some(parent) = parent {
            places[parent].end = places[parent].end.max(places[number].end);
        }
    }
    places
}
