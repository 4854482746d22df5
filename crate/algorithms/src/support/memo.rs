//! Remembers what costly instructions gave, so that an eager solver does not evaluate them twice on the same operands.
//!
//! The contexts of a function, and the passes over one context, mostly repeat each other. What an instruction adds to
//! the store need not be added again, so its result stands until something that it read has grown.

use callscope_ir::{Argument, Op, Operand};
use callscope_semantics::{At, Feature, Place, Solver, World};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::set_table::Set;
use super::store::{Cell, Reader, Store};

/// With fewer values than this in its operands, an instruction is evaluated as quickly as it is looked up.
const MIN_VALUES: usize = 3;

pub type Key = SmallVec<[u32; 8]>;

/// What the result of an instruction depends on, beside the store. None if it is not worth remembering. `load` gives
/// the set of a place, and its size.
#[inline]
pub fn key<'p, S: Solver<'p>>(solver: &mut S, at: At, load: impl Fn(&mut S, Place) -> (Set, usize)) -> Option<Key> {
    let world = solver.world();
    let (scope, mut operands) = (world.scope(at.frame), SmallVec::<[Operand; 2]>::new());
    let op = &scope.instructions[at.instruction as usize].op;
    let mut arguments: &[Argument] = &[];
    match *op {
        // A remembered result has no facts to go with it.
        _ if !world.policy.takes_shortcuts || world.is_recording() => return None,
        Op::Call { callee, arguments: ref given, .. } => (operands, arguments) = (smallvec![callee], given),
        Op::Class { arguments: ref given, .. } => arguments = given,
        Op::GetAttribute { object, .. }
        | Op::Iterate { iterable: object, .. }
        | Op::Unpack { sequence: object, .. }
        | Op::Slice { object, .. } => operands.push(object),
        Op::Binary { left, right, .. }
        | Op::GetItem { object: left, key: right, .. }
        | Op::Decorate { decorator: left, subject: right, .. } => operands = smallvec![left, right],
        _ => return None,
    }
    let (mut sets, mut count) = (Key::new(), 0);
    for &operand in operands.iter().chain(arguments.iter().map(|argument| &argument.value)) {
        let place = match operand {
            Operand::Temp(temp) => Place::Temp(at.frame, temp),
            Operand::Local(variable) => Place::Variable(at.frame, variable),
            Operand::Outer(outer) => {
                let (owner, variable) = scope.outers[outer];
                Place::Variable(solver.world().enclosing_frame(at.frame, owner), variable)
            }
            Operand::Constant(_) => continue,
        };
        let (set, size) = load(solver, place);
        count += size;
        if count < MIN_VALUES && !matches!(op, Op::Binary { .. } | Op::Class { .. }) {
            return None;
        }
        sets.push(set.raw());
    }
    (count >= MIN_VALUES).then(|| key_with(solver.world(), at, op, &sets))
}

fn key_with(world: &World, at: At, op: &Op, sets: &[u32]) -> Key {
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
    key.extend_from_slice(sets);
    key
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
