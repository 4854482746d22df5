//! The digests by which two versions of some modules are compared.

use std::collections::BTreeMap;

use callscope_ir::Source;
use callscope_ir::pieces::{Piece, PieceKind, pieces};
#[cfg(not(target_family = "wasm"))]
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::input::file::File;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Kind {
    Function,
    Class,
    Variable,
    Import,
    Statement,
    /// It is also a part of the piece around it.
    Lambda,
}

/// A [`Piece`] as it is saved: its kind, its name, its digest, and what it reads, with spaces between.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Print(pub Kind, pub String, pub String, pub String);

impl Print {
    pub fn reads(&self) -> impl Iterator<Item = &str> + Clone {
        self.3.split(' ')
    }
}

/// By the name of the module.
#[derive(Default, Serialize, Deserialize)]
pub struct Fingerprints(pub(crate) BTreeMap<String, Vec<Print>>);

pub(crate) fn hexadecimal(digest: u64) -> String {
    format!("{digest:016x}")
}

impl Fingerprints {
    pub(crate) fn of<'a>(files: impl Iterator<Item = &'a File>) -> Self {
        let files = Vec::from_iter(files);
        let mut all = Self::of_sources(files.iter().map(|file| &file.module.source).collect(), true);
        for file in files {
            let module = &file.module.source.module;
            let print = |name: &str, digest| {
                Print(Kind::Lambda, name[module.len() + 1..].to_owned(), hexadecimal(digest), String::new())
            };
            let lambdas = file.lambdas().map(|(name, digest)| print(&name, digest));
            all.0.entry(module.clone()).or_default().extend(lambdas);
        }
        all
    }

    pub(crate) fn of_sources(sources: Vec<&Source>, with_annotations: bool) -> Self {
        #[cfg(not(target_family = "wasm"))]
        let sources = sources.into_par_iter();
        #[cfg(target_family = "wasm")]
        let sources = sources.into_iter();
        let prints = |source: &Source| pieces(source, with_annotations).into_iter().map(print).collect();
        Self(sources.map(|source| (source.module.clone(), prints(source))).collect())
    }
}

fn print(Piece { kind, name, digest, reads }: Piece) -> Print {
    let kind = match kind {
        PieceKind::Function => Kind::Function,
        PieceKind::Class => Kind::Class,
        PieceKind::Variable => Kind::Variable,
        PieceKind::Import => Kind::Import,
        PieceKind::Statement => Kind::Statement,
    };
    Print(kind, name, hexadecimal(digest), Vec::from_iter(reads).join(" "))
}
