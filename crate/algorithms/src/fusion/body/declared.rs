//! The types that a body declares: of parameters, of results, and of the items of a `list[Dog]`.

use callscope_ir::{Constant, Op, Operand, Receiver, Temp, TypeExpression, Variable};
use callscope_semantics::{Alternative, At, FrameId, Solver, Type, Var};

use crate::fusion::narrowing::TypeId;
use crate::fusion::solver::Fusion;

impl Fusion<'_> {
    fn declared_type(&mut self, frame: FrameId, annotation: Option<&TypeExpression>) -> Option<TypeId> {
        let annotation = annotation.filter(|_| self.ideas.annotations)?;
        let id = self.narrowing.resolve(&self.graph.world, self.graph.world.scope_id(frame), annotation);
        Some(id).filter(|&id| !self.narrowing.type_of(id).is_any())
    }

    /// The node for a parameter's values inside the function.
    pub(super) fn declared_parameter(&mut self, frame: FrameId, parameter: Variable, given: Var) -> Var {
        let scope = self.graph.world.scope(frame);
        let is_star = scope.signature.extra_positional == Some(parameter);
        if let Some(items) = self.declared_type(frame, scope.declarations.extra_positional.as_ref().filter(|_| is_star))
        {
            let tuple = self.graph.world.program.tuple_of(self.narrowing.type_of(items).clone());
            let tuple = self.narrowing.derive(items, tuple);
            self.note_declared(given, tuple);
        }
        let annotation = scope.declarations.annotations.iter().find(|(annotated, _)| *annotated == parameter);
        let expected = self.declared_type(frame, annotation.map(|(_, annotation)| annotation));
        expected.map_or(given, |expected| self.filtered(given, expected))
    }

    fn filtered(&mut self, values: Var, expected: TypeId) -> Var {
        let to = self.fresh();
        self.narrowing.declare(&mut self.graph, values, expected, to);
        let function = self.walk.as_ref().map(|walk| self.graph.world.scope_id(walk.frame));
        function.into_iter().for_each(|function| self.assumptions.note_declared(to, function, expected));
        self.note_declared(to, expected);
        self.keep_name(values, to);
        to
    }

    /// The node for a function's `return` statements.
    pub(super) fn declared_result(&mut self, frame: FrameId, to: Var) -> Var {
        let scope = self.graph.world.scope(frame);
        let annotation = scope.declarations.returns.as_ref().filter(|_| !scope.is_generator && !scope.is_async);
        let Some(expected) = self.declared_type(frame, annotation) else { return to };
        let returned = self.fresh();
        self.narrowing.declare(&mut self.graph, returned, expected, to);
        returned
    }

    fn declared_for(&mut self, at: At, operand: Operand) -> Option<TypeId> {
        if self.walk.as_ref()?.notes.declared.is_empty() {
            return None;
        }
        let node = self.operand_node(at.frame, operand)?;
        self.walk.as_ref()?.notes.declared.get(&node).copied()
    }

    fn note_declared(&mut self, node: Var, declared: TypeId) {
        self.walk.iter_mut().for_each(|walk| _ = walk.notes.declared.insert(node, declared));
    }

    /// Filters an instruction's result by the type that the text declares for it, if it does.
    pub(super) fn filter_result(&mut self, at: At, op: &Op) {
        let Some((result, expected)) = self.declared_result_of(at, op) else { return };
        let values = self.define_temp(result);
        let filtered = self.filtered(values, expected);
        self.walk.iter_mut().for_each(|walk| walk.temps[result.index()] = Some(filtered));
    }

    fn declared_result_of(&mut self, at: At, op: &Op) -> Option<(Temp, TypeId)> {
        let (program, function) = (self.graph.world.program, self.graph.world.scope_id(at.frame));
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
        let item = self.item_type(self.narrowing.type_of(declared), key)?;
        Some((op.result()?, self.narrowing.derive(declared, item)))
    }

    /// What a loop (no key) or a subscript gives, if every alternative but `None` says.
    fn item_type(&self, container: &Type, key: Option<Constant>) -> Option<Type> {
        let program = self.graph.world.program;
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
