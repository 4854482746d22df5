//! A scan of the bytes that clears nearly every file, for a fraction of the cost of lexing it.
//!
//! It overestimates: each sign of a statement counts as a link, and so does each place where a keyword may start.
//! It has only to agree with the lexer on where strings, comments and brackets end, and gives up where that is in doubt.

use super::{MAX_CHAIN, MAX_NESTING};

/// True only if the tokens are within the limits.
pub(super) fn is_surely_within_limits(text: &str) -> bool {
    scan(text.strip_prefix('\u{feff}').unwrap_or(text).as_bytes()).is_some()
}

/// A byte that the scan has to stop at.
const STOP: u8 = u8::MAX;

/// The links that each byte may bring: its own, and that of a keyword after it.
const LINKS: [u8; 256] = {
    let (mut links, mut byte) = ([0; 256], 0);
    while byte < links.len() {
        links[byte] = match byte as u8 {
            b'\n' | b'\r' | b'#' | b'\\' | b'"' | b'\'' | b'(' | b'[' | b'{' | b')' | b']' | b'}' | 0 => STOP,
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => 0,
            b' ' | b',' => 1,
            _ => 2,
        };
        byte += 1;
    }
    links
};

fn scan(bytes: &[u8]) -> Option<()> {
    // Any lambda may lack its colon, and so reach into the next line.
    let carried = 1 + memchr::memmem::find_iter(bytes, "lambda").count();
    let (mut open, mut links) = (Vec::new(), carried);
    let mut at = indentation(bytes)?;
    loop {
        for weight in bytes[at..].iter().map(|&byte| LINKS[usize::from(byte)]).take_while(|&weight| weight != STOP) {
            (at, links) = (at + 1, links + usize::from(weight));
        }
        if open.len() > MAX_NESTING || links > MAX_CHAIN {
            return None;
        }
        let (start, Some(&byte)) = (at, bytes.get(at)) else { return Some(()) };
        (at, links) = (at + 1, links + 1);
        match byte {
            b'\n' | b'\r' => {
                at += indentation(&bytes[at..])?;
                links = if open.is_empty() { carried } else { links };
            }
            b'#' => at += memchr::memchr2(b'\n', b'\r', &bytes[at..]).unwrap_or(bytes.len() - at),
            b'\\' => at += line_break(&bytes[at..])?,
            b'(' | b'[' | b'{' => {
                open.push(byte);
                links += 1;
            }
            b')' | b']' | b'}' => _ = open.pop().filter(|&opener| is_pair(opener, byte))?,
            b'"' | b'\'' => {
                let (content, length) = string(&bytes[start..])?;
                at = start + length;
                if bytes[start.saturating_sub(2)..start].iter().any(|letter| b"fFtT".contains(letter)) {
                    links += fields(content, byte, MAX_NESTING - open.len())?;
                }
            }
            // The lexer may take a zero for the end of the text.
            _ => return None,
        }
    }
}

fn is_pair(opener: u8, closer: u8) -> bool {
    matches!(&[opener, closer], b"()" | b"[]" | b"{}")
}

/// The length of a line's indentation. Each level takes a byte at least, unless a backslash carries it on.
fn indentation(line: &[u8]) -> Option<usize> {
    let length = line.iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\x0c')).count();
    (length <= MAX_NESTING && line.get(length) != Some(&b'\\')).then_some(length)
}

fn line_break(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'\r', b'\n', ..] => Some(2),
        [b'\r' | b'\n', ..] => Some(1),
        _ => None,
    }
}

/// The content of the string that starts here, and its length with the quotes.
fn string(bytes: &[u8]) -> Option<(&[u8], usize)> {
    let triple = [bytes[0]; 3];
    let quotes = &triple[..if bytes.starts_with(&triple) { 3 } else { 1 }];
    let mut end = quotes.len();
    loop {
        let rest = bytes.get(end..)?;
        let plain = memchr::memchr2(bytes[0], b'\\', rest)?;
        if quotes.len() == 1 && memchr::memchr2(b'\n', b'\r', &rest[..plain]).is_some() {
            return None;
        }
        end += plain;
        match &bytes[end..] {
            rest if rest.starts_with(quotes) => return Some((&bytes[quotes.len()..end], end + quotes.len())),
            [b'\\', escaped @ ..] => end += 1 + line_break(escaped).unwrap_or(1),
            _ => end += 1,
        }
    }
}

/// The bytes in the fields of what may be an f-string, if they are so plain that it ends where any other string would.
fn fields(mut content: &[u8], quote: u8, max_depth: usize) -> Option<usize> {
    let mut total = 0;
    while let Some(brace) = memchr::memchr2(b'{', b'}', content) {
        content = match &content[brace..] {
            _ if content[..brace].ends_with(b"\\") || content[..brace].ends_with(b"\\N") => return None,
            [b'{', b'{', rest @ ..] | [b'}', b'}', rest @ ..] => rest,
            [b'{', rest @ ..] => {
                let field = &rest[..memchr::memchr(b'}', rest)?];
                (field.len() < max_depth && is_plain(field, quote)).then_some(())?;
                total += field.len() + 1;
                &rest[field.len() + 1..]
            }
            _ => return None,
        };
    }
    Some(total)
}

/// It is on one line, and closes each bracket and each inner string that it opens.
fn is_plain(field: &[u8], outer_quote: u8) -> bool {
    let (mut open, mut is_in_string) = (Vec::new(), false);
    for (at, &byte) in field.iter().enumerate() {
        match byte {
            b'{' | b'#' | b'\\' | b'\n' | b'\r' | 0 => return false,
            b'"' | b'\'' if byte == outer_quote || field[at..].starts_with(&[byte; 3]) => return false,
            b'"' | b'\'' => is_in_string = !is_in_string,
            b'(' | b'[' if !is_in_string => open.push(byte),
            b')' | b']' if !is_in_string && open.last().is_some_and(|&opener| is_pair(opener, byte)) => _ = open.pop(),
            b'(' | b'[' | b')' | b']' => return false,
            _ => {}
        }
    }
    open.is_empty() && !is_in_string
}

#[cfg(test)]
mod tests {
    use super::super::exceeded_by_tokens;
    use super::*;

    #[test]
    fn ordinary_code_is_cleared() {
        let function = r#"
def greet(pet, *, sep='('):  # it's (open
    """Says "hello" \""" ([{
    """
    total = 1 + \
        2
    return f"{{{pet.name!r:>10}}} {pet['kind'].title()}" + rb'\'[' + 'é'
"#;
        assert!(is_surely_within_limits(&function.repeat(500)));
    }

    #[test]
    fn nothing_that_the_tokens_refuse_is_cleared() {
        let pieces: Vec<_> =
            "(|)|[|]|{|}|{{|}}|'|\"|'''|\"\"\"|f'|f\"|rf'|t'''|f'{a}'|'a'|\\|\\\n|\\\r\n|\\N{|#|\n|\r|\n |\
            a|.a|+a|1|not |lambda |:|!r|,|;|def |é|\0| "
                .split('|')
                .collect();
        let (mut random, mut refused, mut cleared) = (fastrand::Rng::with_seed(6), 0, 0);
        for _ in 0..3000 {
            let mut any =
                |most| String::from_iter((0..random.usize(..=most)).map(|_| pieces[random.usize(..pieces.len())]));
            let (before, link, after) = (any(6), any(2), any(3));
            for deep in ["(".repeat(MAX_NESTING + 1), format!("+a{link}").repeat(MAX_CHAIN + 1)] {
                let text = format!("{before}{deep}{after}");
                if is_surely_within_limits(&text) {
                    assert_eq!(exceeded_by_tokens(&text), None, "{before:?}, {link:?}, {after:?}");
                    cleared += 1;
                } else {
                    refused += 1;
                }
            }
        }
        assert!(cleared > 300 && refused > 300, "{cleared} cleared, {refused} refused");
    }
}
