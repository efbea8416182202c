//! The file, and the games in it. Every change is one transaction, so that several programs can share a library
//! and an interruption loses nothing that was stored.

mod adding;
mod catalogue;
mod file;
mod games;
mod index;
mod likenesses;
mod packed;
mod prepared;
mod reconcile;
mod settings;
mod shared;

pub use adding::Arrival;
pub(crate) use adding::Batch;
pub(crate) use catalogue::{Catalogue, Listing};
pub use file::Library;
pub(crate) use games::{facts, line, record};
pub(crate) use index::{Visit, visits};
pub(crate) use packed::Line;
pub(crate) use prepared::Prepared;
pub use shared::SharedLibrary;
