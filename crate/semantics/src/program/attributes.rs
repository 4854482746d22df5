//! What can be said of attribute names from the text alone.

use callscope_ir::{Constant, Definition, Op, Operand, Operator, Order, Symbol};

use super::{Program, ScopeId};

impl<'a> Program<'a> {
    /// The names that `setattr` may be given by joining strings: those in the program that start or end with a string
    /// which a function that calls `setattr` joins to something.
    pub(super) fn find_joined_attributes(&self) -> Vec<Symbol> {
        let mut affixes: Vec<&str> =
            self.project_scopes().filter(|&id| self.calls_setattr(id)).flat_map(|id| self.affixes(id)).collect();
        affixes.retain(|affix| affix.chars().filter(|letter| letter.is_alphanumeric()).count() >= 2);
        affixes.order();
        affixes.dedup();
        if affixes.is_empty() {
            return Vec::new();
        }
        let mut is_seen = vec![false; self.interner.count()];
        let mut names: Vec<Symbol> = (self.module_bodies().flat_map(|body| self.module_of(body).symbols()))
            .filter(|name| !std::mem::replace(&mut is_seen[name.index()], true))
            .collect();
        names.retain(|&name| {
            let text = self.text(name).as_bytes();
            // Comparing one byte first rules out nearly all.
            affixes.iter().map(|affix| affix.as_bytes()).any(|affix| {
                (text.first() == affix.first() && text.starts_with(affix))
                    || (text.last() == affix.last() && text.ends_with(affix))
            })
        });
        names.order_by_key(|&name| self.text(name));
        names
    }

    fn calls_setattr(&self, id: ScopeId) -> bool {
        let (scope, module) = (self.scope(id), self.module_of(id));
        let outers = scope.outers.iter().map(|&(owner, variable)| &module.scopes[owner].variables[variable]);
        outers
            .chain(&scope.variables)
            .any(|variable| module.symbol(variable.name) == self.library.names.setattr_function)
    }

    fn affixes(&self, id: ScopeId) -> impl Iterator<Item = &'a str> {
        let constant = |operand| if let Operand::Constant(Constant::Str(text)) = operand { Some(text) } else { None };
        let joined = self.scope(id).instructions.iter().flat_map(move |instruction| match instruction.op {
            Op::Join { prefix, suffix, .. } => [Some(prefix), Some(suffix)],
            Op::Binary { operator: Operator::Add | Operator::Modulo, left, right, .. } => {
                [constant(left), constant(right)]
            }
            Op::GetAttribute { object, .. } => [constant(object), None],
            _ => [None, None],
        });
        let texts = joined.flatten().map(move |text| self.text(self.module_of(id).symbol(text)));
        texts.flat_map(|text| text.split("%s")).flat_map(|text| text.split("{}"))
    }

    /// Whether a function is one of the methods that are given the name of an attribute.
    pub fn is_attribute_hook(&self, function: ScopeId) -> bool {
        let (scope, names) = (self.scope(function), &self.library.names);
        let hooks = [names.getattr, names.getattribute, names.setattr, names.delattr];
        scope.signature.positional >= 2 && hooks.contains(&self.module_of(function).symbol(scope.name))
    }

    /// Whether a class has a plain method of this name, which its `__init__` always replaces without reading it.
    pub(crate) fn is_hidden_by_instances(&self, class: ScopeId, name: Symbol) -> bool {
        let method = |name| match self.scope(class).variables[self.scope(class).member(name)?].definition {
            Definition::Scope(local) => Some(self.scope(self.scope_beside(class, local)))
                .filter(|method| method.declarations.decorators.is_empty()),
            _ => None,
        };
        let is_candidate =
            self.is_class_member(name) && self.has_instance_attribute(class, name) && method(name).is_some();
        let Some(initializer) = is_candidate.then(|| method(self.library.names.init)).flatten() else { return false };
        let always = initializer.blocks.first().map_or(0, |entry| entry.instructions.end as usize);
        let uses = initializer.instructions[..always].iter().find_map(|instruction| match instruction.op {
            Op::SetAttribute { name: other, .. } if self.module_of(class).symbol(other) == name => Some(true),
            Op::GetAttribute { name: other, .. } if self.module_of(class).symbol(other) == name => Some(false),
            _ => None,
        });
        uses == Some(true)
    }
}
