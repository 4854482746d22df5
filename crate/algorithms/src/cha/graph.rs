//! The full construction: the paper's Algorithm 1.

use std::rc::Rc;

use callscope_ir::ScopeKind;
use callscope_semantics::{Basis, Profile, Program, ScopeId};
use index_vec::IndexVec;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::PUBLISHED;
use super::budget::Budget;
use super::calls::{Outgoing, create_cg};
use super::descriptors::Descriptors;
use super::hierarchy::{Candidates, Class, Classes, Hierarchy, direct_bases};
use super::index::{Context, Index};
use super::meanings::{Following, Meaning, Resolver};
use super::outline::Method;
use super::paths::Paths;
use super::readers::Readers;
use super::record::Hop;
use super::search::Searches;
use crate::Options;
use crate::support::MAX_STEPS;

#[derive(Serialize, Deserialize)]
pub struct Graph {
    pub index: Index,
    pub paths: Paths,
    pub hierarchy: Hierarchy,
    #[serde(skip)]
    pub searches: Searches,
    pub descriptors: Descriptors,
    /// The paper's G. None for a method that is not reached.
    pub outgoing: IndexVec<Method, Option<Outgoing>>,
    /// What each class's bases and each method's calls looked up, if the graph is kept for edits.
    pub base_readers: Readers,
    pub call_readers: Readers,
    is_kept: bool,
    /// What was looked up and found, in order, if the run is recorded.
    #[serde(skip)]
    pub trail: Option<Vec<Hop>>,
    pub profile: Profile,
    /// Updates go on counting where the build stopped.
    pub budget: Budget,
}

impl Graph {
    pub fn build(program: &Program, options: &Options, is_kept: bool) -> Self {
        let profile = options.profile(PUBLISHED);
        let mut graph = Self {
            index: Index::default(),
            paths: Paths::default(),
            hierarchy: Hierarchy::default(),
            searches: Searches::default(),
            descriptors: Descriptors::default(),
            outgoing: IndexVec::new(),
            base_readers: Readers::default(),
            call_readers: Readers::default(),
            is_kept,
            trail: options.recording.map(|_| Vec::new()),
            profile,
            budget: Budget::new(options.limit(MAX_STEPS)),
        };
        let context = Context { interner: program.interner(), library: program.library(), profile };
        graph.index.methods.reserve(program.scope_count());
        program.module_bodies().for_each(|body| graph.index.add(context, &mut graph.paths, program.module_of(body)));
        graph.index.lay_out();
        graph.outgoing.resize_with(graph.index.methods.len(), || None);

        let mut classes = Classes::default();
        for class in graph
            .index
            .methods
            .indices()
            .filter(|&class| graph.index.methods[class].kind == ScopeKind::Class)
            .collect::<Vec<_>>()
        {
            let bases = graph.create_ch(context, class);
            graph.hierarchy.set_bases(Class::Own(class), bases);
            classes.insert(Class::Own(class));
        }
        graph.hierarchy.linearise(&classes, &graph.budget);

        let roots = graph.scopes(program).filter(|&(scope, _)| program.is_root(scope)).map(|(_, method)| method);
        graph.reach(context, roots.collect());
        graph
    }

    /// Each scope of the program, with the method that stands for it.
    pub fn scopes(&self, program: &Program) -> impl Iterator<Item = (ScopeId, Method)> {
        program.module_bodies().flat_map(move |body| {
            let methods = self.index.files[&program.module_of(body).source.path].iter_enumerated();
            methods.map(move |(local, &method)| (program.scope_beside(body, local), method))
        })
    }

    pub fn context<'p>(&self, program: &'p Program) -> Context<'p> {
        Context { interner: program.interner(), library: program.library(), profile: self.profile }
    }

    pub fn resolver<'a>(&'a mut self, context: Context<'a>) -> Resolver<'a> {
        Resolver {
            context,
            index: &self.index,
            hierarchy: &self.hierarchy,
            paths: &mut self.paths,
            searches: &mut self.searches,
            descriptors: &mut self.descriptors,
            keys: self.is_kept.then(Vec::new),
            trail: &mut self.trail,
            basis: Basis::Flow,
            budget: &self.budget,
            following: Following::default(),
            is_type: false,
        }
    }

    /// The direct bases of a class. Where a name has several definitions, each is a base.
    pub fn create_ch(&mut self, context: Context, class: Method) -> Vec<Candidates> {
        let mut resolver = self.resolver(context);
        let mut bases = Vec::new();
        for base in &resolver.index.methods[class].outline.header.bases {
            bases.push(Vec::from_iter(resolver.types(class, base).into_iter().filter_map(|base| match base {
                Meaning::Class { class: base, .. } => Some(Class::Own(base)),
                Meaning::Library(path) if resolver.paths.text(path) != "<builtin>.object" => Some(Class::Library(path)),
                _ => None,
            })));
        }
        bases.retain(|candidates| !candidates.is_empty());
        resolver.note(|| Hop::Bases(class, direct_bases(Class::Own(class), &bases)));
        if let Some(keys) = resolver.keys {
            self.base_readers.forget(class);
            self.base_readers.remember(class, keys);
        }
        bases
    }

    /// Analyses these methods, and all that they newly reach. Returns those that were not in the graph before.
    pub fn reach(&mut self, context: Context, mut pending: Vec<Method>) -> Vec<Method> {
        let (mut analysed, mut buffer) = (Vec::new(), Vec::new());
        let mut guessed = FxHashSet::default();
        pending.reverse();
        while let Some(method) = pending.pop().filter(|_| self.is_finished()) {
            if self.outgoing[method].is_some() {
                continue;
            }
            let mut resolver = self.resolver(context);
            let outgoing = create_cg(&mut resolver, method, &mut buffer);
            if let Some(keys) = resolver.keys {
                self.call_readers.remember(method, keys);
            }
            let guesses = outgoing.guesses.iter().filter(|guess| guessed.insert(Rc::as_ptr(&guess.namesakes)));
            pending.extend(
                outgoing
                    .reached()
                    .chain(guesses.flat_map(|guess| guess.namesakes.functions.iter().copied()))
                    .filter(|&reached| self.outgoing[reached].is_none()),
            );
            self.outgoing[method] = Some(outgoing);
            analysed.push(method);
        }
        analysed
    }

    pub fn is_finished(&self) -> bool {
        !self.budget.is_exceeded()
    }
}
