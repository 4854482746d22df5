//! Steensgaard's points-to analysis, by unification.
//!
//! **Tracks** classes of objects. A name points to one class, and the objects of a class share their fields.
//! **Forgets** all that Andersen's analysis does, and the direction of an assignment too.
//!
//! ```python
//! pet = Dog()
//! other = Cat()
//! last = pet
//! last = other          # one name for both, so the Dog and the Cat are now one class
//! pet.speak()           # Dog.speak and Cat.speak, although `pet` is never given the Cat
//! ```

mod classes;
mod solver;

use callscope_semantics::provenance::Move;
use callscope_semantics::{Findings, Policy, Program, World};

use self::solver::Unifier;
use crate::support::{MAX_STEPS, entries, widen_above};
use crate::{Algorithm, Description, Language, Options, Presentation, Setting, andersen};

const WIDEN_ABOVE: Setting = widen_above(64);

pub struct Steensgaard;

impl Algorithm for Steensgaard {
    fn describe(&self) -> Description {
        Description {
            id: "steensgaard",
            title: "Steensgaard",
            summary: "Unifies all the objects that meet in one name, so values flow against an assignment too.",
            citation: "Steensgaard, Points-to Analysis in Almost Linear Time",
            properties: vec![
                ("objects", "allocation sites, in classes that share their fields"),
                ("flow", "none"),
                ("calling context", "none"),
                ("solver", "unification, with union-find"),
            ],
            default_language: Language::Published,
            is_thorough: false,
            settings: vec![WIDEN_ABOVE, MAX_STEPS],
            presentation: Presentation {
                rule: |step| if step == Move::Unify { "join" } else { (andersen::PRESENTATION.rule)(step) },
                ..andersen::PRESENTATION
            },
        }
    }

    /// The paper is about C. It gets Andersen's part of Python, so that only the idea differs.
    fn analyse(&self, program: &Program, options: &Options) -> Findings {
        let policy = Policy { has_allocation_sites: true, ..options.policy(andersen::PUBLISHED, WIDEN_ABOVE, &[]) };
        let mut solver = Unifier::new(World::new(program, policy));
        entries::solve(&mut solver);
        solver.into_findings(options.reports_bindings)
    }
}
