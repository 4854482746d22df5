//! Each file's search path, and what the project's files tell about its folders.

use callscope_ir::{Folder, Import};
use rustc_hash::FxHashMap;

use super::{BASE, Body, File, Layout, ModuleId, first_name};

const PROJECT_SCRIPTS: [&str; 2] = ["setup", "manage"];

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub folder: ModuleId,
    /// Its files hide the standard modules of their names.
    pub hides_standard: bool,
    /// Its files hide the installed libraries of their names.
    pub is_certain: bool,
}

impl<B: Body> Layout<B> {
    /// What can be told of the folders from each file alone.
    pub(super) fn note_files(&mut self) {
        let files = std::mem::take(&mut self.files);
        for file in files.iter().filter(|file| !file.placed.is_dependency) {
            let importing = &file.placed.importing;
            let climbs =
                importing.imports.iter().map(|import| import.module.bytes().take_while(|&c| c == b'.').count());
            let climbs = climbs.max().unwrap_or(0);
            for package in Vec::from_iter(self.ancestors(file.folder).take(climbs).filter(|&folder| folder != BASE)) {
                self.nodes[package].is_passed = true;
            }
            let is_project_script =
                !file.placed.is_package && PROJECT_SCRIPTS.contains(&&*self.nodes[file.module].segment);
            self.nodes[file.folder].has_script |= importing.is_script && climbs == 0;
            self.nodes[file.folder].is_project |= is_project_script && !self.is_regular(file.folder);
            if let Some(project) = file.placed.project_folder.as_ref().and_then(|path| self.descend(BASE, path)) {
                self.nodes[project].is_project = true;
            }
            for added in self.folders(file, importing.prepended.iter().chain(&importing.appended)) {
                self.nodes[added].is_added = true;
            }
            self.nodes[file.module].portions = self.folders(file, &importing.portions);
        }
        self.files = files;
    }

    fn descend(&self, from: ModuleId, path: &str) -> Option<ModuleId> {
        path.split_terminator('/').try_fold(from, |folder, segment| match segment {
            ".." => self.nodes[folder].parent,
            _ => self.child(folder, segment),
        })
    }

    /// The folders that a file's text means. A path that comes in from outside the project counts from where it does.
    fn folders<'a>(&self, file: &File, written: impl IntoIterator<Item = &'a Folder>) -> Vec<ModuleId> {
        let find = |written: &Folder| {
            let (found, path) = match written {
                Folder::Exact(path) if !path.starts_with("..") => return self.descend(BASE, path),
                Folder::Exact(path) => (None, path),
                Folder::Below(path) => (self.ancestors(file.folder).find_map(|from| self.descend(from, path)), path),
            };
            let mut ends = path.match_indices('/').map(|(slash, _)| &path[slash + 1..]);
            found.or_else(|| ends.find_map(|end| self.descend(BASE, end)))
        };
        written.into_iter().filter_map(find).collect()
    }

    /// Notes the folders that imports go through. Returns, for each file, those it imports that edit `sys.path`.
    pub(super) fn note_imports(&mut self) -> Vec<Vec<usize>> {
        let mut editors = vec![Vec::new(); self.files.len()];
        let mut is_taken_from_package = vec![false; self.nodes.len()];
        for (index, editors) in editors.iter_mut().enumerate() {
            let importing = self.files[index].placed.importing.clone();
            for import in &importing.imports {
                let way = self.way_of(&self.files[index], import);
                let is_absolute = !import.module.starts_with('.');
                for (step, &module) in way.iter().enumerate() {
                    is_taken_from_package[module.index()] |= step > 0;
                    if step + 1 < way.len() && is_absolute {
                        let name = || Vec::from_iter(import.module.split('.').take(step + 1)).join(".");
                        self.nodes[module].is_passed = true;
                        self.nodes[module].import_name.get_or_insert_with(name);
                    }
                    let edits = |&other: &usize| {
                        let importing = &self.files[other].placed.importing;
                        importing.prepended.len() + importing.appended.len() > 0 && !editors.contains(&other)
                    };
                    editors.extend(self.nodes[module].file.filter(edits));
                }
            }
        }
        for module in self.sought_alone() {
            self.nodes[module].is_sought_alone = !is_taken_from_package[module.index()];
        }
        editors
    }

    /// The packages that all imports of their bare name fit, one of which comes from outside and names a submodule.
    fn sought_alone(&self) -> Vec<ModuleId> {
        let mut by_top: FxHashMap<&str, Vec<(&File, &Import)>> = FxHashMap::default();
        for file in &self.files {
            for import in &file.placed.importing.imports {
                by_top.entry(first_name(&import.module)).or_default().push((file, import));
            }
        }
        let is_sought = |&module: &ModuleId| {
            let Some(imports) = by_top.get(&*self.nodes[module].segment) else { return false };
            let is_outside = |file: &File| self.ancestors(file.module).all(|folder| folder != module);
            self.is_regular(module)
                && imports.iter().all(|(_, import)| self.walk(module, &import.module).is_some())
                && imports.iter().any(|(file, import)| import.module.contains('.') && is_outside(file))
        };
        self.nodes.indices().filter(is_sought).collect()
    }

    /// Gives each file its search path, and finds its imports there.
    pub(super) fn link(&mut self, editors: &[Vec<usize>]) {
        let roots = self.nodes.indices().filter(|&root| self.nodes[root].is_root && !self.is_in_library(root));
        let roots = Vec::from_iter(roots.map(|root| self.entry(root, true)));
        for index in 0..self.files.len() {
            let file = &self.files[index];
            self.files[index].search_path = match file.placed.is_dependency {
                true => roots.clone(),
                false => self.search_path(file, editors.get(index).map_or(&[], Vec::as_slice)),
            };
            let (file, mut tops) = (&self.files[index], FxHashMap::default());
            let imports = &file.placed.importing.imports;
            for top in imports.iter().map(|import| first_name(&import.module)).filter(|top| !top.is_empty()) {
                if !tops.contains_key(top) {
                    let wanted = Vec::from_iter(imports.iter().filter(|import| first_name(&import.module) == top));
                    tops.insert(top.to_owned(), self.search(file, top, &wanted, true));
                }
            }
            self.files[index].tops = tops;
        }
    }

    /// A folder that also serves as a package may not be on the path after all.
    pub(super) fn entry(&self, folder: ModuleId, hides_standard: bool) -> Entry {
        let is_certain = !self.serves_as_package(folder);
        Entry { folder, hides_standard: hides_standard && is_certain, is_certain }
    }

    pub(super) fn src_of(&self, folder: ModuleId) -> Option<ModuleId> {
        self.child(folder, "src").filter(|&src| self.nodes[src].is_root || !self.is_regular(src))
    }

    fn search_path(&self, file: &File, imported_editors: &[usize]) -> Vec<Entry> {
        let around = self.ancestors(file.folder).flat_map(|folder| [Some(folder), self.child(folder, "conftest")]);
        let run_before = around.flatten().filter_map(|module| self.nodes[module].file);
        let others = imported_editors.iter().copied().chain(run_before).map(|other| &self.files[other]);
        let editors = Vec::from_iter([file].into_iter().chain(others));
        let added = |is_first: bool| {
            let folders = editors.iter().flat_map(move |editor| {
                let importing = &editor.placed.importing;
                self.folders(editor, if is_first { &importing.prepended } else { &importing.appended })
            });
            folders.map(move |folder| Entry { is_certain: true, ..self.entry(folder, is_first) })
        };
        let with_src = |folder| [Some(folder), self.src_of(folder)].into_iter().flatten();

        let is_script =
            !self.serves_as_package(file.folder) || (file.placed.importing.is_script && !self.is_regular(file.folder));
        let own_folder = is_script.then(|| Entry { is_certain: true, ..self.entry(file.folder, true) });
        let above_packages = self.ancestors(file.folder).find(|&folder| !self.serves_as_package(folder));
        let projects = self.ancestors(file.folder).filter(|&folder| self.nodes[folder].is_project).flat_map(with_src);
        let roots = [file.root, BASE].into_iter().flat_map(with_src).filter(|&root| self.nodes[root].is_root);
        let is_known = |folder: ModuleId| self.nodes[folder].is_root || self.nodes[folder].is_project;

        let entries = added(true)
            .chain(own_folder)
            .chain(above_packages.map(|folder| self.entry(folder, is_known(folder))))
            .chain(projects.map(|folder| self.entry(folder, true)))
            .chain(added(false))
            .chain(roots.map(|root| self.entry(root, true)));
        let mut path: Vec<Entry> = Vec::new();
        for entry in entries {
            match path.iter_mut().find(|earlier| earlier.folder == entry.folder) {
                Some(earlier) => earlier.hides_standard |= entry.hides_standard,
                None => path.push(entry),
            }
        }
        path
    }
}
