//! What each side of a test knows: which values its subject still has, and whether this context comes there at all.

use callscope_ir::{Answer, BlockId, Op, Operand, Question, Receiver, Test, TypeExpression, Variable};
use callscope_semantics::provenance::Journal;
use callscope_semantics::{At, Condition, Var};
use smallvec::SmallVec;

use super::stores::Known;
use super::{Versions, Walk};
use crate::fusion::narrowing::{Branch, ConditionId, Outcome};
use crate::fusion::solver::Fusion;

/// Leaving one out only lets more through.
const MAX_BRANCHES: usize = 3;

/// How a node came from another.
#[derive(Clone, Copy, PartialEq)]
pub struct Narrowed {
    pub from: Var,
    /// None if it is what has an attribute that was read.
    pub answer: Option<Answer>,
}

impl Walk<'_> {
    /// A node, and those that it was narrowed from.
    pub(super) fn before_tests(&self, values: Var) -> impl Iterator<Item = Var> {
        std::iter::successors(Some(values), |values| Some(self.notes.narrowed.get(values)?.from))
    }

    /// The node that tests have only taken apart into these, if there is one.
    pub(super) fn reunited(&self, mut parts: SmallVec<[Var; 4]>) -> Option<Var> {
        loop {
            parts.sort_unstable();
            parts.dedup();
            // The latest was split off last.
            let last = parts.pop()?;
            if parts.is_empty() {
                return Some(last);
            }
            if self.before_tests(last).any(|whole| parts.contains(&whole)) {
                continue;
            }
            let Narrowed { from, answer } = *self.notes.narrowed.get(&last)?;
            if answer.is_none() {
                parts.push(from);
                continue;
            }
            let opposite = Narrowed { from, answer: answer.map(|answer| Answer { is_yes: !answer.is_yes, ..answer }) };
            *parts.iter_mut().find(|part| self.notes.narrowed.get(part) == Some(&opposite))? = from;
        }
    }
}

impl Fusion<'_> {
    /// What holds on an edge that leaves the block which has just been read.
    pub(super) fn along_edge(&mut self, block: BlockId, answer: Option<Answer>) -> Versions {
        let (frame, scope, before) = (self.walk().frame, self.walk().scope, self.walk().here.clone());
        let Some(answer) = answer.filter(|_| self.ideas.flow) else {
            return before;
        };
        let at = At { frame, instruction: scope.blocks[block].instructions.end.wrapping_sub(1) };
        self.graph.world.note(|journal| journal.enter(at));
        self.narrow(at, &scope.tests[answer.test], answer);
        self.graph.world.note(Journal::leave);
        std::mem::replace(&mut self.walk().here, before)
    }

    fn narrow(&mut self, at: At, Test { subject, question }: &Test, answer: Answer) {
        let Some(values) = self.operand_node(at.frame, *subject) else { return };
        if let Question::IsOneOf(texts) = question {
            self.narrow_by_tag(at, values, texts, answer);
        }
        let Some(passed) = self.passing(at, values, question, answer.is_yes) else { return };
        self.replace_version(values, passed, Some(answer), *subject);
        let walk = self.walk();
        if walk.notes.arguments.contains(&values) {
            walk.notes.arguments.insert(passed);
            if walk.here.branches.len() == MAX_BRANCHES {
                walk.here.branches.remove(0);
            }
            walk.here.branches.push(Branch { subject: values, passed });
        }
        if let Operand::Temp(temp) = *subject {
            walk.here.tested = Some((temp, passed));
            // Code that finds a field empty goes on to have it filled, often by a call.
            let may_be_filled = match question {
                Question::IsInstance(TypeExpression::None, _) | Question::Is(_) | Question::IsOneOf(_) => answer.is_yes,
                Question::IsInstance(..) => false,
                _ => !answer.is_yes,
            };
            if let Some(path) = self.path_of(*subject).filter(|_| !may_be_filled) {
                self.remember(Known::tested(path, passed));
            }
        }
    }

    /// Code after `x.name` is reached only by the objects that have it.
    pub(super) fn narrow_by_use(&mut self, at: At, op: &Op) {
        let &Op::GetAttribute { object: object @ Operand::Local(variable), name, .. } = op else { return };
        let (program, scope) = (self.graph.world.program, self.walk().scope);
        let name = program.module_of(self.graph.world.scope_id(at.frame)).symbol(name);
        let is_receiver = variable == 0 && scope.signature.receiver != Receiver::None;
        let Some(values) = self.walk().here.variables[variable.index()] else { return };
        let walk = self.walk();
        // A second attribute seldom rules out more.
        let is_used = |values| walk.notes.narrowed.get(&values).is_some_and(|how| how.answer.is_none());
        let is_first = !walk.before_tests(values).any(is_used);
        if is_first && !is_receiver && scope.kind.is_callable() && !program.text(name).starts_with("__") {
            let condition = self.narrowing.condition(Condition::HasAttribute(name));
            let passed = self.with_outcome(values, (condition, true));
            self.replace_version(values, passed, None, object);
            if self.walk().notes.arguments.contains(&values) {
                self.walk().notes.arguments.insert(passed);
            }
        }
    }

    /// The values for which a question may have an answer.
    fn passing(&mut self, at: At, values: Var, question: &Question, is_yes: bool) -> Option<Var> {
        let condition = match (self.condition_of(at, question), question) {
            (Some(condition), _) => condition,
            (None, &(Question::Is(other) | Question::IsInstance(_, other))) => {
                let (others, is_class) = (self.operand_node(at.frame, other)?, !matches!(question, Question::Is(_)));
                return Some(self.narrowing.compared(&mut self.graph, values, others, is_class, is_yes));
            }
            (None, _) => return None,
        };
        Some(self.with_outcome(values, (condition, is_yes)))
    }

    /// None if the text alone does not say what a question compares with.
    fn condition_of(&mut self, at: At, question: &Question) -> Option<ConditionId> {
        let (world, scope, narrowing) = (&self.graph.world, self.graph.world.scope_id(at.frame), &mut self.narrowing);
        *self.bodies.conditions.entry(question).or_insert_with(|| {
            let condition = world.program.condition(scope, question)?;
            Some(match question {
                Question::IsInstance(class, _) if *class != TypeExpression::None => {
                    let class = narrowing.resolve(world, scope, class);
                    narrowing.instance_of(class)
                }
                _ => narrowing.condition(condition),
            })
        })
    }

    fn with_outcome(&mut self, values: Var, outcome: Outcome) -> Var {
        let passed = self.narrowing.narrowed(&mut self.graph, values, outcome);
        self.returns.note_test(passed, values, outcome);
        passed
    }

    /// `node.type == "name"` says something of `node`.
    fn narrow_by_tag(&mut self, at: At, tags: Var, texts: &[callscope_ir::Name], answer: Answer) {
        let Some(&(owners, name)) = self.walk().notes.attributes.get(&tags) else { return };
        let (program, scope) = (self.graph.world.program, self.graph.world.scope_id(at.frame));
        let Some(variable) = self.variable_holding(owners) else { return };
        if program.is_class_member(name) && !self.bodies.writers.is_assigned_from_outside(program, name, scope) {
            let texts = texts.iter().map(|&text| program.module_of(scope).symbol(text)).collect();
            let condition = self.narrowing.condition(Condition::Tagged(name, texts));
            let Some(owners) = self.walk().here.variables[variable.index()] else { return };
            let passed = self.with_outcome(owners, (condition, answer.is_yes));
            self.replace_version(owners, passed, Some(answer), Operand::Local(variable));
        }
    }

    /// A variable that holds the values of a node, or some that tests have left of them.
    fn variable_holding(&mut self, values: Var) -> Option<Variable> {
        let walk = self.walk();
        let holds = |version| walk.before_tests(version).any(|earlier| earlier == values);
        walk.here.variables.iter().position(|version| version.is_some_and(holds)).map(Variable::new)
    }

    fn replace_version(&mut self, values: Var, passed: Var, answer: Option<Answer>, subject: Operand) {
        self.keep_name(values, passed);
        let walk = self.walk();
        walk.notes.narrowed.insert(passed, Narrowed { from: values, answer });
        if let Some(&declared) = walk.notes.declared.get(&values) {
            walk.notes.declared.insert(passed, declared);
        }
        if let Some(&attribute) = walk.notes.attributes.get(&values) {
            walk.notes.attributes.insert(passed, attribute);
        }
        let variable = match subject {
            Operand::Local(variable) => Some(variable),
            // `(found := search())`
            _ => walk.here.variables.iter().position(|&version| version == Some(values)).map(Variable::new),
        };
        variable.into_iter().for_each(|variable| walk.here.set(variable, passed));
    }

    /// For a node that holds no more than another.
    pub(super) fn keep_name(&mut self, whole: Var, part: Var) {
        self.names.get(&whole).copied().into_iter().for_each(|name| _ = self.names.insert(part, name));
    }

    /// What a node gives once some branches are taken.
    pub(super) fn if_taken(&mut self, values: Var, branches: impl IntoIterator<Item = Branch>) -> Var {
        // What has passed a test has taken its branch, and a parameter that is returned goes back by a shortcut.
        let (walk, is_exempt) = (self.walk.as_ref(), self.returns.is_derived(values));
        let has_passed =
            |branch: &Branch| walk.is_some_and(|walk| walk.before_tests(values).any(|own| own == branch.passed));
        let open = Vec::from_iter(branches.into_iter().filter(|branch| !is_exempt && !has_passed(branch)));
        open.into_iter().fold(values, |values, branch| self.narrowing.if_taken(&mut self.graph, values, branch))
    }
}
