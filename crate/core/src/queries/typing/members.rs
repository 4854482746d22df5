//! The rows for fields and items, and the fields that an attribute under the cursor may be.

use std::collections::BTreeMap;

use callscope_ir::{Op, Operand, Order, Scope, Span, Symbol};
use callscope_semantics::ScopeId;
use callscope_semantics::inference::{Member, Root};

use crate::input::file::File;
use crate::input::program::Program;
use crate::wire::{Mention, NameKind, TypedName};
use crate::{CallGraph, Project};

/// Where the methods of a class first assign each field.
fn first_stores(program: &Program) -> BTreeMap<(ScopeId, usize), Span> {
    let (code, mut stores) = (&program.code, BTreeMap::new());
    for (method, class) in code.application_scopes().filter_map(|method| Some((method, code.parent(method)?))) {
        for instruction in &code.scope(method).instructions {
            if let Op::SetAttribute { object: Operand::Local(object), name, .. } = instruction.op
                && object == 0
            {
                stores.entry((class, code.module_of(method).symbol(name).index())).or_insert(instruction.span);
            }
        }
    }
    stores
}

/// Puts the members of each scope after its other names.
pub(super) fn insert(program: &Program, mut names: Vec<TypedName>, members: Vec<Member>) -> Vec<TypedName> {
    if members.is_empty() {
        return names;
    }
    let (code, stores) = (&program.code, first_stores(program));
    let lines = BTreeMap::from_iter(names.iter().map(|typed| ((&*typed.scope, &*typed.name), typed.line)));
    let mut rows = BTreeMap::new();
    for Member { scope: id, root, subscripts, held } in members {
        let (scope, lines_of_file) = (code.scope(id), &program.files[program.file_of(id)].lines);
        let symbol: Symbol = match root {
            Root::Variable(variable) => code.module_of(id).symbol(scope.variables[variable].name),
            Root::Field(name) => name,
        };
        let stored = stores.get(&(id, symbol.index())).filter(|_| matches!(root, Root::Field(_)));
        let location = lines_of_file.location(*stored.unwrap_or(&scope.name_span));
        let bound = lines.get(&(&*scope.qualified_name, code.text(symbol))).filter(|_| stored.is_none());
        if bound.is_none() && matches!(root, Root::Variable(_)) {
            continue;
        }
        let name = [code.text(symbol), &subscripts].concat();
        let row = rows.entry((&scope.qualified_name, name.clone())).or_insert_with(|| TypedName {
            scope: scope.qualified_name.clone(),
            name,
            kind: if subscripts.is_empty() { NameKind::Field } else { NameKind::Item },
            file: location.file,
            line: u32::MAX,
            types: [].into(),
            open: false,
            shallow: false,
            definition: false,
        });
        row.line = row.line.min(bound.copied().unwrap_or(location.line));
        row.types.extend(held.types);
        row.open |= held.is_open;
    }
    let mut rows = Vec::from_iter(rows.into_values());
    rows.order_by_key(|row| row.line);
    names.extend(rows);
    let scopes = code.application_scopes().map(|id| (&*code.scope(id).qualified_name, (code.scope(id).span.start, id)));
    let mut starts = BTreeMap::new();
    scopes.for_each(|(name, start)| _ = starts.entry(name).or_insert(start));
    names.order_by(|a, b| (&a.file, starts[&*a.scope]).cmp(&(&b.file, starts[&*b.scope])));
    names
}

pub(super) fn items_of<'a>(graph: &'a CallGraph, scope: &str, name: &str) -> impl Iterator<Item = &'a TypedName> {
    let is_item = move |typed: &&TypedName| typed.name.strip_prefix(name).is_some_and(|rest| rest.starts_with('['));
    graph.types.iter().filter(move |typed| typed.scope == scope).filter(is_item)
}

impl Project {
    /// For the `name` of `owner.name`: that field in each class that the owner may have, and its items.
    pub(super) fn fields_at<'a>(
        &self,
        graph: &'a CallGraph,
        file: &File,
        mention: &Mention,
    ) -> Option<Vec<&'a TypedName>> {
        let module = &file.module;
        let end = (mention.line, mention.column + mention.name.encode_utf16().count() as u32);
        let text = |name| self.tables().0.text(module.symbol(name));
        let use_in = |scope: &Scope| {
            scope.instructions.iter().find_map(|instruction| match instruction.op {
                Op::GetAttribute { object, name, .. } | Op::SetAttribute { object, name, .. }
                    if text(name).ends_with(&mention.name) =>
                {
                    let place = file.lines.location(instruction.span);
                    ((place.end_line, place.end_column) == end).then_some((object, text(name)))
                }
                _ => None,
            })
        };
        let scopes = module.scopes.iter().filter(|_| mention.members == Some(true));
        let (scope, (object, name)) = scopes.filter_map(|scope| Some((scope, use_in(scope)?))).next()?;
        let variable = match object {
            Operand::Local(variable) => Some((scope, variable)),
            Operand::Outer(outer) => Some((&module.scopes[scope.outers[outer].0], scope.outers[outer].1)),
            _ => None,
        };
        let owner = variable.and_then(|(scope, variable)| {
            let name = text(scope.variables[variable].name);
            graph.types.iter().find(|typed| typed.scope == scope.qualified_name && typed.name == name)
        });
        let fields = graph.types.iter().filter(|typed| typed.kind == NameKind::Field && typed.name == name);
        let fields = fields.filter(|field| owner.is_none_or(|owner| owner.types.contains(&field.scope)));
        Some(fields.flat_map(|field| [field].into_iter().chain(items_of(graph, &field.scope, name))).collect())
    }
}
