//! Finding the node of a place.
//!
//! A rule asks for one name on many objects in a row. With a small table for each name, those lie close together.

use callscope_ir::Symbol;
use callscope_semantics::{Place, ValueId, Var};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct ByName(Vec<Option<(Symbol, FxHashMap<ValueId, Var>)>>);

impl ByName {
    /// The node for an object and a name, which is `next` if they have none yet.
    #[inline]
    pub fn node(&mut self, owner: ValueId, name: Symbol, next: Var) -> &mut Var {
        if self.0.len() <= name.index() {
            self.0.resize(name.index() + 1, None);
        }
        self.0[name.index()].get_or_insert_with(|| (name, FxHashMap::default())).1.entry(owner).or_insert(next)
    }
}

#[derive(Default)]
pub struct Places {
    fields: ByName,
    all_items: FxHashMap<ValueId, Var>,
    others: FxHashMap<Place, Var>,
}

impl Places {
    /// In no order.
    pub fn all(&self) -> impl Iterator<Item = (Place, Var)> {
        let fields =
            self.fields.0.iter().flatten().flat_map(|(name, owners)| {
                owners.iter().map(move |(&owner, &node)| (Place::Field(owner, *name), node))
            });
        let items = self.all_items.iter().map(|(&container, &node)| (Place::AllItems(container), node));
        fields.chain(items).chain(self.others.iter().map(|(&place, &node)| (place, node)))
    }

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
