//! `callscope facts`.

use anyhow::Result;
use callscope_core::export::{facts_as_tsv, to_json};

use crate::arguments::{Facts, FactsFormat};
use crate::folders::write_with_folders;
use crate::output::Destination;
use crate::terminal;

pub fn facts(Facts { input, excluded, format, output }: Facts) -> Result<()> {
    let facts = super::load(&input, &excluded)?.facts();
    if let Some(first) = facts.omitted.first() {
        let (count, construct, site) = (facts.omitted.len(), &first.construct, &first.site);
        terminal::note(&format!("`omitted` lists {count} of the program's constructs, such as at {site}: {construct}"));
    }
    let lines = |prefix: &str, rows: &[String]| String::from_iter(rows.iter().map(|row| format!("{prefix}{row}\n")));
    match (format, output) {
        (FactsFormat::Json, file) => Destination::new(file)?.write(&to_json(&facts, 2)),
        (FactsFormat::Tsv, None) => {
            let relations = facts_as_tsv(&facts).map(|(name, rows)| lines(&format!("{name}\t"), &rows));
            Destination::new(None)?.write(&format!("version\t{}\n{}", facts.version, relations.concat()))
        }
        (FactsFormat::Tsv, Some(folder)) => {
            let mut relations = facts_as_tsv(&facts).into_iter().chain([("version", vec![facts.version.to_string()])]);
            relations.try_for_each(|(name, rows)| {
                write_with_folders(&folder.join(format!("{name}.facts")), lines("", &rows).as_bytes())
            })
        }
    }
}
