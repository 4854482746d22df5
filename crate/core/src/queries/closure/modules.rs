//! Which modules may be loaded: by an import, by a name in a string, or by a search of a package.

use callscope_ir::mentions::{HOLE, Mention, Subject, Text, Unit, fits};
use callscope_semantics::layout::is_standard;
use rustc_hash::{FxHashMap, FxHashSet};

use super::members::{Members, Within};
use super::paths::Meaning;
use super::shelf::top;
use super::{Cause, Closure, Fact, How, Kind, ModuleId, UnitId};

/// Where a library keeps its own copies of others, which it may put on the search path.
const VENDOR_FOLDERS: &[&str] = &["_vendor", "vendor", "_vendored", "vendored"];

#[derive(Default)]
pub(super) struct Modules {
    imported: FxHashMap<(ModuleId, String), Vec<ModuleId>>,
    /// The packages whose name running code has as a string, and may add to.
    spelled: Vec<ModuleId>,
    /// What may be added, such as `.base`, as parts with holes.
    endings: Vec<(Vec<String>, Cause)>,
    /// The modules that search a package that they are given.
    scanners: Vec<(ModuleId, Cause)>,
    /// The packages that are values.
    in_use: Vec<ModuleId>,
    scanned: FxHashSet<ModuleId>,
    /// The imports that found no source.
    pub absent: Vec<Absent>,
}

pub struct Absent {
    pub name: String,
    /// It would be a part of the application.
    pub is_own: bool,
    pub cause: Cause,
}

fn texts_in(unit: &Unit) -> impl Iterator<Item = &Text> {
    unit.mentions.iter().filter_map(|(mention, _)| if let Mention::Text(text) = mention { Some(text) } else { None })
}

impl Closure<'_> {
    pub fn absent(&self) -> &[Absent] {
        &self.modules.absent
    }

    pub(super) fn load(&mut self, module: ModuleId, cause: &Cause) {
        self.shelf.mentions(module);
        self.add(Fact::Runs(UnitId::body(module)), cause);
    }

    /// A module that running code has got at, and that must have been loaded somehow.
    pub(super) fn need(&mut self, module: ModuleId, cause: &Cause) {
        if !self.is_loaded(module) {
            self.load(module, cause);
        }
    }

    pub(super) fn enter_module(&mut self, body: UnitId, here: &Cause) {
        self.offer_to_words(body);
        for name in ["__getattr__", "__dir__"].map(Text::from) {
            if self.shelf.unit(body).bindings.contains_key(&name) {
                self.take_member(body, &name, here);
            }
        }
        if let Some(package) = self.shelf.package_of(body.module) {
            self.load(package, &here.but(How::Imported));
            if self.facts.contains_key(&Fact::InUse(UnitId::body(package))) {
                self.offer_submodule(package, &self.last_name(body.module));
            }
        }
        self.read_files_of(body.module, here);
    }

    pub(super) fn use_module(&mut self, module: ModuleId, here: &Cause) {
        for star in &self.shelf.mentions(module).units[0].stars {
            for source in self.imported(module, star) {
                self.shelf.mentions(source);
                self.add(Fact::InUse(UnitId::body(source)), here);
            }
        }
        for name in self.shelf.children(Some(module)) {
            if self.shelf.child(module, &name).is_some_and(|child| self.is_loaded(child)) {
                self.offer_submodule(module, &name.into());
            }
        }
        if self.shelf.modules[module].source.is_package {
            self.modules.in_use.push(module);
            (0..self.modules.scanners.len()).for_each(|scanner| self.offer_to_scanner(scanner, module));
        }
    }

    fn last_name(&self, module: ModuleId) -> Text {
        self.shelf.name(module).rsplit('.').next().unwrap_or_default().into()
    }

    /// The modules that an import may mean.
    pub(super) fn imported(&mut self, importer: ModuleId, written: &str) -> Vec<ModuleId> {
        let key = (importer, written.to_owned());
        if let Some(known) = self.modules.imported.get(&key) {
            return known.clone();
        }
        let mut found = self.shelf.find(Some(importer), written);
        // Code can change the search path in more ways than an analysis sees.
        if found.is_empty() && !written.starts_with('.') && !is_standard(top(written)) {
            found = if self.shelf.is_own(importer) {
                self.shelf.ending_in(written)
            } else {
                self.vendored(importer, written)
            };
        }
        self.modules.imported.entry(key).or_insert(found).clone()
    }

    fn vendored(&mut self, importer: ModuleId, name: &str) -> Vec<ModuleId> {
        let mut holders = vec![top(self.shelf.name(importer)).to_owned()];
        let strings = Vec::from_iter(self.shelf.mentions(importer).units.iter().flat_map(texts_in).cloned());
        if strings.iter().any(|text| VENDOR_FOLDERS.contains(&&**text)) {
            holders.extend(strings.iter().map(|text| text.to_string()));
        }
        let names =
            holders.iter().flat_map(|holder| VENDOR_FOLDERS.iter().map(move |it| [holder, *it, name].join(".")));
        names.filter_map(|name| self.shelf.installed(&name)).collect()
    }

    /// What `from module import name` may load besides the module.
    pub(super) fn submodules_imported(&mut self, importer: ModuleId, module: &str, name: &str) -> Vec<ModuleId> {
        let packages = self.imported(importer, module);
        let mut found = Vec::from_iter(packages.iter().filter_map(|&package| self.shelf.child(package, name)));
        if self.shelf.is_own(importer) {
            let dot = if module.ends_with('.') { "" } else { "." };
            found.extend(self.shelf.find(Some(importer), &[module, name].join(dot)));
        }
        found
    }

    pub(super) fn import(&mut self, importer: ModuleId, module: &str, name: Option<&str>, cause: &Cause) {
        let mut found = self.imported(importer, module);
        let names = match name {
            Some("*") => found.iter().flat_map(|&package| self.shelf.mentions(package).exported.clone()).collect(),
            _ => Vec::from_iter(name.map(Text::from)),
        };
        names.iter().for_each(|name| found.extend(self.submodules_imported(importer, module, name)));
        let packages = module.match_indices('.').map(|(dot, _)| &module[..dot]).filter(|it| !it.ends_with('.'));
        packages
            .filter(|package| !package.is_empty())
            .for_each(|package| found.extend(self.imported(importer, package)));
        found.into_iter().for_each(|module| self.load(module, cause));
        self.note_absent(importer, module, cause);
    }

    pub(super) fn note_absent(&mut self, importer: ModuleId, module: &str, cause: &Cause) {
        let is_own_code = self.shelf.is_own(importer);
        let is_only_dots = module.chars().all(|letter| letter == '.');
        if !self.imported(importer, module).is_empty() || is_only_dots || top(module) == "__future__" {
            return;
        }
        let packages =
            if module.starts_with('.') { vec![importer] } else { self.shelf.find(Some(importer), top(module)) };
        let is_own = packages.iter().any(|&it| self.shelf.is_own(it) && !self.shelf.modules[it].source.path.is_empty());
        let is_alias = packages.iter().any(|&it| self.shelf.modules[it].source.path.ends_with(".py")) && !is_own;
        let is_standard = is_standard(top(module)) && !is_own;
        let name = self.shelf.modules[importer].source.absolute_name(module);
        let is_known = self.modules.absent.iter().any(|absent| absent.name == name);
        let is_optional = is_own_code && self.shelf.is_optional(importer, module);
        let cannot_run = match is_own {
            true => is_optional && !self.shelf.was_left_out(&name),
            false => self.shelf.is_complete && (is_standard || !is_own_code || is_optional),
        };
        if is_alias || is_known || cannot_run {
            return;
        }
        let cause =
            cause.but(if is_own { How::Unread(name.as_str().into()) } else { How::Library(name.as_str().into()) });
        if !is_standard {
            let within = if self.shelf.is_complete { Within::Application } else { Within::Everywhere };
            self.hand_everything_over(within, &cause);
            self.add_scanner(importer, &cause);
        }
        self.modules.absent.push(Absent { name, is_own, cause });
    }

    /// Code without source may call any public method of an object that it gets.
    pub(super) fn hand_everything_over(&mut self, within: Within, cause: &Cause) {
        // A compiled module's strings have been read, and what a Python lacks does not run in it.
        if self.narrowing.is_none() || !self.shelf.is_complete || cause.how == How::Start {
            self.add_pick(within, &HOLE.to_string(), true, cause);
        }
    }

    /// Loads what a dotted name in a string may mean. It may go on with a member of the module.
    pub(super) fn spell(&mut self, by: Option<ModuleId>, name: &str, cause: &Cause) {
        let is_own = by.is_none_or(|by| self.shelf.is_own(by));
        let ends = name.match_indices('.').map(|(dot, _)| dot).chain([name.len()]).filter(|&end| end > 0);
        let mut longest = None;
        for end in ends.filter(|&end| !name[..end].ends_with('.')) {
            let mut found = self.shelf.find(by, &name[..end]);
            found.extend(if is_own { self.shelf.ending_in(&name[..end]) } else { Vec::new() });
            if found.is_empty() {
                break;
            }
            longest = Some((found, name[end..].split('.').nth(1)));
        }
        let Some((found, member)) = longest else { return };
        for module in found {
            let mentions = self.shelf.mentions(module);
            let body = &mentions.units[0];
            let is_open = !body.stars.is_empty() || body.bindings.contains_key("__getattr__") || mentions.has_importer;
            let is_compiled = self.shelf.modules[module].kind == Kind::Compiled;
            if member
                .is_none_or(|member| is_open || is_compiled || body.bindings.contains_key(member) || member == "py")
            {
                self.load_as_value(module, cause);
                if is_own || name.contains('.') {
                    self.note_spelled(module);
                }
            }
        }
    }

    fn load_as_value(&mut self, module: ModuleId, cause: &Cause) {
        // Python's own tests name everything, and no program asks for them by a string.
        if !(self.shelf.is_standard(module) && top(self.shelf.name(module)) == "test") {
            self.load(module, cause);
            self.add(Fact::InUse(UnitId::body(module)), cause);
        }
    }

    /// As `"shop.apps.Config"` does for `shop`, a module's name gives its package's.
    fn note_spelled(&mut self, module: ModuleId) {
        let is_package = self.shelf.modules[module].source.is_package;
        let Some(package) = (if is_package { Some(module) } else { self.shelf.package_of(module) }) else { return };
        if self.modules.spelled.contains(&package) {
            return;
        }
        self.modules.spelled.push(package);
        self.shelf.mentions(package);
        let names = Vec::from_iter(self.shelf.children(Some(package)).into_iter().map(Text::from));
        for audience in self.audiences(package) {
            let Members { last_names, due, .. } = &mut self.members;
            names.iter().for_each(|name| last_names.of(&audience).wait(UnitId::body(package), name, due));
        }
        for (parts, cause) in self.modules.endings.clone() {
            self.build(Some(package), &parts, &cause);
        }
    }

    /// A dotted name with holes. A hole at its start is a package that is spelled, or the module's own.
    pub(super) fn spell_partly(&mut self, by: Option<ModuleId>, name: &str, cause: &Cause) {
        let parts = Vec::from_iter(name.trim_start_matches('.').split('.').map(str::to_owned));
        let is_hole = |part: &str| part.contains(HOLE) && !part.contains(char::is_alphanumeric);
        if !name.starts_with('.') && !is_hole(&parts[0]) {
            let literal = parts.iter().take_while(|part| !part.contains(HOLE)).count();
            let start = parts[..literal].join(".");
            let packages = [self.shelf.find(by, &start), self.shelf.ending_in(&start)].concat();
            packages.into_iter().for_each(|package| self.build(Some(package), &parts[literal..], cause));
            if literal == 0 {
                self.build(None, &parts, cause);
            }
            return;
        }
        let ending = Vec::from_iter(parts.into_iter().skip_while(|part| is_hole(part)));
        let mut around = by;
        while let Some(package) = around.filter(|_| !ending.is_empty()) {
            self.build(Some(package), &ending, cause);
            around = self.shelf.package_of(package);
        }
        if !ending.is_empty() && self.modules.endings.iter().all(|(known, _)| *known != ending) {
            self.modules.spelled.clone().into_iter().for_each(|package| self.build(Some(package), &ending, cause));
            self.modules.endings.push((ending, cause.clone()));
        }
    }

    fn build(&mut self, start: Option<ModuleId>, parts: &[String], cause: &Cause) {
        let mut found = vec![start];
        for (position, part) in parts.iter().enumerate() {
            let mut next = Vec::new();
            for package in found {
                let names = if part.contains(HOLE) { self.shelf.children(package) } else { [part.clone()].into() };
                for name in names.iter().filter(|name| fits(part, name)) {
                    match package {
                        Some(package) => next.extend(self.shelf.child(package, name)),
                        None => next.extend([self.shelf.find(None, name), self.shelf.ending_in(name)].concat()),
                    }
                }
                // The rest may be a member.
                if let Some(module) = package.filter(|_| position > 0) {
                    self.load_as_value(module, cause);
                }
            }
            found = next.into_iter().map(Some).collect();
        }
        found.into_iter().flatten().for_each(|module| self.load_as_value(module, cause));
    }

    pub(super) fn import_anything(&mut self, by: ModuleId, cause: &Cause) {
        if self.shelf.is_own(by) {
            self.shelf.own_modules().into_iter().for_each(|module| self.load_as_value(module, cause));
        }
        self.note_spelled(by);
    }

    pub(super) fn scan(&mut self, by: UnitId, of: &Subject, cause: &Cause) {
        // A library also asks for another module's `__path__` to find its data.
        let imports =
            |(mention, _): &(Mention, _)| matches!(mention, Mention::AnyModule | Mention::Submodules(Subject::Unknown));
        let is_search = !matches!(of, Subject::Path(_)) || self.shelf.unit(by).mentions.iter().any(imports);
        if self.shelf.is_standard(by.module) || !(is_search || self.shelf.is_own(by.module)) {
            return;
        }
        for meaning in self.subjects(by, of) {
            match meaning {
                Meaning::Module(module) if self.shelf.modules[module].source.is_package => self.load_all(module, cause),
                Meaning::Module(module) => {
                    self.shelf.package_of(module).into_iter().for_each(|it| self.load_all(it, cause))
                }
                _ if matches!(of, Subject::Unknown) => self.add_scanner(by.module, cause),
                _ => {}
            }
        }
    }

    fn add_scanner(&mut self, module: ModuleId, cause: &Cause) {
        if self.modules.scanners.iter().all(|(known, _)| *known != module) {
            self.modules.scanners.push((module, cause.clone()));
            let scanner = self.modules.scanners.len() - 1;
            (0..self.modules.in_use.len()).for_each(|at| self.offer_to_scanner(scanner, self.modules.in_use[at]));
        }
    }

    /// A scanner may be given a package of the application, or one whose name it has a part in.
    fn offer_to_scanner(&mut self, scanner: usize, package: ModuleId) {
        let (module, cause) = self.modules.scanners[scanner].clone();
        let last = self.last_name(package);
        let (mentions, searcher) = (self.shelf.mentions(module), cause.by.map(|by| by.unit().index));
        let is_named = |(index, unit): (usize, &Unit)| {
            let is_near = index == 0 || Some(index) == searcher;
            let mut texts = texts_in(unit).filter(|text| is_near || text.contains(['.', '/']));
            texts.any(|text| text.split(['.', '/']).next_back() == Some(&last))
        };
        let is_inner = cause.how == How::Scanned && self.shelf.name(package).contains('.');
        if self.shelf.is_own(package) || (is_inner && mentions.units.iter().enumerate().any(is_named)) {
            self.load_all(package, &cause);
        }
    }

    /// Whoever searches for modules also searches them for classes.
    fn load_all(&mut self, package: ModuleId, cause: &Cause) {
        let mut pending = vec![package];
        while let Some(module) = pending.pop() {
            if !self.modules.scanned.insert(module) {
                continue;
            }
            self.load_as_value(module, cause);
            let mentions = self.shelf.mentions(module);
            let defined = mentions.units.iter().enumerate().filter(|(_, unit)| unit.parent == Some(0));
            // A library can tell the class that it wants only by its name or its base.
            let takes_all = self.narrowing.is_none()
                || cause.by.is_some_and(|by| self.shelf.is_own(by.unit().module) && cause.how == How::Scanned);
            let is_sought =
                |unit: &Unit| unit.kind == callscope_ir::ScopeKind::Class && (takes_all || !unit.bases.is_empty());
            for (index, _) in defined.filter(|(_, unit)| is_sought(unit)) {
                self.add(Fact::InUse(UnitId { module, index }), cause);
            }
            let names = self.shelf.children(Some(module));
            pending.extend(names.iter().filter_map(|name| self.shelf.child(module, name)));
        }
    }
}
