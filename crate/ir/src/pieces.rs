//! A module cut into the pieces that two versions of it are compared by.
//!
//! A piece's digest is that of its syntax tree, so layout, comments, quotes and docstrings do not count. A function's
//! leaves out the bodies of those that it defines, which are pieces too.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::mem::take;

use ruff_python_ast::comparable::ComparableStmt;
use ruff_python_ast::visitor::transformer::{self, Transformer};
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, ExceptHandler, Expr, Stmt, Suite};

use crate::Source;
use crate::lower::{bound_name, constant_truth};

/// It gives the same on every machine.
pub type Digester = rustc_stable_hash::StableSipHasher128;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PieceKind {
    Function,
    /// Its decorators and bases.
    Class,
    /// A statement that assigns a variable of a module or a class, or changes what that holds.
    Variable,
    Import,
    /// Any other statement outside functions. Its name is that of its scope.
    Statement,
}

#[derive(Clone)]
pub struct Piece {
    pub kind: PieceKind,
    /// Within the module, whose own is empty.
    pub name: String,
    pub digest: u64,
    /// Variables, and attributes with a dot in front. An import reads its module's last name, and the attribute it takes.
    pub reads: BTreeSet<String>,
}

pub fn digest(value: &impl Hash) -> u64 {
    let mut digester = Digester::default();
    // Inlined at each field of a syntax tree, the hasher would swell the page's download.
    value.hash(&mut std::hint::black_box(&mut digester as &mut dyn Hasher));
    Hasher::finish(&digester)
}

/// Frameworks read an application's annotations. Those of a library's functions seldom change what it does.
pub fn pieces(source: &Source, with_annotations: bool) -> Vec<Piece> {
    let mut body = Suite::from(crate::parse::parse(&source.text).body);
    let mut cutter = Cutter { source, with_annotations, pieces: Vec::new() };
    cutter.cut(&mut body, "", 0);
    cutter.pieces
}

struct Cutter<'a> {
    source: &'a Source,
    with_annotations: bool,
    pieces: Vec<Piece>,
}

fn join(scope: &str, name: &str) -> String {
    if scope.is_empty() { name.to_owned() } else { format!("{scope}.{name}") }
}

impl Cutter<'_> {
    /// For statements outside functions. The `context` is the digest of the `if`, `try` or loop around them.
    fn cut(&mut self, body: &mut Suite, scope: &str, context: u64) {
        for statement in body.iter_mut().filter(|statement| !is_inert(statement)) {
            if !self.with_annotations && scope.is_empty() && statement.is_ann_assign_stmt() {
                Unannotated.visit_stmt(statement);
            }
            match statement {
                Stmt::FunctionDef(_) => self.function(statement, scope, context),
                Stmt::ClassDef(class) => {
                    let (mut inner, name) = (take(&mut class.body), join(scope, &class.name));
                    self.pieces.push(piece(PieceKind::Class, &name, statement, context));
                    self.cut(&mut inner, &name, context);
                }
                Stmt::Import(import) => import.names.iter().for_each(|alias| self.import(scope, None, alias)),
                Stmt::ImportFrom(import) => {
                    let written = ".".repeat(import.level as usize) + import.module.as_deref().unwrap_or_default();
                    let module = self.source.absolute_name(&written);
                    import.names.iter().for_each(|alias| self.import(scope, Some(&module), alias))
                }
                _ => {
                    let mut blocks = Vec::from_iter(blocks(statement).into_iter().map(take));
                    let (variables, whole) =
                        (changed_variables(statement), piece(PieceKind::Statement, scope, statement, context));
                    let variable =
                        |name: &String| Piece { kind: PieceKind::Variable, name: join(scope, name), ..whole.clone() };
                    self.pieces.extend(variables.iter().map(variable));
                    blocks
                        .iter_mut()
                        .zip(0_u64..)
                        .for_each(|(block, at)| self.cut(block, scope, digest(&(whole.digest, at))));
                    self.pieces.extend((variables.is_empty() || !binds_only(statement)).then_some(whole));
                }
            }
        }
    }

    fn function(&mut self, statement: &mut Stmt, scope: &str, context: u64) {
        let Stmt::FunctionDef(function) = statement else { return };
        let name = join(scope, &function.name);
        self.take_out_functions(&mut function.body, &name);
        if !self.with_annotations {
            Unannotated.visit_stmt(statement);
        }
        self.pieces.push(piece(PieceKind::Function, &name, statement, context));
    }

    fn take_out_functions(&mut self, body: &mut Suite, scope: &str) {
        body.retain(|statement| !is_inert(statement));
        for statement in body {
            match statement {
                Stmt::FunctionDef(_) => self.function(statement, scope, 0),
                Stmt::ClassDef(class) => self.take_out_functions(&mut class.body, &join(scope, &class.name)),
                _ => blocks(statement).into_iter().for_each(|block| self.take_out_functions(block, scope)),
            }
            statement.as_function_def_stmt_mut().into_iter().for_each(|inner| inner.body.clear());
        }
    }

    fn import(&mut self, scope: &str, from: Option<&str>, alias: &ast::Alias) {
        let (bound, taken) = (bound_name(alias), alias.name.as_str());
        let module = from.unwrap_or(if alias.asname.is_some() { taken } else { bound });
        let last = module.rsplit('.').next().unwrap_or(module).to_owned();
        let reads = [last].into_iter().chain(from.map(|_| format!(".{taken}"))).collect();
        self.pieces.push(Piece {
            kind: PieceKind::Import,
            name: join(scope, bound),
            digest: digest(&(from, taken)),
            reads,
        });
    }
}

fn piece(kind: PieceKind, name: &str, statement: &Stmt, context: u64) -> Piece {
    let mut reads = Reads::default();
    reads.visit_stmt(statement);
    Piece { kind, name: name.to_owned(), digest: digest(&(context, ComparableStmt::from(statement))), reads: reads.0 }
}

/// A docstring, a `pass`, or a lone `if TYPE_CHECKING`.
fn is_inert(statement: &Stmt) -> bool {
    match statement {
        Stmt::Expr(text) => text.value.is_string_literal_expr(),
        Stmt::If(branch) => branch.elif_else_clauses.is_empty() && constant_truth(&branch.test) == Some(false),
        _ => statement.is_pass_stmt(),
    }
}

fn blocks(statement: &mut Stmt) -> Vec<&mut Suite> {
    match statement {
        Stmt::If(it) => {
            [&mut it.body].into_iter().chain(it.elif_else_clauses.iter_mut().map(|it| &mut it.body)).collect()
        }
        Stmt::For(ast::StmtFor { body, orelse, .. }) | Stmt::While(ast::StmtWhile { body, orelse, .. }) => {
            vec![body, orelse]
        }
        Stmt::With(with) => vec![&mut with.body],
        Stmt::Match(choice) => choice.cases.iter_mut().map(|case| &mut case.body).collect(),
        Stmt::Try(it) => {
            let handlers = it.handlers.iter_mut().map(|ExceptHandler::ExceptHandler(handler)| &mut handler.body);
            [&mut it.body, &mut it.orelse, &mut it.finalbody].into_iter().chain(handlers).collect()
        }
        _ => Vec::new(),
    }
}

/// As `x` in `x = 1`, in `x[key] = 1` and in `x.append(1)`.
fn changed_variables(statement: &Stmt) -> Vec<String> {
    let mut pending = match statement {
        Stmt::Assign(assign) => Vec::from_iter(&assign.targets),
        Stmt::AnnAssign(ast::StmtAnnAssign { target, .. }) | Stmt::AugAssign(ast::StmtAugAssign { target, .. }) => {
            vec![&**target]
        }
        Stmt::Expr(it) => {
            Vec::from_iter(it.value.as_call_expr().map(|call| &*call.func).filter(|it| it.is_attribute_expr()))
        }
        _ => Vec::new(),
    };
    let mut names = Vec::new();
    while let Some(target) = pending.pop() {
        match target {
            Expr::Name(name) => names.push(name.id.to_string()),
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => pending.extend(elts),
            Expr::Attribute(ast::ExprAttribute { value, .. })
            | Expr::Subscript(ast::ExprSubscript { value, .. })
            | Expr::Starred(ast::ExprStarred { value, .. }) => pending.push(value),
            _ => {}
        }
    }
    names
}

fn binds_only(statement: &Stmt) -> bool {
    match statement {
        Stmt::Assign(assign) => assign.targets.iter().all(|target| target.is_name_expr() || target.is_tuple_expr()),
        _ => !statement.is_expr_stmt(),
    }
}

struct Unannotated;

impl Transformer for Unannotated {
    fn visit_stmt(&self, statement: &mut Stmt) {
        statement.as_function_def_stmt_mut().into_iter().for_each(|function| function.returns = None);
        if let Stmt::AnnAssign(ast::StmtAnnAssign { target, value, range, node_index, .. }) = statement {
            let (range, node_index, target) = (*range, node_index.clone(), (**target).clone());
            *statement = match value.take() {
                Some(value) => Stmt::Assign(ast::StmtAssign { targets: vec![target], value, range, node_index }),
                None => Stmt::Pass(ast::StmtPass { range, node_index }),
            };
        }
        transformer::walk_stmt(self, statement);
    }

    fn visit_parameter(&self, parameter: &mut ast::Parameter) {
        parameter.annotation = None;
    }

    fn visit_expr(&self, _: &mut Expr) {}
}

#[derive(Default)]
struct Reads(BTreeSet<String>);

impl Visitor<'_> for Reads {
    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Name(name) if name.ctx.is_load() => _ = self.0.insert(name.id.to_string()),
            Expr::Attribute(attribute) => _ = self.0.insert(format!(".{}", attribute.attr)),
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }
}
