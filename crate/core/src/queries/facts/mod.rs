//! A program as relations. Scopes, imports and the order of bases are resolved here, so a solver only follows values.

mod declared;
mod names;
mod statements;

use callscope_ir::{Op, Operand, Scope, ScopeKind, Temp, Variable};
use callscope_semantics::ScopeId;
use rustc_hash::FxHashMap;

use self::declared::Declarations;
use self::names::Names;
use crate::Project;
use crate::wire::{BaseFact, ClassFact, FORMAT_VERSION, Facts, ParameterFact, ReturnFact};

struct Exporter<'a> {
    names: Names<'a>,
    declarations: &'a Declarations<'a>,
    facts: Facts,
    /// The scope whose statements are being written.
    scope: ScopeId,
    /// For its temps: the instruction that fills each, and the decorator that each is given to.
    makers: FxHashMap<Temp, &'a Op>,
    decorators: FxHashMap<Temp, Operand>,
}

impl Project {
    /// Of the application's own files.
    pub fn facts(&self) -> Facts {
        let program = self.program(&Default::default());
        let (declarations, facts) =
            (Declarations::new(&program.code), Facts { version: FORMAT_VERSION, ..Facts::default() });
        let (names, scope, (makers, decorators)) = (Names::new(&program), ScopeId::new(0), Default::default());
        let mut exporter = Exporter { names, declarations: &declarations, facts, scope, makers, decorators };
        for id in program.code.project_scopes() {
            let scope = program.code.scope(id);
            exporter.enter(id);
            match scope.kind {
                ScopeKind::Module => {}
                ScopeKind::Class => exporter.class(scope),
                ScopeKind::Function | ScopeKind::Lambda => exporter.signature(scope),
            }
            scope.instructions.iter().for_each(|instruction| exporter.statement(instruction));
        }
        without_idle_temps(exporter.facts)
    }
}

impl Exporter<'_> {
    fn enter(&mut self, scope: ScopeId) {
        let ops = self.declarations.code.scope(scope).instructions.iter().map(|instruction| &instruction.op);
        let decoration = |op: &Op| match *op {
            Op::Decorate { subject: Operand::Temp(temp), decorator, .. } => Some((temp, decorator)),
            _ => None,
        };
        self.scope = scope;
        self.makers = ops.clone().filter_map(|op| Some((op.result()?, op))).collect();
        self.decorators = ops.filter_map(decoration).collect();
    }

    fn class(&mut self, class: &Scope) {
        let owner = self.names.scope(self.scope);
        for (variable, info) in class.variables.iter_enumerated().filter(|(_, it)| it.assignments > 0 && !it.is_hidden)
        {
            let name = self.names.text(self.scope, info.name).to_owned();
            self.facts.class.push(ClassFact {
                owner: owner.clone(),
                name,
                variable: self.names.variable(self.scope, variable),
            });
        }
        for (position, &ancestor) in (0..).zip(self.declarations.order(self.scope)) {
            self.facts.base.push(BaseFact { owner: owner.clone(), position, ancestor: self.names.scope(ancestor) });
        }
    }

    fn signature(&mut self, scope: &Scope) {
        let (function, signature) = (self.names.scope(self.scope), &scope.signature);
        for parameter in (0..signature.named()).map(Variable::new) {
            let position = if parameter.raw() < signature.positional { parameter.raw() as i32 } else { -1 };
            let default =
                signature.with_default.contains(&parameter).then(|| self.names.default(self.scope, parameter));
            self.facts.parameter.push(ParameterFact {
                function: function.clone(),
                position,
                name: if parameter.raw() < signature.positional_only {
                    ""
                } else {
                    self.names.text(self.scope, scope.variables[parameter].name)
                }
                .to_owned(),
                variable: self.names.variable(self.scope, parameter),
                default: default.unwrap_or_default(),
            });
        }
        for (name, parameter) in [("*", signature.extra_positional), ("**", signature.extra_keywords)] {
            let Some(parameter) = parameter else { continue };
            let (container, variable) =
                (self.names.variable(self.scope, parameter), self.names.special(self.scope, name));
            self.container(&container, if name == "*" { "tuple" } else { "dict" }, scope.name_span);
            self.store(&container, statements::ITEM, &variable);
            let (function, name, default) = (function.clone(), name.to_owned(), String::new());
            self.facts.parameter.push(ParameterFact { function, position: -1, name, variable, default });
        }
        let variable = self.names.special(self.scope, "return");
        if scope.is_generator || scope.is_async {
            self.container(&variable, if scope.is_generator { "generator" } else { "coroutine" }, scope.name_span);
        }
        self.facts.r#return.push(ReturnFact { function, variable });
    }
}

/// Makes `t = f(); x = t` into `x = f()`, where nothing else uses the temp.
fn without_idle_temps(mut facts: Facts) -> Facts {
    let mut uses: FxHashMap<String, u32> = FxHashMap::default();
    let read = (facts.copy.iter().map(|it| &it.source))
        .chain(facts.load.iter().map(|it| &it.base))
        .chain(facts.store.iter().flat_map(|it| [&it.base, &it.source]))
        .chain(facts.call.iter().map(|it| &it.callee))
        .chain(facts.argument.iter().map(|it| &it.source));
    read.filter(|name| Names::is_temp(name)).for_each(|temp| *uses.entry(temp.clone()).or_default() += 1);
    let idle = facts.copy.extract_if(.., |copy| uses.get(&copy.source) == Some(&1));
    let renamed = FxHashMap::from_iter(idle.map(|copy| (copy.source, copy.target)));
    let targets = (facts.allocate.iter_mut().map(|it| &mut it.target))
        .chain(facts.load.iter_mut().map(|it| &mut it.target))
        .chain(facts.call.iter_mut().map(|it| &mut it.target))
        .chain(facts.copy.iter_mut().map(|it| &mut it.target));
    for target in targets {
        let last = std::iter::successors(renamed.get(target), |&name| renamed.get(name)).take(renamed.len()).last();
        last.into_iter().for_each(|name| target.clone_from(name));
    }
    facts
}
