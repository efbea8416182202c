//! Settings on disk: the engines, their option profiles, and any other versioned RON file.
//!
//! ```
//! use komadai_runtime::config::{EngineEntry, EngineList, Home, Program};
//! use komadai_core::usi::Identity;
//!
//! let folder = tempfile::tempdir()?;
//! let home = Home::at(folder.path());
//! home.update(|list: &mut EngineList| {
//!     list.add(EngineEntry::new(Program::new("engine"), Identity::parse("id name Suisho")));
//!     Ok(())
//! })?;
//! assert_eq!(home.load::<EngineList>()?.resolve(&"Suisho".parse()?)?.name, "Suisho");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod choice;
mod council;
mod discovery;
mod entry;
mod error;
mod launch;
mod list;
mod networks;
mod profile;
mod shogihome;
mod ssh;
mod store;
mod strongest;
mod versioned;
mod warning;

pub use choice::EngineChoice;
pub use council::{Council, Member};
pub use discovery::{discover, find_program, is_executable, usual_program};
pub use entry::{Difference, EngineEntry};
pub use error::ConfigError;
pub use launch::{EVAL_FILE, Launch, Program};
pub use list::EngineList;
pub use networks::{InstalledNetwork, NO_NETWORK, NetworkList};
pub use profile::{DEFAULT_PROFILE, Profile};
pub use shogihome::Import;
pub use ssh::Ssh;
pub use store::{Home, Stored};
pub use versioned::{OlderFile, Unreadable};
pub use warning::{Warning, warnings};
