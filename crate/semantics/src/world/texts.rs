//! Strings that are put together at run time, as far as they may be names.

use callscope_ir::Order;
use rustc_hash::FxHashMap;

use super::{At, Builtin, World};
use crate::{Component, Feature, Value, ValueId};

/// `start`, or with an `end`, any string that has both around it.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Text {
    pub start: String,
    pub end: Option<String>,
}

impl Text {
    pub fn exact(text: &str) -> Self {
        Self { start: text.to_owned(), end: None }
    }

    pub fn then(mut self, next: Self) -> Self {
        match (&mut self.end, next.end) {
            (None, end) => (self.start, self.end) = (self.start + &next.start, end),
            (Some(end), None) => end.push_str(&next.start),
            (Some(end), Some(last)) => *end = last,
        }
        self
    }

    /// Whether it matches every name.
    pub fn is_open(&self) -> bool {
        self.start.is_empty() && self.end.as_deref() == Some("")
    }

    pub fn matches(&self, name: &str) -> bool {
        match &self.end {
            None => name == self.start,
            Some(end) => name.strip_prefix(&self.start).is_some_and(|rest| rest.ends_with(end)),
        }
    }
}

/// What comes before, the value itself, what comes after, and the template that it fills.
type Parts = [Option<ValueId>; 4];

#[derive(Default)]
pub(super) struct Texts<'p> {
    pub all: Vec<Text>,
    values: FxHashMap<(Component, Text), ValueId>,
    known_names: FxHashMap<(Component, Text), ValueId>,
    by_parts: FxHashMap<(Component, Parts), ValueId>,
    /// A module's has no component, since any code may import it.
    names: Option<Vec<(&'p str, Option<Component>)>>,
    /// The same, sorted by their last letters.
    names_by_end: Option<Vec<(&'p str, Option<Component>)>>,
}

impl World<'_> {
    /// What is known of `str(value)`.
    pub(crate) fn as_text(&self, value: ValueId) -> Text {
        match self.value(value) {
            Value::Str(text) => Text::exact(self.text(text)),
            Value::Int(number) => Text::exact(&number.to_string()),
            Value::Text(index) => self.texts.all[index as usize].clone(),
            _ => Text { start: String::new(), end: Some(String::new()) },
        }
    }

    /// The string that `make` puts together from some parts, which it does once.
    pub(crate) fn made_of(&mut self, at: At, parts: Parts, make: impl FnOnce(&Self) -> Text) -> ValueId {
        let has_text = |part| matches!(self.value(part), Value::Str(_) | Value::Int(_) | Value::Text(_));
        let parts = (
            self.component_at(at),
            parts.map(|part| part.map(|part| if has_text(part) { part } else { ValueId::UNKNOWN })),
        );
        if let Some(&known) = self.texts.by_parts.get(&parts).filter(|_| self.policy.takes_shortcuts) {
            return known;
        }
        let made = self.text_value(parts.0, make(self));
        self.texts.by_parts.insert(parts, made);
        made
    }

    /// A string that is known to be a name, whatever the program has.
    pub(crate) fn name_value(&mut self, at: At, text: Text) -> ValueId {
        let key = (self.component_at(at), text);
        if let Some(&known) = self.texts.known_names.get(&key) {
            return known;
        }
        self.texts.all.push(key.1.clone());
        let value = self.intern(Value::Text(self.texts.all.len() as u32 - 1));
        self.texts.known_names.insert(key, value);
        value
    }

    /// The name of some member, as `dir` gives it.
    pub(crate) fn any_member(&mut self, at: At) -> ValueId {
        match self.has(Feature::ComputedNames) {
            true => self.name_value(at, self.as_text(ValueId::UNKNOWN)),
            false => self.builtin_result(Builtin::Str),
        }
    }

    /// A string is kept only while it could still become the name of a module, or of a member in related code.
    fn text_value(&mut self, component: Component, text: Text) -> ValueId {
        if let Some(&known) = self.texts.values.get(&(component, text.clone())) {
            return known;
        }
        // Whether a name is interned can depend on earlier edits, so only one that the program uses counts.
        let symbol = self
            .program
            .interner
            .find(&text.start)
            .filter(|&symbol| text.end.is_none() && self.program.is_mentioned(symbol));
        let value = match symbol {
            Some(symbol) if !text.start.is_empty() => self.intern(Value::Str(symbol)),
            _ if self.may_become_name(component, &text) => {
                self.texts.all.push(text.clone());
                self.intern(Value::Text(self.texts.all.len() as u32 - 1))
            }
            _ => self.types.any(Builtin::Str),
        };
        self.texts.values.insert((component, text), value);
        value
    }

    fn may_become_name(&mut self, component: Component, text: &Text) -> bool {
        if text.end.is_some() && !self.has(Feature::ComputedNames) {
            return false;
        }
        let letters = text.start.chars().chain(text.end.iter().flat_map(|end| end.chars()));
        // One letter says too little: nearly every name would match `_` and anything.
        if letters.filter(|letter| letter.is_alphanumeric()).count() < 2 {
            return false;
        }
        let names = self.texts.names.get_or_insert_with(|| self.program.sorted_names());
        let start = text.start.trim_start_matches('.');
        let is_related = |(_, own): &&(&str, Option<Component>)| own.is_none_or(|own| own == component);
        if let Some(end) = text.end.as_ref().filter(|_| start.is_empty()) {
            let backwards = |a: &str, b: &str| a.bytes().rev().cmp(b.bytes().rev());
            let names = self.texts.names_by_end.get_or_insert_with(|| {
                let mut names = names.clone();
                names.order_by(|a, b| backwards(a.0, b.0));
                names
            });
            let from_first = &names[names.partition_point(|(name, _)| backwards(name, end).is_lt())..];
            return from_first.iter().take_while(|(name, _)| name.ends_with(end)).any(|name| is_related(&name));
        }
        let from_first = &names[names.partition_point(|&(name, _)| name < start)..];
        let mut with_start = from_first.iter().take_while(|(name, _)| name.starts_with(start)).filter(is_related);
        with_start.any(|(name, _)| text.end.as_ref().is_none_or(|end| name[start.len()..].ends_with(end)))
    }
}
