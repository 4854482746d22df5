//! Variables in SSA form: a variable is, at each point, the node of the value last assigned to it.

use std::rc::Rc;

use callscope_ir::{ScopeKind, Temp, Variable};
use callscope_semantics::provenance::HolderId;
use callscope_semantics::{At, FrameId, Place, Solver, Var};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::stores::Known;
use crate::fusion::solver::Fusion;

/// What holds at one point of a body. A copy shares its variables until one is assigned.
#[derive(Clone)]
pub struct Versions {
    pub variables: Rc<[Option<Var>]>,
    pub paths: Vec<Known>,
    /// In a recorded run, the last assignment of each variable, and the node that it gave it.
    pub aliases: Option<Rc<FxHashMap<Variable, (Var, HolderId)>>>,
}

impl Versions {
    pub fn set(&mut self, variable: Variable, version: Var) {
        Rc::make_mut(&mut self.variables)[variable.index()] = Some(version);
    }
}

impl Fusion<'_> {
    /// Where paths meet, a variable with several versions gets a φ-node.
    pub(super) fn merge(&mut self, mut arrivals: Vec<Versions>) -> Option<Versions> {
        let mut merged = arrivals.pop()?;
        arrivals.iter().for_each(|other| merged.paths.retain_mut(|known| known.merge(&other.paths)));
        arrivals.retain(|other| !Rc::ptr_eq(&other.variables, &merged.variables));
        for index in (0..merged.variables.len()).filter(|_| !arrivals.is_empty()) {
            let own = merged.variables[index];
            if arrivals.iter().any(|other| other.variables[index] != own) {
                let versions = arrivals.iter().map(|other| other.variables[index]).chain([own]);
                let versions: SmallVec<[Var; 4]> = versions.flatten().collect();
                let paths = arrivals.iter().chain([&merged]);
                paths.for_each(|path| Self::note_version(&mut self.graph.world, path, index.into()));
                let phi = self.graph.union(versions.iter().copied());
                self.returns.note_union(phi, &versions);
                merged.set(index.into(), phi);
            }
        }
        Some(merged)
    }

    /// Whether the frame being read keeps versions of a variable. One that a nested function assigns has only one.
    fn has_versions(&self, frame: FrameId, variable: Variable) -> bool {
        let walk = self.walk.as_ref().filter(|walk| walk.frame == frame && self.ideas.flow);
        walk.is_some_and(|walk| !walk.scope.variables[variable].is_assigned_by_nested)
    }

    pub(in crate::fusion) fn read_local(&mut self, place: Place) -> Var {
        let version = match (place, &self.walk) {
            (Place::Temp(_, temp), Some(walk)) => walk.temps[temp.index()],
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
