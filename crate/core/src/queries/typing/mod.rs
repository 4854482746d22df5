//! The types of a project's names: a list of them, the one under a cursor, and their score against a run.

mod members;
pub(crate) mod score;

use std::collections::BTreeMap;

use callscope_ir::{Definition, Module, Op, Operand, Order, Scope, Span, Variable};
use callscope_semantics::inference::{Bindings, Member, shallow};
use rustc_hash::FxHashMap;

use crate::input::program::Program;
use crate::wire::{FORMAT_VERSION, Mention, NameKind, TypedName, Typing};
use crate::{CallGraph, Project};

const RESULT: &str = "return";

/// One entry for each scope's name and name, as PoTo+ has its keys. So a property's accessors share theirs.
pub(crate) fn typed_names(program: &Program, mut bindings: Bindings, members: Vec<Member>) -> Vec<TypedName> {
    let code = &program.code;
    let mut scopes = Vec::from_iter(code.application_scopes());
    scopes.order_by_key(|&id| (&code.module_of(id).source.path, code.scope(id).span.start));
    let mut names: Vec<TypedName> = Vec::new();
    let mut positions = FxHashMap::default();
    for id in scopes {
        let (scope, module) = (code.scope(id), code.module_of(id));
        let file = program.files[program.file_of(id)];
        let is_shallow = !bindings.contains_key(&(id, None));
        if is_shallow {
            shallow::bindings(code, id).into_iter().for_each(|(name, held)| _ = bindings.entry(name).or_insert(held));
        }
        let first_bound = first_bindings(scope);
        let bound = scope.variables.indices().filter(|&variable| scope.variables[variable].assignments > 0);
        for variable in bound.map(Some).chain(scope.kind.is_callable().then_some(None)) {
            let info = variable.map(|variable| &scope.variables[variable]);
            let name = info.map_or(RESULT, |info| code.text(module.symbol(info.name)));
            let (kind, span) = match variable {
                None => (NameKind::Return, None),
                Some(variable) if variable.index() < scope.signature.count() => (NameKind::Parameter, None),
                Some(variable) => (NameKind::Variable, first_bound.get(&variable)),
            };
            let position = *positions.entry((&scope.qualified_name, name)).or_insert_with(|| {
                let location = file.lines.location(*span.unwrap_or(&scope.name_span));
                names.push(TypedName {
                    scope: scope.qualified_name.clone(),
                    name: name.to_owned(),
                    kind,
                    file: location.file,
                    line: location.line,
                    types: [].into(),
                    open: false,
                    shallow: is_shallow,
                    definition: info
                        .is_some_and(|info| !matches!(info.definition, Definition::Other | Definition::Alias(_))),
                });
                names.len() - 1
            });
            let held = bindings.remove(&(id, variable)).unwrap_or_default();
            names[position].types.extend(held.types);
            names[position].open |= held.is_open;
        }
    }
    members::insert(program, names, members)
}

fn first_bindings(scope: &Scope) -> BTreeMap<Variable, Span> {
    let bindings = scope.instructions.iter().rev().filter_map(|instruction| match instruction.op {
        Op::Assign { target: Operand::Local(variable), .. } => Some((variable, instruction.span)),
        _ => None,
    });
    // Of equal keys, the last stays.
    bindings.collect()
}

impl CallGraph {
    /// Its list is empty unless the analyser was made [`crate::Analyser::with_types`].
    #[doc(hidden)]
    pub fn to_typing(&self) -> Typing {
        let (run, diagnostics) = (self.run.clone(), self.diagnostics.clone());
        Typing { version: FORMAT_VERSION, run, diagnostics, types: self.types.clone() }
    }
}

impl Project {
    /// What a name means where it is written: its variable and, if that is a `def`, the function's result.
    #[doc(hidden)]
    pub fn types_at<'a>(&self, graph: &'a CallGraph, mention: &Mention) -> Vec<&'a TypedName> {
        let (path, at, name) = (&mention.file, (mention.line, mention.column), mention.name.as_str());
        let Some(file) = self.file_index(path).map(|index| &self.files()[index]) else { return Vec::new() };
        let module = &file.module;
        let covers = |span| {
            let place = file.lines.location(span);
            (place.line, place.column) <= at && at < (place.end_line, place.end_column)
        };
        // A function's own name belongs to the scope around it.
        let around = module.scopes.iter().rev().filter(|scope| covers(scope.span) && !covers(scope.name_span));
        let find = |scope: &Scope, name: &str| {
            graph.types.iter().find(|typed| typed.name == name && typed.scope == scope.qualified_name)
        };
        if let Some(fields) = self.fields_at(graph, file, mention) {
            return fields;
        }
        let mut meanings = around.flat_map(|scope| visible_variables(module, scope));
        let meaning = meanings.find_map(|(owner, variable)| {
            let info = &owner.variables[variable];
            let written = self.tables().0.text(module.symbol(info.name));
            let is_mangled = name.starts_with("__") && written.starts_with('_') && written.ends_with(name);
            (written == name || is_mangled).then_some((owner, info, written))
        });
        let Some((owner, info, written)) = meaning else { return Vec::new() };
        let result =
            if let Definition::Scope(inner) = info.definition { find(&module.scopes[inner], RESULT) } else { None };
        let items = members::items_of(graph, &owner.qualified_name, written).filter(|_| mention.members == Some(true));
        find(owner, written).into_iter().chain(result).chain(items).collect()
    }
}

/// A scope's own variables, and then those of other scopes that it uses.
fn visible_variables<'a>(module: &'a Module, scope: &'a Scope) -> impl Iterator<Item = (&'a Scope, Variable)> {
    let outers = scope.outers.iter().map(|&(owner, variable)| (&module.scopes[owner], variable));
    scope.variables.indices().map(move |variable| (scope, variable)).chain(outers)
}
