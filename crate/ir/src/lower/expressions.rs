//! Expressions, each to the operand that holds its value.

use ruff_python_ast::{self as ast, CmpOp, Expr};

use super::strings::is_dotted_name;
use super::{ANY_INT, Lowerer, NONE, UNKNOWN, span};
use crate::*;

/// Longer strings and larger numbers are hardly ever keys or names, so only their type is kept.
const MAX_CONSTANT_LENGTH: usize = 64;
const MAX_CONSTANT_INT: u32 = 1023;

const MAX_IMPORT_PATH: usize = 8;

const BOOL: Operand = Operand::Constant(Constant::Bool);

pub(super) fn operator(operator: ast::Operator) -> Operator {
    match operator {
        ast::Operator::Add => Operator::Add,
        ast::Operator::Sub => Operator::Subtract,
        ast::Operator::Mult => Operator::Multiply,
        ast::Operator::MatMult => Operator::MatrixMultiply,
        ast::Operator::Div => Operator::Divide,
        ast::Operator::FloorDiv => Operator::FloorDivide,
        ast::Operator::Mod => Operator::Modulo,
        ast::Operator::Pow => Operator::Power,
        ast::Operator::LShift => Operator::ShiftLeft,
        ast::Operator::RShift => Operator::ShiftRight,
        ast::Operator::BitAnd => Operator::And,
        ast::Operator::BitOr => Operator::Or,
        ast::Operator::BitXor => Operator::Xor,
    }
}

fn small_int(expression: &Expr) -> Option<u32> {
    expression
        .as_number_literal_expr()?
        .value
        .as_int()?
        .as_u16()
        .map(u32::from)
        .filter(|&number| number <= MAX_CONSTANT_INT)
}

/// A string, a number or their like.
pub(super) fn is_scalar_literal(expression: &Expr) -> bool {
    expression.as_unary_op_expr().map_or(expression, |signed| &signed.operand).is_literal_expr()
}

fn is_literal(expression: &Expr) -> bool {
    match expression {
        Expr::List(ast::ExprList { elts, .. })
        | Expr::Tuple(ast::ExprTuple { elts, .. })
        | Expr::Set(ast::ExprSet { elts, .. }) => elts.iter().all(is_literal),
        Expr::Dict(dictionary) => {
            dictionary.items.iter().all(|item| item.key.as_ref().is_some_and(is_literal) && is_literal(&item.value))
        }
        _ => is_scalar_literal(expression),
    }
}

/// The operand that is evaluated first in one link of a chain such as `a.b(c)[d] + e`.
fn previous_link(expression: &Expr) -> Option<&Expr> {
    match expression {
        Expr::Attribute(attribute) => Some(&attribute.value),
        Expr::Call(call) => Some(&call.func),
        Expr::Subscript(subscript) => Some(&subscript.value),
        Expr::BinOp(binary) => Some(&binary.left),
        _ => None,
    }
}

impl Lowerer {
    pub(super) fn expression(&mut self, expression: &Expr) -> Operand {
        // A loop, since a chain can be far longer than the stack is deep.
        let mut links = smallvec::SmallVec::<[&Expr; 4]>::new();
        let mut start = expression;
        while let Some(previous) = previous_link(start) {
            links.push(start);
            start = previous;
        }
        let value = self.atom(start);
        links.into_iter().rev().fold(value, |value, link| self.link(link, value))
    }

    /// The value as it is now, for a use that comes after its variable may have been assigned again.
    pub(super) fn snapshot(&mut self, expression: &Expr) -> Operand {
        match self.expression(expression) {
            value @ (Operand::Local(_) | Operand::Outer(_)) => {
                self.compute(span(expression), |copy| Op::Assign { target: Operand::Temp(copy), value })
            }
            value => value,
        }
    }

    fn link(&mut self, link: &Expr, first: Operand) -> Operand {
        match link {
            Expr::Attribute(attribute) => self.get_attribute(attribute, first),
            Expr::Call(call) => self.call(call, first),
            Expr::Subscript(subscript) => self.subscript(subscript, first),
            Expr::BinOp(binary) => {
                let right = self.expression(&binary.right);
                self.binary(span(binary), operator(binary.op), first, right)
            }
            _ => first,
        }
    }

    fn atom(&mut self, expression: &Expr) -> Operand {
        use ContainerKind::*;
        let at = span(expression);
        if matches!(expression, Expr::List(_) | Expr::Tuple(_) | Expr::Set(_) | Expr::Dict(_))
            && let Some(table) = self.table(expression)
        {
            return table;
        }
        match expression {
            Expr::Name(name) if name.id.is_empty() => UNKNOWN,
            Expr::Name(name) => self.read_name(&name.id),
            Expr::StringLiteral(string)
                if string.value.len() <= MAX_CONSTANT_LENGTH || is_dotted_name(string.value.to_str()) =>
            {
                let text = self.intern(string.value.to_str());
                self.module.assignable_attributes.push(text);
                Operand::Constant(Constant::Str(text))
            }
            Expr::StringLiteral(_) => Operand::Constant(Constant::AnyStr),
            Expr::NumberLiteral(number) if number.value.is_int() => {
                Operand::Constant(small_int(expression).map_or(Constant::AnyInt, Constant::Int))
            }
            Expr::NumberLiteral(_) => Operand::Constant(Constant::Float),
            Expr::BytesLiteral(_) => Operand::Constant(Constant::Bytes),
            Expr::BooleanLiteral(_) => BOOL,
            Expr::NoneLiteral(_) => NONE,
            Expr::FString(string) => self.formatted(string),
            Expr::TString(template) => {
                template.value.elements().for_each(|element| _ = self.interpolate(element, false));
                UNKNOWN
            }
            Expr::List(list) => self.sequence(at, List, &list.elts),
            Expr::Tuple(tuple) => self.sequence(at, Tuple, &tuple.elts),
            Expr::Set(set) => self.sequence(at, Set, &set.elts),
            Expr::Dict(dictionary) => self.dictionary(dictionary),
            Expr::ListComp(list) => self.comprehension(at, List, &list.generators, None, &list.elt),
            Expr::SetComp(set) => self.comprehension(at, Set, &set.generators, None, &set.elt),
            Expr::Generator(lazy) => self.comprehension(at, Generator, &lazy.generators, None, &lazy.elt),
            Expr::DictComp(dict) => self.comprehension(at, Dict, &dict.generators, dict.key.as_deref(), &dict.value),
            Expr::Lambda(lambda) => self.lambda(lambda),
            Expr::If(choice) => self.conditional(choice),
            Expr::BoolOp(logic) => self.logic(logic),
            Expr::Compare(compare) => self.compare(compare),
            Expr::UnaryOp(unary) => self.unary_expression(unary),
            Expr::Named(named) => {
                let value = self.snapshot(&named.value);
                self.assign(&named.target, value);
                value
            }
            Expr::Await(awaited) => {
                let value = self.expression(&awaited.value);
                self.compute(at, |result| Op::Await { result, value })
            }
            Expr::Yield(yielded) => {
                let value = yielded.value.as_ref().map_or(NONE, |value| self.expression(value));
                self.emit_yield(at, value)
            }
            Expr::YieldFrom(delegated) => {
                let value = self.expression(&delegated.value);
                let item = self.compute(at, |result| Op::Iterate { result, iterable: value, is_async: false });
                self.emit_yield(at, item);
                // Like `await`, it evaluates to what the other generator returns.
                self.compute(at, |result| Op::Await { result, value })
            }
            Expr::Starred(starred) => self.expression(&starred.value),
            Expr::Slice(slice) => {
                [&slice.lower, &slice.upper, &slice.step]
                    .into_iter()
                    .flatten()
                    .for_each(|part| _ = self.expression(part));
                UNKNOWN
            }
            _ => UNKNOWN,
        }
    }

    fn emit_yield(&mut self, span: Span, value: Operand) -> Operand {
        if !self.scope().kind.is_callable() {
            return UNKNOWN;
        }
        self.scope().is_generator = true;
        self.compute(span, |result| Op::Yield { result, value })
    }

    pub(super) fn get_attribute(&mut self, attribute: &ast::ExprAttribute, object: Operand) -> Operand {
        let name = self.mangled(&attribute.attr);
        let objects = std::iter::successors(Some(&*attribute.value), |object| Some(&object.as_attribute_expr()?.value));
        let root = objects.take(MAX_IMPORT_PATH).find_map(Expr::as_name_expr);
        let is_import_path = root.is_some_and(|root| self.is_imported(&root.id));
        self.compute(span(attribute), |result| Op::GetAttribute { result, object, name, is_import_path })
    }

    fn call(&mut self, call: &ast::ExprCall, callee: Operand) -> Operand {
        let is_bare_super =
            call.arguments.is_empty() && call.func.as_name_expr().is_some_and(|name| name.id == "super");
        let arguments = if is_bare_super && self.scope().signature.positional > 0 {
            let implied = [Operand::Constant(Constant::DefiningClass), Operand::Local(Variable::new(0))];
            implied.map(|value| Argument { kind: ArgumentKind::Positional, value, literal: None }).into()
        } else {
            let mut arguments = self.arguments(&call.arguments);
            self.field_names(call).into_iter().for_each(|names| arguments[1].value = names);
            arguments
        };
        let value = self.compute(span(call), |result| Op::Call { result, callee, arguments });
        self.cast_annotation(call).map_or(value, |annotation| self.annotated(span(call), value, annotation))
    }

    /// Positional arguments come first, as Python binds them.
    pub(super) fn arguments(&mut self, arguments: &ast::Arguments) -> Box<[Argument]> {
        let mut lowered = Vec::with_capacity(arguments.len());
        for argument in &arguments.args {
            let kind = if argument.is_starred_expr() { ArgumentKind::Star } else { ArgumentKind::Positional };
            lowered.push(self.argument(kind, argument));
        }
        for keyword in &arguments.keywords {
            let name = keyword.arg.as_ref().map(|name| self.intern(name));
            self.module.assignable_attributes.extend(name);
            let kind = name.map_or(ArgumentKind::DoubleStar, ArgumentKind::Keyword);
            lowered.push(self.argument(kind, &keyword.value));
        }
        lowered.into()
    }

    fn argument(&mut self, kind: ArgumentKind, written: &Expr) -> Argument {
        let value = self.expression(written);
        let is_exact = matches!(value, Operand::Constant(Constant::None | Constant::Int(_) | Constant::Str(_)));
        Argument { kind, value, literal: (!is_exact && is_literal(written)).then(|| span(written)) }
    }

    fn subscript(&mut self, subscript: &ast::ExprSubscript, object: Operand) -> Operand {
        let key = self.expression(&subscript.slice);
        let Expr::Slice(slice) = &*subscript.slice else {
            return self.compute(span(subscript), |result| Op::GetItem { result, object, key });
        };
        let bound = |part: &Option<Box<Expr>>, absent| {
            part.as_deref().map_or(Some(absent), |part| Some(small_int(part)? as u16))
        };
        let bounds = bound(&slice.lower, 0).zip(bound(&slice.upper, u16::MAX)).filter(|_| slice.step.is_none());
        let window = bounds.map(|(start, stop)| Window { start, stop });
        self.compute(span(subscript), |result| Op::Slice { result, object, window })
    }

    pub(super) fn binary(&mut self, span: Span, operator: Operator, left: Operand, right: Operand) -> Operand {
        self.compute(span, |result| Op::Binary { result, operator, left, right, is_in_place: false })
    }

    pub(super) fn unary(&mut self, span: Span, operator: UnaryOperator, operand: Operand) -> Operand {
        match operand {
            Operand::Constant(Constant::Int(number @ 1..)) if operator == UnaryOperator::Negate => {
                Operand::Constant(Constant::FromEnd(number))
            }
            Operand::Constant(Constant::Int(_) | Constant::FromEnd(_)) => ANY_INT,
            Operand::Constant(_) => operand,
            _ => self.compute(span, |result| Op::Unary { result, operator, operand }),
        }
    }

    fn unary_expression(&mut self, unary: &ast::ExprUnaryOp) -> Operand {
        let operator = match unary.op {
            ast::UnaryOp::USub => UnaryOperator::Negate,
            ast::UnaryOp::UAdd => UnaryOperator::Plus,
            ast::UnaryOp::Invert => UnaryOperator::Invert,
            ast::UnaryOp::Not => {
                let branches = self.test(&unary.operand);
                self.join(branches);
                return BOOL;
            }
        };
        let operand = self.expression(&unary.operand);
        self.unary(span(unary), operator, operand)
    }

    fn compare(&mut self, compare: &ast::ExprCompare) -> Operand {
        let at = span(compare);
        let mut left = self.expression(&compare.left);
        let mut result = BOOL;
        for (comparison, right) in compare.ops.iter().zip(&compare.comparators) {
            if result != BOOL {
                self.unary(at, UnaryOperator::Truth, result);
            }
            let right = self.expression(right);
            result = self.comparison(at, *comparison, [left, right]);
            left = right;
        }
        result
    }

    pub(super) fn comparison(&mut self, at: Span, comparison: CmpOp, [left, right]: [Operand; 2]) -> Operand {
        match comparison {
            CmpOp::Is | CmpOp::IsNot => BOOL,
            CmpOp::In | CmpOp::NotIn => self.binary(at, Operator::Contains, right, left),
            CmpOp::Eq => self.binary(at, Operator::Equal, left, right),
            CmpOp::NotEq => self.binary(at, Operator::NotEqual, left, right),
            CmpOp::Lt => self.binary(at, Operator::Less, left, right),
            CmpOp::LtE => self.binary(at, Operator::LessOrEqual, left, right),
            CmpOp::Gt => self.binary(at, Operator::Greater, left, right),
            CmpOp::GtE => self.binary(at, Operator::GreaterOrEqual, left, right),
        }
    }
}
