//! The types of fields, and of the items of the containers that variables and fields hold.

use std::collections::{BTreeMap, BTreeSet};

use callscope_ir::{Symbol, Variable};
use rustc_hash::FxHashMap;

use super::Held;
use crate::{Place, ScopeId, Value, ValueId, World};

/// As deep as `config["a"]["b"][0]`. A container may hold itself.
const MAX_DEPTH: usize = 3;

/// A variable of a scope, or a field of the instances of a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Root {
    Variable(Variable),
    Field(Symbol),
}

#[derive(Clone, Debug)]
pub struct Member {
    pub scope: ScopeId,
    pub root: Root,
    /// Such as `['a'][0]`. Empty for a field itself.
    pub subscripts: String,
    pub held: Held,
}

/// What a solver has reported.
#[derive(Default)]
pub(crate) struct Reported {
    heap: FxHashMap<Place, Vec<ValueId>>,
    pub(super) roots: FxHashMap<(ScopeId, Root), BTreeSet<ValueId>>,
}

impl World<'_> {
    /// Adds to what [`crate::Findings::members`] is made from.
    pub fn report_place(&mut self, place: Place, values: &[ValueId]) {
        let Some(mut reported) = self.reported.take() else { return };
        if let Place::Field(owner, name) = place {
            for class in self.classes_with_field(owner, name).filter(|_| !values.is_empty()) {
                reported.roots.entry((class, Root::Field(name))).or_default().extend(values);
            }
        } else {
            reported.heap.entry(place).or_default().extend(values);
        }
        self.reported = Some(reported);
    }

    /// The class of an object, and those of its ancestors whose methods assign the field.
    fn classes_with_field(&self, owner: ValueId, name: Symbol) -> impl Iterator<Item = ScopeId> {
        let class = self.class_of(owner).filter(|_| !self.text(name).starts_with('<'));
        let lineages = class.into_iter().flat_map(|class| self.known_lineages(class));
        lineages.flat_map(|&lineage| self.ancestors(lineage)).filter_map(move |ancestor| {
            let Value::Class(body) = self.value(ancestor) else { return None };
            let scope = self.scope_id(body);
            let has_it = Some(ancestor) == class || self.program.has_instance_attribute(scope, name);
            (has_it && !self.program.is_model(scope)).then_some(scope)
        })
    }

    /// In no order.
    pub(crate) fn take_members(&mut self) -> Vec<Member> {
        let Some(Reported { heap, roots }) = self.reported.take() else { return Vec::new() };
        let mut members = Vec::new();
        for ((scope, root), values) in roots.into_iter().filter(|&((scope, _), _)| !self.program.is_dependency(scope)) {
            let mut pending = vec![(String::new(), values, 0)];
            while let Some((subscripts, values, depth)) = pending.pop() {
                let items = (depth < MAX_DEPTH).then(|| self.items(&heap, &values)).into_iter().flatten();
                pending.extend(items.map(|(key, items)| (format!("{subscripts}[{key}]"), items, depth + 1)));
                if depth > 0 || matches!(root, Root::Field(_)) {
                    members.push(Member { scope, root, subscripts, held: self.held(values) });
                }
            }
        }
        members
    }

    /// By key, with `...` for the items that may be under any.
    fn items(
        &self,
        heap: &FxHashMap<Place, Vec<ValueId>>,
        holders: &BTreeSet<ValueId>,
    ) -> BTreeMap<String, BTreeSet<ValueId>> {
        let read = |place| heap.get(&place).into_iter().flatten().copied();
        let mut items = BTreeMap::<_, BTreeSet<_>>::new();
        for &container in
            holders.iter().filter(|&&value| self.builtin_type(value).is_some_and(|kind| kind.is_container()))
        {
            // A summary has the keys of all that it stands for.
            let has_keys =
                self.policy.has_item_keys && (self.origin(container).is_some() || !self.policy.has_allocation_sites);
            let loose = if has_keys { Place::LooseItems(container) } else { Place::AllItems(container) };
            items.entry("...".to_owned()).or_default().extend(read(loose));
            for key in read(Place::UsedKeys(container)).filter(|_| has_keys) {
                let Value::Key(key) = self.value(key) else { continue };
                let written = match self.value(key) {
                    Value::Int(position) => position.to_string(),
                    Value::Str(text) => format!("'{}'", self.text(text).replace('\\', "\\\\").replace('\'', "\\'")),
                    _ => "...".to_owned(),
                };
                items.entry(written).or_default().extend(read(Place::Item(container, key)).chain(read(loose)));
            }
        }
        items.retain(|_, values| !values.is_empty());
        items
    }

    fn held(&self, values: BTreeSet<ValueId>) -> Held {
        let mut held = Held::default();
        values.into_iter().filter(|&value| value != ValueId::MISSING).for_each(|value| held.add(self.type_name(value)));
        held
    }
}
