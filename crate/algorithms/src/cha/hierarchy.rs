//! The class hierarchy: the paper's H. Classes without source are in it too, as roots.

use callscope_semantics::merge_orders;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::outline::Method;
use super::paths::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    Own(Method),
    Library(Path),
}

pub type Classes = IndexSet<Class, FxBuildHasher>;

#[derive(Default)]
struct Node {
    bases: Vec<Class>,
    subclasses: Classes,
    /// The resolution order after the class itself. Empty if it just goes on with the only base.
    merged: Vec<Class>,
    /// It inherits from itself, or from a class that does. Without flow, `class A(B)` and `class B(A)` can seem to.
    is_cyclic: bool,
}

#[derive(Default)]
pub struct Hierarchy {
    nodes: IndexMap<Class, Node, FxBuildHasher>,
}

impl Hierarchy {
    pub fn bases(&self, class: Class) -> &[Class] {
        self.nodes.get(&class).map_or(&[], |node| &node.bases)
    }

    /// Replaces the edges from a class. [`Self::linearise`] must follow.
    pub fn set_bases(&mut self, class: Class, bases: Vec<Class>) {
        for base in std::mem::take(&mut self.nodes.entry(class).or_default().bases) {
            self.nodes.entry(base).or_default().subclasses.swap_remove(&class);
        }
        bases.iter().for_each(|&base| _ = self.nodes.entry(base).or_default().subclasses.insert(class));
        self.nodes.entry(class).or_default().bases = bases;
    }

    /// A class that has never had a base or a subclass may be missing.
    pub fn classes(&self) -> impl Iterator<Item = Class> {
        self.nodes.keys().copied()
    }

    pub fn subclasses(&self, class: Class) -> impl Iterator<Item = Class> {
        self.nodes.get(&class).into_iter().flat_map(|node| &node.subclasses).copied()
    }

    /// These classes and all below them.
    pub fn cone(&self, classes: impl IntoIterator<Item = Class>) -> Classes {
        closure(classes, |class| self.subclasses(class))
    }

    /// These classes and all above them.
    pub fn ancestors(&self, classes: impl IntoIterator<Item = Class>) -> Classes {
        closure(classes, |class| self.bases(class).iter().copied())
    }

    fn merged(&self, class: Class) -> &[Class] {
        self.nodes.get(&class).map_or(&[], |node| &node.merged)
    }

    /// Whether a class may inherit anything that its first base does not have.
    pub fn is_mixed(&self, class: Class) -> bool {
        !self.merged(class).is_empty()
    }

    /// The method resolution order.
    pub fn order(&self, class: Class) -> impl Iterator<Item = Class> {
        let only_base = |&class: &Class| self.bases(class).first().copied().filter(|_| !self.is_mixed(class));
        let chain = std::iter::successors(Some(class), only_base);
        chain.flat_map(|class| std::iter::once(class).chain(self.merged(class).iter().copied()))
    }

    /// Works out the orders of a cone of classes, bases first.
    pub fn linearise(&mut self, cone: &Classes) {
        let is_waiting = |base: &&Class| cone.contains(*base) || self.nodes[*base].is_cyclic;
        let mut waits: Vec<usize> =
            cone.iter().map(|&class| self.bases(class).iter().filter(is_waiting).count()).collect();
        let mut ready: Vec<Class> =
            cone.iter().zip(&waits).filter(|(_, waits)| **waits == 0).map(|(&class, _)| class).collect();
        while let Some(class) = ready.pop() {
            let merged = match self.bases(class) {
                [] | [_] => Vec::new(),
                bases => merge_orders(bases.iter().map(|&base| self.order(base).collect()).collect()),
            };
            let node = self.nodes.entry(class).or_default();
            (node.merged, node.is_cyclic) = (merged, false);
            for (at, &subclass) in self.subclasses(class).filter_map(|subclass| cone.get_full(&subclass)) {
                waits[at] -= 1;
                if waits[at] == 0 {
                    ready.push(subclass);
                }
            }
        }
        let mut ancestors = Classes::default();
        for (&class, _) in cone.iter().zip(waits).filter(|(_, waits)| *waits > 0) {
            // An ancestor of the last class has no more of them than that had. In a dense cycle this saves cubic time.
            let most = if ancestors.contains(&class) { ancestors.len() } else { usize::MAX };
            ancestors = closure_of_at_most(most, [class], |class| self.bases(class).iter().copied());
            let merged = ancestors.iter().skip(1).copied().collect();
            let node = self.nodes.entry(class).or_default();
            (node.merged, node.is_cyclic) = (merged, true);
        }
    }
}

/// Breadth first.
pub fn closure<I: Iterator<Item = Class>>(
    start: impl IntoIterator<Item = Class>,
    next: impl Fn(Class) -> I,
) -> Classes {
    closure_of_at_most(usize::MAX, start, next)
}

fn closure_of_at_most<I: Iterator<Item = Class>>(
    most: usize,
    start: impl IntoIterator<Item = Class>,
    next: impl Fn(Class) -> I,
) -> Classes {
    let mut found: Classes = start.into_iter().collect();
    let mut done = 0;
    while let Some(&class) = found.get_index(done).filter(|_| found.len() < most) {
        found.extend(next(class));
        done += 1;
    }
    found
}
