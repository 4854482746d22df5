//! Which code behaves otherwise in one version than in another: what differs, and what reads a variable that does.

mod fingerprints;

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

pub use self::fingerprints::Fingerprints;
pub(crate) use self::fingerprints::{Kind, Print};
use super::catalogue::last_name;

/// A piece, and the name of its module.
pub(crate) type Placed<'a> = (&'a str, &'a Print);

pub(crate) fn whole_name((module, Print(_, name, ..)): Placed) -> String {
    if name.is_empty() { module.to_owned() } else { format!("{module}.{name}") }
}

impl Fingerprints {
    pub(crate) fn all(&self) -> impl Iterator<Item = Placed<'_>> {
        self.0.iter().flat_map(|(module, prints)| prints.iter().map(move |print| (&**module, print)))
    }

    /// The pieces that the other version does not have as they are. Lambdas are left to the diff.
    pub(crate) fn not_in<'a>(&'a self, other: &Self) -> Vec<Placed<'a>> {
        let key =
            |(module, Print(kind, name, digest, _)): Placed| (module.to_owned(), *kind, name.clone(), digest.clone());
        let differs = |module: &str| self.0.get(module) != other.0.get(module);
        let modules = BTreeSet::from_iter(self.0.keys().map(String::as_str).filter(|module| differs(module)));
        let known = BTreeSet::from_iter(other.all().filter(|(module, _)| modules.contains(module)).map(key));
        let own = self.all().filter(|(module, print)| modules.contains(module) && print.0 != Kind::Lambda);
        own.filter(|&piece| !known.contains(&key(piece))).collect()
    }

    /// The pieces here that read one of these, or a variable that is made from one. The first are of any version.
    /// With `through_classes`, a class differs if its bases or one of its variables does.
    pub(crate) fn readers_of<'a>(&'a self, changed: &[Placed<'a>], through_classes: bool) -> Vec<Placed<'a>> {
        let is_passed_on =
            |kind| matches!(kind, Kind::Variable | Kind::Import) || (through_classes && kind == Kind::Class);
        let mut pending = Vec::from_iter(changed.iter().filter(|it| is_passed_on(it.1.0)).map(|it| (it.0, &*it.1.1)));

        if pending.is_empty() {
            return Vec::new();
        }
        let mut by_read: FxHashMap<&str, Vec<Placed>> = FxHashMap::default();
        self.all().for_each(|piece| piece.1.reads().for_each(|read| by_read.entry(read).or_default().push(piece)));
        let reading = |name: &str| by_read.get(name).into_iter().flatten().copied();
        let (mut readers, mut seen) = (Vec::new(), BTreeSet::new());
        while let Some((module, variable)) = pending.pop() {
            if !seen.insert((module, variable)) {
                continue;
            }
            let (class, name) = variable.rsplit_once('.').map_or((None, variable), |(class, name)| (Some(class), name));
            let owner = last_name(class.unwrap_or(module));
            // By the owner's name, by an alias of that, or in a module that imports the class to derive from it.
            let imports =
                Vec::from_iter(reading(owner).chain(reading(&format!(".{owner}"))).filter(|it| it.1.0 == Kind::Import));
            let knows_owner = |&(other, print): &Placed| {
                let mut aliases =
                    imports.iter().filter(|import| import.0 == other).map(|import| last_name(&import.1.1));
                print.reads().any(|read| read.trim_start_matches('.') == owner)
                    || aliases.any(|alias| class.is_some() || print.reads().any(|read| read == alias))
                    || (class.is_some() && other == module)
            };
            let stars = Vec::from_iter(imports.iter().filter(|it| it.1.1 == "*" && class.is_none()).map(|it| it.0));
            let is_near = |&(other, print): &Placed| {
                print.0 != Kind::Import
                    && (stars.contains(&other) || other == module)
                    && print.1.starts_with(class.unwrap_or(""))
            };
            let found =
                Vec::from_iter(reading(name).filter(is_near).chain(reading(&format!(".{name}")).filter(knows_owner)));
            pending.extend(found.iter().filter(|it| is_passed_on(it.1.0)).map(|it| (it.0, &*it.1.1)));
            pending.extend(stars.iter().map(|&importer| (importer, name)));
            pending.extend(class.filter(|_| through_classes).map(|class| (module, class)));
            readers.extend(found);
        }
        readers
    }
}
