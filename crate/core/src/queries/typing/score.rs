//! Inferred types against those of a run. Every name that held something in the run counts, and no other.

use rustc_hash::FxHashMap;

use crate::wire::{Configuration, NameKind, TracedName, TypeMismatch, TypeScore, TypeTally, TypedName};

impl TypeScore {
    pub fn new(configuration: Configuration) -> Self {
        let none = TypeTally::default();
        let mismatches = Vec::new();
        Self { configuration, all: none, parameters: none, variables: none, returns: none, unfinished: 0, mismatches }
    }

    pub fn add_case(&mut self, case: &str, inferred: &[TypedName], recorded: &[TracedName]) {
        let inferred: FxHashMap<_, _> = inferred.iter().map(|typed| ((&typed.scope, &typed.name), typed)).collect();
        for recorded in recorded {
            let typed = inferred.get(&(&recorded.scope, &recorded.name));
            let (types, open) = typed.map(|typed| (typed.types.clone(), typed.open)).unwrap_or_default();
            let is_exact = types == recorded.types && !open;
            let of_kind = match recorded.kind {
                NameKind::Parameter => &mut self.parameters,
                NameKind::Variable | NameKind::Field | NameKind::Item => &mut self.variables,
                NameKind::Return => &mut self.returns,
            };
            for tally in [of_kind, &mut self.all] {
                tally.names += 1;
                tally.exact += usize::from(is_exact);
                tally.covered += usize::from(types.is_superset(&recorded.types));
            }
            if !is_exact {
                let (case, recorded) = (case.to_owned(), recorded.clone());
                self.mismatches.push(TypeMismatch { case, recorded, inferred: types, open });
            }
        }
    }
}
