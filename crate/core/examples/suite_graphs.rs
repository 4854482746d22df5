//! Prints each algorithm's graph of each bundled case, for `tests/parity` to compare with the wasm package's.
//!
//! A process for each would take minutes. The profiles and the formats take turns, and JSON shows the most.

use callscope_core::export::{export, to_json};
use callscope_core::wire::GraphFormat::{Dot, Graphml, Json, Mermaid, Pycg, Text};
use callscope_core::wire::{Language, RunOptions};
use callscope_core::{Analyser, Error, Project, algorithms, suite};

fn main() -> Result<(), Error> {
    let formats = [Json, Text, Json, Pycg, Json, Dot, Json, Mermaid, Graphml].into_iter().cycle();
    let languages = [Language::Published, Language::Full].into_iter().cycle();
    for (case, (format, language)) in suite::bundled()?.cases.into_iter().zip(formats.zip(languages)) {
        let mut project = Project::of(case.files);
        for info in algorithms() {
            let analyser = Analyser::new(&info.id, &RunOptions { language: Some(language), ..RunOptions::default() })?;
            let graph = project.analyse(&analyser)?;
            let text = if format == Json { to_json(&project.saving(&graph)?, 2) } else { export(&graph, format) };
            println!("{}", serde_json::json!([case.name, info.id, language, format, text]));
        }
    }
    Ok(())
}
