//! Which unused definitions mention which others, going by last names alone.

use std::collections::{BTreeMap, BTreeSet};

use callscope_ir::ScopeKind;
use callscope_ir::mentions::{HOLE, Mention, fits};

use crate::input::other_files::is_in_name;
use crate::queries::closure::{Shelf, UnitId};

pub(super) fn among(shelf: &Shelf, idle: &BTreeMap<usize, UnitId>) -> BTreeMap<usize, Vec<usize>> {
    let mut by_name: BTreeMap<&str, Vec<(usize, UnitId)>> = BTreeMap::new();
    idle.iter().for_each(|(&at, &unit)| by_name.entry(&shelf.unit(unit).name).or_default().push((at, unit)));
    let by_unit = BTreeMap::from_iter(idle.iter().map(|(&at, unit)| ((unit.module, unit.index), at)));
    let class_of = |id: UnitId| shelf.unit(id).parent.filter(|&it| shelf.unit(id.beside(it)).kind == ScopeKind::Class);

    let mentioned_by = |id: UnitId| {
        let (unit, mut found) = (shelf.unit(id), BTreeSet::new());
        let mut names = Vec::from_iter(unit.bases.iter().flatten().flat_map(|base| base.iter().map(|name| &**name)));
        for (mention, _) in &unit.mentions {
            match mention {
                Mention::Path { path, .. } => names.extend(path.iter().map(|name| &**name)),
                Mention::Attribute { name, .. } | Mention::Import(_, Some(name)) => names.push(name),
                Mention::Text(text) => names.extend(text.split(|letter| !is_in_name(letter))),
                Mention::Members { pattern, .. } if pattern.contains(|letter| letter != HOLE) => {
                    names.extend(by_name.keys().filter(|name| fits(pattern, name)))
                }
                Mention::Definition(inner) => found.extend(by_unit.get(&(id.module, *inner))),
                _ => {}
            }
        }
        for namesakes in names.into_iter().filter(|name| !name.ends_with("__")).filter_map(|name| by_name.get(name)) {
            // A function of its own module hides those of others.
            let is_hidden = namesakes.iter().any(|&(_, other)| other.module == id.module && class_of(other).is_none());
            let is_meant = |other: UnitId| !is_hidden || other.module == id.module || class_of(other).is_some();
            found.extend(namesakes.iter().filter(|(_, other)| is_meant(*other)).map(|&(at, _)| at));
        }
        found.extend(class_of(id).and_then(|class| by_unit.get(&(id.module, class))));
        Vec::from_iter(found)
    };
    idle.iter().map(|(&at, &unit)| (at, mentioned_by(unit))).collect()
}
