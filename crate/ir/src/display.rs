//! Instructions as text, for people.

use std::fmt::Write;

use crate::{Argument, ArgumentKind, Constant, Interner, Module, Name, Op, Operand, Scope};

struct Printer<'a> {
    module: &'a Module,
    scope: &'a Scope,
    interner: &'a Interner,
    /// Whether a variable of another scope is written with that scope.
    shows_owners: bool,
}

impl Module {
    /// Every scope, block by block.
    pub fn listing(&self, interner: &Interner) -> String {
        let mut text = String::new();
        for scope in &self.scopes {
            let printer = Printer { module: self, scope, interner, shows_owners: true };
            let _ = writeln!(text, "{}:", scope.qualified_name);
            for (id, block) in scope.blocks.iter_enumerated() {
                let successors: Vec<_> =
                    scope.successors(id).iter().map(|next| format!(" b{}", next.index())).collect();
                let _ = writeln!(text, "  b{} ->{}", id.index(), successors.concat());
                for index in block.instructions.clone() {
                    let _ = writeln!(text, "    {}", printer.op(&scope.instructions[index as usize].op));
                }
            }
        }
        text
    }

    pub fn instruction_text(&self, scope: &Scope, op: &Op, interner: &Interner) -> String {
        Printer { module: self, scope, interner, shows_owners: false }.op(op)
    }
}

impl Printer<'_> {
    fn name(&self, name: Name) -> &str {
        self.interner.text(self.module.symbol(name))
    }

    fn operand(&self, operand: Operand) -> String {
        match operand {
            Operand::Temp(temp) => format!("t{}", temp.index()),
            Operand::Local(variable) => self.name(self.scope.variables[variable].name).to_owned(),
            Operand::Outer(outer) => {
                let (owner, variable) = self.scope.outers[outer];
                let owner = &self.module.scopes[owner];
                let name = self.name(owner.variables[variable].name);
                if self.shows_owners { format!("{}:{name}", owner.qualified_name) } else { name.to_owned() }
            }
            Operand::Constant(Constant::Int(number)) => number.to_string(),
            Operand::Constant(Constant::Str(text)) => format!("{:?}", self.name(text)),
            Operand::Constant(other) => format!("{other:?}"),
        }
    }

    fn arguments(&self, arguments: &[Argument]) -> String {
        let argument = |argument: &Argument| {
            let value = self.operand(argument.value);
            match argument.kind {
                ArgumentKind::Positional => value,
                ArgumentKind::Keyword(name) => format!("{}={value}", self.name(name)),
                ArgumentKind::Star => format!("*{value}"),
                ArgumentKind::DoubleStar => format!("**{value}"),
            }
        };
        arguments.iter().map(argument).collect::<Vec<_>>().join(", ")
    }

    fn op(&self, op: &Op) -> String {
        let o = |operand: &Operand| self.operand(*operand);
        let set = |result: &crate::Temp, value: String| format!("t{} = {value}", result.index());
        let scope_name = |scope: &crate::LocalScope| &self.module.scopes[*scope].qualified_name;
        match op {
            Op::Assign { target, value } => format!("{} = {}", o(target), o(value)),
            Op::Fallback { global } => format!("fallback {}", o(&Operand::Local(*global))),
            Op::Import { result, module } => set(result, format!("import {}", self.name(*module))),
            Op::ImportFrom { result, module, name } => {
                set(result, format!("from {} import {}", self.name(*module), self.name(*name)))
            }
            Op::ImportStar { module } => format!("from {} import *", self.name(*module)),
            Op::Function { result, scope, defaults } => {
                let defaults: Vec<_> = defaults.iter().map(o).collect();
                set(result, format!("function {}({})", scope_name(scope), defaults.join(", ")))
            }
            Op::Class { result, scope, arguments } => {
                set(result, format!("class {}({})", scope_name(scope), self.arguments(arguments)))
            }
            Op::Decorate { result, decorator, subject } => set(result, format!("@{} {}", o(decorator), o(subject))),
            Op::Call { result, callee, arguments } => {
                set(result, format!("{}({})", o(callee), self.arguments(arguments)))
            }
            Op::GetAttribute { result, object, name, .. } => set(result, format!("{}.{}", o(object), self.name(*name))),
            Op::SetAttribute { object, name, value } => format!("{}.{} = {}", o(object), self.name(*name), o(value)),
            Op::DeleteAttribute { object, name } => format!("del {}.{}", o(object), self.name(*name)),
            Op::Container { result, kind, entries } => {
                let entries: Vec<_> = entries.iter().map(|(key, item)| format!("{}: {}", o(key), o(item))).collect();
                set(result, format!("{kind:?}{{{}}}", entries.join(", ")))
            }
            Op::AddItem { container, key, item } => format!("{}[{}] add {}", o(container), o(key), o(item)),
            Op::Merge { container, source, .. } => format!("{} merge {}", o(container), o(source)),
            Op::GetItem { result, object, key } => set(result, format!("{}[{}]", o(object), o(key))),
            Op::SetItem { object, key, value } => format!("{}[{}] = {}", o(object), o(key), o(value)),
            Op::DeleteItem { object, key } => format!("del {}[{}]", o(object), o(key)),
            Op::Slice { result, object, window: None } => set(result, format!("{}[?:?]", o(object))),
            Op::Slice { result, object, window: Some(window) } => {
                set(result, format!("{}[{}:{}]", o(object), window.start, window.stop))
            }
            Op::Unpack { result, sequence, position } => {
                set(result, format!("unpack {} at {}", o(sequence), o(&Operand::Constant(*position))))
            }
            Op::Iterate { result, iterable, .. } => set(result, format!("item of {}", o(iterable))),
            Op::Enter { result, manager, .. } => set(result, format!("enter {}", o(manager))),
            Op::Exit { manager, .. } => format!("exit {}", o(manager)),
            Op::Binary { result, operator, left, right, is_in_place } => set(
                result,
                format!("{} {}{} {}", o(left), operator.sign(), if *is_in_place { "=" } else { "" }, o(right)),
            ),
            Op::Unary { result, operator, operand } => set(result, format!("{operator:?} {}", o(operand))),
            Op::Await { result, value } => set(result, format!("await {}", o(value))),
            Op::Yield { result, value } => set(result, format!("yield {}", o(value))),
            Op::Return { value } => format!("return {}", o(value)),
            Op::Raise { exception } => format!("raise {}", o(exception)),
            Op::Catch { result, class, .. } => set(result, format!("catch {}", o(class))),
            Op::Annotated { result, value, .. } => set(result, format!("{} as declared", o(value))),
            Op::MatchArgument { result, subject, position } => {
                set(result, format!("argument {position} of {}", o(subject)))
            }
            Op::Join { result, prefix, value, suffix } => {
                set(result, format!("{:?} + {} + {:?}", self.name(*prefix), o(value), self.name(*suffix)))
            }
        }
    }
}
