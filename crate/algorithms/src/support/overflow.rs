//! The limits on one set, and what stands for the values that are past them.
//!
//! Past a few constants, a set takes "any string" or "any integer", which reads and writes every key. Strings that name
//! a function or a field get more room, since `getattr` cannot do without them, and those that name a module more
//! still. Past the limit on objects, it takes `MANY`.
//! Functions are let in until then, so a registry of thousands of callbacks stays exact.

use callscope_semantics::{Limit, ValueId, Weight, World};
use rustc_hash::FxHashSet;

const COUNTED: [Limit; 5] = [Limit::Constants, Limit::Names, Limit::LibraryNames, Limit::Objects, Limit::DottedNames];

/// How many values of a set count towards each of those limits, and then how many are functions.
#[derive(Clone, Copy, Default)]
pub struct Counts([usize; 6]);

impl Counts {
    /// For a set that has these values too.
    pub fn with(mut self, world: &World, values: &[ValueId]) -> Self {
        for &value in values {
            match world.weight(value) {
                Weight::Constant { limit: Limit::Constants, .. } => self.0[0] += 1,
                Weight::Constant { limit: Limit::Names, .. } => self.0[1] += 1,
                Weight::Library => self.0[2] += 1,
                Weight::Object => self.0[3] += 1,
                Weight::Constant { .. } => self.0[4] += 1,
                Weight::Callable => self.0[5] += 1,
                Weight::Free => {}
            }
        }
        self
    }

    /// How many functions the set holds, if they are so many that their uses must be counted.
    pub fn crowd(self, world: &World) -> Option<usize> {
        Some(self.0[5]).filter(|&functions| functions > world.limit(Limit::Objects))
    }
}

/// The limits that a set is past.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Overflow(u16);

impl Overflow {
    pub const NONE: Self = Self(0);

    /// No set of up to this many values is past any.
    pub fn smallest_limit(world: &World) -> usize {
        COUNTED.into_iter().fold(usize::MAX, |smallest, limit| smallest.min(world.limit(limit)))
    }

    pub fn of(world: &mut World, values: &[ValueId]) -> Self {
        if values.len() <= Self::smallest_limit(world) {
            return Self::NONE;
        }
        Self::of_counted(world, values, Counts::default().with(world, values))
    }

    pub fn of_counted(world: &mut World, values: &[ValueId], Counts(mut counts): Counts) -> Self {
        if world.policy.counts_sites && counts[3] > world.limit(Limit::Objects) {
            let objects = values.iter().filter(|&&value| world.weight(value) == Weight::Object);
            let site = |&value: &ValueId| match world.origin(value) {
                Some(at) => (world.class_of(value), Some((world.scope_id(at.frame), at.instruction))),
                None => (Some(value), None),
            };
            counts[3] = FxHashSet::from_iter(objects.map(site)).len();
        }
        let past = COUNTED.into_iter().zip(counts).filter(|&(limit, count)| count > world.limit(limit));
        let overflow = past.fold(Self::NONE, |overflow, (limit, _)| overflow.with(limit));
        if [Limit::Constants, Limit::Names, Limit::DottedNames].into_iter().any(|limit| overflow.has(limit)) {
            world.lose_names();
        }
        overflow
    }

    /// Whether an offer may take a set of some size past one more limit.
    #[inline]
    pub fn may_grow(self, world: &World, offer: ValueId, size: usize) -> bool {
        let limit = match world.weight(offer) {
            Weight::Constant { limit, .. } => limit,
            Weight::Library => Limit::LibraryNames,
            Weight::Object => Limit::Objects,
            Weight::Free | Weight::Callable => return false,
        };
        size > world.limit(limit) && !self.has(limit)
    }

    #[inline]
    pub fn has(self, limit: Limit) -> bool {
        self.0 & 1 << limit as u16 != 0
    }

    pub fn with(self, limit: Limit) -> Self {
        Self(self.0 | 1 << limit as u16)
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// What such a set takes when it is offered a value.
    #[inline]
    pub fn stand_in(self, world: &World, value: ValueId) -> ValueId {
        if self == Self::NONE { value } else { self.stand_in_past_limits(world, value) }
    }

    fn stand_in_past_limits(self, world: &World, value: ValueId) -> ValueId {
        match world.weight(value) {
            Weight::Free => value,
            Weight::Constant { any, .. } if self.has(Limit::Mixture) => any,
            _ if self.has(Limit::Mixture) => ValueId::lost(Limit::Mixture),
            Weight::Constant { any, limit } if self.has(limit) => any,
            Weight::Library if self.has(Limit::LibraryNames) => ValueId::lost(Limit::LibraryNames),
            Weight::Object | Weight::Callable if self.has(Limit::Objects) => ValueId::MANY,
            Weight::Callable if self.has(Limit::Crowd) => ValueId::lost(Limit::Crowd),
            _ => value,
        }
    }
}

/// See [`Counts::crowd`].
pub fn crowd(world: &World, values: &[ValueId]) -> Option<usize> {
    (values.len() > world.limit(Limit::Objects)).then(|| Counts::default().with(world, values).crowd(world))?
}

/// The way from a decorator to its registry is narrow, and the way back to all that it has decorated is wide.
pub fn is_too_dear(world: &World, crowd: usize, uses: usize) -> bool {
    uses > world.limit(Limit::Objects) && crowd.saturating_mul(uses) > world.limit(Limit::Crowd)
}
