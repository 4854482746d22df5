//! Which file an import means. A module's name comes from its path, but each file imports by a search path of its
//! own, as it would when run.
//!
//! ```text
//! backend/manage.py          import shop.cart     backend/ is the script's folder
//! backend/shop/cart.py       import shop.pay      backend/ holds the outermost package
//! backend/shop/pay.py        is the module `backend.shop.pay`
//! ```
//!
//! - An **entry** is a folder on a search path.
//! - A **regular** module or package has a file. A **namespace** is a folder without one.
//! - A **portion** is one of the folders that a package is spread over.
//!
//! A layout depends on nothing but its [`Placed`] files, so most edits leave it as it is.

mod doubts;
mod entries;
mod search;
mod standard;
mod tree;

use std::sync::Arc;

use callscope_ir::{Importing, Module, Order};
use index_vec::{IndexVec, define_index_type};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use self::doubts::ImportDoubt;
use self::entries::Entry;
use self::search::Found;
pub use self::standard::is_standard;

define_index_type! {
    /// A module, or a folder without `__init__.py` that holds some.
    pub struct ModuleId = u32;
}

/// What a layout knows of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placed {
    pub path: String,
    pub name: String,
    pub is_package: bool,
    pub is_dependency: bool,
    pub project_folder: Option<String>,
    pub importing: Arc<Importing>,
}

impl Placed {
    pub fn of(module: &Module) -> Self {
        Self {
            path: module.source.path.clone(),
            name: module.source.module.clone(),
            is_package: module.source.is_package,
            is_dependency: module.is_dependency,
            project_folder: module.project_folder.clone(),
            importing: module.importing.clone(),
        }
    }
}

pub struct Node<Body> {
    /// No two have the same. A folder whose dotted name is taken goes by its path.
    pub name: String,
    pub parent: Option<ModuleId>,
    /// A namespace has none.
    pub body: Option<Body>,
    /// Its name within its folder.
    segment: String,
    children: Vec<ModuleId>,
    /// Its place in [`Layout::files`].
    file: Option<usize>,
    /// The name under which the project imports it, or imports from it.
    import_name: Option<String>,
    /// What its `__path__` gains.
    portions: Vec<ModuleId>,
    /// Module names start in it.
    is_root: bool,
    /// It has a `pyproject.toml`, a `setup.py` or a `manage.py`.
    is_project: bool,
    /// Some file adds it to `sys.path`.
    is_added: bool,
    has_script: bool,
    /// Some import goes through it, so it serves as a package even if it has no `__init__.py`.
    is_passed: bool,
    /// It lies in a package, but all imports of its bare name fit it, and none comes by way of that package.
    is_sought_alone: bool,
}

struct File {
    placed: Placed,
    module: ModuleId,
    folder: ModuleId,
    root: ModuleId,
    search_path: Vec<Entry>,
    /// What the first name of each of its absolute imports means.
    tops: FxHashMap<String, Option<Found>>,
}

/// `Body` is whatever stands for a file's code.
pub struct Layout<Body> {
    pub nodes: IndexVec<ModuleId, Node<Body>>,
    /// The application's first, each in the order of their paths.
    files: Vec<File>,
    by_body: FxHashMap<Body, usize>,
    by_name: FxHashMap<String, ModuleId>,
    /// All that can be imported, by segment.
    namesakes: FxHashMap<String, Vec<ModuleId>>,
    children: FxHashMap<(ModuleId, ModuleId), ModuleId>,
    /// The names that modules may be imported by, other than their own.
    spellings: Vec<String>,
}

/// The folder that paths start in.
const BASE: ModuleId = ModuleId::from_raw_unchecked(0);
/// The libraries, whichever folders they came from.
const LIBRARIES: ModuleId = ModuleId::from_raw_unchecked(1);

pub trait Body: Copy + Eq + std::hash::Hash {}
impl<T: Copy + Eq + std::hash::Hash> Body for T {}

impl<B: Body> Default for Layout<B> {
    fn default() -> Self {
        Self::new([])
    }
}

impl<B: Body> Layout<B> {
    pub fn new(files: impl IntoIterator<Item = (Placed, B)>) -> Self {
        let mut files = Vec::from_iter(files);
        files.order_by(|(a, _), (b, _)| (a.is_dependency, &a.path).cmp(&(b.is_dependency, &b.path)));
        let mut layout = Self::tree(files);
        // The search paths depend on how folders are imported, which takes search paths to tell.
        layout.note_files();
        layout.link(&[]);
        let editors = layout.note_imports();
        layout.link(&editors);
        layout.spellings = layout.other_spellings();
        layout
    }

    /// By its name in the call graph.
    pub fn named(&self, name: &str) -> Option<ModuleId> {
        self.by_name.get(name).copied()
    }

    pub fn module_of(&self, body: B) -> ModuleId {
        self.file(body).module
    }

    pub fn placed(&self, body: B) -> &Placed {
        &self.file(body).placed
    }

    fn file(&self, body: B) -> &File {
        &self.files[self.by_body[&body]]
    }

    /// The package that importing a module runs first. A root is none.
    pub fn package_of(&self, module: ModuleId) -> Option<ModuleId> {
        self.nodes[module].parent.filter(|&parent| !self.nodes[parent].is_root)
    }

    /// The name of a package that may have more portions among the libraries.
    pub fn open_name(&self, module: ModuleId) -> Option<&str> {
        let node = &self.nodes[module];
        let is_open = node.parent.is_some() && (node.body.is_none() || self.extends_path(module));
        is_open.then(|| {
            node.import_name.as_deref().unwrap_or(node.name.strip_prefix(tree::LIBRARY_MARK).unwrap_or(&node.name))
        })
    }

    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        self.spellings.iter().map(String::as_str)
    }

    fn placed_at(&self, module: ModuleId) -> Option<&Placed> {
        Some(&self.files[self.nodes[module].file?].placed)
    }

    fn extends_path(&self, module: ModuleId) -> bool {
        self.placed_at(module).is_some_and(|placed| placed.importing.extends_path)
    }

    fn is_regular(&self, module: ModuleId) -> bool {
        self.nodes[module].body.is_some() && !self.nodes[module].is_root
    }

    fn serves_as_package(&self, folder: ModuleId) -> bool {
        self.is_regular(folder) || self.nodes[folder].is_passed
    }

    /// It comes first itself.
    fn ancestors(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(module), |&inner| self.nodes[inner].parent)
    }

    fn is_in_library(&self, module: ModuleId) -> bool {
        self.ancestors(module).last() == Some(LIBRARIES)
    }

    /// How many folders two places have in common.
    fn nearness(&self, a: ModuleId, b: ModuleId) -> usize {
        self.ancestors(a).filter(|&folder| self.ancestors(b).any(|other| other == folder)).count()
    }
}

fn first_name(dotted: &str) -> &str {
    dotted.split('.').next().unwrap_or(dotted)
}
