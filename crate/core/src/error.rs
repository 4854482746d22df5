/// Bad input. The message is written for the user.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no algorithm `{id}`; the algorithms are {known}")]
    UnknownAlgorithm { id: String, known: String },
    #[error("{0}")]
    Setting(String),
    #[error("not a call graph in PyCG's format, {{\"caller\": [\"callee\", ...]}}: {0}")]
    Truth(serde_json::Error),
    #[error("{path}: {message}")]
    SuiteFile { path: String, message: String },
    #[error("no case found: a case is a folder with Python files and a callgraph.json")]
    EmptySuite,
}
