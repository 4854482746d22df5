//! What a run knew at a call site.

use callscope_ir::{Op, Operand, Span};
use callscope_semantics::provenance::ThingKind;
use callscope_semantics::{Call, ScopeId, ValueId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::queries::recorded_run::{Recorded, Spot};
use crate::wire::Holding;

const MAX_SITES: usize = 8;
const MAX_VALUES: usize = 24;

/// The operand whose values decide what an instruction calls.
fn subject(op: &Op) -> Option<Operand> {
    match *op {
        Op::Call { callee: subject, .. }
        | Op::Decorate { decorator: subject, .. }
        | Op::GetAttribute { object: subject, .. }
        | Op::SetAttribute { object: subject, .. }
        | Op::DeleteAttribute { object: subject, .. }
        | Op::GetItem { object: subject, .. }
        | Op::SetItem { object: subject, .. }
        | Op::DeleteItem { object: subject, .. }
        | Op::Slice { object: subject, .. }
        | Op::Unpack { sequence: subject, .. }
        | Op::Iterate { iterable: subject, .. }
        | Op::Enter { manager: subject, .. }
        | Op::Exit { manager: subject, .. }
        | Op::Binary { left: subject, .. }
        | Op::Unary { operand: subject, .. }
        | Op::Await { value: subject, .. }
        | Op::Raise { exception: subject } => Some(subject),
        _ => None,
    }
}

pub(super) fn at_most(mut values: Vec<String>) -> Vec<String> {
    if values.len() > MAX_VALUES {
        let rest = values.len() - MAX_VALUES;
        values.splice(MAX_VALUES.., [format!("and {rest} more")]);
    }
    values
}

impl Recorded<'_> {
    /// The calls that make an edge, even if they are too weak to be kept.
    pub(super) fn calls_between(&self, caller: &str, callee: &str) -> Vec<Call> {
        self.findings.all_calls().filter(|call| self.names_of(call) == (caller, callee)).collect()
    }

    pub(super) fn has_edge(&self, caller: &str, callee: &str) -> bool {
        self.calls_between(caller, callee).iter().any(|call| self.keeps(call))
    }

    /// The instructions of a site, after the one that reads its method, each with the text of its subject.
    fn subjects(&self, (id, span): Spot) -> Vec<(u32, String, Span)> {
        let (code, scope) = (&self.program.code, self.program.code.scope(id));
        let maker = |index: usize| {
            let Operand::Temp(temp) = subject(&scope.instructions[index].op)? else { return None };
            scope.instructions[..index].iter().rposition(|earlier| earlier.op.result() == Some(temp))
        };
        let own = (0..scope.instructions.len()).filter(|&index| scope.instructions[index].span == span);
        let is_method = |&index: &usize| matches!(scope.instructions[index].op, Op::GetAttribute { .. });
        let describe = |index: usize| {
            let module = code.module_of(id);
            let text = match subject(&scope.instructions[index].op)? {
                Operand::Local(variable) => code.text(module.symbol(scope.variables[variable].name)).to_owned(),
                Operand::Outer(outer) => {
                    let (owner, variable) = scope.outers[outer];
                    code.text(module.symbol(module.scopes[owner].variables[variable].name)).to_owned()
                }
                // A temp that merges the branches of an expression has no one maker.
                Operand::Temp(_) => maker(index)
                    .map_or("the expression".to_owned(), |maker| self.source((id, scope.instructions[maker].span))),
                Operand::Constant(_) => return None,
            };
            Some((index as u32, text, span))
        };
        own.flat_map(|index| maker(index).filter(is_method).into_iter().chain([index])).filter_map(describe).collect()
    }

    /// For some instructions: the values that their own rules were applied to, in any context.
    fn operands(&self, wanted: FxHashSet<(ScopeId, u32)>) -> FxHashMap<(ScopeId, u32), FxHashSet<ValueId>> {
        let (record, mut found) = (&self.record, FxHashMap::<_, FxHashSet<_>>::default());
        // An algorithm without values has no rules, but its causes have premises.
        for cause in record.causes.iter().filter(|_| record.operands.is_empty()) {
            let (Some(at), Some(premise), Some(parent), None) = (cause.at, cause.premise, cause.parent, cause.remark)
            else {
                continue;
            };
            let key = (record.scope(at.frame), at.instruction);
            if wanted.contains(&key) && record.causes[parent].parent.is_none() {
                found.entry(key).or_default().insert(record.facts[premise].value);
            }
        }
        for &(at, value) in &record.operands {
            let key = (record.scope(at.frame), at.instruction);
            if wanted.contains(&key) {
                found.entry(key).or_default().insert(value);
            }
        }
        found
    }

    /// What the receiver and the callee may be at each site, and whether any of that is unknown or nothing at all.
    pub(super) fn known_at(&self, sites: &[Spot]) -> (Vec<Holding>, bool) {
        let sites = sites.iter().take(MAX_SITES);
        let rows =
            Vec::from_iter(sites.flat_map(|&site| self.subjects(site).into_iter().map(move |row| (site.0, row))));
        let mut operands = self.operands(rows.iter().map(|(scope, (index, ..))| (*scope, *index)).collect());
        let (mut known, mut is_open) = (Vec::new(), false);
        for (scope, (index, name, span)) in rows {
            let values = operands.remove(&(scope, index)).unwrap_or_default();
            is_open |=
                values.is_empty() || values.iter().any(|&value| self.record.things[value].kind == ThingKind::Unknown);
            let (values, location) = (at_most(self.labels(values)), Some(self.location((scope, span))));
            if !known.iter().any(|other: &Holding| other.name == name && other.location == location) {
                known.push(Holding { name, values, location });
            }
        }
        (known, is_open)
    }

    /// Where an edge that nobody finds might be: the calls that name the callee, else the unresolved ones, else all.
    pub(super) fn likely_sites(&self, callers: &[ScopeId], callee: &str) -> Vec<Spot> {
        let name = callee.strip_suffix(".__init__").unwrap_or(callee).rsplit('.').next().unwrap_or(callee);
        let calls = callers.iter().flat_map(|&id| {
            let instructions = self.program.code.scope(id).instructions.iter();
            instructions.filter(|instruction| instruction.op.is_call()).map(move |instruction| (id, instruction.span))
        });
        let names_it =
            |site: &Spot| self.subjects(*site).last().is_some_and(|(_, text, _)| text.rsplit('.').next() == Some(name));
        let unresolved = self.findings.unresolved.iter().filter(|call| callers.contains(&call.caller));
        let choices = [
            Vec::from_iter(calls.clone().filter(names_it)),
            unresolved.map(|call| (call.caller, call.span)).collect(),
            calls.collect(),
        ];
        choices.into_iter().find(|sites| !sites.is_empty()).unwrap_or_default()
    }
}
