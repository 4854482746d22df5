//! What a run did, written down while it did it. Explanations and the step-through are read from this.
//!
//! - A [`Fact`] says that a value arrived somewhere, and which fact it was copied from.
//! - Its [`Cause`] is the instruction at work, and the facts that the rules under way had been applied to.
//! - A [`Holder`] is somewhere that a reader of the program could name. The sets in between have none.
//!
//! For `pet.speak()`, the call's cause rests on the fact that a temp holds a bound method. That one was copied from
//! nowhere, and its cause rests on two more: `pet` holds a `Dog`, and a search of `Dog` found `speak`.

mod by_set;
mod journal;
mod things;

use index_vec::{IndexVec, define_index_type};
use rustc_hash::FxHashMap;

pub use self::journal::{Journal, Slot};
pub use self::things::{Thing, ThingKind};
use crate::{At, Call, FrameId, Place, ScopeId, ValueId, Var};

define_index_type! {
    pub struct FactId = u32;
}
define_index_type! {
    pub struct CauseId = u32;
}
define_index_type! {
    pub struct HolderId = u32;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Enough to explain each call.
    Facts,
    /// Also the order of all that happened, but only for the start of a long run.
    Events,
}

/// The edge that a record is for. Each end stands for its namesakes too.
#[derive(Clone, Copy, Debug)]
pub struct Focus {
    pub caller: ScopeId,
    /// With this, a record leaves out what no chain to it can need, and a long one ends once it has the edge.
    pub callee: Option<ScopeId>,
}

#[derive(Clone, Debug, Default)]
pub struct Record {
    pub facts: IndexVec<FactId, Fact>,
    pub causes: IndexVec<CauseId, Cause>,
    pub holders: IndexVec<HolderId, Holder>,
    pub remarks: Vec<Remark>,
    pub calls: Vec<(Call, CauseId)>,
    /// What each call passed to a parameter. A summary that is reused knows only what its first call passed.
    pub passed: FxHashMap<(CauseId, HolderId, ValueId), FactId>,
    pub contexts: FxHashMap<ContextKey, Context>,
    /// Each with the number of the context that was running.
    pub events: Vec<(CauseId, u32, Event)>,
    pub things: IndexVec<ValueId, Thing>,
    /// The scope of each frame and, for a model, the instruction of the project that it runs for.
    pub frames: IndexVec<FrameId, (ScopeId, Option<At>)>,
    pub has_item_keys: bool,
    /// The run went on after the record was full.
    pub is_capped: bool,
    /// The values that the instructions of the focus's caller were carried out for, to the end of the run.
    pub operands: Vec<(At, ValueId)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Fact {
    pub value: ValueId,
    pub holder: Option<HolderId>,
    /// None if the value was made here, or taken out of one of the cause's premises.
    pub from: Option<FactId>,
    pub cause: CauseId,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cause {
    pub at: Option<At>,
    /// The fact that a rule was applied to, and what had set that rule up.
    pub premise: Option<FactId>,
    pub parent: Option<CauseId>,
    /// An index into [`Record::remarks`], where the instruction alone does not say what happened.
    pub remark: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Holder {
    /// None for a field or item that a solver knows only by how it is written.
    pub place: Option<Place>,
    /// See [`ContextKey`].
    pub context: u32,
    /// The assignment, if the solver tells those to one place apart.
    pub version: Option<At>,
}

/// A frame, and a number that is zero unless the solver keeps several contexts for that frame.
pub type ContextKey = (FrameId, u32);

/// What a function is analysed apart for.
#[derive(Clone, Debug, Default)]
pub struct Context {
    pub receiver: Option<ValueId>,
    pub call: Option<At>,
    pub parameters: Vec<Vec<ValueId>>,
    /// Of a k-limited analysis, the oldest first.
    pub elements: Vec<Element>,
}

/// One element of a k-limited context. It has no context itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Element {
    Call(At),
    Object(ValueId),
    /// The class, or else the module, in whose text an object is made.
    Type(ScopeId),
}

/// An algorithm's own words for a step. `{}` stands for the value, or else for the running function.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Remark {
    pub kind: Move,
    pub text: String,
}

/// The kinds of step. Each algorithm gives them its paper's names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Function,
    Class,
    Import,
    New,
    Assign,
    Load,
    Store,
    Iterate,
    Call,
    Return,
    /// A function is analysed although nothing calls it.
    Entry,
    /// The analysis of a body starts, ends, or goes on with another of its blocks.
    Start,
    End,
    Branch,
    /// A class is searched for a name.
    Search,
    Annotation,
    Name,
    /// One object stands for several.
    Summary,
    /// Two classes of objects become one.
    Unify,
}

#[derive(Clone, Debug)]
pub enum Event {
    /// A heading for the steps that follow.
    Stage(String),
    /// The cause's remark is a step by itself.
    Remark,
    Fact(FactId),
    /// A value is put in a set directly.
    Seed(ValueId, Var),
    Link(Var, Var),
    Name(Var, HolderId),
    /// An index into [`Record::calls`].
    Call(usize),
    Context(ContextKey),
    /// All that the solver knows at this point of the running function.
    State(Vec<(Place, Vec<ValueId>)>),
    /// The work that is waiting, the next first.
    Queue(Vec<ContextKey>),
    /// For the algorithm's panel of this number.
    Row(usize, String, Vec<String>),
}

impl Record {
    /// The facts that a cause rests on, the latest first.
    pub fn premises(&self, cause: CauseId) -> impl Iterator<Item = FactId> {
        let causes = std::iter::successors(Some(&self.causes[cause]), |cause| Some(&self.causes[cause.parent?]));
        causes.filter_map(|cause| cause.premise)
    }

    pub fn remark(&self, cause: CauseId) -> Option<&Remark> {
        Some(&self.remarks[self.causes[cause].remark? as usize])
    }

    pub fn place(&self, fact: FactId) -> Option<Place> {
        self.holders[self.facts[fact].holder?].place
    }

    pub fn scope(&self, frame: FrameId) -> ScopeId {
        self.frames[frame].0
    }

    /// The instruction of the project that is responsible for this one.
    pub fn project_site(&self, at: At) -> At {
        self.frames[at.frame].1.unwrap_or(at)
    }

    /// Whether a value is another, or has it as a part, as a bound method has its function.
    pub fn contains(&self, whole: ValueId, part: ValueId) -> bool {
        whole == part || self.things[whole].parts.iter().any(|&inner| self.contains(inner, part))
    }
}
