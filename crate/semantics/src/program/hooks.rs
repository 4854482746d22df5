//! Which instructions may run code of the project without spelling out a call, going by the text alone.

use callscope_ir::{Definition, LocalScope, Op, Operand, ScopeKind, Symbol, UnaryOperator};
use rustc_hash::FxHashSet;

use super::{Component, Program, ScopeId};

#[derive(Default)]
pub(super) struct Hooks {
    /// The names that some class binds.
    members: FxHashSet<(Component, Symbol)>,
    /// Those that it may have a property or a descriptor for.
    intercepted: FxHashSet<(Component, Symbol)>,
}

impl Hooks {
    pub fn new(program: &Program) -> Self {
        let mut hooks = Self::default();
        for class in program.project_scopes().filter(|&id| program.scope(id).kind == ScopeKind::Class) {
            let (scope, module) = (program.scope(class), program.module_of(class));
            for instruction in &scope.instructions {
                let Op::Assign { target: Operand::Local(member), value } = instruction.op else { continue };
                let info = &scope.variables[member];
                let name = (program.component(class), module.symbol(info.name));
                let is_undecorated = |method: LocalScope| module.scopes[method].declarations.decorators.is_empty();
                let is_plain_method = matches!(info.definition, Definition::Scope(method) if is_undecorated(method));
                hooks.members.insert(name);
                if !value.is_constant() && (!is_plain_method || info.assignments > 1) {
                    hooks.intercepted.insert(name);
                }
            }
        }
        hooks
    }
}

impl Program<'_> {
    /// Whether an attribute that a scope uses may be a property or a descriptor.
    pub fn is_intercepted(&self, within: ScopeId, name: Symbol) -> bool {
        self.hooks.intercepted.contains(&(self.component(within), name))
    }

    /// Whether an instruction may run other code, if only a property or a special method.
    pub fn may_run(&self, within: ScopeId, op: &Op) -> bool {
        let (names, module) = (&self.library.names, self.module_of(within));
        let defines = |methods: &[Symbol]| {
            methods.iter().any(|&name| self.hooks.members.contains(&(self.component(within), name)))
        };
        match *op {
            Op::GetAttribute { name, .. } => {
                self.is_intercepted(within, module.symbol(name)) || defines(&[names.getattr, names.getattribute])
            }
            Op::SetAttribute { name, .. } | Op::DeleteAttribute { name, .. } => {
                self.is_intercepted(within, module.symbol(name)) || defines(&[names.setattr, names.delattr])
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
