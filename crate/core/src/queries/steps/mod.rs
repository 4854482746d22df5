//! A run as a list of steps, each with what it changes in the algorithm's panels.
//!
//! The record has an event for everything. Those that follow each other for one instruction make a step, if any of
//! them shows.

mod events;
mod links;
mod rows;
#[cfg(test)]
mod tests;

use callscope_algorithms::{Content, Shape};
use callscope_ir::Op;
use callscope_semantics::provenance::{CauseId, Detail, Move};
use callscope_semantics::{At, Call, Place, ScopeId};
use rustc_hash::{FxHashMap, FxHashSet};

use self::links::Links;
use self::rows::Rows;
use crate::queries::recorded_run::Recorded;
use crate::wire::{CodeLine, PanelShape, RecordedStep, Recording, StatePanel};
use crate::{Analyser, Error, Project};

const MAX_RECORDED_STEPS: usize = 5000;
const MAX_SENTENCES: usize = 3;

/// The step that is being put together.
#[derive(Default)]
struct Draft {
    at: Option<At>,
    context: u32,
    remark: Option<u32>,
    kind: Option<Move>,
    sentences: Vec<String>,
    /// It is shown even with nothing to say, unless the next step is in the same line.
    is_visit: bool,
    calls: Vec<(String, String)>,
}

struct Builder<'a> {
    run: &'a Recorded<'a>,
    steps: Vec<RecordedStep>,
    draft: Draft,
    stage: String,
    rows: Rows,
    links: Links,
    edges: FxHashSet<(&'a str, &'a str)>,
    listed: FxHashSet<ScopeId>,
    /// The last state that was shown of each context.
    states: FxHashMap<u32, Vec<(Place, Vec<String>)>>,
}

impl Project {
    #[doc(hidden)]
    pub fn record(&mut self, analyser: &Analyser) -> Result<Recording, Error> {
        let (analyser, included) = self.prepare(analyser)?;
        let program = self.program_from(&analyser.configuration().entries, &included)?;
        Ok(Builder::new(&Recorded::new(&program, &analyser, Some(Detail::Events))).build())
    }
}

fn line_id(scope: ScopeId, instruction: u32) -> String {
    format!("{}:{instruction}", scope.index())
}

const NO_CHANGE: &str = "Nothing changes here.";

impl<'a> Builder<'a> {
    fn new(run: &'a Recorded<'a>) -> Self {
        Self {
            run,
            steps: Vec::new(),
            draft: Draft::default(),
            stage: String::new(),
            rows: Rows::default(),
            links: Links::default(),
            edges: FxHashSet::default(),
            listed: FxHashSet::default(),
            states: FxHashMap::default(),
        }
    }

    fn build(mut self) -> Recording {
        let run = self.run;
        let mut is_capped = run.record.is_capped;
        for (cause, context, event) in &run.record.events {
            self.turn_to(*cause, *context);
            if self.steps.len() >= MAX_RECORDED_STEPS {
                is_capped = true;
                break;
            }
            self.take(*cause, event);
        }
        self.close_step();
        let text = if is_capped {
            run.findings.all_calls().for_each(|call| _ = self.add_edge(&call));
            format!(
                "The recording is capped at {} steps. The run went on, and this step adds the edges that it found later.",
                self.steps.len()
            )
        } else if run.findings.finished {
            self.panel(Content::Queue).into_iter().for_each(|panel| self.rows.set_list(panel, Vec::new()));
            "Nothing more changes, so the call graph is final.".to_owned()
        } else {
            "The run stops here at its limit, so edges may be missing.".to_owned()
        };
        let (changes, calls) = (self.rows.take_changes(), std::mem::take(&mut self.draft.calls));
        let (stage, rule) = ("End".to_owned(), if is_capped || !run.findings.finished { "limit" } else { "fixpoint" });
        let rule = rule.to_owned();
        self.steps.push(RecordedStep { stage, rule, text, location: None, line: None, group: None, changes, calls });
        let algorithm = run.analyser.configuration().algorithm.clone();
        Recording { algorithm, panels: self.panels(), steps: self.steps, is_capped }
    }

    fn panel(&self, content: Content) -> Option<u32> {
        let panels = self.run.analyser.description().presentation.panels;
        panels.iter().position(|panel| panel.content == content).map(|index| index as u32)
    }

    /// Starts another step if an event belongs to other work than the last.
    fn turn_to(&mut self, cause: CauseId, context: u32) {
        let record = &self.run.record;
        let (own, remark) = (record.causes[cause].at, record.causes[cause].remark);
        let at = own.map(|at| record.project_site(at));
        // A model's contexts are not shown.
        let context = if at == own { context } else { self.draft.context };
        if (at, context, remark) != (self.draft.at, self.draft.context, self.draft.remark) {
            self.close_step();
            self.draft = Draft { at, context, remark, ..Draft::default() };
        }
    }

    fn close_step(&mut self) {
        let (run, Draft { at, context, remark, kind, mut sentences, is_visit, calls }) =
            (self.run, std::mem::take(&mut self.draft));
        let location = at.and_then(|at| run.spot(at)).map(|spot| run.location(spot));
        let line = location.as_ref().map(|at| (&at.file, at.line));
        let last = self.steps.last().filter(|last| last.location.as_ref().map(|at| (&at.file, at.line)) == line);
        if sentences.is_empty() && (!is_visit || location.is_none() || last.is_some()) {
            return;
        }
        let mut changes = Vec::new();
        if last.is_some_and(|last| last.text == NO_CHANGE) {
            changes = self.steps.pop().map(|last| last.changes).unwrap_or_default();
        }
        changes.extend(self.rows.take_changes());
        if sentences.len() > MAX_SENTENCES + 1 {
            let rest = sentences.len() - MAX_SENTENCES;
            sentences.splice(MAX_SENTENCES.., [format!("And {rest} more.")]);
        }
        let at = at.filter(|&at| !run.is_model(at));
        self.listed.extend(at.map(|at| run.record.scope(at.frame)));
        let remarked = remark.map(|remark| run.record.remarks[remark as usize].kind);
        self.steps.push(RecordedStep {
            stage: self.stage.clone(),
            rule: run.rule(remarked.or(kind).or(at.map(|at| self.move_at(at))).unwrap_or(Move::Entry)),
            text: if sentences.is_empty() { NO_CHANGE.to_owned() } else { sentences.join(" ") },
            location,
            line: at.map(|at| line_id(run.record.scope(at.frame), at.instruction)),
            group: at.map(|at| run.context_label((at.frame, context))),
            changes,
            calls,
        });
    }

    fn move_at(&self, at: At) -> Move {
        // Where the instructions are not shown, `def f` is one statement, and not a function and an assignment.
        let named = self.run.named_by(at).filter(|_| self.panel(Content::Instructions).is_none());
        match named.or(self.run.instruction(at).map(|instruction| &instruction.op)) {
            Some(Op::Function { .. }) => Move::Function,
            Some(Op::Class { .. }) => Move::Class,
            Some(Op::Import { .. } | Op::ImportFrom { .. } | Op::ImportStar { .. }) => Move::Import,
            Some(Op::Container { .. }) => Move::New,
            Some(Op::GetAttribute { .. } | Op::GetItem { .. } | Op::Unpack { .. } | Op::Slice { .. }) => Move::Load,
            Some(Op::SetAttribute { .. } | Op::SetItem { .. } | Op::AddItem { .. } | Op::Merge { .. }) => Move::Store,
            Some(Op::Iterate { .. }) => Move::Iterate,
            Some(Op::Return { .. } | Op::Yield { .. }) => Move::Return,
            Some(op) if op.runs_other_code() => Move::Call,
            _ => Move::Assign,
        }
    }

    /// Returns whether the call makes an edge that is new.
    fn add_edge(&mut self, call: &Call) -> bool {
        let names @ (caller, callee) = self.run.names_of(call);
        let is_new = self.run.keeps(call) && self.edges.insert(names);
        if is_new {
            self.draft.calls.push((caller.to_owned(), callee.to_owned()));
        }
        is_new
    }

    fn panels(&self) -> Vec<StatePanel> {
        let panels = self.run.analyser.description().presentation.panels.iter().map(|panel| StatePanel {
            title: panel.title.to_owned(),
            hint: panel.hint.to_owned(),
            shape: match panel.shape {
                Shape::Code => PanelShape::Code,
                Shape::Graph => PanelShape::Graph,
                Shape::Table => PanelShape::Table,
                Shape::List => PanelShape::List,
            },
            lines: if panel.content == Content::Instructions { self.listing() } else { Vec::new() },
        });
        panels.collect()
    }

    /// The instructions of each body that a step is in.
    fn listing(&self) -> Vec<CodeLine> {
        let (code, mut lines) = (&self.run.program.code, Vec::new());
        for id in code.project_scopes().filter(|id| self.listed.contains(id)) {
            let (scope, function) = (code.scope(id), self.run.short(self.run.scope_name(id)));
            let module = code.module_of(id);
            for (index, instruction) in (0..).zip(&scope.instructions) {
                if !matches!(instruction.op, Op::Fallback { .. }) {
                    let text = module.instruction_text(scope, &instruction.op, code.interner());
                    lines.push(CodeLine { id: line_id(id, index), function: function.to_owned(), text });
                }
            }
        }
        lines
    }
}
