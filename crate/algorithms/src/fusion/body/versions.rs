//! Variables in SSA form: a variable is, at each point, the node of the value last assigned to it.

use std::rc::Rc;

use callscope_ir::{Operand, ScopeKind, Temp, Variable};
use callscope_semantics::provenance::HolderId;
use callscope_semantics::{At, FrameId, Place, Solver, Var};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Walk;
use super::overwrites::EventId;
use super::stores::Known;
use crate::fusion::narrowing::Branch;
use crate::fusion::solver::Fusion;

/// What holds at one point of a body. A copy shares its variables until one is assigned.
#[derive(Clone, Default)]
pub struct Versions {
    pub variables: Rc<[Option<Var>]>,
    pub paths: Vec<Known>,
    /// The sides of tests that all ways here have taken.
    pub branches: SmallVec<[Branch; 3]>,
    /// The last of the stores and calls that all ways here end with.
    pub history: Option<EventId>,
    /// The last temp that was tested, and what is left of it.
    pub tested: Option<(Temp, Var)>,
    /// In a recorded run, the last assignment of each variable, and the node that it gave it.
    pub aliases: Option<Rc<FxHashMap<Variable, (Var, HolderId)>>>,
}

/// What holds on each way into a block.
pub type Arrivals = SmallVec<[Versions; 1]>;

impl Versions {
    pub fn set(&mut self, variable: Variable, version: Var) {
        Rc::make_mut(&mut self.variables)[variable.index()] = Some(version);
    }
}

fn is_place_of(place: Place, frame: FrameId, operand: Operand) -> bool {
    match operand {
        Operand::Temp(temp) => place == Place::Temp(frame, temp),
        Operand::Local(variable) => place == Place::Variable(frame, variable),
        Operand::Outer(_) | Operand::Constant(_) => false,
    }
}

impl Fusion<'_> {
    /// Where paths meet, a variable with several versions gets a φ-node.
    pub(super) fn merge(&mut self, mut arrivals: Arrivals) -> Option<Versions> {
        if arrivals.len() < 2 {
            return arrivals.pop();
        }
        let mut merged = Versions { tested: None, ..arrivals.last()?.clone() };
        for other in &arrivals {
            merged.paths.retain_mut(|known| known.merge(&other.paths));
            merged.history = merged.history.filter(|_| merged.history == other.history);
            merged.branches.retain(|branch| other.branches.contains(branch));
        }
        let are_same = arrivals.iter().all(|other| Rc::ptr_eq(&other.variables, &merged.variables));
        for index in (0..merged.variables.len()).filter(|_| !are_same) {
            if arrivals.iter().any(|other| other.variables[index] != merged.variables[index]) {
                let phi = self.phi(&arrivals, &merged.branches, index.into());
                merged.set(index.into(), phi);
            }
        }
        Some(merged)
    }

    fn phi(&mut self, arrivals: &[Versions], common: &[Branch], variable: Variable) -> Var {
        let version = |path: &Versions| path.variables[variable.index()];
        let versions = SmallVec::from_iter(arrivals.iter().filter_map(version));
        if let Some(whole) = self.walk().reunited(versions) {
            return whole;
        }
        let mut parts = SmallVec::<[Var; 4]>::new();
        for (path, values) in arrivals.iter().filter_map(|path| Some((path, version(path)?))) {
            Self::note_version(&mut self.graph.world, path, variable);
            let sharing = || arrivals.iter().filter(|other| version(other) == Some(values));
            if sharing().next().is_some_and(|first| std::ptr::eq(first, path)) {
                let is_needed = |branch: &Branch| {
                    !common.contains(branch) && sharing().all(|other| other.branches.contains(branch))
                };
                parts.push(self.if_taken(values, path.branches.iter().copied().filter(is_needed)));
            }
        }
        let phi = self.graph.union(parts.iter().copied());
        self.returns.note_union(phi, &parts);
        phi
    }

    /// Whether the frame being read keeps versions of a variable. One that a nested function assigns has only one.
    fn has_versions(&self, frame: FrameId, variable: Variable) -> bool {
        let walk = self.walk.as_ref().filter(|walk| walk.frame == frame && self.ideas.flow);
        walk.is_some_and(|walk| !walk.scope.variables[variable].is_assigned_by_nested)
    }

    pub(in crate::fusion) fn read_local(&mut self, place: Place) -> Var {
        let version = match (place, &self.walk) {
            (_, Some(Walk { frame, substitute: Some((operand, values)), .. }))
                if is_place_of(place, *frame, *operand) =>
            {
                Some(*values)
            }
            (Place::Temp(_, temp), Some(walk)) => match walk.here.tested {
                Some((tested, passed)) if tested == temp => Some(passed),
                _ => walk.temps[temp.index()],
            },
            (Place::Variable(frame, variable), Some(walk)) if self.has_versions(frame, variable) => {
                walk.here.variables[variable.index()]
            }
            _ => Some(self.heap_node(place)),
        };
        let node = version.unwrap_or_else(|| self.fresh());
        self.note_read(place, node);
        node
    }

    /// A temp that merges the branches of an expression keeps its node.
    pub(in crate::fusion) fn define_temp(&mut self, temp: Temp) -> Var {
        let Some(walk) = &mut self.walk else { return self.graph.nodes.gate() };
        *walk.temps[temp.index()].get_or_insert_with(|| self.graph.nodes.gate())
    }

    pub(in crate::fusion) fn assign(&mut self, frame: FrameId, variable: Variable, values: Var) {
        self.bodies.versions.iter_mut().for_each(|all| all.push((self.graph.world.scope_id(frame), variable, values)));
        let has_versions = self.has_versions(frame, variable);
        match &mut self.walk {
            Some(walk) if has_versions => {
                walk.here.set(variable, values);
                let is_final = walk.reassigned.binary_search(&variable).is_err();
                self.note_alias(Some(Place::Variable(frame, variable)), values);
                if is_final {
                    self.publish(frame, variable, values, true);
                }
            }
            _ => {
                let by_name = self.heap_node(Place::Variable(frame, variable));
                self.flow(values, by_name);
                self.publish(frame, variable, values, true);
            }
        }
    }

    /// Lets nested functions see a version and, if it is a final one, those who read the module or class.
    pub(super) fn publish(&mut self, frame: FrameId, variable: Variable, version: Var, is_final: bool) {
        let scope = self.graph.world.scope(frame);
        if self.ideas.flow && !scope.variables[variable].is_assigned_by_nested {
            self.note_read(Place::Variable(frame, variable), version);
        }
        let by_name = scope.variables[variable].is_captured.then_some(Place::Variable(frame, variable));
        let as_attribute = (is_final && !scope.kind.is_callable()).then_some(Place::Member(frame, variable));
        for place in by_name.into_iter().chain(as_attribute) {
            let node = self.heap_node(place);
            self.flow(version, node);
        }
    }

    /// A global that is assigned several times shows a version only to the functions that are called while it holds.
    pub(in crate::fusion) fn publish_for_call(&mut self, at: At, callee: FrameId) {
        if self.graph.world.is_model_frame(callee) || self.graph.world.scope(callee).kind == ScopeKind::Module {
            return;
        }
        let site = self.graph.world.project_site(at);
        for (variable, version) in self.bodies.globals_at.remove(&site).into_iter().flatten() {
            self.publish(site.frame, variable, version, false);
        }
    }
}
