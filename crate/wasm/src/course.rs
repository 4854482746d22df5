//! Facts, solvers, assignments and points-to sets.

use callscope_core::bench::Output;
use callscope_core::wire::{FORMAT_VERSION, Outcome, PointsTo, SourceFile};
use callscope_core::{Project, export, report, solving};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::{Bench, Workspace, analyser, from_js, to_js};

/// The Python file whose `solve` runs a user's solver.
#[wasm_bindgen(js_name = solvingSource)]
pub fn solving_source() -> String {
    solving::SOLVING.to_owned()
}

#[wasm_bindgen(unchecked_return_type = "[id: string, skeleton: string, solution: string][]")]
pub fn assignments() -> Result<JsValue, JsError> {
    to_js(&solving::ASSIGNMENTS.each_ref().map(|it| [it.id, it.skeleton, it.solution]))
}

/// The facts of each program, as JSON.
#[wasm_bindgen(js_name = factsOf)]
pub fn facts_of(
    #[wasm_bindgen(unchecked_param_type = "readonly (readonly SourceFile[])[]")] programs: JsValue,
) -> Result<Vec<String>, JsError> {
    let mut project = Project::default();
    let facts = |files: Vec<SourceFile>| {
        project.set_files(files.into(), &|| {});
        export::to_json(&project.facts(), 0)
    };
    Ok(from_js::<Vec<_>>("programs", programs)?.into_iter().map(facts).collect())
}

#[wasm_bindgen]
impl Workspace {
    /// Runs the algorithm again, recorded.
    #[wasm_bindgen(js_name = pointsTo, unchecked_return_type = "PointsToRun")]
    pub fn points_to(
        &mut self,
        algorithm: &str,
        #[wasm_bindgen(unchecked_param_type = "RunOptions")] options: JsValue,
        #[wasm_bindgen(unchecked_param_type = "readonly (readonly [string, string])[]")] aliases: JsValue,
    ) -> Result<JsValue, JsError> {
        to_js(&self.project.points_to(&analyser(algorithm, options)?, &from_js::<Vec<_>>("aliases", aliases)?)?)
    }

    #[wasm_bindgen(js_name = pointsToCsv)]
    pub fn points_to_csv(
        &mut self,
        algorithm: &str,
        #[wasm_bindgen(unchecked_param_type = "RunOptions")] options: JsValue,
    ) -> Result<String, JsError> {
        let runs = vec![self.project.points_to(&analyser(algorithm, options)?, &[])?];
        Ok(report::points_to_csv(&PointsTo { version: FORMAT_VERSION, runs }))
    }
}

#[derive(Deserialize)]
struct Solved {
    reply: String,
    milliseconds: f64,
}

#[wasm_bindgen]
impl Bench {
    /// Takes what `solving.py` gave for each case, and returns its column. An empty reply is a run out of time.
    #[wasm_bindgen(js_name = addSolver)]
    pub fn add_solver(
        &mut self,
        name: &str,
        #[wasm_bindgen(unchecked_param_type = "readonly { reply: string; milliseconds: number }[]")] replies: JsValue,
    ) -> Result<usize, JsError> {
        let read = |Solved { reply, milliseconds }| {
            let output = solving::read_reply(reply.as_bytes(), name);
            output
                .unwrap_or_else(|| Output::failed(Outcome::TimedOut, "it ran out of time"))
                .costing(milliseconds, None)
        };
        Ok(self.0.add_tool(name, from_js::<Vec<_>>("replies", replies)?.into_iter().map(read).collect()))
    }
}
