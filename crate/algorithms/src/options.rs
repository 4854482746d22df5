//! The language profile and the settings of one run.

use std::fmt;

use callscope_semantics::concrete::Answers;
use callscope_semantics::provenance::{Detail, Focus};
use callscope_semantics::{Feature, Limit, Limits, Policy, Profile};

use crate::Description;
use crate::support::{MAX_CONTEXTS, MAX_STEPS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// As much of Python as the algorithm's paper handles.
    Published,
    /// All that Callscope knows of Python, so that what is still wrong is the algorithm's own doing.
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingKind {
    Switch,
    Count,
}

#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub key: &'static str,
    pub help: &'static str,
    pub kind: SettingKind,
    /// For a switch, 1 is on and 0 is off.
    pub default: u64,
}

#[derive(Clone, Debug)]
pub struct Options {
    pub language: Language,
    /// Whether to fill in `Findings::bindings`.
    pub reports_bindings: bool,
    /// And the types of fields and items.
    pub reports_members: bool,
    /// What the host has evaluated so far. None if it is not to be asked.
    pub answers: Option<Answers>,
    /// Only a test turns this off: see `Policy::takes_shortcuts`.
    pub takes_shortcuts: bool,
    /// Only a test turns this on: see `Policy::is_backwards`.
    pub is_backwards: bool,
    /// Only a test sets these. They take the place of the defaults and of the settings.
    pub limits: Option<Limits>,
    /// How much to put in `Findings::record`.
    pub recording: Option<Detail>,
    pub focus: Option<Focus>,
    /// Left out of the full profile, unless the paper has them. This finds out which feature an edge needs.
    pub withheld: Vec<Feature>,
    values: Vec<(Setting, u64)>,
    given: Vec<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionError(String);

impl fmt::Display for OptionError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for OptionError {}

impl Options {
    /// Checks `KEY=VALUE` pairs against what an algorithm offers.
    pub fn new<'a>(
        algorithm: &Description,
        language: Option<Language>,
        settings: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, OptionError> {
        let mut values: Vec<_> = algorithm.settings.iter().map(|&setting| (setting, setting.default)).collect();
        let mut given = Vec::new();
        for (key, text) in settings {
            let Some((setting, value)) = values.iter_mut().find(|(setting, _)| setting.key == key) else {
                let known: Vec<_> = algorithm.settings.iter().map(|setting| setting.key).collect();
                return Err(OptionError(format!(
                    "{} has no setting `{key}`; it has {}",
                    algorithm.id,
                    known.join(", ")
                )));
            };
            given.push(setting.key);
            *value = match (setting.kind, text.trim()) {
                (SettingKind::Switch, "on" | "true" | "1") => Ok(1),
                (SettingKind::Switch, "off" | "false" | "0") => Ok(0),
                (SettingKind::Switch, _) => Err("`on` or `off`"),
                (SettingKind::Count, number) => number.parse().map_err(|_| "a whole number, 0 or more"),
            }
            .map_err(|expected| OptionError(format!("`{key}` takes {expected}, not `{text}`")))?;
        }
        Ok(Self {
            language: language.unwrap_or(algorithm.default_language),
            reports_bindings: false,
            reports_members: false,
            answers: None,
            takes_shortcuts: true,
            is_backwards: false,
            limits: None,
            recording: None,
            focus: None,
            withheld: Vec::new(),
            values,
            given,
        })
    }

    /// Every setting of the algorithm, with its value in this run.
    pub fn settings(&self) -> impl Iterator<Item = (Setting, u64)> {
        self.values.iter().copied()
    }

    pub(crate) fn get(&self, setting: Setting) -> u64 {
        self.settings().find(|(other, _)| other.key == setting.key).map_or(setting.default, |(_, value)| value)
    }

    /// For a setting whose default depends on the others. Returns its value.
    pub(crate) fn default_to(&mut self, setting: Setting, default: u64) -> u64 {
        let own = self.values.iter_mut().filter(|(other, _)| other.key == setting.key);
        own.filter(|_| !self.given.contains(&setting.key)).for_each(|(_, value)| *value = default);
        self.get(setting)
    }

    /// A setting for which 0 means no limit.
    pub(crate) fn limit(&self, setting: Setting) -> u64 {
        Some(self.get(setting)).filter(|&limit| limit > 0).unwrap_or(u64::MAX)
    }

    /// What all solvers take from their options. `widen-above` sets the limit on objects, and each of the others that
    /// is a share of it.
    pub(crate) fn policy(&self, published: &[Feature], widen_above: Setting, shares: &[(Limit, usize)]) -> Policy {
        let count = |setting| self.limit(setting).min(u32::MAX.into()) as usize;
        let mut limits = Limits::default();
        limits[Limit::Contexts] = count(MAX_CONTEXTS);
        for &(limit, divisor) in [(Limit::Objects, 1), (Limit::Forwarding, 1)].iter().chain(shares) {
            limits[limit] = count(widen_above).div_ceil(divisor);
        }
        Policy {
            profile: self.profile(published),
            limits: self.limits.unwrap_or(limits),
            max_steps: self.limit(MAX_STEPS),
            takes_shortcuts: self.takes_shortcuts,
            is_backwards: self.is_backwards,
            recording: self.recording,
            focus: self.focus,
            reports_members: self.reports_members,
            ..Policy::default()
        }
    }

    pub(crate) fn profile(&self, published: &[Feature]) -> Profile {
        match self.language {
            Language::Published => Profile::only(published),
            Language::Full => Profile::FULL.without(&self.withheld).with(Profile::only(published)),
        }
    }
}
