//! What each instruction does.

use callscope_ir::{self as ir, ArgumentKind, Constant, Module, Op, Operand, ScopeKind, Temp};
use smallvec::SmallVec;

use super::calls::{Argument, CallSite, Passing};
use super::containers::{self, Key};
use super::{Action, Goal, classes, iteration, modules, operators};
use crate::world::Builtin;
use crate::{At, CallKind, Feature, FrameId, Place, Reason, Solver, Update, Value, ValueId, Var};

/// Carries out one instruction.
pub fn execute<'p, S: Solver<'p>>(s: &mut S, at: At) {
    let world = s.world();
    world.spend(1);
    let op = &world.scope(at.frame).instructions[at.instruction as usize].op;
    if op.is_call() {
        world.mark_unresolved(at, Reason::NoValue);
    }
    let module = world.program.module_of(world.scope_id(at.frame));
    s.noting(|journal| journal.enter(at), |s| Step { s, at, module }.run(op));
}

/// Whether an action is the one that an instruction which may call something applies to its first operand.
pub(super) fn starts_with(op: &Op, action: Action) -> bool {
    matches!(
        (op, action),
        (Op::Call { .. }, Action::Call(_))
            | (Op::Decorate { .. }, Action::Decorate { .. })
            | (Op::GetAttribute { .. }, Action::GetAttribute { .. })
            | (Op::SetAttribute { .. }, Action::SetAttribute { .. })
            | (Op::DeleteAttribute { .. }, Action::DeleteAttribute { .. })
            | (Op::GetItem { .. }, Action::GetItem { .. })
            | (Op::SetItem { .. }, Action::SetItem { .. })
            | (Op::DeleteItem { .. }, Action::DeleteItem(_))
            | (Op::Slice { .. }, Action::Slice { .. })
            | (Op::Unpack { .. }, Action::Unpack { .. })
            | (Op::Iterate { .. }, Action::Iterate { .. })
            | (Op::Enter { .. } | Op::Exit { .. }, Action::Enter { .. })
            | (Op::Binary { .. }, Action::Binary { .. })
            | (Op::Unary { .. }, Action::Unary(_))
            | (Op::Await { .. }, Action::Await)
            | (Op::Raise { .. }, Action::Raise)
    )
}

struct Step<'s, 'p, S> {
    s: &'s mut S,
    at: At,
    module: &'p Module,
}

impl<'p, S: Solver<'p>> Step<'_, 'p, S> {
    fn run(&mut self, op: &Op) {
        let (at, module) = (self.at, self.module);
        let names = &self.s.world().program.library.names;
        match *op {
            Op::Assign { target, value } => self.assign(target, value),
            Op::Fallback { global } => modules::fall_back(self.s, at.frame, global),
            Op::Import { result, module: name } => {
                let goal = self.goal(result);
                modules::import(self.s, goal, module.symbol(name));
            }
            Op::ImportFrom { result, module: source, name } => {
                let goal = self.goal(result);
                modules::import_from(self.s, goal, module.symbol(source), module.symbol(name));
            }
            Op::ImportStar { module: source } => modules::import_star(self.s, at, module.symbol(source)),
            Op::Function { result, scope, ref defaults } => self.function(result, scope, defaults),
            Op::Class { result, scope, ref arguments } => {
                let (goal, arguments) = (self.goal(result), self.arguments(arguments));
                classes::create(self.s, goal, scope, &arguments);
            }
            Op::Decorate { result, decorator, subject } => {
                let (goal, subject) = (self.goal(result), self.read(subject));
                let call = CallSite::positional(self.s, CallKind::Decorator, &[subject]);
                self.each(decorator, goal, Action::Decorate { subject, call });
                // To the journal these are a second stage, or the result would pass for a decorator.
                self.s.noting(
                    |journal| journal.enter_given(None),
                    |s| {
                        s.each(goal.result, goal.rule(Action::Undecorate { subject }));
                        s.if_empty(goal.result, goal.rule(Action::Undecorate { subject }));
                    },
                );
                if module.is_dependency {
                    self.allow_unwrapping(goal);
                }
            }
            Op::Call { result, callee, ref arguments } => {
                let (goal, arguments) = (self.goal(result), self.arguments(arguments));
                let call = CallSite::new(self.s, CallKind::Call, &arguments);
                self.each(callee, goal, Action::Call(call));
            }
            Op::GetAttribute { result, object, name, is_import_path } => {
                self.compute(result, object, Action::GetAttribute { name: module.symbol(name), is_import_path });
            }
            Op::SetAttribute { object, name, value } => {
                let value = self.read(value);
                self.perform(object, Action::SetAttribute { name: module.symbol(name), value });
            }
            Op::DeleteAttribute { object, name } => {
                self.perform(object, Action::DeleteAttribute { name: module.symbol(name) })
            }
            Op::Container { result, kind, ref entries } => self.container(result, kind.into(), entries),
            Op::AddItem { container, key, item } => {
                let (key, item) = (self.read(key), self.read(item));
                self.perform(container, Action::Native(super::NativeRule::Put { key, item }));
            }
            Op::Merge { container, source, .. } => {
                let source = self.read(source);
                self.perform(container, Action::Merge { source });
            }
            Op::GetItem { result, object, key } => {
                let call = self.operator_call(&[key]);
                let key = self.key(key);
                self.compute(result, object, Action::GetItem { key, call });
            }
            Op::SetItem { object, key, value } => {
                let call = self.operator_call(&[key, value]);
                let key = self.key(key);
                self.perform(object, Action::SetItem { key, call });
            }
            Op::DeleteItem { object, key } if self.has(Feature::Operators) => {
                let call = self.operator_call(&[key]);
                self.perform(object, Action::DeleteItem(call));
            }
            Op::DeleteItem { .. } => {}
            Op::Slice { result, object, window } => {
                let call = self.operator_call(&[Operand::Constant(Constant::Unknown)]);
                self.compute(result, object, Action::Slice { window, call });
            }
            Op::Unpack { result, sequence, position } => {
                let key = self.s.world().literal(position, module);
                self.compute(result, sequence, Action::Unpack { key });
            }
            Op::Iterate { result, iterable, is_async } => self.compute(result, iterable, Action::Iterate { is_async }),
            Op::Enter { result, manager, is_async } => {
                let name = if is_async { names.aenter } else { names.enter };
                self.compute(result, manager, Action::Enter { name, is_async });
            }
            Op::Exit { manager, is_async } if self.has(Feature::With) => {
                self.perform(
                    manager,
                    Action::Enter { name: if is_async { names.aexit } else { names.exit }, is_async },
                );
            }
            Op::Exit { .. } => {}
            Op::Binary { result, operator, left, right, is_in_place } => {
                let (goal, left, right) = (self.goal(result), self.read(left), self.read(right));
                operators::start_binary(self.s, goal, operator, is_in_place, left, right);
            }
            Op::Unary { result, operator, operand } => {
                if operators::matters(self.s.world(), operator) {
                    self.compute(result, operand, Action::Unary(operator));
                }
            }
            Op::Await { result, value } => self.compute(result, value, Action::Await),
            Op::Yield { result, value } => {
                let (goal, item) = (self.goal(result), self.read(value));
                iteration::yield_item(self.s, goal, item);
            }
            Op::Annotated { result, value, .. } => self.assign(Operand::Temp(result), value),
            Op::MatchArgument { result, subject, position } => {
                self.compute(result, subject, Action::MatchArgument { position })
            }
            Op::Join { result, prefix, value, suffix } => {
                self.join(result, module.symbol(prefix), value, module.symbol(suffix))
            }
            Op::Return { value } => {
                let place =
                    iteration::suspended(self.s.world(), at.frame).map_or(Place::Return(at.frame), Place::Outcome);
                let value = self.read(value);
                self.s.write(place, value, Update::Add);
            }
            Op::Raise { exception } => self.perform(exception, Action::Raise),
            Op::Catch { result, class, is_group } => {
                let (goal, classes) = (self.goal(result), self.read(class));
                super::exceptions::start_catch(self.s, goal, classes, is_group);
            }
        }
    }

    fn has(&mut self, feature: Feature) -> bool {
        self.s.world().has(feature)
    }

    fn goal(&mut self, result: Temp) -> Goal {
        Goal { at: self.at, result: self.s.output(self.at.frame, result) }
    }

    fn each(&mut self, operand: Operand, goal: Goal, action: Action) {
        match self.fixed_value(operand) {
            Some(value) => super::apply(self.s, goal.rule(action), value),
            None => {
                let values = self.read(operand);
                self.s.each(values, goal.rule(action));
            }
        }
    }

    fn compute(&mut self, result: Temp, operand: Operand, action: Action) {
        let goal = self.goal(result);
        self.each(operand, goal, action);
    }

    /// For an instruction without a result.
    fn perform(&mut self, operand: Operand, action: Action) {
        let goal = Goal { at: self.at, result: self.s.fresh() };
        self.each(operand, goal, action);
    }

    /// The value of an operand that can only ever be one thing.
    fn fixed_value(&mut self, operand: Operand) -> Option<ValueId> {
        let (world, frame) = (self.s.world(), self.at.frame);
        match operand {
            Operand::Constant(Constant::DefiningClass) => {
                let is_class = |outer: &FrameId| world.scope(*outer).kind == ScopeKind::Class;
                let body = world.enclosing_frames(frame).find(is_class);
                Some(body.map_or(ValueId::UNKNOWN, |body| world.intern(Value::Class(body))))
            }
            Operand::Constant(constant) => Some(world.literal(constant, self.module)),
            Operand::Outer(outer) if world.is_model_frame(frame) => {
                let (owner, global) = world.scope(frame).outers[outer];
                let body = world.program.scope_beside(world.scope_id(frame), owner);
                (owner == Module::BODY).then(|| world.model_global(body, global))
            }
            _ => None,
        }
    }

    fn place(&mut self, operand: Operand) -> Option<Place> {
        let frame = self.at.frame;
        match operand {
            Operand::Temp(temp) => Some(Place::Temp(frame, temp)),
            Operand::Local(variable) => Some(Place::Variable(frame, variable)),
            Operand::Outer(outer) => {
                let world = self.s.world();
                let (owner, variable) = world.scope(frame).outers[outer];
                Some(Place::Variable(world.enclosing_frame(frame, owner), variable))
            }
            Operand::Constant(_) => None,
        }
    }

    fn read(&mut self, operand: Operand) -> Var {
        match (self.fixed_value(operand), self.place(operand)) {
            (None, Some(place)) => self.s.read(place),
            (value, _) => self.s.constant(value.unwrap_or(ValueId::UNKNOWN)),
        }
    }

    fn assign(&mut self, target: Operand, value: Operand) {
        let value = self.read(value);
        if let Operand::Temp(temp) = target {
            let merged = self.s.output(self.at.frame, temp);
            self.s.flow(value, merged);
        } else if let Some(place) = self.place(target) {
            self.s.write(place, value, Update::Replace);
        }
    }

    fn key(&mut self, operand: Operand) -> Key {
        self.fixed_value(operand).map_or_else(|| Key::Computed(self.read(operand)), Key::Fixed)
    }

    fn arguments(&mut self, arguments: &[ir::Argument]) -> SmallVec<[Argument; 4]> {
        let evaluate = |argument: &ir::Argument| {
            let passing = match argument.kind {
                ArgumentKind::Positional => Passing::Positional,
                ArgumentKind::Keyword(name) => Passing::Keyword(self.module.symbol(name)),
                ArgumentKind::Star => Passing::Star,
                ArgumentKind::DoubleStar => Passing::DoubleStar,
            };
            Argument { passing, values: self.read(argument.value) }
        };
        arguments.iter().map(evaluate).collect()
    }

    fn operator_call(&mut self, operands: &[Operand]) -> CallSite {
        let values: SmallVec<[Var; 2]> = operands.iter().map(|&operand| self.read(operand)).collect();
        CallSite::positional(self.s, CallKind::Operator, &values)
    }

    fn function(&mut self, result: Temp, scope: ir::LocalScope, defaults: &[Operand]) {
        let world = self.s.world();
        let id = world.program.scope_beside(world.scope_id(self.at.frame), scope);
        let function = world.intern(Value::Function(id, self.at.frame));
        for (&parameter, &default) in self.module.scopes[scope].signature.with_default.iter().zip(defaults) {
            let default = self.read(default);
            self.s.write(Place::Default(function, parameter), default, Update::Add);
        }
        let goal = self.goal(result);
        self.s.add(function, goal.result);
    }

    /// After a function's last decorator: see `calls::stop_forwarding`.
    fn allow_unwrapping(&mut self, goal: Goal) {
        let world = self.s.world();
        let (before, after) = world.scope(self.at.frame).instructions.split_at(self.at.instruction as usize + 1);
        let is_decorator = |instruction: &&ir::Instruction| matches!(instruction.op, Op::Decorate { .. });
        let definition = before.iter().rfind(|instruction| !is_decorator(instruction));
        if let Some(&ir::Instruction { op: Op::Function { scope, .. }, .. }) = definition
            && after.first().filter(is_decorator).is_none()
        {
            let function = world.program.scope_beside(world.scope_id(self.at.frame), scope);
            let unwrapped = self.s.read(Place::Unwrapped(function));
            self.s.flow(unwrapped, goal.result);
        }
    }

    fn join(&mut self, result: Temp, prefix: ir::Symbol, value: Operand, suffix: ir::Symbol) {
        let (goal, world) = (self.goal(result), self.s.world());
        if world.has(Feature::JoinedNames) {
            let [before, after] = [prefix, suffix].map(|text| Some(world.intern(Value::Str(text))));
            self.each(value, goal, Action::Join { before, after });
        } else {
            let text = world.types.any(Builtin::Str);
            self.s.add(text, goal.result);
        }
    }

    fn container(&mut self, result: Temp, kind: Builtin, entries: &[(Operand, Operand)]) {
        let goal = self.goal(result);
        let container = containers::new(self.s, kind, self.at);
        for &(key, item) in entries {
            let (key, item) = (self.key(key), self.read(item));
            containers::write(self.s, goal, container, key, item, false);
        }
        self.s.add(container, goal.result);
    }
}
