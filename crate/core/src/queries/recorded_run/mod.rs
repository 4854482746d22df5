//! A run together with its record: what explanations and recordings are both made from.

mod labels;

use std::cell::OnceCell;

use callscope_ir::{Instruction, Op, Operand, ScopeKind, Span};
use callscope_semantics::provenance::{Detail, FactId, Focus, Move, Record};
use callscope_semantics::{At, Call, Callee, Findings, Place, ScopeId, ValueId};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::labels::Owner;
use crate::input::libraries::Included;
use crate::input::program::Program;
use crate::running::extent::Extent;
use crate::running::graph::one_line;
use crate::wire::Location;
use crate::{Analyser, Error, Project};

/// A piece of the project's source.
pub(crate) type Spot = (ScopeId, Span);

pub(crate) struct Recorded<'a> {
    pub program: &'a Program<'a>,
    pub analyser: Analyser,
    /// Only of the code that the run has reached.
    pub findings: Findings,
    pub extent: Extent,
    /// Empty if none was asked for.
    pub record: Record,
    /// The application's only module, which names can then do without.
    prefix: Option<String>,
    /// In an explanation each step has its file, so names go without the packages around these modules.
    modules: FxHashSet<&'a str>,
    /// What tells an object from the others of its class that are made in its line.
    ordinals: OnceCell<FxHashMap<ValueId, (usize, usize)>>,
}

impl Project {
    /// The library modules that an analysis reads, and the analyser with all the answers that it needs.
    pub(crate) fn prepare(&mut self, analyser: &Analyser) -> Result<(Analyser, Included), Error> {
        if !self.has_libraries() && self.evaluator.is_none() {
            return Ok((analyser.clone(), Included::new()));
        }
        let (analyser, graph) = self.evaluate(analyser)?;
        Ok((analyser, graph.dependencies))
    }
}

impl<'a> Recorded<'a> {
    pub fn new(program: &'a Program<'a>, analyser: &Analyser, detail: Option<Detail>) -> Self {
        let mut findings = analyser.recording(detail).run(&program.code);
        let extent = Extent::new(&program.code, &findings);
        extent.sweep(&mut findings);
        let prefix = match program.project.files() {
            [only] => Some(format!("{}.", only.module.source.module)),
            _ => None,
        };
        let files = program.files.iter().filter(|_| detail == Some(Detail::Facts));
        let modules = files.map(|file| file.module.source.module.as_str()).collect();
        let record = findings.record.take().map(|record| *record).unwrap_or_default();
        Self {
            program,
            analyser: analyser.clone(),
            findings,
            extent,
            record,
            prefix,
            modules,
            ordinals: OnceCell::new(),
        }
    }

    /// A run that is recorded for the calls of one function. With a callee, a long record ends once it has that edge.
    pub fn around(program: &'a Program<'a>, analyser: &Analyser, caller: &str, callee: Option<&str>) -> Self {
        let scope = |name| program.code.project_scopes().find(|&id| program.code.scope(id).qualified_name == name);
        let focus = scope(caller).map(|caller| Focus { caller, callee: callee.and_then(scope) });
        let focused = analyser.clone().adjusted(|options| options.focus = focus);
        Self { analyser: analyser.clone(), ..Self::new(program, &focused, Some(Detail::Facts)) }
    }

    /// For names that stand without a file beside them.
    pub fn with_packages(self) -> Self {
        Self { modules: FxHashSet::default(), ..self }
    }

    /// Whether a call is an edge of the graph, which leaves out weak ones if asked to, and code that is not reached.
    pub fn keeps(&self, call: &Call) -> bool {
        call.basis <= self.analyser.weakest_basis() && self.extent.has(call.caller)
    }

    pub fn names_of(&self, call: &Call) -> (&str, &str) {
        let callee = match call.callee {
            Callee::Project(callee) => self.scope_name(callee),
            Callee::Library(index) => &self.findings.library_names[index as usize],
        };
        (self.scope_name(call.caller), callee)
    }

    pub fn scope_name(&self, scope: ScopeId) -> &'a str {
        &self.program.code.scope(scope).qualified_name
    }

    pub fn rule(&self, step: Move) -> String {
        (self.analyser.description().presentation.rule)(step).to_owned()
    }

    pub fn is_model(&self, at: At) -> bool {
        self.program.code.is_model(self.record.scope(at.frame))
    }

    /// None for the entry of a frame.
    pub fn instruction(&self, at: At) -> Option<&'a Instruction> {
        self.program.code.scope(self.record.scope(at.frame)).instructions.get(at.instruction as usize)
    }

    /// What the statement is about, if the instruction only gives a name to a definition or an import.
    pub fn named_by(&self, at: At) -> Option<&'a Op> {
        let Op::Assign { value: Operand::Temp(temp), .. } = self.instruction(at)?.op else { return None };
        let before = &self.instruction(At { instruction: at.instruction.checked_sub(1)?, ..at })?.op;
        let module = self.program.code.module_of(self.record.scope(at.frame));
        let is_statement = match *before {
            Op::Function { scope, .. } => module.scopes[scope].kind != ScopeKind::Lambda,
            _ => matches!(before, Op::Class { .. } | Op::Import { .. } | Op::ImportFrom { .. }),
        };
        (is_statement && before.result() == Some(temp)).then_some(before)
    }

    /// The source that is responsible for an instruction. None if that is a model, or no text at all.
    pub fn spot(&self, at: At) -> Option<Spot> {
        let at = Some(self.record.project_site(at)).filter(|&at| !self.is_model(at))?;
        let scope = self.record.scope(at.frame);
        match self.instruction(at) {
            Some(Instruction { op: Op::Function { scope: own, .. } | Op::Class { scope: own, .. }, .. }) => {
                Some(self.definition(self.program.code.scope_beside(scope, *own)))
            }
            Some(instruction) => Some((scope, instruction.span)),
            None => Some(self.definition(scope)),
        }
        .filter(|&(_, span)| span != Span::default())
    }

    pub fn definition(&self, defined: ScopeId) -> Spot {
        let scope = self.program.code.scope(defined);
        (defined, if scope.kind == ScopeKind::Lambda { scope.span } else { scope.name_span })
    }

    pub fn location(&self, (scope, span): Spot) -> Location {
        self.program.files[self.program.file_of(scope)].lines.location(span)
    }

    /// Shortened to one line.
    pub fn source(&self, (scope, span): Spot) -> String {
        let text = &self.program.code.module_of(scope).source.text;
        one_line(text.get(span.start as usize..span.end as usize).unwrap_or_default()).replace('`', "'")
    }

    /// Whether a fact only shows a variable's value to other code, under the same name.
    pub fn is_echo(&self, fact: FactId) -> bool {
        let variable = |fact| match self.record.place(fact)? {
            Place::Variable(frame, variable) | Place::Member(frame, variable) => Some((frame, variable)),
            _ => None,
        };
        let own = self.record.facts[fact];
        let mut earlier = std::iter::successors(own.from, |&fact| self.record.facts[fact].from);
        let source = earlier.find(|&fact| self.record.facts[fact].holder.is_some());
        let is_plain = own.holder.is_some_and(|holder| {
            self.record.holders[holder].version.is_none() && self.record.holders[holder].context == 0
        });
        is_plain && variable(fact).is_some() && source.and_then(variable) == variable(fact)
    }
}
