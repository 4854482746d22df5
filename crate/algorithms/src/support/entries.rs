//! The order of entry points, for the algorithms that analyse only what they reach.

use callscope_semantics::{ScopeId, Solver, Waves, seed};

use super::stage;

pub trait FromEntries<'p>: Solver<'p> {
    /// Works until nothing changes.
    fn settle(&mut self);

    /// Lets the rules that test for absence fire, and settles again.
    fn settle_absences(&mut self);

    /// Runs a function as if it were called from outside.
    fn enter(&mut self, function: ScopeId)
    where
        Self: Sized,
    {
        seed(self, function);
    }
}

/// Module bodies first. Then the functions that are still unreached, as if called from outside.
pub fn solve<'p>(solver: &mut impl FromEntries<'p>) {
    let program = solver.world().program;
    stage(solver.world(), "Module bodies");
    for body in program.root_bodies() {
        let (frame, ignored) = (solver.world().frame_of(body), solver.fresh());
        solver.invoke(frame, &[], ignored);
    }
    solver.settle();
    solver.settle_absences();
    let mut waves = Waves::new(program);
    while let Some(wave) = waves.next(solver.world()) {
        stage(solver.world(), "Functions that nothing calls");
        wave.into_iter().for_each(|function| solver.enter(function));
        solver.settle();
    }
    solver.settle_absences();
}
