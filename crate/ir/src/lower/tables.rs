//! Large tables of data: displays that hold nothing but literals and more such displays.
//!
//! A table of thousands of rows would be thousands of objects. One container of each kind stands for all at its level.

use std::collections::BTreeSet;

use ruff_python_ast::{self as ast, Expr};

use super::strings::is_dotted_name;
use super::{ANY_INT, Lowerer, span};
use crate::*;

/// A table with fewer literals and displays is lowered as it is written.
const MIN_SIZE: usize = 2000;

/// All that occurs in one position of a table.
#[derive(Default)]
struct Column {
    types: Vec<Constant>,
    /// A table may say where code is to be imported from.
    dotted_names: BTreeSet<String>,
    displays: Vec<Display>,
}

struct Display {
    kind: ContainerKind,
    keys: Column,
    items: Column,
}

impl Column {
    /// Returns the number of literals and displays in the expression, if there is nothing else.
    fn add(&mut self, expression: &Expr) -> Option<usize> {
        let literal = match expression {
            Expr::List(list) => return self.add_sequence(ContainerKind::List, &list.elts),
            Expr::Tuple(tuple) => return self.add_sequence(ContainerKind::Tuple, &tuple.elts),
            Expr::Set(set) => return self.add_sequence(ContainerKind::Set, &set.elts),
            Expr::Dict(dictionary) => {
                let Display { keys, items, .. } = self.display(ContainerKind::Dict);
                let mut add = |entry: &ast::DictItem| Some(keys.add(entry.key.as_ref()?)? + items.add(&entry.value)?);
                return dictionary.items.iter().try_fold(1, |size, entry| Some(size + add(entry)?));
            }
            Expr::UnaryOp(sign) if sign.op == ast::UnaryOp::USub && sign.operand.is_number_literal_expr() => {
                return self.add(&sign.operand);
            }
            Expr::StringLiteral(string) => {
                self.dotted_names
                    .extend(Some(string.value.to_str()).filter(|text| is_dotted_name(text)).map(str::to_owned));
                Constant::AnyStr
            }
            Expr::NumberLiteral(number) if number.value.is_int() => Constant::AnyInt,
            Expr::NumberLiteral(_) => Constant::Float,
            Expr::BytesLiteral(_) => Constant::Bytes,
            Expr::BooleanLiteral(_) => Constant::Bool,
            Expr::NoneLiteral(_) => Constant::None,
            _ => return None,
        };
        if !self.types.contains(&literal) {
            self.types.push(literal);
        }
        Some(1)
    }

    fn add_sequence(&mut self, kind: ContainerKind, elements: &[Expr]) -> Option<usize> {
        let items = &mut self.display(kind).items;
        elements.iter().try_fold(1, |size, element| Some(size + items.add(element)?))
    }

    fn display(&mut self, kind: ContainerKind) -> &mut Display {
        let index = self.displays.iter().position(|display| display.kind == kind).unwrap_or_else(|| {
            self.displays.push(Display { kind, keys: Column::default(), items: Column::default() });
            self.displays.len() - 1
        });
        &mut self.displays[index]
    }
}

impl Lowerer {
    /// Lowers a display if it is a large table.
    pub(super) fn table(&mut self, display: &Expr) -> Option<Operand> {
        let (at, mut whole) = (span(display), Column::default());
        let may_be_large = (at.end - at.start) as usize >= MIN_SIZE;
        (may_be_large && whole.add(display)? >= MIN_SIZE).then(|| self.column(at, &whole).pop())?
    }

    fn column(&mut self, at: Span, column: &Column) -> Vec<Operand> {
        let mut operands: Vec<_> = column.types.iter().map(|&constant| Operand::Constant(constant)).collect();
        for Display { kind, keys, items } in &column.displays {
            let keys = if *kind == ContainerKind::Dict { self.column(at, keys) } else { vec![ANY_INT] };
            let names = items.dotted_names.iter().map(|name| Operand::Constant(Constant::Str(self.intern(name))));
            let items = [names.collect(), self.column(at, items)].concat();
            let entries = keys.iter().flat_map(|&key| items.iter().map(move |&item| (key, item))).collect();
            operands.push(self.container(at, *kind, entries));
        }
        operands
    }
}
