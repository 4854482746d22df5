//! Fails when a generated file no longer matches the types. `UPDATE_EXPECT=1` rewrites it.

use expect_test::expect_file;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use ts_rs::TS;

use super::*;

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn declaration<T: TS>() -> String {
    // An optional index signature would make every lookup and every `Object.values` possibly undefined.
    let declaration = T::decl().replace("[key in string]?:", "[key: string]:");
    format!("\n{}export {declaration}\n", T::docs().unwrap_or_default())
}

macro_rules! declarations {
    ($($name:ty),* $(,)?) => { [$(declaration::<$name>()),*].concat() };
}

#[test]
fn typescript_is_current() {
    let types = declarations! {
        SourceFile, Decoded, Language, SettingValue, SettingInfo, AlgorithmInfo, RunOptions, Location, Severity, Diagnostic,
        NodeKind, Node, CallKind, Site, Edge, UnresolvedCall, RunInfo, Analysis, IndexedEdge, Graph, Run, GraphFormat,
        PycgGraph, Truth, Counted, Tally, Score, Case, Suite, Configuration, Verdict, ComparedEdge, ComparedRun,
        Comparison, CaseResult, Totals, BenchmarkRun, Benchmark, Judged, RunEvidence, Mean, BenchView, BenchProgress,
        BenchFormat, Outcome, Ratios, Written, Interval, Trace, Raised, Target, TracedEdge, TracedSite, TracedFile, TracedScope, TracedCall,
        Finding, CaseAudit, Audit, Basis,
        DoubtfulSite, Loss, Handover, EntryPoint, ReachQuery, ReachAnswer, Passage, ChainStep, Doubt, RuledOut, Reach, ReachAnswers,
        Diff, Affected, Surroundings, ProjectKind, UnusedQuery, UnusedName, Unused, Exposure, Conclusion, Upgrade,
        ExplainQuery, StepKind, ExplainStep, Holding, Merge, Contrast, MissCause, Explanation,
        PanelShape, CodeLine, StatePanel, RowChange, RecordedStep, Recording,
        ContextSet, Pointer, Measures, AliasAnswer, Alias, PointsToRun, PointsTo,
        EdgeKind, NameKind, TypedName, TracedName, Mention, AnswerKind, Answer,
    };
    let lines: Vec<_> = types.lines().map(str::trim_end).collect();
    let text = format!("// Generated from crate/core/src/wire/. Do not edit.\n{}\n", lines.join("\n"));
    expect_file![format!("{REPOSITORY}/web/src/generated/wire.ts")].assert_eq(&text);
}

fn check_schema<T: JsonSchema>(name: &str) {
    let schema = SchemaSettings::draft2020_12().for_serialize().into_generator().into_root_schema_for::<T>();
    let text = serde_json::to_string_pretty(&schema).unwrap() + "\n";
    expect_file![format!("{REPOSITORY}/docs/schema/{name}.schema.json")].assert_eq(&text);
}

#[test]
fn schemas_are_current() {
    check_schema::<Analysis>("analyze");
    check_schema::<Comparison>("compare");
    check_schema::<Benchmark>("bench");
    check_schema::<Diff>("diff");
    check_schema::<Trace>("trace");
    check_schema::<Typing>("types");
    check_schema::<TypeBenchmark>("bench-types");
    check_schema::<Audit>("audit");
    check_schema::<Reach>("reach");
    check_schema::<ReachAnswers>("reach-answers");
    check_schema::<Upgrade>("reach-fixed-in");
    check_schema::<AdvisoryAnswers>("reach-advisories");
    check_schema::<CallTree>("callers");
    check_schema::<Unused>("unused");
    check_schema::<Explanation>("explain");
    check_schema::<PointsTo>("points-to");
    check_schema::<Facts>("facts");
}
