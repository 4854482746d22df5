//! One parsed file.

use std::sync::Arc;

use callscope_ir::pieces::digest;
use callscope_ir::{Interner, Lowered, Module, ScopeKind, Source, Span};
#[cfg(not(target_family = "wasm"))]
use rayon::prelude::*;

use crate::input::lines::LineIndex;
use crate::wire::Diagnostic;

/// In characters.
const LONGEST_EXCERPT: usize = 160;

pub(crate) struct File {
    pub module: Module,
    pub lines: LineIndex,
    /// The revision of the project in which it was parsed, or last moved to another project folder.
    pub revision: u64,
}

impl File {
    /// On all cores, where there are threads. Each file is followed by `on_parsed`.
    pub fn parse_all(
        sources: Vec<Source>,
        lower: fn(Source) -> Lowered,
        interner: &mut Interner,
        on_parsed: &(dyn Fn() + Sync),
    ) -> Vec<Self> {
        #[cfg(not(target_family = "wasm"))]
        let sources = sources.into_par_iter();
        #[cfg(target_family = "wasm")]
        let sources = sources.into_iter();
        let parse = |source: Source| {
            let parsed = (LineIndex::new(&source.path, &source.text), lower(source));
            on_parsed();
            parsed
        };
        let parsed: Vec<_> = sources.map(parse).collect();
        parsed.into_iter().map(|(lines, lowered)| Self { module: lowered.link(interner), lines, revision: 0 }).collect()
    }

    pub fn path(&self) -> &str {
        &self.module.source.path
    }

    pub fn text(&self) -> &str {
        &self.module.source.text
    }

    /// Each with a digest of its text, however that is laid out.
    pub fn lambdas(&self) -> impl Iterator<Item = (Arc<str>, u64)> {
        self.module.scopes.iter().filter(|scope| scope.kind == ScopeKind::Lambda).map(|scope| {
            let text = self.text().get(scope.span.start as usize..scope.span.end as usize).unwrap_or_default();
            (scope.qualified_name.as_str().into(), digest(&String::from_iter(text.split_whitespace())))
        })
    }

    pub fn diagnostics(&self) -> impl Iterator<Item = Diagnostic> {
        self.module.diagnostics.iter().map(|diagnostic| {
            if diagnostic.is_note {
                return Diagnostic::note(self.path(), &diagnostic.message);
            }
            self.warning(diagnostic.span, &diagnostic.message)
        })
    }

    pub fn warning(&self, span: Span, message: &str) -> Diagnostic {
        let location = (span != Span::default()).then(|| self.lines.location(span));
        let line = location.as_ref().and_then(|location| self.lines.excerpt(self.text(), location));
        let excerpt = line.map(|(line, _)| line.trim().chars().take(LONGEST_EXCERPT).collect());
        Diagnostic { location, excerpt, ..Diagnostic::for_file(self.path(), message) }
    }
}
