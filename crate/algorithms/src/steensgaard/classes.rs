//! The classes of objects, as a union-find structure: the paper's equivalence class representatives, and its `join`.
//!
//! A name points to nothing until an object reaches it, which is the paper's conditional join. Numbers, strings and
//! `None` are no pointers, so they are only copied.

use callscope_semantics::provenance::{Journal, Move};
use callscope_semantics::{Place, ValueId, Var, Weight};
use index_vec::{IndexVec, define_index_type};
use rustc_hash::FxHashMap;

use crate::support::graph::Graph;

define_index_type! {
    struct ClassId = u32;
}

struct Class {
    /// Itself, for the representative.
    parent: ClassId,
    size: u32,
    /// The node that holds its objects. It is no gate, so that the order of the joins changes nothing.
    members: Var,
    /// One node for each field, which all its objects share. The places here have no owner.
    fields: FxHashMap<Place, Var>,
}

#[derive(Default)]
pub struct Classes {
    all: IndexVec<ClassId, Class>,
    of_object: FxHashMap<ValueId, ClassId>,
    /// For the node of each name, field and result: its place, and the one class that it points to.
    pointers: FxHashMap<Var, (Place, Option<ClassId>)>,
}

impl Classes {
    /// The node of a place. From now on, the objects that meet in it are unified.
    pub fn node(&mut self, graph: &mut Graph, place: Place) -> Var {
        let (node, mut field) = (graph.nodes.of(&mut graph.world, place), place);
        if is_pointer(place) && !self.pointers.contains_key(&node) {
            self.pointers.insert(node, (place, None));
            if let Some(owner) = field.owner() {
                let class = self.class_of(graph, std::mem::replace(owner, ValueId::UNKNOWN));
                let shared = *self.all[class].fields.entry(field).or_insert_with(|| graph.nodes.fresh());
                share(graph, shared, node);
            }
        }
        node
    }

    /// A value has reached a node.
    pub fn point(&mut self, graph: &mut Graph, node: Var, object: ValueId) {
        let is_object = matches!(graph.world.weight(object), Weight::Object | Weight::Callable);
        let Some(&(place, known)) = self.pointers.get(&node).filter(|_| is_object) else { return };
        let class = self.class_of(graph, object);
        let known = known.map(|known| self.find(known));
        let members = self.all[class].members;
        if known == Some(class) {
            return;
        }
        enrol(graph, object, node, members);
        let at = graph.world.journal().and_then(|journal| journal.arrived_at(node, object));
        let name = if at.is_some() { name_of(graph, place) } else { String::new() };
        match known {
            None => {
                self.pointers.insert(node, (place, Some(class)));
                let text = || format!("{name} points to a whole class of objects, and {{}} is in that class.");
                graph.world.note(|journal| journal.enter_because(at, Move::Unify, &text()));
                graph.flow(members, node);
            }
            Some(known) => {
                let text = || format!("{name} is given objects of two classes, so the two are unified.");
                graph.world.note(|journal| {
                    at.into_iter().for_each(|at| journal.remark(at, Move::Unify, &text()));
                    journal.enter_because(at, Move::Unify, &text());
                });
                self.join(graph, known, class);
            }
        }
        graph.world.note(Journal::leave);
    }

    fn class_of(&mut self, graph: &mut Graph, object: ValueId) -> ClassId {
        let class = *self.of_object.entry(object).or_insert_with(|| {
            let (parent, members) = (self.all.next_idx(), graph.nodes.fresh());
            self.all.push(Class { parent, size: 1, members, fields: FxHashMap::default() })
        });
        self.find(class)
    }

    /// With path halving.
    fn find(&mut self, mut class: ClassId) -> ClassId {
        while self.all[class].parent != class {
            self.all[class].parent = self.all[self.all[class].parent].parent;
            class = self.all[class].parent;
        }
        class
    }

    /// Union by size. Fields of one name become one, so what they point to is joined in its turn.
    fn join(&mut self, graph: &mut Graph, one: ClassId, other: ClassId) {
        let (kept, gone) = if self.all[one].size >= self.all[other].size { (one, other) } else { (other, one) };
        self.all[gone].parent = kept;
        self.all[kept].size += self.all[gone].size;
        equate(graph, self.all[kept].members, self.all[gone].members);
        for (field, node) in std::mem::take(&mut self.all[gone].fields) {
            let shared = *self.all[kept].fields.entry(field).or_insert(node);
            equate(graph, shared, node);
        }
    }
}

/// One object's field is one with that of its class.
fn share(graph: &mut Graph, of_class: Var, of_object: Var) {
    graph.flow(of_object, of_class);
    let text = "The objects of one class share their fields and items, so another of them has {} too.";
    graph.world.note(|journal| journal.enter_because(None, Move::Unify, text));
    graph.flow(of_class, of_object);
    graph.world.note(Journal::leave);
}

fn equate(graph: &mut Graph, one: Var, other: Var) {
    graph.flow(one, other);
    graph.flow(other, one);
}

/// Puts an object among the members of its class, and records that it came from a name.
fn enrol(graph: &mut Graph, object: ValueId, from: Var, members: Var) {
    graph.world.note(|journal| {
        journal.link(from, members);
        journal.send(from, members, object);
    });
    graph.add(object, members);
    graph.world.note(Journal::sent);
}

/// A temp is only an expression's value, and the other places are the protocols' bookkeeping.
fn is_pointer(place: Place) -> bool {
    use Place::*;
    matches!(
        place,
        Variable(..)
            | Member(..)
            | Return(_)
            | Field(..)
            | Default(..)
            | LooseItems(_)
            | AllItems(_)
            | Keys(_)
            | Outcome(_)
            | Sent(_)
    )
}

fn name_of(Graph { world, .. }: &Graph, place: Place) -> String {
    match place {
        Place::Variable(frame, variable) | Place::Member(frame, variable) => {
            let name =
                world.program.module_of(world.scope_id(frame)).symbol(world.scope(frame).variables[variable].name);
            format!("`{}`", world.program.text(name))
        }
        Place::Field(_, name) => format!("The field `{}`", world.program.text(name)),
        Place::Return(_) | Place::Outcome(_) => "The function's result".to_owned(),
        Place::Default(..) => "A parameter's default".to_owned(),
        _ => "The place for a container's items".to_owned(),
    }
}
