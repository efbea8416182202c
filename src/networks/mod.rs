//! Installing networks for the built-in engine: from the catalogue, or from a file, a folder or an archive.
//!
//! [`NetworkList`](crate::config::NetworkList) holds what is installed, and which network is in use.

mod catalogue;
mod error;
mod finding;
mod install;
mod naming;
mod order;
mod proof;
mod scratch;

pub use catalogue::{Catalogue, Published};
pub use error::InstallError;
pub use finding::{EngineNetwork, is_network_source, of_engines};
pub use install::{Installed, Stage, install};
pub use order::{Order, Source};
