//! Finding the node of a place.
//!
//! A rule asks for one name on many objects in a row. With a small table for each name, those lie close together.

use callscope_ir::Symbol;
use callscope_semantics::{Place, ValueId, Var};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct ByName(Vec<FxHashMap<ValueId, Var>>);

impl ByName {
    /// The node for an object and a name, which is `next` if they have none yet.
    #[inline]
    pub fn node(&mut self, owner: ValueId, name: Symbol, next: Var) -> &mut Var {
        if self.0.len() <= name.index() {
            self.0.resize_with(name.index() + 1, FxHashMap::default);
        }
        self.0[name.index()].entry(owner).or_insert(next)
    }
}

#[derive(Default)]
pub struct Places {
    fields: ByName,
    all_items: FxHashMap<ValueId, Var>,
    others: FxHashMap<Place, Var>,
}

impl Places {
    /// The node of a place, which is `next` if it has none yet.
    #[inline]
    pub fn node(&mut self, place: Place, next: Var) -> Var {
        *match place {
            Place::Field(owner, name) => self.fields.node(owner, name, next),
            Place::AllItems(container) => self.all_items.entry(container).or_insert(next),
            _ => self.others.entry(place).or_insert(next),
        }
    }
}
