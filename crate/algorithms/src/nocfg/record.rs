//! What a recorded run shows, and how the journal follows types through the cells.

use callscope_ir::Variable;
use callscope_semantics::provenance::{Event, HolderId, Move, Slot};
use callscope_semantics::{Place, Var};

use super::transfer::TypeInference;
use crate::support::contexts::ContextId;
use crate::support::set_table::Set;
use crate::{Content, Panel, Presentation, Shape};

pub const PRESENTATION: Presentation = Presentation {
    panels: &[
        Panel {
            title: "Flattened program",
            hint: "Branches and loops are gone. The token goes round each body until nothing changes.",
            shape: Shape::Code,
            content: Content::Instructions,
        },
        Panel {
            title: "Worklist",
            hint: "Functions, each in one entry state. The first has the token.",
            shape: Shape::List,
            content: Content::Queue,
        },
        Panel {
            title: "Type table",
            hint: "The types of each variable, apart for each entry state. A row only grows.",
            shape: Shape::Table,
            content: Content::ValuesByContext,
        },
    ],
    rule: |step| match step {
        Move::Call | Move::New => "invocation node",
        Move::Return => "return node",
        Move::Entry => "entry node",
        _ => "assignment node",
    },
};

impl TypeInference<'_> {
    fn running(&self) -> Option<ContextId> {
        self.current.map(|(context, _)| context)
    }

    #[inline]
    pub(super) fn note_read(&mut self, place: Place, to: Var, types: Set) {
        if self.world.is_recording() {
            let cell = Slot::Cell(self.cell(self.running(), place).raw());
            self.world.note(|journal| journal.load(cell, to, self.scratch.table.values(types)));
        }
    }

    #[inline]
    pub(super) fn note_write(&mut self, place: Place, from: Var, types: Set) {
        let running = self.running();
        let Some(journal) = self.world.journal() else { return };
        let is_own = |context: &ContextId| match place {
            Place::Temp(frame, _) | Place::Variable(frame, _) | Place::Member(frame, _) | Place::Return(frame) => {
                frame == self.states[*context].frame
            }
            _ => false,
        };
        let holder = journal.holder(Some(place), running.filter(is_own).map_or(0, ContextId::number), None);
        journal.store(from, holder, self.scratch.table.values(types));
        self.note_cells(running, place, holder, types);
    }

    #[inline]
    pub(super) fn note_arguments(&mut self, callee: ContextId, arguments: &[(Variable, Var)]) {
        if self.world.is_recording() {
            let frame = self.states[callee].frame;
            for (parameter, holder, types) in
                self.scratch.note_arguments(&mut self.world, (frame, callee.number()), arguments)
            {
                self.note_cells(Some(callee), Place::Variable(frame, parameter), holder, types);
            }
        }
    }

    /// A variable is read from its context's cell, and by closures from one that all contexts share.
    #[cold]
    fn note_cells(&mut self, context: Option<ContextId>, place: Place, holder: HolderId, types: Set) {
        let shared = matches!(place, Place::Variable(..)).then(|| self.data.cell(&self.world, place));
        for cell in shared.into_iter().chain([self.cell(context, place)]) {
            self.world.note(|journal| journal.publish(holder, cell.raw(), self.scratch.table.values(types), false));
        }
    }

    #[inline]
    pub(super) fn note_worklist(&mut self) {
        if let Some(journal) = self.world.journal() {
            let waiting = self.worklist.contexts();
            if journal.has_events() {
                journal.event(Event::Queue(waiting.map(|id| (self.states[id].frame, id.number())).collect()));
            }
            journal.leave();
        }
    }
}
