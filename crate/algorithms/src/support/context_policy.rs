//! Which calls of a function are analysed apart.
//!
//! A [`ContextPolicy`] names the contexts that it would like for a call, finest first. The call gets the first for which
//! its function has room. Room is handed out between rounds, to all the calls that have asked or to none.

use callscope_ir::Variable;
use callscope_semantics::{At, FrameId, Quota, ScopeId, ValueId, Verdict, World, provenance};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

/// All that is known of a call or, as a context, as much of it as tells calls apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Context {
    pub function: ScopeId,
    /// The frame whose variables the function closes over.
    pub parent: FrameId,
    pub receiver: Option<ValueId>,
    pub call: Option<At>,
    /// The string that the function is given as a key, or as the name of an attribute.
    pub name: Option<ValueId>,
}

impl Context {
    fn is_plain(self) -> bool {
        self.receiver.is_none() && self.call.is_none() && self.name.is_none()
    }
}

pub enum Candidate {
    /// The function may have `room` contexts of this kind, which the policy numbers.
    Limited { context: Context, kind: u8, room: usize },
    /// The text bounds the number of these.
    Free(Context),
    /// The call stays in a frame that exists.
    Same(FrameId),
}

pub trait ContextPolicy {
    /// The last must not be limited.
    fn candidates(&mut self, world: &mut World, call: Context) -> SmallVec<[Candidate; 4]>;

    /// The parameter by whose string the calls of a function are told apart.
    fn key_parameter(&mut self, _world: &World, _function: ScopeId) -> Option<Variable> {
        None
    }

    /// A context has got its frame.
    fn opened(&mut self, _world: &World, _context: Context, _frame: FrameId) {}

    /// What tells a new object from the others that the same instruction makes.
    fn origin(&mut self, _world: &mut World, at: At) -> At {
        at
    }
}

/// One frame for each function.
pub struct Insensitive;

impl ContextPolicy for Insensitive {
    fn candidates(&mut self, _: &mut World, call: Context) -> SmallVec<[Candidate; 4]> {
        smallvec![Candidate::Free(Context { receiver: None, call: None, ..call })]
    }
}

pub struct Contexts {
    pub policy: Box<dyn ContextPolicy>,
    frames: FxHashMap<Context, FrameId>,
    named: FxHashSet<FrameId>,
    /// What each function has contexts for, in the place of a receiver.
    receivers: FxHashSet<(ScopeId, ValueId)>,
    room: Quota<(ScopeId, u8), Context>,
}

impl Contexts {
    pub fn new(policy: Box<dyn ContextPolicy>) -> Self {
        let (frames, named, receivers, room) = Default::default();
        Self { policy, frames, named, receivers, room }
    }

    /// None if the call is to ask again in the next round.
    pub fn select(&mut self, world: &mut World, call: Context) -> Option<FrameId> {
        for candidate in &self.policy.candidates(world, call) {
            let context = match *candidate {
                Candidate::Same(frame) => return Some(frame),
                Candidate::Free(context) => context,
                Candidate::Limited { room: 0, .. } => continue,
                Candidate::Limited { context, kind, room } => match self.room.ask((call.function, kind), context, room)
                {
                    Verdict::Granted => context,
                    Verdict::Pending => return None,
                    Verdict::Refused => continue,
                },
            };
            return Some(self.frame(world, context));
        }
        unreachable!("the last candidate needs no room")
    }

    pub fn is_for_one_name(&self, frame: FrameId) -> bool {
        self.named.contains(&frame)
    }

    #[inline]
    pub fn has_any_for(&self, function: ScopeId, receiver: ValueId) -> bool {
        self.receivers.contains(&(function, receiver))
    }

    pub fn end_round(&mut self) {
        self.room.decide();
    }

    fn frame(&mut self, world: &mut World, context: Context) -> FrameId {
        if context.is_plain() {
            return world.frame_in_context(context.function, context.parent, 0);
        }
        let number = self.frames.len() as u32 + 1;
        *self.frames.entry(context).or_insert_with(|| {
            let frame = world.frame_in_context(context.function, context.parent, number);
            let Context { receiver, call, .. } = context;
            let described = provenance::Context { receiver, call, ..provenance::Context::default() };
            world.note(|journal| journal.open_context((frame, 0), described));
            self.named.extend(context.name.map(|_| frame));
            self.receivers.extend(receiver.map(|receiver| (context.function, receiver)));
            self.policy.opened(world, context, frame);
            frame
        })
    }
}
