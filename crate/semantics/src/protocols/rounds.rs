//! What the protocols leave for the end of a round, where it is decided whatever the order in which it came up.

use super::{Rule, apply, classes};
use crate::provenance::{CauseId, Journal};
use crate::{At, Solver, ValueId, World};

/// A rule that could not be applied to a value yet.
pub struct Postponed {
    rule: Rule,
    value: ValueId,
    cause: CauseId,
}

impl Postponed {
    pub(crate) fn new(world: &mut World, rule: Rule, value: ValueId) -> Self {
        Self { rule, value, cause: world.cause() }
    }

    pub fn at(&self) -> At {
        self.rule.at()
    }

    pub fn resume<'p>(self, s: &mut impl Solver<'p>) {
        s.noting(|journal| journal.enter_again(self.cause), |s| apply(s, self.rule, self.value));
    }
}

/// Decides which callees get unpacked arguments, and gives classes their new lineages. Call it before the sets take
/// in what they were offered in this round.
pub fn end_round<'p>(s: &mut impl Solver<'p>) {
    s.world().forwarding.decide();
    for (class, lineage, cause) in s.world().accept_bases() {
        s.noting(|journal: &mut Journal| journal.enter_again(cause), |s| classes::add_lineage(s, class, lineage));
    }
}
