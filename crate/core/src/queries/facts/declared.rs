//! What imports and `class` statements alone say of a name: the modules, classes and library names that it means.

use std::collections::BTreeSet;

use callscope_ir::{ArgumentKind, Op, Operand, ScopeKind, Symbol, Temp, Variable};
use callscope_semantics::import_rules::{self, Choice, Modules, Provider};
use callscope_semantics::{ModuleId, Program, ScopeId, merge_orders};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Holder {
    Variable(ScopeId, Variable),
    Temp(ScopeId, Temp),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    Module(ModuleId),
    Class(ScopeId),
    Library(String),
}

/// Where an import or a module's attribute takes its value from.
pub enum Source {
    Global(ScopeId, Variable),
    Itself(Meaning),
}

pub struct Declarations<'a> {
    pub code: &'a Program<'a>,
    meanings: FxHashMap<Holder, BTreeSet<Meaning>>,
    orders: FxHashMap<ScopeId, Vec<ScopeId>>,
}

/// A library's name has at most this many parts, which ends `x = x.next`.
const MAX_PARTS: usize = 8;

impl<'a> Declarations<'a> {
    pub fn new(code: &'a Program<'a>) -> Self {
        let mut this = Self { code, meanings: FxHashMap::default(), orders: FxHashMap::default() };
        while this.grows() {}
        this.order_classes();
        this
    }

    pub fn holder(&self, scope: ScopeId, operand: Operand) -> Option<Holder> {
        match operand {
            Operand::Temp(temp) => Some(Holder::Temp(scope, temp)),
            Operand::Local(variable) => Some(Holder::Variable(scope, variable)),
            Operand::Outer(outer) => {
                let (owner, variable) = self.code.scope(scope).outers[outer];
                Some(Holder::Variable(self.code.scope_beside(scope, owner), variable))
            }
            Operand::Constant(_) => None,
        }
    }

    pub fn of(&self, scope: ScopeId, operand: Operand) -> impl Iterator<Item = &Meaning> {
        self.holder(scope, operand).and_then(|holder| self.meanings.get(&holder)).into_iter().flatten()
    }

    pub fn is_builtin(&self, scope: ScopeId, operand: Operand, name: &str) -> bool {
        self.of(scope, operand)
            .any(|it| matches!(it, Meaning::Library(own) if own.strip_prefix("<builtin>.") == Some(name)))
    }

    /// The class, and then its bases that have source.
    pub fn order(&self, class: ScopeId) -> &[ScopeId] {
        self.orders.get(&class).map_or(&[], Vec::as_slice)
    }

    /// What comes after a class, in each order that has it.
    pub fn orders_after(&self, class: ScopeId) -> impl Iterator<Item = &[ScopeId]> {
        self.orders.values().filter_map(move |order| Some(&order[order.iter().position(|&it| it == class)? + 1..]))
    }

    /// The variables and temps that an instruction fills by an import, or from a module or a library.
    pub fn imports(&self, scope: ScopeId, op: &Op) -> Vec<(Operand, Source)> {
        let (mut code, module) = (self.code, self.code.module_of(scope));
        let body = code.module_body(scope);
        let mut imported = |name| match code.resolve(body, self.code.text(module.symbol(name))) {
            Some(found) => Meaning::Module(found),
            None => Meaning::Library(self.code.text(self.code.absolute_name(scope, module.symbol(name))).to_owned()),
        };
        let into = |target, sources: Vec<Source>| Vec::from_iter(sources.into_iter().map(|source| (target, source)));
        match *op {
            Op::Import { result, module: name } => vec![(Operand::Temp(result), Source::Itself(imported(name)))],
            Op::ImportFrom { result, module: source, name } => {
                into(Operand::Temp(result), self.attribute(body, &imported(source), module.symbol(name)))
            }
            Op::ImportStar { module: source } => {
                let source @ Meaning::Module(id) = imported(source) else { return Vec::new() };
                let globals = self.code.scope(scope).variables.iter_enumerated().filter(|(_, info)| !info.is_hidden);
                let taken =
                    globals.filter(|(_, info)| import_rules::is_exported(&mut code, id, module.symbol(info.name)));
                taken
                    .flat_map(|(own, info)| {
                        into(Operand::Local(own), self.attribute(body, &source, module.symbol(info.name)))
                    })
                    .collect()
            }
            Op::GetAttribute { result, object, name, is_import_path } => {
                let owners = self.of(scope, object).filter(|it| is_import_path || matches!(it, Meaning::Module(_)));
                into(
                    Operand::Temp(result),
                    owners.flat_map(|it| self.attribute(body, it, module.symbol(name))).collect(),
                )
            }
            Op::Fallback { global } => {
                let name = self.code.text(module.symbol(self.code.scope(scope).variables[global].name));
                let builtin = self.code.is_builtin(name).then(|| Meaning::Library(format!("<builtin>.{name}")));
                into(Operand::Local(global), builtin.into_iter().map(Source::Itself).collect())
            }
            _ => Vec::new(),
        }
    }

    pub fn attribute(&self, reader: ScopeId, owner: &Meaning, name: Symbol) -> Vec<Source> {
        let mut code = self.code;
        let below = |path: &str| Source::Itself(Meaning::Library(format!("{path}.{}", self.code.text(name))));
        match *owner {
            Meaning::Module(module) => {
                // In a package's own `__init__.py`, `from . import x` is what binds `x`.
                let is_own = code.body(module) == Some(reader);
                let submodule = code.submodule(module, name).filter(|_| is_own).map(Provider::Submodule);
                let providers = import_rules::attribute(&mut code, module, name, Choice::UpToGlobals);
                let source = |provider| match provider {
                    Provider::Global((body, global)) => Source::Global(body, global),
                    Provider::Submodule(submodule) => Source::Itself(Meaning::Module(submodule)),
                    Provider::External(library) => below(self.code.text(library)),
                };
                submodule.into_iter().chain(providers).map(source).collect()
            }
            Meaning::Library(ref path) if path.matches('.').count() < MAX_PARTS => vec![below(path)],
            _ => Vec::new(),
        }
    }

    /// One pass over the program.
    fn grows(&mut self) -> bool {
        let (code, mut has_grown) = (self.code, false);
        for scope in code.project_scopes() {
            for op in code.scope(scope).instructions.iter().map(|instruction| &instruction.op) {
                for (target, meanings) in self.meant_by(scope, op) {
                    let Some(holder) = self.holder(scope, target).filter(|_| !meanings.is_empty()) else { continue };
                    let known = self.meanings.entry(holder).or_default();
                    meanings.into_iter().for_each(|meaning| has_grown |= known.insert(meaning));
                }
            }
        }
        has_grown
    }

    fn meant_by(&self, scope: ScopeId, op: &Op) -> Vec<(Operand, Vec<Meaning>)> {
        let held = |scope, operand| Vec::from_iter(self.of(scope, operand).cloned());
        let classes =
            |operand| Vec::from_iter(self.of(scope, operand).filter(|it| matches!(it, Meaning::Class(_))).cloned());
        let imports = self.imports(scope, op).into_iter().map(|(target, source)| match source {
            Source::Global(body, global) => (target, held(body, Operand::Local(global))),
            Source::Itself(meaning) => (target, vec![meaning]),
        });
        let own = match *op {
            Op::Assign { target, value } => Some((target, held(scope, value))),
            Op::Class { result, scope: class, .. } => {
                Some((Operand::Temp(result), vec![Meaning::Class(self.code.scope_beside(scope, class))]))
            }
            // A decorated class, and `Base[int]`, are the class.
            Op::Decorate { result, subject: class, .. } | Op::GetItem { result, object: class, .. } => {
                Some((Operand::Temp(result), classes(class)))
            }
            Op::GetAttribute { result, object, name, .. } => {
                let nested = self.of(scope, object).filter_map(|owner| {
                    let &Meaning::Class(owner) = owner else { return None };
                    Some(held(
                        owner,
                        Operand::Local(self.code.scope(owner).member(self.code.module_of(scope).symbol(name))?),
                    ))
                });
                Some((Operand::Temp(result), nested.flatten().filter(|it| matches!(it, Meaning::Class(_))).collect()))
            }
            _ => None,
        };
        imports.chain(own).collect()
    }

    /// By C3, bases first. A class in a cycle goes without the bases that close it.
    fn order_classes(&mut self) {
        let (code, mut bases) = (self.code, FxHashMap::<ScopeId, Vec<ScopeId>>::default());
        for scope in code.project_scopes() {
            for instruction in &code.scope(scope).instructions {
                let Op::Class { scope: class, ref arguments, .. } = instruction.op else { continue };
                let written = arguments.iter().filter(|base| base.kind == ArgumentKind::Positional);
                let meant = written.flat_map(|base| self.of(scope, base.value));
                let own = meant.filter_map(|it| if let Meaning::Class(base) = *it { Some(base) } else { None });
                bases.insert(code.scope_beside(scope, class), own.collect());
            }
        }
        let mut pending = Vec::from_iter(
            code.project_scopes().filter(|&id| code.scope(id).kind == ScopeKind::Class).map(|id| (id, false)),
        );
        let mut started = BTreeSet::new();
        while let Some((class, are_bases_done)) = pending.pop() {
            let own = bases.get(&class).into_iter().flatten();
            if are_bases_done {
                let merged = merge_orders(own.filter_map(|base| self.orders.get(base).cloned()).collect());
                self.orders.insert(class, [class].into_iter().chain(merged).collect());
            } else if started.insert(class) {
                pending.extend([(class, true)].into_iter().chain(own.map(|&base| (base, false))));
            }
        }
    }
}
