//! How much faster `cha` and `fusion` follow an edit of one function than they build their graphs. Prints JSON.
//!
//!     cargo run --release -p callscope-core --example edit_speed -- FOLDER [published|full]
//!
//! All on one thread, from the text of all files in memory. A full build parses them all. An update finds the file
//! that differs and parses it. That of `cha` takes the six steps and ends in a patch, and that of `fusion` in a graph.

mod folder;

use std::error::Error;
use std::path::Path;
use std::time::Instant;

use callscope_core::wire::{RunOptions, SourceFile};
use callscope_core::{Analyser, Project, Tracker};
use serde_json::{Value, json};

const BUILDS: usize = 9;
const EDITS: usize = 301;
const FUSION_EDITS: usize = 7;

/// Takes a file's text, the offset of a `def` line, and that of the line after it.
type Change = fn(&str, usize, usize) -> String;

fn add_call(text: &str, _: usize, body: usize) -> String {
    let indent = text[body..].len() - text[body..].trim_start_matches(' ').len();
    format!("{}{:indent$}print(edited.get())\n{}", &text[..body], "", &text[body..])
}

fn rename(text: &str, header: usize, _: usize) -> String {
    text[..header].to_owned() + &text[header..].replacen("def ", "def renamed_", 1)
}

fn add_comment(text: &str, header: usize, _: usize) -> String {
    format!("{}# edited\n{}", &text[..header], &text[header..])
}

/// A file's place, and the offsets of a [`Change`].
type Function = (usize, (usize, usize));

fn follow_with_fusion(files: &[SourceFile], functions: &[Function]) -> Result<Value, Box<dyn Error>> {
    let (mut builds, mut calls, mut comments) = (Vec::new(), Vec::new(), Vec::new());
    for edit in 0..FUSION_EDITS {
        let (file, (header, body)) = functions[edit * functions.len() / FUSION_EDITS];
        let start = Instant::now();
        let mut project = Project::of(files.to_vec());
        let mut tracker = Tracker::new(Analyser::new("fusion", &RunOptions::default())?);
        tracker.analyse(&mut project)?;
        builds.push(milliseconds(start));
        for (change, times) in [(add_comment as Change, &mut comments), (add_call, &mut calls)] {
            let mut edited = files.to_vec();
            edited[file].text = change(&files[file].text, header, body).into();
            let start = Instant::now();
            project.set_files(edited.into(), &|| {});
            let _graph = tracker.analyse(&mut project)?;
            times.push(milliseconds(start));
        }
    }
    let [calls, comments] = [calls, comments].map(|mut times| {
        json!({ "medianMilliseconds": quantile(&mut times, 0.5), "p90Milliseconds": quantile(&mut times, 0.9) })
    });
    Ok(json!({ "fullMilliseconds": quantile(&mut builds, 0.5), "addCall": calls, "addComment": comments }))
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let folder = Path::new(arguments.first().ok_or("usage: edit_speed FOLDER [published|full]")?);
    let options: RunOptions = serde_json::from_value(json!({ "language": arguments.get(1) }))?;
    let analyser = || Analyser::new("cha", &options);
    let files = folder::read(folder)?;
    let functions: Vec<_> =
        (0..files.len()).flat_map(|file| headers(&files[file].text).map(move |at| (file, at))).collect();
    if functions.is_empty() {
        return Err(format!("there is no function in {}", folder.display()).into());
    }
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;

    let (mut builds, mut analyses) = (Vec::new(), Vec::new());
    for _ in 0..BUILDS {
        let start = Instant::now();
        let mut project = Project::of(files.clone());
        let parsed = Instant::now();
        let _graph = project.analyse(&analyser()?)?;
        analyses.push(milliseconds(parsed));
        builds.push(milliseconds(start));
    }
    let (full, without_parsing) = (quantile(&mut builds, 0.5), quantile(&mut analyses, 0.5));

    let (mut project, mut tracker) = (Project::of(files.clone()), Tracker::new(analyser()?));
    let (first, _) = tracker.analyse(&mut project)?;
    let mut measure = |change: Change| -> Result<Value, Box<dyn Error>> {
        let (mut times, mut analysed) = (Vec::new(), Vec::new());
        for &(file, (header, body)) in (0..EDITS).map(|edit| &functions[edit * functions.len() / EDITS]) {
            let mut edited = files.clone();
            edited[file].text = change(&files[file].text, header, body).into();
            let start = Instant::now();
            project.set_files(edited.into(), &|| {});
            let update = tracker.update(&project)?.ok_or("the run started again")?;
            times.push(milliseconds(start));
            analysed.push(update.analysed as f64);
            project.set_files(files.clone().into(), &|| {});
            tracker.update(&project)?;
        }
        let median = quantile(&mut times, 0.5);
        Ok(json!({
            "edits": EDITS, "medianMilliseconds": median, "p90Milliseconds": quantile(&mut times, 0.9),
            "medianReanalysed": quantile(&mut analysed, 0.5), "speedup": (full / median).round(),
        }))
    };
    let (add_call, rename) = (measure(add_call)?, measure(rename)?);

    let start = Instant::now();
    let (last, _) = tracker.analyse(&mut project)?;
    let whole_graph = milliseconds(start);
    if last.to_analysis() != first.to_analysis() {
        return Err("undoing every edit did not bring the first graph back".into());
    }
    let report = json!({
        "files": files.len(), "edges": first.calls().len(), "language": first.run.configuration.language,
        "fullMilliseconds": full, "fullWithoutParsingMilliseconds": without_parsing, "wholeGraphAfterUpdateMilliseconds": whole_graph, "addCall": add_call, "rename": rename,
        "fusion": follow_with_fusion(&files, &functions)?,
    });
    println!("{report:#}");
    Ok(())
}

/// Where each `def` that takes one line starts and ends.
fn headers(text: &str) -> impl Iterator<Item = (usize, usize)> {
    let lines = text.split_inclusive('\n').scan(0, |end, line| Some((std::mem::replace(end, *end + line.len()), line)));
    lines
        .filter(|(_, line)| line.trim_start().starts_with("def ") && line.ends_with(":\n"))
        .map(|(at, line)| (at, at + line.len()))
}

fn milliseconds(start: Instant) -> f64 {
    start.elapsed().as_micros() as f64 / 1000.0
}

fn quantile(values: &mut [f64], share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() as f64 * share) as usize]
}
