//! What each event changes in the panels, and what its step says about that.

use callscope_algorithms::Content;
use callscope_ir::{Definition, Op};
use callscope_semantics::provenance::{CauseId, ContextKey, Event, FactId, Holder, Move, ThingKind};
use callscope_semantics::{At, CallKind, Place, ValueId};

use super::links::Arrow;
use super::rows::Key;
use super::{Builder, line_id};
use crate::queries::recorded_run::Owner;

const HEAP: &str = "Objects";
/// Nearly every function returns it, which would fill the panels and say nothing.
const NONE: &str = "None";

fn listed(values: &[&String]) -> String {
    Vec::from_iter(values.iter().map(|value| format!("`{value}`"))).join(", ")
}

impl Builder<'_> {
    pub(super) fn take(&mut self, cause: CauseId, event: &Event) -> Option<()> {
        let (run, at) = (self.run, self.run.record.causes[cause].at);
        let is_shown = |&(frame, _): &ContextKey| !run.is_model(At::entry(frame));
        match *event {
            Event::Stage(ref title) => {
                self.close_step();
                self.stage.clone_from(title);
            }
            Event::Remark => self.say_remark(cause, at.filter(|&at| !run.is_model(at))?)?,
            Event::Fact(fact) => self.fact(fact)?,
            Event::Name(set, holder) => {
                self.panel(Content::Links)?;
                self.links.name(set, self.node_name(run.record.holders[holder].place?)?);
            }
            Event::Seed(value, to) => {
                let panel = self.panel(Content::Links)?;
                let thing = Some(&run.record.things[value]).filter(|thing| thing.kind != ThingKind::Internal)?;
                let arrows = self.links.seed(run.label(thing.parts.first().copied().unwrap_or(value)), to);
                self.arrows(panel, arrows);
            }
            Event::Link(from, to) => {
                let (panel, arrows) = (self.panel(Content::Links)?, self.links.link(from, to));
                self.arrows(panel, arrows);
            }
            Event::Call(index) => {
                let call = Some(&run.record.calls[index].0).filter(|call| run.keeps(call))?;
                let ((caller, callee), is_new) = (run.names_of(call), self.add_edge(call));
                let again = if is_new { "" } else { " here too" };
                self.draft
                    .sentences
                    .insert(0, format!("`{}` calls `{}`{again}.", run.short(caller), run.short(callee)));
                self.draft.kind = self.draft.kind.or((call.kind == CallKind::Constructor).then_some(Move::New));
            }
            Event::Context(key) => {
                let label = Some(key).filter(is_shown).map(|key| run.context_label(key))?;
                let is_new = match self.panel(Content::ValuesByContext) {
                    Some(panel) => self.rows.open((panel, label.clone(), String::new())),
                    None => self.panel(Content::Values).is_some(),
                };
                if is_new && label != run.function_label(key.0) {
                    self.draft.sentences.push(format!("A new context: `{label}`."));
                }
            }
            Event::State(ref state) => self.state(cause, at.filter(|&at| !run.is_model(at))?, state)?,
            Event::Queue(ref keys) => {
                let labels = keys.iter().filter(|key| is_shown(key)).map(|&key| run.context_label(key));
                self.rows.set_list(self.panel(Content::Queue)?, labels.collect());
            }
            Event::Row(panel, ref name, ref values) => {
                let values = values.iter().map(|value| run.short(value).to_owned()).collect();
                self.rows.set((panel as u32, String::new(), run.short(name).to_owned()), values);
            }
        }
        Some(())
    }

    fn say_remark(&mut self, cause: CauseId, at: At) -> Option<()> {
        let function = format!("`{}`", self.run.function_label(at.frame));
        self.draft.sentences.push(self.run.record.remark(cause)?.text.replace("{}", &function));
        Some(())
    }

    /// In a graph, a field is a labelled arrow from its object.
    fn graph_key(&self, panel: u32, place: Place) -> Option<Key> {
        Some(match self.run.parts_of(place)? {
            (Owner::Object(owner), name) => (panel, self.run.label(owner), name),
            (Owner::Frame(_), _) => (panel, String::new(), self.node_name(place)?),
        })
    }

    fn table_key(&self, panel: u32, Holder { place, context, version }: Holder) -> Option<Key> {
        let run = self.run;
        Some(match run.parts_of(place?)? {
            (Owner::Object(_), _) => (panel, HEAP.to_owned(), run.place_label(place?)?),
            (Owner::Frame(frame), name) => {
                let scope = run.program.code.scope(run.record.scope(frame));
                let is_reassigned = matches!(place?, Place::Variable(_, own) if scope.variables[own].assignments > 1);
                let line = version.filter(|_| is_reassigned).and_then(|at| run.line_of(at));
                (panel, run.context_label((frame, context)), line.map_or(name.clone(), |line| format!("{name}@{line}")))
            }
        })
    }

    fn fact(&mut self, id: FactId) -> Option<()> {
        let (run, fact) = (self.run, self.run.record.facts[id]);
        let (holder, kind) = (run.record.holders[fact.holder?], run.record.things[fact.value].kind);
        let is_summary = run.record.remark(fact.cause).is_some_and(|remark| remark.kind == Move::Summary);
        let is_void = matches!(holder.place, Some(Place::Return(_))) && run.record.things[fact.value].name == NONE;
        if kind == ThingKind::Internal || is_summary || is_void || run.is_echo(id) {
            return None;
        }
        let at = run.record.causes[fact.cause].at;
        let (key, name) = match holder.place? {
            Place::Temp(frame, temp) => {
                let at = at.filter(|&at| at.frame == frame && !run.is_model(at))?;
                if fact.from.is_none() && kind == ThingKind::Object && run.record.things[fact.value].origin == Some(at)
                {
                    self.draft.kind = Some(Move::New);
                }
                let line = line_id(run.record.scope(frame), at.instruction);
                ((self.panel(Content::Instructions)?, String::new(), line), format!("t{}", temp.index()))
            }
            // A type graph's states have all else.
            place @ Place::Return(_) if self.panel(Content::State).is_some() => {
                self.draft.sentences.push(format!("`{}` gains `{}`.", run.place_label(place)?, run.label(fact.value)));
                return None;
            }
            place => match self.panel(Content::Values) {
                Some(panel) => (self.graph_key(panel, place)?, run.place_label(place)?),
                None => (self.table_key(self.panel(Content::ValuesByContext)?, holder)?, run.place_label(place)?),
            },
        };
        let label = run.label(fact.value);
        let is_new = if key.2 == label { self.rows.open(key) } else { self.rows.add(key, label.clone()) };
        // A temp's line stands for all contexts, but each gains the value by itself.
        if is_new || matches!(holder.place, Some(Place::Temp(..))) {
            self.draft.sentences.push(format!("`{name}` gains `{label}`."));
        }
        Some(())
    }

    /// In a graph, as in PyCG's paper, a name that only its `def` or `class` binds is that definition.
    fn node_name(&self, place: Place) -> Option<String> {
        let (run, label) = (self.run, self.run.place_label(place).filter(|_| self.run.parts_of(place).is_some())?);
        let (Place::Variable(frame, variable) | Place::Member(frame, variable)) = place else { return Some(label) };
        let (code, owner) = (&run.program.code, run.record.scope(frame));
        let info = &code.scope(owner).variables[variable];
        let Definition::Scope(defined) = info.definition else { return Some(label) };
        let defined = code.scope(code.scope_beside(owner, defined));
        let keyword = if defined.kind.is_callable() { "def" } else { "class" };
        let is_only = info.assignments == 1 && defined.declarations.decorators.is_empty() && defined.name == info.name;
        Some(if is_only { format!("{keyword} {label}") } else { label })
    }

    fn arrows(&mut self, panel: u32, arrows: Vec<Arrow>) {
        for (name, source) in arrows.into_iter().filter(|(name, source)| source != NONE || !name.ends_with("<ret>")) {
            let key = (panel, String::new(), name.clone());
            if name == source {
                if self.rows.open(key) {
                    self.draft.sentences.push(format!("A new node: `{name}`."));
                }
            } else if self.rows.add(key, source.clone()) {
                self.draft.sentences.push(format!("A new arrow: `{name}` → `{source}`."));
            }
        }
    }

    fn state(&mut self, cause: CauseId, at: At, state: &[(Place, Vec<ValueId>)]) -> Option<()> {
        let (run, panel) = (self.run, self.panel(Content::State)?);
        let shown = state.iter().filter(|(place, _)| run.parts_of(*place).is_some());
        let mut now = Vec::from_iter(shown.map(|(place, values)| (*place, run.labels(values.iter().copied()))));
        now.retain(|(_, values)| !values.is_empty());
        let rows = now.iter().filter_map(|(place, values)| {
            let key = self.graph_key(panel, *place)?;
            let values = values.iter().filter(|&value| *value != key.2).cloned().collect();
            Some((key, values))
        });
        self.rows.replace(panel, rows.collect());
        let before = self.states.insert(self.draft.context, now.clone()).unwrap_or_default();
        let op = &run.instruction(at)?.op;
        // Where paths part or meet, a value that is gone has not been overwritten.
        let is_branch = self.say_remark(cause, at).is_some();
        self.draft.is_visit = !matches!(op, Op::Fallback { .. });
        for (place, values) in &now {
            let old = before.iter().find(|(other, _)| other == place).map_or(&[][..], |(_, old)| old);
            let gained = Vec::from_iter(values.iter().filter(|value| !old.contains(value)));
            let lost = Vec::from_iter(old.iter().filter(|value| !values.contains(value)));
            let name = run.place_label(*place)?;
            if !lost.is_empty() && !is_branch {
                let (now, lost) = (listed(&Vec::from_iter(values)), listed(&lost));
                self.draft.sentences.push(format!("Strong update: `{name}` is now {now}, and no longer {lost}."));
            } else if !gained.is_empty() {
                self.draft.sentences.push(format!("`{name}` gains {}.", listed(&gained)));
            }
        }
        Some(())
    }
}
