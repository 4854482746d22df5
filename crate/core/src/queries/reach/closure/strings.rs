//! What a string may name.

use callscope_ir::mentions::HOLE;
use callscope_semantics::layout::is_standard;

use super::{Cause, Closure, ModuleId};

/// With fewer letters, a pattern counts only where it is plainly used as a name.
const LETTERS_IN_A_PATTERN: usize = 2;

pub(super) fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The runs of a text that may be dotted names, such as `shop.cart:total`.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !is_in_name(letter) && !['.', ':', '-', HOLE].contains(&letter)).filter(|it| !it.is_empty())
}

impl Closure<'_> {
    pub(super) fn hear(&mut self, text: &str, cause: &Cause) {
        let by = cause.by.map(|fact| fact.unit().module);
        let is_whole = tokens(text).next() == Some(text);
        // It may be code that will be compiled.
        let has_imports = !is_whole && text.contains("import ");
        for token in tokens(text) {
            for part in token.split(['.', ':', '-']).filter(|part| !part.is_empty()) {
                match part.contains(HOLE) {
                    false => self.name_word(part, cause),
                    true if is_whole => self.hear_pattern(part, cause),
                    true => part.split(HOLE).for_each(|word| self.name_word(word, cause)),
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
        if text.contains(['.', ':', HOLE]) {
            return;
        }
        let plain = text.to_lowercase().replace('-', "_");
        self.name_word(&plain, cause);
        [text, &plain].into_iter().for_each(|name| self.members.last_names.mention(name, cause, &mut self.members.due));
        match (text.starts_with('_'), text.ends_with('_')) {
            (false, true) => self.hear_pattern(&format!("{text}{HOLE}"), cause),
            (true, true) if !text.starts_with("__") => self.hear_pattern(&format!("{text}{HOLE}"), cause),
            _ => {}
        }
    }

    fn hear_pattern(&mut self, pattern: &str, cause: &Cause) {
        if pattern.chars().filter(|letter| letter.is_alphanumeric()).count() >= LETTERS_IN_A_PATTERN {
            self.name_pattern(pattern, cause);
        }
    }

    fn hear_module(&mut self, by: Option<ModuleId>, name: &str, is_alone: bool, cause: &Cause) {
        let is_library = by.is_some_and(|by| !self.shelf.is_own(by));
        let has_importer = by.is_some_and(|by| self.shelf.mentions(by).has_importer);
        let is_dotted = name.contains('.');
        if name.contains(HOLE) || name.starts_with('.') {
            if is_dotted || has_importer {
                self.spell_partly(by, name, cause);
            }
        } else if name.ends_with('.') {
            self.spell_partly(by, &format!("{name}{HOLE}"), cause);
        } else {
            // Many of the standard modules have common words for names, and the standard library knows no other.
            let is_standard = is_standard(name) || by.is_some_and(|by| self.shelf.is_standard(by));
            if is_dotted || !is_alone || !is_library || has_importer || !is_standard {
                self.spell(by, name, cause);
            }
        }
    }
}
