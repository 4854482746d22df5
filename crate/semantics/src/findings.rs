//! What a run found.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use callscope_ir::Span;
use serde::{Deserialize, Serialize};

use crate::inference::{Bindings, Member};
use crate::provenance::Record;
use crate::{Limit, Loss, ScopeId};

#[derive(Clone, Debug, Default)]
pub struct Findings {
    pub calls: Vec<Call>,
    /// More calls, in short.
    pub guesses: Vec<Guess>,
    /// The names of the callees that have no source in the project.
    pub library_names: Vec<String>,
    pub unresolved: Vec<Unresolved>,
    pub losses: BTreeMap<Limit, Loss>,
    pub computed_imports: Vec<ComputedImport>,
    pub handovers: Vec<Handover>,
    pub entry_points: Vec<EntryPoint>,
    /// What each variable may hold, if the run was asked for it.
    pub bindings: Bindings,
    /// Empty unless they were asked for.
    pub members: Vec<Member>,
    /// The expressions that the run would have the host evaluate, sorted.
    pub questions: Vec<String>,
    /// Where the run gave up precision.
    pub notes: Vec<Note>,
    /// False if a limit stopped the run before its fixpoint, so edges may be missing.
    pub finished: bool,
    pub steps: u64,
    /// What `if False` and `if TYPE_CHECKING` import does not count as run.
    pub skips_dead_code: bool,
    /// If the run was asked for it.
    pub record: Option<Box<Record>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// Stays the same when the wording changes.
    pub code: &'static str,
    pub text: String,
}

impl Note {
    pub fn new(code: &'static str, text: impl Into<String>) -> Self {
        Self { code, text: text.into() }
    }

    pub fn out_of_steps(budget: u64) -> Self {
        Self::new(
            "max-steps",
            format!("Stopped at the budget of {budget} steps, so edges are missing. Raise max-steps."),
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub caller: ScopeId,
    pub callee: Callee,
    pub span: Span,
    pub kind: CallKind,
    pub basis: Basis,
}

/// Calls from one site to all the methods of a name, on the basis of that name. Such sites share their list: with
/// a thousand classes that have `__eq__`, writing out every comparison's calls would take most of a run's memory.
#[derive(Clone, Debug)]
pub struct Guess {
    pub caller: ScopeId,
    pub span: Span,
    pub kind: CallKind,
    /// Never empty.
    pub callees: Arc<[ScopeId]>,
}

impl Guess {
    pub fn calls(&self) -> impl Iterator<Item = Call> {
        let Self { caller, span, kind, .. } = *self;
        (self.callees.iter()).map(move |&callee| Call {
            caller,
            callee: Callee::Project(callee),
            span,
            kind,
            basis: Basis::Name,
        })
    }
}

impl Findings {
    /// Gives each span, which comes with its scope, another. None if one cannot be moved.
    pub fn with_spans(mut self, moved: impl Fn(ScopeId, Span) -> Option<Span>) -> Option<Self> {
        let calls = self.calls.iter_mut().map(|call| (call.caller, &mut call.span));
        let spans = calls
            .chain(self.guesses.iter_mut().map(|guess| (guess.caller, &mut guess.span)))
            .chain(self.unresolved.iter_mut().map(|call| (call.caller, &mut call.span)))
            .chain(self.computed_imports.iter_mut().map(|import| (import.importer, &mut import.span)))
            .chain(self.handovers.iter_mut().map(|handover| (handover.from, &mut handover.span)));
        for (scope, span) in spans {
            *span = moved(scope, *span)?;
        }
        for loss in self.losses.values_mut() {
            loss.sites =
                loss.sites.iter().map(|&(scope, span)| Some((scope, moved(scope, span)?))).collect::<Option<_>>()?;
        }
        Some(self)
    }

    /// With the guesses written out.
    pub fn all_calls(&self) -> impl Iterator<Item = Call> {
        self.calls.iter().copied().chain(self.guesses.iter().flat_map(Guess::calls))
    }
}

/// A module that is imported by a string, which no `import` statement shows.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ComputedImport {
    pub importer: ScopeId,
    pub span: Span,
    pub module: String,
}

/// A function that code without source has been given, and may call. It is a link, like an import, and no edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handover {
    pub from: ScopeId,
    pub to: ScopeId,
    pub span: Span,
    /// Who takes it, if that is known: an index into [`Findings::library_names`].
    pub via: Option<u32>,
    pub basis: Basis,
}

/// A function that a framework calls on behalf of the outside world.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EntryPoint {
    pub function: ScopeId,
    /// Such as `endpoint`, `command` or `test`.
    pub kind: String,
    pub framework: String,
}

/// What a call rests on, from the firmest to the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Basis {
    /// Values that were followed through the program.
    Flow,
    /// An annotation or an `isinstance` was taken at its word.
    Annotation,
    /// A method has the right name.
    Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    Project(ScopeId),
    /// An index into [`Findings::library_names`].
    Library(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum CallKind {
    Call,
    Constructor,
    Decorator,
    Operator,
    Property,
    Iteration,
    With,
    Callback,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unresolved {
    pub caller: ScopeId,
    pub span: Span,
    pub reason: Reason,
}

/// Why a call has no callee. Where several hold, the last of these is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Reason {
    NoValue,
    NotCallable,
    UnknownValue,
    LanguageProfile,
    Widened,
}

impl Reason {
    pub fn id(self) -> &'static str {
        match self {
            Self::NoValue => "no-value",
            Self::NotCallable => "not-callable",
            Self::UnknownValue => "unknown-value",
            Self::LanguageProfile => "language-profile",
            Self::Widened => "widened",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::NoValue => "no value is known to reach the callee",
            Self::NotCallable => "only values that cannot be called reach the callee",
            Self::UnknownValue => {
                "the callee comes from a library, from outside, or from code the algorithm does not follow"
            }
            Self::LanguageProfile => "the call needs a part of the language that this profile leaves out",
            Self::Widened => "the callee may be too many things to track",
        })
    }
}
