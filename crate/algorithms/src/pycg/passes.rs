//! The passes over the program: section III-A's iteration, and Algorithm 1.

use callscope_semantics::{Solver, seed, seed_defaults_and_receiver};

use super::assignment_graph::AssignmentGraph;
use crate::support::stage;

/// Goes over the whole program until a pass has nothing to add. Returns whether that happened within the limit.
pub fn build_assignment_graph(graph: &mut AssignmentGraph, max_passes: u64) -> bool {
    let program = graph.world().program;
    let is_function = |id: &_| program.scope(*id).kind.is_callable();
    let mut others: Vec<_> = program.project_scopes().filter(|id| is_function(id) && !program.is_root(*id)).collect();

    // The first pass reads every body of the application, reachable or not.
    stage(graph.world(), "Pass 1");
    for body in program.root_bodies() {
        let (frame, ignored) = (graph.world().frame_of(body), graph.fresh());
        graph.invoke(frame, &[], ignored);
    }
    program.root_functions().for_each(|function| seed_defaults_and_receiver(graph, function));
    graph.pass();

    let mut passes = 1;
    while !graph.world().is_out_of_steps() {
        // A function that is no root is read once it is called, and then in the same way.
        let called: Vec<_> = others.extract_if(.., |&mut function| graph.world().is_reached(function)).collect();
        called.into_iter().for_each(|function| seed_defaults_and_receiver(graph, function));
        if !graph.has_work() {
            // What nothing in the program calls is called from outside, with unknown arguments.
            let handed = Vec::from_iter(graph.world().handovers().iter().map(|handover| handover.to));
            for function in program.root_functions().chain(handed) {
                if !graph.world().is_reached(function) {
                    seed(graph, function);
                }
            }
        }
        graph.evaluate();
        graph.apply_absences();
        if !graph.has_work() {
            return true;
        }
        if passes == max_passes {
            break;
        }
        passes += 1;
        stage(graph.world(), format_args!("Pass {passes}"));
        graph.pass();
    }
    false
}

/// Algorithm 1: each call reaches the functions that its callee can reach in the final graph.
///
/// Calls are logged as the passes meet them, so only those whose callee has grown since need another look.
pub fn build_call_graph(graph: &mut AssignmentGraph) {
    graph.freeze();
    stage(graph.world(), "Call graph");
    graph.pass();
}
