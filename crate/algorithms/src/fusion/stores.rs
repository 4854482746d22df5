//! Strong updates of fields and constant keys, within one function.
//!
//! After `a.b = f`, reading `a.b` from the same version of `a` gives `f` alone, until something may have changed it.

use callscope_ir::{Constant, Op, Operand, Symbol, Variable};
use callscope_semantics::{At, Program, Solver, Var};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::solver::Fusion;
use super::writers::Writers;

const MAX_KNOWN_PATHS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Link {
    Attribute(Symbol),
    Key(Constant),
}

/// `root.link[link]...`
#[derive(Clone, PartialEq, Eq)]
pub struct Path {
    root: Var,
    links: SmallVec<[Link; 2]>,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Known {
    pub path: Path,
    pub values: Var,
    /// It was assigned, rather than tested with `isinstance`.
    pub is_stored: bool,
}

pub struct Stores {
    writers: Writers,
    /// For a subscript whose item has just been stored: that item.
    items_at: FxHashMap<At, Var>,
    pub globals_at: FxHashMap<At, Vec<(Variable, Var)>>,
}

impl Stores {
    pub fn new(program: &Program) -> Self {
        Self { writers: Writers::new(program), items_at: FxHashMap::default(), globals_at: FxHashMap::default() }
    }
}

impl Fusion<'_> {
    /// The path by which an operand was read, if it has links.
    pub(super) fn path_of(&self, operand: Operand) -> Option<Path> {
        let Operand::Temp(temp) = operand else { return None };
        self.walk.as_ref()?.temp_paths.get(&temp.index()).cloned()
    }

    /// The path that an instruction reads or writes.
    fn path_in(&mut self, at: At, op: &Op) -> Option<Path> {
        let module = self.world.program.module_of(self.world.scope_id(at.frame));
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
        let mut path = match self.path_of(object) {
            Some(path) => path,
            None => Path { root: self.operand_node(at.frame, object)?, links: SmallVec::new() },
        };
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
        let stored = self
            .path_in(at, op)
            .and_then(|path| self.known(&path).filter(|known| known.is_stored).map(|known| known.values));
        stored.into_iter().for_each(|values| self.note_just_stored(at, op, values));
        match (stored, op, &mut self.walk) {
            (Some(values), Op::GetAttribute { .. }, Some(walk)) => walk.temps[result.index()].replace(values).is_none(),
            // Only a built-in container keeps its items where it is told, so a subscript still runs.
            (Some(values), ..) => self.stores.items_at.insert(at, values).is_some(),
            _ => false,
        }
    }

    pub(super) fn item_just_stored(&self) -> Option<Var> {
        self.stores.items_at.get(&self.at?).copied()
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
                    walk.temp_paths.insert(result.index(), path);
                }
            }
            (Op::SetAttribute { value, .. } | Op::SetItem { value, .. }, Some(path)) => {
                let is_intercepted = matches!(path.links.last(), Some(Link::Attribute(name)) if self.stores.writers.is_intercepted(*name));
                // A constant is as a rule a placeholder, such as `None`, until other code fills the field in.
                if let Some(values) = self.operand_node(at.frame, *value).filter(|_| !is_intercepted) {
                    self.note_alias(None, values);
                    self.remember(Known { path, values, is_stored: true });
                }
            }
            _ => {}
        }
    }

    fn forget_changed(&mut self, at: At, op: &Op) {
        let scope = self.world().scope_id(at.frame);
        let module = self.world.program.module_of(scope);
        let Some(walk) = self.walk.as_mut().filter(|walk| !walk.here.paths.is_empty()) else { return };
        let writers = &self.stores.writers;
        let runs_other_code = writers.may_run(self.world.program, module, op);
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
            Link::Attribute(name) => writers.may_assign(name, scope),
        };
        let may_change =
            |&link: &Link, is_stored: bool| is_written(link) || (is_stored && runs_other_code && is_within_reach(link));
        walk.here.paths.retain(|known| !known.path.links.iter().any(|link| may_change(link, known.is_stored)));
    }
}
