//! The files beside a project's code in which names count as mentioned.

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

impl Project {
    /// Replaces the templates and settings.
    #[doc(hidden)]
    pub fn set_other_files(&mut self, mut files: Vec<SourceFile>) {
        files.sort_by(|a, b| a.path.cmp(&b.path));
        self.other_files = files;
    }
}
