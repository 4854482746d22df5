//! The textbook's k-limited contexts. A context is a string of at most k elements, the oldest first.
//!
//! | policy | a call `o.m()` at site `s`, in context `c`, runs `m` in | a call without a receiver |
//! |---|---|---|
//! | k-call | `c` + `s` | the same |
//! | k-object | the heap context of `o` + where `o` is made | `c` |
//! | k-type | the heap context of `o` + the class in whose text `o` is made | `c` |
//!
//! An object that is made in context `c` has the last `k-heap` elements of `c` as its heap context. A closure keeps the
//! frame that it was made in, as in Shivers's k-CFA.

use callscope_ir::ScopeKind;
use callscope_semantics::provenance::{self, Element};
use callscope_semantics::{At, FrameId, ScopeId, Value, ValueId, World};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use crate::support::context_policy::{Candidate, Context, ContextPolicy};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sensitivity {
    Call,
    Object,
    Type,
}

type Elements = SmallVec<[Element; 2]>;

pub struct KLimited {
    sensitivity: Sensitivity,
    k: usize,
    k_heap: usize,
    /// A context's number is its position here. The empty one is the first.
    contexts: IndexSet<Elements, FxBuildHasher>,
    numbers: FxHashMap<FrameId, usize>,
    entered: FxHashSet<FrameId>,
}

impl ContextPolicy for KLimited {
    fn candidates(&mut self, world: &mut World, call: Context) -> SmallVec<[Candidate; 4]> {
        let site = call.call.map(|at| world.project_site(at));
        let of_caller = site.map(|site| self.context_of(world, site.frame)).unwrap_or_default();
        let (mut context, element) = match (self.sensitivity, call.receiver) {
            (Sensitivity::Call, _) => (of_caller, site.map(|site| Element::Call(without_context(world, site)))),
            (Sensitivity::Object, Some(object)) => (self.heap_context(world, object), allocation(world, object)),
            (Sensitivity::Type, Some(object)) => (self.heap_context(world, object), maker(world, object)),
            (_, None) => (of_caller, None),
        };
        context.extend(element);
        let frame = self.frame(world, call.function, call.parent, last(context, self.k));
        if world.is_recording() && self.entered.insert(frame) {
            world.note(|journal| journal.event(provenance::Event::Context((frame, 0))));
        }
        smallvec![Candidate::Same(frame)]
    }

    fn origin(&mut self, world: &mut World, at: At) -> At {
        let scope = world.scope_id(at.frame);
        let Some(parent) = world.program.parent(scope).filter(|_| !world.is_model_frame(at.frame)) else { return at };
        let (parent, context) = (world.frame_of(parent), last(self.context_of(world, at.frame), self.k_heap));
        At { frame: self.frame(world, scope, parent, context), ..at }
    }
}

impl KLimited {
    pub fn new(sensitivity: Sensitivity, k: usize, k_heap: usize) -> Self {
        let contexts = IndexSet::from_iter([Elements::new()]);
        Self { sensitivity, k, k_heap, contexts, numbers: FxHashMap::default(), entered: FxHashSet::default() }
    }

    /// A class body runs in the context of the code around it.
    fn context_of(&self, world: &World, frame: FrameId) -> Elements {
        let has_own =
            |frame: &FrameId| self.numbers.contains_key(frame) || world.scope(*frame).kind != ScopeKind::Class;
        let number = world.enclosing_frames(frame).find(has_own).and_then(|frame| self.numbers.get(&frame));
        self.contexts[number.copied().unwrap_or(0)].clone()
    }

    fn heap_context(&self, world: &World, object: ValueId) -> Elements {
        let made = world.origin(object).map(|at| self.context_of(world, world.project_site(at).frame));
        last(made.unwrap_or_default(), self.k_heap)
    }

    fn frame(&mut self, world: &mut World, scope: ScopeId, parent: FrameId, context: Elements) -> FrameId {
        let number = self.contexts.insert_full(context).0;
        let frame = world.frame_in_context(scope, parent, number as u32);
        if self.numbers.insert(frame, number).is_none() {
            let described = || provenance::Context { elements: self.contexts[number].to_vec(), ..Default::default() };
            world.note(|journal| journal.describe_context((frame, 0), described()));
        }
        frame
    }
}

fn last(mut context: Elements, k: usize) -> Elements {
    context.drain(..context.len().saturating_sub(k));
    context
}

fn without_context(world: &mut World, at: At) -> At {
    At { frame: world.frame_of(world.scope_id(at.frame)), ..at }
}

/// The statement of an object's class. The receiver of a class method is a class itself.
fn class_statement(world: &World, object: ValueId) -> Option<ScopeId> {
    let Value::Class(body) = world.value(world.class_of(object).unwrap_or(object)) else { return None };
    Some(world.scope_id(body))
}

/// The object, as its allocation site alone knows it.
fn allocation(world: &mut World, object: ValueId) -> Option<Element> {
    let class = world.definition(class_statement(world, object)?);
    let site = world.origin(object).map(|at| without_context(world, world.project_site(at)));
    Some(Element::Object(if world.class_of(object).is_some() { world.instance(class, site) } else { class }))
}

fn maker(world: &World, object: ValueId) -> Option<Element> {
    let made_in = world.origin(object).map(|at| world.scope_id(world.project_site(at).frame));
    let program = world.program;
    let start = made_in.or_else(|| program.parent(class_statement(world, object)?));
    let mut around = std::iter::successors(start, |&scope| program.parent(scope));
    around.find(|&scope| !program.scope(scope).kind.is_callable()).map(Element::Type)
}
