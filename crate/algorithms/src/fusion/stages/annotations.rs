//! The second stage: where no flow reaches, declared types are taken on trust.

use callscope_semantics::{Alternative, Fit, Place, Solver, Value, ValueId, Var, assume_library_type};

use crate::fusion::narrowing::{Need, TypeId};
use crate::fusion::record;
use crate::fusion::solver::Fusion;

impl Fusion<'_> {
    /// The types that have come up since the last batch are to be believed together.
    pub(super) fn close_batch(&mut self) {
        for (place, node) in std::mem::take(&mut self.heap.places_of_classes) {
            self.expect_declared_field(place, node);
        }
        let batch = self.narrowing.take_expectations();
        if !batch.is_empty() {
            self.assumptions.batches.push(batch);
        }
    }

    /// A field of a class's summary has the type that the class body declares for it.
    fn expect_declared_field(&mut self, place: Place, node: Var) {
        let Place::Field(owner, name) = place else { return };
        let (world, program) = (&self.graph.world, self.graph.world.program);
        let declaration = |ancestor| {
            let Value::Class(body) = world.value(ancestor) else { return None };
            let (scope, field) = (world.scope_id(body), world.scope(body).variable_named(name)?);
            let annotations = &program.scope(scope).declarations.annotations;
            annotations.iter().find(|(annotated, _)| *annotated == field).map(|(_, annotation)| (scope, annotation))
        };
        let lineages = world.class_of(owner).map_or(&[][..], |class| world.known_lineages(class));
        for (scope, annotation) in lineages.iter().filter_map(|&lineage| world.ancestors(lineage).find_map(declaration))
        {
            let expected = self.narrowing.resolve(world, scope, annotation);
            self.narrowing.expectations.push((node, expected, Need::IfEmpty));
        }
    }

    pub(in crate::fusion) fn believe_annotations(&mut self) {
        while !self.assumptions.batches.is_empty() && !self.graph.world.is_out_of_steps() {
            let mut unmet = Vec::new();
            let mut has_assumed = false;
            for mut batch in std::mem::take(&mut self.assumptions.batches) {
                let needy: Vec<_> =
                    batch.extract_if(.., |&mut (node, expected, need)| self.is_needy(node, expected, need)).collect();
                has_assumed |= !needy.is_empty();
                // What is assumed may lead to unknown values in new places.
                unmet.extend(batch.into_iter().filter(|&(node, ..)| self.graph.nodes.values(node).is_empty()));
                for (node, expected, _) in needy {
                    self.noting(record::by_annotation(node), |this| {
                        let values = this.assumed(expected);
                        this.flow(values, node);
                    });
                }
                self.settle();
            }
            if has_assumed {
                self.assumptions.batches.push(unmet);
            }
            self.close_batch();
        }
    }

    fn is_needy(&self, node: Var, expected: TypeId, need: Need) -> bool {
        let values = self.graph.nodes.values(node);
        let program = self.graph.world.program;
        let is_own_class =
            |expected: &Alternative| matches!(*expected, Alternative::Instance(class, _) if !program.is_model(class));
        let is_unknown = |&value: &ValueId| match self.graph.world.value(value) {
            Value::Unknown | Value::Many | Value::Outside | Value::Lost(_) => true,
            // What is read from a library's object is named after it, but may be anything that was put there.
            Value::External { detours: 1.., .. } => self.narrowing.type_of(expected).0.iter().all(is_own_class),
            _ => false,
        };
        let is_own_object = |&value: &ValueId| {
            let is_of_project =
                self.graph.world.class_of(value).is_some_and(|class| !self.graph.world.is_model_class(class));
            is_of_project && self.graph.world.fits(value, self.narrowing.type_of(expected)) > Fit::No
        };
        // What another context has found says more than the whole family of the type.
        let peers = self
            .assumptions
            .declared_in
            .get(&node)
            .and_then(|&function| self.assumptions.peers.get(&(function, expected)));
        let mut nodes = peers.into_iter().flatten().chain([&node]);
        (values.iter().any(is_unknown) || (need == Need::IfEmpty && values.is_empty()))
            && !nodes.any(|&peer| self.graph.nodes.values(peer).iter().any(is_own_object))
    }

    /// A node with some value for each alternative of a type.
    fn assumed(&mut self, expected: TypeId) -> Var {
        if let Some(&known) = self.assumptions.assumed.get(&expected) {
            return known;
        }
        let node = self.fresh();
        self.assumptions.assumed.insert(expected, node);
        self.graph.world.note(|journal| journal.mark_constant(node));
        for alternative in &self.narrowing.type_of(expected).0.clone() {
            match alternative {
                Alternative::Any => self.add(ValueId::OUTSIDE, node),
                Alternative::Instance(class, _) if !self.graph.world.program.is_model(*class) => {
                    self.family(*class).into_iter().for_each(|class| self.add_outside_instance(class, node));
                }
                Alternative::Protocol(protocol) => {
                    self.implementers(*protocol).into_iter().for_each(|class| self.add_outside_instance(class, node));
                }
                Alternative::Class(instances) => {
                    for instance in &instances.0 {
                        let Alternative::Instance(class, _) = instance else { continue };
                        self.family(*class).into_iter().for_each(|class| self.add(class, node));
                    }
                }
                Alternative::Instance(_, arguments) | Alternative::Collection(_, arguments) => {
                    let types =
                        Vec::from_iter(arguments.iter().map(|item| self.narrowing.derive(expected, item.clone())));
                    let arguments = Vec::from_iter(types.into_iter().map(|argument| self.assumed(argument)));
                    assume_library_type(self, alternative, &arguments, node);
                }
                Alternative::Library(_) | Alternative::Callable => assume_library_type(self, alternative, &[], node),
            }
        }
        node
    }
}
