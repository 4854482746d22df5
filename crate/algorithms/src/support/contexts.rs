//! Calling contexts: a function together with the state in which it is entered.
//!
//! A function gets a number of exact contexts. After those it gets as many again in which only the types of its
//! arguments count, and then one for all further calls.

use callscope_semantics::{FrameId, World};
use index_vec::define_index_type;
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

define_index_type! {
    pub struct ContextId = u32;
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
    of_frame: FxHashMap<FrameId, OfFrame>,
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
        Self { limit, by_state: FxHashMap::default(), of_frame: FxHashMap::default(), count: 0, merged_functions: 0 }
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
        let key = |parameters: &[Set]| -> Key { parameters.iter().map(|set| set.raw()).chain([frame.raw()]).collect() };
        let mut exact = key(parameters);
        exact.extend(rest_of_state);
        exact.push(parameters.len() as u32);
        if let Some(id) = self.find_or_add(frame, exact, self.limit) {
            return Selected { id, is_exact: true };
        }
        parameters.iter_mut().for_each(|set| *set = table.without_constants(world, *set));
        let mut by_type = key(parameters);
        by_type.push(parameters.len() as u32);
        let id = self.find_or_add(frame, by_type, self.limit.saturating_mul(2)).unwrap_or_else(|| {
            *self.of_frame.entry(frame).or_default().merged.get_or_insert_with(|| {
                self.merged_functions += usize::from(!world.is_model_frame(frame));
                self.count += 1;
                ContextId::new(self.count - 1)
            })
        });
        Selected { id, is_exact: false }
    }

    fn find_or_add(&mut self, frame: FrameId, key: Key, limit: u64) -> Option<ContextId> {
        if let Some(&known) = self.by_state.get(&key) {
            return Some(known);
        }
        let of_frame = self.of_frame.entry(frame).or_default();
        (of_frame.count < limit).then(|| {
            of_frame.count += 1;
            self.count += 1;
            *self.by_state.entry(key).or_insert(ContextId::new(self.count - 1))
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
