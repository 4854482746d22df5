//! What comes along when code is copied from a page, a chat, a terminal or a notebook.

use std::ops::Range;

use super::{FORM_FEED, lines};

const FENCES: &str = "Markdown fences";
const PROMPTS: &str = "interactive prompts and their output";
const INDENTATION: &str = "the indentation of the whole";
const SPACES: &str = "non-breaking or invisible spaces";
const MAGICS: &str = "IPython magics and shell commands";

/// Magics that run the Python which follows them.
const RUNNING_MAGICS: [&str; 8] = ["time", "timeit", "prun", "capture", "debug", "memit", "python", "python3"];
/// The usual ones of the magics that a notebook runs without their `%`.
const AUTOMAGICS: &str = "\
autoreload cat cd conda cp env history less load load_ext ls mamba man matplotlib mkdir more mv pip prun pwd pylab \
reload_ext reset rm rmdir run store time timeit uv who whos";
const CELL_MARK: &str = "# %%";

pub(super) struct Cleaned {
    /// As long as the original, with the code that is kept at the same offsets.
    pub text: String,
    pub kinds: Vec<&'static str>,
}

struct Line<'a> {
    range: Range<usize>,
    /// In plain spaces and tabs.
    indentation: String,
    /// The rest of the line, up to its end.
    code: &'a str,
    /// From this byte of the code on, it is replaced by a constant.
    cut: Option<usize>,
    /// These bytes of the code become spaces.
    blank: Range<usize>,
}

fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

fn is_odd_space(letter: char) -> bool {
    is_invisible(letter) || (letter.is_whitespace() && !letter.is_ascii())
}

impl<'a> Line<'a> {
    /// Makes an end of the line all there is to it.
    fn keep(&mut self, end: &'a str) {
        self.code = end.trim_start_matches(|letter: char| letter.is_whitespace() || is_invisible(letter));
        let spaces = end[..end.len() - self.code.len()].chars().filter(|&letter| !is_invisible(letter));
        self.indentation = spaces.map(|space| if space == '\t' { '\t' } else { ' ' }).collect();
    }

    fn drop(&mut self) {
        self.keep("");
    }

    fn is_code(&self) -> bool {
        !self.code.is_empty() && !self.code.starts_with('#')
    }

    fn has_long_quotes(&self) -> bool {
        self.code.contains("\"\"\"") || self.code.contains("'''")
    }

    /// The language that a fence names, which may be none.
    fn fence(&self) -> Option<String> {
        let info = ["```", "~~~"].iter().find_map(|fence| self.code.strip_prefix(fence))?;
        let info = info.trim_start_matches(['`', '~', '{', '.', ' ']);
        (!info.contains('`')).then(|| info.trim().to_lowercase())
    }

    /// What follows Python's `>>>` or IPython's `In [1]:`.
    fn after_prompt(&self) -> Option<&'a str> {
        let numbered = || {
            let (number, rest) = self.code.strip_prefix("In [")?.split_once("]:")?;
            number.chars().all(|letter| letter.is_ascii_digit() || " *".contains(letter)).then_some(rest)
        };
        after_space(self.code.strip_prefix(">>>").or_else(numbered)?)
    }

    fn after_continuation(&self) -> Option<&'a str> {
        let rest = self.code.strip_prefix("...")?;
        after_space(rest.trim_start_matches('.').strip_prefix(':').unwrap_or(rest))
    }
}

fn after_space(text: &str) -> Option<&str> {
    text.strip_prefix(char::is_whitespace).or(text.is_empty().then_some(text))
}

/// None if there is nothing to clean.
pub(super) fn clean(text: &str, is_cell: bool) -> Option<Cleaned> {
    let new_line = |range: Range<usize>| {
        let mut line = Line { range: range.clone(), indentation: String::new(), code: "", cut: None, blank: 0..0 };
        line.keep(&text[range]);
        line
    };
    let mut all = Vec::from_iter(lines(text).map(new_line));
    let mut kinds = Vec::from_iter(text.contains(is_odd_space).then_some(SPACES));
    let fences = drop_fences(&mut all);
    if !fences.is_empty() {
        kinds.push(FENCES);
    }

    let mut is_new_block = Vec::from_iter(all.iter().map(|line| line.code.starts_with(CELL_MARK)));
    fences.into_iter().for_each(|index| is_new_block[index] = true);
    let mut rest = &mut all[..];
    for block in is_new_block.chunk_by(|_, &is_new| !is_new) {
        let own;
        (own, rest) = rest.split_at_mut(block.len());
        for (kind, was_there) in
            [(PROMPTS, drop_prompts(own)), (MAGICS, drop_magics(own, is_cell)), (INDENTATION, dedent(own))]
        {
            if was_there && !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
    }
    (!kinds.is_empty()).then(|| Cleaned { text: write(text, &all), kinds })
}

fn write(original: &str, all: &[Line]) -> String {
    let mut text = String::with_capacity(original.len());
    for Line { range, indentation, code, cut, blank } in all {
        text.push_str(&original[text.len()..range.start]);
        text.extend(std::iter::repeat_n(FORM_FEED, range.len() - code.len() - indentation.len()));
        text.push_str(indentation);
        for (at, letter) in code[..cut.unwrap_or(code.len())].char_indices() {
            match is_odd_space(letter) || blank.contains(&at) {
                true => text.extend(std::iter::repeat_n(' ', letter.len_utf8())),
                false => text.push(letter),
            }
        }
        text.extend(cut.map(|_| '0'));
        text.extend(std::iter::repeat_n(' ', range.end - text.len()));
    }
    text.push_str(&original[text.len()..]);
    text
}

/// The first line of a kind, unless it may be inside a docstring.
fn first_outside_strings<'a>(all: &[Line<'a>], is_wanted: impl Fn(&Line<'a>) -> bool) -> Option<usize> {
    all.iter().position(|line| is_wanted(line) || line.has_long_quotes()).filter(|&index| is_wanted(&all[index]))
}

/// What stands around a fence or before a prompt is as a rule prose, but may be the code that it was pasted into.
fn drop_if_prose(all: &mut [Line]) {
    let starts_definition = |line: &Line| {
        let has_start = ["def ", "class ", "import ", "from "].iter().any(|start| line.code.starts_with(start));
        has_start && !line.code.ends_with(['.', '?'])
    };
    let is_statement =
        |line: &Line| line.code.ends_with(')') || line.code.contains(" = ") || line.after_prompt().is_some();
    if !all.iter().any(starts_definition) && !all.iter().filter(|line| line.is_code()).all(is_statement) {
        all.iter_mut().for_each(Line::drop);
    }
}

/// Also drops the prose between them, and blocks in other languages. Returns where they were.
fn drop_fences(all: &mut [Line]) -> Vec<usize> {
    let Some(first) = first_outside_strings(all, |line| line.fence().is_some()) else { return Vec::new() };
    drop_if_prose(&mut all[..first]);
    let (mut fences, mut open) = (Vec::new(), Some(first));
    while let Some(start) = open {
        // Only a bare fence that is indented no further closes a block: another may be in a docstring.
        let closes = |line: &Line| {
            line.fence().as_deref() == Some("") && line.indentation.len() <= all[start].indentation.len() + 3
        };
        let end = (start + 1..all.len()).find(|&index| closes(&all[index])).unwrap_or(all.len());
        let language = all[start].fence().unwrap_or_default();
        if !language.is_empty() && !["py", "ipy", "doctest", "code-cell"].iter().any(|name| language.starts_with(name))
        {
            all[start..end].iter_mut().for_each(Line::drop);
        }
        open = (end + 1..all.len()).find(|&index| all[index].fence().is_some());
        let between = (end + 1).min(all.len())..open.unwrap_or(all.len());
        drop_if_prose(&mut all[between]);
        fences.extend([start, end].into_iter().filter(|&index| index < all.len()));
    }
    fences.iter().for_each(|&index| all[index].drop());
    fences
}

fn drop_prompts(block: &mut [Line]) -> bool {
    let Some(first) = first_outside_strings(block, |line| line.after_prompt().is_some()) else { return false };
    let (before, session) = block.split_at_mut(first);
    drop_if_prose(before);
    let mut is_typing = false;
    for line in session {
        let typed = line.after_prompt().or_else(|| line.after_continuation().filter(|_| is_typing));
        is_typing = typed.is_some();
        line.keep(typed.unwrap_or_default());
    }
    true
}

/// Whether this is `%magic`, `!command`, `?name` or `name?`.
fn is_magic(code: &str) -> bool {
    let name = code.trim_end().trim_matches('?');
    let is_help = name.len() < code.trim_end().len()
        && name.chars().all(|letter| letter.is_alphanumeric() || "_.*".contains(letter));
    let is_command = code.strip_prefix('!').is_some_and(|rest| !rest.starts_with('='));
    is_help || is_command || (code.starts_with('%') && code.trim_start_matches('%').starts_with(char::is_alphabetic))
}

/// Whether this is `pip install x` or `cd ..`, and not Python that begins with such a name.
fn is_automagic(code: &str) -> bool {
    let mut words = code.split_whitespace();
    let is_named = words.next().is_some_and(|first| AUTOMAGICS.split(' ').any(|name| name == first));
    let is_operator = |word: &str| word.len() < 4 && word.ends_with('=') || word.starts_with(['=', '(', '[', ',', ':']);
    is_named && words.next().is_some_and(|second| !is_operator(second))
}

/// The Python after a magic that runs it, without the magic's options.
fn run_by_magic(code: &str) -> Option<&str> {
    let magic = code.trim_start_matches('%');
    let (name, mut rest) = magic.split_once(' ').unwrap_or((magic, ""));
    while let Some((word, after)) = rest.split_once(' ')
        && (word.starts_with('-') || word.bytes().all(|byte| byte.is_ascii_digit()))
    {
        rest = after;
    }
    RUNNING_MAGICS.contains(&name).then_some(rest)
}

fn drop_magics(block: &mut [Line], is_cell: bool) -> bool {
    let (mut has_any, mut is_foreign_cell, mut is_continued) = (false, false, false);
    for line in block {
        let assigned = line.code.split_once('=').map(|(_, value)| value.trim_start());
        let assigned = assigned.filter(|value| value.starts_with(['%', '!']) && line.is_code());
        let is_bare = is_cell && line.indentation.is_empty() && is_automagic(line.code);
        let magic =
            Some(line.code).filter(|code| is_bare || is_magic(code)).or(assigned.filter(|value| is_magic(value)));
        let was_continued = std::mem::replace(&mut is_continued, false);
        if is_foreign_cell || was_continued {
            is_continued = line.code.ends_with('\\');
            line.drop();
        } else if let Some(magic) = magic.filter(|_| !line.has_long_quotes()) {
            (has_any, is_continued) = (true, magic.ends_with('\\'));
            match run_by_magic(magic) {
                running if line.code.starts_with("%%") => {
                    is_foreign_cell = running.is_none();
                    line.drop();
                }
                Some(python) if !python.is_empty() && magic.len() < line.code.len() => {
                    (line.blank, is_continued) = (line.code.len() - magic.len()..line.code.len() - python.len(), false);
                }
                Some(python) if !python.is_empty() => (line.code, is_continued) = (python, false),
                _ => line.cut = Some(line.code.len() - magic.len()),
            }
        }
    }
    has_any
}

fn dedent(block: &mut [Line]) -> bool {
    let Some(first) = block.iter().find(|line| line.is_code()) else { return false };
    let common = first.indentation.clone();
    // The text of a long string may be indented less.
    let is_uniform = block.iter().any(Line::has_long_quotes)
        || block.iter().all(|line| !line.is_code() || line.indentation.starts_with(&common));
    if common.is_empty() || !is_uniform {
        return false;
    }
    block
        .iter_mut()
        .filter(|line| line.indentation.starts_with(&common))
        .for_each(|line| _ = line.indentation.drain(..common.len()));
    true
}
