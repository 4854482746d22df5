//! Frames: scopes, told apart as far as every algorithm tells them apart.
//!
//! A scope of the project has one frame. A model has one for each call site in the project, so that `sorted` here and
//! `sorted` there do not mix their lists. An algorithm with calling contexts keeps those on top of frames.

use callscope_ir::{LocalScope, Scope};
use index_vec::{IndexVec, define_index_type};
use rustc_hash::FxHashMap;

use super::World;
use crate::{Program, ScopeId};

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
    pub(crate) fn entry(frame: FrameId) -> Self {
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
}

pub(super) struct Frames {
    all: IndexVec<FrameId, Frame>,
    only: IndexVec<ScopeId, Option<FrameId>>,
    of_models: FxHashMap<Frame, FrameId>,
}

impl Frames {
    pub fn new(program: &Program) -> Self {
        let only = IndexVec::from_vec(vec![None; program.scope_count()]);
        Self { all: IndexVec::new(), only, of_models: FxHashMap::default() }
    }
}

impl<'p> World<'p> {
    /// The frame of a scope that has only one.
    pub fn frame_of(&mut self, scope: ScopeId) -> FrameId {
        if let Some(frame) = self.frames.only[scope] {
            return frame;
        }
        let parent = self.program.parent(scope).map(|parent| self.frame_of(parent));
        let frame = self.frames.all.push(Frame { scope, parent, site: None });
        self.frames.only[scope] = Some(frame);
        frame
    }

    /// The frame in which a function, defined in `parent`, runs for a call.
    pub(crate) fn frame_for_call(&mut self, scope: ScopeId, parent: FrameId, at: At) -> FrameId {
        if !self.program.is_model(scope) {
            return self.frame_of(scope);
        }
        let frame = Frame { scope, parent: Some(parent), site: Some(self.project_site(at)) };
        *self.frames.of_models.entry(frame).or_insert_with(|| self.frames.all.push(frame))
    }

    pub fn scope_id(&self, frame: FrameId) -> ScopeId {
        self.frames.all[frame].scope
    }

    pub fn scope(&self, frame: FrameId) -> &'p Scope {
        self.program.scope(self.scope_id(frame))
    }

    pub fn is_model_frame(&self, frame: FrameId) -> bool {
        self.program.is_model(self.scope_id(frame))
    }

    /// The instruction of the project that is responsible for this one.
    pub(crate) fn project_site(&self, at: At) -> At {
        self.frames.all[at.frame].site.unwrap_or(at)
    }

    /// A frame and those around it, innermost first.
    pub(crate) fn enclosing_frames(&self, frame: FrameId) -> impl Iterator<Item = FrameId> {
        std::iter::successors(Some(frame), |&frame| self.frames.all[frame].parent)
    }

    pub(crate) fn enclosing_frame(&self, frame: FrameId, owner: LocalScope) -> FrameId {
        let owner = self.program.scope_beside(self.scope_id(frame), owner);
        self.enclosing_frames(frame).find(|&outer| self.scope_id(outer) == owner).unwrap_or(frame)
    }
}
