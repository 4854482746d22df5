//! What a recorded run shows.

use callscope_semantics::provenance::Move;

use crate::{Content, Panel, Presentation, Shape};

pub const PRESENTATION: Presentation = Presentation {
    panels: &[Panel {
        title: "Assignment graph",
        hint: "An arrow leads from a name to what was assigned to it. A call reaches each function that its name leads to.",
        shape: Shape::Graph,
        content: Content::Links,
    }],
    rule: |step| match step {
        Move::Function => "[FUNC]",
        Move::Class => "[CLASS]",
        Move::Import => "[IMPORT]",
        Move::New => "[NEW]",
        Move::Load | Move::Search => "[ATTR]",
        Move::Store => "attribute assignment",
        Move::Iterate => "[ITER]",
        Move::Call => "[CALL]",
        Move::Return => "[RETURN]",
        Move::Entry => "entry point",
        _ => "[ASSIGN]",
    },
};
