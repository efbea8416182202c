//! Shogi, its records, and USI, with no process, database or window.
//!
//! The modules are listed in the order in which they may use one another: each uses only those above it.

pub mod i18n;

pub mod text;

pub mod shogi;

pub mod stats;

pub mod usi;

pub mod record;

pub mod builtin;

pub mod review;

pub mod files;

pub mod game;

pub static MESSAGES: i18n::Catalogue = catalogue!(
    "../../..",
    "core",
    ["builtin", "files", "game", "record", "shogi", "stats", "study", "usi"],
    &[]
);
