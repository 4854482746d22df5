//! The options of a dataclass and of its fields, as far as they are written out.

use callscope_ir::{ArgumentKind, Instruction, Op, Operand, Span, Variable};

use super::{Program, ScopeId};

/// What a record's decorator generates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RecordOptions {
    pub has_init: bool,
    pub has_eq: bool,
    pub has_repr: bool,
    pub is_keyword_only: bool,
}

impl RecordOptions {
    pub const DEFAULT: Self = Self { has_init: true, has_eq: true, has_repr: true, is_keyword_only: false };
}

impl Program<'_> {
    /// The value of `keyword=True` or `keyword=False` in a call.
    fn flag(&self, within: ScopeId, call: &Op, keyword: &str) -> Option<bool> {
        let (Op::Call { arguments, .. }, module) = (call, self.module_of(within)) else { return None };
        let is_it = |kind| matches!(kind, ArgumentKind::Keyword(name) if self.text(module.symbol(name)) == keyword);
        let Span { start, end } = arguments.iter().find(|argument| is_it(argument.kind))?.literal?;
        Some(module.source.text.get(start as usize..end as usize)? == "True")
    }

    pub(super) fn record_options(&self, class: ScopeId) -> RecordOptions {
        let around = self.parent(class).map_or(&[][..], |parent| &self.scope(parent).instructions);
        let is_statement = |instruction: &Instruction| matches!(instruction.op, Op::Class { scope, .. } if scope == self.local_scope(class));
        let before = around.iter().position(is_statement).map_or(&[][..], |position| &around[..position]);
        // The decorators and the bases come between the statement before and the class.
        let head = || before.iter().rev().take_while(|instruction| instruction.op.result().is_some());
        let flag = |keyword| head().find_map(|instruction| self.flag(class, &instruction.op, keyword));
        let [has_init, has_eq, has_repr] = ["init", "eq", "repr"].map(|keyword| flag(keyword) != Some(false));
        RecordOptions { has_init, has_eq, has_repr, is_keyword_only: flag("kw_only") == Some(true) }
    }

    /// An option of `name = field(...)`.
    pub(crate) fn field_flag(&self, class: ScopeId, field: Variable, keyword: &str) -> Option<bool> {
        let instructions = &self.scope(class).instructions;
        let is_assignment = |instruction: &Instruction| matches!(instruction.op, Op::Assign { target, .. } if target == Operand::Local(field));
        let before = &instructions[..instructions.iter().position(is_assignment)?];
        let value = before.iter().rev().find(|instruction| !matches!(instruction.op, Op::Annotated { .. }))?;
        self.flag(class, &value.op, keyword)
    }
}
