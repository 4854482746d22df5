//! Keeps sets from growing without use.
//!
//! Past a few constants, a set takes "any string" or "any integer" instead, which reads and writes every key. Past a
//! limit on objects, it takes `MANY`, and the run says so. Functions are let in until then, so a registry of thousands
//! of callbacks stays exact.

use callscope_semantics::{ValueId, Weight, World};

const MAX_CONSTANTS: u32 = 16;

/// How full a set is.
#[derive(Clone, Copy, Default)]
pub struct Load {
    constants: u32,
    objects: u32,
    is_widened: bool,
}

impl Load {
    /// Whether `MANY` stands for this value already.
    pub fn refuses(self, world: &World, value: ValueId) -> bool {
        self.is_widened && matches!(world.weight(value), Weight::Object | Weight::Callable)
    }

    /// The value to put in the set for one that is not in it yet.
    pub fn admit(&mut self, world: &mut World, value: ValueId) -> ValueId {
        let is_full = u64::from(self.objects) >= world.policy.widen_above;
        match world.weight(value) {
            Weight::Constant(any) if self.constants >= MAX_CONSTANTS => return any,
            Weight::Constant(_) => self.constants += 1,
            Weight::Object | Weight::Callable if is_full => {
                self.is_widened = true;
                world.mark_widened();
                return ValueId::MANY;
            }
            Weight::Object => self.objects += 1,
            Weight::Callable | Weight::Free => {}
        }
        value
    }
}
