//! Points-to sets, for people and as CSV.

use std::fmt::Write;

use super::spreadsheet::without_formula;
use super::table::Table;
use crate::output::export::printable;
use crate::wire::{Alias, AliasAnswer, PointsTo};

fn braces(objects: &[String], is_open: bool) -> String {
    format!("{{{}{}}}", objects.join(", "), if is_open { ", …" } else { "" })
}

fn sentence(Alias { names: (first, second), answer, shared }: &Alias) -> String {
    match answer {
        AliasAnswer::May => format!("{first} and {second} may alias: both may be {}.", shared.join(", ")),
        AliasAnswer::No => format!("{first} and {second} do not alias."),
        AliasAnswer::Unknown => {
            format!("{first} and {second} share no known object, but not all that they hold is known.")
        }
    }
}

/// A question about aliases is answered without the sets.
pub fn points_to_text(PointsTo { runs, .. }: &PointsTo) -> String {
    let mut text = String::new();
    let mut measures =
        Table::new(1, ["algorithm", "mean set size", "polymorphic call sites", "reachable functions", "edges"]);
    for run in runs {
        _ = writeln!(text, "{}{}", run.run.configuration, if run.has_sets { "" } else { " follows no values." });
        for pointer in run.pointers.iter().filter(|_| run.aliases.is_empty()) {
            _ = writeln!(
                text,
                "  {}",
                printable(&format!("{} → {}", pointer.name, braces(&pointer.objects, pointer.is_open)))
            );
            for set in &pointer.contexts {
                _ = writeln!(
                    text,
                    "    {}",
                    printable(&format!("in {}: {}", set.context, braces(&set.objects, false)))
                );
            }
        }
        run.aliases.iter().for_each(|alias| _ = writeln!(text, "  {}", printable(&sentence(alias))));
        text.push('\n');
        let own = &run.measures;
        let counts =
            [own.polymorphic_call_sites, own.reachable_functions, own.call_edges].map(|count| count.to_string());
        let mean = own.mean_set_size.map_or("–".to_owned(), |mean| format!("{mean:.2}"));
        measures.push([run.run.configuration.algorithm.clone(), mean].into_iter().chain(counts));
    }
    text + &measures.text()
}

/// A row for each pointer and object, and one more for each context that has them.
pub fn points_to_csv(PointsTo { runs, .. }: &PointsTo) -> String {
    let mut writer =
        csv::WriterBuilder::new().has_headers(false).from_writer(Vec::from("algorithm,pointer,context,object\n"));
    for (run, pointer) in runs.iter().flat_map(|run| run.pointers.iter().map(move |pointer| (&run.run, pointer))) {
        let in_contexts = pointer.contexts.iter().map(|set| (set.context.as_str(), &set.objects));
        for (context, objects) in [("", &pointer.objects)].into_iter().chain(in_contexts) {
            let row = |object| [&run.configuration.algorithm, &pointer.name, context, object].map(without_formula);
            objects.iter().for_each(|object| writer.write_record(row(object)).expect("written to memory"));
        }
    }
    String::from_utf8_lossy(&writer.into_inner().expect("written to memory")).into_owned()
}
