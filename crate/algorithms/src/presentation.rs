//! How an algorithm's recorded run is shown: which parts of its state, and under which names for its rules.

use callscope_semantics::provenance::Move;

#[derive(Clone, Copy, Debug)]
pub struct Presentation {
    pub panels: &'static [Panel],
    /// The paper's name for each kind of step.
    pub rule: fn(Move) -> &'static str,
}

#[derive(Clone, Copy, Debug)]
pub struct Panel {
    pub title: &'static str,
    /// How to read it.
    pub hint: &'static str,
    pub shape: Shape,
    pub content: Content,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Code,
    Graph,
    Table,
    List,
}

/// The part of the record that fills a panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// The instructions, with what each temp has gained.
    Instructions,
    /// What each variable and field has gained.
    Values,
    /// The same, under a heading for each context, which appears when the context is opened.
    ValuesByContext,
    /// The edges between named places, whether or not a value has gone along them.
    Links,
    /// The solver's latest `Event::State`, `Event::Queue`, or its `Event::Row`s.
    State,
    Queue,
    Rows,
}
