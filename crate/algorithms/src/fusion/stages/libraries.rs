//! The last stage, for the source of libraries.
//!
//! Each function of the application is analysed, whether or not a call of it is found. A library's is not, so one call
//! that is left open would hide all that lies behind it. There, an open method call goes to the methods of that name in
//! the classes of which instances are made, as in rapid type analysis, until no more is found.

use callscope_semantics::provenance::Journal;
use callscope_semantics::{ScopeId, Solver, ValueId, Waves, Weight, read_attribute};
use rustc_hash::{FxHashMap, FxHashSet};

use super::families::Families;
use super::names::MethodRead;
use crate::fusion::record;
use crate::fusion::solver::Fusion;

fn knob(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
} // EXPERIMENT

impl Fusion<'_> {
    pub(in crate::fusion) fn follow_libraries(&mut self, waves: &mut Waves) {
        let mut guessed = FxHashSet::default();
        while !self.graph.world.is_out_of_steps() {
            let has_seeded = self.seed_waves(waves);
            if self.ideas.annotations {
                self.believe_annotations();
            }
            self.assumptions.families = Families::new(&self.graph.world);
            if !self.guess_in_libraries(&mut guessed) && !has_seeded {
                break;
            }
            self.settle();
            self.close_batch();
        }
    }

    /// Returns whether there was anything new to guess.
    fn guess_in_libraries(&mut self, guessed: &mut FxHashSet<((ScopeId, u32), ValueId)>) -> bool {
        let (k, mode, fam) = (knob("K", 3), knob("MODE", 0), knob("FAM", 0));
        let reads = std::mem::take(&mut self.assumptions.library_reads);
        let site = |read: &MethodRead| (self.graph.world.scope_id(read.at.frame), read.at.instruction);
        let objects = |read: &MethodRead| self.graph.nodes.values(read.objects).iter().copied();
        let is_object =
            |value| matches!(self.graph.world.weight(value), Weight::Object | Weight::Callable | Weight::Library);
        let answered = FxHashSet::from_iter(reads.iter().filter(|read| objects(read).any(is_object)).map(site));
        let is_open = |read: &&MethodRead| {
            let lost = objects(read).any(|v| v.may_be_anything() || v == ValueId::MANY);
            let unanswered = !answered.contains(&site(read));
            match mode {
                0 => lost && unanswered,
                1 => lost,
                2 => unanswered,
                _ => lost || unanswered,
            }
        };
        let open = Vec::from_iter(reads.iter().filter(is_open).map(|read| (*read, site(read))));
        self.assumptions.library_reads = reads;
        let program = self.graph.world.program;
        let mut by_name = FxHashMap::default();
        let (mut work, mut fresh) = (Vec::new(), Vec::new());
        for (read, site) in open {
            let classes: &Vec<ValueId> = by_name.entry((program.component(site.0), read.name)).or_insert_with(|| {
                let owners =
                    program.methods_named(site.0, read.name).iter().filter_map(|&method| program.parent(method));
                let made = |owner| {
                    let mut family = self.assumptions.families.of(owner);
                    family.retain(|&class| {
                        self.assumptions.instantiated.contains(&class)
                            && self.definers(class, read.name).iter().any(|&b| self.graph.world.scope_id(b) == owner)
                    });
                    let own = family.iter().copied().find(|&c| self.graph.world.defined_by(owner).contains(&c));
                    if fam == 0 {
                        if let Some(own) = own {
                            return vec![own];
                        }
                    }
                    family
                };
                let all = Vec::from_iter(owners.map(made).filter(|family| !family.is_empty()));
                if all.len() <= k { all.concat() } else { Vec::new() }
            });
            let new = Vec::from_iter(classes.iter().copied().filter(|&class| !guessed.contains(&(site, class))));
            if !new.is_empty() {
                fresh.extend(new.iter().map(|&class| (site, class)));
                work.push((read, new));
            }
        }
        guessed.extend(fresh);
        let has_work = !work.is_empty();
        if knob("X", 0) > 0 {
            eprintln!("X guess {} steps {}", work.len(), self.graph.world.steps());
        }
        for (MethodRead { at, name, result, .. }, classes) in work {
            let objects = self.fresh();
            self.graph.world.note(record::by_name(at));
            classes.into_iter().for_each(|class| self.add_outside_instance(class, objects));
            self.graph.world.note(Journal::leave);
            self.noting(|journal| journal.enter(at), |this| read_attribute(this, at, objects, name, result));
        }
        has_work
    }
}
