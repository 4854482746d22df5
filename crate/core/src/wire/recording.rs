//! A run, step by step. Only the page reads this, so it may change from one release to the next.

use super::Location;

wire_types! {
    #[derive(Copy, Eq)]
    pub enum PanelShape {
        Code,
        Graph,
        Table,
        List,
    }

    pub struct CodeLine {
        pub id: String,
        pub function: String,
        pub text: String,
    }

    /// A part of an algorithm's state. It consists of rows, which the steps change.
    pub struct StatePanel {
        pub title: String,
        pub hint: String,
        pub shape: PanelShape,
        /// For code. A row's name is then the id of a line.
        pub lines: Vec<CodeLine>,
    }

    pub struct RowChange {
        pub panel: u32,
        /// In a table, the heading. In a graph, the object whose field this is.
        pub group: String,
        pub name: String,
        /// All that the row now holds, or null if it is gone.
        pub values: Option<Vec<String>>,
    }

    pub struct RecordedStep {
        pub stage: String,
        pub rule: String,
        /// With code between backticks.
        pub text: String,
        pub location: Option<Location>,
        /// The id of the line of code, and the heading of the context, that the step is in.
        pub line: Option<String>,
        pub group: Option<String>,
        pub changes: Vec<RowChange>,
        /// The new edges, each as its caller and callee.
        pub calls: Vec<(String, String)>,
    }

    pub struct Recording {
        pub algorithm: String,
        pub panels: Vec<StatePanel>,
        pub steps: Vec<RecordedStep>,
        /// The run went on after the last step but one. The last then adds all the remaining edges.
        pub is_capped: bool,
    }
}
