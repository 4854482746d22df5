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

/// A node for each of some dense numbers.
#[derive(Default)]
pub struct Table(Vec<Var>);

impl Table {
    const NONE: Var = Var::from_raw_unchecked(u32::MAX);

    /// The node for a number, which is `next` if it has none yet.
    #[inline]
    pub fn node(&mut self, number: usize, next: Var) -> &mut Var {
        if self.0.len() <= number {
            self.0.resize(number + 1, Self::NONE);
        }
        let node = &mut self.0[number];
        if *node == Self::NONE {
            *node = next;
        }
        node
    }
}

/// The places that nearly every container has. They lie side by side, since they are used together.
const ROW: [fn(ValueId) -> Place; 4] = [Place::AllItems, Place::LooseItems, Place::Keys, Place::UsedKeys];

#[derive(Default)]
pub struct Places {
    fields: ByName,
    rows: Table,
    items: FxHashMap<(ValueId, ValueId), Var>,
    lineages: FxHashMap<ValueId, Var>,
    others: FxHashMap<Place, Var>,
}

impl Places {
    /// In no order.
    pub fn all(&self) -> impl Iterator<Item = (Place, Var)> {
        let fields =
            self.fields.0.iter().flatten().flat_map(|(name, owners)| {
                owners.iter().map(move |(&owner, &node)| (Place::Field(owner, *name), node))
            });
        let rows = self.rows.0.iter().enumerate().filter(|&(_, &node)| node != Table::NONE);
        let rows = rows.map(|(number, &node)| (ROW[number % ROW.len()](ValueId::new(number / ROW.len())), node));
        let items = self.items.iter().map(|(&(container, key), &node)| (Place::Item(container, key), node));
        let lineages = self.lineages.iter().map(|(&class, &node)| (Place::Lineages(class), node));
        fields.chain(rows).chain(items).chain(lineages).chain(self.others.iter().map(|(&place, &node)| (place, node)))
    }

    /// The node of a place, which is `next` if it has none yet.
    #[inline]
    pub fn node(&mut self, place: Place, next: Var) -> Var {
        let in_row = |container: ValueId, column| container.index() * ROW.len() + column;
        *match place {
            Place::Field(owner, name) => self.fields.node(owner, name, next),
            Place::AllItems(container) => self.rows.node(in_row(container, 0), next),
            Place::LooseItems(container) => self.rows.node(in_row(container, 1), next),
            Place::Keys(container) => self.rows.node(in_row(container, 2), next),
            Place::UsedKeys(container) => self.rows.node(in_row(container, 3), next),
            Place::Item(container, key) => self.items.entry((container, key)).or_insert(next),
            Place::Lineages(class) => self.lineages.entry(class).or_insert(next),
            _ => self.others.entry(place).or_insert(next),
        }
    }
}
