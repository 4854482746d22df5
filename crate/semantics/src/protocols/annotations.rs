//! Annotations as values, for the frameworks that read them at run time.

use callscope_ir::{Definition, TypeExpression};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::calls::{Argument, CallSite, Passing};
use super::{Action, Goal};
use crate::program::Declared;
use crate::{CallKind, FrameId, Place, Program, ScopeId, Solver, ValueId, Var};

/// An alias may mention itself.
const MAX_DEPTH: u32 = 6;

/// What the names in annotations are aliases of, by the address of each. A framework asks for each use of a class.
#[derive(Default)]
pub(crate) struct Aliases<'p>(FxHashMap<*const TypeExpression, Option<Aliased<'p>>>);

/// With a scope of the module that it is written in.
type Aliased<'p> = (ScopeId, &'p TypeExpression);

impl<'p> Aliases<'p> {
    fn of(&mut self, program: &Program<'p>, within: ScopeId, name: &TypeExpression) -> Option<Aliased<'p>> {
        *self.0.entry(name).or_insert_with(|| match program.declared(within, name)? {
            Declared::Alias(within, aliased) => Some((within, aliased)),
            _ => None,
        })
    }
}

/// Where an annotation is written: a scope of its module, and a frame that sees its names.
#[derive(Clone, Copy)]
struct Written {
    within: ScopeId,
    frame: FrameId,
    depth: u32,
}

/// All that the annotations of a function's parameters, or of a class's fields, mention: in `Annotated[list[Dog],
/// Depends(f)]`, that is `Annotated`, `list`, `Dog` and what the call gives.
pub(super) fn evaluate_all<'p>(s: &mut impl Solver<'p>, goal: Goal, owner: ScopeId, frame: FrameId) {
    let program = s.world().program;
    for (_, annotation) in program.scope(owner).declarations.annotations.iter().filter(|_| !program.is_model(owner)) {
        evaluate(s, goal, Written { within: owner, frame, depth: 0 }, annotation);
    }
}

fn evaluate<'p>(s: &mut impl Solver<'p>, goal: Goal, written: Written, expression: &'p TypeExpression) {
    let (program, deeper) = (s.world().program, Written { depth: written.depth + 1, ..written });
    match expression {
        _ if written.depth > MAX_DEPTH => {}
        TypeExpression::Union(parts) => parts.iter().for_each(|part| evaluate(s, goal, written, part)),
        TypeExpression::Named { arguments, .. } => {
            if let Some((within, aliased)) = s.world().aliases.of(program, written.within, expression) {
                let frame = s.world().frame_of(within);
                evaluate(s, goal, Written { within, frame, ..deeper }, aliased);
            } else if let Some(values) = read(s, goal, written, expression) {
                s.flow(values, goal.result);
            }
            arguments.iter().for_each(|argument| evaluate(s, goal, written, argument));
        }
        TypeExpression::Call { callee, arguments } => {
            let module = program.module_of(written.within);
            let arguments = SmallVec::<[_; 4]>::from_iter(arguments.iter().map(|(keyword, argument)| {
                let values = s.fresh();
                match argument {
                    TypeExpression::Unknown | TypeExpression::None => s.add(ValueId::UNKNOWN, values),
                    _ => evaluate(s, goal.filling(values), written, argument),
                }
                let passing = keyword.map_or(Passing::Positional, |name| Passing::Keyword(module.symbol(name)));
                Argument { passing, values }
            }));
            let call = CallSite::new(s, CallKind::Callback, &arguments);
            read(s, goal, written, callee)
                .into_iter()
                .for_each(|callees| s.each(callees, goal.rule(Action::Call(call))));
        }
        TypeExpression::None | TypeExpression::Unknown => {}
    }
}

/// What a dotted name holds.
fn read<'p>(s: &mut impl Solver<'p>, goal: Goal, written: Written, name: &TypeExpression) -> Option<Var> {
    let TypeExpression::Named { scope, variable, ref path, .. } = *name else { return None };
    let world = s.world();
    let (program, frame) = (world.program, world.enclosing_frame(written.frame, scope));
    let owner = program.scope_beside(written.within, scope);
    let mut values = match program.scope(owner).variables[variable].definition {
        _ if world.scope_id(frame) != owner => return None,
        _ if !program.scope(owner).kind.is_callable() => s.read(Place::Member(frame, variable)),
        // No other code can read a function's variable, but what a definition binds is known.
        Definition::Scope(local) => {
            let defined = world.defined_in(program.scope_beside(owner, local), frame);
            s.constant(defined)
        }
        _ => return None,
    };
    for &name in path {
        let (name, owners) = (program.module_of(owner).symbol(name), std::mem::replace(&mut values, s.fresh()));
        s.each(owners, goal.filling(values).rule(Action::GetAttribute { name, is_import_path: true }));
    }
    Some(values)
}
