//! What a chain takes for granted. When no algorithm does better, one of these is why a false edge is there.

use callscope_ir::{BlockId, Op, Scope, Span, UnaryOperator};
use callscope_semantics::{Basis, Call, Place};
use rustc_hash::FxHashSet;

use super::chain::{Link, flatten};
use crate::queries::recorded_run::{Recorded, Spot};

/// A sentence for each kind.
pub(super) fn behind(run: &Recorded, call: &Call, links: &[Link]) -> Vec<String> {
    let (title, line) = (run.analyser.title(), |spot| run.location(spot).line);
    let steps = flatten(links, 0);
    let branch = steps.iter().rev().find_map(|(_, link)| {
        let test = (link.spot.0, test_around(run.program.code.scope(link.spot.0), link.spot.1)?);
        let (step, condition) = (line(link.spot), run.source(test));
        Some(format!(
            "Whether line {step} runs depends on `{condition}`, and {title} counts a branch that is not taken too."
        ))
    });
    let key =
        steps.iter().rev().find_map(|(_, link)| unknown_key(run, link).map(|is_constant| (link.spot, is_constant)));
    let key = key.map(|(spot, is_constant): (Spot, bool)| match is_constant {
        true => format!("{title} tells no keys apart, so `{}` may be any item.", run.source(spot)),
        false => format!("The key in `{}` is unknown to {title}, so every item counts.", run.source(spot)),
    });
    let name = (call.basis == Basis::Name).then(|| format!("{title} goes by the method's name there."));
    branch.into_iter().chain(key).chain(name).collect()
}

/// For a subscript that reads all of a container's items: whether its key is written as a constant.
fn unknown_key(run: &Recorded, link: &Link) -> Option<bool> {
    let record = &run.record;
    let fact = record.facts[link.fact?.0];
    let Op::GetItem { key, .. } = run.instruction(record.causes[fact.cause].at?)?.op else { return None };
    let source =
        std::iter::successors(fact.from, |&fact| record.facts[fact].from).find_map(|fact| record.place(fact))?;
    matches!(source, Place::AllItems(_)).then_some(key.is_constant())
}

/// The last test of which only one outcome leads to the code at a span.
fn test_around(scope: &Scope, span: Span) -> Option<Span> {
    let instruction = scope.instructions.iter().position(|it| it.span == span)? as u32;
    let block = scope.blocks.position(|block| block.instructions.contains(&instruction))?;
    (0..block.index()).rev().map(BlockId::new).find_map(|head| {
        let last = &scope.instructions[scope.blocks[head].instructions.clone().last()? as usize];
        let is_test = match last.op {
            Op::Unary { operator, .. } => operator == UnaryOperator::Truth,
            Op::Binary { operator, .. } => operator.is_comparison(),
            _ => false,
        };
        let &[one, other, ..] = scope.successors(head) else { return None };
        (is_test && leads(scope, one, block, head) != leads(scope, other, block, head)).then_some(last.span)
    })
}

fn leads(scope: &Scope, from: BlockId, to: BlockId, avoided: BlockId) -> bool {
    let (mut seen, mut pending) = (FxHashSet::from_iter([avoided]), vec![from]);
    while let Some(block) = pending.pop() {
        if seen.insert(block) {
            pending.extend(scope.successors(block));
        }
    }
    seen.contains(&to)
}
