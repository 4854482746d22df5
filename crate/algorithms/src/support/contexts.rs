//! Calling contexts: a function together with the state in which it is entered.
//!
//! A function gets a number of exact contexts. After those it gets as many again in which only the types of its
//! arguments count, and then one for all further calls.
//!
//! A decorator would soon reach that last one, and every name that it decorates would then hold all the others. So a
//! small function also gets a few contexts for each function or class that it is given.

use callscope_ir::Receiver;
use callscope_semantics::{FrameId, Value, ValueId, World};
use index_vec::{IndexVec, define_index_type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::set_table::{Set, SetTable};
use crate::{Setting, SettingKind};

pub const MAX_CONTEXTS: Setting = Setting {
    key: "max-contexts",
    help: "Analyse a function for at most this many entry states, and as many again by type, then merge (0: no limit)",
    kind: SettingKind::Count,
    default: 8,
};

const MAX_INSTRUCTIONS_OF_DECORATOR: usize = 40;
/// Under other decorators, a function comes together with their wrappers.
const MAX_VALUES_OF_SUBJECT: usize = 8;
const MAX_FOR_DEFINITION: u8 = 4;

define_index_type! {
    pub struct ContextId = u32;
}

impl ContextId {
    /// Its number in a record, where zero is no context.
    pub fn number(self) -> u32 {
        self.raw() + 1
    }
}

type Key = SmallVec<[u32; 8]>;

#[derive(Default)]
struct OfFrame {
    count: u64,
    merged: Option<ContextId>,
}

pub struct Contexts {
    limit: u64,
    by_state: FxHashMap<Key, ContextId>,
    of_frame: IndexVec<FrameId, OfFrame>,
    for_definition: FxHashMap<(FrameId, ValueId), u8>,
    count: usize,
    merged_functions: usize,
}

#[derive(Clone, Copy)]
pub struct Selected {
    /// Contexts are numbered in the order in which they first occur.
    pub id: ContextId,
    /// Whether the context is for this very state, the part beyond the parameters included.
    pub is_exact: bool,
}

impl Contexts {
    pub fn new(limit: u64) -> Self {
        Self {
            limit,
            by_state: FxHashMap::default(),
            of_frame: IndexVec::new(),
            for_definition: FxHashMap::default(),
            count: 0,
            merged_functions: 0,
        }
    }

    /// The context for a call. `parameters` is changed to what the context is to receive.
    pub fn select(
        &mut self,
        world: &mut World,
        table: &mut SetTable,
        frame: FrameId,
        parameters: &mut [Set],
        rest_of_state: impl Iterator<Item = u32>,
    ) -> Selected {
        let mut key = Key::from_slice(&[frame.raw()]);
        parameters.iter().for_each(|set| key.push(set.raw()));
        key.extend(rest_of_state);
        if let Some(&id) = self.by_state.get(&key) {
            return Selected { id, is_exact: true };
        }
        self.of_frame.resize_with(self.of_frame.len().max(frame.index() + 1), OfFrame::default);
        if self.of_frame[frame].count < self.limit {
            return Selected { id: self.add(frame, key), is_exact: true };
        }

        key.truncate(1 + parameters.len());
        // A model keeps its constants: without the name that it is given, `setattr` would write nowhere.
        if !world.is_model_frame(frame) {
            for (set, part) in parameters.iter_mut().zip(&mut key[1..]) {
                *set = table.without_constants(world, *set);
                *part = set.raw();
            }
        }
        let id = match self.by_state.get(&key).copied() {
            Some(known) => known,
            None if self.of_frame[frame].count < self.limit.saturating_mul(2) => self.add(frame, key),
            None if self.take_for_definition(world, table, frame, parameters) => self.add(frame, key),
            None => *self.of_frame[frame].merged.get_or_insert_with(|| {
                self.merged_functions += usize::from(!world.is_model_frame(frame));
                self.count += 1;
                ContextId::new(self.count - 1)
            }),
        };
        Selected { id, is_exact: false }
    }

    fn add(&mut self, frame: FrameId, key: Key) -> ContextId {
        self.of_frame[frame].count += 1;
        self.count += 1;
        *self.by_state.entry(key).or_insert(ContextId::new(self.count - 1))
    }

    /// Takes a context from the allowance of a function or class among the arguments, if one has any left.
    fn take_for_definition(&mut self, world: &World, table: &SetTable, frame: FrameId, parameters: &[Set]) -> bool {
        let scope = world.scope(frame);
        if scope.instructions.len() > MAX_INSTRUCTIONS_OF_DECORATOR {
            return false;
        }
        let arguments = parameters.iter().skip(usize::from(scope.signature.receiver != Receiver::None));
        let values = arguments.map(|&set| table.values(set)).filter(|values| values.len() <= MAX_VALUES_OF_SUBJECT);
        let is_definition = |value: &&ValueId| matches!(world.value(**value), Value::Function(..) | Value::Class(_));
        values.flat_map(|values| values.iter()).filter(is_definition).any(|&definition| {
            let count = self.for_definition.entry((frame, definition)).or_default();
            *count = count.saturating_add(1);
            *count <= MAX_FOR_DEFINITION
        })
    }

    pub fn note(&self) -> Option<String> {
        let (count, limit) = (self.merged_functions, self.limit.saturating_mul(2));
        let functions = if count == 1 { "1 function was".to_owned() } else { format!("{count} functions were") };
        (count > 0).then(|| {
            format!("{functions} entered in more than {limit} states, and the rest were merged. Raise max-contexts to keep them apart.")
        })
    }
}
