//! PoTo+'s shallow pass (section 4.1), for the code that a solver did not reach: the built-in types and the annotations
//! that assignments and returns show by themselves. Nothing is followed from one statement to the next.

use callscope_ir::{Constant, ContainerKind, Op, Operand, Temp, TypeExpression};
use rustc_hash::FxHashMap;

use super::naming::{class_name, plain_result};
use super::{Bindings, Held};
use crate::program::Declared;
use crate::{Alternative, Program, ScopeId};

/// The built-ins whose call gives an object of that name.
const CONSTRUCTORS: &[&str] = &[
    "bool",
    "bytearray",
    "bytes",
    "complex",
    "dict",
    "enumerate",
    "filter",
    "float",
    "frozenset",
    "int",
    "list",
    "map",
    "object",
    "range",
    "set",
    "slice",
    "str",
    "tuple",
    "zip",
];

/// The variables and the result of one scope.
pub fn bindings(program: &Program, id: ScopeId) -> Bindings {
    let scope = program.scope(id);
    let makers = scope.instructions.iter().filter_map(|instruction| Some((instruction.op.result()?, &instruction.op)));
    let reader = Reader { program, id, makers: makers.collect() };
    let mut bindings = Bindings::new();
    for (variable, annotation) in &scope.declarations.annotations {
        reader.add_declared(bindings.entry((id, Some(*variable))).or_default(), annotation);
    }
    for parameter in (0..scope.signature.count()).map(|position| Some(position.into())) {
        bindings.entry((id, parameter)).or_insert_with(|| {
            let mut held = Held::default();
            let extras = [(scope.signature.extra_positional, "tuple"), (scope.signature.extra_keywords, "dict")];
            held.add(extras.iter().find(|(extra, _)| *extra == parameter).map(|&(_, name)| name));
            held
        });
    }
    let mut returned = Held::default();
    for instruction in &scope.instructions {
        match instruction.op {
            Op::Assign { target: Operand::Local(variable), value } => {
                reader.add(bindings.entry((id, Some(variable))).or_default(), value)
            }
            Op::Return { value } if scope.declarations.returns.is_none() => reader.add(&mut returned, value),
            _ => {}
        }
    }
    scope.declarations.returns.iter().for_each(|annotation| reader.add_declared(&mut returned, annotation));
    let created = plain_result(scope).map(|name| Held { types: [name.to_owned()].into(), is_open: false });
    bindings.insert((id, None), created.unwrap_or(returned));
    bindings
}

struct Reader<'a> {
    program: &'a Program<'a>,
    id: ScopeId,
    /// The instruction that defines each temp.
    makers: FxHashMap<Temp, &'a Op>,
}

impl Reader<'_> {
    fn add(&self, held: &mut Held, value: Operand) {
        let maker = if let Operand::Temp(temp) = value { self.makers.get(&temp) } else { None };
        match (value, maker) {
            (_, Some(Op::Annotated { annotation, .. })) => self.add_declared(held, annotation),
            (_, Some(op)) => held.add(self.type_made_by(op)),
            (Operand::Constant(constant), _) => held.add(type_of_constant(constant)),
            _ => held.add(None),
        }
    }

    fn type_made_by(&self, op: &Op) -> Option<&'static str> {
        Some(match *op {
            Op::Container { kind: ContainerKind::List, .. } => "list",
            Op::Container { kind: ContainerKind::Tuple, .. } => "tuple",
            Op::Container { kind: ContainerKind::Set, .. } => "set",
            Op::Container { kind: ContainerKind::Dict, .. } => "dict",
            Op::Container { kind: ContainerKind::Generator, .. } => "generator",
            Op::Join { .. } => "str",
            Op::Binary { operator, .. } if operator.is_comparison() => "bool",
            Op::Function { .. } => "callable",
            Op::Class { .. } => "type",
            Op::Import { .. } => "module",
            Op::Call { callee: Operand::Outer(outer), .. } => {
                let (scope, variable) = self.program.scope(self.id).outers[outer];
                let callee = TypeExpression::Named { scope, variable, path: [].into(), arguments: [].into() };
                let Declared::Library(path) = self.program.declared(self.id, &callee)? else { return None };
                CONSTRUCTORS.iter().find(|&&name| path.strip_prefix("<builtin>.") == Some(name))?
            }
            _ => return None,
        })
    }

    fn add_declared(&self, held: &mut Held, annotation: &TypeExpression) {
        for alternative in &self.program.resolve_type(self.id, annotation).0 {
            held.add(match alternative {
                Alternative::Instance(class, _) | Alternative::Protocol(class) => {
                    Some(class_name(&self.program.scope(*class).qualified_name))
                }
                Alternative::Library(path) => Some(class_name(path)),
                Alternative::Class(_) => Some("type"),
                Alternative::Callable => Some("callable"),
                Alternative::Any | Alternative::Collection(..) => None,
            });
        }
    }
}

fn type_of_constant(constant: Constant) -> Option<&'static str> {
    Some(match constant {
        Constant::None => "None",
        Constant::Int(_) | Constant::FromEnd(_) | Constant::AnyInt => "int",
        Constant::Str(_) | Constant::AnyStr => "str",
        Constant::Bool => "bool",
        Constant::Float => "float",
        Constant::Bytes => "bytes",
        Constant::DefiningClass => "type",
        Constant::Unknown => return None,
    })
}
