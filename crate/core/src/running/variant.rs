//! The name of an algorithm, perhaps with settings of its own: `andersen:k-object=2:k-heap=1`.

use std::fmt;

use callscope_algorithms::{self as algorithms, Algorithm};

use crate::Error;
use crate::wire::Language;

/// Stands among the settings, and chooses the language profile.
const LANGUAGE: &str = "language";

#[derive(Clone)]
pub(crate) struct Variant {
    pub algorithm: &'static dyn Algorithm,
    /// As they were written.
    pairs: Vec<(String, String)>,
}

impl Variant {
    pub fn parse(id: &str) -> Result<Self, Error> {
        let mut parts = id.split([':', ',']).map(str::trim);
        let name = parts.next().unwrap_or_default();
        let algorithm = algorithms::find(name).ok_or_else(|| Error::UnknownAlgorithm {
            id: name.to_owned(),
            known: Vec::from_iter(algorithms::all().into_iter().map(|it| it.describe().id)).join(", "),
        })?;
        let pair = |part: &str| match part.split_once('=') {
            Some((key, value)) => Ok((key.trim().to_owned(), value.trim().to_owned())),
            None => Err(Error::Setting(format!("`{id}` is no variant; write one as {name}:KEY=VALUE"))),
        };
        Ok(Self { algorithm, pairs: parts.map(pair).collect::<Result<_, _>>()? })
    }

    /// In a list that was split at its commas, a `KEY=VALUE` by itself goes on with the variant before it.
    pub fn parse_list(ids: &[String]) -> Result<Vec<Self>, Error> {
        let groups = ids.chunk_by(|_, next| next.split(':').next().is_some_and(|start| start.contains('=')));
        groups.map(|parts| Self::parse(&parts.join(":"))).collect()
    }

    pub fn plain(algorithm: &'static dyn Algorithm) -> Self {
        Self { algorithm, pairs: Vec::new() }
    }

    pub fn settings(&self) -> impl Iterator<Item = &(String, String)> {
        self.pairs.iter().filter(|(key, _)| key != LANGUAGE)
    }

    pub fn language(&self) -> Result<Option<Language>, Error> {
        let Some((_, name)) = self.pairs.iter().rfind(|(key, _)| key == LANGUAGE) else { return Ok(None) };
        let known = [Language::Published, Language::Full].into_iter().find(|language| language.id() == name);
        known.map(Some).ok_or_else(|| Error::Setting(format!("`{LANGUAGE}` takes `published` or `full`, not `{name}`")))
    }

    /// `Andersen (k-object=2)`
    pub fn title(&self) -> String {
        let pairs = Vec::from_iter(self.pairs.iter().map(|(key, value)| format!("{key}={value}")));
        let title = self.algorithm.describe().title;
        if pairs.is_empty() { title.to_owned() } else { format!("{title} ({})", pairs.join(", ")) }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.algorithm.describe().id)?;
        self.pairs.iter().try_for_each(|(key, value)| write!(out, ":{key}={value}"))
    }
}
