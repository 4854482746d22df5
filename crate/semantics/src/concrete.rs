//! Concrete objects: what a host found when it evaluated an expression over libraries and constants.
//!
//! An object is known by the expression that makes it, so a question about it is a longer expression. In these, every
//! name is a module, and `literal("1.5")` is a constant that is kept as it was written.

use std::collections::BTreeMap;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use crate::library::BUILTIN;
use crate::value::PathId;
use crate::world::Builtin;
use crate::{Value, ValueId, World};

/// By the text of the expression.
pub type Answers = BTreeMap<String, Answer>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Object {
        type_name: String,
        /// Its name in the call graph, if it is a function or a class.
        callee: Option<String>,
        /// False if it comes out of a mutable object, which the program may have filled with other things.
        is_certain: bool,
    },
    /// The object can never have the attribute, so nothing comes of it.
    Absent,
    Raised,
    /// It is not on the host's list.
    Refused,
    TimedOut,
}

pub(crate) struct Concrete {
    expression: String,
    pub type_name: String,
    pub callee: Option<PathId>,
}

#[derive(Default)]
pub(crate) struct Concretes {
    pub all: Vec<Concrete>,
    by_expression: FxHashMap<String, u32>,
    /// The types of names without source, such as `math.pi`.
    pub types_of_names: FxHashMap<PathId, String>,
}

/// A Python string literal.
pub fn quoted(text: &str) -> String {
    let mut literal = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => literal.extend(['\\', letter]),
            _ if letter.is_control() => _ = write!(literal, "\\x{:02x}", letter as u32),
            _ => literal.push(letter),
        }
    }
    literal + "\""
}

impl World<'_> {
    pub fn concrete(&mut self, expression: &str, type_name: &str, callee: Option<&str>) -> ValueId {
        let index = self.concretes.by_expression.get(expression).copied().unwrap_or_else(|| {
            let (index, callee) = (self.concretes.all.len() as u32, callee.map(|name| self.path_named(name)));
            let (expression, type_name) = (expression.to_owned(), type_name.to_owned());
            self.concretes.by_expression.insert(expression.clone(), index);
            self.concretes.all.push(Concrete { expression, type_name, callee });
            index
        });
        self.intern(Value::Concrete(index))
    }

    /// The expression for a value, if it is one thing for sure and owes nothing to the project's code.
    pub fn expression_of(&self, value: ValueId) -> Option<String> {
        Some(match self.value(value) {
            Value::Concrete(index) => self.concretes.all[index as usize].expression.clone(),
            Value::External { path, .. } => self.path(path).text.replacen(BUILTIN, "builtins", 1),
            Value::Str(text) => quoted(self.text(text)),
            Value::Int(number) => format!("({number})"),
            Value::FromEnd(distance) => format!("(-{distance})"),
            _ if value == self.types.any(Builtin::None) => "None".to_owned(),
            _ => return None,
        })
    }

    pub fn names_without_source(&self) -> Vec<ValueId> {
        self.value_ids().filter(|&value| matches!(self.value(value), Value::External { .. })).collect()
    }

    /// Says what type a name without source has.
    pub fn learn_type(&mut self, name: ValueId, type_name: &str) {
        if let Value::External { path, .. } = self.value(name) {
            self.concretes.types_of_names.insert(path, type_name.to_owned());
        }
    }
}
