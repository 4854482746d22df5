//! The declared types of items: what a loop over a `list[Dog]`, or a subscript of it, is expected to give.

use callscope_ir::{Constant, Op, Operand, Receiver, Temp};
use callscope_semantics::{Alternative, At, Type, Var};

use super::filters::TypeId;
use super::solver::Fusion;

impl Fusion<'_> {
    fn declared_for(&mut self, at: At, operand: Operand) -> Option<TypeId> {
        if self.walk.as_ref()?.declared.is_empty() {
            return None;
        }
        let node = self.operand_node(at.frame, operand)?;
        self.walk.as_ref()?.declared.get(&node).copied()
    }

    pub(super) fn note_declared(&mut self, node: Var, declared: TypeId) {
        self.walk.iter_mut().for_each(|walk| _ = walk.declared.insert(node, declared));
    }

    /// Filters an instruction's result by the type that the text declares for it, if it does.
    pub(super) fn filter_result(&mut self, at: At, op: &Op) {
        let Some((result, expected)) = self.declared_result_of(at, op) else { return };
        let values = self.define_temp(result);
        let filtered = self.filtered(values, expected);
        self.walk.iter_mut().for_each(|walk| walk.temps[result.index()] = Some(filtered));
    }

    fn declared_result_of(&mut self, at: At, op: &Op) -> Option<(Temp, TypeId)> {
        let (program, function) = (self.world.program, self.world.scope_id(at.frame));
        let (container, key) = match *op {
            Op::Annotated { result, ref annotation, .. } => {
                return Some((result, self.declared_type(at.frame, Some(annotation))?));
            }
            Op::GetAttribute { result, object: Operand::Local(object), name, .. }
                if object == 0 && program.scope(function).signature.receiver == Receiver::Instance =>
            {
                let attributes = &program.scope(program.parent(function)?).declarations.attributes;
                let (_, annotation) = attributes.iter().find(|(attribute, _)| *attribute == name)?;
                let (node, declared) = (self.define_temp(result), self.declared_type(at.frame, Some(annotation))?);
                self.note_declared(node, declared);
                return None;
            }
            Op::Iterate { iterable, .. } => (iterable, None),
            Op::Unpack { sequence, position, .. } => (sequence, Some(position)),
            Op::GetItem { object, key, .. } => {
                (object, Some(if let Operand::Constant(key) = key { key } else { Constant::Unknown }))
            }
            _ => return None,
        };
        let declared = self.declared_for(at, container)?;
        let item = self.item_type(self.type_of(declared), key)?;
        Some((op.result()?, self.intern_type(item)))
    }

    /// What a loop (no key) or a subscript gives, if every alternative but `None` says.
    fn item_type(&self, container: &Type, key: Option<Constant>) -> Option<Type> {
        let program = self.world.program;
        let mut items = Type::default();
        for alternative in &container.0 {
            let (Alternative::Instance(class, arguments) | Alternative::Collection(class, arguments)) = alternative
            else {
                return None;
            };
            let chosen = match (program.scope(*class).qualified_name.strip_prefix("<builtin>.")?, &arguments[..], key) {
                ("_NoneType", ..) => continue,
                ("dict", [keys, _], None) => std::slice::from_ref(keys),
                ("dict", [_, values], Some(_)) => std::slice::from_ref(values),
                ("tuple", [_, _, ..], Some(Constant::Int(position))) => {
                    arguments.get(position as usize..=position as usize)?
                }
                ("tuple", [_, ..], _) => arguments,
                ("list" | "set" | "_generator", [first, ..], _) => std::slice::from_ref(first),
                _ => return None,
            };
            items.0.extend(chosen.iter().flat_map(|item| item.0.clone()));
        }
        (!items.0.is_empty() && !items.0.contains(&Alternative::Any)).then_some(items)
    }
}
