//! Exceptions travel up the calls, to the first handler that takes their class.

use callscope_ir::Span;
use callscope_semantics::{At, FrameId, Solver, Var};
use rustc_hash::FxHashMap;

use super::assumptions::Need;
use super::solver::Fusion;

#[derive(Default)]
pub struct Handlers {
    /// For each guard of a frame: what its body raises.
    raised: FxHashMap<FrameId, Vec<Var>>,
    caught: FxHashMap<(FrameId, Span), Var>,
}

impl Fusion<'_> {
    pub(super) fn add_handlers(&mut self, frame: FrameId, escaping: Var) {
        let guards = &self.world.scope(frame).guards;
        if guards.is_empty() {
            return;
        }
        let raised: Vec<Var> = guards.iter().map(|_| self.fresh()).collect();
        for (index, guard) in guards.iter().enumerate() {
            let mut uncaught = Some(raised[index]);
            for catcher in &guard.catchers {
                let Some(exceptions) = uncaught else { break };
                let class = catcher.class.as_ref().map(|class| self.type_id(self.world.scope_id(frame), class));
                let caught = class.map_or(exceptions, |class| self.tested(exceptions, class, true));
                class.into_iter().for_each(|class| self.expect(caught, class, Need::IfEmpty));
                self.handlers.caught.insert((frame, catcher.span), caught);
                if !catcher.passes_on {
                    uncaught = class.map(|class| self.tested(exceptions, class, false));
                }
            }
            let outer = (index + 1..guards.len()).find(|&outer| guards[outer].body.contains(guard.body));
            uncaught
                .into_iter()
                .for_each(|uncaught| self.flow(uncaught, outer.map_or(escaping, |outer| raised[outer])));
        }
        self.handlers.raised.insert(frame, raised);
    }

    fn span_at(&self, at: At) -> Option<Span> {
        Some(self.world.scope(at.frame).instructions.get(at.instruction as usize)?.span)
    }

    /// Where an exception raised by an instruction goes.
    pub(super) fn handler_for(&mut self, at: At) -> Var {
        let guards = &self.world.scope(at.frame).guards;
        let guard = self.span_at(at).and_then(|span| guards.iter().position(|guard| guard.body.contains(span)));
        let raised = guard.and_then(|guard| Some(self.handlers.raised.get(&at.frame)?[guard]));
        raised.unwrap_or_else(|| self.ports(at.frame).escaping)
    }

    /// What the `except` clause or context manager being read receives.
    pub(super) fn caught_here(&mut self) -> Var {
        let caught = self.at.and_then(|at| self.handlers.caught.get(&(at.frame, self.span_at(at)?)).copied());
        caught.unwrap_or_else(|| self.fresh())
    }
}
