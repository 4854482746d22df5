//! Whose turn it is.
//!
//! As in the paper, a caller waits for its callee's summary. The analyses that do not wait for each other take turns, in
//! rounds, and see of each other only what earlier rounds have found. So it does not matter which goes first.
//!
//! When all have ended, outdated summaries are computed again. Those that have been computed least often come first, so
//! one whose input keeps growing takes it in few large steps.

use std::collections::{BTreeMap, BTreeSet};

use callscope_semantics::World;
use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use crate::support::contexts::ContextId;

#[derive(Default)]
struct Turn {
    /// The round in which it was first called.
    born: u32,
    times_started: u32,
    is_outdated: bool,
    awaited: Vec<ContextId>,
    callers: Vec<ContextId>,
    /// At a recursive call it goes on with what there is of the summary.
    is_released: bool,
}

#[derive(Default)]
pub struct Agenda {
    round: u32,
    turns: IndexVec<ContextId, Turn>,
    ready: Vec<ContextId>,
    waiting: BTreeSet<ContextId>,
    /// Those of them that may close a cycle.
    suspects: BTreeSet<ContextId>,
    /// By how often they have been started.
    outdated: BTreeMap<u32, Vec<ContextId>>,
}

impl Agenda {
    /// Call for each new context.
    pub fn add(&mut self) {
        self.ready.push(self.turns.push(Turn { born: self.round, ..Turn::default() }));
    }

    pub fn start(&mut self, context: ContextId) {
        self.turns[context].times_started += 1;
        self.turns[context].is_outdated = false;
    }

    pub fn outdate(&mut self, context: ContextId) {
        let turn = &mut self.turns[context];
        if turn.times_started > 0 && !std::mem::replace(&mut turn.is_outdated, true) {
            self.outdated.entry(turn.times_started).or_default().push(context);
        }
    }

    /// Whether a caller is to wait for a callee that has never been analysed to its end.
    pub fn must_wait(&self, caller: ContextId, callee: ContextId) -> bool {
        caller != callee && !(self.turns[caller].is_released && self.is_back_edge(caller, callee))
    }

    fn is_back_edge(&self, caller: ContextId, callee: ContextId) -> bool {
        self.turns[callee].born <= self.turns[caller].born
    }

    /// The instruction that was released is done.
    pub fn hold_again(&mut self, context: ContextId) {
        self.turns[context].is_released = false;
    }

    /// A context goes on in the next round, or else once these callees have ended.
    pub fn pause(&mut self, context: ContextId, mut awaited: Vec<ContextId>) {
        awaited.sort_unstable();
        awaited.dedup();
        awaited.iter().for_each(|&callee| self.turns[callee].callers.push(context));
        if awaited.iter().any(|&callee| self.is_back_edge(context, callee)) {
            self.suspects.insert(context);
        }
        if awaited.is_empty() {
            self.ready.push(context)
        } else {
            _ = self.waiting.insert(context)
        }
        self.turns[context].awaited = awaited;
    }

    /// Call between rounds, for each context that has been analysed to its end.
    pub fn finish(&mut self, context: ContextId) {
        for caller in std::mem::take(&mut self.turns[context].callers) {
            let awaited = &mut self.turns[caller].awaited;
            awaited.binary_search(&context).into_iter().for_each(|index| _ = awaited.remove(index));
            if awaited.is_empty() && self.waiting.remove(&caller) {
                self.ready.push(caller);
            }
        }
    }

    /// The contexts that have a turn in the next round.
    pub fn next_round(&mut self, world: &mut World, is_retired: impl Fn(ContextId) -> bool) -> Vec<ContextId> {
        self.round += 1;
        if self.ready.is_empty() {
            self.release_recursive_calls(world);
        }
        while self.ready.is_empty()
            && let Some((_, outdated)) = self.outdated.pop_first()
        {
            self.ready.extend(outdated.into_iter().filter(|&context| !is_retired(context)));
        }
        self.ready.sort_unstable();
        std::mem::take(&mut self.ready)
    }

    /// If all wait, some do so in a cycle. It has a call of a context that is no younger than its caller.
    fn release_recursive_calls(&mut self, world: &mut World) {
        let mut suspects = std::mem::take(&mut self.suspects);
        suspects.retain(|&context| {
            let mut awaited = self.turns[context].awaited.iter();
            self.waiting.contains(&context) && awaited.any(|&callee| self.is_back_edge(context, callee))
        });
        let callers = (suspects.len() > 1).then(|| self.callers_in_cycles(world));
        for context in suspects {
            if callers.as_ref().is_none_or(|callers| callers[&context] > 0) {
                self.waiting.remove(&context);
                self.turns[context].is_released = true;
                self.ready.push(context);
            } else {
                self.suspects.insert(context);
            }
        }
    }

    /// For each waiting context, how many wait for it that are in a cycle or that a cycle waits for.
    fn callers_in_cycles(&self, world: &mut World) -> FxHashMap<ContextId, u32> {
        world.spend(self.waiting.len());
        let mut callers = FxHashMap::from_iter(self.waiting.iter().map(|&context| (context, 0)));
        let awaited = self.waiting.iter().flat_map(|&context| &self.turns[context].awaited);
        awaited.for_each(|callee| *callers.entry(*callee).or_default() += 1);
        // One that nobody waits for is in no cycle.
        let mut outside = Vec::from_iter(self.waiting.iter().copied().filter(|context| callers[context] == 0));
        while let Some(context) = outside.pop() {
            for &callee in &self.turns[context].awaited {
                callers.entry(callee).and_modify(|count| *count -= 1);
                if callers[&callee] == 0 {
                    outside.push(callee);
                }
            }
        }
        callers
    }

    /// A context, one that waits for it, and so on.
    pub fn stack(&self, context: ContextId) -> impl Iterator<Item = ContextId> {
        std::iter::successors(Some(context), |&callee| {
            self.turns[callee].callers.iter().copied().find(|&caller| caller < callee)
        })
    }
}
