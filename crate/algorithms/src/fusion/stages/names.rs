//! The third stage: a method of an object from outside goes by its name, if few classes have it.

use callscope_ir::{Op, Symbol};
use callscope_semantics::provenance::Journal;
use callscope_semantics::{At, Solver, ValueId, Var, Weight, read_attribute};
use rustc_hash::FxHashSet;

use crate::fusion::record;
use crate::fusion::solver::Fusion;

/// A name that more classes define than this says too little.
const MAX_GUESSED_CLASSES: usize = 3;

/// The read of an attribute that a few classes have a method for.
#[derive(Clone, Copy)]
pub struct MethodRead {
    pub at: At,
    pub objects: Var,
    pub name: Symbol,
    pub result: Var,
}

impl Fusion<'_> {
    pub(in crate::fusion) fn note_method_read(&mut self, at: At, op: &Op) {
        let Op::GetAttribute { result, object, name, .. } = *op else { return };
        let (program, scope) = (self.graph.world.program, self.graph.world.scope_id(at.frame));
        let name = program.module_of(scope).symbol(name);
        let methods = program.methods_named(scope, name);
        // The application's come first.
        let (are_few, has_library) = (
            (1..=MAX_GUESSED_CLASSES).contains(&methods.len()),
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

    /// The reads from an object from outside, for which no context has any other object.
    fn open_reads(&mut self) -> Vec<MethodRead> {
        let mut reads = std::mem::take(&mut self.assumptions.method_reads);
        let site = |read: &MethodRead| (self.graph.world.scope_id(read.at.frame), read.at.instruction);
        let objects = |read: &MethodRead| self.graph.nodes.values(read.objects).iter().copied();
        let is_object =
            |value| matches!(self.graph.world.weight(value), Weight::Object | Weight::Callable | Weight::Library);
        let answered = FxHashSet::from_iter(reads.iter().filter(|read| objects(read).any(is_object)).map(site));
        reads.retain(|read| objects(read).any(ValueId::may_be_anything) && !answered.contains(&site(read)));
        reads
    }

    pub(in crate::fusion) fn guess_by_name(&mut self) {
        let (program, mut guesses) = (self.graph.world.program, Vec::new());
        for read @ MethodRead { at, name, .. } in self.open_reads() {
            let methods = program.methods_named(self.graph.world.scope_id(at.frame), name);
            let owners = methods.iter().filter_map(|&method| program.parent(method));
            let classes = Vec::from_iter(
                owners.filter(|&owner| !program.is_protocol(owner)).flat_map(|owner| self.family(owner)),
            );
            let guessed = self.fresh();
            self.graph.world.note(record::by_name(at));
            classes.into_iter().for_each(|class| self.add_outside_instance(class, guessed));
            self.graph.world.note(Journal::leave);
            guesses.push((read, guessed));
        }
        for (MethodRead { at, name, result, .. }, guessed) in guesses {
            self.noting(|journal| journal.enter(at), |this| read_attribute(this, at, guessed, name, result));
        }
        self.settle();
    }
}
