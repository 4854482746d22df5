//! Matches advisories with the installed versions, and finds the code that each is about.

mod distributions;
mod reading;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::PathBuf;

use anyhow::{Context, Result};
use callscope_core::wire::{AdvisoryAnswer, Conclusion, TargetSource};
use callscope_core::{Concern, LibraryFolders, Project};
use pep440_rs::Version;

pub use self::distributions::{archives, read_release};
use self::distributions::{installed, modules, normalised, releases_around};
pub use self::reading::{Advisory, read};
use crate::terminal;

pub struct Match {
    advisory: Advisory,
    installed: String,
    source: TargetSource,
    pub concern: Concern,
}

/// Also returns how many advisories match nothing. The project has the same `folders` as its libraries.
pub fn matches(
    advisories: Vec<Advisory>,
    folders: &dyn LibraryFolders,
    project: &Project,
    fixed_in: &[PathBuf],
) -> Result<(Vec<Match>, u32)> {
    let (installed, archives) = (installed(folders), archives(fixed_in)?);
    let (mut found, mut unmatched) = (Vec::<Match>::new(), std::collections::BTreeSet::new());
    for advisory in advisories {
        let name = normalised(&advisory.package);
        let version = installed.get(&name).map(|it| &it.version).or(advisory.audited.as_ref()).cloned();
        if let Some((audited, version)) =
            advisory.audited.as_ref().zip(version.as_ref()).filter(|(a, b)| a.parse::<Version>().ok() != b.parse().ok())
        {
            terminal::warning(&format!("{} was found for {name} {audited}, but {version} is installed", advisory.id));
        }
        let Some(version) = version.filter(|version| advisory.affects(version)) else {
            unmatched.insert(advisory.id);
            continue;
        };
        match found
            .iter_mut()
            .find(|known| normalised(&known.advisory.package) == name && known.advisory.is_alias_of(&advisory))
        {
            Some(known) => known.advisory.merge(advisory),
            None => {
                let concern = Concern { modules: modules(folders, &name, installed.get(&name)), ..Concern::default() };
                found.push(Match { advisory, installed: version, source: TargetSource::None, concern });
            }
        }
    }
    unmatched.retain(|id| !found.iter().any(|it| it.advisory.names().any(|name| name == id)));

    let mut compared: BTreeMap<_, Concern> = BTreeMap::new();
    for Match { advisory, installed, source, concern } in found.iter_mut().filter(|it| !it.concern.modules.is_empty()) {
        // Fixes on older branches are no upgrade.
        advisory.fixed.retain(|fixed| fixed.parse::<Version>().ok() > installed.parse().ok());
        advisory.fixed.sort_by_key(|fixed| fixed.parse::<Version>().ok());
        advisory.fixed.dedup();
        let versions = installed.parse().ok().zip(advisory.fixed.first().and_then(|fixed| fixed.parse().ok()));
        let releases =
            versions.and_then(|(own, fixed)| releases_around(&archives, &normalised(&advisory.package), &own, &fixed));
        if !advisory.functions.is_empty() {
            (concern.functions, *source) = (Some(advisory.functions.clone()), TargetSource::Advisory);
        } else if let Some(pair @ (fixed, before)) = releases {
            if let Entry::Vacant(new) = compared.entry(pair) {
                let changed = project.changed_by(&read_release(fixed)?, before.map(read_release).transpose()?.as_ref());
                new.insert(changed.with_context(|| format!("in {}", fixed.display()))?);
            }
            (*concern, *source) = (compared[&pair].clone(), TargetSource::FixedRelease);
        }
    }
    Ok((found, unmatched.len() as u32))
}

impl Match {
    pub fn answer(self, conclusion: Conclusion) -> AdvisoryAnswer {
        let Advisory { id, aliases, title, package, fixed, .. } = self.advisory;
        AdvisoryAnswer {
            id,
            aliases,
            title,
            package,
            installed: self.installed,
            fixed,
            target_source: self.source,
            conclusion,
        }
    }
}

impl Advisory {
    fn names(&self) -> impl Iterator<Item = &String> {
        self.aliases.iter().chain([&self.id])
    }

    fn is_alias_of(&self, other: &Self) -> bool {
        self.names().any(|name| other.names().any(|own| own == name))
    }

    fn merge(&mut self, other: Self) {
        let new = Vec::from_iter(other.names().filter(|&name| self.names().all(|own| own != name)).cloned());
        self.aliases.extend(new);
        self.fixed.extend(other.fixed);
        self.functions.extend(other.functions);
        self.functions.sort();
        self.functions.dedup();
    }
}
