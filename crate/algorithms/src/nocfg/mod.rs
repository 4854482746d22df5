//! NoCFG: type inference on a program without its control flow.
//!
//! **Tracks** the types that each variable may have, apart for each state in which its function is entered.
//! **Forgets** the order of statements, and which object of a type is which: all lists share one set of items.
//!
//! ```python
//! def same(x): return x
//! same(save)
//! same(delete)()        # delete only: this call has a summary of its own
//! todo, done = [save], [delete]
//! todo[0]()             # save and delete
//! ```

mod loop_edges;
mod recall;
mod record;
mod rounds;
mod transfer;
mod worklist;

use callscope_semantics::{Feature, Findings, Program, World};

use self::transfer::TypeInference;
use crate::support::{MAX_CONTEXTS, MAX_STEPS, entries, widen_above};
use crate::{Algorithm, Description, Language, Options, Setting, SettingKind};

const PUBLISHED: &[Feature] = &[
    Feature::Super,
    Feature::BuiltinMethods,
    Feature::BuiltinResults,
    Feature::LibraryObjects,
    Feature::Reflection,
    Feature::JoinedNames,
    Feature::ComputedKeys,
];
const LOOP_EDGES: Setting = Setting {
    key: "loop-edges",
    help: "Repeat only the loops of a body, not all of it, so that a variable holds only what may be assigned before",
    kind: SettingKind::Switch,
    default: 0,
};
const REFLECTION: Setting = Setting {
    key: "reflection",
    help: "Follow `getattr` and `setattr` by the values of strings; the paper's own evaluation ran without",
    kind: SettingKind::Switch,
    default: 1,
};
const REFLECTIVE: &[Feature] = &[Feature::Reflection, Feature::JoinedNames, Feature::ComputedNames];
const WIDEN_ABOVE: Setting = widen_above(32);

pub struct NoCfg;

impl Algorithm for NoCfg {
    fn describe(&self) -> Description {
        Description {
            id: "nocfg",
            title: "NoCFG",
            summary: "Erases control flow and infers types for each way a function is called. All lists share their items.",
            citation: "Abadi et al., NoCFG: A Lightweight Approach for Sound Call Graph Approximation",
            properties: vec![
                ("objects", "one for each type; one item set for each container type"),
                ("flow", "erased: a body is a cycle of statements"),
                ("calling context", "summaries by entry state"),
                ("solver", "a worklist from the entry points"),
            ],
            default_language: Language::Published,
            is_thorough: true,
            settings: vec![LOOP_EDGES, REFLECTION, MAX_CONTEXTS, WIDEN_ABOVE, MAX_STEPS],
            presentation: record::PRESENTATION,
        }
    }

    fn analyse(&self, program: &Program, options: &Options) -> Findings {
        let mut policy = options.policy(PUBLISHED, WIDEN_ABOVE, &[]);
        if options.get(REFLECTION) == 0 {
            policy.profile = policy.profile.without(REFLECTIVE);
        }
        let has_loop_edges = options.get(LOOP_EDGES) == 1;
        let mut solver = TypeInference::new(World::new(program, policy), has_loop_edges);
        entries::solve(&mut solver);
        solver.into_findings(options.reports_bindings)
    }
}
