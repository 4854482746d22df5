//! Fusion's policy: contexts where they pay.
//!
//! A method is analysed for each receiver, and a *relay*, which hands its arguments on, for each call. A function has
//! room for more such contexts the smaller it is. After those, a small relay is analysed for each call in the text and a
//! method for each class of receiver. All other calls share one frame. A registry or an attribute hook that is given a
//! constant string is analysed for that string first.

use callscope_ir::{Op, Receiver, TypeExpression, Variable};
use callscope_semantics::{Alternative, At, FrameId, Limit, Program, ScopeId, World};
use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::relays::{is_relay, key_parameter};
use crate::fusion::heap::merged_environment;
use crate::support::context_policy::{Candidate, Context, ContextPolicy};

/// In instructions. The steps are few and wide, so that an edit seldom moves a function over one.
const TINY: usize = 8;
const SMALL: usize = 24;
const SMALL_LOOKUP: usize = 64;
const SMALL_DECORATOR: usize = 120;

/// How many times as much room a function has for pairs of a name and a receiver.
const PAIRS_WITH_NAMES: usize = 64;

/// The kinds of context for which a function has room.
const EXACT: u8 = 0;
const BY_SITE: u8 = 1;
const BY_CLASS: u8 = 2;
const BY_NAME: u8 = 3;

/// What the text of a function says of its contexts.
#[derive(Clone, Copy)]
struct Plan {
    is_relay: bool,
    is_small_relay: bool,
    key: Option<Variable>,
    /// How many it may have for single calls, objects and closures.
    exact: usize,
    /// And how many for classes of receiver.
    by_class: usize,
}

#[derive(Default)]
pub struct Selective {
    plans: IndexVec<ScopeId, Option<Plan>>,
    /// For a frame with a context: how many frames led to it, and the last of them.
    ancestry: FxHashMap<FrameId, (usize, FrameId)>,
    /// The frames that were made for one use of a decorator.
    decorations: FxHashSet<FrameId>,
}

impl Plan {
    #[cold]
    fn new(world: &World, function: ScopeId) -> Self {
        let (program, scope) = (world.program, world.program.scope(function));
        let (signature, size, room) = (&scope.signature, scope.instructions.len(), world.limit(Limit::Contexts));
        let is_initializer = program.module_of(function).symbol(scope.name) == program.initializer_name();
        let is_relay = !is_initializer && !returns_scalar(program, function) && is_relay(scope);
        // Each context of a class factory makes a class of its own, with its own methods and instances.
        if scope.instructions.iter().any(|instruction| matches!(instruction.op, Op::Class { .. })) {
            return Self {
                is_relay,
                key: None,
                is_small_relay: false,
                exact: room / 2,
                by_class: room.saturating_mul(2),
            };
        }
        let makes_closure = scope.variables.iter().any(|variable| variable.is_captured);
        let is_closure = program.parent(function).is_some_and(|parent| program.scope(parent).kind.is_callable());
        let is_wrapper = is_relay && (makes_closure || signature.count() > signature.named());
        // Merging the contexts of a wrapper or of an `__init__` mixes everything that passes through them.
        let (exact, by_class) = match (size, is_wrapper || is_initializer) {
            (..=TINY, true) => (room.saturating_mul(2), room),
            (_, true) => (room, room),
            (..=SMALL, _) => (room / 2, room),
            _ if is_relay || makes_closure || gives_values(program, function) => (room / 8, room / 4),
            _ => (0, 0),
        };
        // The text bounds the classes, and one `__init__` for several would give each the fields of all.
        let by_class = if is_initializer { usize::MAX } else { by_class };
        let may_be_decorator = signature.receiver == Receiver::None && (makes_closure || is_closure);
        let is_small_relay = is_relay && size <= if may_be_decorator { SMALL_DECORATOR } else { SMALL };
        let key = match program.is_attribute_hook(function) {
            true => Some(Variable::new(1)),
            false => key_parameter(scope).filter(|_| size <= SMALL_LOOKUP && gives_values(program, function)),
        };
        Self { is_relay, is_small_relay, key, exact, by_class }
    }
}

/// A function that returns and stores nothing calls the same whether or not its callers are told apart.
fn gives_values(program: &Program, function: ScopeId) -> bool {
    program.scope(function).instructions.iter().any(|instruction| match instruction.op {
        Op::Return { value } | Op::Yield { value, .. } => !value.is_constant() && !returns_scalar(program, function),
        Op::SetAttribute { value, .. } | Op::SetItem { value, .. } => !value.is_constant(),
        _ => false,
    })
}

/// A function that declares a string or a number as its result hands nothing on.
fn returns_scalar(program: &Program, function: ScopeId) -> bool {
    let declared =
        program.scope(function).declarations.returns.as_ref().filter(|&returns| *returns != TypeExpression::None);
    let is_scalar =
        |result: &Alternative| matches!(result, Alternative::Instance(class, _) if program.is_scalar_model(*class));
    declared.is_some_and(|returns| program.resolve_type(function, returns).0.iter().all(is_scalar))
}

fn op_at<'p>(world: &World<'p>, at: At) -> Option<&'p Op> {
    Some(&world.scope(at.frame).instructions.get(at.instruction as usize)?.op)
}

fn without_context(world: &mut World, at: At) -> At {
    At { frame: world.frame_of(world.scope_id(at.frame)), ..at }
}

impl Selective {
    #[inline]
    fn plan(&mut self, world: &World, function: ScopeId) -> Plan {
        if let Some(&Some(known)) = self.plans.get(function) {
            return known;
        }
        self.plans.resize(world.program.scope_count(), None);
        *self.plans[function].insert(Plan::new(world, function))
    }

    /// The text bounds the names, and merging them would give each the values of all.
    fn candidates_by_name(&mut self, world: &mut World, call: Context) -> SmallVec<[Candidate; 4]> {
        let (named, room) =
            (Context { call: None, ..call }, world.limit(Limit::Contexts).saturating_mul(PAIRS_WITH_NAMES));
        if !world.program.is_attribute_hook(call.function) {
            let mut candidates = self.candidates(world, Context { name: None, ..call });
            candidates.insert(0, Candidate::Limited { context: named, kind: BY_NAME, room });
            return candidates;
        }
        let class = call.receiver.map(|receiver| world.class_of(receiver).unwrap_or(receiver));
        let [by_class, by_name] = [class, None].map(|receiver| Context { receiver, ..named });
        smallvec![Candidate::Limited { context: by_class, kind: BY_NAME, room }, Candidate::Free(by_name)]
    }

    fn depth(&self, frame: FrameId) -> usize {
        self.ancestry.get(&frame).map_or(0, |&(depth, _)| depth)
    }

    /// An instruction without its own context, if that is too long or has been through `function` already.
    fn shortened(&self, world: &mut World, at: At, function: Option<ScopeId>) -> At {
        let mut causes = std::iter::successors(Some(at.frame), |frame| Some(self.ancestry.get(frame)?.1));
        let is_too_long = self.depth(at.frame) >= world.limit(Limit::ContextDepth);
        let is_recursive = function.is_some_and(|function| causes.any(|frame| world.scope_id(frame) == function));
        if is_too_long || is_recursive { without_context(world, at) } else { at }
    }
}

impl ContextPolicy for Selective {
    fn candidates(&mut self, world: &mut World, call: Context) -> SmallVec<[Candidate; 4]> {
        let Context { function, parent, receiver, .. } = call;
        let plan = self.plan(world, function);
        if call.name.is_some() {
            return self.candidates_by_name(world, call);
        }
        let site = call.call.filter(|_| plan.is_relay).map(|at| world.project_site(at));
        // A recursive call stays in the context that it started in.
        if let Some(site) = site.filter(|site| receiver.is_none() && world.scope_id(site.frame) == function)
            && world.enclosing_frames(site.frame).nth(1) == Some(parent)
        {
            return smallvec![Candidate::Same(site.frame)];
        }
        let plain = Context { receiver: None, call: None, ..call };
        let merged = merged_environment(world, parent).filter(|&merged| merged != parent);
        let exact = Context { call: site.map(|site| self.shortened(world, site, Some(function))), ..call };
        if exact == plain && merged.is_none() {
            return smallvec![Candidate::Free(plain)];
        }
        let mut candidates = smallvec![Candidate::Limited { context: exact, kind: EXACT, room: plan.exact }];

        let written = site.filter(|&site| plan.is_small_relay && op_at(world, site).is_some_and(Op::is_call));
        let written = written.map(|site| without_context(world, site));
        let is_decoration = written.is_some_and(|site| matches!(op_at(world, site), Some(Op::Decorate { .. })));
        // A decorator's closure keeps its own environment, which was made for this one use. So does the wrapper that it
        // returned, which would otherwise call all that the decorator wraps.
        if is_decoration || self.decorations.contains(&parent) {
            candidates.push(Candidate::Free(Context { call: written.filter(|_| is_decoration), ..plain }));
            return candidates;
        }
        let (shared, room) = (Context { parent: merged.unwrap_or(parent), ..plain }, world.limit(Limit::Contexts));
        if written.is_some() {
            let context = Context { call: written, ..shared };
            // Each context of a merged closure sees the variables of all the closures.
            let limited = Candidate::Limited { context, kind: BY_SITE, room: room.saturating_mul(4) };
            candidates.push(if merged.is_some() { limited } else { Candidate::Free(context) });
        }
        if let Some(receiver) = receiver {
            let context = Context { receiver: Some(world.class_of(receiver).unwrap_or(receiver)), ..shared };
            candidates.push(Candidate::Limited { context, kind: BY_CLASS, room: plan.by_class });
        }
        candidates.push(Candidate::Free(shared));
        candidates
    }

    fn key_parameter(&mut self, world: &World, function: ScopeId) -> Option<Variable> {
        self.plan(world, function).key
    }

    fn opened(&mut self, world: &World, context: Context, frame: FrameId) {
        if context.call.is_some_and(|at| matches!(op_at(world, at), Some(Op::Decorate { .. }))) {
            self.decorations.insert(frame);
        }
        let made_at = context.receiver.and_then(|receiver| world.origin(receiver));
        if let Some(cause) = context.call.or(made_at).map(|at| world.project_site(at).frame) {
            self.ancestry.insert(frame, (self.depth(cause) + 1, cause));
        }
    }

    fn origin(&mut self, world: &mut World, at: At) -> At {
        // A frame's own `*args` must stay its own.
        if at == At::entry(at.frame) || world.is_model_frame(at.frame) { at } else { self.shortened(world, at, None) }
    }
}
