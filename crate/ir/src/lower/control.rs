//! Branches, loops, `try` and `with`. No condition is folded: the body of `if False` is lowered, and noted as dead.

use ruff_python_ast::{self as ast, Stmt};

use super::annotations::last_name;
use super::conditions::{Branches, Exits};
use super::graph::{Exit, Jump, Region};
use super::{Lowerer, constant_truth, is_script_test, span};
use crate::*;

/// A `finally` up to this size is lowered twice, so that the state of a failed attempt does not reach the code after.
const MAX_REPEATED_FINALLY: usize = 200;

impl Lowerer {
    /// Lowers code that may not run, after `from`. Returns its last block.
    pub(super) fn side(&mut self, from: impl IntoIterator<Item: Into<Exit>>, lower: impl FnOnce(&mut Self)) -> BlockId {
        self.graph().open(from);
        self.current().branch_depth += 1;
        lower(self);
        self.current().branch_depth -= 1;
        self.graph().here()
    }

    pub(super) fn branch(&mut self, branch: &ast::StmtIf) {
        let others = branch.elif_else_clauses.iter().map(|clause| (clause.test.as_ref(), &clause.body[..]));
        let mut ends = Vec::new();
        let mut untaken = Exits::new();
        let mut is_decided = false;
        for (index, (test, body)) in [(Some(&*branch.test), &branch.body[..])].into_iter().chain(others).enumerate() {
            let mut taken = std::mem::take(&mut untaken);
            if let Some(test) = test {
                if index > 0 {
                    self.graph().open(taken);
                }
                Branches { yes: taken, no: untaken } = self.test(test);
            }
            let truth = test.and_then(constant_truth);
            if let Some((first, last)) = body.first().zip(body.last()).filter(|_| is_decided || truth == Some(false)) {
                self.module.dead.push(Span { start: span(first).start, end: span(last).end });
            }
            is_decided |= truth == Some(true);
            let is_left_out = self.module.is_dependency && (truth == Some(false) || test.is_some_and(is_script_test));
            ends.push(self.side(taken, |this| this.body(if is_left_out { &[] } else { body })));
        }
        self.graph().open(ends.into_iter().map(Exit::from).chain(untaken));
    }

    pub(super) fn while_loop(&mut self, repeat: &ast::StmtWhile) {
        let head = self.graph().open_next();
        let mut branches = self.test(&repeat.test);
        // `while True` is no condition but the way to write a loop that only `break` ends.
        if repeat.test.as_boolean_literal_expr().is_some_and(|literal| literal.value) {
            branches.no.clear();
        }
        self.repeat(head, branches, |this| this.body(&repeat.body), &repeat.orelse);
    }

    pub(super) fn for_loop(&mut self, repeat: &ast::StmtFor) {
        let item = self.iterate(&repeat.iter, repeat.is_async);
        let head = self.graph().open_next();
        let body = |this: &mut Self| {
            this.assign(&repeat.target, item);
            this.body(&repeat.body);
        };
        let branches = self.either_way();
        self.repeat(head, branches, body, &repeat.orelse);
    }

    pub(super) fn iterate(&mut self, iterable: &ast::Expr, is_async: bool) -> Operand {
        let span = span(iterable);
        let iterable = self.expression(iterable);
        self.compute(span, |result| Op::Iterate { result, iterable, is_async })
    }

    fn repeat(&mut self, head: BlockId, branches: Branches, body: impl FnOnce(&mut Self), otherwise: &[Stmt]) {
        self.graph().enter(Region::Loop);
        let end = self.side(branches.yes, body);
        let mut exits = Vec::new();
        for (jump, from) in self.graph().leave().into_iter().chain([(Jump::Continue, end)]) {
            match jump {
                Jump::Continue => self.graph().connect(from, head),
                _ => exits.push(from.into()),
            }
        }
        if otherwise.is_empty() {
            exits.extend(branches.no);
        } else {
            exits.push(self.side(branches.no, |this| this.body(otherwise)).into());
        }
        self.graph().open(exits);
    }

    pub(super) fn attempt(&mut self, attempt: &ast::StmtTry) {
        if attempt.finalbody.is_empty() {
            return self.attempt_with_handlers(attempt);
        }
        self.graph().enter(Region::Finally);
        let first_instruction = self.graph().instruction_count();
        self.attempt_with_handlers(attempt);
        if attempt.finalbody.last().is_some_and(Stmt::is_return_stmt) {
            self.graph().cancel_returns(first_instruction);
        }
        let interrupted = self.graph().leave();

        let first = self.graph().open_next();
        self.body(&attempt.finalbody);
        let graph = self.graph();
        let last = graph.here();
        let entrants = interrupted.iter().map(|&(_, from)| from);
        if graph.size_since(first) <= MAX_REPEATED_FINALLY {
            graph.repeat(first..=last, entrants);
        } else {
            entrants.for_each(|from| graph.connect(from, first));
        }
        for jump in [Jump::Break, Jump::Continue, Jump::Return, Jump::Raise] {
            if interrupted.iter().any(|&(other, _)| other == jump) {
                graph.jump_from(graph.here(), jump);
            }
        }
        graph.open([last]);
    }

    fn attempt_with_handlers(&mut self, attempt: &ast::StmtTry) {
        let before = self.graph().here();
        self.graph().enter(Region::Except);
        self.graph().jump_from(before, Jump::Raise);
        let is_for_imports = |ast::ExceptHandler::ExceptHandler(handler): &ast::ExceptHandler| {
            matches!(handler.type_.as_deref().and_then(last_name), Some("ImportError" | "ModuleNotFoundError"))
        };
        let expected = std::mem::replace(&mut self.expects_import_error, attempt.handlers.iter().any(is_for_imports));
        let succeeded = self.side([before], |this| this.body(&attempt.body));
        self.expects_import_error = expected;
        let raisers = self.graph().leave();
        let mut ends = vec![self.side([succeeded], |this| this.body(&attempt.orelse))];

        let raised = self.graph().open(raisers.into_iter().map(|(_, from)| from));
        self.graph().jump_from(raised, Jump::Raise);
        let mut catchers = Vec::new();
        for ast::ExceptHandler::ExceptHandler(handler) in &attempt.handlers {
            let reraises = self.reraises;
            ends.push(self.side([raised], |this| this.handler(handler, attempt.is_star)));
            let caught = handler.type_.as_deref();
            let class = caught.map(|class| self.type_expression(class));
            catchers.push(Catcher {
                span: caught.map(span).unwrap_or_default(),
                class,
                passes_on: self.reraises > reraises || attempt.is_star,
            });
        }
        self.guard(&attempt.body, catchers);
        self.graph().open(ends);
    }

    fn guard(&mut self, body: &[Stmt], catchers: Vec<Catcher>) {
        if let Some((first, last)) = body.first().zip(body.last()) {
            self.scope().guards.push(Guard { body: Span { start: span(first).start, end: span(last).end }, catchers });
        }
    }

    fn handler(&mut self, handler: &ast::ExceptHandlerExceptHandler, is_group: bool) {
        if let Some(caught) = &handler.type_ {
            let class = self.expression(caught);
            if let Some(name) = &handler.name {
                let exception = self.compute(span(&**caught), |result| Op::Catch { result, class, is_group });
                self.assign_name(name, exception, span(name));
            }
        }
        self.body(&handler.body);
    }

    pub(super) fn with(&mut self, with: &ast::StmtWith) {
        let is_async = with.is_async;
        let mut managers = Vec::new();
        for item in &with.items {
            let span = span(&item.context_expr);
            let manager = self.snapshot(&item.context_expr);
            let entered = self.compute(span, |result| Op::Enter { result, manager, is_async });
            item.optional_vars.iter().for_each(|target| self.assign(target, entered));
            managers.push((manager, span));
        }
        let entered = self.graph().here();
        self.graph().enter(Region::Except);
        self.graph().open_next();
        self.body(&with.body);
        let raisers = self.graph().leave();
        self.guard(
            &with.body,
            managers.iter().map(|&(_, span)| Catcher { span, class: None, passes_on: true }).collect(),
        );
        // The managers exit even if the body always jumps away, and may swallow its exception.
        let graph = self.graph();
        let (end, is_left) = (graph.here(), graph.is_reachable());
        let raised = graph.open(raisers.into_iter().map(|(_, from)| from).chain((!is_left).then_some(entered)));
        graph.jump_from(raised, Jump::Raise);
        graph.open([end, raised]);
        for (manager, span) in managers.into_iter().rev() {
            self.emit(span, Op::Exit { manager, is_async });
        }
    }
}
