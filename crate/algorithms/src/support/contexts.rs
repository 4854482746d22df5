//! Calling contexts: a function together with the state in which it is entered.
//!
//! A function is analysed for each exact state, until they are too many. Then *all* of its calls go by the types of
//! their arguments, and when those are too many, all share one context. Each step is a join, decided between rounds.
//!
//! A decorator would soon take the last step, and every name that it decorates would then hold all the others. So a
//! small function still has a few contexts for each function or class that it is given, its *subject*.

use callscope_ir::Receiver;
use callscope_semantics::{FrameId, Limit, Note, Value, ValueId, Weight, World};
use index_vec::{IndexVec, define_index_type};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::MAX_CONTEXTS;
use super::set_table::{Set, SetTable};

const MAX_INSTRUCTIONS_OF_DECORATOR: usize = 40;
/// Under other decorators, a function comes together with their wrappers.
const MAX_VALUES_OF_SUBJECT: usize = 8;

define_index_type! {
    pub struct ContextId = u32;
}

impl ContextId {
    /// Its number in a record, where zero is no context.
    pub fn number(self) -> u32 {
        self.raw() + 1
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Tier {
    #[default]
    Exact,
    ByType,
    BySubject,
    /// The one context for all that is left.
    Shared,
    /// For a body without a state, and for an entry point. There is one of each, so they need no room.
    Only,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    frame: FrameId,
    tier: Tier,
    state: SmallVec<[u32; 8]>,
}

type Subjects = SmallVec<[ValueId; 2]>;

/// The contexts of a function, or those for one of its subjects.
#[derive(Default)]
struct Group {
    contexts: Vec<ContextId>,
    /// In this round.
    asked: usize,
    tier: Tier,
}

pub struct Call<'a> {
    pub frame: FrameId,
    pub parameters: &'a [Set],
    /// Whatever else an exact context is told apart by.
    pub rest_of_state: &'a [u32],
    pub is_entry: bool,
}

#[derive(Clone, Copy)]
pub struct Selected {
    /// Contexts are numbered in the order in which they first occur.
    pub id: ContextId,
    /// Whether the context is for this very state. If not, it must take in this call's arguments too.
    pub is_exact: bool,
}

#[derive(Default)]
pub struct Contexts {
    by_key: FxHashMap<Key, ContextId>,
    is_retired: IndexVec<ContextId, bool>,
    of_frame: IndexVec<FrameId, Group>,
    of_subject: FxHashMap<(FrameId, ValueId), Group>,
    asked: IndexMap<Key, Subjects, FxBuildHasher>,
    /// In the last round. A state that has grown meanwhile does not come back, and so takes no room.
    granted: IndexMap<Key, Subjects, FxBuildHasher>,
}

impl Contexts {
    /// The context for a call. None if it has been asked for, and the call is to be repeated in the next round.
    pub fn select(&mut self, world: &mut World, table: &mut SetTable, call: &Call) -> Option<Selected> {
        let frame = call.frame;
        self.of_frame.resize_with(self.of_frame.len().max(frame.index() + 1), Group::default);
        let is_only = call.is_entry || (call.parameters.is_empty() && call.rest_of_state.is_empty());
        let mut tier = if is_only { Tier::Only } else { self.of_frame[frame].tier };
        let subjects = if tier == Tier::BySubject { self.open_subjects(world, table, call) } else { Subjects::new() };
        if tier == Tier::BySubject && subjects.is_empty() {
            tier = Tier::Shared;
        }
        let parameters = call.parameters.iter();
        let state = match tier {
            Tier::Exact | Tier::Only => {
                parameters.map(|set| set.raw()).chain(call.rest_of_state.iter().copied()).collect()
            }
            Tier::ByType | Tier::BySubject => {
                parameters.map(|&set| table.without_constants(world, set).raw()).collect()
            }
            Tier::Shared => SmallVec::new(),
        };
        let (key, is_exact) = (Key { frame, tier, state }, matches!(tier, Tier::Exact | Tier::Only));
        if let Some(&id) = self.by_key.get(&key) {
            return Some(Selected { id, is_exact });
        }
        if !matches!(tier, Tier::Shared | Tier::Only) && !self.granted.contains_key(&key) {
            self.asked.insert(key, subjects);
            return None;
        }
        let id = self.is_retired.push(false);
        self.by_key.insert(key, id);
        if matches!(tier, Tier::Exact | Tier::ByType) {
            self.of_frame[frame].contexts.push(id);
        }
        subjects.into_iter().for_each(|subject| self.of_subject.entry((frame, subject)).or_default().contexts.push(id));
        Some(Selected { id, is_exact })
    }

    /// The functions and classes among the arguments of a small function that still have room.
    fn open_subjects(&self, world: &World, table: &SetTable, call: &Call) -> Subjects {
        let scope = world.scope(call.frame);
        if scope.instructions.len() > MAX_INSTRUCTIONS_OF_DECORATOR {
            return Subjects::new();
        }
        let arguments = call.parameters.iter().skip(usize::from(scope.signature.receiver != Receiver::None));
        let is_thing = |value: &&ValueId| matches!(world.weight(**value), Weight::Object | Weight::Callable);
        let values = arguments.map(|&set| table.values(set));
        let values = values.filter(|values| values.iter().filter(is_thing).nth(MAX_VALUES_OF_SUBJECT).is_none());
        let is_open = |&value: &ValueId| {
            matches!(world.value(value), Value::Function(..) | Value::Class(_))
                && self.of_subject.get(&(call.frame, value)).is_none_or(|group| group.tier != Tier::Shared)
        };
        values.flat_map(|values| values.iter().copied()).filter(is_open).collect()
    }

    /// Ends a round. Returns the contexts whose callers must select again.
    pub fn decide(&mut self, world: &World) -> Vec<ContextId> {
        let (room, mut given_up) = (world.limit(Limit::Contexts), Vec::new());
        self.granted = std::mem::take(&mut self.asked);
        for (key, subjects) in &self.granted {
            self.of_frame[key.frame].asked += usize::from(subjects.is_empty());
            subjects.iter().for_each(|&subject| self.of_subject.entry((key.frame, subject)).or_default().asked += 1);
        }
        for (key, subjects) in &self.granted {
            let group = &mut self.of_frame[key.frame];
            let (room_of_frame, next) = if group.tier == Tier::Exact {
                (room, Tier::ByType)
            } else {
                (room.saturating_mul(2), Tier::BySubject)
            };
            let retired = group.give_up_past(room_of_frame, next);
            retired.iter().for_each(|&context| self.is_retired[context] = true);
            given_up.extend(retired);
            for &subject in subjects {
                let group = self.of_subject.entry((key.frame, subject)).or_default();
                given_up.extend(group.give_up_past(room.div_ceil(2), Tier::Shared));
            }
        }
        given_up
    }

    /// Whether no call selects a context any more, so that it need not be kept up to date.
    pub fn is_retired(&self, context: ContextId) -> bool {
        self.is_retired[context]
    }

    pub fn note(&self, world: &World) -> Option<Note> {
        let is_merged = |key: &&Key| key.tier == Tier::Shared && !world.is_model_frame(key.frame);
        let (count, limit) =
            (self.by_key.keys().filter(is_merged).count(), world.limit(Limit::Contexts).saturating_mul(2));
        let functions = if count == 1 { "1 function was".to_owned() } else { format!("{count} functions were") };
        let text = format!(
            "{functions} entered in more than {limit} states, which were merged. Raise max-contexts to keep them apart."
        );
        (count > 0).then(|| Note::new(MAX_CONTEXTS.key, text))
    }
}

impl Group {
    /// Moves to another tier if what has been asked for does not fit, and then returns the contexts so far.
    fn give_up_past(&mut self, room: usize, next: Tier) -> Vec<ContextId> {
        let asked = std::mem::take(&mut self.asked);
        if asked == 0 || self.contexts.len() + asked <= room {
            return Vec::new();
        }
        self.tier = next;
        std::mem::take(&mut self.contexts)
    }
}
