//! What a very long run gives up, so that it ends within its budget of steps.
//!
//! Most of the work on a huge program goes into sets that hold a bit of everything, and into exceptions on their way
//! up through thousands of callers. Neither adds many true edges.

use callscope_semantics::{Limit, Var};

use super::solver::Fusion;

/// The part of the budget that is spent freely.
const FREE_PART: u64 = 8;
/// A set with this many constants and library names, and as many objects and functions, is a jumble.
const JUMBLE: u32 = 6;

impl Fusion<'_> {
    #[inline]
    pub(super) fn is_economising(&self) -> bool {
        self.world.steps() > self.world.policy.max_steps / FREE_PART && !self.world.program.is_small()
    }

    /// Whether a node passes on "something from outside" in place of its values.
    #[inline]
    pub(super) fn is_given_up(&mut self, node: Var) -> bool {
        self.is_economising() && {
            let load = *self.nodes.load(node);
            load.crowd().min(load.constants_and_names()) >= JUMBLE
        }
    }

    pub(super) fn record_economy(&mut self) {
        if self.is_economising() {
            self.world.lose(Limit::Economy, self.world.policy.max_steps / FREE_PART);
        }
    }

    pub(super) fn economy_note(&self) -> Option<String> {
        self.is_economising().then(|| {
            "The run was long, so from an eighth of its budget on it gave up on names that hold a jumble of things, and \
             followed exceptions up one call only. Raise max-steps to follow them."
                .into()
        })
    }
}
