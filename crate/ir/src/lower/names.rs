//! Python's scoping rules: which scope's variable a name means.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowerer;
use super::bindings::Bindings;
use crate::*;

#[derive(Clone, Copy)]
enum Meaning {
    Own(Variable),
    Global,
    Nonlocal,
}

/// The names of one open scope.
#[derive(Default)]
pub(super) struct Table {
    meanings: FxHashMap<Name, Meaning>,
    /// The variables of the comprehensions being lowered, innermost last.
    pub comprehension: Vec<(Name, Variable)>,

    /// Bound by now on every path.
    surely_bound: FxHashSet<Variable>,
    /// Read at a point where it may be unbound.
    read_early: FxHashSet<Variable>,
}

impl Lowerer {
    /// Inside class `C`, `__x` means `_C__x`.
    pub(super) fn mangled(&mut self, text: &str) -> Name {
        if text.starts_with("__")
            && !text.ends_with("__")
            && let Some(class) = self.enclosing_class()
        {
            let class = self.text(self.module.scopes[class].name).trim_start_matches('_');
            if !class.is_empty() {
                return self.intern(&format!("_{class}{text}"));
            }
        }
        self.intern(text)
    }

    pub(super) fn enclosing_class(&self) -> Option<LocalScope> {
        self.open.iter().rev().map(|open| open.id).find(|&id| self.module.scopes[id].kind == ScopeKind::Class)
    }

    fn new_variable(&mut self, depth: usize, name: Name, is_hidden: bool) -> Variable {
        let info = VariableInfo {
            name,
            assignments: 0,
            definition: Definition::Other,
            is_captured: false,
            is_assigned_by_nested: false,
            is_hidden,
        };
        self.module.scopes[self.open[depth].id].variables.push(info)
    }

    fn declare(&mut self, depth: usize, name: Name) -> Variable {
        let variable = self.new_variable(depth, name, false);
        self.open[depth].table.meanings.insert(name, Meaning::Own(variable));
        variable
    }

    pub(super) fn declare_parameter(&mut self, text: &str) -> Variable {
        let name = self.mangled(text);
        let variable = self.declare(self.open.len() - 1, name);
        self.scope().variables[variable].assignments = 1;
        variable
    }

    pub(super) fn declare_comprehension_variables(&mut self, target: &ruff_python_ast::Expr) {
        let mut bindings = Bindings::default();
        bindings.expression(target);
        for text in bindings.bound {
            let name = self.mangled(text);
            let variable = self.new_variable(self.open.len() - 1, name, true);
            self.current().table.comprehension.push((name, variable));
        }
    }

    /// Puts a value in a new variable that has no name.
    pub(super) fn assign_hidden(&mut self, value: Operand, span: Span) -> Operand {
        let name = self.intern("");
        let target = Operand::Local(self.new_variable(self.open.len() - 1, name, true));
        self.emit(span, Op::Assign { target, value });
        target
    }

    /// After `del name` at the top of a module, the name means the built-in again, if there is one.
    pub(super) fn unbind_global(&mut self, text: &str, span: Span) {
        if let (1, (_, global)) = (self.open.len(), self.target_of(text)) {
            self.scope().variables[global].assignments += 1;
            self.emit(span, Op::Fallback { global });
        }
    }

    pub(super) fn declare_bindings<'a>(&mut self, find: impl FnOnce(&mut Bindings<'a>)) {
        let mut bindings = Bindings { has_walrus: self.has_walrus, ..Bindings::default() };
        find(&mut bindings);
        let depth = self.open.len() - 1;
        if depth > 0 {
            for (texts, meaning) in [(bindings.globals, Meaning::Global), (bindings.nonlocals, Meaning::Nonlocal)] {
                for text in texts {
                    let name = self.mangled(text);
                    self.current().table.meanings.entry(name).or_insert(meaning);
                }
            }
        }
        for text in bindings.bound {
            let name = self.mangled(text);
            if !self.current().table.meanings.contains_key(&name) {
                self.declare(depth, name);
            }
        }
    }

    /// The depth of the open scope that owns a name, and its variable there.
    fn resolve(&mut self, name: Name, is_read: bool) -> (usize, Variable) {
        let innermost = self.open.len() - 1;
        for (depth, open) in self.open.iter().enumerate().rev() {
            if let Some(&(_, variable)) = open.table.comprehension.iter().rev().find(|(other, _)| *other == name) {
                return (depth, variable);
            }
            let scope = &self.module.scopes[open.id];
            let is_class = scope.kind == ScopeKind::Class;
            // Neither a method nor a comprehension sees the names of the class around it.
            if is_class && (depth < innermost || !open.table.comprehension.is_empty()) {
                continue;
            }
            match open.table.meanings.get(&name) {
                // In a class, `name = name` reads the global.
                Some(&Meaning::Own(variable)) if is_class && is_read && scope.variables[variable].assignments == 0 => {
                    break;
                }
                Some(&Meaning::Own(variable)) => return (depth, variable),
                Some(Meaning::Global) => break,
                Some(Meaning::Nonlocal) | None => {}
            }
        }
        match self.open[0].table.meanings.get(&name) {
            Some(&Meaning::Own(variable)) => (0, variable),
            _ => (0, self.declare(0, name)),
        }
    }

    fn operand_for(&mut self, depth: usize, variable: Variable) -> Operand {
        if depth == self.open.len() - 1 {
            return Operand::Local(variable);
        }
        let key = (self.open[depth].id, variable);
        let next = self.scope().outers.next_idx();
        let outer = *self.current().outers.entry(key).or_insert(next);
        if outer == next {
            self.scope().outers.push(key);
        }
        Operand::Outer(outer)
    }

    pub(super) fn read_name(&mut self, text: &str) -> Operand {
        if text == "__class__" && self.enclosing_class().is_some() {
            return Operand::Constant(Constant::DefiningClass);
        }
        let name = self.mangled(text);
        let (depth, variable) = self.resolve(name, true);
        let is_nested = depth < self.open.len() - 1;
        let owner = &mut self.open[depth];
        self.module.scopes[owner.id].variables[variable].is_captured |= is_nested;
        if depth == 0 && !is_nested && !owner.table.surely_bound.contains(&variable) {
            owner.table.read_early.insert(variable);
        }
        self.operand_for(depth, variable)
    }

    pub(super) fn assign_name(&mut self, text: &str, value: Operand, span: Span) {
        let name = self.mangled(text);
        let (depth, variable) = self.resolve(name, false);
        let is_nested = depth < self.open.len() - 1;
        let owner = &mut self.open[depth];
        let info = &mut self.module.scopes[owner.id].variables[variable];
        info.assignments += 1;
        info.is_assigned_by_nested |= is_nested;
        if depth == 0 && !is_nested && owner.branch_depth == 0 {
            owner.table.surely_bound.insert(variable);
        }
        let target = self.operand_for(depth, variable);
        self.emit(span, Op::Assign { target, value });
    }

    /// The variable that reading a name here would read.
    pub(super) fn owner_of(&mut self, text: &str) -> (LocalScope, Variable) {
        let name = self.mangled(text);
        let (depth, variable) = self.resolve(name, true);
        (self.open[depth].id, variable)
    }

    /// The variable that assigning a name here would assign.
    pub(super) fn target_of(&mut self, text: &str) -> (LocalScope, Variable) {
        let name = self.mangled(text);
        let (depth, variable) = self.resolve(name, false);
        (self.open[depth].id, variable)
    }

    /// Says what the statement that is about to bind a name defines it as.
    pub(super) fn define(&mut self, text: &str, definition: Definition) {
        let (scope, variable) = self.target_of(text);
        let info = &mut self.module.scopes[scope].variables[variable];
        if info.assignments == 0 {
            info.definition = definition;
        }
    }

    pub(super) fn is_imported(&mut self, text: &str) -> bool {
        let (scope, variable) = self.owner_of(text);
        matches!(
            self.module.scopes[scope].variables[variable].definition,
            Definition::Import(_) | Definition::ImportFrom(..)
        )
    }

    /// A [`Op::Fallback`] for each global that something may read while it is unbound.
    pub(super) fn fallbacks(&self) -> Vec<Instruction> {
        let table = &self.open[0].table;
        let globals = self.module.scopes[Module::BODY].variables.iter_enumerated();
        globals
            .filter(|(global, info)| {
                let may_stay_unbound = info.is_captured && !table.surely_bound.contains(global);
                !info.is_hidden && (may_stay_unbound || table.read_early.contains(global))
            })
            .map(|(global, _)| Instruction { op: Op::Fallback { global }, span: Span::default() })
            .collect()
    }
}
