//! From the parser's tree to instructions.

mod annotations;
mod bindings;
mod collections;
mod conditions;
mod control;
mod dead;
mod definitions;
mod expressions;
mod graph;
mod imports;
mod lazy;
mod names;
mod path_edits;
mod patterns;
mod questions;
mod statements;
mod strings;
mod stubs;
mod tables;
mod targets;

use crate::Order;
use index_vec::IndexVec;
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashMap;

pub(crate) use self::dead::{constant_truth, is_script_test};
use self::graph::Graph;
pub(crate) use self::imports::bound_name;
pub use self::strings::is_dotted_name;
use crate::*;

/// Parses and lowers one file. Syntax errors become diagnostics, and what the parser recovered is lowered.
pub fn lower(source: Source) -> Lowered {
    lower_with(Lowerer::new(source, false))
}

/// Like [`lower`], for a library's module. It is only ever imported, so what runs only in a script is left out.
pub fn lower_dependency(source: Source) -> Lowered {
    lower_with(Lowerer::new(source, true))
}

fn lower_with(mut lowerer: Lowerer) -> Lowered {
    let text = lowerer.module.source.text.clone();
    let whole = Span { start: 0, end: text.len() as u32 };
    let name = lowerer.intern("");
    lowerer.open_scope(ScopeKind::Module, name, whole, Span::default());

    let syntax = crate::parse::parse(&text);
    lowerer.module.diagnostics = syntax.diagnostics;
    lowerer.importing = path_edits::read(&lowerer.module.source, &syntax.body);
    lowerer.declare_bindings(|bindings| bindings.body(&syntax.body));
    lowerer.body(&syntax.body);
    lowerer.note_lazy_names(&syntax.body);
    lowerer.finish()
}

pub(crate) fn span(node: impl Ranged) -> Span {
    let range: TextRange = node.range();
    Span { start: range.start().into(), end: range.end().into() }
}

const NONE: Operand = Operand::Constant(Constant::None);
const UNKNOWN: Operand = Operand::Constant(Constant::Unknown);
const ANY_INT: Operand = Operand::Constant(Constant::AnyInt);

struct Lowerer {
    module: Module,
    names: Interner,
    importing: Importing,

    /// The scopes being lowered, outermost first.
    open: Vec<OpenScope>,
    /// Those of closed scopes, whose buffers the next ones use.
    spare_graphs: Vec<Graph>,
    /// Most files have none, and then no expression can bind a name.
    has_walrus: bool,
    /// Those in scope, each with its bound.
    type_parameters: Vec<(Box<str>, TypeExpression)>,
    /// Bare `raise` statements so far.
    reraises: u32,
    expects_import_error: bool,
}

struct OpenScope {
    id: LocalScope,
    graph: Graph,
    table: names::Table,
    outers: FxHashMap<(LocalScope, Variable), Outer>,
    /// How many branches, loops and `try` statements enclose the code being lowered.
    branch_depth: u32,
}

impl Lowerer {
    fn new(source: Source, is_dependency: bool) -> Self {
        let has_walrus = source.text.contains(":=");
        let module = Module {
            source,
            is_dependency,
            diagnostics: Vec::new(),
            scopes: IndexVec::new(),
            exports: None,
            star_imports: Vec::new(),
            importing: Default::default(),
            import_sites: Vec::new(),
            lazy_names: None,
            replacement: None,
            project_folder: None,
            dead: Vec::new(),
            assignable_attributes: Vec::new(),
            symbols: IndexVec::new(),
        };
        Self {
            module,
            names: Interner::new(),
            importing: Importing::default(),

            open: Vec::new(),
            spare_graphs: Vec::new(),
            has_walrus,
            type_parameters: Vec::new(),
            reraises: 0,
            expects_import_error: false,
        }
    }

    fn intern(&mut self, text: &str) -> Name {
        Name::new(self.names.intern(text).index())
    }

    fn text(&self, name: Name) -> &str {
        self.names.texts.get(name.index())
    }

    fn current(&mut self) -> &mut OpenScope {
        self.open.last_mut().expect("the module body stays open until the end")
    }

    fn scope(&mut self) -> &mut Scope {
        let id = self.current().id;
        &mut self.module.scopes[id]
    }

    fn graph(&mut self) -> &mut Graph {
        &mut self.current().graph
    }

    fn emit(&mut self, span: Span, op: Op) {
        self.graph().push(Instruction { op, span });
    }

    fn temp(&mut self) -> Temp {
        let scope = self.scope();
        scope.temp_count += 1;
        Temp::from_raw(scope.temp_count - 1)
    }

    /// Emits an instruction that has a result, and returns the result.
    fn compute(&mut self, span: Span, op: impl FnOnce(Temp) -> Op) -> Operand {
        let result = self.temp();
        self.emit(span, op(result));
        Operand::Temp(result)
    }

    fn open_scope(&mut self, kind: ScopeKind, name: Name, span: Span, name_span: Span) -> LocalScope {
        let id = self.module.scopes.push(Scope {
            kind,
            parent: self.open.last().map(|parent| parent.id),
            name,
            qualified_name: String::new(),
            span,
            name_span,
            signature: Signature::default(),
            declarations: Declarations::default(),
            guards: Vec::new(),
            is_async: false,
            is_generator: false,
            variables: IndexVec::new(),
            outers: IndexVec::new(),
            temp_count: 0,
            instructions: Vec::new(),
            blocks: IndexVec::new(),
            instance_attributes: Vec::new(),
            tests: Default::default(),
            answers: Vec::new(),
            edges: Vec::new(),
            members: FxHashMap::default(),
        });
        let (table, graph) = (names::Table::default(), self.spare_graphs.pop().unwrap_or_default().started());
        self.open.push(OpenScope { id, graph, table, outers: FxHashMap::default(), branch_depth: 0 });
        id
    }

    fn close_scope(&mut self) {
        if let Some(mut open) = self.open.pop() {
            open.graph.finish(&mut self.module.scopes[open.id]);
            self.spare_graphs.push(open.graph);
        }
    }

    fn finish(mut self) -> Lowered {
        let fallbacks = self.fallbacks();
        self.graph().prepend(fallbacks);
        self.close_scope();
        self.qualify_names();
        self.module.scopes.shrink_to_fit();
        self.module.assignable_attributes.order();
        self.module.assignable_attributes.dedup();
        self.importing.optional = self.optional_imports();
        self.module.importing = self.importing.into();
        Lowered { module: self.module, names: self.names.texts }
    }

    /// Lambdas are numbered in source order, which is not the order of evaluation, so this comes last.
    fn qualify_names(&mut self) {
        let mut in_source_order: Vec<LocalScope> = self.module.scopes.indices().collect();
        in_source_order.order_by_key(|&id| self.module.scopes[id].span.start);
        let mut lambdas: FxHashMap<String, u32> = FxHashMap::default();
        for id in in_source_order {
            let scope = &self.module.scopes[id];
            let qualified = match scope.parent.map(|parent| &self.module.scopes[parent].qualified_name) {
                None => self.module.source.module.clone(),
                Some(parent) if scope.kind == ScopeKind::Lambda => {
                    let count = lambdas.entry(parent.clone()).or_default();
                    *count += 1;
                    format!("{parent}.<lambda{count}>")
                }
                Some(parent) => [parent, self.text(scope.name)].join("."),
            };
            self.module.scopes[id].qualified_name = qualified;
        }
    }
}
