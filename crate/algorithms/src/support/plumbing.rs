//! The methods of `Solver` that are the same for each flow-insensitive points-to analysis.

/// For a solver with the fields `graph`, `reachable`, `absences` and `instances`. It adds `read` and `allocate`.
macro_rules! standing_plumbing {
    () => {
        fn world(&mut self) -> &mut World<'p> {
            &mut self.graph.world
        }

        fn fresh(&mut self) -> Var {
            self.graph.nodes.fresh()
        }

        fn shared(&mut self, work: Shared) -> (Var, bool) {
            self.graph.nodes.shared(work)
        }

        fn is_first(&mut self, work: Shared) -> bool {
            self.graph.nodes.is_first(work)
        }

        fn keep(&mut self, work: Shared, set: Var) {
            self.graph.nodes.keep(work, set);
        }

        fn add(&mut self, value: ValueId, to: Var) {
            self.graph.add(value, to);
        }

        fn flow(&mut self, from: Var, to: Var) {
            self.graph.flow(from, to);
        }

        fn each(&mut self, of: Var, rule: Rule) {
            $crate::support::standing::add_rule(self, |this| &mut this.graph, of, rule);
        }

        fn constant(&mut self, value: ValueId) -> Var {
            self.graph.constant(value).0
        }

        fn if_empty(&mut self, of: Var, rule: Rule) {
            self.absences.push(&mut self.graph.world, of, rule);
        }

        fn write(&mut self, place: Place, from: Var, _: Update) {
            let to = self.read(place);
            self.flow(from, to);
        }

        fn output(&mut self, frame: FrameId, temp: Temp) -> Var {
            self.read(Place::Temp(frame, temp))
        }

        fn any_instance(&mut self, class: ValueId) -> Var {
            self.instances.any(&mut self.graph, class)
        }

        /// Actuals flow to formals, and the return variable to the left side of the call.
        fn invoke(&mut self, frame: FrameId, arguments: &[(Variable, Var)], result: Var) {
            self.reachable.offer(frame);
            for &(formal, actual) in arguments {
                self.write(Place::Variable(frame, formal), actual, Update::Add);
            }
            let returned = self.read(Place::Return(frame));
            self.flow(returned, result);
        }
    };
}

pub(crate) use standing_plumbing;
