//! From files to a program: reading them, naming their modules, and finding libraries.

pub(crate) mod decode;
pub(crate) mod file;
pub(crate) mod import_warnings;
pub mod layout;
pub(crate) mod libraries;
pub(crate) mod lines;
pub(crate) mod notebook;
pub(crate) mod other_files;
pub(crate) mod program;
pub(crate) mod project;
