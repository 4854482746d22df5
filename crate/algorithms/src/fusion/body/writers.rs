//! Which assignments may change a field between a store and a read, going by the text of the related code.
//!
//! `setattr`, `vars` and a second `__init__` are not here: the run finds the objects that they are used on.

use callscope_ir::{Op, Operand, Receiver, Symbol, Variable};
use callscope_semantics::{Component, Program, ScopeId};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub struct Writers {
    /// For each attribute name, the one body that assigns it. None if there are several, or if it is a function, which
    /// may be entered again. An `__init__` that assigns to its own object does not count.
    only_writer: FxHashMap<(Component, Symbol), Option<ScopeId>>,
    /// The names that are assigned on something other than a method's own object.
    from_outside: FxHashSet<(Component, Symbol)>,
    /// The initialisers that call another, which then runs on an object that has fields already.
    chained_initializers: FxHashSet<ScopeId>,
}

impl Writers {
    pub fn new(program: &Program) -> Self {
        let (mut all, init) = (Self::default(), program.initializer_name());
        for id in program.project_scopes() {
            let (scope, module) = (program.scope(id), program.module_of(id));
            let is_initializer = module.symbol(scope.name) == init;
            let is_own = |object| is_initializer && object == Operand::Local(Variable::new(0));
            for instruction in &scope.instructions {
                match instruction.op {
                    Op::SetAttribute { object, name, .. } if !is_own(object) => {
                        if scope.signature.receiver != Receiver::Instance || object != Operand::Local(Variable::new(0))
                        {
                            all.from_outside.insert((program.component(id), module.symbol(name)));
                        }
                        let writer =
                            all.only_writer.entry((program.component(id), module.symbol(name))).or_insert(Some(id));
                        *writer = writer.filter(|&writer| writer == id && !scope.kind.is_callable());
                    }
                    Op::GetAttribute { name, .. } if is_initializer && module.symbol(name) == init => {
                        all.chained_initializers.insert(id);
                    }
                    _ => {}
                }
            }
        }
        all
    }

    pub fn is_assigned(&self, program: &Program, name: Symbol, near: ScopeId) -> bool {
        self.only_writer.contains_key(&(program.component(near), name))
    }

    pub fn is_assigned_from_outside(&self, program: &Program, name: Symbol, near: ScopeId) -> bool {
        self.from_outside.contains(&(program.component(near), name))
    }

    /// Whether code that runs in the middle of a body may assign this attribute.
    pub fn may_assign(&self, program: &Program, name: Symbol, during: ScopeId) -> bool {
        self.chained_initializers.contains(&during)
            || self.only_writer.get(&(program.component(during), name)).is_some_and(|&writer| writer != Some(during))
    }
}
