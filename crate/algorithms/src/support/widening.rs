//! Keeps sets from growing without use.
//!
//! Past a few constants, a set takes "any string" or "any integer" instead, which reads and writes every key. Strings
//! that name a function get more room, since `getattr` cannot do without them. Past a limit on objects, a set takes `MANY`,
//! and the run says so. Functions are let in until then, so a registry of thousands of callbacks stays exact.

use callscope_semantics::{Limit, Value, ValueId, Weight, World};
use rustc_hash::FxHashMap;

const MAX_CONSTANTS: u8 = 4;
const MAX_NAMES: u8 = 12;
const MAX_LIBRARY_NAMES: u8 = 8;
const MAX_IN_SMALL_PROGRAM: u8 = 32;

/// How full a set is.
#[derive(Clone, Copy, Default)]
pub struct Load {
    constants: u8,
    names: u8,
    library_names: u8,
    state: State,
    objects: u16,
    callables: u16,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Open,
    Widened,
    Unlimited,
}

impl Load {
    /// For a set that only gathers what other sets hold, each within its own limits.
    pub const UNLIMITED: Self =
        Self { constants: 0, names: 0, library_names: 0, state: State::Unlimited, objects: 0, callables: 0 };
    /// The number of objects and functions.
    pub fn crowd(self) -> u32 {
        u32::from(self.objects) + u32::from(self.callables)
    }

    pub fn constants_and_names(self) -> u32 {
        u32::from(self.constants) + u32::from(self.names) + u32::from(self.library_names)
    }

    pub fn is_overfull(self, world: &World) -> bool {
        u64::from(self.callables) > world.policy.widen_above
    }

    /// Whether an overfull set has been whole for enough uses before the one of this rank. No one set may use up the
    /// free spread, or its copies would use up each function's share.
    pub fn is_used_up(self, world: &World, rank: usize) -> bool {
        let is_dear = rank.saturating_mul(usize::from(self.callables)) > FREE_SPREAD as usize / 4;
        rank >= MAX_USES_OF_OVERFULL && is_dear && self.is_overfull(world)
    }

    fn is_widened(self) -> bool {
        self.state == State::Widened
    }

    /// The load of a set once it holds just what another holds, unless one of them has other limits.
    #[inline]
    pub fn after_taking(self, other: Self) -> Option<Self> {
        (self.state == State::Open && other.state != State::Unlimited).then_some(Self { state: State::Open, ..other })
    }

    /// From now on it takes no objects or functions.
    pub fn close(&mut self) {
        self.state = State::Widened;
    }

    /// Whether the set has been widened, so that something stands for this value already.
    #[inline]
    pub fn refuses(self, world: &World, value: ValueId) -> bool {
        self.is_widened() && matches!(world.weight(value), Weight::Object | Weight::Callable)
    }

    /// The value to put in the set for one that is not in it yet.
    #[inline]
    pub fn admit(&mut self, world: &mut World, value: ValueId) -> ValueId {
        let is_full = u64::from(self.objects) >= world.policy.widen_above;
        let (count, limit, instead) = match world.weight(value) {
            Weight::Free => return value,
            _ if self.state == State::Unlimited => return value,
            Weight::Constant { any, is_name: false } => (&mut self.constants, MAX_CONSTANTS, any),
            Weight::Constant { any, is_name: true } => (&mut self.names, MAX_NAMES, any),
            Weight::Library => (&mut self.library_names, MAX_LIBRARY_NAMES, ValueId::UNKNOWN),
            Weight::Object | Weight::Callable if is_full => {
                self.close();
                world.lose(Limit::Objects, world.policy.widen_above);
                return ValueId::MANY;
            }
            weight => {
                let count = if weight == Weight::Object { &mut self.objects } else { &mut self.callables };
                *count = count.saturating_add(1);
                return value;
            }
        };
        let limit = if world.program.is_small() { MAX_IN_SMALL_PROGRAM } else { limit };
        if *count >= limit {
            // Any string reads and writes every key, so only a name that `getattr` needs is a loss.
            match world.weight(value) {
                Weight::Library => world.lose(Limit::LibraryNames, limit.into()),
                Weight::Constant { is_name: true, .. } => world.lose(Limit::FunctionNames, limit.into()),
                _ => {}
            }
            return instead;
        }
        *count += 1;
        value
    }
}

/// Crowds may take this many functions in all before [`Spread`] sets any limit.
const FREE_SPREAD: u32 = 200_000;
const MAX_CROWDS_FOR_FUNCTION: u8 = 64;
const MAX_USES_OF_OVERFULL: usize = 12;

/// Keeps a crowd of functions from being copied all over a program.
///
/// A function joins only so many crowds, and an overfull set is whole only for its first uses. The way from a
/// decorator to its registry is short and narrow, and the way back to all that it has decorated is wide.
#[derive(Default)]
pub struct Spread {
    /// A set with more functions than this is a crowd.
    crowd: u64,
    total: u32,
    by_function: FxHashMap<ValueId, u8>,
}

impl Spread {
    pub fn new(crowd: u64) -> Self {
        Self { crowd, ..Self::default() }
    }

    #[inline]
    pub fn is_crowd(&self, load: Load) -> bool {
        u64::from(load.callables) > self.crowd
    }

    /// The value to put in a set for one that its load has admitted.
    #[inline]
    pub fn admit(&mut self, world: &mut World, load: Load, value: ValueId) -> ValueId {
        // Bound methods are as many as their receivers, which have a limit of their own.
        if !self.is_crowd(load) || !matches!(world.value(value), Value::Function(..) | Value::Wrapped(..)) {
            return value;
        }
        if self.total < FREE_SPREAD {
            self.total += 1;
            return value;
        }
        let crowds = self.by_function.entry(value).or_default();
        *crowds = crowds.saturating_add(1);
        if *crowds <= MAX_CROWDS_FOR_FUNCTION {
            return value;
        }
        world.lose(Limit::Crowds, world.policy.widen_above);
        ValueId::UNKNOWN
    }

    /// Whether an edge or a rule of a set gets only as many of its values as the limit of widening.
    #[inline]
    pub fn cuts(&self, world: &World, load: Load, rank: usize) -> bool {
        load.is_used_up(world, rank)
            || (self.total == FREE_SPREAD && rank >= MAX_USES_OF_OVERFULL && load.is_overfull(world))
    }
}
