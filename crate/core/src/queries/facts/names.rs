//! What scopes, variables and sites are called in the relations.

use callscope_ir::{Name, Operand, Span, Variable};
use callscope_semantics::ScopeId;
use rustc_hash::FxHashMap;

use crate::input::program::Program;
use crate::output::export::printable;

pub struct Names<'a> {
    program: &'a Program<'a>,
    scopes: FxHashMap<ScopeId, String>,
    taken: FxHashMap<String, u32>,
}

/// The second of a name gets `#2`.
fn unique(taken: &mut FxHashMap<String, u32>, name: String) -> String {
    let count = taken.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
    if *count == 1 { name } else { format!("{name}#{count}") }
}

impl<'a> Names<'a> {
    pub fn new(program: &'a Program<'a>) -> Self {
        let (code, mut taken) = (&program.code, FxHashMap::default());
        let name = |id| (id, unique(&mut taken, printable(&code.scope(id).qualified_name).to_string()));
        Self { program, scopes: code.project_scopes().map(name).collect(), taken }
    }

    pub fn scope(&self, scope: ScopeId) -> String {
        self.scopes[&scope].clone()
    }

    pub fn text(&self, scope: ScopeId, name: Name) -> &'a str {
        self.program.code.text(self.program.code.module_of(scope).symbol(name))
    }

    /// `main.greet:name`. A comprehension's variable may have the name of another.
    pub fn variable(&self, scope: ScopeId, variable: Variable) -> String {
        let info = &self.program.code.scope(scope).variables[variable];
        let number = if info.is_hidden { format!("#{}", variable.index()) } else { String::new() };
        format!("{}:{}{number}", self.scopes[&scope], self.text(scope, info.name))
    }

    /// A variable that the text does not have.
    pub fn special(&self, scope: ScopeId, name: impl std::fmt::Display) -> String {
        format!("{}:${name}", self.scopes[&scope])
    }

    pub fn is_temp(variable: &str) -> bool {
        variable.rsplit_once(":$").is_some_and(|(_, number)| number.parse::<u32>().is_ok())
    }

    /// It belongs to the scope around the function, where the default is evaluated.
    pub fn default(&self, function: ScopeId, parameter: Variable) -> String {
        let code = &self.program.code;
        let name = self.text(function, code.scope(function).variables[parameter].name);
        self.special(
            code.parent(function).unwrap_or(function),
            format!("default{}.{name}", code.local_scope(function).index()),
        )
    }

    /// None for a constant.
    pub fn operand(&self, scope: ScopeId, operand: Operand) -> Option<String> {
        match operand {
            Operand::Temp(temp) => Some(self.special(scope, temp.index())),
            Operand::Local(variable) => Some(self.variable(scope, variable)),
            Operand::Outer(outer) => {
                let (owner, variable) = self.program.code.scope(scope).outers[outer];
                Some(self.variable(self.program.code.scope_beside(scope, owner), variable))
            }
            Operand::Constant(_) => None,
        }
    }

    /// `main.py:3:5`
    pub fn place(&self, scope: ScopeId, span: Span) -> String {
        let at = self.program.files[self.program.file_of(scope)].lines.location(span);
        format!("{}:{}:{}", printable(&at.file), at.line, at.column)
    }

    pub fn fresh(&mut self, name: String) -> String {
        unique(&mut self.taken, name)
    }
}
