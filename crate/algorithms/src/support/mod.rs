//! Data structures and settings that several algorithms use. No solver lives here.

pub mod context_policy;
pub mod contexts;
pub mod entries;
pub mod graph;
pub mod lists;
mod membership;
pub mod memo;
pub mod nodes;
pub mod overflow;
pub mod places;
pub mod plumbing;
pub mod rules;
pub mod scratch;
pub mod set_table;
pub mod standing;
pub mod store;
mod uses;

use callscope_semantics::provenance::Event;
use callscope_semantics::{FrameId, World};
use prefetch_index::prefetch_index;

use crate::{Setting, SettingKind};

pub const MAX_STEPS: Setting = Setting {
    key: "max-steps",
    help: "Stop after this many steps and mark the graph incomplete (0: no limit)",
    kind: SettingKind::Count,
    default: 250_000_000,
};

pub const MAX_CONTEXTS: Setting = Setting {
    key: "max-contexts",
    help: "Analyse a function for at most this many entry states, then twice as many by type, then once (0: no limit)",
    kind: SettingKind::Count,
    default: 8,
};

pub const fn widen_above(default: u64) -> Setting {
    Setting {
        key: "widen-above",
        help: "Track at most this many objects for one name; past that, method calls go by name (0: no limit)",
        kind: SettingKind::Count,
        default,
    }
}

/// Gives a heading to the steps that a recorded run takes next.
pub fn stage(world: &mut World, title: impl ToString) {
    world.note(|journal| journal.event(Event::Stage(title.to_string())));
}

/// Asks the processor for a body that will soon be read, from some instruction on.
#[inline]
pub fn prefetch_body(world: &World, frame: FrameId, instruction: u32) {
    let scope = world.scope(frame);
    (0..4).for_each(|later| prefetch_index(&scope.instructions, instruction as usize + later));
    prefetch_index(&scope.variables.raw, 0);
    prefetch_index(&scope.blocks.raw, 0);
    prefetch_index(&scope.outers.raw, 0);
}

/// How many nodes or rules to make room for. A vector that grows leaves its old copy behind, while room that is never
/// written costs nothing, but for wasm's addresses.
fn room(world: &World) -> usize {
    let most = if cfg!(target_family = "wasm") { 1 << 20 } else { 1 << 23 };
    world.program.instruction_count().saturating_mul(7).min(most)
}
