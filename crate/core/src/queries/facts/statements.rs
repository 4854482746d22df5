//! Each instruction, as rows.

use std::collections::BTreeSet;

use callscope_ir::{
    Argument, ArgumentKind, ContainerKind, Instruction, LocalScope, Name, Op, Operand, ScopeKind, Span, Temp,
};

use super::Exporter;
use super::declared::{Meaning, Source};
use crate::wire::{AllocateFact, ArgumentFact, CallFact, CopyFact, LoadFact, ObjectKind, OmittedFact, StoreFact};

/// The field that a subscript reads, under any key.
pub const ITEM: &str = "[]";
/// The field that a loop reads: a sequence's items, or a dict's keys.
const NEXT: &str = "<next>";
/// The field that `await` and `yield from` read.
const OUTCOME: &str = "<outcome>";

impl<'a> Exporter<'a> {
    pub(super) fn statement(&mut self, &Instruction { ref op, span }: &Instruction) {
        self.imports(op, span);
        let target = op.result().map(|temp| self.temp(temp)).unwrap_or_default();
        match *op {
            Op::Assign { target, value } => {
                self.copy_from(self.names.operand(self.scope, target).unwrap_or_default(), value)
            }
            Op::Annotated { value, .. } => self.copy_from(target, value),
            Op::Await { value, .. } => self.load(target, value, OUTCOME),
            Op::Function { scope, ref defaults, result } => self.function(result, scope, defaults),
            Op::Class { scope, ref arguments, .. } => {
                self.check_bases(arguments, span);
                let class = self.declarations.code.scope_beside(self.scope, scope);
                self.allocate(target, self.names.scope(class), ObjectKind::Class);
            }
            Op::Decorate { decorator, subject, .. } => self.decorate(target, decorator, subject, span),
            Op::Call { callee, ref arguments, .. } => self.call(target, callee, arguments, span),
            Op::Raise { exception }
                if !matches!(self.maker(exception), Some(Op::Call { .. })) && !self.is_library(exception) =>
            {
                self.call(self.names.special(self.scope, "raised"), exception, &[], span)
            }
            Op::GetAttribute { object, name, is_import_path, .. } => {
                self.attribute(target, object, name, is_import_path, span)
            }
            Op::SetAttribute { object, name, value } => self.set_attribute(object, name, value, span),
            Op::Container { kind, ref entries, .. } => {
                self.container(&target, &format!("{kind:?}").to_lowercase(), span);
                entries
                    .iter()
                    .for_each(|&(key, item)| self.add_item(&target, kind == ContainerKind::Dict, key, item, span));
            }
            Op::AddItem { container, key, item } => {
                let is_dict = matches!(self.maker(container), Some(Op::Container { kind: ContainerKind::Dict, .. }));
                self.add_item(&self.names.operand(self.scope, container).unwrap_or_default(), is_dict, key, item, span)
            }
            Op::Merge { container, source, .. } => {
                let (items, container) = (self.items_of(source, ITEM), self.names.operand(self.scope, container));
                self.store(&container.unwrap_or_default(), ITEM, &items);
            }
            Op::GetItem { object, .. } if self.is_class(object) => self.copy_from(target, object),
            Op::GetItem { object, .. } => self.load(target, object, ITEM),
            Op::SetItem { object, value, .. } => self.store_in(object, ITEM, value, span),
            Op::Slice { object, .. } => self.copy_from(target, object),
            Op::Unpack { sequence: object, .. } | Op::Iterate { iterable: object, .. } => {
                self.load(target, object, NEXT)
            }
            Op::Yield { value, .. } => {
                self.add_item(&self.names.special(self.scope, "return"), false, value, value, span)
            }
            Op::Return { value } => {
                let (scope, returned) =
                    (self.declarations.code.scope(self.scope), self.names.special(self.scope, "return"));
                match self.value(value, span) {
                    Some(source) if scope.is_generator || scope.is_async => self.store(&returned, OUTCOME, &source),
                    Some(source) => self.copy(returned, source),
                    None => {}
                }
            }
            Op::MatchArgument { .. } => self.omit(span, "class pattern"),
            _ => {}
        }
    }

    fn temp(&self, temp: Temp) -> String {
        self.names.special(self.scope, temp.index())
    }

    fn maker(&self, operand: Operand) -> Option<&'a Op> {
        let Operand::Temp(temp) = operand else { return None };
        self.makers.get(&temp).copied()
    }

    fn is_class(&self, operand: Operand) -> bool {
        self.declarations.of(self.scope, operand).any(|it| matches!(it, Meaning::Class(_)))
    }

    fn is_library(&self, operand: Operand) -> bool {
        self.declarations.of(self.scope, operand).any(|it| matches!(it, Meaning::Library(_)))
    }

    /// An operand that goes where only objects can. A module is none: its attributes are resolved where it is named.
    fn value(&mut self, operand: Operand, span: Span) -> Option<String> {
        if self.declarations.of(self.scope, operand).any(|it| matches!(it, Meaning::Module(_))) {
            self.omit(span, "module as a value");
        }
        self.names.operand(self.scope, operand)
    }

    fn imports(&mut self, op: &Op, span: Span) {
        for (target, source) in self.declarations.imports(self.scope, op) {
            let target = self.names.operand(self.scope, target).unwrap_or_default();
            match source {
                Source::Global(body, global) => self.copy(target, self.names.variable(body, global)),
                Source::Itself(Meaning::Library(name)) => {
                    if matches!(op, Op::Import { .. } | Op::ImportFrom { .. }) {
                        self.omit(span, "library");
                    }
                    self.allocate(target, name, ObjectKind::Library);
                }
                Source::Itself(_) => {}
            }
        }
    }

    fn function(&mut self, result: Temp, local: LocalScope, defaults: &[Operand]) {
        let code = self.declarations.code;
        let function = code.scope_beside(self.scope, local);
        for (&parameter, &default) in code.scope(function).signature.with_default.iter().zip(defaults) {
            self.copy_from(self.names.default(function, parameter), default);
        }
        if self.names.text(function, code.scope(function).name) == "__new__" {
            self.omit(code.scope(function).name_span, "__new__");
        }
        let decorator = self.decorators.get(&result).and_then(|&decorator| self.binding_of(decorator));
        self.allocate(self.temp(result), self.names.scope(function), decorator.unwrap_or(ObjectKind::Function));
    }

    fn binding_of(&self, decorator: Operand) -> Option<ObjectKind> {
        let kinds = [("staticmethod", ObjectKind::Staticmethod), ("classmethod", ObjectKind::Classmethod)];
        kinds
            .into_iter()
            .find(|(name, _)| self.declarations.is_builtin(self.scope, decorator, name))
            .map(|(_, kind)| kind)
    }

    /// What a library does with a function is not known, so the name keeps the function.
    fn decorate(&mut self, target: String, decorator: Operand, subject: Operand, span: Span) {
        let called = if let Some(&Op::Call { callee, .. }) = self.maker(decorator) { callee } else { decorator };
        let is_accessor = matches!(self.maker(decorator), Some(&Op::GetAttribute { name, .. })
            if matches!(self.names.text(self.scope, name), "getter" | "setter" | "deleter"));
        if is_accessor || self.is_library(called) {
            self.copy_from(target.clone(), subject);
            if self.binding_of(decorator).is_some() && matches!(self.maker(subject), Some(Op::Function { .. })) {
                return;
            }
            self.omit(span, "decorator without source");
        }
        self.call(
            target,
            decorator,
            &[Argument { kind: ArgumentKind::Positional, value: subject, literal: None }],
            span,
        );
    }

    fn check_bases(&mut self, arguments: &[Argument], span: Span) {
        for base in arguments {
            let meanings = Vec::from_iter(self.declarations.of(self.scope, base.value));
            match (base.kind, &meanings[..]) {
                (ArgumentKind::Positional, [_]) => {}
                (ArgumentKind::Keyword(_), _) => self.omit(span, "class keyword"),
                _ => self.omit(span, "computed base"),
            }
        }
    }

    fn call(&mut self, target: String, callee: Operand, arguments: &[Argument], span: Span) {
        let Some(name) = self.names.operand(self.scope, callee) else { return };
        if ["type", "property", "staticmethod", "classmethod"]
            .iter()
            .any(|it| self.declarations.is_builtin(self.scope, callee, it))
        {
            self.omit(span, "built-in that gives a class or a method");
        }
        let site = self.names.fresh(self.names.place(self.scope, span));
        self.facts.call.push(CallFact {
            scope: self.names.scope(self.scope),
            site: site.clone(),
            target,
            callee: name,
        });
        // `super().m(x)` is `Base.m(self, x)`.
        let receiver = match self.maker(callee) {
            Some(&Op::GetAttribute { object, .. }) => self.receiver_of_super(object),
            _ => None,
        };
        let receiver = receiver.map(|value| Argument { kind: ArgumentKind::Positional, value, literal: None });
        let (mut next, mut is_exact) = (0, true);
        for argument in receiver.iter().chain(arguments) {
            let value = self.value(argument.value, span).unwrap_or_else(|| self.names.special(self.scope, "constant"));
            let (position, name, source) = match argument.kind {
                ArgumentKind::Positional => (next, if is_exact { "" } else { "*" }, value),
                ArgumentKind::Keyword(name) => (-1, self.names.text(self.scope, name), value),
                ArgumentKind::Star => (next, "*", self.items_of(argument.value, NEXT)),
                ArgumentKind::DoubleStar => (-1, "**", self.items_of(argument.value, ITEM)),
            };
            next += i32::from(argument.kind == ArgumentKind::Positional);
            is_exact &= argument.kind != ArgumentKind::Star;
            self.facts.argument.push(ArgumentFact { site: site.clone(), position, name: name.to_owned(), source });
        }
    }

    fn receiver_of_super(&self, object: Operand) -> Option<Operand> {
        let Op::Call { callee, arguments, .. } = self.maker(object)? else { return None };
        arguments.get(1).filter(|_| self.declarations.is_builtin(self.scope, *callee, "super")).map(|it| it.value)
    }

    fn attribute(&mut self, target: String, object: Operand, name: Name, is_import_path: bool, span: Span) {
        if self.names.text(self.scope, name) == "__class__" {
            self.omit(span, "__class__");
        }
        if self.receiver_of_super(object).is_none() {
            // An import's attributes have been resolved.
            let is_import = |it: &Meaning| {
                matches!(it, Meaning::Module(_)) || (is_import_path && matches!(it, Meaning::Library(_)))
            };
            let mut meanings = self.declarations.of(self.scope, object).peekable();
            if meanings.peek().is_none() || !meanings.all(is_import) {
                self.load(target, object, self.names.text(self.scope, name));
            }
            return;
        }
        let (code, declarations) = (self.declarations.code, self.declarations);
        let name = code.module_of(self.scope).symbol(name);
        let mut around = std::iter::successors(Some(self.scope), |&scope| code.parent(scope));
        let own = around.find(|&scope| code.scope(scope).kind == ScopeKind::Class);
        let Some(Op::Call { arguments, .. }) = self.maker(object) else { return };
        let named = declarations
            .of(self.scope, arguments[0].value)
            .find_map(|it| if let Meaning::Class(class) = *it { Some(class) } else { None });
        let orders = named.or(own).into_iter().flat_map(|class| declarations.orders_after(class));
        let next = BTreeSet::from_iter(
            orders.map(|order| order.iter().find_map(|&it| Some((it, code.scope(it).member(name)?)))),
        );
        if next.len() > 1 {
            self.omit(span, "super in several orders");
        }
        next.into_iter()
            .flatten()
            .for_each(|(class, member)| self.copy(target.clone(), self.names.variable(class, member)));
    }

    fn set_attribute(&mut self, object: Operand, name: Name, value: Operand, span: Span) {
        let (declarations, code) = (self.declarations, self.declarations.code);
        for module in declarations.of(self.scope, object).filter(|it| matches!(it, Meaning::Module(_))) {
            match declarations.attribute(self.scope, module, code.module_of(self.scope).symbol(name))[..] {
                [Source::Global(body, global)] => self.copy_from(self.names.variable(body, global), value),
                _ => self.omit(span, "module as a value"),
            }
        }
        self.store_in(object, self.names.text(self.scope, name), value, span);
    }

    /// A loop over a sequence reads all its items, even those that are assigned later.
    pub(super) fn container(&mut self, target: &str, kind: &str, span: Span) {
        let object = self.names.fresh(format!("{kind}@{}", self.names.place(self.scope, span)));
        self.allocate(target.to_owned(), object, ObjectKind::Container);
        if kind != "dict" {
            let items = self.load_new(target.to_owned(), ITEM);
            self.store(target, NEXT, &items);
        }
    }

    fn add_item(&mut self, container: &str, is_dict: bool, key: Operand, item: Operand, span: Span) {
        for (field, operand) in [(ITEM, item)].into_iter().chain(is_dict.then_some((NEXT, key))) {
            self.value(operand, span).into_iter().for_each(|source| self.store(container, field, &source));
        }
    }

    fn items_of(&mut self, container: Operand, field: &str) -> String {
        let base =
            self.names.operand(self.scope, container).unwrap_or_else(|| self.names.special(self.scope, "constant"));
        self.load_new(base, field)
    }

    fn load_new(&mut self, base: String, field: &str) -> String {
        let target = self.names.fresh(self.names.special(self.scope, "items"));
        self.facts.load.push(LoadFact {
            scope: self.names.scope(self.scope),
            target: target.clone(),
            base,
            field: field.to_owned(),
        });
        target
    }

    fn allocate(&mut self, target: String, object: String, kind: ObjectKind) {
        self.facts.allocate.push(AllocateFact { scope: self.names.scope(self.scope), target, object, kind });
    }

    fn copy(&mut self, target: String, source: String) {
        self.facts.copy.push(CopyFact { scope: self.names.scope(self.scope), target, source });
    }

    fn copy_from(&mut self, target: String, value: Operand) {
        self.names.operand(self.scope, value).into_iter().for_each(|source| self.copy(target.clone(), source));
    }

    fn load(&mut self, target: String, object: Operand, field: &str) {
        let (scope, field) = (self.names.scope(self.scope), field.to_owned());
        self.facts.load.extend(self.names.operand(self.scope, object).map(|base| LoadFact {
            scope,
            target,
            base,
            field,
        }));
    }

    fn store_in(&mut self, object: Operand, field: &str, value: Operand, span: Span) {
        if let Some((base, source)) = self.names.operand(self.scope, object).zip(self.value(value, span)) {
            self.store(&base, field, &source);
        }
    }

    pub(super) fn store(&mut self, base: &str, field: &str, source: &str) {
        let [base, field, source] = [base, field, source].map(str::to_owned);
        self.facts.store.push(StoreFact { scope: self.names.scope(self.scope), base, field, source });
    }

    fn omit(&mut self, span: Span, construct: &str) {
        let (scope, site) = (self.names.scope(self.scope), self.names.place(self.scope, span));
        if self.facts.omitted.last().is_some_and(|last| last.site == site) {
            return;
        }
        self.facts.omitted.push(OmittedFact { scope, site, construct: construct.to_owned() });
    }
}
