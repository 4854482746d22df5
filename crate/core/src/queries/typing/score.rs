//! Inferred types against those of a run, in which every name that held something counts, or against a tool's.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use crate::wire::{
    Agreement, Configuration, NameKind, TracedName, TypeComparison, TypeMismatch, TypeScore, TypeTally, TypedName,
};
use crate::{Error, decode};

/// The types that an algorithm or a tool gives to the names of one program, by scope and name.
#[derive(Default)]
pub struct Inferred(BTreeMap<(String, String), Row>);

#[derive(Clone, Default, Deserialize)]
struct Row {
    scope: String,
    name: String,
    types: BTreeSet<String>,
    #[serde(default)]
    open: bool,
    #[serde(default)]
    definition: bool,
}

impl Inferred {
    pub fn of(names: &[TypedName]) -> Self {
        let row = |TypedName { scope, name, types, open, definition, .. }| Row { scope, name, types, open, definition };
        Self::of_rows(names.iter().cloned().map(row))
    }

    /// What `types --format json` writes, of which a tool needs only `scope`, `name` and `types`.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Document {
            types: Vec<Row>,
        }
        let Document { types } = serde_json::from_str(&decode(bytes).text).map_err(Error::Types)?;
        Ok(Self::of_rows(
            types.into_iter().map(|row| Row { types: row.types.iter().flat_map(|it| names_in(it)).collect(), ..row }),
        ))
    }

    fn of_rows(rows: impl Iterator<Item = Row>) -> Self {
        Self(rows.map(|row| ((row.scope.clone(), row.name.clone()), row)).collect())
    }

    fn typed(&self) -> BTreeMap<&(String, String), &BTreeSet<String>> {
        let rows = self.0.iter().filter(|(_, row)| !row.types.is_empty() && !row.definition);
        rows.map(|(key, row)| (key, &row.types)).collect()
    }
}

/// Our names for a type as a checker writes it. As in PoTo, a container is compared without its arguments.
fn names_in(annotation: &str) -> Vec<String> {
    let alternatives = |text: &str, separator: char| {
        let mut depth = 0;
        let parts = text.split(|letter| {
            depth += i32::from("[(".contains(letter)) - i32::from("])".contains(letter));
            letter == separator && depth == 0
        });
        Vec::from_iter(parts.map(|part| part.trim().to_owned()))
    };
    let (mut names, mut pending) = (Vec::new(), alternatives(annotation, '|'));
    while let Some(text) = pending.pop() {
        let (name, arguments) = text.split_once('[').unwrap_or((&text, ""));
        match name.trim_start_matches("typing.").trim_start_matches("builtins.") {
            union @ ("Union" | "Optional") => {
                let arguments = alternatives(arguments.strip_suffix(']').unwrap_or(arguments), ',');
                pending.extend(arguments.iter().flat_map(|argument| alternatives(argument, '|')));
                names.extend((union == "Optional").then(|| "None".to_owned()));
            }
            "Any" | "" => {}
            "NoneType" => names.push("None".to_owned()),
            alias @ ("List" | "Dict" | "Set" | "FrozenSet" | "Tuple" | "Type" | "Callable" | "Generator") => {
                names.push(alias.to_lowercase());
            }
            name => names.push(name.to_owned()),
        }
    }
    names
}

impl Agreement {
    fn add(&mut self, ours: &BTreeSet<String>, theirs: &BTreeSet<String>) {
        match () {
            _ if ours.is_empty() || theirs.is_empty() => {}
            _ if ours == theirs => self.matches += 1,
            _ if ours.is_disjoint(theirs) => self.mismatches += 1,
            _ => self.partial_matches += 1,
        }
    }
}

impl TypeScore {
    pub fn new(configuration: Configuration) -> Self {
        let none = TypeTally::default();
        let mismatches = Vec::new();
        Self { configuration, all: none, parameters: none, variables: none, returns: none, unfinished: 0, mismatches }
    }

    pub fn add_case(&mut self, case: &str, inferred: &[TypedName], recorded: &[TracedName]) {
        self.add(case, &Inferred::of(inferred), recorded);
    }

    #[doc(hidden)]
    pub fn add(&mut self, case: &str, inferred: &Inferred, recorded: &[TracedName]) {
        for recorded in recorded {
            let Row { types, open, .. } =
                inferred.0.get(&(recorded.scope.clone(), recorded.name.clone())).cloned().unwrap_or_default();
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
                tally.agreement.add(&types, &recorded.types);
            }
            if !is_exact {
                let (case, recorded) = (case.to_owned(), recorded.clone());
                self.mismatches.push(TypeMismatch { case, recorded, inferred: types, open });
            }
        }
    }
}

#[doc(hidden)]
impl TypeComparison {
    pub fn new(configuration: Configuration, tool: &str) -> Self {
        Self {
            configuration,
            against: tool.to_owned(),
            agreement: Agreement::default(),
            only_algorithm: 0,
            only_tool: 0,
        }
    }

    pub fn add(&mut self, algorithm: &Inferred, tool: &Inferred) {
        let (ours, theirs) = (algorithm.typed(), tool.typed());
        for (key, types) in &ours {
            match theirs.get(key) {
                Some(others) => self.agreement.add(types, others),
                None => self.only_algorithm += 1,
            }
        }
        let is_definition = |key| algorithm.0.get(key).is_some_and(|row| row.definition);
        self.only_tool += theirs.keys().filter(|key| !ours.contains_key(*key) && !is_definition(**key)).count();
    }
}
