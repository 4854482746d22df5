//! What a recorded run shows.

use callscope_semantics::provenance::Move;

use crate::{Content, Panel, Presentation, Shape};

pub const PRESENTATION: Presentation = Presentation {
    panels: &[
        Panel {
            title: "Three-address code",
            hint: "Each line is a constraint, so their order does not matter. Beside a temp is what it points to.",
            shape: Shape::Code,
            content: Content::Instructions,
        },
        Panel {
            title: "Points-to graph",
            hint: "An arrow leads from a variable or a field to an object. Box@3 is the Box made in line 3.",
            shape: Shape::Graph,
            content: Content::Values,
        },
    ],
    rule: |step| match step {
        Move::Function | Move::Class | Move::New => "new",
        Move::Load | Move::Search | Move::Iterate => "field read",
        Move::Store => "field write",
        Move::Call => "call",
        Move::Entry => "entry point",
        _ => "copy",
    },
};
