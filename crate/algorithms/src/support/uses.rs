//! What a node passes its values on to.

use callscope_semantics::Var;
use index_vec::define_index_type;

use super::rules::RuleId;

#[derive(Clone, Copy)]
pub enum Use {
    /// To a node that holds whatever this one holds.
    Edge(Var),
    Rule(RuleId),
}

define_index_type! {
    /// A [`Use`] in four bytes. Those of rules are odd.
    pub struct UseId = u32;
}

impl Use {
    #[inline]
    pub fn id(self) -> UseId {
        match self {
            Self::Edge(to) => UseId::new(2 * to.index()),
            Self::Rule(rule) => UseId::new(2 * rule.index() + 1),
        }
    }
}

impl UseId {
    #[inline]
    pub fn get(self) -> Use {
        let half = self.raw() / 2;
        if self.raw().is_multiple_of(2) { Use::Edge(Var::from_raw(half)) } else { Use::Rule(RuleId::from_raw(half)) }
    }
}
