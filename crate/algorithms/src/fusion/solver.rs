//! The rounds, and how the protocols meet fusion's parts.

use std::ops::Range;

use callscope_ir::{Temp, Variable};
use callscope_semantics::{
    At, Findings, FrameId, Invocation, Origin, Place, Rule, ScopeId, Shared, Solver, Update, Value, ValueId, Var,
    World, apply_to, end_round,
};
use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::Ideas;
use super::body::{Bodies, Walk};
use super::contexts::Selective;
use super::exceptions::Handlers;
use super::heap::{Heap, share};
use super::narrowing::{Graph, Narrowing, Watcher};
use super::returns::Returns;
use super::stages::Assumptions;
use crate::support::context_policy::{Context, Contexts, Insensitive};
use crate::support::graph::News;
use crate::support::standing::{Absences, Unread};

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
    pub graph: Graph<'p>,
    pub ideas: Ideas,
    pub contexts: Contexts,
    pub heap: Heap,
    pub narrowing: Narrowing,
    pub handlers: Handlers,
    pub returns: Returns,
    pub bodies: Bodies,
    pub assumptions: Assumptions,
    /// The nodes that hold one string, or nothing.
    pub names: FxHashMap<Var, ValueId>,
    ports: IndexVec<FrameId, Option<Ports>>,
    unread: Unread,
    absences: Absences,
    /// The instruction that is being read, or whose rule is being applied.
    pub at: Option<At>,
    pub walk: Option<Walk<'p>>,
}

impl<'p> Fusion<'p> {
    pub(super) fn new(world: World<'p>, ideas: Ideas, reports_bindings: bool) -> Self {
        Self {
            bodies: Bodies::new(world.program, reports_bindings),
            assumptions: Assumptions::new(world.program),
            graph: Graph::new(world),
            ideas,
            contexts: Contexts::new(if ideas.context { Box::new(Selective::default()) } else { Box::new(Insensitive) }),
            heap: Heap::default(),
            narrowing: Narrowing::default(),
            handlers: Handlers::default(),
            returns: Returns::default(),
            names: FxHashMap::default(),
            ports: IndexVec::new(),
            unread: Unread::default(),
            absences: Absences::default(),
            at: None,
            walk: None,
        }
    }

    pub fn into_findings(mut self) -> Findings {
        if let Some(versions) = self.bodies.versions {
            self.returns.report(&mut self.graph, &self.narrowing);
            let Graph { world, nodes, .. } = &mut self.graph;
            for (frame, ports) in self.ports.iter_enumerated() {
                ports.iter().for_each(|ports| world.report_return(frame, nodes.values(ports.returned)));
            }
            nodes.report_heap(world);
            for (scope, variable, version) in versions {
                world.report_binding(scope, variable, nodes.values(version));
            }
        }
        self.graph.world.into_findings()
    }

    /// Works until nothing changes, absences and held-back values included.
    pub fn settle(&mut self) {
        while !self.graph.world.is_out_of_steps() {
            if self.returns.has_shortcuts() {
                self.returns.add_shortcut(&mut self.graph, &mut self.narrowing);
            } else if let Some(news) = self.graph.propagate() {
                self.show(news);
            } else if let Some(frame) = self.unread.take(&self.graph.world) {
                self.noting(|journal| journal.enter(At::entry(frame)), |this| this.read_body(frame));
            } else if self.graph.has_work() || self.assumptions.has_seeds() {
                self.next_round();
            } else if !self.resume_reads(true)
                && !self.narrowing.release_undecided(&mut self.graph)
                && !self.narrowing.release_held_values(&mut self.graph)
                && !self.apply_absences()
            {
                break;
            }
        }
    }

    /// All that the limits decide is decided here.
    fn next_round(&mut self) {
        for (value, summary) in self.heap.admit_offers(&mut self.graph) {
            if let Some((own, of_all)) = self.raised_by(value).zip(self.raised_by(summary)) {
                share(&mut self.graph, own, of_all);
            }
        }
        self.contexts.end_round();
        end_round(self);
        // Any later, and they would see a part of this round's offers.
        self.resume_reads(false);
        for work in std::mem::take(&mut self.graph.world.postponed) {
            self.at = Some(work.at());
            work.resume(self);
        }
        self.at = None;
        self.resume_seeds();
    }

    /// Returns whether any rule was waiting.
    fn apply_absences(&mut self) -> bool {
        let due = self.absences.take(&self.graph);
        for &(node, rule) in &due {
            self.at = Some(rule.at());
            apply_to(self, node, rule, ValueId::MISSING);
        }
        self.at = None;
        !due.is_empty()
    }

    #[inline]
    fn show(&mut self, News { node, ranks, positions }: News) {
        for rank in ranks.filter(|_| !positions.is_empty()) {
            match self.graph.watcher(node, rank) {
                None => {}
                Some(Watcher::Rule(rule)) => self.apply_to_all(node, rule, positions.clone()),
                Some(Watcher::Filter(filter)) => {
                    self.narrowing.apply_to_all(&mut self.graph, &mut self.heap, filter, node, positions.clone())
                }
            }
        }
    }

    #[inline(always)]
    fn apply_to_all(&mut self, node: Var, rule: Rule, positions: Range<usize>) {
        let interrupted = self.at.replace(rule.at());
        for position in positions {
            apply_to(self, node, rule, self.graph.nodes.values(node)[position]);
        }
        self.at = interrupted;
    }

    /// The first use of a frame makes it reachable.
    pub fn ports(&mut self, frame: FrameId) -> Ports {
        if self.ports.len() <= frame.index() {
            self.ports.resize(frame.index() + 1, None);
        }
        self.ports[frame].unwrap_or_else(|| {
            self.unread.offer(frame);
            let Graph { world, nodes, .. } = &mut self.graph;
            let (scope, returned, escaping) = (world.scope(frame), nodes.gate(), nodes.gate());
            (0..scope.signature.count()).for_each(|_| _ = nodes.gate());
            if self.ideas.context && !scope.is_generator && !scope.is_async && !world.is_model_frame(frame) {
                self.returns.find_parameters(scope, frame, escaping + 1);
            }
            self.name_ports(frame, returned, escaping + 1);
            *self.ports[frame].insert(Ports { returned, escaping, first_parameter: escaping + 1 })
        })
    }

    /// None if the call is to ask again in the next round.
    pub fn select_context(&mut self, call: Context) -> Option<FrameId> {
        let frame = self.contexts.select(&mut self.graph.world, call)?;
        if self.graph.world.enclosing_frames(frame).nth(1) != Some(call.parent) {
            self.heap.merge_environment(&mut self.graph, call.parent);
        }
        Some(frame)
    }

    pub fn heap_node(&mut self, place: Place) -> Var {
        self.heap.node(&mut self.graph, place)
    }

    /// Where the exceptions of the instruction at work go.
    fn handler(&mut self) -> Option<Var> {
        let at = self.at?;
        Some(self.handlers.around(&self.graph.world, at).unwrap_or_else(|| self.ports(at.frame).escaping))
    }

    /// A body runs during the instruction at work: it sees the globals of that moment, and raises into its handlers.
    fn run_here(&mut self, frame: FrameId) {
        if let Some((at, handler)) = self.at.zip(self.handler()) {
            let escaping = self.ports(frame).escaping;
            self.flow(escaping, handler);
            self.publish_for_call(at, frame);
        }
    }

    /// The frame of a generator or coroutine.
    fn suspended_in(&self, object: ValueId) -> Option<FrameId> {
        let frame = self.graph.world.origin(object).filter(|&at| at == At::entry(at.frame))?.frame;
        let scope = self.graph.world.scope(frame);
        ((scope.is_generator || scope.is_async) && self.graph.world.is_suspended(object)).then_some(frame)
    }

    /// What resuming an object raises, if it is a generator or coroutine, or a group of them.
    fn raised_by(&mut self, object: ValueId) -> Option<Var> {
        let is_group = matches!(self.graph.world.value(object), Value::Instance { origin: Origin::Group(_), .. });
        if is_group && self.graph.world.is_suspended(object) {
            return Some(self.handlers.of_group(&mut self.graph, object));
        }
        self.suspended_in(object).map(|frame| self.ports(frame).escaping)
    }

    /// The body of a generator or coroutine runs where its items or its outcome are asked for.
    fn resume(&mut self, object: ValueId) {
        if let Some(frame) = self.suspended_in(object) {
            self.run_here(frame);
            if let Some(at) = self.at.filter(|_| !self.graph.world.is_model_frame(frame)) {
                self.bodies.overwrites.note_run(self.graph.world.project_site(at), frame, std::iter::empty());
            }
        } else if let Some(raised) = self.raised_by(object) {
            self.handler().into_iter().for_each(|handler| self.flow(raised, handler));
        }
    }
}

impl<'p> Solver<'p> for Fusion<'p> {
    fn world(&mut self) -> &mut World<'p> {
        &mut self.graph.world
    }

    fn fresh(&mut self) -> Var {
        self.graph.nodes.fresh()
    }

    fn shared(&mut self, work: Shared) -> (Var, bool) {
        self.graph.nodes.shared(work)
    }

    fn constant(&mut self, value: ValueId) -> Var {
        let (node, is_new) = self.graph.constant(value);
        if is_new && matches!(self.graph.world.value(value), Value::Str(_)) {
            self.names.insert(node, value);
        }
        node
    }

    fn is_first(&mut self, work: Shared) -> bool {
        self.graph.nodes.is_first(work)
    }

    fn keep(&mut self, work: Shared, set: Var) {
        self.graph.nodes.keep(work, set);
    }

    fn add(&mut self, value: ValueId, to: Var) {
        self.graph.add(value, to);
    }

    fn flow(&mut self, from: Var, to: Var) {
        self.graph.flow(from, to);
    }

    fn each(&mut self, of: Var, rule: Rule) {
        self.graph.world.note(|journal| journal.watch(of, rule));
        let positions = self.graph.watch(of, Watcher::Rule(rule));
        self.apply_to_all(of, rule, positions);
    }

    fn if_empty(&mut self, of: Var, rule: Rule) {
        self.absences.push(&mut self.graph.world, of, rule);
    }

    fn read(&mut self, place: Place) -> Var {
        match place {
            Place::Temp(..) | Place::Variable(..) => self.read_local(place),
            Place::Raised(..) => {
                let caught = self.at.and_then(|at| self.handlers.caught_at(&self.graph.world, at));
                caught.unwrap_or_else(|| self.fresh())
            }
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
            Place::Return(_) => return self.give_back(from),
            // The protocol lists an exception under each of its classes. Here a handler tests for its own.
            Place::Raised(ValueId::UNKNOWN, _) => self.handler(),
            Place::Raised(..) => None,
            Place::Member(frame, variable) => {
                let by_name = self.heap_node(Place::Variable(frame, variable));
                self.flow(from, by_name);
                Some(self.heap_node(place))
            }
            _ => Some(self.heap.target(&mut self.graph, place)),
        };
        to.into_iter().for_each(|to| self.flow(from, to));
    }

    fn output(&mut self, frame: FrameId, temp: Temp) -> Var {
        let node = self.define_temp(temp);
        self.graph.world.note(|journal| journal.name(node, Place::Temp(frame, temp)));
        node
    }

    fn allocate(&mut self, class: ValueId, at: At) -> ValueId {
        let origin = self.contexts.policy.origin(&mut self.graph.world, at);
        self.assumptions.instantiated.insert(class);
        self.graph.world.instance(class, Some(origin))
    }

    fn frame_for_call(
        &mut self,
        call @ Invocation { function, parent, receiver, at, .. }: Invocation,
    ) -> Option<FrameId> {
        if self.graph.world.program.is_model(function) {
            return Some(self.graph.world.frame_for_call(function, parent, at));
        }
        let key = self.contexts.policy.key_parameter(&self.graph.world, function);
        let name = key.and_then(|key| self.names.get(&call.argument(key)?).copied());
        let frame = self.select_context(Context { function, parent, receiver, call: Some(at), name })?;
        if let Some((key, name)) = key.zip(name).filter(|_| self.contexts.is_for_one_name(frame)) {
            let parameter = self.ports(frame).first_parameter + key.index();
            self.names.insert(parameter, name);
        }
        Some(frame)
    }

    #[inline]
    fn may_tell_apart(&self, function: ScopeId, receiver: ValueId) -> bool {
        // Room that has been refused is never granted again.
        let has_context = |receiver| self.contexts.has_any_for(function, receiver);
        !self.graph.world.program.is_model(function)
            && (has_context(receiver) || self.graph.world.class_of(receiver).is_some_and(has_context))
    }

    fn invoke(&mut self, frame: FrameId, arguments: &[(Variable, Var)], result: Var) {
        let ports = self.ports(frame);
        self.graph.world.note(|journal| journal.keep_cause(result));
        for &(parameter, values) in arguments {
            let parameter = ports.first_parameter + parameter.index();
            self.flow(values, parameter);
            self.returns.note_call(parameter, values, result);
        }
        if let Some(at) = self.at.filter(|_| !self.graph.world.is_model_frame(frame)) {
            let given =
                arguments.iter().map(|&(parameter, values)| (ports.first_parameter + parameter.index(), values));
            self.bodies.overwrites.note_run(self.graph.world.project_site(at), frame, given);
        }
        self.flow(ports.returned, result);
        self.run_here(frame);
    }
}
