//! Displays and comprehensions.

use ruff_python_ast::{self as ast, Expr};
use rustc_hash::FxHashSet;

use super::{ANY_INT, Lowerer, UNKNOWN, span};
use crate::*;

/// A display with more entries is a table of data: its constants keep only their types.
const MAX_EXACT_ENTRIES: usize = 32;

pub(super) fn index(position: usize) -> Operand {
    Operand::Constant(Constant::Int(position as u32))
}

fn without_value(operand: Operand) -> Operand {
    match operand {
        Operand::Constant(Constant::Int(_) | Constant::FromEnd(_)) => ANY_INT,
        Operand::Constant(Constant::Str(_)) => Operand::Constant(Constant::AnyStr),
        other => other,
    }
}

impl Lowerer {
    pub(super) fn container(
        &mut self,
        span: Span,
        kind: ContainerKind,
        mut entries: Vec<(Operand, Operand)>,
    ) -> Operand {
        if entries.len() > MAX_EXACT_ENTRIES {
            let mut seen = FxHashSet::default();
            entries.retain_mut(|entry| {
                let (Operand::Constant(key), Operand::Constant(item)) =
                    (without_value(entry.0), without_value(entry.1))
                else {
                    return true;
                };
                *entry = (Operand::Constant(key), Operand::Constant(item));
                seen.insert((key, item))
            });
        }
        self.compute(span, |result| Op::Container { result, kind, entries: entries.into() })
    }

    pub(super) fn sequence(&mut self, span: Span, kind: ContainerKind, elements: &[Expr]) -> Operand {
        let mut has_positions = kind != ContainerKind::Set;
        let mut entries = Vec::with_capacity(elements.len());
        for (position, element) in elements.iter().enumerate() {
            has_positions &= !element.is_starred_expr();
            let item = match element {
                Expr::Starred(starred) => self.iterate(&starred.value, false),
                _ => self.expression(element),
            };
            entries.push((if has_positions { index(position) } else { ANY_INT }, item));
        }
        self.container(span, kind, entries)
    }

    pub(super) fn dictionary(&mut self, dictionary: &ast::ExprDict) -> Operand {
        let (mut entries, mut sources) = (Vec::new(), Vec::new());
        for entry in &dictionary.items {
            match &entry.key {
                Some(key) => entries.push((self.expression(key), self.expression(&entry.value))),
                None => sources.push((self.expression(&entry.value), span(&entry.value), entries.len())),
            }
        }
        let keys: Vec<_> = entries.iter().filter(|_| !sources.is_empty()).map(|&(key, _)| key).collect();
        let container = self.container(span(dictionary), ContainerKind::Dict, entries);
        for (source, span, position) in sources {
            self.emit(span, Op::Merge { container, source, except: keys[position..].into() });
        }
        container
    }

    /// The fields that a call of `namedtuple` or `NamedTuple` spells out, as a tuple of names.
    pub(super) fn field_names(&mut self, call: &ast::ExprCall) -> Option<Operand> {
        fn first_of_pair(pair: &Expr) -> Option<&str> {
            Some(pair.as_tuple_expr()?.elts.first()?.as_string_literal_expr()?.value.to_str())
        }
        let names: Vec<&str> = match (super::annotations::last_name(&call.func)?, call.arguments.args.get(1)?) {
            ("namedtuple", Expr::StringLiteral(text)) => text.value.to_str().split([',', ' ', '\n']).collect(),
            ("NamedTuple", Expr::List(ast::ExprList { elts, .. }) | Expr::Tuple(ast::ExprTuple { elts, .. })) => {
                elts.iter().map(first_of_pair).collect::<Option<_>>()?
            }
            _ => return None,
        };
        let names = Vec::from_iter(names.into_iter().filter(|name| !name.is_empty()).map(|name| self.intern(name)));
        self.module.assignable_attributes.extend(&names);
        let entries =
            names.into_iter().enumerate().map(|(at, name)| (index(at), Operand::Constant(Constant::Str(name))));
        Some(self.container(span(call), ContainerKind::Tuple, entries.collect()))
    }

    /// Lowered in place, as one loop, with variables of its own.
    pub(super) fn comprehension(
        &mut self,
        at: Span,
        kind: ContainerKind,
        clauses: &[ast::Comprehension],
        key: Option<&Expr>,
        item: &Expr,
    ) -> Operand {
        let container = self.container(at, kind, Vec::new());
        let visible = self.current().table.comprehension.len();
        // The first iterable belongs to the scope around the comprehension.
        let mut first_item = clauses.first().map(|first| self.iterate(&first.iter, first.is_async));
        let head = self.graph().open_next();
        let mut ends = Vec::new();
        let end = self.side([head], |this| {
            for clause in clauses {
                let value = first_item.take().unwrap_or_else(|| this.iterate(&clause.iter, clause.is_async));
                this.declare_comprehension_variables(&clause.target);
                this.assign(&clause.target, value);
                for condition in &clause.ifs {
                    let branches = this.test(condition);
                    ends.extend(branches.no);
                    this.graph().open(branches.yes);
                }
            }
            let no_key = if kind == ContainerKind::Dict { UNKNOWN } else { ANY_INT };
            let key = key.map_or(no_key, |key| this.expression(key));
            let item = this.expression(item);
            this.emit(at, Op::AddItem { container, key, item });
        });
        ends.into_iter().chain([end.into()]).for_each(|end| self.graph().connect(end, head));
        self.graph().open([head]);
        self.current().table.comprehension.truncate(visible);
        container
    }
}
