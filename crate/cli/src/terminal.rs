//! What a person at a terminal sees: messages, diagnostics and progress on standard error, and colour.

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use callscope_core::wire::{Diagnostic, RunInfo, Severity};
use callscope_core::{Project, export};
use clap::builder::styling::AnsiColor;
use indicatif::{ProgressBar, ProgressStyle};

/// One mistake, or a file of Python 2, can cause hundreds.
const DIAGNOSTICS_PER_FILE: usize = 3;

pub fn error(message: &str) {
    print(Group::with_title(Level::ERROR.primary_title(message)));
}

pub fn warning(message: &str) {
    print(Group::with_title(Level::WARNING.primary_title(message)));
}

pub fn note(message: &str) {
    print(Group::with_title(Level::NOTE.primary_title(message)));
}

/// What an algorithm says about its run.
pub fn remarks(run: &RunInfo) {
    let id = &run.configuration.algorithm;
    for text in &run.notes {
        let advice = text.split_once("Raise ").and_then(|(_, advice)| advice.split([' ', '.']).next());
        let text = advice.map_or(text.clone(), |setting| {
            text.replace(&format!("Raise {setting}"), &format!("Raise {setting} with --set"))
        });
        note(&format!("{id}: {text}"));
    }
    if !run.finished {
        warning(&format!("{id}: {}", export::INCOMPLETE));
    }
}

/// Paths are shown from the working folder where they lie inside it, so that a terminal can open them.
pub fn diagnostics(project: &Project, diagnostics: &[Diagnostic], base: &Path) {
    let here = dunce::canonicalize(".").unwrap_or_default();
    for of_file in diagnostics.chunk_by(|a, b| a.file == b.file) {
        let path = base.join(&*of_file[0].file);
        let path = path.strip_prefix(&here).unwrap_or(&path).display().to_string();
        let (shown, rest) = of_file.split_at(of_file.len().min(DIAGNOSTICS_PER_FILE));
        for diagnostic in shown {
            match diagnostic.location.as_ref().and_then(|location| Some((location.line, project.excerpt(location)?))) {
                Some((number, (line, span))) => {
                    let snippet = Snippet::source(line).path(&path).line_start(number as usize);
                    let level = if diagnostic.severity == Severity::Note { Level::NOTE } else { Level::WARNING };
                    let title = level.primary_title(&diagnostic.message);
                    print(title.element(snippet.annotation(AnnotationKind::Primary.span(span))));
                }
                None if diagnostic.severity == Severity::Note => note(&format!("{path}: {}", diagnostic.message)),
                None => warning(&format!("{path}: {}", diagnostic.message)),
            }
        }
        if !rest.is_empty() {
            note(&format!("{path} has {} more; --format json lists them all", rest.len()));
        }
    }
}

/// Colours a heat map, whose shades say the same without it.
pub fn colour_shades(text: &str) -> String {
    let colours = [('░', AnsiColor::Red), ('▒', AnsiColor::Yellow), ('▓', AnsiColor::Cyan), ('█', AnsiColor::Green)];
    colours.iter().fold(text.to_owned(), |text, (shade, colour)| {
        let style = colour.on_default();
        text.replace(*shade, &format!("{style}{shade}{style:#}"))
    })
}

fn print(group: Group) {
    // With standard error closed there is nobody to tell.
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
}

/// Shown only on a terminal, and cleared when dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn counting(message: impl Into<Cow<'static, str>>, total: usize) -> Self {
        let bar = ProgressBar::new(total as u64).with_message(message);
        Self(bar.with_style(style("{msg} {bar:32.cyan/dim} {pos}/{len}").progress_chars("━╸─")))
    }

    pub fn waiting(message: String) -> Self {
        let spinner = ProgressBar::new_spinner().with_style(style("{spinner:.cyan} {msg} {elapsed:.dim}"));
        if !spinner.is_hidden() {
            spinner.set_message(message);
            spinner.enable_steady_tick(Duration::from_millis(100));
        }
        Self(spinner)
    }

    pub fn advance(&self) {
        self.0.inc(1);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid")
}
