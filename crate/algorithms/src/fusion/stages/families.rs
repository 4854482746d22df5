//! The classes that are, or inherit from, each class statement.
//!
//! Lineages share their tails, so they form trees. A family is read off a subtree when it is asked for: listing them
//! all would take the square of a hierarchy's depth.

use callscope_ir::ScopeKind;
use callscope_semantics::{ScopeId, Value, ValueId, World};
use rustc_hash::FxHashMap;

#[derive(Default)]
struct Link {
    /// The lineages whose tail this one is.
    longer: Vec<ValueId>,
    /// The class whose whole lineage this is.
    owner: Option<ValueId>,
}

#[derive(Default)]
pub struct Families {
    links: FxHashMap<ValueId, Link>,
    /// The lineages that start at a class of each statement.
    starting_at: FxHashMap<ScopeId, Vec<ValueId>>,
}

impl Families {
    /// As far as the lineages are known now.
    pub fn new(world: &World) -> Self {
        let mut families = Self::default();
        let program = world.program;
        let statements = program.project_scopes().filter(|&scope| program.scope(scope).kind == ScopeKind::Class);
        for &class in statements.flat_map(|statement| world.defined_by(statement)) {
            for &lineage in world.known_lineages(class) {
                families.add(world, lineage);
                families.links.entry(lineage).or_default().owner = Some(class);
            }
        }
        families
    }

    fn add(&mut self, world: &World, lineage: ValueId) {
        let (mut next, mut longer) = (Some(lineage), None);
        while let Some((lineage, (class, rest))) = next.zip(world.split_lineage(next)) {
            let is_known = self.links.contains_key(&lineage);
            self.links.entry(lineage).or_default().longer.extend(longer);
            if is_known {
                return;
            }
            if let Value::Class(body) = world.value(class) {
                self.starting_at.entry(world.scope_id(body)).or_default().push(lineage);
            }
            (next, longer) = (rest, Some(lineage));
        }
    }

    pub fn of(&self, statement: ScopeId) -> Vec<ValueId> {
        let mut pending = self.starting_at.get(&statement).cloned().unwrap_or_default();
        let mut members = Vec::new();
        while let Some(link) = pending.pop().and_then(|lineage| self.links.get(&lineage)) {
            members.extend(link.owner);
            pending.extend(&link.longer);
        }
        members.sort_unstable();
        members.dedup();
        members
    }
}
