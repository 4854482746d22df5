//! The callers or the callees of a function, as a tree, and the entry points that lead to it.

use std::collections::BTreeMap;

use callscope_ir::Order;

use super::catalogue::{Catalogue, last_name};
use super::survey::{Index, Lines, Neighbours, Search, Step, Survey, Way};
use super::target::Targets;
use crate::Error;
use crate::output::outline::Hidden;
use crate::wire::{CallTree, Direction, EntryChain, FORMAT_VERSION, NodeKind, TreeRow, UnresolvedCall};

pub struct TreeQuery<'a> {
    pub name: &'a str,
    pub direction: Direction,
    pub depth: u32,
    pub hidden: Hidden,
    pub lists_entries: bool,
}

/// A definition, and the steps between it and its parent in the tree.
type Branch<'a> = (usize, Vec<&'a Step>);

impl Survey {
    /// Fails if the name matches nothing.
    pub fn call_tree(&self, query: &TreeQuery, lines: Lines) -> Result<CallTree, Error> {
        let (index, catalogue) = (&self.index, Catalogue::of_index(&self.index));
        let targets = Targets::new(&catalogue, index);
        let target = targets.find(query.name);
        if target.names.is_empty() {
            return Err(Error::UnknownTarget(target.why_unknown()));
        }
        let roots = targets.definitions(&target);
        let entry_points = query.lists_entries.then(|| index.entries_leading_to(&roots, lines));
        let (run, rows) = (self.run.clone(), self.rows(query, &roots, lines));
        Ok(CallTree { version: FORMAT_VERSION, run, name: target.name, direction: query.direction, rows, entry_points })
    }

    /// Each definition is opened once, where it is least deep.
    fn rows(&self, query: &TreeQuery, roots: &[usize], lines: Lines) -> Vec<TreeRow> {
        let index = &self.index;
        let neighbours = Neighbours::new(index, query.direction == Direction::Callers);
        // Imports matter only to a question about a module.
        let has_imports = roots.iter().any(|&root| index.definitions[root].kind == NodeKind::Module);
        let branches = |near: usize| -> Vec<Branch> {
            let mut by_end: BTreeMap<usize, Vec<&Step>> = BTreeMap::new();
            for step in neighbours.of(near).filter(|step| has_imports || step.way != Way::Import) {
                by_end.entry(neighbours.far(step)).or_default().push(step);
            }
            by_end.retain(|&far, _| !query.hidden.has(index.definitions[far].kind, index.location_of(far).as_ref()));
            by_end.values_mut().for_each(|steps| steps.order_by_key(|step| step.place));
            let mut branches = Vec::from_iter(by_end);
            branches.order_by_key(|(far, steps)| (steps[0].place, &index.definitions[*far].name));
            branches
        };

        // By definition: its parent at that place, and its depth.
        let mut first = BTreeMap::from_iter(roots.iter().map(|&root| (root, (None, 0))));
        let mut queue = std::collections::VecDeque::from_iter(roots.iter().map(|&root| (root, 0)));
        while let Some((near, depth)) = queue.pop_front().filter(|&(_, depth)| depth < query.depth) {
            for (far, _) in branches(near) {
                first.entry(far).or_insert_with(|| {
                    queue.push_back((far, depth + 1));
                    (Some(near), depth + 1)
                });
            }
        }

        let mut rows = Vec::new();
        let mut pending = Vec::from_iter(roots.iter().rev().map(|&root| (None, 0, (root, Vec::new()))));
        while let Some((parent, depth, (at, steps))) = pending.pop() {
            let (definition, inner) = (&index.definitions[at], branches(at));
            let (home, is_opened) = (first[&at].0, first[&at].1 < query.depth);
            let is_here = is_opened && home == parent;
            let unresolved = match query.direction {
                Direction::Callees if is_here => self.unresolved_in(at),
                Direction::Callers if depth == 0 => self.unresolved_spelling(&definition.name),
                _ => Vec::new(),
            };
            rows.push(TreeRow {
                depth,
                name: definition.name.clone(),
                kind: definition.kind,
                location: index.location_of(at),
                steps: steps.into_iter().map(|step| index.describe(step, lines)).collect(),
                more: if is_here { 0 } else { inner.len() as u32 },
                repeated: is_opened && !is_here && !inner.is_empty(),
                unresolved,
            });
            pending.extend(inner.into_iter().rev().filter(|_| is_here).map(|branch| (Some(at), depth + 1, branch)));
        }
        rows
    }

    fn unresolved_in(&self, definition: usize) -> Vec<UnresolvedCall> {
        let Some(whole) = self.index.location_of(definition) else { return Vec::new() };
        let first = self.unresolved.partition_point(|call| call.location < whole);
        let inside = self.unresolved[first..].iter();
        let inside = inside.take_while(|call| call.location.file == whole.file && call.location.line <= whole.end_line);
        inside.filter(|call| call.caller == self.index.definitions[definition].name).cloned().collect()
    }

    fn unresolved_spelling(&self, name: &str) -> Vec<UnresolvedCall> {
        let call = format!("{}(", last_name(name));
        let is_start = |before: &str| before.is_empty() || before.ends_with('.');
        let spells = |text: &str| text.match_indices(&call).any(|(at, _)| is_start(&text[..at]));
        self.unresolved.iter().filter(|call| spells(&call.text)).cloned().collect()
    }
}

impl Index {
    pub fn entries_leading_to(&self, ends: &[usize], lines: Lines) -> Vec<EntryChain> {
        let search = Search::backwards(self, ends);
        let mut entries = Vec::from_iter(self.entry_points.iter().filter_map(|entry| {
            let chain = search.shortest_chain(&[entry.definition])?.into_iter().map(|step| self.describe(step, lines));
            Some(EntryChain { entry: self.entry_point(entry)?, chain: chain.collect() })
        }));
        entries.order_by(|a, b| (&a.entry.kind, &a.entry.name).cmp(&(&b.entry.kind, &b.entry.name)));
        entries
    }
}
