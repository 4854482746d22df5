//! What the panels hold, and how that has changed since the last step.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::wire::RowChange;

/// A row shows this many values, so that a step's size has a limit.
const MAX_VALUES: usize = 40;

/// The panel, the group and the name.
pub type Key = (u32, String, String);

#[derive(Default)]
pub struct Rows {
    all: IndexMap<Key, Vec<String>, FxBuildHasher>,
    changed: Vec<Key>,
}

impl Rows {
    /// Returns whether the row is new or has changed.
    pub fn set(&mut self, key: Key, values: Vec<String>) -> bool {
        let has_changed = self.all.get(&key) != Some(&values);
        if has_changed {
            self.all.insert(key.clone(), values);
            self.touch(key);
        }
        has_changed
    }

    /// Returns whether the row lacked the value.
    pub fn add(&mut self, key: Key, value: String) -> bool {
        let row = self.all.entry(key.clone()).or_default();
        let is_new = !row.contains(&value);
        if is_new {
            row.push(value);
            self.touch(key);
        }
        is_new
    }

    /// Makes an empty row, unless it is there. Returns whether it was not.
    pub fn open(&mut self, key: Key) -> bool {
        !self.all.contains_key(&key) && self.set(key, Vec::new())
    }

    pub fn set_list(&mut self, panel: u32, values: Vec<String>) {
        self.set((panel, String::new(), String::new()), values);
    }

    /// Gives a panel these rows and no others.
    pub fn replace(&mut self, panel: u32, rows: Vec<(Key, Vec<String>)>) {
        let is_gone = |key: &&Key| key.0 == panel && rows.iter().all(|(kept, _)| kept != *key);
        for key in Vec::from_iter(self.all.keys().filter(is_gone).cloned()) {
            self.all.swap_remove(&key);
            self.touch(key);
        }
        rows.into_iter().for_each(|(key, values)| _ = self.set(key, values));
    }

    fn touch(&mut self, key: Key) {
        if !self.changed.contains(&key) {
            self.changed.push(key);
        }
    }

    pub fn take_changes(&mut self) -> Vec<RowChange> {
        let change = |key: Key| {
            let values = self.all.get(&key).map(|values| {
                let rest = (values.len() > MAX_VALUES).then(|| format!("and {} more", values.len() - MAX_VALUES));
                values.iter().take(MAX_VALUES).cloned().chain(rest).collect()
            });
            RowChange { panel: key.0, group: key.1, name: key.2, values }
        };
        std::mem::take(&mut self.changed).into_iter().map(change).collect()
    }
}
