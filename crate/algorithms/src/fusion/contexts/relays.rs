//! Which functions are worth analysing for each call: those that hand their arguments on.
//!
//! If such a function is analysed once, what one caller passes in comes out at all the others.

use callscope_ir::{Op, Operand, Receiver, Scope, Variable};

/// Whether an argument, or something made from it, is returned, captured, or put together with another argument.
pub fn is_relay(scope: &Scope) -> bool {
    let signature = &scope.signature;
    let mut variables = vec![false; scope.variables.len()];
    variables[usize::from(signature.receiver != Receiver::None)..signature.count()].fill(true);
    let mut temps = vec![false; scope.temp_count as usize];
    // A factory's object is worth telling apart even though no argument went into it.
    let is_factory = signature.count() == 0;

    for instruction in &scope.instructions {
        let holds = |operand: &Operand| match *operand {
            Operand::Temp(temp) => temps[temp.index()],
            Operand::Local(variable) => variables[variable.index()],
            _ => false,
        };
        let (target, is_derived) = match &instruction.op {
            Op::Return { value } | Op::Yield { value, .. } if holds(value) => return true,
            Op::SetAttribute { object, value, .. } | Op::SetItem { object, value, .. }
                if holds(object) && holds(value) =>
            {
                return true;
            }
            Op::SetItem { key, value, .. } if holds(key) && holds(value) => return true,
            Op::Assign { target, value } => (*target, holds(value)),
            Op::SetAttribute { object: target, value, .. }
            | Op::SetItem { object: target, value, .. }
            | Op::AddItem { container: target, item: value, .. }
            | Op::Merge { container: target, source: value, .. } => {
                (*target, holds(value) && *target != Operand::Local(0.into()))
            }
            Op::Call { callee, arguments, .. }
                if holds(callee) && arguments.iter().any(|argument| holds(&argument.value)) =>
            {
                return true;
            }
            op => {
                let Some(result) = op.result() else { continue };
                let is_derived = match op {
                    Op::Call { callee, arguments, .. } => {
                        is_factory || holds(callee) || arguments.iter().any(|argument| holds(&argument.value))
                    }
                    Op::Container { entries, .. } => is_factory || entries.iter().any(|(_, item)| holds(item)),
                    Op::Function { defaults, .. } => is_factory || defaults.iter().any(holds),
                    Op::Class { arguments, .. } => arguments.iter().any(|argument| holds(&argument.value)),
                    Op::GetItem { object, key, .. } => holds(object) || holds(key),
                    Op::Join { value, .. } | Op::Await { value, .. } | Op::Annotated { value, .. } => holds(value),
                    Op::GetAttribute { object, .. } | Op::Slice { object, .. } => holds(object),
                    Op::Unpack { sequence: source, .. }
                    | Op::Iterate { iterable: source, .. }
                    | Op::Enter { manager: source, .. } => holds(source),
                    Op::Decorate { subject, .. } => holds(subject),
                    Op::Binary { operator, left, right, .. } => {
                        !operator.is_comparison() && (holds(left) || holds(right))
                    }
                    _ => false,
                };
                (Operand::Temp(result), is_derived)
            }
        };
        match target {
            Operand::Temp(temp) => temps[temp.index()] |= is_derived,
            Operand::Local(variable) => variables[variable.index()] |= is_derived,
            _ => {}
        }
    }
    scope.variables.iter().zip(variables).any(|(variable, is_derived)| variable.is_captured && is_derived)
}

/// The parameter under which a registry stores an item, or looks one up.
pub fn key_parameter(scope: &Scope) -> Option<Variable> {
    scope.instructions.iter().find_map(|instruction| match instruction.op {
        Op::GetItem { key: Operand::Local(key), .. } | Op::SetItem { key: Operand::Local(key), .. } => {
            Some(key).filter(|key| key.index() < scope.signature.positional as usize)
        }
        _ => None,
    })
}
