//! Reads advisories: pip-audit's JSON, OSV records, and the lists of them that OSV's tools write.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use callscope_core::decode;
use pep440_rs::Version;
use serde::Deserialize;
use serde_json::Value;

use crate::archives::is_archive;
use crate::folders::Contents;
use crate::sources::unreadable;

/// One flaw in one distribution.
#[derive(Clone, Default)]
pub struct Advisory {
    pub id: String,
    pub aliases: Vec<String>,
    pub title: String,
    pub package: String,
    pub functions: Vec<String>,
    pub fixed: Vec<String>,
    /// pip-audit has matched this version already.
    pub audited: Option<String>,
    versions: Vec<String>,
    ranges: Vec<Range>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    version: Option<String>,
    #[serde(default)]
    vulns: Vec<Vulnerability>,
}

#[derive(Deserialize)]
struct Vulnerability {
    id: String,
    #[serde(default)]
    fix_versions: Vec<String>,
    aliases: Option<Vec<String>>,
    description: Option<String>,
}

#[derive(Deserialize)]
struct Record {
    id: String,
    aliases: Option<Vec<String>>,
    summary: Option<String>,
    details: Option<String>,
    withdrawn: Option<Value>,
    affected: Option<Vec<Affected>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Affected {
    package: Package,
    ranges: Vec<Range>,
    versions: Vec<Value>,
    ecosystem_specific: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Package {
    ecosystem: String,
    name: String,
}

#[derive(Clone, Deserialize)]
struct Range {
    #[serde(rename = "type")]
    kind: String,
    events: Vec<std::collections::BTreeMap<String, Value>>,
}

/// In YAML, a version such as 5.4 may be a number.
fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// A file, or a folder or zip of them.
pub fn read(path: &Path) -> Result<Vec<Advisory>> {
    let is_record =
        |path: &str| [".json", ".yaml", ".yml"].iter().any(|end| path.ends_with(end)) && !path.starts_with('.');
    let is_many = path.is_dir() || is_archive(path);
    let files = match path {
        _ if path.is_dir() => Contents::of_folder(path, is_record)?.0,
        _ if is_many => Contents::of_archive(path, is_record)?.0,
        _ => vec![(path.display().to_string(), std::fs::read(path).with_context(|| unreadable(path))?)],
    };
    let (mut advisories, mut is_any) = (Vec::new(), false);
    for (name, bytes) in files {
        let text = decode(&bytes).text;
        let document: Result<Value> = match name.ends_with(".yaml") || name.ends_with(".yml") {
            true => serde_norway::from_str(&text).map_err(Into::into),
            false => serde_json::from_str(&text).map_err(Into::into),
        };
        is_any |= document
            .and_then(|it| gather(it, &mut advisories))
            .with_context(|| format!("cannot read the advisories in {name}"))?;
    }
    ensure!(is_any, "{} is neither pip-audit's JSON nor OSV", path.display());
    Ok(advisories)
}

/// Returns whether the document is of a known kind.
fn gather(mut document: Value, advisories: &mut Vec<Advisory>) -> Result<bool> {
    let lists = ["dependencies", "results", "packages", "vulnerabilities", "vulns"];
    if let Value::Array(items) = document {
        let is_empty = items.is_empty();
        return items.into_iter().try_fold(is_empty, |is_any, item| Ok(gather(item, advisories)? || is_any));
    } else if document["name"].is_string() && (document["vulns"].is_array() || document["skip_reason"].is_string()) {
        let Dependency { name, version, vulns } = serde_json::from_value(document)?;
        advisories.extend(vulns.into_iter().map(|it| Advisory {
            id: it.id,
            aliases: it.aliases.unwrap_or_default(),
            title: title(it.description),
            package: name.clone(),
            fixed: it.fix_versions,
            audited: version.clone(),
            ..Advisory::default()
        }));
    } else if document["id"].is_string() && ["affected", "modified"].iter().any(|&key| !document[key].is_null()) {
        advisories.extend(of_record(serde_json::from_value(document)?));
    } else if let Some(list) = lists.into_iter().find(|&list| document[list].is_array()) {
        return gather(document[list].take(), advisories);
    } else if document["bomFormat"].is_string() {
        bail!("this is CycloneDX; run pip-audit with --format json");
    } else {
        return Ok(false);
    }
    Ok(true)
}

fn of_record(record: Record) -> Vec<Advisory> {
    let Record { id, aliases, summary, details, withdrawn, affected } = record;
    let (aliases, title) = (aliases.unwrap_or_default(), title(summary.or(details)));
    let affected = affected
        .into_iter()
        .flatten()
        .filter(|it| withdrawn.is_none() && it.package.ecosystem.eq_ignore_ascii_case("PyPI"));
    let advisory = |Affected { package, mut ranges, versions, ecosystem_specific }| {
        ranges.retain(|range| range.kind != "GIT");
        Advisory {
            id: id.clone(),
            aliases: aliases.clone(),
            title: title.clone(),
            package: package.name,
            functions: ecosystem_specific["imports"].as_array().into_iter().flatten().flat_map(functions).collect(),
            fixed: ranges
                .iter()
                .flat_map(|range| &range.events)
                .filter_map(|event| event.get("fixed").map(text))
                .collect(),
            audited: None,
            versions: versions.iter().map(text).collect(),
            ranges,
        }
    };
    affected.map(advisory).collect()
}

/// PyPA's form has an `attribute` and `modules`, and Go's a `path` and `symbols`.
fn functions(import: &Value) -> Vec<String> {
    let all = |keys: [&str; 2]| {
        let values = keys
            .map(|key| &import[key])
            .into_iter()
            .flat_map(|it| it.as_array().map_or(std::slice::from_ref(it), Vec::as_slice));
        Vec::from_iter(values.filter_map(Value::as_str))
    };
    match (all(["modules", "path"]), all(["attribute", "symbols"])) {
        _ if import.is_string() => vec![text(import).replace(':', ".")],
        (modules, members) if members.is_empty() => modules.into_iter().map(str::to_owned).collect(),
        (modules, members) => {
            modules.iter().flat_map(|module| members.iter().map(move |it| format!("{module}.{it}"))).collect()
        }
    }
}

/// The first sentence of a description.
fn title(description: Option<String>) -> String {
    const LONGEST: usize = 160;
    let description = description.unwrap_or_default();
    let lines = description.lines().filter(|line| !line.starts_with('#') || line.len() > LONGEST);
    let words = Vec::from_iter(lines.flat_map(str::split_whitespace)).join(" ");
    let sentence = words.split_inclusive(". ").next().unwrap_or_default().trim();
    sentence.char_indices().nth(LONGEST).map_or(sentence.to_owned(), |(end, _)| format!("{}…", &sentence[..end]))
}

impl Advisory {
    pub fn affects(&self, installed: &str) -> bool {
        let version = installed.parse::<Version>().ok();
        let is_installed = |other: &String| other == installed || (version.is_some() && other.parse().ok() == version);
        // An audit of another version still says that all before its fixes may be affected.
        let is_before_fix = || self.fixed.iter().all(|fixed| fixed.parse().ok() > version);
        self.audited.as_ref().is_some_and(|audited| is_installed(audited) || is_before_fix())
            || self.versions.iter().any(is_installed)
            || version.as_ref().is_some_and(|version| self.ranges.iter().any(|range| range.has(version)))
    }
}

impl Range {
    /// As the OSV schema evaluates it.
    fn has(&self, version: &Version) -> bool {
        let events = self.events.iter().flatten().map(|(kind, at)| (text(at), kind.as_str()));
        let parsed = |at: String| if at == "0" { Some(None) } else { at.parse::<Version>().ok().map(Some) };
        let mut events = Vec::from_iter(events.filter_map(|(at, kind)| Some((parsed(at)?, kind))));
        events.sort();
        events.iter().fold(false, |is_affected, (at, kind)| match *kind {
            "introduced" if Some(version) >= at.as_ref() => true,
            "fixed" if Some(version) >= at.as_ref() => false,
            "last_affected" if Some(version) > at.as_ref() => false,
            _ => is_affected,
        })
    }
}
