use std::cmp::Ordering;

use encoding_rs::{Encoding, UTF_8};
#[cfg(feature = "exported")]
use wasm_bindgen::prelude::wasm_bindgen;

/// The character with this name or alias.
#[cfg_attr(feature = "exported", wasm_bindgen)]
pub fn character(name: &str) -> Option<char> {
    // The library ignores spaces, hyphens and underscores. Python does not.
    if !name.starts_with(|first: char| first.is_ascii_alphabetic()) || name.contains('_') {
        return None;
    }
    let found = unicode_names2::character(name)?;
    let official = unicode_names2::name(found).map(|official| official.to_string()).unwrap_or_default();
    let letters = |text: &str| text.replace([' ', '-'], "").to_ascii_uppercase();
    let is_alias = letters(&official) != letters(name);
    (is_alias || official.eq_ignore_ascii_case(name)).then_some(found)
}

/// A name as Python reads it: in Unicode's form NFKC.
#[cfg_attr(feature = "exported", wasm_bindgen)]
pub fn identifier(written: &str) -> String {
    icu_normalizer::ComposingNormalizerBorrowed::new_nfkc().normalize(written).into_owned()
}

/// The name of the encoding that has this label on the web, unless it changes ASCII, as UTF-16 does.
#[cfg_attr(feature = "exported", wasm_bindgen)]
pub fn encoding(label: &str) -> Option<String> {
    let found = Encoding::for_label_no_replacement(label.as_bytes())?;
    (found.output_encoding() == found).then(|| found.name().to_owned())
}

/// Bytes that do not fit the encoding become U+FFFD.
#[cfg_attr(feature = "exported", wasm_bindgen)]
pub fn decode(encoding: &str, bytes: &[u8]) -> String {
    named(encoding).decode_without_bom_handling(bytes).0.into_owned()
}

/// Whether all of the bytes fit the encoding.
#[cfg_attr(feature = "exported", wasm_bindgen)]
pub fn fits(encoding: &str, bytes: &[u8]) -> bool {
    !named(encoding).decode_without_bom_handling(bytes).1
}

/// What `stdlib.txt` has after a dotted name. Its lines are sorted, so the search halves the text itself.
#[cfg_attr(feature = "exported", wasm_bindgen)]
pub fn stdlib_row(name: &str) -> Option<String> {
    let mut lines = include_str!("../stdlib.txt");
    while !lines.is_empty() {
        let start = lines.as_bytes()[..lines.len() / 2].iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let (line, after) = lines[start..].split_once('\n')?;
        let (key, row) = line.split_once(' ')?;
        lines = match name.cmp(key) {
            Ordering::Equal => return Some(row.to_owned()),
            Ordering::Less => &lines[..start],
            Ordering::Greater => after,
        };
    }
    None
}

fn named(encoding: &str) -> &'static Encoding {
    Encoding::for_label(encoding.as_bytes()).unwrap_or(UTF_8)
}

#[cfg(test)]
mod tests {
    use super::{character, stdlib_row};

    #[test]
    fn every_row_of_the_standard_library_is_found() {
        for (name, row) in include_str!("../stdlib.txt").lines().filter_map(|line| line.split_once(' ')) {
            assert_eq!(stdlib_row(name).as_deref(), Some(row), "{name}");
        }
        assert!(["", "os.", "os.no_such", "zzz"].iter().all(|name| stdlib_row(name).is_none()));
    }

    #[test]
    fn names_are_spelled_as_python_spells_them() {
        for (name, expected) in [("BULLET", '•'), ("em dash", '—'), ("LINE FEED", '\n'), ("HANGUL SYLLABLE GA", '가')]
        {
            assert_eq!(character(name), Some(expected));
        }
        for name in ["", "-", "EMDASH", "EM_DASH", "EM-DASH", " BULLET", "NO SUCH NAME"] {
            assert_eq!(character(name), None, "{name}");
        }
    }
}
