//! What a recorded run shows, and the reasons that only this solver has for a flow.

use std::rc::Rc;

use callscope_ir::Variable;
use callscope_semantics::provenance::{HolderId, Journal, Move};
use callscope_semantics::{At, FrameId, Place, Var, World};

use super::body::Versions;
use super::solver::Fusion;
use crate::{Content, Panel, Presentation, Shape};

pub const PRESENTATION: Presentation = Presentation {
    panels: &[Panel {
        title: "Contexts",
        hint: "A function appears once for each receiver or call that it is analysed apart for. x@3 is x as assigned \
               in line 3, and Box@3 the Box made there.",
        shape: Shape::Table,
        content: Content::ValuesByContext,
    }],
    rule: |step| match step {
        Move::Function | Move::Class | Move::New => "new",
        Move::Import => "import",
        Move::Load | Move::Search | Move::Iterate => "load",
        Move::Store => "store",
        Move::Call => "call",
        Move::Return => "return",
        Move::Entry => "entry point",
        Move::Annotation => "annotation",
        Move::Name => "guess by name",
        Move::Summary => "summary",
        _ => "version",
    },
};

pub fn by_summary(journal: &mut Journal) {
    journal.enter_because(None, Move::Summary, "One summary stands for several objects, so {} is shared among them.");
}

pub fn by_shortcut(result: Var) -> impl FnOnce(&mut Journal) {
    let text = "The callee returns its parameter, so {} is passed in and comes back to this call alone.";
    move |journal| journal.enter_because(journal.kept_at(result), Move::Return, text)
}

pub fn by_overwrite(at: At) -> impl FnOnce(&mut Journal) {
    let text = "An earlier call surely stores {} in this field, in place of what it held.";
    move |journal| journal.enter_because(Some(at), Move::Load, text)
}

pub fn by_annotation(node: Var) -> impl FnOnce(&mut Journal) {
    let text = "No such object is known to flow here, so the declared type is believed: {}.";
    move |journal| journal.enter_because(journal.kept_at(node), Move::Annotation, text)
}

pub fn by_name(at: At) -> impl FnOnce(&mut Journal) {
    let text = "The receiver comes from outside, and few classes have this method, so it is taken to be {}.";
    move |journal| journal.enter_because(Some(at), Move::Name, text)
}

pub fn by_dispatch(at: At) -> impl FnOnce(&mut Journal) {
    let text = "The name is not known, and no code names this method, so it is taken to be {}.";
    move |journal| journal.enter_because(Some(at), Move::Name, text)
}

/// An assignment makes no node of its own here, so the journal is told under which name each node is read.
impl Fusion<'_> {
    pub(super) fn name_ports(&mut self, frame: FrameId, returned: Var, first_parameter: Var) {
        let count = self.graph.world.scope(frame).signature.count();
        self.graph.world.note(|journal| {
            journal.name(returned, Place::Return(frame));
            (0..count).for_each(|index| journal.name(first_parameter + index, Place::Variable(frame, index.into())));
        });
    }

    /// A parameter needs none: its port has its name.
    #[inline]
    pub(super) fn note_alias(&mut self, place: Option<Place>, node: Var) {
        let Some(journal) = self.graph.world.journal().filter(|_| self.at.is_some()) else { return };
        let alias = journal.alias(place, node, self.graph.nodes.values(node));
        if let Some((Place::Variable(_, variable), walk)) = place.zip(self.walk.as_mut()) {
            Rc::make_mut(walk.here.aliases.get_or_insert_default()).insert(variable, (node, alias));
        }
    }

    #[inline]
    pub(super) fn note_read(&mut self, place: Place, node: Var) {
        let Some(journal) = self.graph.world.journal() else { return };
        let alias = match (place, &self.walk) {
            (Place::Variable(frame, variable), Some(walk))
                if walk.frame == frame && walk.here.variables[variable.index()] == Some(node) =>
            {
                walk.here.alias(variable)
            }
            _ => journal.latest_alias(Some(place), node),
        };
        journal.read_as(alias, node);
    }

    /// A variable's version at the end of some path is about to flow into a φ-node.
    #[inline]
    pub(super) fn note_version(world: &mut World, path: &Versions, variable: Variable) {
        if let Some((journal, version)) = world.journal().zip(path.variables[variable.index()]) {
            journal.read_as(path.alias(variable), version);
        }
    }

    pub(super) fn note_current(&mut self, variable: Variable) {
        self.walk.iter().for_each(|walk| Self::note_version(&mut self.graph.world, &walk.here, variable));
    }

    pub(super) fn note_just_stored(&mut self, stored: Var) {
        self.graph.world.note(|journal| journal.read_as(journal.latest_alias(None, stored), stored));
    }
}

impl Versions {
    fn alias(&self, variable: Variable) -> Option<HolderId> {
        let &(node, alias) = self.aliases.as_ref()?.get(&variable)?;
        (self.variables[variable.index()] == Some(node)).then_some(alias)
    }
}
