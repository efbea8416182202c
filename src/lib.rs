//! Komadai plays, watches and analyses USI shogi engines. This package has its service and its faces, and gives
//! the crates below it their short names.
//!
//! The modules are listed in the order in which they may use one another: each uses only those above it.

pub use komadai_arena as tournament;
pub use komadai_books as book;
pub use komadai_core::{builtin, files, game, i18n, record, review, shogi, stats, text, tr, usi};
pub use komadai_csa as csa;
pub use komadai_fetch as fetch;
pub use komadai_library as library;
pub use komadai_runtime::{config, doctor, engine, play, pool};
pub use komadai_search as search;

pub mod print;

pub mod networks;

pub mod tsume;

pub mod suite;

pub mod service;

mod arguments;

#[cfg(feature = "gui")]
pub mod gui;

pub mod cli;

pub static MESSAGES: komadai_core::i18n::Catalogue = komadai_core::catalogue!(
    "..",
    "komadai",
    [
        "analysis",
        "board",
        "books",
        "cli",
        "library",
        "networks",
        "openings",
        "opponents",
        "shared",
        "servers",
        "sharing",
        "suite",
        "tsume",
        "window"
    ],
    &[
        &komadai_arena::MESSAGES,
        &komadai_books::MESSAGES,
        &komadai_csa::MESSAGES,
        &komadai_library::MESSAGES,
        &komadai_search::MESSAGES
    ]
);
