//! Advisories as SARIF 2.1.0, which code-scanning services read.

use callscope_ir::Order;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::upgrade::level_words;
use crate::LIBRARY_PREFIX;
use crate::output::export::to_json;
use crate::wire::{AdvisoryAnswer, AdvisoryAnswers, ChainStep, Exposure, Location};

const IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'_').remove(b'-');

/// The application's paths start with the `prefix`. An answer without a chain is put on the `manifest`.
pub fn sarif(all: &AdvisoryAnswers, prefix: &str, manifest: &str) -> String {
    let uri = |path: &str| utf8_percent_encode(path, IN_A_PATH).to_string();
    let place = |at: &Location| {
        let artifact = match at.file.strip_prefix(LIBRARY_PREFIX) {
            Some(path) => json!({"uri": uri(path), "uriBaseId": "LIBRARIES"}),
            None => json!({"uri": uri(&format!("{prefix}{}", at.file))}),
        };
        let region =
            json!({"startLine": at.line, "startColumn": at.column, "endLine": at.end_line, "endColumn": at.end_column});
        json!({"artifactLocation": artifact, "region": region})
    };
    let result = |advisory: &AdvisoryAnswer| {
        let AdvisoryAnswer { id, package, installed, conclusion, .. } = advisory;
        let level = match conclusion.level {
            Exposure::Called => "error",
            _ if conclusion.certain => "note",
            _ => "warning",
        };
        let last_own = conclusion.chain.iter().rfind(|step| !step.location.file.starts_with(LIBRARY_PREFIX));
        let nowhere = || json!({"artifactLocation": {"uri": uri(manifest)}, "region": {"startLine": 1}});
        let mut result = json!({
            "ruleId": id,
            "level": level,
            "message": message(&format!("{package} {installed}: {}. {}.", level_words(conclusion.level), conclusion.summary)),
            "locations": [{"physicalLocation": last_own.map_or_else(nowhere, |step| place(&step.location))}],
            "partialFingerprints": {"advisory/v1": format!("{id} {package}")},
            "properties": {"level": conclusion.level, "certain": conclusion.certain},
        });
        let step = |step: &ChainStep| json!({"location": {"physicalLocation": place(&step.location), "message": message(&format!("{} → {}", step.from, step.to))}});
        if !conclusion.chain.is_empty() {
            result["codeFlows"] =
                json!([{"threadFlows": [{"locations": Vec::from_iter(conclusion.chain.iter().map(step))}]}]);
        }
        result
    };
    let mut rules = Vec::from_iter(&all.advisories);
    rules.order_by_key(|advisory| &advisory.id);
    rules.dedup_by_key(|advisory| &advisory.id);
    let driver = json!({"name": "Callscope", "version": env!("CARGO_PKG_VERSION"), "rules": Vec::from_iter(rules.into_iter().map(rule))});
    let run = json!({
        "tool": {"driver": driver},
        "originalUriBaseIds": {"LIBRARIES": {"description": message("The folders of installed packages")}},
        "results": Vec::from_iter(all.advisories.iter().map(result)),
    });
    to_json(&json!({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}), 4)
}

fn rule(AdvisoryAnswer { id, aliases, title, package, fixed, .. }: &AdvisoryAnswer) -> Value {
    let fix = if fixed.is_empty() {
        "No release fixes it.".to_owned()
    } else {
        format!("Upgrade {package} to {}.", fixed.join(" or "))
    };
    let tags = Vec::from_iter(["security"].into_iter().chain(aliases.iter().map(String::as_str)));
    json!({"id": id, "shortDescription": message(if title.is_empty() { id } else { title }), "help": message(&fix), "properties": {"tags": tags}})
}

/// SARIF reads brackets as links.
fn message(text: &str) -> Value {
    json!({"text": text.replace('[', "\\[").replace(']', "\\]")})
}
