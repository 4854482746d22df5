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
//!
//! With `k-call`, `k-object` or `k-type` it remembers some of who called: see [`contexts`].

mod contexts;
mod hybrid;
mod record;
mod solver;
mod statements;

use callscope_semantics::{Feature, Findings, Policy, Program, World};

use self::contexts::{KLimited, Sensitivity};
use self::hybrid::Hybrid;
pub use self::record::PRESENTATION;
use self::solver::PointsTo;
use crate::support::context_policy::Contexts;
use crate::support::{MAX_STEPS, entries, widen_above};
use crate::{Algorithm, Description, Language, Options, Setting, SettingKind};

pub const PUBLISHED: &[Feature] =
    &[Feature::CallableInstances, Feature::Super, Feature::ComputedKeys, Feature::LibraryObjects];
const WIDEN_ABOVE: Setting = widen_above(64);

const fn depth(key: &'static str, help: &'static str) -> Setting {
    Setting { key, help, kind: SettingKind::Count, default: 0 }
}

const SENSITIVITIES: [(Sensitivity, Setting); 3] = [
    (Sensitivity::Call, depth("k-call", "Tell a function's calls apart by the last k call sites")),
    (Sensitivity::Object, depth("k-object", "Tell a method's calls apart by the last k allocation sites of receivers")),
    (Sensitivity::Type, depth("k-type", "The same as k-object, but by the classes in whose text those sites are")),
];
const K_HEAP: Setting =
    depth("k-heap", "Tell objects apart by this much of their maker's context (k - 1 if not given)");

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
            settings: [WIDEN_ABOVE, MAX_STEPS]
                .into_iter()
                .chain(SENSITIVITIES.map(|it| it.1))
                .chain([K_HEAP])
                .collect(),
            presentation: PRESENTATION,
        }
    }

    fn evaluates(&self) -> bool {
        true
    }

    fn complete(&self, options: &mut Options) -> Result<Vec<(&'static str, String)>, String> {
        let mut chosen = SENSITIVITIES.into_iter().map(|(_, setting)| setting).filter(|&it| options.get(it) > 0);
        let (first, second) = (chosen.next(), chosen.next());
        if let Some((first, second)) = first.zip(second) {
            return Err(format!("`{}` and `{}` are two ways to choose contexts; give one", first.key, second.key));
        }
        let k = first.map_or(0, |setting| options.get(setting));
        let k_heap = options.default_to(K_HEAP, k.saturating_sub(1));
        if k_heap > k {
            return Err(format!(
                "`k-heap` is a part of a context, so `k-call`, `k-object` or `k-type` must be {k_heap} or more"
            ));
        }
        let name = |setting: Setting| format!("{k}-{}, with a heap context of {k_heap}", &setting.key["k-".len()..]);
        Ok(Vec::from_iter(first.map(|setting| ("calling context", name(setting)))))
    }

    fn analyse(&self, program: &Program, options: &Options) -> Findings {
        let counts_sites = options.get(K_HEAP) > 0;
        let policy = Policy { has_allocation_sites: true, counts_sites, ..options.policy(PUBLISHED, WIDEN_ABOVE, &[]) };
        let chosen = SENSITIVITIES.into_iter().find(|&(_, setting)| options.get(setting) > 0);
        let count = |setting| options.get(setting).try_into().unwrap_or(usize::MAX);
        let contexts = chosen.map(|(kind, k)| Contexts::new(Box::new(KLimited::new(kind, count(k), count(K_HEAP)))));
        let mut solver =
            PointsTo::new(World::new(program, policy), contexts, options.answers.as_ref().map(Hybrid::new));
        entries::solve(&mut solver);
        solver.into_findings(options.reports_bindings)
    }
}
