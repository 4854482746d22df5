//! Remembers what costly instructions gave, so that an eager solver does not evaluate them twice on the same operands.
//!
//! The contexts of a function, and the passes over one context, mostly repeat each other. What an instruction adds to
//! the store need not be added again, so its result stands until something that it read has grown.

use callscope_ir::{Op, Operand};
use callscope_semantics::{At, Feature, Place, World};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::set_table::{Set, SetTable};
use super::store::{Cell, Reader, Store};

/// With fewer values than this in its operands, an instruction is evaluated as quickly as it is looked up.
const MIN_VALUES: usize = 3;

pub type Key = SmallVec<[u32; 8]>;

/// The places of the operands, if the instruction is of a kind that may be remembered.
pub fn operands(world: &World, at: At) -> SmallVec<[Place; 4]> {
    let scope = world.scope(at.frame);
    let mut places = SmallVec::new();
    let mut add = |operand| match operand {
        Operand::Temp(temp) => places.push(Place::Temp(at.frame, temp)),
        Operand::Local(variable) => places.push(Place::Variable(at.frame, variable)),
        Operand::Outer(outer) => {
            let (owner, variable) = scope.outers[outer];
            places.push(Place::Variable(world.enclosing_frame(at.frame, owner), variable));
        }
        Operand::Constant(_) => {}
    };
    match scope.instructions[at.instruction as usize].op {
        // A remembered result has no facts to go with it.
        _ if !world.policy.takes_shortcuts || world.is_recording() => {}
        Op::Call { callee, ref arguments, .. } => {
            add(callee);
            arguments.iter().for_each(|argument| add(argument.value));
        }
        Op::Class { ref arguments, .. } => arguments.iter().for_each(|argument| add(argument.value)),
        Op::GetAttribute { object, .. }
        | Op::Iterate { iterable: object, .. }
        | Op::Unpack { sequence: object, .. }
        | Op::Slice { object, .. } => add(object),
        Op::Binary { left, right, .. }
        | Op::GetItem { object: left, key: right, .. }
        | Op::Decorate { decorator: left, subject: right, .. } => [left, right].into_iter().for_each(add),
        _ => {}
    }
    places
}

/// What the result of an instruction depends on, beside the store. None if it is not worth remembering.
pub fn key(world: &World, table: &SetTable, at: At, operands: &[Set]) -> Option<Key> {
    let (first, rest) = operands.split_first()?;
    let count = |&set: &Set| table.values(set).len();
    let op = &world.scope(at.frame).instructions[at.instruction as usize].op;
    let others = if matches!(op, Op::Binary { .. } | Op::Class { .. }) { rest.iter().map(count).sum() } else { 0 };
    if count(first) + others < MIN_VALUES {
        return None;
    }
    let mut key = Key::from_slice(&match *op {
        // Such a read calls nothing, so it is the same in all related code.
        Op::GetAttribute { name, is_import_path, .. }
            if !world.has(Feature::Descriptors) && !world.is_model_frame(at.frame) =>
        {
            let scope = world.scope_id(at.frame);
            let kind = 2 * world.program.component(scope).0 + u32::from(is_import_path);
            [u32::MAX - kind, world.program.module_of(scope).symbol(name).index() as u32]
        }
        _ => [at.frame.raw(), at.instruction],
    });
    key.extend(operands.iter().map(|set| set.raw()));
    Some(key)
}

/// `Effect` is what an instruction does to the solver's own state, apart from its result.
#[derive(Default)]
pub struct Memo<Effect> {
    numbers: FxHashMap<Key, u32>,
    known: Vec<(Cell, Effect)>,
    /// The evaluation under way, and whether it may be reused.
    recording: Option<(u32, bool)>,
}

impl<Effect: Default> Memo<Effect> {
    /// The earlier outcome, if it still holds. Otherwise the instruction is to be evaluated, and then [`Self::keep`].
    pub fn recall(&mut self, store: &mut Store, key: Key, reader: Reader) -> Option<(Set, &Effect)> {
        let number = *self.numbers.entry(key).or_insert(self.known.len() as u32);
        if number as usize == self.known.len() {
            let cell = store.reserve(1);
            store.set_derived(cell, None);
            self.known.push((cell, Effect::default()));
        }
        let (cell, effect) = &self.known[number as usize];
        store.watch(*cell, reader);
        let result = store.derived(*cell);
        if result.is_none() {
            store.set_derived(*cell, Some(Set::EMPTY));
            self.recording = Some((number, true));
        }
        Some((result?, effect))
    }

    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    /// Who reads on behalf of a solver's work.
    #[inline]
    pub fn reader(&self, work: Option<Reader>) -> Option<Reader> {
        self.recording.map(|(number, _)| Reader::derived(self.known[number as usize].0)).or(work)
    }

    /// The operands are in the key, so the work reads those itself.
    #[inline]
    pub fn reader_of(&self, place: Place, work: Option<Reader>) -> Option<Reader> {
        if matches!(place, Place::Temp(..) | Place::Variable(..)) { work } else { self.reader(work) }
    }

    /// The evaluation under way depends on more than its key and the store.
    pub fn spoil(&mut self) {
        self.recording.iter_mut().for_each(|(_, is_reusable)| *is_reusable = false);
    }

    pub fn keep(&mut self, store: &mut Store, result: Set, effect: Effect) {
        let Some((number, is_reusable)) = self.recording.take() else { return };
        let (cell, known) = &mut self.known[number as usize];
        store.set_derived(*cell, store.derived(*cell).filter(|_| is_reusable).and(Some(result)));
        *known = effect;
    }
}
