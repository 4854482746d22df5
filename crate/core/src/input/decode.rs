//! Bytes to text, as Python reads a source file: by byte order mark, else by coding line (PEP 263), else as UTF-8.

use callscope_tables as tables;

use crate::wire::Decoded;

const UTF_8: &str = "UTF-8";
const MARKS: [(&[u8], &str); 3] = [(b"\xef\xbb\xbf", UTF_8), (b"\xff\xfe", "UTF-16LE"), (b"\xfe\xff", "UTF-16BE")];

/// Never fails: bytes that do not fit become U+FFFD, with a warning. A byte order mark is dropped.
pub fn decode(bytes: &[u8]) -> Decoded {
    if let Some((mark, encoding)) = MARKS.iter().find(|(mark, _)| bytes.starts_with(mark)) {
        return decode_as(encoding, &bytes[mark.len()..]);
    }
    let Some(declared) = declared_encoding(bytes) else {
        return decode_as(UTF_8, bytes);
    };
    let name = declared.to_ascii_lowercase().replace('_', "-");
    // On the web these labels mean Windows-1252, so the tables have no encoding for them.
    if is_variant_of(&name, &["latin-1", "latin1", "iso-8859-1", "iso8859-1", "iso-latin-1", "l1"]) {
        return Decoded { text: bytes.iter().copied().map(char::from).collect(), warning: None };
    }
    match encoding_named(&name) {
        Some(encoding) => decode_as(&encoding, bytes),
        None => Decoded {
            warning: Some(format!("the declared encoding `{declared}` is not supported; read as UTF-8")),
            ..decode_as(UTF_8, bytes)
        },
    }
}

fn decode_as(encoding: &str, bytes: &[u8]) -> Decoded {
    let (text, malformed) = match (encoding, str::from_utf8(bytes)) {
        (UTF_8, Ok(text)) => (text.to_owned(), false),
        (UTF_8, Err(_)) => (String::from_utf8_lossy(bytes).into_owned(), true),
        _ => (tables::decode(encoding, bytes), !tables::fits(encoding, bytes)),
    };
    let warning = malformed.then(|| {
        let line = 1 + text.chars().take_while(|&c| c != char::REPLACEMENT_CHARACTER).filter(|&c| c == '\n').count();
        format!(
            "line {line} is not valid {encoding}, so some characters were replaced; \
             declare the file's encoding, as in `# coding: latin-1`"
        )
    });
    Decoded { text, warning }
}

/// The name in a comment such as `# -*- coding: latin-1 -*-`, on the first line or after one without code.
fn declared_encoding(bytes: &[u8]) -> Option<&str> {
    let mut rest = bytes;
    for _ in 0..2 {
        let (line, after) = rest.split_at(memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()));
        if line.trim_ascii_start().first().is_some_and(|&first| first != b'#') {
            return None;
        }
        if let Some(name) = memchr::memmem::find_iter(line, "coding").find_map(|at| name_after(&line[at + 6..])) {
            return Some(name);
        }
        rest = after.strip_prefix(b"\r\n").or(after.get(1..))?;
    }
    None
}

fn name_after(rest: &[u8]) -> Option<&str> {
    let value = rest.strip_prefix(b":").or(rest.strip_prefix(b"="))?.trim_ascii_start();
    let length = value.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(byte)).count();
    str::from_utf8(&value[..length]).ok().filter(|name| !name.is_empty())
}

/// Python accepts a suffix after these names, for Emacs's `utf-8-unix` and the like.
fn is_variant_of(name: &str, stems: &[&str]) -> bool {
    stems.iter().filter_map(|stem| name.strip_prefix(stem)).any(|suffix| suffix.is_empty() || suffix.starts_with('-'))
}

/// Translates Python's names for encodings into the web's.
fn encoding_named(name: &str) -> Option<String> {
    let label = match name {
        _ if name == "utf8" || is_variant_of(name, &["utf-8"]) => return Some(UTF_8.to_owned()),
        "cp874" => "windows-874",
        "cp932" | "shiftjis" => "shift_jis",
        "cp936" => "gbk",
        "cp949" | "euckr" => "euc-kr",
        "cp950" => "big5",
        "eucjp" => "euc-jp",
        "iso2022-jp" => "iso-2022-jp",
        "latin-9" | "latin9" => "iso-8859-15",
        "mac-roman" | "macroman" => "macintosh",
        "mac-cyrillic" => "x-mac-cyrillic",
        other => other,
    };
    // The declaration was just read as ASCII, so the file cannot be UTF-16.
    tables::encoding(label).or_else(|| tables::encoding(&label.replace('-', "")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn last_line(bytes: &[u8]) -> String {
        let decoded = decode(bytes);
        assert_eq!(decoded.warning, None);
        decoded.text.rsplit(['\n', '\r']).next().unwrap().to_owned()
    }

    #[test]
    fn a_byte_order_mark_picks_the_encoding_and_is_dropped() {
        assert_eq!(last_line(b"\xef\xbb\xbf\xc3\xa9()"), "é()");
        assert_eq!(last_line(b"\xff\xfe\xe9\0(\0)\0"), "é()");
        assert_eq!(last_line(b"\xfe\xff\0\xe9\0(\0)"), "é()");
    }

    #[test]
    fn a_coding_line_is_read_in_pythons_spellings() {
        assert_eq!(last_line(b"# -*- coding: Latin_1 -*-\n\xe9\x80"), "é\u{80}");
        assert_eq!(last_line(b"# coding=cp1252\r\x80"), "€");
        assert_eq!(last_line(b"# coding: iso-8859-15\n\xa4"), "€");
        assert_eq!(last_line(b"#!/usr/bin/python\r\n# vim: set fileencoding=koi8_r :\r\n\xc1"), "а");
        assert_eq!(last_line(b"\n# on decoding, coding: cp932\n\x8a\xbf"), "漢");
        assert_eq!(last_line(b"# coding: utf-8-unix\n\xc3\xa9"), "é");
    }

    #[test]
    fn a_coding_line_after_code_or_on_line_three_is_a_plain_comment() {
        assert_eq!(last_line(b"x = 1\n# coding: latin-1\n\xc3\xa9"), "é");
        assert_eq!(last_line(b"#\n#\n# coding: latin-1\n\xc3\xa9"), "é");
    }

    #[test]
    fn trouble_is_a_warning_and_the_code_survives() {
        let undeclared = decode(b"f()\n# caf\xe9\ng()\n");
        assert_eq!(undeclared.text, "f()\n# caf\u{fffd}\ng()\n");
        assert!(undeclared.warning.unwrap().starts_with("line 2 is not valid UTF-8"));
        for name in ["klingon", "utf-16"] {
            let unknown = decode(format!("# coding: {name}\nf()").as_bytes());
            assert!(unknown.text.ends_with("f()") && unknown.warning.unwrap().contains(name));
        }
    }
}
