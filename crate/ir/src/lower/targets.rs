//! The left side of assignments, and `del`.

use ruff_python_ast::{self as ast, Expr};

use super::collections::index;
use super::{Lowerer, span};
use crate::*;

/// A right side, evaluated. A tuple display stays in parts while it may be unpacked on the spot.
enum Evaluated {
    Value(Operand),
    Display(ContainerKind, Vec<Evaluated>, Span),
}

fn elements(expression: &Expr) -> Option<(ContainerKind, &[Expr])> {
    match expression {
        Expr::Tuple(tuple) => Some((ContainerKind::Tuple, &tuple.elts)),
        Expr::List(list) => Some((ContainerKind::List, &list.elts)),
        _ => None,
    }
}

impl Lowerer {
    pub(super) fn assign_all(&mut self, targets: &[Expr], value: &Expr) {
        let evaluated = if targets.iter().all(|target| elements(target).is_some()) {
            self.evaluate_in_parts(value)
        } else if targets.len() > 1 {
            Evaluated::Value(self.snapshot(value))
        } else {
            Evaluated::Value(self.expression(value))
        };
        targets.iter().for_each(|target| self.assign_parts(target, &evaluated));
        if let Evaluated::Value(evaluated) = evaluated {
            targets.iter().for_each(|target| self.note_replacement(target, value, evaluated));
        }
    }

    fn evaluate_in_parts(&mut self, value: &Expr) -> Evaluated {
        match elements(value) {
            Some((kind, parts)) if !parts.iter().any(Expr::is_starred_expr) => {
                Evaluated::Display(kind, parts.iter().map(|part| self.evaluate_in_parts(part)).collect(), span(value))
            }
            _ => Evaluated::Value(self.snapshot(value)),
        }
    }

    fn assemble(&mut self, kind: ContainerKind, parts: &[Evaluated], span: Span) -> Operand {
        let entries = parts.iter().enumerate().map(|(position, part)| (index(position), self.whole(part))).collect();
        self.container(span, kind, entries)
    }

    fn whole(&mut self, evaluated: &Evaluated) -> Operand {
        match evaluated {
            Evaluated::Value(value) => *value,
            Evaluated::Display(kind, parts, span) => self.assemble(*kind, parts, *span),
        }
    }

    fn assign_parts(&mut self, target: &Expr, evaluated: &Evaluated) {
        if let (Some((_, targets)), Evaluated::Display(_, parts, _)) = (elements(target), evaluated) {
            let stars = targets.iter().filter(|target| target.is_starred_expr()).count();
            if (stars == 0 && parts.len() == targets.len()) || (stars == 1 && parts.len() + 1 >= targets.len()) {
                let starred_count = parts.len() + 1 - targets.len();
                let mut remaining = &parts[..];
                for target in targets {
                    let taken;
                    (taken, remaining) = remaining.split_at(if target.is_starred_expr() { starred_count } else { 1 });
                    if target.is_starred_expr() {
                        let list = self.assemble(ContainerKind::List, taken, span(target));
                        self.assign(target, list);
                    } else {
                        self.assign_parts(target, &taken[0]);
                    }
                }
                return;
            }
        }
        let value = self.whole(evaluated);
        self.assign(target, value);
    }

    pub(super) fn assign(&mut self, target: &Expr, value: Operand) {
        match target {
            Expr::Name(name) => self.assign_name(&name.id, value, span(name)),
            Expr::Attribute(attribute) => {
                let object = self.expression(&attribute.value);
                self.set_attribute(attribute, object, value);
            }
            Expr::Subscript(subscript) => {
                let object = self.expression(&subscript.value);
                let key = self.expression(&subscript.slice);
                let value = if subscript.slice.is_slice_expr() {
                    self.compute(span(target), |result| Op::Iterate { result, iterable: value, is_async: false })
                } else {
                    value
                };
                self.emit(span(target), Op::SetItem { object, key, value });
            }
            Expr::Starred(starred) => self.assign(&starred.value, value),
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                self.unpack(elts, value)
            }
            // Only after a syntax error.
            other => _ = self.expression(other),
        }
    }

    fn set_attribute(&mut self, attribute: &ast::ExprAttribute, object: Operand, value: Operand) {
        let name = self.mangled(&attribute.attr);
        self.module.assignable_attributes.push(name);
        let scope = self.scope();
        if scope.signature.receiver != Receiver::None
            && object == Operand::Local(Variable::new(0))
            && let Some(class) = scope.parent
        {
            self.module.scopes[class].instance_attributes.push(name);
        }
        self.emit(span(attribute), Op::SetAttribute { object, name, value });
    }

    fn unpack(&mut self, targets: &[Expr], sequence: Operand) {
        let star = targets.iter().position(Expr::is_starred_expr).unwrap_or(usize::MAX);
        for (at, target) in targets.iter().enumerate() {
            let position = if at < star {
                Constant::Int(at as u32)
            } else if at == star {
                Constant::AnyInt
            } else {
                Constant::FromEnd((targets.len() - at) as u32)
            };
            let mut value = self.compute(span(target), |result| Op::Unpack { result, sequence, position });
            if at == star {
                let window = u16::try_from(at).ok().map(Window::from);
                value = self.compute(span(target), |result| Op::Slice { result, object: sequence, window });
            }
            self.assign(target, value);
        }
    }

    pub(super) fn augmented_assign(&mut self, assign: &ast::StmtAugAssign) {
        let at = span(assign);
        let update = |this: &mut Self, left: Operand| {
            let (operator, right) = (super::expressions::operator(assign.op), this.expression(&assign.value));
            this.compute(at, |result| Op::Binary { result, operator, left, right, is_in_place: true })
        };
        match &*assign.target {
            Expr::Attribute(attribute) => {
                let object = self.expression(&attribute.value);
                let old = self.get_attribute(attribute, object);
                let new = update(self, old);
                self.set_attribute(attribute, object, new);
            }
            Expr::Subscript(subscript) => {
                let (object, key) = (self.expression(&subscript.value), self.expression(&subscript.slice));
                let old = self.compute(span(subscript), |result| Op::GetItem { result, object, key });
                let value = update(self, old);
                self.emit(span(subscript), Op::SetItem { object, key, value });
            }
            target => {
                let old = self.expression(target);
                let new = update(self, old);
                if target.is_name_expr() {
                    self.assign(target, new);
                }
            }
        }
    }

    pub(super) fn delete(&mut self, target: &Expr) {
        match target {
            Expr::Name(name) => self.unbind_global(&name.id, span(name)),
            Expr::Attribute(attribute) => {
                let (object, name) = (self.expression(&attribute.value), self.mangled(&attribute.attr));
                self.emit(span(target), Op::DeleteAttribute { object, name });
            }
            Expr::Subscript(subscript) => {
                let (object, key) = (self.expression(&subscript.value), self.expression(&subscript.slice));
                self.emit(span(target), Op::DeleteItem { object, key });
            }
            _ => elements(target).into_iter().flat_map(|(_, parts)| parts).for_each(|part| self.delete(part)),
        }
    }
}
