//! What a recorded run shows: CHA's trail, in the order in which its edges become live.

use callscope_semantics::Basis;
use callscope_semantics::provenance::Move;
use rustc_hash::FxHashMap;

use super::live::{Live, Need, Progress};
use crate::cha::calls::{Edge, Target};
use crate::cha::outline::Method;
use crate::cha::record::{Hop, PRESENTATION as CHA};
use crate::{Content, Panel, Presentation, Shape};

pub const PRESENTATION: Presentation = Presentation {
    panels: &[
        CHA.panels[0],
        CHA.panels[1],
        Panel {
            title: "Instantiated classes",
            hint: "Each with the code that first makes one. A method call reaches only these classes.",
            shape: Shape::Table,
            content: Content::Rows,
        },
    ],
    rule: |step| match step {
        Move::Class => "hierarchy",
        Move::Search => "visible methods",
        Move::Name | Move::New => "live class",
        Move::Annotation => "declared type",
        Move::Function | Move::Import => "declaration",
        _ => "live call",
    },
};

/// One of CHA's edges, with the lookups that led to it.
struct Candidate<'a> {
    lookups: &'a [Hop],
    edge: Edge,
    need: Option<Need>,
}

pub fn trail(of_cha: Vec<Hop>, live: &Live) -> Vec<Hop> {
    let mut trail = Vec::from_iter(of_cha.iter().filter(|hop| matches!(hop, Hop::Bases(..))).cloned());
    let mut candidates: FxHashMap<Method, Vec<Candidate>> = FxHashMap::default();
    for hops in of_cha.chunk_by(|_, next| !matches!(next, Hop::Site(..))) {
        let Hop::Site(caller, instruction) = hops[0] else { continue };
        for (position, hop) in hops.iter().enumerate() {
            let edges = match *hop {
                Hop::Edge(edge) => vec![edge],
                Hop::Guess(ref namesakes, kind) => {
                    let targets = namesakes.functions.iter().map(|&callee| Target::Own(callee));
                    targets
                        .map(|target| Edge { instruction, target, kind, basis: Basis::Name, declared: None })
                        .collect()
                }
                _ => continue,
            };
            let own =
                edges.into_iter().map(|edge| Candidate { lookups: &hops[..position], edge, need: live.need_of(&edge) });
            candidates.entry(caller).or_default().extend(own);
        }
    }
    // By the class that an edge waits for. Under None are those that are due.
    let mut waiting: FxHashMap<Option<Method>, Vec<Candidate>> = FxHashMap::default();
    let mut instantiated = 0;
    for &progress in &live.progress {
        let due = match progress {
            Progress::Reached(caller) => {
                for candidate in candidates.remove(&caller).unwrap_or_default() {
                    let Some(class) = candidate.need.map_or(Some(None), |need| live.met.get(&need).map(Some)) else {
                        continue;
                    };
                    let is_later = |class: &Method| live.instantiated.get_index_of(class) >= Some(instantiated);
                    waiting.entry(class.copied().filter(is_later)).or_default().push(candidate);
                }
                None
            }
            Progress::Instantiated(class) => {
                let (maker, instruction) = live.instantiated[&class];
                trail.extend([Hop::Site(maker, instruction), Hop::Instantiated(class)]);
                instantiated += 1;
                Some(class)
            }
        };
        for Candidate { lookups, edge, need } in waiting.remove(&due).unwrap_or_default() {
            trail.extend(lookups.iter().filter(|hop| !matches!(hop, Hop::Edge(_) | Hop::Guess(..))).cloned());
            let class = need.map(|need| live.met[&need]);
            trail.extend(class.map(|class| Hop::Receiver { class, made: live.instantiated[&class] }));
            trail.push(Hop::Edge(edge));
        }
    }
    trail
}
