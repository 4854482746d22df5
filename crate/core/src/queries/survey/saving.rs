//! Writes an analysis with the index that lets it answer questions without its program.

use std::hash::Hasher;
use std::io::{self, Write};

use callscope_ir::Definition as Binding;
use callscope_ir::pieces::Digester;
use callscope_semantics::{BUILTINS, Named};
use serde::Serialize;

use super::Index;
use crate::input::program::Program;
use crate::output::export::write_json;
use crate::queries::catalogue::{Catalogue, imported_packages};
use crate::queries::changes::Fingerprints;
use crate::queries::closure::Shelf;
use crate::queries::reach::Bounds;
use crate::queries::unused::Idle;
use crate::wire::{Analysis, NodeKind};
use crate::{CallGraph, Error, LIBRARY_PREFIX, Project};

/// What `callscope analyze --format json` writes.
#[derive(Serialize)]
pub struct Saving {
    #[serde(flatten)]
    analysis: Analysis,
    index: Index,
    fingerprints: Fingerprints,
}

impl Saving {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        write_json(self, 2, out)
    }
}

/// The same for a file that was saved with other line ends.
pub fn text_digest(text: &str) -> String {
    let mut digester = Digester::default();
    for line in text.trim_end().replace("\r\n", "\n").split(['\n', '\r']) {
        digester.write(line.trim_end().as_bytes());
        digester.write_u8(b'\n');
    }
    format!("{:016x}", Hasher::finish(&digester))
}

impl Project {
    /// For a graph of these very files and libraries.
    #[doc(hidden)]
    pub fn saving(&self, graph: &CallGraph) -> Result<Saving, Error> {
        let program = self.program(&graph.dependencies);
        let catalogue = Catalogue::of_program(&program.code);
        let mut index = Index::with_entry_points(&program, &catalogue, graph)?;
        for (indexed, file) in index.files.iter_mut().zip(&program.files) {
            indexed.digest = (!file.path().starts_with(LIBRARY_PREFIX)).then(|| text_digest(file.text()));
        }
        index.builtins = Vec::from_iter(BUILTINS.split_whitespace()).join(" ");
        index.imported = imported_packages(&program.code).map(str::to_owned).collect();
        add_aliases(&mut index, &program, &catalogue);
        let (bounds, shelf) =
            Bounds::new(Shelf::new(self, &program.code), &program.code, &catalogue, &index, &graph.run);
        (index.idle, index.bounds) = (Some(Idle::new(shelf, &program, &catalogue, &index, graph, &[])), Some(bounds));
        Ok(Saving { analysis: graph.to_analysis(), index, fingerprints: Fingerprints::of(self.files().iter()) })
    }
}

fn add_aliases(index: &mut Index, program: &Program, catalogue: &Catalogue) {
    let code = &program.code;
    for (at, listed) in catalogue.listed.iter().enumerate().filter(|&(at, _)| !catalogue.is_local(at)) {
        let Some(id) = catalogue.scope(at).filter(|_| listed.kind != NodeKind::Function) else { continue };
        let module = code.module_of(id);
        let variables = code.scope(id).variables.iter().filter(|it| !matches!(it.definition, Binding::Scope(_)));
        let mut names = Vec::from_iter(variables.map(|variable| code.text(module.symbol(variable.name))));
        if listed.kind == NodeKind::Module && !module.star_imports.is_empty() {
            let starred =
                code.links(id).flat_map(|link| code.scope(link.body).variables.iter().map(move |it| (link.body, it)));
            names.extend(starred.map(|(body, variable)| code.text(code.module_of(body).symbol(variable.name))));
        }
        for alias in names.into_iter().map(|name| format!("{}.{name}", listed.name)) {
            let meant = code.follow_name(&alias).map(|named| match named {
                Named::Scope(scope) => code.scope(scope).qualified_name.clone(),
                Named::WithoutSource(path) => path,
            });
            index.aliases.extend(meant.filter(|meant| *meant != alias).map(|meant| (alias, meant)));
        }
        let ancestors =
            Vec::from_iter(code.ancestors_by_name(id).into_iter().map(|base| code.scope(base).qualified_name.clone()));
        index.ancestors.extend((!ancestors.is_empty()).then(|| (listed.name.to_owned(), ancestors)));
    }
}
