//! Stores under a key that varies.
//!
//! Where the value was read by the same key, the two are kept together. Otherwise every name would get every value, so
//! the values that go into attributes are held back like those that do not fit an annotation.

use callscope_ir::{ArgumentKind, Constant, Op, Operand};
use callscope_semantics::{At, Keyed, Solver, Var, copy_by_key, execute};

use crate::fusion::narrowing::Narrowing;
use crate::fusion::solver::Fusion;

/// How a node was read.
#[derive(Clone, Copy)]
pub enum Source {
    /// The method `items` of some mappings, what it gives, and each pair of that.
    Items {
        mappings: Var,
        steps: u8,
    },
    /// What `zip` gives, and each pair of that.
    Zipped {
        keys: Var,
        values: Var,
        steps: u8,
    },
    /// The second part of such a pair.
    Value {
        from: Keyed,
        pair: Var,
    },
    /// The first.
    Key {
        pair: Var,
    },
    ByKey {
        from: Keyed,
        keys: Var,
    },
    /// `vars(x)` or `x.__dict__`
    Namespace,
}

impl Fusion<'_> {
    /// The arguments of a call of a built-in function, if they are all positional.
    #[inline]
    pub(in crate::fusion) fn arguments_of(&self, at: At, op: &Op, function: &str) -> Option<Vec<Operand>> {
        let Op::Call { callee: callee @ (Operand::Outer(_) | Operand::Local(_)), arguments, .. } = op else {
            return None;
        };
        let is_plain = || arguments.iter().all(|argument| argument.kind == ArgumentKind::Positional);
        (self.builtin_named(at, *callee)? == function && is_plain())
            .then(|| arguments.iter().map(|argument| argument.value).collect())
    }

    /// The name of a global that nothing assigns.
    fn builtin_named(&self, at: At, callee: Operand) -> Option<&str> {
        let (program, scope) = (self.graph.world.program, self.graph.world.scope_id(at.frame));
        let (owner, variable) = match callee {
            Operand::Outer(outer) => program.scope(scope).outers[outer],
            Operand::Local(variable) => (program.local_scope(scope), variable),
            _ => return None,
        };
        let module = program.module_of(scope);
        let global = &module.scopes[owner].variables[variable];
        (global.assignments == 0).then(|| program.text(module.symbol(global.name)))
    }

    fn source_of(&mut self, at: At, operand: Operand) -> Option<Source> {
        if self.walk().notes.sources.is_empty() {
            return None;
        }
        let (values, walk) = (self.operand_node(at.frame, operand)?, self.walk());
        walk.before_tests(values).find_map(|values| walk.notes.sources.get(&values).copied())
    }

    /// After an instruction has been read.
    pub(super) fn note_source(&mut self, at: At, op: &Op) {
        if let Some((result, source)) = op.result().zip(self.source(at, op)) {
            let values = self.walk().temps[result.index()];
            values.into_iter().for_each(|values| _ = self.walk().notes.sources.insert(values, source));
        }
    }

    fn source(&mut self, at: At, op: &Op) -> Option<Source> {
        let (program, frame) = (self.graph.world.program, at.frame);
        let (module, names) = (program.module_of(self.graph.world.scope_id(frame)), program.library().names());
        let further = |source, step| match source {
            Source::Items { mappings, steps } if steps == step => Some(Source::Items { mappings, steps: step + 1 }),
            Source::Zipped { keys, values, steps } if steps == step => {
                Some(Source::Zipped { keys, values, steps: step + 1 })
            }
            _ => None,
        };
        match *op {
            Op::GetAttribute { name, .. } if module.symbol(name) == names.dict => Some(Source::Namespace),
            Op::GetAttribute { object, name, .. } if module.symbol(name) == names.items => {
                Some(Source::Items { mappings: self.operand_node(frame, object)?, steps: 0 })
            }
            Op::Call { .. } if self.arguments_of(at, op, "vars").is_some() => Some(Source::Namespace),
            Op::Call { .. } if let Some(&[objects, name]) = self.arguments_of(at, op, "getattr").as_deref() => {
                let keys = self.operand_node(frame, name)?;
                Some(Source::ByKey { from: Keyed::Attributes(self.operand_node(frame, objects)?), keys })
            }
            Op::Call { .. } if let Some(&[keys, values]) = self.arguments_of(at, op, "zip").as_deref() => {
                let (keys, values) = (self.operand_node(frame, keys)?, self.operand_node(frame, values)?);
                Some(Source::Zipped { keys, values, steps: 1 })
            }
            Op::Call { callee, .. } => further(self.source_of(at, callee)?, 0),
            Op::Iterate { iterable, .. } => further(self.source_of(at, iterable)?, 1),
            Op::Unpack { sequence, position: Constant::Int(position @ (0 | 1)), .. } => {
                let from = match self.source_of(at, sequence)? {
                    Source::Items { mappings, steps: 2 } => Keyed::Items(mappings),
                    Source::Zipped { keys, values, steps: 2 } => Keyed::Zipped { keys, values },
                    _ => return None,
                };
                let pair = self.operand_node(frame, sequence)?;
                Some(if position == 0 { Source::Key { pair } } else { Source::Value { from, pair } })
            }
            Op::GetItem { object, key: key @ Operand::Local(_), .. } => {
                let keys = self.operand_node(frame, key)?;
                Some(Source::ByKey { from: Keyed::Items(self.operand_node(frame, object)?), keys })
            }
            _ => None,
        }
    }

    /// Where a value was read from, if that was by this key.
    fn paired(&mut self, at: At, key: Operand, value: Operand) -> Option<Keyed> {
        match (self.source_of(at, value)?, self.source_of(at, key)) {
            (Source::Value { from, pair }, Some(Source::Key { pair: same })) if pair == same => Some(from),
            (Source::ByKey { from, keys }, _) => {
                let own = self.operand_node(at.frame, key)?;
                self.walk().before_tests(own).any(|own| own == keys).then_some(from)
            }
            _ => None,
        }
    }

    /// Carries out a store under a key that varies. Returns whether the instruction is one.
    pub(super) fn store_by_key(&mut self, at: At, op: &Op) -> bool {
        let (object, key, value) = match *op {
            Op::SetItem { object, key, value } | Op::AddItem { container: object, key, item: value } => {
                (object, key, value)
            }
            _ if let Some(&[object, name, value]) = self.arguments_of(at, op, "setattr").as_deref() => {
                (object, name, value)
            }
            _ => return false,
        };
        if key.is_constant() || value == key || value == object {
            return false;
        }
        let [Some(objects), Some(keys), Some(values)] =
            [object, key, value].map(|part| self.operand_node(at.frame, part))
        else {
            return false;
        };
        let is_attribute = op.is_call() || matches!(self.source_of(at, object), Some(Source::Namespace));
        let stored = match self.paired(at, key, value) {
            Some(from) => {
                let to = if op.is_call() { Keyed::Attributes(objects) } else { Keyed::Items(objects) };
                copy_by_key(self, at, keys, from, values, to);
                self.fresh()
            }
            _ if is_attribute && !self.names.contains_key(&keys) => Narrowing::unpaired(&mut self.graph, values, keys),
            _ => return false,
        };
        self.walk().substitute = Some((value, stored));
        execute(self, at);
        self.walk().substitute = None;
        true
    }
}
