//! The expressions that a statement stands for, given what its operands point to.

use callscope_ir::{self as ir, ArgumentKind, Constant, Op, Operand, Span, UnaryOperator};
use callscope_semantics::concrete::quoted;
use callscope_semantics::{At, Feature, FrameId, Place, Value, ValueId, Var, World};

use crate::support::nodes::Nodes;

/// How many combinations of operands one statement tries, for the few that may succeed.
pub const MAX_ATTEMPTS: usize = 8;
const MAX_LENGTH: usize = 4000;

/// The ways to write a statement, or a part of one.
pub struct Choices {
    pub texts: Vec<String>,
    /// False if it may also be something that cannot be written.
    pub are_all: bool,
}

impl Choices {
    fn one(text: String) -> Self {
        Self { texts: vec![text], are_all: true }
    }

    fn inexpressible() -> Self {
        Self { texts: Vec::new(), are_all: false }
    }

    fn followed_by(self, next: Self) -> Self {
        let count = self.texts.len() * next.texts.len();
        let pairs = self.texts.iter().flat_map(|first| next.texts.iter().map(move |second| [first, second]));
        let fitting = pairs.filter(|[first, second]| first.len() + second.len() <= MAX_LENGTH);
        let texts = Vec::from_iter(fitting.take(MAX_ATTEMPTS).map(|[first, second]| format!("{first}{second}")));
        Self { are_all: self.are_all && next.are_all && texts.len() == count, texts }
    }

    fn then(self, text: &str) -> Self {
        self.followed_by(Self::one(text.to_owned()))
    }
}

pub fn is_evaluable(op: &Op) -> bool {
    match op {
        Op::Binary { operator, .. } => !operator.is_comparison(),
        Op::Unary { operator, .. } => sign(*operator).is_some(),
        Op::Slice { window, .. } => window.is_some(),
        Op::Iterate { is_async, .. } => !is_async,
        Op::Call { .. } | Op::GetAttribute { .. } | Op::GetItem { .. } | Op::Unpack { .. } => true,
        _ => false,
    }
}

fn sign(operator: UnaryOperator) -> Option<&'static str> {
    match operator {
        UnaryOperator::Negate => Some("(-"),
        UnaryOperator::Plus => Some("(+"),
        UnaryOperator::Invert => Some("(~"),
        _ => None,
    }
}

pub struct Statement<'a, 'p> {
    pub world: &'a mut World<'p>,
    pub nodes: &'a mut Nodes,
    pub at: At,
    /// The nodes that the expressions depend on.
    pub read: Vec<Var>,
}

impl Statement<'_, '_> {
    pub fn expressions(&mut self) -> Choices {
        let program = self.world.program;
        let module = program.module_of(self.world.scope_id(self.at.frame));
        let text = |name| program.text(module.symbol(name));
        let start = |text: &str| Choices::one(text.to_owned());
        match self.world.scope(self.at.frame).instructions[self.at.instruction as usize].op {
            // A name without source grows by itself, and is evaluated where it is used.
            Op::GetAttribute { object, name, .. } => self.owner(object).then(".").then(text(name)),
            Op::Call { callee, ref arguments, .. } => {
                let mut call = self.operand(callee).then("(");
                for argument in arguments {
                    call = match argument.kind {
                        _ if call.texts.is_empty() => return call,
                        ArgumentKind::Positional => call,
                        ArgumentKind::Keyword(name) => call.then(text(name)).then("="),
                        ArgumentKind::Star | ArgumentKind::DoubleStar => return Choices::inexpressible(),
                    };
                    call = call.followed_by(self.argument(argument)).then(",");
                }
                call.then(")")
            }
            Op::GetItem { object, key, .. } => self.item(object, key),
            Op::Unpack { sequence, position, .. } => self.item(sequence, Operand::Constant(position)),
            Op::Slice { object, window: Some(window), .. } => {
                self.receiver(object, true).then(&format!("[{}:{}]", window.start, window.stop))
            }
            // The first item stands for the others, which may differ.
            Op::Iterate { iterable, .. } => {
                let first = start("builtins.next(builtins.iter(").followed_by(self.receiver(iterable, true)).then("))");
                Choices { are_all: false, ..first }
            }
            Op::Binary { operator, left, right, .. } => {
                let left = start("(").followed_by(self.receiver(left, true)).then(operator.sign());
                left.followed_by(self.operand(right)).then(")")
            }
            Op::Unary { operator, operand, .. } => {
                start(sign(operator).unwrap_or("(")).followed_by(self.receiver(operand, true)).then(")")
            }
            _ => Choices::inexpressible(),
        }
    }

    fn item(&mut self, container: Operand, key: Operand) -> Choices {
        self.receiver(container, true).then("[").followed_by(self.operand(key)).then("]")
    }

    /// A display of constants, such as `{}`, is a concrete object too. The program may fill it, so only its
    /// attributes are evaluated.
    fn owner(&mut self, operand: Operand) -> Choices {
        let mut choices = self.receiver(operand, false);
        if let Some(place) = self.place(operand).ok().filter(|_| !self.world.has(Feature::BuiltinResults)) {
            let node = self.nodes.of(self.world, place);
            let values = self.nodes.values(node);
            let displays = Vec::from_iter(values.iter().filter_map(|&value| self.display(value)));
            choices.are_all |= choices.texts.len() + displays.len() == values.len();
            choices.texts.extend(displays);
        }
        choices
    }

    fn display(&self, value: ValueId) -> Option<String> {
        let made = self.world.origin(value)?;
        let instruction = self.world.scope(made.frame).instructions.get(made.instruction as usize)?;
        let Op::Container { entries, .. } = &instruction.op else { return None };
        let is_constant = entries.iter().all(|(key, item)| key.is_constant() && item.is_constant());
        self.written_in(made.frame, instruction.span).texts.pop().filter(|_| is_constant)
    }

    /// Where the built-in types have models, what a constant does is left to those.
    fn receiver(&mut self, operand: Operand, takes_names: bool) -> Choices {
        let takes_constants = !self.world.has(Feature::BuiltinResults);
        if operand.is_constant() && !takes_constants {
            return Choices::inexpressible();
        }
        self.choices(operand, takes_names, takes_constants)
    }

    fn operand(&mut self, operand: Operand) -> Choices {
        self.choices(operand, true, true)
    }

    fn argument(&mut self, argument: &ir::Argument) -> Choices {
        match argument.literal {
            Some(span) => self.written_in(self.at.frame, span),
            None => self.operand(argument.value),
        }
    }

    fn written_in(&self, frame: FrameId, span: Span) -> Choices {
        let source = &self.world.program.module_of(self.world.scope_id(frame)).source.text;
        let text = source.get(span.start as usize..span.end as usize).filter(|text| text.len() <= MAX_LENGTH);
        text.map_or_else(Choices::inexpressible, |text| Choices::one(format!("literal({})", quoted(text))))
    }

    fn place(&mut self, operand: Operand) -> Result<Place, Constant> {
        let frame = self.at.frame;
        Ok(match operand {
            Operand::Constant(constant) => return Err(constant),
            Operand::Temp(temp) => Place::Temp(frame, temp),
            Operand::Local(variable) => Place::Variable(frame, variable),
            Operand::Outer(outer) => {
                let (owner, variable) = self.world.scope(frame).outers[outer];
                Place::Variable(self.world.enclosing_frame(frame, owner), variable)
            }
        })
    }

    fn choices(&mut self, operand: Operand, takes_names: bool, takes_constants: bool) -> Choices {
        let place = match self.place(operand) {
            Ok(place) => place,
            Err(constant) => return self.constant(constant),
        };
        let node = self.nodes.of(self.world, place);
        self.read.push(node);
        let values: &[ValueId] = self.nodes.values(node);
        if let (Place::Variable(frame, variable), [_]) = (place, values)
            && takes_constants
            && let scope = self.world.scope(frame)
            && scope.variables[variable].assignments == 1
            && let Some(&(_, span)) = scope.declarations.literals.iter().find(|(other, _)| *other == variable)
        {
            return self.written_in(self.at.frame, span);
        }
        let taken = values.iter().filter(|&&value| match self.world.value(value) {
            Value::External { .. } => takes_names,
            Value::Str(_) | Value::Int(_) | Value::FromEnd(_) => takes_constants,
            _ => true,
        });
        let texts = Vec::from_iter(taken.filter_map(|&value| self.world.expression_of(value)).take(MAX_ATTEMPTS));
        Choices { are_all: texts.len() == values.len(), texts }
    }

    fn constant(&self, constant: Constant) -> Choices {
        let program = self.world.program;
        Choices::one(match constant {
            Constant::None => "None".to_owned(),
            Constant::Int(number) => format!("({number})"),
            Constant::FromEnd(distance) => format!("(-{distance})"),
            Constant::Str(name) => {
                quoted(program.text(program.module_of(self.world.scope_id(self.at.frame)).symbol(name)))
            }
            _ => return Choices::inexpressible(),
        })
    }
}
