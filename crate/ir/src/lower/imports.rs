//! `import` statements and `__all__`.

use ruff_python_ast::{self as ast, Expr, Stmt};

use super::{Lowerer, span};
use crate::*;

/// `import a.b` binds `a`.
pub(crate) fn bound_name(alias: &ast::Alias) -> &str {
    alias.asname.as_deref().unwrap_or_else(|| alias.name.split('.').next().unwrap_or_default())
}

impl Lowerer {
    pub(super) fn import(&mut self, import: &ast::StmtImport) {
        for alias in &import.names {
            self.note_import(&alias.name, None, span(alias));
            let mut module = self.intern(&alias.name);
            let mut value = self.compute(span(alias), |result| Op::Import { result, module });
            if alias.asname.is_none() && alias.name.contains('.') {
                module = self.intern(bound_name(alias));
                value = self.compute(span(alias), |result| Op::Import { result, module });
            }
            self.define(bound_name(alias), Definition::Import(module));
            self.assign_name(bound_name(alias), value, span(alias));
        }
    }

    pub(super) fn import_from(&mut self, import: &ast::StmtImportFrom) {
        let written = ".".repeat(import.level as usize) + import.module.as_deref().unwrap_or_default();
        let absolute = self.intern(&self.module.source.absolute_name(&written));
        // A library's module has its import name. An application's is named by its path, which only the dots follow.
        let module = if self.module.is_dependency { absolute } else { self.intern(&written) };
        for alias in &import.names {
            self.note_import(&written, Some(alias.name.as_str()).filter(|&name| name != "*"), span(alias));
            if alias.name.as_str() != "*" {
                let name = self.intern(&alias.name);
                let value = self.compute(span(alias), |result| Op::ImportFrom { result, module, name });
                self.define(bound_name(alias), Definition::ImportFrom(module, name));
                self.assign_name(bound_name(alias), value, span(alias));
            } else if self.open.len() == 1 {
                let is_conditional = self.current().branch_depth > 0;
                self.module.star_imports.push(StarImport { module, is_conditional });
                self.emit(span(import), Op::ImportStar { module });
            }
        }
    }

    fn note_import(&mut self, module: &str, name: Option<&str>, span: Span) {
        if !self.module.is_dependency && !module.is_empty() {
            let is_conditional = self.open.iter().any(|scope| scope.branch_depth > 0);
            self.importing.imports.push(Import { module: module.to_owned(), name: name.map(str::to_owned) });
            self.module.import_sites.push(ImportSite { span, is_conditional, is_optional: self.expects_import_error });
        }
    }

    pub(super) fn optional_imports(&self) -> Vec<String> {
        let first_names = |is_optional| {
            let imports = self.importing.imports.iter().zip(&self.module.import_sites);
            imports
                .filter(move |(_, site)| site.is_optional == is_optional)
                .filter_map(|(import, _)| import.module.split('.').next())
        };
        first_names(true).filter(|&name| first_names(false).all(|other| other != name)).map(str::to_owned).collect()
    }

    /// Reads `__all__ = [...]`, `__all__ += [...]`, `__all__.extend([...])` and `__all__.append(...)`.
    pub(super) fn note_exports(&mut self, statement: &Stmt) {
        let is_all = |expression: &Expr| expression.as_name_expr().is_some_and(|name| name.id == "__all__");
        let added = match statement {
            Stmt::Assign(assign) if assign.targets.iter().any(is_all) => Some(&*assign.value),
            Stmt::AugAssign(assign) if is_all(&assign.target) => Some(&*assign.value),
            Stmt::AnnAssign(assign) if is_all(&assign.target) => assign.value.as_deref(),
            Stmt::Expr(expression) => expression.value.as_call_expr().and_then(|call| {
                let method = call.func.as_attribute_expr()?;
                let adds = is_all(&method.value) && matches!(method.attr.as_str(), "extend" | "append");
                call.arguments.args.first().filter(|_| adds)
            }),
            _ => None,
        };
        let mut pending: Vec<&Expr> = added.into_iter().collect();
        while let Some(part) = pending.pop() {
            let mut exports = self.module.exports.take().unwrap_or_default();
            match part {
                Expr::StringLiteral(name) => exports.listed.push(self.intern(name.value.to_str())),
                Expr::List(ast::ExprList { elts, .. }) | Expr::Tuple(ast::ExprTuple { elts, .. }) => {
                    pending.extend(elts)
                }
                Expr::Starred(inner) => pending.push(&inner.value),
                Expr::Attribute(other) if other.attr.as_str() == "__all__" => {
                    exports.included.push(self.type_expression(&other.value))
                }
                Expr::BinOp(sum) => pending.extend([&*sum.left, &*sum.right]),
                _ => exports.is_computed = true,
            }
            self.module.exports = Some(exports);
        }
    }
}
