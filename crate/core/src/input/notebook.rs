//! A Jupyter notebook's code cells, as one module. Their magics are left for the parser, which cleans them.

use std::fmt::Write;

use callscope_ir::CELL_MARK;
use serde_json::Value;

use crate::Error;
use crate::input::layout::is_notebook_path;
use crate::wire::{Diagnostic, SourceFile};

/// Turns a notebook's JSON into Python, and returns whether the file is of use. The page has done that already, and
/// keeps the Python under the notebook's path.
pub fn convert_notebook(file: &mut SourceFile, diagnostics: &mut Vec<Diagnostic>) -> bool {
    let (path, text) = (&file.path, &file.text);
    let is_json = text.trim_start_matches('\u{feff}').trim_start().starts_with('{');
    if !is_json || !(is_notebook_path(path) || (text.contains("\"nbformat\"") && text.contains("\"cell_type\""))) {
        return true;
    }
    let python = read_notebook(text);
    diagnostics.push(match &python {
        Ok(_) => Diagnostic::note(path, "read as a notebook: lines are counted through its code cells"),
        Err(error) => Diagnostic::for_file(path, format!("file skipped: {error}")),
    });
    python.map(|python| file.text = python.into()).is_ok()
}

/// Python cannot import a notebook, so one that is named after what some file imports must not hide that.
pub(crate) fn make_way(path: &str, module: &mut String, files: &[SourceFile]) -> Option<Diagnostic> {
    let imports = |line: &str| {
        let mut words =
            line.split(|letter: char| letter.is_whitespace() || letter == ',').filter(|word| !word.is_empty());
        let names = match words.next() {
            Some("from") => 1,
            Some("import") => usize::MAX,
            _ => 0,
        };
        words
            .take(names)
            .any(|name| name.strip_prefix(&**module).is_some_and(|rest| rest.is_empty() || rest.starts_with('.')))
    };
    (is_notebook_path(path) && files.iter().flat_map(|file| file.text.lines()).any(imports)).then(|| {
        module.push_str("_ipynb");
        Diagnostic::note(path, format!("analysed as `{module}`, since an import of its name means another module"))
    })
}

/// Each cell follows a line `# %% cell N`, where N counts all cells from 1.
pub fn read_notebook(json: &str) -> Result<String, Error> {
    let notebook: Value = serde_json::from_str(json.trim_start_matches('\u{feff}'))
        .map_err(|error| Error::Notebook(format!("its JSON is damaged: {error}")))?;
    let languages = ["/metadata/kernelspec/language", "/metadata/language_info/name"];
    let language = languages.iter().find_map(|path| notebook.pointer(path)?.as_str());
    if let Some(language) = language.filter(|language| !language.to_lowercase().contains("python")) {
        return Err(Error::Notebook(format!("its language is {language}")));
    }
    // Until version 4 of the format, cells were in worksheets, and their code was their `input`.
    let cells = ["/cells", "/worksheets/0/cells"].iter().find_map(|path| notebook.pointer(path)?.as_array());
    let mut text = String::new();
    for (cell, number) in cells.ok_or_else(|| Error::Notebook("it has no cells".to_owned()))?.iter().zip(1..) {
        let source = match cell.get("source").or(cell.get("input")).filter(|_| cell["cell_type"] == "code") {
            Some(Value::String(whole)) => whole.clone(),
            Some(Value::Array(lines)) => lines.iter().filter_map(Value::as_str).collect(),
            _ => continue,
        };
        _ = writeln!(text, "{CELL_MARK}{number}\n{}\n", source.trim_end());
    }
    Ok(text)
}
