//! Shortest chains of steps, with their direction or against it.

use callscope_ir::Order;

use super::{Index, Step};

/// Of two equally short chains, the one with fewer steps that were taken on trust is better.
type Cost = (u32, u32);

/// The steps out of each definition, or into it.
pub(crate) struct Neighbours<'a> {
    is_backwards: bool,
    /// Sorted by their near end.
    steps: Vec<&'a Step>,
}

impl<'a> Neighbours<'a> {
    pub fn new(index: &'a Index, is_backwards: bool) -> Self {
        let mut steps = Vec::from_iter(&index.steps);
        if is_backwards {
            steps.order_by_key(|step| step.to);
        }
        Self { is_backwards, steps }
    }

    fn near(&self, step: &Step) -> usize {
        if self.is_backwards { step.to } else { step.from }
    }

    pub fn far(&self, step: &Step) -> usize {
        if self.is_backwards { step.from } else { step.to }
    }

    pub fn of(&self, definition: usize) -> impl Iterator<Item = &'a Step> {
        let first = self.steps.partition_point(|step| self.near(step) < definition);
        self.steps[first..].iter().copied().take_while(move |step| self.near(step) == definition)
    }
}

pub(crate) struct Search<'a> {
    neighbours: Neighbours<'a>,
    /// For each definition that was reached, with the last step of its best chain.
    best: Vec<Option<(Cost, Option<&'a Step>)>>,
}

impl<'a> Search<'a> {
    pub fn forwards(index: &'a Index, starts: &[usize]) -> Self {
        Self::new(index, Neighbours::new(index, false), starts)
    }

    pub fn along(index: &'a Index, starts: &[usize], is_taken: impl Fn(&Step) -> bool) -> Self {
        let steps = index.steps.iter().filter(|step| is_taken(step)).collect();
        Self::new(index, Neighbours { is_backwards: false, steps }, starts)
    }

    /// Reaches all that leads to these.
    pub fn backwards(index: &'a Index, ends: &[usize]) -> Self {
        Self::new(index, Neighbours::new(index, true), ends)
    }

    fn new(index: &Index, neighbours: Neighbours<'a>, starts: &[usize]) -> Self {
        let mut best = vec![None; index.definitions.len()];
        starts.iter().for_each(|&start| best[start] = Some(((0, 0), None)));
        let mut frontier = starts.to_vec();
        while !frontier.is_empty() {
            frontier.order_by_key(|&at| (&index.definitions[at].name, at));
            frontier.dedup();
            for near in std::mem::take(&mut frontier) {
                let Some(((length, doubt), _)) = best[near] else { continue };
                for step in neighbours.of(near) {
                    let (far, cost) = (neighbours.far(step), (length + 1, doubt + step.basis as u32));
                    if best[far].is_none_or(|(known, _)| cost < known) {
                        frontier.push(far);
                        best[far] = Some((cost, Some(step)));
                    }
                }
            }
        }
        Self { neighbours, best }
    }

    pub fn has_reached(&self, definition: usize) -> bool {
        self.best[definition].is_some()
    }

    pub fn reached(&self) -> impl Iterator<Item = usize> {
        (0..self.best.len()).filter(|&at| self.has_reached(at))
    }

    /// To or from the nearest of these, in the order in which the steps are taken.
    pub fn shortest_chain(&self, definitions: &[usize]) -> Option<Vec<&'a Step>> {
        let (_, last) = definitions.iter().filter_map(|&at| self.best[at]).min_by_key(|(cost, _)| *cost)?;
        let mut chain = Vec::from_iter(std::iter::successors(last, |step| self.best[self.neighbours.near(step)]?.1));
        if !self.neighbours.is_backwards {
            chain.reverse();
        }
        Some(chain)
    }
}
