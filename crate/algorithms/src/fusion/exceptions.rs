//! Exceptions travel up the calls, to the first handler that takes their class.

use callscope_ir::Span;
use callscope_semantics::{At, FrameId, ValueId, Var, World};
use rustc_hash::FxHashMap;

use super::narrowing::{Graph, Narrowing, Need};

#[derive(Default)]
pub struct Handlers {
    /// For each guard of a frame: what its body raises.
    raised: FxHashMap<FrameId, Vec<Var>>,
    caught: FxHashMap<(FrameId, Span), Var>,
    /// What the generators or coroutines of a group raise when they are resumed.
    of_groups: FxHashMap<ValueId, Var>,
}

fn span_at(world: &World, at: At) -> Option<Span> {
    Some(world.scope(at.frame).instructions.get(at.instruction as usize)?.span)
}

impl Handlers {
    pub fn add(&mut self, graph: &mut Graph, narrowing: &mut Narrowing, frame: FrameId, escaping: Var) {
        let guards = &graph.world.scope(frame).guards;
        if guards.is_empty() {
            return;
        }
        let raised: Vec<Var> = guards.iter().map(|_| graph.nodes.gate()).collect();
        for (index, guard) in guards.iter().enumerate() {
            let mut uncaught = Some(raised[index]);
            for catcher in &guard.catchers {
                let Some(exceptions) = uncaught else { break };
                let world = &graph.world;
                let class = catcher.class.as_ref().map(|class| narrowing.resolve(world, world.scope_id(frame), class));
                let condition = class.map(|class| narrowing.instance_of(class));
                let caught = condition.map_or(exceptions, |is| Narrowing::tested(graph, exceptions, (is, true)));
                class.into_iter().for_each(|class| narrowing.expect(&mut graph.world, caught, class, Need::IfEmpty));
                self.caught.insert((frame, catcher.span), caught);
                if !catcher.passes_on {
                    uncaught = condition.map(|is| Narrowing::tested(graph, exceptions, (is, false)));
                }
            }
            let outer = (index + 1..guards.len()).find(|&outer| guards[outer].body.contains(guard.body));
            let next = outer.map_or(escaping, |outer| raised[outer]);
            uncaught.into_iter().for_each(|uncaught| graph.flow(uncaught, next));
        }
        self.raised.insert(frame, raised);
    }

    /// Where an exception raised by an instruction goes, unless it leaves the frame.
    pub fn around(&self, world: &World, at: At) -> Option<Var> {
        let span = span_at(world, at)?;
        let guard = world.scope(at.frame).guards.iter().position(|guard| guard.body.contains(span))?;
        Some(self.raised.get(&at.frame)?[guard])
    }

    /// What an `except` clause or a context manager receives.
    pub fn caught_at(&self, world: &World, at: At) -> Option<Var> {
        self.caught.get(&(at.frame, span_at(world, at)?)).copied()
    }

    pub fn of_group(&mut self, graph: &mut Graph, group: ValueId) -> Var {
        *self.of_groups.entry(group).or_insert_with(|| graph.nodes.gate())
    }
}
