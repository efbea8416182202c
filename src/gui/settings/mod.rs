//! The settings dialog, and putting settings into effect.

pub mod changes;
mod look_files;
mod preferences;
pub mod samples;
pub mod zoom;

pub use changes::SettingsAction;
