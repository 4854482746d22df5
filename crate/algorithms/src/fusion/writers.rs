//! What other code may do to a field between a store and a read, going by the text of the whole program.

use callscope_ir::{Definition, Module, Op, Operand, ScopeKind, Symbol, UnaryOperator, Variable};
use callscope_semantics::{Program, ScopeId};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub struct Writers {
    /// For each attribute name, the one body that assigns it. None if there are several, or if it is a function, which
    /// may be entered again. An `__init__` that assigns to its own object does not count.
    only_writer: FxHashMap<Symbol, Option<ScopeId>>,
    /// The initialisers that call another, which then runs on an object that has fields already.
    chained_initializers: FxHashSet<ScopeId>,
    /// Some code assigns attributes without spelling them out, or initialises an object again.
    has_hidden_writes: bool,
    /// Names that some class may have a property or a descriptor for.
    intercepted: FxHashSet<Symbol>,
}

impl Writers {
    pub fn new(program: &Program) -> Self {
        let (mut all, names) = (Self::default(), program.library().names());
        for id in program.project_scopes() {
            let (scope, module) = (program.scope(id), program.module_of(id));
            let is_initializer = module.symbol(scope.name) == names.init;
            let is_reflective = |name| matches!(program.text(module.symbol(name)), "setattr" | "vars");
            all.has_hidden_writes |=
                scope.kind == ScopeKind::Module && scope.variables.iter().any(|variable| is_reflective(variable.name));
            for instruction in &scope.instructions {
                match instruction.op {
                    Op::SetAttribute { object, .. } if is_initializer && object == Operand::Local(Variable::new(0)) => {
                    }
                    Op::SetAttribute { name, .. } => {
                        let writer = all.only_writer.entry(module.symbol(name)).or_insert(Some(id));
                        *writer = writer.filter(|&writer| writer == id && !scope.kind.is_callable());
                    }
                    Op::GetAttribute { name, .. } if is_initializer && module.symbol(name) == names.init => {
                        all.chained_initializers.insert(id);
                    }
                    Op::GetAttribute { name, .. } => {
                        all.has_hidden_writes |= [names.init, names.dict, names.setattr].contains(&module.symbol(name))
                    }
                    Op::Assign { target: Operand::Local(member), value }
                        if scope.kind == ScopeKind::Class && !value.is_constant() =>
                    {
                        let info = &scope.variables[member];
                        let is_plain_method = matches!(info.definition, Definition::Scope(method) if module.scopes[method].declarations.decorators.is_empty());
                        if !is_plain_method || info.assignments > 1 {
                            all.intercepted.insert(module.symbol(info.name));
                        }
                    }
                    _ => {}
                }
            }
        }
        all
    }

    pub fn is_intercepted(&self, name: Symbol) -> bool {
        self.intercepted.contains(&name)
    }

    /// Whether code that runs in the middle of a body may assign this attribute.
    pub fn may_assign(&self, name: Symbol, during: ScopeId) -> bool {
        self.has_hidden_writes
            || self.chained_initializers.contains(&during)
            || self.only_writer.get(&name).is_some_and(|&writer| writer != Some(during))
    }

    /// Whether an instruction may run other code, if only a property or a special method.
    pub fn may_run(&self, program: &Program, module: &Module, op: &Op) -> bool {
        let names = program.library().names();
        let defines = |methods: &[Symbol]| methods.iter().any(|&method| program.is_class_member(method));
        match *op {
            Op::GetAttribute { name, .. } => {
                self.is_intercepted(module.symbol(name)) || defines(&[names.getattr, names.getattribute])
            }
            Op::SetAttribute { name, .. } | Op::DeleteAttribute { name, .. } => {
                self.is_intercepted(module.symbol(name)) || defines(&[names.setattr, names.delattr])
            }
            Op::GetItem { .. } | Op::Slice { .. } => defines(&[names.getitem, names.missing]),
            Op::SetItem { .. } | Op::DeleteItem { .. } => defines(&[names.setitem, names.delitem]),
            Op::Binary { operator, .. } => {
                let methods = names.operator(operator);
                defines(&[methods.plain, methods.reflected, methods.in_place])
            }
            Op::Unary { operator: UnaryOperator::Truth, .. } => defines(&[names.bool, names.len]),
            Op::Unary { .. } => defines(&[names.neg, names.pos, names.invert, names.format, names.str, names.repr]),
            Op::Unpack { .. } => true,
            _ => op.runs_other_code(),
        }
    }
}
