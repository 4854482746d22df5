//! Dotted names as small integers: of modules, and of code without source.

use callscope_ir::{Interner, Symbol};
use callscope_semantics::import_rules;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub const BUILTIN: &str = "<builtin>";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Path(Symbol);

#[derive(Default, Serialize, Deserialize)]
pub struct Paths {
    texts: Interner,
    #[serde(skip)]
    extended: FxHashMap<(Path, Symbol), Path>,
}

impl Path {
    pub fn index(self) -> usize {
        self.0.index()
    }
}

impl Paths {
    /// By [`Path::index`].
    pub fn all(&self) -> Vec<&str> {
        self.texts.all().collect()
    }

    pub fn named(&mut self, text: &str) -> Path {
        Path(self.texts.intern(text))
    }

    pub fn text(&self, path: Path) -> &str {
        self.texts.text(path.0)
    }

    /// The empty path is the root folder.
    pub fn join(&mut self, path: Path, name: &str) -> Path {
        let text = match self.text(path) {
            "" => name.to_owned(),
            "builtins" => [BUILTIN, name].join("."),
            start => [start, name].join("."),
        };
        self.named(&text)
    }

    pub fn extend(&mut self, path: Path, name: Symbol, interner: &Interner) -> Path {
        if let Some(&known) = self.extended.get(&(path, name)) {
            return known;
        }
        let extended = self.join(path, interner.text(name));
        self.extended.insert((path, name), extended);
        extended
    }

    /// The text before and after the last dot.
    pub fn split(&self, path: Path) -> (&str, &str) {
        import_rules::split(self.text(path))
    }

    pub fn is_builtin(&self, path: Path) -> bool {
        self.text(path).starts_with(BUILTIN)
    }
}
