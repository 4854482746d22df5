//! The latest method calls. One may have hundreds of receivers, and all but the first then only join its `self`.

use super::Goal;
use super::calls::CallSite;
use crate::{ValueId, Var};

const ENTRIES: usize = 1 << 8;

/// With the function that it calls.
type Call = (Goal, CallSite, ValueId);

#[derive(Default)]
pub(crate) struct LatestCalls(Vec<Option<(Call, Var)>>);

impl LatestCalls {
    /// The set that takes the receivers of a call.
    #[inline]
    pub(super) fn receivers(&self, call: Call) -> Option<Var> {
        let (latest, receivers) = self.0.get(call.2.index() % ENTRIES)?.as_ref()?;
        (*latest == call).then_some(*receivers)
    }

    #[inline]
    pub(super) fn keep(&mut self, call: Call, receivers: Var) {
        self.0.resize(ENTRIES, None);
        self.0[call.2.index() % ENTRIES] = Some((call, receivers));
    }
}
