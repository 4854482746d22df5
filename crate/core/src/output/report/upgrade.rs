//! What an upgrade or an advisory means for the application, for people.

use std::fmt::Write;

use super::reach::{answer_text, chain_text};
use crate::output::export::{count, printable};
use crate::wire::{AdvisoryAnswer, AdvisoryAnswers, Conclusion, Exposure, Reach, ReachAnswer, TargetSource, Upgrade};

/// Without `verbose`, a list is cut to this many names.
const NAMES_SHOWN: usize = 8;

pub fn upgrade_text(upgrade: &Upgrade, verbose: bool) -> String {
    let (conclusion, packages) = (&upgrade.conclusion, upgrade.packages.join(", "));
    let changed = count(conclusion.answers.len(), "installed function");
    let text = conclusion_text(conclusion, "", verbose);
    format!("The release changes {changed} of {}.\n{text}\nBy {}.\n", printable(&packages), upgrade.run.configuration)
}

pub fn advisories_text(all: &AdvisoryAnswers, verbose: bool) -> String {
    let mut text = String::new();
    for advisory in &all.advisories {
        let AdvisoryAnswer { id, aliases, title, package, installed, fixed, conclusion, .. } = advisory;
        let aliases = if aliases.is_empty() { String::new() } else { format!(" ({})", aliases.join(", ")) };
        let fix = if fixed.is_empty() { "no fix".to_owned() } else { format!("fixed in {}", fixed.join(", ")) };
        let heading = format!("{id}{aliases}: {}; {package} {installed}, {fix}", level_words(conclusion.level));
        let title = if title.is_empty() { String::new() } else { format!("  {}\n", printable(title)) };
        _ = writeln!(text, "{}\n{title}{}", printable(&heading), conclusion_text(conclusion, "  ", verbose));
    }
    let levels = [Exposure::Called, Exposure::Imported, Exposure::Unknown, Exposure::NeverImported];
    let counts = levels.map(|level| (all.advisories.iter().filter(|it| it.conclusion.level == level).count(), level));
    let counts = counts
        .into_iter()
        .filter(|&(number, _)| number > 0)
        .map(|(number, it)| format!("{number} {}", level_words(it)));
    let unmatched = (all.unmatched > 0).then(|| format!("{} for no installed version", all.unmatched));
    let counts = Some(Vec::from_iter(counts.chain(unmatched)).join(", ")).filter(|counts| !counts.is_empty());
    _ = writeln!(text, "By {}: {}.", all.run.configuration, counts.as_deref().unwrap_or("no advisory"));
    text
}

/// The releases that would make answers firmer, as pip takes them.
impl AdvisoryAnswers {
    #[doc(hidden)]
    pub fn wanted_releases(&self) -> Vec<String> {
        let is_open = |it: &&AdvisoryAnswer| {
            it.target_source == TargetSource::None && it.conclusion.level != Exposure::NeverImported
        };
        let open = self.advisories.iter().filter(is_open);
        let pins = open.filter_map(|it| Some(format!("{}=={}", it.package, it.fixed.first()?)));
        std::collections::BTreeSet::from_iter(pins).into_iter().collect()
    }
}

pub(super) fn level_words(level: Exposure) -> &'static str {
    match level {
        Exposure::NeverImported => "never imported",
        Exposure::Unknown => "perhaps imported",
        Exposure::Imported => "imported",
        Exposure::Called => "called",
    }
}

fn conclusion_text(conclusion: &Conclusion, indent: &str, verbose: bool) -> String {
    let mut text = format!("{indent}{}.\n", printable(&conclusion.summary));
    if let Some(first) = conclusion.chain.first() {
        _ = write!(
            text,
            "{indent}{}\n{}",
            printable(&first.from),
            chain_text(&conclusion.chain, &format!("{indent}  "))
        );
    }
    if conclusion.level == Exposure::NeverImported {
        return text;
    }
    let names = |is_meant: fn(&Reach) -> bool| {
        Vec::from_iter(conclusion.answers.iter().filter(|it| is_meant(it)).map(|it| &*it.query.to))
    };
    for (heading, names) in [
        ("Called", names(|reach| reach.answer == ReachAnswer::Reachable)),
        ("Not ruled out", names(|reach| reach.answer == ReachAnswer::Unreachable && !reach.certain)),
        ("Not found", names(|reach| reach.answer == ReachAnswer::Unknown)),
        ("Ruled out", names(|reach| reach.reason.is_some())),
        ("Differs, and runs on import", conclusion.other_changes.iter().map(|name| &**name).collect()),
    ] {
        let shown = if verbose { names.len() } else { names.len().min(NAMES_SHOWN) };
        text.extend((shown > 0).then(|| format!("{indent}{heading}:\n")));
        names[..shown].iter().for_each(|name| _ = writeln!(text, "{indent}  {}", printable(name)));
        text.extend(
            (shown < names.len())
                .then(|| format!("{indent}  and {} more; --verbose lists them\n", names.len() - shown)),
        );
    }
    for reach in conclusion.answers.iter().filter(|reach| verbose && reach.reason.is_none()) {
        text.push('\n');
        answer_text(reach, false)
            .lines()
            .filter(|line| !line.is_empty())
            .for_each(|line| _ = writeln!(text, "{indent}{line}"));
    }
    text
}
