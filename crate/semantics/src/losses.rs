//! The limits that may cost an edge, and the record of where they did.
//!
//! A limit that only merges things, such as that on contexts, adds edges and loses none. It is not here.

use std::collections::BTreeSet;
use std::fmt;

use callscope_ir::Span;

use crate::ScopeId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Limit {
    Objects,
    Crowds,
    Mixtures,
    Economy,
    Misfits,
    FunctionNames,
    LibraryNames,
    Forwarding,
    CallDepth,
    Lineages,
    SeededClosures,
    /// Not a number, but the end of what is known: a call has callees, and also a value that cannot be followed.
    PartlyResolved,
}

/// A limit that a run reached.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Loss {
    /// The number that was in force.
    pub size: Option<u64>,
    /// Each with the scope that it is in. A limit on a set has none: the set may be read anywhere.
    pub sites: BTreeSet<(ScopeId, Span)>,
}

impl Limit {
    pub fn code(self) -> &'static str {
        match self {
            Self::Objects => "objects",
            Self::Crowds => "crowds",
            Self::Mixtures => "mixtures",
            Self::Economy => "economy",
            Self::Misfits => "misfits",
            Self::FunctionNames => "function-names",
            Self::LibraryNames => "library-names",
            Self::Forwarding => "forwarding",
            Self::CallDepth => "call-depth",
            Self::Lineages => "lineages",
            Self::SeededClosures => "seeded-closures",
            Self::PartlyResolved => "partly-resolved",
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Objects => "a name may hold more objects than are tracked",
            Self::Crowds => "a crowd of functions was not passed to all of its uses",
            Self::Mixtures => "a name holds a mixture of unrelated things, of which only the first were followed",
            Self::Economy => "the run was long, and gave up on jumbled names and on distant handlers",
            Self::Misfits => "values that do not fit an annotation were left out",
            Self::FunctionNames => "a name may hold more names of functions than are tracked",
            Self::LibraryNames => "a name may hold more things from libraries than are tracked",
            Self::Forwarding => "*args or **kwargs go to more functions than are followed",
            Self::CallDepth => "a call is passed on more often than is followed",
            Self::Lineages => "a class has more choices of bases than are tracked",
            Self::SeededClosures => "a closure that nothing calls was analysed in only some of its environments",
            Self::PartlyResolved => "a call has callees, but may also call something that is not known",
        })
    }
}
