//! Fusion: inclusion constraints, with flow and context where they pay.
//!
//! **Tracks** objects by where and for whom they are made, each assignment to a variable apart, what `isinstance` has
//! shown, and which handler an exception reaches. Where no flow reaches, it believes annotations, and then names.
//! **Forgets** that a callee may overwrite a field, and contexts past a budget for each function.
//!
//! ```python
//! a, b = Button(save), Button(delete)    # __init__ is analysed for each
//! a.action()                             # save only
//! def press(button: Button):             # nothing calls this...
//!     button.click()                     # ...so the annotation says what it calls, and the edge is marked so
//! ```

mod assumptions;
mod body;
mod contexts;
mod economy;
mod entries;
mod exceptions;
mod families;
mod filters;
mod heap;
mod items;
mod mixtures;
mod record;
mod relays;
mod returns;
mod solver;
mod stores;
mod summaries;
mod versions;
mod writers;

use callscope_semantics::{Basis, Feature, Findings, Policy, Program, World};

use self::solver::Fusion;
use crate::support::{MAX_STEPS, stage, widen_above};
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

const FLOW: Setting = switch("flow", "Follow the order of assignments, and what isinstance has shown");
const CONTEXT: Setting =
    switch("context", "Analyse methods for each object, and small helpers and wrappers for each call");
const ANNOTATIONS: Setting =
    switch("annotations", "Use declared types where no flow reaches, and to thin out mixed flows");
const GUESSES: Setting =
    switch("guesses", "Resolve a method call on an object from outside by its name, if few classes have it");
const WIDEN_ABOVE: Setting = widen_above(96);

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
                ("flow", "a version for each assignment; isinstance narrows"),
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
            profile: options.profile(PUBLISHED),
            is_flow_sensitive: ideas.flow,
            instance_is_class: false,
            has_item_keys: true,
            checks_arity: true,
            widen_above: options.limit(WIDEN_ABOVE),
            max_forwarded: options.limit(WIDEN_ABOVE).div_ceil(6),
            max_steps: options.limit(MAX_STEPS),
            takes_shortcuts: options.takes_shortcuts,
            recording: options.recording,
        };
        let mut fusion = Fusion::new(World::new(program, policy), ideas, options.reports_bindings);

        // Each stage runs to its fixpoint, so a call first found in a later one would not be there without it.
        fusion.follow_flows();
        if ideas.annotations {
            fusion.world.basis = Basis::Annotation;
            stage(&mut fusion.world, "Annotations");
            fusion.believe_annotations();
        }
        if is_on(GUESSES) {
            fusion.world.basis = Basis::Name;
            stage(&mut fusion.world, "Names");
            fusion.guess_by_name();
        }
        fusion.into_findings()
    }
}
