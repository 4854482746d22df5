//! Part of the third stage: a `getattr` by a name that is not known finds the methods which no code names.
//!
//! ```python
//! def visit(self, node):
//!     return getattr(self, node.kind)(node)    # the methods that are there only to be found here
//! ```

use callscope_ir::{Op, Operand, Receiver, Symbol};
use callscope_semantics::{At, Component, Place, Program, Solver, Value, ValueId, Var, read_attribute};
use rustc_hash::FxHashSet;

use crate::fusion::record;
use crate::fusion::solver::Fusion;

#[derive(Clone, Copy)]
pub struct Dispatch {
    at: At,
    objects: Var,
    names: Var,
    result: Var,
}

/// The attributes that related code reads by name.
fn named_attributes(program: &Program) -> FxHashSet<(Component, Symbol)> {
    let mut named = FxHashSet::default();
    for scope in program.project_scopes() {
        for instruction in &program.scope(scope).instructions {
            if let Op::GetAttribute { name, .. } = instruction.op {
                named.insert((program.component(scope), program.module_of(scope).symbol(name)));
            }
        }
    }
    named
}

impl Fusion<'_> {
    pub(in crate::fusion) fn note_dispatch(&mut self, at: At, op: &Op) {
        let Some(&[object, name, ..]) = self.arguments_of(at, op, "getattr").as_deref() else { return };
        let is_own =
            self.graph.world.scope(at.frame).signature.receiver != Receiver::None && object == Operand::Local(0.into());
        if let ([Some(objects), Some(names)], Some(result)) =
            ([object, name].map(|operand| self.operand_node(at.frame, operand)), op.result())
            && is_own
        {
            let result = self.define_temp(result);
            self.assumptions.dispatches.push(Dispatch { at, objects, names, result });
        }
    }

    pub(super) fn guess_dispatches(&mut self) {
        let (program, mut dispatches) = (self.graph.world.program, std::mem::take(&mut self.assumptions.dispatches));
        let is_open =
            |&name: &ValueId| name == ValueId::UNKNOWN || name.is_lost() || self.graph.world.is_any_string(name);
        dispatches.retain(|dispatch| self.graph.nodes.values(dispatch.names).iter().any(is_open));
        // Where some names are known, the others are as a rule built like them, and name nothing.
        let is_known = |&name: &ValueId| matches!(self.graph.world.value(name), Value::Str(_) | Value::Text(_));
        dispatches.retain(|dispatch| !self.graph.nodes.values(dispatch.names).iter().any(is_known));
        let named = if dispatches.is_empty() { FxHashSet::default() } else { named_attributes(program) };
        let mut reads = Vec::new();
        for dispatch in dispatches {
            let is_unnamed = |&(name, method): &(Symbol, _)| {
                !program.text(name).starts_with('_')
                    && !named.contains(&(program.component(method), name))
                    && !program.is_intercepted(method, name)
            };
            for object in self.graph.nodes.values(dispatch.objects).to_vec() {
                let Value::Instance { class, .. } = self.graph.world.value(object) else { continue };
                // What `setattr` has stored is the likelier aim.
                let stored = self.heap_node(Place::Field(object, program.library().names().unnamed));
                let world = &self.graph.world;
                if !self.graph.nodes.values(stored).is_empty() {
                    continue;
                }
                let methods = world.known_lineages(class).iter().flat_map(|&lineage| world.methods_along(lineage));
                reads.extend(methods.filter(is_unnamed).map(|(name, _)| (dispatch, object, name)));
            }
        }
        for (Dispatch { at, result, .. }, object, name) in reads {
            let objects = self.constant(object);
            self.noting(record::by_dispatch(at), |this| read_attribute(this, at, objects, name, result));
        }
    }
}
