//! What the text of a class and of its ancestors says of a name.

use callscope_ir::{Constant, Definition, Op, Operand, Symbol};

use crate::world::Builtin;
use crate::{Fit, FrameId, ScopeId, Value, ValueId, World};

impl World<'_> {
    /// The bodies of the classes with source in all the lineages of a class.
    fn own_bodies(&self, class: ValueId) -> impl Iterator<Item = FrameId> {
        let ancestors = self.known_lineages(class).iter().flat_map(|&lineage| self.ancestors(lineage));
        ancestors.filter_map(|ancestor| match self.value(ancestor) {
            Value::Class(body) if !self.is_model_frame(body) => Some(body),
            _ => None,
        })
    }

    pub(crate) fn has_own_member(&self, class: ValueId, name: Symbol) -> bool {
        self.known_lineages(class).iter().any(|&lineage| self.lineage_has_own(lineage, name))
    }

    pub(crate) fn lineage_has_own(&self, lineage: ValueId, name: Symbol) -> bool {
        let has = |body| !self.is_model_frame(body) && self.scope(body).member(name).is_some();
        self.ancestors(lineage).any(|ancestor| matches!(self.value(ancestor), Value::Class(body) if has(body)))
    }

    /// Whether it has a member that is assigned, as a descriptor is, and is no field of a record.
    pub(crate) fn is_computed_member(&self, class: ValueId, name: Symbol) -> bool {
        self.own_bodies(class).any(|body| {
            let member = self.scope(body).member(name).map(|member| &self.scope(body).variables[member].definition);
            matches!(member, Some(Definition::Other)) && self.program.class_kind(self.scope_id(body)).is_none()
        })
    }

    fn has_field(&self, class: ValueId, name: Symbol) -> bool {
        self.own_bodies(class).any(|body| self.program.has_instance_attribute(self.scope_id(body), name))
    }

    /// Whether a class or an ancestor has a member. The models leave many out, but never a `__call__`.
    pub(crate) fn defines(&self, class: ValueId, name: Symbol) -> Fit {
        self.over_lineages(class, |ancestor| match self.value(ancestor) {
            Value::Class(body) if self.scope(body).member(name).is_some() => Fit::Yes,
            Value::Class(body) if !self.is_model_frame(body) => Fit::No,
            Value::Class(_) if name == self.program.library.names.call => Fit::No,
            _ => Fit::Maybe,
        })
    }

    pub(crate) fn has_attribute(&self, class: ValueId, name: Symbol) -> Fit {
        let is_of_everything = |name: &str| ["__class__", "__dict__", "__doc__", "__module__"].contains(&name);
        let is_of_object = self.program.library.method(self.builtin_scope(Builtin::Object), name).is_some();
        let is_special = self.text(name).starts_with("__");
        match self.defines(class, name) {
            // A property may raise `AttributeError`.
            Fit::Yes if self.program.is_intercepted(self.class_scope(class), name) => Fit::Maybe,
            Fit::No if is_of_object || is_of_everything(self.text(name)) => Fit::Maybe,
            Fit::No if is_special && !self.program.is_class_member(name) => Fit::Maybe,
            Fit::No if self.defines(class, self.program.library.names.getattr) > Fit::No => Fit::Maybe,
            Fit::No if self.has_field(class, name) => Fit::Maybe,
            Fit::No => Fit::Unlikely,
            Fit::Maybe if !is_special && self.types.of_class(class).is_some_and(Builtin::is_container) => Fit::No,
            fit => fit,
        }
    }

    pub(crate) fn builtin_scope(&self, builtin: Builtin) -> ScopeId {
        self.class_scope(self.types.class(builtin))
    }

    fn class_scope(&self, class: ValueId) -> ScopeId {
        let Value::Class(body) = self.value(class) else { return ScopeId::new(0) };
        self.scope_id(body)
    }

    /// The string that a class body gives to a name, if no instance is given another.
    pub(crate) fn tag(&self, class: ValueId, name: Symbol) -> Option<Symbol> {
        let &[lineage] = self.known_lineages(class) else { return None };
        let mut tag = None;
        for ancestor in self.ancestors(lineage) {
            let Value::Class(body) = self.value(ancestor) else { return tag };
            let (id, scope) = (self.scope_id(body), self.scope(body));
            if self.program.has_instance_attribute(id, name) || self.program.class_kind(id).is_some() {
                return None;
            }
            if let Some(member) = scope.member(name).filter(|_| tag.is_none()) {
                let text = scope.instructions.iter().find_map(|instruction| match instruction.op {
                    Op::Assign { target, value: Operand::Constant(Constant::Str(text)) } => {
                        (target == Operand::Local(member)).then_some(text)
                    }
                    _ => None,
                });
                tag =
                    Some(self.program.module_of(id).symbol(text.filter(|_| scope.variables[member].assignments == 1)?));
            }
        }
        tag
    }
}
