//! JARVIS: a type graph for each function, carried along its control flow and through its calls.
//!
//! **Tracks** the types of variables and fields at each statement, apart for each state in which a function is called.
//! **Forgets** which instance of a class is which, and so takes an assignment to one for an assignment to all.
//!
//! ```python
//! action = save
//! action = delete
//! action()                # delete only: a strong update
//! a, b = Button(save), Button(delete)
//! a.action()              # delete, wrongly: `Button.action` was last assigned that
//! ```

mod agenda;
mod inter;
mod intra;
mod recall;
mod record;
mod replay;
mod transfer;
mod type_graph;

use callscope_semantics::{Feature, Findings, Place, Policy, Program, World};
use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use self::agenda::Agenda;
use self::inter::{Handover, Summary};
use self::intra::Activation;
use self::recall::Effect;
use self::replay::Records;
use self::transfer::Evaluation;
use crate::support::contexts::{ContextId, Contexts};
use crate::support::memo::Memo;
use crate::support::scratch::Scratch;
use crate::support::store::{Cell, Store};
use crate::support::{MAX_CONTEXTS, MAX_STEPS, entries, widen_above};
use crate::{Algorithm, Description, Language, Options, Setting};

const PUBLISHED: &[Feature] =
    &[Feature::Iterators, Feature::With, Feature::Super, Feature::BuiltinMethods, Feature::LibraryObjects];
const WIDEN_ABOVE: Setting = widen_above(64);

pub struct Jarvis;

struct Analysis<'p> {
    world: World<'p>,
    scratch: Scratch,
    /// Every type that each global, cell and field is ever given. It answers where a type graph has no exact relation.
    program_wide: Store,
    contexts: Contexts,
    summaries: IndexVec<ContextId, Summary>,
    /// The function whose turn it is.
    active: Option<Box<Activation>>,
    agenda: Agenda,
    /// What calls and returns pass on at the end of this round.
    handovers: Vec<Handover>,
    waiting_for_absence: Vec<ContextId>,
    evaluation: Evaluation,
    records: Records,
    memo: Memo<Effect>,
    reports_bindings: bool,
    /// In a recorded run, what each cell of a relation stands for.
    places: FxHashMap<Cell, Place>,
}

impl Algorithm for Jarvis {
    fn describe(&self) -> Description {
        Description {
            id: "jarvis",
            title: "JARVIS",
            summary: "Follows statement order and each call separately, but keeps one object for each class.",
            citation: "Huang et al., Scalable and Precise Application-Centered Call Graph Construction for Python",
            properties: vec![
                ("objects", "types, with fields carried through calls"),
                ("flow", "a type graph at each statement, with strong updates"),
                ("calling context", "a summary is reused when the input graph is equal"),
                ("solver", "on the fly from the entry points"),
            ],
            default_language: Language::Published,
            is_thorough: false,
            settings: vec![MAX_CONTEXTS, WIDEN_ABOVE, MAX_STEPS],
            presentation: record::PRESENTATION,
        }
    }

    fn analyse(&self, program: &Program, options: &Options) -> Findings {
        let policy =
            Policy { is_flow_sensitive: true, has_item_keys: true, ..options.policy(PUBLISHED, WIDEN_ABOVE, &[]) };
        let mut analysis = Analysis {
            world: World::new(program, policy),
            scratch: Scratch::new(),
            program_wide: Store::default(),
            contexts: Contexts::default(),
            summaries: IndexVec::new(),
            active: None,
            agenda: Agenda::default(),
            handovers: Vec::new(),
            waiting_for_absence: Vec::new(),
            evaluation: Evaluation::default(),
            records: Records::default(),
            memo: Memo::default(),
            reports_bindings: options.reports_bindings,
            places: FxHashMap::default(),
        };
        entries::solve(&mut analysis);
        for summary in analysis.summaries.iter().filter(|_| options.reports_bindings) {
            let returned =
                analysis.program_wide.read(&mut analysis.scratch.table, &mut analysis.world, summary.returned, None);
            analysis.world.report_return(summary.frame, analysis.scratch.table.values(returned));
        }
        analysis.program_wide.report_heap(&mut analysis.scratch.table, &mut analysis.world);
        let note = analysis.contexts.note(&analysis.world);
        let mut findings = analysis.world.into_findings();
        findings.notes.extend(note);
        findings
    }
}
