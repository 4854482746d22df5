//! The imports that look like the project's own, and that the layout cannot answer for sure.

use callscope_ir::Import;

use super::{Body, Layout, ModuleId, first_name, is_standard};

pub enum ImportDoubt {
    /// One of the project's packages lacks the next part of the name.
    Missing { package: ModuleId, name: String },
    /// Each of these fits as well as the others.
    Ambiguous(Vec<ModuleId>),
    /// It was taken to be the project's one module of that name.
    Guessed(ModuleId),
    /// It was not found, but these modules have its name, within packages.
    Namesakes(Vec<ModuleId>),
}

impl<B: Body> Layout<B> {
    /// The last module that an import names, which may be what `from` takes.
    pub fn end_of(&self, importer: B, import: &Import) -> Option<ModuleId> {
        let module = self.resolve(importer, &import.module)?;
        Some(import.name.as_ref().and_then(|name| self.submodule(module, name)).unwrap_or(module))
    }

    /// `is_empty` says whether a package's `__init__.py` binds nothing, so that `from` can only take a submodule.
    pub fn doubt(&self, importer: B, import: &Import, is_empty: impl Fn(B) -> bool) -> Option<ImportDoubt> {
        let (file, top) = (self.file(importer), first_name(&import.module));
        let Some(start) = self.start(file, &import.module, true) else {
            let namesakes = self.namesakes.get(top).filter(|_| !is_standard(top))?.iter().copied();
            let rivals = Vec::from_iter(self.claims(file, top, &[import]).iter().map(|(_, found)| found.module));
            return Some(match rivals.len() {
                0 | 1 => ImportDoubt::Namesakes(namesakes.filter(|&module| self.is_regular(module)).collect()),
                _ => ImportDoubt::Ambiguous(rivals),
            });
        };
        let way = self.way_of(file, import);
        let names = import.module[top.len()..].split('.').filter(|name| !name.is_empty());
        let (package, is_found) = (*way.last()?, way.len() > names.clone().count());
        let Some(name) = names.chain(import.name.as_deref()).nth(way.len() - 1) else {
            return start.is_guess.then_some(ImportDoubt::Guessed(start.module));
        };
        let node = &self.nodes[package];
        let is_closed = match self.placed_at(package) {
            // What a plain module has below it is made at run time, as `six.moves` is.
            Some(placed) => placed.is_package && !placed.importing.extends_path && placed.importing.portions.is_empty(),
            // A shared namespace holds a package or a module for each distribution, and an ordinary folder holds more.
            None if !top.is_empty() && !node.is_root => {
                let is_module = |&&child: &&ModuleId| self.placed_at(child).is_some_and(|placed| !placed.is_package);
                node.is_passed && node.children.iter().filter(is_module).count() > 1
            }
            None => top.is_empty() || node.is_passed,
        };
        if is_closed && !start.is_guess && (!is_found || node.body.is_none_or(is_empty)) {
            return Some(ImportDoubt::Missing { package, name: name.to_owned() });
        }
        start.is_guess.then_some(ImportDoubt::Guessed(start.module))
    }

    /// A file's path, or a folder's with a slash at its end.
    pub fn path_of(&self, module: ModuleId) -> String {
        match self.placed_at(module).filter(|placed| !placed.is_package) {
            Some(placed) => placed.path.clone(),
            None => self.segments(module, super::BASE).iter().flat_map(|segment| [segment, "/"]).collect(),
        }
    }
}
