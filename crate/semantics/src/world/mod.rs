//! The tables that one run builds, whatever its algorithm: values, frames, names without source, and calls.

mod frames;
mod handovers;
mod log;
mod losses;
mod namesakes;
mod paths;
mod texts;
mod types;

use callscope_ir::Symbol;
use index_vec::IndexVec;
use smallvec::SmallVec;

use self::frames::Frames;
pub use self::frames::{At, FrameId};
use self::log::Log;
use self::paths::Paths;
pub(crate) use self::texts::Text;
pub use self::types::Weight;
pub(crate) use self::types::{Builtin, BuiltinTypes};
use crate::concrete::Concretes;
use crate::hierarchy::Hierarchy;
use crate::inference::{Bindings, Reported};
use crate::protocols::{Actions, Aliases, Argument, Decorated, Fixtures, LatestCalls, Pairs, Postponed, Searches};
use crate::provenance::{CauseId, Detail, Focus, Journal, Record};
use crate::{Basis, Feature, Limit, Limits, Numbering, Origin, Profile, Program, Quota, ScopeId, Value, ValueId};

/// What the protocols must know of an algorithm's abstraction.
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    pub profile: Profile,
    /// A later star import hides the names of an earlier one.
    pub is_flow_sensitive: bool,
    /// An instance and its class are one namespace, which subclasses inherit.
    pub instance_is_class: bool,
    /// Objects are told apart by where they are made.
    pub has_allocation_sites: bool,
    /// The objects of one site count as one towards the limit, so that a heap context does not bring it on.
    pub counts_sites: bool,
    /// Items of a container are told apart by their constant keys.
    pub has_item_keys: bool,
    /// A generator is called where it is iterated, and not where it is created.
    pub has_lazy_generators: bool,
    /// A call whose arguments do not fit a function does not reach it.
    pub checks_arity: bool,
    /// `self` has only the lineages that inherit its method. A hook such as `__getattribute__` is analysed for each name
    /// too, so its result can stand for the attribute.
    pub has_receiver_contexts: bool,
    /// A call by name stays in the family of `self`, and is not made for a name that built-in objects have.
    pub guesses_sparingly: bool,
    pub limits: Limits,
    pub max_steps: u64,
    /// Work is cached and shared. That must not change the result, and a test turns it off to show so.
    pub takes_shortcuts: bool,
    /// The work of a round is done in the opposite order. That must not change the result either.
    pub is_backwards: bool,
    pub recording: Option<Detail>,
    pub focus: Option<Focus>,
    pub reports_members: bool,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            profile: Profile::FULL,
            is_flow_sensitive: false,
            instance_is_class: false,
            has_allocation_sites: false,
            counts_sites: false,
            has_item_keys: false,
            has_lazy_generators: false,
            checks_arity: false,
            guesses_sparingly: false,
            has_receiver_contexts: false,
            limits: Limits::default(),
            max_steps: u64::MAX,
            takes_shortcuts: true,
            is_backwards: false,
            recording: None,
            focus: None,
            reports_members: false,
        }
    }
}

pub struct World<'p> {
    pub program: &'p Program<'p>,
    pub policy: Policy,
    values: IndexVec<ValueId, Value>,
    weights: IndexVec<ValueId, Weight>,
    value_ids: Numbering,
    frames: Frames,
    paths: Paths,
    texts: texts::Texts<'p>,
    log: Log,
    losses: losses::Losses,
    handovers: handovers::Handovers,
    namesakes: namesakes::Namesakes,
    journal: Option<Box<Journal>>,
    /// The functions to which each call passes its `*args` and `**kwargs`.
    pub(crate) forwarding: Quota<At, ValueId>,
    /// What a standing solver is to resume in the next round.
    pub postponed: Vec<Postponed>,
    /// What the calls that are found from now on rest on.
    pub basis: Basis,
    /// The closures of each function, and the classes that each class body has made.
    defined: IndexVec<ScopeId, SmallVec<[ValueId; 1]>>,
    pub(crate) types: BuiltinTypes,
    pub(crate) hierarchy: Hierarchy,
    pub(crate) searches: Searches,
    pub(crate) actions: Actions,
    pub(crate) latest_calls: LatestCalls,
    pub(crate) aliases: Aliases<'p>,
    pub(crate) decorated: Decorated,
    pub(crate) fixtures: Fixtures,
    pub(crate) pairs: Pairs,
    pub(crate) bindings: Bindings,
    /// Present if the run is to report fields and items.
    pub(crate) reported: Option<Reported>,
    pub(crate) concretes: Concretes,
    /// The arguments of the calls that rules refer to.
    pub(crate) arguments: Vec<Argument>,
    steps: u64,
}

impl<'p> World<'p> {
    pub fn new(program: &'p Program<'p>, policy: Policy) -> Self {
        // A vector that grows leaves its old copy behind, while room that is never written costs nothing.
        let room = program.instruction_count();
        let mut world = Self {
            program,
            policy,
            values: IndexVec::with_capacity(room),
            weights: IndexVec::with_capacity(room),
            value_ids: Numbering::default(),
            frames: Frames::new(program),
            paths: Paths::default(),
            texts: texts::Texts::default(),
            log: Log::new(program),
            losses: Default::default(),
            handovers: Default::default(),
            namesakes: Default::default(),
            journal: policy.recording.map(|detail| Box::new(Journal::new(detail, policy.has_item_keys))),
            forwarding: Quota::default(),
            postponed: Vec::new(),
            basis: Basis::Flow,
            defined: IndexVec::from_vec(vec![SmallVec::new(); program.scope_count()]),
            types: BuiltinTypes::default(),
            hierarchy: Hierarchy::default(),
            searches: Searches::default(),
            actions: Actions::default(),
            latest_calls: LatestCalls::default(),
            aliases: Aliases::default(),
            decorated: Decorated::default(),
            fixtures: Fixtures::default(),
            pairs: Pairs::default(),
            bindings: Bindings::new(),
            reported: policy.reports_members.then(Reported::default),
            concretes: Concretes::default(),
            arguments: Vec::with_capacity(2 * room),
            steps: 0,
        };
        [Value::Unknown, Value::Many, Value::Missing, Value::Outside]
            .into_iter()
            .chain(Limit::all().map(Value::Lost))
            .for_each(|value| _ = world.intern(value));
        BuiltinTypes::intern_all(&mut world);
        world
    }

    #[inline]
    pub fn has(&self, feature: Feature) -> bool {
        self.policy.profile.has(feature)
    }

    #[inline]
    pub fn limit(&self, limit: Limit) -> usize {
        self.policy.limits[limit]
    }

    #[inline]
    pub fn value(&self, id: ValueId) -> Value {
        self.values[id]
    }

    #[inline]
    pub fn weight(&self, id: ValueId) -> Weight {
        self.weights[id]
    }

    pub fn value_count(&self) -> usize {
        self.values.len()
    }

    pub(crate) fn value_ids(&self) -> impl Iterator<Item = ValueId> {
        self.values.indices()
    }

    pub fn intern(&mut self, value: Value) -> ValueId {
        if let Some(known) = self.value_ids.find_or_add(&self.values.raw, &value) {
            return ValueId::new(known);
        }
        let scope = match value {
            Value::Function(scope, _) => Some(scope),
            Value::Class(body) => Some(self.scope_id(body)),
            _ => None,
        };
        scope.into_iter().for_each(|scope| self.defined[scope].push(self.values.next_idx()));
        let weight = self.weigh(value);
        let is_ignored = self.is_beside_the_focus(value, weight);
        self.note(|journal| journal.add_value(is_ignored));
        self.weights.push(weight);
        self.values.push(value)
    }

    /// The object that an instruction makes or, without one, any instance of the class.
    pub fn instance(&mut self, class: ValueId, made_at: Option<At>) -> ValueId {
        self.intern(Value::Instance { class, origin: made_at.map_or(Origin::Any, Origin::Made) })
    }

    /// Where an object was made, if it stands for no others.
    pub fn origin(&self, value: ValueId) -> Option<At> {
        if let Value::Instance { origin: Origin::Made(at), .. } = self.value(value) { Some(at) } else { None }
    }

    /// The functions or classes that a scope has defined so far.
    pub fn defined_by(&self, scope: ScopeId) -> &[ValueId] {
        &self.defined[scope]
    }

    /// The class of an instance or a constant.
    pub fn class_of(&self, value: ValueId) -> Option<ValueId> {
        match self.value(value) {
            Value::Instance { class, .. } => Some(class),
            Value::Namespace(_) => Some(self.types.class(Builtin::Dict)),
            Value::Str(_) | Value::Text(_) => Some(self.types.class(Builtin::Str)),
            Value::Int(_) | Value::FromEnd(_) => Some(self.types.class(Builtin::Int)),
            _ => None,
        }
    }

    /// Whether a value is a class that the library models.
    pub fn is_model_class(&self, class: ValueId) -> bool {
        matches!(self.value(class), Value::Class(body) if self.is_model_body(body))
    }

    /// The class that `type(name, bases, members)` makes is the project's, although its statement is in a model.
    #[inline]
    pub(crate) fn is_model_body(&self, body: FrameId) -> bool {
        self.is_model_frame(body) && !self.program.library.role(self.scope_id(body)).is_open
    }

    pub(crate) fn text(&self, symbol: Symbol) -> &'p str {
        self.program.text(symbol)
    }

    /// An eager solver calls this after each instruction, since it keeps no rule that could refer to them.
    pub fn forget_arguments(&mut self) {
        self.arguments.clear();
    }

    /// Writes to the journal, if the run is being recorded.
    #[inline]
    pub fn note(&mut self, entry: impl FnOnce(&mut Journal)) {
        if let Some(journal) = self.journal() {
            entry(journal);
        }
    }

    #[inline]
    pub fn journal(&mut self) -> Option<&mut Journal> {
        self.journal.as_deref_mut().filter(|journal| !journal.is_full())
    }

    /// The work under way, for [`Journal::enter_again`].
    pub fn cause(&mut self) -> CauseId {
        self.journal().map_or(CauseId::new(0), |journal| journal.cause())
    }

    #[inline]
    pub fn is_recording(&self) -> bool {
        self.journal.as_ref().is_some_and(|journal| !journal.is_full())
    }

    /// Whether an instruction is one of the caller that the record is for.
    #[inline]
    pub(crate) fn is_in_focus(&self, at: At) -> bool {
        self.policy.focus.is_some_and(|focus| self.are_namesakes(focus.caller, self.scope_id(at.frame)))
    }

    /// Even once the record is full.
    pub(crate) fn note_operand(&mut self, at: At, value: ValueId) {
        self.journal.iter_mut().for_each(|journal| journal.note_operand(at, value));
    }

    /// A chain follows its callee, and the objects and keys that lead to it.
    fn is_beside_the_focus(&self, value: Value, weight: Weight) -> bool {
        self.policy.focus.and_then(|focus| focus.callee).is_some_and(|callee| match value {
            Value::Function(scope, _) => !self.are_namesakes(callee, scope),
            _ => weight == Weight::Free && value != Value::Many,
        })
    }

    #[inline]
    fn are_namesakes(&self, one: ScopeId, other: ScopeId) -> bool {
        self.program.scope(one).qualified_name == self.program.scope(other).qualified_name
    }

    pub fn take_record(&mut self) -> Option<Box<Record>> {
        let record = self.journal.take()?.into_record();
        let things = self.value_ids().map(|value| self.thing(value)).collect();
        Some(Box::new(Record { things, frames: self.frames.scopes_and_sites(), ..record }))
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) {
        self.steps += steps as u64;
    }

    #[inline]
    pub fn steps(&self) -> u64 {
        self.steps
    }

    #[inline]
    pub fn is_out_of_steps(&self) -> bool {
        self.steps > self.policy.max_steps
    }
}
