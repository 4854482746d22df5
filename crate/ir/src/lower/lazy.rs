//! Modules that import their names on first use, by a `__getattr__` or by an object that takes their place.
//!
//! Such a module says where each name lives in a table, or in imports under `if TYPE_CHECKING`. Following the strings
//! through its loader would join every name with every module, so the table is read from the text.

use ruff_python_ast::statement_visitor::{StatementVisitor, walk_stmt};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::Ranged;

use super::imports::bound_name;
use super::{Lowerer, UNKNOWN, span};
use crate::*;

const MAX_DEPTH: u32 = 4;

impl Lowerer {
    /// `sys.modules[__name__] = value`, and `sys.modules[__name__].__class__ = value`.
    pub(super) fn note_replacement(&mut self, target: &Expr, value: &Expr, evaluated: Operand) {
        let replacement = match target {
            _ if self.is_own_entry(target) => evaluated,
            Expr::Attribute(class) if class.attr.as_str() == "__class__" && self.is_own_entry(&class.value) => {
                self.annotated(span(target), UNKNOWN, value)
            }
            _ => return,
        };
        self.assign_name(Module::REPLACEMENT, replacement, span(target));
        self.module.replacement = Some(self.target_of(Module::REPLACEMENT).1);
    }

    fn is_own_entry(&self, expression: &Expr) -> bool {
        let text = |part: &Expr| &self.module.source.text[part.range()];
        expression.as_subscript_expr().is_some_and(|entry| {
            let key = text(&entry.slice);
            entry.value.as_attribute_expr().is_some_and(|table| table.attr.as_str() == "modules")
                && (["__name__", "__spec__.name"].contains(&key)
                    || string(&entry.slice) == Some(&self.module.source.module))
        })
    }

    /// Once the body is lowered.
    pub(super) fn note_lazy_names(&mut self, body: &[Stmt]) {
        let is_hook = |info: &VariableInfo| info.assignments > 0 && self.text(info.name) == "__getattr__";
        if self.module.replacement.is_some() || self.module.scopes[Module::BODY].variables.iter().any(is_hook) {
            let mut tables = Tables { text: &self.module.source.text, names: LazyNames::default() };
            tables.visit_body(body);
            self.module.lazy_names = Some(tables.names);
        }
    }
}

struct Tables<'a> {
    text: &'a str,
    names: LazyNames,
}

impl<'a> StatementVisitor<'a> for Tables<'_> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::If(branch) if self.text[branch.test.range()].contains("TYPE_CHECKING") => {
                branch.body.iter().filter_map(Stmt::as_import_from_stmt).for_each(|import| self.import(import));
            }
            Stmt::Assign(assign) => {
                assign.targets.iter().for_each(|target| self.item(target, &assign.value));
                self.dictionaries(&assign.value, 0);
            }
            Stmt::AnnAssign(assign) => assign.value.iter().for_each(|value| self.dictionaries(value, 0)),
            Stmt::AugAssign(assign) => self.item(&assign.target, &assign.value),
            Stmt::Expr(ast::StmtExpr { value, .. }) => {
                // `table["module"].extend(["Name"])`
                if let Some(call) = value.as_call_expr()
                    && let (Expr::Attribute(method), [added]) = (&*call.func, &*call.arguments.args)
                {
                    self.item(&method.value, added);
                }
                self.dictionaries(value, 0);
            }
            _ => {}
        }
        walk_stmt(self, statement);
    }
}

impl Tables<'_> {
    fn import(&mut self, import: &ast::StmtImportFrom) {
        let module = ".".repeat(import.level as usize) + import.module.as_deref().unwrap_or_default();
        import.names.iter().for_each(|alias| self.add(bound_name(alias), &module, &alias.name));
    }

    fn item(&mut self, target: &Expr, value: &Expr) {
        target.as_subscript_expr().into_iter().for_each(|item| self.entry(&item.slice, value));
    }

    fn dictionaries(&mut self, expression: &Expr, depth: u32) {
        for item in expression.as_dict_expr().iter().flat_map(|table| &table.items) {
            item.key.iter().for_each(|key| self.entry(key, &item.value));
        }
        parts(expression, depth).into_iter().for_each(|part| self.dictionaries(part, depth + 1));
    }

    /// The key may be a module or a name. Whoever uses the table finds out which.
    fn entry(&mut self, key: &Expr, value: &Expr) {
        let Some(key) = string(key) else { return };
        let texts = strings(value, 0);
        texts.iter().for_each(|name| self.add_spelled(name, key, name));
        match texts[..] {
            [place] => {
                self.add_spelled(key, place, key);
                let split = place.rsplit_once(':').or(place.rsplit_once('.')).filter(|(module, _)| !module.is_empty());
                split.into_iter().for_each(|(module, name)| self.add_spelled(key, module, name));
            }
            [first, second] => {
                self.add_spelled(key, first, second);
                self.add_spelled(key, second, key);
            }
            _ => {}
        }
    }

    /// A table's modules are as a rule below the package, and seldom say so.
    fn add_spelled(&mut self, name: &str, module: &str, original: &str) {
        if module.chars().all(|letter| letter.is_alphanumeric() || "_.".contains(letter)) {
            if !module.starts_with('.') {
                self.add(name, &[".", module].concat(), original);
            }
            self.add(name, module, original);
        }
    }

    fn add(&mut self, name: &str, module: &str, original: &str) {
        let home = Import { module: module.to_owned(), name: Some(original.to_owned()) };
        self.names.entry(name.to_owned()).or_default().push(home);
    }
}

fn string(expression: &Expr) -> Option<&str> {
    Some(expression.as_string_literal_expr()?.value.to_str()).filter(|text| !text.is_empty())
}

fn strings(expression: &Expr, depth: u32) -> Vec<&str> {
    let inner = parts(expression, depth).into_iter().flat_map(|part| strings(part, depth + 1));
    string(expression).into_iter().chain(inner).collect()
}

/// The items of a display, or the arguments of a call.
fn parts(expression: &Expr, depth: u32) -> Vec<&Expr> {
    match expression {
        _ if depth == MAX_DEPTH => Vec::new(),
        Expr::List(ast::ExprList { elts, .. })
        | Expr::Tuple(ast::ExprTuple { elts, .. })
        | Expr::Set(ast::ExprSet { elts, .. }) => elts.iter().collect(),
        Expr::Call(call) => {
            call.arguments.args.iter().chain(call.arguments.keywords.iter().map(|keyword| &keyword.value)).collect()
        }
        _ => Vec::new(),
    }
}
