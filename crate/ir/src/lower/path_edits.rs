//! Edits of `sys.path` and `__path__`, read from the text. Imports are linked before any value is followed, so this
//! evaluates the usual ways to spell a folder by itself.

use ruff_python_ast::statement_visitor::{StatementVisitor, walk_stmt};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::Ranged;
use rustc_hash::FxHashMap;

use crate::{Folder, Importing, Source};

/// Starts a path that was made from `__file__`.
const BASE: &str = "\u{1}/";
/// Stands for any text.
const ANY: &str = "\u{2}";
/// No system has longer paths.
const LONGEST_PATH: usize = 4096;
const MAX_DEPTH: u32 = 32;
const MAX_ALTERNATIVES: usize = 256;
/// Functions that give the path that they are given, as far as it matters here.
const SAME_PATH: [&str; 9] =
    ["str", "fspath", "abspath", "realpath", "normpath", "normcase", "expanduser", "list", "reversed"];
const JOINS: [&str; 5] = ["join", "Path", "PurePath", "PosixPath", "pjoin"];

pub(super) fn read(source: &Source, body: &[Stmt]) -> Importing {
    let tests_for_main = |branch: &ast::StmtIf| source.text[branch.test.range()].contains("__main__");
    let is_script = source.text.starts_with("#!") || body.iter().filter_map(Stmt::as_if_stmt).any(tests_for_main);
    let found = Importing { is_script, ..Importing::default() };
    let mut reader = Reader { source, variables: FxHashMap::default(), sys_path: None, found };
    let signs = ["sys.path", "from sys ", "__path__", "addsitedir", "syspath_prepend", "declare_namespace"];
    if signs.iter().any(|sign| source.text.contains(sign)) {
        reader.visit_body(body);
    }
    reader.found
}

struct Reader<'a> {
    source: &'a Source,
    /// What each name was last given. A list is its items.
    variables: FxHashMap<&'a str, Vec<String>>,
    /// What `from sys import path` has bound.
    sys_path: Option<&'a str>,
    found: Importing,
}

#[derive(Clone, Copy, PartialEq)]
enum List {
    SysPath,
    PackagePath,
}

impl<'a> StatementVisitor<'a> for Reader<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::ImportFrom(import) if import.module.as_deref() == Some("sys") => {
                let path = import.names.iter().find(|alias| alias.name.as_str() == "path");
                self.sys_path = path.map(super::imports::bound_name).or(self.sys_path);
            }
            Stmt::Assign(assign) => assign.targets.iter().for_each(|target| self.assign(target, &assign.value)),
            Stmt::AnnAssign(assign) => assign.value.iter().for_each(|value| self.assign(&assign.target, value)),
            Stmt::For(repeat) => self.assign(&repeat.target, &repeat.iter),
            Stmt::AugAssign(assign) => {
                self.list(&assign.target).into_iter().for_each(|list| self.add(list, &assign.value, false));
            }
            Stmt::If(branch) => {
                let left = branch.test.as_compare_expr().and_then(|test| test.left.as_named_expr());
                left.into_iter().for_each(|named| self.assign(&named.target, &named.value));
            }
            Stmt::Expr(statement) => statement.value.as_call_expr().into_iter().for_each(|call| self.call(call)),
            _ => {}
        }
        walk_stmt(self, statement);
    }
}

impl<'a> Reader<'a> {
    fn list(&self, expression: &Expr) -> Option<List> {
        match expression {
            Expr::Name(name) if name.id == "__path__" => Some(List::PackagePath),
            Expr::Name(name) if Some(name.id.as_str()) == self.sys_path => Some(List::SysPath),
            Expr::Attribute(path) if path.attr.as_str() == "path" => {
                (last_name(&path.value).trim_matches('_') == "sys").then_some(List::SysPath)
            }
            _ => None,
        }
    }

    fn assign(&mut self, target: &'a Expr, value: &Expr) {
        let list = self.list(target.as_subscript_expr().map_or(target, |part| &part.value));
        match (list, target) {
            (Some(List::PackagePath), _) if self.source.text[value.range()].contains("extend_path") => {
                self.found.extends_path = true;
            }
            (Some(list), _) => {
                let comes_after = value.as_bin_op_expr().is_some_and(|sum| self.list(&sum.left).is_some());
                self.add(list, value, !comes_after);
            }
            (None, Expr::Name(name)) => _ = self.variables.insert(&name.id, self.paths(value, 0)),
            _ => {}
        }
    }

    fn call(&mut self, call: &ast::ExprCall) {
        let list = call.func.as_attribute_expr().and_then(|method| self.list(&method.value));
        match (last_name(&call.func), list, &*call.arguments.args) {
            ("insert", Some(list), [position, folder]) => {
                self.add(list, folder, &self.source.text[position.range()] == "0");
            }
            ("append" | "extend", Some(list), [folders]) => self.add(list, folders, false),
            ("addsitedir", _, [folder, ..]) => self.add(List::SysPath, folder, false),
            ("syspath_prepend", _, [folder]) => self.add(List::SysPath, folder, true),
            ("declare_namespace", ..) => self.found.extends_path = true,
            _ => {}
        }
    }

    fn add(&mut self, list: List, value: &Expr, is_first: bool) {
        let paths = self.paths(value, 0);
        let folders = paths.iter().filter_map(|path| folder(path));
        match list {
            List::PackagePath => self.found.portions.extend(folders),
            List::SysPath if is_first => _ = self.found.prepended.splice(..0, folders),
            List::SysPath => self.found.appended.extend(folders),
        }
    }

    /// The texts that an expression may be, or that it lists.
    fn paths(&self, expression: &Expr, depth: u32) -> Vec<String> {
        let inner = |expression| self.paths(expression, depth + 1);
        let one = |text: &str| vec![text.to_owned()];
        let own_folder = || vec![parent(&[BASE, &self.source.path].concat())];
        let mut paths = match expression {
            _ if depth > MAX_DEPTH => one(ANY),
            Expr::StringLiteral(text) => one(&text.value.to_str().replace('\\', "/")),
            Expr::FString(text) => self.formatted(text, depth),
            Expr::Name(name) if name.id == "__file__" => one(&[BASE, &self.source.path].concat()),
            Expr::Name(name) if name.id == "__path__" => own_folder(),
            Expr::Name(name) => self.variables.get(name.id.as_str()).cloned().unwrap_or_else(|| one(ANY)),
            Expr::List(ast::ExprList { elts, .. }) | Expr::Tuple(ast::ExprTuple { elts, .. }) => {
                elts.iter().flat_map(inner).collect()
            }
            Expr::Starred(items) => inner(&items.value),
            Expr::Attribute(attribute) => match attribute.attr.as_str() {
                "parent" => inner(&attribute.value).iter().map(|path| parent(path)).collect(),
                "sep" => one("/"),
                "pardir" => one(".."),
                "curdir" => one("."),
                _ => one(ANY),
            },
            Expr::Subscript(item) => match (last_name(&item.value), &*item.value, self.number(&item.slice)) {
                (_, list, Some(0)) if self.list(list).is_some() => own_folder(),
                ("parents", Expr::Attribute(parents), Some(levels)) => {
                    let climb = |path| (0..=levels).fold(path, |path: String, _| parent(&path));
                    inner(&parents.value).into_iter().map(climb).collect()
                }
                (_, Expr::Call(call), Some(0)) if last_name(&call.func) == "split" => {
                    call.arguments.args.iter().flat_map(inner).map(|path| parent(&path)).collect()
                }
                _ => one(ANY),
            },
            Expr::BinOp(sum) if [&sum.left, &sum.right].iter().any(|side| side.is_list_expr()) => {
                [inner(&sum.left), inner(&sum.right)].concat()
            }
            Expr::BinOp(operation) => {
                let (left, right) = (inner(&operation.left), inner(&operation.right));
                match operation.op {
                    ast::Operator::Div => pairs(&left, &right, join),
                    ast::Operator::Add => pairs(&left, &right, |a, b| [a, b].concat()),
                    ast::Operator::Mod => pairs(&left, &right, |a, b| a.replacen("%s", b, 1)),
                    _ => one(ANY),
                }
            }
            Expr::Call(call) => self.result(call, depth),
            _ => one(ANY),
        };
        paths.retain(|path| path.len() <= LONGEST_PATH);
        paths.truncate(MAX_ALTERNATIVES);
        paths
    }

    fn number(&self, expression: &Expr) -> Option<u8> {
        self.source.text[expression.range()].parse().ok()
    }

    fn formatted(&self, text: &ast::ExprFString, depth: u32) -> Vec<String> {
        text.value.elements().fold(vec![String::new()], |start, element| {
            let next = match element {
                ast::InterpolatedStringElement::Literal(literal) => vec![literal.value.to_string()],
                ast::InterpolatedStringElement::Interpolation(field) => self.paths(&field.expression, depth + 1),
            };
            pairs(&start, &next, |a, b| [a, b].concat())
        })
    }

    fn result(&self, call: &ast::ExprCall, depth: u32) -> Vec<String> {
        let inner = |expression| self.paths(expression, depth + 1);
        let joined = |start: Vec<String>| {
            call.arguments.args.iter().fold(start, |start, part| pairs(&start, &inner(part), join))
        };
        let receiver = call.func.as_attribute_expr().map(|method| &*method.value);
        match (last_name(&call.func), receiver, &*call.arguments.args) {
            ("dirname", _, [path]) => inner(path).iter().map(|path| parent(path)).collect(),
            ("resolve" | "absolute" | "as_posix" | "expanduser" | "__str__", Some(path), []) => inner(path),
            ("joinpath", Some(path), _) => joined(inner(path)),
            ("with_name", Some(path), _) => joined(inner(path).iter().map(|path| parent(path)).collect()),
            ("format", Some(template), [value]) => {
                pairs(&inner(template), &inner(value), |a, b| a.replacen("{}", b, 1))
            }
            ("getcwd" | "cwd", ..) => vec![".".to_owned()],
            ("getfile" | "getsourcefile", ..) => vec![[BASE, &self.source.path].concat()],
            (name, _, [path]) if SAME_PATH.contains(&name) => inner(path),
            (name, ..) if JOINS.contains(&name) => joined(vec![".".to_owned()]),
            _ => vec![ANY.to_owned()],
        }
    }
}

/// `c`, of `c` and of `a.b.c`.
fn last_name(expression: &Expr) -> &str {
    match expression {
        Expr::Name(name) => &name.id,
        Expr::Attribute(attribute) => &attribute.attr,
        _ => "",
    }
}

fn pairs(left: &[String], right: &[String], combine: impl Fn(&str, &str) -> String) -> Vec<String> {
    let all = left.iter().flat_map(|a| right.iter().map(|b| combine(a, b)));
    all.take(MAX_ALTERNATIVES).filter(|path| path.len() <= LONGEST_PATH).collect()
}

fn join(start: &str, end: &str) -> String {
    if end.starts_with('/') || end.starts_with(BASE) { end.to_owned() } else { [start, end].join("/") }
}

fn parent(path: &str) -> String {
    [path, "/.."].concat()
}

/// None if nothing is known of its last part.
fn folder(path: &str) -> Option<Folder> {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.strip_prefix(BASE).unwrap_or(path).split('/') {
        match (part, parts.last()) {
            ("" | ".", _) => {}
            ("..", Some(&last)) if last != ".." && last != ANY => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    match parts.iter().rposition(|part| part.contains(ANY)) {
        Some(unknown) => {
            let known = Vec::from_iter(parts[unknown + 1..].iter().copied().skip_while(|&part| part == ".."));
            (!known.is_empty()).then(|| Folder::Below(known.join("/")))
        }
        None if path.starts_with(BASE) => Some(Folder::Exact(parts.join("/"))),
        None => Some(Folder::Below(parts.join("/"))),
    }
}
