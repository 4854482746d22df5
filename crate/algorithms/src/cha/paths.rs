//! Dotted names as small integers: of modules, and of code without source.

use callscope_ir::{Interner, Symbol};
use rustc_hash::FxHashMap;

pub const BUILTIN: &str = "<builtin>";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Path(Symbol);

#[derive(Default)]
pub struct Paths {
    texts: Interner,
    extended: FxHashMap<(Path, Symbol), Path>,
}

impl Paths {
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

    /// `a`, `a.b` and `a.b.c`.
    pub fn prefixes(&mut self, text: &str) -> Vec<Path> {
        let ends = text.match_indices('.').map(|(dot, _)| dot).chain([text.len()]);
        ends.map(|end| self.named(&text[..end])).collect()
    }

    /// The text before and after the last dot.
    pub fn split(&self, path: Path) -> (&str, &str) {
        let text = self.text(path);
        text.rsplit_once('.').unwrap_or(("", text))
    }

    pub fn is_builtin(&self, path: Path) -> bool {
        self.text(path).starts_with(BUILTIN)
    }
}
