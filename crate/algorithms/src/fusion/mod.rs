//! Fusion: inclusion constraints, with flow and context where they pay.
//!
//! **Tracks** objects by where and for whom they are made, each assignment to a variable apart, what tests have
//! shown, and which handler an exception reaches. Where no flow reaches, it believes annotations, and then names.
//! **Forgets** the order of stores unless an overwrite is certain, and contexts past the room that each function has.
//!
//! ```python
//! a, b = Button(save), Button(delete)    # __init__ is analysed for each
//! a.action()                             # save only
//! def press(button: Button):             # nothing calls this...
//!     button.click()                     # ...so the annotation says what it calls, and the edge is marked so
//! ```
//!
//! In the order in which to read them, the first five being parts with a state of their own:
//!
//! | module | job |
//! |---|---|
//! | [`contexts`] | which calls of a function are analysed apart |
//! | [`heap`] | fields and items, and the summaries that stand for several objects |
//! | [`narrowing`] | tests and declared types, as filters |
//! | [`exceptions`] | which handler an exception reaches |
//! | [`returns`] | a parameter that goes back to its own call |
//! | [`solver`] | the rounds, and how the protocols meet those parts |
//! | [`body`] | reading a function's instructions, with a version for each assignment |
//! | [`stages`] | entry points, and then what is assumed: annotations and names |

mod body;
mod contexts;
mod exceptions;
mod fits;
mod heap;
mod narrowing;
mod record;
mod returns;
mod solver;
mod stages;

use callscope_semantics::{Basis, Feature, Findings, Limit, Policy, Program, Waves, World};

use self::solver::Fusion;
use crate::support::{stage, widen_above};
use crate::{Algorithm, Description, Language, Options, Setting, SettingKind};

/// Fusion has no paper. Its `published` profile is all that any of the others' papers handle.
const PUBLISHED: &[Feature] = &[
    Feature::Iterators,
    Feature::With,
    Feature::CallableInstances,
    Feature::Super,
    Feature::BuiltinMethods,
    Feature::BuiltinResults,
    Feature::LibraryObjects,
    Feature::Reflection,
    Feature::JoinedNames,
    Feature::ComputedKeys,
];

const fn switch(key: &'static str, help: &'static str) -> Setting {
    Setting { key, help, kind: SettingKind::Switch, default: 1 }
}

const FLOW: Setting = switch("flow", "Follow the order of assignments, and what tests such as isinstance have shown");
const CONTEXT: Setting =
    switch("context", "Analyse methods for each object, and small helpers and wrappers for each call");
const ANNOTATIONS: Setting =
    switch("annotations", "Use declared types where no flow reaches, and to thin out mixed flows");
const GUESSES: Setting =
    switch("guesses", "Resolve a method call on an object from outside by its name, if few classes have it");
const WIDEN_ABOVE: Setting = widen_above(192);
/// Its steps are small, and the other limits bound them, so it has room for a million lines of dense code.
const MAX_STEPS: Setting = Setting { default: 500_000_000, ..crate::support::MAX_STEPS };
const SHARES: &[(Limit, usize)] = &[(Limit::Mixture, 12), (Limit::Groups, 24), (Limit::Forwarding, 24)];

#[derive(Clone, Copy)]
struct Ideas {
    flow: bool,
    context: bool,
    annotations: bool,
}

pub struct FusionAlgorithm;

impl Algorithm for FusionAlgorithm {
    fn describe(&self) -> Description {
        Description {
            id: "fusion",
            title: "Fusion",
            summary: "Tells objects, assignments and calls apart where it pays, and falls back on annotations and names.",
            citation: "Callscope's own",
            properties: vec![
                ("objects", "allocation sites, with context where it pays"),
                ("flow", "a version for each assignment; tests narrow"),
                ("calling context", "the receiver for methods; the call for wrappers, factories and small helpers"),
                ("solver", "inclusion constraints, sparse"),
            ],
            default_language: Language::Full,
            is_thorough: true,
            settings: vec![FLOW, CONTEXT, ANNOTATIONS, GUESSES, WIDEN_ABOVE, MAX_STEPS],
            presentation: record::PRESENTATION,
        }
    }

    fn analyse(&self, program: &Program, options: &Options) -> Findings {
        let is_on = |switch| options.get(switch) == 1;
        let ideas = Ideas { flow: is_on(FLOW), context: is_on(CONTEXT), annotations: is_on(ANNOTATIONS) };
        let policy = Policy {
            is_flow_sensitive: ideas.flow,
            has_allocation_sites: true,
            has_item_keys: true,
            checks_arity: true,
            guesses_sparingly: true,
            has_receiver_contexts: ideas.context,
            ..options.policy(PUBLISHED, WIDEN_ABOVE, SHARES)
        };
        let mut fusion = Fusion::new(World::new(program, policy), ideas, options.reports_bindings);

        // Each stage runs to its fixpoint, so a call first found in a later one would not be there without it.
        let mut waves = Waves::new(program);
        fusion.follow_flows(&mut waves);
        if ideas.annotations {
            fusion.graph.world.basis = Basis::Annotation;
            stage(&mut fusion.graph.world, "Annotations");
            fusion.believe_annotations();
        }
        if is_on(GUESSES) {
            fusion.graph.world.basis = Basis::Name;
            stage(&mut fusion.graph.world, "Names");
            fusion.guess_by_name();
            if program.module_bodies().any(|body| program.is_dependency(body)) {
                fusion.follow_libraries(&mut waves);
            }
        }
        Findings { skips_dead_code: true, ..fusion.into_findings() }
    }
}
