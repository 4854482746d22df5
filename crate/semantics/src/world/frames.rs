//! Frames: scopes, told apart as far as every algorithm tells them apart.
//!
//! A scope of the project has one frame. A model has one for each call site in the project, so that `sorted` here and
//! `sorted` there do not mix their lists. An algorithm with calling contexts keeps those on top of frames,
//! or asks for a frame in each.

use callscope_ir::{LocalScope, Scope, Symbol};
use index_vec::{IndexVec, define_index_type};

use super::World;
use crate::value::PathId;
use crate::{Component, Numbering, Program, ScopeId};

define_index_type! {
    pub struct FrameId = u32;
}

/// One instruction of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct At {
    pub frame: FrameId,
    pub instruction: u32,
}

impl At {
    /// Stands for the frame itself, as the origin of its generator or of its `*args`.
    pub fn entry(frame: FrameId) -> Self {
        Self { frame, instruction: u32::MAX }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Frame {
    scope: ScopeId,
    /// The frame of the scope around it.
    parent: Option<FrameId>,
    /// For a model: the call in the project that it runs for.
    site: Option<At>,
    /// Zero, or a solver's number for a calling context. For a model that runs later: one more than the path of its name.
    context: u32,
}

pub(super) struct Frames {
    all: IndexVec<FrameId, Frame>,
    only: IndexVec<ScopeId, Option<FrameId>>,
    others: Numbering,
}

impl Frames {
    pub fn new(program: &Program) -> Self {
        let only = IndexVec::from_vec(vec![None; program.scope_count()]);
        Self { all: IndexVec::new(), only, others: Numbering::default() }
    }

    pub fn scopes_and_sites(&self) -> IndexVec<FrameId, (ScopeId, Option<At>)> {
        self.all.iter().map(|frame| (frame.scope, frame.site)).collect()
    }
}

impl<'p> World<'p> {
    /// The frame of a scope that has only one.
    pub fn frame_of(&mut self, scope: ScopeId) -> FrameId {
        if let Some(frame) = self.frames.only[scope] {
            return frame;
        }
        let parent = self.program.parent(scope).map(|parent| self.frame_of(parent));
        let frame = self.frames.all.push(Frame { scope, parent, site: None, context: 0 });
        self.frames.only[scope] = Some(frame);
        frame
    }

    /// The frame in which a function, defined in `parent`, runs for a call.
    pub fn frame_for_call(&mut self, scope: ScopeId, parent: FrameId, at: At) -> FrameId {
        if !self.program.is_model(scope) {
            return self.frame_of(scope);
        }
        let context = match self.later_via(at.frame) {
            None if self.program.library.role(scope).is_later => Some(self.taker(scope)),
            via => via,
        };
        let (site, context) = (Some(self.project_site(at)), context.map_or(0, |via| via.raw() + 1));
        self.intern_frame(Frame { scope, parent: Some(parent), site, context })
    }

    /// If what a frame calls is handed over: the name of what takes it.
    #[inline]
    pub(crate) fn later_via(&self, frame: FrameId) -> Option<PathId> {
        let Frame { site, context, .. } = self.frames.all[frame];
        site.and(context.checked_sub(1)).map(PathId::from_raw)
    }

    /// A frame for a scope of the project, apart from those with another parent or context.
    pub fn frame_in_context(&mut self, scope: ScopeId, parent: FrameId, context: u32) -> FrameId {
        let only = self.frame_of(scope);
        let frame = Frame { scope, parent: Some(parent), site: None, context };
        if frame == self.frames.all[only] { only } else { self.intern_frame(frame) }
    }

    fn intern_frame(&mut self, frame: Frame) -> FrameId {
        let known = self.frames.others.find_or_add(&self.frames.all.raw, &frame);
        known.map_or_else(|| self.frames.all.push(frame), FrameId::new)
    }

    #[inline]
    pub fn scope_id(&self, frame: FrameId) -> ScopeId {
        self.frames.all[frame].scope
    }

    #[inline]
    pub fn scope(&self, frame: FrameId) -> &'p Scope {
        self.program.scope(self.scope_id(frame))
    }

    /// Whether a frame is one of several for its scope.
    pub(crate) fn has_context(&self, frame: FrameId) -> bool {
        self.frames.all[frame].context != 0 && !self.is_model_frame(frame)
    }

    #[inline]
    pub fn is_model_frame(&self, frame: FrameId) -> bool {
        self.program.is_model(self.scope_id(frame))
    }

    /// The instruction of the project that is responsible for this one.
    #[inline]
    pub fn project_site(&self, at: At) -> At {
        self.frames.all[at.frame].site.unwrap_or(at)
    }

    /// Numbers the instructions of the program, whatever their contexts, and after them the entries of its scopes.
    pub(crate) fn site_number(&self, at: At) -> u32 {
        let scope = self.scope_id(at.frame);
        if at == At::entry(at.frame) {
            return (self.program.instruction_count() + scope.index()) as u32;
        }
        self.program.instruction_number(scope, at.instruction) as u32
    }

    /// The related code that an instruction works for.
    pub fn component_at(&self, at: At) -> Component {
        self.program.component(self.scope_id(self.project_site(at).frame))
    }

    pub(crate) fn methods_near(&self, at: At, name: Symbol) -> &'p [ScopeId] {
        self.program.methods_named(self.scope_id(self.project_site(at).frame), name)
    }

    /// A frame and those around it, innermost first.
    pub fn enclosing_frames(&self, frame: FrameId) -> impl Iterator<Item = FrameId> {
        std::iter::successors(Some(frame), |&frame| self.frames.all[frame].parent)
    }

    pub fn enclosing_frame(&self, frame: FrameId, owner: LocalScope) -> FrameId {
        let owner = self.program.scope_beside(self.scope_id(frame), owner);
        self.enclosing_frames(frame).find(|&outer| self.scope_id(outer) == owner).unwrap_or(frame)
    }
}
