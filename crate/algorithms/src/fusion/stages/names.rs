//! The third stage: a method of an object from outside goes by its name, if few classes have it.

use std::rc::Rc;

use callscope_ir::{Op, Symbol};
use callscope_semantics::provenance::Journal;
use callscope_semantics::{At, ScopeId, Solver, ValueId, Var, Weight, read_attribute};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::fusion::record;
use crate::fusion::solver::Fusion;

/// A name that more classes define than this says too little.
pub(super) const MAX_GUESSED_CLASSES: usize = 3;

/// An instruction, whatever its context.
pub(super) type Site = (ScopeId, u32);

/// The read of an attribute that a few classes have a method for.
#[derive(Clone, Copy)]
pub struct MethodRead {
    at: At,
    objects: Var,
    pub name: Symbol,
    result: Var,
}

impl Fusion<'_> {
    pub(in crate::fusion) fn note_method_read(&mut self, at: At, op: &Op) {
        let Op::GetAttribute { result, object, name, .. } = *op else { return };
        let (program, scope) = (self.graph.world.program, self.graph.world.scope_id(at.frame));
        let name = program.module_of(scope).symbol(name);
        let methods = program.methods_named(scope, name);
        // The application's come first.
        // A property of one class is as a rule a plain field of many others.
        let is_field = program.is_intercepted(scope, name) && self.bodies.writers.is_assigned(program, name, scope);
        let (are_few, has_library) = (
            (1..=MAX_GUESSED_CLASSES).contains(&methods.len()) && !is_field,
            methods.last().is_some_and(|&last| program.is_dependency(last)),
        );
        if (are_few || has_library)
            && !program.is_builtin_method(name)
            && let Some(objects) = self.operand_node(at.frame, object)
        {
            let read = MethodRead { at, objects, name, result: self.define_temp(result) };
            if are_few {
                self.assumptions.method_reads.push(read);
            }
            if has_library {
                self.assumptions.library_reads.push(read);
            }
        }
    }

    pub(super) fn site_of(&self, read: &MethodRead) -> Site {
        (self.graph.world.scope_id(read.at.frame), read.at.instruction)
    }

    /// The reads from an object from outside, for which no context has any other object.
    pub(super) fn open_reads(&self, reads: &[MethodRead]) -> Vec<MethodRead> {
        let objects = |read: &MethodRead| self.graph.nodes.values(read.objects).iter().copied();
        let is_object =
            |value| matches!(self.graph.world.weight(value), Weight::Object | Weight::Callable | Weight::Library);
        let answered = reads.iter().filter(|read| objects(read).any(is_object));
        let answered = FxHashSet::from_iter(answered.map(|read| self.site_of(read)));
        let is_open = |read: &&MethodRead| {
            objects(read).any(|value| {
                value.may_be_anything()
                    || (value == ValueId::MANY && self.graph.world.program.is_dependency(self.site_of(read).0))
            })
        };
        reads.iter().filter(is_open).filter(|read| !answered.contains(&self.site_of(read))).copied().collect()
    }

    pub(in crate::fusion) fn guess_by_name(&mut self) {
        let (program, reads) = (self.graph.world.program, std::mem::take(&mut self.assumptions.method_reads));
        let (mut guesses, mut by_name) = (Vec::new(), FxHashMap::default());
        for read in self.open_reads(&reads) {
            let near = self.site_of(&read).0;
            let classes: &Rc<[_]> = by_name.entry((program.component(near), read.name)).or_insert_with(|| {
                let owners = program.methods_named(near, read.name).iter().filter_map(|&method| program.parent(method));
                owners.filter(|&owner| !program.is_protocol(owner)).flat_map(|owner| self.family(owner)).collect()
            });
            guesses.push((read, classes.clone()));
        }
        self.guess(guesses);
        self.guess_dispatches();
        self.settle();
    }

    /// Makes each read again, from instances of some classes.
    pub(super) fn guess(&mut self, guesses: Vec<(MethodRead, Rc<[ValueId]>)>) {
        let (mut reads, mut sets) = (Vec::new(), FxHashMap::default());
        let may_share = self.graph.world.policy.takes_shortcuts && !self.graph.world.is_recording();
        for (read, classes) in guesses {
            let guessed = sets.get(&classes).copied().filter(|_| may_share).unwrap_or_else(|| {
                let guessed = self.fresh();
                self.graph.world.note(record::by_name(read.at));
                classes.iter().for_each(|&class| self.add_outside_instance(class, guessed));
                self.graph.world.note(Journal::leave);
                guessed
            });
            sets.insert(classes, guessed);
            reads.push((read, guessed));
        }
        for (MethodRead { at, name, result, .. }, guessed) in reads {
            self.noting(|journal| journal.enter(at), |this| read_attribute(this, at, guessed, name, result));
        }
    }
}
