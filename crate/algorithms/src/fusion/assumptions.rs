//! What is taken on trust where no flow reaches: first declared types, then the names of methods.

use callscope_ir::{Op, Symbol};
use callscope_semantics::provenance::Journal;
use callscope_semantics::{
    Alternative, At, Fit, Place, ScopeId, Solver, Type, Value, ValueId, Var, Weight, assume_library_type,
    read_attribute,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::filters::TypeId;
use super::record;
use super::solver::Fusion;

/// A name that more classes define than this says too little.
const MAX_GUESSED_CLASSES: usize = 3;

/// When a node takes its declared type, if it holds no object of that type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// Something that was not followed flows there.
    IfUnknown,
    /// Nothing flows there, or something that was not followed.
    IfEmpty,
}

struct Attribute {
    at: At,
    objects: Var,
    name: Symbol,
    result: Var,
}

#[derive(Default)]
pub struct Assumptions {
    /// In the order in which their functions were reached, so that a caller's types flow before its callee's are asked.
    batches: Vec<Vec<(Var, TypeId, Need)>>,
    assumed: FxHashMap<Type, Var>,
    /// The reads of attributes that some class has a method for.
    attributes: Vec<Attribute>,
    pub instantiated: FxHashSet<ValueId>,
}

impl Assumptions {
    pub fn start_batch(&mut self) {
        self.batches.push(Vec::new());
    }
}

impl Fusion<'_> {
    pub(super) fn expect(&mut self, node: Var, expected: TypeId, need: Need) {
        self.world.note(|journal| journal.keep_cause(node));
        if self.assumptions.batches.is_empty() {
            self.assumptions.start_batch();
        }
        self.assumptions.batches.last_mut().into_iter().for_each(|batch| batch.push((node, expected, need)));
    }

    pub(super) fn note_assumptions(&mut self, at: At, op: &Op) {
        let Op::GetAttribute { result, object, name, .. } = *op else { return };
        let program = self.world.program;
        let name = program.module_of(self.world.scope_id(at.frame)).symbol(name);
        if !program.methods_named(name).is_empty()
            && let Some(objects) = self.operand_node(at.frame, object)
        {
            let result = self.define_temp(result);
            self.assumptions.attributes.push(Attribute { at, objects, name, result });
        }
    }

    /// A field of a class's summary has the type that the class body declares for it.
    pub(super) fn expect_declared_field(&mut self, place: Place, node: Var) {
        let Place::Field(owner, name) = place else { return };
        let (world, program) = (&self.world, self.world.program);
        let lineages = world.class_of(owner).map_or(&[][..], |class| world.known_lineages(class));
        let declaration = lineages.iter().flat_map(|&lineage| world.ancestors(lineage)).find_map(|ancestor| {
            let Value::Class(body) = world.value(ancestor) else { return None };
            let (scope, field) = (world.scope_id(body), world.scope(body).variable_named(name)?);
            let annotations = &program.scope(scope).declarations.annotations;
            annotations.iter().find(|(annotated, _)| *annotated == field).map(|(_, annotation)| (scope, annotation))
        });
        if let Some((scope, annotation)) = declaration {
            let expected = self.type_id(scope, annotation);
            self.expect(node, expected, Need::IfEmpty);
        }
    }

    /// The second stage.
    pub(super) fn believe_annotations(&mut self) {
        while !self.assumptions.batches.is_empty() && !self.world.is_out_of_steps() {
            let mut batches = std::mem::take(&mut self.assumptions.batches).into_iter();
            let mut unmet = Vec::new();
            let mut has_assumed = false;
            for mut batch in &mut batches {
                let needy: Vec<_> =
                    batch.extract_if(.., |&mut (node, expected, need)| self.is_needy(node, expected, need)).collect();
                has_assumed |= !needy.is_empty();
                for (node, expected, _) in needy {
                    self.noting(record::by_annotation(node), |this| {
                        let values = this.assumed(&this.type_of(expected).clone());
                        this.flow(values, node);
                    });
                }
                // What is assumed may lead to unknown values in new places.
                unmet.extend(batch.into_iter().filter(|&(node, ..)| self.nodes.values(node).is_empty()));
                self.settle();
            }
            if has_assumed {
                self.assumptions.batches.insert(0, unmet);
            }
        }
    }

    fn is_needy(&self, node: Var, expected: TypeId, need: Need) -> bool {
        let values = self.nodes.values(node);
        let is_unknown = |&value: &ValueId| matches!(value, ValueId::UNKNOWN | ValueId::OUTSIDE | ValueId::MANY);
        let is_own_object = |&value: &ValueId| {
            let is_of_project = self.world.class_of(value).is_some_and(|class| !self.world.is_model_class(class));
            is_of_project && self.world.fits(value, self.type_of(expected)) > Fit::No
        };
        (values.iter().any(is_unknown) || (need == Need::IfEmpty && values.is_empty()))
            && !values.iter().any(is_own_object)
    }

    /// A node with some value for each alternative of a type.
    fn assumed(&mut self, expected: &Type) -> Var {
        if let Some(&known) = self.assumptions.assumed.get(expected) {
            return known;
        }
        let node = self.fresh();
        self.assumptions.assumed.insert(expected.clone(), node);
        self.world.note(|journal| journal.mark_constant(node));
        for alternative in &expected.0 {
            match alternative {
                Alternative::Any => self.add(ValueId::OUTSIDE, node),
                Alternative::Instance(class, _) if !self.world.program.is_model(*class) => {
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
                    let arguments: Vec<Var> = arguments.iter().map(|argument| self.assumed(argument)).collect();
                    assume_library_type(self, alternative, &arguments, node);
                }
                Alternative::Library(_) | Alternative::Callable => assume_library_type(self, alternative, &[], node),
            }
        }
        node
    }

    /// The classes that have every method of a protocol.
    fn implementers(&self, protocol: ScopeId) -> Vec<ValueId> {
        let program = self.world.program;
        let members =
            program.scope(protocol).variables.iter().map(|member| program.module_of(protocol).symbol(member.name));
        let methods: Vec<Symbol> = members.filter(|&name| self.function_in(protocol, name).is_some()).collect();
        let Some(rarest) = methods.iter().map(|&name| program.methods_named(name)).min_by_key(|methods| methods.len())
        else {
            return Vec::new();
        };
        let owners =
            rarest.iter().filter_map(|&method| program.parent(method)).filter(|&owner| !program.is_protocol(owner));
        let mut classes: Vec<_> = owners.flat_map(|owner| self.family(owner)).collect();
        classes.retain(|&class| methods.iter().all(|&name| self.definer(class, name).is_some()));
        classes
    }

    /// An instance made outside the project. If the project makes none itself, its `__init__` has yet to run.
    fn add_outside_instance(&mut self, class: ValueId, node: Var) {
        let instance = self.world.instance(class, None);
        self.add(instance, node);
        let name = self.world.program.initializer_name();
        if self.assumptions.instantiated.insert(class)
            && let Some(body) = self.definer(class, name)
            && let Some(initializer) = self.function_in(self.world.scope_id(body), name)
        {
            let (closure, ignored) = (self.world.intern(Value::Function(initializer, body)), self.fresh());
            self.seed_on(closure, Some(instance), ignored);
        }
    }

    /// The third stage: an attribute of an object from outside, that no context has any other object for.
    pub(super) fn guess_by_name(&mut self) {
        let program = self.world.program;
        let attributes = std::mem::take(&mut self.assumptions.attributes);
        let site = |this: &Self, at: At| (this.world.scope_id(at.frame), at.instruction);
        let is_object =
            |value: &ValueId| matches!(self.world.weight(*value), Weight::Object | Weight::Callable | Weight::Library);
        let answered = attributes.iter().filter(|read| self.nodes.values(read.objects).iter().any(is_object));
        let answered: FxHashSet<_> = answered.map(|read| site(self, read.at)).collect();
        for Attribute { at, objects, name, result } in attributes {
            let methods = program.methods_named(name);
            let is_telling = methods.len() <= MAX_GUESSED_CLASSES && !program.is_builtin_method(name);
            if is_telling && self.nodes.contains(objects, ValueId::OUTSIDE) && !answered.contains(&site(self, at)) {
                let guessed = self.fresh();
                self.world.note(record::by_name(at));
                for owner in methods
                    .iter()
                    .filter_map(|&method| program.parent(method))
                    .filter(|&owner| !program.is_protocol(owner))
                {
                    self.family(owner).into_iter().for_each(|class| self.add_outside_instance(class, guessed));
                }
                self.world.note(Journal::leave);
                self.noting(|journal| journal.enter(at), |this| read_attribute(this, at, guessed, name, result));
            }
        }
        self.settle();
    }
}
