//! The last stage, for the source of libraries.
//!
//! Each function of the application is analysed, whether or not a call of it is found. A library's is not, so one call
//! that is left open would hide all that lies behind it. There, an open method call goes to the methods of that name in
//! the classes of which instances are made, as in rapid type analysis, until no more is found.

use std::rc::Rc;

use callscope_ir::Symbol;
use callscope_semantics::{ScopeId, ValueId, Waves};
use rustc_hash::{FxHashMap, FxHashSet};

use super::families::Families;
use super::names::{MAX_GUESSED_CLASSES, Site};
use crate::fusion::solver::Fusion;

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
    fn guess_in_libraries(&mut self, guessed: &mut FxHashSet<(Site, ValueId)>) -> bool {
        let (program, mut by_name, mut work) = (self.graph.world.program, FxHashMap::default(), Vec::new());
        for read in self.open_reads(&self.assumptions.library_reads) {
            let site = self.site_of(&read);
            let key = (program.component(site.0), read.name);
            let classes: &Vec<_> = by_name.entry(key).or_insert_with(|| self.instantiated_with(site.0, read.name));
            let new = Vec::from_iter(classes.iter().copied().filter(|&class| !guessed.contains(&(site, class))));
            work.extend((!new.is_empty()).then(|| (read, Rc::from(new))));
        }
        // A site has a read for each of its contexts.
        guessed.extend(
            work.iter().flat_map(|(read, new): &(_, Rc<[_]>)| new.iter().map(|&class| (self.site_of(read), class))),
        );
        let has_work = !work.is_empty();
        self.guess(work);
        has_work
    }

    /// For each of the few methods of a name: its class, or if no instance of that is made, the heirs that have one.
    fn instantiated_with(&self, near: ScopeId, name: Symbol) -> Vec<ValueId> {
        let world = &self.graph.world;
        let instantiated = |owner: ScopeId| {
            let inherits = |class| self.definers(class, name).iter().any(|&body| world.scope_id(body) == owner);
            let mut family = self.assumptions.families.of(owner);
            family.retain(|&class| self.assumptions.instantiated.contains(&class) && inherits(class));
            let own = family.iter().find(|class| world.defined_by(owner).contains(class));
            own.map(|&own| vec![own]).unwrap_or(family)
        };
        let owners = world.program.methods_named(near, name).iter().filter_map(|&method| world.program.parent(method));
        let families = Vec::from_iter(owners.map(instantiated).filter(|family| !family.is_empty()));
        if families.len() <= MAX_GUESSED_CLASSES { families.concat() } else { Vec::new() }
    }
}
