//! The constraint graph, and the worklist that passes differences along it.

use std::collections::VecDeque;
use std::ops::Range;

use callscope_ir::{Temp, Variable};
use callscope_semantics::{
    At, Findings, FrameId, Place, Rule, ScopeId, Shared, Solver, Update, ValueId, Var, World, apply_to,
};
use index_vec::IndexVec;

use super::Ideas;
use super::assumptions::Assumptions;
use super::body::Walk;
use super::contexts::Contexts;
use super::entries::Entries;
use super::exceptions::Handlers;
use super::filters::{Filter, Filters};
use super::heap::Heap;
use super::mixtures::Mixtures;
use super::returns::Returns;
use super::stores::Stores;
use super::summaries::Summaries;
use crate::support::edges::Sending;
use crate::support::nodes::Nodes;
use crate::support::rules::{Rules, Watching};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Watcher {
    Rule(Rule),
    Filter(Filter),
}

impl Watching for Watcher {
    fn subject(&mut self) -> Option<&mut ValueId> {
        if let Self::Rule(rule) = self { rule.subject() } else { None }
    }
}

/// How a frame meets its callers.
#[derive(Clone, Copy)]
pub struct Ports {
    pub returned: Var,
    /// The exceptions that leave it.
    pub escaping: Var,
    /// The others follow it.
    pub first_parameter: Var,
}

pub struct Fusion<'p> {
    pub world: World<'p>,
    pub ideas: Ideas,
    pub nodes: Nodes,
    watchers: Rules<Watcher>,
    worklist: VecDeque<Var>,
    ports: IndexVec<FrameId, Option<Ports>>,
    /// Frames that have been invoked, and whose constraints are still to be added.
    unread: VecDeque<FrameId>,
    absences: Vec<(Var, Rule)>,
    /// The instruction that is being read, or whose rule is being applied.
    pub at: Option<At>,
    pub walk: Option<Walk<'p>>,
    pub heap: Heap,
    pub mixtures: Mixtures,
    pub summaries: Summaries,
    pub contexts: Contexts,
    pub returns: Returns,
    pub stores: Stores,
    pub filters: Filters,
    pub handlers: Handlers,
    pub entries: Entries,
    pub assumptions: Assumptions,
    /// Each version of each variable, if the run is to report them.
    pub versions: Option<Vec<(ScopeId, Variable, Var)>>,
}

impl<'p> Fusion<'p> {
    pub(super) fn new(world: World<'p>, ideas: Ideas, reports_bindings: bool) -> Self {
        Self {
            stores: Stores::new(world.program),
            contexts: Contexts::new(world.program),
            nodes: Nodes::new(&world, world.policy.widen_above.div_ceil(12), world.policy.takes_shortcuts),
            watchers: Rules::new(&world),
            world,
            ideas,
            worklist: VecDeque::new(),
            ports: IndexVec::new(),
            unread: VecDeque::new(),
            absences: Vec::new(),
            at: None,
            walk: None,
            heap: Heap::default(),
            returns: Returns::default(),
            mixtures: Mixtures::default(),
            summaries: Summaries::default(),
            filters: Filters::default(),
            handlers: Handlers::default(),
            entries: Entries::default(),
            assumptions: Assumptions::default(),
            versions: reports_bindings.then(Vec::new),
        }
    }

    pub fn into_findings(mut self) -> Findings {
        for (frame, ports) in self.ports.iter_enumerated().filter(|_| self.versions.is_some()) {
            ports.iter().for_each(|ports| self.world.report_return(frame, self.nodes.values(ports.returned)));
        }
        if self.versions.is_some() {
            self.report_returned_parameters();
        }
        for (scope, variable, version) in self.versions.take().into_iter().flatten() {
            self.world.report_binding(scope, variable, self.nodes.values(version));
        }
        self.record_economy();
        let notes = [self.mixtures.note(), self.contexts.note(), self.economy_note()];
        let mut findings = self.world.into_findings();
        findings.notes.extend(notes.into_iter().flatten());
        findings
    }

    /// The first use of a frame makes it reachable.
    pub fn ports(&mut self, frame: FrameId) -> Ports {
        if self.ports.len() <= frame.index() {
            self.ports.resize(frame.index() + 1, None);
        }
        self.ports[frame].unwrap_or_else(|| {
            self.unread.push_back(frame);
            let (returned, escaping) = (self.nodes.fresh(), self.nodes.fresh());
            (0..self.world.scope(frame).signature.count()).for_each(|_| _ = self.nodes.fresh());
            self.find_returned_parameters(frame, escaping + 1);
            self.name_ports(frame, returned, escaping + 1);
            *self.ports[frame].insert(Ports { returned, escaping, first_parameter: escaping + 1 })
        })
    }

    /// A body runs during the instruction at work: it sees the globals of that moment, and raises into its handlers.
    fn run_here(&mut self, frame: FrameId) {
        let Some(at) = self.at else { return };
        let (escaping, handler) = (self.ports(frame).escaping, self.handler_for(at));
        if !self.is_economising() || handler != self.ports(at.frame).escaping {
            self.flow(escaping, handler);
        }
        self.publish_for_call(at, frame);
    }

    /// The body of a generator or coroutine runs where its items or its outcome are asked for.
    fn resume(&mut self, object: ValueId) {
        if let Some(At { frame, .. }) = self.world.origin(object).filter(|&at| at == At::entry(at.frame))
            && (self.world.scope(frame).is_generator || self.world.scope(frame).is_async)
        {
            self.run_here(frame);
        }
    }

    /// Works until nothing changes, absences and held-back values included.
    pub fn settle(&mut self) {
        while !self.world.is_out_of_steps() {
            if self.add_shortcut() {
                continue;
            }
            if let Some(node) = self.worklist.pop_front() {
                self.propagate(node);
            } else if let Some(frame) = self.unread.pop_front() {
                self.noting(|journal| journal.enter(At::entry(frame)), |this| this.read_body(frame));
            } else if !self.release_held_values() && !self.apply_absences() {
                break;
            }
        }
    }

    /// Returns whether any rule was waiting.
    fn apply_absences(&mut self) -> bool {
        let mut absences = std::mem::take(&mut self.absences);
        absences.retain(|&(node, _)| self.nodes.values(node).is_empty());
        // What a model lacks was never passed to it, and may supply what the project's code seems to lack.
        if absences.iter().any(|(_, rule)| self.world.is_model_frame(rule.at().frame)) {
            self.absences = absences.extract_if(.., |(_, rule)| !self.world.is_model_frame(rule.at().frame)).collect();
        }
        absences.iter().for_each(|&(node, rule)| self.notify(node, Watcher::Rule(rule), ValueId::MISSING));
        !absences.is_empty()
    }

    fn propagate(&mut self, node: Var) {
        let difference = self.nodes.take_news(node);
        let (successors, watchers) = (self.nodes.successors(node).len(), self.nodes.rules(node).len());
        (0..successors).for_each(|edge| self.pass_on(node, edge, difference.clone()));
        (0..watchers).for_each(|rank| self.show(node, rank, difference.clone()));
    }

    pub fn watch(&mut self, node: Var, watcher: Watcher) {
        self.world.note(|journal| match watcher {
            Watcher::Rule(rule) => journal.watch(node, rule),
            Watcher::Filter(Filter::Test { to, .. } | Filter::Declared { to, .. }) => journal.filter(node, to),
        });
        let rank = self.nodes.watch(node, self.watchers.push(watcher));
        self.show(node, rank, self.nodes.passed_on(node));
    }

    #[inline]
    fn pass_on(&mut self, from: Var, edge: usize, positions: Range<usize>) {
        if self.is_given_up(from) {
            self.add(ValueId::OUTSIDE, self.nodes.successors(from)[edge]);
        } else {
            self.send(from, edge, positions);
        }
    }

    #[inline]
    fn show(&mut self, node: Var, rank: usize, positions: Range<usize>) {
        if positions.is_empty() {
            return;
        }
        let watcher = self.watchers.get(self.nodes.rules(node)[rank]);
        if self.is_given_up(node) {
            return self.notify(node, watcher, ValueId::OUTSIDE);
        }
        let positions = self.nodes.spread_to(&mut self.world, node, rank, positions);
        positions.for_each(|position| self.notify(node, watcher, self.nodes.values(node)[position]));
    }

    fn notify(&mut self, node: Var, watcher: Watcher, value: ValueId) {
        match watcher {
            Watcher::Filter(filter) => self.apply_filter(filter, value),
            Watcher::Rule(rule) => {
                let interrupted = self.at.replace(rule.at());
                apply_to(self, node, rule, value);
                self.at = interrupted;
            }
        }
    }

    /// A node that holds all that the given ones hold.
    pub fn union(&mut self, parts: impl IntoIterator<Item = Var>) -> Var {
        let union = self.fresh();
        parts.into_iter().for_each(|part| self.flow(part, union));
        union
    }
}

impl<'p> Sending<'p> for Fusion<'p> {
    fn parts(&mut self) -> (&mut Nodes, &mut World<'p>) {
        (&mut self.nodes, &mut self.world)
    }

    fn deliver(&mut self, value: ValueId, to: Var) {
        self.add(value, to);
    }

    fn has_news(&mut self, node: Var) {
        self.worklist.push_back(node);
    }
}

impl<'p> Solver<'p> for Fusion<'p> {
    fn world(&mut self) -> &mut World<'p> {
        &mut self.world
    }

    fn fresh(&mut self) -> Var {
        self.nodes.fresh()
    }

    fn shared(&mut self, work: Shared) -> (Var, bool) {
        self.nodes.shared(work)
    }

    fn keep(&mut self, work: Shared, set: Var) {
        self.nodes.keep(work, set);
    }

    fn add(&mut self, value: ValueId, to: Var) {
        self.world.spend(1);
        if (value == ValueId::OUTSIDE || !self.is_given_up(to))
            && self.nodes.lacks(&self.world, to, value)
            && let Some(value) = self.stand_in(value, to)
            && self.nodes.insert_lacking(&mut self.world, value, to)
        {
            self.worklist.push_back(to);
        }
    }

    fn flow(&mut self, from: Var, to: Var) {
        if let Some(edge) = self.nodes.link(&mut self.world, from, to) {
            self.pass_on(from, edge, self.nodes.passed_on(from));
        }
    }

    fn each(&mut self, of: Var, rule: Rule) {
        self.watch(of, Watcher::Rule(rule));
    }

    fn if_empty(&mut self, of: Var, rule: Rule) {
        self.world.note(|journal| journal.watch(of, rule));
        self.absences.push((of, rule));
    }

    fn read(&mut self, place: Place) -> Var {
        match place {
            Place::Temp(..) | Place::Variable(..) => self.read_local(place),
            Place::Raised(_) => self.caught_here(),
            Place::Item(..) | Place::LooseItems(_) => self.item_just_stored().unwrap_or_else(|| self.heap_node(place)),
            Place::AllItems(object) | Place::Outcome(object) => {
                self.resume(object);
                self.heap_node(place)
            }
            _ => self.heap_node(place),
        }
    }

    fn write(&mut self, place: Place, from: Var, _: Update) {
        let to = match place {
            Place::Variable(frame, variable) => return self.assign(frame, variable, from),
            Place::Return(frame) => return self.give_back(frame, from),
            // The protocol lists an exception under each of its classes. Here a handler tests for its own.
            Place::Raised(class) => self.at.filter(|_| class == ValueId::UNKNOWN).map(|at| self.handler_for(at)),
            Place::Member(frame, variable) => {
                let by_name = self.heap_node(Place::Variable(frame, variable));
                self.flow(from, by_name);
                Some(self.heap_node(place))
            }
            _ => Some(self.heap_target(place)),
        };
        to.into_iter().for_each(|to| self.flow(from, to));
    }

    fn output(&mut self, frame: FrameId, temp: Temp) -> Var {
        let node = self.define_temp(temp);
        self.world.note(|journal| journal.name(node, Place::Temp(frame, temp)));
        node
    }

    fn allocate(&mut self, class: ValueId, at: At) -> ValueId {
        let origin = self.origin_for(at);
        self.assumptions.instantiated.insert(class);
        self.world.instance(class, Some(origin))
    }

    fn frame_for_call(&mut self, function: ScopeId, parent: FrameId, receiver: Option<ValueId>, at: At) -> FrameId {
        if self.world.program.is_model(function) {
            self.world.frame_for_call(function, parent, at)
        } else {
            self.select_context(function, parent, receiver, Some(at))
        }
    }

    fn invoke(&mut self, frame: FrameId, arguments: &[(Variable, Var)], result: Var) {
        let ports = self.ports(frame);
        self.world.note(|journal| journal.keep_cause(result));
        for &(parameter, values) in arguments {
            let parameter = ports.first_parameter + parameter.index();
            self.flow(values, parameter);
            self.returns.note_call(parameter, values, result);
        }
        self.flow(ports.returned, result);
        self.run_here(frame);
    }
}
