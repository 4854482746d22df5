//! Keeps sets from growing without use.
//!
//! Past a few constants, a set takes "any string" or "any integer" instead, which reads and writes every key. Strings
//! that name a function get more room, since `getattr` cannot do without them. Past a limit on objects, a set takes `MANY`,
//! and the run says so. Functions are let in until then, so a registry of thousands of callbacks stays exact.

use callscope_semantics::{ValueId, Weight, World};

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
    is_widened: bool,
    objects: u32,
    callables: u32,
}

impl Load {
    /// The number of objects and functions.
    pub fn crowd(self) -> u32 {
        self.objects + self.callables
    }

    pub fn close(&mut self) {
        self.is_widened = true;
    }

    /// Whether the set has been widened, so that something stands for this value already.
    pub fn refuses(self, world: &World, value: ValueId) -> bool {
        self.is_widened && matches!(world.weight(value), Weight::Object | Weight::Callable)
    }

    /// The value to put in the set for one that is not in it yet.
    pub fn admit(&mut self, world: &mut World, value: ValueId) -> ValueId {
        let is_full = u64::from(self.objects) >= world.policy.widen_above;
        let (count, limit, instead) = match world.weight(value) {
            Weight::Free => return value,
            Weight::Constant { any, is_name: false } => (&mut self.constants, MAX_CONSTANTS, any),
            Weight::Constant { any, is_name: true } => (&mut self.names, MAX_NAMES, any),
            Weight::Library => (&mut self.library_names, MAX_LIBRARY_NAMES, ValueId::UNKNOWN),
            Weight::Object | Weight::Callable if is_full => {
                self.is_widened = true;
                world.mark_widened();
                return ValueId::MANY;
            }
            weight => {
                *if weight == Weight::Object { &mut self.objects } else { &mut self.callables } += 1;
                return value;
            }
        };
        if *count >= if world.program.is_small() { MAX_IN_SMALL_PROGRAM } else { limit } {
            return instead;
        }
        *count += 1;
        value
    }
}
