//! The ways to get at a function, a class or a module without writing its name.

use ruff_python_ast::{self as ast, Expr};

use super::expressions::{last_name, path_of};
use super::{HOLE, Mention, Purpose, Reader, Subject, Text};
use crate::lower::span;
use crate::{ScopeKind, Span};

const IMPORTERS: &[&str] =
    &["import_module", "__import__", "spec_from_file_location", "SourceFileLoader", "run_path", "run_module"];

/// What means something only together with the rest of a scope.
#[derive(Default)]
pub(super) struct Notes {
    /// From `startswith` and `endswith`, which choose among the names that are listed.
    filters: Vec<(Text, Span)>,
    lists_names: bool,
    /// The calls of `dir`, which gives only names.
    directories: Vec<Span>,
    /// The variables that hold a string with holes.
    built: Vec<(Text, Text)>,
    /// The variables that hold what `getattr` gave, with where that is.
    fetched: Vec<(Text, Span)>,
}

fn anything() -> Text {
    HOLE.to_string().into()
}

impl Reader<'_> {
    fn subject(&self, mut expression: &Expr) -> Subject {
        // `type(x)` and `x.__class__` have the methods of `x`.
        loop {
            expression = match expression {
                Expr::Attribute(attribute) if attribute.attr.as_str() == "__class__" => &attribute.value,
                Expr::Call(call) if last_name(&call.func) == Some("type") && call.arguments.args.len() == 1 => {
                    &call.arguments.args[0]
                }
                Expr::Subscript(item) if last_name(&item.value) == Some("modules") => {
                    return if last_name(&item.slice) == Some("__name__") {
                        Subject::Scope(0)
                    } else {
                        Subject::Unknown
                    };
                }
                Expr::Call(call) if last_name(&call.func) == Some("super") => {
                    let mut around = self.open.iter().rev().map(|open| open.id);
                    return around
                        .find(|&id| self.units[id].kind == ScopeKind::Class)
                        .map_or(Subject::Unknown, Subject::Class);
                }
                _ => break,
            };
        }
        let Some(path) = path_of(expression) else { return Subject::Unknown };
        let method = self.open.iter().rev().find(|open| path.len() == 1 && open.receiver.as_ref() == path.first());
        method.and_then(|method| self.units[method.id].parent).map_or(Subject::Path(path), Subject::Class)
    }

    fn note_members(&mut self, of: Subject, purpose: Purpose, span: Span) {
        self.current().reflection.lists_names = true;
        self.note(Mention::Members { of, pattern: anything(), purpose }, span);
    }

    /// An instance's own dictionary has no methods.
    fn note_dictionary(&mut self, owner: &Expr, span: Span) {
        if owner.as_name_expr().is_none_or(|name| name.id != "self") {
            self.note_members(self.subject(owner), Purpose::Dictionary, span);
        }
    }

    pub(super) fn note_reflection(&mut self, call: &ast::ExprCall, is_called: bool) {
        let (at, here) = (span(call), self.current().id);
        match (last_name(&call.func).unwrap_or_default(), &*call.arguments.args) {
            (lookup @ ("getattr" | "hasattr" | "getattr_static"), [object, name, ..]) => {
                let is_field = name.as_attribute_expr().is_some_and(|name| name.attr.as_str() == "name");
                let is_data = lookup == "hasattr" || is_field || self.unit().name.starts_with("__getattr");
                let unless_called = if is_data { Purpose::Data } else { Purpose::Fetch };
                self.note_lookup(self.subject(object), name, if is_called { Purpose::Call } else { unless_called }, at)
            }
            ("attrgetter" | "methodcaller", [name, ..]) => self.note_lookup(Subject::Unknown, name, Purpose::Fetch, at),
            ("__getattribute__", [.., name]) => self.note_lookup(Subject::Unknown, name, Purpose::Fetch, at),
            ("dir", [object, ..]) => {
                self.current().reflection.directories.push(at);
                self.note_members(self.subject(object), Purpose::Listing, at)
            }
            ("getmembers" | "getmembers_static", [object, ..]) => {
                self.note_members(self.subject(object), Purpose::Listing, at)
            }
            ("vars", [object]) => self.note_dictionary(object, at),
            ("globals", []) => self.note_members(Subject::Scope(0), Purpose::Listing, at),
            ("locals" | "vars", []) => self.note_members(Subject::Scope(here), Purpose::Listing, at),
            ("iter_modules" | "walk_packages", _) => self.note(Mention::Submodules(Subject::Unknown), at),
            (filter @ ("startswith" | "endswith"), [ends]) => {
                let ends = ends.as_tuple_expr().map_or(std::slice::from_ref(ends), |tuple| &tuple.elts);
                for end in ends.iter().filter_map(Expr::as_string_literal_expr).map(|end| end.value.to_str()) {
                    let pattern = if filter == "startswith" { format!("{end}{HOLE}") } else { format!("{HOLE}{end}") };
                    self.current().reflection.filters.push((pattern.into(), at));
                }
            }
            (importer, [name, ..]) if IMPORTERS.contains(&importer) => {
                let is_by_name = matches!(importer, "import_module" | "__import__" | "run_module");
                let text = self.text_of(name, &mut Vec::new()).unwrap_or_else(|| HOLE.to_string());
                self.has_importer |= text.contains(HOLE);
                if text.strip_prefix('.') == Some(&anything()) {
                    self.note(Mention::Submodules(Subject::Scope(0)), at);
                }
                if !is_by_name || text.trim_start_matches('.').starts_with(HOLE) {
                    self.note(Mention::AnyModule, at);
                }
            }
            _ => {}
        }
    }

    fn note_lookup(&mut self, of: Subject, name: &Expr, purpose: Purpose, span: Span) {
        let notes = &self.current().reflection;
        let built =
            notes.built.iter().filter(|(variable, _)| name.as_name_expr().is_some_and(|it| it.id == **variable));
        let mut patterns = Vec::from_iter(built.map(|(_, text)| text.clone()));
        match self.text_of(name, &mut Vec::new()) {
            Some(text) => patterns = Vec::from_iter(text.contains(HOLE).then(|| text.into())),
            None => patterns.push(anything()),
        }
        for pattern in patterns {
            self.note(Mention::Members { of: of.clone(), pattern, purpose }, span);
        }
    }

    /// `sys.modules[__name__]` is the module itself.
    pub(super) fn note_item(&mut self, item: &ast::ExprSubscript) {
        if last_name(&item.value) == Some("modules") && last_name(&item.slice) == Some("__name__") {
            self.note(Mention::Text(self.source.module.as_str().into()), span(item));
        }
    }

    pub(super) fn note_special_names(&mut self, root: &Expr, attributes: &[&ast::ExprAttribute]) {
        if root.as_name_expr().is_some_and(|name| name.id == "__path__") && attributes.is_empty() {
            self.note(Mention::Submodules(Subject::Scope(0)), span(root));
        }
        for &attribute in attributes {
            let (owner, at) = (&*attribute.value, span(attribute));
            match attribute.attr.as_str() {
                "__dict__" => self.note_dictionary(owner, at),
                "__subclasses__" => self.note(Mention::Subclasses(self.subject(owner)), at),
                "__path__" => {
                    path_of(owner).into_iter().for_each(|it| self.note(Mention::Submodules(Subject::Path(it)), at))
                }
                "f_globals" | "f_locals" | "__globals__" => self.note_members(Subject::Unknown, Purpose::Listing, at),
                _ => {}
            }
        }
    }

    pub(super) fn note_assignment(&mut self, variable: &str, value: &Expr) {
        if value.as_call_expr().is_some_and(|call| last_name(&call.func) == Some("getattr")) {
            self.current().reflection.fetched.push((variable.into(), span(value)));
        } else if let Some(text) = self.text_of(value, &mut Vec::new()).filter(|text| text.contains(HOLE)) {
            self.current().reflection.built.push((variable.into(), text.into()));
        }
    }

    pub(super) fn finish_reflection(&mut self) {
        let notes = std::mem::take(&mut self.current().reflection);
        let unit = self.unit();
        // A metaclass is given the members of each of its classes.
        let is_metaclass_hook = unit.kind == ScopeKind::Function && &*unit.name == "__new__";
        let chooses = notes.filters.iter().any(|(pattern, _)| pattern.contains(char::is_alphabetic));
        let fetches =
            |(it, _): &(Mention, _)| matches!(it, Mention::Members { purpose: Purpose::Call | Purpose::Fetch, .. });
        let only_lists = !notes.directories.is_empty() && !unit.mentions.iter().any(fetches);
        for (mention, span) in &mut unit.mentions {
            if let Mention::Members { purpose: purpose @ (Purpose::Listing | Purpose::Dictionary), .. } = mention
                && (chooses || (only_lists && notes.directories.contains(span)))
            {
                *purpose = Purpose::Names;
            }
        }
        if notes.lists_names || is_metaclass_hook {
            unit.mentions.extend(notes.filters.into_iter().map(|(pattern, span)| (Mention::Text(pattern), span)));
        }
        for (variable, fetch) in notes.fetched {
            let is_its_call = |mention: &Mention| matches!(mention, Mention::Path { path, is_called: true } if **path == [variable.clone()]);
            let is_ever_called = unit.mentions.iter().any(|(mention, _)| is_its_call(mention));
            for (mention, span) in &mut unit.mentions {
                if let Mention::Members { purpose, .. } = mention
                    && is_ever_called
                    && *span == fetch
                {
                    *purpose = Purpose::Call;
                }
            }
        }
    }
}
