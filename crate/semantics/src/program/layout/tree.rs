//! The tree of folders and files, and the names in it.

use callscope_ir::Order;
use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::{BASE, Body, File, LIBRARIES, Layout, ModuleId, Node, Placed};
use crate::import_rules::split;

/// Starts the name of a library's folder, if a folder of the application has the plain one.
pub(super) const LIBRARY_MARK: &str = "<lib>.";

impl<B: Body> Layout<B> {
    pub(super) fn tree(files: Vec<(Placed, B)>) -> Self {
        let mut layout = Self {
            nodes: IndexVec::new(),
            files: Vec::with_capacity(files.len()),
            by_body: FxHashMap::default(),
            by_name: FxHashMap::default(),
            namesakes: FxHashMap::default(),
            children: FxHashMap::default(),
            spellings: Vec::new(),
        };
        for name in ["", "<lib>"] {
            let root = layout.push(None, name);
            layout.nodes[root].is_root = true;
            layout.name(root, name);
        }
        // A package hides a module of its name, and `.py` any other extension.
        let mut order = Vec::from_iter(0..files.len());
        order.order_by_key(|&index| (!files[index].0.is_package, !files[index].0.path.ends_with(".py")));
        let mut places = vec![(BASE, BASE, BASE); files.len()];
        for index in order {
            places[index] = layout.place(&files[index].0, files[index].1, index);
        }
        for ((placed, body), (module, folder, root)) in files.into_iter().zip(places) {
            layout.by_body.insert(body, layout.files.len());
            layout.name(module, &placed.name);
            layout.files.push(File { placed, module, folder, root, search_path: Vec::new(), tops: Default::default() });
        }
        layout.name_folders();
        layout
    }

    /// A file's module, its folder and its root.
    fn place(&mut self, placed: &Placed, body: B, index: usize) -> (ModuleId, ModuleId, ModuleId) {
        let (folders, file) = placed.path.rsplit_once('/').unwrap_or(("", &placed.path));
        let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
        let (top, folders, stem) = match (placed.is_dependency, placed.is_package) {
            (true, true) => (LIBRARIES, Vec::from_iter(placed.name.split('.')), stem),
            (true, false) => (LIBRARIES, split(&placed.name).0.split_terminator('.').collect(), split(&placed.name).1),
            (false, _) => (BASE, folders.split_terminator('/').collect(), stem),
        };
        let name = [&*placed.name, if placed.is_package { "." } else { "" }].concat();
        let starts_name = |&depth: &usize| {
            folders[depth..]
                .iter()
                .try_fold(&*name, |rest, folder| rest.strip_prefix(folder)?.strip_prefix('.'))
                .is_some()
        };
        let root_depth = (0..folders.len()).find(starts_name).unwrap_or(folders.len());
        let root = folders[..root_depth].iter().fold(top, |parent, segment| self.child_or_new(parent, segment));
        let folder = folders[root_depth..].iter().fold(root, |parent, segment| self.child_or_new(parent, segment));
        self.nodes[root].is_root = true;

        // Python imports neither a notebook nor a script without an extension.
        let can_be_imported = placed.is_dependency || ["py", "pyw"].contains(&&*extension.to_ascii_lowercase());
        let module = can_be_imported.then(|| if placed.is_package { folder } else { self.child_or_new(folder, stem) });
        let module = module.filter(|&module| self.nodes[module].body.is_none());
        let module = module.unwrap_or_else(|| self.push(Some(folder), stem));
        (self.nodes[module].body, self.nodes[module].file) = (Some(body), Some(index));
        if stem == "__init__" && folder == root {
            self.nodes[root].body = Some(body);
        }
        (module, folder, root)
    }

    /// Each start of a module's name names something too.
    fn name_folders(&mut self) {
        for index in 0..self.files.len() {
            let (name, mut folder) = (self.files[index].placed.name.clone(), Some(self.files[index].module));
            for prefix in name.rmatch_indices('.').map(|(dot, _)| &name[..dot]) {
                folder = folder.and_then(|inner| self.nodes[inner].parent);
                if !self.by_name.contains_key(prefix) {
                    let is_free = |&folder: &ModuleId| {
                        self.nodes[folder].name.is_empty() && self.nodes[folder].segment == split(prefix).1
                    };
                    let named = folder.filter(is_free).unwrap_or_else(|| self.push(Some(BASE), prefix));
                    self.name(named, prefix);
                }
            }
        }
        for folder in self.nodes.indices().skip(2) {
            if self.nodes[folder].name.is_empty() {
                let mut name = self.segments(folder, BASE).join(".");
                while self.by_name.contains_key(&name) {
                    name = name.replace('.', "/") + "/";
                }
                self.name(folder, &name);
            }
        }
    }

    /// The way down from a folder to a place within it.
    pub(super) fn segments(&self, module: ModuleId, from: ModuleId) -> Vec<&str> {
        let way = self.ancestors(module).take_while(|&inner| inner != from);
        let mut segments = Vec::from_iter(way.map(|inner| self.nodes[inner].segment.as_str()));
        segments.reverse();
        segments
    }

    /// What each module is called from the folders above it that could be on a search path.
    pub(super) fn other_spellings(&self) -> Vec<String> {
        let spellings = self.files.iter().filter(|file| !file.placed.is_dependency).flat_map(|file| {
            let may_be_entry = |&folder: &ModuleId| {
                let node = &self.nodes[folder];
                folder != file.root && (!self.is_regular(folder) || node.is_added || node.is_project)
            };
            self.ancestors(file.module).skip(1).filter(may_be_entry).map(|from| self.segments(file.module, from))
        });
        spellings.filter(|segments| segments.len() > 1).map(|segments| segments.join(".")).collect()
    }

    fn name(&mut self, module: ModuleId, name: &str) {
        name.clone_into(&mut self.nodes[module].name);
        self.by_name.entry(name.to_owned()).or_insert(module);
    }

    /// Namesakes share the first of them as their key, so that a lookup makes no string.
    pub(super) fn child(&self, folder: ModuleId, segment: &str) -> Option<ModuleId> {
        self.children.get(&(folder, self.namesakes.get(segment)?[0])).copied()
    }

    fn child_or_new(&mut self, folder: ModuleId, segment: &str) -> ModuleId {
        self.child(folder, segment).unwrap_or_else(|| {
            let child = self.push(Some(folder), segment);
            let namesakes = self.namesakes.entry(segment.to_owned()).or_default();
            namesakes.push(child);
            self.children.insert((folder, namesakes[0]), child);
            self.nodes[folder].children.push(child);
            child
        })
    }

    fn push(&mut self, parent: Option<ModuleId>, segment: &str) -> ModuleId {
        self.nodes.push(Node {
            name: String::new(),
            parent,
            body: None,
            segment: segment.to_owned(),
            children: Vec::new(),
            file: None,
            import_name: None,
            portions: Vec::new(),
            is_root: false,
            is_project: false,
            is_added: false,
            has_script: false,
            is_passed: false,
            is_sought_alone: false,
        })
    }
}
