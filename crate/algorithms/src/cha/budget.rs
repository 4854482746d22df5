//! The count of steps, which all parts of a run share.

use std::cell::Cell;

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Budget {
    spent: Cell<u64>,
    pub max_steps: u64,
}

impl Budget {
    pub fn new(max_steps: u64) -> Self {
        Self { spent: Cell::new(0), max_steps }
    }

    pub fn spend(&self, steps: usize) {
        self.spent.set(self.spent.get().saturating_add(steps as u64));
    }

    /// Spends a step on each item that is taken.
    pub fn count<T>(&self, items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        items.inspect(|_| self.spend(1))
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub fn is_exceeded(&self) -> bool {
        self.spent() > self.max_steps
    }
}
