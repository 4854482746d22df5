//! Which calls of a function are analysed apart.
//!
//! A method is analysed for each receiver, and a *relay*, which hands its arguments on, for each call. A function has an
//! allowance of such contexts, which is larger the smaller it is. After those, a small relay is analysed for each call
//! in the text and a method for each class of receiver. All other calls share one frame.

use callscope_ir::{Op, Receiver, TypeExpression};
use callscope_semantics::{Alternative, At, FrameId, Program, ScopeId, ValueId, provenance};
use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};

use super::relays::is_relay;
use super::solver::Fusion;

/// How many calls and allocations in a row a context remembers.
const MAX_DEPTH: u32 = 4;
/// The allowance of a function, in instructions over all its contexts. Merging the contexts of a wrapper or of an
/// `__init__` mixes everything that passes through them, so those get more.
const ALLOWANCE: usize = 60;
const WIDE_ALLOWANCE: usize = 240;
const MAX_RECEIVER_CLASSES: usize = 8;
const MAX_MERGED_SITES: usize = 32;
/// Each context of a class factory makes a class of its own, with its own methods and instances.
const MAX_CLASS_FACTORY_CONTEXTS: usize = 3;
/// In instructions.
const SMALL_RELAY: usize = 24;
const SMALL_DECORATOR: usize = 120;
/// All contexts together may have this many instructions, and a quarter as many again as the program has.
const BASE_BUDGET: usize = 80_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Context {
    function: ScopeId,
    parent: FrameId,
    receiver: Option<ValueId>,
    call: Option<At>,
}

#[derive(Clone, Copy)]
struct Plan {
    is_relay: bool,
    is_small_relay: bool,
    /// How many more contexts it may have for single calls, objects and closures.
    exact: usize,
    /// And how many more for classes of receiver.
    by_class: usize,
    /// And for calls in the text, once its closures have been merged.
    merged_by_site: usize,
}

type Allowance = fn(&mut Plan) -> Option<&mut usize>;

pub struct Contexts {
    plans: IndexVec<ScopeId, Option<Plan>>,
    frames: FxHashMap<Context, FrameId>,
    /// For a frame with a context: how many frames led to it, and the last of them.
    ancestry: FxHashMap<FrameId, (u32, FrameId)>,
    /// The frames that were made for one use of a decorator.
    decorations: FxHashSet<FrameId>,
    budget: usize,
}

impl Contexts {
    pub fn new(program: &Program) -> Self {
        let plans = IndexVec::from_vec(vec![None; program.scope_count()]);
        let budget = BASE_BUDGET + program.instruction_count() / 4;
        Self {
            plans,
            frames: FxHashMap::default(),
            ancestry: FxHashMap::default(),
            decorations: FxHashSet::default(),
            budget,
        }
    }

    pub fn note(&self) -> Option<String> {
        (self.budget == 0).then(|| {
            "The budget of contexts ran out, so functions reached later were analysed once for all callers.".into()
        })
    }

    fn depth(&self, frame: FrameId) -> u32 {
        self.ancestry.get(&frame).map_or(0, |&(depth, _)| depth)
    }
}

impl Plan {
    fn new(program: &Program, function: ScopeId) -> Self {
        let scope = program.scope(function);
        let (signature, size) = (&scope.signature, scope.instructions.len().max(6));
        let is_initializer = program.module_of(function).symbol(scope.name) == program.initializer_name();
        let is_relay = !is_initializer && !returns_scalar(program, function) && is_relay(scope);
        if scope.instructions.iter().any(|instruction| matches!(instruction.op, Op::Class { .. })) {
            return Self {
                is_relay,
                is_small_relay: false,
                exact: MAX_CLASS_FACTORY_CONTEXTS,
                by_class: MAX_RECEIVER_CLASSES,
                merged_by_site: MAX_MERGED_SITES,
            };
        }
        let makes_closure = scope.variables.iter().any(|variable| variable.is_captured);
        let is_closure = program.parent(function).is_some_and(|parent| program.scope(parent).kind.is_callable());
        let is_wrapper = is_relay && (makes_closure || signature.count() > signature.named());
        let may_be_decorator = signature.receiver == Receiver::None && (makes_closure || is_closure);
        Self {
            is_relay,
            is_small_relay: is_relay && size <= if may_be_decorator { SMALL_DECORATOR } else { SMALL_RELAY },
            exact: (if is_wrapper || is_initializer { WIDE_ALLOWANCE } else { ALLOWANCE } / size).max(2),
            by_class: MAX_RECEIVER_CLASSES,
            merged_by_site: MAX_MERGED_SITES,
        }
    }
}

/// A function that declares a string or a number as its result hands nothing on.
fn returns_scalar(program: &Program, function: ScopeId) -> bool {
    let declared =
        program.scope(function).declarations.returns.as_ref().filter(|&returns| *returns != TypeExpression::None);
    let is_scalar =
        |result: &Alternative| matches!(result, Alternative::Instance(class, _) if program.is_scalar_model(*class));
    declared.is_some_and(|returns| program.resolve_type(function, returns).0.iter().all(is_scalar))
}

impl Fusion<'_> {
    pub(super) fn select_context(
        &mut self,
        function: ScopeId,
        parent: FrameId,
        receiver: Option<ValueId>,
        call: Option<At>,
    ) -> FrameId {
        if !self.ideas.context {
            return self.world.frame_in_context(function, parent, 0);
        }
        let program = self.world.program;
        let plan = *self.contexts.plans[function].get_or_insert_with(|| Plan::new(program, function));
        let site = call.filter(|_| plan.is_relay).map(|call| self.world.project_site(call));
        // A recursive call stays in the context that it started in.
        if let Some(site) = site.filter(|site| receiver.is_none() && self.world.scope_id(site.frame) == function)
            && self.world.enclosing_frames(site.frame).nth(1) == Some(parent)
        {
            return site.frame;
        }
        let exact = Context { function, parent, receiver, call: site.map(|site| self.shortened(site, Some(function))) };
        if let Some(frame) = self.frame_for(exact, |plan| Some(&mut plan.exact)) {
            return frame;
        }

        let written = site.filter(|_| plan.is_small_relay).and_then(|site| {
            let op = &self.world.scope(site.frame).instructions.get(site.instruction as usize)?.op;
            op.is_call().then(|| (self.without_context(site), matches!(op, Op::Decorate { .. })))
        });
        // A decorator's closure keeps its own environment: it was made for this one use.
        if let Some((site, true)) = written
            && let Some(frame) =
                self.frame_for(Context { function, parent, receiver: None, call: Some(site) }, |_| None)
        {
            return frame;
        }
        // So does the wrapper that it returned, which would otherwise call all that the decorator wraps.
        if self.contexts.decorations.contains(&parent)
            && let Some(frame) = self.frame_for(Context { function, parent, receiver: None, call: None }, |_| None)
        {
            return frame;
        }
        let merged = self.merge_environment(parent).filter(|&merged| merged != parent);
        let parent = merged.unwrap_or(parent);
        let class = receiver.map(|receiver| self.world.class_of(receiver).unwrap_or(receiver));
        let by_site = written.map(|(site, _)| Context { function, parent, receiver: None, call: Some(site) });
        let by_class = class.map(|_| Context { function, parent, receiver: class, call: None });
        // Each context of a merged closure sees the variables of all the closures.
        let allowance: Allowance = if merged.is_some() { |plan| Some(&mut plan.merged_by_site) } else { |_| None };
        (by_site.and_then(|context| self.frame_for(context, allowance)))
            .or_else(|| self.frame_for(by_class?, |plan| Some(&mut plan.by_class)))
            .unwrap_or_else(|| self.world.frame_in_context(function, parent, 0))
    }

    /// The frame for a context, if it exists or the function's allowance and the budget have room for it.
    fn frame_for(&mut self, context: Context, allowance: Allowance) -> Option<FrameId> {
        if let Some(&known) = self.contexts.frames.get(&context) {
            return Some(known);
        }
        self.contexts.budget.checked_sub(1)?;
        if let Some(left) = self.contexts.plans[context.function].as_mut().and_then(allowance) {
            *left = left.checked_sub(1)?;
        }
        let is_plain = context.receiver.is_none() && context.call.is_none();
        // Every function is analysed once anyway.
        if self.world.is_reached(context.function) {
            let size = self.world.program.scope(context.function).instructions.len();
            self.contexts.budget = self.contexts.budget.saturating_sub(size + 1);
        }
        let number = if is_plain { 0 } else { self.contexts.frames.len() as u32 + 1 };
        let frame = self.world.frame_in_context(context.function, context.parent, number);
        self.contexts.frames.insert(context, frame);
        if !is_plain {
            let Context { receiver, call, .. } = context;
            let described = provenance::Context { receiver, call, parameters: Vec::new() };
            self.world.note(|journal| journal.open_context((frame, 0), described));
        }
        let instruction =
            context.call.and_then(|at| self.world.scope(at.frame).instructions.get(at.instruction as usize));
        if instruction.is_some_and(|instruction| matches!(instruction.op, Op::Decorate { .. })) {
            self.contexts.decorations.insert(frame);
        }
        let made_at = context.receiver.and_then(|receiver| self.world.origin(receiver));
        if let Some(cause) = context.call.or(made_at).map(|at| self.world.project_site(at).frame).filter(|_| !is_plain)
        {
            self.contexts.ancestry.insert(frame, (self.contexts.depth(cause) + 1, cause));
        }
        Some(frame)
    }

    fn without_context(&mut self, at: At) -> At {
        At { frame: self.world.frame_of(self.world.scope_id(at.frame)), ..at }
    }

    /// An instruction without its own context, if that is too long or has been through `function` already.
    fn shortened(&mut self, at: At, function: Option<ScopeId>) -> At {
        let mut causes = std::iter::successors(Some(at.frame), |frame| Some(self.contexts.ancestry.get(frame)?.1));
        let is_too_long = self.contexts.depth(at.frame) >= MAX_DEPTH;
        if is_too_long || causes.any(|frame| Some(self.world.scope_id(frame)) == function) {
            self.without_context(at)
        } else {
            at
        }
    }

    /// What tells a new object from the others made by the same instruction.
    pub(super) fn origin_for(&mut self, at: At) -> At {
        // A frame's own `*args` must stay its own.
        if at == At::entry(at.frame) || self.world.is_model_frame(at.frame) { at } else { self.shortened(at, None) }
    }
}
