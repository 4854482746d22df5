//! Calls that pass `*args` or `**kwargs` on to very many functions.
//!
//! Such a call is in a wrapper that is analysed once for all that it wraps. Following it would give each of those
//! functions the arguments of all the others, and each caller all their results.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{At, World};
use crate::{Limit, ValueId};

#[derive(Default)]
pub(super) struct Forwarding {
    /// The first callees of each such call.
    followed: FxHashMap<At, SmallVec<[ValueId; 2]>>,
}

impl World<'_> {
    /// Whether the unpacked arguments of a call go to this callee, and its result comes back.
    pub(crate) fn follows_forwarding(&mut self, at: At, callee: ValueId) -> bool {
        if self.program.is_small() {
            return true;
        }
        let followed = self.forwarding.followed.entry(at).or_default();
        if !followed.contains(&callee) {
            if followed.len() as u64 >= self.policy.max_forwarded {
                self.lose_at(at, Limit::Forwarding, self.policy.max_forwarded);
                return false;
            }
            followed.push(callee);
        }
        true
    }
}
