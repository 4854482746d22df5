//! The algorithms as the hosts see them: descriptions, and a choice of one with its options.

use std::collections::BTreeSet;

use callscope_algorithms::{self as algorithms, Description, Options, SettingKind};
use callscope_semantics::provenance::Detail;
use callscope_semantics::{Feature, Findings, Program};

use super::variant::Variant;
use crate::Error;
use crate::wire::{AlgorithmInfo, Answer, Basis, Configuration, Language, RunOptions, SettingInfo, SettingValue};

pub fn algorithms() -> Vec<AlgorithmInfo> {
    algorithms::all().into_iter().map(|algorithm| info(&Variant::plain(algorithm))).collect()
}

/// Describes an algorithm, or a variant of one such as `andersen:k-object=2`.
pub fn algorithm(id: &str) -> Result<AlgorithmInfo, Error> {
    let analyser = Analyser::configure(Variant::parse(id)?, None, &[])?;
    let mut info = info(&analyser.variant);
    info.default_language = analyser.configuration.language;
    for (name, value) in analyser.changed_properties {
        info.properties.iter_mut().filter(|(own, _)| own == name).for_each(|(_, own)| own.clone_from(&value));
    }
    for setting in &mut info.settings {
        setting.default = analyser.configuration.settings[&setting.key];
    }
    Ok(info)
}

pub fn default_algorithm() -> &'static str {
    algorithms::DEFAULT
}

/// An algorithm with valid options.
#[derive(Clone)]
pub struct Analyser {
    variant: Variant,
    changed_properties: Vec<(&'static str, String)>,
    options: Options,
    configuration: Configuration,
    /// None if each algorithm is to have its own default.
    asked_language: Option<Language>,
}

impl Analyser {
    pub fn new(id: &str, options: &RunOptions) -> Result<Self, Error> {
        let settings = options.settings.iter().flatten().map(|(key, value)| (key.clone(), value.to_string()));
        let analyser = Self::configure(Variant::parse(id)?, options.language, &Vec::from_iter(settings))?;
        let analyser = match options.answers.clone() {
            Some(answers) => analyser.knowing(answers),
            None => analyser,
        };
        Ok(analyser.keeping(options.basis.unwrap_or(Basis::weakest())).starting_from(options.entries.iter().flatten()))
    }

    /// The default algorithms if `ids` is empty. A setting goes to those that have it, and one of them must.
    #[doc(hidden)]
    pub fn several(
        ids: &[String],
        language: Option<Language>,
        settings: &[(String, String)],
    ) -> Result<Vec<Self>, Error> {
        let mut chosen = Variant::parse_list(ids)?;
        let mut seen = BTreeSet::new();
        chosen.retain(|variant| seen.insert(variant.to_string()));
        if chosen.is_empty() {
            chosen.extend(algorithms::defaults().into_iter().map(Variant::plain));
        }
        let keys = |variant: &Variant| variant.algorithm.describe().settings.into_iter().map(|setting| setting.key);
        let known: BTreeSet<_> = chosen.iter().flat_map(keys).collect();
        if let Some((key, _)) = settings.iter().find(|(key, _)| !known.contains(key.as_str())) {
            let ids = Vec::from_iter(chosen.iter().map(Variant::to_string)).join(", ");
            let known = if known.is_empty() { "none".to_owned() } else { Vec::from_iter(known).join(", ") };
            return Err(Error::Setting(format!("there is no setting `{key}`; the settings of {ids} are: {known}")));
        }
        let configure = |variant: Variant| {
            let own = settings.iter().filter(|(key, _)| keys(&variant).any(|known| known == key));
            Self::configure(variant.clone(), language, &Vec::from_iter(own.cloned()))
        };
        chosen.into_iter().map(configure).collect()
    }

    /// What the variant itself says comes first.
    fn configure(variant: Variant, language: Option<Language>, settings: &[(String, String)]) -> Result<Self, Error> {
        let description = variant.algorithm.describe();
        let pairs = settings.iter().chain(variant.settings()).map(|(key, value)| (key.as_str(), value.as_str()));
        let profile = variant.language()?.or(language).map(|language| match language {
            Language::Published => algorithms::Language::Published,
            Language::Full => algorithms::Language::Full,
        });
        let mut options =
            Options::new(&description, profile, pairs).map_err(|error| Error::Setting(error.to_string()))?;
        let changed_properties = variant.algorithm.complete(&mut options).map_err(Error::Setting)?;
        let values = options.settings().map(|(setting, number)| (setting.key.to_owned(), value(setting.kind, number)));
        let configuration = Configuration {
            algorithm: variant.to_string(),
            language: wire_language(options.language),
            basis: Basis::weakest(),
            settings: values.collect(),
            entries: Vec::new(),
            evaluated: false,
            tool: false,
        };
        Ok(Self { variant, changed_properties, options, configuration, asked_language: language })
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
        self.variant.algorithm.evaluates()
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
        let other = Self::configure(Variant::parse(id)?, self.asked_language, &[])?;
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
        self.variant.algorithm.describe()
    }

    pub(crate) fn title(&self) -> String {
        self.variant.title()
    }

    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn restore(&self, state: &[u8]) -> Option<Box<dyn algorithms::Incremental>> {
        self.variant.algorithm.restore(state)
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
        self.variant.algorithm.incremental()
    }

    pub(crate) fn run(&self, program: &Program) -> Findings {
        self.variant.algorithm.analyse(program, &self.options)
    }
}

fn info(variant: &Variant) -> AlgorithmInfo {
    let (description, id) = (variant.algorithm.describe(), variant.to_string());
    let settings = description.settings.iter().map(|setting| SettingInfo {
        key: setting.key.to_owned(),
        help: setting.help.to_owned(),
        default: value(setting.kind, setting.default),
    });
    AlgorithmInfo {
        is_default: algorithms::defaults().iter().any(|algorithm| algorithm.describe().id == id),
        id,
        title: variant.title(),
        summary: description.summary.to_owned(),
        citation: description.citation.to_owned(),
        properties: description.properties.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect(),
        default_language: wire_language(description.default_language),
        settings: settings.collect(),
        evaluates: variant.algorithm.evaluates(),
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
