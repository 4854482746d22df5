//! The class hierarchy: the paper's H. Classes without source are in it too, as roots.

use callscope_semantics::merge_orders;
use indexmap::map::Entry;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashSet};
use serde::{Deserialize, Serialize};

use super::budget::Budget;
use super::outline::Method;
use super::paths::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Class {
    Own(Method),
    Library(Path),
}

impl Class {
    pub fn own(self) -> Option<Method> {
        if let Self::Own(class) = self { Some(class) } else { None }
    }
}

pub type Classes = IndexSet<Class, FxBuildHasher>;

/// The classes that one base in a class statement may mean: several, where its name has several definitions.
pub type Candidates = Vec<Class>;

#[derive(Default, Serialize, Deserialize)]
struct Node {
    bases: Vec<Class>,
    /// The positions in [`Hierarchy::heirs`] of the bases that it names.
    names: Vec<usize>,
    /// Those of the bases that may mean it.
    is_named_by: Vec<usize>,
    /// The resolution order after the class itself. Empty if it just goes on with the only base.
    merged: Vec<Class>,
    /// It inherits from itself, or from a class that does. Without flow, `class A(B)` and `class B(A)` can seem to.
    is_cyclic: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Hierarchy {
    nodes: IndexMap<Class, Node, FxBuildHasher>,
    /// The classes that name each base. If n classes name a base with n definitions, a walk takes 2n steps, not n².
    heirs: IndexMap<Candidates, Classes, FxBuildHasher>,
}

impl Hierarchy {
    pub fn bases(&self, class: Class) -> &[Class] {
        self.nodes.get(&class).map_or(&[], |node| &node.bases)
    }

    fn names(&self, class: Class) -> &[usize] {
        self.nodes.get(&class).map_or(&[], |node| &node.names)
    }

    fn is_named_by(&self, class: Class) -> &[usize] {
        self.nodes.get(&class).map_or(&[], |node| &node.is_named_by)
    }

    fn candidates(&self, base: usize) -> &[Class] {
        self.heirs.get_index(base).map_or(&[], |(candidates, _)| candidates)
    }

    pub fn has_bases(&self, class: Class, bases: &[Candidates]) -> bool {
        self.names(class).iter().map(|&base| self.candidates(base)).eq(bases)
    }

    /// Replaces the edges from a class. [`Self::linearise`] must follow.
    pub fn set_bases(&mut self, class: Class, bases: Vec<Candidates>) {
        let node = self.nodes.entry(class).or_default();
        node.bases = direct_bases(class, &bases);
        std::mem::take(&mut node.names).into_iter().for_each(|base| _ = self.heirs[base].swap_remove(&class));
        for candidates in bases {
            let entry = self.heirs.entry(candidates);
            let base = entry.index();
            if let Entry::Vacant(new) = &entry {
                new.key().iter().for_each(|&meant| self.nodes.entry(meant).or_default().is_named_by.push(base));
            }
            entry.or_default().insert(class);
            self.nodes[&class].names.push(base);
        }
    }

    /// A class that has never had a base or a subclass may be missing.
    pub fn classes(&self) -> impl Iterator<Item = Class> {
        self.nodes.keys().copied()
    }

    pub fn subclasses(&self, class: Class) -> Classes {
        let heirs = self.is_named_by(class).iter().flat_map(|&base| &self.heirs[base]);
        heirs.copied().filter(|&heir| heir != class).collect()
    }

    /// These classes and all below them.
    pub fn cone(&self, classes: impl IntoIterator<Item = Class>, budget: &Budget) -> Classes {
        closure(classes, |class| self.is_named_by(class), |base| self.heirs[base].iter(), budget)
    }

    /// These classes and all above them.
    pub fn ancestors(&self, classes: impl IntoIterator<Item = Class>, budget: &Budget) -> Classes {
        closure(classes, |class| self.names(class), |base| self.candidates(base).iter(), budget)
    }

    /// The resolution order after a class, if it [is mixed](Self::is_mixed).
    pub fn merged(&self, class: Class) -> &[Class] {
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

    /// Works out the orders of a cone of classes, bases first. If the budget runs out, no order may be read.
    pub fn linearise(&mut self, cone: &Classes, budget: &Budget) {
        let is_waiting = |base: &&Class| cone.contains(*base) || self.nodes[*base].is_cyclic;
        let mut waits: Vec<usize> =
            cone.iter().map(|&class| budget.count(self.bases(class).iter()).filter(is_waiting).count()).collect();
        let mut ready: Vec<Class> =
            cone.iter().zip(&waits).filter(|(_, waits)| **waits == 0).map(|(&class, _)| class).collect();
        while let Some(class) = ready.pop().filter(|_| !budget.is_exceeded()) {
            let merged = match self.bases(class) {
                [] | [_] => Vec::new(),
                bases => merge_orders(bases.iter().map(|&base| budget.count(self.order(base)).collect()).collect()),
            };
            // The merge looks at the head of each order for each class that it takes.
            budget.spend(merged.len().saturating_mul(self.bases(class).len()));
            let node = self.nodes.entry(class).or_default();
            (node.merged, node.is_cyclic) = (merged, false);
            for (at, &subclass) in self.subclasses(class).iter().filter_map(|subclass| cone.get_full(subclass)) {
                waits[at] -= 1;
                if waits[at] == 0 {
                    ready.push(subclass);
                }
            }
        }
        for (&class, _) in cone.iter().zip(waits).filter(|(_, waits)| *waits > 0 && !budget.is_exceeded()) {
            let merged = self.ancestors([class], budget).into_iter().skip(1).collect();
            let node = self.nodes.entry(class).or_default();
            (node.merged, node.is_cyclic) = (merged, true);
        }
    }
}

/// Each class that one of the bases may mean, other than the class itself.
pub fn direct_bases(class: Class, bases: &[Candidates]) -> Vec<Class> {
    Classes::from_iter(bases.iter().flatten().copied().filter(|&base| base != class)).into_iter().collect()
}

/// Breadth first, from classes through bases to classes, and through each base once.
fn closure<'a, I: Iterator<Item = &'a Class>>(
    start: impl IntoIterator<Item = Class>,
    bases: impl Fn(Class) -> &'a [usize],
    classes: impl Fn(usize) -> I,
    budget: &Budget,
) -> Classes {
    let (mut found, mut passed) = (Classes::from_iter(start), FxHashSet::default());
    let mut done = 0;
    while let Some(&class) = found.get_index(done) {
        let new = budget.count(bases(class).iter().copied()).filter(|&base| passed.insert(base));
        found.extend(budget.count(new.flat_map(&classes)));
        done += 1;
    }
    found
}
