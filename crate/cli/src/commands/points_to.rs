//! `callscope points-to`.

use anyhow::Result;
use callscope_core::export::to_json;
use callscope_core::{report, wire};

use super::{load_with, scoped_analysers};
use crate::arguments::{PointsTo, PointsToFormat};
use crate::output::Destination;
use crate::terminal;

pub fn points_to(PointsTo { input, algorithms, aliases, tuning, scope, format, output }: PointsTo) -> Result<()> {
    let (analysers, destination) = (scoped_analysers(&algorithms, &tuning, &scope)?, Destination::new(output.file)?);
    let aliases = Vec::from_iter(aliases.chunks_exact(2).map(|pair| (pair[0].clone(), pair[1].clone())));
    let mut project = load_with(&input, &scope)?;
    let runs = analysers.iter().map(|analyser| project.points_to(analyser, &aliases)).collect::<Result<Vec<_>, _>>()?;
    runs.iter().for_each(|run| terminal::remarks(&run.run));
    let sets = wire::PointsTo { version: wire::FORMAT_VERSION, runs };
    destination.write(&match format {
        PointsToFormat::Text => report::points_to_text(&sets),
        PointsToFormat::Json => to_json(&sets, 4),
        PointsToFormat::Csv => report::points_to_csv(&sets),
    })
}
