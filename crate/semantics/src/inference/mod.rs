//! Type inference, as PoTo+ does it: the type of a name is the union of the types of the objects that it may hold.
//!
//! A solver reports its sets here once it has settled. For what it never reached, there is the [`shallow`] pass.

mod members;
mod naming;
pub mod shallow;

use std::collections::{BTreeMap, BTreeSet};

use callscope_ir::Variable;

pub(crate) use self::members::Reported;
pub use self::members::{Member, Root};
use crate::{FrameId, ScopeId, Value, ValueId, World};

/// For each scope that was reached: its variables, and under `None` what a call of it gives.
pub type Bindings = BTreeMap<(ScopeId, Option<Variable>), Held>;

/// What one name may hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Held {
    /// Names such as `int`, `None`, `callable` and `main.Dog`.
    pub types: BTreeSet<String>,
    /// It may also hold something whose type is not known.
    pub is_open: bool,
}

impl Held {
    fn add(&mut self, name: Option<&str>) {
        match name {
            Some(name) if self.types.contains(name) => {}
            Some(name) => _ = self.types.insert(name.to_owned()),
            None => self.is_open = true,
        }
    }
}

impl World<'_> {
    /// Adds to what [`crate::Findings::bindings`] says of a variable.
    pub fn report_binding(&mut self, scope: ScopeId, variable: Variable, values: &[ValueId]) {
        self.report(scope, Some(variable), values);
        if let Some(reported) = self.reported.as_mut().filter(|_| !self.program.is_model(scope)) {
            reported.roots.entry((scope, Root::Variable(variable))).or_default().extend(values);
        }
    }

    /// Adds to what a function returns. A generator or coroutine function returns its own object, whatever the values.
    pub fn report_return(&mut self, frame: FrameId, values: &[ValueId]) {
        let scope = self.scope_id(frame);
        match naming::plain_result(self.scope(frame)) {
            Some(name) if !self.program.is_model(scope) => {
                self.bindings.entry((scope, None)).or_default().add(Some(name))
            }
            _ => self.report(scope, None, values),
        }
    }

    fn report(&mut self, scope: ScopeId, variable: Option<Variable>, values: &[ValueId]) {
        if self.program.is_model(scope) {
            return;
        }
        let mut held = self.bindings.remove(&(scope, variable)).unwrap_or_default();
        for &value in values.iter().filter(|&&value| self.value(value) != Value::Missing) {
            held.add(self.type_name(value));
        }
        self.bindings.insert((scope, variable), held);
    }
}
