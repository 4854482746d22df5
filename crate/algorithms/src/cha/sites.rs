//! The places in a method at which other code may run. The language profile decides which of them count.

use callscope_ir::{
    Argument, ArgumentKind, Constant, LocalScope, Module, Op, Operand, Operator, ScopeKind, Symbol, Temp, UnaryOperator,
};
use callscope_semantics::{CallKind, Feature};
use index_vec::IndexVec;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::outline::{Method, Outliner, Reference, Role};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Site {
    pub instruction: u32,
    pub kind: CallKind,
    pub action: Action,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// A call that the source spells out.
    Call(Reference),
    /// A function that is handed to a built-in.
    Callback(Reference),
    Raise(Reference),
    /// The first of these special methods that the receiver has.
    Special(Reference, SmallVec<[Symbol; 3]>),
    /// Reading, assigning or deleting an attribute.
    Access(Reference, Symbol, Role),
    /// A module, and the name that is taken from it.
    Import(Symbol, Option<Symbol>),
    Create(Method),
}

const UNKNOWN: Operand = Operand::Constant(Constant::Unknown);

/// A member of a class that shows only in the instructions: a descriptor, a property, or the metaclass.
type Extra = (LocalScope, Symbol, Reference);

/// Working memory that one method leaves to the next.
#[derive(Default)]
pub struct Buffers {
    temps: IndexVec<Temp, Option<Reference>>,
    sites: Vec<Site>,
}

pub fn of(outliner: &Outliner, scope: LocalScope, buffers: &mut Buffers) -> (Vec<Site>, Vec<Extra>) {
    let (code, Buffers { temps, sites }) = (&outliner.module.scopes[scope], buffers);
    temps.clear();
    temps.resize(code.temp_count as usize, None);
    let mut reader = Reader { outliner, scope, temps, instruction: 0, sites, extras: Vec::new() };
    for instruction in &code.instructions {
        let result = reader.explicit(&instruction.op);
        reader.implicit(&instruction.op);
        if let Some(temp) = instruction.op.result() {
            reader.temps[temp] = Some(result);
        }
        reader.instruction += 1;
    }
    (reader.sites.drain(..).collect(), reader.extras)
}

struct Reader<'a> {
    outliner: &'a Outliner<'a>,
    scope: LocalScope,
    temps: &'a mut IndexVec<Temp, Option<Reference>>,
    instruction: u32,
    sites: &'a mut Vec<Site>,
    extras: Vec<Extra>,
}

impl<'a> Reader<'a> {
    fn add(&mut self, kind: CallKind, action: Action) {
        self.sites.push(Site { instruction: self.instruction, kind, action });
    }

    fn reference(&self, operand: Operand) -> Reference {
        match (operand, self.outliner.owner(self.scope, operand)) {
            (_, Some((scope, variable))) => self.outliner.variable(scope, variable),
            (Operand::Temp(temp), _) => self.temps[temp].clone().unwrap_or_default(),
            (Operand::Constant(constant), _) => self.outliner.constant(self.scope, constant),
            _ => Reference::Unknown,
        }
    }

    /// The name of a global that the module never binds.
    fn builtin(&self, operand: Operand) -> Option<&'a str> {
        let Outliner { module, context, .. } = self.outliner;
        let (scope, variable) = self.outliner.owner(self.scope, operand)?;
        let info = &module.scopes[scope].variables[variable];
        (scope == Module::BODY && info.assignments == 0).then(|| context.interner.text(module.symbol(info.name)))
    }

    /// Notes the calls, imports and definitions that an instruction spells out, and gives its result.
    fn explicit(&mut self, op: &Op) -> Reference {
        let outliner = self.outliner;
        let symbol = |name| outliner.module.symbol(name);
        match *op {
            Op::Call { callee, ref arguments, .. } => return self.call(callee, arguments),
            Op::GetAttribute { object, name, .. } => return self.reference(object).attribute(symbol(name)),
            Op::Annotated { ref annotation, .. } => return outliner.type_of(annotation).wrap(Reference::Annotated),
            Op::Container { kind, .. } => return Outliner::container(kind),
            Op::Join { .. } => return Reference::literal("str"),
            // A temp that is assigned twice merges the branches of an expression, which is a flow of values.
            Op::Assign { target: Operand::Temp(temp), value } => {
                let is_first = self.temps[temp].is_none();
                self.temps[temp] = Some(if is_first { self.reference(value) } else { Reference::Unknown });
            }
            Op::Assign { target: Operand::Local(variable), value } if outliner.has(Feature::Descriptors) => {
                let scope = &outliner.module.scopes[self.scope];
                let info = &scope.variables[variable];
                let member = match (scope.kind, value, self.reference(value)) {
                    (ScopeKind::Class, _, made @ Reference::Result(_)) => Some(made.wrap(Reference::Descriptor)),
                    (ScopeKind::Class, Operand::Temp(_), accessors @ Reference::Either(_)) => Some(accessors),
                    _ => None,
                };
                self.extras.extend(member.map(|member| (self.scope, symbol(info.name), member)));
            }
            Op::Decorate { decorator, .. } => {
                let names = outliner.context.library.names();
                let reference = self.reference(decorator);
                let is_accessor = matches!(reference, Reference::Attribute(_, name) if [names.getter, names.setter, names.deleter].contains(&name));
                if !is_accessor && !matches!(self.builtin(decorator), Some("staticmethod" | "classmethod" | "property"))
                {
                    self.add(CallKind::Decorator, Action::Call(reference));
                }
            }
            Op::Raise { exception } => self.add(CallKind::Constructor, Action::Raise(self.reference(exception))),
            Op::Import { module, .. } | Op::ImportStar { module } => {
                self.add(CallKind::Call, Action::Import(symbol(module), None))
            }
            Op::ImportFrom { module, name, .. } => {
                self.add(CallKind::Call, Action::Import(symbol(module), Some(symbol(name))))
            }
            Op::Class { scope, ref arguments, .. } => {
                self.add(CallKind::Constructor, Action::Create(outliner.methods[scope]));
                if let Some(metaclass) = self.keyword(arguments, "metaclass") {
                    self.extras.push((scope, outliner.context.library.names().metaclass_slot, metaclass));
                }
            }
            _ => {}
        }
        outliner.definition(op).unwrap_or_default()
    }

    fn keyword(&self, arguments: &[Argument], keyword: &str) -> Option<Reference> {
        let text = |name| self.outliner.context.interner.text(self.outliner.module.symbol(name));
        let is_named =
            |argument: &&Argument| matches!(argument.kind, ArgumentKind::Keyword(name) if text(name) == keyword);
        arguments.iter().find(is_named).map(|argument| self.reference(argument.value))
    }

    fn call(&mut self, callee: Operand, arguments: &[Argument]) -> Reference {
        let (outliner, reference) = (self.outliner, self.reference(callee));
        self.add(CallKind::Call, Action::Call(reference.clone()));
        if outliner.has(Feature::Libraries) {
            self.callbacks(callee, &reference, arguments);
        }
        match (self.builtin(callee), arguments) {
            (Some("super"), [class, ..]) => self.reference(class.value).wrap(Reference::Super),
            (Some("property"), _) if outliner.has(Feature::Descriptors) => self.accessors(arguments),
            (Some("getattr"), [object, Argument { value: Operand::Constant(Constant::Str(name)), .. }, ..])
                if outliner.has(Feature::Reflection) =>
            {
                self.reference(object.value).attribute(outliner.module.symbol(*name))
            }
            _ => reference.wrap(Reference::Result),
        }
    }

    /// The functions in `property(read, fset=write)`.
    fn accessors(&self, arguments: &[Argument]) -> Reference {
        let roles = [("fget", Role::Getter), ("fset", Role::Setter), ("fdel", Role::Deleter)];
        let accessors = roles.into_iter().enumerate().filter_map(|(position, (keyword, role))| {
            let by_position = arguments.get(position).filter(|argument| argument.kind == ArgumentKind::Positional);
            match by_position
                .map(|argument| self.reference(argument.value))
                .or_else(|| self.keyword(arguments, keyword))?
            {
                Reference::Function(function, _) => Some(Reference::Function(function, role)),
                _ => None,
            }
        });
        Reference::Either(accessors.collect())
    }

    /// What the built-ins call in turn. The library's models say more, but they work by passing values.
    fn callbacks(&mut self, callee: Operand, reference: &Reference, arguments: &[Argument]) {
        let (context, kind) = (self.outliner.context, CallKind::Callback);
        let names = context.library.names();
        if let Reference::Global(name) | Reference::Attribute(_, name) = *reference
            // `rows.filter(...)` is not the built-in, and neither is the project's own `sum`.
            && (self.builtin(callee).is_some() || !context.library.is_builtin(name))
        {
            let function = match context.interner.text(name) {
                "sorted" | "sort" | "min" | "max" | "groupby" | "nsmallest" | "nlargest" => {
                    self.keyword(arguments, "key")
                }
                "map" | "filter" | "reduce" | "starmap" | "filterfalse" | "takewhile" | "dropwhile" => {
                    arguments.first().map(|first| self.reference(first.value))
                }
                _ => None,
            };
            function.into_iter().for_each(|function| self.add(kind, Action::Callback(function)));
            // The items are values, so their class is unknown.
            let (less, add) = (names.operator(Operator::Less), names.operator(Operator::Add));
            match context.interner.text(name) {
                "sorted" | "sort" | "min" | "max" => self.special(kind, UNKNOWN, &[less.plain, less.reflected]),
                "sum" => self.special(kind, UNKNOWN, &[add.plain, add.reflected]),
                _ => {}
            }
        }
        let (Some(builtin), Some(first)) = (self.builtin(callee), arguments.first()) else { return };
        match builtin {
            "abs" => self.special(kind, first.value, &[names.abs]),
            "round" => self.special(kind, first.value, &[names.round]),
            "divmod" => self.special(kind, first.value, &[names.divmod]),
            "int" => self.special(kind, first.value, &[names.int, names.index]),
            "float" => self.special(kind, first.value, &[names.float, names.index]),
            "reversed" => self.special(kind, first.value, &[names.reversed, names.getitem]),
            "isinstance" => {
                arguments[1..].iter().for_each(|class| self.special(kind, class.value, &[names.instancecheck]))
            }
            "len" => self.special(kind, first.value, &[names.len]),
            "hash" => self.special(kind, first.value, &[names.hash]),
            "next" => self.special(kind, first.value, &[names.next]),
            "iter" => self.special(kind, first.value, &[names.iter]),
            "repr" => self.special(kind, first.value, &[names.repr]),
            "bool" => self.special(kind, first.value, &[names.bool, names.len]),
            "format" => self.special(kind, first.value, &[names.format, names.str, names.repr]),
            "str" | "print" => {
                arguments.iter().for_each(|shown| self.special(kind, shown.value, &[names.str, names.repr]))
            }
            "list" | "tuple" | "set" | "frozenset" | "sorted" | "sum" | "min" | "max" | "any" | "all" | "enumerate" => {
                self.iterate(kind, first.value, false)
            }
            _ => {}
        }
    }

    /// Notes the special methods and properties that an instruction may run.
    fn implicit(&mut self, op: &Op) {
        let outliner = self.outliner;
        let (names, kind) = (outliner.context.library.names(), CallKind::Operator);
        let has = |feature| outliner.has(feature);
        match *op {
            Op::Iterate { iterable, is_async, .. } if has(Feature::Iterators) => {
                self.iterate(CallKind::Iteration, iterable, is_async)
            }
            Op::Unpack { sequence, .. } if has(Feature::Iterators) => {
                self.iterate(CallKind::Iteration, sequence, false)
            }
            Op::Enter { manager, is_async, .. } if has(Feature::With) => {
                self.special(CallKind::With, manager, &[if is_async { names.aenter } else { names.enter }])
            }
            Op::Exit { manager, is_async } if has(Feature::With) => {
                self.special(CallKind::With, manager, &[if is_async { names.aexit } else { names.exit }])
            }
            Op::GetAttribute { object, name, .. } if has(Feature::Descriptors) => {
                self.access(object, name, Role::Getter)
            }
            Op::SetAttribute { object, name, .. } if has(Feature::Descriptors) => {
                self.access(object, name, Role::Setter)
            }
            Op::DeleteAttribute { object, name } if has(Feature::Descriptors) => {
                self.access(object, name, Role::Deleter)
            }
            _ if !has(Feature::Operators) => {}
            Op::GetItem { object, .. } | Op::Slice { object, .. } => {
                self.special(kind, object, &[names.getitem, names.missing])
            }
            Op::SetItem { object, .. } => self.special(kind, object, &[names.setitem]),
            Op::DeleteItem { object, .. } => self.special(kind, object, &[names.delitem]),
            Op::Await { value, .. } => self.special(kind, value, &[names.await_]),
            Op::Binary { operator, left, right, is_in_place, .. } => {
                let methods = names.operator(operator);
                match operator {
                    Operator::Contains => self.special(kind, left, &[methods.plain, names.iter, names.getitem]),
                    Operator::NotEqual => {
                        [left, right].into_iter().for_each(|side| self.special(kind, side, &[methods.plain, names.eq]))
                    }
                    _ => {
                        self.special(kind, left, &[methods.in_place, methods.plain][usize::from(!is_in_place)..]);
                        self.special(kind, right, &[methods.reflected]);
                    }
                }
            }
            Op::Unary { operator, operand, .. } => match operator {
                UnaryOperator::Negate => self.special(kind, operand, &[names.neg]),
                UnaryOperator::Plus => self.special(kind, operand, &[names.pos]),
                UnaryOperator::Invert => self.special(kind, operand, &[names.invert]),
                UnaryOperator::Truth if self.follows_comparison() => {}
                UnaryOperator::Truth => self.special(kind, operand, &[names.bool, names.len]),
                UnaryOperator::Format => self.special(kind, operand, &[names.format, names.str, names.repr]),
                UnaryOperator::Str => self.special(kind, operand, &[names.str, names.repr]),
                UnaryOperator::Repr => self.special(kind, operand, &[names.repr]),
            },
            _ => {}
        }
    }

    /// Without values, a comparison is taken to give a bool.
    fn follows_comparison(&self) -> bool {
        let earlier = &self.outliner.module.scopes[self.scope].instructions[..self.instruction as usize];
        earlier.last().is_some_and(|last| matches!(last.op, Op::Binary { operator, .. } if operator.is_comparison()))
    }

    fn special(&mut self, kind: CallKind, receiver: Operand, methods: &[Symbol]) {
        let receiver = self.reference(receiver);
        if !matches!(receiver, Reference::Literal(_)) {
            self.add(kind, Action::Special(receiver, methods.into()));
        }
    }

    fn iterate(&mut self, kind: CallKind, iterable: Operand, is_async: bool) {
        let names = self.outliner.context.library.names();
        let (start, step) =
            if is_async { (&[names.aiter][..], names.anext) } else { (&[names.iter, names.getitem][..], names.next) };
        if !matches!(self.reference(iterable), Reference::Literal(_)) {
            self.special(kind, iterable, start);
            // The iterator is a value, so its class is unknown.
            self.special(kind, UNKNOWN, &[step]);
        }
    }

    fn access(&mut self, object: Operand, name: callscope_ir::Name, role: Role) {
        self.add(CallKind::Property, Action::Access(self.reference(object), self.outliner.module.symbol(name), role));
    }
}
