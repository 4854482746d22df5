//! The first stage: module bodies, and then the functions that only a user of the project would call.

use callscope_ir::Receiver;
use callscope_semantics::provenance::CauseId;
use callscope_semantics::{FrameId, ScopeId, Solver, Value, ValueId, Waves, seed_with};

use super::families::Families;
use crate::fusion::solver::Fusion;
use crate::support::context_policy::Context;
use crate::support::stage;

/// A call from outside.
pub struct Seed {
    closure: ValueId,
    receiver: Option<ValueId>,
    cause: CauseId,
}

impl Fusion<'_> {
    pub(in crate::fusion) fn follow_flows(&mut self, waves: &mut Waves) {
        stage(&mut self.graph.world, "Module bodies");
        for body in self.graph.world.program.root_bodies() {
            let frame = self.graph.world.frame_of(body);
            self.ports(frame);
        }
        self.seed_waves(waves);
    }

    /// Returns whether there was any.
    pub(in crate::fusion) fn seed_waves(&mut self, waves: &mut Waves) -> bool {
        let mut has_seeded = false;
        loop {
            self.settle();
            self.assumptions.families = Families::new(&self.graph.world);
            self.close_batch();
            let Some(wave) = waves.next(&self.graph.world).filter(|_| !self.graph.world.is_out_of_steps()) else {
                return has_seeded;
            };
            stage(&mut self.graph.world, "Functions that nothing calls");
            wave.into_iter().for_each(|function| self.seed(function));
            has_seeded = true;
        }
    }

    /// What a method that nothing calls is called on: its class, and the subclasses that do not override it.
    fn receivers(&mut self, method: ScopeId, body: FrameId) -> Vec<ValueId> {
        let program = self.graph.world.program;
        let name = program.module_of(method).symbol(program.scope(method).name);
        let mut classes = self.family(self.graph.world.scope_id(body));
        classes.retain(|&class| self.definers(class, name).contains(&body));
        if classes.is_empty() {
            classes.push(self.graph.world.intern(Value::Class(body)));
        }
        if program.scope(method).signature.receiver == Receiver::Instance {
            classes.iter_mut().for_each(|class| *class = self.graph.world.instance(*class, None));
        }
        classes
    }

    fn seed(&mut self, function: ScopeId) {
        if self.graph.world.defined_by(function).is_empty() {
            self.graph.world.definition(function);
        }
        for closure in self.graph.world.defined_by(function).to_vec() {
            let Value::Function(_, parent) = self.graph.world.value(closure) else { continue };
            if self.graph.world.program.scope(function).signature.receiver == Receiver::None {
                self.seed_on(closure, None);
            } else {
                let receivers = self.receivers(function, parent);
                receivers.into_iter().for_each(|receiver| self.seed_on(closure, Some(receiver)));
            }
        }
    }

    pub(super) fn seed_on(&mut self, closure: ValueId, receiver: Option<ValueId>) {
        self.assumptions.seeds.push(Seed { closure, receiver, cause: self.graph.world.cause() });
    }

    /// Runs the entry points that can have their contexts now.
    pub(in crate::fusion) fn resume_seeds(&mut self) {
        for seed @ Seed { closure, receiver, .. } in std::mem::take(&mut self.assumptions.seeds) {
            let Value::Function(function, parent) = self.graph.world.value(closure) else { continue };
            let Some(frame) = self.select_context(Context { function, parent, receiver, call: None, name: None })
            else {
                self.assumptions.seeds.push(seed);
                continue;
            };
            self.noting(
                |journal| journal.enter_again(seed.cause),
                |this| {
                    let receivers = receiver.map(|receiver| this.constant(receiver));
                    let ignored = this.fresh();
                    seed_with(this, closure, frame, receivers, ignored);
                },
            );
        }
    }
}
