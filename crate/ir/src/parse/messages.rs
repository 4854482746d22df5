//! Syntax errors whose real cause is something that the parser does not know of.

use ruff_python_parser::ParseError;
use ruff_text_size::Ranged;

use super::line_at;

const CURLY_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '‚', '«', '»'];

pub(super) fn describe(text: &str, error: &ParseError) -> String {
    let offset = usize::from(error.start());
    let (line, rest) = (text[line_at(text, offset)].trim(), text.get(offset..).unwrap_or_default());
    let plain = format!("syntax error: {}", error.error);
    if let Some(quote) = line
        .chars()
        .find(|letter| CURLY_QUOTES.contains(letter))
        .filter(|_| rest.starts_with(CURLY_QUOTES) || plain.contains("closing quote"))
    {
        return format!("syntax error: {quote} is a curly quote; Python needs a straight one, \" or '");
    }
    if let Some(form) = python_2(line, rest) {
        return format!("syntax error: {form} is Python 2");
    }
    let mixes = ["\n\t", "\n "].iter().all(|start| text.contains(start));
    if mixes && plain.contains("unindent") { plain + "; the file indents with both tabs and spaces" } else { plain }
}

/// `rest` starts where the error is.
fn python_2(line: &str, rest: &str) -> Option<&'static str> {
    let is_statement = |keyword: &str| {
        let after = line.strip_prefix(keyword).or_else(|| Some(line.split_once(&format!(": {keyword}"))?.1));
        after.is_some_and(|after| after.starts_with([' ', '"', '\'']) && !after.trim_start().starts_with(['(', '=']))
    };
    Some(match () {
        () if is_statement("print") => "`print` without brackets",
        () if is_statement("exec") => "`exec` without brackets",
        () if line.starts_with("raise ") && line.contains(',') && !line.ends_with(',') && !line.contains('(') => {
            "`raise` with a comma"
        }
        () if rest.starts_with('`') && !rest.starts_with("``") => "an expression in backticks",
        () if rest.starts_with('>') && line.contains("<>") => "`<>`",
        () => return None,
    })
}
