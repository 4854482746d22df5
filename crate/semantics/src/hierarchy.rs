//! Method resolution orders, by C3.
//!
//! Bases are values, so a class may turn out to have several. Each choice of bases gives one more lineage, and no
//! lineage is ever taken back: what was looked up in it stays true.

use callscope_ir::{Constant, ContainerKind, Module, Op, Operand, Order, Symbol};
use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::provenance::CauseId;
use crate::{At, Limit, ScopeId, Value, ValueId, World};

#[derive(Default)]
pub(crate) struct Hierarchy {
    classes: FxHashMap<ValueId, Choices>,
    /// For each class with a lineage, one more than its place in `known`.
    places: IndexVec<ValueId, u32>,
    known: Vec<Known>,
    lineage_count: u32,
    /// The classes with `*bases`. Each has a lineage for every one of them, and inherits from all.
    pub(crate) starred: FxHashSet<ValueId>,
    /// The choices that have come up in this round.
    offered: Vec<(BaseSlot, ValueId, CauseId)>,
}

#[derive(Default)]
struct Known {
    lineages: SmallVec<[ValueId; 2]>,
    /// Whether one of them has a `__getattribute__` with source. Each read of an attribute asks.
    has_attribute_hook: bool,
    /// Whether one of them has a class with `*bases`.
    is_starred: bool,
}

impl Hierarchy {
    #[inline]
    fn place(&self, class: ValueId) -> Option<usize> {
        (*self.places.get(class)? as usize).checked_sub(1)
    }
}

#[derive(Clone)]
struct Choices {
    /// For each base, the lineages that it may have, or `MISSING` for `object`. A metaclass, if named, comes last.
    positions: Vec<Vec<ValueId>>,
    is_closed: bool,
}

impl Choices {
    fn count(&self) -> usize {
        self.positions.iter().fold(1, |count, options| options.len().saturating_mul(count))
    }

    fn combinations(&self) -> Vec<Vec<ValueId>> {
        self.positions.iter().fold(vec![Vec::new(); self.count().min(1)], |starts, options| {
            starts.iter().flat_map(|start| options.iter().map(|&next| [&start[..], &[next]].concat())).collect()
        })
    }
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
    /// Offers one more choice for a slot. It counts from the next round on.
    pub(crate) fn offer_base(&mut self, slot: BaseSlot, choice: ValueId) {
        let known = self.hierarchy.classes.get(&slot.class);
        if known.is_some_and(|known| known.is_closed || known.positions[usize::from(slot.position)].contains(&choice)) {
            return;
        }
        // Without flow, `class A(A)` seems to extend itself. Only a class that has a lineage can be in one.
        if self.known_lineages(slot.class).is_empty() || self.ancestors(choice).all(|ancestor| ancestor != slot.class) {
            let cause = self.cause();
            self.hierarchy.offered.push((slot, choice, cause));
        }
    }

    /// How many choices wait for the end of the round.
    pub fn offered_bases(&self) -> usize {
        self.hierarchy.offered.len()
    }

    /// Takes in the choices of this round, and returns the lineages that they complete, each with its class.
    pub(crate) fn accept_bases(&mut self) -> Vec<(ValueId, ValueId, CauseId)> {
        let mut offered = std::mem::take(&mut self.hierarchy.offered);
        offered.order_by_key(|(slot, ..)| slot.class);
        let mut completed = Vec::new();
        for offers in offered.chunk_by(|a, b| a.0.class == b.0.class) {
            let (slot, _, cause) = offers[offers.len() - 1];
            let known = self.known_lineages(slot.class).len();
            for mut bases in self.choose_bases(offers).combinations() {
                self.spend(bases.len());
                let metaclass = if slot.has_metaclass { bases.pop() } else { None };
                bases.retain(|&base| base != ValueId::MISSING);
                self.linearise(slot.class, &bases, metaclass.filter(|&metaclass| metaclass != ValueId::MISSING));
            }
            completed.extend(self.known_lineages(slot.class)[known..].iter().map(|&new| (slot.class, new, cause)));
        }
        completed
    }

    /// A class's choices with those that it is offered. If they are too many, it keeps the lineages that it has, or
    /// else gets an unknown base.
    fn choose_bases(&mut self, offers: &[(BaseSlot, ValueId, CauseId)]) -> Choices {
        let slot = offers[0].0;
        let none = || Choices { positions: vec![Vec::new(); slot.count.into()], is_closed: false };
        let before = self.hierarchy.classes.remove(&slot.class).unwrap_or_else(none);
        let mut choices = before.clone();
        for &(slot, choice, _) in offers {
            let options = &mut choices.positions[usize::from(slot.position)];
            if !options.contains(&choice) {
                options.push(choice);
            }
        }
        if choices.count() > self.limit(Limit::Lineages) {
            let (unknown, has_lineage) = (self.linearise(ValueId::UNKNOWN, &[], None), before.count() > 0);
            for (position, (options, old)) in (0..).zip(choices.positions.iter_mut().zip(before.positions)) {
                let stand_in = if (BaseSlot { position, ..slot }).is_metaclass() { ValueId::MISSING } else { unknown };
                if options.len() > 1 {
                    *options = if has_lineage { old } else { vec![stand_in] };
                }
            }
            choices.is_closed = true;
            if let Value::Class(body) = self.value(slot.class) {
                self.lose_in(self.scope_id(body), Limit::Lineages);
            }
        }
        self.hierarchy.classes.insert(slot.class, choices.clone());
        choices
    }

    /// A model class has at most one base, which is read from its `class` statement.
    pub(crate) fn model_lineage(&mut self, class: ValueId) -> Option<ValueId> {
        let Value::Class(body) = self.value(class) else { return None };
        let (program, id) = (self.program, self.scope_id(body));
        if !self.is_model_class(class) {
            return None;
        }
        if let Some(&known) = self.known_lineages(class).first() {
            return Some(known);
        }
        let module = program.scope_beside(id, Module::BODY);
        let around = program.scope(program.parent(id)?);
        let base = around.instructions.iter().find_map(|instruction| match &instruction.op {
            Op::Class { scope, arguments, .. } if program.scope_beside(id, *scope) == id => {
                match arguments.first()?.value {
                    Operand::Local(global) => Some(self.model_global(module, global)),
                    Operand::Outer(outer) => Some(self.model_global(module, around.outers[outer].1)),
                    _ => None,
                }
            }
            _ => None,
        });
        let rest = base.and_then(|base| self.model_lineage(base));
        Some(self.linearise(class, rest.as_slice(), None))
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
        if !self.known_lineages(class).contains(&lineage) {
            self.add_known(class, lineage);
        }
        lineage
    }

    fn add_known(&mut self, class: ValueId, lineage: ValueId) {
        let hook = self.program.library.names.getattribute;
        let starred = &self.hierarchy.starred;
        let is_starred = !starred.is_empty() && self.ancestors(lineage).any(|class| starred.contains(&class));
        let has_hook = self.program.is_class_member(hook) && self.lineage_has_own(lineage, hook);
        let (count, hierarchy) = (self.value_count(), &mut self.hierarchy);
        let place = hierarchy.place(class).unwrap_or_else(|| {
            hierarchy.known.push(Known::default());
            hierarchy.places.resize(count, 0);
            hierarchy.places[class] = hierarchy.known.len() as u32;
            hierarchy.known.len() - 1
        });
        hierarchy.lineage_count += 1;
        hierarchy.known[place].lineages.push(lineage);
        hierarchy.known[place].has_attribute_hook |= has_hook;
        hierarchy.known[place].is_starred |= is_starred;
    }

    /// Of all classes together.
    #[inline]
    pub fn lineage_count(&self) -> u32 {
        self.hierarchy.lineage_count
    }

    #[inline]
    pub(crate) fn has_attribute_hook(&self, class: ValueId) -> bool {
        self.hierarchy.place(class).is_some_and(|place| self.hierarchy.known[place].has_attribute_hook)
    }

    /// Whether a class has several lineages, of which each real class has only one.
    pub(crate) fn has_rival_lineages(&self, class: ValueId) -> bool {
        let known = self.hierarchy.place(class).map(|place| &self.hierarchy.known[place]);
        known.is_some_and(|known| known.lineages.len() > 1 && !known.is_starred)
    }

    /// The lineages found for a class so far.
    #[inline]
    pub fn known_lineages(&self, class: ValueId) -> &[ValueId] {
        self.hierarchy.place(class).map_or(&[], |place| &self.hierarchy.known[place].lineages)
    }

    pub(crate) fn metaclass(&self, lineage: ValueId) -> Option<ValueId> {
        match self.value(lineage) {
            Value::Lineage { metaclass, .. } => metaclass,
            _ => None,
        }
    }

    /// Whether the first class of a lineage is surely given a member when it is made: by the `__new__` of its metaclass,
    /// or by the dictionary that is written out in `type(name, bases, members)`.
    pub(crate) fn is_injected(&self, lineage: ValueId, name: Symbol) -> bool {
        let Value::Lineage { class, metaclass, .. } = self.value(lineage) else { return false };
        let (Value::Class(body), program) = (self.value(class), self.program) else { return false };
        let is_name = |within, key| matches!(key, Operand::Constant(Constant::Str(key)) if program.module_of(within).symbol(key) == name);
        if !program.is_assignable(name) {
            return false;
        }
        if self.is_model_frame(body) {
            let Some(maker) = self.enclosing_frames(body).nth(1) else { return false };
            let site = self.project_site(At::entry(maker));
            let before = self.scope(site.frame).instructions.get((site.instruction as usize).wrapping_sub(1));
            return matches!(before.map(|before| &before.op), Some(Op::Container { kind: ContainerKind::Dict, entries, .. })
                if entries.iter().any(|&(key, _)| is_name(self.scope_id(site.frame), key)));
        }
        let Some(Value::Class(metaclass)) = metaclass.map(|metaclass| self.value(metaclass)) else { return false };
        program.function_in(self.scope_id(metaclass), program.library.names.new).is_some_and(|new| {
            let (scope, namespace) = (program.scope(new), Operand::Local(3.into()));
            let straight = &scope.instructions[..scope.blocks[0].instructions.end as usize];
            straight.iter().any(
                |store| matches!(store.op, Op::SetItem { object, key, .. } if object == namespace && is_name(new, key)),
            )
        })
    }

    /// The first class of a lineage, and the lineage after it.
    pub fn split_lineage(&self, lineage: Option<ValueId>) -> Option<(ValueId, Option<ValueId>)> {
        match self.value(lineage?) {
            Value::Lineage { class, rest, .. } => Some((class, rest)),
            _ => None,
        }
    }

    /// The functions that the classes with source in a lineage define, each with its name.
    pub fn methods_along(&self, lineage: ValueId) -> impl Iterator<Item = (Symbol, ScopeId)> {
        let bodies = self.ancestors(lineage).filter_map(|class| match self.value(class) {
            Value::Class(body) if !self.is_model_frame(body) => Some(self.scope_id(body)),
            _ => None,
        });
        bodies.flat_map(|body| self.program.functions_in(body))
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
