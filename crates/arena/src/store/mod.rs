//! A run's directory while it is played: which one to resume, whether that is allowed, and what is written when.

mod directory;
mod identity;
mod inputs;
mod migration;
mod resuming;
mod seal;

pub use self::directory::Directory;
pub use self::inputs::{Declared, Inputs, check_option_files};
pub use self::migration::as_begun;
pub use self::resuming::OpenError;
