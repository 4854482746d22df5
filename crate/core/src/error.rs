/// Bad input. The message is written for the user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("there is no algorithm `{id}`; the algorithms are {known}")]
    UnknownAlgorithm { id: String, known: String },
    #[error("{0}")]
    Setting(String),
    #[error("not a call graph in PyCG's format, {{\"caller\": [\"callee\", ...]}}: {0}")]
    Truth(serde_json::Error),
    #[error("not types as `callscope types --format json` writes them: {0}")]
    Types(serde_json::Error),
    #[error("{path}: {message}")]
    SuiteFile { path: String, message: String },
    #[error("the model {path}: {message}")]
    Model { path: String, message: String },
    #[error("no case found: a case is a folder with Python files and a callgraph.json")]
    EmptySuite,
    #[error("there is no category or case {0}")]
    UnknownCase(String),
    #[error("not a Python notebook: {0}")]
    Notebook(String),
    #[error("not a trace: {0}")]
    Trace(serde_json::Error),
    #[error("this trace has format version {0}, which needs a newer Callscope")]
    NewerTrace(u32),
    #[error(
        "no output of {tool} belongs to a case; for the case {example}, give {example}.json, {example}/{tool}.json, \
         or one file with the key \"{example}\""
    )]
    NoOutputs { tool: String, example: String },
    #[error(
        "the {role} `{name}` is no function, class or module of the application{}",
        crate::queries::names::suggestion(near)
    )]
    UnknownName { role: &'static str, name: String, near: Vec<String> },
    #[error("the {role} `{name}` may be {}; give more of its name", names[..names.len().min(8)].join(" or "))]
    AmbiguousName { role: &'static str, name: String, names: Vec<String> },
    #[error("`@tests` names nothing: no file is called test*.py or *_test.py")]
    NoTests,
    #[error("{0}")]
    UnknownTarget(String),
    #[error("not an analysis as `callscope analyze --format json` saves it: {0}")]
    Analysis(String),
    #[error("this analysis has format version {0}, which needs a newer Callscope")]
    NewerAnalysis(u32),
    #[error(
        "this analysis was saved without the index that the question needs; save it again, without --no-index and whole"
    )]
    NoIndex,
    #[error("no library has a module of that release ({0}); give the installed one as a library")]
    NotInstalled(String),
    #[error("cannot evaluate: {0}")]
    Evaluator(String),
    #[error("there is no column {0}")]
    UnknownColumn(usize),
}
