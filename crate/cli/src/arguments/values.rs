//! Parses the values of options.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::time::Duration;

use callscope_core::algorithms;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command};

/// Parses one of the core's enums, which know nothing of clap, from a name, a value and a line of help for each.
pub fn choice<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T, &'static str); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(name, _, help)| PossibleValue::new(name).help(help)))
        .try_map(move |given| choices.iter().find(|choice| choice.0 == given).map(|choice| choice.1).ok_or("unknown"))
}

/// An algorithm, or a variant of one, whose settings the core checks.
#[derive(Clone)]
pub struct AlgorithmIds(PossibleValuesParser);

pub fn algorithm_ids() -> AlgorithmIds {
    AlgorithmIds(PossibleValuesParser::new(
        algorithms().into_iter().map(|info| PossibleValue::new(info.id).help(info.summary)),
    ))
}

impl TypedValueParser for AlgorithmIds {
    type Value = String;

    fn parse_ref(&self, command: &Command, argument: Option<&Arg>, value: &OsStr) -> Result<String, clap::Error> {
        match value.to_str().filter(|id| id.contains([':', '='])) {
            Some(variant) => Ok(variant.to_owned()),
            None => self.0.parse_ref(command, argument, value),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.0.possible_values()
    }
}

pub fn setting(argument: &str) -> Result<(String, String), &'static str> {
    let (key, value) = argument.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

pub fn named_path(argument: &str) -> Result<(String, PathBuf), &'static str> {
    let named = argument.split_once('=').filter(|(name, path)| !name.trim().is_empty() && !path.is_empty());
    named.map(|(name, path)| (name.trim().to_owned(), path.into())).ok_or("write it as NAME=PATH")
}

pub fn seconds(argument: &str) -> Result<Duration, &'static str> {
    let time = argument.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0")
}

pub fn settings_help() -> String {
    let mut settings: Vec<(_, Vec<String>)> = Vec::new();
    for algorithm in algorithms() {
        for setting in algorithm.settings {
            match settings.iter_mut().find(|(known, _)| *known == setting) {
                Some((_, owners)) => owners.push(algorithm.id.clone()),
                None => settings.push((setting, vec![algorithm.id.clone()])),
            }
        }
    }
    let lines = settings.iter().map(|(setting, owners)| {
        format!("\n- {}={} ({}): {}", setting.key, setting.default, owners.join(", "), setting.help)
    });
    format!(
        "Change a setting of the algorithms that have it\n\nSettings, with their defaults:{}",
        String::from_iter(lines)
    )
}

pub fn depth(argument: &str) -> Result<u32, &'static str> {
    match argument.trim() {
        "all" => Ok(u32::MAX),
        number => number.parse().map_err(|_| "give a whole number, or all"),
    }
}
