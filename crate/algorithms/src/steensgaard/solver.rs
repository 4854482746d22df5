//! The worklist. Each statement is read once, and each object that reaches a name goes to [`Classes::point`].

use callscope_ir::{Temp, Variable};
use callscope_semantics::{At, Findings, FrameId, Place, Rule, Shared, Solver, Update, ValueId, Var, World, execute};

use super::classes::Classes;
use crate::support::entries::FromEntries;
use crate::support::graph::Graph;
use crate::support::plumbing::standing_plumbing;
use crate::support::standing::{Absences, Instances, Unread, apply_absences, apply_rules, resume_postponed};

pub struct Unifier<'p> {
    graph: Graph<'p>,
    classes: Classes,
    reachable: Unread,
    absences: Absences,
    instances: Instances,
}

impl<'p> Unifier<'p> {
    pub fn new(world: World<'p>) -> Self {
        let (classes, reachable, absences, instances) = Default::default();
        let mut graph = Graph::new(world);
        graph.skips_unused = false;
        Self { graph, classes, reachable, absences, instances }
    }

    pub fn into_findings(self, reports_bindings: bool) -> Findings {
        let Graph { mut world, nodes, .. } = self.graph;
        if reports_bindings {
            nodes.report_bindings(&mut world);
        }
        world.into_findings()
    }
}

impl<'p> FromEntries<'p> for Unifier<'p> {
    fn settle(&mut self) {
        while !self.graph.world.is_out_of_steps() {
            if let Some(frame) = self.reachable.take(&self.graph.world) {
                let count = self.graph.world.scope(frame).instructions.len() as u32;
                (0..count).for_each(|instruction| execute(self, At { frame, instruction }));
            } else if let Some(news) = self.graph.propagate() {
                for position in news.positions.clone() {
                    let value = self.graph.nodes.values(news.node)[position];
                    self.classes.point(&mut self.graph, news.node, value);
                }
                apply_rules(self, |this| &this.graph, Some(news));
            } else if self.graph.has_work() {
                self.graph.admit_offers();
                resume_postponed(self);
            } else {
                break;
            }
        }
    }

    fn settle_absences(&mut self) {
        while let due = self.absences.take(&self.graph)
            && apply_absences(self, due)
        {
            self.settle();
        }
    }
}

impl<'p> Solver<'p> for Unifier<'p> {
    standing_plumbing!();

    fn read(&mut self, place: Place) -> Var {
        self.classes.node(&mut self.graph, place)
    }

    fn allocate(&mut self, class: ValueId, at: At) -> ValueId {
        self.instances.make(&mut self.graph, class, at)
    }
}
