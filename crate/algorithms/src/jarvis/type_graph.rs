//! The function type graph (FTG): what is known at one point of one function.

use std::rc::Rc;

use callscope_ir::Variable;
use callscope_semantics::provenance::HolderId;
use callscope_semantics::{Limit, ValueId, World};

use crate::support::set_table::{Set, SetTable};
use crate::support::store::Cell;

/// `owner.field → types`, or the same for a global or a cell that another function assigns.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Relation {
    pub field: Cell,
    pub owner: Option<ValueId>,
    pub types: Set,
    /// Assigned on every path here, so these types replace the earlier ones. Otherwise they add to them.
    pub is_exact: bool,
}

/// The relations of a type graph other than those of the function's own variables. It is also the change `Δ` that an
/// expression makes.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Relations {
    /// Sorted by field.
    pub all: Vec<Relation>,
    /// Any field that is not listed may have changed. A large program would otherwise carry thousands up each call.
    pub is_partial: bool,
}

impl Relations {
    /// Whether it changes nothing, as a `Δ`.
    pub fn is_nothing(&self) -> bool {
        self.all.is_empty() && !self.is_partial
    }

    pub fn get(&self, field: Cell) -> Option<Relation> {
        self.all.binary_search_by_key(&field, |relation| relation.field).ok().map(|index| self.all[index])
    }

    /// `updateFTG`: an exact relation is a strong update.
    pub fn update(&mut self, table: &mut SetTable, world: &mut World, change: &Self) {
        self.make_room(world, change);
        for &relation in &change.all {
            match self.all.binary_search_by_key(&relation.field, |known| known.field) {
                Ok(index) if relation.is_exact => self.all[index] = relation,
                Ok(index) => self.all[index].types = table.union(world, self.all[index].types, relation.types),
                Err(index) if relation.is_exact || !self.is_partial => self.all.insert(index, relation),
                Err(_) => {}
            }
        }
    }

    /// The union of two paths. Returns whether `self` changed.
    pub fn merge(&mut self, table: &mut SetTable, world: &mut World, other: &Self) -> bool {
        if self == other {
            return false;
        }
        let room = self.all.len() + other.all.len();
        let mut merged = Self { all: Vec::with_capacity(room), is_partial: self.is_partial || other.is_partial };
        let (mut others, maybe) = (other.all.iter().copied().peekable(), |one| Relation { is_exact: false, ..one });
        for &ours in &self.all {
            while let Some(theirs) = others.next_if(|theirs| theirs.field < ours.field) {
                merged.all.push(maybe(theirs));
            }
            merged.all.push(others.next_if(|theirs| theirs.field == ours.field).map_or(maybe(ours), |theirs| {
                Relation {
                    types: table.union(world, ours.types, theirs.types),
                    is_exact: ours.is_exact && theirs.is_exact,
                    ..ours
                }
            }));
        }
        merged.all.extend(others.map(maybe));
        merged.keep_within_limit(world);
        std::mem::replace(self, merged) != *self
    }
}

/// Not in the paper: the limit on relations.
impl Relations {
    fn make_room(&mut self, world: &World, change: &Self) {
        if change.is_partial || self.all.len() + change.all.len() > world.limit(Limit::Relations) {
            self.all.clear();
            self.is_partial = true;
        }
    }

    fn keep_within_limit(&mut self, world: &World) {
        self.is_partial |= self.all.len() > world.limit(Limit::Relations);
        if self.is_partial {
            self.all.retain(|relation| relation.is_exact);
        }
    }
}

/// A copy shares its parts until one of them is written.
#[derive(Clone)]
pub struct TypeGraph {
    pub variables: Rc<[Set]>,
    pub relations: Rc<Relations>,
    /// In a recorded run, the assignments of the variables that reach this point.
    pub versions: Option<Rc<Vec<(Variable, HolderId)>>>,
}

impl TypeGraph {
    /// Algorithm 1, line 20. Returns whether `self` changed.
    pub fn merge(&mut self, table: &mut SetTable, world: &mut World, other: &Self) -> bool {
        let mut has_changed = false;
        if !Rc::ptr_eq(&self.variables, &other.variables) {
            world.spend(other.variables.len() / 8);
            for (index, &theirs) in other.variables.iter().enumerate() {
                let merged = table.union(world, self.variables[index], theirs);
                if merged != self.variables[index] {
                    Rc::make_mut(&mut self.variables)[index] = merged;
                    has_changed = true;
                }
            }
        }
        if !Rc::ptr_eq(&self.relations, &other.relations) {
            has_changed |= Rc::make_mut(&mut self.relations).merge(table, world, &other.relations);
        }
        if let Some((ours, theirs)) = self.versions.as_mut().zip(other.versions.as_ref()) {
            let added = Vec::from_iter(theirs.iter().filter(|version| !ours.contains(version)));
            Rc::make_mut(ours).extend(added);
        }
        has_changed
    }
}
