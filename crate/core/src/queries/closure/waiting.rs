//! Names that have been mentioned, and the classes and modules that wait for one.

use std::collections::{BTreeMap, VecDeque};

use callscope_ir::mentions::{HOLE, Text, fits};
use rustc_hash::FxHashMap;

use super::{Cause, UnitId, keep};

/// The members whose turn has come.
pub(super) type Due = VecDeque<(UnitId, Text, Cause)>;

/// Who hears a name. What a library mentions in passing is not meant for every other library.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Audience {
    Everybody,
    Application,
    /// The standard library, and the classes that derive from one of its own.
    Standard,
    /// A top-level package, the modules that import it, and the classes that derive from one of its own.
    Package(Text),
}

#[derive(Default)]
pub(super) struct Waiting {
    mentioned: FxHashMap<Text, Vec<Cause>>,
    patterns: BTreeMap<Text, Cause>,
    owners: BTreeMap<Text, Vec<UnitId>>,
}

impl Waiting {
    /// The name may have holes.
    pub fn mention(&mut self, name: &str, cause: &Cause, due: &mut Due) {
        if name.contains(HOLE) {
            return self.mention_pattern(name, cause, due);
        }
        if let Some(causes) = self.mentioned.get_mut(name) {
            return keep(causes, cause);
        }
        self.mentioned.insert(name.into(), vec![cause.clone()]);
        if let Some((name, owners)) = self.owners.remove_entry(name) {
            due.extend(owners.into_iter().map(|owner| (owner, name.clone(), cause.clone())));
        }
    }

    fn mention_pattern(&mut self, pattern: &str, cause: &Cause, due: &mut Due) {
        if !self.patterns.contains_key(pattern) {
            self.patterns.insert(pattern.into(), cause.clone());
            let start = pattern.split(HOLE).next().unwrap_or_default();
            let names = self.owners.range(Text::from(start)..).map(|(name, _)| name);
            let fitting = names.take_while(|name| name.starts_with(start)).filter(|name| fits(pattern, name));
            Vec::from_iter(fitting.cloned()).iter().for_each(|name| self.mention(name, cause, due));
        }
    }

    pub fn wait(&mut self, owner: UnitId, name: &Text, due: &mut Due) {
        let by_pattern = || self.patterns.iter().find(|(pattern, _)| fits(pattern, name)).map(|(_, cause)| cause);
        match self.mentioned.get(name).map(|causes| &causes[0]).or_else(by_pattern) {
            Some(cause) => due.push_back((owner, name.clone(), cause.clone())),
            None => self.owners.entry(name.clone()).or_default().push(owner),
        }
    }

    pub fn causes_of(&self, name: &str) -> impl Iterator<Item = &Cause> + use<'_> {
        self.mentioned.get(name).into_iter().flatten()
    }
}

#[derive(Default)]
pub(super) struct ByAudience(FxHashMap<Audience, Waiting>);

impl ByAudience {
    /// The application hears all.
    pub fn mention(&mut self, to: &Audience, name: &str, cause: &Cause, due: &mut Due) {
        self.of(to).mention(name, cause, due);
        if *to != Audience::Everybody {
            self.of(&Audience::Application).mention(name, cause, due);
        }
    }

    pub fn of(&mut self, audience: &Audience) -> &mut Waiting {
        self.0.entry(audience.clone()).or_default()
    }

    pub fn causes_of(&self, name: &str) -> impl Iterator<Item = &Cause> {
        let audiences = [Audience::Everybody, Audience::Standard].map(|audience| self.0.get(&audience));
        audiences.into_iter().flatten().flat_map(move |waiting| waiting.causes_of(name))
    }
}
