//! The files beside a project's code in which names count as mentioned.

use std::collections::BTreeSet;
use std::sync::{LazyLock, OnceLock};

use callscope_ir::Order;
use callscope_ir::mentions::HOLE;
use callscope_ir::pieces::digest;
use callscope_semantics::Templates;

use crate::Project;
use crate::wire::SourceFile;

const TEMPLATES: &[&str] =
    &["html", "htm", "xhtml", "xml", "txt", "jinja", "jinja2", "j2", "tpl", "tmpl", "mako", "mak", "pt"];
const SETTINGS: &[&str] = &["toml", "ini", "cfg", "conf", "yaml", "yml", "json", "zcml"];

fn has_extension(path: &str, extensions: &[&str]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, own)| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

pub(crate) fn is_template(path: &str) -> bool {
    has_extension(path, TEMPLATES) || (path.split('/').any(|part| part == "templates") && !path.ends_with('/'))
}

pub(crate) fn is_settings(path: &str) -> bool {
    has_extension(path, SETTINGS) || path.ends_with("entry_points.txt")
}

/// Whether `reach` looks for names in a file that is not Python.
pub fn may_name_code(path: &str) -> bool {
    is_template(path) || is_settings(path)
}

pub(crate) fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The runs of a text that may be dotted names, such as `shop.cart:total`.
pub(crate) fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !is_in_name(letter) && !['.', ':', '-', HOLE].contains(&letter)).filter(|it| !it.is_empty())
}

/// The names between `{{` and `}}` or `{%` and `%}`. Other kinds of template have code anywhere.
pub(crate) fn template_words<'a>(path: &str, text: &'a str) -> BTreeSet<&'a str> {
    let inside =
        |(open, close)| text.split(open).skip(1).map(move |rest: &str| rest.split(close).next().unwrap_or(rest));
    let fields: Vec<_> = match has_extension(path, &["mako", "mak", "pt", "tpl", "tmpl"]) {
        true => vec![text],
        false => [("{{", "}}"), ("{%", "%}"), ("${", "}"), ("<%", "%>")].into_iter().flat_map(inside).collect(),
    };
    let words = fields.into_iter().flat_map(|field| field.split(|letter| !is_in_name(letter)));
    words.filter(|word| !word.is_empty()).collect()
}

pub(crate) fn dotted_names(settings: &str) -> BTreeSet<&str> {
    tokens(settings).map(|token| token.trim_matches(['.', ':'])).filter(|name| name.contains(['.', ':'])).collect()
}

/// A short text that has the same names as a template or a file of settings. It is empty if that has none.
pub fn names_in(path: &str, text: &str) -> String {
    let words = Vec::from_iter(template_words(path, if is_template(path) { text } else { "" })).join(" ");
    let dotted = Vec::from_iter(dotted_names(if is_settings(path) { text } else { "" })).join(" ");
    if words.is_empty() { dotted } else { format!("{{{{ {words} }}}} {dotted}") }
}

type Reading = Box<dyn FnOnce() -> Vec<SourceFile> + Send>;

/// Few analyses need them, so they are read on first use.
pub(crate) struct OtherFiles {
    pub files: LazyLock<Vec<SourceFile>, Reading>,
    words: OnceLock<BTreeSet<String>>,
    /// Of their paths and texts, if they came ready.
    pub digest: Option<u64>,
}

impl OtherFiles {
    pub fn new(read: impl FnOnce() -> Vec<SourceFile> + Send + 'static) -> Self {
        let sorted = || {
            let mut files = read();
            files.order_by(|a, b| a.path.cmp(&b.path));
            files
        };
        Self { files: LazyLock::new(Box::new(sorted)), words: OnceLock::new(), digest: None }
    }

    pub fn of(files: Vec<SourceFile>) -> Self {
        let digest = digest(&Vec::from_iter(files.iter().map(|file| (&file.path, &file.text))));
        Self { digest: Some(digest), ..Self::new(|| files) }
    }
}

impl Templates for OtherFiles {
    fn mention(&self, word: &str) -> bool {
        let templates = || self.files.iter().filter(|file| is_template(&file.path));
        let words = || templates().flat_map(|file| template_words(&file.path, &file.text)).map(str::to_owned).collect();
        self.words.get_or_init(words).contains(word)
    }
}

impl Project {
    /// Replaces the templates and settings that came with the files.
    #[doc(hidden)]
    pub fn set_other_files(&mut self, read: impl FnOnce() -> Vec<SourceFile> + Send + 'static) {
        self.other_files = OtherFiles::new(read);
    }
}
