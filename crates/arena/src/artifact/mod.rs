//! An engine that is built from a commit of a repository, and kept.
//!
//! The build has a checkout of its own, which borrows the clone's objects. The clone is only ever read.

mod build;
mod git;
mod source;

pub use self::git::rev_parse;
pub use self::source::{Artifact, Recipe, branch_or_tag};
