//! One fact, as a sentence.

use callscope_ir::Op;
use callscope_semantics::provenance::{CauseId, FactId, Move, ThingKind};
use callscope_semantics::{At, Call, CallKind, Place, ValueId};

use crate::queries::recorded_run::{Recorded, Spot};
use crate::wire::StepKind;

#[derive(Clone)]
pub(super) struct Saying {
    pub kind: StepKind,
    pub step: Move,
    pub text: String,
}

fn say(kind: StepKind, step: Move, text: String) -> Saying {
    let mut letters = text.chars();
    let text = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    Saying { kind, step, text }
}

impl Saying {
    pub fn defined(phrase: &str, step: Move) -> Self {
        say(StepKind::Definition, step, format!("{phrase} is defined."))
    }

    pub fn without_source(phrase: &str, name: &str) -> Self {
        let how = if name.starts_with('<') { "is built in" } else { "is known by its name, without source" };
        say(StepKind::Definition, Move::Function, format!("{phrase} {how}."))
    }

    pub fn widened() -> Self {
        let text = "The receiver may be too many objects to track, so every method of this name counts.";
        say(StepKind::Assumption, Move::Name, text.to_owned())
    }

    pub fn gap() -> Self {
        say(StepKind::Gap, Move::Assign, "The record does not show how it gets here.".to_owned())
    }
}

impl Recorded<'_> {
    /// Whether a value has no source in the program.
    pub(super) fn is_foreign(&self, value: ValueId) -> bool {
        let thing = &self.record.things[value];
        match thing.kind {
            ThingKind::Function | ThingKind::Class => {
                thing.definition.is_none_or(|scope| self.program.code.is_model(scope))
            }
            ThingKind::Object => thing.origin.is_none(),
            kind => kind == ThingKind::Library,
        }
    }

    /// Such as any string, whose way says nothing of which one it is.
    pub(super) fn is_any_constant(&self, value: ValueId) -> bool {
        let thing = &self.record.things[value];
        thing.kind == ThingKind::Constant && thing.name.starts_with(char::is_lowercase)
    }

    /// The function whose `*args` or `**kwargs` a place is in.
    fn collector(&self, mut place: Place) -> Option<&str> {
        let origin = self.record.things[*place.owner()?].origin?;
        let scope = self.program.code.scope(self.record.scope(origin.frame));
        let is_collected = origin == At::entry(origin.frame) && !scope.is_generator && !scope.is_async;
        is_collected.then(|| self.function_label(origin.frame))
    }

    pub(super) fn is_assumption(&self, cause: CauseId) -> bool {
        self.record.remark(cause).is_some_and(|remark| !matches!(remark.kind, Move::Return | Move::Summary))
    }

    /// Whether a fact's holder is something that the project's own text stands for.
    pub(super) fn is_in_project(&self, fact: FactId) -> bool {
        match self.record.place(fact) {
            Some(Place::Temp(frame, _) | Place::Variable(frame, _) | Place::Member(frame, _)) => {
                !self.is_model(At::entry(frame))
            }
            _ => false,
        }
    }

    /// How a value comes to be, each step with its source if that is not where the value is first seen.
    pub(super) fn say_origin(&self, value: ValueId, at: Option<At>, is_assumed: bool) -> Vec<(Saying, Option<Spot>)> {
        let (thing, phrase) = (&self.record.things[value], self.phrase(value));
        let op = at.and_then(|at| self.instruction(at)).map(|instruction| &instruction.op);
        let creation = |text| vec![(say(StepKind::Creation, Move::New, text), None)];
        match (thing.kind, thing.definition.filter(|_| !self.is_foreign(value))) {
            (ThingKind::Module, _) => {
                vec![(say(StepKind::Definition, Move::Import, format!("{phrase} is found.")), None)]
            }
            (kind, Some(scope)) => {
                let step = if kind == ThingKind::Class { Move::Class } else { Move::Function };
                let is_there = at.and_then(|at| self.spot(at)) == Some(self.definition(scope));
                let gap = (!is_there && !is_assumed).then(|| (Saying::gap(), None));
                [(Saying::defined(&phrase, step), Some(self.definition(scope)))].into_iter().chain(gap).collect()
            }
            (ThingKind::Function | ThingKind::Class | ThingKind::Library, _) => {
                let mut saying = Saying::without_source(&phrase, &thing.name);
                if matches!(op, Some(Op::Import { .. } | Op::ImportFrom { .. })) {
                    saying.step = Move::Import;
                }
                vec![(saying, None)]
            }
            _ if is_assumed => Vec::new(),
            (ThingKind::Object, _) => {
                let made = thing.origin.and_then(|at| self.spot(at));
                vec![(say(StepKind::Creation, Move::New, format!("{phrase} is made.")), made)]
            }
            _ => creation(format!("Here is {phrase}.")),
        }
    }

    /// None for a fact that adds nothing to the step before it, which is `source`.
    pub(super) fn say_step(&self, fact: FactId, value: ValueId, source: Option<(FactId, ValueId)>) -> Option<Saying> {
        let (record, cause) = (&self.record, self.record.facts[fact].cause);
        if let Some(remark) = record.remark(cause) {
            let kind = match remark.kind {
                Move::Return => StepKind::Result,
                Move::Search => StepKind::Load,
                Move::New => StepKind::Creation,
                _ => StepKind::Assumption,
            };
            return Some(say(kind, remark.kind, remark.text.replace("{}", &self.phrase(value))));
        }
        let own_at = record.causes[cause].at?;
        let at = record.project_site(own_at);
        let op = self.instruction(at).map(|instruction| &instruction.op);
        let code = self.spot(at).map(|spot| self.source(spot)).unwrap_or_default();
        let before = source.and_then(|(fact, _)| record.place(fact));
        let stored = |name: String| Some(say(StepKind::Store, Move::Store, format!("It is stored in `{name}`.")));
        let said = |kind, step, text: &str| Some(say(kind, step, text.to_owned()));
        let Some(place) = record.place(fact) else { return stored(code) };
        match place {
            Place::Variable(frame, variable) | Place::Member(frame, variable) => {
                let (name, function) = (self.variable_name(frame, variable), self.function_label(frame));
                let is_parameter = variable.index() < self.program.code.scope(record.scope(frame)).signature.count();
                match op {
                    _ if self.is_echo(fact) || self.named_by(at).is_some() => None,
                    _ if self.is_model(At::entry(frame)) && self.is_model(own_at) => None,
                    _ if self.is_model(At::entry(frame)) => {
                        said(StepKind::Argument, Move::Call, &format!("It is passed to `{function}`."))
                    }
                    Some(Op::Fallback { .. }) => None,
                    Some(Op::Assign { .. }) => {
                        said(StepKind::Assignment, Move::Assign, &format!("It is assigned to `{name}`."))
                    }
                    Some(Op::Import { .. } | Op::ImportFrom { .. } | Op::ImportStar { .. }) => {
                        source.and(said(StepKind::Import, Move::Import, "It is imported."))
                    }
                    _ if matches!(before, Some(Place::Default(..))) => {
                        said(StepKind::Argument, Move::Call, &format!("The call leaves `{name}` to that default."))
                    }
                    _ if is_parameter => {
                        said(StepKind::Argument, Move::Call, &format!("It is passed to `{function}` as `{name}`."))
                    }
                    _ => stored(self.place_label(place).unwrap_or(name.to_owned())),
                }
            }
            Place::Temp(frame, _) | Place::Return(frame) if self.is_model(At::entry(frame)) => None,
            Place::Return(frame) => {
                said(StepKind::Return, Move::Return, &format!("`{}` returns it.", self.function_label(frame)))
            }
            Place::Outcome(_) => said(StepKind::Return, Move::Return, "It is returned, once the body has run."),
            Place::Default(..) => said(StepKind::Assignment, Move::Assign, "It is the default of a parameter."),
            Place::Raised(..) => said(StepKind::Store, Move::Store, "It is raised."),
            Place::Temp(..) if record.things[record.facts[fact].value].parts.get(1) == Some(&value) => {
                let is_bound_here =
                    source.is_some_and(|(from, _)| record.facts[from].value != record.facts[fact].value);
                match is_bound_here {
                    true => said(StepKind::Load, Move::Load, &format!("It is the receiver in `{code}`.")),
                    false => self.say_expression(op?, &code, value, source),
                }
            }
            Place::Temp(..) => self.say_expression(op?, &code, value, source),
            _ if before.is_some() && before.and_then(|place| self.place_label(place)) == self.place_label(place) => {
                None
            }
            _ if matches!(op, Some(Op::Yield { .. })) => said(StepKind::Return, Move::Return, "It is yielded."),
            _ => match self.collector(place).filter(|_| op.is_some_and(Op::is_call)) {
                Some(function) => said(
                    StepKind::Store,
                    Move::Call,
                    &format!("It is passed to `{function}`, among its extra arguments."),
                ),
                None => stored(self.place_label(place)?),
            },
        }
    }

    fn say_expression(&self, op: &Op, code: &str, value: ValueId, source: Option<(FactId, ValueId)>) -> Option<Saying> {
        let (from, followed) = source?;
        let before = self.record.place(from);
        let owner =
            before.filter(|place| !matches!(place, Place::Variable(..))).and_then(|place| self.place_label(place));
        let within = owner.map(|owner| format!(" in `{owner}`")).unwrap_or_default();
        let step = if matches!(op, Op::Iterate { .. }) { Move::Iterate } else { Move::Load };
        Some(match op {
            Op::Assign { .. } | Op::Annotated { .. } => return None,
            Op::Import { .. } | Op::ImportFrom { .. } => say(StepKind::Import, Move::Import, "It is imported.".into()),
            _ if self.record.things[followed].name != self.record.things[value].name => {
                say(StepKind::Load, step, format!("So `{code}` is {}.", self.phrase(value)))
            }
            Op::Decorate { .. } => say(StepKind::Result, Move::Call, "It comes out of the decorator.".into()),
            Op::Call { .. } => say(StepKind::Result, Move::Call, format!("It is the result of `{code}`.")),
            _ if matches!(before, Some(Place::Return(_))) => {
                say(StepKind::Result, Move::Call, format!("It is the result of `{code}`."))
            }
            Op::Iterate { .. } => say(StepKind::Load, step, format!("The loop finds it{within}.")),
            _ => say(StepKind::Load, step, format!("`{code}` finds it{within}.")),
        })
    }

    pub(super) fn say_call(&self, call: &Call) -> Saying {
        let (caller, code) = (self.short(self.scope_name(call.caller)), self.source((call.caller, call.span)));
        let text = match call.kind {
            CallKind::Call => format!("`{caller}` calls it with `{code}`."),
            CallKind::Constructor => format!("`{caller}` calls it, to make an object."),
            CallKind::Decorator => format!("`{caller}` calls it, as a decorator."),
            CallKind::Operator => format!("`{caller}` calls it, for `{code}`."),
            CallKind::Property => format!("`{caller}` calls it, for the attribute in `{code}`."),
            CallKind::Iteration => format!("`{caller}` calls it, to iterate."),
            CallKind::With => format!("`{caller}` calls it, for `with`."),
            CallKind::Callback => format!("`{code}` calls it, which counts as a call by `{caller}`."),
        };
        let step = match call.kind {
            CallKind::Constructor => Move::New,
            CallKind::Iteration => Move::Iterate,
            _ => Move::Call,
        };
        say(StepKind::Call, step, text)
    }
}
