//! Engines as running programs: their settings, their processes, and the one loop that plays a game.
//!
//! The modules are listed in the order in which they may use one another: each uses only those above it.

pub mod awake;

pub mod config;

pub mod engine;

pub mod doctor;

pub mod play;

pub mod pool;

pub static MESSAGES: komadai_core::i18n::Catalogue =
    komadai_core::catalogue!("../../..", "runtime", ["doctor", "engine"], &[&komadai_core::MESSAGES]);
