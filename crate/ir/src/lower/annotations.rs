//! Expressions that stand for types.

use ruff_python_ast::{self as ast, Expr};

use super::Lowerer;
use crate::*;

const MAX_DEPTH: u32 = 8;
/// A string annotation is parsed without the check on nesting, so it must be too short to need one.
const MAX_QUOTED_LENGTH: usize = 200;

pub(super) fn last_name(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Name(name) => Some(&name.id),
        Expr::Attribute(attribute) => Some(&attribute.attr),
        _ => None,
    }
}

impl Lowerer {
    pub(super) fn type_expression(&mut self, expression: &Expr) -> TypeExpression {
        self.type_at(expression, 0)
    }

    fn types_at<'a>(&mut self, parts: impl IntoIterator<Item = &'a Expr>, depth: u32) -> Box<[TypeExpression]> {
        parts.into_iter().map(|part| self.type_at(part, depth + 1)).collect()
    }

    fn type_at(&mut self, expression: &Expr, depth: u32) -> TypeExpression {
        match expression {
            _ if depth > MAX_DEPTH => TypeExpression::Unknown,
            Expr::NoneLiteral(_) => TypeExpression::None,
            Expr::Name(_) | Expr::Attribute(_) => self.named_type(expression, Box::default()),
            Expr::Tuple(tuple) => TypeExpression::Union(self.types_at(&tuple.elts, depth)),
            Expr::BinOp(_) => {
                let (mut parts, mut rest) = (Vec::new(), expression);
                while let Some(union) = rest.as_bin_op_expr().filter(|union| union.op == ast::Operator::BitOr) {
                    parts.push(&*union.right);
                    rest = &union.left;
                }
                if parts.is_empty() {
                    TypeExpression::Unknown
                } else {
                    TypeExpression::Union(self.types_at(parts.into_iter().chain([rest]), depth))
                }
            }
            // The strings in a `Literal` are values.
            Expr::Subscript(generic) if last_name(&generic.value) != Some("Literal") => {
                let arguments = match &*generic.slice {
                    // `tuple[Dog, ...]` has one type for all its items.
                    Expr::Tuple(several) if matches!(several.elts[..], [_, Expr::EllipsisLiteral(_)]) => {
                        self.types_at(&several.elts[..1], depth)
                    }
                    Expr::Tuple(several) => self.types_at(&several.elts, depth),
                    one => self.types_at([one], depth),
                };
                self.named_type(&generic.value, arguments)
            }
            Expr::Call(call) if depth > 0 => {
                let positional = call.arguments.args.iter().map(|argument| (None, argument));
                let keywords = call.arguments.keywords.iter().filter(|keyword| keyword.arg.is_some());
                let arguments = positional.chain(keywords.map(|keyword| (keyword.arg.as_ref(), &keyword.value)));
                let arguments = arguments.map(|(keyword, argument)| {
                    // A string is no type here.
                    let is_text = argument.is_string_literal_expr();
                    let argument = if is_text { TypeExpression::Unknown } else { self.type_at(argument, depth + 1) };
                    (keyword.map(|keyword| self.intern(keyword)), argument)
                });
                let arguments = arguments.collect();
                TypeExpression::Call { callee: Box::new(self.named_type(&call.func, Box::default())), arguments }
            }
            Expr::StringLiteral(quoted) if quoted.value.len() <= MAX_QUOTED_LENGTH => {
                match ruff_python_parser::parse_expression(quoted.value.to_str().trim()) {
                    Ok(parsed) => self.type_at(parsed.expr(), depth + 1),
                    Err(_) => TypeExpression::Unknown,
                }
            }
            _ => TypeExpression::Unknown,
        }
    }

    fn named_type(&mut self, mut dotted: &Expr, arguments: Box<[TypeExpression]>) -> TypeExpression {
        let mut path = Vec::new();
        while let Expr::Attribute(attribute) = dotted {
            path.push(self.intern(&attribute.attr));
            dotted = &attribute.value;
        }
        path.reverse();
        let Expr::Name(root) = dotted else { return TypeExpression::Unknown };
        if let Some((_, bound)) = self.type_parameters.iter().rev().find(|(name, _)| root.id == **name) {
            return bound.clone();
        }
        let (scope, variable) = self.owner_of(&root.id);
        TypeExpression::Named { scope, variable, path: path.into(), arguments }
    }

    pub(super) fn decorator_names(&mut self, decorators: &[ast::Decorator]) -> Vec<TypeExpression> {
        let called = decorators.iter().map(|decorator| &decorator.expression);
        called
            .map(|decorator| self.type_expression(decorator.as_call_expr().map_or(decorator, |call| &call.func)))
            .collect()
    }

    /// Makes `[T: Bound]` mean its bound. Returns how many type parameters to go back to afterwards.
    pub(super) fn enter_type_parameters(&mut self, parameters: Option<&ast::TypeParams>) -> usize {
        let before = self.type_parameters.len();
        for parameter in parameters.into_iter().flat_map(|parameters| parameters.iter()) {
            let bound = parameter.as_type_var().and_then(|variable| variable.bound.as_deref());
            let bound = bound.map_or(TypeExpression::Unknown, |bound| self.type_expression(bound));
            self.type_parameters.push((parameter.name().as_str().into(), bound));
        }
        before
    }

    /// Notes `Name = <something that reads as a type>` at the top of a module.
    pub(super) fn note_alias(&mut self, target: &Expr, value: &Expr) {
        let Some(name) = target.as_name_expr().filter(|_| self.open.len() == 1) else { return };
        let aliased = match value {
            Expr::Call(call) if last_name(&call.func) == Some("TypeVar") => {
                call.arguments.find_keyword("bound").map(|bound| &bound.value)
            }
            Expr::Name(_) | Expr::Attribute(_) | Expr::Subscript(_) | Expr::BinOp(_) => Some(value),
            Expr::Tuple(classes) if classes.elts.iter().all(|class| last_name(class).is_some()) => Some(value),
            _ => None,
        };
        if let Some(aliased) = aliased {
            let aliased = self.type_expression(aliased);
            self.define(&name.id, Definition::Alias(Box::new(aliased)));
        }
    }

    /// The value of `target: annotation = value`, or of `cast(annotation, value)`.
    pub(super) fn annotated(&mut self, span: Span, value: Operand, annotation: &Expr) -> Operand {
        match self.type_expression(annotation) {
            TypeExpression::Unknown => value,
            annotation => {
                self.compute(span, |result| Op::Annotated { result, value, annotation: Box::new(annotation) })
            }
        }
    }

    pub(super) fn cast_annotation<'a>(&mut self, call: &'a ast::ExprCall) -> Option<&'a Expr> {
        call.arguments.args.first().filter(|_| call.arguments.args.len() == 2 && last_name(&call.func) == Some("cast"))
    }
}
