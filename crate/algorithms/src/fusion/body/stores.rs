//! Strong updates of fields and constant keys, within one function.
//!
//! After `a.b = f`, reading `a.b` from the same version of `a` gives `f` alone, until something may have changed it.

use callscope_ir::{Constant, Op, Operand, Symbol};
use callscope_semantics::{At, Place, Solver, Var, read_attribute_if_rewritten};
use smallvec::SmallVec;

use crate::fusion::solver::Fusion;

const MAX_KNOWN_PATHS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Link {
    Attribute(Symbol),
    Key(Constant),
}

/// `root.link[link]...`
#[derive(Clone)]
pub struct Path {
    links: SmallVec<[Link; 2]>,
    /// The objects that each link is read from. The first is the root.
    owners: SmallVec<[Var; 2]>,
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        self.owners[0] == other.owners[0] && self.links == other.links
    }
}

#[derive(Clone)]
pub struct Known {
    path: Path,
    values: Var,
    /// It was assigned, rather than tested.
    is_stored: bool,
    /// Other code has run since. None of it spells out an assignment to these names, but it may use `setattr`.
    is_exposed: bool,
}

impl Known {
    pub fn tested(path: Path, values: Var) -> Self {
        Self { path, values, is_stored: false, is_exposed: false }
    }

    /// Where ways meet. Returns whether the other knows the same.
    pub fn merge(&mut self, others: &[Self]) -> bool {
        let is_same =
            |other: &&Self| other.path == self.path && (other.values, other.is_stored) == (self.values, self.is_stored);
        others
            .iter()
            .find(is_same)
            .map(|other| other.is_exposed)
            .inspect(|is_exposed| self.is_exposed |= is_exposed)
            .is_some()
    }
}

impl Fusion<'_> {
    /// The path by which an operand was read, if it has links.
    pub(super) fn path_of(&self, operand: Operand) -> Option<Path> {
        let Operand::Temp(temp) = operand else { return None };
        self.walk.as_ref()?.notes.temp_paths.get(&temp.index()).cloned()
    }

    /// The path that an instruction reads or writes.
    fn path_in(&mut self, at: At, op: &Op) -> Option<Path> {
        let module = self.graph.world.program.module_of(self.graph.world.scope_id(at.frame));
        let (object, link) = match *op {
            Op::GetAttribute { object, name, .. } | Op::SetAttribute { object, name, .. } => {
                (object, Link::Attribute(module.symbol(name)))
            }
            Op::GetItem { object, key: Operand::Constant(key @ (Constant::Int(_) | Constant::Str(_))), .. }
            | Op::SetItem { object, key: Operand::Constant(key @ (Constant::Int(_) | Constant::Str(_))), .. } => {
                (object, Link::Key(key))
            }
            _ => return None,
        };
        let mut path = self.path_of(object).unwrap_or(Path { links: SmallVec::new(), owners: SmallVec::new() });
        path.owners.push(self.operand_node(at.frame, object)?);
        path.links.push(link);
        Some(path).filter(|path| path.links.len() <= 4)
    }

    fn known(&self, path: &Path) -> Option<&Known> {
        self.walk.as_ref()?.here.paths.iter().find(|known| known.path == *path)
    }

    /// Answers a read from what has just been stored. Returns whether the instruction is then done.
    pub(super) fn load_just_stored(&mut self, at: At, op: &Op) -> bool {
        let has_stores = self.walk.as_ref().is_some_and(|walk| walk.here.paths.iter().any(|known| known.is_stored));
        let Some(result) = op.result().filter(|_| has_stores) else { return false };
        let Some(path) = self.path_in(at, op) else { return false };
        let Some(&Known { values, is_exposed, is_stored: true, .. }) = self.known(&path) else { return false };
        self.note_just_stored(values);
        match path.links[..] {
            [.., Link::Attribute(name)] if is_exposed => {
                let result = self.define_temp(result);
                self.flow(values, result);
                read_attribute_if_rewritten(self, at, &path.owners, name, result);
            }
            [.., Link::Attribute(_)] => {
                self.note_alias(Some(Place::Temp(at.frame, result)), values);
                self.walk().temps[result.index()] = Some(values);
            }
            // Only a built-in container keeps its items where it is told, so a subscript still runs.
            _ => return self.bodies.items_at.insert(at, values).is_some(),
        }
        true
    }

    pub(in crate::fusion) fn item_just_stored(&self) -> Option<Var> {
        self.bodies.items_at.get(&self.at?).copied()
    }

    pub(super) fn remember(&mut self, known: Known) {
        if let Some(walk) = &mut self.walk {
            walk.here.paths.retain(|other| other.path != known.path);
            if walk.here.paths.len() == MAX_KNOWN_PATHS {
                walk.here.paths.remove(0);
            }
            walk.here.paths.push(known);
        }
    }

    /// Updates what is known of paths after an instruction.
    pub(super) fn track_stores(&mut self, at: At, op: &Op) {
        let path = self.path_in(at, op);
        self.forget_changed(at, op);
        match (op, path) {
            (Op::GetAttribute { result, .. } | Op::GetItem { result, .. }, Some(path)) => {
                let narrowed = self.known(&path).filter(|known| !known.is_stored).map(|known| known.values);
                if let Some(walk) = &mut self.walk {
                    walk.temps[result.index()] = narrowed.or(walk.temps[result.index()]);
                    if let (Some(values), Some(&owners), Some(&Link::Attribute(name))) =
                        (walk.temps[result.index()], path.owners.last(), path.links.last())
                    {
                        walk.notes.attributes.insert(values, (owners, name));
                    }
                    walk.notes.temp_paths.insert(result.index(), path);
                }
            }
            (Op::SetAttribute { value, .. } | Op::SetItem { value, .. }, Some(path)) => {
                let is_intercepted = matches!(path.links.last(), Some(Link::Attribute(name)) if self.graph.world.program.is_intercepted(self.graph.world.scope_id(at.frame), *name));
                // A constant is as a rule a placeholder, such as `None`, until other code fills the field in.
                if let Some(values) = self.operand_node(at.frame, *value).filter(|_| !is_intercepted) {
                    self.note_alias(None, values);
                    self.remember(Known { path, values, is_stored: true, is_exposed: false });
                }
            }
            _ => {}
        }
    }

    fn forget_changed(&mut self, at: At, op: &Op) {
        let scope = self.world().scope_id(at.frame);
        let module = self.graph.world.program.module_of(scope);
        let Some(walk) = self.walk.as_mut().filter(|walk| !walk.here.paths.is_empty()) else { return };
        let writers = &self.bodies.writers;
        let runs_other_code = self.graph.world.program.may_run(scope, op);
        let is_written = |link: Link| match (op, link) {
            (Op::SetAttribute { name, .. } | Op::DeleteAttribute { name, .. }, Link::Attribute(own)) => {
                module.symbol(*name) == own
            }
            (
                Op::SetItem { key: Operand::Constant(key @ (Constant::Int(_) | Constant::Str(_))), .. },
                Link::Key(own),
            ) => *key == own,
            (Op::SetItem { .. } | Op::DeleteItem { .. } | Op::Binary { is_in_place: true, .. }, Link::Key(_)) => true,
            _ => false,
        };
        let is_within_reach = |link: Link| match link {
            Link::Key(_) => true,
            Link::Attribute(name) => writers.may_assign(self.graph.world.program, name, scope),
        };
        let may_change =
            |&link: &Link, is_stored: bool| is_written(link) || (is_stored && runs_other_code && is_within_reach(link));
        walk.here.paths.retain(|known| !known.path.links.iter().any(|link| may_change(link, known.is_stored)));
        walk.here.paths.iter_mut().for_each(|known| known.is_exposed |= runs_other_code);
    }
}
