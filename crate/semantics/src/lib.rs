//! What Python does, written once for every algorithm.
//!
//! - A [`Program`] is a project's modules, linked by their imports, together with the [`Library`] of models.
//! - A [`Value`] is an abstract object, and a [`Place`] is somewhere that values are kept.
//! - A [`Solver`] is an algorithm's state. It can read and write places, allocate, and invoke a function.
//! - [`execute`] says what one instruction does, in those terms. It runs inside the fixpoint, since even the bases of a
//!   class are values.
//!
//! For `t = pet.speak`, `execute` asks the solver to apply an attribute [`Rule`] to each value of `pet`. For a `Dog`,
//! that rule reads the instance's field, searches `Dog` and its bases, and binds what it finds. The solver decides
//! when rules run, and what a place holds at that moment. That is all the difference between the algorithms.

mod ancestry;
pub mod concrete;
mod conditions;
mod findings;
mod hierarchy;
pub mod inference;
mod library;
mod limits;
mod names;
mod numbering;
mod profile;
mod program;
mod protocols;
pub mod provenance;
mod quota;
mod solver;
mod stubs;
mod types;
mod value;
mod waves;
mod world;

pub use conditions::Condition;
pub use findings::{
    Basis, Call, CallKind, Callee, ComputedImport, EntryPoint, Findings, Guess, Handover, Note, Reason, Unresolved,
};
pub use hierarchy::merge_orders;
pub use library::Library;
pub use limits::{Limit, Limits, Loss};
pub use names::{BUILTINS, Names};
pub use numbering::Numbering;
pub use profile::{Feature, Profile};
pub use program::{
    Component, Link, LinkKind, ModuleId, Named, Program, ScopeId, Templates, import_rules, imported_names, layout,
};
pub use protocols::{
    Keyed, Postponed, Rule, apply_to, assume_library_type, copy_by_key, end_round, execute, read_attribute,
    read_attribute_if_rewritten, seed, seed_closure, seed_defaults_and_receiver, seed_with,
};
pub use quota::{Quota, Verdict};
pub use solver::{Invocation, Place, Shared, Solver, Update, Var};
pub use types::{Alternative, Fit, Type};
pub use value::{Origin, Value, ValueId};
pub use waves::Waves;
pub use world::{At, FrameId, Policy, Weight, World};
