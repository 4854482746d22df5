//! Finding a module: on the importer's search path, then elsewhere in the project, and among the libraries.

use std::cmp::Reverse;

use callscope_ir::{Import, Order};

use super::entries::Entry;
use super::standard::{is_never_sought, is_standard};
use super::{BASE, Body, File, LIBRARIES, Layout, ModuleId, first_name};

/// What the first name of an import means.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub module: ModuleId,
    /// No library can have a better claim.
    pub is_certain: bool,
    /// Nothing but its name speaks for it.
    pub is_guess: bool,
}

/// Why a folder that is not on a file's search path may hold what it imports. The first is the best reason.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    /// It is around the file, by this many folders.
    Around(Reverse<usize>),
    Root(Reverse<usize>),
    Elsewhere {
        nearness: Reverse<usize>,
        is_guess: bool,
    },
}

impl<B: Body> Layout<B> {
    /// What an import statement means. A relative one has its dots.
    pub fn resolve(&self, importer: B, written: &str) -> Option<ModuleId> {
        let file = self.file(importer);
        self.walk(self.start(file, written, !file.placed.is_dependency)?.module, written)
    }

    /// The same for a name that arrives at run time. That is how a library imports the application.
    pub fn resolve_computed(&self, importer: B, name: &str) -> Option<ModuleId> {
        self.walk(self.start(self.file(importer), name, true)?.module, name)
    }

    /// The same for code that sees no module of the application.
    pub fn resolve_in_libraries(&self, name: &str) -> Option<ModuleId> {
        self.walk(self.child(LIBRARIES, first_name(name))?, name)
    }

    /// Whether the application answers an import, so that no library need be asked.
    pub fn is_own(&self, importer: B, written: &str) -> bool {
        let file = self.file(importer);
        self.start(file, written, false).is_some_and(|found| {
            let package = self.ancestors(found.module).take_while(|&inner| !self.nodes[inner].is_root).last();
            let top = if written.starts_with('.') { package.unwrap_or(found.module) } else { found.module };
            found.is_certain && !self.is_in_library(top) && self.open_name(top).is_none()
        })
    }

    /// The modules whose names fit a partly known one, which begins with `start`.
    pub fn modules_like(&self, importer: B, start: &str, fits: impl Fn(&str) -> bool) -> Vec<ModuleId> {
        let prefix = &start[..start.rfind('.').map_or(0, |dot| dot + 1)];
        let package = Some(prefix.trim_end_matches('.')).filter(|name| !name.is_empty()).unwrap_or(prefix);
        let mut found = Vec::new();
        let mut pending = match self.resolve_computed(importer, package).filter(|_| !prefix.is_empty()) {
            Some(package) => self.portions(package, None).map(|portion| (portion, prefix.to_owned())).collect(),
            None => {
                found.extend(self.nodes.indices().skip(2).filter(|&module| fits(&self.nodes[module].name)));
                Vec::from_iter(self.file(importer).search_path.iter().map(|entry| (entry.folder, String::new())))
            }
        };
        while let Some((folder, prefix)) = pending.pop() {
            for &child in &self.nodes[folder].children {
                let name = [&prefix, &*self.nodes[child].segment].concat();
                found.extend(fits(&name).then_some(child));
                pending.push((child, name + "."));
            }
        }
        found.order();
        found.dedup();
        found
    }

    pub fn submodule(&self, package: ModuleId, name: &str) -> Option<ModuleId> {
        self.member(package, None, name)
    }

    /// `spelling` is the name that the package has been imported by, if that is at hand.
    fn member(&self, package: ModuleId, spelling: Option<&str>, name: &str) -> Option<ModuleId> {
        self.child(package, name).or_else(|| {
            self.namesakes.get(name)?;
            let found = self.portions(package, spelling).filter_map(|portion| self.child(portion, name));
            found.min_by_key(|&module| Reverse(self.nearness(package, module)))
        })
    }

    /// Folders of one import name are one package if it is open, unless they clash, as two services do.
    fn portions<'a>(&'a self, package: ModuleId, spelling: Option<&'a str>) -> impl Iterator<Item = ModuleId> {
        let node = &self.nodes[package];
        let name = self.open_name(package).map(|name| spelling.unwrap_or(name));
        let namesakes = name.and_then(|_| self.namesakes.get(&node.segment)).into_iter().flatten().copied();
        let is_portion = move |&other: &ModuleId| {
            let entry = name.unwrap_or_default().rsplit('.').try_fold(other, |inner, segment| {
                self.nodes[inner].parent.filter(|_| self.nodes[inner].segment == segment)
            });
            let clashes = |&child: &ModuleId| {
                let rival = self.child(package, &self.nodes[child].segment);
                rival.is_some_and(|rival| self.open_name(rival).is_none() && self.open_name(child).is_none())
            };
            other != package
                && entry.is_some_and(|entry| !self.is_regular(entry))
                && (self.extends_path(package)
                    || (self.open_name(other).is_some() && !self.nodes[other].children.iter().any(clashes)))
        };
        [package].into_iter().chain(node.portions.iter().copied()).chain(namesakes.filter(is_portion))
    }

    /// What an import's dots mean, or else its first name.
    pub(super) fn start(&self, file: &File, written: &str, looks_further: bool) -> Option<Found> {
        let dots = written.len() - written.trim_start_matches('.').len();
        if dots > 0 {
            let module = self.ancestors(file.folder).take(dots).last()?;
            return Some(Found { module, is_certain: true, is_guess: false });
        }
        let top = first_name(written);
        file.tops.get(top).copied().unwrap_or_else(|| {
            self.search(file, top, &[&Import { module: written.to_owned(), name: None }], looks_further)
        })
    }

    /// The modules that an import passes from its start on, as far as they are there.
    pub(super) fn steps(&self, start: ModuleId, written: &str) -> impl Iterator<Item = Option<ModuleId>> {
        let (is_relative, mut end) = (written.starts_with('.'), first_name(written).len());
        let rest = written[end..].split('.').filter(|segment| !segment.is_empty());
        rest.scan(Some(start), move |package, segment| {
            *package = self.member((*package)?, (!is_relative).then(|| &written[..end]), segment);
            end += 1 + segment.len();
            Some(*package)
        })
    }

    pub(super) fn walk(&self, start: ModuleId, written: &str) -> Option<ModuleId> {
        self.steps(start, written).last().unwrap_or(Some(start))
    }

    /// The same with the start, and with the submodule that `from` takes.
    pub(super) fn way_of(&self, file: &File, import: &Import) -> Vec<ModuleId> {
        let start = self.start(file, &import.module, true);
        start.map_or_else(Vec::new, |start| self.way_from(start.module, import))
    }

    fn way_from(&self, start: ModuleId, import: &Import) -> Vec<ModuleId> {
        let whole = import.name.as_ref().map(|name| [&import.module, &**name].join("."));
        let steps = self.steps(start, whole.as_ref().unwrap_or(&import.module));
        [start].into_iter().chain(steps.flatten()).collect()
    }

    /// Whether a file's imports of one name could mean this. A program is taken to work, so what it asks for is there.
    fn fits(&self, module: ModuleId, wanted: &[&Import]) -> bool {
        let is_whole = || wanted.iter().all(|import| self.walk(module, &import.module).is_some());
        let is_known =
            self.is_regular(module) || self.nodes[module].import_name.as_ref() == Some(&self.nodes[module].segment);
        (is_known && is_whole()) || wanted.iter().any(|import| self.way_from(module, import).len() > 1)
    }

    /// What an entry has under a name, unless a standard module or a library must be meant.
    fn offer(&self, file: &File, entry: Entry, top: &str) -> Option<Found> {
        let module = self.child(entry.folder, top)?;
        let placed = self.placed_at(module).filter(|placed| !placed.is_package);
        // A `logging.py` that imports `logging` stands beside that module, and not in its place.
        let wraps = placed.is_some_and(|placed| placed.importing.imports.iter().any(|i| first_name(&i.module) == top));
        // Python itself knows its library by this file.
        let is_the_standard_library = self.nodes[entry.folder].is_root && self.child(entry.folder, "os").is_some();
        let is_offered = match is_standard(top) {
            true if !self.is_regular(module) => false,
            true => is_the_standard_library || (entry.hides_standard && !wraps && !is_never_sought(top)),
            false if self.nodes[entry.folder].is_root && entry.is_certain => true,
            false => (entry.is_certain || !wraps) && (module != file.module || file.placed.is_package),
        };
        is_offered.then_some(Found { module, is_certain: entry.is_certain, is_guess: false })
    }

    /// `wanted` are the file's imports that begin with `top`.
    pub(super) fn search(&self, file: &File, top: &str, wanted: &[&Import], looks_further: bool) -> Option<Found> {
        let near = Vec::from_iter(file.search_path.iter().filter_map(|&entry| self.offer(file, entry, top)));
        let fitting = || near.iter().copied().filter(|found| self.fits(found.module, wanted));
        let is_regular = |found: &Found| self.is_regular(found.module);
        let in_the_way = near.iter().copied().find(|found| is_regular(found) && found.is_certain);
        let further = || {
            let claims = if looks_further { self.claims(file, top, wanted) } else { Vec::new() };
            let &(claim, found) = claims.first()?;
            let is_tied = found.is_guess && claims.get(1).is_some_and(|&(next, _)| next == claim);
            (!is_tied && (in_the_way.is_none() || matches!(claim, Claim::Around(_)))).then_some(found)
        };
        // As in Python, a regular package anywhere on the path comes before a namespace.
        let own = fitting().find(is_regular).or_else(|| fitting().next()).or_else(further).or(in_the_way);
        let library = self.child(LIBRARIES, top).map(|module| Found { module, is_certain: true, is_guess: false });
        let is_installed = |found: &Found| is_regular(found) && (own.is_none() || self.fits(found.module, wanted));
        let in_root = |found: &Found| self.package_of(found.module).is_none();
        (own.filter(|own| own.is_certain && is_regular(own)))
            .or(library.filter(is_installed))
            .or(own)
            .or(near.iter().copied().find(in_root))
            .or(library)
    }

    /// What the rest of the project has under a name, the best first.
    pub(super) fn claims(&self, file: &File, top: &str, wanted: &[&Import]) -> Vec<(Claim, Found)> {
        let claim = |&module: &ModuleId| {
            let folder = self.nodes[module].parent.filter(|_| !self.is_in_library(module))?;
            let (node, nearness) = (&self.nodes[folder], Reverse(self.nearness(folder, file.folder)));
            let is_around = |other| self.ancestors(file.folder).any(|around| around == other);
            let is_src = node.parent.is_some_and(|parent| self.src_of(parent) == Some(folder));
            let is_open_to_scripts = !self.is_regular(folder) || node.has_script;
            let (claim, entry) = if (is_around(folder) && is_open_to_scripts) || (is_src && is_around(node.parent?)) {
                (Claim::Around(nearness), self.entry(folder, false))
            } else if node.is_root {
                (Claim::Root(nearness), self.entry(folder, !is_src && folder != BASE))
            } else if node.is_added || self.may_be_top_level(module) {
                let entry = Entry { folder, hides_standard: false, is_certain: false };
                (Claim::Elsewhere { nearness, is_guess: !node.is_added }, entry)
            } else {
                return None;
            };
            let found = self.offer(file, entry, top).filter(|_| self.fits(module, wanted))?;
            Some((claim, Found { is_guess: matches!(claim, Claim::Elsewhere { is_guess: true, .. }), ..found }))
        };
        let mut claims = Vec::from_iter(self.namesakes.get(top).into_iter().flatten().filter_map(claim));
        // An import that is expected to fail is no sign of a search path that the text does not show.
        claims.retain(|(_, found)| !found.is_guess || !file.placed.importing.optional.iter().any(|name| name == top));
        claims.order_by_key(|&(claim, _)| claim);
        // The portions of one package are no rivals.
        claims.dedup_by(|(_, later), (_, first)| self.portions(first.module, Some(top)).any(|p| p == later.module));
        claims
    }

    /// A module of a package is often named after the library that it wraps.
    fn may_be_top_level(&self, module: ModuleId) -> bool {
        let node = &self.nodes[module];
        let is_file = self.placed_at(module).is_some_and(|placed| !placed.is_package);
        let is_in_package = is_file && self.ancestors(module).skip(1).any(|folder| self.is_regular(folder));
        node.is_sought_alone || !(is_in_package || node.parent.is_some_and(|folder| self.serves_as_package(folder)))
    }
}
