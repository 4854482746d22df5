//! Counts the edges that change when each solver does the work of its rounds in the opposite order. None should.
//!
//!     cargo run --release -p callscope-core --example backwards -- [--full] FOLDER...

mod folder;

use std::collections::BTreeSet;
use std::error::Error;
use std::path::Path;

use callscope_core::wire::{Language, RunOptions};
use callscope_core::{Analyser, Project, algorithms};

fn main() -> Result<(), Box<dyn Error>> {
    let mut total = 0;
    let (flags, names): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|argument| argument == "--full");
    let language = (!flags.is_empty()).then_some(Language::Full);
    for name in names {
        let mut project = Project::of(folder::read(Path::new(&name))?);
        for info in algorithms() {
            let analyser = Analyser::new(&info.id, &RunOptions { language, ..RunOptions::default() })?;
            let forwards = project.analyse(&analyser)?;
            let backwards = project.analyse(&analyser.adjusted(|options| options.is_backwards = true))?;
            if !(forwards.run.finished && backwards.run.finished) {
                println!("{name} {}: cut short, and so not compared", info.id);
                continue;
            }
            let changed =
                BTreeSet::from_iter(forwards.calls()).symmetric_difference(&backwards.calls().collect()).count();
            println!("{name} {}: {} edges; backwards {changed}", info.id, forwards.calls().len());
            total += changed;
        }
    }
    if total == 0 { Ok(()) } else { Err(format!("{total} edges changed").into()) }
}
