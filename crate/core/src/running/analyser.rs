//! The algorithms as the hosts see them: descriptions, and a choice of one with its options.

use std::collections::BTreeSet;

use callscope_algorithms::{self as algorithms, Algorithm, Description, Options, SettingKind};
use callscope_semantics::provenance::Detail;
use callscope_semantics::{Feature, Findings, Program};

use crate::Error;
use crate::wire::{AlgorithmInfo, Answer, Basis, Configuration, Language, RunOptions, SettingInfo, SettingValue};

pub fn algorithms() -> Vec<AlgorithmInfo> {
    algorithms::all().into_iter().map(|algorithm| info(&algorithm.describe(), algorithm.evaluates())).collect()
}

pub fn default_algorithm() -> &'static str {
    algorithms::DEFAULT
}

/// An algorithm with valid options.
#[derive(Clone)]
pub struct Analyser {
    algorithm: &'static dyn Algorithm,
    options: Options,
    configuration: Configuration,
    /// None if each algorithm is to have its own default.
    asked_language: Option<Language>,
}

impl Analyser {
    pub fn new(id: &str, options: &RunOptions) -> Result<Self, Error> {
        let settings = options.settings.iter().flatten().map(|(key, value)| (key.clone(), value.to_string()));
        let analyser = Self::configure(find(id)?, options.language, &Vec::from_iter(settings))?;
        let analyser = match options.answers.clone() {
            Some(answers) => analyser.knowing(answers),
            None => analyser,
        };
        Ok(analyser.keeping(options.basis.unwrap_or(Basis::weakest())).starting_from(options.entries.iter().flatten()))
    }

    /// All algorithms if `ids` is empty. A setting goes to those that have it, and one of them must.
    #[doc(hidden)]
    pub fn several(
        ids: &[String],
        language: Option<Language>,
        settings: &[(String, String)],
    ) -> Result<Vec<Self>, Error> {
        let distinct = ids.iter().enumerate().filter(|(at, id)| !ids[..*at].contains(id));
        let named = distinct.map(|(_, id)| find(id)).collect::<Result<Vec<_>, _>>()?;
        let chosen = if named.is_empty() { algorithms::all() } else { named };
        let keys = |algorithm: &dyn Algorithm| algorithm.describe().settings.into_iter().map(|setting| setting.key);
        let known: BTreeSet<_> = chosen.iter().flat_map(|algorithm| keys(*algorithm)).collect();
        if let Some((key, _)) = settings.iter().find(|(key, _)| !known.contains(key.as_str())) {
            let ids = Vec::from_iter(chosen.iter().map(|algorithm| algorithm.describe().id)).join(", ");
            let known = if known.is_empty() { "none".to_owned() } else { Vec::from_iter(known).join(", ") };
            return Err(Error::Setting(format!("there is no setting `{key}`; the settings of {ids} are: {known}")));
        }
        let configure = |algorithm| {
            let own = settings.iter().filter(|(key, _)| keys(algorithm).any(|known| known == key));
            Self::configure(algorithm, language, &Vec::from_iter(own.cloned()))
        };
        chosen.into_iter().map(configure).collect()
    }

    fn configure(
        algorithm: &'static dyn Algorithm,
        language: Option<Language>,
        settings: &[(String, String)],
    ) -> Result<Self, Error> {
        let description = algorithm.describe();
        let pairs = settings.iter().map(|(key, value)| (key.as_str(), value.as_str()));
        let profile = language.map(|language| match language {
            Language::Published => algorithms::Language::Published,
            Language::Full => algorithms::Language::Full,
        });
        let options = Options::new(&description, profile, pairs).map_err(|error| Error::Setting(error.to_string()))?;
        let values = options.settings().map(|(setting, number)| (setting.key.to_owned(), value(setting.kind, number)));
        let configuration = Configuration {
            algorithm: description.id.to_owned(),
            language: wire_language(options.language),
            basis: Basis::weakest(),
            settings: values.collect(),
            entries: Vec::new(),
            evaluated: false,
            tool: false,
        };
        Ok(Self { algorithm, options, configuration, asked_language: language })
    }

    /// Keeps only the calls that are at least as firm as `basis`.
    #[doc(hidden)]
    pub fn keeping(mut self, basis: Basis) -> Self {
        self.configuration.basis = basis;
        self
    }

    /// Makes these functions, classes and modules the only roots. With none, all of the application is.
    #[doc(hidden)]
    pub fn starting_from<'a>(mut self, entries: impl IntoIterator<Item = &'a String>) -> Self {
        let entries: BTreeSet<_> = entries.into_iter().map(|entry| entry.trim().to_owned()).collect();
        self.configuration.entries = entries.into_iter().collect();
        self
    }

    /// For the tests of what the limits and the order of work may change.
    #[doc(hidden)]
    pub fn adjusted(mut self, adjust: impl FnOnce(&mut Options)) -> Self {
        adjust(&mut self.options);
        self
    }

    /// Makes a run fill in [`crate::CallGraph::types`].
    #[doc(hidden)]
    pub fn with_types(mut self) -> Self {
        self.options.reports_bindings = true;
        self
    }

    /// The same, with the fields of objects and the items of containers.
    #[doc(hidden)]
    pub fn with_members(mut self) -> Self {
        self.options.reports_members = true;
        self.with_types()
    }

    #[doc(hidden)]
    pub fn evaluates(&self) -> bool {
        self.algorithm.evaluates()
    }

    /// Turns hybrid evaluation on, if the algorithm has it, and adds to its answers.
    pub(crate) fn knowing(mut self, answers: impl IntoIterator<Item = (String, Answer)>) -> Self {
        if self.evaluates() {
            self.configuration.evaluated = true;
            let known = self.options.answers.get_or_insert_default();
            known.extend(answers.into_iter().map(|(question, answer)| (question, answer.into())));
        }
        self
    }

    /// Another algorithm, with its default settings and all else as here.
    pub(crate) fn beside(&self, id: &str) -> Result<Self, Error> {
        let other = Self::configure(find(id)?, self.asked_language, &[])?;
        Ok(other.keeping(self.configuration.basis).starting_from(&self.configuration.entries))
    }

    /// With the full profile, but for some features that its paper lacks.
    pub(crate) fn in_full(&self, withheld: Vec<Feature>) -> Self {
        let mut fuller = self.clone();
        fuller.configuration.language = Language::Full;
        (fuller.options.language, fuller.options.withheld) = (algorithms::Language::Full, withheld);
        fuller
    }

    pub(crate) fn recording(&self, detail: Option<Detail>) -> Self {
        let mut recording = self.clone();
        recording.options.recording = detail;
        recording
    }

    pub(crate) fn description(&self) -> Description {
        self.algorithm.describe()
    }

    pub(crate) fn reports_types(&self) -> bool {
        self.options.reports_bindings
    }

    pub fn configuration(&self) -> &Configuration {
        &self.configuration
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    pub(crate) fn weakest_basis(&self) -> callscope_semantics::Basis {
        match self.configuration.basis {
            Basis::Flow => callscope_semantics::Basis::Flow,
            Basis::Annotation => callscope_semantics::Basis::Annotation,
            Basis::Name => callscope_semantics::Basis::Name,
        }
    }

    #[doc(hidden)]
    pub fn is_incremental(&self) -> bool {
        self.incremental().is_some()
    }

    pub(crate) fn incremental(&self) -> Option<algorithms::Start> {
        self.algorithm.incremental()
    }

    pub(crate) fn run(&self, program: &Program) -> Findings {
        self.algorithm.analyse(program, &self.options)
    }
}

fn find(id: &str) -> Result<&'static dyn Algorithm, Error> {
    algorithms::find(id).ok_or_else(|| Error::UnknownAlgorithm {
        id: id.to_owned(),
        known: Vec::from_iter(algorithms().into_iter().map(|info| info.id)).join(", "),
    })
}

fn info(description: &Description, evaluates: bool) -> AlgorithmInfo {
    let settings = description.settings.iter().map(|setting| SettingInfo {
        key: setting.key.to_owned(),
        help: setting.help.to_owned(),
        default: value(setting.kind, setting.default),
    });
    AlgorithmInfo {
        id: description.id.to_owned(),
        title: description.title.to_owned(),
        summary: description.summary.to_owned(),
        citation: description.citation.to_owned(),
        properties: description.properties.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect(),
        default_language: wire_language(description.default_language),
        settings: settings.collect(),
        evaluates,
    }
}

fn wire_language(language: algorithms::Language) -> Language {
    match language {
        algorithms::Language::Published => Language::Published,
        algorithms::Language::Full => Language::Full,
    }
}

fn value(kind: SettingKind, number: u64) -> SettingValue {
    match kind {
        SettingKind::Switch => SettingValue::Switch(number != 0),
        SettingKind::Count => SettingValue::Count(number),
    }
}
