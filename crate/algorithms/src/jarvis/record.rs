//! What a recorded run shows, and how the journal follows types through the type graphs.

use std::rc::Rc;

use callscope_ir::Variable;
use callscope_semantics::provenance::{Event, HolderId, Move, Slot};
use callscope_semantics::{At, Place, Update, Var};

use super::Analysis;
use crate::support::set_table::Set;
use crate::support::store::Cell;
use crate::{Content, Panel, Presentation, Shape};

pub const PRESENTATION: Presentation = Presentation {
    panels: &[
        Panel {
            title: "Type graph",
            hint: "What the running function knows at this statement. An assignment replaces the old arrows.",
            shape: Shape::Graph,
            content: Content::State,
        },
        Panel {
            title: "Call stack",
            hint: "Each function waits for the one above it, and is analysed for one input graph.",
            shape: Shape::List,
            content: Content::Queue,
        },
    ],
    rule: |step| match step {
        Move::Import => "Import",
        Move::New => "New",
        Move::Load | Move::Search | Move::Iterate => "Load",
        Move::Store => "Store",
        Move::Call => "Call",
        Move::Return => "Return",
        Move::Entry => "entry point",
        Move::Start => "Initialize FTG",
        Move::Branch => "Update FTG",
        Move::End => "Compute Output FTG",
        _ => "Assign",
    },
};

impl Analysis<'_> {
    /// The assignments of one of the running function's variables that reach the next instruction.
    fn reaching(&self, variable: Variable) -> Vec<HolderId> {
        let versions = self.active.as_ref().and_then(|activation| activation.graph.versions.as_deref());
        let own = versions.into_iter().flatten().filter(|(other, _)| *other == variable);
        own.map(|&(_, holder)| holder).collect()
    }

    /// The holder of a place, which belongs to the running context if the place does.
    fn holder(&mut self, place: Place, is_versioned: bool) -> Option<HolderId> {
        let running = self.active.as_ref();
        let is_own = matches!(place, Place::Temp(..) | Place::Return(_)) || self.own_variable(place).is_some();
        let context = running.filter(|_| is_own).map_or(0, |activation| activation.context.number());
        let at = running.map(|activation| At { frame: activation.frame, instruction: activation.instruction });
        Some(self.world.journal()?.holder(Some(place), context, at.filter(|_| is_versioned)))
    }

    #[inline]
    pub(super) fn note_read(&mut self, place: Place, to: Var, types: Set) {
        if self.world.is_recording() {
            let slots = match (place, self.own_variable(place)) {
                (Place::Temp(..), _) => Vec::from_iter(self.holder(place, false).map(Slot::Holder)),
                (_, Some(variable)) => self.reaching(variable).into_iter().map(Slot::Holder).collect(),
                _ => vec![Slot::Cell(self.cell(place).raw())],
            };
            for slot in slots {
                self.world.note(|journal| journal.load(slot, to, self.scratch.table.values(types)));
            }
        }
    }

    #[inline]
    pub(super) fn note_write(&mut self, place: Place, from: Var, types: Set, update: Update) {
        if self.world.is_recording() {
            self.record_write(place, from, types, update == Update::Replace);
        }
    }

    #[cold]
    fn record_write(&mut self, place: Place, from: Var, types: Set, replaces: bool) {
        let Some(holder) = self.holder(place, replaces) else { return };
        let values = self.scratch.table.values(types).clone();
        self.world.note(|journal| journal.store(from, holder, &values));
        let variable = self.own_variable(place).filter(|_| replaces);
        let versions = self.active.as_mut().and_then(|activation| activation.graph.versions.as_mut());
        if let Some((variable, versions)) = variable.zip(versions.map(Rc::make_mut)) {
            versions.retain(|(other, _)| *other != variable);
            versions.push((variable, holder));
        } else if !matches!(place, Place::Temp(..)) {
            let by_name = if let Place::Member(body, global) = place { Place::Variable(body, global) } else { place };
            for place in [by_name, place] {
                let cell = self.cell(place);
                self.places.insert(cell, place);
                self.world.note(|journal| journal.publish(holder, cell.raw(), &values, replaces));
            }
        }
    }

    #[inline]
    pub(super) fn note_published(&mut self, variable: Variable, cell: Cell, types: Set) {
        if self.world.is_recording() {
            for holder in self.reaching(variable) {
                self.world.note(|journal| journal.publish(holder, cell.raw(), self.scratch.table.values(types), false));
            }
        }
    }

    #[inline]
    pub(super) fn note_visit(&mut self, instruction: u32) {
        if let Some((journal, running)) = self.world.journal().zip(self.active.as_ref()) {
            journal.visit(At { frame: running.frame, instruction }, running.context.number());
        }
    }

    #[inline]
    pub(super) fn note_start(&mut self) {
        let Some(running) = self.active.as_mut().filter(|_| self.world.is_recording()) else { return };
        let (frame, number) = (running.frame, running.context.number());
        let parameters = (0..self.world.scope(frame).signature.count()).map(Variable::new);
        self.world.note(|journal| {
            let version =
                |parameter| (parameter, journal.holder(Some(Place::Variable(frame, parameter)), number, None));
            running.graph.versions = Some(Rc::new(parameters.map(version).collect()));
        });
        self.note_point(u32::MAX, Move::Start, "The analysis of {} starts, from its input graph.");
    }

    #[inline]
    pub(super) fn note_branch(&mut self) {
        if let Some(running) = self.active.as_ref().filter(|_| self.world.is_recording()) {
            let text = "Control comes here, with the union of the graphs at the ends of the paths so far.";
            self.note_visit(running.instruction);
            self.world.note(|journal| journal.enter_because(None, Move::Branch, text));
            self.note_graph();
        }
    }

    #[inline]
    pub(super) fn note_end(&mut self) {
        if self.world.is_recording() {
            self.note_point(u32::MAX, Move::End, "{} ends. Its output graph is kept for calls with the same input.");
            self.note_graph();
        }
    }

    #[cold]
    fn note_point(&mut self, instruction: u32, kind: Move, text: &str) {
        self.note_visit(instruction);
        self.world.note(|journal| {
            journal.enter_because(None, kind, text);
            journal.event(Event::Remark);
        });
    }

    /// The running function's type graph and the stack, as they are now.
    #[inline]
    pub(super) fn note_graph(&mut self) {
        let journal = self.world.journal().filter(|journal| journal.has_events());
        let Some((journal, running)) = journal.zip(self.active.as_ref()) else { return };
        let variables = running.graph.variables.iter().enumerate();
        let variables = variables.map(|(index, &types)| (Place::Variable(running.frame, index.into()), types));
        let relations = running.graph.relations.all.iter();
        let fields = relations.filter_map(|relation| Some((*self.places.get(&relation.field)?, relation.types)));
        let rows = variables.chain(fields).map(|(place, types)| (place, self.scratch.table.values(types).to_vec()));
        journal.event(Event::State(rows.collect()));
        let stack = self.agenda.stack(running.context).map(|context| (self.summaries[context].frame, context.number()));
        journal.event(Event::Queue(stack.collect()));
    }
}
