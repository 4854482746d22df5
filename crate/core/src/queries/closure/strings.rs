//! What a string may name.

use callscope_ir::mentions::{HOLE, Mention};

use super::{Cause, Closure, ModuleId, top};
use crate::input::other_files::tokens;

/// With fewer letters, a pattern counts only where it is plainly used as a name.
const LETTERS_IN_A_PATTERN: usize = 2;

const IMPORTER_WORDS: &[&str] = &["import", "lazy", "load", "module", "require", "resolve"];

impl Closure<'_> {
    pub(super) fn hear(&mut self, text: &str, cause: &Cause) {
        let by = cause.by.map(|fact| fact.unit().module);
        let is_whole = tokens(text).next() == Some(text);
        self.open_data_files(text, by.is_some_and(|by| self.shelf.is_own(by)));
        // It may be code that will be compiled.
        let is_import = |line: &str| ["import ", "from "].iter().any(|word| line.trim_start().starts_with(word));
        let has_imports = !is_whole && text.contains("import ") && text.split(['\n', ';']).any(is_import);
        for token in tokens(text) {
            for part in token.split(['.', ':', '-']).filter(|part| !part.is_empty()) {
                match part.contains(HOLE) {
                    false if is_whole && !token.contains('-') => self.name_word(part, cause),
                    false => self.name_in_passing(part, cause),
                    true if is_whole => self.hear_pattern(part, cause),
                    true => part.split(HOLE).for_each(|word| self.name_in_passing(word, cause)),
                }
            }
            if is_whole
                || (!token.contains(HOLE) && (has_imports || token.trim_matches(['.', ':']).contains(['.', ':'])))
            {
                let module = token.split(':').next().unwrap_or(token);
                self.hear_module(by, if is_whole { module } else { module.trim_matches('.') }, module == text, cause);
            }
        }
        if is_whole {
            self.hear_whole(text, cause);
        }
    }

    /// A string that is nothing but a name may be changed a little before it is used.
    fn hear_whole(&mut self, text: &str, cause: &Cause) {
        self.open_group(text, cause);
        if text.contains(['.', ':', HOLE]) || text == "__main__" {
            return;
        }
        let plain = text.to_lowercase().replace('-', "_");
        self.name_in_passing(&plain, cause);
        for name in [text, &plain] {
            self.members.last_names.mention(&self.circle_of(cause), name, cause, &mut self.members.due);
        }
        match (text.starts_with('_'), text.ends_with('_')) {
            (false, true) => self.hear_pattern(&format!("{text}{HOLE}"), cause),
            (true, true) if !text.starts_with("__") => self.hear_pattern(&format!("{text}{HOLE}"), cause),
            _ => {}
        }
    }

    fn hear_pattern(&mut self, pattern: &str, cause: &Cause) {
        let is_foreign = cause.by.is_some_and(|by| !self.shelf.is_own(by.unit().module));
        let is_vague = self.narrowing.is_some() && is_foreign && pattern.starts_with(HOLE) && pattern.ends_with(HOLE);
        if has_enough_letters(pattern) && !is_vague {
            self.name_in_passing(pattern, cause);
        }
    }

    fn hear_module(&mut self, by: Option<ModuleId>, name: &str, is_alone: bool, cause: &Cause) {
        let has_importer = by.is_some_and(|by| self.shelf.mentions(by).has_importer);
        let is_dotted = name.contains('.');
        let may_be_imported = match by.filter(|&by| !self.shelf.is_own(by)) {
            // It has many tables of names, and imports by a name only its own parts.
            Some(by) if self.shelf.is_standard(by) => has_importer && name.starts_with(top(self.shelf.name(by))),
            // Most modules have common words for names.
            Some(_) if is_alone && !is_dotted => has_importer || self.calls_an_importer(cause),
            _ => is_dotted || has_importer || !name.contains(HOLE),
        };
        if !may_be_imported || !has_enough_letters(name) || name.trim_start_matches(HOLE) == ".__main__" {
            return;
        }
        match name {
            _ if name.ends_with('.') => self.spell_partly(by, &format!("{name}{HOLE}"), cause),
            _ if name.contains(HOLE) || name.starts_with('.') => self.spell_partly(by, name, cause),
            _ => self.spell(by, name, cause),
        }
    }

    /// Such as `import_optional("lxml")`, in the unit that has a string.
    fn calls_an_importer(&self, cause: &Cause) -> bool {
        let is_importer = |name: &str| IMPORTER_WORDS.iter().any(|word| name.to_lowercase().contains(word));
        cause.by.into_iter().flat_map(|by| &self.shelf.unit(by.unit()).mentions).any(|(mention, _)| match mention {
            Mention::Path { path, is_called: true } => path.last().is_some_and(|name| is_importer(name)),
            Mention::Attribute { name, is_called: true } => is_importer(name),
            _ => false,
        })
    }
}

fn has_enough_letters(pattern: &str) -> bool {
    !pattern.contains(HOLE) || pattern.chars().filter(|letter| letter.is_alphanumeric()).count() >= LETTERS_IN_A_PATTERN
}
