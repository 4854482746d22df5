//! Andersen's points-to analysis, after PoTo.
//!
//! **Tracks** objects by where they are made, each with its own fields, and methods bound to them.
//! **Forgets** the order of statements, who called a function, and where in a container an item is.
//!
//! ```python
//! a = Button(save)      # two allocation sites, so two objects
//! b = Button(delete)    # but one __init__: its `self` is both, and its `action` is both
//! c, d = Box(), Box()
//! c.run, d.run = save, delete
//! c.run()               # save only; a.action() would be both
//! ```

mod hybrid;
mod record;
mod solver;
mod statements;

use callscope_semantics::{Feature, Findings, Policy, Program, World};

use self::hybrid::Hybrid;
use self::solver::PointsTo;
use crate::support::{MAX_STEPS, entries, widen_above};
use crate::{Algorithm, Description, Language, Options, Setting};

const PUBLISHED: &[Feature] =
    &[Feature::CallableInstances, Feature::Super, Feature::ComputedKeys, Feature::LibraryObjects];
const WIDEN_ABOVE: Setting = widen_above(64);

pub struct Andersen;

impl Algorithm for Andersen {
    fn describe(&self) -> Description {
        Description {
            id: "andersen",
            title: "Andersen",
            summary: "Tells objects apart by where they are made, but ignores statement order and who called.",
            citation: "Rak-amnouykit et al., PoTo: A Hybrid Andersen's Points-to Analysis for Python",
            properties: vec![
                ("objects", "allocation sites and bound methods; one item field for each container"),
                ("flow", "none"),
                ("calling context", "none"),
                ("solver", "inclusion constraints, with difference propagation"),
            ],
            default_language: Language::Published,
            is_thorough: false,
            settings: vec![WIDEN_ABOVE, MAX_STEPS],
            presentation: record::PRESENTATION,
        }
    }

    fn evaluates(&self) -> bool {
        true
    }

    fn analyse(&self, program: &Program, options: &Options) -> Findings {
        let policy = Policy { has_allocation_sites: true, ..options.policy(PUBLISHED, WIDEN_ABOVE, &[]) };
        let mut solver = PointsTo::new(World::new(program, policy), options.answers.as_ref().map(Hybrid::new));
        entries::solve(&mut solver);
        solver.into_findings(options.reports_bindings)
    }
}
